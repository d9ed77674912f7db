/* The areas of a project: the profile's, and those derived from its history. */
#pragma once
#include "base/json.h"
#include "classify/features.h"
#include "record/facts.h"

typedef struct TcAreas TcAreas;

/* The profile's areas, joined by `recorded`: content/areas.json, or NULL. `roles` is borrowed. */
TcAreas *tc_areas_load(const TcProfile *profile, const TcRoles *roles, const cJSON *recorded,
                       GError **error);
void tc_areas_free(TcAreas *areas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcAreas, tc_areas_free)

/* Learning, done once: show it each commit of the sample, then derive. */
void tc_areas_observe(TcAreas *areas, const TcCommit *commit);
void tc_areas_derive(TcAreas *areas);

/* Adds an area if the commit's paths match none. Call it in the trunk's order, while no other
 * thread uses `areas`. Apart from these three, threads may share the set. */
void tc_areas_admit(TcAreas *areas, const TcCommit *commit);

/* content/areas.json: {"format", "areas": [{"id", "name", "group", ...}]}, naming every area that a
 * commit can get. */
cJSON *tc_areas_to_json(const TcAreas *areas);

/* Names an area of one of several repositories, which is never chosen for a commit. */
void tc_areas_adopt(TcAreas *areas, const char *id, const char *name);

/* The display name; `id` itself if it is not known. */
const char *tc_areas_name(const TcAreas *areas, const char *id);
/* What gathers it with others in a report: the group, or else the display name, of the area that it
 * is beside, or its own. */
const char *tc_areas_group(const TcAreas *areas, const char *id);
bool tc_areas_has_group(const TcAreas *areas, const char *id);
/* A heading for areas that have no group, from their names, the busiest first. */
char *tc_areas_heading(const TcAreas *areas, const char *const *names);
/* The id of the area that a person means by its id or shown name; else `typed`. */
const char *tc_areas_meant(const TcAreas *areas, const char *typed);

/* The id of a commit's area. `reasons` may be NULL. */
const char *tc_areas_choose(const TcAreas *areas, TcFeatures *features, GPtrArray *reasons);
/* Adds to `ids` the areas other than `id` in which it changes several source files. */
void tc_areas_find_others(const TcAreas *areas, const char *id, const TcFeatures *features,
                          GPtrArray *ids);
/* The part of area `id` that it changes, or NULL. The caller frees it. */
char *tc_areas_component(const TcAreas *areas, const char *id, TcFeatures *features,
                         const GPtrArray *tags, GPtrArray *reasons);
