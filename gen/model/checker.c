#include "model/checker.h"
#include "base/pattern.h"
#include "model/causes.h"
#include "model/denials.h"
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

static char *check_meaning(const TcEnglish *english, TcSpan said, const char *evidence)
{
    /* The plainest reason first. */
    static char *(*const rules[])(const TcAlignment *) = {
        tc_check_literals,      tc_check_claims,       tc_check_words,
        tc_check_added_denials, tc_check_lost_denials, tc_check_lost_removals,
        tc_check_prefixes,      tc_check_opposites,    tc_check_qualifiers,
        tc_check_extents,       tc_check_units,        tc_check_roles,
        tc_check_reversals,     tc_check_exchanges,    tc_check_substitutions,
        tc_check_stand_ins,     tc_check_grafts,       tc_check_blends,
        tc_check_causes};
    g_autoptr(GArray) known = tc_tokens_read(english, evidence);
    g_autoptr(GArray) parts = tc_tokens_read_parts(english, known);
    g_autoptr(TcAlignment) alignment =
        tc_alignment_new(said, tc_span_of(known), tc_span_of(parts), evidence);
    char *fault = NULL;
    for (size_t i = 0; !fault && i < G_N_ELEMENTS(rules); i++)
        fault = rules[i](alignment);
    return fault;
}

char *tc_check_sentence(const TcEnglish *english, const char *sentence, const char *evidence)
{
    if (!*evidence)
        return g_strdup("it cites nothing");
    if (strlen(sentence) > TC_MAX_SENTENCE_BYTES)
        return g_strdup("it is too long");
    g_autoptr(GArray) said = tc_tokens_read(english, sentence);
    char *fault = check_markup(sentence, evidence);
    if (!fault)
        fault = check_length(tc_span_of(said));
    return fault ? fault : check_meaning(english, tc_span_of(said), evidence);
}

char *tc_check_orders(const TcEnglish *english, const char *text)
{
    /* An order is no less one for being quoted. */
    g_autofree char *prose = g_strdelimit(g_strdup(text), "`\"", ' ');
    g_autoptr(GArray) tokens = tc_tokens_read(english, prose);
    const TcToken *order = tc_span_find_class(tc_span_of(tokens), TC_WORD_ORDER);
    return order ? g_strdup(order->text) : NULL;
}

bool tc_check_repeats(const TcEnglish *english, const char *sentence, const char *earlier)
{
    g_autoptr(GArray) said = tc_tokens_read(english, sentence);
    g_autoptr(GArray) known = tc_tokens_read(english, earlier);
    return tc_span_count_shared(tc_span_of(said), tc_span_of(known)) * 5 >=
           tc_span_count_terms(tc_span_of(said)) * 4;
}
