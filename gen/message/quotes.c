#include "message/quotes.h"
#include "record/declared.h"
#include <string.h>

enum {
    MIN_RUN_WORDS = 8,
    MAX_RUN_WORDS = 140,
    MAX_RUN_SENTENCES = 16,
    MAX_SEQUEL_WORDS = 80,
    MIN_REASON_WORDS = 3,
    MAX_REASON_WORDS = 60,
    MIN_WHY_WORDS = 8,
    MAX_WHY_WORDS = 40,
    MIN_BULLET_WORDS = 4,
    MAX_BULLETS = 5,
    MAX_POINTS = 3,
    MAX_EFFECTS = 3,
    MIN_EFFECT_SIGNS = 2,
    MIN_GIST_WORDS = 5,
    MAX_GIST_WORDS = 36,
    MAX_NOTE_GIST_WORDS = 50,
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
    g_ptr_array_unref(quotes->points);
    g_ptr_array_unref(quotes->effects);
    g_free(quotes);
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

static void clear_quote(TcQuote *quote)
{
    g_ptr_array_set_size(quote->sentences, 0);
    quote->words = 0;
}

/* Fills `quote` from one sentence on, and returns the index of the block after its last. */
static guint gather(const TcProse *prose, guint index, guint first, int max_words, TcQuote *quote)
{
    clear_quote(quote);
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
            quote->words += sentence->words;
            g_ptr_array_add(quote->sentences, sentence);
            if (!tc_sentence_is_finished(sentence))
                return index + 1;
        }
    }
    return index;
}

static bool is_sound(const TcSentence *sentence)
{
    return !sentence->flaw && !tc_hash_length(sentence->text) && !strchr("(.,", *sentence->text);
}

/* `follows_text`: something that we do not quote stands before it in its section. */
static bool can_open(const Chooser *chooser, const TcSentence *sentence, bool follows_text)
{
    if (!is_sound(sentence))
        return false;
    if (follows_text && g_ascii_islower(*sentence->text) &&
        sentence->text[strspn(sentence->text, "abcdefghijklmnopqrstuvwxyz")] == ' ')
        return false;
    TcOpening opening =
        tc_phrases_at(chooser->conventions->phrases[TC_PHRASES_DANGLING], sentence->text).label;
    if (follows_text && opening != TC_OPENING_SELF &&
        tc_sentence_leans(chooser->conventions, sentence->text, 0))
        return false;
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

/* Under code that the author has led up to, "The flag" is one that the code shows. */
static bool speaks_of_code(const TcProse *prose, guint index, const char *text)
{
    return index > 1 && is_paragraph(tc_prose_block(prose, index - 2)) &&
           tc_prose_block(prose, index - 1)->kind == TC_BLOCK_CODE &&
           g_str_has_prefix(text, "The ") && g_ascii_islower(text[strlen("The ")]);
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
            /* What the very first sentence leans on is the title, which goes with every run. */
            bool follows_title = j == 0 && opens_message(chooser->prose, i) && is_sound(sentence);
            if (follows_title ||
                (!is_adrift && !speaks_of_code(chooser->prose, i, sentence->text) &&
                 can_open(chooser, sentence, follows_text))) {
                chooser->run_end = gather(chooser->prose, i, j, max_words, &chooser->quotes->run);
                if (chooser->quotes->run.words >= min_words)
                    return true;
            }
            follows_text |= !sentence->is_filler;
        }
        follows_text |=
            block->kind <= TC_BLOCK_CODE && !is_paragraph(block) && block->kind != TC_BLOCK_HEADING;
    }
    clear_quote(&chooser->quotes->run);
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
    clear_quote(&quotes->sequel);
}

/* "Limit the attempts to 6:" says what was done, even without the list that follows. */
static void find_lead_in(const Chooser *chooser)
{
    const TcProse *prose = chooser->prose;
    const TcBlock *block = prose->blocks->len > 1 ? tc_prose_block(prose, 0) : NULL;
    if (!block || !is_paragraph(block) || block->sentences->len != 1 ||
        tc_prose_block(prose, 1)->kind != TC_BLOCK_ITEM)
        return;
    TcSentence *sentence = tc_block_sentence(block, 0);
    if (g_str_has_suffix(sentence->text, ":") && tells_the_change(chooser, sentence->text) &&
        !holds(chooser, TC_PHRASES_POINTERS, sentence->text))
        g_ptr_array_add(chooser->quotes->sequel.sentences, sentence);
}

static int count_bullets(const TcProse *prose)
{
    int count = 0;
    for (guint i = 0; i < prose->blocks->len && count < MAX_BULLETS; i++) {
        const TcBlock *block = tc_prose_block(prose, i);
        const TcSentence *first =
            block->sentences && block->sentences->len ? tc_block_sentence(block, 0) : NULL;
        count += block->kind == TC_BLOCK_ITEM && block->section <= TC_SECTION_CHANGE && first &&
                 !first->flaw && first->words >= MIN_BULLET_WORDS;
    }
    return count;
}

/* A list under other words needs them, so only one that opens the message is read by itself. */
static void find_points(const Chooser *chooser)
{
    GPtrArray *points = chooser->quotes->points;
    bool is_first = true;
    for (guint i = 0; i < chooser->prose->blocks->len && points->len < MAX_POINTS; i++) {
        const TcBlock *block = tc_prose_block(chooser->prose, i);
        if (block->kind == TC_BLOCK_HEADING || block->kind == TC_BLOCK_SUBITEM ||
            block->kind >= TC_BLOCK_BOILERPLATE)
            continue;
        if (block->kind != TC_BLOCK_ITEM || block->section > TC_SECTION_CHANGE)
            return;
        TcSentence *first =
            block->sentences && block->sentences->len ? tc_block_sentence(block, 0) : NULL;
        if (first && first->words >= MIN_BULLET_WORDS && !g_str_has_suffix(first->text, ":") &&
            can_open(chooser, first, false) &&
            (is_first || !tc_sentence_leans(chooser->conventions, first->text, 0)))
            g_ptr_array_add(points, first);
        is_first = false;
    }
}

static bool follows(const char *text, const char *at, const char *words)
{
    return at >= text + strlen(words) && g_str_has_prefix(at - strlen(words), words);
}

/* A number with its unit, and a word of gain or an arrow to it. */
static bool has_measured_gain(const Chooser *chooser, const char *text)
{
    for (const char *c = text; (c = strpbrk(c, "0123456789"));) {
        bool in_name = c > text && (tc_is_word_byte(c[-1]) || c[-1] == '#');
        bool is_outcome = follows(text, c, "-> ") || follows(text, c, "→ ");
        bool is_bound = follows(text, c, "than ");
        c += strspn(c, "0123456789.,");
        if (!in_name && !is_bound && opens_with(chooser, TC_PHRASES_UNITS, c + (*c == ' ')) &&
            (is_outcome || holds(chooser, TC_PHRASES_GAINS, text)))
            return true;
    }
    return false;
}

typedef enum {
    WHY_CVE,
    WHY_HEADING,
    WHY_PAST,
    WHY_USERS,
    WHY_GAIN,
    WHY_SYMPTOM,
    WHY_BENEFIT,
    WHY_NONE
} WhyCue;

/* After a comma, "now" and "no longer" are as a rule about something else than the change. */
static bool holds_news(const Chooser *chooser, const char *text, bool is_note)
{
    const TcPhrases *cues = chooser->conventions->phrases[TC_PHRASES_NEWS];
    for (TcPhraseMatch cue = tc_phrases_find(cues, text); cue.label;
         cue = tc_phrases_find(cues, cue.end)) {
        bool in_main_clause = cue.start > text && !memmem(text, cue.start - text, ", ", 2);
        if ((cue.label == TC_NEWS_PRESENT && (is_note || in_main_clause)) ||
            (cue.label == TC_NEWS_PERFECT && is_note))
            return true;
    }
    return false;
}

/* Where a sentence stands in its prose. */
typedef struct {
    bool is_motive;      /* under a heading such as "Why" */
    bool is_early;       /* in the first two paragraphs, or under a heading for the problem */
    bool follows_change; /* the sentence before it says what was done, or there is none */
} WhyPlace;

static WhyCue why_cue(const Chooser *chooser, const char *text, WhyPlace place)
{
    const TcConventions *conventions = chooser->conventions;
    TcPhraseMatch benefit = tc_phrases_at(conventions->phrases[TC_PHRASES_BENEFITS], text);
    TcOpening opening = tc_phrases_at(conventions->phrases[TC_PHRASES_DANGLING], text).label;
    TcPhraseMatch past = tc_phrases_at(conventions->phrases[TC_PHRASES_PAST], text);
    if (tc_names_advisory(text))
        return WHY_CVE;
    /* "This" may stand for the change, and for nothing else. */
    if (tc_sentence_leans(conventions, text, MAX(benefit.end, past.end) - text) ||
        (benefit.label ? !place.follows_change : opening == TC_OPENING_LEANS))
        return WHY_NONE;
    bool fails = holds(chooser, TC_PHRASES_FAILURES, text);
    if (place.is_motive && (fails || holds(chooser, TC_PHRASES_GAINS, text)))
        return WHY_HEADING;
    if (past.label && fails)
        return WHY_PAST;
    if (holds(chooser, TC_PHRASES_BENEFICIARIES, text))
        return WHY_USERS;
    if (has_measured_gain(chooser, text))
        return WHY_GAIN;
    if (benefit.label)
        return WHY_BENEFIT;
    return place.is_early && fails && holds(chooser, TC_PHRASES_SYMPTOMS, text) &&
                   !tells_the_change(chooser, text)
               ? WHY_SYMPTOM
               : WHY_NONE;
}

static void find_why(const Chooser *chooser)
{
    static const char *const rules[] = {[WHY_CVE] = "it names a CVE",
                                        [WHY_HEADING] =
                                            "it gives a reason, under a heading for the motive",
                                        [WHY_PAST] = "it tells what failed before",
                                        [WHY_USERS] = "it says what users can do",
                                        [WHY_GAIN] = "it states a measured gain",
                                        [WHY_SYMPTOM] = "it tells how the fault showed",
                                        [WHY_BENEFIT] = "it states a benefit"};
    TcQuotes *quotes = chooser->quotes;
    WhyCue best = WHY_NONE;
    const char *before = NULL;
    for (guint i = 0, paragraphs = 0; i < chooser->prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(chooser->prose, i);
        if (!is_paragraph(block) || block->section > TC_SECTION_IMPACT)
            continue;
        bool is_early = paragraphs++ < 2 || block->section == TC_SECTION_CAUSE;
        for (guint j = 0; j < block->sentences->len; j++) {
            const TcSentence *sentence = tc_block_sentence(block, j);
            WhyPlace place = {block->section == TC_SECTION_WHY, is_early,
                              !before || j == 0 || tells_the_change(chooser, before) ||
                                  holds_news(chooser, before, false)};
            before = sentence->is_filler ? before : sentence->text;
            if (sentence->words < MIN_WHY_WORDS || sentence->words > MAX_WHY_WORDS ||
                !can_open(chooser, sentence, false))
                continue;
            WhyCue cue = why_cue(chooser, sentence->text, place);
            if (cue < best) {
                best = cue;
                quotes->why = sentence->text;
                quotes->why_rule = rules[cue];
            }
        }
    }
}

/* Whether a cue of `set` stands in the text, with nothing before it that denies it. */
static bool affirms(const Chooser *chooser, TcPhraseList set, const char *text)
{
    TcPhraseMatch cue = tc_phrases_find(chooser->conventions->phrases[set], text);
    TcPhraseMatch denial = tc_phrases_find(chooser->conventions->phrases[TC_PHRASES_DENIALS], text);
    return cue.label && !(denial.label && denial.start < cue.start);
}

/* An account of a fault tends to end on what came of it, just before the paragraph on the cure. */
static bool precedes_cure(const Chooser *chooser, guint index, guint sentence)
{
    const TcProse *prose = chooser->prose;
    const TcBlock *next = index + 1 < prose->blocks->len ? tc_prose_block(prose, index + 1) : NULL;
    return sentence + 1 == tc_prose_block(prose, index)->sentences->len && next &&
           is_paragraph(next) && next->sentences->len &&
           tells_the_change(chooser, tc_block_sentence(next, 0)->text);
}

/* How many signs there are that a sentence tells what went wrong. */
static int signs_of_effect(const Chooser *chooser, guint index, guint sentence)
{
    const char *text = tc_block_sentence(tc_prose_block(chooser->prose, index), sentence)->text;
    int signs =
        holds(chooser, TC_PHRASES_FAILURES, text) + holds(chooser, TC_PHRASES_OUTCOMES, text);
    bool narrates = is_paragraph(tc_prose_block(chooser->prose, index)) &&
                    !tells_the_change(chooser, text) && !holds_news(chooser, text, false);
    return signs ? signs + precedes_cure(chooser, index, sentence) + narrates : 0;
}

/* `signs` are those of the effects so far. */
static void rank_effect(GPtrArray *effects, int signs[MAX_EFFECTS + 1], char *text, int count)
{
    guint place = effects->len;
    for (; place > 0 && signs[place - 1] < count; place--)
        signs[place] = signs[place - 1];
    signs[place] = count;
    g_ptr_array_insert(effects, (gint)place, text);
    g_ptr_array_set_size(effects, (gint)MIN(effects->len, MAX_EFFECTS));
}

/* Authors tend to leave these to the end, far past the run. */
static void find_consequences(const Chooser *chooser)
{
    TcQuotes *quotes = chooser->quotes;
    int signs[MAX_EFFECTS + 1] = {0};
    for (guint i = 0; i < chooser->prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(chooser->prose, i);
        if (!block->sentences || block->section > TC_SECTION_UNKNOWN)
            continue;
        for (guint j = 0; j < block->sentences->len; j++) {
            const TcSentence *sentence = tc_block_sentence(block, j);
            if (sentence->words < MIN_GIST_WORDS || !is_sound(sentence))
                continue;
            int count = signs_of_effect(chooser, i, j);
            if (count >= MIN_EFFECT_SIGNS)
                rank_effect(quotes->effects, signs, sentence->text, count);
            if (sentence->words > MAX_WHY_WORDS || !can_open(chooser, sentence, false))
                continue;
            if (!quotes->gain && has_measured_gain(chooser, sentence->text))
                quotes->gain = sentence->text;
            if (!quotes->caveat && affirms(chooser, TC_PHRASES_CAVEATS, sentence->text))
                quotes->caveat = sentence->text;
        }
    }
}

/* "Add ...", "Adds ..." or "Added ...", and not "Tests of ..." or "Fused kernels ...". */
static bool opens_with_verb(const Chooser *chooser, const char *text)
{
    TcPhraseMatch opener = tc_phrases_at(chooser->conventions->openers, text);
    if (opener.label && *opener.end == ' ') {
        const TcVerb *verb =
            tc_conventions_verb(chooser->conventions, opener.end + 1, strcspn(opener.end + 1, " "));
        return verb && verb->form == TC_VERB_BASE;
    }
    if (opens_with(chooser, TC_PHRASES_ADVERBS, text) && strchr(text, ' '))
        text = strchr(text, ' ') + 1;
    size_t length = strcspn(text, " ");
    const TcVerb *verb = tc_conventions_verb(chooser->conventions, text, length);
    const char *next = text + length + (text[length] == ' ');
    if (!verb || verb->form == TC_VERB_GERUND || g_ascii_isupper(text[1]) ||
        opens_with(chooser, TC_PHRASES_AFTER_NOUNS, next) ||
        opens_with(chooser, TC_PHRASES_AUXILIARIES, next))
        return false;
    return (!verb->may_be_noun && verb->form != TC_VERB_PAST) || *next == '`' ||
           opens_with(chooser, TC_PHRASES_LIKELY_VERBS, text) ||
           opens_with(chooser, TC_PHRASES_AFTER_VERBS, next);
}

static bool says_what_changed(const Chooser *chooser, const char *text, bool is_first, bool is_note)
{
    const TcConventions *conventions = chooser->conventions;
    TcPhraseMatch opening = tc_phrases_at(conventions->phrases[TC_PHRASES_DANGLING], text);
    TcPhraseMatch proposal = tc_phrases_at(conventions->phrases[TC_PHRASES_NEWS], text);
    bool names_change =
        opening.label == TC_OPENING_SELF || (opening.label == TC_OPENING_LEANS && is_first);
    if (names_change || proposal.label == TC_NEWS_PROPOSAL) {
        const char *rest = names_change ? opening.end : proposal.end;
        rest += strspn(rest, ", ");
        size_t length = strcspn(rest, " ");
        const TcVerb *verb = tc_conventions_verb(conventions, rest, length);
        return verb && verb->form == (names_change ? TC_VERB_THIRD : TC_VERB_BASE) &&
               !tc_sentence_leans(conventions, text, rest - text);
    }
    if (opening.label || opens_with(chooser, TC_PHRASES_PAST, text))
        return false;
    /* Nothing stands before a note's first sentence, so its pronouns are its own. */
    if (!(is_first && is_note) && tc_sentence_leans(conventions, text, 0))
        return false;
    return opens_with_verb(chooser, text) || holds_news(chooser, text, is_note);
}

/* The first sentence that says what changed. `*is_opening` is cleared unless it opens the prose. */
static const TcSentence *find_news(const Chooser *chooser, bool is_note, bool *is_opening)
{
    for (guint i = 0; i < chooser->prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(chooser->prose, i);
        if (!block->sentences || block->kind == TC_BLOCK_SUBITEM ||
            block->section > TC_SECTION_UNKNOWN || block->section == TC_SECTION_IMPACT)
            continue;
        *is_opening &= block->kind == TC_BLOCK_PARAGRAPH;
        for (guint j = 0; j < block->sentences->len; j++) {
            const TcSentence *sentence = tc_block_sentence(block, j);
            if (!sentence->is_filler &&
                says_what_changed(chooser, sentence->text, *is_opening, is_note))
                return sentence;
            *is_opening &= sentence->is_filler;
        }
    }
    return NULL;
}

const TcSentence *tc_quotes_gist(const TcConventions *conventions, const TcProse *prose,
                                 const char *title, bool is_note)
{
    bool is_opening = true;
    const TcSentence *news =
        find_news(&(Chooser){.conventions = conventions, .prose = prose}, is_note, &is_opening);
    if (!news || news->flaw || news->words < MIN_GIST_WORDS ||
        news->words > (is_note ? MAX_NOTE_GIST_WORDS : MAX_GIST_WORDS))
        return NULL;
    if (!title || (is_opening && is_note))
        return news;
    /* A later sentence, or one item of a list, is more often about a detail. */
    int words = tc_shared_words(conventions, title, title);
    int wanted = is_opening ? (words + 1) / 2 : MAX(2, (2 * words + 2) / 3);
    return tc_shared_words(conventions, title, news->text) >= MAX(wanted, 1) ? news : NULL;
}

bool tc_is_topic(const TcConventions *conventions, const char *title)
{
    Chooser chooser = {.conventions = conventions};
    /* The table lacks many verbs, but few nouns stand before "the". */
    const char *second = title + strcspn(title, " ");
    return !opens_with_verb(&chooser, title) && !tc_phrases_at(conventions->openers, title).label &&
           !(*second && opens_with(&chooser, TC_PHRASES_AFTER_VERBS, second + 1)) &&
           !holds(&chooser, TC_PHRASES_AUXILIARIES, title) &&
           !holds(&chooser, TC_PHRASES_NEWS, title);
}

static void find_declaration(const Chooser *chooser)
{
    const TcConventions *conventions = chooser->conventions;
    const TcProse *prose = chooser->prose;
    TcQuotes *quotes = chooser->quotes;
    for (guint i = 0; i < prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(prose, i);
        for (guint j = 0;
             block->sentences && block->section < TC_SECTION_BREAKING && j < block->sentences->len;
             j++) {
            const TcSentence *sentence = tc_block_sentence(block, j);
            if (affirms(chooser, TC_PHRASES_BREAKS, sentence->text)) {
                quotes->declares_break = true;
                quotes->break_note = sentence->flaw ? NULL : sentence->text;
            }
        }
        if (block->section != TC_SECTION_BREAKING || !block->sentences || !block->sentences->len)
            continue;
        quotes->declares_break =
            !tc_phrases_at(conventions->phrases[TC_PHRASES_EMPTY_ANSWERS], block->text->str).label;
        const TcSentence *first = tc_block_sentence(block, 0);
        if (quotes->declares_break && !first->flaw)
            quotes->break_note = first->text;
        return;
    }
}

TcQuotes *tc_quotes_choose(const TcConventions *conventions, const TcProse *prose, bool is_reason)
{
    TcQuotes *quotes = g_new0(TcQuotes, 1);
    quotes->run.sentences = g_ptr_array_new();
    quotes->sequel.sentences = g_ptr_array_new();
    quotes->points = g_ptr_array_new();
    quotes->effects = g_ptr_array_new();
    Chooser chooser = {conventions, prose, quotes, is_reason, 0};
    find_run(&chooser);
    find_declaration(&chooser);
    if (is_reason)
        return quotes;
    if (quotes->run.words > 0)
        find_sequel(&chooser);
    else
        find_lead_in(&chooser);
    find_points(&chooser);
    quotes->bullets = count_bullets(prose);
    find_why(&chooser);
    find_consequences(&chooser);
    return quotes;
}
