#include "plan/notes.h"
#include "editor/syntax.h"
#include "plan/grouping.h"
#include "plan/news.h"
#include "record/reverts.h"

enum {
    MIN_FOR_HIGHLIGHTS = 6, /* a shorter list is its own summary */
    CHANGES_A_HIGHLIGHT = 4,
    MAX_HIGHLIGHTS = 6,
    MAX_HIGHLIGHTS_OF_AN_AREA = 2,
    MAX_QUOTE_WORDS = 90,
    MIN_FOR_AREAS = 10,
    MIN_AREA = 3,
    MAX_FOLDED_CITATIONS = 10,
};

typedef struct {
    const TcAreas *areas;
    const char *project;
    const TcLinker *linker;
} Notes;

static const TcStory *story_at(const GPtrArray *stories, guint index)
{
    return stories->pdata[index];
}

/* A guess is announced as a change, which claims nothing. */
static TcKind stated_kind(const TcStory *story)
{
    return story->kind_is_guess ? TC_KIND_IMPROVEMENT : story->kind;
}

/* Whether the subject opens with a word in small letters that names neither the project nor a file
 * of the change. */
static bool opens_with_plain_word(const Notes *notes, const TcStory *story, const char *subject)
{
    size_t length = strspn(subject, "abcdefghijklmnopqrstuvwxyz");
    if (length == 0 || (subject[length] && subject[length] != ' '))
        return false;
    g_autofree char *word = g_strndup(subject, length);
    for (guint i = 0; i < story->paths->len; i++)
        if (tc_text_has_name(story->paths->pdata[i], word))
            return false;
    return g_strcmp0(word, notes->project) != 0;
}

/* A mention whose subject has a capital, like those that open with a verb. */
static cJSON *headline(const Notes *notes, const TcStory *story)
{
    cJSON *view = tc_mention_in_full(story, notes->linker);
    g_autofree char *subject = g_strdup(tc_json_string(view, "subject", ""));
    g_autofree char *title = g_strdup(tc_json_string(view, "title", ""));
    if (g_str_has_suffix(title, subject) && opens_with_plain_word(notes, story, subject)) {
        *subject = title[strlen(title) - strlen(subject)] = g_ascii_toupper(*subject);
        tc_json_set_string(view, "subject", subject);
        tc_json_set_string(view, "title", title);
    }
    return view;
}

/* What a breaking change's author said of it, unless a notice already quotes them. */
static char *migration_of(const TcStory *story)
{
    for (guint i = 0; i < story->notices->len; i++)
        if (((const TcUpdateNotice *)story->notices->pdata[i])->note)
            return NULL;
    return stated_kind(story) == TC_KIND_BREAKING || stated_kind(story) == TC_KIND_DEPRECATION
               ? tc_story_opening(story, MAX_QUOTE_WORDS)
               : NULL;
}

/* Bumps of one dependency make one entry, as do identical titles. */
static const char *fold_of(const void *item, G_GNUC_UNUSED const void *data)
{
    const TcStory *story = item;
    return story->bump.name && story->bump.to ? story->bump.name : story->title;
}

static cJSON *entry_view(const Notes *notes, const GPtrArray *folded)
{
    const TcStory *first = story_at(folded, 0);
    const TcStory *last = story_at(folded, folded->len - 1);
    cJSON *view = headline(notes, last);
    tc_json_take_string(view, "quote", migration_of(last));
    tc_json_set_string(view, "reason", last->reason);
    tc_json_set(view, "bump", cJSON_CreateNull());
    if (folded->len > 1 && last->bump.name && last->bump.to) {
        cJSON *bump = tc_json_set(view, "bump", cJSON_CreateObject());
        tc_json_set_string(bump, "name", last->bump.name);
        tc_json_set_string(bump, "from", first->bump.from);
        tc_json_set_string(bump, "to", last->bump.to);
    }
    if (folded->len > 1) {
        g_autoptr(GPtrArray) people = tc_stories_people(folded);
        tc_mention_credit(view, people);
    }
    guint skipped = folded->len - MIN(folded->len, MAX_FOLDED_CITATIONS);
    tc_json_set_number(view, "uncited", skipped);
    cJSON *citations = cJSON_AddArrayToObject(view, "citations");
    for (guint i = skipped; i < folded->len; i++) {
        const TcStory *story = story_at(folded, i);
        cJSON_AddItemToArray(citations, tc_citation(story->sha, story->pr, notes->linker));
    }
    return view;
}

/* An entry is a TcGroup of the stories that are folded into it, and its last one speaks for it. */
static const TcStory *story_of(const void *entry)
{
    const GPtrArray *folded = ((const TcGroup *)entry)->items;
    return story_at(folded, folded->len - 1);
}

static const char *kind_of(const void *entry, G_GNUC_UNUSED const void *data)
{
    TcKind kind = stated_kind(story_of(entry));
    return tc_kind_name(kind == TC_KIND_NONE ? TC_KIND_CHORE : kind);
}

static const char *area_of(const void *entry, const void *areas)
{
    const char *area = story_of(entry)->area;
    return area && !g_str_equal(area, "other") ? tc_areas_name(areas, area) : NULL;
}

/* By area, and then by title, which brings a scope's changes together. */
static int compare_entries(gconstpointer a, gconstpointer b)
{
    const TcStory *one = story_of(*(TcGroup *const *)a);
    const TcStory *other = story_of(*(TcGroup *const *)b);
    int order = g_strcmp0(one->area, other->area);
    return order != 0 ? order : g_ascii_strcasecmp(one->title, other->title);
}

static void add_entries(const Notes *notes, cJSON *view, const char *key, const GPtrArray *entries)
{
    cJSON *list = cJSON_AddArrayToObject(view, key);
    for (guint i = 0; i < entries->len; i++)
        cJSON_AddItemToArray(list, entry_view(notes, ((const TcGroup *)entries->pdata[i])->items));
}

static cJSON *section_view(const Notes *notes, const GPtrArray *entries)
{
    g_autoptr(GPtrArray) areas = tc_group(entries, area_of, notes->areas, MIN_AREA, G_MAXUINT);
    /* Headings help only a long list, and only if they tell two areas apart. */
    if (entries->len < MIN_FOR_AREAS || areas->len < 2 || !((TcGroup *)areas->pdata[1])->name) {
        g_ptr_array_unref(areas);
        areas = tc_group(entries, area_of, notes->areas, MIN_AREA, 0);
    }
    cJSON *view = tc_count_view(entries->len);
    cJSON *list = cJSON_AddArrayToObject(view, "areas");
    for (guint i = 0; i < areas->len; i++) {
        const TcGroup *area = areas->pdata[i];
        cJSON *item = tc_json_append_object(list);
        tc_json_set_string(item, "name", area->name);
        tc_json_set_bool(item, "headed", areas->len > 1);
        add_entries(notes, item, "entries", area->items);
        cJSON *entry = NULL;
        cJSON_ArrayForEach (entry, tc_json_get(item, "entries"))
            tc_mention_under(entry, areas->len > 1 ? area->name : NULL);
    }
    return view;
}

static bool may_be_highlight(const TcStory *story)
{
    return tc_kind_is_news(story->kind) && story->kind != TC_KIND_REVERT &&
           story->kind != TC_KIND_BREAKING && story->kind != TC_KIND_DEPRECATION &&
           story->touches_source;
}

/* What is new comes before what is mended, and the best first. */
static int compare_highlights(gconstpointer a, gconstpointer b)
{
    int order = ((*(TcStory *const *)a)->kind == TC_KIND_FIX) -
                ((*(TcStory *const *)b)->kind == TC_KIND_FIX);
    return order != 0 ? order : tc_story_compare_rank(a, b);
}

static cJSON *highlights_view(const Notes *notes, const GPtrArray *stories)
{
    g_autoptr(GPtrArray) ranked = tc_stories_ranked(stories);
    g_ptr_array_sort(ranked, compare_highlights);
    guint room = MIN(stories->len / CHANGES_A_HIGHLIGHT, MAX_HIGHLIGHTS);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    cJSON *list = cJSON_CreateArray();
    for (guint i = 0; stories->len >= MIN_FOR_HIGHLIGHTS && i < ranked->len && chosen->len < room;
         i++) {
        TcStory *story = ranked->pdata[i];
        guint alike = 0;
        for (guint j = 0; j < chosen->len; j++)
            alike += g_strcmp0(story_at(chosen, j)->area, story->area) == 0;
        if (!may_be_highlight(story) || alike == MAX_HIGHLIGHTS_OF_AN_AREA)
            continue;
        g_autofree char *quote = tc_story_blurb(story);
        if (!quote && stated_kind(story) != TC_KIND_FEATURE)
            continue;
        cJSON *item = headline(notes, story);
        tc_json_set_string(item, "quote", quote);
        cJSON_AddItemToArray(list, item);
        g_ptr_array_add(chosen, story);
    }
    return list;
}

/* What the notes announce: neither what was cancelled, nor the upkeep of the repository itself. */
static GPtrArray *changes_of(const GPtrArray *stories, guint *housekeeping)
{
    g_autoptr(GPtrArray) standing = tc_stories_standing(stories);
    GPtrArray *changes = g_ptr_array_new();
    for (guint i = 0; i < standing->len; i++)
        if (!story_at(standing, i)->housekeeping || story_at(standing, i)->kind != TC_KIND_CHORE)
            g_ptr_array_add(changes, standing->pdata[i]);
    *housekeeping = standing->len - changes->len;
    return changes;
}

static GPtrArray *entries_of(const GPtrArray *changes)
{
    GPtrArray *entries = tc_group(changes, fold_of, NULL, 1, G_MAXUINT);
    g_ptr_array_sort(entries, compare_entries);
    return entries;
}

cJSON *tc_notes_view(const GPtrArray *stories, const GPtrArray *backports, const TcAreas *areas,
                     const char *project, const TcLinker *linker)
{
    Notes notes = {areas, project, linker};
    guint housekeeping = 0;
    g_autoptr(GPtrArray) changes = changes_of(stories, &housekeeping);
    g_autoptr(GPtrArray) entries = entries_of(changes);
    g_autoptr(GPtrArray) kinds = tc_group(entries, kind_of, NULL, 1, G_MAXUINT);
    g_autoptr(GPtrArray) ported = entries_of(backports);
    g_autoptr(GPtrArray) people = tc_stories_people(stories);

    cJSON *view = cJSON_CreateObject();
    tc_json_set(view, "changes", tc_count_view(entries->len + ported->len));
    tc_json_set(view, "people", tc_count_view(people->len));
    tc_json_set(view, "housekeeping", tc_count_view(housekeeping));
    tc_json_set(view, "cancelled", tc_count_view(stories->len - changes->len - housekeeping));
    tc_json_set(view, "highlights", highlights_view(&notes, changes));
    cJSON *sections = cJSON_AddObjectToObject(view, "kinds");
    for (guint i = 0; i < kinds->len; i++) {
        const TcGroup *kind = kinds->pdata[i];
        tc_json_set(sections, kind->name, section_view(&notes, kind->items));
    }
    add_entries(&notes, view, "backports", ported);
    tc_json_set_strings(view, "contributors", people);
    tc_json_set(view, "newcomers", tc_newcomers_view(stories, linker));
    return view;
}

bool tc_notes_step(const GPtrArray *stories, TcVersionStep *step)
{
    guint housekeeping = 0;
    g_autoptr(GPtrArray) changes = changes_of(stories, &housekeeping);
    *step = TC_STEP_PATCH;
    for (guint i = 0; i < changes->len; i++) {
        const TcStory *story = story_at(changes, i);
        if (stated_kind(story) == TC_KIND_BREAKING)
            *step = TC_STEP_MAJOR;
        else if (stated_kind(story) == TC_KIND_FEATURE || stated_kind(story) == TC_KIND_DEPRECATION)
            *step = MIN(*step, TC_STEP_MINOR);
    }
    return changes->len > 0;
}
