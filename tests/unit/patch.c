#include "history/patch.h"
#include <git2.h>
#include <string.h>

static TcBytes bytes_of(const char *text)
{
    return (TcBytes){text, strlen(text), NULL};
}

static char *patch_of(const char *old, const char *new, TcPatch *patch)
{
    patch->hunks = g_string_new(NULL);
    g_assert_true(tc_patch_make(patch, bytes_of(old), bytes_of(new)));
    return g_string_free(g_steal_pointer(&patch->hunks), FALSE);
}

static void test_hunk_names_its_function(void)
{
    g_autoptr(GString) old = g_string_new("int flush(void)\n{\n");
    for (int i = 0; i < 40; i++)
        g_string_append_printf(old, "    step(%d);\n", i);
    g_autoptr(GString) new = g_string_new(old->str);
    g_string_replace(new, "step(30)", "sync()", 1);

    TcPatch patch = {.budget = 1000};
    g_autofree char *text = patch_of(old->str, new->str, &patch);
    g_assert_cmpstr(text, ==,
                    "@@ -30,7 +30,7 @@ int flush(void)\n"
                    "     step(27);\n     step(28);\n     step(29);\n"
                    "-    step(30);\n+    sync();\n"
                    "     step(31);\n     step(32);\n     step(33);\n");
    g_assert_false(patch.cut);
}

static void test_budget_keeps_true_counts(void)
{
    TcPatch patch = {.budget = 10};
    g_autofree char *text = patch_of("", "one\ntwo\nthree\nfour", &patch);
    g_assert_cmpstr(text, ==, "@@ -0,0 +1,2 @@\n+one\n+two\n");
    g_assert_true(patch.cut);
    g_assert_cmpint(patch.added, ==, 4);
}

static void test_carriage_returns_make_no_lines(void)
{
    TcPatch patch = {.budget = 100};
    g_autofree char *text = patch_of("a\r\n", "a\r\nb\rc\r\n", &patch);
    g_assert_cmpstr(text, ==, "@@ -1 +1,2 @@\n a\n+b c\n");
}

/* The lines before a range such as "-3,2". */
static int lines_before(const char *range)
{
    char *end = NULL;
    int start = (int)g_ascii_strtoll(range + 1, &end, 10);
    return g_str_has_prefix(end, ",0") ? start : start - 1;
}

static char *apply(const char *old, const char *patch, int *added)
{
    g_auto(GStrv) lines = g_strsplit(old, "\n", -1);
    g_auto(GStrv) edits = g_strsplit(patch, "\n", -1);
    GString *out = g_string_new(NULL);
    int read = 0, written = 0;
    for (char **edit = edits; *edit && **edit; edit++) {
        if (**edit == '@') {
            g_assert_cmpint(read, <=, lines_before(*edit + 3));
            for (; read < lines_before(*edit + 3); written++)
                g_string_append_printf(out, "%s\n", lines[read++]);
            g_assert_cmpint(written, ==, lines_before(strchr(*edit, '+')));
            continue;
        }
        if (**edit != '+')
            g_assert_cmpstr(*edit + 1, ==, lines[read++]);
        if (**edit != '-')
            g_string_append_printf(out, "%s\n", *edit + 1);
        written += **edit != '-';
        *added += **edit == '+';
    }
    for (; lines[read] && lines[read + 1]; read++)
        g_string_append_printf(out, "%s\n", lines[read]);
    return g_string_free(out, FALSE);
}

static void test_patches_apply(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 200; round++) {
        int variety = round % 2 ? 1000000 : g_rand_int_range(random, 1, 4);
        int rarity = g_rand_int_range(random, 3, 400), inserted = 0;
        g_autoptr(GString) old = g_string_new(NULL);
        g_autoptr(GString) new = g_string_new(NULL);
        for (int left = g_rand_int_range(random, 0, 900); left > 0; left--) {
            g_autofree char *line =
                g_strdup_printf("  a line of text %d\n", g_rand_int_range(random, 0, variety));
            int fate = g_rand_int_range(random, 0, rarity);
            g_string_append(old, fate == 0 ? "" : line);
            g_string_append(new, fate == 1 ? "" : line);
            inserted += fate == 0;
        }
        TcPatch patch = {.budget = G_MAXINT};
        int added = 0;
        g_autofree char *text = patch_of(old->str, new->str, &patch);
        g_autofree char *result = apply(old->str, text, &added);
        g_assert_cmpstr(result, ==, new->str);
        g_assert_cmpint(patch.added, ==, added);
        if (round % 2)
            g_assert_cmpint(added, ==, inserted);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    git_libgit2_init();
    g_test_add_func("/patch/hunk-names-its-function", test_hunk_names_its_function);
    g_test_add_func("/patch/budget-keeps-true-counts", test_budget_keeps_true_counts);
    g_test_add_func("/patch/carriage-returns-make-no-lines", test_carriage_returns_make_no_lines);
    g_test_add_func("/patch/patches-apply", test_patches_apply);
    int status = g_test_run();
    git_libgit2_shutdown();
    return status;
}
