#include "plan/news.h"
#include "plan/mention.h"

/* Below these, what a story's words suggest is outweighed by what its files show. */
#define MIN_FIX_SCORE 0.55
#define MIN_NEW_SCORE 0.65
#define MAX_QUIET_SCORE 0.3 /* a fix that is kept quiet stays well below it */
/* Added to a score, which is at most 1. */
#define NEWS_BONUS 0.12
#define NEED_BONUS 0.1
#define SIGN_BONUS 0.04      /* for each sign past the first that users can reach a new thing */
#define REPORTED_BONUS 0.06  /* a fix closes an issue, so somebody met it */
#define EXPLAINED_BONUS 0.05 /* there is more to tell than its title */
#define EFFECT_BONUS 0.08    /* its author says what went wrong */
#define UNSHOWN_PENALTY 0.07 /* nothing shows that users would notice */
#define INNER_PENALTY 0.1

enum { MIN_RESHUFFLED_LINES = 50 };

const char *tc_need_name(TcNeed need)
{
    static const char *const names[] = {"security", "break",  "harm",    "new",
                                        "gain",     "change", "failure", "none"};
    return names[need];
}

const char *tc_story_area(const TcStory *story)
{
    g_autofree char *id = tc_reference_name(story->area);
    bool vague = g_strcmp0(id, "other") == 0 || g_strcmp0(id, "tree-wide") == 0;
    return vague ? NULL : story->area;
}

bool tc_story_is_routine(const TcStory *story)
{
    if (tc_kind_is_warning(story->kind))
        return false;
    return story->housekeeping || (story->bot && (story->bump.name || !story->touches_source ||
                                                  story->kind == TC_KIND_DEPENDENCY));
}

bool tc_story_is_inner(const TcPlanRules *rules, const TcStory *story)
{
    return tc_rule_matches(rules, TC_RULE_INNER, story->subject) ||
           tc_rule_matches(rules, TC_RULE_UPKEEP, story->subject);
}

bool tc_story_is_slight(const TcStory *story)
{
    return story->score < MAX_QUIET_SCORE;
}

static bool says(const TcPlanRules *rules, TcRule rule, const TcStory *story)
{
    bool found = tc_rule_matches(rules, rule, story->title) ||
                 tc_rule_matches(rules, rule, story->why) ||
                 tc_rule_matches(rules, rule, story->gist);
    const GPtrArray *lists[] = {story->run, story->effects, story->points, story->sequel};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (guint j = 0; !found && j < lists[i]->len; j++)
            found = tc_rule_matches(rules, rule, lists[i]->pdata[j]) &&
                    !tc_rule_matches(rules, TC_RULE_ASIDE, lists[i]->pdata[j]);
    return found;
}

static bool is_measured(const TcStory *story)
{
    return story->gain || story->measure.row;
}

/* An example is no source, but users run it. */
static bool changes_program(const TcStory *story)
{
    return story->touches_source || tc_kind_is_news(story->kind) || story->kind == TC_KIND_REFACTOR;
}

/* What a refactoring moves, or a build chooses for itself, seldom stops anybody's update. */
static bool is_incidental(const TcStory *story)
{
    for (guint i = 0; i < story->notices->len; i++) {
        const char *change = ((const TcUpdateNotice *)story->notices->pdata[i])->change;
        if (story->kind != TC_KIND_REFACTOR &&
            !(story->kind == TC_KIND_BUILD && g_str_equal(change, "default")))
            return false;
    }
    return story->notices->len > 0;
}

bool tc_change_is_new_option(const TcInterfaceChange *change)
{
    return change->change == TC_INTERFACE_ADDED && change->what >= TC_WHAT_SETTING &&
           change->what <= TC_WHAT_OPTION;
}

static bool adds_option(const TcStory *story)
{
    for (guint i = 0; i < story->interface->len; i++)
        if (tc_change_is_new_option(story->interface->pdata[i]))
            return true;
    return false;
}

static int signs_of_use(const TcPlanRules *rules, const TcStory *story)
{
    return (story->new_symbols->len > 0) + (story->announcement.text != NULL) +
           says(rules, TC_RULE_USABLE, story);
}

static bool is_new(const TcPlanRules *rules, const TcStory *story)
{
    if (tc_rule_matches(rules, TC_RULE_OFFERED, story->subject) ||
        (story->touches_source && story->announcement.text && adds_option(story)))
        return true;
    if (!story->touches_source || story->score < MIN_NEW_SCORE ||
        tc_rule_matches(rules, TC_RULE_UPKEEP, story->subject) ||
        (!story->announcement.text && !story->new_symbols->len && tc_story_is_inner(rules, story)))
        return false;
    if (tc_story_stated_kind(story) == TC_KIND_FEATURE)
        return signs_of_use(rules, story) > 0;
    return (story->kind == TC_KIND_FEATURE || story->kind == TC_KIND_IMPROVEMENT) &&
           says(rules, TC_RULE_USABLE, story) && signs_of_use(rules, story) > 1;
}

TcNeed tc_story_need(const TcPlanRules *rules, const TcStory *story)
{
    if (story->kind == TC_KIND_SECURITY)
        return TC_NEED_SECURITY;
    if (tc_story_is_routine(story))
        return TC_NEED_NONE;
    if (tc_story_needs_notice(story))
        return is_incidental(story) ? TC_NEED_CHANGE : TC_NEED_BREAK;
    if (story->kind == TC_KIND_REVERT || story->kind == TC_KIND_TEST ||
        tc_rule_matches(rules, TC_RULE_UPKEEP, story->scope))
        return TC_NEED_NONE;
    bool is_weighty = story->touches_source && story->score >= MIN_FIX_SCORE;
    bool fixes = is_weighty && tc_kind_is_news(story->kind) &&
                 (story->kind == TC_KIND_FIX || story->kind_is_guess);
    bool is_inner = tc_story_is_inner(rules, story);
    if (fixes && !(is_inner && story->kind_is_guess && !story->effects->len) &&
        says(rules, TC_RULE_HARM, story))
        return TC_NEED_HARM;
    if (is_new(rules, story))
        return TC_NEED_NEW;
    bool is_felt = changes_program(story) && !tc_story_is_slight(story);
    if (is_felt && (is_measured(story) || says(rules, TC_RULE_FASTER, story)))
        return TC_NEED_GAIN;
    if (tc_rule_matches(rules, TC_RULE_POLICY, story->title) ||
        tc_rule_matches(rules, TC_RULE_POLICY, story->gist) ||
        tc_rule_matches(rules, TC_RULE_POLICY, story->announcement.text) ||
        (is_felt && !is_inner && says(rules, TC_RULE_ALTERED, story)) ||
        (is_weighty && !is_inner &&
         (story->caveat || tc_rule_matches(rules, TC_RULE_STRICTER, story->subject))))
        return TC_NEED_CHANGE;
    bool failed = is_inner ? tc_rule_matches(rules, TC_RULE_FAILURE, story->subject)
                           : says(rules, TC_RULE_FAILURE, story);
    return fixes && failed ? TC_NEED_FAILURE : TC_NEED_NONE;
}

/* Its title says so; or it puts back about as many lines as it takes, as moving code does. */
static bool is_upkeep(const TcPlanRules *rules, const TcStory *story)
{
    TcKind kind = tc_story_stated_kind(story);
    return tc_rule_matches(rules, TC_RULE_UPKEEP, story->subject) ||
           tc_rule_matches(rules, TC_RULE_UPKEEP, story->scope) ||
           (kind != TC_KIND_FIX && kind != TC_KIND_PERFORMANCE &&
            story->deleted >= MIN_RESHUFFLED_LINES &&
            ABS(story->added - story->deleted) <= story->deleted / 10);
}

/* Up to TC_NEED_HARM the order of needs is strict. After it a need is a lead of some points, so
 * that a crash can pass a trifle. */
static double worth_of(const TcPlanRules *rules, const TcNews *news)
{
    const TcStory *story = news->story;
    TcNeed need = news->need;
    double worth = story->score;
    if (story->issues->len && story->kind == TC_KIND_FIX)
        worth += REPORTED_BONUS;
    if (need <= TC_NEED_HARM)
        return worth + 2 * (TC_NEED_NEW - need);
    if (story->run_source || story->announcement.text)
        worth += EXPLAINED_BONUS;
    if (need == TC_NEED_FAILURE && tc_rule_matches(rules, TC_RULE_FAILURE, story->subject))
        worth += 2 * SIGN_BONUS;
    else if (need == TC_NEED_NEW)
        worth += SIGN_BONUS * (signs_of_use(rules, story) - 2);
    else if (need == TC_NEED_GAIN)
        worth -= SIGN_BONUS * (is_measured(story) ? 1 : 2);
    /* A score goes by files and kinds, and knows nothing of what gave the story its need. */
    if (need != TC_NEED_NONE)
        return MAX(worth, MIN_FIX_SCORE + worth / 10) + NEWS_BONUS + NEED_BONUS;
    if (tc_kind_is_news(story->kind))
        worth += NEWS_BONUS;
    if (story->effects->len && (story->kind == TC_KIND_FIX || story->kind_is_guess))
        worth += EFFECT_BONUS;
    else if (story->kind_is_guess || story->kind == TC_KIND_FEATURE ||
             story->kind == TC_KIND_PERFORMANCE)
        worth -= UNSHOWN_PENALTY * (story->kind == TC_KIND_IMPROVEMENT ? 2 : 1);
    return worth - INNER_PENALTY * (news->is_upkeep ? 2 : tc_story_is_inner(rules, story));
}

static int compare_news(gconstpointer a, gconstpointer b)
{
    const TcNews *first = a, *second = b;
    /* In thousandths, since a page keeps three decimals of a score. */
    int difference = (int)(second->worth * 1000 + 0.5) - (int)(first->worth * 1000 + 0.5);
    return difference ? difference : tc_story_compare_rank(&first->story, &second->story);
}

GArray *tc_news_ranked(const TcPlanRules *rules, const GPtrArray *stories)
{
    GArray *ranked = g_array_sized_new(false, false, sizeof(TcNews), stories->len);
    for (guint i = 0; i < stories->len; i++) {
        TcNews news = {stories->pdata[i], .need = tc_story_need(rules, stories->pdata[i])};
        news.is_upkeep = news.need == TC_NEED_NONE && is_upkeep(rules, news.story);
        news.worth = worth_of(rules, &news);
        g_array_append_val(ranked, news);
    }
    g_array_sort(ranked, compare_news);
    return ranked;
}
