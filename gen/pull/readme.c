#include "pull/readme.h"
#include "base/text.h"
#include <string.h>

enum { MAX_README_BYTES = 256 << 10, OPENING_BYTES = 4096, MAX_PARAGRAPH_BYTES = 800 };

typedef struct {
    const char *wanted; /* the next folder on the way down */
    TcObjectId folder, readme;
    char *name; /* of the README */
} Visit;

static void visit_entry(const TcTreeEntry *entry, void *data)
{
    static const char *const names[] = {"readme", "readme.md", "readme.rst", "readme.txt"};
    Visit *visit = data;
    if (entry->is_folder && g_str_equal(entry->name, visit->wanted))
        g_strlcpy(visit->folder, entry->id, sizeof visit->folder);
    for (size_t i = 0; !entry->is_folder && !visit->name && i < G_N_ELEMENTS(names); i++) {
        if (g_ascii_strcasecmp(entry->name, names[i]) == 0) {
            g_strlcpy(visit->readme, entry->id, sizeof visit->readme);
            visit->name = g_strdup(entry->name);
        }
    }
}

/* Only what stands under the title says what the folder is. */
static char *first_paragraph(const char *text)
{
    g_auto(GStrv) blocks = g_strsplit(text, "\n\n", -1);
    int headings = 0;
    for (char **at = blocks; *at; at++) {
        const char *block = *at + strspn(*at, "\n");
        if (g_str_has_prefix(block, "<!--"))
            while (at[1] && !strstr(*at, "-->"))
                at++;
        for (; *block == '#'; headings++)
            block += strcspn(block, "\n") + (strchr(block, '\n') != NULL);
        bool is_underlined = strstr(block, "\n===") || strstr(block, "\n---");
        headings += is_underlined;
        if (headings > 2 || strstr(block, "```"))
            break;
        if (!is_underlined && (g_ascii_isalpha(*block) || *block == '`') &&
            !strstr(block, "Copyright") && !strstr(block, "SPDX-"))
            return strlen(block) <= MAX_PARAGRAPH_BYTES ? tc_text_squeeze(block) : NULL;
    }
    return NULL;
}

char *tc_readme_near(TcTrees trees, int worker, const char *tree, const char *path,
                     char **readme_path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    g_autofree char *nearest = NULL;
    TcObjectId folder, readme = "";
    g_strlcpy(folder, tree, sizeof folder);
    size_t length = 0; /* of the folder's path */
    for (char **part = parts; *part && *folder; length += strlen(*part++) + 1) {
        Visit visit = {.wanted = *part};
        trees.list(trees.source, worker, folder, visit_entry, &visit);
        if (visit.name && part > parts) {
            g_free(nearest);
            nearest = g_strdup_printf("%.*s%s", (int)length, path, visit.name);
            g_strlcpy(readme, visit.readme, sizeof readme);
        }
        g_free(visit.name);
        g_strlcpy(folder, visit.folder, sizeof folder);
    }
    size_t size = 0;
    g_autoptr(GBytes) bytes =
        nearest ? trees.read(trees.source, worker, readme, MAX_README_BYTES, &size) : NULL;
    if (!bytes || size == 0)
        return NULL;
    g_autofree char *opening =
        tc_text_clean(g_bytes_get_data(bytes, NULL), (gssize)MIN(size, OPENING_BYTES));
    /* A paragraph that was cut may end in a part of a secret, which could not be masked. */
    char *last_break = size > OPENING_BYTES ? g_strrstr(opening, "\n\n") : NULL;
    if (last_break)
        *last_break = '\0';
    char *paragraph = first_paragraph(opening);
    *readme_path = paragraph ? g_steal_pointer(&nearest) : NULL;
    return paragraph;
}
