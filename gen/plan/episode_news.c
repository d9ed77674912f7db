#include "plan/episode_news.h"
#include "base/pattern.h"
#include "base/text.h"
#include "record/reverts.h"

const char *tc_story_area(const TcStory *story)
{
    bool vague = g_strcmp0(story->area, "other") == 0 || g_strcmp0(story->area, "tree-wide") == 0;
    return vague ? NULL : story->area;
}

bool tc_story_names_advisory(const TcStory *story)
{
    static GRegex *slot;
    const GRegex *id = tc_pattern_once(&slot, "\\b(?:CVE-\\d{4}|GHSA)-\\w{4}", G_REGEX_RAW);
    if (story->kind != TC_KIND_SECURITY)
        return false;
    bool named =
        tc_pattern_matches(id, story->title) || (story->why && tc_pattern_matches(id, story->why));
    for (guint i = 0; i < story->run->len && !named; i++)
        named = tc_pattern_matches(id, story->run->pdata[i]);
    return named;
}

bool tc_story_is_routine(const TcStory *story)
{
    return story->housekeeping || (story->bot && (story->bump.name || !story->touches_source ||
                                                  story->kind == TC_KIND_DEPENDENCY));
}

bool tc_story_takes_back(const TcStory *story)
{
    return story->kind == TC_KIND_REVERT && !tc_story_first_link(story, TC_RELANDS);
}

bool tc_story_is_urgent(const TcStory *story)
{
    return story->kind == TC_KIND_BREAKING || story->kind == TC_KIND_SECURITY;
}

bool tc_stories_share_thread(const TcStory *one, const TcStory *other)
{
    return (one->series && g_strcmp0(one->series, other->series) == 0) ||
           g_strcmp0(one->title, other->title) == 0 || tc_story_links_to(one, other, TC_FOLLOWS) ||
           tc_story_links_to(other, one, TC_FOLLOWS);
}

size_t tc_story_run_words(const TcStory *story)
{
    size_t words = story->subject_opens_run ? tc_text_count_words(story->subject) : 0;
    for (guint i = 0; i < story->run->len; i++)
        words += tc_text_count_words(story->run->pdata[i]);
    return words;
}

bool tc_story_declares_break(const TcStory *story)
{
    for (guint i = 0; i < story->notices->len; i++)
        if (g_strcmp0(((const TcUpdateNotice *)story->notices->pdata[i])->change, "declared") == 0)
            return true;
    return false;
}

char *tc_story_neighbourhood(const TcStory *story)
{
    const char *place = story->scope ? story->scope : tc_story_area(story);
    if (!place || !story->authors->len)
        return NULL;
    return g_strjoin("\n", story->authors->pdata[0], story->scope ? "scope" : "area", place, NULL);
}
