#include "base/credentials.h"
#include "base/error.h"
#include "base/pattern.h"
#include "base/text.h"
#include "forge/api.h"
#include <string.h>

#define MAX_BODY_CHARS 65536
#define MAX_LINE_CHARS 1000
#define MAX_LABELS 100
#define MAX_APPROVERS 12
#define MAX_LISTED 5000
#define MAX_QUESTIONS 10000

void tc_forge_pull_free(TcForgePull *found)
{
    if (!found)
        return;
    tc_pull_request_free(found->pull);
    g_free(found->merge_sha);
    g_free(found);
}

typedef struct {
    const TcForgeClient *client;
    const TcRedactions *redactions;
} Cleaner;

static char *publishable(const Cleaner *cleaner, const char *text, size_t max_chars)
{
    g_autofree char *clean = tc_text_clean(text, -1);
    g_autoptr(GString) safe = g_string_new(clean);
    /* Tokens of the older kind have no shape by which to mask them. */
    const char *token = cleaner->client->token.value;
    if (token && strlen(token) >= 20)
        g_string_replace(safe, token, TC_MASKED, 0);
    g_autofree char *masked = tc_text_mask(safe->str);
    tc_redactions_apply(cleaner->redactions, &masked);
    return tc_text_shorten(masked, max_chars);
}

static char *publishable_line(const Cleaner *cleaner, const char *text)
{
    g_autofree char *whole = publishable(cleaner, text, MAX_LINE_CHARS);
    return tc_text_squeeze(whole);
}

static bool may_name(const Cleaner *cleaner, const char *login)
{
    g_autofree char *told = tc_text_is_empty(login) ? NULL : publishable_line(cleaner, login);
    return told && g_str_equal(told, login);
}

static const char *name_of(const cJSON *label)
{
    return cJSON_IsString(label) ? label->valuestring : tc_json_string(label, "name", "");
}

int tc_forge_number_of(const cJSON *item)
{
    double number = tc_json_number(item, "number", 0);
    return number >= 1 && number <= G_MAXINT ? (int)number : 0;
}

gint64 tc_forge_time_of(const cJSON *item, const char *key)
{
    gint64 time = 0;
    return tc_time_parse(tc_json_string(item, key, ""), &time) ? time : 0;
}

static cJSON *trim_dates(const cJSON *item)
{
    static const char *const keys[] = {"created_at", "updated_at", "closed_at", "merged_at"};
    cJSON *kept = cJSON_CreateObject();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        tc_json_set_number(kept, keys[i], (double)tc_forge_time_of(item, keys[i]));
    return kept;
}

/* The little that is kept of a pull request. */
static cJSON *trim(const Cleaner *cleaner, const cJSON *item)
{
    cJSON *kept = trim_dates(item);
    tc_json_set_number(kept, "number", tc_forge_number_of(item));
    tc_json_set_bool(kept, "draft", tc_json_bool(item, "draft"));
    tc_json_take_string(kept, "title",
                        publishable_line(cleaner, tc_json_string(item, "title", "")));
    tc_json_take_string(kept, "body",
                        publishable(cleaner, tc_json_string(item, "body", ""), MAX_BODY_CHARS));
    const char *login = tc_json_string(tc_json_get(item, "user"), "login", "");
    tc_json_set_string(kept, "author", may_name(cleaner, login) ? login : NULL);
    tc_json_take_string(kept, "merge_sha",
                        publishable_line(cleaner, tc_json_string(item, "merge_commit_sha", "")));

    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    const cJSON *label = NULL;
    cJSON_ArrayForEach (label, tc_json_get(item, "labels"))
        if (labels->len < MAX_LABELS && *name_of(label))
            g_ptr_array_add(labels, publishable_line(cleaner, name_of(label)));
    g_ptr_array_sort(labels, tc_text_compare_indirect);
    tc_json_set_strings(kept, "labels", labels);
    return kept;
}

static TcForgePull *from_trimmed(const cJSON *kept)
{
    TcForgePull *found = g_new0(TcForgePull, 1);
    TcPullRequest *pull = found->pull = tc_pull_request_new();
    found->created = tc_json_int(kept, "created_at", 0);
    found->closed = tc_json_int(kept, "closed_at", 0);
    pull->state = found->closed ? TC_PULL_CLOSED : TC_PULL_OPEN;
    /* Before a merge, REST gives the hash of a trial one. */
    if (tc_json_int(kept, "merged_at", 0)) {
        pull->state = TC_PULL_MERGED;
        const char *sha = tc_json_string(kept, "merge_sha", "");
        found->merge_sha = *sha ? g_strdup(sha) : NULL;
    }
    pull->number = tc_forge_number_of(kept);
    pull->draft = tc_json_bool(kept, "draft");
    pull->title = g_strdup(tc_json_string(kept, "title", ""));
    pull->body = g_strdup(tc_json_string(kept, "body", ""));
    pull->author = g_strdup(tc_json_string(kept, "author", NULL));
    pull->updated = tc_json_int(kept, "updated_at", 0);
    g_ptr_array_extend_and_steal(pull->labels, tc_json_strings(kept, "labels"));
    return found;
}

TcForgePull *tc_forge_read_pull(const TcForgeClient *client, const TcRedactions *redactions,
                                const cJSON *item)
{
    if (!tc_forge_number_of(item))
        return NULL;
    Cleaner cleaner = {client, redactions};
    g_autoptr(cJSON) kept = trim(&cleaner, item);
    TcForgePull *found = from_trimmed(kept);
    const cJSON *linked = NULL, *login = NULL;
    cJSON_ArrayForEach (linked, tc_json_get(item, "issues")) {
        TcLinkedIssue *issue = g_new(TcLinkedIssue, 1);
        issue->number = tc_forge_number_of(linked);
        issue->title = publishable_line(&cleaner, tc_json_string(linked, "title", ""));
        g_ptr_array_add(found->pull->issues, issue);
    }
    GPtrArray *approvers = found->pull->approvers;
    cJSON_ArrayForEach (login, tc_json_get(item, "approvers"))
        if (approvers->len < MAX_APPROVERS && may_name(&cleaner, cJSON_GetStringValue(login)))
            g_ptr_array_add(approvers, g_strdup(login->valuestring));
    g_ptr_array_sort(approvers, tc_text_compare_indirect);
    return found;
}

cJSON *tc_forge_translate_pull(const TcForgeClient *client, const cJSON *item)
{
    return client->api->pulls.translate ? client->api->pulls.translate(item)
                                        : cJSON_Duplicate(item, true);
}

bool tc_forge_takes_questions(const TcForgeClient *client)
{
    return client->token.value || !client->api->pulls.asks_with_token;
}

bool tc_forge_ask_pulls(TcForgeClient *client, const GArray *questions, const TcForgeAsking *asking,
                        GError **error)
{
    g_autoptr(GArray) first = g_array_new(FALSE, FALSE, sizeof(TcForgeQuestion));
    g_array_append_vals(first, questions->data, MIN(questions->len, MAX_QUESTIONS));
    return client->api->pulls.ask(client, first, asking, error) &&
           (first->len == questions->len ||
            tc_fail(error, "a run asks %s about %u commits at most", client->title, first->len));
}

typedef struct {
    Cleaner cleaner;
    const TcForgeRecent *recent;
    GPtrArray *found;
    GHashTable *seen; /* one that is updated meanwhile pushes another onto two pages */
    bool malformed;
} Listing;

/* Work on a weakness that has not landed: to list it would point at code that is still open. */
static bool is_confidential(const cJSON *item)
{
    static GRegex *marked, *embargoed;
    tc_pattern_once(&marked, "security|embargo|vulnerab|confidential|\\b(CVE|GHSA)\\b",
                    G_REGEX_RAW | G_REGEX_CASELESS);
    tc_pattern_once(&embargoed, "embargo", G_REGEX_RAW | G_REGEX_CASELESS);
    bool found = tc_pattern_matches(marked, tc_json_string(item, "title", "")) ||
                 tc_pattern_matches(embargoed, tc_json_string(item, "body", ""));
    const cJSON *label = NULL;
    cJSON_ArrayForEach (label, tc_json_get(item, "labels"))
        found |= tc_pattern_matches(marked, name_of(label));
    return found && !tc_forge_time_of(item, "merged_at");
}

static cJSON *trim_item(const cJSON *listed, void *data)
{
    const Listing *listing = data;
    g_autoptr(cJSON) item = tc_forge_translate_pull(listing->cleaner.client, listed);
    if (g_hash_table_contains(listing->recent->withheld,
                              GINT_TO_POINTER(tc_forge_number_of(item))) ||
        !tc_may_tell(listing->recent->holds, tc_json_string(item, "merge_commit_sha", NULL),
                     NULL) ||
        is_confidential(item))
        return trim_dates(item);
    return trim(&listing->cleaner, item);
}

static bool visit_item(const cJSON *kept, void *data)
{
    Listing *listing = data;
    gint64 updated = tc_json_int(kept, "updated_at", 0);
    listing->malformed = updated == 0;
    if (listing->malformed || updated < listing->recent->since)
        return false;
    if (tc_forge_number_of(kept) &&
        g_hash_table_add(listing->seen, GINT_TO_POINTER(tc_forge_number_of(kept))))
        g_ptr_array_add(listing->found, from_trimmed(kept));
    return true;
}

static char *recall_page(const char *url, void *data)
{
    const TcForgeRecent *recent = ((Listing *)data)->recent;
    return recent->recall(url, recent->data);
}

static void remember_page(const char *url, const char *page, void *data)
{
    const TcForgeRecent *recent = ((Listing *)data)->recent;
    recent->remember(url, page, recent->data);
}

bool tc_forge_recent_pulls(TcForgeClient *client, const TcForgeRecent *recent, GPtrArray *found,
                           GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Listing state = {{client, recent->redactions}, recent, found, seen, false};
    TcForgeListing listing = {visit_item,    trim_item, recall_page,
                              remember_page, &state,    MAX_LISTED / client->api->pulls.page_size};
    if (!tc_forge_visit(client, client->api->pulls.recent, &listing, error))
        return false;
    return !state.malformed ||
           tc_fail(error, "%s's list holds something that is no pull request", client->title);
}
