/* The catalog as readers browse it: what is listed where, and each link seen from both ends. */
#pragma once
#include "base/json.h"
#include "content/publication.h"

typedef struct TcPlace TcPlace;

/* A list of pages: all of one type, or the commits of an area, an author or a kind. */
typedef struct {
    const char *type; /* "commits", "area", ...: the name of its template; NULL for a kind */
    char *stem;       /* its newest page is STEM.html and its feed STEM.xml; NULL for a kind */
    char *id, *name, *group;
    GPtrArray *places; /* TcPlace, oldest first */
    cJSON *view;       /* {"id", "name", "href"} */
} TcTopic;

/* Where a listed page stands in the site. Pointers are NULL where there is nothing. */
struct TcPlace {
    const TcEntry *entry;
    char *path;     /* below site/ */
    guint position; /* among its type */
    guint64 digest; /* changes with anything that tc_view_entry shows */
    const TcPlace *previous, *next;

    /* Of a commit. */
    const TcTopic *area, *kind;
    const TcPlace *within[TC_PAGE_TYPE_COUNT]; /* its episode, report and first release */
    GPtrArray *later[TC_RELATION_COUNT];       /* TcPlace, oldest first */
    bool reverted;                             /* and not landed again */
};

typedef struct TcIndex {
    TcTopic *all[TC_PAGE_TYPE_COUNT];
    TcTopic *breaking;          /* with deprecations and security fixes */
    GPtrArray *areas, *authors; /* TcTopic, by name; each has a commit */
    GPtrArray *kinds;           /* TcTopic, in the order of html/kinds.ini */
    guint64 digest;             /* changes with any place */
    GHashTable *places[TC_PAGE_TYPE_COUNT], *areas_by_id, *authors_by_name, *kinds_by_id;
} TcIndex;

/* `listed` holds the TcEntries of each type, and `recordings` is that of tc_recordings_load. */
TcIndex *tc_index_new(const TcConfig *config, GPtrArray *const *listed, GHashTable *recordings,
                      GError **error);
void tc_index_free(TcIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcIndex, tc_index_free)

/* NULL unless such a page is listed. `key` may be NULL. */
const TcPlace *tc_index_find(const TcIndex *index, TcPageType type, const char *key);
/* The listed commits among the hashes. The caller unrefs the array. */
GPtrArray *tc_index_commits(const TcIndex *index, const char *const *shas);
const TcTopic *tc_index_author(const TcIndex *index, const char *name);

/* The last of a topic's places, or NULL. */
const TcPlace *tc_topic_newest(const TcTopic *topic);
/* The position of the first of `places` (oldest first) that is of `day` or later. */
guint tc_places_find_day(const GPtrArray *places, TcDay day);
