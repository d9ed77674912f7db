#include "pull/held_facts.h"
#include "code/lexer.h"
#include "record/interface.h"

/* So many words in a row are held in any file, since code moves. */
enum { RUN_WORDS = 4, MIN_RARE_BYTES = 8 };

struct TcHeldFacts {
    /* To the position, plus one, of the first commit that added it: a path, a line feed and a word;
     * the first two alone for a file whose lines are not all known; a run of words; or a long name.
     */
    GHashTable *keys;
};

TcHeldFacts *tc_held_facts_new(void)
{
    TcHeldFacts *held = g_new(TcHeldFacts, 1);
    held->keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return held;
}

void tc_held_facts_free(TcHeldFacts *held)
{
    g_hash_table_unref(held->keys);
    g_free(held);
}

static GPtrArray *words_of(const char *text, const char *end)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = text; at < end; at = tc_skip_word(at) + 1)
        if (tc_is_word_char(*at))
            g_ptr_array_add(words, g_strndup(at, tc_skip_word(at) - at));
    return words;
}

/* The keys under which this text of a file is held. */
static GPtrArray *keys_of(const char *path, const char *text, const char *end)
{
    g_autoptr(GPtrArray) words = words_of(text, end);
    char **word = (char **)words->pdata;
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < words->len; i++) {
        g_ptr_array_add(keys, g_strconcat(path, "\n", word[i], NULL));
        if (strlen(word[i]) >= MIN_RARE_BYTES && word[i][strspn(word[i] + 1, G_CSET_a_2_z) + 1])
            g_ptr_array_add(keys, g_strdup(word[i]));
        if (i + RUN_WORDS <= words->len)
            g_ptr_array_add(keys,
                            g_strjoin(" ", word[i], word[i + 1], word[i + 2], word[i + 3], NULL));
    }
    return keys;
}

static void add_key(TcHeldFacts *held, const char *key, int position)
{
    if (!g_hash_table_contains(held->keys, key))
        g_hash_table_insert(held->keys, g_strdup(key), GINT_TO_POINTER(position + 1));
}

void tc_held_facts_add(TcHeldFacts *held, const TcFileChange *file, int position)
{
    g_autofree char *whole = g_strconcat(file->path, "\n", NULL);
    if (file->added != 0 && !file->binary && (file->patch_cut || !file->patch))
        add_key(held, whole, position);
    for (const char *line = file->patch, *end; line && *line; line = end + (*end == '\n')) {
        end = strchrnul(line, '\n');
        g_autoptr(GPtrArray) keys = *line == '+' ? keys_of(file->path, line, end) : NULL;
        for (guint i = 0; keys && i < keys->len; i++)
            add_key(held, keys->pdata[i], position);
    }
}

typedef struct {
    const TcHeldFacts *held;
    int position;
    const TcCommit *commit;
} Search;

static bool has_key(const Search *search, const char *key)
{
    int after = GPOINTER_TO_INT(g_hash_table_lookup(search->held->keys, key));
    return after > 0 && after <= search->position;
}

static bool is_held_in(const Search *search, const char *path, const char *text)
{
    g_autoptr(GPtrArray) keys = keys_of(path, text, text + strlen(text));
    g_ptr_array_add(keys, g_strconcat(path, "\n", NULL));
    for (guint i = 0; i < keys->len; i++)
        if (has_key(search, keys->pdata[i]))
            return true;
    return false;
}

/* `text` may be NULL. */
static bool is_held(const Search *search, const char *path, const char *text)
{
    for (guint i = 0; text && i < search->commit->files->len; i++) {
        const TcFileChange *file = search->commit->files->pdata[i];
        if (file->old_path && g_str_equal(file->path, path) &&
            is_held_in(search, file->old_path, text))
            return true;
    }
    return text && is_held_in(search, path, text);
}

/* A change whose name may be told is still told, without its code. */
static int sift_interface(const Search *search, GPtrArray *changes)
{
    int count = 0;
    for (guint i = changes->len; i-- > 0;) {
        TcInterfaceChange *change = changes->pdata[i];
        if (is_held(search, change->path, tc_interface_change_short_name(change))) {
            g_ptr_array_remove_index(changes, i);
            count++;
        } else if (is_held(search, change->path, change->before) ||
                   is_held(search, change->path, change->after)) {
            g_clear_pointer(&change->before, g_free);
            g_clear_pointer(&change->after, g_free);
            count++;
        }
    }
    return count;
}

int tc_held_facts_apply(const TcHeldFacts *held, int position, TcCommit *commit)
{
    if (g_hash_table_size(held->keys) == 0)
        return 0;
    Search search = {held, position, commit};
    TcCodeFacts *facts = commit->code;
    int count = sift_interface(&search, facts->interface);
    for (guint i = facts->symbols->len; i-- > 0;) {
        TcSymbol *symbol = facts->symbols->pdata[i];
        if (is_held(&search, symbol->path, symbol->name)) {
            g_ptr_array_remove_index(facts->symbols, i);
            facts->has_all_symbols = false;
            count++;
        } else if (is_held(&search, symbol->path, symbol->doc)) {
            g_clear_pointer(&symbol->doc, g_free);
            count++;
        }
    }
    if (is_held(&search, facts->readme.path, facts->readme.text)) {
        g_clear_pointer(&facts->readme.path, g_free);
        g_clear_pointer(&facts->readme.text, g_free);
        count++;
    }
    return count;
}
