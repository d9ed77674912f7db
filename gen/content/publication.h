/* A publication's folder, open for one run: its identity, its record and its lock. */
#pragma once
#include "base/config.h"
#include "content/catalog.h"
#include "content/show.h"
#include "record/holds.h"
#include "record/redaction.h"

/* The list in site/ of what trunkcast wrote there. Its presence marks the folder as ours. */
#define TC_SITE_LIST ".trunkcast-files"
#define TC_REDACTIONS_FILE "redactions.json"

typedef struct {
    const TcConfig *config;
    TcShow show;
    GTimeZone *zone;
    TcDay today;
    TcCatalog *catalog;
    TcRedactions *redactions;
    TcHolds *holds;
    int lock; /* the locked folder's descriptor, or -1 */
} TcPublication;

typedef enum {
    TC_OPEN_READ,  /* takes no lock and leaves no file; the folder need hold no publication */
    TC_OPEN_WRITE, /* takes the lock, and refuses folders of another tool */
} TcOpenMode;

/* `config` is borrowed. Refuses a zone other than the recorded one. */
TcPublication *tc_publication_open(const TcConfig *config, TcOpenMode mode, GError **error);
void tc_publication_free(TcPublication *publication);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcPublication, tc_publication_free)

/* Writes content/show.json and content/holds.json, where they have changed. */
bool tc_publication_save(TcPublication *publication, GError **error);
bool tc_publication_save_redactions(TcPublication *publication, GError **error);

/* tc_may_tell, with the commit's page. */
bool tc_publication_may_tell(const TcPublication *publication, const char *sha);

/* The file in the cache where the catalog remembers pages. The caller frees the path. */
char *tc_publication_memo_path(const TcConfig *config);

/* Makes site/ with an empty TC_SITE_LIST if it has none. A stage calls it before writing there. */
bool tc_publication_claim_site(const TcPublication *publication, GError **error);

/* `[site] title`, else the show's name. */
const char *tc_publication_title(const TcPublication *publication);
/* `[site] base_url`, else TC_LOCAL_BASE_URL. */
const char *tc_publication_base_url(const TcPublication *publication);
