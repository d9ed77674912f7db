/* Counted references that were wanted lately, by a key. Threads may share it. */
#pragma once
#include <glib.h>

typedef struct TcCache TcCache;
typedef void *(*TcAcquire)(void *value);

/* It holds between `bytes` and twice as many. */
TcCache *tc_cache_new(size_t bytes, TcAcquire ref, GDestroyNotify unref);
void tc_cache_free(TcCache *cache);

/* A reference for the caller, or NULL. */
void *tc_cache_find(TcCache *cache, const char *key);
/* Takes a reference of its own. */
void tc_cache_keep(TcCache *cache, const char *key, void *value, size_t bytes);
