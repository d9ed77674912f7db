#include "history/changes.h"
#include <string.h>

/* Likeness is measured as git does it, since a file that is paired otherwise counts other lines. */
#define ALL_ALIKE 60000
#define MIN_LIKENESS (ALL_ALIKE / 2)
#define NAMESAKE_LIKENESS                                                                          \
    (ALL_ALIKE * 3 / 4) /* from here, a file that keeps its name comes first */
#define CHUNK_BYTES 64
/* Likeness compares each deleted file with each added one. Past this, only equal files pair up. */
#define MAX_PAIRS 1000000
#define MAX_HELD_CHUNKS 1000000 /* of each side */
#define MAX_ALIKE_BYTES ((size_t)8 << 20)

typedef struct {
    TcPathChange *deleted, *added;
    int likeness;
} Pair;

static bool is_deleted(const TcPathChange *change)
{
    return change->path && !change->new.mode;
}

static bool is_added(const TcPathChange *change)
{
    return change->path && !change->old.mode;
}

static const char *file_name(const TcPathChange *change)
{
    const char *slash = strrchr(change->path, '/');
    return slash ? slash + 1 : change->path;
}

/* Leaves `deleted` without a path, to be swept out. */
static void join(TcPathChange *deleted, TcPathChange *added)
{
    added->old = deleted->old;
    added->old_path = g_steal_pointer(&deleted->path);
}

static char *key_of(const TcPathChange *change, const TcFileVersion *version, bool with_name)
{
    return g_strconcat(git_oid_tostr_s(&version->id), with_name ? file_name(change) : "", NULL);
}

/* Its id in SHA-1, and in SHA-256. */
static bool is_empty(const TcFileVersion *version)
{
    return git_oid_streq(&version->id, "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391") == 0 ||
           git_oid_streq(&version->id, "473a0f4c3be8a93681a267e3b1e9a7dcda118543") == 0;
}

static void join_equal(const GPtrArray *deleted, const GPtrArray *added, bool same_name)
{
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (guint i = 0; i < deleted->len; i++) {
        TcPathChange *change = deleted->pdata[i];
        /* Empty files are all equal, which says nothing. */
        if (!is_deleted(change) || (!same_name && is_empty(&change->old)))
            continue;
        g_autofree char *key = key_of(change, &change->old, same_name);
        GQueue *queue = g_hash_table_lookup(waiting, key);
        if (!queue)
            g_hash_table_insert(waiting, g_steal_pointer(&key), queue = g_queue_new());
        g_queue_push_tail(queue, change);
    }
    for (guint i = 0; i < added->len; i++) {
        TcPathChange *change = added->pdata[i];
        g_autofree char *key = key_of(change, &change->new, same_name);
        GQueue *queue = is_added(change) ? g_hash_table_lookup(waiting, key) : NULL;
        if (queue && !g_queue_is_empty(queue))
            join(g_queue_pop_head(queue), change);
    }
}

static GPtrArray *select_changes(GArray *changes, bool (*wanted)(const TcPathChange *change))
{
    GPtrArray *selected = g_ptr_array_new();
    for (guint i = 0; i < changes->len; i++)
        if (wanted(&g_array_index(changes, TcPathChange, i)))
            g_ptr_array_add(selected, &g_array_index(changes, TcPathChange, i));
    return selected;
}

/* A line, or a part of a long one. */
typedef struct {
    guint32 hash, size;
} Chunk;

typedef struct {
    GArray *chunks; /* by hash; NULL for what cannot be compared */
    size_t size;
} Print;

static void clear_print(void *data)
{
    g_clear_pointer(&((Print *)data)->chunks, g_array_unref);
}

static int compare_chunks(gconstpointer a, gconstpointer b)
{
    guint32 one = ((const Chunk *)a)->hash, other = ((const Chunk *)b)->hash;
    return (one > other) - (one < other);
}

static GArray *chunks_of(const guchar *bytes, size_t size)
{
    GArray *chunks = g_array_new(false, false, sizeof(Chunk));
    Chunk chunk = {0};
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\r' && i + 1 < size && bytes[i + 1] == '\n')
            continue;
        chunk = (Chunk){chunk.hash * 16777619U + bytes[i] + 1, chunk.size + 1};
        if (bytes[i] == '\n' || chunk.size == CHUNK_BYTES || i + 1 == size) {
            g_array_append_val(chunks, chunk);
            chunk = (Chunk){0};
        }
    }
    g_array_sort(chunks, compare_chunks);
    return chunks;
}

static GArray *take_prints(TcFileReading *reading, const GPtrArray *changes)
{
    GArray *prints = g_array_new(false, true, sizeof(Print));
    g_array_set_clear_func(prints, clear_print);
    g_array_set_size(prints, changes->len);
    for (guint i = 0, held = 0; i < changes->len && held < MAX_HELD_CHUNKS; i++) {
        const TcPathChange *change = changes->pdata[i];
        const TcFileVersion *version = change->new.mode ? &change->new : &change->old;
        bool is_file = (version->mode & 0170000) == 0100000;
        g_autoptr(git_blob) blob = is_file ? tc_reading_blob(reading, &version->id) : NULL;
        Print *print = &g_array_index(prints, Print, i);
        print->size = blob ? git_blob_rawsize(blob) : 0;
        if (print->size > 0 && print->size <= MAX_ALIKE_BYTES) {
            print->chunks = chunks_of(git_blob_rawcontent(blob), print->size);
            held += print->chunks->len;
        }
    }
    return prints;
}

static int likeness(const Print *a, const Print *b)
{
    size_t larger = MAX(a->size, b->size), shared = 0;
    if (!a->chunks || !b->chunks || MIN(a->size, b->size) * ALL_ALIKE < larger * MIN_LIKENESS)
        return 0;
    for (guint i = 0, j = 0; i < a->chunks->len && j < b->chunks->len;) {
        const Chunk *one = &g_array_index(a->chunks, Chunk, i);
        int order = compare_chunks(one, &g_array_index(b->chunks, Chunk, j));
        shared += order == 0 ? one->size : 0;
        i += order <= 0;
        j += order >= 0;
    }
    return (int)(shared * ALL_ALIKE / larger);
}

static int compare_pairs(gconstpointer a, gconstpointer b)
{
    return ((const Pair *)b)->likeness - ((const Pair *)a)->likeness;
}

static void join_alike(TcFileReading *reading, GArray *changes)
{
    g_autoptr(GPtrArray) deleted = select_changes(changes, is_deleted);
    g_autoptr(GPtrArray) added = select_changes(changes, is_added);
    guint64 count = (guint64)deleted->len * added->len;
    if (count == 0 || count > MAX_PAIRS || deleted->len + added->len > MAX_PAIRS / 100)
        return;
    g_autoptr(GArray) old_prints = take_prints(reading, deleted);
    g_autoptr(GArray) new_prints = take_prints(reading, added);
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(Pair));
    for (guint d = 0; d < deleted->len; d++) {
        for (guint a = 0; a < added->len; a++) {
            Pair pair = {deleted->pdata[d], added->pdata[a],
                         likeness(&g_array_index(old_prints, Print, d),
                                  &g_array_index(new_prints, Print, a))};
            if (pair.likeness < MIN_LIKENESS)
                continue;
            if (g_str_equal(file_name(pair.deleted), file_name(pair.added)))
                pair.likeness += pair.likeness >= NAMESAKE_LIKENESS ? ALL_ALIKE : 1;
            g_array_append_val(pairs, pair);
        }
    }
    g_array_sort(pairs, compare_pairs); /* stable, so ties stay in path order */
    for (guint i = 0; i < pairs->len; i++) {
        Pair *pair = &g_array_index(pairs, Pair, i);
        if (is_deleted(pair->deleted) && is_added(pair->added))
            join(pair->deleted, pair->added);
    }
}

void tc_changes_find_renames(TcFileReading *reading, GArray *changes, bool by_likeness)
{
    g_autoptr(GPtrArray) deleted = select_changes(changes, is_deleted);
    g_autoptr(GPtrArray) added = select_changes(changes, is_added);
    if (deleted->len == 0 || added->len == 0)
        return;
    join_equal(deleted, added, true);
    join_equal(deleted, added, false);
    if (by_likeness)
        join_alike(reading, changes);

    TcPathChange *all = (TcPathChange *)changes->data;
    guint kept = 0;
    for (guint i = 0; i < changes->len; i++) {
        TcPathChange change = all[i];
        all[i] = (TcPathChange){0};
        if (change.path)
            all[kept++] = change;
    }
    g_array_set_size(changes, kept);
}
