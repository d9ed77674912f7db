#include "site/people.h"
#include "base/text.h"
#include "record/person.h"
#include <string.h>

/* An edited page keeps a name that the mailmap has since replaced. */
static const char *present_name(const cJSON *former_names, const char *name)
{
    g_autofree char *slug = former_names && former_names->child ? tc_text_slug(name) : NULL;
    return slug ? tc_json_string(former_names, slug, name) : name;
}

static guint count_of(GHashTable *counts, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, name));
}

/* A name with a space is no login. Otherwise the commoner spelling stands. */
static bool is_better(GHashTable *counts, const char *name, const char *other)
{
    if (!strchr(name, ' ') != !strchr(other, ' '))
        return strchr(name, ' ') != NULL;
    if (count_of(counts, name) != count_of(counts, other))
        return count_of(counts, name) > count_of(counts, other);
    return strcmp(name, other) < 0;
}

GHashTable *tc_people_names(const GPtrArray *commits, const cJSON *former_names)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < commits->len; i++)
        for (const char *const *name = tc_cards_at(commits, i)->entry->authors; *name; name++)
            g_hash_table_insert(counts, (char *)*name,
                                GUINT_TO_POINTER(count_of(counts, *name) + 1));

    g_autoptr(GList) spellings = g_hash_table_get_keys(counts);
    g_autoptr(GHashTable) best = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const GList *spelling = spellings; spelling; spelling = spelling->next) {
        const char *name = present_name(former_names, spelling->data);
        g_autofree char *key = tc_person_key(name);
        const char *other = g_hash_table_lookup(best, key);
        if (!other || is_better(counts, name, other))
            g_hash_table_insert(best, g_steal_pointer(&key), (char *)name);
    }
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    for (const GList *spelling = spellings; spelling; spelling = spelling->next) {
        g_autofree char *key = tc_person_key(present_name(former_names, spelling->data));
        g_hash_table_insert(names, spelling->data, g_hash_table_lookup(best, key));
    }
    return names;
}
