#include "model/literals.h"
#include "base/pattern.h"
#include <string.h>

typedef enum { WORD, NAME, NUMBER, IDENTIFIER, LINK } Sort;

/* A link, a flag, or a word with the marks that join the parts of an identifier or a version. */
static const GRegex *token_pattern(void)
{
    static GRegex *slot;
    return tc_pattern_once(&slot,
                           "(?:\\w+://|www\\.)[^\\s`]*[^\\s`.,;:!?)\"”]"
                           "|(?<![\\w-])--\\w[\\w-]*|\\w+(?:(?:\\.|::)\\w+)*",
                           0);
}

static bool matches(GRegex **slot, const char *pattern, const char *text)
{
    return tc_pattern_matches(tc_pattern_once(slot, pattern, 0), text);
}

/* 1,000 is 1000. */
static char *without_separators(const char *text)
{
    static GRegex *slot;
    char *plain = g_regex_replace_literal(tc_pattern_once(&slot, "(?<=\\d),(?=\\d{3}\\b)", 0), text,
                                          -1, 0, "", 0, NULL);
    return plain ? plain : g_strdup(text);
}

static Sort sort_of(const char *token, bool is_code, bool opens_sentence)
{
    static GRegex *number, *abbreviation, *identifier, *capitals;
    if (strstr(token, "://") || g_str_has_prefix(token, "www."))
        return LINK;
    if (matches(&number, "^v?\\d+(\\.\\d+)*[a-zA-Z]{0,3}$", token))
        return NUMBER;
    if (!is_code && matches(&abbreviation, "^\\pL(\\.\\pL)*$", token))
        return WORD;
    if (matches(&identifier, "[_.:-]", token))
        return IDENTIFIER;
    bool is_capitalised = g_unichar_isupper(g_utf8_get_char(token));
    return is_code || matches(&capitals, ".[\\p{Lu}\\d]", token) ||
                   (is_capitalised && !opens_sentence)
               ? NAME
               : WORD;
}

/* Whether what was found in `text` is only a part of something longer, to judge by one `edge` of
 * it. A name may be a part of `snake_case` or `CamelCase`, or of its plural. */
static bool goes_on(Sort sort, const char *edge, bool is_start, const char *text)
{
    if (is_start && edge == text)
        return false;
    char outer = is_start ? edge[-1] : *edge;
    char beyond = is_start ? (edge - 1 > text ? edge[-2] : '\0') : (outer ? edge[1] : '\0');
    switch (sort) {
    case NUMBER:
        return g_ascii_isdigit(outer) || (outer == '.' && g_ascii_isdigit(beyond));
    case LINK:
        return !is_start && (g_ascii_isalnum(outer) ||
                             (outer && strchr("./-", outer) && g_ascii_isalnum(beyond)));
    case IDENTIFIER:
        return g_ascii_isalnum(outer) || outer == '_';
    default:
        if (g_ascii_isdigit(edge[-1]) && g_ascii_isdigit(*edge))
            return true;
        return g_ascii_isalpha(edge[-1]) && g_ascii_isalpha(*edge) &&
               !(g_ascii_isupper(*edge) &&
                 (g_ascii_islower(edge[-1]) || g_ascii_islower(edge[1]))) &&
               !(!is_start && outer == 's' && !g_ascii_isalpha(beyond));
    }
}

static bool has(const char *text, const char *wanted, Sort sort)
{
    for (const char *at = text; (at = strcasestr(at, wanted)); at++)
        if (!goes_on(sort, at, true, text) && !goes_on(sort, at + strlen(wanted), false, text))
            return true;
    return false;
}

/* "3" and "three" stand for each other. A unit is the judge's to compare. */
static bool has_number(const TcChecks *checks, const char *text, const char *token)
{
    const char *start = token + (*token == 'v');
    g_autofree char *digits = g_strndup(start, strspn(start, "0123456789."));
    GHashTableIter numbers;
    void *word = NULL, *value = NULL;
    g_hash_table_iter_init(&numbers, checks->numbers);
    while (g_hash_table_iter_next(&numbers, &word, &value))
        if (g_str_equal(value, digits) && has(text, word, NAME))
            return true;
    return has(text, digits, NUMBER);
}

static bool has_name(const char *text, const char *token, bool is_code)
{
    g_autofree char *singular = g_strndup(token, strlen(token) - 1);
    return has(text, token, NAME) ||
           (!is_code && g_str_has_suffix(token, "s") && has(text, singular, NAME));
}

static char *fault_of(const TcChecks *checks, const char *text, const char *token, bool is_code,
                      bool opens_sentence)
{
    g_autofree char *lower = g_ascii_strdown(token, -1);
    const char *spelt = is_code ? NULL : g_hash_table_lookup(checks->numbers, lower);
    Sort sort = spelt ? NUMBER : sort_of(token, is_code, opens_sentence);
    bool is_there =
        sort == WORD || (sort == NUMBER ? has_number(checks, text, spelt ? spelt : token)
                         : sort == NAME ? has_name(text, token, is_code)
                                        : has(text, token, sort));
    static const char *const sorts[] = {
        [NAME] = "name", [NUMBER] = "number", [IDENTIFIER] = "identifier", [LINK] = "link"};
    return is_there ? NULL
                    : g_strdup_printf("the evidence lacks the %s \"%s\"", sorts[sort], token);
}

static char *text_on(const TcEvidence *evidence, const char *topic)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < evidence->pieces->len; i++) {
        const TcPiece *piece = evidence->pieces->pdata[i];
        if (tc_piece_bears_on(piece, topic))
            g_string_append_printf(text, "%s\n%s\n", piece->source, piece->text);
    }
    return without_separators(text->str);
}

static bool has_markup(const char *sentence)
{
    static GRegex *markup;
    return matches(&markup,
                   "`[^`]+`(*SKIP)(*FAIL)|`|</?[a-zA-Z!][^>]*>|\\]\\(|\\*\\*|^#+ |^[-*>] |@@",
                   sentence);
}

char *tc_literals_fault(const TcChecks *checks, const TcEvidence *evidence, const char *topic,
                        const char *sentence)
{
    if (has_markup(sentence))
        return g_strdup("it holds markup");
    g_autofree char *text = text_on(evidence, topic);
    g_autofree char *plain = without_separators(sentence);
    g_autoptr(GMatchInfo) match = NULL;
    bool is_code = false, opens_sentence = true;
    int start = 0, end = 0;
    for (g_regex_match(token_pattern(), plain, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        const char *gap = plain + end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        for (; gap < plain + start; gap++) {
            is_code ^= *gap == '`';
            opens_sentence |= strchr(".!?:", *gap) != NULL;
        }
        g_autofree char *token = g_strndup(plain + start, end - start);
        char *fault = fault_of(checks, text, token, is_code, opens_sentence);
        if (fault)
            return fault;
        opens_sentence = false;
    }
    return NULL;
}

bool tc_literals_any(const char *sentence)
{
    return strpbrk(sentence, "0123456789`_") != NULL;
}
