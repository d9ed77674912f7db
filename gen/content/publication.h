/* A publication's folder, open for one run: its identity, its record and its lock. */
#pragma once
#include "base/config.h"
#include "content/catalog.h"
#include "content/show.h"
#include "record/holds.h"
#include "record/redaction.h"

/* The list in site/ of what trunkcast wrote there. Its presence marks the folder as ours. */
#define TC_SITE_LIST ".trunkcast-files"

/* One of several repositories is a part: a publication as well, with its own settings, show,
 * commits, releases and holds, on which all that works for one repository works. The whole has the
 * episodes, the reports and the site. See content/parts.h. */
typedef struct TcPublication {
    const TcConfig *config;
    TcShow show;
    GTimeZone *zone;
    TcDay today;
    TcCatalog *catalog;
    TcRedactions *redactions;
    TcHolds *holds;
    int lock; /* the locked folder's descriptor, or -1 */

    GPtrArray *parts;    /* TcPublication, by id; NULL unless this is the whole of several */
    GPtrArray *unseated; /* TcConfig: the repositories to be read that no part stands for yet */
    struct {
        struct TcPublication *whole; /* NULL unless this is a part */
        char *id;                    /* for folders and addresses; it never changes */
        const char *mark;            /* that, or "": see record/reference.h */
        TcConfig *config;
        bool is_wanted; /* the settings name it; else it only keeps its pages */
        bool is_read;   /* this run has pulled it */
    } part;
} TcPublication;

typedef enum {
    TC_OPEN_READ,  /* takes no lock and leaves no file; the folder need hold no publication */
    TC_OPEN_WRITE, /* takes the lock, and refuses folders of another tool */
} TcOpenMode;

/* `config` is borrowed. Refuses a zone other than the recorded one. */
TcPublication *tc_publication_open(const TcConfig *config, TcOpenMode mode, GError **error);
void tc_publication_free(TcPublication *publication);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcPublication, tc_publication_free)

/* Writes content/show.json and each holds.json, where they have changed; of a part, its holds. */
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
