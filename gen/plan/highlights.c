#include "plan/highlights.h"
#include "base/text.h"
#include "plan/mention.h"
#include "plan/news.h"
#include "plan/text_blocks.h"

enum {
    MIN_FOR_HIGHLIGHTS = 6,
    CHANGES_A_HIGHLIGHT = 4,
    MAX_HIGHLIGHTS = 6,
    MAX_CANDIDATES = 50, /* the best by score, since reading for news takes time */
    MAX_HIGHLIGHTS_OF_AN_AREA = 2,
    MAX_HEADLINES = 3,
    MAX_HEADLINE_WORDS = 40,
    MAX_UPGRADE_ITEMS = 500,
    LAST_TURN = 4,
};

#define MIN_HIGHLIGHT_SCORE 0.4

/* A rename is a break, or else of something that no release had. */
static bool only_renames(const TcStory *story)
{
    for (guint i = 0; i < story->interface->len; i++)
        if (((const TcInterfaceChange *)story->interface->pdata[i])->change != TC_INTERFACE_RENAMED)
            return false;
    return story->interface->len > 0;
}

/* Also where its author calls it a fix. A title that quotes another is no headline. */
static bool undoes_or_redoes(const TcNoteEntry *entry)
{
    const TcStory *story = entry->story;
    return entry->kind == TC_KIND_REVERT || tc_story_first_link(story, TC_REVERTS) ||
           (tc_story_first_link(story, TC_RELANDS) && g_str_has_suffix(story->subject, "\""));
}

/* Breaks and advisories have sections of their own. */
static bool may_be_highlight(const TcNoteEntry *entry)
{
    return entry->leads
               ? !entry->is_repeat
               : !entry->is_repeat && entry->story->touches_source && !entry->story->bump.name &&
                     !tc_story_is_routine(entry->story) && !only_renames(entry->story) &&
                     entry->story->score >= MIN_HIGHLIGHT_SCORE && tc_kind_is_news(entry->kind) &&
                     !undoes_or_redoes(entry) && !tc_kind_is_warning(entry->kind);
}

typedef struct {
    TcNoteEntry *entry;
    int turn;
    guint place; /* in the order of news */
} Candidate;

/* What users can type comes first; then what is otherwise new or has its manual changed, with harm
 * that is mended; then other fixes. */
static int turn_of(const TcNoteEntry *entry, TcNeed need)
{
    if (entry->leads)
        return 0;
    if (entry->kind == TC_KIND_FEATURE)
        return need == TC_NEED_NEW ? 1 : 2;
    bool is_documented = entry->kind != TC_KIND_FIX && entry->story->announcement.text;
    if (is_documented || need == TC_NEED_HARM || need == TC_NEED_NEW || need == TC_NEED_GAIN)
        return 2;
    return need != TC_NEED_NONE ? 3 : LAST_TURN;
}

static int compare_candidates(gconstpointer a, gconstpointer b)
{
    const Candidate *one = a, *other = b;
    return one->turn != other->turn ? one->turn - other->turn : (int)one->place - (int)other->place;
}

static GArray *rank_candidates(const TcPlanRules *rules, const GPtrArray *entries)
{
    g_autoptr(GPtrArray) stories = g_ptr_array_new();
    g_autoptr(GHashTable) entry_of = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < entries->len; i++) {
        TcNoteEntry *entry = entries->pdata[i];
        TcStory *story = (TcStory *)entry->story;
        if (may_be_highlight(entry) && !g_hash_table_contains(entry_of, story)) {
            g_hash_table_insert(entry_of, story, entry);
            g_ptr_array_add(stories, story);
        }
    }
    g_ptr_array_sort(stories, tc_story_compare_rank);
    for (guint i = stories->len; i-- > MAX_CANDIDATES;)
        if (!((const TcNoteEntry *)g_hash_table_lookup(entry_of, stories->pdata[i]))->leads)
            g_ptr_array_remove_index(stories, i);
    g_autoptr(GArray) ranked = tc_news_ranked(rules, stories);
    GArray *candidates = g_array_new(false, false, sizeof(Candidate));
    for (guint i = 0; i < ranked->len; i++) {
        const TcNews *news = &g_array_index(ranked, TcNews, i);
        TcNoteEntry *entry = g_hash_table_lookup(entry_of, news->story);
        Candidate candidate = {entry, turn_of(entry, news->need), i};
        g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, compare_candidates);
    return candidates;
}

/* Whether `story` would be one too many of its area, or of those that have its scope too. */
static bool crowds(const GPtrArray *chosen, const TcStory *story)
{
    guint alike = 0;
    for (guint i = 0; i < chosen->len; i++) {
        const TcStory *other = ((const TcNoteEntry *)chosen->pdata[i])->story;
        if (tc_story_area(story) && g_strcmp0(other->area, story->area) == 0)
            alike += story->scope && !g_strcmp0(other->scope, story->scope)
                         ? MAX_HIGHLIGHTS_OF_AN_AREA
                         : 1;
    }
    return alike >= MAX_HIGHLIGHTS_OF_AN_AREA;
}

GPtrArray *tc_highlights_choose(const TcPlanRules *rules, const TcNoteEntries *entries, bool anyway)
{
    guint count = entries->entries->len;
    guint room = anyway                       ? MAX_HEADLINES
                 : count < MIN_FOR_HIGHLIGHTS ? 0
                                              : MIN(count / CHANGES_A_HIGHLIGHT, MAX_HIGHLIGHTS);
    GPtrArray *chosen = g_ptr_array_new();
    g_autoptr(GArray) ranked = room ? rank_candidates(rules, entries->entries) : NULL;
    for (guint i = 0; chosen->len < room && i < ranked->len; i++) {
        const Candidate *candidate = &g_array_index(ranked, Candidate, i);
        const TcStory *story = candidate->entry->story;
        bool says_enough = anyway || candidate->turn < LAST_TURN || story->why || story->run->len;
        if (says_enough && !crowds(chosen, story))
            g_ptr_array_add(chosen, candidate->entry);
    }
    return chosen;
}

static void *copy_text(const void *text, G_GNUC_UNUSED void *data)
{
    return g_strdup(text);
}

static void add_change(TcAnnouncement *announcement, const TcInterfaceChange *change,
                       bool is_declared)
{
    if (announcement->upgrade->len >= MAX_UPGRADE_ITEMS)
        return;
    TcUpgradeItem *item =
        tc_announcement_add(announcement, change->breaks ? TC_KIND_BREAKING : TC_KIND_DEPRECATION);
    item->commit = g_strdup(change->commit);
    item->change = g_strdup(tc_interface_verb_name(change->change));
    item->what = g_strdup(tc_interface_change_noun(change));
    item->name = g_strdup(change->name);
    item->before = g_strdup(change->before);
    /* A deprecation's is its own declaration, which would read as its replacement. */
    item->after = change->change == TC_INTERFACE_DEPRECATED ? NULL : g_strdup(change->after);
    item->breaks = g_strdup(tc_breaks_name(change->breaks));
    item->is_warning = !is_declared && change->breaks && change->breaks != TC_BREAKS_SOURCE;
}

static void add_entry(TcAnnouncement *announcement, const TcNoteEntry *entry)
{
    TcUpgradeItem *item = tc_announcement_add(announcement, entry->kind);
    item->title = g_strdup(tc_note_entry_title(entry));
    item->commit = g_strdup(entry->story->sha);
    item->is_warning = entry->is_warning;
    if (tc_note_entry_notes(entry))
        g_ptr_array_extend(item->notes, (GPtrArray *)tc_note_entry_notes(entry), copy_text, NULL);
    for (guint i = 0; item->notes->len == 0 && i < entry->story->notices->len; i++) {
        const TcUpdateNotice *notice = entry->story->notices->pdata[i];
        if (notice->note && entry->kind != TC_KIND_SECURITY)
            g_ptr_array_add(item->notes, g_strdup(notice->note));
    }
    if (entry->declared)
        g_ptr_array_extend(item->advisories, entry->declared->advisories, copy_text, NULL);
    for (guint i = 0; i < entry->changes->len; i++)
        add_change(announcement, entry->changes->pdata[i], entry->is_declared);
}

static void add_own_words(TcAnnouncement *announcement, const char *own_notes)
{
    bool is_cut = false;
    g_autoptr(GPtrArray) blocks = tc_own_notes_quoted(own_notes, &is_cut);
    for (guint i = 0; i < blocks->len; i++) {
        const TcTextBlock *block = blocks->pdata[i];
        tc_advisories_find(block->text, announcement->advisories);
        if (block->is_advisory && block->type == TC_TEXT_ITEM) {
            TcUpgradeItem *item = tc_announcement_add(announcement, TC_KIND_SECURITY);
            item->title = g_strdup(block->text);
            tc_advisories_find(block->text, item->advisories);
        }
        bool is_news =
            block->type == TC_TEXT_ITEM || (block->type == TC_TEXT_PARAGRAPH && i == 0 &&
                                            strchr(".!", block->text[strlen(block->text) - 1]));
        if (is_news && announcement->headlines->len < MAX_HEADLINES &&
            tc_text_count_words(block->text) > 2 &&
            tc_text_count_words(block->text) <= MAX_HEADLINE_WORDS)
            g_ptr_array_add(announcement->headlines, g_strdup(block->text));
    }
    announcement->headlines_quoted = announcement->headlines->len > 0;
}

TcAnnouncement *tc_announce(const TcPlanRules *rules, const TcRelease *release,
                            const TcNoteEntries *entries, const char *own_notes)
{
    TcAnnouncement *announcement = tc_announcement_new();
    g_autoptr(TcVersion) version = release->tag ? tc_version_parse(release->tag) : NULL;
    announcement->version = g_strdup(release->version);
    announcement->package = g_strdup(release->package);
    announcement->pre_release = version && version->pre_release;
    for (guint i = 0; i < entries->entries->len; i++) {
        const TcNoteEntry *entry = entries->entries->pdata[i];
        if (tc_kind_is_warning(entry->kind))
            add_entry(announcement, entry);
        for (guint j = 0; entry->kind == TC_KIND_SECURITY && entry->declared &&
                          j < entry->declared->advisories->len;
             j++)
            tc_advisories_find(entry->declared->advisories->pdata[j], announcement->advisories);
    }
    for (guint i = 0; i < entries->unclaimed->len; i++)
        add_change(announcement, entries->unclaimed->pdata[i], false);
    if (own_notes)
        add_own_words(announcement, own_notes);
    g_autoptr(GPtrArray) chosen = tc_highlights_choose(rules, entries, true);
    for (guint i = 0; !announcement->headlines_quoted && i < chosen->len; i++)
        g_ptr_array_add(announcement->headlines,
                        tc_with_final_names(entries, tc_note_entry_title(chosen->pdata[i])));
    return announcement;
}
