/* What content/ holds. The catalog remembers each file's front matter in the cache, so that a run
 * opens only the files that changed. Threads may read pages and put different paths at once, but
 * not while another takes a list. */
#pragma once
#include "record/entry.h"

typedef struct TcCatalog TcCatalog;

/* Reads `content_folder`, which may be absent or NULL. Unless `writable`, the file `cache_path` is
 * only read. A file with broken front matter, or of another tool, is an error that names it. */
TcCatalog *tc_catalog_open(const char *content_folder, const char *cache_path, bool writable,
                           int jobs, GError **error);
void tc_catalog_free(TcCatalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcCatalog, tc_catalog_free)

/* The commits and releases of the repository with this mark, as a catalog of their own in which no
 * name has a mark. Other types of page are found in it too, but not listed. It is borrowed. */
TcCatalog *tc_catalog_part(TcCatalog *whole, const char *mark);

/* The TcEntries of a type, hidden ones too, oldest first: by day, then time, then a parent before
 * its child. The caller unrefs the array, which later changes leave as it is. */
GPtrArray *tc_catalog_list(TcCatalog *catalog, TcPageType type);

/* Those of every type in no order, for tc_catalog_judge to change. The caller unrefs the array. */
GPtrArray *tc_catalog_entries(TcCatalog *catalog);

const TcEntry *tc_catalog_find(TcCatalog *catalog, TcPageType type, const char *key);
/* The page of the release `tag`, which may be NULL. */
const TcEntry *tc_catalog_find_release(TcCatalog *catalog, const char *tag);
/* The oldest commit's page whose hash begins with `digits`. It looks at every page. */
const TcEntry *tc_catalog_find_abbreviated(TcCatalog *catalog, const char *digits);

/* The whole page, from its file. Its front matter names commits as `entry` does, so a page that is
 * to be put back is read by `entry->own`. */
TcPage *tc_catalog_read(const TcCatalog *catalog, const TcEntry *entry, GError **error);

/* Writes `page` as it is (seal it first) and enters it. The rules of the record are the caller's to
 * keep. `changed` may be NULL. */
bool tc_catalog_put(TcCatalog *catalog, const char *path, const TcPage *page, bool *changed,
                    GError **error);
bool tc_catalog_remove(TcCatalog *catalog, const TcEntry *entry, GError **error);
/* Where a new page belongs. The caller frees it. */
char *tc_catalog_place(const TcCatalog *catalog, TcPageType type, const char *key, TcDay day);
/* Puts a file that is no page; a part's goes in its repository's folder. NULL `text` removes it. */
bool tc_catalog_put_text(TcCatalog *catalog, const char *path, const char *text, bool *changed,
                         GError **error);

typedef struct {
    char *path;
    char *text; /* NULL if it is removed */
    bool is_new;
} TcPlannedFile;

/* From now on, what is put or removed changes only in memory, where reading finds it. */
void tc_catalog_rehearse(TcCatalog *catalog);
/* The TcPlannedFiles that have changed since, by path. The caller frees the array. */
GPtrArray *tc_catalog_plan(const TcCatalog *catalog);
/* Ends the rehearsal, and makes just those changes on disk, the removals last. */
bool tc_catalog_carry_out(TcCatalog *catalog, GError **error);
