/* A commit's area, kind and score, by the profile's rules. Threads may share a classifier. */
#pragma once
#include "classify/areas.h"
#include "classify/traits.h"
#include "record/story.h"

typedef struct TcClassifier TcClassifier;

/* `roles` and `areas` are borrowed. */
TcClassifier *tc_classifier_load(const TcProfile *profile, const TcRoles *roles,
                                 const TcAreas *areas, GError **error);
void tc_classifier_free(TcClassifier *classifier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcClassifier, tc_classifier_free)

/* Sets `story`'s area, component, kind, score and touches_source. `reasons` may be NULL. */
void tc_classify(const TcClassifier *classifier, const TcCommit *commit, const TcTraits *said,
                 TcStory *story, GPtrArray *reasons);
