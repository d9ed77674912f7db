#include "base/version.h"

static void test_spellings(void)
{
    static const struct {
        const char *tag, *name, *label;
        bool pre_release;
    } cases[] = {
        {"v1.2.3", "", "1.2.3", false},
        {"1.2", "", "1.2", false},
        {"V255", "", "255", false},
        {"curl-8_17_0", "curl", "8.17.0", false},
        {"@scope/pkg@1.2.3", "@scope/pkg", "1.2.3", false},
        {"tools/lint/v0.4.0", "tools/lint", "0.4.0", false},
        {"log4j-2.1", "log4j", "2.1", false},
        {"libuv1.4", "libuv", "1.4", false},
        {"OpenSSL_1_1_1a", "openssl", "1.1.1a", false},
        {"2026.03.01", "", "2026.03.01", false},
        {"v1.0.0+build.5", "", "1.0.0+build.5", false},
        {"go1.22rc1", "go", "1.22rc1", true},
        {"v2.0.0-beta.3", "", "2.0.0-beta.3", true},
        {"v2.0.0-unstable.4", "", "2.0.0-unstable.4", true},
        {"lark-core==0.3.1", "lark-core", "0.3.1", false},
        {"3.13.0a1", "", "3.13.0a1", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TcVersion) version = tc_version_parse(cases[i].tag);
        g_assert_nonnull(version);
        g_assert_cmpstr(version->name, ==, cases[i].name);
        g_assert_cmpstr(version->label, ==, cases[i].label);
        g_assert_cmpint(version->pre_release, ==, cases[i].pre_release);
    }
}

static void test_other_tags(void)
{
    static const char *const tags[] = {
        "ciflow/default/5009", "trunk/0a1b2c3d4e5f", "stable-2026-03-01", "5009",
        "v1.0.0-rc1-test",     "before_rename",      "1.2.3.4.5",         "",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++)
        g_assert_null(tc_version_parse(tags[i]));
}

static void test_order(void)
{
    g_autoptr(TcVersion) nine = tc_version_parse("v1.9.4");
    g_autoptr(TcVersion) ten = tc_version_parse("v1.10");
    g_assert_cmpint(tc_version_compare(nine, ten), <, 0);
}

static TcDay day(const char *text)
{
    TcDay parsed = TC_NO_DAY;
    g_assert_true(tc_day_parse(text, &parsed, NULL));
    return parsed;
}

static void test_calendar(void)
{
    static const struct {
        const char *tag, *tagged, *day, *next;
    } cases[] = {
        {"2026.02.01", "2026-02-01", "2026-02-01", "2026.02.01.1"},
        {"2026.11.05", "2026-11-05", "2027-01-09", "2027.01.09"},
        {"v2026.2.3", "2026-02-20", "2026-02-27", "v2026.2.4"},
        {"v2026.2.3", "2026-02-20", "2026-03-02", "v2026.3.0"},
        {"v20260201", "2026-02-01", "2026-03-05", "v20260305"},
        {"20260201.0", "2026-02-01", "2026-02-01", "20260201.1"},
        {"26.04", "2026-04-20", "2026-10-02", "26.10"},
        {"2026.1", "2026-06-20", "2026-10-02", "2026.2"},
        {"2026.2", "2026-10-02", "2027-03-02", "2027.1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TcVersion) version = tc_version_parse(cases[i].tag);
        g_assert_true(tc_version_is_calendar(version, day(cases[i].tagged)));
        g_autofree char *next =
            tc_version_on_day(version, day(cases[i].tagged), day(cases[i].day), TC_STEP_MAJOR);
        g_assert_cmpstr(next, ==, cases[i].next);
    }
    g_autoptr(TcVersion) semantic = tc_version_parse("v26.2.0");
    g_assert_false(tc_version_is_calendar(semantic, day("2026-02-20")));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/version/spellings", test_spellings);
    g_test_add_func("/version/other-tags", test_other_tags);
    g_test_add_func("/version/order", test_order);
    g_test_add_func("/version/calendar", test_calendar);
    return g_test_run();
}
