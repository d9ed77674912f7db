#include "writer/briefing.h"
#include "editor/dive.h"
#include "record/reference.h"
#include <string.h>

enum { MAX_TERMS = 4, STEPS_PERCENT = 40, MAX_FILES = 12, MIN_HUNK_BYTES = 600 };

#define COMPARISON "comparison of the code"
#define BACKGROUND "background from "
#define NEW_TEXT "text now in "

/* Evidence in the making, about one story. */
typedef struct {
    const TcReteller *reteller;
    const TcStory *story;
    TcEvidence *evidence;
    const char *topic;
    const char *label; /* which sources begin with, or NULL */
    int budget;
} Briefing;

char *tc_story_label(const TcStory *story)
{
    return story->pr ? g_strdup_printf("#%d", story->pr)
                     : g_strndup(story->sha, TC_SHORT_HASH_DIGITS);
}

bool tc_piece_is_from_files(const TcPiece *piece)
{
    return g_str_equal(piece->source, COMPARISON) || g_str_has_prefix(piece->source, BACKGROUND) ||
           g_str_has_prefix(piece->source, NEW_TEXT);
}

/* `percent` is the most that it may take of the budget. */
static void add(const Briefing *briefing, const char *source, const char *text, int percent)
{
    g_autofree char *labelled =
        briefing->label ? g_strconcat(briefing->label, ", ", source, NULL) : g_strdup(source);
    tc_evidence_add(briefing->evidence, labelled, text, briefing->topic,
                    briefing->budget * percent / 100);
}

static bool add_worded(const Briefing *briefing, const char *source, const char *template,
                       const cJSON *view, int percent, GError **error)
{
    g_autofree char *text = tc_prompt_render(&briefing->reteller->prompter, template, view, error);
    add(briefing, source, text, percent);
    return text != NULL;
}

static bool add_facts(const Briefing *briefing, GError **error)
{
    g_autoptr(cJSON) front = tc_story_to_front(briefing->story);
    add(briefing, "title", briefing->story->title, 100);
    return add_worded(briefing, "commit", "text/model-credit.txt", front, 50, error) &&
           add_worded(briefing, COMPARISON, "text/model-interface.txt", front, 25, error);
}

static void add_file_quote(const Briefing *briefing, const TcFileQuote *quote, bool is_background,
                           int percent)
{
    if (!quote->text)
        return;
    g_autofree char *source = g_strconcat(is_background ? BACKGROUND : NEW_TEXT, quote->path,
                                          quote->name ? ", on " : NULL, quote->name, NULL);
    add(briefing, source, quote->text, percent);
}

static void add_sentences(const Briefing *briefing, const char *source, const GPtrArray *sentences)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < sentences->len; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "", (const char *)sentences->pdata[i]);
    add(briefing, source, text->str, 100);
}

/* What the editor chose, which a long message may have lost to the budget. */
static void add_quotes(const Briefing *briefing)
{
    const TcStory *story = briefing->story;
    const char *source = story->run_source ? story->run_source : "message";
    add(briefing, source, story->gist, 100);
    add_sentences(briefing, source, story->run);
    add_sentences(briefing, source, story->sequel);
    for (guint i = 0; i < story->points->len; i++)
        add(briefing, source, story->points->pdata[i], 100);
    add(briefing, source, story->gain, 100);
    add(briefing, source, story->caveat, 100);
    add(briefing, source, story->why, 100);
    add_file_quote(briefing, &story->announcement, false, 30);
    add_file_quote(briefing, &story->background, true, 30);
}

static void add_terms(const Briefing *briefing, const char *prose)
{
    g_autofree char *text = g_strjoin("\n", briefing->story->title, prose, NULL);
    g_autoptr(GPtrArray) terms =
        tc_glossary_find(tc_editor_glossary(briefing->reteller->editor), text);
    for (guint i = 0; i < MIN(terms->len, MAX_TERMS); i++) {
        const TcTerm *term = terms->pdata[i];
        g_autofree char *entry =
            g_strconcat(term->term, term->expansion ? ", " : "",
                        term->expansion ? term->expansion : "", ": ", term->sentence, NULL);
        add(briefing, "glossary", entry, 15);
    }
}

/* The best account goes whole, with its tables and examples, where there is room for that. */
static void add_accounts(const Briefing *briefing, const TcMessage *message)
{
    const TcAccount *best = message->best;
    g_autofree char *prose = tc_prose_text(best->prose);
    bool goes_whole = *prose && (int)strlen(best->text) <= briefing->budget / 2;
    add(briefing, best->source, goes_whole ? best->text : prose, 50);
    for (int i = 0; i < message->account_count; i++) {
        const TcAccount *account = &message->accounts[i];
        g_autofree char *other = account == best ? NULL : tc_prose_text(account->prose);
        add(briefing, account->source, other, 20);
    }
}

static void add_steps(const Briefing *briefing, const GPtrArray *steps)
{
    int floor = briefing->evidence->room - briefing->budget * STEPS_PERCENT / 100;
    for (guint i = 0; i < steps->len && briefing->evidence->room > floor; i++) {
        const TcStep *step = steps->pdata[i];
        g_autofree char *source = g_strdup_printf("step %u of the change", i + 1);
        g_autofree char *prose = tc_prose_text(step->prose);
        g_autofree char *text = g_strjoin("\n", step->subject, prose, NULL);
        add(briefing, source, text, MAX(STEPS_PERCENT / (int)steps->len, 4));
    }
}

/* What people wrote in the files, which the hunks that fit may not reach. */
static void add_additions(const Briefing *briefing, const GPtrArray *additions)
{
    for (guint i = 0; additions && i < additions->len; i++) {
        const TcAddition *addition = additions->pdata[i];
        TcFileQuote quote = {addition->text, (char *)addition->path, addition->name};
        add_file_quote(briefing, &quote, addition->kind == TC_ADDITION_BACKGROUND, 8);
    }
}

static int rank_of(TcRole role)
{
    return role == TC_ROLE_SOURCE ? 0 : role == TC_ROLE_DOCS || role == TC_ROLE_RELEASE ? 1 : 2;
}

static int compare_files(gconstpointer a, gconstpointer b)
{
    const TcListedFile *one = *(TcListedFile *const *)a, *other = *(TcListedFile *const *)b;
    if (rank_of(one->role) != rank_of(other->role))
        return rank_of(one->role) - rank_of(other->role);
    return other->change->added + other->change->deleted - one->change->added -
           one->change->deleted;
}

/* Line numbers would make any small number seem to be in the evidence. */
static char *without_line_numbers(const char *patch)
{
    g_auto(GStrv) lines = g_strsplit(patch, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *heading = g_str_has_prefix(*line, "@@ ") ? strstr(*line, " @@") : NULL;
        if (heading)
            memmove(*line, heading + 1, strlen(heading));
    }
    return g_strjoinv("\n", lines);
}

/* Source first, then the manual. Each file may take a third of the room that is left. */
static void add_hunks(const Briefing *briefing, const TcInventory *inventory)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint i = 0; i < inventory->file_count; i++)
        if (inventory->files[i].change->patch && inventory->files[i].role != TC_ROLE_DEPENDENCY)
            g_ptr_array_add(files, &inventory->files[i]);
    g_ptr_array_sort(files, compare_files); /* stable */
    TcEvidence *evidence = briefing->evidence;
    for (guint i = 0; i < MIN(files->len, MAX_FILES) && evidence->room > MIN_HUNK_BYTES / 2; i++) {
        const TcFileChange *change = ((const TcListedFile *)files->pdata[i])->change;
        g_autofree char *source = g_strconcat(TC_DIFF_SOURCE, change->path, NULL);
        g_autofree char *hunks = without_line_numbers(change->patch);
        int share = evidence->room / (int)MIN(files->len - i, 3);
        tc_evidence_add(evidence, source, hunks, NULL, MAX(share, MIN_HUNK_BYTES));
    }
}

bool tc_brief_commit(const TcReteller *reteller, const TcDive *dive, TcEvidence *evidence,
                     GError **error)
{
    Briefing briefing = {reteller, dive->story, evidence, .budget = evidence->room};
    if (!add_facts(&briefing, error))
        return false;
    add_accounts(&briefing, dive->message);
    add_steps(&briefing, dive->message->steps);
    add_additions(&briefing, dive->additions);
    add_terms(&briefing, dive->prose);
    add_hunks(&briefing, dive->inventory);
    return true;
}

/* The prose of its message, where the store still has that. */
static char *prose_of(const TcReteller *reteller, const TcStory *story)
{
    const TcEntry *entry =
        tc_catalog_find(reteller->publication->catalog, TC_PAGE_COMMIT, story->sha);
    g_autoptr(TcCommit) commit =
        entry && entry->edited ? NULL : tc_store_commit(reteller->store, story->sha, NULL);
    g_autoptr(TcDive) dive = commit ? tc_editor_read(reteller->editor, commit, NULL) : NULL;
    return dive ? g_strdup(dive->prose) : NULL;
}

bool tc_brief_story(const TcReteller *reteller, const TcStory *story, const char *topic, int most,
                    TcEvidence *evidence, GError **error)
{
    g_autofree char *label = tc_story_label(story);
    Briefing briefing = {reteller, story, evidence, topic, label, MIN(most, evidence->room)};
    int reserved = evidence->room - briefing.budget;
    evidence->room = briefing.budget;
    bool is_worded = add_facts(&briefing, error);
    g_autofree char *prose = prose_of(reteller, story);
    if (prose && (int)strlen(prose) < evidence->room)
        add(&briefing, story->run_source ? story->run_source : "message", prose, 100);
    add_quotes(&briefing);
    add_terms(&briefing, NULL);
    evidence->room += reserved;
    return is_worded;
}
