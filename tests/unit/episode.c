#include "plan/episode.h"

static TcPlanRules *rules;

static TcStory *story_of(const char *subject, const char *const *run)
{
    TcStory *story = tc_story_new();
    story->title = g_strdup(subject);
    story->subject = g_strdup(subject);
    story->past_tense = g_strdup(subject);
    for (; run && *run; run++)
        g_ptr_array_add(story->run, g_strdup(*run));
    return story;
}

static void test_speakable(void)
{
    static const char *const spoken[] = {
        "It calls `journal_flush()` once for each batch (at most).",
        "Version 1.2 is 3x faster on macOS, e.g. with --dry-run.",
        "A facade was effaced in 20260303.",
        "The types of foo_bar, bazQux and a::b differ.",
    };
    static const char *const unspoken[] = {
        "It fails when `a == b`.",          "It reads buf[i] twice.",
        "Call flush(journal, true) first.", "Both foo_bar and bazQux call a::b or c_d.",
        "This was broken by 1a2b3c4d.",     "See https://example.org for more.",
        "It holds a vector<T> now.",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spoken); i++)
        g_assert_true(tc_is_speakable(spoken[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(unspoken); i++)
        g_assert_false(tc_is_speakable(unspoken[i]));
}

#define PROBLEM "Small jobs stalled the whole queue whenever a burst arrived."
#define DETAIL "Slow disks made every one of those stalls last longer."
#define CODE "The loop ran while `jobs[i] != NULL` held true for anything."
#define TURN "However, nobody could see which job was waiting."
#define REMEDY "Records now collect in memory before they reach the disk."

static void check_passage(const char *const *run, size_t budget, const char *opening,
                          const char *sequel)
{
    g_autoptr(TcStory) story = story_of("Combine writes in the journal", run);
    TcPassage passage = tc_passage_choose(rules, story, budget);
    g_assert_cmpstr(passage.opening, ==, opening);
    g_assert_cmpstr(passage.sequel, ==, sequel);
    tc_passage_clear(&passage);
}

#define RUN(...) ((const char *const[]){__VA_ARGS__, NULL})

static void test_passages(void)
{
    check_passage(RUN(PROBLEM, DETAIL), 10, PROBLEM, NULL);
    /* It runs a little over to reach the remedy, and otherwise quotes that apart. */
    check_passage(RUN(PROBLEM, REMEDY), 15, PROBLEM " " REMEDY, NULL);
    check_passage(RUN(PROBLEM, DETAIL, REMEDY), 10, PROBLEM, REMEDY);
    check_passage(RUN(PROBLEM, CODE, REMEDY), 90, PROBLEM, REMEDY);
    check_passage(RUN(PROBLEM, "It is built into the extension, so only"), 90, PROBLEM, NULL);
    check_passage(RUN(PROBLEM, TURN, DETAIL), 10, PROBLEM " " TURN, NULL);
    /* What follows code may lean on it. */
    check_passage(RUN(CODE, DETAIL), 90, NULL, NULL);
    check_passage(RUN(CODE, REMEDY), 90, REMEDY, NULL);
    check_passage(RUN("This PR combines all the writes in the journal."), 90, NULL, NULL);
    check_passage(RUN("This PR combines all the writes in the journal.", PROBLEM), 90, PROBLEM,
                  NULL);
    check_passage(RUN(PROBLEM, "All tests pass on the machines that we have."), 90, PROBLEM, NULL);
}

static TcStory *random_story(GRand *random, const GPtrArray *earlier)
{
    static const TcKind kinds[] = {TC_KIND_FIX,  TC_KIND_FEATURE,  TC_KIND_REVERT,  TC_KIND_CHORE,
                                   TC_KIND_TEST, TC_KIND_BREAKING, TC_KIND_SECURITY};
    g_autofree char *subject = g_strdup_printf("Change %d", g_rand_int_range(random, 0, 40));
    TcStory *story =
        story_of(subject, g_rand_boolean(random) ? RUN(PROBLEM, DETAIL, REMEDY) : NULL);
    story->sha = g_strdup_printf("%040u", earlier->len);
    story->kind = kinds[g_rand_int_range(random, 0, G_N_ELEMENTS(kinds))];
    story->area = g_strdup_printf("area%d", g_rand_int_range(random, 0, 3));
    story->score = g_rand_double(random);
    story->housekeeping = g_rand_int_range(random, 0, 8) == 0;
    if (g_rand_int_range(random, 0, 6) == 0)
        story->series = g_strdup("one");
    if (g_rand_int_range(random, 0, 10))
        g_ptr_array_add(story->authors, g_strdup_printf("P%d", g_rand_int_range(random, 0, 8)));
    if (story->authors->len && g_rand_int_range(random, 0, 6) == 0)
        g_ptr_array_add(story->newcomers, g_strdup(story->authors->pdata[0]));
    if (earlier->len && g_rand_boolean(random)) {
        const TcStory *target = earlier->pdata[g_rand_int_range(random, 0, (int)earlier->len)];
        tc_story_add_link(story, g_rand_int_range(random, 0, TC_RELATION_COUNT))->sha =
            g_strdup(target->sha);
    }
    return story;
}

static void test_every_story_is_told_once_or_counted(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GPtrArray) stories =
            g_ptr_array_new_with_free_func((GDestroyNotify)tc_story_free);
        for (int left = g_rand_int_range(random, 1, 60); left > 0; left--)
            g_ptr_array_add(stories, random_story(random, stories));
        g_autoptr(TcEpisode) episode = tc_episode_plan(rules, stories, round % 2);
        g_assert_cmpuint(episode->told->len + episode->remainder->len, ==, stories->len);
        for (guint i = 0; i < stories->len; i++)
            g_assert_true(g_ptr_array_find(episode->told, stories->pdata[i], NULL) !=
                          g_ptr_array_find(episode->remainder, stories->pdata[i], NULL));
        g_assert_true(!episode->told->len || g_ptr_array_find(episode->told, episode->lead, NULL));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(TcProfile) profile = tc_profile_load(NULL, NULL, NULL);
    rules = tc_plan_rules_load(profile, NULL);
    g_test_add_func("/episode/speakable", test_speakable);
    g_test_add_func("/episode/passages", test_passages);
    g_test_add_func("/episode/accounting", test_every_story_is_told_once_or_counted);
    int status = g_test_run();
    tc_plan_rules_free(rules);
    return status;
}
