#include "code/readers.h"
#include "base/error.h"
#include "base/fingerprint.h"
#include "base/pattern.h"
#include "base/text.h"
#include <string.h>

enum { MAX_FILE_BYTES = 2 << 20, MAX_PER_FILE = 2000, MAX_TEXT_CHARS = 120 };
enum { KEPT_BYTES = 2 << 20, OFFER_BYTES = 200 };

static void free_reader(void *data)
{
    TcOfferReader *reader = data;
    g_free(reader->id);
    g_free(reader->name);
    g_free(reader->prefix);
    g_free(reader->ignore);
    g_clear_pointer(&reader->files, g_regex_unref);
    g_clear_pointer(&reader->skip, g_regex_unref);
    g_clear_pointer(&reader->needs, g_regex_unref);
    g_clear_pointer(&reader->unless, g_regex_unref);
    g_clear_pointer(&reader->within, g_regex_unref);
    g_ptr_array_unref(reader->patterns);
    g_free(reader);
}

void tc_offers_free(TcOffers *offers)
{
    g_ptr_array_unref(offers->readers);
    g_clear_pointer(&offers->skip, g_regex_unref);
    tc_cache_free(offers->wanting);
    tc_cache_free(offers->found);
    g_free(offers);
}

static TcOfferReader *reader_named(TcOffers *offers, const char *id)
{
    for (guint i = 0; i < offers->readers->len; i++)
        if (g_str_equal(((TcOfferReader *)offers->readers->pdata[i])->id, id))
            return offers->readers->pdata[i];
    TcOfferReader *reader = g_new(TcOfferReader, 1);
    *reader = (TcOfferReader){
        .id = g_strdup(id),
        .what = TC_WHAT_SETTING,
        .breaks = TC_BREAKS_SOURCE,
        .patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref),
    };
    g_ptr_array_add(offers->readers, reader);
    return reader;
}

static bool set_pattern(GRegex **slot, const char *source, GError **error)
{
    g_clear_pointer(slot, g_regex_unref);
    *slot = *source
                ? tc_ini_pattern(source, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_DUPNAMES, error)
                : NULL;
    return *slot || !*source;
}

static bool add_pattern(TcOfferReader *reader, const char *source, GError **error)
{
    if (!*source) {
        g_ptr_array_set_size(reader->patterns, 0);
        return true;
    }
    g_autofree char *whole =
        reader->ignore ? g_strdup_printf("(?:%s)(*SKIP)(*FAIL)|%s", reader->ignore, source) : NULL;
    GRegex *pattern = NULL;
    if (!set_pattern(&pattern, whole ? whole : source, error))
        return false;
    g_ptr_array_add(reader->patterns, pattern);
    return true;
}

static bool set_breaks(TcOfferReader *reader, const char *value, GError **error)
{
    for (reader->breaks = TC_BREAKS_SOURCE; reader->breaks > TC_BREAKS_NOTHING; reader->breaks--)
        if (g_ascii_strcasecmp(tc_breaks_name(reader->breaks), value) == 0)
            return true;
    return g_ascii_strcasecmp(value, "nothing") == 0 ||
           tc_fail_usage(error, "breaks is source, binary, behaviour or nothing");
}

static bool visit_reader(const char *section, const char *key, const char *value, void *data,
                         GError **error)
{
    TcOffers *offers = data;
    if (!*section && g_ascii_strcasecmp(key, "skip") == 0)
        return set_pattern(&offers->skip, value, error);
    TcOfferReader *reader = reader_named(offers, section);
    const struct {
        const char *key;
        GRegex **pattern;
        char **text;
    } slots[] = {
        {"files", &reader->files, NULL},   {"skip", &reader->skip, NULL},
        {"needs", &reader->needs, NULL},   {"unless", &reader->unless, NULL},
        {"within", &reader->within, NULL}, {"name", NULL, &reader->name},
        {"prefix", NULL, &reader->prefix}, {"ignore", NULL, &reader->ignore},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slots); i++) {
        if (g_ascii_strcasecmp(key, slots[i].key) != 0)
            continue;
        if (!slots[i].text)
            return set_pattern(slots[i].pattern, value, error);
        g_free(*slots[i].text);
        *slots[i].text = g_strdup(value);
        return true;
    }
    if (g_ascii_strcasecmp(key, "find") == 0)
        return add_pattern(reader, value, error);
    g_autofree char *word = tc_ini_bare(value);
    if (g_ascii_strcasecmp(key, "breaks") == 0)
        return set_breaks(reader, word, error);
    if (g_ascii_strcasecmp(key, "near") == 0)
        return tc_ini_flag(value, &reader->near, error);
    if (g_ascii_strcasecmp(key, "dashes") == 0)
        return tc_ini_flag(value, &reader->dashes, error);
    if (g_ascii_strcasecmp(key, "what") != 0)
        return tc_fail_usage(error, "unknown key \"%s\": docs/profile-keys.md lists a reader's",
                             key);
    return (tc_what_parse(word, &reader->what) && reader->what <= TC_WHAT_OPTION) ||
           tc_fail_usage(error, "what is requirement, setting, flag or option");
}

/* The short form, in updates.ini: the key says what a pattern finds, in any file. */
static bool visit_short_form(const char *section, const char *key, const char *value, void *offers,
                             GError **error)
{
    bool deprecates = g_ascii_strcasecmp(section, "deprecations") == 0;
    if (!deprecates && g_ascii_strcasecmp(section, "surface") != 0)
        return true;
    g_autofree char *id = g_strconcat(section, "\n", key, NULL);
    TcOfferReader *reader = reader_named(offers, id);
    const char *last_word = strrchr(key, ' ');
    reader->deprecates = deprecates;
    if (!tc_what_parse(last_word ? last_word + 1 : key, &reader->what))
        reader->what = deprecates ? TC_WHAT_FUNCTION : TC_WHAT_SETTING;
    return add_pattern(reader, value, error);
}

TcOffers *tc_offers_load(const TcProfile *profile, GError **error)
{
    g_autoptr(TcOffers) offers = g_new0(TcOffers, 1);
    offers->readers = g_ptr_array_new_with_free_func(free_reader);
    offers->wanting =
        tc_cache_new(KEPT_BYTES, (TcAcquire)g_ptr_array_ref, (GDestroyNotify)g_ptr_array_unref);
    offers->found = tc_cache_new(KEPT_BYTES, (TcAcquire)g_array_ref, (GDestroyNotify)g_array_unref);
    if (!tc_profile_read(profile, "offers.ini", visit_reader, offers, error) ||
        !tc_profile_read(profile, "updates.ini", visit_short_form, offers, error))
        return NULL;
    return g_steal_pointer(&offers);
}

static bool wants(const TcOfferReader *reader, const char *path)
{
    return (!reader->files || tc_pattern_matches(reader->files, path)) &&
           !(reader->skip && tc_pattern_matches(reader->skip, path));
}

static GPtrArray *readers_of(const TcOffers *offers, const char *path)
{
    GPtrArray *readers = tc_cache_find(offers->wanting, path);
    if (readers)
        return readers;
    readers = g_ptr_array_new();
    bool is_skipped = offers->skip && tc_pattern_matches(offers->skip, path);
    for (guint i = 0; !is_skipped && i < offers->readers->len; i++)
        if (wants(offers->readers->pdata[i], path))
            g_ptr_array_add(readers, offers->readers->pdata[i]);
    tc_cache_keep(offers->wanting, path, readers, readers->len * sizeof(void *));
    return readers;
}

bool tc_offers_read_path(const TcOffers *offers, const char *path)
{
    g_autoptr(GPtrArray) readers = readers_of(offers, path);
    return readers->len > 0;
}

static void clear_offer(void *data)
{
    TcOffer *offer = data;
    g_free(offer->name);
    g_free(offer->written);
    g_free(offer->value);
    g_free(offer->purpose);
}

GArray *tc_offer_list_new(void)
{
    GArray *list = g_array_new(false, false, sizeof(TcOffer));
    g_array_set_clear_func(list, clear_offer);
    return list;
}

static char *group_text(const GMatchInfo *match, const char *group)
{
    g_autofree char *bytes = g_match_info_fetch_named(match, group);
    if (tc_text_is_empty(bytes))
        return NULL;
    g_autofree char *clean = tc_text_clean(bytes, -1);
    g_autofree char *line = tc_text_squeeze(clean);
    /* Not shortened, since what is left of a secret could not be masked. */
    return g_utf8_strlen(line, -1) <= MAX_TEXT_CHARS ? g_steal_pointer(&line) : NULL;
}

static void add_offer(const TcOfferReader *reader, const GMatchInfo *match, GArray *found)
{
    TcOffer offer = {reader, .written = group_text(match, "name")};
    if (!offer.written && !(offer.written = g_strdup(reader->name)))
        return;
    offer.name = g_strconcat(reader->prefix ? reader->prefix : "", offer.written, NULL);
    if (reader->dashes)
        g_strdelimit(offer.name, "_", '-');
    offer.value = group_text(match, "value");
    offer.purpose = group_text(match, "purpose");
    g_array_append_val(found, offer);
}

static bool search(const GRegex *pattern, TcText text, GMatchInfo **match)
{
    return g_regex_match_full(pattern, text.bytes, (gssize)text.size, 0, 0, match, NULL);
}

static void find_in(const TcOfferReader *reader, TcText text, GArray *found)
{
    for (guint i = 0; i < reader->patterns->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        for (search(reader->patterns->pdata[i], text, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL))
            add_offer(reader, match, found);
    }
}

static void find_with(const TcOfferReader *reader, TcText text, GArray *found)
{
    if ((reader->needs && !search(reader->needs, text, NULL)) ||
        (reader->unless && search(reader->unless, text, NULL)))
        return;
    if (!reader->within) {
        find_in(reader, text, found);
        return;
    }
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0, end = 0;
    for (search(reader->within, text, &match);
         g_match_info_matches(match) && g_match_info_fetch_pos(match, 0, &start, &end);
         g_match_info_next(match, NULL))
        find_in(reader, (TcText){text.bytes + start, end - start}, found);
}

static void append_found(const TcOffers *offers, const TcOfferReader *reader, const char *path,
                         TcText text, GArray *found)
{
    g_autofree char *key = g_strdup_printf(
        "%" G_GINT64_MODIFIER "x %s", tc_fingerprint_bytes(0, text.bytes, text.size), reader->id);
    g_autoptr(GArray) known = tc_cache_find(offers->found, key);
    if (!known) {
        find_with(reader, text, known = tc_offer_list_new());
        tc_cache_keep(offers->found, key, known, (size_t)known->len * OFFER_BYTES);
    }
    for (guint i = 0; i < known->len; i++) {
        const TcOffer *offer = &g_array_index(known, TcOffer, i);
        TcOffer copy = {reader,
                        path,
                        g_strdup(offer->name),
                        g_strdup(offer->written),
                        g_strdup(offer->value),
                        g_strdup(offer->purpose)};
        g_array_append_val(found, copy);
    }
}

static bool is_concerned(const TcOfferReader *reader, const TcText changed[2])
{
    return !changed || !reader->near || !reader->needs || search(reader->needs, changed[0], NULL) ||
           search(reader->needs, changed[1], NULL);
}

bool tc_offers_find(const TcOffers *offers, const char *path, TcText text, const TcText changed[2],
                    GArray *found)
{
    g_autoptr(GPtrArray) readers = readers_of(offers, path);
    if (text.size == 0 || readers->len == 0)
        return true;
    if (text.size > MAX_FILE_BYTES)
        return false;
    if (text.size >= 3 && memcmp(text.bytes, "\xEF\xBB\xBF", 3) == 0)
        text = (TcText){text.bytes + 3, text.size - 3};
    guint before = found->len;
    for (guint i = 0; i < readers->len; i++)
        if (is_concerned(readers->pdata[i], changed))
            append_found(offers, readers->pdata[i], path, text, found);
    return found->len - before <= MAX_PER_FILE;
}
