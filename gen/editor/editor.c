#include "editor/editor.h"
#include "base/reasons.h"
#include "base/text.h"
#include "classify/classify.h"
#include "editor/quoting.h"
#include "editor/updates.h"
#include "message/declared.h"
#include "message/past_tense.h"
#include "message/references.h"
#include "record/announcement.h"
#include "record/declared.h"

enum { MAX_NEW_SYMBOLS = 5, MAX_STORY_SYMBOLS = 12 };

struct TcEditor {
    TcConventions *conventions;
    TcRoles *roles;
    TcAreas *areas;
    TcClassifier *classifier;
    TcGlossary *glossary;
    char *project;
    TcForgeKind forge;
};

TcEditor *tc_editor_new(const TcProfile *profile, const cJSON *recorded_areas, GError **error)
{
    g_autoptr(TcEditor) editor = g_new0(TcEditor, 1);
    if (!(editor->conventions = tc_conventions_load(profile, error)) ||
        !(editor->roles = tc_roles_load(profile, error)) ||
        !(editor->areas = tc_areas_load(profile, editor->roles, recorded_areas, error)) ||
        !(editor->classifier = tc_classifier_load(profile, editor->roles, editor->areas, error)) ||
        !(editor->glossary = tc_glossary_load(profile, error)))
        return NULL;
    return g_steal_pointer(&editor);
}

void tc_editor_free(TcEditor *editor)
{
    if (!editor)
        return;
    g_clear_pointer(&editor->glossary, tc_glossary_free);
    g_clear_pointer(&editor->classifier, tc_classifier_free);
    g_clear_pointer(&editor->areas, tc_areas_free);
    g_clear_pointer(&editor->roles, tc_roles_free);
    g_clear_pointer(&editor->conventions, tc_conventions_free);
    g_free(editor->project);
    g_free(editor);
}

void tc_editor_name_project(TcEditor *editor, const char *name, TcForgeKind forge)
{
    g_free(editor->project);
    editor->project = g_strdup(name);
    editor->forge = forge;
}

TcAreas *tc_editor_areas(const TcEditor *editor)
{
    return editor->areas;
}

const TcConventions *tc_editor_conventions(const TcEditor *editor)
{
    return editor->conventions;
}

const TcGlossary *tc_editor_glossary(const TcEditor *editor)
{
    return editor->glossary;
}

static void record_facts(const TcDive *dive, TcForgeKind forge)
{
    const TcCommit *commit = dive->commit;
    TcStory *story = dive->story;
    story->sha = g_strdup(commit->sha);
    story->parent = g_strdup(commit->parent);
    story->time = commit->time;
    story->day = commit->day;
    story->pr =
        commit->pull ? commit->pull->number : tc_message_pull_number(commit->message, forge);
    story->files = commit->file_count;
    story->added = commit->added;
    story->deleted = commit->deleted;
    for (int sources = 1; sources >= 0; sources--)
        for (guint i = 0; i < commit->files->len; i++)
            if ((dive->inventory->files[i].role == TC_ROLE_SOURCE) == sources)
                g_ptr_array_add(story->paths, g_strdup(dive->inventory->files[i].change->path));
    for (guint i = 0; i < commit->files->len; i++)
        if (dive->inventory->files[i].change->old_path)
            g_ptr_array_add(story->paths, g_strdup(dive->inventory->files[i].change->old_path));
}

/* Whether users would now call or type it, unlike a member of something that was there. */
static bool is_novelty(const TcInterfaceChange *change)
{
    return change->change == TC_INTERFACE_ADDED && change->what != TC_WHAT_REQUIREMENT &&
           change->what != TC_WHAT_FIELD && change->what != TC_WHAT_VARIABLE &&
           (change->prominent || change->what <= TC_WHAT_OPTION);
}

static void record_code(const TcDive *dive)
{
    const TcCodeFacts *code = dive->commit->code;
    TcStory *story = dive->story;
    for (guint i = 0; i < code->interface->len; i++) {
        const TcInterfaceChange *change = code->interface->pdata[i];
        g_ptr_array_add(story->interface, tc_interface_change_copy(change));
        if (is_novelty(change) && story->new_symbols->len < MAX_NEW_SYMBOLS)
            g_ptr_array_add(story->new_symbols, g_strdup(tc_interface_change_short_name(change)));
    }
    for (guint i = 0; i < MIN(code->symbols->len, MAX_STORY_SYMBOLS); i++) {
        const TcSymbol *symbol = code->symbols->pdata[i];
        if (!symbol->is_test && !tc_strings_contain(story->symbols, symbol->name))
            g_ptr_array_add(story->symbols, g_strdup(symbol->name));
    }
    for (guint i = 0; i < code->unread->len; i++)
        g_ptr_array_add(story->unread, g_strdup(code->unread->pdata[i]));
}

static void credit_people(const TcDive *dive)
{
    const TcCommit *commit = dive->commit;
    TcStory *story = dive->story;
    for (guint i = 0; i < commit->authors->len; i++) {
        const char *name = commit->authors->pdata[i];
        if (tc_bot_kind(dive->conventions, name)) {
            tc_reasons_add(dive->reasons, "authors", name, "a bot is never credited");
            continue;
        }
        tc_reasons_add(dive->reasons, "authors", name, "%s",
                       commit->branch->len > 0 ? "an author of the merged branch"
                                               : "the author, or a co-author");
        g_ptr_array_add(story->authors, g_strdup(name));
        if (tc_strings_contain(commit->newcomers, name))
            g_ptr_array_add(story->newcomers, g_strdup(name));
    }
    story->bot = commit->authors->len > 0 && story->authors->len == 0;
}

static void write_title(TcDive *dive)
{
    const TcSubject *subject = dive->message->subject;
    TcStory *story = dive->story;
    const char *rule = "it is housekeeping";
    bool is_sentence = false;
    if (!story->housekeeping)
        story->past_tense = tc_subject_past_tense(dive->conventions, subject, &is_sentence, &rule);
    tc_reasons_add(dive->reasons, "inflection", story->past_tense, "%s: %s",
                   story->past_tense ? "inflected" : "quoted", rule);
    dive->is_topic = !is_sentence && tc_is_topic(dive->conventions, subject->text);
    story->subject =
        *subject->text ? g_strdup(subject->text) : g_strndup(story->sha ? story->sha : "", 7);
    /* Another first word may be a name, whose case matters. */
    if (is_sentence)
        *story->subject = g_ascii_toupper(*story->subject);
    story->scope = g_strdup(subject->scope);
    story->title = story->scope ? g_strconcat(story->scope, ": ", story->subject, NULL)
                                : g_strdup(story->subject);
}

static void find_bump(const TcDive *dive)
{
    g_autoptr(GMatchInfo) match =
        tc_conventions_match(dive->conventions, TC_PATTERNS_BUMP, dive->story->subject, NULL);
    if (!match)
        return;
    /* "Update the parser to 2.0" is a bump only where no source changes. */
    for (guint i = 0; !dive->message->is_dependency_update && i < dive->inventory->file_count; i++)
        if (dive->inventory->files[i].role == TC_ROLE_SOURCE)
            return;
    dive->story->bump.name = tc_match_group(match, "name");
    dive->story->bump.from = tc_match_group(match, "from");
    dive->story->bump.to = tc_match_group(match, "to");
    tc_reasons_add(dive->reasons, "dependency", dive->story->bump.name,
                   "the title matches `bump` in messages.ini");
}

/* A break that only a step, a gitmoji or a trailer declares gets its notice here. */
static TcDeclared *read_declared(const TcDive *dive)
{
    g_autoptr(GPtrArray) branch = g_ptr_array_new();
    for (guint i = 0; i < dive->commit->branch->len; i++)
        g_ptr_array_add(branch, ((TcBranchCommit *)dive->commit->branch->pdata[i])->message);
    TcDeclared *declared = tc_declared_read(dive->conventions, dive->commit->message, branch,
                                            dive->message->is_dependency_update);
    if (tc_story_mends_named_document(dive->story))
        declared->kind = TC_KIND_NONE;
    /* A merge of the main line, or of a release, brings back what has been told. */
    declared->breaks &= !dive->story->housekeeping;
    GPtrArray *notices = dive->story->notices;
    const TcUpdateNotice *first = notices->len > 0 ? notices->pdata[0] : NULL;
    if (declared->breaks && !(first && g_str_equal(first->change, "declared"))) {
        tc_story_add_notice(dive->story, "declared")->note =
            declared->notes->len > 0 ? tc_text_squeeze(declared->notes->pdata[0]) : NULL;
        g_ptr_array_insert(notices, 0, g_ptr_array_steal_index(notices, notices->len - 1));
    }
    return declared;
}

static void judge(const TcEditor *editor, const TcDive *dive, bool is_revert)
{
    const TcMessage *message = dive->message;
    const TcQuotes *quotes = message->best->quotes;
    TcStory *story = dive->story;
    g_autoptr(TcDeclared) declared = read_declared(dive);
    /* The headline has lost its "(fixes #12)", which still tells its kind. */
    g_autofree char *closing =
        is_revert
            ? NULL
            : tc_title_issues_read(dive->conventions, dive->commit->message, editor->forge, story);
    g_autofree char *title = g_strjoin(" ", story->subject, closing, NULL);
    TcTraits traits = {
        .declared = declared->kind,
        .declares_break = declared->breaks,
        .title = title,
        .tags = message->subject->tags,
        .type = message->subject->type,
        .prose = dive->prose,
        .run_words = quotes->run.words,
        .bullets = quotes->bullets,
        .has_why = quotes->why_rule != NULL,
        .has_measured_gain = quotes->gain != NULL,
        .is_revert = is_revert,
        .is_reland = message->subject->is_reland || tc_story_first_link(story, TC_RELANDS),
        .is_bump = story->bump.name || message->is_dependency_update,
        .is_housekeeping = story->housekeeping,
        .by_bot = story->bot,
        .names_cve = message->fixes_advisory || tc_names_advisory(story->title) ||
                     tc_names_advisory(message->body),
        .adds_public_symbol = story->new_symbols->len > 0,
    };
    for (guint i = 0; i < story->notices->len; i++) {
        const TcUpdateNotice *notice = story->notices->pdata[i];
        if (!notice->trunk_only)
            *(g_str_equal(notice->change, "deprecated") ? &traits.deprecates : &traits.breaks) =
                true;
    }
    tc_classify(editor->classifier, dive->commit, &traits, story, dive->reasons);
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    if (story->kind == TC_KIND_SECURITY)
        tc_advisories_find(dive->commit->message, ids);
    story->advisory = ids->len > 0 ? g_strdup(ids->pdata[0]) : NULL;
}

TcDive *tc_editor_read(const TcEditor *editor, const TcCommit *commit, GPtrArray *reasons)
{
    const TcConventions *conventions = editor->conventions;
    TcDive *dive = g_new(TcDive, 1);
    *dive = (TcDive){
        .conventions = conventions,
        .glossary = editor->glossary,
        .project = editor->project,
        .commit = commit,
        .reasons = reasons,
        .message = tc_message_read(conventions, commit, editor->project, reasons),
        .inventory = tc_inventory_new(conventions, editor->roles, commit),
        .story = tc_story_new(),
        .is_todo_only = tc_changes_only_todo(conventions, commit),
    };
    TcStory *story = dive->story;
    const TcMessage *message = dive->message;
    dive->prose = tc_prose_text(message->best->prose);
    story->housekeeping = message->is_housekeeping || dive->is_todo_only;
    record_facts(dive, editor->forge);
    record_code(dive);
    credit_people(dive);
    write_title(dive);
    find_bump(dive);
    dive->requester = tc_references_read(conventions, message, editor->forge, story, reasons);

    bool is_revert = message->subject->is_revert ||
                     (!message->subject->is_reland && tc_story_first_link(story, TC_REVERTS));
    bool is_own_work = !is_revert && !story->housekeeping && !message->is_dependency_update;
    dive->additions = is_own_work ? tc_additions_find(conventions, commit, dive->inventory,
                                                      story->subject, dive->prose, editor->project)
                      : message->is_housekeeping && commit->branch->len <= 1
                          ? tc_additions_of_notes(conventions, dive->inventory)
                          : g_ptr_array_new();
    tc_dive_quote(dive);
    tc_updates_find(conventions, commit, message, dive->inventory, is_own_work, story, reasons);
    judge(editor, dive, is_revert);
    return dive;
}

void tc_dive_free(TcDive *dive)
{
    if (!dive)
        return;
    tc_message_free(dive->message);
    tc_inventory_free(dive->inventory);
    tc_story_free(dive->story);
    g_ptr_array_unref(dive->additions);
    g_free(dive->prose);
    g_free(dive->place);
    g_free(dive->requester);
    g_free(dive);
}

TcStory *tc_dive_story(const TcDive *dive)
{
    return dive->story;
}

TcStory *tc_editor_story(const TcEditor *editor, const TcCommit *commit)
{
    g_autoptr(TcDive) dive = tc_editor_read(editor, commit, NULL);
    return g_steal_pointer(&dive->story);
}

char *tc_editor_title(const TcEditor *editor, const TcCommit *commit)
{
    g_autoptr(TcStory) story = tc_story_new();
    TcMessage *message = tc_message_read(editor->conventions, commit, editor->project, NULL);
    story->sha = g_strdup(commit->sha);
    story->housekeeping =
        message->is_housekeeping || tc_changes_only_todo(editor->conventions, commit);
    write_title(&(TcDive){.conventions = editor->conventions, .message = message, .story = story});
    tc_message_free(message);
    return g_steal_pointer(&story->title);
}
