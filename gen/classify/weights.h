/* Weighted words, phrases, paths and facts, each of which speaks for a target: a kind, an area, a
 * part of the score. A profile writes them as `PLACE WEIGHT [PLACE WEIGHT...] = CUE, CUE`, under
 * the target's section. Threads may share a set that nobody adds to. */
#pragma once
#include "classify/features.h"
#include "classify/pathmap.h"

typedef struct TcWeights TcWeights;

/* With `targets`, which ends in NULL, those are its only targets, numbered in that order. */
TcWeights *tc_weights_new(const char *const *targets);
void tc_weights_free(TcWeights *weights);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcWeights, tc_weights_free)

/* The TcIniVisitor, given the set, of a file that holds nothing but cues. */
bool tc_weights_visit(const char *section, const char *key, const char *value, void *data,
                      GError **error);

/* The number of a target, which is added if it is new. */
int tc_weights_target(TcWeights *weights, const char *name);
const char *tc_weights_target_name(const TcWeights *weights, int target);

/* A cue replaces the same one of the same target and place, so a weight of 0 takes it back. */
bool tc_weights_add(TcWeights *weights, int target, TcFeaturePlace place, double weight,
                    const char *cue, GError **error);
/* Adds the cues of one line of a profile. */
bool tc_weights_add_line(TcWeights *weights, int target, const char *key, const char *value,
                         GError **error);

const TcPathMap *tc_weights_paths(const TcWeights *weights);

/* The cues that one commit meets, and each target's points. */
typedef struct TcTally TcTally;

/* Of overlapping phrases the longest counts, and each counts once. In one place a target's heaviest
 * cue counts in full, and its others by half. A path counts by its file's share of the commit. */
TcTally *tc_weights_tally(const TcWeights *weights, TcFeatures *features);
void tc_tally_free(TcTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcTally, tc_tally_free)

double tc_tally_sum(const TcTally *tally);
/* The target with the most points, leaving out `except`; the first of equals; -1 if none has any.
 */
int tc_tally_leader(const TcTally *tally, int except);

/* Whether `target` has no fact of `strong` points, and under half as many from its other cues. */
bool tc_tally_is_guess(const TcTally *tally, int target, double strong);

/* Adds a reason with the points of `target` and the cues that gave them, if any did. */
void tc_tally_explain(const TcTally *tally, int target, const char *decision, GPtrArray *reasons);
/* The same for every target. */
void tc_tally_explain_all(const TcTally *tally, const char *decision, GPtrArray *reasons);
