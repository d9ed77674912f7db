#include "plan/passage.h"
#include "base/pattern.h"
#include "base/text.h"
#include "plan/mention.h"
#include "plan/news.h"
#include <string.h>

enum {
    MAX_IDENTIFIERS = 3,
    MAX_SENTENCE_WORDS = 55,
    MIN_WORDS = 8,
    SEQUEL_WORDS = 35,
    THIN_WORDS = 15,
    MIN_FRESH_WORDS = 2,
    VAGUE_TITLE_WORDS = 4,
    CLAUSE_WORDS = 12, /* a command this long is part of a sentence, and no headline */
};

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
                            "[{}|\\\\^$]|[=!<>]=|&&|<<|>>|://[^\\s`\"',)]"
                            "|\\w\\w<\\w|</|\\w\\[|%[a-z]|\\*\\*\\*"                   /* operators
                                                                                        */
                            "|\\w\\([^)]{2}|\\w ?= ?[^\\s]*[(\\[]|`[^`\\s]* [-+*/<>] " /* calls,
                                                                                           sums */
                            "|(?:/[\\w.*-]+){3}|\\[[^\\]]*,|\\b0x[0-9a-fA-F]{3}" /* paths, shapes */
                            "|\\b(?=[0-9]*[a-f])(?=[a-f]*[0-9])[0-9a-f]{7,64}\\b", /* hashes */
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

bool tc_is_sayable_name(const char *name)
{
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isalpha(letter) && g_unichar_get_script(letter) != G_UNICODE_SCRIPT_LATIN)
            return false;
    }
    return true;
}

static bool can_be_read(const TcPlanRules *rules, const char *sentence)
{
    return tc_text_count_words(sentence) <= MAX_SENTENCE_WORDS && tc_is_speakable(sentence) &&
           !tc_rule_matches(rules, TC_RULE_ASIDE, sentence);
}

/* How many of the sentence's longer words have been `said`, or with `fresh` have not. */
static int count_stems(const char *said, const char *sentence, bool fresh)
{
    enum { STEM = 4 };
    g_autofree char *known = g_ascii_strdown(said ? said : "", -1);
    g_autofree char *lower = g_ascii_strdown(sentence, -1);
    g_auto(GStrv) words = g_strsplit_set(lower, " `.,()'\"", -1);
    int count = 0;
    for (char **word = words; *word; word++) {
        if (strlen(*word) <= STEM)
            continue;
        (*word)[STEM] = '\0';
        count += fresh == !strstr(known, *word);
    }
    return count;
}

/* Whether the sentence says little that the host has not just said in the title's words. */
static bool echoes_title(const TcStory *story, const char *sentence)
{
    return count_stems(story->title, sentence, true) < MIN_FRESH_WORDS;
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

static bool tells_effect(const TcPlanRules *rules, const char *text)
{
    return tc_rule_matches(rules, TC_RULE_FAILURE, text) ||
           tc_rule_matches(rules, TC_RULE_HARM, text) ||
           tc_rule_matches(rules, TC_RULE_FASTER, text);
}

/* From `start`, as far as `budget` allows; or further, to reach the point or else the remedy. */
static Span span_from(const TcPlanRules *rules, const GPtrArray *run, guint start, size_t budget)
{
    Span span = {.start = start, .end = start};
    size_t words = 0;
    for (guint i = start; i < run->len && can_be_read(rules, run->pdata[i]); i++) {
        size_t length = tc_text_count_words(run->pdata[i]);
        words += length;
        /* An author who ends sentences with a stop has not finished one without it. */
        if (i > start && !is_finished(run->pdata[i]))
            break;
        bool fits = i == start || words <= budget;
        if (!fits && (span.has_remedy || words > 2 * budget))
            break;
        bool remedy = tc_rule_matches(rules, TC_RULE_REMEDY, run->pdata[i]);
        bool is_point = tells_effect(rules, run->pdata[i]) ||
                        tc_rule_matches(rules, TC_RULE_TURN, run->pdata[i]);
        /* A short sentence before a cut only leads up to what is left out. */
        bool leads_on = i > start && i + 1 < run->len && length <= MIN_WORDS + 1;
        if ((fits && !leads_on) || (remedy && words <= budget + budget / 2) || is_point)
            span = (Span){start, i + 1, words, span.has_remedy || remedy};
    }
    return span;
}

/* It starts at the top, or past a sentence that only repeats the title, or at the remedy. Any other
 * sentence may lean on one that could not be read out. */
static Span opening_span(const TcPlanRules *rules, const TcStory *story, size_t budget)
{
    const GPtrArray *run = story->run;
    if (!run->len)
        return (Span){0};
    bool echo = echoes_title(story, run->pdata[0]);
    if (echo && run->len > 1 && !tc_rule_matches(rules, TC_RULE_DANGLING, run->pdata[1])) {
        Span rest = span_from(rules, run, 1, budget);
        if (rest.words >= MIN_WORDS)
            return rest;
    }
    Span top = span_from(rules, run, 0, budget);
    if (top.words >= MIN_WORDS && (!echo || top.end > 1))
        return top;
    for (guint start = 1; start < run->len; start++) {
        const char *sentence = run->pdata[start];
        if (!tc_rule_matches(rules, TC_RULE_REMEDY, sentence) ||
            tc_rule_matches(rules, TC_RULE_DANGLING, sentence) || echoes_title(story, sentence))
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
static char *later_remedy(const TcPlanRules *rules, const TcStory *story, guint from)
{
    while (from < story->run->len &&
           !tc_rule_matches(rules, TC_RULE_REMEDY, story->run->pdata[from]))
        from++;
    const GPtrArray *sentences = from < story->run->len ? story->run : story->sequel;
    Span span = span_from(rules, sentences, sentences == story->run ? from : 0, SEQUEL_WORDS);
    if (span.words < MIN_WORDS || echoes_title(story, sentences->pdata[span.start]))
        return NULL;
    g_autofree char *text = span_text(sentences, span);
    return g_strndup(text, strlen(text) - g_str_has_suffix(text, ":"));
}

/* Whether the subject is the beginning of the run's first sentence. */
static bool run_restates_subject(const TcStory *story)
{
    return tc_story_subject_is_cut(story) ||
           (story->run->len &&
            tc_text_count_words(story->subject) >=
                (story->past_tense ? CLAUSE_WORDS : MIN_WORDS / 2) &&
            g_ascii_strncasecmp(story->subject, story->run->pdata[0], strlen(story->subject)) == 0);
}

bool tc_subject_is_sentence(const TcStory *story)
{
    return story->subject_opens_run || run_restates_subject(story);
}

char *tc_whole_subject(const TcStory *story)
{
    static GRegex *stump;
    const char *subject = tc_story_subject_is_cut(story) ? story->run->pdata[0] : story->subject;
    if (subject != story->subject)
        return g_strndup(subject, strlen(subject) - g_str_has_suffix(subject, "."));
    /* A title that a forge cut short keeps its mark, but must not end on a small word. */
    return g_regex_replace_literal(
        tc_pattern_once(&stump, ",?(?: (?:[a-z]{1,3}|with|from|when|into))*…$", G_REGEX_RAW),
        subject, -1, 0, "…", 0, NULL);
}

/* A subject that is the first sentence of its text is read out with what follows it. */
static char *opening_with_subject(const TcPlanRules *rules, const TcStory *story, size_t budget)
{
    size_t used = MIN(budget, tc_text_count_words(story->subject));
    g_autofree char *rest = span_text(story->run, span_from(rules, story->run, 0, budget - used));
    const char *stop = g_str_has_suffix(story->subject, ".") ? "" : ".";
    return g_strconcat(story->subject, stop, *rest ? " " : "", rest, NULL);
}

bool tc_passage_lacks(const TcPassage *passage, const TcStory *story, const char *sentence)
{
    const char *parts[] = {
        story->title, passage->opening, passage->sequel,
        passage->why, passage->caveat,  passage->announcement ? passage->announcement->text : NULL};
    g_autoptr(GString) said = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_string_append(said, parts[i] ? parts[i] : "");
    return count_stems(said->str, sentence, true) >= MIN_FRESH_WORDS &&
           !tc_passage_holds(passage, sentence);
}

/* Whether a sentence, which may be NULL, can be read and is not said already. */
static bool adds(const TcPlanRules *rules, const TcStory *story, const TcPassage *passage,
                 const char *sentence)
{
    return sentence && can_be_read(rules, sentence) && tc_passage_lacks(passage, story, sentence);
}

/* A sentence from a file has lost its context, so it is read only where the author says little. */
static void add_file_quotes(const TcPlanRules *rules, const TcStory *story, TcPassage *passage)
{
    bool is_wanted = passage->words < THIN_WORDS || story->notices->len;
    if (is_wanted && adds(rules, story, passage, story->announcement.text)) {
        passage->announcement = &story->announcement;
        passage->words += tc_text_count_words(story->announcement.text);
    }
    if (passage->words < THIN_WORDS && tc_kind_is_news(story->kind) && story->background.name &&
        story->title && strstr(story->title, story->background.name) &&
        adds(rules, story, passage, story->background.text))
        passage->background = &story->background;
}

static void add_points(const TcPlanRules *rules, const TcStory *story, size_t budget,
                       TcPassage *passage)
{
    for (guint i = 0; i < story->points->len; i++) {
        char *point = story->points->pdata[i];
        size_t words = tc_text_count_words(point);
        /* Under a title that tells the change, a list has the odd jobs that came with it. */
        bool is_main = tc_text_count_words(story->subject) <= VAGUE_TITLE_WORDS ||
                       (count_stems(story->title, point, false) && !strstr(point, ": "));
        if (is_main && passage->words + words <= budget && adds(rules, story, passage, point)) {
            g_ptr_array_add(passage->points, point);
            passage->words += words;
        }
    }
}

static void add_run(const TcPlanRules *rules, const TcStory *story, size_t budget,
                    TcPassage *passage)
{
    bool is_cut = !story->subject_opens_run && run_restates_subject(story);
    passage->holds_subject = story->subject_opens_run || is_cut;
    Span span = story->subject_opens_run ? (Span){0}
                : is_cut                 ? span_from(rules, story->run, 0, budget)
                                         : opening_span(rules, story, budget);
    if (is_cut && !span.words)
        span = (Span){.end = 1, .words = tc_text_count_words(story->run->pdata[0])};
    if (story->subject_opens_run)
        passage->opening = opening_with_subject(rules, story, budget);
    else if (span.words)
        passage->opening = span_text(story->run, span);
    if (!span.has_remedy && !passage->holds_subject)
        passage->sequel = g_strcmp0(story->gist, story->announcement.text) != 0 &&
                                  adds(rules, story, passage, story->gist)
                              ? g_strdup(story->gist)
                              : later_remedy(rules, story, span.words ? span.end : story->run->len);
    if (passage->sequel && story->gist && passage->opening && strstr(passage->opening, story->gist))
        g_clear_pointer(&passage->sequel, g_free);
}

/* The sentence; or, if its asides are all that cannot be heard, the rest with the cuts marked. */
static char *without_asides(const char *sentence)
{
    static GRegex *aside;
    if (!sentence || tc_is_speakable(sentence))
        return g_strdup(sentence);
    g_autofree char *rest = g_regex_replace_literal(
        tc_pattern_once(&aside, "`[^`]*`(*SKIP)(*F)| \\((?:[^()]++|\\([^()]*+\\))*+\\)",
                        G_REGEX_RAW),
        sentence, -1, 0, " […]", 0, NULL);
    return g_strdup(rest && tc_is_speakable(rest) ? rest : sentence);
}

static GPtrArray *all_without_asides(const GPtrArray *sentences)
{
    GPtrArray *rest = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sentences->len; i++)
        g_ptr_array_add(rest, without_asides(sentences->pdata[i]));
    return rest;
}

/* How surely a sentence tells what users saw or now get. */
static int weight_of(const TcPlanRules *rules, const TcStory *story, const char *sentence)
{
    bool may_fix = story->kind == TC_KIND_FIX || story->kind_is_guess;
    if (may_fix && tc_rule_matches(rules, TC_RULE_HARM, sentence))
        return 3;
    if (((may_fix || sentence == story->why) &&
         tc_rule_matches(rules, TC_RULE_FAILURE, sentence)) ||
        tc_rule_matches(rules, TC_RULE_FASTER, sentence) ||
        tc_rule_matches(rules, TC_RULE_ALTERED, sentence))
        return 2;
    /* A feature's message may mention a fix in passing. */
    return may_fix ? tc_strings_contain(story->effects, sentence)
                   : g_str_has_prefix(sentence, "Fix ") &&
                         !tc_rule_matches(rules, TC_RULE_UPKEEP, sentence);
}

/* The sentence, after that of the run on which it leans; NULL if it cannot be followed. */
static char *with_antecedent(const TcPlanRules *rules, const TcStory *story,
                             const TcPassage *passage, const char *sentence)
{
    guint at = 0;
    if (sentence == story->why || !tc_rule_matches(rules, TC_RULE_DANGLING, sentence))
        return g_strdup(sentence);
    g_ptr_array_find_with_equal_func(story->run, sentence, g_str_equal, &at);
    const char *before = at > 0 ? story->run->pdata[at - 1] : NULL;
    if (before && can_be_read(rules, before))
        return tc_passage_holds(passage, before) ? g_strdup(sentence)
                                                 : g_strconcat(before, " ", sentence, NULL);
    return tc_rule_matches(rules, TC_RULE_AFTERMATH, sentence) ? g_strdup(sentence) : NULL;
}

/* The weightiest sentence, wherever it stands, unless the passage has as good a one; or NULL. */
static char *consequence(const TcPlanRules *rules, const TcStory *story, const TcPassage *passage)
{
    g_autoptr(GPtrArray) sentences = g_ptr_array_new();
    if (story->why)
        g_ptr_array_add(sentences, story->why);
    if (!tc_story_is_slight(story))
        g_ptr_array_extend(sentences, story->effects, NULL, NULL);
    g_ptr_array_extend(sentences, story->run, NULL, NULL);
    g_ptr_array_extend(sentences, story->points, NULL, NULL);
    char *best = NULL;
    int most = 0;
    for (guint i = 0; i < sentences->len; i++) {
        const char *sentence = sentences->pdata[i];
        int weight = weight_of(rules, story, sentence);
        bool is_held = weight && tc_passage_holds(passage, sentence);
        char *text = weight > most && adds(rules, story, passage, sentence)
                         ? with_antecedent(rules, story, passage, sentence)
                         : NULL;
        if (text || (is_held && weight > most)) {
            g_free(best);
            best = text;
            most = weight;
        }
    }
    bool is_silent = !passage->sequel && !passage->points->len &&
                     (!passage->opening || tc_text_count_words(passage->opening) < SEQUEL_WORDS);
    if (!most && adds(rules, story, passage, story->why) &&
        (is_silent || tc_rule_matches(rules, TC_RULE_USABLE, story->why)))
        return g_strdup(story->why);
    return best;
}

static TcPassage choose(const TcPlanRules *rules, const TcStory *story, size_t budget)
{
    TcPassage passage = {.points = g_ptr_array_new()};
    /* What follows a message's opening list is a footnote to it. */
    if (!tc_subject_is_sentence(story))
        add_points(rules, story, budget, &passage);
    if (!passage.points->len)
        add_run(rules, story, budget, &passage);
    passage.why_is_gain = adds(rules, story, &passage, story->gain);
    passage.why = passage.why_is_gain ? g_strdup(story->gain) : consequence(rules, story, &passage);
    if (!passage.opening)
        passage.opening = g_steal_pointer(&passage.sequel);
    if (!passage.opening && !passage.points->len)
        passage.opening = g_steal_pointer(&passage.why);
    if (adds(rules, story, &passage, story->caveat))
        passage.caveat = story->caveat;
    const char *parts[] = {passage.opening, passage.sequel, passage.why, passage.caveat};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        passage.words += parts[i] ? tc_text_count_words(parts[i]) : 0;
    return passage;
}

TcPassage tc_passage_choose(const TcPlanRules *rules, const TcStory *story, size_t budget)
{
    g_autoptr(GPtrArray) run = all_without_asides(story->run);
    g_autoptr(GPtrArray) sequel = all_without_asides(story->sequel);
    g_autoptr(GPtrArray) effects = all_without_asides(story->effects);
    g_autofree char *gist = without_asides(story->gist);
    g_autofree char *why = without_asides(story->why);
    TcStory heard = *story;
    heard.run = tc_subject_is_sentence(story) ? story->run : run;
    heard.sequel = sequel;
    heard.effects = effects;
    heard.gist = gist;
    heard.why = why;
    TcPassage passage = choose(rules, &heard, budget);
    add_file_quotes(rules, story, &passage);
    return passage;
}

TcPassage tc_passage_gist(const TcPlanRules *rules, const TcStory *story, size_t max_words)
{
    TcPassage whole = tc_passage_choose(rules, story, max_words / 2);
    TcPassage gist = {.holds_subject = whole.holds_subject};
    const char *parts[] = {whole.holds_subject ? whole.opening : NULL,
                           story->kind != TC_KIND_FEATURE || whole.why_is_gain ? whole.why : NULL,
                           whole.caveat,
                           whole.opening,
                           whole.sequel,
                           whole.points->len ? whole.points->pdata[0] : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(parts) && !gist.opening; i++)
        if (parts[i] && (gist.holds_subject || tc_text_count_words(parts[i]) <= max_words)) {
            gist.opening = g_strdup(parts[i]);
            gist.words = tc_text_count_words(parts[i]);
        }
    tc_passage_clear(&whole);
    return gist;
}

/* The first sentence that matches and stands alone, or NULL. */
static const char *first_of(const TcPlanRules *rules, const TcStory *story, TcRule rule)
{
    for (guint i = 0; i < story->run->len; i++)
        if (tc_rule_matches(rules, rule, story->run->pdata[i]) &&
            !tc_rule_matches(rules, TC_RULE_DANGLING, story->run->pdata[i]))
            return story->run->pdata[i];
    return NULL;
}

char *tc_passage_caption(const TcPlanRules *rules, const TcStory *story, size_t max_words)
{
    if (tc_subject_is_sentence(story))
        return NULL;
    const char *harm = story->kind == TC_KIND_FIX ? first_of(rules, story, TC_RULE_HARM) : NULL;
    const char *failure =
        story->kind == TC_KIND_FIX ? first_of(rules, story, TC_RULE_FAILURE) : NULL;
    const char *choices[] = {story->gain,
                             story->caveat,
                             harm,
                             story->announcement.text,
                             story->gist,
                             failure,
                             first_of(rules, story, TC_RULE_REMEDY),
                             story->why,
                             story->points->len ? story->points->pdata[0] : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        if (choices[i] && tc_text_count_words(choices[i]) <= max_words &&
            !echoes_title(story, choices[i]))
            return g_strdup(choices[i]);
    return NULL;
}

bool tc_passage_holds(const TcPassage *passage, const char *sentence)
{
    const char *parts[] = {passage->opening, passage->sequel, passage->why, passage->caveat};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i] && strstr(parts[i], sentence))
            return true;
    return passage->points && tc_strings_contain(passage->points, sentence);
}

void tc_passage_clear(TcPassage *passage)
{
    g_clear_pointer(&passage->opening, g_free);
    g_clear_pointer(&passage->sequel, g_free);
    g_clear_pointer(&passage->why, g_free);
    g_clear_pointer(&passage->points, g_ptr_array_unref);
    *passage = (TcPassage){0};
}
