#include "plan/episode_view.h"
#include "base/text.h"
#include "plan/grouping.h"
#include "plan/mention.h"

enum {
    BULLETIN_COMMITS = 2,
    FULL_SHOW_COMMITS = 6,
    MAX_BILLED = 2,
    MAX_KINDS = 5,
    MIN_THREAD = 3,
    MAX_RECALLED_WORDS = 10,
};

typedef cJSON *(*SegmentViewer)(TcViewer *viewer, const TcSegment *segment);

static void add_section(TcViewer *viewer, cJSON *view, const char *key, const GPtrArray *segments,
                        SegmentViewer view_of)
{
    if (!segments->len)
        return;
    cJSON *section = tc_json_set(view, key, tc_count_view(segments->len));
    cJSON *items = cJSON_AddArrayToObject(section, "items");
    for (guint i = 0; i < segments->len; i++)
        cJSON_AddItemToArray(items, view_of(viewer, segments->pdata[i]));
}

static const TcUpdateNotice *named_notice(const TcStory *story)
{
    for (guint i = 0; i < story->notices->len; i++) {
        const TcUpdateNotice *notice = story->notices->pdata[i];
        if (notice->name)
            return notice;
    }
    return NULL;
}

/* The one thing to act on: a security fix, a name to look for, something new to try, or the lead.
 */
static cJSON *focus_view(const TcViewer *viewer)
{
    const TcEpisode *episode = viewer->episode;
    const TcStory *secure = NULL, *warned = NULL, *novel = NULL;
    const GPtrArray *sections[] = {episode->briefs, episode->features, episode->warnings};
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        for (guint j = sections[i]->len; j-- > 0;) {
            const TcStory *story = ((const TcSegment *)sections[i]->pdata[j])->story;
            secure = tc_story_names_advisory(story) ? story : secure;
            warned = named_notice(story) ? story : warned;
            novel = story->new_symbols->len && story->kind == TC_KIND_FEATURE ? story : novel;
        }
    const TcStory *story = secure ? secure : warned ? warned : novel ? novel : episode->lead;
    cJSON *view = tc_story_view(viewer, story);
    tc_view_set_choice(view, "on",
                       secure   ? "security"
                       : warned ? "warning"
                       : novel  ? "symbol"
                                : "reading");
    tc_json_set_bool(view, "recalled",
                     story->past_tense &&
                         tc_text_count_words(story->past_tense) <= MAX_RECALLED_WORDS);
    if (story == warned)
        tc_json_set_string(view, "name", named_notice(warned)->name);
    else if (story == novel)
        tc_json_take_string(view, "name",
                            g_strconcat("`", novel->new_symbols->pdata[0], "`", NULL));
    return view;
}

static const char *area_of(const void *story, const void *data G_GNUC_UNUSED)
{
    return tc_story_area(story);
}

static const char *series_of(const void *story, const void *data G_GNUC_UNUSED)
{
    return ((const TcStory *)story)->series;
}

static const char *kind_of(const void *story, const void *data G_GNUC_UNUSED)
{
    return tc_kind_name(tc_story_stated_kind(story));
}

static cJSON *area_view(const TcViewer *viewer, const TcGroup *group)
{
    cJSON *view = tc_count_view(group->items->len);
    tc_json_set_string(view, "name", tc_areas_name(tc_editor_areas(viewer->editor), group->name));
    return view;
}

/* A theme is claimed only for a series or an area that really took much of the day. */
static cJSON *thread_view(const TcViewer *viewer)
{
    const GPtrArray *stories = viewer->episode->stories;
    g_autoptr(GPtrArray) series = tc_group(stories, series_of, NULL, MIN_THREAD, 1);
    g_autoptr(GPtrArray) areas = tc_group(stories, area_of, NULL, 2, 3);
    const TcGroup *longest = series->pdata[0], *first = areas->pdata[0];
    const TcGroup *second = areas->len > 1 ? areas->pdata[1] : NULL;
    guint runner_up = second && second->name ? second->items->len : 0;
    cJSON *view = cJSON_CreateObject();
    if (longest->name && (!first->name || longest->items->len >= first->items->len)) {
        cJSON *item = tc_json_set(view, "series", tc_story_view(viewer, longest->items->pdata[0]));
        tc_json_set_number(item, "count", longest->items->len);
    } else if (first->name && first->items->len >= MIN_THREAD &&
               first->items->len * 4 >= stories->len && first->items->len > runner_up &&
               first->items->len < stories->len) {
        tc_json_set(view, "theme", area_view(viewer, first));
    } else if (runner_up && first->items->len >= MIN_THREAD) {
        cJSON *busiest = cJSON_AddObjectToObject(view, "busiest");
        tc_json_set(busiest, "first", area_view(viewer, first));
        tc_json_set(busiest, "second", area_view(viewer, second));
    } else {
        g_clear_pointer(&view, cJSON_Delete);
    }
    return view ? view : cJSON_CreateFalse();
}

/* The stories by kind: all kinds with their stories for the notes, or a few counts to be heard. */
static cJSON *kinds_view(const GPtrArray *stories, bool for_notes)
{
    cJSON *list = cJSON_CreateArray();
    g_autoptr(GPtrArray) kinds =
        tc_group(stories, kind_of, NULL, 1, for_notes ? G_MAXUINT : MAX_KINDS);
    for (guint i = 0; i < kinds->len; i++) {
        const TcGroup *group = kinds->pdata[i];
        cJSON *item = tc_count_view(group->items->len);
        cJSON_AddItemToArray(list, item);
        tc_view_set_choice(item, "is", group->name ? group->name : "other");
        cJSON *items = cJSON_AddArrayToObject(item, "items");
        for (guint j = 0; for_notes && j < group->items->len; j++)
            cJSON_AddItemToArray(items, tc_note_view(group->items->pdata[j]));
    }
    return list;
}

static void add_occasion(const TcViewer *viewer, cJSON *view)
{
    const TcEpisodeSetting *setting = viewer->setting;
    const GPtrArray *stories = viewer->episode->stories;
    guint late = 0;
    for (guint i = 0; i < stories->len; i++)
        late += ((const TcStory *)stories->pdata[i])->day < setting->first;
    g_autoptr(GPtrArray) people = tc_stories_people(stories);
    tc_json_set(view, "date", tc_templates_date(viewer->templates, setting->first));
    tc_json_set_bool(view, "weekly", setting->weekly);

    tc_json_set_bool(view, "bulletin", stories->len <= BULLETIN_COMMITS);
    tc_json_set_bool(view, "routine", !viewer->episode->told->len);
    tc_view_set_count(view, "commits", stories->len);
    tc_view_set_count(view, "late", late);
    tc_view_set_count(view, "people",
                      stories->len >= FULL_SHOW_COMMITS && people->len <= stories->len ? people->len
                                                                                       : 0);
    if (!setting->weekly && setting->previous != TC_NO_DAY &&
        setting->previous < setting->first - 1)
        tc_json_set(view, "since", tc_when_view(viewer, setting->previous));
}

static void add_closing(const TcViewer *viewer, cJSON *view)
{
    const TcEpisode *episode = viewer->episode;
    if (episode->stories->len >= FULL_SHOW_COMMITS && episode->told->len > BULLETIN_COMMITS) {
        cJSON *closing = cJSON_AddObjectToObject(view, "closing");
        tc_json_set(closing, "focus", focus_view(viewer));
        tc_json_set(closing, "thread", thread_view(viewer));
    }
    if (episode->remainder->len) {
        cJSON *rest = tc_json_set(view, "remainder", tc_count_view(episode->remainder->len));
        tc_json_set(rest, "kinds", kinds_view(episode->remainder, false));
        tc_json_set(rest, "groups", kinds_view(episode->remainder, true));
    }
    cJSON *told = cJSON_AddArrayToObject(view, "told");
    for (guint i = 0; i < episode->told->len; i++)
        cJSON_AddItemToArray(told, tc_note_view(episode->told->pdata[i]));
}

/* The stories after the lead that the title and the summary may name. */
static void add_billing(const TcViewer *viewer, cJSON *view)
{
    const TcEpisode *episode = viewer->episode;
    tc_json_set(view, "lead", tc_story_view(viewer, episode->lead));
    tc_json_set_bool(view, "revert_leads",
                     episode->lead->kind == TC_KIND_REVERT && !episode->warnings->len &&
                         !episode->features->len);
    cJSON *billed = cJSON_AddArrayToObject(view, "billed");
    const GPtrArray *sections[] = {episode->warnings, episode->features, episode->briefs};
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        for (guint j = 0; j < sections[i]->len && cJSON_GetArraySize(billed) < MAX_BILLED; j++) {
            const TcSegment *segment = sections[i]->pdata[j];
            if (segment->story != episode->lead)
                cJSON_AddItemToArray(billed, tc_story_view(viewer, segment->story));
        }
}

cJSON *tc_episode_view(const TcEpisode *episode, const TcEpisodeSetting *setting,
                       const TcEditor *editor, const TcTemplates *templates)
{
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    g_autoptr(GPtrArray) mentions = g_ptr_array_new();
    g_autoptr(GPtrArray) welcomed = g_ptr_array_new();
    TcViewer viewer = {episode, setting, editor, templates, terms, mentions, welcomed, NULL};
    cJSON *view = cJSON_CreateObject();
    add_occasion(&viewer, view);
    add_billing(&viewer, view);
    add_section(&viewer, view, "warnings", episode->warnings, tc_chapter_view);
    add_section(&viewer, view, "features", episode->features, tc_chapter_view);
    add_section(&viewer, view, "briefs", episode->briefs, tc_line_view);
    add_section(&viewer, view, "backstage", episode->backstage, tc_chapter_view);
    add_section(&viewer, view, "shout_outs", episode->shout_outs, tc_line_view);
    add_section(&viewer, view, "reverts", episode->reverts, tc_revert_view);
    add_closing(&viewer, view);
    tc_json_set_strings(view, "terms", terms);
    tc_json_set_strings(view, "mentions", mentions);
    return view;
}
