#include "store/pulls.h"
#include "base/json.h"
#include "store/database.h"

static cJSON *pull_to_json(const TcPullRequest *pull)
{
    cJSON *json = cJSON_CreateObject();
    tc_json_set_number(json, "number", pull->number);
    tc_json_set_number(json, "state", pull->state);
    tc_json_set_bool(json, "draft", pull->draft);
    tc_json_set_string(json, "title", pull->title);
    tc_json_set_string(json, "body", pull->body);
    tc_json_set_string(json, "author", pull->author);
    tc_json_set_number(json, "updated", (double)pull->updated);
    tc_json_set_strings(json, "labels", pull->labels);
    tc_json_set_strings(json, "approvers", pull->approvers);
    cJSON *issues = tc_json_set(json, "issues", cJSON_CreateArray());
    for (guint i = 0; i < pull->issues->len; i++) {
        const TcLinkedIssue *issue = pull->issues->pdata[i];
        cJSON *item = tc_json_append_object(issues);
        tc_json_set_number(item, "number", issue->number);
        tc_json_set_string(item, "title", issue->title);
    }
    return json;
}

static TcPullRequest *pull_from_json(const cJSON *json)
{
    TcPullRequest *pull = tc_pull_request_new();
    pull->number = (int)tc_json_int(json, "number", 0);
    pull->state = (TcPullState)tc_json_int(json, "state", TC_PULL_OPEN);
    pull->draft = tc_json_bool(json, "draft");
    pull->title = g_strdup(tc_json_string(json, "title", ""));
    pull->body = g_strdup(tc_json_string(json, "body", ""));
    pull->author = g_strdup(tc_json_string(json, "author", NULL));
    pull->updated = tc_json_int(json, "updated", 0);
    g_ptr_array_extend_and_steal(pull->labels, tc_json_strings(json, "labels"));
    g_ptr_array_extend_and_steal(pull->approvers, tc_json_strings(json, "approvers"));
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, tc_json_get(json, "issues")) {
        TcLinkedIssue *issue = g_new(TcLinkedIssue, 1);
        issue->number = (int)tc_json_int(item, "number", 0);
        issue->title = g_strdup(tc_json_string(item, "title", ""));
        g_ptr_array_add(pull->issues, issue);
    }
    return pull;
}

void tc_store_put_pull(TcStore *store, const char *sha, const TcPullRequest *pull)
{
    g_autoptr(cJSON) json = pull ? pull_to_json(pull) : NULL;
    g_autofree char *text = json ? tc_json_print(json) : NULL;
    tc_store_run(store, "REPLACE INTO pulls VALUES (?, ?)", "tt", sha, text);
}

bool tc_store_has_answer(TcStore *store, const char *sha)
{
    g_auto(TcRows) rows = tc_store_query(store, "SELECT 1 FROM pulls WHERE sha = ?", "t", sha);
    return tc_rows_next(&rows);
}

TcPullRequest *tc_store_pull_of(TcStore *store, const char *sha)
{
    g_auto(TcRows) rows = tc_store_query(store, "SELECT json FROM pulls WHERE sha = ?", "t", sha);
    g_autoptr(cJSON) json = tc_rows_next(&rows) ? cJSON_Parse(tc_rows_text(&rows, 0)) : NULL;
    return json ? pull_from_json(json) : NULL;
}

char *tc_store_page(TcStore *store, const char *url)
{
    g_auto(TcRows) rows = tc_store_query(store, "SELECT json FROM pages WHERE key = ?", "t", url);
    return tc_rows_next(&rows) ? tc_rows_copy(&rows, 0) : NULL;
}

void tc_store_put_page(TcStore *store, const char *url, const char *page)
{
    tc_store_run(store, "REPLACE INTO pages VALUES (?, ?)", "tt", url, page);
}

static char *range_key(TcDay since, TcDay until)
{
    return g_strdup_printf("active %d %d", since, until);
}

void tc_store_set_active_pulls(TcStore *store, TcDay since, TcDay until, const GPtrArray *pulls)
{
    g_autoptr(cJSON) json = cJSON_CreateArray();
    for (guint i = 0; i < pulls->len; i++)
        cJSON_AddItemToArray(json, pull_to_json(pulls->pdata[i]));
    g_autofree char *key = range_key(since, until);
    g_autofree char *text = tc_json_print(json);
    tc_store_put_page(store, key, text);
}

GPtrArray *tc_store_active_pulls(TcStore *store, TcDay since, TcDay until)
{
    g_autofree char *key = range_key(since, until);
    g_autofree char *text = tc_store_page(store, key);
    g_autoptr(cJSON) json = text ? cJSON_Parse(text) : NULL;
    if (!json)
        return NULL;
    GPtrArray *pulls = g_ptr_array_new_with_free_func((GDestroyNotify)tc_pull_request_free);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json)
        g_ptr_array_add(pulls, pull_from_json(item));
    return pulls;
}

static bool update_value(TcStore *store, const char *key, const char *value)
{
    g_autofree char *old = tc_store_value(store, key);
    tc_store_set_value(store, key, value);
    return g_strcmp0(old, value) != 0;
}

GHashTable *tc_store_use_forge(TcStore *store, const char *repo)
{
    GHashTable *numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) stamp = g_string_new(repo);
    g_auto(TcRows) rows = tc_store_query(
        store, "SELECT pr FROM withheld JOIN chain USING (position) ORDER BY position", "");
    while (tc_rows_next(&rows)) {
        g_hash_table_add(numbers, GINT_TO_POINTER(tc_rows_int(&rows, 0)));
        g_string_append_printf(stamp, " %d", tc_rows_int(&rows, 0));
    }
    if (update_value(store, "pulls", repo))
        tc_store_run(store, "DELETE FROM pulls", "");
    if (update_value(store, "pages", stamp->str))
        tc_store_run(store, "DELETE FROM pages", "");
    return numbers;
}
