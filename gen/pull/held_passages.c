#include "pull/held_passages.h"
#include "code/lexer.h"
#include "pull/hold_words.h"

/* A long text is known by any LONGEST_RUN of its words, and a short one by all of them. */
enum { SHORTEST_RUN = 3, LONGEST_RUN = 6, MIN_RUN_BYTES = 16, HASH_FACTOR = 1000003 };

struct TcHeldPassages {
    GHashTable *runs; /* a run's hash to the position, plus one, of the first commit that has it */
};

typedef struct {
    gsize hash, bytes;
} Run;

TcHeldPassages *tc_held_passages_new(void)
{
    TcHeldPassages *held = g_new(TcHeldPassages, 1);
    held->runs = g_hash_table_new(NULL, NULL);
    return held;
}

void tc_held_passages_free(TcHeldPassages *held)
{
    g_hash_table_unref(held->runs);
    g_free(held);
}

/* A Run for each word, in any letter case. */
static GArray *words_of(const char *text, const char *end)
{
    GArray *words = g_array_new(false, false, sizeof(Run));
    for (const char *at = text; at < end; at++) {
        Run word = {0};
        for (; at < end && tc_is_word_char(*at); at++, word.bytes++)
            word.hash = word.hash * HASH_FACTOR + (guchar)g_ascii_tolower(*at);
        if (word.bytes > 0)
            g_array_append_val(words, word);
    }
    return words;
}

static void extend(Run *run, const GArray *words, guint index)
{
    const Run *word = &g_array_index(words, Run, index);
    run->hash = (run->hash * HASH_FACTOR) ^ word->hash;
    run->bytes += word->bytes;
}

static void add_text(TcHeldPassages *held, const char *text, const char *end, int position)
{
    g_autoptr(GArray) words = words_of(text, end);
    guint length = CLAMP(words->len, SHORTEST_RUN, LONGEST_RUN);
    for (guint first = 0; first + length <= words->len; first++) {
        Run run = {0};
        for (guint i = first; i < first + length; i++)
            extend(&run, words, i);
        void *key = GSIZE_TO_POINTER(run.hash);
        if (run.bytes >= MIN_RUN_BYTES && !g_hash_table_contains(held->runs, key))
            g_hash_table_insert(held->runs, key, GINT_TO_POINTER(position + 1));
    }
}

void tc_held_passages_add_message(TcHeldPassages *held, const char *message, int position)
{
    g_autofree char *subject = tc_quotable_subject(message);
    /* A changelog drops or rewrites what stands before the colon. */
    const char *colon = strstr(subject, ": ");
    const char *end = strchr(subject, '\0');
    add_text(held, subject, end, position);
    add_text(held, colon ? colon : end, end, position);
}

void tc_held_passages_add_patch(TcHeldPassages *held, const char *patch, int position)
{
    const char *block = patch;
    for (const char *line = patch, *end; line && *line; line = end + (*end == '\n')) {
        end = strchrnul(line, '\n');
        if (*line != '+') {
            block = end;
            continue;
        }
        add_text(held, line, end, position);
        if (!*end || end[1] != '+')
            add_text(held, block, end, position);
    }
}

bool tc_held_passages_are_in(const TcHeldPassages *held, int position, const char *text,
                             const char *end)
{
    g_autoptr(GArray) words = g_hash_table_size(held->runs) > 0 ? words_of(text, end) : NULL;
    for (guint first = 0; words && first < words->len; first++) {
        Run run = {0};
        for (guint i = first; i < MIN(first + LONGEST_RUN, words->len); i++) {
            extend(&run, words, i);
            int after =
                GPOINTER_TO_INT(g_hash_table_lookup(held->runs, GSIZE_TO_POINTER(run.hash)));
            if (after > 0 && after <= position)
                return true;
        }
    }
    return false;
}
