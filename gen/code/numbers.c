#include "code/numbers.h"
#include "code/lexer.h"

#define MAX_DEPTH 32

typedef struct {
    const char *at;
    GHashTable *known;
    bool failed;
} Reader;

static guint64 read_binary(Reader *reader, size_t level, int depth);

static bool take(Reader *reader, const char *token)
{
    reader->at += strspn(reader->at, " ");
    bool found = strncmp(reader->at, token, strlen(token)) == 0;
    reader->at += found ? strlen(token) : 0;
    return found;
}

static guint64 read_word(Reader *reader)
{
    const char *end = tc_skip_word(reader->at);
    g_autofree char *word = g_strndup(reader->at, end - reader->at);
    reader->at = end;
    if (g_ascii_isdigit(*word)) {
        char *suffix;
        guint64 number = g_ascii_strtoull(word, &suffix, 0);
        reader->failed |= suffix[strspn(suffix, "uUlL")] != '\0';
        return number;
    }
    const TcDefinition *definition = g_hash_table_lookup(reader->known, word);
    reader->failed |= !definition;
    return definition ? (guint64)definition->number : 0;
}

static guint64 read_operand(Reader *reader, int depth)
{
    if ((reader->failed |= depth > MAX_DEPTH))
        return 0;
    if (take(reader, "-"))
        return -read_operand(reader, depth + 1);
    if (take(reader, "~"))
        return ~read_operand(reader, depth + 1);
    /* A cast to a type of the language's own changes no value that fits. */
    if (take(reader, "(long)") || take(reader, "(int)") || take(reader, "(unsigned long)") ||
        take(reader, "(unsigned int)") || take(reader, "(unsigned)"))
        return read_operand(reader, depth + 1);
    if (!take(reader, "("))
        return read_word(reader);
    guint64 number = read_binary(reader, 0, depth + 1);
    reader->failed |= !take(reader, ")");
    return number;
}

static guint64 read_binary(Reader *reader, size_t level, int depth)
{
    static const char *const operators[] = {"|", "&", "<<", "+", "-", "*"};
    if (level == G_N_ELEMENTS(operators))
        return read_operand(reader, depth);
    guint64 left = read_binary(reader, level + 1, depth);
    while (!reader->failed && take(reader, operators[level])) {
        guint64 right = read_binary(reader, level + 1, depth);
        const guint64 results[] = {left | right, left & right, right < 64 ? left << right : 0,
                                   left + right, left - right, left * right};
        left = results[level];
    }
    return left;
}

bool tc_number_evaluate(const char *expression, GHashTable *known, gint64 *number)
{
    Reader reader = {expression, known, false};
    *number = (gint64)read_binary(&reader, 0, 0);
    return !reader.failed && !*reader.at;
}
