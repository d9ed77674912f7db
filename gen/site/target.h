/* One file of site/, and all that it is made from. A maker sees its target and the site's settings,
 * and no index: what a planner forgets to give is missing from the page, and never stale in it. */
#pragma once
#include "site/card.h"

typedef struct TcSite TcSite;
typedef struct TcTarget TcTarget;

/* Appends the target's bytes to `out`. Makers run side by side, and change nothing shared. */
typedef bool (*TcMaker)(const TcSite *site, TcTarget *target, GString *out, GError **error);

/* Another page, which the view will name under `key`. */
typedef struct {
    const char *key;
    const TcMention *mention; /* or NULL */
    bool in_list;
} TcPointer;

struct TcTarget {
    char *path; /* below site/ */
    TcMaker make;
    const char *template; /* for the maker; borrowed */
    int number;           /* for the maker, such as the first day of a month */
    bool entrance;        /* such as a feed: readers come in by it, so it appears after the pages */
    bool unlisted;        /* a page that the sitemap leaves out */

    const TcCard *subject; /* the page that it is, if any */
    GPtrArray *cards;      /* TcCard: the pages that it lists */
    GArray *pointers;      /* TcPointer, or NULL */
    cJSON *view;           /* what the planner worked out, or NULL */
    struct {
        const void *data; /* borrowed */
        guint64 digest;
    } source;       /* of a file that is copied or drawn */
    GString *links; /* the answers of tc_output_may_link, which are inputs too */
};

TcTarget *tc_target_new(const char *path);
/* Forgets everything but the path. */
void tc_target_reset(TcTarget *target);
void tc_target_free(TcTarget *target);

/* Adds `cards` from `first` up to `end` to its own. */
void tc_target_give(TcTarget *target, const GPtrArray *cards, guint first, guint end);
/* `key` outlives the target. A NULL `card` is null in the view. */
void tc_target_point(TcTarget *target, const char *key, const TcCard *card);
/* The same for an item of the list `key`. */
void tc_target_point_in_list(TcTarget *target, const char *key, const TcCard *card);
/* Its `view`, which is made if there is none. */
cJSON *tc_target_view(TcTarget *target);

/* Changes with anything that it was given. */
guint64 tc_target_fingerprint(const TcTarget *target);
