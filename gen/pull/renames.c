#include "pull/renames.h"
#include "base/text.h"

typedef struct {
    TcSource *source;
    GHashTable *in_use; /* the names that published commits still have */
    GPtrArray *changed; /* the TcEntries of the pages with a name that theirs has not */
} Search;

static void compare_authors(int position, G_GNUC_UNUSED const char *subject, const char *authors,
                            void *data)
{
    Search *search = data;
    const TcEntry *page = tc_catalog_find(search->source->publication->catalog, TC_PAGE_COMMIT,
                                          tc_source_link(search->source, position)->sha);
    if (!page)
        return;
    g_auto(GStrv) names = g_strsplit(authors, "\n", -1);
    for (char **name = names; *name; name++)
        g_hash_table_add(search->in_use, g_strdup(*name));
    for (const char *const *name = page->authors; *name && !page->edited; name++) {
        if (!g_strv_contains((const char *const *)names, *name)) {
            g_ptr_array_add(search->changed, (void *)page);
            return;
        }
    }
}

/* The names that the mailmap gives to people of this commit, and that its page lacks. */
static GPtrArray *new_names(TcSource *source, const TcEntry *page)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) hashes =
        tc_store_branch(source->store, tc_store_position(source->store, page->key));
    g_ptr_array_add(hashes, g_strdup(page->key));
    for (guint i = 0; i < hashes->len; i++) {
        g_autoptr(TcNode) node = tc_history_node(source->history, 0, hashes->pdata[i], NULL);
        guint first = node && node->parent_count > 1 && node->has_author; /* who only merged */
        for (guint j = first; node && j < node->signatures->len; j++) {
            const TcSignature *person = &g_array_index(node->signatures, TcSignature, j);
            if (person->is_mapped && !g_strv_contains(page->authors, person->name) &&
                !tc_strings_contain(names, person->name))
                g_ptr_array_add(names, g_strdup(person->name));
        }
    }
    return names;
}

void tc_source_find_renames(TcSource *source)
{
    g_autoptr(GPtrArray) pages = tc_catalog_list(source->publication->catalog, TC_PAGE_COMMIT);
    if (!source->is_indexed_afresh || pages->len == 0)
        return;
    g_autoptr(GHashTable) in_use = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    Search search = {source, in_use, changed};
    tc_store_visit_subjects(source->store, -1, compare_authors, &search);
    for (guint i = 0; i < changed->len; i++) {
        const TcEntry *page = changed->pdata[i];
        g_autoptr(GPtrArray) gone = g_ptr_array_new();
        for (const char *const *name = page->authors; *name; name++)
            if (!g_hash_table_contains(in_use, *name))
                g_ptr_array_add(gone, (char *)*name);
        g_autoptr(GPtrArray) come = new_names(source, page);
        /* Of several at once, which became which would be a guess. */
        g_autofree char *slug =
            gone->len == 1 && come->len == 1 ? tc_text_slug(gone->pdata[0]) : NULL;
        if (slug)
            tc_show_note_rename(&source->publication->show, slug, come->pdata[0]);
    }
}
