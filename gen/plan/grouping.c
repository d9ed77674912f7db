#include "plan/grouping.h"

static TcGroup *add_group(GPtrArray *groups, const char *name)
{
    TcGroup *group = g_new(TcGroup, 1);
    *group = (TcGroup){name, g_ptr_array_new()};
    g_ptr_array_add(groups, group);
    return group;
}

static void free_group(void *data)
{
    TcGroup *group = data;
    g_ptr_array_unref(group->items);
    g_free(group);
}

static int compare_groups(gconstpointer a, gconstpointer b)
{
    const TcGroup *first = *(TcGroup *const *)a;
    const TcGroup *second = *(TcGroup *const *)b;
    if (first->items->len != second->items->len)
        return first->items->len > second->items->len ? -1 : 1;
    return g_strcmp0(first->name, second->name);
}

static guint hash_name(gconstpointer name)
{
    guint hash = 0;
    for (const char *at = name; *at; at++)
        hash = hash * 33 + (guchar)g_ascii_tolower(*at);
    return hash;
}

static gboolean same_name(gconstpointer one, gconstpointer other)
{
    return g_ascii_strcasecmp(one, other) == 0;
}

GPtrArray *tc_group(const GPtrArray *items, TcGroupNamer name_of, const void *data, guint min_size,
                    guint max_groups)
{
    g_autoptr(GHashTable) named = g_hash_table_new(hash_name, same_name);
    GPtrArray *groups = g_ptr_array_new_with_free_func(free_group);
    for (guint i = 0; i < items->len; i++) {
        const char *name = name_of(items->pdata[i], data);
        if (!name)
            continue;
        TcGroup *group = g_hash_table_lookup(named, name);
        if (!group) {
            group = add_group(groups, name);
            g_hash_table_insert(named, (char *)name, group);
        }
        g_ptr_array_add(group->items, items->pdata[i]);
    }

    g_ptr_array_sort(groups, compare_groups);
    while (groups->len > 0) {
        const TcGroup *last = groups->pdata[groups->len - 1];
        if (groups->len <= max_groups && last->items->len >= min_size)
            break;
        g_hash_table_remove(named, last->name);
        g_ptr_array_remove_index(groups, groups->len - 1);
    }

    TcGroup *rest = NULL;
    for (guint i = 0; i < items->len; i++) {
        const char *name = name_of(items->pdata[i], data);
        if (name && g_hash_table_contains(named, name))
            continue;
        rest = rest ? rest : add_group(groups, NULL);
        g_ptr_array_add(rest->items, items->pdata[i]);
    }
    return groups;
}

const TcGroup *tc_group_find(const GPtrArray *groups, const char *name)
{
    for (guint i = 0; i < groups->len; i++) {
        const TcGroup *group = groups->pdata[i];
        if (group->name && name ? same_name(group->name, name) : group->name == name)
            return group;
    }
    return NULL;
}
