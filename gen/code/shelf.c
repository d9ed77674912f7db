#include "code/shelf.h"
#include "base/jobs.h"
#include <string.h>

/* In each of two generations. A definition takes about 300 bytes with its text. */
#define MAX_DEFINITIONS 200000
/* What an outline takes by itself, in definitions. */
#define EMPTY_WEIGHT 10

/* A thread that wants a blob which another is reading waits on `lock`. */
typedef struct {
    GMutex lock;
    TcOutline *outline;
} Slot;

struct TcShelf {
    GMutex lock;
    GHashTable *recent, *older; /* a language and an id or digest -> Slot */
    size_t definitions;         /* in `recent` */
};

static void clear_slot(void *data)
{
    Slot *slot = data;
    g_mutex_clear(&slot->lock);
    tc_outline_unref(slot->outline);
}

static void release_slot(void *slot)
{
    g_atomic_rc_box_release_full(slot, clear_slot);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Slot, release_slot)

static GHashTable *new_generation(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_slot);
}

TcShelf *tc_shelf_new(void)
{
    TcShelf *shelf = g_new0(TcShelf, 1);
    g_mutex_init(&shelf->lock);
    shelf->recent = new_generation();
    shelf->older = new_generation();
    return shelf;
}

void tc_shelf_free(TcShelf *shelf)
{
    g_hash_table_unref(shelf->recent);
    g_hash_table_unref(shelf->older);
    g_mutex_clear(&shelf->lock);
    g_free(shelf);
}

/* `id` is a blob's or a digest. `*is_new` is set if it was not among the recent ones. */
static Slot *take_slot(TcShelf *shelf, const char *path, const char *id, bool *is_new)
{
    g_autofree char *key = g_strconcat(id, strrchr(path, '.'), NULL);
    TC_HOLD(&shelf->lock);
    Slot *slot = g_hash_table_lookup(shelf->recent, key);
    if ((*is_new = !slot)) {
        Slot *old = g_hash_table_lookup(shelf->older, key);
        slot = old ? g_atomic_rc_box_acquire(old) : g_atomic_rc_box_new0(Slot);
        if (!old)
            g_mutex_init(&slot->lock);
        g_hash_table_insert(shelf->recent, g_steal_pointer(&key), slot);
    }
    return g_atomic_rc_box_acquire(slot);
}

static void count(TcShelf *shelf, size_t definitions)
{
    TC_HOLD(&shelf->lock);
    shelf->definitions += definitions;
    if (shelf->definitions > MAX_DEFINITIONS) {
        g_hash_table_unref(shelf->older);
        shelf->older = shelf->recent;
        shelf->recent = new_generation();
        shelf->definitions = 0;
    }
}

/* Takes `outline`, and returns the one that all versions with its digest share. */
static TcOutline *share(TcShelf *shelf, const char *path, TcOutline *outline)
{
    bool is_new = true;
    g_autoptr(Slot) slot =
        outline->digest ? take_slot(shelf, path, outline->digest, &is_new) : NULL;
    count(shelf, is_new ? EMPTY_WEIGHT + outline->weight : 1);
    if (!slot)
        return outline;
    TC_HOLD(&slot->lock);
    if (slot->outline)
        tc_outline_unref(outline);
    else
        slot->outline = outline;
    return tc_outline_ref(slot->outline);
}

TcOutline *tc_shelf_outline(TcCode *code, int worker, const char *path, const char *id)
{
    bool is_new = false;
    g_autoptr(Slot) slot = take_slot(code->shelf, path, id, &is_new);
    TC_HOLD(&slot->lock);
    if (!slot->outline) {
        size_t size = 0;
        g_autoptr(GBytes) bytes =
            code->trees.read(code->trees.source, worker, id, TC_MAX_SOURCE_BYTES, &size);
        if (!bytes && size <= TC_MAX_SOURCE_BYTES)
            return NULL;
        const char *data = bytes ? g_bytes_get_data(bytes, NULL) : NULL;
        slot->outline = tc_outline_skim(path, data ? data : "", size);
        is_new = true;
    }
    if (is_new)
        slot->outline = share(code->shelf, path, slot->outline);
    return tc_outline_ref(slot->outline);
}

TcOutline *tc_shelf_part(TcCode *code, const char *path, const GString *text)
{
    g_autofree char *digest =
        g_compute_checksum_for_string(G_CHECKSUM_MD5, text->str, (gssize)text->len);
    g_autofree char *id = g_strconcat("part ", digest, NULL);
    bool is_new = false;
    g_autoptr(Slot) slot = take_slot(code->shelf, path, id, &is_new);
    TC_HOLD(&slot->lock);
    if (!slot->outline)
        slot->outline = tc_outline_read(path, text->str, text->len);
    if (is_new)
        count(code->shelf, EMPTY_WEIGHT + slot->outline->all->len);
    return tc_outline_ref(slot->outline);
}
