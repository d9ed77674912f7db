#include "code/outline.h"
#include <string.h>

static const char python[] = "import os\n"
                             "class Queue:\n"
                             "    \"\"\"Holds jobs.\"\"\"\n"
                             "    size = 3\n"
                             "    @cached\n"
                             "    def push(self, job):\n"
                             "        \"\"\"Adds a job.\"\"\"\n"
                             "        for a in job:\n"
                             "            if a: use(a,\n"
                             "                      2)\n"
                             "def test_push(): ...\n";

static const char c[] = "static int a(void)\n{\n    return 1;\n}\n"
                        "/* Opens it. */\n"
                        "API(int) b(void)\n{\n#ifdef X\n    if (x) {\n#else\n    if (y) {\n#endif\n"
                        "    }\n}\n";

static void test_what_holds_a_line(void)
{
    static const struct {
        const char *path, *source;
        guint line;
        const char *name, *doc;
    } cases[] = {
        {"a.py", python, 1, NULL, NULL},
        {"a.py", python, 4, "Queue", "Holds jobs."},
        {"a.py", python, 5, "Queue.push", "Adds a job."},
        {"a.py", python, 8, "Queue.push", "Adds a job."},
        {"a.py", python, 10, "Queue.push", "Adds a job."},
        {"a.c", c, 3, "a", NULL},
        {"a.c", c, 9, "b", "Opens it."},
        {"a.go", "package a\n// Runs.\nfunc (q *Q) Run() {\n\tx()\n}\n", 4, "Q.Run", "Runs."},
        {"a.rs", "impl Q {\n/// Runs.\n#[inline]\nfn run() {\nx()\n }\n}\n", 5, "Q.run", "Runs."},
        {"a.ts", "class Q {\n/**\n * Runs.\n */\nrun() {\nx()\n }\n}\n", 6, "Q.run", "Runs."},
        {"Q.java", "class Q {\n/** Runs. */\n@A\nvoid run() {\nx();\n }\n}\n", 5, "Q.run", "Runs."},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        guint line = cases[i / 2].line;
        const char *source = cases[i / 2].source;
        g_autoptr(TcOutline) outline =
            tc_outline_read(cases[i / 2].path, source, strlen(source), i % 2 ? line : 0);
        const TcDefinition *found = tc_outline_at(outline, line);
        g_autofree char *name = found ? tc_definition_name(found) : NULL;
        g_assert_cmpstr(name, ==, cases[i / 2].name);
        g_assert_cmpstr(found ? found->doc : NULL, ==, cases[i / 2].doc);
    }
}

static void test_tests_are_known(void)
{
    static const char *const cases[][4] = {
        {"a.py", "def test_a(): ...\n", "def helper(): ...\ndef test_b(): ...\n", "test_b"},
        {"a_test.go", "package a\n", "func TestB(t *testing.T) {}\nfunc Testify() {}\n", "TestB"},
        {"a.rs", "#[test]\nfn a() {}\n", "#[test]\nfn b() {}\nfn c() {}\n", "b"},
        {"a.js", "it('a', () => {})\n", "describe('s', () => { it('does b', () => {}) })\n",
         "does b"},
        {"a.cpp", "TEST(S, A) {}\n", "TEST(S, B) {}\n", "B"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *both = g_strconcat(cases[i][1], cases[i][2], NULL);
        g_autoptr(TcOutline) outline = tc_outline_read(cases[i][0], both, strlen(both), 0);
        const char *last = NULL;
        for (guint k = 0; k < outline->all->len; k++) {
            const TcDefinition *one = outline->all->pdata[k];
            if (one->parent && tc_definition_is(one, TC_TRAIT_TEST))
                last = one->name;
        }
        g_assert_cmpstr(last, ==, cases[i][3]);
    }
}

static void test_a_change_to_a_body_is_not_parsed(void)
{
    static const char *const cases[][3] = {
        {"a.py", "def f():\n    return 1\n", "def f():\n    # Two.\n    a = ')'\n    return a\n"},
        {"a.rs", "fn f<'a>() -> u8 { 1 }", "fn f<'a>() -> u8 { g('}', r#\"}\"#) }"},
        {"a.ts", "function f(): A<B> { return 1 }", "function f(): A<B> { return `}${{}}` }"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TcOutline) old =
            tc_outline_skim(cases[i][0], cases[i][1], strlen(cases[i][1]), NULL);
        g_autoptr(TcOutline) new =
            tc_outline_skim(cases[i][0], cases[i][2], strlen(cases[i][2]), old);
        g_assert_true(old == new);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outline/what-holds-a-line", test_what_holds_a_line);
    g_test_add_func("/outline/new-tests", test_tests_are_known);
    g_test_add_func("/outline/bodies", test_a_change_to_a_body_is_not_parsed);
    return g_test_run();
}
