/* podcast.xml and its cover. */
#pragma once
#include "site/views.h"

typedef struct {
    const char *cover; /* its path below site/ */
    size_t episodes;   /* in the feed */
} TcPodcastSummary;

/* Plans both files and fills in `summary`, unless the podcast is off. */
bool tc_podcast_plan(const TcPlanner *planner, TcPodcastSummary *summary, GError **error);

/* The first time that the feed has a public address, saves its GUID in show.json. */
bool tc_podcast_settle_guid(TcPublication *publication, GError **error);

/* Why a podcast directory would refuse a feed of this many `episodes`: whole sentences, each with
 * its cure. Empty when all is well or the podcast is off. The caller unrefs the array. */
GPtrArray *tc_podcast_refusals(const TcPublication *publication, size_t episodes);
