#include "plan/episode_passage.h"
#include "base/error.h"
#include "base/pattern.h"
#include "base/text.h"
#include "plan/mention.h"
#include <string.h>

enum { MAX_IDENTIFIERS = 2, MAX_SENTENCE_WORDS = 55, MIN_WORDS = 8, SEQUEL_WORDS = 35 };

struct TcPassageRules {
    GPtrArray *dangling, *remedy, *aside, *common_noun; /* GRegex */
};

static bool read_rule(const char *section, const char *key, const char *value, void *data,
                      GError **error)
{
    TcPassageRules *rules = data;
    GPtrArray *patterns = NULL;
    if (g_str_equal(section, "scopes") && g_str_equal(key, "common_noun"))
        patterns = rules->common_noun;
    else if (g_str_equal(section, "sentences"))
        patterns = g_str_equal(key, "dangling") ? rules->dangling
                   : g_str_equal(key, "remedy") ? rules->remedy
                   : g_str_equal(key, "aside")  ? rules->aside
                                                : NULL;
    if (!patterns)
        return tc_fail_usage(error,
                             "unknown key \"%s\" in [%s]: [sentences] takes dangling, remedy and "
                             "aside, and [scopes] common_noun",
                             key, section);
    GRegex *pattern = tc_pattern_new(value, G_REGEX_CASELESS | G_REGEX_RAW, error);
    if (pattern)
        g_ptr_array_add(patterns, pattern);
    return pattern != NULL;
}

TcPassageRules *tc_passage_rules_load(const TcProfile *profile, GError **error)
{
    TcPassageRules *rules = g_new(TcPassageRules, 1);
    rules->dangling = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    rules->remedy = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    rules->aside = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    rules->common_noun = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    if (!tc_profile_read(profile, "episodes.ini", read_rule, rules, error))
        g_clear_pointer(&rules, tc_passage_rules_free);
    return rules;
}

void tc_passage_rules_free(TcPassageRules *rules)
{
    g_ptr_array_unref(rules->dangling);
    g_ptr_array_unref(rules->remedy);
    g_ptr_array_unref(rules->aside);
    g_ptr_array_unref(rules->common_noun);
    g_free(rules);
}

static bool matches_any(const GPtrArray *patterns, const char *text)
{
    for (guint i = 0; i < patterns->len; i++)
        if (tc_pattern_matches(patterns->pdata[i], text))
            return true;
    return false;
}

bool tc_scope_takes_article(const TcPassageRules *rules, const char *scope)
{
    return matches_any(rules->common_noun, scope);
}

static bool is_identifier(const char *word, size_t length)
{
    for (size_t i = 1; i + 1 < length; i++) {
        bool humped = i > 1 && g_ascii_islower(word[i - 1]) && g_ascii_isupper(word[i]) &&
                      g_ascii_islower(word[i + 1]);
        bool dotted = word[i] == '.' && i > 1 && g_ascii_isalpha(word[i - 1]) &&
                      g_ascii_isalpha(word[i + 1]) && g_ascii_isalpha(word[i - 2]);
        if (word[i] == '_' || humped || dotted || (word[i] == ':' && word[i + 1] == ':'))
            return true;
    }
    return false;
}

bool tc_is_speakable(const char *text)
{
    static GRegex *code;
    if (tc_pattern_matches(
            tc_pattern_once(&code,
                            "[{}|\\\\^$]|[=!<>]=|&&|<<|>>|://"
                            "|\\w<\\w|<\\w+>|\\w\\[|%[a-z]|\\*\\*\\*"                   /* operators
                                                                                         */
                            "|\\w\\([^)]{2}|\\w ?= ?[^\\s]*[(\\[]|`[^`\\s]* [-+*/=<>] " /* calls,
                                                                                           sums */
                            "|(?:/[\\w.*-]+){3}|\\[[^\\]]*,|\\b0x[0-9a-fA-F]{3}" /* paths, shapes */
                            "|\\b(?=[0-9]*[a-f])(?=[a-f]*[0-9])[0-9a-f]{7,40}\\b", /* hashes */
                            G_REGEX_RAW),
            text))
        return false;
    int identifiers = 0;
    for (const char *word = text; *word;) {
        size_t length = strcspn(word, " ");
        identifiers += is_identifier(word, length);
        word += length + strspn(word + length, " ");
    }
    return identifiers <= MAX_IDENTIFIERS;
}

static bool can_be_read(const TcPassageRules *rules, const char *sentence)
{
    return tc_text_count_words(sentence) <= MAX_SENTENCE_WORDS && tc_is_speakable(sentence) &&
           !matches_any(rules->aside, sentence);
}

/* Whether the sentence says little that the host has not just said in the title's words. */
static bool echoes_title(const TcStory *story, const char *sentence)
{
    enum { STEM = 4, MAX_NEW_WORDS = 2 };
    g_autofree char *title = g_ascii_strdown(story->title ? story->title : "", -1);
    g_autofree char *lower = g_ascii_strdown(sentence, -1);
    g_auto(GStrv) words = g_strsplit_set(lower, " `.,()'\"", -1);
    int fresh = 0;
    for (char **word = words; *word; word++) {
        if (strlen(*word) <= STEM)
            continue;
        (*word)[STEM] = '\0';
        fresh += !strstr(title, *word);
    }
    return fresh < MAX_NEW_WORDS;
}

typedef struct {
    guint start, end; /* sentences of the run */
    size_t words;
    bool has_remedy;
} Span;

static bool is_finished(const char *sentence)
{
    size_t length = strlen(sentence);
    while (length && strchr(")\"'`", sentence[length - 1]))
        length--;
    return length &&
           (strchr(".!?", sentence[length - 1]) || !g_ascii_isprint(sentence[length - 1]));
}

/* From `start`, as far as `budget` allows, or half as far again if a remedy is still to come. */
static Span span_from(const TcPassageRules *rules, const GPtrArray *run, guint start, size_t budget)
{
    Span span = {start, start, 0, false};
    size_t words = 0;
    for (guint i = start; i < run->len && can_be_read(rules, run->pdata[i]); i++) {
        words += tc_text_count_words(run->pdata[i]);
        /* An author who ends sentences with a stop has not finished one without it. */
        if (i > start && !is_finished(run->pdata[i]))
            break;
        bool fits = i == start || words <= budget;
        if (!fits && (span.has_remedy || words > budget + budget / 2))
            break;
        bool remedy = matches_any(rules->remedy, run->pdata[i]);
        if (fits || remedy)
            span = (Span){start, i + 1, words, span.has_remedy || remedy};
    }
    return span;
}

/* It starts at the top, or past a sentence that only repeats the title, or at the remedy. Any other
 * sentence may lean on one that could not be read out. */
static Span opening_span(const TcPassageRules *rules, const TcStory *story, size_t budget)
{
    const GPtrArray *run = story->run;
    if (!run->len)
        return (Span){0};
    bool echo = echoes_title(story, run->pdata[0]);
    if (echo && run->len > 1 && !matches_any(rules->dangling, run->pdata[1])) {
        Span rest = span_from(rules, run, 1, budget);
        if (rest.words >= MIN_WORDS)
            return rest;
    }
    Span top = span_from(rules, run, 0, budget);
    if (top.words >= MIN_WORDS && (!echo || top.end > 1))
        return top;
    for (guint start = 1; start < run->len; start++) {
        const char *sentence = run->pdata[start];
        if (!matches_any(rules->remedy, sentence) || matches_any(rules->dangling, sentence) ||
            echoes_title(story, sentence))
            continue;
        Span span = span_from(rules, run, start, budget);
        if (span.words >= MIN_WORDS)
            return span;
    }
    return (Span){0};
}

static char *span_text(const GPtrArray *run, Span span)
{
    GString *text = g_string_new(NULL);
    for (guint i = span.start; i < span.end; i++)
        g_string_append_printf(text, i > span.start ? " %s" : "%s", (const char *)run->pdata[i]);
    return g_string_free(text, false);
}

/* The passage on what was done: further on in the run, or else the story's own sequel. */
static char *later_remedy(const TcPassageRules *rules, const TcStory *story, guint from)
{
    while (from < story->run->len && !matches_any(rules->remedy, story->run->pdata[from]))
        from++;
    const GPtrArray *sentences = from < story->run->len ? story->run : story->sequel;
    Span span = span_from(rules, sentences, sentences == story->run ? from : 0, SEQUEL_WORDS);
    bool tells = span.words >= MIN_WORDS && !echoes_title(story, sentences->pdata[span.start]);
    return tells ? span_text(sentences, span) : NULL;
}

bool tc_subject_is_sentence(const TcStory *story)
{
    return story->subject_opens_run || tc_story_subject_is_cut(story);
}

char *tc_whole_subject(const TcStory *story)
{
    char *subject =
        g_strdup(tc_story_subject_is_cut(story) ? story->run->pdata[0] : story->subject);
    if (tc_story_subject_is_cut(story) && g_str_has_suffix(subject, "."))
        subject[strlen(subject) - 1] = '\0';
    return subject;
}

/* A subject that is the first sentence of its text is read out with what follows it. */
static char *opening_with_subject(const TcPassageRules *rules, const TcStory *story, size_t budget)
{
    size_t used = MIN(budget, tc_text_count_words(story->subject));
    g_autofree char *rest = span_text(story->run, span_from(rules, story->run, 0, budget - used));
    const char *stop = g_str_has_suffix(story->subject, ".") ? "" : ".";
    return g_strconcat(story->subject, stop, *rest ? " " : "", rest, NULL);
}

TcPassage tc_passage_choose(const TcPassageRules *rules, const TcStory *story, size_t budget)
{
    TcPassage passage = {0};
    bool is_cut = tc_story_subject_is_cut(story);
    passage.holds_subject = story->subject_opens_run || is_cut;
    Span span = story->subject_opens_run ? (Span){0}
                : is_cut                 ? span_from(rules, story->run, 0, budget)
                                         : opening_span(rules, story, budget);
    if (is_cut && !span.words)
        span = (Span){.end = 1, .words = tc_text_count_words(story->run->pdata[0])};
    if (story->subject_opens_run)
        passage.opening = opening_with_subject(rules, story, budget);
    else if (span.words)
        passage.opening = span_text(story->run, span);
    if (!span.has_remedy && !passage.holds_subject)
        passage.sequel = later_remedy(rules, story, span.words ? span.end : story->run->len);
    if (story->why && can_be_read(rules, story->why) && !tc_passage_holds(&passage, story->why))
        passage.why = g_strdup(story->why);
    if (!passage.opening)
        passage.opening = g_steal_pointer(&passage.sequel);
    if (!passage.opening)
        passage.opening = g_steal_pointer(&passage.why);
    const char *parts[] = {passage.opening, passage.sequel, passage.why};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        passage.words += parts[i] ? tc_text_count_words(parts[i]) : 0;
    return passage;
}

bool tc_passage_holds(const TcPassage *passage, const char *sentence)
{
    const char *parts[] = {passage->opening, passage->sequel, passage->why};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i] && strstr(parts[i], sentence))
            return true;
    return false;
}

void tc_passage_clear(TcPassage *passage)
{
    g_clear_pointer(&passage->opening, g_free);
    g_clear_pointer(&passage->sequel, g_free);
    g_clear_pointer(&passage->why, g_free);
    passage->words = 0;
}
