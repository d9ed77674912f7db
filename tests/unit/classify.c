#include "classify/pathmap.h"
#include "classify/roles.h"
#include "english/words.h"
#include "profile/glossary.h"

static void test_stems(void)
{
    static const char *const same[][2] = {{"Fixes crashes", "fix crash"},
                                          {"caching", "cache"},
                                          {"needed", "needs"},
                                          {"logging", "log"},
                                          {"copies", "copy"},
                                          {"using", "used"},
                                          {"clean-up", "clean up"},
                                          {"moved", "move"}};
    static const char *const different[][2] = {{"note", "not"}, {"pt2e", "pt2"}, {"thing", "the"}};
    for (size_t i = 0; i < G_N_ELEMENTS(same) + G_N_ELEMENTS(different); i++) {
        bool is_same = i < G_N_ELEMENTS(same);
        const char *const *pair = is_same ? same[i] : different[i - G_N_ELEMENTS(same)];
        g_autofree char *one = tc_words_of(pair[0]);
        g_autofree char *other = tc_words_of(pair[1]);
        g_assert_cmpint(g_str_equal(one, other), ==, is_same);
    }
}

static void test_code_is_no_prose(void)
{
    g_autoptr(GString) prose = g_string_new(NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    tc_words_append(prose, "`crash` in fix_it → MPSGraph", 100, TC_WORDS_PROSE);
    tc_words_append(names, "`crash` in fix_it → MPSGraph", 100, TC_WORDS_NAMES);
    g_assert_cmpstr(prose->str, ==, "` in fix_it mpsgraph \n");
    g_assert_cmpstr(names->str, ==, "crash in fix it mpsgraph \nmps graph \n");
}

static void test_path_patterns(void)
{
    static const char *const patterns[] = {"/src/net", "/src/net/tls/", "gen-*/",
                                           "*.md",     "x_*",           "docs/api/"};
    static const struct {
        const char *path;
        int target;
    } cases[] = {{"src/net_io.c", 0},   {"SRC/Net/a.c", 0},
                 {"src/network.c", -1}, {"src/net/tls/a.c", 1},
                 {"a/gen-c/b.c", 2},    {"gen-c", -1},
                 {"src/net/a.md", 3},   {"a/x_b.c", 4},
                 {"docs/api/a.c", 5},   {"", -1}};
    g_autoptr(TcPathMap) map = tc_path_map_new();
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        g_assert_true(tc_path_map_add(map, patterns[i], (int)i, 1, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const TcPathRule *rule = tc_path_map_find(map, cases[i].path, NULL);
        g_assert_cmpint(rule ? rule->target : -1, ==, cases[i].target);
    }
}

static void test_roles(void)
{
    static const char *const cases[][2] = {
        {"src/version_check.c", "source"}, {"src/build.ts", "source"},
        {"pkg/a_test.go", "test"},         {"tests/CMakeLists.txt", "test"},
        {"src/README.md", "docs"},         {"docs/examples/a.c", "example"},
        {".github/scripts/a.py", "build"}, {"vendor/x/tests/a.c", "dependency"},
        {"docs/CHANGELOG.md", "release"},  {"template-lit/package.json", "source"}};
    g_autoptr(TcProfile) profile = tc_profile_load(NULL, NULL, NULL);
    g_autoptr(TcRoles) roles = tc_roles_load(profile, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpstr(tc_role_name(tc_path_role(roles, cases[i][0])), ==, cases[i][1]);
}

static void test_glossary(void)
{
    g_autoptr(TcProfile) profile = tc_profile_load("pytorch", NULL, NULL);
    g_autoptr(TcGlossary) glossary = tc_glossary_load(profile, NULL);
    g_autoptr(GPtrArray) found = tc_glossary_find(
        glossary, "Graph breaks in CUDA graphs on MPS, the hip MPS of test_NCCL: a NaN.");
    static const char *const expected[] = {"graph break", "CUDA graph", "MPS", "NaN"};
    g_assert_cmpuint(found->len, ==, G_N_ELEMENTS(expected));
    for (guint i = 0; i < found->len; i++)
        g_assert_cmpstr(((const TcTerm *)found->pdata[i])->term, ==, expected[i]);

    const GPtrArray *terms = tc_glossary_terms(glossary);
    g_autoptr(GHashTable) anchors = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < terms->len; i++) {
        const TcTerm *term = terms->pdata[i];
        g_assert_true(g_str_has_suffix(term->sentence, "."));
        g_assert_true(g_hash_table_add(anchors, term->anchor));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/classify/stems", test_stems);
    g_test_add_func("/classify/code-is-no-prose", test_code_is_no_prose);
    g_test_add_func("/classify/path-patterns", test_path_patterns);
    g_test_add_func("/classify/roles", test_roles);
    g_test_add_func("/classify/glossary", test_glossary);
    return g_test_run();
}
