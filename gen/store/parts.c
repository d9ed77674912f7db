#include "store/parts.h"
#include "base/error.h"
#include "base/own_files.h"
#include "store/database.h"
#include <string.h>

#define JOINED_KEY "joined"
/* No mark starts so. */
#define FIRST_FOLDER "_first"
#define BLANK "_blank"

TcStore *tc_store_part(TcStore *whole, const char *mark, GError **error)
{
    if (!whole->parts)
        whole->parts =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tc_store_free);
    TcStore *part = g_hash_table_lookup(whole->parts, mark);
    if (part)
        return part;
    g_autofree char *cache = whole->path ? g_path_get_dirname(whole->path) : NULL;
    g_autofree char *folder =
        cache ? g_build_filename(cache, TC_REPOSITORIES_FOLDER, *mark ? mark : FIRST_FOLDER, NULL)
              : NULL;
    part = g_str_equal(mark, BLANK) ? tc_store_open_empty(error) : tc_store_open(folder, error);
    if (part)
        g_hash_table_insert(whole->parts, g_strdup(mark), part);
    return part;
}

/* A trunk keeps its own order, whatever its clocks say. */
static GArray *merge(const GArray *joined, const GArray *trunk, const char *mark)
{
    GArray *merged =
        g_array_sized_new(false, false, sizeof(TcTrunkCommit), joined->len + trunk->len);
    guint next = 0;
    for (guint i = 0; i < trunk->len; i++) {
        TcTrunkCommit commit = g_array_index(trunk, TcTrunkCommit, i);
        for (; next < joined->len && g_array_index(joined, TcTrunkCommit, next).time <= commit.time;
             next++)
            g_array_append_vals(merged, &g_array_index(joined, TcTrunkCommit, next), 1);
        g_autofree char *reference = tc_reference_new(commit.sha, mark);
        g_strlcpy(commit.sha, reference, sizeof commit.sha);
        g_array_append_val(merged, commit);
    }
    for (; next < joined->len; next++)
        g_array_append_vals(merged, &g_array_index(joined, TcTrunkCommit, next), 1);
    return merged;
}

bool tc_store_join(TcStore *whole, const GPtrArray *marks, TcDay whole_since, GError **error)
{
    g_autoptr(GArray) joined = g_array_new(false, false, sizeof(TcTrunkCommit));
    g_autoptr(GString) list = g_string_new("~");
    for (guint i = 0; i < marks->len; i++) {
        TcStore *part = tc_store_part(whole, marks->pdata[i], error);
        g_autoptr(GArray) trunk = part ? tc_store_trunk(part, error) : NULL;
        if (!trunk)
            return false;
        g_autoptr(GArray) earlier = joined;
        joined = merge(earlier, trunk, marks->pdata[i]);
        g_string_append_printf(list, "%s~", (const char *)marks->pdata[i]);
    }
    tc_store_begin(whole, JOINED_KEY);
    tc_store_set_trunk(whole, joined, whole_since);
    tc_store_set_value(whole, JOINED_KEY, list->str);
    return tc_store_end(whole, error);
}

TcStore *tc_store_joined_part(TcStore *whole, const char *mark, GError **error)
{
    g_autofree char *list = tc_store_value(whole, JOINED_KEY);
    g_autofree char *item = g_strconcat("~", mark, "~", NULL);
    if (list && strstr(list, item))
        return tc_store_part(whole, mark, error);
    if (!list && whole->path) {
        tc_fail(error,
                "the cache holds no pull of these repositories: run \"trunkcast pull\" first");
        return NULL;
    }
    return tc_store_part(whole, BLANK, error);
}

void tc_store_set_everyone(TcStore *store, const cJSON *everyone)
{
    g_autofree char *json = tc_json_print(everyone);
    tc_store_set_value(store, TC_EVERYONE_KEY, json);
    g_clear_pointer(&store->everyone, cJSON_Delete);
}

void tc_store_visit_authors(TcStore *store, TcAuthorVisitor visit, void *data)
{
    g_auto(TcRows) rows = tc_store_query(
        store,
        "SELECT authors, min(time) AS first FROM chain GROUP BY authors ORDER BY first, authors",
        "");
    while (tc_rows_next(&rows)) {
        g_auto(GStrv) names = g_strsplit(tc_rows_text(&rows, 0), "\n", -1);
        for (char **name = names; *name && **name; name++)
            visit(*name, tc_rows_long(&rows, 1), data);
    }
}
