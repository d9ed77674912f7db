#include "english/phrases.h"
#include <string.h>

/* A trie. Node 0 stands for "none", and the next 255 are the first bytes of phrases. */
typedef struct {
    guint32 child, sibling;
    int label;
    char byte;
    bool is_stem;
} Node;

struct TcPhrases {
    GArray *nodes;
};

TcPhrases *tc_phrases_new_empty(void)
{
    TcPhrases *phrases = g_new(TcPhrases, 1);
    phrases->nodes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Node)), 256);
    return phrases;
}

void tc_phrases_free(TcPhrases *phrases)
{
    g_array_unref(phrases->nodes);
    g_free(phrases);
}

static Node *node_at(const TcPhrases *phrases, guint32 index)
{
    return &g_array_index(phrases->nodes, Node, index);
}

static guint32 step(const TcPhrases *phrases, guint32 from, char byte)
{
    char lower = (char)(g_ascii_isupper(byte) ? byte - 'A' + 'a' : byte);
    if (from == 0)
        return (guchar)lower;
    guint32 next = node_at(phrases, from)->child;
    while (next != 0 && node_at(phrases, next)->byte != lower)
        next = node_at(phrases, next)->sibling;
    return next;
}

void tc_phrases_add(TcPhrases *phrases, const char *phrase, int label)
{
    size_t length = strlen(phrase);
    bool is_stem = length > 1 && phrase[length - 1] == '*';
    guint32 at = 0;
    for (size_t i = 0; i < length - is_stem; i++) {
        guint32 next = step(phrases, at, phrase[i]);
        if (next == 0) {
            Node node = {.byte = g_ascii_tolower(phrase[i]),
                         .sibling = node_at(phrases, at)->child};
            next = node_at(phrases, at)->child = phrases->nodes->len;
            g_array_append_val(phrases->nodes, node);
        }
        at = next;
    }
    node_at(phrases, at)->label = label;
    node_at(phrases, at)->is_stem = is_stem;
}

TcPhraseMatch tc_phrases_within(const TcPhrases *phrases, const char *text, size_t length)
{
    TcPhraseMatch match = {text, text, 0};
    guint32 at = 0;
    for (const char *c = text; length-- > 0 && *c && (at = step(phrases, at, *c)) != 0; c++) {
        const Node *node = node_at(phrases, at);
        if (node->label && (node->is_stem || !tc_is_word_byte(*c) || !tc_is_word_byte(c[1])))
            match = (TcPhraseMatch){text, c + 1, node->label};
    }
    return match;
}

TcPhraseMatch tc_phrases_at(const TcPhrases *phrases, const char *text)
{
    return tc_phrases_within(phrases, text, G_MAXSIZE);
}

TcPhraseMatch tc_phrases_find(const TcPhrases *phrases, const char *text)
{
    for (const char *c = text; *c;) {
        TcPhraseMatch match = tc_phrases_at(phrases, c);
        if (match.label)
            return match;
        if (!tc_is_word_byte(*c))
            c++;
        else
            while (tc_is_word_byte(*c))
                c++;
    }
    return (TcPhraseMatch){0};
}

int tc_phrases_label(const TcPhrases *phrases, const char *text, size_t length)
{
    int stem = 0;
    guint32 at = 0;
    for (size_t i = 0; i < length; i++) {
        at = step(phrases, at, text[i]);
        if (at == 0)
            return stem;
        if (node_at(phrases, at)->is_stem)
            stem = node_at(phrases, at)->label;
    }
    return at != 0 && node_at(phrases, at)->label ? node_at(phrases, at)->label : stem;
}
