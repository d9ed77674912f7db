#include "classify/classify.h"
#include "base/reasons.h"
#include "classify/weights.h"
#include <math.h>

/* This many points are a score of 0.73, and as many below zero 0.27. */
#define MAX_QUIET_SCORE 0.2
#define POINTS_SCALE 20.0
#define STRONG_FACT 3.5

struct TcClassifier {
    const TcRoles *roles;
    const TcAreas *areas;
    TcWeights *kinds, *score, *quiet;
};

TcClassifier *tc_classifier_load(const TcProfile *profile, const TcRoles *roles,
                                 const TcAreas *areas, GError **error)
{
    g_autoptr(TcClassifier) classifier = g_new0(TcClassifier, 1);
    classifier->roles = roles;
    classifier->areas = areas;
    classifier->kinds = tc_weights_new(tc_kind_names());
    classifier->score = tc_weights_new(NULL);
    classifier->quiet = tc_weights_new((const char *const[]){"quiet", "secret", "escape", NULL});
    if (!tc_profile_read(profile, "kinds.ini", tc_weights_visit, classifier->kinds, error) ||
        !tc_profile_read(profile, "score.ini", tc_weights_visit, classifier->score, error) ||
        !tc_profile_read(profile, "quiet.ini", tc_weights_visit, classifier->quiet, error))
        return NULL;
    return g_steal_pointer(&classifier);
}

void tc_classifier_free(TcClassifier *classifier)
{
    if (!classifier)
        return;
    tc_weights_free(classifier->kinds);
    tc_weights_free(classifier->score);
    tc_weights_free(classifier->quiet);
    g_free(classifier);
}

static void choose_kind(const TcWeights *kinds, TcFeatures *features, TcStory *story,
                        GPtrArray *reasons)
{
    g_autoptr(TcTally) tally = tc_weights_tally(kinds, features);
    int kind = tc_tally_leader(tally, -1);
    story->kind = kind < 0 ? TC_KIND_CHORE : tc_kind_parse(tc_weights_target_name(kinds, kind));
    tc_tally_explain(tally, kind, "kind", reasons);
    tc_tally_explain(tally, tc_tally_leader(tally, kind), "kind, runner-up", reasons);
    if (tc_tally_is_guess(tally, kind, STRONG_FACT)) {
        story->kind_is_guess = true;
        tc_reasons_add(reasons, "kind", NULL, "only weak cues match, so this is a guess");
    }
}

/* The author's word stands. Only a warning, a revert or a dependency's bump says more than it. */
static void follow_declaration(const TcTraits *traits, TcStory *story, GPtrArray *reasons)
{
    TcKind kind = traits->declares_break ? TC_KIND_BREAKING : traits->declared;
    bool is_upkeep = kind == TC_KIND_CHORE || kind == TC_KIND_BUILD;
    bool says_more = !story->kind_is_guess && kind != TC_KIND_BREAKING &&
                     (tc_kind_is_warning(story->kind) || story->kind == TC_KIND_REVERT ||
                      (is_upkeep && story->kind == TC_KIND_DEPENDENCY));
    if (kind == TC_KIND_NONE || says_more || (traits->is_housekeeping && !tc_kind_is_news(kind)) ||
        (kind == TC_KIND_BREAKING && (story->kind == TC_KIND_SECURITY || traits->is_revert)))
        return;
    if (kind != story->kind)
        tc_reasons_add(reasons, "kind", tc_kind_name(kind), "its author declares it");
    story->kind = kind;
    story->kind_is_guess = false;
}

static double news_value(const TcWeights *score, TcFeatures *features, GPtrArray *reasons)
{
    g_autoptr(TcTally) tally = tc_weights_tally(score, features);
    double points = tc_tally_sum(tally);
    double value = round(1000 / (1 + exp(-points / POINTS_SCALE))) / 1000;
    tc_tally_explain_all(tally, "score", reasons);
    tc_reasons_add(reasons, "score", NULL, "%+.1f points in all make %.3f", points, value);
    return value;
}

/* A number in a test or a manual is a mention, and no fix. */
static bool could_fix_advisory(const TcRoles *roles, const TcCommit *commit)
{
    for (guint i = 0; i < commit->files->len; i++) {
        TcRole role = tc_path_role(roles, ((const TcFileChange *)commit->files->pdata[i])->path);
        if (role == TC_ROLE_SOURCE || role == TC_ROLE_DEPENDENCY || role == TC_ROLE_BUILD)
            return true;
    }
    return commit->files->len == 0;
}

/* Whether it may close a hole that the project has not made public. */
static bool is_quiet_fix(const TcWeights *quiet, TcFeatures *features, const TcCommit *commit,
                         const TcTraits *traits, const TcStory *story)
{
    if (!commit->unreleased || traits->names_cve || traits->declared == TC_KIND_SECURITY)
        return false;
    g_autoptr(TcTally) signs = story->kind == TC_KIND_FIX || story->kind_is_guess
                                   ? tc_weights_tally(quiet, features)
                                   : NULL;
    int first = signs ? tc_tally_leader(signs, -1) : -1;
    /* The first section is enough alone; the other two count together. */
    return story->kind == TC_KIND_SECURITY || first == 0 ||
           (first > 0 && tc_tally_leader(signs, first) >= 0);
}

void tc_classify(const TcClassifier *classifier, const TcCommit *commit, const TcTraits *said,
                 TcStory *story, GPtrArray *reasons)
{
    TcTraits weighed = *said;
    weighed.names_cve = said->names_cve && could_fix_advisory(classifier->roles, commit);
    const TcTraits *traits = &weighed;
    g_autoptr(TcFeatures) features = tc_features_new(classifier->roles, commit, traits);
    story->touches_source = features->role_counts[TC_ROLE_SOURCE] > 0;
    for (guint i = 0; i < story->notices->len; i++) {
        const TcUpdateNotice *notice = story->notices->pdata[i];
        if (!notice->trunk_only)
            tc_features_add_fact(features, "notice", notice->change);
    }
    choose_kind(classifier->kinds, features, story, reasons);
    follow_declaration(traits, story, reasons);
    bool is_quiet = is_quiet_fix(classifier->quiet, features, commit, traits, story);
    if (is_quiet && story->kind == TC_KIND_SECURITY)
        story->kind = TC_KIND_FIX;
    tc_features_add_fact(features, "kind", tc_kind_name(story->kind));
    story->area = g_strdup(tc_areas_choose(classifier->areas, features, reasons));
    tc_areas_find_others(classifier->areas, story->area, features, story->also_areas);
    story->component =
        tc_areas_component(classifier->areas, story->area, features, traits->tags, reasons);
    story->score = news_value(classifier->score, features, reasons);
    if (is_quiet) {
        story->score = MIN(story->score, MAX_QUIET_SCORE);
        tc_reasons_add(reasons, "score", NULL,
                       "it may close a hole that no advisory or release has made public, so it is "
                       "a plain fix of at most %.1f",
                       MAX_QUIET_SCORE);
    }
}
