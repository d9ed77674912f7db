#include "plan/activity.h"
#include "plan/category.h"

enum { MAX_IN_PROGRESS = 5 };

typedef enum { LANDED, OPEN, MERGED_ELSEWHERE, CLOSED, FATE_COUNT } Fate;
static const char *const fate_names[FATE_COUNT] = {"landed", "open", "elsewhere", "closed"};

static Fate fate_of(const TcActivePull *active)
{
    /* One that was reverted and opened again is open, though it has a commit. */
    if (active->pull->state == TC_PULL_OPEN && !active->story)
        return OPEN;
    if (active->landed)
        return LANDED;
    return active->pull->state == TC_PULL_MERGED ? MERGED_ELSEWHERE : CLOSED;
}

/* The story of a pull request, read as if it were a commit whose files are unknown. */
static TcStory *story_of(const TcActivePull *active, const TcEditor *editor)
{
    const TcPullRequest *pull = active->pull;
    g_autoptr(TcCommit) commit = tc_commit_new();
    commit->sha = g_strdup_printf("%040d", pull->number);
    commit->message = g_strconcat(pull->title, "\n\n", pull->body, NULL);
    commit->time = pull->updated;
    commit->file_count = commit->added = commit->deleted = TC_UNKNOWN;
    commit->pull = (TcPullRequest *)pull;
    TcStory *story = tc_editor_story(editor, commit);
    commit->pull = NULL;

    story->pr = pull->number;
    story->touches_source = true;
    if (active->story) {
        g_free(story->area);
        story->area = g_strdup(active->story->area);
        story->touches_source = active->story->touches_source;
    }
    return story;
}

static void describe(cJSON *view, const TcPullRequest *pull)
{
    tc_json_set_string(view, "title", pull->title);
    tc_json_set_string(view, "login", pull->author);
}

static void add_fates(cJSON *view, const GPtrArray *stories, GHashTable *by_number,
                      const TcLinker *linker)
{
    cJSON *list = cJSON_AddArrayToObject(view, "pulls");
    for (Fate fate = 0; fate < FATE_COUNT; fate++) {
        guint count = 0;
        for (guint i = 0; i < stories->len; i++) {
            int number = ((const TcStory *)stories->pdata[i])->pr;
            const TcActivePull *active = g_hash_table_lookup(by_number, GINT_TO_POINTER(number));
            if (fate_of(active) != fate)
                continue;
            count++;
            cJSON *item = tc_citation(active->story ? active->story->sha : NULL, number, linker);
            describe(item, active->pull);
            tc_json_set_string(item, "state", fate_names[fate]);
            tc_json_set_bool(cJSON_AddObjectToObject(item, "is"), fate_names[fate], true);
            tc_json_set_bool(item, "draft", fate == OPEN && active->pull->draft);
            cJSON_AddItemToArray(list, item);
        }
        tc_json_set_number(view, fate_names[fate], count);
    }
}

cJSON *tc_activity_view(const GArray *pulls, const TcEditor *editor, const TcLinker *linker)
{
    g_autoptr(GPtrArray) stories = g_ptr_array_new_with_free_func((GDestroyNotify)tc_story_free);
    g_autoptr(GHashTable) by_number = g_hash_table_new(NULL, NULL);
    guint totals[FATE_COUNT] = {0};
    for (guint i = 0; i < pulls->len; i++) {
        TcActivePull *active = &g_array_index(pulls, TcActivePull, i);
        g_ptr_array_add(stories, story_of(active, editor));
        g_hash_table_insert(by_number, GINT_TO_POINTER(active->pull->number), active);
        totals[fate_of(active)]++;
    }

    cJSON *view = tc_count_view(pulls->len);
    for (Fate fate = 0; fate < FATE_COUNT; fate++)
        tc_json_set_number(view, fate_names[fate], totals[fate]);
    g_autoptr(GPtrArray) categories = tc_categories(stories, tc_editor_areas(editor));
    cJSON *list = cJSON_AddArrayToObject(view, "categories");
    for (guint i = 0; i < categories->len; i++) {
        const TcGroup *category = categories->pdata[i];
        cJSON *item = tc_json_append_object(list);
        tc_json_set_string(item, "name", category->name);
        add_fates(item, category->items, by_number, linker);
    }
    return view;
}

cJSON *tc_in_progress_view(const GArray *pulls, const TcEditor *editor)
{
    g_autoptr(GPtrArray) stories = g_ptr_array_new_with_free_func((GDestroyNotify)tc_story_free);
    g_autoptr(GHashTable) pull_of = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pulls->len; i++) {
        const TcActivePull *active = &g_array_index(pulls, TcActivePull, i);
        if (fate_of(active) != OPEN || active->pull->draft)
            continue;
        TcStory *story = story_of(active, editor);
        g_ptr_array_add(stories, story);
        g_hash_table_insert(pull_of, story, (TcPullRequest *)active->pull);
    }
    g_ptr_array_sort(stories, tc_story_compare_rank);

    cJSON *list = cJSON_CreateArray();
    for (guint i = 0; i < MIN(stories->len, MAX_IN_PROGRESS); i++) {
        const TcPullRequest *pull = g_hash_table_lookup(pull_of, stories->pdata[i]);
        cJSON *item = tc_json_append_object(list);
        tc_json_set_number(item, "pr", pull->number);
        describe(item, pull);
    }
    return list;
}
