#include "triage/judge.h"
#include "triage/condition.h"
#include "triage/downloads.h"
#include <string.h>

/* A sufficient condition outweighs any words. */
enum { CERTAIN = 100, BRIEF_WORDS = 25, MAX_PATTERN_BYTES = 2000, MAX_PATTERN_LINES = 200 };

TcJudge *tc_judge_new(const TcTriageSetting *setting, const TcIssue *issue, const TcPlan *plan)
{
    TcJudge *judge = g_new(TcJudge, 1);
    *judge = (TcJudge){setting, issue, tc_findings_new(setting->rules, issue), plan,
                       .weighing = g_new0(bool, setting->rules->signals->len)};
    return judge;
}

void tc_judge_free(TcJudge *judge)
{
    if (!judge)
        return;
    tc_findings_free(judge->findings);
    g_clear_pointer(&judge->downloads, g_array_unref);
    g_free(judge->weighing);
    g_free(judge);
}

const GArray *tc_judge_downloads(TcJudge *judge)
{
    if (!judge->downloads)
        judge->downloads =
            tc_downloads_find(&judge->setting->rules->downloads, judge->findings->lines);
    return judge->downloads;
}

static bool find_text(const TcJudge *judge, const char *text, guint parts, TcIssueQuote *quote)
{
    const GArray *lines = judge->findings->lines;
    for (guint i = 0; text && i < lines->len; i++) {
        const TcLine *line = &g_array_index(lines, TcLine, i);
        const char *found = parts & 1U << line->part
                                ? memmem(line->start, line->end - line->start, text, strlen(text))
                                : NULL;
        if (found) {
            *quote = (TcIssueQuote){line, found, found + strlen(text)};
            return true;
        }
    }
    return false;
}

static bool find_pattern(const TcJudge *judge, const GRegex *pattern, TcIssueQuote *quote)
{
    const GArray *lines = judge->findings->lines;
    for (guint i = 0, tried = 0; i < lines->len && tried < MAX_PATTERN_LINES; i++) {
        const TcLine *line = &g_array_index(lines, TcLine, i);
        if (line->part > TC_PART_PROSE)
            continue;
        tried++;
        g_autoptr(GMatchInfo) match = NULL;
        int start = 0, end = 0;
        if (g_regex_match_full(pattern, line->start,
                               MIN(line->end - line->start, MAX_PATTERN_BYTES), 0, 0, &match,
                               NULL) &&
            g_match_info_fetch_pos(match, 0, &start, &end)) {
            *quote = (TcIssueQuote){line, line->start + start, line->start + end};
            return true;
        }
    }
    return false;
}

static bool is_on_release(const TcJudge *judge, TcIssueQuote *quote)
{
    const TcVersion *release = judge->setting->release;
    const GArray *versions = judge->findings->versions;
    for (guint i = 0; release && i < versions->len; i++) {
        const TcVersionMention *mention = &g_array_index(versions, TcVersionMention, i);
        const TcVersion *version = mention->version;
        if (version->numbers[0] == release->numbers[0] &&
            version->numbers[1] == release->numbers[1] && !version->pre_release &&
            !tc_findings_call_good(judge->findings, version)) {
            *quote = mention->quote;
            return true;
        }
    }
    return false;
}

static bool fact_holds(TcJudge *judge, TcFact fact, TcIssueQuote *quote)
{
    switch (fact) {
    case TC_FACT_BRIEF:
        return judge->findings->own_words < BRIEF_WORDS;
    case TC_FACT_CODE:
        return find_text(judge, "(", 1U << TC_PART_CODE, quote);
    case TC_FACT_DOWNLOADS:
        if (tc_judge_downloads(judge)->len)
            *quote = g_array_index(judge->downloads, TcIssueQuote, 0);
        return judge->downloads->len;
    case TC_FACT_DOWNLOADS_REMOVED:
        return find_text(judge, judge->setting->rules->downloads.notice, G_MAXUINT, quote);
    case TC_FACT_RELEASE_KNOWN:
        return judge->setting->release;
    default:
        return is_on_release(judge, quote);
    }
}

static bool label_holds(const TcJudge *judge, const TcTest *test, TcIssueQuote *quote)
{
    const char *label = tc_labels_find_any(judge->issue->labels, test->labels);
    if (!label && test->kind == TC_TEST_GETS)
        label = tc_labels_find_any(judge->plan->labels, test->labels);
    if (label)
        *quote = (TcIssueQuote){NULL, label, label + strlen(label)};
    return label;
}

static bool shows_label(TcJudge *judge, const GPtrArray *labels, TcIssueQuote *quote)
{
    g_autoptr(GArray) candidates = tc_judge_labels(judge, labels, 0);
    if (candidates->len)
        *quote = g_array_index(candidates, TcCandidate, 0).finding.quote;
    return candidates->len;
}

static bool test_holds(TcJudge *judge, const TcTest *test, TcIssueQuote *quote)
{
    switch (test->kind) {
    case TC_TEST_SIGNAL: {
        TcFinding finding = tc_judge_signal(judge, test->signal);
        *quote = finding.quote;
        return finding.score >= (test->value ? test->value : test->signal->needs);
    }
    case TC_TEST_SHOWS:
        return shows_label(judge, test->labels, quote);
    case TC_TEST_TYPE:
        return (int)judge->plan->type == test->value;
    case TC_TEST_FACT:
        return fact_holds(judge, test->value, quote);
    default:
        return label_holds(judge, test, quote);
    }
}

static bool condition_holds(TcJudge *judge, const GArray *tests, TcIssueQuote *quote)
{
    TcIssueQuote first = {0};
    bool clause_holds = false;
    for (guint i = 0; i < tests->len; i++) {
        const TcTest *test = &g_array_index(tests, TcTest, i);
        TcIssueQuote evidence = {0};
        if (!clause_holds && test_holds(judge, test, &evidence) != test->negated) {
            clause_holds = true;
            if (!first.start && !test->negated)
                first = evidence;
        }
        if (test->ends_clause && !clause_holds)
            return false;
        clause_holds &= !test->ends_clause;
    }
    *quote = first;
    return true;
}

bool tc_judge_any(TcJudge *judge, const GPtrArray *conditions, TcIssueQuote *quote)
{
    for (guint i = 0; i < conditions->len; i++)
        if (condition_holds(judge, conditions->pdata[i], quote))
            return true;
    return false;
}

TcFinding tc_judge_signal(TcJudge *judge, const TcSignal *signal)
{
    TcFinding finding = judge->findings->signals[signal->index];
    if (judge->weighing[signal->index])
        return (TcFinding){0};
    judge->weighing[signal->index] = true;
    for (guint i = 0; i < signal->plus->len; i++) {
        const TcFinding *other =
            &judge->findings->signals[((TcSignal *)signal->plus->pdata[i])->index];
        finding.quote = other->score > finding.score ? other->quote : finding.quote;
        finding.score += other->score;
    }
    TcIssueQuote quote = {0};
    if (tc_judge_any(judge, signal->also, &quote) ||
        (signal->pattern && find_pattern(judge, signal->pattern, &quote)))
        finding = (TcFinding){finding.score + CERTAIN, quote.start ? quote : finding.quote};
    if (finding.score && signal->only->len && !tc_judge_any(judge, signal->only, &quote))
        finding = (TcFinding){0};
    judge->weighing[signal->index] = false;
    return finding;
}

static int compare_candidates(gconstpointer a, gconstpointer b)
{
    return ((const TcCandidate *)b)->finding.score - ((const TcCandidate *)a)->finding.score;
}

GArray *tc_judge_labels(TcJudge *judge, const GPtrArray *labels, int floor)
{
    const GPtrArray *signals = judge->setting->rules->signals;
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(TcCandidate));
    for (guint i = 0; i < signals->len; i++) {
        const TcSignal *signal = signals->pdata[i];
        bool possible = judge->findings->signals[i].score || signal->also->len ||
                        signal->plus->len || signal->pattern;
        if (!signal->is_label || !possible || !tc_label_is_among(signal->name, labels))
            continue;
        TcCandidate candidate = {signal, tc_judge_signal(judge, signal)};
        if (candidate.finding.score >= (floor ? floor : signal->needs))
            g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, compare_candidates);
    return candidates;
}
