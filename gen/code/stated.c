#include "code/stated.h"
#include "code/offers.h"

/* False if the file is there and cannot be read. `held` keeps its bytes. */
static bool fetch(TcSnapshot *snapshot, const char *path, GPtrArray *held, TcText *text)
{
    const TcTrees *trees = &snapshot->code->trees;
    const TcTreeEntry *entry = tc_snapshot_entry(snapshot, path);
    if (!entry || entry->is_folder)
        return true;
    size_t size = 0;
    GBytes *bytes =
        trees->read(trees->source, snapshot->worker, entry->id, TC_MAX_SOURCE_BYTES, &size);
    if (bytes) {
        text->bytes = g_bytes_get_data(bytes, &text->size);
        g_ptr_array_add(held, bytes);
    }
    return bytes != NULL;
}

void tc_stated_compare(TcSnapshot *old, TcSnapshot *new, const GPtrArray *paths, GPtrArray *changes)
{
    const TcOffers *offers = old->code->offers;
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(TcFileTexts));
    for (guint i = 0; i < paths->len; i++) {
        TcFileTexts file = {.path = paths->pdata[i]};
        int before = (int)held->len;
        if (tc_offers_read_path(offers, file.path) && fetch(old, file.path, held, &file.old) &&
            fetch(new, file.path, held, &file.new) && tc_offers_differ(offers, &file, NULL))
            g_array_append_val(files, file);
        else
            g_ptr_array_set_size(held, before);
    }
    tc_offers_compare(offers, (const TcFileTexts *)(void *)files->data, files->len, changes);
}
