#include "cli/redact_words.h"
#include "base/error.h"
#include "base/notice.h"
#include "base/text.h"
#include "content/scrub.h"
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_INPUT_BYTES = 8192,
    /* A shorter line of a passage, such as its last word, could stand anywhere. */
    DISTINCT_LINE_BYTES = 12,
};

/* Sets `*found` if a page holds the text, or an earlier rule has taken it out. */
static bool add_rule(TcPublication *publication, TcRedactionKind kind, const char *text,
                     bool *found, GError **error)
{
    guint before = tc_redactions_count(publication->redactions);
    g_autoptr(TcRedactions) alone = tc_redactions_new(NULL);
    if (!tc_redactions_add(alone, kind, text, error) ||
        !tc_redactions_add(publication->redactions, kind, text, error))
        return false;
    *found |= tc_redactions_count(publication->redactions) == before ||
              tc_scrub_would_find(publication, alone);
    return true;
}

/* Pages hold what masking left of it. */
static bool add_text(TcPublication *publication, const char *text, bool *found, GError **error)
{
    g_autofree char *masked = g_strstrip(tc_text_mask(text));
    g_autofree char *whole = g_strstrip(g_strdup(text));
    bool is_all_masked = *masked == '[' && strchr(masked, ']') == strchr(masked, '\0') - 1;
    if (!is_all_masked && !g_str_equal(masked, whole))
        add_rule(publication, TC_REDACT_TEXT, masked, found, NULL);
    return add_rule(publication, TC_REDACT_TEXT, text, found, error);
}

bool tc_redact_person(TcPublication *publication, const char *name, GPtrArray *unfound,
                      GError **error)
{
    g_autofree char *clean = tc_text_clean(name, -1);
    bool found = false;
    if (!add_rule(publication, TC_REDACT_PERSON, clean, &found, error))
        return false;
    if (!found)
        g_ptr_array_add(unfound, g_strdup("that name"));
    return true;
}

/* Several lines may be one passage or a secret each, so they are redacted as both. */
static bool add_lines(TcPublication *publication, char **lines, bool is_passage, GPtrArray *unfound,
                      GError **error)
{
    for (guint i = 0; lines[i]; i++) {
        bool found = is_passage;
        g_strstrip(lines[i]);
        if (strlen(lines[i]) < (is_passage ? DISTINCT_LINE_BYTES : 1))
            continue;
        if (!add_text(publication, lines[i], &found, error)) {
            g_prefix_error(error, "line %u: ", i + 1);
            return false;
        }
        if (!found)
            g_ptr_array_add(unfound, g_strdup_printf("line %u of the text", i + 1));
    }
    return true;
}

bool tc_redact_input(TcPublication *publication, GPtrArray *unfound, GError **error)
{
    if (isatty(STDIN_FILENO))
        tc_info("Type the text, then Enter and Ctrl-D:");
    char bytes[MAX_INPUT_BYTES];
    size_t length = fread(bytes, 1, sizeof bytes, stdin);
    if (length == sizeof bytes)
        return tc_fail_usage(error,
                             "the text is too long; redact it in parts of 4,096 bytes or less");
    clearerr(stdin);
    g_autofree char *text = g_strchomp(tc_text_clean(bytes, (gssize)length));
    bool found = false;
    if (!add_text(publication, text, &found, error))
        return false;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    if (g_strv_length(lines) > 1)
        return add_lines(publication, lines, found, unfound, error);
    if (!found)
        g_ptr_array_add(unfound, g_strdup("that text"));
    return true;
}
