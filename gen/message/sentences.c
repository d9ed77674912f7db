#include "message/sentences.h"
#include "base/pattern.h"
#include "base/text.h"
#include "english/sentences.h"
#include "english/words.h"
#include "record/reference.h"

enum {
    MAX_SENTENCE_WORDS = 59,
    MAX_SENTENCE_BYTES = 700,
    MAX_MARKUP_BYTES = 400,
    MIN_EXPLAINING_WORDS = 3,
    EARLY_WORDS = 4,
};

/* Like strchr, but it gives up soon, so that text made of opening marks takes linear time. */
static const char *find_near(const char *text, char mark)
{
    return memchr(text, mark, strnlen(text, MAX_MARKUP_BYTES));
}

size_t tc_hash_length(const char *text)
{
    size_t length = 0;
    size_t digits = 0;
    for (; length <= TC_SHA256_DIGITS && g_ascii_isxdigit(text[length]) &&
           !g_ascii_isupper(text[length]);
         length++)
        digits += g_ascii_isdigit(text[length]);
    bool mixed = digits > 0 && digits < length;
    bool fits =
        length >= TC_SHORT_HASH_DIGITS && (length <= TC_SHA1_DIGITS || length == TC_SHA256_DIGITS);
    return fits && mixed && !tc_is_word_byte(text[length]) ? length : 0;
}

/* Each copies or drops one piece of markup and returns what follows it, or NULL. */

static const char *copy_code(GString *out, const char *text)
{
    size_t ticks = strspn(text, "`");
    const char *close = find_near(text + ticks, '`');
    if (!close || strspn(close, "`") != ticks) {
        g_string_append_len(out, text, (gssize)ticks);
        return text + ticks;
    }
    g_string_append_len(out, text + ticks - 1, close - text - (gssize)ticks + 2);
    return close + ticks;
}

static const char *copy_link_text(GString *out, const char *text)
{
    const char *close = find_near(text, ']');
    if (!close || close[1] != '(' || (out->len > 0 && tc_is_word_byte(out->str[out->len - 1])))
        return NULL;
    const char *end = find_near(close, ')');
    if (!end || memchr(close, ' ', end - close))
        return NULL;
    g_string_append_len(out, text + 1, close - text - 1);
    return end + 1;
}

static bool has_handle(const char *text, size_t length)
{
    bool in_code = false;
    for (size_t i = 0; i < length; i++) {
        in_code ^= text[i] == '`';
        if (text[i] != '@' || in_code || (i > 0 && !strchr(" (", text[i - 1])))
            continue;
        size_t end = i + 1;
        while (g_ascii_isalnum(text[end]) || text[end] == '-')
            end++;
        if (end > i + 1 && !strchr("/(_", text[end] ? text[end] : ' '))
            return true;
    }
    return false;
}

/* "(thanks to @someone)" is not worth the sentence around it. */
static const char *elide_aside(GString *out, const char *text)
{
    const char *close = find_near(text, ')');
    if (!close || out->len == 0 || out->str[out->len - 1] != ' ' ||
        memchr(text + 1, '(', close - text - 1))
        return NULL;
    if (!has_handle(text, close - text) && !memmem(text, close - text, "://", 3))
        return NULL;
    g_string_append(out, "[…]");
    return close + 1;
}

/* "**" beside a word on one side alone is emphasis; in "2**31" and "char **argv" it is not. */
static const char *drop_emphasis(GString *out, const char *text, bool *open)
{
    if (text[1] != '*')
        return NULL;
    const char *close = find_near(text + 2, '*');
    bool opens = (out->len == 0 || strchr(" (", out->str[out->len - 1])) && text[2] != ' ' &&
                 close && close[1] == '*' && close[-1] != ' ';
    if (!*open && !opens)
        return NULL;
    *open = !*open;
    return text + 2;
}

static char *strip_markup(const char *text)
{
    GString *out = g_string_new(NULL);
    bool emphasised = false;
    while (*text) {
        size_t plain = strcspn(text, "`[(*");
        g_string_append_len(out, text, (gssize)plain);
        text += plain;
        const char *rest = NULL;
        if (*text == '`')
            rest = copy_code(out, text);
        else if (*text == '[')
            rest = copy_link_text(out, text);
        else if (*text == '(')
            rest = elide_aside(out, text);
        else if (*text == '*')
            rest = drop_emphasis(out, text, &emphasised);
        if (rest)
            text = rest;
        else if (*text)
            g_string_append_c(out, *text++);
    }
    return g_string_free(out, FALSE);
}

bool tc_sentence_is_finished(const TcSentence *sentence)
{
    const char *text = sentence->text;
    size_t length = strlen(text);
    while (length > 1 && strchr(")\"'`", text[length - 1]))
        length--;
    return strchr(".!", text[length - 1]) || g_str_has_suffix(text, "。");
}

/* D1234567 and T123456789 name records that readers cannot open. */
static bool is_ticket(const char *word)
{
    return g_ascii_isupper(*word) && strspn(word + 1, "0123456789") >= 7;
}

/* The sentence without its code spans, whose words are neither cues nor prose. */
static void blank_code(const char *text, char *out)
{
    bool in_code = false;
    for (; *text; text++) {
        in_code ^= *text == '`';
        if (!in_code)
            *out++ = (char)(*text == '`' ? 'x' : *text);
    }
    *out++ = in_code ? '(' : '\0';
    *out = '\0';
}

static const char *judge_words(const char *text, bool *is_log)
{
    int words = 0;
    int plain = 0;
    int depth = 0;
    for (const char *c = text; *c; c += *c == ' ') {
        if (is_ticket(c + (*c == '(')))
            return "it names an internal ticket";
        size_t letters = 0;
        size_t marks = 0;
        for (; *c && *c != ' '; c++) {
            depth += (*c == '(' || *c == '[' || *c == '{') - (*c == ')' || *c == ']' || *c == '}');
            letters += g_ascii_isalnum(*c) || (guchar)*c >= 0x80;
            marks += strchr("=<>{}|\\$^~;[]", *c) && (*c != ';' || c[1] != ' ');
        }
        words++;
        plain += letters > 0 && marks == 0;
    }
    *is_log = plain * 100 < words * 65;
    if (depth != 0)
        return "its brackets do not balance";
    return *is_log ? "it is code or a log" : NULL;
}

TcPhraseMatch tc_boilerplate_at(const TcConventions *conventions, const char *text)
{
    TcPhraseMatch match = tc_phrases_at(conventions->phrases[TC_PHRASES_BOILERPLATE], text);
    TcLinkCue link = tc_phrases_at(conventions->phrases[TC_PHRASES_LINKS], text).label;
    if (match.label != TC_BOILERPLATE_LINE || !(link || match.end[-1] == '#'))
        return match;
    /* A commit's title, quoted after its hash, explains nothing. */
    int words = 0;
    const char *end = match.end + strcspn(match.end, "\"");
    for (const char *c = match.end; c < end; c++)
        words += *c == ' ' && g_ascii_islower(c[1]) && !tc_hash_length(c + 1) &&
                 !g_str_has_prefix(c + 1, "http");
    return words >= MIN_EXPLAINING_WORDS ? (TcPhraseMatch){text, text, 0} : match;
}

/* "option 2", "case (b)" */
static bool names_list_item(const TcConventions *conventions, const char *text)
{
    const TcPhrases *nouns = conventions->phrases[TC_PHRASES_NUMBERED];
    for (TcPhraseMatch noun = tc_phrases_find(nouns, text); noun.label;
         noun = tc_phrases_find(nouns, noun.end)) {
        const char *mark = noun.end + strspn(noun.end, " (");
        bool is_mark = g_ascii_isdigit(*mark) || (*mark >= 'A' && *mark <= 'D');
        if (mark > noun.end && is_mark && strchr(" ),.", mark[1]) &&
            !(mark[1] == '.' && g_ascii_isdigit(mark[2])))
            return true;
    }
    return false;
}

bool tc_sentence_leans(const TcConventions *conventions, const char *text, size_t skip)
{
    g_autofree char *words = g_malloc(strlen(text) + 2);
    blank_code(text + skip, words);
    const TcPhrases *anaphors = conventions->phrases[TC_PHRASES_ANAPHORS];
    const char *early = words;
    for (int i = 0; i < EARLY_WORDS - 1 && *early; i++)
        early = strchrnul(early + 1, ' ');
    for (TcPhraseMatch word = tc_phrases_find(anaphors, words); word.label;
         word = tc_phrases_find(anaphors, word.end)) {
        TcOpening opening =
            tc_phrases_at(conventions->phrases[TC_PHRASES_DANGLING], word.start).label;
        if ((word.label == TC_ANAPHOR_ANYWHERE && opening != TC_OPENING_SELF) ||
            (word.label == TC_ANAPHOR_EARLY && word.start < early))
            return true;
    }
    return false;
}

static char *stems_of(const char *text)
{
    GString *stems = g_string_new(" ");
    tc_words_append(stems, text, MAX_SENTENCE_BYTES, TC_WORDS_NAMES);
    return g_strdelimit(g_string_free(stems, FALSE), "\n", ' ');
}

static bool has_stem(const char *stems, const char *stem)
{
    size_t length = strlen(stem);
    for (const char *at = stems + 1; length > 1 && (at = strstr(at, stem)); at++)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

/* How many of the `words` are in `text`, less those that are in `other`, which may be NULL. */
static int count_words(const TcConventions *conventions, const char *words, const char *text,
                       const char *other)
{
    g_autofree char *stems = stems_of(text), *others = other ? stems_of(other) : NULL;
    g_autofree char *copy = g_strdup(words);
    int count = 0;
    for (char *rest = NULL, *word = strtok_r(copy, " _/.-:,()", &rest); word;
         word = strtok_r(NULL, " _/.-:,()", &rest)) {
        if (tc_phrases_label(conventions->phrases[TC_PHRASES_SMALL_WORDS], word, strlen(word)))
            continue;
        g_autofree char *stem = tc_words_of(word);
        count += has_stem(stems, stem) - (others && has_stem(others, stem));
    }
    return count;
}

int tc_shared_words(const TcConventions *conventions, const char *title, const char *text)
{
    return count_words(conventions, title, text, NULL);
}

int tc_other_words(const TcConventions *conventions, const char *title, const char *text)
{
    return count_words(conventions, text, text, title);
}

/* "ftps:// transfers" names a protocol, and leads nowhere. */
static bool has_address(const char *text)
{
    for (const char *mark = text; (mark = strstr(mark, "://")); mark++)
        if (!strchr(" `\"',)", mark[strlen("://")]))
            return true;
    return false;
}

static bool is_bare_reference(const char *text)
{
    static GRegex *reference;
    return strpbrk(text, "#!") &&
           tc_pattern_matches(
               tc_pattern_once(&reference,
                               "(?i)^(?:(?:[PM]R|pull request|issue):? ?)?[#!]\\d+\\.?$",
                               G_REGEX_RAW),
               text);
}

static const char *judge(const TcConventions *conventions, TcSentence *sentence)
{
    size_t length = strlen(sentence->text);
    if (sentence->words > MAX_SENTENCE_WORDS || length > MAX_SENTENCE_BYTES)
        return "it is too long";
    char text[MAX_SENTENCE_BYTES + 2] = "";
    blank_code(sentence->text, text);
    sentence->is_filler = tc_boilerplate_at(conventions, text).label || is_bare_reference(text);
    if (sentence->is_filler ||
        tc_phrases_at(conventions->phrases[TC_PHRASES_BOILERPLATE], text).label)
        return sentence->is_filler ? "it is boilerplate" : "it opens with a reference";
    const char *flaw = judge_words(text, &sentence->is_log);
    sentence->has_address = !flaw && has_address(text) && !strchr(text, '<');
    if (has_address(sentence->text) || strstr(text, "<img") || strstr(text, "</"))
        return "it holds an address or markup";
    if (has_handle(text, strlen(text)))
        return "it holds a handle";
    if (tc_phrases_find(conventions->phrases[TC_PHRASES_CHATTER], text).label)
        return "it talks to reviewers";
    if (flaw)
        return flaw;
    const char *space = strrchr(sentence->text, ' ');
    if (tc_ends_with_any(sentence->text, ":?,") ||
        (space && tc_phrases_label(conventions->phrases[TC_PHRASES_OPEN_ENDS], space + 1,
                                   strlen(space + 1))))
        return "it leads on to something else";
    TcPhraseMatch pointer = tc_phrases_find(conventions->phrases[TC_PHRASES_POINTERS], text);
    /* "...drops the following: keys, pins." holds what it points at. */
    const char *colon = pointer.label ? strstr(pointer.end, ": ") : NULL;
    if ((pointer.label && !(colon && strstr(colon, ", "))) || names_list_item(conventions, text))
        return "it points at something that is not quoted";
    return NULL;
}

static void clear_sentence(void *sentence)
{
    g_free(((TcSentence *)sentence)->text);
}

GArray *tc_paragraph_sentences(const TcConventions *conventions, const char *paragraph)
{
    GArray *sentences = g_array_new(FALSE, FALSE, sizeof(TcSentence));
    g_array_set_clear_func(sentences, clear_sentence);
    g_autofree char *line = tc_text_squeeze(paragraph);
    g_autofree char *stripped = strip_markup(line);
    g_autofree char *text = tc_text_squeeze(stripped);
    bool in_history = false;
    for (const char *start = text; *start;) {
        const char *end = tc_sentence_end(conventions->phrases[TC_PHRASES_ABBREVIATIONS], start);
        TcSentence sentence = {.text = g_strndup(start, end - start)};
        sentence.words = (int)tc_text_count_words(sentence.text);
        sentence.flaw = judge(conventions, &sentence);
        in_history |=
            tc_phrases_find(conventions->phrases[TC_PHRASES_OWN_HISTORY], sentence.text).label != 0;
        if (in_history && !sentence.flaw)
            sentence.flaw = "it tells the change's own history";
        g_array_append_val(sentences, sentence);
        start = end + strspn(end, " ");
    }
    return sentences;
}
