/* A pull request's description, labels and issues as evidence for a deep dive. */
#include "editor/editor.h"
#include "plan/dive_view.h"

#define WHY "The writer called fsync once per record, so small jobs stalled the whole queue."

static TcEditor *editor;

static TcCommit *commit_with_pull(const char *message, const char *description)
{
    TcCommit *commit = tc_commit_new();
    commit->sha = g_strnfill(40, 'a');
    commit->message = g_strdup(message);
    commit->pull = tc_pull_request_new();
    commit->pull->number = 7;
    commit->pull->title = g_strdup("spool: batch the writes");
    commit->pull->body = g_strdup(description);
    commit->pull->author = g_strdup("aquill");
    return commit;
}

static void test_description_explains_a_bare_commit(void)
{
    g_autoptr(TcCommit) commit = commit_with_pull(
        "Merge branch 'topic'", "<!-- Say why. -->\n" WHY "\n\nFixes #3\n\n## Testing\nBy hand.");
    TcLinkedIssue issue = {3, g_strdup("Jobs stall")};
    g_ptr_array_add(commit->pull->issues, g_memdup2(&issue, sizeof issue));
    g_autoptr(TcDive) dive = tc_editor_read(editor, commit, NULL);
    const TcStory *story = tc_dive_story(dive);
    g_assert_cmpstr(story->title, ==, "spool: Batch the writes");
    g_assert_cmpstr(story->run->pdata[0], ==, WHY);
    g_assert_cmpstr(story->run_source, ==, "pull request");
    g_assert_cmpint(story->pr, ==, 7);

    g_auto(TcForge) forge = {TC_FORGE_GITHUB, g_strdup("https://github.com/lark/spool")};
    g_autoptr(cJSON) view = tc_dive_view(dive, &forge);
    g_autofree char *issues = tc_json_print(tc_json_get(view, "issues"));
    g_assert_cmpstr(issues, ==,
                    "[{\"number\":3,\"title\":\"Jobs stall\","
                    "\"url\":\"https://github.com/lark/spool/issues/3\"}]");
    g_assert_cmpstr(tc_json_string(tc_json_get(view, "testing"), "text", NULL), ==, "By hand.");
    g_assert_cmpstr(tc_json_string(view, "opened_by", NULL), ==, "aquill");
}

static void test_the_message_wins_a_tie(void)
{
    g_autoptr(TcCommit) commit = commit_with_pull("Batch the writes\n\n" WHY, WHY);
    g_autoptr(TcStory) story = tc_editor_story(editor, commit);
    g_assert_cmpstr(story->run_source, ==, "message");
}

static void test_a_label_declares_a_break(void)
{
    g_autoptr(TcCommit) commit = commit_with_pull("Batch the writes", "");
    g_ptr_array_add(commit->pull->labels, g_strdup("Breaking Change"));
    g_autoptr(TcStory) story = tc_editor_story(editor, commit);
    g_assert_cmpint(story->kind, ==, TC_KIND_BREAKING);
}

static void test_front_matter_round_trip(void)
{
    g_autoptr(TcCommit) commit = commit_with_pull("spool!: batch the writes (1/2)", WHY);
    commit->day = 739000;
    g_autoptr(TcStory) story = tc_editor_story(editor, commit);
    tc_story_add_link(story, TC_FIXES)->sha = g_strnfill(40, 'b');
    g_autoptr(cJSON) front = tc_story_to_front(story);
    g_autoptr(TcStory) read = tc_story_from_front(front);
    g_autoptr(cJSON) again = tc_story_to_front(read);
    g_assert_true(cJSON_Compare(front, again, true));

    tc_json_set_string(front, "title", "One fsync for a batch");
    tc_json_set_string(front, "dek", "Quicker.");
    tc_json_set_strings(front, "fixes", NULL);
    g_autoptr(TcStory) corrected = tc_story_from_front(front);
    g_assert_cmpstr(corrected->subject, ==, "One fsync for a batch");
    g_assert_null(corrected->past_tense);
    g_assert_false(corrected->dek_quoted);
    g_assert_cmpuint(corrected->links->len, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(TcProfile) profile = tc_profile_load(NULL, NULL, NULL);
    editor = tc_editor_new(profile, NULL, NULL);
    g_test_add_func("/pull/description", test_description_explains_a_bare_commit);
    g_test_add_func("/pull/tie", test_the_message_wins_a_tie);
    g_test_add_func("/pull/label", test_a_label_declares_a_break);
    g_test_add_func("/story/round-trip", test_front_matter_round_trip);
    int status = g_test_run();
    tc_editor_free(editor);
    return status;
}
