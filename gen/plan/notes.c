#include "plan/notes.h"
#include "base/text.h"
#include "plan/grouping.h"
#include "plan/highlights.h"
#include "plan/passage.h"
#include "plan/text_blocks.h"
#include "record/change_notice.h"

enum {
    MAX_QUOTE_WORDS = 90,
    MAX_CAPTION_WORDS = 50,
    MAX_OWN_HIGHLIGHTS = 15,
    MIN_FOR_AREAS = 10,
    MIN_AREA = 3,
    MAX_FOLDED_CITATIONS = 10,
    MAX_NOTICES = 20,
};

typedef TcNotesSetting Notes;

/* A mention whose subject has a capital, like those that open with a verb. */
static cJSON *headline(const Notes *notes, const TcNoteEntry *entry)
{
    cJSON *view = tc_mention(entry->story, notes->linker);
    if (entry->title) {
        const char *colon = entry->title + strcspn(entry->title, " :");
        bool has_scope = g_str_has_prefix(colon, ": ");
        tc_json_set_string(view, "title", entry->title);
        tc_json_take_string(view, "scope",
                            has_scope ? g_strndup(entry->title, colon - entry->title) : NULL);
        tc_json_set_string(view, "subject", has_scope ? colon + 2 : entry->title);
    }
    g_autofree char *subject =
        tc_with_final_names(notes->entries, tc_json_string(view, "subject", ""));
    g_autofree char *title = tc_with_final_names(notes->entries, tc_json_string(view, "title", ""));
    if (g_str_has_suffix(title, subject) &&
        tc_subject_takes_capital(entry->story, subject, notes->project))
        *subject = title[strlen(title) - strlen(subject)] = g_ascii_toupper(*subject);
    tc_json_set_string(view, "subject", subject);
    tc_json_set_string(view, "title", title);
    return view;
}

/* Sets `notices` to those that are given (or NULL), and then those of the TcInterfaceChanges. */
static void set_notices(cJSON *view, GPtrArray *notices, const GPtrArray *changes)
{
    g_autoptr(TcStory) holder = tc_story_new();
    for (guint i = 0; i < changes->len; i++)
        tc_story_add_change(holder, changes->pdata[i]);
    g_ptr_array_extend(notices, holder->notices, NULL, NULL);
    tc_json_set(view, "notices", tc_notices_view(notices, MAX_NOTICES));
    tc_json_set_number(view, "more_notices", MAX(notices->len, MAX_NOTICES) - MAX_NOTICES);
}

/* What a user must do: the author's notes whole, what changes, or else the author's opening. */
static void add_migration(const Notes *notes, const TcNoteEntry *entry, cJSON *view)
{
    const GPtrArray *texts = tc_note_entry_notes(entry);
    cJSON *blocks = cJSON_AddArrayToObject(view, "notes");
    for (guint i = 0; texts && i < texts->len; i++) {
        g_autoptr(GPtrArray) parts = tc_text_blocks(texts->pdata[i]);
        for (guint j = 0; j < parts->len; j++)
            cJSON_AddItemToArray(blocks, tc_text_block_view(parts->pdata[j]));
    }
    bool is_warning = entry->kind == TC_KIND_BREAKING || entry->kind == TC_KIND_DEPRECATION;
    bool is_quoted = blocks->child != NULL;
    g_autoptr(GPtrArray) notices = g_ptr_array_new();
    for (guint i = 0; is_warning && i < entry->story->notices->len; i++) {
        TcUpdateNotice *notice = entry->story->notices->pdata[i];
        bool is_told = g_str_equal(notice->change, "declared") ? blocks->child != NULL
                       : notes->release->interface ? notice->what || entry->changes->len > 0
                                                   : notice->trunk_only;
        if (!is_told)
            g_ptr_array_add(notices, notice);
        is_quoted |= !is_told && notice->note;
    }
    set_notices(view, notices, entry->changes);
    tc_json_take_string(view, "quote",
                        is_warning && !is_quoted ? tc_story_opening(entry->story, MAX_QUOTE_WORDS)
                                                 : NULL);
}

/* Those that its title does not name. */
static void add_advisories(const TcNoteEntry *entry, cJSON *view)
{
    cJSON *list = cJSON_AddArrayToObject(view, "advisories");
    for (guint i = 0; entry->declared && i < entry->declared->advisories->len; i++)
        if (!strstr(tc_note_entry_title(entry), entry->declared->advisories->pdata[i]))
            cJSON_AddItemToArray(list, cJSON_CreateString(entry->declared->advisories->pdata[i]));
}

/* Bumps of one dependency make one line, as do identical titles that have no more to say. */
static const char *fold_of(const void *item, G_GNUC_UNUSED const void *data)
{
    const TcNoteEntry *entry = item;
    const TcStory *story = entry->story;
    if (tc_kind_is_warning(entry->kind) ||
        (entry->declared && entry->declared->advisories->len > 0))
        return entry->title ? entry->title : story->sha;
    return !entry->title && story->bump.name && story->bump.to ? story->bump.name
                                                               : tc_note_entry_title(entry);
}

/* A line is a TcGroup of the entries that are folded into it, and its last one speaks for it. */
static const TcNoteEntry *speaker_of(const void *line)
{
    const GPtrArray *folded = ((const TcGroup *)line)->items;
    return folded->pdata[folded->len - 1];
}

static cJSON *line_view(const Notes *notes, const TcGroup *line)
{
    g_autoptr(GPtrArray) folded = g_ptr_array_new();
    for (guint i = 0; i < line->items->len; i++)
        g_ptr_array_add(folded, (TcStory *)((const TcNoteEntry *)line->items->pdata[i])->story);
    const TcNoteEntry *entry = speaker_of(line);
    const TcStory *last = entry->story;
    cJSON *view = headline(notes, entry);
    add_migration(notes, entry, view);
    add_advisories(entry, view);
    tc_json_set_bool(view, "breaks", entry->kind == TC_KIND_BREAKING && !entry->is_warning);
    tc_json_set_bool(view, "warning", entry->is_warning);
    tc_json_set_string(view, "reason", last->reason);
    tc_json_set(view, "bump", cJSON_CreateNull());
    if (folded->len > 1 && last->bump.name && last->bump.to) {
        cJSON *bump = tc_json_set(view, "bump", cJSON_CreateObject());
        tc_json_set_string(bump, "name", last->bump.name);
        tc_json_set_string(bump, "from", ((const TcStory *)folded->pdata[0])->bump.from);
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
        const TcStory *story = folded->pdata[i];
        cJSON_AddItemToArray(citations, tc_citation(story->sha, story->pr, notes->linker));
    }
    return view;
}

static const char *kind_of(const void *entry, G_GNUC_UNUSED const void *data)
{
    return tc_kind_name(((const TcNoteEntry *)entry)->kind);
}

/* Keep a Changelog has a heading for what is gone. */
static const char *heading_of(const void *item, const void *data)
{
    const TcNoteEntry *entry = item;
    bool removes = entry->kind == TC_KIND_BREAKING || entry->kind == TC_KIND_IMPROVEMENT;
    const char *deed = entry->story->past_tense ? entry->story->past_tense : "";
    return removes && (g_str_has_prefix(deed, "removed ") || g_str_has_prefix(deed, "dropped "))
               ? (entry->kind == TC_KIND_BREAKING ? "breaking_removal" : "removal")
               : kind_of(item, data);
}

static const char *area_of(const void *line, const void *areas)
{
    const char *area = speaker_of(line)->story->area;
    return area && !g_str_equal(area, "other") ? tc_areas_name(areas, area) : NULL;
}

/* By area, and then by title, which brings a scope's changes together. */
static int compare_lines(gconstpointer a, gconstpointer b)
{
    const TcNoteEntry *one = speaker_of(*(TcGroup *const *)a);
    const TcNoteEntry *other = speaker_of(*(TcGroup *const *)b);
    if (one->leads != other->leads || one->is_warning != other->is_warning)
        return 2 * (other->leads - one->leads) + one->is_warning - other->is_warning;
    int order = g_strcmp0(one->story->area, other->story->area);
    return order != 0 ? order
                      : g_ascii_strcasecmp(tc_note_entry_title(one), tc_note_entry_title(other));
}

static cJSON *section_view(const Notes *notes, const GPtrArray *entries)
{
    g_autoptr(GPtrArray) lines = tc_group(entries, fold_of, NULL, 1, G_MAXUINT);
    g_ptr_array_sort(lines, compare_lines);
    g_autoptr(GPtrArray) areas = tc_group(lines, area_of, notes->areas, MIN_AREA, G_MAXUINT);
    /* Headings help only a long list, and only if they tell two areas apart. */
    if (lines->len < MIN_FOR_AREAS || areas->len < 2 || !((TcGroup *)areas->pdata[1])->name ||
        notes->style.preset != TC_PRESET_NONE || speaker_of(lines->pdata[0])->leads) {
        g_ptr_array_unref(areas);
        areas = tc_group(lines, area_of, notes->areas, MIN_AREA, 0);
    }
    cJSON *view = tc_count_view(lines->len);
    cJSON *list = cJSON_AddArrayToObject(view, "areas");
    for (guint i = 0; i < areas->len; i++) {
        const TcGroup *area = areas->pdata[i];
        cJSON *item = tc_json_append_object(list);
        tc_json_set_string(item, "name", area->name);
        tc_json_set_bool(item, "headed", areas->len > 1);
        cJSON *views = cJSON_AddArrayToObject(item, "entries");
        for (guint j = 0; j < area->items->len; j++) {
            cJSON *line = line_view(notes, area->items->pdata[j]);
            tc_mention_under(line, areas->len > 1 ? area->name : NULL);
            cJSON_AddItemToArray(views, line);
        }
    }
    return view;
}

/* `others` of a section: the net changes that none of its entries made. */
static void add_unclaimed(const Notes *notes, cJSON *sections, TcKind kind)
{
    g_autoptr(GPtrArray) changes = g_ptr_array_new();
    for (guint i = 0; i < notes->entries->unclaimed->len; i++) {
        TcInterfaceChange *change = notes->entries->unclaimed->pdata[i];
        if (!!change->breaks == (kind == TC_KIND_BREAKING))
            g_ptr_array_add(changes, change);
    }
    if (changes->len == 0)
        return;
    cJSON *section = tc_json_get(sections, tc_kind_name(kind));
    if (!section)
        section = tc_json_set(sections, tc_kind_name(kind), tc_count_view(1));
    g_autoptr(GPtrArray) notices = g_ptr_array_new();
    set_notices(cJSON_AddObjectToObject(section, "others"), notices, changes);
}

static guint add_sections(const Notes *notes, cJSON *view)
{
    bool has_removed = notes->style.preset == TC_PRESET_KEEPACHANGELOG;
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    guint repeats = 0;
    for (guint i = 0; i < notes->entries->entries->len; i++) {
        TcNoteEntry *entry = notes->entries->entries->pdata[i];
        repeats += entry->is_repeat;
        if (!entry->is_repeat || notes->style.preset != TC_PRESET_GITHUB)
            g_ptr_array_add(entries, entry);
    }
    g_autoptr(GPtrArray) kinds =
        tc_group(entries, has_removed ? heading_of : kind_of, NULL, 1, G_MAXUINT);
    cJSON *sections = cJSON_AddObjectToObject(view, "kinds");
    guint count = 0;
    for (guint i = 0; i < kinds->len; i++) {
        const TcGroup *kind = kinds->pdata[i];
        count += tc_json_int(tc_json_set(sections, kind->name, section_view(notes, kind->items)),
                             "count", 0);
    }
    add_unclaimed(notes, sections, TC_KIND_BREAKING);
    add_unclaimed(notes, sections, TC_KIND_DEPRECATION);
    /* A template cannot say "or". */
    tc_json_set_bool(view, "has_changed",
                     tc_json_get(sections, "breaking") || tc_json_get(sections, "improvement") ||
                         tc_json_get(sections, "performance") || tc_json_get(sections, "revert"));
    tc_json_set_bool(view, "has_removed",
                     tc_json_get(sections, "removal") || tc_json_get(sections, "breaking_removal"));
    return count - MIN(count, notes->style.preset == TC_PRESET_GITHUB ? 0 : repeats);
}

static char *words_for(const Notes *notes, const TcStory *story)
{
    char *caption = tc_passage_caption(notes->rules, story, MAX_CAPTION_WORDS);
    return caption ? caption : tc_story_blurb(story);
}

/* A short list in the project's own words is its maintainers' choice. */
static bool has_own_highlights(const cJSON *own)
{
    int items = 0;
    const cJSON *block = NULL;
    cJSON_ArrayForEach (block, tc_json_get(own, "blocks"))
        items += cJSON_IsTrue(tc_json_get(tc_json_get(block, "is"), "item"));
    return items > 0 && items <= MAX_OWN_HIGHLIGHTS && !cJSON_IsTrue(tc_json_get(own, "cut"));
}

static cJSON *highlights_view(const Notes *notes)
{
    g_autoptr(GPtrArray) chosen = tc_highlights_choose(notes->rules, notes->entries, false);
    cJSON *list = cJSON_CreateArray();
    for (guint i = 0; i < chosen->len; i++) {
        const TcNoteEntry *entry = chosen->pdata[i];
        cJSON *item = headline(notes, entry);
        g_autofree char *blurb = entry->title ? NULL : words_for(notes, entry->story);
        g_autofree char *quote = blurb ? tc_with_final_names(notes->entries, blurb) : NULL;
        bool is_stale = quote && tc_names_what_is_gone(notes->release, entry->story, quote);
        tc_json_set_string(item, "quote", is_stale ? NULL : quote);
        cJSON_AddItemToArray(list, item);
    }
    return list;
}

/* The project's own words. Those that name an advisory stand under Security. */
static void add_own_notes(const Notes *notes, cJSON *view)
{
    bool is_cut = false;
    g_autoptr(GPtrArray) blocks =
        tc_own_notes_quoted(notes->own_notes ? notes->own_notes : "", &is_cut);
    g_autoptr(cJSON) plain = cJSON_CreateArray();
    g_autoptr(cJSON) security = cJSON_CreateArray();
    const TcTextBlock *heading = NULL;
    for (guint i = 0; i < blocks->len; i++) {
        const TcTextBlock *block = blocks->pdata[i];
        if (block->type == TC_TEXT_HEADING) {
            heading = block;
            continue;
        }
        if (heading && !block->is_advisory)
            cJSON_AddItemToArray(plain, tc_text_block_view(g_steal_pointer(&heading)));
        cJSON_AddItemToArray(block->is_advisory ? security : plain, tc_text_block_view(block));
    }
    cJSON *own =
        tc_json_set(view, "own_notes", plain->child ? cJSON_CreateObject() : cJSON_CreateNull());
    if (plain->child) {
        tc_json_set_string(own, "path", notes->release->own_notes_path);
        tc_json_set_bool(own, "cut", is_cut);
        tc_json_set(own, "blocks", g_steal_pointer(&plain));
    }
    cJSON *sections = tc_json_get(view, "kinds");
    if (security->child && !tc_json_get(sections, "security"))
        tc_json_set(sections, "security", tc_count_view(cJSON_GetArraySize(security)));
    if (!security->child)
        return;
    tc_json_set_bool(tc_json_get(sections, "security"), "has_quoted", true);
    tc_json_set(tc_json_get(sections, "security"), "quoted", g_steal_pointer(&security));
}

cJSON *tc_notes_view(const TcNotesSetting *notes)
{
    g_autoptr(GPtrArray) people = tc_stories_people(notes->stories);
    cJSON *view = cJSON_CreateObject();
    tc_json_set(view, "changes", tc_count_view(add_sections(notes, view)));
    tc_json_set(view, "people", tc_count_view(people->len));
    tc_json_set(view, "housekeeping", tc_count_view(notes->entries->housekeeping));
    tc_json_set(view, "cancelled", tc_count_view(notes->entries->cancelled));
    add_own_notes(notes, view);
    tc_json_set(view, "highlights",
                has_own_highlights(tc_json_get(view, "own_notes")) ? cJSON_CreateArray()
                                                                   : highlights_view(notes));
    tc_json_set_strings(view, "unread", notes->release->unread);
    tc_json_set_strings(view, "contributors", people);
    tc_json_set(view, "newcomers", tc_newcomers_view(notes->stories, notes->linker));
    return view;
}
