#include "message/subject.h"
#include "base/text.h"
#include <string.h>

enum { MAX_SUBJECT_CHARS = 240, MAX_PREFIX_BYTES = 48, MAX_PREFIX_WORDS = 3, MAX_TAGS = 8 };

typedef struct {
    const TcConventions *conventions;
    const char *project;
    TcSubject *subject;
    char *revert_word; /* the prefix that made it a revert; room for MAX_PREFIX_BYTES */
} Parser;

void tc_subject_free(TcSubject *subject)
{
    if (!subject)
        return;
    g_free(subject->text);
    g_ptr_array_unref(subject->tags);
    g_free(subject->scope);
    g_free(subject->type);
    g_free(subject->target);
    g_free(subject);
}

static void cut_match(char *text, const GMatchInfo *match)
{
    int start = 0;
    int end = 0;
    g_match_info_fetch_pos(match, 0, &start, &end);
    memmove(text + start, text + end, strlen(text + end) + 1);
    g_strstrip(text);
}

/* Strips every trailing "(#N)", and returns the last. */
static int strip_numbers(char *text)
{
    int last = 0;
    for (char *open = NULL; (open = strrchr(text, '(')) && (open[1] == '#' || open[1] == '!');) {
        size_t digits = strspn(open + 2, "0123456789");
        if (digits == 0 || digits > 9 || !g_str_equal(open + 2 + digits, ")"))
            break;
        if (last == 0)
            last = (int)g_ascii_strtoll(open + 2, NULL, 10);
        *open = '\0';
        g_strchomp(text);
    }
    return last;
}

/* The first number of "Revert the fix (#38) (#41)", or 0. */
static int inner_number(const char *line)
{
    g_autofree char *text = g_strchomp(g_strdup(line));
    char *open = g_strrstr(text, " (#");
    if (!open || !g_str_has_suffix(text, ")"))
        return 0;
    *open = '\0';
    return strip_numbers(text);
}

static void strip_noise(const TcConventions *conventions, char *text)
{
    strip_numbers(text);
    for (int i = 0; i < MAX_TAGS; i++) {
        g_autoptr(GMatchInfo) match =
            tc_conventions_match(conventions, TC_PATTERNS_SUBJECT_NOISE, text, NULL);
        if (!match)
            return;
        cut_match(text, match);
        strip_numbers(text);
    }
}

/* A mark in brackets leaves the title; one that is part of its wording stays. */
static void take_series_mark(const Parser *parser, char *text)
{
    g_autoptr(GMatchInfo) match =
        tc_conventions_match(parser->conventions, TC_PATTERNS_SERIES, text, NULL);
    if (!match)
        return;
    g_autofree char *part = tc_match_group(match, "part");
    g_autofree char *count = tc_match_group(match, "count");
    g_autofree char *mark = g_match_info_fetch(match, 0);
    int number = part ? (int)g_ascii_strtoll(part, NULL, 10) : 0;
    int total = count ? (int)g_ascii_strtoll(count, NULL, 10) : 0;
    if (number <= 0 || (total > 0 && number > total))
        return;
    parser->subject->part = number;
    parser->subject->part_count = total;
    if (strchr("[( ", *mark))
        cut_match(text, match);
}

static TcTagKind add_tag(const Parser *parser, const char *start, size_t length)
{
    TcSubject *subject = parser->subject;
    char *tag = g_strstrip(g_strndup(start, length));
    TcTagKind kind =
        tc_phrases_label(parser->conventions->phrases[TC_PHRASES_TAGS], tag, strlen(tag));
    subject->is_revert |= kind == TC_TAG_REVERT;
    if (kind == TC_TAG_REVERT)
        g_strlcpy(parser->revert_word, tag, MAX_PREFIX_BYTES);
    subject->is_reland |= kind == TC_TAG_RELAND;
    subject->breaks |= kind == TC_TAG_BREAKING;
    if (!subject->type && (kind == TC_TAG_TYPE || kind == TC_TAG_PLACE || kind == TC_TAG_REVERT))
        subject->type = g_ascii_strdown(tag, -1);

    bool is_project = parser->project && g_ascii_strcasecmp(tag, parser->project) == 0;
    bool says_where =
        (!kind || kind == TC_TAG_PLACE) && tag[strspn(tag, G_CSET_DIGITS)] && !strchr(tag, '#');
    if (!subject->scope && says_where && !is_project)
        subject->scope = g_strdup(tag);
    if (*tag && kind != TC_TAG_TYPE)
        g_ptr_array_add(subject->tags, tag);
    else
        g_free(tag);
    return kind;
}

/* Each peels one prefix and returns what follows it, or NULL. */

static const char *peel_brackets(const Parser *parser, const char *text)
{
    size_t length = *text == '[' ? strcspn(text + 1, "[]") : 0;
    if (length == 0 || length > MAX_PREFIX_BYTES || text[length + 1] != ']' ||
        text[length + 2] == '\0')
        return NULL;
    add_tag(parser, text + 1, length);
    const char *rest = text + length + 2;
    return rest + (*rest == ':' || g_str_has_prefix(rest, " - ") ? strspn(rest, " :-") : 0);
}

/* type(scope)!: */
static const char *peel_conventional(const Parser *parser, const char *text)
{
    size_t type = strcspn(text, "(!: ");
    size_t scope = text[type] == '(' ? strcspn(text + type, ")") + 1 : 0;
    if (scope > MAX_PREFIX_BYTES || (scope > 0 && (scope < 3 || text[type + scope - 1] != ')')))
        return NULL;
    const char *rest = text + type + scope;
    bool breaks = *rest == '!';
    rest += breaks;
    if (type == 0 || (scope == 0 && !breaks) || *rest != ':' || !rest[1])
        return NULL;
    if (scope > 0)
        add_tag(parser, text + type + 1, scope - 2);
    add_tag(parser, text, type);
    parser->subject->breaks |= breaks;
    return rest + 1;
}

static bool opens_with_verb(const Parser *parser, const char *text)
{
    size_t length = strcspn(text, " ");
    const TcVerb *verb = tc_conventions_verb(parser->conventions, text, length);
    return verb &&
           (!verb->may_be_noun ||
            tc_phrases_label(parser->conventions->phrases[TC_PHRASES_LIKELY_VERBS], text, length));
}

/* "area: ", "a, b: " and "Two words: ", but not the start of "Fix the parser: it hung". */
static const char *peel_label(const Parser *parser, const char *text)
{
    const char *colon = strstr(text, ": ");
    if (!colon || colon == text || colon - text > MAX_PREFIX_BYTES || colon[-1] == ':')
        return NULL;
    g_autofree char *label = g_strndup(text, colon - text);
    if (tc_text_has_open_code(label))
        return NULL;
    g_auto(GStrv) parts = g_strsplit(label, ", ", -1);
    bool known =
        tc_phrases_label(parser->conventions->phrases[TC_PHRASES_TAGS], label, strlen(label));
    for (char **part = parts; *part && !known; part++) {
        size_t words = tc_text_count_words(*part);
        if (words > MAX_PREFIX_WORDS || strpbrk(*part, "\"'") ||
            (words > 1 && !strchr(*part, '#') && opens_with_verb(parser, *part)))
            return NULL;
    }
    bool had_scope = parser->subject->scope != NULL;
    for (char **part = parts; *part; part++)
        add_tag(parser, *part, strlen(*part));
    if (!had_scope && parser->subject->scope && parts[1]) {
        g_free(parser->subject->scope);
        parser->subject->scope = g_steal_pointer(&label);
    }
    return colon + 2;
}

/* "Vendor Name - " */
static const char *peel_vendor(const Parser *parser, const char *text)
{
    const char *dash = strstr(text, " - ");
    if (!dash || dash - text > MAX_PREFIX_BYTES || parser->subject->scope ||
        opens_with_verb(parser, text))
        return NULL;
    for (const char *c = text; c < dash; c++)
        if ((c == text || c[-1] == ' ') ? !g_ascii_isupper(*c) : *c == ':')
            return NULL;
    add_tag(parser, text, dash - text);
    return dash + 3;
}

static const char *peel_prefixes(const Parser *parser, const char *text)
{
    static const char *(*const peelers[])(const Parser *, const char *) = {
        peel_brackets, peel_conventional, peel_vendor, peel_label};
    for (int peeled = 0; peeled < MAX_TAGS; peeled++) {
        /* After "area: ", a second label with a space in it is the title's own wording. */
        bool worded = parser->subject->scope && text[strcspn(text, ": ")] == ' ';
        const char *rest = NULL;
        for (size_t i = 0; i < G_N_ELEMENTS(peelers) - worded && !rest; i++)
            rest = peelers[i](parser, text);
        if (!rest)
            break;
        text = rest + strspn(rest, " ");
    }
    return text;
}

/* What stands between the quotation marks with which `text` opens, or NULL. */
static char *quoted_title(const char *text)
{
    text += strspn(text, " :,");
    if (!*text || !strchr("\"'", *text))
        return NULL;
    const char *close = strrchr(text + 1, *text);
    return close ? g_strndup(text + 1, close - text - 1) : g_strdup(text + 1);
}

/* Reads `Revert "T"` from the outside in. Each revert turns the one inside it around. */
static void read_reverts(const Parser *parser)
{
    TcSubject *subject = parser->subject;
    const TcPhrases *verbs = parser->conventions->phrases[TC_PHRASES_REVERT_VERBS];
    TcPhraseMatch verb = tc_phrases_at(verbs, subject->text);
    if (!verb.label && g_str_has_suffix(subject->text, ")\"") && strstr(subject->text, " (#"))
        verb = tc_phrases_at(parser->conventions->phrases[TC_PHRASES_RESTORE_VERBS], subject->text);
    if (!verb.label || !strchr(" :,", *verb.end)) {
        if (subject->is_revert || subject->is_reland) {
            char *quoted = quoted_title(subject->text);
            subject->target = quoted ? quoted : g_strdup(subject->text);
            subject->target_pr = strip_numbers(subject->target);
        }
        /* The prefix is gone, and without it the headline would announce what was taken back. */
        if (subject->is_revert) {
            g_free(subject->text);
            subject->text = g_strdup_printf("%s \"%s\"", parser->revert_word, subject->target);
            *subject->text = g_ascii_toupper(*subject->text);
        }
        return;
    }
    bool undoes = verb.label == TC_TAG_REVERT;
    for (char *inner = quoted_title(verb.end); inner;) {
        g_free(subject->target);
        subject->target = inner;
        subject->target_pr = strip_numbers(inner);
        verb = tc_phrases_at(verbs, inner);
        inner = verb.label ? quoted_title(verb.end) : NULL;
        undoes ^= inner && verb.label == TC_TAG_REVERT;
    }
    /* "Revert the default to 1" is a change of its own. */
    subject->is_revert = undoes && (subject->target || !strstr(subject->text, " to "));
    subject->is_reland = !undoes;
}

TcSubject *tc_subject_parse(const TcConventions *conventions, const char *line, const char *project)
{
    TcSubject *subject = g_new0(TcSubject, 1);
    subject->tags = g_ptr_array_new_with_free_func(g_free);
    char revert_word[MAX_PREFIX_BYTES] = "";
    Parser parser = {conventions, project, subject, revert_word};

    g_autofree char *squeezed = tc_text_squeeze(line);
    strip_numbers(squeezed);
    g_autofree char *text = tc_text_shorten(squeezed, MAX_SUBJECT_CHARS);
    strip_noise(conventions, text);
    if (!tc_phrases_at(conventions->phrases[TC_PHRASES_REVERT_VERBS], text).label)
        take_series_mark(&parser, text);

    const char *rest = peel_prefixes(&parser, text);
    if (!*rest)
        g_clear_pointer(&subject->scope, g_free);
    /* "tidy-up: names and comments" says nothing without its prefix. */
    bool is_topic = *text != '[' && !subject->type && !subject->is_reland && !subject->breaks &&
                    !opens_with_verb(&parser, rest);
    bool needs_prefix =
        !subject->scope && subject->tags->len > 0 && (is_topic || tc_text_count_words(rest) < 2);
    subject->text = g_strdup(!*rest ? squeezed : needs_prefix ? text : rest);
    size_t length = strlen(subject->text);
    if (length > 2 && strchr(".:", subject->text[length - 1]) && subject->text[length - 2] != '.')
        subject->text[length - 1] = '\0';
    read_reverts(&parser);
    if (subject->is_revert && subject->target_pr == 0)
        subject->target_pr = inner_number(line);
    return subject;
}

static GHashTable *word_set(const char *text)
{
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *c = text; *c;) {
        const char *start = c;
        while (tc_is_word_byte(*c) || (guchar)*c >= 0x80)
            c++;
        if (c > start)
            g_hash_table_add(words, g_ascii_strdown(start, c - start));
        else
            c++;
    }
    return words;
}

double tc_titles_overlap(const char *a, const char *b)
{
    g_autoptr(GHashTable) first = word_set(a);
    g_autoptr(GHashTable) second = word_set(b);
    guint shared = 0;
    GHashTableIter words;
    g_hash_table_iter_init(&words, first);
    for (void *word = NULL; g_hash_table_iter_next(&words, &word, NULL);)
        shared += g_hash_table_contains(second, word);
    guint all = g_hash_table_size(first) + g_hash_table_size(second) - shared;
    return all > 0 ? (double)shared / all : 0;
}
