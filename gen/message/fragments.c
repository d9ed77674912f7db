#include "message/fragments.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/text.h"

enum { MAX_ENTRY_CHARS = 600, MAX_NOTE_CHARS = 20000, MAX_ITEM_BYTES = 4000 };

bool tc_path_is_changelog(const char *path)
{
    static GRegex *slot;
    return strchr("CcNnHhRr", *tc_path_name(path)) &&
           tc_pattern_matches(
               tc_pattern_once(&slot,
                               "^(?:change(?:log|s)|news|history|release[-_]?(?:notes|"
                               "s))(?:\\.(?:md|markdown|rst|txt|adoc))?$",
                               G_REGEX_RAW | G_REGEX_CASELESS),
               tc_path_name(path));
}

bool tc_path_may_bring_words(const char *path)
{
    return strcasestr(path, "news") || strcasestr(path, "change") || strstr(path, "fragments") ||
           tc_path_is_changelog(path);
}

static bool is_changeset(const char *path)
{
    return strstr(path, TC_CHANGESET_FOLDER "/") && g_str_has_suffix(path, ".md") &&
           !g_str_equal(tc_path_name(path), "README.md");
}

/* The type in towncrier's "123.feature.rst" or "+name.bugfix.1.md", or NULL. */
static char *type_in_name(const char *path)
{
    static GRegex *slot;
    if (!tc_path_may_bring_words(path))
        return NULL;
    return tc_pattern_capture(
        tc_pattern_once(&slot,
                        "(?:^|/)(?:news|changes|changelog|_?(?:news)?fragments)(?:\\.d)?/"
                        "(?:[^/]+/)?[^/]+?\\.([a-z]+)(?:\\.\\d+)?(?:\\.(?:md|rst|txt))?$",
                        G_REGEX_RAW | G_REGEX_CASELESS),
        path, 1);
}

bool tc_path_is_fragment(const TcTypes *types, const char *path)
{
    g_autofree char *type = type_in_name(path);
    return is_changeset(path) || (type && tc_types_kind(types, type) != TC_KIND_NONE);
}

/* Its first paragraph is the entry, and the rest of a break's text is how to migrate. */
static void add_text(TcDeclared *declared, TcKind kind, const char *text)
{
    text += strspn(text, " \n");
    text += g_str_has_prefix(text, "- ") || g_str_has_prefix(text, "* ") ? 2 : 0;
    const char *end = strstr(text, "\n\n");
    g_autofree char *first = g_strndup(text, end ? (size_t)(end - text) : strlen(text));
    g_autofree char *line = tc_text_squeeze(first);
    g_autofree char *entry = tc_text_shorten(line, MAX_ENTRY_CHARS);
    g_autofree char *rest = g_strstrip(tc_text_shorten(end ? end : "", MAX_NOTE_CHARS));
    if (g_str_has_suffix(entry, ".") && !strstr(entry, ". ") && !g_str_has_suffix(entry, ".."))
        entry[strlen(entry) - 1] = '\0';
    tc_advisories_find(text, declared->advisories);

    bool breaks = kind == TC_KIND_BREAKING;
    declared->breaks |= breaks;
    if (*entry && !declared->entry) {
        declared->entry = g_steal_pointer(&entry);
        declared->kind = breaks || kind == TC_KIND_NONE ? declared->kind : kind;
    } else if (*entry && breaks) {
        g_ptr_array_add(declared->notes, g_steal_pointer(&entry));
    } else if (*entry) {
        tc_declared_add_step(declared, kind == TC_KIND_NONE ? TC_KIND_FIX : kind, entry);
    }
    if (breaks && *rest)
        g_ptr_array_add(declared->notes, g_steal_pointer(&rest));
}

static bool is_for(const char *name, const char *package)
{
    return !package || g_ascii_strcasecmp(tc_path_name(name), tc_path_name(package)) == 0;
}

static bool read_changeset(const char *text, const char *package, TcDeclared *declared)
{
    static GRegex *slot;
    const GRegex *bump =
        tc_pattern_once(&slot, "^ *[\"']?([^\"'\\s:]+)[\"']? *: *[\"']?(major|minor|patch)\\b",
                        G_REGEX_RAW | G_REGEX_MULTILINE);
    const char *close = g_str_has_prefix(text, "---") ? strstr(text, "\n---") : NULL;
    if (!close)
        return false;
    g_autofree char *front = g_strndup(text, close - text);
    g_autofree char *level = NULL;
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(bump, front, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *asked = g_match_info_fetch(match, 2);
        /* major, minor, patch: the alphabet has them in order. */
        if (is_for(name, package) && (!level || strcmp(asked, level) < 0)) {
            g_free(level);
            level = g_steal_pointer(&asked);
        }
    }
    if (!level)
        return false;
    TcKind kind = g_str_equal(level, "major")                             ? TC_KIND_BREAKING
                  : g_str_equal(level, "minor")                           ? TC_KIND_FEATURE
                  : declared->kind == TC_KIND_FEATURE && !declared->entry ? TC_KIND_IMPROVEMENT
                  : declared->kind == TC_KIND_NONE                        ? TC_KIND_FIX
                                                                          : TC_KIND_NONE;
    add_text(declared, kind, strchrnul(close + 1, '\n'));
    return true;
}

bool tc_fragment_read(const TcTypes *types, const char *path, const char *text, const char *package,
                      TcDeclared *declared)
{
    if (is_changeset(path))
        return read_changeset(text, package, declared);
    g_autofree char *type = type_in_name(path);
    add_text(declared, tc_types_kind(types, type), text);
    return true;
}

/* What the nearest heading above `end` declares. */
static TcKind kind_above(const TcTypes *types, const char *text, const char *end)
{
    const char *heading = g_strrstr_len(text, end - text, "\n#");
    if (!heading)
        return TC_KIND_NONE;
    heading += strspn(heading, "\n# ");
    g_autofree char *words = g_strchomp(g_strndup(heading, strcspn(heading, "\n")));
    return g_ascii_strncasecmp(words, "breaking", strlen("breaking")) == 0
               ? TC_KIND_BREAKING
               : tc_types_kind(types, words);
}

void tc_changelog_line_read(const TcTypes *types, const char *before, const char *after,
                            TcDeclared *declared)
{
    static GRegex *slot;
    size_t old_length = strlen(before);
    size_t length = strlen(after);
    if (length <= old_length || length - old_length > MAX_ITEM_BYTES)
        return;
    size_t start = 0;
    while (before[start] && before[start] == after[start])
        start++;
    while (start > 0 && after[start - 1] != '\n')
        start--;
    if (!g_str_has_suffix(after, before + start))
        return;
    g_autofree char *added = g_strndup(after + start, length - old_length);
    g_autoptr(GMatchInfo) match = NULL;
    const GRegex *one_item = tc_pattern_once(
        &slot,
        "\\A(?:#+ [^\\d\\n]*\\n|\\n)*[-*] +(.+(?:\\n +[^-*\\s].*)*)(?:\\n#+ [^\\d\\n]*|\\n)*\\z",
        G_REGEX_RAW);
    int offset = 0;
    if (!g_regex_match(one_item, added, 0, &match) ||
        !g_match_info_fetch_pos(match, 1, &offset, NULL))
        return;
    g_autofree char *item = g_match_info_fetch(match, 1);
    TcKind kind = kind_above(types, after, after + start + offset);
    add_text(declared,
             declared->kind == TC_KIND_NONE || kind == TC_KIND_BREAKING ? kind : TC_KIND_NONE,
             item);
}
