/* Subject lines and lines of code, by the default profile. */
#include "message/past_tense.h"

static TcConventions *conventions;

static void test_prefixes(void)
{
    static const struct {
        const char *line, *scope, *text;
        int part, part_count;
    } cases[] = {
        {"[spool][2/N] Combine calls (#412) (#412)", "spool", "Combine calls", 2, 0},
        {"[Larkspool][BE][cli] Add a flag [ci skip]", "cli", "Add a flag", 0, 0},
        {"fix(cli)!: reject empty names", "cli", "reject empty names", 0, 0},
        {"chore: tidy the queue.", NULL, "tidy the queue", 0, 0},
        {"fix: merge `retry: true` once", NULL, "merge `retry: true` once", 0, 0},
        {"docs: typos", "docs", "typos", 0, 0},
        {"tidy-up: misc", NULL, "tidy-up: misc", 0, 0},
        {"tidy-up: names and comments", NULL, "tidy-up: names and comments", 0, 0},
        {"disk, net: share one buffer (2/5)", "disk, net", "share one buffer", 2, 5},
        {"Acme Queue Engine - Add retries", "Acme Queue Engine", "Add retries", 0, 0},
        {"Lock migration - part 3", NULL, "Lock migration - part 3", 3, 0},
        {"Fix the parser: it hung", NULL, "Fix the parser: it hung", 0, 0},
        {"spool::open: check the path", "spool::open", "check the path", 0, 0},
        {"Read 24/7 logs (9/4)", NULL, "Read 24/7 logs (9/4)", 0, 0},
        {"[3040]: Add a hint", NULL, "Add a hint", 0, 0},
        {"[only a tag]", NULL, "[only a tag]", 0, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TcSubject) subject = tc_subject_parse(conventions, cases[i].line, "larkspool");
        g_assert_cmpstr(subject->text, ==, cases[i].text);
        g_assert_cmpstr(subject->scope, ==, cases[i].scope);
        g_assert_cmpint(subject->part, ==, cases[i].part);
        g_assert_cmpint(subject->part_count, ==, cases[i].part_count);
    }
}

static void test_reverts(void)
{
    static const struct {
        const char *line, *target;
        bool is_revert, is_reland;
    } cases[] = {
        {"Revert \"[dns] Cache answers (#398)\" (#400)", "[dns] Cache answers", true, false},
        {"Back out \"Cache answers\"", "Cache answers", true, false},
        {"fix: revert \"Cache answers\"", "Cache answers", true, false},
        {"revert: cache answers", "cache answers", true, false},
        {"Revert \"Revert \"Cache answers\"\"", "Cache answers", false, true},
        {"Revert \"Reapply \"Cache answers\"\"", "Cache answers", true, false},
        {"[reland] Cache answers", "Cache answers", false, true},
        {"replay: add a revert mode", NULL, false, false},
        {"Revert the default size to 4", NULL, false, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TcSubject) subject = tc_subject_parse(conventions, cases[i].line, NULL);
        g_assert_cmpstr(subject->target, ==, cases[i].target);
        g_assert_cmpint(subject->is_revert, ==, cases[i].is_revert);
        g_assert_cmpint(subject->is_reland, ==, cases[i].is_reland);
    }
}

static void test_deeds(void)
{
    static const char *const cases[][2] = {
        {"Add a queue and remove the list", "added a queue and removed the list"},
        {"Adds retries, drops the timer", "added retries, dropped the timer"},
        {"Splitting the writer", "split the writer"},
        {"Correctly handle empty jobs", "correctly handled empty jobs"},
        {"Build and publish wheels", "built and published wheels"},
        {"Add `get and set` helpers", "added `get and set` helpers"},
        {"Add a queue and tests", "added a queue and tests"},
        {"Declare it done and officially allow the type",
         "declared it done and officially allowed the type"},
        {"Fix or remove the stale files", "fixed or removed the stale files"},
        {"Changing the port is a new connection", NULL},
        {"Dropping the lock makes it hang", NULL},
        {"Add a queue and frobnicate the list", NULL},
        {"Add a queue and never block", NULL},
        {"Don't retry on EOF", NULL},
        {"Fail on short input and log it", NULL},
        {"Find stale locks", NULL},
        {"Fix the lock and return early", NULL},
        {"Fix links, names and sort order", NULL},
        {"Hook scripts of a queue can run at once", NULL},
        {"Test for Windows", NULL},
        {"Build fixes", NULL},
        {"Overhaul of the queue", NULL},
        {"Cache is never cleared", NULL},
        {"Add a queue and test", NULL},
        {"Teach the tool to parse and validate names", NULL},
        {"Fix the job: export the fixture, raise the limit", NULL},
        {"SET command support", NULL},
        {"Frobnicate the queue", NULL},
        {"Add a queue that keeps…", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TcSubject) subject = tc_subject_parse(conventions, cases[i][0], NULL);
        const char *rule = NULL;
        g_autofree char *past = tc_subject_past_tense(conventions, subject, &(bool){false}, &rule);
        g_assert_cmpstr(past, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(TcProfile) profile = tc_profile_load(NULL, NULL, NULL);
    conventions = tc_conventions_load(profile, NULL);
    g_test_add_func("/subjects/prefixes", test_prefixes);
    g_test_add_func("/subjects/reverts", test_reverts);
    g_test_add_func("/subjects/deeds", test_deeds);
    int status = g_test_run();
    tc_conventions_free(conventions);
    return status;
}
