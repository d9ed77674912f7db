#include "base/error.h"
#include "base/pattern.h"
#include "forge/api.h"
#include <string.h>

static char *url_of(const TcForgeClient *client, const char *path)
{
    if (*path == '/')
        return g_strconcat(client->api_url, path, NULL);
    g_autofree char *repository = client->api->repository_path(client->repo);
    return g_strconcat(client->api_url, repository, *path ? "/" : "", path, NULL);
}

cJSON *tc_forge_get(TcForgeClient *client, const char *path, GError **error)
{
    g_autofree char *url = url_of(client, path);
    g_autoptr(TcHttpReply) reply = tc_forge_send(client, (TcForgeCall){.url = url}, error);
    return reply ? tc_forge_parse(client, reply, error) : NULL;
}

bool tc_forge_allow_absence(GError *cause, GError **error)
{
    if (g_error_matches(cause, TC_FORGE_ERROR, 403) || g_error_matches(cause, TC_FORGE_ERROR, 404))
        g_clear_error(&cause);
    if (!cause)
        return true;
    g_propagate_error(error, cause);
    return false;
}

cJSON *tc_forge_object(const char *key, const char *text)
{
    cJSON *object = cJSON_CreateObject();
    tc_json_set_string(object, key, text);
    return object;
}

bool tc_forge_write_issue(TcForgeClient *client, const char *method, int number, const char *below,
                          cJSON *body, GError **error)
{
    g_autofree char *path = g_strdup_printf("issues/%d%s", number, below);
    g_autofree char *url = url_of(client, path);
    g_autofree char *json = tc_json_print(body);
    cJSON_Delete(body);
    TcForgeCall call = {.method = method, .url = url, .json = json, .writes = true};
    g_autoptr(TcHttpReply) reply = tc_forge_send(client, call, error);
    /* A proxy's page for signing in also comes with status 200. */
    g_autoptr(cJSON) answer =
        reply && reply->body->len ? tc_forge_parse(client, reply, error) : NULL;
    return answer || (reply && !reply->body->len);
}

/* A page is {"items", "next", "more", "total", "etag"}, which is also how it is remembered. */
static cJSON *read_page(const TcForgeClient *client, TcHttpReply *reply,
                        const TcForgeListing *listing, GError **error)
{
    g_autoptr(cJSON) list = tc_forge_parse(client, reply, error);
    if (!list)
        return NULL;
    /* Gitea gives an empty list as null, and counts it. */
    const char *total = g_hash_table_lookup(reply->headers, "x-total-count");
    if (!cJSON_IsArray(list) && !(cJSON_IsNull(list) && total)) {
        tc_fail(error, "%s's reply is not the list that was asked for", client->title);
        return NULL;
    }
    cJSON *page = cJSON_CreateObject();
    cJSON *items = tc_json_set(page, "items", cJSON_CreateArray());
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list)
        cJSON_AddItemToArray(items, listing->trim ? listing->trim(item, listing->data)
                                                  : cJSON_Duplicate(item, true));

    static GRegex *next;
    tc_pattern_once(&next, "<([^<>]+)>;\\s*rel=\"next\"", G_REGEX_RAW);
    const char *links = g_hash_table_lookup(reply->headers, "link");
    tc_json_take_string(page, "next", links ? tc_pattern_capture(next, links, 1) : NULL);
    /* On the last page it is empty, which libcurl may give as a line end. */
    const char *more = g_hash_table_lookup(reply->headers, "x-next-page");
    tc_json_set_bool(page, "more", more && g_ascii_isdigit(*more));
    tc_json_set_number(page, "total", total ? g_ascii_strtod(total, NULL) : 0);
    tc_json_set_string(page, "etag", g_hash_table_lookup(reply->headers, "etag"));
    return page;
}

static cJSON *get_page(TcForgeClient *client, const char *url, const TcForgeListing *listing,
                       GError **error)
{
    g_autofree char *recalled = listing->recall ? listing->recall(url, listing->data) : NULL;
    g_autoptr(cJSON) old = recalled ? cJSON_Parse(recalled) : NULL;
    TcForgeCall call = {.url = url, .etag = tc_json_string(old, "etag", NULL)};
    g_autoptr(TcHttpReply) reply = tc_forge_send(client, call, error);
    if (!reply)
        return NULL;
    if (reply->status == 304)
        return g_steal_pointer(&old);
    cJSON *page = read_page(client, reply, listing, error);
    if (page && listing->remember) {
        g_autofree char *text = tc_json_print(page);
        listing->remember(url, text, listing->data);
    }
    return page;
}

/* The address of page `number`, which follows `page` and the `seen` items so far; or NULL. */
static char *next_url(const TcForgeClient *client, const char *path, const cJSON *page, int number,
                      gint64 seen)
{
    const char *link = tc_json_string(page, "next", NULL);
    if (!client->api->counts_pages)
        return g_strdup(link);
    bool falls_short =
        seen < tc_json_int(page, "total", 0) && cJSON_GetArraySize(tc_json_get(page, "items")) > 0;
    if (!link && !tc_json_bool(page, "more") && !falls_short)
        return NULL;
    g_autofree char *first = url_of(client, path);
    return g_strdup_printf("%s%cpage=%d", first, strchr(path, '?') ? '&' : '?', number);
}

bool tc_forge_visit(TcForgeClient *client, const char *path, const TcForgeListing *listing,
                    GError **error)
{
    int max_pages = listing->max_pages > 0 ? listing->max_pages : TC_FORGE_MAX_PAGES;
    g_autofree char *url = url_of(client, path);
    gint64 seen = 0;
    for (int count = 0; url; count++) {
        if (count == max_pages)
            return tc_fail(error, "a list of %s has more than the %d pages that a run reads",
                           client->repo, max_pages);
        g_autoptr(cJSON) page = get_page(client, url, listing, error);
        if (!page)
            return false;
        const cJSON *item = NULL;
        cJSON_ArrayForEach (item, tc_json_get(page, "items"))
            if (!listing->visit(item, listing->data))
                return true;
        seen += cJSON_GetArraySize(tc_json_get(page, "items"));
        g_free(url);
        url = next_url(client, path, page, count + 2, seen);
    }
    return true;
}

static bool append_copy(const cJSON *item, void *array)
{
    return cJSON_AddItemToArray(array, cJSON_Duplicate(item, true));
}

cJSON *tc_forge_list(TcForgeClient *client, const char *path, GError **error)
{
    g_autoptr(cJSON) items = cJSON_CreateArray();
    TcForgeListing listing = {.visit = append_copy, .data = items};
    return tc_forge_visit(client, path, &listing, error) ? g_steal_pointer(&items) : NULL;
}

cJSON *tc_forge_list_below(TcForgeClient *client, const cJSON *issue, const char *below,
                           GError **error)
{
    g_autofree char *path =
        g_strdup_printf("issues/%d/%s", (int)tc_json_int(issue, "number", 0), below);
    return tc_forge_list(client, path, error);
}
