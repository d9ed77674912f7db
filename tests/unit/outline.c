#include "code/outline.h"
#include "code/skeleton.h"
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
        {"a.cpp", "// Runs.\nvoid Q::run() {\n  x();\n}\n", 3, "Q.run", "Runs."},
        {"a.go", "package a\n// Runs.\nfunc (q *Q) Run() {\n\tx()\n}\n", 4, "Q.Run", "Runs."},
        {"a.rs", "impl Q {\n/// Runs.\n#[inline]\nfn run() {\nx()\n }\n}\n", 5, "Q.run", "Runs."},
        {"a.ts", "class Q {\n/**\n * Runs.\n */\nrun() {\nx()\n }\n}\n", 6, "Q.run", "Runs."},
        {"Q.java", "class Q {\n/** Runs. */\n@A\nvoid run() {\nx();\n }\n}\n", 5, "Q.run", "Runs."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        guint line = cases[i].line;
        const char *source = cases[i].source;
        g_autoptr(TcOutline) outline = tc_outline_read(cases[i].path, source, strlen(source));
        const TcDefinition *found = tc_outline_at(outline, line);
        g_autofree char *name = found ? tc_definition_name(found) : NULL;
        g_assert_cmpstr(name, ==, cases[i].name);
        g_assert_cmpstr(found ? found->doc : NULL, ==, cases[i].doc);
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
        g_autoptr(TcOutline) outline = tc_outline_read(cases[i][0], both, strlen(both));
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
        g_autoptr(TcOutline) old = tc_outline_skim(cases[i][0], cases[i][1], strlen(cases[i][1]));
        g_autoptr(TcOutline) new = tc_outline_skim(cases[i][0], cases[i][2], strlen(cases[i][2]));
        g_assert_nonnull(old->digest);
        g_assert_cmpstr(old->digest, ==, new->digest);
    }
}

static void test_a_head_of_python_is_cut_out(void)
{
    g_autoptr(GString) documented = tc_python_head(strstr(python, "    def push"));
    g_assert_cmpstr(documented->str, ==, "def push(self, job):\n \"\"\"Adds a job.\"\"\"");
    g_autoptr(GString) bare = tc_python_head("def f(a,\n  b): # Why.\n\n    return 'a'\n");
    g_assert_cmpstr(bare->str, ==, "def f(a,\n  b):\n pass");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outline/what-holds-a-line", test_what_holds_a_line);
    g_test_add_func("/outline/new-tests", test_tests_are_known);
    g_test_add_func("/outline/bodies", test_a_change_to_a_body_is_not_parsed);
    g_test_add_func("/outline/head", test_a_head_of_python_is_cut_out);
    return g_test_run();
}
