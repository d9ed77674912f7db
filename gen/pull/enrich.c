/* Adding what the forge knows to what git does. */
#include "base/error.h"
#include "base/notice.h"
#include "forge/pulls.h"
#include "pull/source.h"
#include "record/rewriting.h"
#include "store/pulls.h"
#include <string.h>

/* A pull request that a bot lands may be last touched a little before its commit. */
#define LANDING_SLACK_S (24 * 60 * 60)
#define MIN_TELLING_WORD 4

typedef struct {
    TcPublication *publication;
    TcStore *store;
    TcForgeClient *client;      /* NULL if it is not in use */
    const char *token_variable; /* NULL if there is none to use */
    GHashTable *withheld;
    GPtrArray *recent; /* TcForgePull */
} Enricher;

static void clear_enricher(Enricher *enricher)
{
    tc_forge_client_free(enricher->client);
    g_clear_pointer(&enricher->withheld, g_hash_table_unref);
    g_ptr_array_unref(enricher->recent);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Enricher, clear_enricher)

static Enricher start(TcPublication *publication, TcStore *store)
{
    const TcConfig *config = publication->config;
    Enricher enricher = {.publication = publication,
                         .store = store,
                         .recent =
                             g_ptr_array_new_with_free_func((GDestroyNotify)tc_forge_pull_free)};
    g_autoptr(TcForgeClient) client =
        tc_forge_client_new(&publication->show.forge, &config->forge,
                            config->offline ? TC_FORGE_OFFLINE : TC_FORGE_READ_ONLY);
    if (!client)
        return enricher;
    g_autofree char *place =
        g_strconcat(tc_forge_client_title(client), " ", tc_forge_repo(client), NULL);
    enricher.withheld = tc_store_use_forge(store, place);
    enricher.token_variable = tc_forge_token_variable(client);
    if (tc_forge_is_wanted(client))
        enricher.client = g_steal_pointer(&client);
    return enricher;
}

static char *recall(const char *url, void *store)
{
    return tc_store_page(store, url);
}

static void remember(const char *url, const char *page, void *store)
{
    tc_store_put_page(store, url, page);
}

static bool list_recent(Enricher *enricher, gint64 since, GError **error)
{
    TcForgeRecent recent = {since,
                            enricher->publication->redactions,
                            enricher->withheld,
                            enricher->publication->holds,
                            recall,
                            remember,
                            enricher->store};
    return tc_forge_recent_pulls(enricher->client, &recent, enricher->recent, error);
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return (*(TcPullRequest *const *)a)->number - (*(TcPullRequest *const *)b)->number;
}

/* Active means open at some time of these days, and touched in them or since. */
static void store_active(Enricher *enricher, TcDay since, TcDay until)
{
    gint64 from = tc_day_start(since, enricher->publication->zone);
    gint64 to = tc_day_start(until + 1, enricher->publication->zone);
    g_autoptr(GPtrArray) active = g_ptr_array_new();
    for (guint i = 0; i < enricher->recent->len; i++) {
        const TcForgePull *found = enricher->recent->pdata[i];
        if (found->created < to && found->pull->updated >= from &&
            (found->closed == 0 || found->closed >= from))
            g_ptr_array_add(active, found->pull);
    }
    g_ptr_array_sort(active, compare_numbers);
    tc_store_set_active_pulls(enricher->store, since, until, active);
}

bool tc_pull_requests(TcPublication *publication, TcStore *store, TcDay since, TcDay until,
                      GError **error)
{
    g_auto(Enricher) enricher = start(publication, store);
    if (publication->config->offline)
        return tc_fail_usage(error, "pull requests come from the forge: leave out --offline");
    if (!enricher.client && enricher.token_variable)
        return tc_fail_usage(error, "pull requests come from the forge: set %s",
                             enricher.token_variable);
    if (!enricher.client)
        return tc_fail_usage(error, "pull requests come from GitHub, GitLab, Gitea or Forgejo, and "
                                    "the remote is on none: set [forge] kind, or [github] repo");
    if (!list_recent(&enricher, tc_day_start(since, publication->zone), error))
        return false;
    store_active(&enricher, since, until);
    return tc_store_check(store, error);
}

static bool shares_a_word(const char *title, const char *message)
{
    g_autofree char *folded = g_utf8_casefold(message, -1);
    g_auto(GStrv) words = g_str_tokenize_and_fold(title, NULL, NULL);
    for (char **word = words; *word; word++)
        if (strlen(*word) >= MIN_TELLING_WORD && strstr(folded, *word))
            return true;
    return false;
}

/* A commit taken from another repository keeps a number that here is someone else's work. */
static void store_answer(const TcForgeQuestion *question, const TcForgePull *found, void *data)
{
    TcSource *source = data;
    const char *sha = question->sha;
    if (found && found->merge_sha &&
        tc_store_position(source->store, found->merge_sha) !=
            tc_store_position(source->store, sha)) {
        g_autoptr(TcNode) node = tc_history_node(source->history, 0, sha, NULL);
        bool names_it = node && question->number > 0;
        if (names_it && !shares_a_word(found->pull->title, node->message))
            found = NULL;
    }
    tc_store_put_pull(source->store, sha, found ? found->pull : NULL);
}

/* Only a whole list can show that a commit has no pull request. */
static void answer_from_list(Enricher *enricher, TcSource *source, const GArray *questions,
                             bool is_whole)
{
    g_autoptr(GHashTable) by_number = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_merge = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < enricher->recent->len; i++) {
        TcForgePull *found = enricher->recent->pdata[i];
        g_hash_table_insert(by_number, GINT_TO_POINTER(found->pull->number), found);
        if (found->merge_sha)
            g_hash_table_insert(by_merge, found->merge_sha, found);
    }
    for (guint i = 0; i < questions->len; i++) {
        const TcForgeQuestion *question = &g_array_index(questions, TcForgeQuestion, i);
        const TcForgePull *found = g_hash_table_lookup(by_merge, question->sha);
        if (!found)
            found = g_hash_table_lookup(by_number, GINT_TO_POINTER(question->number));
        if (found || is_whole)
            store_answer(question, found, source);
    }
}

static const TcEntry *page_of(const TcSource *source, const TcTrunkCommit *commit)
{
    return tc_catalog_find(source->publication->catalog, TC_PAGE_COMMIT, commit->sha);
}

static bool needs_asking(const TcSource *source, const TcTrunkCommit *commit, bool for_record)
{
    const TcEntry *page = for_record ? page_of(source, commit) : NULL;
    return tc_may_tell(source->publication->holds, commit->sha, NULL) &&
           tc_entry_is_open(page, source->config) &&
           ((page && tc_rewrite_is_asked(page, source->config)) ||
            !tc_store_has_answer(source->store, commit->sha));
}

/* Newest first, since a limit may stop the asking. `*since` receives the oldest one's time. */
static GArray *list_questions(const TcSource *source, const GArray *trunk, bool for_record,
                              gint64 *since)
{
    GArray *questions = g_array_new(false, false, sizeof(TcForgeQuestion));
    for (guint i = trunk->len; i-- > 0;) {
        const TcTrunkCommit *commit = &g_array_index(trunk, TcTrunkCommit, i);
        int position = needs_asking(source, commit, for_record)
                           ? tc_store_position(source->store, commit->sha)
                           : -1;
        if (position < 0)
            continue;
        TcForgeQuestion question = {commit->sha, tc_source_link(source, position)->pr};
        g_array_append_val(questions, question);
        *since = MIN(*since, commit->time - LANDING_SLACK_S);
    }
    return questions;
}

/* The Mondays of the newest two weeks, if their reports may still be written. A forge tells only
 * what is in progress now, which says little about older weeks. */
static GArray *open_weeks(const TcSource *source, const GArray *trunk)
{
    GArray *mondays = g_array_new(false, false, sizeof(TcDay));
    TcDay newest = TC_NO_DAY;
    for (guint i = 0; i < trunk->len; i++)
        newest = MAX(newest, g_array_index(trunk, TcTrunkCommit, i).day);
    for (guint i = 0; i < trunk->len; i++) {
        TcDay day = g_array_index(trunk, TcTrunkCommit, i).day;
        TcDay monday = day > newest - 14 ? tc_day_monday(day) : TC_NO_DAY;
        if (monday < tc_day_monday(newest) - 7 ||
            (mondays->len > 0 && g_array_index(mondays, TcDay, mondays->len - 1) == monday))
            continue;
        const TcEntry *report =
            tc_catalog_find(source->publication->catalog, TC_PAGE_REPORT, tc_week_iso(monday).text);
        if (tc_entry_is_open(report, source->config))
            g_array_append_val(mondays, monday);
    }
    return mondays;
}

static bool ask(Enricher *enricher, TcSource *source, const GArray *trunk, bool for_record,
                GError **error)
{
    gint64 since = G_MAXINT64;
    g_autoptr(GArray) questions = list_questions(source, trunk, for_record, &since);
    if (tc_forge_takes_questions(enricher->client)) {
        TcForgeAsking asking = {enricher->publication->redactions,
                                enricher->publication->show.branch, since, store_answer, source};
        if (!tc_forge_ask_pulls(enricher->client, questions, &asking, error))
            return false;
        g_array_set_size(questions, 0);
        since = G_MAXINT64;
    }

    g_autoptr(GArray) mondays = for_record ? open_weeks(source, trunk) : NULL;
    for (guint i = 0; mondays && i < mondays->len; i++)
        since =
            MIN(since, tc_day_start(g_array_index(mondays, TcDay, i), source->publication->zone));
    bool is_whole = since == G_MAXINT64 || list_recent(enricher, since, error);
    answer_from_list(enricher, source, questions, is_whole);
    for (guint i = 0; is_whole && mondays && i < mondays->len; i++)
        store_active(enricher, g_array_index(mondays, TcDay, i),
                     g_array_index(mondays, TcDay, i) + 6);
    return is_whole;
}

void tc_source_enrich(TcSource *source, GArray *trunk, bool for_record)
{
    g_auto(Enricher) enricher = start(source->publication, source->store);
    g_autoptr(GError) failure = NULL;
    if (enricher.client && !source->config->offline &&
        !ask(&enricher, source, trunk, for_record, &failure))
        tc_warn("%s. Going on with what git knows; a later run asks again", failure->message);

    for (guint i = 0; i < trunk->len; i++) {
        TcTrunkCommit *commit = &g_array_index(trunk, TcTrunkCommit, i);
        /* A run without the token leaves a page waiting for one that has it. */
        const TcEntry *page = page_of(source, commit);
        bool is_wanted = enricher.client || (page && (page->lacks & TC_LACKS_FORGE));
        commit->lacks_forge =
            is_wanted && !commit->withheld && !tc_store_has_answer(source->store, commit->sha);
    }
}
