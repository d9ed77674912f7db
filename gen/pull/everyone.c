#include "pull/everyone.h"
#include "pull/people.h"
#include "record/person.h"
#include "store/chain.h"
#include "store/parts.h"

typedef struct {
    gint64 time;
    const TcStore *store;
} Debut;

typedef struct {
    GHashTable *debuts; /* by tc_person_key */
    const TcStore *store;
    cJSON *everyone;
} Search;

/* For the key of each address and name, the best name that any repository has for it. */
static GHashTable *best_names(const GPtrArray *people)
{
    GHashTable *best = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < people->len; i++) {
        GHashTableIter each;
        g_hash_table_iter_init(&each, people->pdata[i]);
        for (void *key = NULL, *name = NULL; g_hash_table_iter_next(&each, &key, &name);) {
            const char *known = g_hash_table_lookup(best, key);
            if (!known || tc_name_is_better(name, known))
                g_hash_table_insert(best, key, name);
        }
    }
    return best;
}

static cJSON *better_names(GHashTable *own, GHashTable *best)
{
    cJSON *names = cJSON_CreateObject();
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(own), (GCompareFunc)g_strcmp0);
    for (const GList *key = keys; key; key = key->next) {
        const char *name = g_hash_table_lookup(own, key->data);
        const char *better = g_hash_table_lookup(best, key->data);
        if (tc_name_is_better(better, tc_json_string(names, name, name)) &&
            tc_name_stands_for(name, better))
            tc_json_set_string(names, name, better);
    }
    return names;
}

static char *key_of(const Search *search, const char *name)
{
    return tc_person_key(tc_json_string(tc_json_get(search->everyone, "names"), name, name));
}

static void note_debut(const char *name, gint64 time, void *data)
{
    Search *search = data;
    g_autofree char *key = key_of(search, name);
    const Debut *debut = g_hash_table_lookup(search->debuts, key);
    if (!debut || time < debut->time)
        g_hash_table_insert(search->debuts, g_steal_pointer(&key),
                            g_memdup2(&(Debut){time, search->store}, sizeof(Debut)));
}

static void note_known(const char *name, G_GNUC_UNUSED gint64 time, void *data)
{
    Search *search = data;
    g_autofree char *key = key_of(search, name);
    const Debut *debut = g_hash_table_lookup(search->debuts, key);
    if (debut->store != search->store)
        tc_json_set_bool(tc_json_get(search->everyone, "known"), name, true);
}

void tc_pull_everyone(const GPtrArray *stores)
{
    g_autoptr(GPtrArray) people =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    for (guint i = 0; i < stores->len; i++)
        g_ptr_array_add(people, tc_store_people(stores->pdata[i]));
    g_autoptr(GHashTable) best = best_names(people);
    g_autoptr(GHashTable) debuts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    for (guint i = 0; i < stores->len; i++) {
        cJSON *everyone = cJSON_CreateObject();
        g_ptr_array_add(found, everyone);
        tc_json_set(everyone, "names", better_names(people->pdata[i], best));
        cJSON_AddObjectToObject(everyone, "known");
        tc_store_visit_authors(stores->pdata[i], note_debut,
                               &(Search){debuts, stores->pdata[i], everyone});
    }
    for (guint i = 0; i < stores->len; i++) {
        tc_store_visit_authors(stores->pdata[i], note_known,
                               &(Search){debuts, stores->pdata[i], found->pdata[i]});
        tc_store_set_everyone(stores->pdata[i], found->pdata[i]);
    }
}
