#include "editor/word_pairs.h"
#include "base/text.h"
#include "editor/syntax.h"

enum { OLD = 1, NEW = 2 };

struct TcWordPairs {
    GPtrArray *unread; /* char: patches */
    GHashTable *sides; /* a pair's hash -> OLD, NEW or both */
};

TcWordPairs *tc_word_pairs_new(void)
{
    TcWordPairs *pairs = g_new(TcWordPairs, 1);
    *pairs = (TcWordPairs){g_ptr_array_new(), g_hash_table_new(NULL, NULL)};
    return pairs;
}

void tc_word_pairs_free(TcWordPairs *pairs)
{
    g_ptr_array_unref(pairs->unread);
    g_hash_table_unref(pairs->sides);
    g_free(pairs);
}

void tc_word_pairs_add(TcWordPairs *pairs, const char *patch)
{
    g_ptr_array_add(pairs->unread, (void *)patch);
}

static bool is_letter(char byte)
{
    return g_ascii_isalnum(byte) || (guchar)byte >= 0x80;
}

/* Moves `*at` past the line's next word, and returns its start; or NULL. */
static const char *next_word(const char **at, guint *hash)
{
    const char *start = *at;
    while (*start && *start != '\n' && !is_letter(*start))
        start++;
    *hash = 0;
    for (*at = start; is_letter(**at); ++*at)
        *hash = *hash * 33 + (guchar)(**at | 0x20);
    return *at > start ? start : NULL;
}

static void *key_of(guint first, guint second)
{
    return GUINT_TO_POINTER(first * 2654435761U + second);
}

static void mark(GHashTable *sides, void *key, guint side)
{
    side |= GPOINTER_TO_UINT(g_hash_table_lookup(sides, key));
    g_hash_table_insert(sides, key, GUINT_TO_POINTER(side));
}

/* A pair on a line that stays is on neither side alone, so only changed lines are marked. */
static void read_patch(GHashTable *sides, const char *patch)
{
    guint old = 0, new = 0, word = 0;
    for (const char *line = patch; *line; line = tc_text_next_line(line)) {
        /* Most lines are code, which no sentence is looked up in. */
        if (*line == '@' || strchr(";{}(", strchrnul(line + 1, '\n')[-1]))
            continue;
        for (const char *at = line; next_word(&at, &word);) {
            bool is_changed = *line != ' ' || old != new;
            if (is_changed && *line != '+')
                mark(sides, key_of(old, word), OLD);
            if (is_changed && *line != '-')
                mark(sides, key_of(new, word), NEW);
            old = *line != '+' ? word : old;
            new = *line != '-' ? word : new;
        }
    }
}

double tc_word_pairs_share(TcWordPairs *pairs, const char *text, GString *words)
{
    int count = 0, alone = 0;
    guint before = 0, word = 0;
    bool was_alone = false;
    const char *last = next_word(&text, &before);
    while (last && pairs->unread->len > 0)
        read_patch(pairs->sides, g_ptr_array_steal_index_fast(pairs->unread, 0));
    for (const char *start = NULL; (start = next_word(&text, &word)); before = word, last = start) {
        guint sides = GPOINTER_TO_UINT(g_hash_table_lookup(pairs->sides, key_of(before, word)));
        bool is_alone = sides == NEW;
        if (words && is_alone && was_alone)
            g_string_append_len(words, last, start - last);
        was_alone = is_alone;
        alone += is_alone;
        count++;
    }
    return count > 0 ? (double)alone / count : 0;
}
