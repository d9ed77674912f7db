#include "editor/quoting.h"
#include "base/reasons.h"
#include "base/text.h"
#include "message/tables.h"

enum {
    MAX_STEP_WORDS = 25,
    MAX_SHORT_WORDS = 5,
    MAX_VAGUE_NOTE_WORDS = 10,
    MAX_DEK_WORDS = 36,
    MIN_DEK_WORDS = 4,
    MIN_SHARED_WORDS = 2,
    MIN_NOTE_WORDS = 13,
};

static void quote_reason(const TcDive *dive, const TcQuote *run)
{
    if (dive->story->reason || dive->requester || run->words == 0)
        return;
    GString *reason = g_string_new(NULL);
    for (guint i = 0; i < run->sentences->len; i++)
        g_string_append_printf(reason, "%s%s", i > 0 ? " " : "", tc_quote_sentence(run, i)->text);
    dive->story->reason = g_string_free(reason, FALSE);
}

static void explain_passed_over(const TcDive *dive)
{
    const TcAccount *account = dive->message->best;
    for (guint i = 0, shown = 0; i < account->prose->blocks->len && shown < 12; i++) {
        const TcBlock *block = tc_prose_block(account->prose, i);
        for (guint j = 0; block->sentences && j < block->sentences->len; j++) {
            const TcSentence *sentence = tc_block_sentence(block, j);
            if (sentence->flaw && block->section < TC_SECTION_BREAKING && shown++ < 12)
                tc_reasons_add(dive->reasons, "passed over", sentence->text, "%s", sentence->flaw);
        }
    }
}

static void quote_run(const TcDive *dive)
{
    const TcAccount *account = dive->message->best;
    const TcQuotes *quotes = account->quotes;
    const TcQuote *run = &quotes->run;
    TcStory *story = dive->story;
    story->subject_opens_run =
        run->words > 0 && tc_quote_sentence(run, 0) == dive->message->title_sentence;
    for (guint i = story->subject_opens_run; i < run->sentences->len; i++)
        g_ptr_array_add(story->run, g_strdup(tc_quote_sentence(run, i)->text));
    if (run->words > 0)
        tc_reasons_add(dive->reasons, "run", tc_quote_sentence(run, 0)->text,
                       "%s in the %s, of %d words", quotes->run_rule, account->source, run->words);
    else
        tc_reasons_add(dive->reasons, "run", NULL, "no passage can be spoken by itself");

    for (guint i = 0; i < quotes->sequel.sentences->len; i++)
        g_ptr_array_add(story->sequel, g_strdup(tc_quote_sentence(&quotes->sequel, i)->text));
    for (guint i = 0; i < quotes->points->len; i++)
        g_ptr_array_add(story->points, g_strdup(((TcSentence *)quotes->points->pdata[i])->text));
    for (guint i = 0; i < quotes->effects->len; i++)
        g_ptr_array_add(story->effects, g_strdup(quotes->effects->pdata[i]));
    const TcSentence *title = dive->message->title_sentence;
    story->why = title && quotes->why == title->text ? NULL : g_strdup(quotes->why);
    story->gain = g_strdup(quotes->gain);
    tc_prose_measure(dive->conventions, account->prose, &story->measure);
    story->caveat = g_strdup(quotes->caveat);
    if (run->words > 0 || story->why || story->points->len > 0)
        story->run_source = g_strdup(account->source);
    if (story->why)
        tc_reasons_add(dive->reasons, "why it matters", quotes->why, "%s", quotes->why_rule);
}

static bool tells_more(const TcStep *step, const TcStep *other)
{
    return step->weight != other->weight ? step->weight > other->weight
                                         : strlen(step->body) > strlen(other->body);
}

/* Where the title is only one of the steps, or names none of them. */
static void quote_steps(TcDive *dive)
{
    const TcMessage *message = dive->message;
    TcStory *story = dive->story;
    if (!message->is_titled_by_step && !story->housekeeping &&
        !(dive->is_topic && tc_text_count_words(story->subject) <=
                                (message->title_sentence ? MAX_VAGUE_NOTE_WORDS : MAX_SHORT_WORDS)))
        return;
    const TcStep *best[G_N_ELEMENTS(dive->other_steps) + 1] = {0};
    for (guint i = 0; i < message->steps->len; i++) {
        const TcStep *step = message->steps->pdata[i];
        if (step->weight == 0 || strcasestr(step->subject, story->subject) ||
            tc_text_count_words(step->subject) > MAX_STEP_WORDS ||
            (best[0] && g_str_equal(best[0]->subject, step->subject)) ||
            tc_steps_take_back(message->steps, i, dive->commit, step->subject))
            continue;
        guint at = G_N_ELEMENTS(dive->other_steps);
        for (; at > 0 && (!best[at - 1] || tells_more(step, best[at - 1])); at--)
            best[at] = best[at - 1];
        best[at] = step;
    }
    /* Under a note that says no more, they are its list, if it is certain whose words they are. */
    bool are_points = message->title_sentence && !story->run_source && story->authors->len == 1;
    for (guint i = 0; i < G_N_ELEMENTS(dive->other_steps) && best[i]; i++) {
        dive->other_steps[i] = best[i]->subject;
        if (are_points)
            g_ptr_array_add(story->points, g_strdup(best[i]->subject));
    }
    if (are_points && best[0])
        story->run_source = g_strdup("message");
}

/* The first addition of a kind, and through `count` how many there are. */
static const TcAddition *first_addition(const TcDive *dive, TcAdditionKind kind, int *count)
{
    const TcAddition *first = NULL;
    *count = 0;
    for (guint i = dive->additions->len; i-- > 0;) {
        const TcAddition *addition = dive->additions->pdata[i];
        if (addition->kind == kind) {
            first = addition;
            ++*count;
        }
    }
    return first;
}

static int words_of_title(const TcDive *dive, const char *text)
{
    return tc_shared_words(dive->conventions, dive->story->subject, text);
}

/* Out of its place, a manual's sentence makes sense only if it names what the title names. */
static const TcAddition *find_announcement(const TcDive *dive)
{
    for (guint i = 0; i < dive->additions->len; i++) {
        const TcAddition *addition = dive->additions->pdata[i];
        if (addition->first && (addition->kind == TC_ADDITION_CHANGELOG ||
                                (addition->kind == TC_ADDITION_MANUAL &&
                                 words_of_title(dive, addition->first) >= MIN_SHARED_WORDS)))
            return addition;
    }
    return NULL;
}

static void quote_files(const TcDive *dive)
{
    int count = 0;
    const TcAddition *news = find_announcement(dive);
    if (news)
        dive->story->announcement =
            (TcFileQuote){g_strdup(news->first), g_strdup(news->path), NULL};
    const TcAddition *about = first_addition(dive, TC_ADDITION_BACKGROUND, &count);
    if (about)
        dive->story->background =
            (TcFileQuote){g_strdup(about->text), g_strdup(about->path), g_strdup(about->name)};
}

static bool names_tests(const char *text)
{
    for (const char *at = text; (at = strcasestr(at, "test")); at++)
        if (at == text || !g_ascii_isalpha(at[-1]))
            return true;
    return false;
}

/* A topic's words say little of which sentence tells the change, but one item of a list is not it.
 */
static const char *gist_of(const TcDive *dive, const TcAccount *account)
{
    bool is_open =
        dive->is_topic && account->quotes->bullets == 0 && dive->message->steps->len <= 1;
    bool is_note = g_str_equal(account->source, "merge note");
    const TcSentence *gist = tc_quotes_gist(dive->conventions, account->prose,
                                            is_open ? NULL : dive->story->subject, is_note);
    if (!gist || gist == dive->message->title_sentence)
        return NULL;
    /* Beside a change of source, tests are seldom the news. */
    bool is_test_note = !is_note && dive->inventory->has_source && names_tests(gist->text) &&
                        !names_tests(dive->story->title);
    return is_test_note ? NULL : gist->text;
}

/* Whether `gist` has every number of the title, most of its words, and the first of its object. */
static bool says_title(const TcDive *dive, const char *gist)
{
    const char *title = dive->story->subject;
    g_auto(GStrv) words = g_strsplit_set(title, " `(),", -1);
    int count = 0, shared = 0;
    for (char **word = words + (*words && !dive->is_topic); *word; word++) {
        bool is_number = strpbrk(*word, G_CSET_DIGITS) != NULL;
        bool is_said = is_number ? strcasestr(gist, *word) != NULL
                                 : tc_shared_words(dive->conventions, *word, gist) > 0;
        if (!is_said && !is_number && tc_shared_words(dive->conventions, *word, *word) == 0)
            continue;
        if (!is_said && (is_number || count == 0))
            return false;
        count++;
        shared += is_said;
    }
    return shared * 3 >= count * 2;
}

/* Whether the top folder `name` has at least half of the files, tests and manuals aside. */
static bool holds_most(const TcInventory *inventory, const char *name)
{
    g_autofree char *folder = g_strconcat(name, "/", NULL);
    int lead = 0;
    for (guint i = 0; i < inventory->file_count; i++) {
        const TcListedFile *file = &inventory->files[i];
        if (file->role != TC_ROLE_TEST && file->role != TC_ROLE_DOCS)
            lead += g_str_has_prefix(file->change->path, folder) ? 1 : -1;
    }
    return lead >= 0;
}

/* The scope, or for a title that has none the part of a large tree that holds the change, unless
 * `words` name it. What lies under a folder such as src/ is one program. */
static char *place_of(const TcDive *dive, const char *words)
{
    static const char *const roots[] = {"src", "lib", "pkg", "internal", "include", NULL};
    const char *scope = dive->story->scope;
    if (scope) {
        int count = tc_shared_words(dive->conventions, scope, scope);
        bool is_named =
            words == dive->story->subject
                ? tc_text_has_name(words, scope) &&
                      (dive->story->past_tense || !g_ascii_islower(*words))
                : count > 0 && tc_shared_words(dive->conventions, scope, words) == count;
        bool is_tool = !dive->inventory->has_source && tc_story_scope_may_be_tool(dive->story);
        return is_named || is_tool ? NULL : g_strdup(scope);
    }
    g_autofree char *folder =
        dive->inventory->has_source ? tc_inventory_folder(dive->inventory) : NULL;
    g_auto(GStrv) parts = g_strsplit(folder ? folder : "", "/", 3);
    if (g_strv_length(parts) < 2 || g_strv_contains(roots, parts[0]) ||
        !holds_most(dive->inventory, parts[0]))
        return NULL;
    bool is_package = g_strv_contains(roots, parts[1]);
    const char *name = parts[!is_package];
    if (tc_text_same_name(name, dive->project) || strcasestr(words, name))
        return NULL;
    return is_package ? g_strdup_printf("`%s`", name) : g_strdup_printf("`%s/%s`", *parts, name);
}

static void choose_dek(TcDive *dive)
{
    const TcMessage *message = dive->message;
    const char *gist = NULL;
    const char *source = NULL;
    const char *rule = "the author's first sentence that says what changed, and stands alone";
    for (int i = 0; i < message->account_count && !gist && !dive->is_todo_only; i++) {
        gist = gist_of(dive, &message->accounts[i]);
        source = message->accounts[i].source;
    }
    int count = 0;
    const TcAddition *entry = first_addition(dive, TC_ADDITION_CHANGELOG, &count);
    size_t words = entry && entry->first ? tc_text_count_words(entry->first) : 0;
    /* Several entries are the notes of a release, and one among unrelated lines may be another's.
     */
    if (!gist && words >= MIN_DEK_WORDS && words <= MAX_DEK_WORDS && count == 1 &&
        entry->rank > 0) {
        gist = entry->first;
        source = "changelog";
        rule = "the line that it adds to the changelog";
    }
    dive->story->gist = g_strdup(gist);
    dive->story->gist_source = gist ? g_strdup(source) : NULL;
    /* These are written to be read without the title, but a short note may name nothing. */
    bool is_for_users =
        gist && (g_str_equal(source, "changelog") || (g_str_equal(source, "merge note") &&
                                                      tc_text_count_words(gist) >= MIN_NOTE_WORDS));
    dive->gist_is_whole = is_for_users || (gist && says_title(dive, gist));
    dive->place =
        is_for_users ? NULL : place_of(dive, dive->gist_is_whole ? gist : dive->story->subject);
    dive->story->dek_quoted =
        is_for_users || (dive->gist_is_whole && !dive->place &&
                         (dive->inventory->has_source || dive->inventory->file_count == 0));
    dive->story->dek = dive->story->dek_quoted ? g_strdup(gist) : NULL;
    tc_reasons_add(dive->reasons, "dek", gist, "%s",
                   gist ? rule : "text/dek.txt words it from the title");
}

void tc_dive_quote(TcDive *dive)
{
    if (dive->reasons)
        explain_passed_over(dive);
    if (dive->message->subject->is_revert) {
        dive->place = place_of(dive, dive->story->subject);
        quote_reason(dive, &dive->message->best->quotes->run);
        tc_reasons_add(dive->reasons, "reason", dive->story->reason, "%s",
                       dive->story->reason ? "the revert's own words" : "none is recorded");
        return;
    }
    quote_run(dive);
    quote_steps(dive);
    if (!dive->story->housekeeping)
        quote_files(dive);
    choose_dek(dive);
}
