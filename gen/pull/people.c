#include "pull/people.h"
#include "record/person.h"
#include <string.h>

typedef struct {
    char *name;
    int commits; /* as the author */
    bool is_new;
} Credit;

struct TcPeople {
    TcStore *store;
    GHashTable *met;      /* the hash of an address, or of a folded name, to a name */
    GHashTable *resolved; /* "name<address" to a name: saves hashing those who come again */
    GPtrArray *credits;   /* of the story being told */
    GHashTable *credited; /* the same, by name, address and mailbox */
};

static void credit_free(void *data)
{
    g_free(((Credit *)data)->name);
    g_free(data);
}

TcPeople *tc_people_new(TcStore *store)
{
    TcPeople *people = g_new(TcPeople, 1);
    *people = (TcPeople){
        .store = store,
        .met = tc_store_people(store),
        .resolved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .credits = g_ptr_array_new_with_free_func(credit_free),
        .credited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return people;
}

void tc_people_free(TcPeople *people)
{
    if (!people)
        return;
    g_hash_table_unref(people->met);
    g_hash_table_unref(people->resolved);
    g_ptr_array_unref(people->credits);
    g_hash_table_unref(people->credited);
    g_free(people);
}

static bool is_personal(const char *address)
{
    return strchr(address, '@') && !g_str_has_prefix(address, "noreply@") &&
           !g_str_has_prefix(address, "no-reply@");
}

static bool is_handle(const char *name)
{
    return !strchr(name, ' ');
}

static GStrv words_of(const char *name)
{
    GStrv words = g_strsplit(name, " ", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *written = *word;
        *word = tc_person_key(written);
    }
    return words;
}

/* Whether `handle` is made of the beginnings of `words`, in any order: "jost" of Jonathan Öst. */
static bool is_made_of(const char *handle, char **words)
{
    size_t length = strcspn(handle, G_CSET_DIGITS);
    g_autofree bool *reached = g_new0(bool, length + 1);
    reached[0] = true;
    for (size_t start = 0; start < length; start++)
        for (char **word = words; reached[start] && *word; word++)
            for (size_t i = 0; start + i < length && handle[start + i] == (*word)[i]; i++)
                reached[start + i + 1] = true;
    return length > 0 && reached[length];
}

/* Or else it holds one of them whole, as "xjonathan" does. */
static bool is_handle_for(const char *handle, char **words)
{
    enum { MIN_TELLING_BYTES = 4 };
    g_autofree char *key = tc_person_key(handle);
    for (char **word = words; *word; word++)
        if (strlen(*word) >= MIN_TELLING_BYTES && strstr(key, *word))
            return true;
    return is_made_of(key, words);
}

static bool each_word_abbreviates(char **words, char **others)
{
    for (; *words; words++) {
        char **other = others;
        while (*other && !g_str_has_prefix(*other, *words) && !g_str_has_prefix(*words, *other))
            other++;
        if (!*other)
            return false;
    }
    return true;
}

/* Whether `name` is a handle made from `known`, or another spelling of it. Any other name at one
 * address is left as it is: it may be a second person, or the name that someone has chosen since.
 */
static bool stands_for(const char *name, const char *known)
{
    if (is_handle(known))
        return false;
    g_auto(GStrv) known_words = words_of(known);
    if (is_handle(name))
        return is_handle_for(name, known_words);
    g_auto(GStrv) words = words_of(name);
    return each_word_abbreviates(words, known_words) || each_word_abbreviates(known_words, words);
}

static char *key_of(const char *text)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
}

static void remember(TcPeople *people, const char *key, const char *name)
{
    if (!g_hash_table_insert(people->met, g_strdup(key), g_strdup(name)))
        g_hash_table_remove_all(people->resolved);
    tc_store_put_person(people->store, key, name);
}

/* Capitals that start words, and accents: what is lost when a name is typed in haste. */
static int care_in(const char *name)
{
    int care = 0;
    for (const char *c = name; *c; c = g_utf8_next_char(c))
        care += ((guchar)*c >= 0x80) +
                ((c == name || c[-1] == ' ') && g_unichar_isupper(g_utf8_get_char(c)));
    return care;
}

/* The most careful spelling of this name so far. */
static const char *spell(TcPeople *people, const char *name, bool *is_new)
{
    g_autofree char *folded = tc_person_key(name);
    g_autofree char *key = key_of(*folded ? folded : name);
    const char *known = g_hash_table_lookup(people->met, key);
    *is_new = !known;
    if (known && care_in(known) >= care_in(name))
        return known;
    remember(people, key, name);
    return name;
}

static const char *meet_anew(TcPeople *people, const TcSignature *signature, bool *is_new)
{
    /* A mention is made by someone else, of a person whose own commits may go by any name. */
    bool is_mention = signature->name[0] == '@' && signature->name[1];
    const char *name = spell(people, signature->name + is_mention, is_new);
    *is_new = *is_new && !is_mention;
    if (!is_personal(signature->address))
        return name;

    g_autofree char *address = g_strconcat("<", signature->address, NULL);
    g_autofree char *key = key_of(address);
    const char *known = g_hash_table_lookup(people->met, key);
    *is_new = *is_new && !known;
    if (known && stands_for(name, known))
        return spell(people, known, &(bool){false});
    /* Someone who borrows an address does not take it from the full name that it has. */
    if (!known || !is_handle(name) || is_handle(known))
        remember(people, key, name);
    return name;
}

/* The result is good until the next call. */
static const char *meet(TcPeople *people, const TcSignature *signature, bool *is_new)
{
    g_autofree char *key = g_strconcat(signature->name, "<", signature->address, NULL);
    char *name = g_hash_table_lookup(people->resolved, key);
    *is_new = false;
    if (!name) {
        name = g_strdup(meet_anew(people, signature, is_new));
        g_hash_table_insert(people->resolved, g_steal_pointer(&key), name);
    }
    return name;
}

/* What one person's addresses have in common, or NULL: a forge's no-reply address without its
 * number, or the mailbox of a full name without its tag and host. */
static char *mailbox_of(const char *name, const char *address)
{
    if (!is_personal(address))
        return NULL;
    size_t digits = strspn(address, G_CSET_DIGITS);
    if (strstr(address, "@users.noreply."))
        return g_strdup(address + (address[digits] == '+' ? digits + 1 : 0));
    return is_handle(name) ? NULL : g_strdup_printf("%.*s@", (int)strcspn(address, "+@"), address);
}

/* Who is credited at `place`, which may be NULL, under a name like this one; or NULL. */
static Credit *alike_at(const TcPeople *people, const char *place, const char *name)
{
    Credit *sharer = place ? g_hash_table_lookup(people->credited, place) : NULL;
    return sharer && (stands_for(name, sharer->name) || stands_for(sharer->name, name)) ? sharer
                                                                                        : NULL;
}

static Credit *credit_for(TcPeople *people, const char *name, const char *address, bool is_new)
{
    char *key = tc_person_key(name);
    char *mailbox = mailbox_of(name, address);
    Credit *credit = g_hash_table_lookup(people->credited, key);
    if (!credit && is_personal(address))
        credit = alike_at(people, address, name);
    if (!credit)
        credit = alike_at(people, mailbox, name);
    if (!credit) {
        credit = g_new(Credit, 1);
        *credit = (Credit){.name = g_strdup(name), .is_new = is_new};
        g_ptr_array_add(people->credits, credit);
    } else if (is_handle(credit->name) && !is_handle(name)) {
        g_free(credit->name);
        credit->name = g_strdup(name);
    }
    if (mailbox)
        g_hash_table_insert(people->credited, mailbox, credit);
    g_hash_table_insert(people->credited, key, credit);
    g_hash_table_insert(people->credited, g_strdup(address), credit);
    return credit;
}

void tc_people_credit(TcPeople *people, const TcNode *node, bool only_merged)
{
    for (guint i = 0; i < node->signatures->len; i++) {
        const TcSignature *signature = &g_array_index(node->signatures, TcSignature, i);
        bool is_author = i == 0 && node->has_author, is_new = false;
        const char *name = meet(people, signature, &is_new);
        /* A co-author with no address of their own is likely a tool. */
        is_new = is_new && (is_author || is_personal(signature->address));
        if (!is_author || !only_merged)
            credit_for(people, name, signature->address, is_new)->commits += is_author;
    }
}

static int compare_credits(gconstpointer a, gconstpointer b)
{
    return (*(Credit *const *)b)->commits - (*(Credit *const *)a)->commits;
}

void tc_people_finish(TcPeople *people, GString *authors, GString *newcomers)
{
    g_ptr_array_sort(people->credits, compare_credits); /* stable: ties stay as they were met */
    for (guint i = 0; i < people->credits->len; i++) {
        const Credit *credit = people->credits->pdata[i];
        g_string_append_c(g_string_append(authors, credit->name), '\n');
        if (credit->is_new)
            g_string_append_c(g_string_append(newcomers, credit->name), '\n');
    }
    g_hash_table_remove_all(people->credited);
    g_ptr_array_set_size(people->credits, 0);
}

bool tc_name_stands_for(const char *name, const char *known)
{
    g_autofree char *one = tc_person_key(name);
    g_autofree char *other = tc_person_key(known);
    return g_str_equal(one, other) || stands_for(name, known);
}

bool tc_name_is_better(const char *name, const char *other)
{
    if (is_handle(name) != is_handle(other))
        return is_handle(other);
    if (care_in(name) != care_in(other))
        return care_in(name) > care_in(other);
    return strlen(name) > strlen(other);
}
