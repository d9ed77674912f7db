/* A release, as an episode, a report or a digest announces it. */
#pragma once
#include "plan/mention.h"
#include "record/announcement.h"

typedef struct {
    char *tag; /* a reference */
    TcHome home;
    TcDay day;
    char *key;          /* of its page, without a mark; NULL if it has none */
    bool is_first;      /* of its series: there is nothing to upgrade from */
    GPtrArray *commits; /* hashes */
    GPtrArray *best;    /* char: the hashes of its highlights */
    TcAnnouncement *announcement;
} TcShipped;

/* From the front matter of a release of the repository with this mark. `key` may be NULL. */
TcShipped *tc_shipped_new(const cJSON *front, const char *mark, TcHome home, const char *key);
void tc_shipped_free(TcShipped *shipped);

/* The views of `releases`, which may be NULL. A headline that an earlier one gives is not given
 * again. `told` is NULL, or the TcStories of an episode: then there is only what can be read out,
 * and is not told there anyway. */
cJSON *tc_shipped_view(const GPtrArray *releases, const TcLinker *linker, const GPtrArray *told);

/* Adds to `mentions` the hashes (borrowed) of the commits of which that view may tell. */
void tc_shipped_add_mentions(const GPtrArray *releases, GPtrArray *mentions);
