#include "message/quotes.h"
#include <string.h>

enum {
    MIN_RUN_WORDS = 8,
    MAX_RUN_WORDS = 140,
    MAX_RUN_SENTENCES = 16,
    MAX_SEQUEL_WORDS = 80,
    MIN_REASON_WORDS = 3,
    MAX_REASON_WORDS = 60,
    MIN_WORDS_BEFORE_WHY = 25,
    MIN_WHY_WORDS = 8,
    MAX_WHY_WORDS = 40,
    MIN_BULLET_WORDS = 4,
    MAX_BULLET_WORDS = 40,
    MAX_BULLETS = 5,
    MAX_TESTING_WORDS = 50,
    MAX_TESTING_LINES = 6,
    MAX_TESTING_BYTES = 500,
};

typedef struct {
    const TcConventions *conventions;
    const TcProse *prose;
    TcQuotes *quotes;
    bool is_reason;
    guint run_end; /* the block after the run's last */
} Chooser;

void tc_quotes_free(TcQuotes *quotes)
{
    if (!quotes)
        return;
    g_ptr_array_unref(quotes->run.sentences);
    g_ptr_array_unref(quotes->sequel.sentences);
    g_ptr_array_unref(quotes->bullets);
    g_free(quotes->remark);
    g_free(quotes->lead_in);
    g_free(quotes->testing);
    g_free(quotes->testing_code);
    g_free(quotes);
}

bool tc_names_cve(const char *text)
{
    for (const char *id = text; (id = strstr(id, "CVE-")); id++)
        if (strspn(id + 4, "0123456789") == 4 && id[8] == '-' && g_ascii_isdigit(id[9]))
            return true;
    return false;
}

static bool opens_with(const Chooser *chooser, TcPhraseList set, const char *text)
{
    return tc_phrases_at(chooser->conventions->phrases[set], text).label != 0;
}

static bool holds(const Chooser *chooser, TcPhraseList set, const char *text)
{
    return tc_phrases_find(chooser->conventions->phrases[set], text).label != 0;
}

static bool is_paragraph(const TcBlock *block)
{
    return block->kind == TC_BLOCK_PARAGRAPH && block->sentences;
}

static void cut_quote(TcQuote *quote, guint length)
{
    for (guint i = length; i < quote->sentences->len; i++)
        quote->words -= tc_quote_sentence(quote, i)->words;
    g_ptr_array_set_size(quote->sentences, (int)length);
    quote->breaks &= ((guint64)1 << length) - 1;
}

/* Fills `quote` from one sentence on, and returns the index of the block after its last. */
static guint gather(const TcProse *prose, guint index, guint first, int max_words, TcQuote *quote)
{
    cut_quote(quote, 0);
    TcSection section = tc_prose_block(prose, index)->section;
    for (; index < prose->blocks->len; index++, first = 0) {
        const TcBlock *block = tc_prose_block(prose, index);
        if (!is_paragraph(block) || block->section != section)
            break;
        for (guint i = first; i < block->sentences->len; i++) {
            TcSentence *sentence = tc_block_sentence(block, i);
            bool is_stray = quote->words > 0 && i == 0 && !tc_sentence_is_finished(sentence) &&
                            sentence->words < MIN_RUN_WORDS;
            if (sentence->flaw || is_stray || quote->words + sentence->words > max_words ||
                quote->sentences->len == MAX_RUN_SENTENCES)
                return index + (i > 0);
            quote->breaks |= (guint64)(i == 0) << quote->sentences->len;
            quote->words += sentence->words;
            g_ptr_array_add(quote->sentences, sentence);
            if (!tc_sentence_is_finished(sentence))
                return index + 1;
        }
    }
    return index;
}

/* `follows_text`: something that we do not quote stands before it in its section. */
static bool can_open(const Chooser *chooser, const TcSentence *sentence, bool follows_text)
{
    if (sentence->flaw || tc_hash_length(sentence->text) || strchr("(.,", *sentence->text))
        return false;
    if (follows_text && g_ascii_islower(*sentence->text) &&
        sentence->text[strspn(sentence->text, "abcdefghijklmnopqrstuvwxyz")] == ' ')
        return false;
    TcOpening opening =
        tc_phrases_at(chooser->conventions->phrases[TC_PHRASES_DANGLING], sentence->text).label;
    if (opening == TC_OPENING_LEANS || (chooser->is_reason && opening == TC_OPENING_DANGLES))
        return !follows_text;
    return opening != TC_OPENING_DANGLES;
}

/* "This commit moves ..." or "Move ...". */
static bool tells_the_change(const Chooser *chooser, const char *text)
{
    size_t length = strcspn(text, " ");
    const TcVerb *verb = tc_conventions_verb(chooser->conventions, text, length);
    if (verb && verb->form == TC_VERB_BASE)
        return !verb->may_be_noun || opens_with(chooser, TC_PHRASES_LIKELY_VERBS, text) ||
               (text[length] && opens_with(chooser, TC_PHRASES_AFTER_VERBS, text + length + 1));
    return tc_phrases_at(chooser->conventions->phrases[TC_PHRASES_DANGLING], text).label ==
           TC_OPENING_SELF;
}

/* Only a heading that opens the message is taken for a title over its summary. */
static bool opens_message(const TcProse *prose, guint index)
{
    while (index > 0 && tc_prose_block(prose, index - 1)->kind >= TC_BLOCK_BOILERPLATE)
        index--;
    return index == 0;
}

static bool find_run_in(Chooser *chooser, TcSection section)
{
    int min_words = chooser->is_reason ? MIN_REASON_WORDS : MIN_RUN_WORDS;
    int max_words = chooser->is_reason ? MAX_REASON_WORDS : MAX_RUN_WORDS;
    bool follows_text = false;
    for (guint i = 0; i < chooser->prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(chooser->prose, i);
        if (block->section != section || block->kind == TC_BLOCK_BOILERPLATE)
            continue;
        if (section == TC_SECTION_UNKNOWN && block->kind == TC_BLOCK_HEADING &&
            !opens_message(chooser->prose, i))
            break;
        for (guint j = 0; is_paragraph(block) && j < block->sentences->len; j++) {
            const TcSentence *sentence = tc_block_sentence(block, j);
            /* After one that cannot be quoted, only a sentence on what was done stands alone. */
            bool is_adrift = follows_text && j > 0 && tc_block_sentence(block, j - 1)->flaw &&
                             !tells_the_change(chooser, sentence->text);
            if (!is_adrift && can_open(chooser, sentence, follows_text)) {
                chooser->run_end = gather(chooser->prose, i, j, max_words, &chooser->quotes->run);
                if (chooser->quotes->run.words >= min_words)
                    return true;
            }
            follows_text |= !sentence->is_filler;
        }
        follows_text |=
            block->kind <= TC_BLOCK_CODE && !is_paragraph(block) && block->kind != TC_BLOCK_HEADING;
    }
    cut_quote(&chooser->quotes->run, 0);
    return false;
}

static void find_run(Chooser *chooser)
{
    static const char *const rules[] = {
        [TC_SECTION_SUMMARY] = "the first sound run under a summary heading",
        [TC_SECTION_OPENING] = "the first sound run",
        [TC_SECTION_CAUSE] = "the first sound run under a heading for the problem",
        [TC_SECTION_WHY] = "the first sound run under a heading for the motive",
        [TC_SECTION_CHANGE] = "the first sound run under a heading for the change",
        [TC_SECTION_IMPACT] = "the first sound run under a heading for the impact",
        [TC_SECTION_UNKNOWN] = "the first sound run under the opening heading",
    };
    for (TcSection section = TC_SECTION_SUMMARY; section <= TC_SECTION_UNKNOWN; section++) {
        if (find_run_in(chooser, section)) {
            chooser->quotes->run_rule = rules[section];
            return;
        }
    }
}

static void find_sequel(const Chooser *chooser)
{
    TcQuotes *quotes = chooser->quotes;
    for (guint i = 0; i < quotes->run.sentences->len; i++)
        if (tells_the_change(chooser, tc_quote_sentence(&quotes->run, i)->text))
            return;
    for (guint i = chooser->run_end; i < chooser->prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(chooser->prose, i);
        if (!is_paragraph(block) || block->section > TC_SECTION_CHANGE || !block->sentences->len)
            continue;
        const TcSentence *sentence = tc_block_sentence(block, 0);
        bool opens_change = block->section == TC_SECTION_CHANGE &&
                            tc_prose_block(chooser->prose, i - 1)->kind == TC_BLOCK_HEADING;
        if (!can_open(chooser, sentence, !opens_change) ||
            !(opens_change || tells_the_change(chooser, sentence->text)))
            continue;
        gather(chooser->prose, i, 0, MAX_SEQUEL_WORDS, &quotes->sequel);
        if (quotes->sequel.words >= MIN_RUN_WORDS)
            return;
    }
    cut_quote(&quotes->sequel, 0);
}

/* The words that introduce a list, from the end of the paragraph `before`; NULL if they cannot be
 * quoted. "These are:" needs the sentences before it, unless the run has just said them. */
static char *quote_lead_in(const Chooser *chooser, const TcBlock *before)
{
    guint first = before->sentences->len - 1;
    const TcSentence *last = tc_block_sentence(before, first);
    TcOpening opening =
        tc_phrases_at(chooser->conventions->phrases[TC_PHRASES_DANGLING], last->text).label;
    int words = last->words;
    for (; opening && opening != TC_OPENING_SELF && first > 0; first--) {
        const TcSentence *earlier = tc_block_sentence(before, first - 1);
        if (g_ptr_array_find(chooser->quotes->run.sentences, earlier, NULL))
            break;
        words += earlier->words;
        if (words > MAX_BULLET_WORDS || !can_open(chooser, earlier, false))
            return NULL;
    }
    return last->leads_in && words <= MAX_BULLET_WORDS
               ? tc_block_join(before, first, before->sentences->len)
               : NULL;
}

/* Whether the list that starts at block `index` can be quoted. It sets the lead-in. */
static bool find_lead_in(const Chooser *chooser, guint index)
{
    TcQuotes *quotes = chooser->quotes;
    TcSection section = tc_prose_block(chooser->prose, index)->section;
    const TcBlock *before = index > 0 ? tc_prose_block(chooser->prose, index - 1) : NULL;
    g_clear_pointer(&quotes->lead_in, g_free);
    if (section > TC_SECTION_CHANGE)
        return false;
    if (before && before->kind == TC_BLOCK_BOILERPLATE && g_str_has_suffix(before->text->str, ":"))
        return false;
    if (before && is_paragraph(before) && before->sentences->len > 0) {
        const TcSentence *last = tc_block_sentence(before, before->sentences->len - 1);
        /* One word, such as "Also:", is a mere label. */
        if (!tc_sentence_is_finished(last) && !last->is_filler && last->words > 1)
            return (quotes->lead_in = quote_lead_in(chooser, before)) != NULL;
    }
    if (before && (before->kind == TC_BLOCK_CODE || before->kind == TC_BLOCK_SUBITEM))
        return false;
    return section != TC_SECTION_CAUSE && section != TC_SECTION_WHY;
}

static void find_bullets(const Chooser *chooser)
{
    const TcProse *prose = chooser->prose;
    TcQuotes *quotes = chooser->quotes;
    for (guint i = 0; i < prose->blocks->len && quotes->bullets->len == 0; i++) {
        if (tc_prose_block(prose, i)->kind != TC_BLOCK_ITEM)
            continue;
        bool usable = find_lead_in(chooser, i);
        quotes->bullets_left_out = 0;
        for (; i < prose->blocks->len; i++) {
            const TcBlock *block = tc_prose_block(prose, i);
            if (block->kind == TC_BLOCK_SUBITEM)
                continue;
            if (block->kind != TC_BLOCK_ITEM)
                break;
            char *bullet = usable && quotes->bullets->len < MAX_BULLETS
                               ? tc_block_quote(block, MIN_BULLET_WORDS, MAX_BULLET_WORDS)
                               : NULL;
            if (bullet)
                g_ptr_array_add(quotes->bullets, bullet);
            else
                quotes->bullets_left_out++;
        }
        /* One item of a longer list would pass for the whole. */
        if (quotes->bullets->len == 1 && quotes->bullets_left_out > 0)
            g_ptr_array_set_size(quotes->bullets, 0);
    }
}

/* The opening words may be too few for a run, or lean on the headline, and still be worth having
 * beneath it. */
static void find_remark(const Chooser *chooser)
{
    for (guint i = 0; i < chooser->prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(chooser->prose, i);
        if (block->kind == TC_BLOCK_BOILERPLATE || block->kind == TC_BLOCK_HEADING)
            continue;
        bool is_alone = is_paragraph(block) || chooser->quotes->bullets->len == 1;
        if (is_alone && block->section <= TC_SECTION_IMPACT)
            chooser->quotes->remark = tc_block_quote(block, MIN_REASON_WORDS, MAX_REASON_WORDS);
        return;
    }
}

static bool has_measured_gain(const Chooser *chooser, const char *text)
{
    bool measured = false;
    for (const char *c = text; !measured && (c = strpbrk(c, "0123456789"));) {
        bool in_name = c > text && (tc_is_word_byte(c[-1]) || c[-1] == '#');
        c += strspn(c, "0123456789.,");
        measured = !in_name && opens_with(chooser, TC_PHRASES_UNITS, c + (*c == ' '));
    }
    return measured && holds(chooser, TC_PHRASES_GAINS, text);
}

typedef enum { WHY_CVE, WHY_HEADING, WHY_BENEFIT, WHY_PAST, WHY_USERS, WHY_GAIN, WHY_NONE } WhyCue;

static WhyCue why_cue(const Chooser *chooser, const char *text, bool opens_why_section)
{
    if (tc_names_cve(text))
        return WHY_CVE;
    if (opens_why_section)
        return WHY_HEADING;
    if (opens_with(chooser, TC_PHRASES_BENEFITS, text))
        return WHY_BENEFIT;
    if (opens_with(chooser, TC_PHRASES_PAST, text) && holds(chooser, TC_PHRASES_FAILURES, text))
        return WHY_PAST;
    if (holds(chooser, TC_PHRASES_BENEFICIARIES, text))
        return WHY_USERS;
    return has_measured_gain(chooser, text) ? WHY_GAIN : WHY_NONE;
}

/* A sentence is said once: the quote ends before it, or else keeps it. */
static bool release_from(TcQuote *quote, const TcSentence *sentence, int min_words_left)
{
    guint index = 0;
    if (!g_ptr_array_find(quote->sentences, sentence, &index))
        return true;
    int before = 0;
    for (guint i = 0; i < index; i++)
        before += tc_quote_sentence(quote, i)->words;
    if (before < min_words_left || quote->words - before - sentence->words > before)
        return false;
    cut_quote(quote, index);
    return true;
}

static void find_why(const Chooser *chooser)
{
    static const char *const rules[] = {"it names a CVE",
                                        "it opens a section on the motive",
                                        "it states a benefit",
                                        "it tells what failed before",
                                        "it says what users can do",
                                        "it states a measured gain"};
    TcQuotes *quotes = chooser->quotes;
    const TcSentence *best = NULL;
    WhyCue best_cue = WHY_NONE;
    for (guint i = 0; i < chooser->prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(chooser->prose, i);
        if (!is_paragraph(block) || block->section > TC_SECTION_IMPACT)
            continue;
        bool opens_section = block->section == TC_SECTION_WHY &&
                             tc_prose_block(chooser->prose, i - 1)->kind == TC_BLOCK_HEADING;
        for (guint j = 0; j < block->sentences->len; j++) {
            const TcSentence *sentence = tc_block_sentence(block, j);
            if (sentence->words < MIN_WHY_WORDS || sentence->words > MAX_WHY_WORDS ||
                !can_open(chooser, sentence, false))
                continue;
            quotes->has_measured_gain |= has_measured_gain(chooser, sentence->text);
            WhyCue cue = why_cue(chooser, sentence->text, opens_section && j == 0);
            if (cue < best_cue) {
                best = sentence;
                best_cue = cue;
            }
        }
    }
    if (!best)
        return;
    quotes->why_rule = rules[best_cue];
    if (release_from(&quotes->run, best, MIN_WORDS_BEFORE_WHY) &&
        release_from(&quotes->sequel, best, MIN_RUN_WORDS))
        quotes->why = best->text;
}

static bool is_empty_answer(const TcConventions *conventions, const TcBlock *block)
{
    TcPhraseMatch cue =
        tc_phrases_at(conventions->phrases[TC_PHRASES_EMPTY_ANSWERS], block->text->str);
    return cue.label && (block->section == TC_SECTION_BREAKING || strlen(cue.end) <= 1);
}

static void find_declaration(const TcConventions *conventions, const TcProse *prose,
                             TcQuotes *quotes)
{
    for (guint i = 0; i < prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(prose, i);
        if (block->section != TC_SECTION_BREAKING || !block->sentences || !block->sentences->len)
            continue;
        quotes->declares_break = !is_empty_answer(conventions, block);
        const TcSentence *first = tc_block_sentence(block, 0);
        if (quotes->declares_break && !first->flaw)
            quotes->break_note = first->text;
        return;
    }
}

static bool is_short_code(const GString *code)
{
    int lines = 1;
    for (const char *c = code->str; *c; c++)
        lines += *c == '\n';
    return code->len > 0 && code->len <= MAX_TESTING_BYTES && lines <= MAX_TESTING_LINES;
}

/* The first thing under a heading for tests: some sentences, a command, or one and then the other.
 */
static void find_testing(const TcConventions *conventions, const TcProse *prose, TcQuotes *quotes)
{
    const char *lead_in = NULL;
    for (guint i = 0; i < prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(prose, i);
        if (block->section != TC_SECTION_TESTING || block->kind == TC_BLOCK_HEADING ||
            block->kind >= TC_BLOCK_BOILERPLATE)
            continue;
        if (block->kind == TC_BLOCK_CODE && is_short_code(block->text)) {
            quotes->testing = g_strdup(lead_in);
            quotes->testing_code = g_strdup(block->text->str);
        } else if (!lead_in && block->sentences && block->sentences->len == 1 &&
                   tc_block_sentence(block, 0)->leads_in) {
            lead_in = tc_block_sentence(block, 0)->text;
            continue;
        } else if (!lead_in && !is_empty_answer(conventions, block)) {
            quotes->testing = tc_block_quote(block, 1, MAX_TESTING_WORDS);
        }
        return;
    }
}

TcQuotes *tc_quotes_choose(const TcConventions *conventions, const TcProse *prose, bool is_reason)
{
    TcQuotes *quotes = g_new0(TcQuotes, 1);
    quotes->run.sentences = g_ptr_array_new();
    quotes->sequel.sentences = g_ptr_array_new();
    quotes->bullets = g_ptr_array_new_with_free_func(g_free);
    Chooser chooser = {conventions, prose, quotes, is_reason, 0};
    find_run(&chooser);
    find_declaration(conventions, prose, quotes);
    find_testing(conventions, prose, quotes);
    if (is_reason)
        return quotes;
    if (quotes->run.words > 0)
        find_sequel(&chooser);
    find_bullets(&chooser);
    find_why(&chooser);
    if (quotes->run.words == 0 && !quotes->why)
        find_remark(&chooser);
    return quotes;
}
