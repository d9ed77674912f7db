#include "message/past_tense.h"
#include "base/text.h"
#include <string.h>

enum { MAX_TITLE_WORDS = 28, NOUN_PHRASE_WORDS = 4 };

typedef struct {
    const TcConventions *conventions;
    GStrv words;
    guint count;
} Title;

static bool is(const Title *title, TcPhraseList set, guint index)
{
    const char *word = index < title->count ? title->words[index] : "";
    return tc_phrases_label(title->conventions->phrases[set], word, strcspn(word, ",;:")) != 0;
}

/* A word in capitals, such as SET, is a name. */
static const TcVerb *verb_at(const Title *title, guint index)
{
    const char *word = index < title->count ? title->words[index] : "";
    if (!*word || g_ascii_isupper(word[1]))
        return NULL;
    return tc_conventions_verb(title->conventions, word, strcspn(word, ","));
}

/* "to cross-compile" */
static bool ends_in_verb(const Title *title, guint index)
{
    const char *dash = strrchr(title->words[index], '-');
    return dash && tc_conventions_verb(title->conventions, dash + 1, strlen(dash + 1));
}

static void inflect(Title *title, guint index, const TcVerb *verb)
{
    char *word = title->words[index];
    title->words[index] = g_strconcat(verb->past, word + strcspn(word, ","), NULL);
    g_free(word);
}

/* "Changing the port is a new connection", "Dropping the lock speeds it up" */
static bool has_own_verb(const Title *title, guint gerund)
{
    for (guint i = gerund + 2; i < title->count; i++) {
        const TcVerb *verb = verb_at(title, i);
        if (is(title, TC_PHRASES_AUXILIARIES, i) ||
            (verb && verb->form == TC_VERB_THIRD && i + 1 < title->count))
            return true;
    }
    return false;
}

/* "Test for Windows", "Build fixes", "Cache is never cleared". */
static bool reads_as_noun(const Title *title, guint index, const TcVerb *verb)
{
    /* "Fused reader override" */
    if (verb->form == TC_VERB_PAST)
        return !is(title, TC_PHRASES_AFTER_VERBS, index + 1) &&
               !is(title, TC_PHRASES_LIKELY_VERBS, index) &&
               !is(title, TC_PHRASES_PAST_VERBS, index);
    if (verb->form == TC_VERB_GERUND && has_own_verb(title, index))
        return true;
    /* "Overhaul of the parser" */
    if (g_strcmp0(title->words[index + 1], "of") == 0)
        return true;
    if (!verb->may_be_noun)
        return false;
    /* "Updates to the manual", "Further update to the manual" */
    if ((verb->form == TC_VERB_THIRD || index > 0) && is(title, TC_PHRASES_CLAUSES, index + 1))
        return true;
    if (is(title, TC_PHRASES_AFTER_VERBS, index + 1))
        return false;
    const char *base = title->words[index];
    bool likely = tc_phrases_at(title->conventions->phrases[TC_PHRASES_LIKELY_VERBS], base).label;
    if (is(title, TC_PHRASES_AFTER_NOUNS, index + 1))
        return true;
    if (likely)
        return false;
    if (verb->form != TC_VERB_BASE || is(title, TC_PHRASES_CHANGE_NOUNS, title->count - 1))
        return true;
    for (guint i = index + 1; i < title->count; i++) {
        if (is(title, TC_PHRASES_AUXILIARIES, i) ||
            (i <= index + NOUN_PHRASE_WORDS && is(title, TC_PHRASES_CHANGE_NOUNS, i)))
            return true;
        if (is(title, TC_PHRASES_CLAUSES, i))
            break;
    }
    return false;
}

static bool is_adverb(const Title *title, guint index)
{
    return is(title, TC_PHRASES_ADVERBS, index) ||
           (g_str_has_suffix(title->words[index], "ly") && !verb_at(title, index));
}

static bool follows_joint(const Title *title, guint index)
{
    const char *before = title->words[index - 1];
    return tc_ends_with_any(before, ",;") || is(title, TC_PHRASES_JOINTS, index - 1) ||
           (index > 1 && is_adverb(title, index - 1) && follows_joint(title, index - 1));
}

/* "and don't retry", or "and frobnicate the queue" with a verb that the table lacks. */
static bool opens_other_clause(const Title *title, guint index)
{
    g_autofree char *rest = g_strjoinv(" ", title->words + index);
    return tc_phrases_at(title->conventions->openers, rest).label ||
           (!verb_at(title, index) && is(title, TC_PHRASES_AFTER_VERBS, index + 1) &&
            !is(title, TC_PHRASES_AFTER_VERBS, index) &&
            !is(title, TC_PHRASES_SMALL_WORDS, index) && !is(title, TC_PHRASES_JOINTS, index));
}

/* Inflects the verbs that stand beside the first. Returns what makes that unsafe, or NULL. */
static const char *inflect_others(Title *title, guint first, TcVerbForm form)
{
    bool in_clause = false;
    bool in_literal = false;
    bool lists_nouns = false; /* "fix links, names and sort order" */
    for (guint i = first + 1; i < title->count; i++) {
        const char *before = title->words[i - 1];
        for (const char *c = before; *c; c++)
            in_literal ^= strchr("`\"()", *c) != NULL;
        const TcVerb *verb = verb_at(title, i);
        in_clause |= is(title, TC_PHRASES_CLAUSES, i - 1) && ends_in_verb(title, i);
        lists_nouns |= !in_literal && (!verb || verb->form != form) && follows_joint(title, i) &&
                       !is(title, TC_PHRASES_JOINTS, i) && !is_adverb(title, i);
        if (!in_literal && follows_joint(title, i) && opens_other_clause(title, i))
            return "a second verb cannot be inflected";
        if (!in_literal && tc_ends_with_any(before, ":") && g_ascii_islower(*title->words[i]))
            return "it has two sentences";
        if (in_literal || !verb || verb->form != form)
            continue;
        if (tc_ends_with_any(before, ".!:") || g_str_equal(before, "-"))
            return "it has two sentences";
        if (!follows_joint(title, i)) {
            in_clause |= is(title, TC_PHRASES_CLAUSES, i - 1);
            continue;
        }
        bool sure = !verb->may_be_noun || (!lists_nouns && is(title, TC_PHRASES_LIKELY_VERBS, i)) ||
                    is(title, TC_PHRASES_AFTER_VERBS, i + 1) || i == first + 2;
        if (!sure || i + 1 == title->count || (in_clause && !tc_ends_with_any(before, ",;")))
            return "a second verb may be a noun, or belong to a clause";
        if (tc_phrases_at(title->conventions->behaviours, title->words[i]).label)
            return "a second verb says what the program does";
        inflect(title, i, verb);
        in_clause = false;
    }
    return NULL;
}

/* "Do not retry" and "Only retry" say how the program behaves, and not what the author did. */
static TcPhraseMatch find_opener(const TcConventions *conventions, const char *text)
{
    TcPhraseMatch opener = tc_phrases_at(conventions->openers, text);
    if (!opener.label || *opener.end != ' ')
        return (TcPhraseMatch){0};
    const TcVerb *verb =
        tc_conventions_verb(conventions, opener.end + 1, strcspn(opener.end + 1, " "));
    return verb && verb->form == TC_VERB_BASE ? opener : (TcPhraseMatch){0};
}

static char *framed(const char *frame, const char *text)
{
    return g_str_equal(frame, "headline") ? NULL : g_strconcat(frame, " ", text, NULL);
}

/* Returns what makes it unsafe, or NULL. Where `frame` is set, it goes before an unchanged verb. */
static const char *inflect_title(Title *title, const char **frame)
{
    guint first = is(title, TC_PHRASES_ADVERBS, 0) ? 1 : 0;
    const TcVerb *verb = verb_at(title, first);
    if (!verb)
        return "no verb of the table opens it";
    if (title->count < first + 2 || title->count > MAX_TITLE_WORDS)
        return "it is too short or too long";
    if (reads_as_noun(title, first, verb))
        return "its first word may be a noun";
    *title->words[0] = g_ascii_tolower(*title->words[0]);
    g_autofree char *rest = g_strjoinv(" ", title->words + first);
    int behaviour = tc_phrases_at(title->conventions->behaviours, rest).label;
    if (behaviour && verb->form == TC_VERB_BASE) {
        *frame = title->conventions->past_openers->pdata[behaviour - 1];
        return NULL;
    }
    const char *doubt = inflect_others(title, first, verb->form);
    inflect(title, first, verb);
    return doubt;
}

char *tc_subject_past_tense(const TcConventions *conventions, const TcSubject *subject,
                            bool *is_sentence, const char **rule)
{
    if (g_str_has_suffix(subject->text, "…") || g_str_has_suffix(subject->text, "...")) {
        *rule = "it is cut short";
        return NULL;
    }
    TcPhraseMatch opener = find_opener(conventions, subject->text);
    if (opener.label) {
        *rule = "an opener of verbs.ini";
        *is_sentence = true;
        return framed(conventions->past_openers->pdata[opener.label - 1], opener.end + 1);
    }
    g_auto(GStrv) words = g_strsplit(subject->text, " ", -1);
    Title title = {conventions, words, g_strv_length(words)};
    const char *frame = NULL;
    const char *doubt = inflect_title(&title, &frame);
    *rule = doubt ? doubt : "a verb of verbs.ini opens it";
    if (doubt)
        return NULL;
    g_autofree char *text = g_strjoinv(" ", words);
    *is_sentence = true;
    if (frame)
        *rule = "it says what the program does";
    return frame ? framed(frame, text) : g_steal_pointer(&text);
}
