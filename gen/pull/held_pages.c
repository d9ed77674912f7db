#include "pull/held_pages.h"
#include "pull/held_code.h"
#include "pull/sides.h"
#include "store/held_code.h"

typedef struct {
    TcSource *source;
    GHashTable *cuts;
    TcHeldCode *held_code; /* read when it is needed */
} Search;

/* Adds up what the commits' facts leave out. False if this clone cannot tell that of any. */
static bool add_cuts(const Search *search, const char *const *hashes, int *cuts)
{
    bool knows = false;
    for (; *hashes; hashes++) {
        int position = tc_chain_position(search->source, *hashes);
        knows |= position >= 0 && tc_source_link(search->source, position)->diff == TC_STORED_DIFF;
        *cuts += GPOINTER_TO_INT(g_hash_table_lookup(search->cuts, *hashes));
    }
    return knows;
}

static bool shows_held_text(Search *search, const TcEntry *entry, bool *shows, GError **error)
{
    TcSource *source = search->source;
    if (!search->held_code)
        search->held_code = tc_held_code_new(source, (int)source->chain->len, error);
    g_autoptr(TcPage) page =
        search->held_code ? tc_catalog_read(source->publication->catalog, entry, error) : NULL;
    if (!page)
        return false;
    g_autofree char *front = tc_json_print(page->front);
    *shows = (entry->type == TC_PAGE_COMMIT && strstr(page->body, "```diff\n")) ||
             tc_held_code_is_in(search->held_code, page->body) ||
             tc_held_code_is_in(search->held_code, front);
    return true;
}

/* Then it is off the site already, and has that commit's words until a redaction cuts them out. */
static bool covers_held_commit(const TcHolds *holds, const TcEntry *entry)
{
    const char *const *sha = entry->commits;
    while (*sha && tc_may_tell(holds, *sha, NULL))
        sha++;
    return *sha != NULL;
}

static bool look_at(Search *search, const TcEntry *entry, GError **error)
{
    const char *const own[] = {entry->key, NULL};
    int cuts = 0;
    bool knows = add_cuts(search, entry->type == TC_PAGE_COMMIT ? own : entry->commits, &cuts);
    knows |= add_cuts(search, entry->mentions, &cuts);
    if (entry->edited && !knows)
        return true;
    GPtrArray *showing = search->source->publication->holds->showing_code;
    guint place = 0;
    if (g_ptr_array_find_with_equal_func(showing, entry->path, g_str_equal, &place))
        g_ptr_array_remove_index(showing, place);
    bool shows = false;
    if (entry->edited && entry->abridged < cuts &&
        !covers_held_commit(search->source->publication->holds, entry) &&
        !shows_held_text(search, entry, &shows, error))
        return false;
    if (shows)
        g_ptr_array_add(showing, g_strdup(entry->path));
    return true;
}

bool tc_source_find_showing(TcSource *source, GError **error)
{
    const TcPublication *publication = source->publication;
    if (publication->holds->list->len == 0) {
        g_ptr_array_set_size(publication->holds->showing_code, 0);
        return true;
    }
    g_autoptr(GHashTable) cuts = tc_store_cut_hunks(source->store);
    Search search = {source, cuts, NULL};
    bool succeeded = true;
    for (TcPageType type = 0; type < TC_PAGE_PLAIN; type++) {
        g_autoptr(GPtrArray) entries = tc_catalog_list(publication->catalog, type);
        for (guint i = 0; succeeded && i < entries->len; i++)
            succeeded = look_at(&search, entries->pdata[i], error);
    }
    g_clear_pointer(&search.held_code, tc_held_code_free);
    return succeeded;
}
