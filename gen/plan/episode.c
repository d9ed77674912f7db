#include "plan/episode.h"
#include "base/text.h"
#include "plan/mention.h"
#include "plan/themes.h"

enum {
    LONG_STORY_WORDS = 70, /* while the show is short */
    STORY_WORDS = 40,
    FRAME_WORDS = 10, /* the host's, around a story */
    COMPANION_WORDS = 9,
    EXPLAINED_WORDS = 25,
    BRIEF_WORDS = 44,
    MIN_BRIEFS = 4,        /* however long the show is */
    FULL_SHOW_WORDS = 760, /* with the opening and the close, about 900 */
    QUIET_COMMITS = 5,     /* only such a day has time for upkeep */
    MIN_CHAPTER_WORDS = 10,
    SHORT_SHOW_WORDS = 140,
    AIRING_WORDS = 400, /* with the opening and the close, three minutes */
    MAX_WARNINGS = 6,
    MAX_NEWCOMERS = 3,
    MAX_BACKSTAGE = 2,
    MAX_REVERTS = 6,
    TOP_STORIES = 3, /* these get a chapter, whether or not their authors explain them */
    BULLETIN_COMMITS = 3,
    BUSY_COMMITS = 24, /* such a day gets a show as long as a week's */
    MINOR_SHARE = 4,   /* a commit is a detail of one with this many times its lines */
};

/* Of a story's worth. */
#define CHAPTER_WORTH 0.69

typedef struct {
    guint features, briefs;
    size_t chapter_words; /* past these, only what users must know gets a chapter */
} Length;

static const Length daily_length = {7, 14, 400}, long_length = {8, 16, 480};

typedef struct {
    TcEpisode *episode;
    Length length;
    GArray *ranked;      /* TcNews */
    GHashTable *waiting; /* the stories that could still be told */
    GHashTable *themes;  /* a story to its TcTheme */
    GHashTable *needs;   /* a story to its TcNeed */
} Planner;

static void free_segment(void *data)
{
    TcSegment *segment = data;
    g_free(segment->name);
    g_ptr_array_unref(segment->companions);
    tc_passage_clear(&segment->passage);
    tc_passage_clear(&segment->second);
    g_free(segment);
}

static TcNeed need_of(const Planner *planner, const TcStory *story)
{
    return (TcNeed)GPOINTER_TO_INT(g_hash_table_lookup(planner->needs, story));
}

static TcSegment *add_segment(Planner *planner, GPtrArray *section, TcStory *story)
{
    TcSegment *segment = g_new(TcSegment, 1);
    *segment = (TcSegment){story, need_of(planner, story), .companions = g_ptr_array_new()};
    g_ptr_array_add(section, segment);
    planner->episode->words += FRAME_WORDS + tc_text_count_words(story->title);
    g_hash_table_remove(planner->waiting, story);
    return segment;
}

/* What has a consequence or a place of its own is told by itself, and tests and the like do not
 * crowd the news. */
static bool goes_with(const Planner *planner, const TcStory *head, const TcStory *other)
{
    TcNeed need = need_of(planner, other);
    if (head->home.name != other->home.name)
        return false;
    if (tc_story_repeats(other, head))
        return need != TC_NEED_SECURITY && !other->notices->len;
    if (need <= TC_NEED_HARM || need == TC_NEED_GAIN || need == TC_NEED_FAILURE ||
        tc_subject_is_sentence(other) ||
        (other->scope && g_ascii_strcasecmp(other->scope, head->scope ? head->scope : "") != 0))
        return false;
    return tc_kind_is_news(other->kind) || !tc_kind_is_news(head->kind) || need != TC_NEED_NONE ||
           (head->series && g_strcmp0(head->series, other->series) == 0);
}

/* The commit that stands for a piece of work: the best, unless that is a detail of another. */
static TcStory *head_of(const Planner *planner, TcStory *best)
{
    const TcTheme *theme = g_hash_table_lookup(planner->themes, best);
    for (guint i = 0; theme && i < theme->stories->len; i++) {
        TcStory *other = theme->stories->pdata[i];
        if (best->added >= 0 && other->added > MINOR_SHARE * (best->added + best->deleted) &&
            need_of(planner, other) <= need_of(planner, best) && other->touches_source &&
            tc_kind_is_news(other->kind) && g_hash_table_contains(planner->waiting, other) &&
            goes_with(planner, other, best))
            return other;
    }
    return best;
}

static void take_companions(Planner *planner, TcSegment *segment, bool in_full)
{
    TcEpisode *episode = planner->episode;
    const TcTheme *theme = g_hash_table_lookup(planner->themes, segment->story);
    const TcStory *best = NULL;
    for (guint i = 0; theme && i < theme->stories->len; i++) {
        TcStory *other = theme->stories->pdata[i];
        if (!goes_with(planner, segment->story, other) ||
            !g_hash_table_remove(planner->waiting, other))
            continue;
        g_ptr_array_add(segment->companions, other);
        if (!best && !tc_story_repeats(other, segment->story))
            best = other;
    }
    if (!best)
        return;
    segment->name = g_strdup(theme->name);
    if (in_full && need_of(planner, best) != TC_NEED_NONE && tc_is_speakable(best->title) &&
        !tc_subject_is_sentence(best))
        segment->second = tc_passage_choose(episode->rules, best, EXPLAINED_WORDS);
    episode->words +=
        (size_t)COMPANION_WORDS * MIN(segment->companions->len, 3) + segment->second.words;
}

/* A `budget` of 0 tells it in one line. */
static void tell(Planner *planner, GPtrArray *section, TcStory *story, size_t budget)
{
    TcEpisode *episode = planner->episode;
    TcSegment *segment = add_segment(planner, section, story);
    if (budget)
        segment->passage = tc_passage_choose(
            episode->rules, story, episode->words < SHORT_SHOW_WORDS ? LONG_STORY_WORDS : budget);
    episode->words += segment->passage.words;
    episode->lead = episode->lead ? episode->lead : story;
    take_companions(planner, segment, budget > 0);
}

/* Work that is wholly reverted within the episode is told only as its revert. */
static void plan_reverts(Planner *planner)
{
    TcEpisode *episode = planner->episode;
    for (guint i = 0; i < episode->undoings->len; i++) {
        const TcRevert *revert = episode->undoings->pdata[i];
        TcStory *story = revert->revert;
        bool has_room = episode->reverts->len < MAX_REVERTS;
        TcSegment *segment = has_room ? add_segment(planner, episode->reverts, story) : NULL;
        g_hash_table_remove(planner->waiting, story);
        for (guint j = 0; j < revert->targets->len; j++)
            if (g_hash_table_remove(planner->waiting, revert->targets->pdata[j]) && segment)
                g_ptr_array_add(segment->companions, revert->targets->pdata[j]);
        if (!segment)
            continue;
        segment->revert = revert;
        if (episode->reverts->len <= TC_EXPLAINED_REVERTS && story->reason &&
            tc_is_speakable(story->reason)) {
            segment->passage.opening = g_strdup(story->reason);
            episode->words += tc_text_count_words(story->reason);
        }
    }
}

static size_t speakable_words(const Planner *planner, const TcStory *story)
{
    TcPassage passage = tc_passage_choose(planner->episode->rules, story, STORY_WORDS);
    size_t words = passage.words;
    tc_passage_clear(&passage);
    return words;
}

typedef bool (*Suits)(const Planner *planner, const TcNews *news);

static bool suits_warning(const Planner *planner G_GNUC_UNUSED, const TcNews *news)
{
    return tc_need_is_warning(news->need);
}

/* Whether its title says nothing, and its author little more. */
static bool is_mute(const Planner *planner, const TcStory *story)
{
    return tc_rule_matches(planner->episode->rules, TC_RULE_VAGUE, story->subject) &&
           !story->notices->len && !speakable_words(planner, story);
}

static bool suits_feature(const Planner *planner, const TcNews *news)
{
    const TcEpisode *episode = planner->episode;
    if (news->need == TC_NEED_NONE && is_mute(planner, news->story))
        return !episode->lead && (!news->story->kind || tc_kind_is_news(news->story->kind));
    if (!episode->lead || news->need <= TC_NEED_HARM || episode->stories->len <= BULLETIN_COMMITS)
        return true;
    if (news->need != TC_NEED_NONE)
        return episode->features->len < TOP_STORIES || speakable_words(planner, news->story) > 0;
    TcKind kind = tc_story_stated_kind(news->story);
    bool is_felt = kind == TC_KIND_FIX || kind == TC_KIND_PERFORMANCE || news->story->why ||
                   !tc_story_is_inner(episode->rules, news->story);
    if (!tc_kind_is_news(news->story->kind) || news->is_upkeep || !is_felt ||
        news->worth < CHAPTER_WORTH)
        return false;
    if (episode->features->len < TOP_STORIES)
        return true;
    return episode->words < planner->length.chapter_words &&
           speakable_words(planner, news->story) >= MIN_CHAPTER_WORDS;
}

/* While there is room, whatever changes what users run has a line. */
static bool suits_brief(const Planner *planner, const TcNews *news)
{
    const TcStory *story = news->story;
    const TcEpisode *episode = planner->episode;
    if (episode->words > FULL_SHOW_WORDS && episode->briefs->len >= MIN_BRIEFS)
        return false;
    if (news->need != TC_NEED_NONE)
        return true;
    if (!tc_is_speakable(story->title) || is_mute(planner, story))
        return false;
    /* Its author would not call a dependency's update a feature or a fix for nothing. */
    if (story->bump.name || news->is_upkeep)
        return story->bump.name && tc_kind_is_news(tc_story_stated_kind(story));
    if (tc_kind_is_news(story->kind))
        return !story->kind_is_guess || story->run_source ||
               !tc_story_is_inner(episode->rules, story);
    /* A build is users' concern where one of them met its fault, or it gains an option. */
    if (story->kind == TC_KIND_BUILD && (story->issues->len || story->new_symbols->len))
        return true;
    if (story->touches_source && story->kind == TC_KIND_REFACTOR &&
        (story->effects->len || (story->kind_is_guess && story->run_source) ||
         tc_rule_matches(episode->rules, TC_RULE_USABLE, story->subject)))
        return true;
    return episode->stories->len <= QUIET_COMMITS && story->kind != TC_KIND_CHORE &&
           story->kind != TC_KIND_TEST && story->kind != TC_KIND_DEPENDENCY;
}

static bool suits_backstage(const Planner *planner, const TcNews *news)
{
    const TcEpisode *episode = planner->episode;
    return episode->stories->len <= QUIET_COMMITS && episode->words < SHORT_SHOW_WORDS &&
           news->story->kind != TC_KIND_CHORE && news->story->kind != TC_KIND_TEST &&
           (news->is_upkeep || !tc_kind_is_news(news->story->kind)) &&
           speakable_words(planner, news->story) >= EXPLAINED_WORDS;
}

static bool is_heard(const GPtrArray *section, const char *name)
{
    for (guint i = 0; i < section->len; i++)
        if (tc_strings_contain(((const TcSegment *)section->pdata[i])->story->authors, name))
            return true;
    return false;
}

static bool suits_welcome(const Planner *planner, const TcNews *news)
{
    const TcEpisode *episode = planner->episode;
    const TcStory *story = news->story;
    const char *name = story->authors->len == 1 ? story->authors->pdata[0] : NULL;
    return name && tc_is_sayable_name(name) && tc_strings_contain(story->newcomers, name) &&
           tc_is_speakable(story->title) && !is_mute(planner, story) &&
           !is_heard(episode->warnings, name) && !is_heard(episode->features, name) &&
           !is_heard(episode->briefs, name) && !is_heard(episode->backstage, name) &&
           !is_heard(episode->shout_outs, name);
}

static void fill(Planner *planner, GPtrArray *section, guint size, Suits suits, size_t budget)
{
    for (guint i = 0; i < planner->ranked->len && section->len < size; i++) {
        const TcNews *news = &g_array_index(planner->ranked, TcNews, i);
        if (g_hash_table_contains(planner->waiting, news->story) && suits(planner, news))
            tell(planner, section, head_of(planner, news->story), budget);
    }
}

/* While there is room, a one-liner gets the sentence of its author's that tells most. */
static void explain_briefs(TcEpisode *episode)
{
    for (guint i = 0; i < episode->briefs->len; i++) {
        TcSegment *segment = episode->briefs->pdata[i];
        bool is_wanted = episode->words < FULL_SHOW_WORDS ||
                         tc_subject_is_sentence(segment->story) ||
                         (i < MIN_BRIEFS && segment->need != TC_NEED_NONE);
        if (!is_wanted || segment->companions->len || tc_story_is_slight(segment->story))
            continue;
        segment->passage = tc_passage_gist(episode->rules, segment->story, BRIEF_WORDS);
        episode->words += segment->passage.words;
    }
}

/* 2 for one place, 1 for one of several repositories, else 0. */
static int nearness(const TcSegment *one, const TcSegment *other)
{
    if (g_strcmp0(one->story->home.name, other->story->home.name) != 0)
        return 0;
    return one->story->scope && g_strcmp0(one->story->scope, other->story->scope) == 0
               ? 2
               : one->story->home.name != NULL;
}

/* The one-liners of one place follow each other, so that the host names it once. */
static void gather_places(GPtrArray *briefs)
{
    for (guint i = 1; i < briefs->len; i++) {
        guint nearest = i;
        for (guint j = i + 1; j < briefs->len; j++)
            if (nearness(briefs->pdata[i - 1], briefs->pdata[j]) >
                nearness(briefs->pdata[i - 1], briefs->pdata[nearest]))
                nearest = j;
        g_ptr_array_insert(briefs, (gint)i, g_ptr_array_steal_index(briefs, nearest));
    }
}

static void list_told(const Planner *planner)
{
    TcEpisode *episode = planner->episode;
    const GPtrArray *sections[] = {episode->warnings,  episode->features,   episode->briefs,
                                   episode->backstage, episode->shout_outs, episode->reverts};
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        for (guint j = 0; j < sections[i]->len; j++) {
            const TcSegment *segment = sections[i]->pdata[j];
            g_ptr_array_add(episode->told, segment->story);
            g_ptr_array_extend(episode->told, segment->companions, NULL, NULL);
        }
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < episode->told->len; i++)
        g_hash_table_add(told, episode->told->pdata[i]);
    for (guint i = 0; i < planner->ranked->len; i++) {
        TcStory *story = g_array_index(planner->ranked, TcNews, i).story;
        if (!g_hash_table_contains(told, story))
            g_ptr_array_add(episode->remainder, story);
    }
}

/* The TcThemes of the stories that wait, entered in `planner->themes`. */
static GPtrArray *find_themes(Planner *planner)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (guint i = 0; i < planner->ranked->len; i++) {
        TcStory *story = g_array_index(planner->ranked, TcNews, i).story;
        if (g_hash_table_contains(planner->waiting, story))
            g_ptr_array_add(waiting, story);
    }
    GPtrArray *themes = tc_themes_find(planner->episode->rules, waiting, TC_THEMES_TIGHT, NULL);
    for (guint i = 0; i < themes->len; i++) {
        TcTheme *theme = themes->pdata[i];
        for (guint j = 0; j < theme->stories->len; j++)
            g_hash_table_insert(planner->themes, theme->stories->pdata[j], theme);
    }
    return themes;
}

TcEpisode *tc_episode_plan(const TcPlanRules *rules, const GPtrArray *stories, bool weekly)
{
    TcEpisode *episode = g_new(TcEpisode, 1);
    *episode = (TcEpisode){
        .rules = rules,
        .stories = stories,
        .warnings = g_ptr_array_new_with_free_func(free_segment),
        .features = g_ptr_array_new_with_free_func(free_segment),
        .briefs = g_ptr_array_new_with_free_func(free_segment),
        .backstage = g_ptr_array_new_with_free_func(free_segment),
        .shout_outs = g_ptr_array_new_with_free_func(free_segment),
        .reverts = g_ptr_array_new_with_free_func(free_segment),
        .told = g_ptr_array_new(),
        .remainder = g_ptr_array_new(),
        .undoings = tc_reverts_among(stories),
    };
    g_autoptr(GArray) ranked = tc_news_ranked(rules, stories);
    g_autoptr(GHashTable) waiting = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) theme_of = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) needs = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < ranked->len; i++) {
        const TcNews *news = &g_array_index(ranked, TcNews, i);
        g_hash_table_insert(needs, news->story, GINT_TO_POINTER(news->need));
        if (!tc_story_is_routine(news->story))
            g_hash_table_add(waiting, news->story);
    }
    bool is_long = weekly || stories->len >= BUSY_COMMITS;
    Planner planner = {episode, is_long ? long_length : daily_length, ranked, waiting, theme_of,
                       needs};

    plan_reverts(&planner);
    G_GNUC_UNUSED g_autoptr(GPtrArray) themes =
        find_themes(&planner); /* the planner borrows them */
    fill(&planner, episode->warnings, MAX_WARNINGS, suits_warning, STORY_WORDS);
    fill(&planner, episode->features, planner.length.features, suits_feature, STORY_WORDS);
    fill(&planner, episode->briefs, planner.length.briefs, suits_brief, 0);
    explain_briefs(episode);
    gather_places(episode->briefs);
    fill(&planner, episode->backstage, MAX_BACKSTAGE, suits_backstage, STORY_WORDS);
    fill(&planner, episode->shout_outs, MAX_NEWCOMERS, suits_welcome, 0);
    list_told(&planner);
    if (!episode->lead)
        episode->lead = episode->told->len ? episode->told->pdata[0] : episode->remainder->pdata[0];
    return episode;
}

void tc_episode_free(TcEpisode *episode)
{
    g_ptr_array_unref(episode->warnings);
    g_ptr_array_unref(episode->features);
    g_ptr_array_unref(episode->briefs);
    g_ptr_array_unref(episode->backstage);
    g_ptr_array_unref(episode->shout_outs);
    g_ptr_array_unref(episode->reverts);
    g_ptr_array_unref(episode->told);
    g_ptr_array_unref(episode->remainder);
    g_ptr_array_unref(episode->undoings);
    g_free(episode);
}

bool tc_episode_is_worth_airing(const TcEpisode *episode)
{
    for (guint i = 0; i < episode->features->len; i++)
        if (((const TcSegment *)episode->features->pdata[i])->need <= TC_NEED_CHANGE)
            return true;
    return episode->warnings->len || episode->words >= AIRING_WORDS;
}
