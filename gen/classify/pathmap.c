#include "classify/pathmap.h"
#include "base/error.h"
#include "base/pattern.h"
#include <math.h>
#include <string.h>

/* Only this much of a path is looked at. */
#define MAX_PATH_BYTES 1024

typedef enum { PREFIX, FOLDER, FOLDER_HEAD, NAME, HEAD, TAIL, FORM_COUNT } Form;

struct TcPathMap {
    GHashTable *rules[FORM_COUNT]; /* a pattern, without its marks, to TcPathRule */
    /* By a pattern's first byte, a bit for its length: most parts of a path need no look-up. */
    guint64 lengths[FORM_COUNT][256];
    bool has_rules;
};

typedef struct {
    const TcPathMap *map;
    char *path;
    const TcPathRule *best;
    size_t reach;
} Search;

static void rule_free(void *data)
{
    TcPathRule *rule = data;
    g_free(rule->pattern);
    g_free(rule);
}

TcPathMap *tc_path_map_new(void)
{
    TcPathMap *map = g_new0(TcPathMap, 1);
    for (int form = 0; form < FORM_COUNT; form++)
        map->rules[form] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, rule_free);
    return map;
}

void tc_path_map_free(TcPathMap *map)
{
    if (!map)
        return;
    for (int form = 0; form < FORM_COUNT; form++)
        g_hash_table_unref(map->rules[form]);
    g_free(map);
}

static guint64 length_bit(size_t length)
{
    return (guint64)1 << MIN(length, 63);
}

static Form form_of(const char *pattern, size_t length)
{
    if (pattern[0] == '/')
        return PREFIX;
    if (pattern[0] == '*')
        return TAIL;
    if (length > 0 && pattern[length - 1] == '/')
        return length > 1 && pattern[length - 2] == '*' ? FOLDER_HEAD : FOLDER;
    return length > 0 && pattern[length - 1] == '*' ? HEAD : NAME;
}

/* The pattern that is meant by what a shell, Windows or .gitignore would take. */
static char *respell(const char *typed)
{
    GString *pattern = g_string_new(typed);
    g_strdelimit(pattern->str, "\\", '/');
    while (g_string_replace(pattern, "//", "/", 0) > 0)
        continue;
    if (g_str_has_suffix(pattern->str, "/**") || g_str_has_suffix(pattern->str, "/*"))
        g_string_truncate(pattern, strrchr(pattern->str, '/') + 1 - pattern->str);
    const char *slash = strchr(pattern->str, '/');
    if (g_str_has_prefix(pattern->str, "./"))
        g_string_erase(pattern, 0, 1);
    else if (g_str_has_prefix(pattern->str, "**/") &&
             strcspn(slash + 1, "/") + 1 >= strlen(slash + 1))
        g_string_erase(pattern, 0, (gssize)strlen("**/"));
    else if (slash && slash > pattern->str && slash[1]) /* in the middle, it ties one to the root */
        g_string_prepend_c(pattern, '/');
    return g_string_free(pattern, FALSE);
}

/* Why `typed` cannot match what its writer means, or NULL. */
static const char *objection_to(const char *typed)
{
    static GRegex *outside, *foreign, *several;
    if (tc_pattern_matches(tc_pattern_once(&outside, "^(?:\\.\\.|~|\\w:)[/\\\\]", G_REGEX_RAW),
                           typed))
        return "paths start at the repository's root";
    if (tc_pattern_matches(tc_pattern_once(&foreign, "^[!^]|^[^/].*\\$$|^\\*.*[?[{]", G_REGEX_RAW),
                           typed))
        return "there is no ! ^ $ ? [ ] or { } here";
    if (tc_pattern_matches(tc_pattern_once(&several, " /|^[^/].*(?:/ |; )", G_REGEX_RAW), typed))
        return "put commas between several";
    return NULL;
}

bool tc_path_map_add(TcPathMap *map, const char *typed, int target, double weight, GError **error)
{
    const char *objection = objection_to(typed);
    if (objection)
        return tc_fail_usage(error, "\"%s\" is not a path pattern: %s", typed, objection);
    g_autofree char *pattern = respell(typed);
    size_t length = strlen(pattern);
    Form form = form_of(pattern, length);
    g_autofree char *key = g_ascii_strdown(pattern + (form == PREFIX || form == TAIL),
                                           (gssize)length - (form != NAME) - (form == FOLDER_HEAD));
    if (!*key || strchr(key, '*'))
        return tc_fail_usage(error,
                             "\"%s\" is not a path pattern: write /from/the/root, folder/, name, "
                             "*ending or start*",
                             typed);
    if (weight == 0) {
        g_hash_table_remove(map->rules[form], key);
        return true;
    }
    map->has_rules = true;
    TcPathRule rule = {g_strdup(pattern), target, weight};
    map->lengths[form][(guchar)*key] |= length_bit(strlen(key));
    g_hash_table_replace(map->rules[form], g_steal_pointer(&key), g_memdup2(&rule, sizeof rule));
    return true;
}

static void try_part(Search *search, Form form, size_t start, size_t end)
{
    if (!(search->map->lengths[form][(guchar)search->path[start]] & length_bit(end - start)))
        return;
    char kept = search->path[end];
    search->path[end] = '\0';
    const TcPathRule *rule = g_hash_table_lookup(search->map->rules[form], search->path + start);
    search->path[end] = kept;
    if (!rule)
        return;
    double gain = search->best ? fabs(rule->weight) - fabs(search->best->weight) : 1;
    if (gain > 0 || (gain == 0 && end > search->reach)) {
        search->best = rule;
        search->reach = end;
    }
}

const TcPathRule *tc_path_map_find(const TcPathMap *map, const char *path, size_t *reach)
{
    char lower[MAX_PATH_BYTES + 1];
    size_t length = strnlen(path, map->has_rules ? MAX_PATH_BYTES : 0);
    for (size_t i = 0; i < length; i++)
        lower[i] = g_ascii_tolower(path[i]);
    lower[length] = '\0';

    Search search = {.map = map, .path = lower};
    size_t name = 0;
    for (size_t i = 1; i <= length; i++) {
        if (!g_ascii_isalnum(lower[i]) || lower[i - 1] == '/')
            try_part(&search, PREFIX, 0, i);
        if (lower[i] == '/') {
            try_part(&search, FOLDER, name, i);
            for (size_t end = name + 1; end <= i; end++)
                try_part(&search, FOLDER_HEAD, name, end);
            name = i + 1;
        }
    }
    try_part(&search, NAME, name, length);
    for (size_t i = name; i < length; i++) {
        try_part(&search, TAIL, i, length);
        try_part(&search, HEAD, name, i + 1);
    }
    if (reach)
        *reach = search.reach;
    return search.best;
}
