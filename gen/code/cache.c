#include "code/cache.h"
#include "base/jobs.h"
#include <string.h>

/* Beside its key and value. */
#define ENTRY_BYTES 100

typedef struct {
    void *value;
    GDestroyNotify unref;
    size_t bytes;
    char key[];
} Entry;

/* What is found among the older becomes recent, and the rest goes when the recent are full. */
struct TcCache {
    GMutex lock;
    GHashTable *recent, *older; /* a key -> its Entry */
    size_t bytes, limit;        /* of the recent */
    TcAcquire ref;
    GDestroyNotify unref;
};

static void free_entry(void *data)
{
    Entry *entry = data;
    entry->unref(entry->value);
    g_free(entry);
}

static GHashTable *new_generation(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_entry);
}

TcCache *tc_cache_new(size_t bytes, TcAcquire ref, GDestroyNotify unref)
{
    TcCache *cache = g_new(TcCache, 1);
    *cache = (TcCache){.recent = new_generation(),
                       .older = new_generation(),
                       .limit = bytes,
                       .ref = ref,
                       .unref = unref};
    g_mutex_init(&cache->lock);
    return cache;
}

void tc_cache_free(TcCache *cache)
{
    g_hash_table_unref(cache->recent);
    g_hash_table_unref(cache->older);
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

static void make_recent(TcCache *cache, Entry *entry)
{
    if (cache->bytes > cache->limit) {
        g_hash_table_unref(cache->older);
        cache->older = cache->recent;
        cache->recent = new_generation();
        cache->bytes = 0;
    }
    cache->bytes += entry->bytes;
    g_hash_table_replace(cache->recent, entry->key, entry);
}

void *tc_cache_find(TcCache *cache, const char *key)
{
    TC_HOLD(&cache->lock);
    void *entry = g_hash_table_lookup(cache->recent, key);
    if (!entry && g_hash_table_steal_extended(cache->older, key, NULL, &entry))
        make_recent(cache, entry);
    return entry ? cache->ref(((Entry *)entry)->value) : NULL;
}

void tc_cache_keep(TcCache *cache, const char *key, void *value, size_t bytes)
{
    size_t key_size = strlen(key) + 1;
    Entry *entry = g_malloc(sizeof(Entry) + key_size);
    *entry = (Entry){cache->ref(value), cache->unref, ENTRY_BYTES + key_size + bytes};
    memcpy(entry->key, key, key_size);
    TC_HOLD(&cache->lock);
    make_recent(cache, entry);
}
