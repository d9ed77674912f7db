#include "plan/episode.h"
#include "base/text.h"
#include "plan/mention.h"

enum {
    BUSY_COMMITS = 10,
    EXPLAINED_WORDS = 25,
    LEAD_WORDS = 90,
    STORY_WORDS = 50,
    WARNING_WORDS = 40,
    FRAME_WORDS = 10, /* the host's, around a story */
    COMPANY_WORDS = 25,
    SHORT_SHOW_WORDS = 110,
    MAX_WARNINGS = 5,
    MAX_SHOUT_OUTS = 3,
    MAX_NEWCOMERS = 5,
    MAX_STREAKS = 2,
    MAX_BACKSTAGE = 2,
    MIN_CHAPTER_WORDS = 12,
    MIN_NEIGHBOURS = 2,
    BULLETIN_COMMITS = 3,
    MAX_REVERTS = 8,

};

#define NOTABLE_SCORE 0.55

typedef struct {
    guint features, briefs;
    size_t chapter_words, line_words; /* past these, the show takes on no more of each */
} Length;

static const Length daily_length = {6, 5, 290, 410}, weekly_length = {8, 8, 560, 750};

typedef struct {
    TcEpisode *episode;
    Length length;
    GPtrArray *waiting;         /* TcStory, best first: what could still be told */
    GHashTable *turns;          /* an author's name to the number of their segments */
    GHashTable *neighbourhoods; /* a story to the GPtrArray of those that share one with it */
    size_t words;               /* roughly, of the segments so far */
} Planner;

static void free_segment(void *data)
{
    TcSegment *segment = data;
    g_ptr_array_unref(segment->companions);
    g_ptr_array_unref(segment->neighbours);
    tc_passage_clear(&segment->passage);
    g_free(segment);
}

static int turns_of(const Planner *planner, const TcStory *story)
{
    return story->authors->len
               ? GPOINTER_TO_INT(g_hash_table_lookup(planner->turns, story->authors->pdata[0]))
               : 0;
}

static TcSegment *add_segment(Planner *planner, GPtrArray *section, TcStory *story)
{
    TcSegment *segment = g_new0(TcSegment, 1);
    segment->story = story;
    segment->companions = g_ptr_array_new();
    segment->neighbours = g_ptr_array_new();
    g_ptr_array_add(section, segment);
    planner->words += FRAME_WORDS + tc_text_count_words(story->title);
    g_ptr_array_remove(planner->waiting, story);
    return segment;
}

static void count_turn(Planner *planner, const TcStory *story)
{
    for (guint i = 0; i < story->authors->len; i++) {
        char *name = story->authors->pdata[i];
        int turns = GPOINTER_TO_INT(g_hash_table_lookup(planner->turns, name));
        g_hash_table_insert(planner->turns, name, GINT_TO_POINTER(turns + 1));
    }
}

/* A `budget` of 0 tells it in one line, and then only its namesakes go with it. */
static void tell(Planner *planner, GPtrArray *section, TcStory *story, size_t budget)
{
    TcSegment *segment = add_segment(planner, section, story);
    count_turn(planner, story);
    if (budget)
        segment->passage = tc_passage_choose(planner->episode->rules, story, budget);
    planner->words += segment->passage.words;
    for (guint i = 0; i < planner->waiting->len;) {
        TcStory *other = planner->waiting->pdata[i];
        bool joins = budget ? tc_stories_share_thread(story, other) &&
                                  !tc_story_needs_notice(other) && !tc_story_is_urgent(other)
                            : g_strcmp0(story->title, other->title) == 0;
        if (joins)
            g_ptr_array_add(segment->companions, g_ptr_array_steal_index(planner->waiting, i));
        else
            i++;
    }
}

/* Work that is reverted within the episode is told only as its revert. */
static void plan_reverts(Planner *planner)
{
    TcEpisode *episode = planner->episode;
    for (guint i = 0; i < episode->stories->len; i++) {
        TcStory *story = episode->stories->pdata[i];
        if (!tc_story_takes_back(story))
            continue;
        TcSegment *segment = episode->reverts->len < MAX_REVERTS
                                 ? add_segment(planner, episode->reverts, story)
                                 : NULL;
        g_ptr_array_remove(planner->waiting, story);
        for (guint j = 0; j < i; j++) {
            TcStory *target = episode->stories->pdata[j];
            if (tc_story_links_to(story, target, TC_REVERTS) &&
                g_ptr_array_remove(planner->waiting, target) && segment)
                g_ptr_array_add(segment->companions, target);
        }
        if (!segment || episode->reverts->len > TC_EXPLAINED_REVERTS)
            continue;
        if (story->reason && tc_is_speakable(story->reason)) {
            segment->passage.opening = g_strdup(story->reason);
            planner->words += tc_text_count_words(story->reason);
        }
    }
}

static size_t speakable_words(const Planner *planner, const TcStory *story, size_t budget)
{
    TcPassage passage = tc_passage_choose(planner->episode->rules, story, budget);
    size_t words = passage.words;
    tc_passage_clear(&passage);
    return words;
}

/* Its score, and a little more as the best of several by one hand in one place. */
static double weight_of(const Planner *planner, const TcStory *story)
{
    const GPtrArray *shared = g_hash_table_lookup(planner->neighbourhoods, story);
    bool heads = shared && shared->pdata[0] == story && shared->len > MIN_NEIGHBOURS;
    return story->score * (heads ? 1 + 0.025 * MIN(shared->len, 8) : 1);
}

/* A busy day is led by a commit that explains itself, and a quiet one by its news, explained or
 * not. */
static int claim_to_lead(const Planner *planner, const TcStory *story)
{
    bool busy = planner->episode->stories->len >= BUSY_COMMITS;
    bool explained = tc_story_run_words(story) >= EXPLAINED_WORDS;
    if (tc_story_names_advisory(story) || tc_story_declares_break(story) ||
        (tc_story_is_urgent(story) && (explained || !busy)))
        return 16;
    return (busy && explained) * 8 + tc_kind_is_news(story->kind) * 4 + story->touches_source * 2;
}

/* Between equal claims, the weightier story wins unless another has much more to say. */
static TcStory *choose_lead(const Planner *planner)
{
    TcStory *lead = NULL;
    double best = -1;
    for (guint i = 0; i < planner->waiting->len; i++) {
        TcStory *story = planner->waiting->pdata[i];
        int claim = claim_to_lead(planner, story);
        double weight = weight_of(planner, story);
        if (claim + weight <= best)
            continue;
        size_t words = speakable_words(planner, story, LEAD_WORDS);
        double worth = claim + weight * (0.65 + 0.35 * MIN(words, STORY_WORDS) / STORY_WORDS);
        if (worth > best) {
            best = worth;
            lead = story;
        }
    }
    return lead;
}

static void plan_opening(Planner *planner)
{
    TcEpisode *episode = planner->episode;
    TcStory *lead = episode->lead = choose_lead(planner);
    if (!lead)
        return;
    tell(planner, tc_story_needs_notice(lead) ? episode->warnings : episode->features, lead,
         LEAD_WORDS);
    for (guint i = 0; i < planner->waiting->len && episode->warnings->len < MAX_WARNINGS;) {
        TcStory *story = planner->waiting->pdata[i];
        if (tc_story_needs_notice(story)) {
            tell(planner, episode->warnings, story, WARNING_WORDS);
            i = 0;
        } else {
            i++;
        }
    }
}

typedef bool (*Suits)(const Planner *planner, const TcStory *story);

/* The best story that suits. Each turn that an author has had counts against their next. */
static TcStory *next_best(const Planner *planner, Suits suits)
{
    TcStory *best = NULL;
    double best_worth = -1;
    for (guint i = 0; i < planner->waiting->len; i++) {
        TcStory *story = planner->waiting->pdata[i];
        double worth = weight_of(planner, story) / (1 + 0.08 * turns_of(planner, story)) +
                       tc_kind_is_news(story->kind) + 2 * tc_story_is_urgent(story);
        if (worth > best_worth && suits(planner, story)) {
            best = story;
            best_worth = worth;
        }
    }
    return best;
}

static bool suits_feature(const Planner *planner, const TcStory *story)
{
    return planner->episode->stories->len <= BULLETIN_COMMITS ||
           (tc_kind_is_news(story->kind) &&
            speakable_words(planner, story, STORY_WORDS) >= MIN_CHAPTER_WORDS);
}

static bool suits_brief(const Planner *planner, const TcStory *story)
{
    bool has_room = planner->words < SHORT_SHOW_WORDS && story->kind != TC_KIND_CHORE;
    bool matters = tc_kind_is_news(story->kind) || story->score >= NOTABLE_SCORE || has_room;
    return tc_story_is_urgent(story) || (matters && tc_is_speakable(story->title));
}

static bool suits_backstage(const Planner *planner, const TcStory *story)
{
    return !tc_kind_is_news(story->kind) && story->kind != TC_KIND_CHORE &&
           speakable_words(planner, story, STORY_WORDS) >= EXPLAINED_WORDS;
}

static bool suits_shout_out(const Planner *planner, const TcStory *story)
{
    return story->authors->len && !turns_of(planner, story) && story->past_tense &&
           story->kind != TC_KIND_CHORE && tc_is_speakable(story->title);
}

static bool suits_welcome(const Planner *planner, const TcStory *story)
{
    for (guint i = 0; i < story->newcomers->len; i++)
        if (tc_strings_contain(story->authors, story->newcomers->pdata[i]) &&
            !g_hash_table_contains(planner->turns, story->newcomers->pdata[i]))
            return true;
    return false;
}

static void fill(Planner *planner, GPtrArray *section, guint size, Suits suits, size_t budget)
{
    size_t limit = budget ? planner->length.chapter_words : planner->length.line_words;
    if (suits == suits_welcome)
        limit = G_MAXSIZE;
    TcStory *story;
    while (section->len < size && planner->words < limit && (story = next_best(planner, suits)))
        tell(planner, section, story, budget);
}

/* Those that still wait, best first. The caller unrefs the array. */
static GPtrArray *neighbours_of(const Planner *planner, const TcStory *story)
{
    GPtrArray *neighbours = g_ptr_array_new();
    const GPtrArray *shared = g_hash_table_lookup(planner->neighbourhoods, story);
    for (guint i = 0; shared && shared->len > MIN_NEIGHBOURS && i < planner->waiting->len; i++) {
        TcStory *other = planner->waiting->pdata[i];
        if (other != story && g_hash_table_lookup(planner->neighbourhoods, other) == shared)
            g_ptr_array_add(neighbours, other);
    }
    return neighbours;
}

/* An area is a loose bond, so stories that share no more than that get their own chance first. */
static void gather_neighbours(Planner *planner, const GPtrArray *section, bool scoped_only)
{
    for (guint i = 0; i < section->len; i++) {
        TcSegment *segment = section->pdata[i];
        g_autoptr(GPtrArray) neighbours = neighbours_of(planner, segment->story);
        if (segment->companions->len || neighbours->len < MIN_NEIGHBOURS ||
            (scoped_only && !segment->story->scope))
            continue;
        g_ptr_array_extend(segment->neighbours, neighbours, NULL, NULL);
        planner->words += COMPANY_WORDS;
        for (guint j = 0; j < neighbours->len; j++)
            g_ptr_array_remove(planner->waiting, neighbours->pdata[j]);
    }
}

static void plan_briefs(Planner *planner)
{
    gather_neighbours(planner, planner->episode->features, true);
    for (guint size = 1; size <= planner->length.briefs; size++) {
        fill(planner, planner->episode->briefs, size, suits_brief, 0);
        gather_neighbours(planner, planner->episode->briefs, true);
    }
}

static bool suits_streak(const Planner *planner, const TcStory *story)
{
    if (!tc_kind_is_news(story->kind))
        return false;
    g_autoptr(GPtrArray) neighbours = neighbours_of(planner, story);
    return neighbours->len >= MIN_NEIGHBOURS && tc_is_speakable(story->title);
}

/* Many commits by one hand in one place are news together, though none is by itself. */
static void plan_streaks(Planner *planner)
{
    TcEpisode *episode = planner->episode;
    gather_neighbours(planner, episode->features, false);
    for (int i = 0; i < MAX_STREAKS; i++) {
        gather_neighbours(planner, episode->briefs, false);
        fill(planner, episode->briefs, episode->briefs->len + 1, suits_streak, 0);
    }
    gather_neighbours(planner, episode->briefs, false);
}

/* It gets a chapter only when the news leaves room. */
static void plan_backstage(Planner *planner)
{
    for (guint size = 1; size <= MAX_BACKSTAGE; size++) {
        fill(planner, planner->episode->backstage, size, suits_backstage, STORY_WORDS);
        gather_neighbours(planner, planner->episode->backstage, false);
    }
}

static void list_told(TcEpisode *episode)
{
    const GPtrArray *sections[] = {episode->warnings,  episode->features,   episode->briefs,
                                   episode->backstage, episode->shout_outs, episode->reverts};
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        for (guint j = 0; j < sections[i]->len; j++) {
            const TcSegment *segment = sections[i]->pdata[j];
            g_ptr_array_add(episode->told, segment->story);
            g_ptr_array_extend(episode->told, segment->companions, NULL, NULL);
            g_ptr_array_extend(episode->told, segment->neighbours, NULL, NULL);
        }
    for (guint i = 0; i < episode->told->len; i++)
        g_ptr_array_remove(episode->remainder, episode->told->pdata[i]);
}

static GHashTable *map_neighbourhoods(const GPtrArray *stories)
{
    GHashTable *map = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < stories->len; i++) {
        char *key = tc_story_neighbourhood(stories->pdata[i]);
        if (!key)
            continue;
        GPtrArray *shared = g_hash_table_lookup(by_key, key);
        shared = shared ? g_ptr_array_ref(shared) : g_ptr_array_new();
        g_ptr_array_add(shared, stories->pdata[i]);
        g_hash_table_insert(by_key, key, shared);
        g_hash_table_insert(map, stories->pdata[i], shared);
    }
    return map;
}

TcEpisode *tc_episode_plan(const TcPassageRules *rules, const GPtrArray *stories, bool weekly)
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
        .remainder = tc_stories_ranked(stories),
    };
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (guint i = 0; i < episode->remainder->len; i++) {
        TcStory *story = episode->remainder->pdata[i];
        if (!tc_story_is_routine(story) || tc_story_is_urgent(story))
            g_ptr_array_add(waiting, story);
    }
    g_autoptr(GHashTable) turns = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) neighbourhoods = map_neighbourhoods(waiting);
    Planner planner = {
        episode, weekly ? weekly_length : daily_length, waiting, turns, neighbourhoods, 0};

    plan_reverts(&planner);
    plan_opening(&planner);
    fill(&planner, episode->features, planner.length.features, suits_feature, STORY_WORDS);
    plan_briefs(&planner);
    fill(&planner, episode->shout_outs, MAX_NEWCOMERS, suits_welcome, 0);
    plan_streaks(&planner);
    plan_backstage(&planner);
    fill(&planner, episode->shout_outs, MAX_SHOUT_OUTS, suits_shout_out, 0);
    list_told(episode);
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
    g_free(episode);
}
