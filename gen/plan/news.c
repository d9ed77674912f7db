#include "plan/news.h"
#include "plan/mention.h"

/* Below these, what a story's words suggest is outweighed by what its files show. */
#define MIN_HARM_SCORE 0.55
#define MIN_NEW_SCORE 0.65
/* Added to a score, which is at most 1. */
#define NEWS_BONUS 0.12
#define NEED_BONUS 0.1
#define REPORTED_BONUS 0.06 /* it closes an issue, so somebody met it */
#define GUESS_PENALTY 0.04  /* nothing but hints says that it is news */
#define INNER_PENALTY 0.08  /* a feature of which nothing shows that users can reach it */

const char *tc_need_name(TcNeed need)
{
    static const char *const names[] = {"security", "break", "harm", "new", "gain", "none"};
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

static bool says(const TcPlanRules *rules, TcRule rule, const TcStory *story)
{
    bool found = tc_rule_matches(rules, rule, story->title) ||
                 tc_rule_matches(rules, rule, story->why) ||
                 tc_rule_matches(rules, rule, story->gist);
    for (guint i = 0; !found && i < story->run->len; i++)
        found = tc_rule_matches(rules, rule, story->run->pdata[i]);
    return found;
}

TcNeed tc_story_need(const TcPlanRules *rules, const TcStory *story)
{
    if (story->kind == TC_KIND_SECURITY)
        return TC_NEED_SECURITY;
    if (tc_story_is_routine(story))
        return TC_NEED_NONE;
    if (tc_story_needs_notice(story))
        return TC_NEED_BREAK;
    if (!tc_kind_is_news(story->kind) || !story->touches_source)
        return TC_NEED_NONE;
    bool adds = story->kind == TC_KIND_FEATURE;
    if ((story->kind == TC_KIND_FIX || story->kind_is_guess) && story->score >= MIN_HARM_SCORE &&
        says(rules, TC_RULE_HARM, story))
        return TC_NEED_HARM;
    if (adds && story->score >= MIN_NEW_SCORE &&
        (story->new_symbols->len || story->announcement.text || says(rules, TC_RULE_USABLE, story)))
        return TC_NEED_NEW;
    return story->gain ? TC_NEED_GAIN : TC_NEED_NONE;
}

/* In thousandths, since a page keeps three decimals of a score. Up to TC_NEED_HARM the order of
 * needs is strict. After it a need is a lead of some points, so that a crash can pass a trifle. */
static int worth_of(const TcNews *news)
{
    double worth = news->story->score;
    if (news->need <= TC_NEED_HARM)
        worth += 2 * (TC_NEED_NEW - news->need);
    else if (news->need != TC_NEED_NONE)
        worth += NEWS_BONUS + NEED_BONUS;
    else if (tc_kind_is_news(news->story->kind))
        worth += NEWS_BONUS;
    if (news->story->issues->len && tc_kind_is_news(news->story->kind))
        worth += REPORTED_BONUS;
    if (news->need == TC_NEED_NONE && news->story->kind == TC_KIND_FEATURE)
        worth -= INNER_PENALTY;
    if (news->need == TC_NEED_NONE && news->story->kind_is_guess)
        worth -= GUESS_PENALTY;
    return (int)(worth * 1000 + 0.5);
}

static int compare_news(gconstpointer a, gconstpointer b)
{
    const TcNews *first = a, *second = b;
    int difference = worth_of(second) - worth_of(first);
    return difference ? difference : tc_story_compare_rank(&first->story, &second->story);
}

GArray *tc_news_ranked(const TcPlanRules *rules, const GPtrArray *stories)
{
    GArray *ranked = g_array_sized_new(false, false, sizeof(TcNews), stories->len);
    for (guint i = 0; i < stories->len; i++) {
        TcNews news = {stories->pdata[i], tc_story_need(rules, stories->pdata[i])};
        g_array_append_val(ranked, news);
    }
    g_array_sort(ranked, compare_news);
    return ranked;
}
