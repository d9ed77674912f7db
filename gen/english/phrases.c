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
    TcPhrases *cues = g_new(TcPhrases, 1);
    cues->nodes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Node)), 256);
    return cues;
}

void tc_phrases_free(TcPhrases *cues)
{
    g_array_unref(cues->nodes);
    g_free(cues);
}

static Node *node_at(const TcPhrases *cues, guint32 index)
{
    return &g_array_index(cues->nodes, Node, index);
}

static guint32 step(const TcPhrases *cues, guint32 from, char byte)
{
    char lower = (char)(g_ascii_isupper(byte) ? byte - 'A' + 'a' : byte);
    if (from == 0)
        return (guchar)lower;
    guint32 next = node_at(cues, from)->child;
    while (next != 0 && node_at(cues, next)->byte != lower)
        next = node_at(cues, next)->sibling;
    return next;
}

void tc_phrases_add(TcPhrases *cues, const char *phrase, int label)
{
    size_t length = strlen(phrase);
    bool is_stem = length > 1 && phrase[length - 1] == '*';
    guint32 at = 0;
    for (size_t i = 0; i < length - is_stem; i++) {
        guint32 next = step(cues, at, phrase[i]);
        if (next == 0) {
            Node node = {.byte = g_ascii_tolower(phrase[i]), .sibling = node_at(cues, at)->child};
            next = node_at(cues, at)->child = cues->nodes->len;
            g_array_append_val(cues->nodes, node);
        }
        at = next;
    }
    node_at(cues, at)->label = label;
    node_at(cues, at)->is_stem = is_stem;
}

TcPhraseMatch tc_phrases_at(const TcPhrases *cues, const char *text)
{
    TcPhraseMatch cue = {text, text, 0};
    guint32 at = 0;
    for (const char *c = text; *c && (at = step(cues, at, *c)) != 0; c++) {
        const Node *node = node_at(cues, at);
        if (node->label && (node->is_stem || !tc_is_word_byte(*c) || !tc_is_word_byte(c[1])))
            cue = (TcPhraseMatch){text, c + 1, node->label};
    }
    return cue;
}

TcPhraseMatch tc_phrases_find(const TcPhrases *cues, const char *text)
{
    for (const char *c = text; *c;) {
        TcPhraseMatch cue = tc_phrases_at(cues, c);
        if (cue.label)
            return cue;
        if (!tc_is_word_byte(*c))
            c++;
        else
            while (tc_is_word_byte(*c))
                c++;
    }
    return (TcPhraseMatch){0};
}

int tc_phrases_label(const TcPhrases *cues, const char *text, size_t length)
{
    int stem = 0;
    guint32 at = 0;
    for (size_t i = 0; i < length; i++) {
        at = step(cues, at, text[i]);
        if (at == 0)
            return stem;
        if (node_at(cues, at)->is_stem)
            stem = node_at(cues, at)->label;
    }
    return at != 0 && node_at(cues, at)->label ? node_at(cues, at)->label : stem;
}
