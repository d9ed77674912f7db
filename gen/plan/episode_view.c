#include "plan/episode_view.h"
#include "base/text.h"
#include "plan/grouping.h"
#include "plan/mention.h"

enum {
    BULLETIN_COMMITS = 2,
    FULL_SHOW_COMMITS = 6,
    MAX_BILLED = 2,
    MAX_KINDS = 3,
    MIN_THREAD = 3,
    MAX_TOPICS = 3,
    MAX_TOPIC_CHARS = 95, /* of all together */
    FORM_CHARS = 11,      /* such as "a fix for" */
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

static const char *area_of(const void *story, const void *data G_GNUC_UNUSED)
{
    return tc_story_area(story);
}

/* A theme is claimed only for an area that took much of the day, and that its titles name. */
static cJSON *thread_view(const TcViewer *viewer)
{
    const GPtrArray *stories = viewer->episode->stories;
    g_autoptr(GPtrArray) areas = tc_group(stories, area_of, NULL, MIN_THREAD, 2);
    const TcGroup *first = areas->pdata[0], *second = areas->len > 1 ? areas->pdata[1] : NULL;
    guint size = first->items->len, runner_up = second && second->name ? second->items->len : 0;
    if (!first->name || size * 3 < stories->len || size == runner_up || size == stories->len)
        return cJSON_CreateFalse();
    const char *name = tc_areas_name(tc_editor_areas(viewer->editor), first->name);
    const char *scope = NULL;
    guint named = 0;
    for (guint i = 0; i < size; i++) {
        const TcStory *story = first->items->pdata[i];
        if (story->touches_source && story->scope &&
            g_ascii_strncasecmp(story->scope, name, strlen(name)) == 0) {
            scope = story->scope;
            named++;
        }
    }
    if (!scope || named * 2 < size)
        return cJSON_CreateFalse();
    cJSON *view = cJSON_CreateObject();
    cJSON *theme = tc_json_set(view, "theme", tc_count_view(size));
    tc_json_set_string(theme, "name", name);
    /* A capital does not make a word of a name from the code. */
    tc_json_take_string(theme, "code",
                        g_ascii_islower(*scope) ? g_strndup(scope, strlen(name)) : NULL);
    tc_view_set_home(view, ((const TcStory *)first->items->pdata[0])->home);
    return view;
}

static void add_occasion(const TcViewer *viewer, cJSON *view)
{
    const TcEpisodeSetting *setting = viewer->setting;
    const GPtrArray *stories = viewer->episode->stories;
    guint late = 0;
    TcDay oldest = setting->last;
    for (guint i = 0; i < stories->len; i++) {
        TcDay day = ((const TcStory *)stories->pdata[i])->day;
        late += setting->gathers ? day <= setting->previous : day < setting->first;
        oldest = MIN(oldest, day);
    }
    g_autoptr(GPtrArray) people = tc_stories_people(stories);
    tc_json_set(view, "date", tc_templates_date(viewer->templates, setting->first));
    tc_json_set_bool(view, "weekly", setting->weekly);

    tc_json_set_bool(view, "bulletin", stories->len <= BULLETIN_COMMITS);
    tc_json_set_bool(view, "routine", !viewer->episode->told->len && !viewer->has_release);
    tc_view_set_count(view, "commits", stories->len);
    tc_view_set_count(view, "late", late);
    tc_view_set_count(view, "people",
                      stories->len >= FULL_SHOW_COMMITS && people->len <= stories->len ? people->len
                                                                                       : 0);
    if (setting->gathers && oldest < setting->first)
        tc_json_set(view, "from", tc_when_view(viewer, oldest));
    else if (!setting->weekly && setting->previous != TC_NO_DAY &&
             setting->previous < setting->first - 1)
        tc_json_set(view, "since", tc_when_view(viewer, setting->previous));
}

static void add_closing(const TcViewer *viewer, cJSON *view)
{
    const TcEpisode *episode = viewer->episode;
    if (episode->stories->len >= FULL_SHOW_COMMITS && episode->told->len > BULLETIN_COMMITS) {
        cJSON *closing = cJSON_AddObjectToObject(view, "closing");
        tc_json_set(closing, "thread", thread_view(viewer));
    }
    if (episode->remainder->len) {
        cJSON *rest = tc_json_set(view, "remainder", tc_count_view(episode->remainder->len));
        tc_json_set(rest, "kinds", tc_kinds_view(episode->remainder, MAX_KINDS, NULL));
        tc_json_set(rest, "groups",
                    tc_kinds_view(episode->remainder, G_MAXUINT, &tc_episode_links));
    }
    cJSON *told = cJSON_AddArrayToObject(view, "told");
    for (guint i = 0; i < episode->told->len; i++)
        cJSON_AddItemToArray(told, tc_mention(episode->told->pdata[i], &tc_episode_links));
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

/* A story's part of the title, and its length; NULL if it has no short name. */
static cJSON *topic_view(const TcViewer *viewer, const TcSegment *segment, size_t *chars)
{
    cJSON *view = tc_story_view(viewer, segment->story);
    bool by_work = segment->name && segment->need > TC_NEED_HARM && strpbrk(segment->name, " -");
    tc_json_set_string(view, "work", by_work ? segment->name : NULL);
    const char *words = by_work ? segment->name : tc_json_string(view, "words", NULL);
    *chars = words ? (size_t)g_utf8_strlen(words, -1) + FORM_CHARS : 0;
    if (!words)
        g_clear_pointer(&view, cJSON_Delete);
    return view;
}

static const char *repository_of(const cJSON *topic)
{
    const cJSON *release = tc_json_get(topic, "release");
    return tc_json_string(release ? release : topic, "repo", NULL);
}

/* Those of one repository follow each other, and the first of them has `opens_repo`. */
static void gather_repositories(cJSON *topics)
{
    const char *last = NULL;
    for (int i = 0; i < cJSON_GetArraySize(topics); i++) {
        int next = i;
        while (last && next < cJSON_GetArraySize(topics) &&
               g_strcmp0(repository_of(cJSON_GetArrayItem(topics, next)), last) != 0)
            next++;
        if (next > i && next < cJSON_GetArraySize(topics))
            cJSON_InsertItemInArray(topics, i, cJSON_DetachItemFromArray(topics, next));
        cJSON *topic = cJSON_GetArrayItem(topics, i);
        tc_json_set_bool(topic, "opens_repo", g_strcmp0(repository_of(topic), last) != 0);
        last = repository_of(topic);
    }
}

/* What names the day: its release, then its first stories. A lead without a short name leaves the
 * title to its headline, as does a story that is alone. */
static void add_topics(const TcViewer *viewer, cJSON *view)
{
    const TcEpisode *episode = viewer->episode;
    g_autoptr(GPtrArray) segments = g_ptr_array_new();
    g_ptr_array_extend(segments, episode->warnings, NULL, NULL);
    g_ptr_array_extend(segments, episode->features, NULL, NULL);
    cJSON *topics = cJSON_AddArrayToObject(view, "topics");
    const cJSON *release = cJSON_GetArrayItem(tc_json_get(view, "releases"), 0);
    /* A package's release names the day only when nothing else does. */
    if (tc_json_string(release, "package", NULL) && segments->len)
        release = NULL;
    if (release)
        tc_json_set(tc_json_append_object(topics), "release", cJSON_Duplicate(release, true));
    size_t total = release ? FORM_CHARS : 0;
    for (guint i = 0; i < segments->len && cJSON_GetArraySize(topics) < MAX_TOPICS; i++) {
        const TcSegment *segment = segments->pdata[i];
        size_t chars;
        g_autoptr(cJSON) topic = topic_view(viewer, segment, &chars);
        if (!topic && !topics->child)
            return;
        bool is_news = segment->need != TC_NEED_NONE || !topics->child ||
                       tc_kind_is_news(tc_story_stated_kind(segment->story));
        if (topic && is_news && (total += chars) <= MAX_TOPIC_CHARS)
            cJSON_AddItemToArray(topics, g_steal_pointer(&topic));
    }
    if (!release && cJSON_GetArraySize(topics) == 1)
        cJSON_DeleteItemFromArray(topics, 0);
    gather_repositories(topics);
    /* A title's shorthand makes no sentence of the host's. */
    bool is_sayable = cJSON_GetArraySize(topics) > 1 && segments->len > MAX_TOPICS;
    for (const cJSON *topic = topics->child; topic; topic = topic->next)
        is_sayable &= tc_json_get(topic, "release") || tc_json_string(topic, "work", NULL) ||
                      tc_json_bool(topic, "certain");
    tc_json_set_bool(view, "preview", is_sayable);
}

/* Once the final version is out, a pre-release has no page, but its commit still marks the day. */
static void add_pre_release(const TcViewer *viewer, cJSON *list)
{
    const GPtrArray *stories = viewer->episode->stories;
    for (guint i = stories->len; i-- > 0 && !list->child;) {
        const TcStory *story = stories->pdata[i];
        char *version = story->housekeeping ? tc_rule_capture(viewer->episode->rules,
                                                              TC_RULE_VERSION, story->subject)
                                            : NULL;
        if (!version)
            continue;
        cJSON *item = tc_citation(story->sha, 0, &tc_episode_links);
        tc_view_set_home(item, story->home);
        tc_json_take_string(item, "version", version);
        tc_json_set_bool(item, "pre_release", true);
        cJSON_AddItemToArray(list, item);
        g_ptr_array_add(viewer->mentions, story->sha);
    }
}

static bool has_only_a_name(const cJSON *release)
{
    return !cJSON_GetArraySize(tc_json_get(release, "headlines")) &&
           !cJSON_IsObject(tc_json_get(release, "breaks")) &&
           !cJSON_IsObject(tc_json_get(release, "advisories"));
}

/* After the first release, those of which there is nothing to tell share one sentence. */
static void gather_releases(cJSON *view, cJSON *releases)
{
    cJSON *second = cJSON_GetArrayItem(releases, 1);
    guint count = 0;
    for (const cJSON *item = second; item; item = item->next)
        count += has_only_a_name(item);
    cJSON *more = cJSON_AddArrayToObject(view, "more_releases");
    for (cJSON *item = second; item && count > 1; item = item->next)
        if (has_only_a_name(item)) {
            tc_json_set_bool(item, "only_named", true);
            cJSON_AddItemToArray(more, cJSON_Duplicate(item, true));
        }
}

static void add_releases(TcViewer *viewer, cJSON *view)
{
    const GPtrArray *releases = viewer->setting->releases;
    cJSON *list = tc_json_set(view, "releases",
                              tc_shipped_view(releases, &tc_episode_links, viewer->episode->told));
    guint i = 0;
    for (cJSON *item = list->child; item; item = item->next) {
        TcDay day = ((const TcShipped *)releases->pdata[i++])->day;
        tc_json_set(item, "when",
                    tc_when_view(viewer, day < viewer->setting->last ? day : TC_NO_DAY));
    }
    tc_shipped_add_mentions(releases, viewer->mentions);
    gather_releases(view, list);
    add_pre_release(viewer, list);
    viewer->has_release = list->child != NULL;
}

cJSON *tc_episode_view(const TcEpisode *episode, const TcEpisodeSetting *setting,
                       const TcEditor *editor, const TcTemplates *templates)
{
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    g_autoptr(GPtrArray) mentions = g_ptr_array_new();
    g_autoptr(GPtrArray) welcomed = g_ptr_array_new();
    TcViewer viewer = {episode,  setting,  editor, templates, terms,
                       mentions, welcomed, NULL,   NULL,      false};
    cJSON *view = cJSON_CreateObject();
    add_releases(&viewer, view);
    add_occasion(&viewer, view);
    add_billing(&viewer, view);
    add_topics(&viewer, view);
    add_section(&viewer, view, "warnings", episode->warnings, tc_chapter_view);
    add_section(&viewer, view, "features", episode->features, tc_chapter_view);
    viewer.last_scope = viewer.last_author = NULL;
    add_section(&viewer, view, "briefs", episode->briefs, tc_line_view);
    add_section(&viewer, view, "backstage", episode->backstage, tc_chapter_view);
    add_section(&viewer, view, "shout_outs", episode->shout_outs, tc_line_view);
    add_section(&viewer, view, "reverts", episode->reverts, tc_revert_view);
    add_closing(&viewer, view);
    tc_json_set_strings(view, "terms", terms);
    tc_json_set_strings(view, "mentions", mentions);
    return view;
}
