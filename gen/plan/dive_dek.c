#include "plan/dive_dek.h"
#include "base/pattern.h"
#include "base/text.h"
#include "editor/comments.h"
#include "plan/mention.h"

enum {
    MAX_NOTICES = 2,
    MAX_FILES = 2,
    MAX_VAGUE_WORDS = 3,
    MAX_SHORT_WORDS = 5,
    MAX_EXAMPLE_WORDS = 25,
    MAX_OPENING_WORDS = 30,
    MAX_TITLE_WORDS = 35,
};

/* A title such as "Various improvements" needs the first of them; else NULL. */
static char *example_of(const TcDive *dive)
{
    const TcStory *story = dive->story;
    const char *point = story->points->len > 0 ? story->points->pdata[0] : dive->other_steps[0];
    bool is_vague = dive->is_topic || story->housekeeping ||
                    tc_text_count_words(story->subject) <=
                        (story->points->len > 2 ? MAX_SHORT_WORDS : MAX_VAGUE_WORDS);
    if (!point || !is_vague || tc_text_count_words(point) > MAX_EXAMPLE_WORDS ||
        strcasestr(point, story->subject))
        return NULL;
    return g_strndup(point, strlen(point) - g_str_has_suffix(point, "."));
}

static bool changes_only_comments(const TcListedFile *file)
{
    const TcFileChange *change = file->change;
    return file->is_code && change->patch && !change->patch_cut && change->status == 'M' &&
           change->added + change->deleted > 0 &&
           tc_patch_code_lines(change->path, change->patch) == 0;
}

/* Which of the choices of `only` holds for all its files, or NULL. */
static const char *extent_of(const TcInventory *inventory, const char *folder)
{
    guint tests = 0, docs = 0, comments = 0, count = inventory->file_count;
    for (guint i = 0; i < count; i++) {
        const TcListedFile *file = &inventory->files[i];
        comments += file->role == TC_ROLE_SOURCE && changes_only_comments(file);
        tests += file->role == TC_ROLE_TEST;
        docs += file->role == TC_ROLE_DOCS;
    }
    if (tests == count)
        return "tests";
    if (comments > 0 && comments + docs == count)
        return docs > 0 ? "words" : "remarks";
    if (inventory->has_source)
        return NULL;
    if (count == 1 || docs == count)
        return count == 1 ? "file" : "docs";
    return folder && strpbrk(folder, "./") ? "folder" : NULL;
}

/* One README is not told from another by its name. */
static bool names_file(const char *title, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return strstr(title, name) && !g_str_has_prefix(name, "README");
}

/* Without this, a change that no user runs reads as one of the program's behaviour. */
static void add_extent(const TcDivePage *page)
{
    const TcInventory *inventory = page->dive->inventory;
    const char *title = page->dive->story->title;
    if (inventory->file_count == 0 || (int)inventory->file_count != page->dive->commit->file_count)
        return;
    g_autofree char *folder = tc_inventory_folder(inventory);
    const char *extent = extent_of(inventory, folder);
    const char *first = inventory->files->change->path;
    if (!extent || (g_str_equal(extent, "tests") && strcasestr(title, "test")) ||
        (g_str_equal(extent, "file") && names_file(title, first)))
        return;
    tc_view_set_choice(page->view, "only", extent);
    tc_json_set_string(tc_json_get(page->view, "only"), "path",
                       inventory->file_count == 1 ? first : folder);
}

static void set_sentence(const TcDivePage *page, const char *key, const char *text)
{
    tc_json_take_string(page->view, key,
                        text ? g_strconcat(text, tc_ends_with_any(text, ".!") ? "" : ".", NULL)
                             : NULL);
}

/* The words that follow a title which does not tell the change by itself, or NULL. */
static const char *opening_of(const TcDive *dive, bool is_told)
{
    const TcStory *story = dive->story;
    size_t title_words = tc_text_count_words(story->subject);
    const char *first = story->run->len > 0 ? story->run->pdata[0] : NULL;
    /* A short title that has a verb and names no code takes only words on what it does name. */
    bool is_wanting =
        !is_told &&
        (dive->is_topic
             ? title_words <= MAX_SHORT_WORDS
             : title_words <= MAX_VAGUE_WORDS && first && !strpbrk(story->subject, "`_") &&
                   tc_shared_words(dive->conventions, story->subject, first) > 0);
    /* A maintainer's note is for users: it may go on to the news, or say it better than a step. */
    bool is_note = first && g_str_equal(story->run_source, "merge note") &&
                   title_words <= MAX_TITLE_WORDS && !strcasestr(first, story->subject);
    if (!first && is_wanting && !dive->inventory->has_source && !dive->other_steps[0])
        first = story->announcement.text;
    if (story->reason)
        first = story->reason;
    else if (!first || !(is_wanting || is_note) || !tc_ends_with_any(first, "."))
        return NULL;
    return tc_text_count_words(first) <= MAX_OPENING_WORDS ? first : NULL;
}

/* The author's sentence stands for the title if it says as much, and else follows it. */
static void add_words(const TcDivePage *page)
{
    const TcDive *dive = page->dive;
    const char *gist = dive->story->gist;
    if (dive->gist_is_whole) {
        set_sentence(page, "gist", gist);
        return;
    }
    bool has_steps = dive->other_steps[0] && !dive->story->housekeeping;
    char *example = gist || has_steps ? NULL : example_of(dive);
    /* One step's first words are not on the whole. */
    bool is_part = dive->message->best->step && dive->message->steps->len > 1;
    const char *opening = gist ? gist : opening_of(dive, example || is_part);
    set_sentence(page, "opening", opening);
    cJSON *steps = cJSON_AddArrayToObject(page->view, "other_steps");
    for (guint i = 0; has_steps && !opening && i < G_N_ELEMENTS(dive->other_steps); i++)
        if (dive->other_steps[i])
            cJSON_AddItemToArray(steps, cJSON_CreateString(dive->other_steps[i]));
    tc_json_take_string(page->view, "example", example);
}

/* Only what Git or a forge wrote, and credits. Any other word may be a reason that we cannot
 * quote. */
static bool is_bare_revert(const TcDive *dive)
{
    static GRegex *bare;
    const GRegex *pattern =
        tc_pattern_once(&bare,
                        "\\A(?:\\S+: )?[Rr]evert,? \"[^\"\\n]*+\"(?: "
                        "\\([#!]\\d+\\))?(?:\\n++(?:This reverts commit \\w++\\.?"
                        "|(?:Closes|Reverts) [\\w./-]*+#\\d++|[\\w-]+-by: .*+))*+\\s*+\\z",
                        G_REGEX_RAW);
    return dive->message->account_count == 1 && tc_pattern_matches(pattern, dive->commit->message);
}

void tc_view_add_dek(const TcDivePage *page)
{
    const TcStory *story = page->dive->story;
    const TcMessage *message = page->dive->message;
    const TcSubject *subject = message->subject;
    tc_json_set_bool(page->view, "is_revert", subject->is_revert);
    tc_json_set_bool(page->view, "is_bare_revert", is_bare_revert(page->dive));
    tc_json_set_string(page->view, "requester", page->dive->requester);
    const TcStoryLink *undone = tc_story_first_link(story, TC_REVERTS);
    /* A merge's subject names only its branch, and its page has a better title. */
    bool is_merge =
        subject->target && g_str_has_prefix(subject->target, "Merge ") && undone && undone->title;
    tc_json_set_string(page->view, "target",
                       !subject->is_revert ? NULL
                       : is_merge          ? undone->title
                                           : subject->target);
    tc_json_set_bool(page->view, "reverts_part", undone && undone->is_partial);
    tc_json_set_bool(page->view, "by_bot", story->bot);
    tc_json_set_string(page->view, "place", page->dive->place);
    add_extent(page);
    tc_json_set_string(page->view, "released", message->release);
    tc_json_set_bool(page->view, "is_fix", g_strcmp0(subject->type, "fix") == 0);
    /* The title has lost the type that its author gave it. */
    static const char *const types[] = {"fix", "feat", "perf", "refactor", NULL};
    if (subject->type && g_strv_contains(types, subject->type) &&
        !(story->past_tense && g_str_equal(subject->type, "feat")))
        tc_view_set_choice(page->view, "typed", subject->type);
    add_words(page);
    char *opening = g_strdup(story->past_tense);
    if (opening)
        *opening = g_ascii_toupper(*opening);
    tc_json_take_string(page->view, "opening_deed", opening);
    const TcAddition *note =
        page->dive->additions->len > 0 ? page->dive->additions->pdata[0] : NULL;
    bool adds_notes = note && note->kind == TC_ADDITION_CHANGELOG;
    bool is_chore =
        story->housekeeping ? story->files <= MAX_FILES : adds_notes && story->files == 1;
    tc_json_set_strings(page->view, "chore_paths",
                        is_chore || page->dive->is_todo_only ? story->paths : NULL);
    tc_json_set_string(page->view, "notes_path", is_chore && adds_notes ? note->path : NULL);
    tc_json_set_bool(page->view, "is_todo_only", page->dive->is_todo_only);
    tc_json_set_bool(page->view, "only_adds", story->added > 0 && story->deleted == 0);
    tc_json_set_bool(page->view, "only_removes", story->added == 0 && story->deleted > 0);
    tc_json_set_number(page->view, "branch_size",
                       message->title_sentence && message->step_count > 1 ? message->step_count
                                                                          : 0);
    bool tells_all = (tc_is_work_step(page->dive->conventions, story->subject) ||
                      tc_text_count_words(story->subject) <= MAX_SHORT_WORDS) &&
                     story->more_breaks == 0 && story->notices->len > 0 &&
                     story->notices->len <= MAX_NOTICES;
    for (guint i = 0; i < story->notices->len; i++) {
        const TcUpdateNotice *notice = story->notices->pdata[i];
        bool is_default = g_str_equal(notice->change, "default") && notice->before && notice->after;
        tells_all &= notice->breaks && (is_default || g_str_equal(notice->change, "removed"));
    }
    tc_json_set_bool(page->view, "notices_tell_it", tells_all);
    if (story->bump.name) {
        cJSON *bump = cJSON_AddObjectToObject(page->view, "bump");
        tc_json_set_string(bump, "name", story->bump.name);
        tc_json_set_string(bump, "from", story->bump.from);
        tc_json_set_string(bump, "to", story->bump.to);
    }
}
