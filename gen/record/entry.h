/* What the catalog knows of one page, and where pages belong. */
#pragma once
#include "base/day.h"
#include "record/kind.h"
#include "record/lacks.h"
#include "record/link.h"
#include "record/page.h"

typedef enum {
    TC_PAGE_COMMIT,
    TC_PAGE_EPISODE,
    TC_PAGE_REPORT,
    TC_PAGE_RELEASE,
    TC_PAGE_PLAIN,
    TC_PAGE_TYPE_COUNT,
} TcPageType;

/* Where a publication has several repositories, pages of the other types are the whole's. */
static inline bool tc_page_is_of_a_repository(TcPageType type)
{
    return type == TC_PAGE_COMMIT || type == TC_PAGE_RELEASE;
}

/* The part of a page's front matter that lists and links need. It lives as long as the catalog,
 * even when its page is put again. Text may be NULL but for the first four; lists end in NULL and
 * are never NULL. */
typedef struct TcEntry {
    TcPageType type;
    /* The same page as its repository knows it, without marks. That may be this very entry. */
    struct TcEntry *own;
    const char *path;  /* below content/ */
    const char *key;   /* a commit's hash, a plain page's path, else the file's name; without .md */
    const char *title; /* may be "" */
    const char *stamp; /* changes whenever the page does */
    const char *dek, *area, *component, *parent, *lead, *guid, *tag, *package;
    const char *series; /* `story.series` */
    gint64 time;        /* `date` */
    TcDay day;
    TcKind kind;
    bool kind_is_guess;
    double score;
    int files; /* or TC_UNKNOWN */
    int pr;    /* or 0 */
    int part;  /* of a series, or 0 */
    TcLacks lacks;
    const char *identity;    /* as tc_identity_print gives it */
    const char *twin;        /* of a commit that was dropped: the hash under which it lives on */
    bool reworded;           /* its twin has another message */
    int abridged;            /* how many hunks it leaves out for a held commit's code */
    const char *const *held; /* the digests of the commits that it had to leave out */
    /* As tc_catalog_judge found: its own commit is held; it tells of one that may not be told; it
     * would be written otherwise now, for that or another change in what may be told. */
    bool held_back, barred, outdated;
    bool shows_code; /* it is barred for code that is, or may be, a held commit's */
    bool edited, hidden, draft, dropped, bot;
    bool lacks_interface; /* a commit's page that 1.0.0 wrote */
    bool retold;          /* it has `model` */
    bool dek_quoted;      /* `story.dek_quoted` */
    bool has_notices;
    const char *const *also_areas;
    const char *const *authors, *const *commits, *const *mentions, *const *paths;
    const char *const *links[TC_RELATION_COUNT];
} TcEntry;

/* tc_may_tell of a commit that has this page, as tc_catalog_judge last found. */
bool tc_entry_may_be_told(const TcEntry *entry);
/* Whether it is on the site: it is not hidden, dropped, held back, barred or a draft of the user's
 * own. False for NULL. */
bool tc_entry_is_listed(const TcEntry *entry);

/* Where a page belongs below content/. `key` may be a reference. `day` matters only for a commit.
 */
char *tc_content_path(TcPageType type, const char *key, TcDay day);
/* Where it is published below site/, such as "commit/<sha>.html". Not percent-encoded. */
char *tc_site_path(TcPageType type, const char *key);
/* The key of a release: its tag, or the tag's slug if that could not be a file's name. */
char *tc_release_key(const char *tag);
/* The one that it gets if another has that but for letter case, which some file systems ignore. */
char *tc_release_spare_key(const char *tag);
/* Where `path` has an ending of Markdown, such as .md or .Markdown; or NULL. */
const char *tc_page_ending(const char *path);

/* For the catalog. A summary is the part of a front matter that an entry is made from. */

/* Checks the page at `path` and sums it up. An error names the key at fault. */
cJSON *tc_entry_summarize(const char *path, const TcPage *page, GError **error);
/* The entry as the whole publication knows it, with its `own`. */
TcEntry *tc_entry_new(const cJSON *summary);
void tc_entry_free(TcEntry *entry);
