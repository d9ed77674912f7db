#include "voice/sentences.h"
#include "base/text.h"
#include "english/sentences.h"

/* A sentence past the first length is cut after a clause, past the second after a word, and past
 * the third anywhere, which bounds the work of the patterns that read it. */
#define CLAUSE_BYTES 130
#define WORD_BYTES 300
#define MAX_BYTES 2000
#define SHORTEST_CLAUSE_BYTES 30

static bool ends_long_clause(const char *start, const char *space, const char *sentence_end)
{
    const char *end = start + MIN(sentence_end - start, WORD_BYTES);
    return space - start >= CLAUSE_BYTES / 2 && strchr(",;:", space[-1]) &&
           end - start > CLAUSE_BYTES && end - space > SHORTEST_CLAUSE_BYTES;
}

static const char *end_of_piece(const char *start, const char *sentence_end)
{
    bool in_code = false;
    const char *at = start;
    for (; at < sentence_end && at - start < MAX_BYTES; at = g_utf8_next_char(at)) {
        in_code ^= *at == '`';
        if (*at == ' ' && at > start &&
            (at - start > WORD_BYTES || (!in_code && ends_long_clause(start, at, sentence_end))))
            break;
    }
    return at;
}

GPtrArray *tc_sentences_split(const char *text)
{
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (size_t i = 0; lines[i]; i++) {
        g_autofree char *line = tc_text_squeeze(lines[i]);
        for (const char *start = line, *sentence_end = line; *start;) {
            if (start >= sentence_end)
                sentence_end = tc_sentence_end(NULL, start);
            const char *end = end_of_piece(start, sentence_end);
            g_ptr_array_add(sentences, g_strndup(start, (gsize)(end - start)));
            start = end + (*end == ' ');
        }
    }
    return sentences;
}
