/* Finding commits' pull requests on a forge that lists them, but takes no batch of commits. */
#include "base/notice.h"
#include "forge/api.h"

/* The most pull requests that one request names. */
#define BATCH 100

typedef struct {
    const TcForgeQuestion *question;
    cJSON *pull;  /* translated; or NULL */
    bool is_sure; /* of that, be it one or none */
} Case;

typedef struct {
    TcForgeClient *client;
    const TcForgeAsking *asking;
    GArray *cases;
    GHashTable *by_sha;    /* the Cases that are open */
    GHashTable *by_number; /* a GPtrArray of them, since commits may share a number */
    gint64 items_left;     /* past which a list costs more than asking one by one */
} Matching;

static void settle(Matching *matching, Case *open, const cJSON *pull)
{
    if (open->is_sure)
        return;
    open->pull = pull ? cJSON_Duplicate(pull, true) : NULL;
    open->is_sure = true;
    g_hash_table_remove(matching->by_sha, open->question->sha);
}

/* A request from the trunk to another branch may be "merged as" the trunk's own commit. */
static bool has_landed(const Matching *matching, const cJSON *pull)
{
    const cJSON *head = tc_json_get(pull, "head");
    bool is_from_trunk =
        g_strcmp0(tc_json_string(head, "label", ""), matching->asking->trunk) == 0 &&
        tc_json_int(head, "repo_id", 0) == tc_json_int(tc_json_get(pull, "base"), "repo_id", 0);
    return tc_forge_time_of(pull, "merged_at") && !is_from_trunk;
}

static void match(Matching *matching, const cJSON *pull)
{
    Case *merged =
        g_hash_table_lookup(matching->by_sha, tc_json_string(pull, "merge_commit_sha", ""));
    if (merged && has_landed(matching, pull))
        settle(matching, merged, pull);
    const GPtrArray *named =
        g_hash_table_lookup(matching->by_number, GINT_TO_POINTER(tc_forge_number_of(pull)));
    for (guint i = 0; named && i < named->len; i++)
        settle(matching, named->pdata[i], pull);
}

static bool visit_any(const cJSON *item, void *data)
{
    Matching *matching = data;
    g_autoptr(cJSON) pull = tc_forge_translate_pull(matching->client, item);
    match(matching, pull);
    return true;
}

static Case *case_at(const Matching *matching, guint index)
{
    return &g_array_index(matching->cases, Case, index);
}

static bool ask_by_numbers(Matching *matching, GError **error)
{
    const char *list = matching->client->api->pulls.by_numbers;
    for (guint next = 0; list && next < matching->cases->len;) {
        g_autoptr(GString) path = g_string_new(list);
        g_autoptr(GPtrArray) asked = g_ptr_array_new();
        for (; next < matching->cases->len && asked->len < BATCH; next++) {
            Case *open = case_at(matching, next);
            if (open->is_sure || !open->question->number)
                continue;
            g_string_append_printf(path, "&iids%%5B%%5D=%d", open->question->number);
            g_ptr_array_add(asked, open);
        }
        TcForgeListing listing = {.visit = visit_any, .data = matching};
        if (asked->len > 0 && !tc_forge_visit(matching->client, path->str, &listing, error))
            return false;
        for (guint i = 0; i < asked->len; i++)
            settle(matching, asked->pdata[i], NULL);
    }
    return true;
}

static bool visit_merged(const cJSON *item, void *data)
{
    Matching *matching = data;
    if (tc_forge_time_of(item, "updated_at") < matching->asking->since)
        return false;
    visit_any(item, matching);
    return --matching->items_left > 0 && g_hash_table_size(matching->by_sha) > 0;
}

/* Only a list that reaches back past the commits shows that one has no pull request. */
static bool search_list(Matching *matching, GError **error)
{
    const TcForgeApi *api = matching->client->api;
    gint64 pages = MIN(g_hash_table_size(matching->by_sha), TC_FORGE_MAX_PAGES / 4);
    matching->items_left = pages * api->pulls.page_size;
    TcForgeListing listing = {.visit = visit_merged, .data = matching};
    if (pages > 0 && !tc_forge_visit(matching->client, api->pulls.merged, &listing, error))
        return false;
    for (guint i = 0; matching->items_left > 0 && i < matching->cases->len; i++)
        settle(matching, case_at(matching, i), NULL);
    return true;
}

static bool ask_singly(Matching *matching, Case *open, GError **error)
{
    const TcForgeApi *api = matching->client->api;
    int number = open->question->number;
    g_autofree char *path = number ? g_strdup_printf("%s%d", api->pulls.by_number, number)
                                   : api->pulls.of_commit(open->question->sha);
    GError *cause = NULL;
    g_autoptr(cJSON) answer = tc_forge_get(matching->client, path, &cause);
    if (!tc_forge_allow_absence(cause, error))
        return false;
    for (const cJSON *item = cJSON_IsArray(answer) ? answer->child : answer; item;
         item = item->next)
        visit_any(item, matching);
    settle(matching, open, NULL);
    return true;
}

static bool find_all(Matching *matching, GError **error)
{
    if (!ask_by_numbers(matching, error) || !search_list(matching, error))
        return false;
    for (guint i = 0; i < matching->cases->len; i++)
        if (!case_at(matching, i)->is_sure && !ask_singly(matching, case_at(matching, i), error))
            return false;
    return true;
}

static bool answer_batch(const Matching *matching, guint first, guint end, GError **error)
{
    TcForgeClient *client = matching->client;
    g_autoptr(GPtrArray) pulls = g_ptr_array_new();
    for (guint i = first; i < end; i++)
        if (case_at(matching, i)->pull)
            g_ptr_array_add(pulls, case_at(matching, i)->pull);
    if (pulls->len > 0 && !client->api->pulls.add_approvers(client, pulls, error))
        return false;
    for (guint i = first; i < end; i++) {
        const Case *one = case_at(matching, i);
        if (!one->is_sure)
            continue;
        TcForgePull *found = tc_forge_read_pull(client, matching->asking->redactions, one->pull);
        matching->asking->answer(one->question, found, matching->asking->data);
        tc_forge_pull_free(found);
    }
    return true;
}

static bool answer_all(const Matching *matching, GError **error)
{
    guint total = matching->cases->len;
    g_autofree char *task = g_strconcat("Asking ", matching->client->title, NULL);
    for (guint first = 0; first < total; first += BATCH) {
        if (!answer_batch(matching, first, MIN(first + BATCH, total), error))
            return false;
        tc_progress(task, MIN(first + BATCH, total), total);
    }
    return true;
}

static void open_case(Matching *matching, Case *open, const TcForgeQuestion *question)
{
    open->question = question;
    g_hash_table_insert(matching->by_sha, (char *)question->sha, open);
    if (!question->number)
        return;
    void *key = GINT_TO_POINTER(question->number);
    if (!g_hash_table_contains(matching->by_number, key))
        g_hash_table_insert(matching->by_number, key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(matching->by_number, key), open);
}

static void clear_case(void *one)
{
    cJSON_Delete(((Case *)one)->pull);
}

bool tc_forge_ask_by_list(TcForgeClient *client, const GArray *questions,
                          const TcForgeAsking *asking, GError **error)
{
    g_autoptr(GArray) cases =
        g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Case)), questions->len);
    g_array_set_clear_func(cases, clear_case);
    g_autoptr(GHashTable) by_sha = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_number =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    Matching matching = {client, asking, cases, by_sha, by_number, 0};
    for (guint i = 0; i < questions->len; i++)
        open_case(&matching, case_at(&matching, i), &g_array_index(questions, TcForgeQuestion, i));
    bool is_whole = find_all(&matching, error);
    return answer_all(&matching, is_whole ? error : NULL) && is_whole;
}
