/* The public headers of C and C++ share one scope. */
#include "base/path.h"
#include "base/pattern.h"
#include "code/lexer.h"
#include "code/packaging.h"

static bool is_header(const char *path)
{
    return tc_ending_is_in(path, " .h .hh .hpp .hxx ");
}

/* Whether a statement of a build file that installs or exports headers names this one. */
static bool is_installed_by(const char *build, const char *name)
{
    static const char *const verbs[] = {"install(",       "INSTALL(",         "PUBLIC_H",
                                        "public_h",       "install_headers(", "include_HEADERS",
                                        "INSTALL_HEADERS"};
    if (!build || !strstr(build, name))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
        for (const char *at = build; (at = strstr(at, verbs[i]));) {
            const char *end = at;
            bool by_line = g_str_has_prefix(at, "include_");
            while (*end && (by_line ? *end != '\n' || end[-1] == '\\' : *end != ')'))
                end++;
            for (const char *found = at; (found = memmem(found, end - found, name, strlen(name)));
                 found++)
                if (found > at && !tc_is_word_char(found[-1]) && found[-1] != '-' &&
                    !tc_is_word_char(found[strlen(name)]))
                    return true;
            at = end;
        }
    }
    return false;
}

/* In a pattern, "^" would be tried at every line. */
static bool starts_line(const char *text, const char *at)
{
    while (at > text && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at == text || at[-1] == '\n';
}

/* Whether CMake's `install(DIRECTORY a/ DESTINATION include/a)` takes in the path. */
static bool is_in_installed_folder(const char *build, const char *path)
{
    static GRegex *slot;
    const GRegex *statement = tc_pattern_once(
        &slot, "install\\s*\\(\\s*DIRECTORY\\s([^()]*?)\\sDESTINATION\\s+\\S*include",
        G_REGEX_RAW | G_REGEX_CASELESS);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(statement, build ? build : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0;
        g_match_info_fetch_pos(match, 0, &start, NULL);
        if (!starts_line(build, build + start))
            continue;
        g_autofree char *list = g_match_info_fetch(match, 1);
        g_auto(GStrv) words = g_strsplit_set(list, " \t\n\"", -1);
        for (char **word = words; *word; word++) {
            const char *source = strstr(*word, "SOURCE_DIR}/");
            g_autofree char *folder = tc_path_join("", source ? strchr(source, '/') : *word);
            if (*folder && g_str_has_prefix(path, folder) && path[strlen(folder)] == '/')
                return true;
        }
    }
    return false;
}

static bool is_installed(TcSnapshot *snapshot, const char *path)
{
    static const char *const builds[] = {"CMakeLists.txt", "meson.build", "Makefile.am"};
    g_autofree char *folder = tc_path_folder(path);
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++)
        if (is_installed_by(tc_snapshot_text(snapshot, folder, builds[i]), tc_path_name(path)) ||
            is_installed_by(tc_snapshot_text(snapshot, "", builds[i]), tc_path_name(path)))
            return true;
    return is_in_installed_folder(tc_snapshot_text(snapshot, "", builds[0]), path);
}

/* As users include it, or NULL if they do not. */
static const char *public_name(TcSnapshot *snapshot, const char *path)
{
    const TcCodeRules *rules = snapshot->code->rules;
    if (!is_header(path) || tc_code_rules_exclude(rules, path, ""))
        return NULL;
    const char *inner = strstr(path, "/include/");
    const char *below = g_str_has_prefix(path, "include/") ? path + strlen("include/")
                        : inner                            ? inner + strlen("/include/")
                                                           : NULL;
    /* Where the top has an include/, that is where the interface is. */
    bool has_own = tc_snapshot_list(snapshot, "include")->len > 0;
    bool by_default =
        has_own ? g_str_has_prefix(path, "include/") : below || is_installed(snapshot, path);
    if (!tc_code_rules_offer(rules, path, by_default))
        return NULL;
    return below ? below : path;
}

static void entries(TcSnapshot *snapshot, const char *path, TcEntryVisitor visit, void *data)
{
    const char *name = public_name(snapshot, path);
    if (!name || !tc_snapshot_has_file(snapshot, "", path))
        return;
    visit(&(TcEntryPoint){name, name, "", path, TC_ENTRY_NAME}, data);
    visit(&(TcEntryPoint){"", "", "", path, TC_ENTRY_MEMBERS}, data);
}

/* What the other headers define is the same in both trees. */
static void fellows(TcSnapshot *snapshot, G_GNUC_UNUSED const char *path, GPtrArray *paths)
{
    for (guint i = 0; i < snapshot->changed->len; i++)
        if (public_name(snapshot, snapshot->changed->pdata[i]))
            g_ptr_array_add(paths, g_strdup(snapshot->changed->pdata[i]));
}

const TcPackaging tc_packaging_c = {.entries = entries, .fellows = fellows};
