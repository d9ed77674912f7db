#include "triage/findings.h"
#include "base/text.h"
#include <string.h>

enum {
    DENIED_WORDS = 4,
    MAX_LIST_WORDS = 12,
    MAX_VERSIONS = 64,
    MAX_VERSION_BYTES = 80,
    CONTEXT_BYTES = 24,
    MAX_QUOTE_CHARS = 120
};

typedef struct {
    int best, sum;
} Strengths;

typedef struct {
    Strengths pro[TC_PART_TEMPLATE], contra[TC_PART_TEMPLATE];
    int quoted_points;
    bool touched;
} Tally;

typedef struct {
    const TcTriageRules *rules;
    TcFindings *findings;
    Tally *tallies;
    guint8 *counted; /* for each cue, a bit for each part in which it has counted */
    /* Of the present line. */
    const TcLine *line;
    GArray *words, *matches, *hits;
    GArray *silences;     /* guint8: the Silence of each word */
    GHashTable *excepted; /* the places that exceptions cover */
} Scan;

typedef struct {
    const TcIndicator *cue;
    const TcWord *first, *end;
    const TcWord *gap, *gap_end;
} Hit;

typedef enum { HEARD, NEGATED, DENIED } Silence;

G_STATIC_ASSERT(TC_PART_TEMPLATE <= 8);

static const char *end_of(const TcWord *word)
{
    return word->start + word->length;
}

static void note_version(Scan *scan, const TcIndicator *cue, const TcWord *first, const TcWord *end)
{
    const TcWord *word = end - 1;
    while (word > first && word->id != TC_WORD_VERSION)
        word--;
    GArray *versions = scan->findings->versions;
    for (int role = 0; role < TC_VERSION_ROLES; role++) {
        if (cue->signal != scan->rules->versions[role] || word->id != TC_WORD_VERSION ||
            versions->len == MAX_VERSIONS)
            continue;
        g_autofree char *text = g_strndup(word->start, MIN(word->length, MAX_VERSION_BYTES));
        TcVersionMention mention = {
            role, tc_version_parse(text), {scan->line, word->start, end_of(word)}};
        if (mention.version)
            g_array_append_val(versions, mention);
    }
}

static void mention_clear(void *mention)
{
    tc_version_free(((TcVersionMention *)mention)->version);
}

static void count(Scan *scan, const TcIndicator *cue, const TcWord *first, const TcWord *end)
{
    TcIssuePart part = scan->line->part;
    Tally *tally = &scan->tallies[cue->signal->index];
    note_version(scan, cue, first, end);
    if (scan->counted[cue->index] & 1U << part)
        return;
    scan->counted[cue->index] |= 1U << part;
    Strengths *strengths = cue->strength > 0 ? &tally->pro[part] : &tally->contra[part];
    strengths->best = MAX(strengths->best, ABS(cue->strength));
    strengths->sum += ABS(cue->strength);
    tally->touched = true;
    int points = cue->strength * scan->rules->weights[part];
    if (points > tally->quoted_points) {
        tally->quoted_points = points;
        scan->findings->signals[cue->signal->index].quote =
            (TcIssueQuote){scan->line, first->start, end_of(end - 1)};
    }
}

/* One number for a word of the line and a signal. */
static void *place(const Scan *scan, const Hit *hit, const TcWord *word)
{
    size_t position = (size_t)(word - (const TcWord *)scan->words->data);
    return GSIZE_TO_POINTER(position * scan->rules->signals->len + hit->cue->signal->index);
}

static bool is_excepted(const Scan *scan, const Hit *hit)
{
    for (const TcWord *word = hit->first; word < hit->end; word++)
        if (word->id != TC_WORD_SENTENCE &&
            g_hash_table_contains(scan->excepted, place(scan, hit, word)))
            return true;
    return false;
}

static guint8 *silence_of(const Scan *scan, const TcWord *word)
{
    return &g_array_index(scan->silences, guint8, word - (const TcWord *)scan->words->data);
}

/* Silences up to `count` words from `first` on, as far as their clause goes. */
static void silence(Scan *scan, const TcWord *first, ptrdiff_t count, Silence kind)
{
    const TcWord *line_end = (const TcWord *)scan->words->data + scan->words->len;
    for (const TcWord *word = first; word < line_end && word - first < count; word++) {
        if (word->id == TC_WORD_SENTENCE || strchr(",;:", *end_of(word - 1)))
            return;
        *silence_of(scan, word) = MAX(*silence_of(scan, word), kind);
    }
}

/* The start of the list item that ends before `end`: one word, or one phrase of a signal. */
static const TcWord *item_before(const Scan *scan, const TcWord *end)
{
    for (guint i = scan->hits->len; i-- > 0;) {
        const Hit *hit = &g_array_index(scan->hits, Hit, i);
        if (hit->end == end && !hit->gap && hit->first > (const TcWord *)scan->words->data &&
            *end_of(hit->first - 1) == ',')
            return hit->first;
        if (end - hit->end > MAX_LIST_WORDS)
            break;
    }
    return end - 1;
}

/* In "does not hang, deadlock or segfault", the negation crosses the commas. */
static void negate_list(Scan *scan, const Hit *closing)
{
    const TcWord *line = (const TcWord *)scan->words->data, *item = closing->first;
    while (item > line + 1 && closing->first - item < MAX_LIST_WORDS) {
        if (*end_of(item - 1) == ',' && *silence_of(scan, item - 1) == NEGATED) {
            for (; item < closing->end; item++)
                *silence_of(scan, item) = MAX(*silence_of(scan, item), NEGATED);
            silence(scan, closing->end, 1, NEGATED);
            return;
        }
        item = item_before(scan, item);
        if (*end_of(item - 1) != ',')
            return;
    }
}

static void follow_grammar(Scan *scan, const Hit *hit)
{
    if (hit->cue->grammar == TC_GRAMMAR_LIST_END)
        negate_list(scan, hit);
    else if (hit->cue->grammar == TC_GRAMMAR_DENIAL && hit->gap)
        silence(scan, hit->gap, hit->gap_end - hit->gap, DENIED);
    else if (hit->cue->grammar == TC_GRAMMAR_DENIAL)
        silence(scan, hit->end, DENIED_WORDS, DENIED);
    else if (hit->cue->grammar == TC_GRAMMAR_NEGATION || *silence_of(scan, hit->first) == NEGATED)
        silence(scan, hit->end, 1, NEGATED);
}

/* "The output does not differ" has its negation in a phrase's gap. */
static bool is_negated(const Scan *scan, const Hit *hit)
{
    bool spans_gap = hit->gap && hit->gap < hit->gap_end && hit->gap_end < hit->end;
    return hit->cue->signal->is_asserted &&
           (*silence_of(scan, hit->first) == NEGATED ||
            (spans_gap && *silence_of(scan, hit->gap_end) == NEGATED));
}

static void add_hit(Scan *scan, const Hit *hit)
{
    g_array_append_vals(scan->hits, hit, 1);
    /* In "no memory leak or segfault", the negation goes on past the first. */
    if (hit->cue->strength && hit->cue->signal->is_asserted &&
        *silence_of(scan, hit->first) == NEGATED && !hit->gap)
        silence(scan, hit->first + 1, hit->end - hit->first, NEGATED);
}

static void find_hits(Scan *scan)
{
    const TcWord *word = &g_array_index(scan->words, TcWord, 0), *end = word + scan->words->len;
    g_array_set_size(g_array_set_size(scan->silences, 0), scan->words->len);
    for (; word < end; word++) {
        if (!word->id || *silence_of(scan, word) == DENIED)
            continue;
        tc_phrasebook_match(scan->rules->phrases, word, end, scan->matches);
        for (guint i = 0; i < scan->matches->len; i++) {
            const TcPhrasebookMatch *match = &g_array_index(scan->matches, TcPhrasebookMatch, i);
            Hit hit = {match->meaning, word, match->end, match->gap, match->gap_end};
            if (!(hit.cue->parts & 1U << scan->line->part))
                continue;
            if (hit.cue->signal)
                add_hit(scan, &hit);
            else
                follow_grammar(scan, &hit);
        }
    }
}

static void scan_line(Scan *scan, const TcLine *line)
{
    scan->line = line;
    g_array_set_size(scan->words, 0);
    g_array_set_size(scan->hits, 0);
    g_hash_table_remove_all(scan->excepted);
    tc_phrasebook_split(scan->rules->phrases, line->start, line->end, scan->words);
    if (line->part < TC_PART_HEADING)
        scan->findings->own_words += scan->words->len - 2;
    find_hits(scan);
    for (guint i = 0; i < scan->hits->len; i++) {
        const Hit *hit = &g_array_index(scan->hits, Hit, i);
        for (const TcWord *word = hit->first; !hit->cue->strength && word < hit->end; word++)
            g_hash_table_add(scan->excepted, place(scan, hit, word));
    }
    for (guint i = 0; i < scan->hits->len; i++) {
        const Hit *hit = &g_array_index(scan->hits, Hit, i);
        if (hit->cue->strength && !is_excepted(scan, hit) && !is_negated(scan, hit))
            count(scan, hit->cue, hit->first, hit->end);
    }
}

/* In halves: the best phrase counts whole and the others half, up to as much again. So a long text
 * does not outweigh a clear one. */
static int half_points(Strengths strengths)
{
    return MIN(strengths.best + strengths.sum, 4 * strengths.best);
}

static int total(const Tally *tally, const int *weights)
{
    int halves = 0;
    for (int part = 0; part < TC_PART_TEMPLATE; part++)
        halves +=
            weights[part] * (half_points(tally->pro[part]) - half_points(tally->contra[part]));
    return MAX(halves / 2, 0);
}

TcFindings *tc_findings_new(const TcTriageRules *rules, const TcIssue *issue)
{
    TcFindings *findings = g_new0(TcFindings, 1);
    findings->lines = tc_issue_lines(issue, rules->line_starts);
    findings->signals = g_new0(TcFinding, rules->signals->len);
    findings->versions = g_array_new(FALSE, FALSE, sizeof(TcVersionMention));
    g_array_set_clear_func(findings->versions, mention_clear);

    g_autofree Tally *tallies = g_new0(Tally, rules->signals->len);
    g_autofree guint8 *counted = g_new0(guint8, rules->cues->len);
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(TcWord));
    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(TcPhrasebookMatch));
    g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(Hit));
    g_autoptr(GArray) silences = g_array_new(FALSE, TRUE, sizeof(guint8));
    g_autoptr(GHashTable) excepted = g_hash_table_new(NULL, NULL);
    Scan scan = {rules, findings, tallies, counted, NULL, words, matches, hits, silences, excepted};
    for (guint i = 0; i < findings->lines->len; i++) {
        const TcLine *line = &g_array_index(findings->lines, TcLine, i);
        if (line->part != TC_PART_TEMPLATE)
            scan_line(&scan, line);
    }
    for (guint i = 0; i < rules->signals->len; i++)
        if (tallies[i].touched)
            findings->signals[i].score = total(&tallies[i], rules->weights);
    return findings;
}

void tc_findings_free(TcFindings *findings)
{
    if (!findings)
        return;
    g_array_unref(findings->lines);
    g_free(findings->signals);
    g_array_unref(findings->versions);
    g_free(findings);
}

bool tc_findings_call_good(const TcFindings *findings, const TcVersion *version)
{
    for (guint i = 0; i < findings->versions->len; i++) {
        const TcVersionMention *mention = &g_array_index(findings->versions, TcVersionMention, i);
        if (mention->role == TC_VERSION_GOOD && !tc_version_compare(mention->version, version) &&
            mention->version->pre_release == version->pre_release)
            return true;
    }
    return false;
}

/* Cuts fall on spaces, so that a secret is either whole, and masked, or left out. */
static TcIssueQuote with_context(TcIssueQuote quote)
{
    const TcLine *line = quote.line;
    const char *start = quote.start - MIN(CONTEXT_BYTES, quote.start - line->start);
    const char *end =
        quote.end + MIN(CONTEXT_BYTES * (quote.end > quote.start ? 1 : 3), line->end - quote.end);
    while (start > line->start && start[-1] != ' ')
        start--;
    while (end < line->end && *end != ' ')
        end++;
    return (TcIssueQuote){line, start, end};
}

char *tc_quote_text(const char *text, gssize length)
{
    g_autofree char *flat = tc_text_safe_line(text, length);
    return tc_text_shorten(flat, MAX_QUOTE_CHARS);
}

void tc_quote_append(GString *out, const TcIssueQuote *quote)
{
    TcIssueQuote shown = quote->line ? with_context(*quote) : *quote;
    g_autofree char *text = tc_quote_text(shown.start, shown.end - shown.start);
    g_string_append_printf(out, "%s: \"%s\"",
                           shown.line ? tc_part_names[shown.line->part] : "label", text);
}
