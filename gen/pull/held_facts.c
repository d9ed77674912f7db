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
    /* Likewise: a name that it brought into the interface, or a path and a line feed where the
     * commit cannot be read. */
    GHashTable *names;
};

TcHeldFacts *tc_held_facts_new(void)
{
    TcHeldFacts *held = g_new(TcHeldFacts, 1);
    held->keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    held->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return held;
}

void tc_held_facts_free(TcHeldFacts *held)
{
    g_hash_table_unref(held->keys);
    g_hash_table_unref(held->names);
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

static bool is_rare(const char *word)
{
    return strlen(word) >= MIN_RARE_BYTES && word[strspn(word + 1, G_CSET_a_2_z) + 1];
}

/* The keys under which this text of a file is held. */
static GPtrArray *keys_of(const char *path, const char *text, const char *end)
{
    g_autoptr(GPtrArray) words = words_of(text, end);
    char **word = (char **)words->pdata;
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < words->len; i++) {
        g_ptr_array_add(keys, g_strconcat(path, "\n", word[i], NULL));
        if (is_rare(word[i]))
            g_ptr_array_add(keys, g_strdup(word[i]));
        if (i + RUN_WORDS <= words->len)
            g_ptr_array_add(keys,
                            g_strjoin(" ", word[i], word[i + 1], word[i + 2], word[i + 3], NULL));
    }
    return keys;
}

static void add_key(GHashTable *keys, const char *key, int position)
{
    if (!g_hash_table_contains(keys, key))
        g_hash_table_insert(keys, g_strdup(key), GINT_TO_POINTER(position + 1));
}

static const char *last_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static bool renames(const TcInterfaceChange *change)
{
    return change->change == TC_INTERFACE_RENAMED || change->change == TC_INTERFACE_MOVED;
}

void tc_held_facts_add_interface(TcHeldFacts *held, const GPtrArray *changes, int position)
{
    for (guint i = 0; i < changes->len; i++) {
        const TcInterfaceChange *change = changes->pdata[i];
        if (change->change != TC_INTERFACE_ADDED && change->change != TC_INTERFACE_RENAMED)
            continue;
        const char *name = renames(change) ? change->after : change->name;
        add_key(held->names, name, position);
        /* It may move, and so get another whole name. */
        if (is_rare(last_name(name)))
            add_key(held->names, last_name(name), position);
    }
}

void tc_held_facts_add_unread(TcHeldFacts *held, const char *path)
{
    g_autofree char *whole = g_strconcat(path, "\n", NULL);
    add_key(held->keys, whole, 0);
    add_key(held->names, whole, 0);
}

void tc_held_facts_add(TcHeldFacts *held, const TcFileChange *file, int position)
{
    g_autofree char *whole = g_strconcat(file->path, "\n", NULL);
    if (file->added != 0 && !file->binary && (file->patch_cut || !file->patch))
        add_key(held->keys, whole, position);
    for (const char *line = file->patch, *end; line && *line; line = end + (*end == '\n')) {
        end = strchrnul(line, '\n');
        g_autoptr(GPtrArray) keys = *line == '+' ? keys_of(file->path, line, end) : NULL;
        for (guint i = 0; keys && i < keys->len; i++)
            add_key(held->keys, keys->pdata[i], position);
    }
}

typedef struct {
    const TcHeldFacts *held;
    int position;
    const GPtrArray *files; /* the TcFileChanges of the commit, or NULL for a range */
} Search;

static bool has_key(const Search *search, GHashTable *keys, const char *key)
{
    int after = GPOINTER_TO_INT(g_hash_table_lookup(keys, key));
    return after > 0 && after <= search->position;
}

static bool is_held_in(const Search *search, const char *path, const char *text)
{
    g_autoptr(GPtrArray) keys = keys_of(path, text, text + strlen(text));
    g_ptr_array_add(keys, g_strconcat(path, "\n", NULL));
    for (guint i = 0; i < keys->len; i++)
        if (has_key(search, search->held->keys, keys->pdata[i]))
            return true;
    return false;
}

/* `text` may be NULL. */
static bool is_held(const Search *search, const char *path, const char *text)
{
    for (guint i = 0; text && search->files && i < search->files->len; i++) {
        const TcFileChange *file = search->files->pdata[i];
        if (file->old_path && g_str_equal(file->path, path) &&
            is_held_in(search, file->old_path, text))
            return true;
    }
    return text && is_held_in(search, path, text);
}

/* Users must hear of a break in what a held commit only uses or alters. */
static bool has_held_name(const Search *search, const TcInterfaceChange *change)
{
    GHashTable *names = search->held->names;
    g_autofree char *name = g_strdup(change->name);
    g_autofree char *whole = g_strconcat(change->path, "\n", NULL);
    for (char *end = strchr(name, '\0'); end; end = strrchr(name, '.')) {
        *end = '\0';
        if (has_key(search, names, name) || has_key(search, names, last_name(name)))
            return true;
    }
    if (has_key(search, names, whole) || (renames(change) && has_key(search, names, change->after)))
        return true;
    return search->files && !tc_interface_change_warns(change) &&
           is_held(search, change->path, tc_interface_change_short_name(change));
}

/* A change whose name may be told is still told, without its code. */
static int sift_interface(const Search *search, GPtrArray *changes, GPtrArray *taken)
{
    int count = 0;
    for (guint i = changes->len; i-- > 0;) {
        TcInterfaceChange *change = changes->pdata[i];
        if (has_held_name(search, change)) {
            g_ptr_array_add(taken, g_ptr_array_steal_index(changes, i));
            count++;
        } else if (!renames(change) && (is_held(search, change->path, change->before) ||
                                        is_held(search, change->path, change->after))) {
            g_clear_pointer(&change->before, g_free);
            g_clear_pointer(&change->after, g_free);
            count++;
        }
    }
    return count;
}

void tc_held_facts_sift(const TcHeldFacts *held, int position, GPtrArray *changes, GPtrArray *taken)
{
    if (g_hash_table_size(held->keys) > 0)
        sift_interface(&(Search){held, position, NULL}, changes, taken);
}

bool tc_held_facts_are_named_in(const TcHeldFacts *held, const char *text)
{
    g_autoptr(GPtrArray) words = words_of(text, strchr(text, '\0'));
    for (guint i = 0; i < words->len; i++)
        if (is_rare(words->pdata[i]) && g_hash_table_contains(held->names, words->pdata[i]))
            return true;
    return false;
}

int tc_held_facts_apply(const TcHeldFacts *held, int position, TcCommit *commit)
{
    if (g_hash_table_size(held->keys) == 0)
        return 0;
    Search search = {held, position, commit->files};
    TcCodeFacts *facts = commit->code;
    g_autoptr(GPtrArray) taken = tc_interface_changes_new();
    int count = sift_interface(&search, facts->interface, taken);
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
