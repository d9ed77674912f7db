#include "base/path.h"
#include "base/text.h"
#include "code/lexer.h"
#include "code/readers.h"

#define OFFER(list, i) (&g_array_index(list, TcOffer, i))

static const char *old_path_of(const TcFileTexts *file)
{
    return file->old_path ? file->old_path : file->path;
}

/* A text without the lines at its ends that the other has too, but for a patch's context. */
static TcText changed_part(TcText text, TcText other)
{
    enum { BLOCK = 64, CONTEXT_LINES = 3 };
    size_t shorter = MIN(text.size, other.size), start = 0, rest = 0;
    while (start + BLOCK <= shorter && memcmp(text.bytes + start, other.bytes + start, BLOCK) == 0)
        start += BLOCK;
    while (start + rest + BLOCK <= shorter &&
           memcmp(text.bytes + text.size - rest - BLOCK, other.bytes + other.size - rest - BLOCK,
                  BLOCK) == 0)
        rest += BLOCK;
    for (int lines = 0; start > 0 && lines <= CONTEXT_LINES;)
        lines += text.bytes[--start] == '\n';
    for (int lines = 0; rest > 0 && lines <= CONTEXT_LINES;)
        lines += text.bytes[text.size - rest--] == '\n';
    return text.size > 0 ? (TcText){text.bytes + start, text.size - start - rest} : (TcText){"", 0};
}

bool tc_offers_differ(const TcOffers *offers, const TcFileTexts *file, const char *patch)
{
    const TcText changed[] = {patch ? (TcText){patch, strlen(patch)}
                                    : changed_part(file->old, file->new),
                              patch ? (TcText){"", 0} : changed_part(file->new, file->old)};
    g_autoptr(GArray) old = tc_offer_list_new();
    g_autoptr(GArray) new = tc_offer_list_new();
    if (!tc_offers_find(offers, old_path_of(file), file->old, file->old_path ? NULL : changed,
                        old) ||
        !tc_offers_find(offers, file->path, file->new, file->old_path ? NULL : changed, new))
        return false;
    /* A file that moves takes what it states from one path to another. */
    bool differ = old->len != new->len || (file->old_path && old->len > 0);
    for (guint i = 0; !differ && i < old->len; i++)
        differ = !g_str_equal(OFFER(old, i)->name, OFFER(new, i)->name) ||
                 g_strcmp0(OFFER(old, i)->value, OFFER(new, i)->value) != 0;
    return differ;
}

/* What the files state on one side of the change. */
typedef struct {
    GArray *all;         /* TcOffer */
    GHashTable *by_name; /* a kind and a name -> a GPtrArray of those TcOffers */
} Side;

typedef struct {
    Side old, new;
    const TcFileTexts *files;
    size_t count;
    GHashTable *told; /* the names that have a change */
    GPtrArray *changes;
} Comparison;

static char *key_of(const TcOffer *offer)
{
    bool is_product = offer->reader->what == TC_WHAT_REQUIREMENT;
    g_autofree char *lower = is_product ? g_ascii_strdown(offer->name, -1) : NULL;
    return g_strdup_printf("%d %d %s", offer->reader->what, offer->reader->deprecates,
                           lower ? lower : offer->name);
}

static const GPtrArray *namesakes(const Side *side, const TcOffer *offer)
{
    g_autofree char *key = key_of(offer);
    return g_hash_table_lookup(side->by_name, key);
}

static void index_side(Side *side)
{
    side->by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < side->all->len; i++) {
        GPtrArray *list = (GPtrArray *)namesakes(side, OFFER(side->all, i));
        if (!list)
            g_hash_table_insert(side->by_name, key_of(OFFER(side->all, i)),
                                list = g_ptr_array_new());
        g_ptr_array_add(list, OFFER(side->all, i));
    }
}

/* Once for a name, however many files state it. */
static void tell(const Comparison *comparison, const TcOffer *offer, TcInterfaceVerb verb,
                 const char *before, const char *after, TcBreaks breaks)
{
    if (!g_hash_table_add(comparison->told, key_of(offer)))
        return;
    g_autofree char *path = tc_text_clean(offer->path, -1);
    TcInterfaceChange change = {.change = verb,
                                .what = offer->reader->what,
                                .name = offer->name,
                                .module = path,
                                .path = path,
                                .before = (char *)before,
                                .after = (char *)after,
                                .breaks = breaks,
                                .prominent = true};
    g_ptr_array_add(comparison->changes, tc_interface_change_copy(&change));
}

/* By their numbers, of which a missing one is 0. Versions that have only names cannot be ordered,
 * and the other one then counts as later. */
static int compare_versions(const char *one, const char *other)
{
    if (!g_ascii_isdigit(*one) || !g_ascii_isdigit(*other))
        return -(g_ascii_strcasecmp(one, other) != 0);
    while (*one || *other) {
        char *one_end = NULL, *other_end = NULL;
        guint64 a = g_ascii_strtoull(one, &one_end, 10),
                b = g_ascii_strtoull(other, &other_end, 10);
        if (a != b)
            return a < b ? -1 : 1;
        one = one_end + strcspn(one_end, "0123456789");
        other = other_end + strcspn(other_end, "0123456789");
    }
    return 0;
}

static bool has_offer_in(const GPtrArray *offers, const char *path)
{
    for (guint i = 0; i < offers->len; i++)
        if (g_str_equal(((const TcOffer *)offers->pdata[i])->path, path))
            return true;
    return false;
}

/* The value that the offers of `path` agree on, or if it has none of them, that all agree on. Of
 * versions it is the least, since a higher one holds only for some builds. */
static const char *value_in(const GPtrArray *offers, const char *path)
{
    bool is_there = has_offer_in(offers, path);
    const char *value = NULL;
    for (guint i = 0; i < offers->len; i++) {
        const TcOffer *offer = offers->pdata[i];
        if (is_there && !g_str_equal(offer->path, path))
            continue;
        bool is_version = offer->reader->what == TC_WHAT_REQUIREMENT;
        if (!offer->value || (!is_version && value && !g_str_equal(value, offer->value)))
            return NULL;
        value = !value || compare_versions(offer->value, value) < 0 ? offer->value : value;
    }
    return value;
}

/* Quotes and letter case are spelling: 'a' is "a", and ON is on. */
static bool is_same_default(const char *one, const char *other)
{
    if (!strchr("'\"", *one) || !strchr("'\"", *other))
        return g_ascii_strcasecmp(one, other) == 0;
    return strlen(one) == strlen(other) && strncmp(one + 1, other + 1, strlen(one) - 2) == 0;
}

/* What a manifest requires may pass to another beside it. One elsewhere is another package's. */
static bool may_succeed(const TcOffer *old, const TcOffer *new)
{
    g_autofree char *from = tc_path_folder(old->path);
    g_autofree char *to = tc_path_folder(new->path);
    return new->reader->what != TC_WHAT_REQUIREMENT || g_str_equal(from, to);
}

static void compare_values(const Comparison *comparison, const TcOffer *new, const GPtrArray *olds)
{
    const GPtrArray *news = namesakes(&comparison->new, new);
    /* Another program may have a flag of the same name. */
    if (!has_offer_in(olds, new->path) &&
        (olds->len > 1 || news->len > 1 || !may_succeed(olds->pdata[0], new)))
        return;
    const char *before = value_in(olds, new->path), *after = value_in(news, new->path);
    if (!before || !after)
        return;
    if (new->reader->what != TC_WHAT_REQUIREMENT) {
        if (!is_same_default(before, after))
            tell(comparison, new, TC_INTERFACE_DEFAULT, before, after, TC_BREAKS_BEHAVIOUR);
        return;
    }
    int order = compare_versions(before, after);
    if (order != 0)
        tell(comparison, new, TC_INTERFACE_VALUE, before, after,
             order < 0 ? new->reader->breaks : TC_BREAKS_NOTHING);
}

/* Whether `text` has the name between two of `marks`, or if those are NULL, as a word. */
static bool spells(TcText text, const char *name, const char *marks)
{
    const char *end = text.bytes + text.size;
    size_t length = strlen(name);
    for (const char *at = text.bytes; (at = memmem(at, end - at, name, length)); at++) {
        if (at == text.bytes || at + length == end)
            continue;
        if (marks ? strchr(marks, at[-1]) && strchr(marks, at[length])
                  : !tc_is_word_char(at[-1]) && !tc_is_word_char(at[length]))
            return true;
    }
    return false;
}

/* Whether it is kept as an alias, or is now defined in a way that no reader knows. */
static bool lives_on(const Comparison *comparison, const TcOffer *old)
{
    for (size_t i = 0; i < comparison->count; i++) {
        TcText text = comparison->files[i].new;
        bool is_variable = old->reader->what == TC_WHAT_OPTION && !old->reader->prefix;
        if (text.size > 0 && (spells(text, old->name, is_variable ? NULL : "'\"`") ||
                              spells(text, old->written, "'\"")))
            return true;
    }
    return false;
}

/* The one new offer of its file that serves the same purpose, or NULL. */
static const TcOffer *heir_of(const Comparison *comparison, const TcOffer *old)
{
    const TcOffer *heir = NULL;
    for (guint i = 0; old->purpose && i < comparison->new.all->len; i++) {
        const TcOffer *new = OFFER(comparison->new.all, i);
        if (new->reader != old->reader || g_strcmp0(new->purpose, old->purpose) != 0 ||
            !g_str_equal(new->path, old->path) || namesakes(&comparison->old, new))
            continue;
        if (heir)
            return NULL;
        heir = new;
    }
    return heir;
}

/* The new offer that is declared on one line with the old name, or NULL. */
static const TcOffer *alias_of(const Comparison *comparison, const TcOffer *old)
{
    for (size_t i = 0; i < comparison->count; i++) {
        TcText text = comparison->files[i].new;
        if (text.size == 0 || !g_str_equal(comparison->files[i].path, old->path))
            continue;
        for (const char *at = text.bytes, *end = at + text.size, *stop; at < end; at = stop + 1) {
            stop = memchr(at, '\n', end - at);
            TcText line = {at, (stop = stop ? stop : end) - at};
            bool has_old = spells(line, old->written, "'\"");
            for (guint k = 0; has_old && k < comparison->new.all->len; k++) {
                const TcOffer *new = OFFER(comparison->new.all, k);
                if (new->reader == old->reader && spells(line, new->written, "'\"") &&
                    !namesakes(&comparison->old, new))
                    return new;
            }
        }
    }
    return NULL;
}

static void tell_losses(const Comparison *comparison)
{
    for (guint i = 0; i < comparison->old.all->len; i++) {
        const TcOffer *old = OFFER(comparison->old.all, i);
        if (old->reader->what == TC_WHAT_REQUIREMENT || old->reader->deprecates ||
            namesakes(&comparison->new, old))
            continue;
        bool is_kept = lives_on(comparison, old);
        const TcOffer *heir = is_kept ? alias_of(comparison, old) : heir_of(comparison, old);
        if (heir) {
            tell(comparison, old, TC_INTERFACE_RENAMED, old->name, heir->name,
                 is_kept ? TC_BREAKS_NOTHING : TC_BREAKS_SOURCE);
            g_hash_table_add(comparison->told, key_of(heir));
        } else if (!is_kept) {
            tell(comparison, old, TC_INTERFACE_REMOVED, NULL, NULL, TC_BREAKS_SOURCE);
        }
    }
}

static void tell_the_rest(const Comparison *comparison)
{
    for (guint i = 0; i < comparison->new.all->len; i++) {
        const TcOffer *new = OFFER(comparison->new.all, i);
        const GPtrArray *olds = namesakes(&comparison->old, new);
        if (olds)
            compare_values(comparison, new, olds);
        else
            tell(comparison, new,
                 new->reader->deprecates ? TC_INTERFACE_DEPRECATED : TC_INTERFACE_ADDED, NULL,
                 new->value, TC_BREAKS_NOTHING);
    }
}

void tc_offers_compare(const TcOffers *offers, const TcFileTexts *files, size_t count,
                       GPtrArray *changes)
{
    g_autoptr(GArray) old = tc_offer_list_new();
    g_autoptr(GArray) new = tc_offer_list_new();
    for (size_t i = 0; i < count; i++) {
        guint old_count = old->len, new_count = new->len;
        if (!tc_offers_find(offers, old_path_of(&files[i]), files[i].old, NULL, old) ||
            !tc_offers_find(offers, files[i].path, files[i].new, NULL, new)) {
            g_array_set_size(old, old_count);
            g_array_set_size(new, new_count);
        }
    }
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Comparison comparison = {{old, NULL}, {new, NULL}, files, count, told, changes};
    index_side(&comparison.old);
    index_side(&comparison.new);
    tell_losses(&comparison);
    tell_the_rest(&comparison);
    g_hash_table_unref(comparison.old.by_name);
    g_hash_table_unref(comparison.new.by_name);
}
