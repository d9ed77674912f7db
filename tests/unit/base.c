#include "base/day.h"
#include "base/escape.h"
#include "base/text.h"
#include "record/facts.h"
#include "record/redaction.h"
#include <string.h>

typedef const char *const Pair[2];

static void check_pairs(char *(*convert)(const char *), const Pair *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *result = convert(pairs[i][0]);
        g_assert_cmpstr(result, ==, pairs[i][1]);
    }
}

static char *clean(const char *text)
{
    return tc_text_clean(text, -1);
}

static void test_clean(void)
{
    static const Pair pairs[] = {
        {"\xef\xbb\xbf"
         "a\r\nb\rc\td",
         "a\nb\nc\td"},
        {"caf\xe9", "caf\xef\xbf\xbd"},
        {"\033[1;31mred\033[0m\x0b\x08\xef\xbf\xbe\xc2\x9b", "red"},
    };
    check_pairs(clean, pairs, G_N_ELEMENTS(pairs));
}

static void test_mask(void)
{
    /* In pieces, so that this file holds nothing shaped like a secret. */
    static const Pair pairs[] = {
        {"use gh"
         "p_abcdefghijklmnopqrstuvwxyz0123456789 here",
         "use [masked] here"},
        {"a\n-----BEGIN RSA PRIVATE "
         "KEY-----\nMIIBOgIBAAJBAKj34GkxFhD90vcN\nab==\n-----END RSA PRIVATE KEY-----\nb",
         "a\n[masked]\nb"},
        {"+-----BEGIN PRIVATE "
         "KEY-----\n+MIIBOgIBAAJBAKj34GkxFhD90vcN\n+MIIBOgIBAAJBAKj34GkxFhD90vcN\n",
         "+[masked]\n"},
        {"strstr(pem, \"-----BEGIN PRIVATE "
         "KEY-----\");",
         "strstr(pem, \"-----BEGIN PRIVATE "
         "KEY-----\");"},
        {"https://bot:"
         "0123456789abcdef@localhost/x",
         "https://bot:[masked]@localhost/x"},
        {"Reviewed-by: Ada Quill <ada@example.org>\n", "Reviewed-by: Ada Quill\n"},
        {"mail ada.q+x@mail.example.org.", "mail [address]."},
        {"https://inbox.example.org/lark/77.1@host.example.org/ https://x.test/ada@example.org",
         "https://inbox.example.org/lark/77.1%40host.example.org/ https://x.test/[address]"},
        {"https://inbox.example.org/lark/2026.77-1-ada@example.org/",
         "https://inbox.example.org/lark/[address]/"},
        {"by bump[bot] <1+bump[bot]@users.example.org>", "by bump[bot]"},
        {"+@pytest.mark.slow pkg@1.2.3 icon@2x.png q@k.transpose(1) git@example.org:a/b",
         "+@pytest.mark.slow pkg@1.2.3 icon@2x.png q@k.transpose(1) git@example.org:a/b"},
    };
    check_pairs(tc_text_mask, pairs, G_N_ELEMENTS(pairs));
}

static void test_every_shape_of_token_is_masked(void)
{
    static const char *const starts[] = {"ghp_",
                                         "ghs_",
                                         "github_pat_",
                                         "glpat-",
                                         "xoxb-",
                                         "pypi-Ag",
                                         "AIza",
                                         "sk-a1",
                                         "sk_live_",
                                         "rk_live_",
                                         "hf_",
                                         "npm_",
                                         "hooks.slack.com/services/",
                                         "eyJ0123456789.eyJ0123456789."};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_autofree char *text = g_strconcat("a ", starts[i], G_CSET_a_2_z G_CSET_DIGITS " b", NULL);
        g_autofree char *masked = tc_text_mask(text);
        g_assert_cmpstr(masked, ==, "a [masked] b");
    }
    static const Pair shortest[] = {{"AK"
                                     "IA0123456789ABCDEF",
                                     "[masked]"},
                                    {"AS"
                                     "IA0123456789ABCDEF",
                                     "[masked]"},
                                    {"://a:"
                                     "0123456789ab@",
                                     "://a:[masked]@"}};
    check_pairs(tc_text_mask, shortest, G_N_ELEMENTS(shortest));
}

static char *shorten(const char *text)
{
    return tc_text_shorten(text, 12);
}

static void test_shorten(void)
{
    static const Pair pairs[] = {{"twelve chars", "twelve chars"},
                                 {"one two, three four", "one two…"},
                                 {"ééééééééééééé", "ééééééééééé…"}};
    check_pairs(shorten, pairs, G_N_ELEMENTS(pairs));
}

static void test_slugs_are_safe_and_distinct(void)
{
    static const char *const names[] = {"ada", "Ada", "a/b",  "a b",  "a-b",
                                        "..",  "",    "李雷", "韩梅", "Zoë"};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        char *slug = tc_text_slug(names[i]);
        g_assert_true(g_regex_match_simple("^[a-z0-9]+(-[a-z0-9]+)*$", slug, 0, 0));
        g_assert_true(g_hash_table_add(seen, slug));
    }
    g_assert_true(g_hash_table_contains(seen, "a-b"));
}

static char *markdown(const char *text)
{
    GString *out = g_string_new(NULL);
    tc_escape_markdown(out, text);
    return g_string_free(out, FALSE);
}

static void test_markdown_escapes(void)
{
    static const Pair pairs[] = {
        {"use `<pre>` in snake_case, #12", "use `<pre>` in snake_case, #12"},
        {"__init__ vector<T> & co", "\\_\\_init\\_\\_ vector\\<T> & co"},
        {"1. a\n# b `c|d`", "1\\. a # b \\`c\\|d\\`"},
        {"-v", "-v"},
        {"- x", "\\- x"},
        {"---", "\\---"},
    };
    check_pairs(markdown, pairs, G_N_ELEMENTS(pairs));
}

static char *day(const char *text)
{
    TcDay parsed = TC_NO_DAY;
    bool known = tc_day_parse(text, &parsed, NULL) || tc_week_parse(text, &parsed, NULL);
    return known ? g_strdup(tc_day_iso(parsed).text) : NULL;
}

static void test_days(void)
{
    static const Pair pairs[] = {
        {"2026/3/4", "2026-03-04"},
        {"20260304", "2026-03-04"},
        {"4 March 2026", "2026-03-04"},
        {"MAR 4, 2026", "2026-03-04"},
        {"2026-w01", "2025-12-29"},
        {"2026-W53", "2026-12-28"},
        {"2025-W53", NULL},
        {"03/04/2026", NULL},
        {"2026-02-30", NULL},
    };
    check_pairs(day, pairs, G_N_ELEMENTS(pairs));

    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier("America/New_York");
    TcDay long_day = TC_NO_DAY;
    g_assert_true(tc_day_parse("2026-11-01", &long_day, NULL));
    gint64 start = tc_day_start(long_day, zone);
    g_assert_cmpint(tc_day_start(long_day + 1, zone) - start, ==, 25 * 3600);
    g_assert_cmpint(tc_day_of(start, zone), ==, long_day);
    g_assert_cmpint(tc_day_of(start - 1, zone), ==, long_day - 1);
    TcDateText week = tc_week_iso(long_day);
    g_assert_cmpstr(week.text, ==, "2026-W44");
    TcDateText atom = tc_time_rfc3339(start, zone);
    TcDateText rss = tc_time_rfc2822(start);
    g_assert_cmpstr(atom.text, ==, "2026-11-01T00:00:00-04:00");
    g_assert_cmpstr(rss.text, ==, "Sun, 01 Nov 2026 04:00:00 +0000");
}

static void test_pull_numbers(void)
{
    g_assert_cmpint(
        tc_message_pull_number("Redo it (#3) (#4) [ci skip]\n\nFixes #9", TC_FORGE_UNKNOWN), ==, 4);
    g_assert_cmpint(
        tc_message_pull_number("Merge pull request #7 from u/x\n\nfeat: x", TC_FORGE_UNKNOWN), ==,
        7);
    g_assert_cmpint(tc_message_pull_number(
                        "Redo it (#3)\n\nPull Request resolved: https://example.org/a/b/pull/5",
                        TC_FORGE_UNKNOWN),
                    ==, 5);
    g_assert_cmpint(
        tc_message_pull_number("spool: flush\n\nFixes #9\nCloses #10\n", TC_FORGE_UNKNOWN), ==, 10);
    g_assert_cmpint(tc_message_pull_number("Revert \"Redo it (#3)\"\n\nFixes #9", TC_FORGE_UNKNOWN),
                    ==, 0);
}

static char *redact(const char *text)
{
    g_autoptr(TcRedactions) rules = tc_redactions_new(NULL);
    g_assert_true(tc_redactions_add(rules, TC_REDACT_PERSON, "Zoë Varn", NULL));
    g_assert_true(tc_redactions_add(rules, TC_REDACT_TEXT, "__key*17\n", NULL));
    char *copy = g_strdup(text);
    bool changed = tc_redactions_apply(rules, &copy);
    g_assert_cmpint(changed, ==, strcmp(copy, text) != 0);
    return copy;
}

static void test_redaction(void)
{
    static const Pair pairs[] = {
        {"by ZOË\n  varn, twice: Zoë Varn", "by Someone, twice: Someone"},
        {"Zoë Varney", "Zoë Varney"},
        {"a__key*17b and \\_\\_key\\*17", "a(redacted)b and (redacted)"},
    };
    check_pairs(redact, pairs, G_N_ELEMENTS(pairs));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/base/clean", test_clean);
    g_test_add_func("/base/mask", test_mask);
    g_test_add_func("/base/every-shape-of-token-is-masked", test_every_shape_of_token_is_masked);
    g_test_add_func("/base/shorten", test_shorten);
    g_test_add_func("/base/slugs", test_slugs_are_safe_and_distinct);
    g_test_add_func("/base/markdown-escapes", test_markdown_escapes);
    g_test_add_func("/base/days", test_days);
    g_test_add_func("/base/pull-numbers", test_pull_numbers);
    g_test_add_func("/base/redaction", test_redaction);
    return g_test_run();
}
