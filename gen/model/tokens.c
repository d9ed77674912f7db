#include "model/tokens.h"
#include "base/pattern.h"
#include "english/words.h"
#include <string.h>

#define MAX_PHRASE_WORDS 4
/* A longer one is cut, which bounds the time of the rules that search clauses. */
#define MAX_CLAUSE_TOKENS 40

typedef struct {
    const TcEnglish *english;
    GArray *tokens;
    int line, sentence, clause;
    bool starts_sentence;
    bool in_backticks;
    bool is_quoted; /* the chunk at hand is in backticks, or alone in quotation marks */
} Reader;

static void token_clear(void *data)
{
    TcToken *token = data;
    g_free(token->text);
    g_free(token->whole);
    g_free(token->stem);
    g_free(token->root);
    g_free(token->denied_root);
}

static bool is_code(const char *word)
{
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool is_hump = at > word && g_ascii_isupper(*at) && g_ascii_islower(at[-1]);
        if (is_hump || (!g_unichar_isalpha(c) && c != '\'' && (c != '-' || at == word)))
            return true;
    }
    return false;
}

static unsigned class_of(const Reader *reader, const char *word)
{
    if (g_ascii_isdigit(word[strchr("#-v", *word) != NULL]))
        return TC_WORD_NUMBER;
    if (reader->is_quoted || is_code(word))
        return TC_WORD_CODE;
    bool has_capital = g_unichar_isupper(g_utf8_get_char(word)) && !reader->starts_sentence;
    return has_capital || strpbrk(word + 1, G_CSET_A_2_Z) ? TC_WORD_NAME : 0;
}

/* The stem of a word's regular form. */
static char *stem_of(const TcEnglish *english, const char *word)
{
    g_autofree char *stem = tc_words_of(word);
    const TcLexeme *lexeme = tc_english_find(english, stem);
    return lexeme && lexeme->base ? g_strdup(lexeme->base) : g_steal_pointer(&stem);
}

/* "v1.2" is "1.2", and "HTTP/2" is "http2". */
static char *stem_of_code(const char *code)
{
    static GRegex *slot;
    const GRegex *trimmings = tc_pattern_once(&slot, "^v(?=\\d)|(?<=[a-z])/(?=\\d)", 0);
    g_autofree char *lower = g_utf8_strdown(code, -1);
    char *stem = g_regex_replace_literal(trimmings, lower, -1, 0, "", 0, NULL);
    return stem ? stem : g_steal_pointer(&lower);
}

static void add_token(Reader *reader, const char *word, const char *whole)
{
    TcToken token = {.text = g_strdup(word),
                     .whole = g_strdup(whole),
                     .classes = class_of(reader, word),
                     .line = reader->line,
                     .sentence = reader->sentence,
                     .clause = reader->clause};
    if (is_code(word)) {
        token.stem = stem_of_code(word);
        token.root = g_strdup(token.stem);
    } else {
        const char *rest = tc_english_after_prefix(reader->english, word);
        g_autofree char *denied = rest ? stem_of(reader->english, rest) : NULL;
        token.stem = stem_of(reader->english, word);
        g_strdelimit(token.stem, " ", '-');
        token.root = tc_english_root(reader->english, token.stem);
        token.denied_root = denied ? tc_english_root(reader->english, denied) : NULL;
        token.classes |= g_ascii_isdigit(*token.stem) ? TC_WORD_NUMBER : 0;
    }
    g_array_append_val(reader->tokens, token);
    reader->starts_sentence = false;
}

static void cut_suffix(char *word, const char *suffix)
{
    if (g_str_has_suffix(word, suffix))
        word[strlen(word) - strlen(suffix)] = '\0';
}

/* "8-bit" and "8bit" are both two tokens, as are "read/write" and "`size`-based"; an option, a
 * file's name, a date and "non-empty" are one. */
static void add_compound(Reader *reader, const char *compound)
{
    static GRegex *slots[3];
    const GRegex *indivisible =
        tc_pattern_once(&slots[0], "^-|->|[.=]\\D|/.*[/_]|_.*/|^[\\d-]+$", 0);
    const GRegex *seam =
        tc_pattern_once(&slots[1], "`-?|-|\\]\\[|(?<=[a-zA-Z]{2})/(?=[a-zA-Z]{2})", 0);
    const GRegex *quantity = tc_pattern_once(&slots[2], "^([\\d.]+)([a-zA-Z]{1,5})$", 0);
    const char *rest = tc_english_after_prefix(reader->english, compound);
    bool is_denied = rest && rest[-1] == '-' && !strchr(rest, '-');
    if (is_denied || g_regex_match(indivisible, compound, 0, NULL)) {
        add_token(reader, compound, compound);
        return;
    }
    bool is_mixed = strchr(compound, '`') != NULL;
    g_autofree char *parted = g_regex_replace(quantity, compound, -1, 0, "\\1-\\2", 0, NULL);
    g_auto(GStrv) words = g_regex_split(seam, parted ? parted : compound, 0);
    for (char **word = words; *word; word++) {
        cut_suffix(*word, "()");
        if (**word)
            add_token(reader, *word, reader->is_quoted && !is_mixed ? compound : *word);
        reader->is_quoted &= !is_mixed;
    }
}

static void start_clause(Reader *reader, bool and_sentence)
{
    reader->clause++;
    reader->sentence += and_sentence;
    reader->starts_sentence |= and_sentence;
}

/* Where the punctuation after a word begins. */
static char *end_of_word(char *word)
{
    char *end = word + strlen(word);
    while (end > word && strchr(".,;:!?)]}\"'*`", end[-1]) &&
           !(end[-1] == ')' && memchr(word, '(', end - word)))
        end--;
    return end;
}

/* _So_ is stress laid on a word. */
static char *without_stress(char *word)
{
    size_t length = strlen(word);
    if (length < 3 || *word != '_' || strchr(word + 1, '_') != word + length - 1)
        return word;
    word[length - 1] = '\0';
    return word + 1;
}

/* The punctuation that follows the last closing quote or backtick in `punctuation`. */
static const char *outside_quotes(const char *punctuation)
{
    const char *start = punctuation + strlen(punctuation);
    while (start > punctuation && !strchr("`\"", start[-1]))
        start--;
    return start;
}

/* One run of text between spaces, with the punctuation around it. */
static void read_chunk(Reader *reader, char *chunk)
{
    char *word = chunk + strspn(chunk, "([{\"'*`+");
    char *end = end_of_word(word);
    const char *after = outside_quotes(end);
    bool closes_code = strchr(word, '`') != NULL;
    bool is_bullet = strspn(chunk, "-*+") == strlen(chunk);
    reader->in_backticks |= memchr(chunk, '`', word - chunk) != NULL;
    reader->is_quoted =
        reader->in_backticks || (word > chunk && strchr("\"'", word[-1]) && strchr(end, word[-1]));
    bool is_prose = !reader->in_backticks || closes_code;
    bool ends_sentence = is_prose && strpbrk(after, ".!?");
    bool ends_clause = is_prose && (is_bullet || strpbrk(after, ",;:)"));
    if (*chunk == '(')
        start_clause(reader, false);
    *end = '\0';
    cut_suffix(word, "'s");
    cut_suffix(word, "`");
    cut_suffix(word, "()");
    cut_suffix(word, "(1)"); /* as a manual names a command */
    if (strspn(word, "-/#") < strlen(word))
        add_compound(reader, without_stress(word));
    reader->in_backticks &= !closes_code && *word;
    if (ends_sentence || ends_clause)
        start_clause(reader, ends_sentence);
}

static void read_line(Reader *reader, const char *line)
{
    g_auto(GStrv) chunks = g_strsplit_set(line, " \t", -1);
    const char *rest = line;
    for (char **chunk = chunks; *chunk; chunk++) {
        rest += strlen(*chunk) + (chunk[1] != NULL);
        if (**chunk)
            read_chunk(reader, *chunk);
        /* A backtick that is never closed must not turn a "not" into code. */
        reader->in_backticks = reader->in_backticks && strchr(rest, '`');
    }
    start_clause(reader, true);
    reader->line++;
}

/* The number of tokens in the longest listed phrase that starts at `first`. */
static guint phrase_length(const TcEnglish *english, const TcToken *first, guint available)
{
    g_autoptr(GString) stems = g_string_new(NULL);
    guint length = 1;
    for (guint n = 0; n < MIN(MAX_PHRASE_WORDS, available); n++) {
        if (first[n].classes & TC_WORD_CODE || first[n].clause != first->clause)
            break;
        g_string_append_printf(stems, "%s%s", n ? " " : "", first[n].stem);
        if (tc_english_find(english, stems->str))
            length = n + 1;
    }
    return length;
}

static void extend(char **text, const char *word)
{
    g_autofree char *start = *text;
    *text = g_strconcat(start, " ", word, NULL);
}

static void join_phrases(const TcEnglish *english, GArray *tokens)
{
    for (guint i = 0; i < tokens->len; i++) {
        TcToken *token = &g_array_index(tokens, TcToken, i);
        for (guint n = phrase_length(english, token, tokens->len - i); n > 1; n--) {
            extend(&token->text, token[1].text);
            extend(&token->stem, token[1].stem);
            g_array_remove_index(tokens, i + 1);
        }
    }
}

static void look_up(const TcEnglish *english, TcToken *token)
{
    if (token->classes & (TC_WORD_CODE | TC_WORD_NUMBER))
        return;
    token->lexeme = tc_english_find(english, token->stem);
    if (token->lexeme)
        token->classes |= token->lexeme->classes;
    else
        token->lexeme = tc_english_find(english, token->root);
}

/* "The former" and "the latter" become the identifiers that they stand for. */
static void resolve(TcToken *token, const TcToken *const last_two[2])
{
    const TcToken *meant = last_two[token->classes & TC_WORD_FORMER ? 0 : 1];
    if (!last_two[0])
        return;
    token_clear(token);
    token->text = g_strdup(meant->text);
    token->whole = g_strdup(meant->whole);
    token->stem = g_strdup(meant->stem);
    token->root = g_strdup(meant->root);
    token->denied_root = NULL;
    token->classes = meant->classes;
    token->lexeme = NULL;
}

static void annotate(const TcEnglish *english, GArray *tokens)
{
    const TcToken *last_two[2] = {NULL};
    int joints = 0;
    int terms = 0;
    for (guint i = 0; i < tokens->len; i++) {
        TcToken *token = &g_array_index(tokens, TcToken, i);
        look_up(english, token);
        if (token->classes & (TC_WORD_FORMER | TC_WORD_LATTER)) {
            resolve(token, last_two);
        } else if (token->classes & TC_WORD_CODE) {
            last_two[0] = last_two[1];
            last_two[1] = token;
        }
        bool is_overlong =
            i >= MAX_CLAUSE_TOKENS && token[-MAX_CLAUSE_TOKENS].clause == token->clause + joints;
        joints += token->classes & TC_WORD_JOINT || is_overlong;
        token->clause += joints;
        token->place = terms + token->clause;
        terms += tc_token_is_term(token);
    }
}

GArray *tc_tokens_read(const TcEnglish *english, const char *text)
{
    static const char *const spellings[][2] = {
        {"’", "'"},  {"‘", "'"},   {"“", "\""},  {"”", "\""},     {"—", " - "},
        {"…", ". "}, {"e.g.", ""}, {"i.e.", ""}, {" re-", " re"}, {"vs.", "vs"}};
    g_autoptr(GString) plain = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_string_replace(plain, spellings[i][0], spellings[i][1], 0);

    Reader reader = {english, g_array_new(FALSE, FALSE, sizeof(TcToken)), .starts_sentence = true};
    g_array_set_clear_func(reader.tokens, token_clear);
    g_auto(GStrv) lines = g_strsplit(plain->str, "\n", -1);
    for (char **line = lines; *line; line++)
        read_line(&reader, *line);
    join_phrases(english, reader.tokens);
    annotate(english, reader.tokens);
    return reader.tokens;
}

GArray *tc_tokens_read_parts(const TcEnglish *english, const GArray *tokens)
{
    static GRegex *slot;
    const GRegex *seam =
        tc_pattern_once(&slot, "[^\\pL]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|$", 0);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < tokens->len; i++) {
        const TcToken *token = &g_array_index(tokens, TcToken, i);
        if (token->classes & TC_WORD_CODE || strchr(token->text, ' '))
            g_string_append_printf(names, "%s ", token->text);
    }
    g_autofree char *words = g_regex_replace_literal(seam, names->str, -1, 0, ", ", 0, NULL);
    return tc_tokens_read(english, words ? words : "");
}

bool tc_token_is_term(const TcToken *token)
{
    return !(token->classes &
             (TC_WORD_PLAIN | TC_WORD_NEGATION | TC_WORD_RELATION | TC_WORD_JOINT));
}

bool tc_tokens_match(const TcToken *a, const TcToken *b)
{
    if (g_str_equal(a->stem, b->stem))
        return true;
    if (a->denied_root && b->denied_root && g_str_equal(a->denied_root, b->denied_root))
        return true;
    return g_str_equal(a->root, b->root) && tc_token_is_term(a) && tc_token_is_term(b) &&
           !tc_tokens_oppose(a, b);
}

bool tc_tokens_agree(const TcToken *a, const TcToken *b)
{
    return tc_tokens_match(a, b) ||
           (tc_lexemes_alike(a->lexeme, b->lexeme) && !tc_tokens_oppose(a, b));
}

bool tc_tokens_invert(const TcToken *a, const TcToken *b)
{
    return g_strcmp0(a->denied_root, b->root) == 0 || g_strcmp0(b->denied_root, a->root) == 0;
}

bool tc_tokens_oppose(const TcToken *a, const TcToken *b)
{
    return tc_lexemes_oppose(a->lexeme, b->lexeme);
}
