#include "model/checker.h"
#include "base/pattern.h"
#include "model/causes.h"
#include "model/denials.h"
#include "model/frames.h"
#include "model/opposites.h"
#include "model/qualifiers.h"
#include "model/seams.h"
#include "model/support.h"
#include "model/swaps.h"
#include <string.h>

/* No real sentence has more, and the rules' time grows with their square. */
#define MAX_SENTENCE_TOKENS 80

static char *check_markup(const char *sentence, const char *evidence)
{
    /* In a code span, `<T>` is no tag and `file://` no link. A doubled or escaped backtick could
     * hide where a span ends. */
    static GRegex *slots[2];
    const GRegex *patterns[] = {
        tc_pattern_once(&slots[0], "`[^`]+`(*SKIP)(*FAIL)|</?[A-Za-z!][^\\s>]*>?", 0),
        tc_pattern_once(&slots[1],
                        "\\]\\(|\\*\\*|\\{\\{|[\\\\`]`|\\w+://(?!`)\\S*|www\\.\\S*|^[#>|-]\\s|\\n",
                        0)};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(patterns[i], sentence, 0, &match)) {
            g_autofree char *found = g_match_info_fetch(match, 0);
            return g_strdup_printf("it holds markup or a link: %s", g_strstrip(found));
        }
    }
    bool quotes = strchr(sentence, '"') || strstr(sentence, "“");
    if (quotes && !strpbrk(evidence, "\"'`") && !strstr(evidence, "“"))
        return g_strdup("it has quotation marks, and its evidence has none");
    return NULL;
}

static char *check_length(TcSpan said)
{
    if (said.end - said.first > MAX_SENTENCE_TOKENS)
        return g_strdup("it is too long");
    if (said.end > said.first && said.end[-1].sentence > said.first->sentence)
        return g_strdup("it is more than one sentence");
    return NULL;
}

/* The project's name becomes a light word, unless the evidence has it to be compared with. */
static void excuse_project(const TcEnglish *english, const char *project, GArray *said,
                           TcSpan evidence)
{
    g_autoptr(GArray) name = tc_tokens_read(english, project);
    for (guint i = 0; i < said->len; i++) {
        TcToken *token = &g_array_index(said, TcToken, i);
        if (tc_span_has_stem(tc_span_of(name), token) && !tc_span_has_stem(evidence, token))
            token->classes = (token->classes & ~(TC_WORD_CODE | TC_WORD_NAME)) | TC_WORD_LIGHT;
    }
}

static char *check_doubts(const TcAlignment *a, const TcDoubtWeights *weights)
{
    static void (*const rules[])(const TcAlignment *, TcDoubts *) = {
        tc_doubt_few_words,     tc_doubt_new_phrases,  tc_doubt_extents,
        tc_doubt_added_denials, tc_doubt_lost_denials, tc_doubt_lost_removals,
        tc_doubt_moved_denials, tc_doubt_prefixes,     tc_doubt_opposites,
        tc_doubt_qualifiers,    tc_doubt_omissions,    tc_doubt_roles,
        tc_doubt_reversals,     tc_doubt_exchanges,    tc_doubt_stand_ins,
        tc_doubt_rivals,        tc_doubt_grafts,       tc_doubt_subjects,
        tc_doubt_blends,        tc_doubt_strangers,    tc_doubt_causes};
    g_auto(TcDoubts) doubts = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        rules[i](a, &doubts);
    return tc_doubts_weigh(&doubts, weights);
}

static char *check_meaning(const TcEnglish *english, const char *project, GArray *said,
                           const char *evidence)
{
    /* The plainest reason first. */
    static char *(*const vetoes[])(const TcAlignment *) = {tc_check_literals, tc_check_claims,
                                                           tc_check_words};
    g_autoptr(GArray) known = tc_tokens_read(english, evidence);
    g_autoptr(GArray) parts = tc_tokens_read_parts(english, known);
    excuse_project(english, project, said, tc_span_of(known));
    g_autoptr(TcAlignment) alignment =
        tc_alignment_new(tc_span_of(said), tc_span_of(known), tc_span_of(parts), evidence);
    char *fault = NULL;
    for (size_t i = 0; !fault && i < G_N_ELEMENTS(vetoes); i++)
        fault = vetoes[i](alignment);
    return fault ? fault : check_doubts(alignment, tc_english_weights(english));
}

char *tc_check_sentence(const TcEnglish *english, const char *project, const char *sentence,
                        const char *evidence)
{
    if (!*evidence)
        return g_strdup("it cites nothing");
    if (strlen(sentence) > TC_MAX_SENTENCE_BYTES)
        return g_strdup("it is too long");
    g_autoptr(GArray) said = tc_tokens_read(english, sentence);
    char *fault = check_markup(sentence, evidence);
    if (!fault)
        fault = check_length(tc_span_of(said));
    return fault ? fault : check_meaning(english, project, said, evidence);
}

char *tc_check_orders(const TcEnglish *english, const char *text)
{
    /* An order is no less one for being quoted. */
    g_autofree char *prose = g_strdelimit(g_strdup(text), "`\"", ' ');
    g_autoptr(GArray) tokens = tc_tokens_read(english, prose);
    const TcToken *order = tc_span_find_class(tc_span_of(tokens), TC_WORD_ORDER);
    return order ? g_strdup(order->text) : NULL;
}

bool tc_check_points_back(const TcEnglish *english, const char *sentence)
{
    g_autoptr(GArray) said = tc_tokens_read(english, sentence);
    return said->len > 0 && g_array_index(said, TcToken, 0).classes & TC_WORD_POINTER;
}

/* A message describes the old behaviour in the same words as the new, and a sentence that tells the
 * old as the change passes every other rule. The title alone is sure to tell the new. */
char *tc_check_against_title(const TcEnglish *english, const char *sentence, const char *title)
{
    const char *scope_end = strstr(title, ": ");
    const char *subject = scope_end ? scope_end + strlen(": ") : title;
    if (strcasestr(sentence, subject))
        return g_strdup("it only copies the title");
    g_autoptr(GArray) said = tc_tokens_read(english, sentence);
    g_autoptr(GArray) known = tc_tokens_read(english, subject);
    TcSpan words = tc_span_of(known);
    if (tc_span_count_shared(words, tc_span_of(said)) * 2 < tc_span_count_terms(words))
        return g_strdup("it does not retell the title");
    bool loses_verb = known->len > 0 && tc_token_is_term(words.first) &&
                      !tc_span_find(tc_span_of(said), words.first);
    return loses_verb ? g_strdup_printf("it leaves out the \"%s\" of the title", words.first->text)
                      : NULL;
}

bool tc_check_repeats(const TcEnglish *english, const char *sentence, const char *earlier)
{
    g_autoptr(GArray) said = tc_tokens_read(english, sentence);
    g_autoptr(GArray) known = tc_tokens_read(english, earlier);
    return tc_span_count_shared(tc_span_of(said), tc_span_of(known)) * 5 >=
           tc_span_count_terms(tc_span_of(said)) * 4;
}
