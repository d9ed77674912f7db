#include "triage/phrasebook.h"
#include "base/error.h"
#include <string.h>

enum { MAX_WORD_BYTES = 48, MAX_GAP_WORDS = 4, MAX_LIST_DEPTH = 4, MAX_PHRASE_SLOTS = 12 };

/* Phrases that begin alike share their first nodes. */
typedef struct Node {
    GHashTable *edges;    /* word id to a GSList of Nodes */
    GHashTable *children; /* a slot as it was written, to its Node */
    struct Node *after_gap;
    GSList *meanings;
} Node;

struct TcPhrasebook {
    GHashTable *vocabulary; /* word to id */
    GHashTable *lists;      /* name to choices */
    GPtrArray *nodes;       /* the root first */
};

static void node_free(void *data)
{
    Node *node = data;
    g_clear_pointer(&node->edges, g_hash_table_unref);
    g_clear_pointer(&node->children, g_hash_table_unref);
    g_slist_free(node->meanings);
    g_free(node);
}

static Node *node_new(TcPhrasebook *phrases)
{
    Node *node = g_new0(Node, 1);
    g_ptr_array_add(phrases->nodes, node);
    return node;
}

static guint word_id(const TcPhrasebook *phrases, const char *word)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(phrases->vocabulary, word));
}

static guint intern(TcPhrasebook *phrases, const char *word)
{
    guint id = word_id(phrases, word);
    if (!id) {
        id = g_hash_table_size(phrases->vocabulary) + 1;
        g_hash_table_insert(phrases->vocabulary, g_strdup(word), GUINT_TO_POINTER(id));
    }
    return id;
}

TcPhrasebook *tc_phrasebook_new(void)
{
    TcPhrasebook *phrases = g_new0(TcPhrasebook, 1);
    phrases->vocabulary = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    phrases->lists = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    phrases->nodes = g_ptr_array_new_with_free_func(node_free);
    node_new(phrases);
    intern(phrases, "^");
    intern(phrases, "#");
    return phrases;
}

void tc_phrasebook_free(TcPhrasebook *phrases)
{
    if (!phrases)
        return;
    g_hash_table_unref(phrases->vocabulary);
    g_hash_table_unref(phrases->lists);
    g_ptr_array_unref(phrases->nodes);
    g_free(phrases);
}

void tc_phrasebook_define(TcPhrasebook *phrases, const char *name, const char *choices)
{
    const char *earlier = g_hash_table_lookup(phrases->lists, name);
    char *all = earlier ? g_strconcat(earlier, "|", choices, NULL) : g_strdup(choices);
    g_hash_table_insert(phrases->lists, g_strdup(name), all);
}

static const char *skip_digits(const char *at, const char *end)
{
    while (at < end && g_ascii_isdigit(*at))
        at++;
    return at;
}

/* The end of a version such as v2.10.0rc1+cu128 that starts at `at`, or NULL. */
static const char *version_end(const char *at, const char *end)
{
    const char *major = at + (*at == 'v' || *at == 'V');
    const char *dot = skip_digits(major, end);
    if (dot == major || dot == end || *dot != '.')
        return NULL;
    at = skip_digits(dot + 1, end);
    if (at == dot + 1 || at - dot > 4 || (at < end && (*at == 'x' || *at == 'e')))
        return NULL;
    while (at < end && (g_ascii_isalnum(*at) || ((*at == '.' || *at == '+' || *at == '-') &&
                                                 at + 1 < end && g_ascii_isalnum(at[1]))))
        at++;
    return at;
}

static size_t apostrophe_bytes(const char *at, const char *end)
{
    if (*at == '\'')
        return 1;
    return end - at >= 3 && memcmp(at, "’", 3) == 0 ? 3 : 0;
}

/* Spells the word at `at` as the vocabulary does, and returns its end: in lower case, without
 * apostrophes, and with every number as 0. */
static const char *spell(const char *at, const char *end, char word[MAX_WORD_BYTES])
{
    size_t length = 0;
    if (g_ascii_isdigit(*at)) {
        word[length++] = '0';
        at = skip_digits(at, end);
        if (end - at > 1 && *at == '.' && g_ascii_isdigit(at[1]))
            at = skip_digits(at + 1, end);
    }
    for (; at < end; at++) {
        if (!g_ascii_isalnum(*at)) {
            const char *next = at + apostrophe_bytes(at, end);
            if (next == at || next == end || !g_ascii_isalpha(*next))
                break;
            at = next;
        }
        if (length < MAX_WORD_BYTES - 3)
            word[length++] = (char)(*at | 0x20); /* digits have that bit already */
    }
    if (length == 1 && end - at >= 2 && at[0] == '+' && at[1] == '+') {
        word[length++] = *at++;
        word[length++] = *at++;
    }
    word[length] = '\0';
    return at;
}

/* The words of an address are nobody's statement. */
static const char *address_end(const char *at, const char *end)
{
    while (at < end && *at != ' ' && *at != ')')
        at++;
    return at;
}

/* Logs are pasted with their colours, whose codes end in a letter. */
static const char *colour_code_end(const char *at, const char *end)
{
    at++;
    while (at < end && (*at == '[' || *at == ';' || g_ascii_isdigit(*at)))
        at++;
    return at + (at < end && g_ascii_isalpha(*at));
}

static void append_word(GArray *words, const char *start, const char *end, guint id)
{
    TcWord word = {start, (guint)(end - start), id};
    g_array_append_val(words, word);
}

void tc_phrasebook_split(const TcPhrasebook *phrases, const char *start, const char *end,
                         GArray *words)
{
    append_word(words, start, start, TC_WORD_SENTENCE);
    for (const char *at = start, *next; at < end; at = next) {
        next = at + 1;
        if (g_ascii_isalnum(*at)) {
            char word[MAX_WORD_BYTES];
            const char *version = version_end(at, end);
            next = version ? version : spell(at, end, word);
            append_word(words, at, next, version ? TC_WORD_VERSION : word_id(phrases, word));
        } else if (*at == '\x1b') {
            next = colour_code_end(at, end);
        } else if (*at == ':' && end - at > 2 && at[1] == '/' && at[2] == '/') {
            next = address_end(at, end);
        } else if (*at == '.' || *at == '?' || *at == '!' || *at == ']') {
            if (*at == '?' && (next == end || !g_ascii_isalnum(*next)))
                append_word(words, at, next, word_id(phrases, "?"));
            if (next < end && *next == ' ')
                append_word(words, next, next, TC_WORD_SENTENCE);
        }
    }
    append_word(words, end, end, TC_WORD_SENTENCE);
}

static void add_edge(Node *from, guint id, Node *to)
{
    if (!from->edges)
        from->edges = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_slist_free);
    GSList *targets = g_hash_table_lookup(from->edges, GUINT_TO_POINTER(id));
    if (!targets)
        g_hash_table_insert(from->edges, GUINT_TO_POINTER(id), g_slist_prepend(NULL, to));
    else if (!g_slist_find(targets, to))
        targets->next = g_slist_prepend(targets->next, to);
}

/* Adds the regular endings, generously: a form that is no word never occurs. */
static void add_inflections(TcPhrasebook *phrases, Node *from, const char *word, Node *to)
{
    static const char *const endings[] = {"s", "es", "ed", "ing"};
    int length = (int)strlen(word);
    char last = word[length - 1];
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        char form[MAX_WORD_BYTES + 4];
        const char *ending = endings[i];
        bool changes_stem = (last == 'e' && *ending != 's') || (last == 'y' && *ending == 'e');
        g_snprintf(form, sizeof form, "%.*s%s%s", length - changes_stem, word,
                   changes_stem && last == 'y' ? "i" : "", ending);
        add_edge(from, intern(phrases, form), to);
    }
}

/* One choice may be several words, as `os.path` is. */
static bool add_choice(TcPhrasebook *phrases, Node *from, const char *choice, Node *to,
                       GError **error)
{
    if (g_str_equal(choice, "^") || g_str_equal(choice, "#") || g_str_equal(choice, "?")) {
        add_edge(from, intern(phrases, choice), to);
        return true;
    }
    static const char *const joiners = "._-/:=@";
    const char *end = choice + strlen(choice);
    char word[MAX_WORD_BYTES] = "";
    const char *at = choice + strspn(choice, joiners);
    while (g_ascii_isalnum(*at)) {
        if (*word) {
            Node *between = node_new(phrases);
            add_edge(from, intern(phrases, word), between);
            from = between;
        }
        at = spell(at, end, word);
        at += strspn(at, joiners);
    }
    if (!*word || (*at && !g_str_equal(at, "~")))
        return tc_fail_usage(error, "\"%s\" is not a word; use letters, digits and %s", choice,
                             joiners);
    add_edge(from, intern(phrases, word), to);
    if (*at)
        add_inflections(phrases, from, word, to);
    return true;
}

static bool add_choices(TcPhrasebook *phrases, Node *from, const char *slot, Node *to, int depth,
                        GError **error)
{
    if (depth > MAX_LIST_DEPTH)
        return tc_fail_usage(error, "a list in [words] includes itself");
    g_auto(GStrv) choices = g_strsplit(slot, "|", -1);
    for (char **choice = choices; *choice; choice++) {
        if (**choice != '$') {
            if (!add_choice(phrases, from, *choice, to, error))
                return false;
            continue;
        }
        const char *list = g_hash_table_lookup(phrases->lists, *choice + 1);
        if (!list)
            return tc_fail_usage(error, "there is no list %s; define it in [words]", *choice);
        if (!add_choices(phrases, from, list, to, depth + 1, error))
            return false;
    }
    return true;
}

static Node *child(TcPhrasebook *phrases, Node *from, const char *slot, GError **error)
{
    if (g_str_equal(slot, "*"))
        return from->after_gap ? from->after_gap : (from->after_gap = node_new(phrases));
    if (!from->children)
        from->children = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Node *to = g_hash_table_lookup(from->children, slot);
    if (to)
        return to;
    to = node_new(phrases);
    g_hash_table_insert(from->children, g_strdup(slot), to);
    return add_choices(phrases, from, slot, to, 0, error) ? to : NULL;
}

static bool add_slots(TcPhrasebook *phrases, Node *from, char **slots, const void *meaning,
                      GError **error)
{
    const char *slot = *slots;
    if (!slot) {
        from->meanings = g_slist_append(from->meanings, (void *)meaning);
        return true;
    }
    if (!*slot)
        return add_slots(phrases, from, slots + 1, meaning, error);
    g_autofree char *optional = NULL;
    if (*slot == '[' && g_str_has_suffix(slot, "]")) {
        slot = optional = g_strndup(slot + 1, strlen(slot) - 2);
        if (!add_slots(phrases, from, slots + 1, meaning, error))
            return false;
    }
    Node *to = child(phrases, from, slot, error);
    return to && add_slots(phrases, to, slots + 1, meaning, error);
}

bool tc_phrasebook_add(TcPhrasebook *phrases, const char *phrase, const void *meaning,
                       GError **error)
{
    g_auto(GStrv) slots = g_strsplit_set(phrase, " \t", -1);
    if (*phrase == '*' || *phrase == '[')
        return tc_fail_usage(error, "\"%s\" must begin with a word that is always there", phrase);
    if (g_strv_length(slots) > MAX_PHRASE_SLOTS)
        return tc_fail_usage(error, "\"%s\" has more than %d words; is a comma missing?", phrase,
                             MAX_PHRASE_SLOTS);
    return add_slots(phrases, phrases->nodes->pdata[0], slots, meaning, error);
}

/* `match` is what has matched so far. */
static void follow(const Node *node, TcPhrasebookMatch match, const TcWord *end, GArray *matches)
{
    const TcWord *word = match.end;
    for (const GSList *meaning = node->meanings; meaning; meaning = meaning->next) {
        match.meaning = meaning->data;
        g_array_append_val(matches, match);
    }
    for (int skip = 0; node->after_gap && skip <= MAX_GAP_WORDS; skip++) {
        follow(node->after_gap, (TcPhrasebookMatch){NULL, word + skip, word, word + skip}, end,
               matches);
        if (word + skip == end || word[skip].id == TC_WORD_SENTENCE)
            break;
    }
    if (word == end || !word->id || !node->edges)
        return;
    match.end++;
    for (const GSList *next = g_hash_table_lookup(node->edges, GUINT_TO_POINTER(word->id)); next;
         next = next->next)
        follow(next->data, match, end, matches);
}

void tc_phrasebook_match(const TcPhrasebook *phrases, const TcWord *word, const TcWord *end,
                         GArray *matches)
{
    if (matches->len)
        g_array_set_size(matches, 0);
    follow(phrases->nodes->pdata[0], (TcPhrasebookMatch){.end = word}, end, matches);
}
