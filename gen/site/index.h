/* The catalog as readers browse it: what is listed where, and each link seen from both ends. It is
 * for planners; makers never see it. */
#pragma once
#include "site/card.h"

/* A list of pages: all of one type, or the commits of an area, an author or a kind. */
typedef struct {
    TcLabel label;
    const char *type; /* "commits", "area", ...: the name of its template; NULL for a kind */
    char *stem;       /* its newest page is STEM.html and its feed STEM.xml; NULL for a kind */
    char *group;
    GPtrArray *cards;          /* TcCard, oldest first */
    const TcPublication *part; /* of a repository; else NULL */
    GPtrArray *former_stems;   /* char: addresses that now lead to it */
    gint64 withdrawn;          /* the time of the newest page that has left it, or 0 */
} TcTopic;

/* What a listed page has to do with others. Pointers are NULL where there is nothing. */
typedef struct {
    guint position;                           /* among its type */
    const TcCard *within[TC_PAGE_TYPE_COUNT]; /* a commit's episode, report and first release */
    GPtrArray *later[TC_RELATION_COUNT];      /* TcCard, oldest first */
} TcTies;

typedef struct {
    TcTopic *all[TC_PAGE_TYPE_COUNT]; /* drafts are among them */
    TcTopic *breaking;                /* with deprecations and security fixes */
    GPtrArray *areas, *authors;       /* TcTopic, by name; each has a commit */
    GPtrArray *kinds;                 /* TcTopic, in the order of html/kinds.ini */
    GPtrArray *repositories; /* TcTopic, by id, each with a page; empty where there is one */
    GPtrArray *stubs;        /* TcCard: commits that left the trunk */

    /* For index.c alone. */
    guint named_areas; /* the first of `areas`, while it is built: those of areas.json */
    GHashTable *cards[TC_PAGE_TYPE_COUNT], *areas_by_id, *authors_by_name, *kinds_by_id;
    GHashTable *repositories_by_mark, *recordings;
} TcIndex;

TcIndex *tc_index_new(const TcPublication *publication, GError **error);
void tc_index_free(TcIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcIndex, tc_index_free)

/* NULL unless such a page is listed. `key` may be NULL. */
const TcCard *tc_index_find(const TcIndex *index, TcPageType type, const char *key);
/* The cards of a type that are a repository's, oldest first; all for NULL. The caller unrefs the
 * array. */
GPtrArray *tc_index_own(const TcIndex *index, TcPageType type, const TcTopic *repository);
/* The listed commits among the hashes. The caller unrefs the array. */
GPtrArray *tc_index_commits(const TcIndex *index, const char *const *shas);
/* Of a card that is an index's own. */
const TcTies *tc_card_ties(const TcCard *card);
