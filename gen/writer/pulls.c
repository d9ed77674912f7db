#include "writer/pulls.h"
#include "base/pattern.h"
#include "content/parts.h"
#include "store/chain.h"
#include "store/parts.h"
#include "store/pulls.h"

static bool may_tell(const TcPublication *publication, const TcChainLink *link)
{
    return tc_publication_may_tell(publication, link->sha) &&
           link->day <= publication->today - publication->config->source.delay;
}

/* Such as a backport, which has the title of the held change, or gives its number or hash. */
static bool repeats_held(const TcHolds *holds, const TcPullRequest *pull)
{
    if (tc_redactions_count(holds->words) == 0)
        return false;
    static GRegex *title_slot, *number_slot;
    g_autofree char *subject = tc_pattern_capture(
        tc_pattern_once(&title_slot, "^(?:\\[[^]]*+] *+)*+(.+?)(?: \\([^)]*+\\))?$", G_REGEX_RAW),
        pull->title, 1);
    g_autofree char *text = g_strjoin("\n", pull->title, pull->body, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool repeats = tc_holds_have_pull(holds, "", pull->number) ||
                   tc_holds_with(holds, TC_MARK_SUBJECT, subject) ||
                   tc_redactions_apply(holds->words, &text);
    for (g_regex_match(tc_pattern_once(&number_slot, "(?<=[#!])\\d+", G_REGEX_RAW), text, 0,
                       &match);
         !repeats && g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *number = g_match_info_fetch(match, 0);
        repeats = tc_holds_with(holds, TC_MARK_NUMBER, number) != NULL;
    }
    return repeats;
}

GArray *tc_active_pulls(const TcPublication *repository, TcStore *store, const GPtrArray *pulls,
                        const GPtrArray *stories)
{
    g_autoptr(GArray) chain = tc_store_chain(store);
    g_autoptr(GHashTable) links = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < chain->len; i++) {
        TcChainLink *link = &g_array_index(chain, TcChainLink, i);
        g_hash_table_insert(links, GINT_TO_POINTER(link->pr), link);
    }
    for (guint i = 0; i < stories->len; i++) {
        TcStory *story = stories->pdata[i];
        g_hash_table_insert(told, GINT_TO_POINTER(story->pr), story);
    }

    GArray *active = g_array_new(false, false, sizeof(TcActivePull));
    for (guint i = 0; i < pulls->len; i++) {
        const TcPullRequest *pull = pulls->pdata[i];
        const TcChainLink *link = g_hash_table_lookup(links, GINT_TO_POINTER(pull->number));
        const TcStory *story = g_hash_table_lookup(told, GINT_TO_POINTER(pull->number));
        if (!story && (link ? !may_tell(repository, link) : repeats_held(repository->holds, pull)))
            continue;
        TcActivePull item = {pull, story, .landed = story || link};
        g_array_append_val(active, item);
    }
    return active;
}

static void keep_unlanded(const TcHolds *holds, const cJSON *old_front, const char *mark,
                          const GPtrArray *stories, cJSON *list)
{
    g_autoptr(GHashTable) landed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < stories->len; i++)
        g_hash_table_add(landed, GINT_TO_POINTER(((TcStory *)stories->pdata[i])->pr));
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, tc_json_get(old_front, "in_progress"))
        if (g_str_equal(tc_json_string(item, "mark", ""), mark) &&
            !tc_holds_have_pull(holds, mark, (int)tc_json_int(item, "pr", 0)) &&
            !g_hash_table_contains(landed, GINT_TO_POINTER(tc_json_int(item, "pr", 0))))
            cJSON_AddItemToArray(list, cJSON_Duplicate(item, true));
}

static GPtrArray *stories_marked(const GPtrArray *stories, const char *mark)
{
    GPtrArray *own = g_ptr_array_new();
    for (guint i = 0; i < stories->len; i++)
        if (g_str_equal(tc_reference_mark(((const TcStory *)stories->pdata[i])->sha), mark))
            g_ptr_array_add(own, stories->pdata[i]);
    return own;
}

cJSON *tc_pulls_in_progress(TcWriter *writer, TcDay since, TcDay until, const GPtrArray *stories,
                            const cJSON *old_front, GError **error)
{
    g_autoptr(cJSON) list = cJSON_CreateArray();
    for (guint i = 0; i < tc_repository_count(writer->publication); i++) {
        const TcPublication *repository = tc_repository_at(writer->publication, i);
        const char *mark = tc_repository_mark(repository);
        TcStore *store =
            writer->parts ? tc_store_joined_part(writer->store, mark, error) : writer->store;
        if (!store)
            return NULL;
        g_autoptr(GPtrArray) own = stories_marked(stories, mark);
        /* Nothing in a pull request says which folders it changes. */
        g_autoptr(GPtrArray) stored =
            *repository->config->source.paths ? NULL : tc_store_active_pulls(store, since, until);
        g_autoptr(GArray) active = stored ? tc_active_pulls(repository, store, stored, own) : NULL;
        g_autoptr(cJSON) open = active ? tc_in_progress_view(active, writer->editor) : NULL;
        if (!open)
            keep_unlanded(repository->holds, old_front, mark, own, list);
        while (open && open->child) {
            cJSON *item = cJSON_DetachItemFromArray(open, 0);
            cJSON_AddItemToArray(list, item);
            if (*mark)
                tc_json_set_string(item, "mark", mark);
        }
    }
    return g_steal_pointer(&list);
}

cJSON *tc_pulls_in_progress_view(const TcPublication *publication, const cJSON *pulls)
{
    cJSON *view = cJSON_Duplicate(pulls, true), *item = NULL;
    cJSON_ArrayForEach (item, view) {
        g_autofree char *reference = tc_reference_new("", tc_json_string(item, "mark", ""));
        const TcPublication *repository = tc_repository_of(publication, reference);
        const TcForge *forge = &repository->show.forge;
        tc_view_set_home(item, (TcHome){tc_repository_name(repository), forge});
        tc_json_take_string(
            item, "url",
            tc_forge_link_number(forge, TC_FORGE_PULL, (int)tc_json_int(item, "pr", 0)));
    }
    return view;
}
