#include "cli/readonly.h"
#include "base/error.h"
#include "base/pattern.h"
#include "content/parts.h"
#include "pull/seating.h"
#include "pull/several.h"
#include "writer/parts.h"

static bool has_commit(const TcPublication *part, const char *hash)
{
    return strlen(hash) >= TC_SHORT_HASH_DIGITS && tc_catalog_find_abbreviated(part->catalog, hash);
}

/* The only part that is wanted and has the commit `hash`, unless that is NULL; else the whole. */
static TcPublication *sole_part(TcPublication *whole, const char *hash)
{
    TcPublication *found = whole;
    for (guint i = 0; whole->parts && i < whole->parts->len; i++) {
        TcPublication *part = tc_repository_at(whole, i);
        if (!part->part.is_wanted || (hash && !has_commit(part, hash)))
            continue;
        if (found != whole)
            return whole;
        found = part;
    }
    return found;
}

bool tc_read_only_open(TcReadOnly *opened, const TcConfig *config, GError **error)
{
    TcPublication *whole = opened->whole = tc_publication_open(config, TC_OPEN_READ, error);
    if (!whole || (whole->parts && !tc_pull_seat(whole, false, error)))
        return false;
    opened->publication = config->several.only ? sole_part(whole, NULL) : whole;
    /* Not every command pulls days. */
    opened->store = tc_store_open_empty(error);
    return opened->store != NULL;
}

bool tc_read_only_open_one(TcReadOnly *opened, const TcConfig *config, const char *hash,
                           GError **error)
{
    if (!tc_read_only_open(opened, config, error))
        return false;
    opened->publication = sole_part(opened->whole, NULL);
    if (opened->publication->parts && hash && *tc_reference_mark(hash))
        opened->publication = tc_repository_of(opened->whole, hash);
    else if (opened->publication->parts && hash)
        opened->publication = sole_part(opened->whole, hash);
    if (opened->publication->part.whole && !opened->publication->part.is_wanted)
        opened->publication = opened->whole;
    if (!opened->publication->parts)
        return true;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < opened->whole->parts->len; i++)
        if (tc_repository_at(opened->whole, i)->part.is_wanted)
            g_string_append_printf(names, " %s",
                                   tc_repository_at(opened->whole, i)->config->several.name);
    return tc_fail_usage(error, "this is about one repository; choose it with --repo, from:%s",
                         names->str);
}

bool tc_read_only_open_writer(TcReadOnly *opened, GError **error)
{
    opened->writer = tc_writer_new(opened->publication, opened->store, error);
    return opened->writer && tc_writer_open_parts(opened->writer, error) &&
           tc_writer_gather_areas(opened->writer, error);
}

void tc_read_only_clear(TcReadOnly *opened)
{
    g_clear_pointer(&opened->writer, tc_writer_free);
    g_clear_pointer(&opened->store, tc_store_free);
    g_clear_pointer(&opened->whole, tc_publication_free);
}

static bool pull_up_to(TcReadOnly *opened, TcDay until, TcDay *newest, GError **error)
{
    g_autoptr(GArray) trunk =
        tc_pull_all_days(opened->publication, opened->store, TC_NO_DAY, until, error)
            ? tc_store_trunk(opened->store, error)
            : NULL;
    *newest = TC_NO_DAY;
    for (guint i = 0; trunk && i < trunk->len; i++)
        if (!g_array_index(trunk, TcTrunkCommit, i).withheld)
            *newest = MAX(*newest, g_array_index(trunk, TcTrunkCommit, i).day);
    return trunk != NULL;
}

bool tc_read_only_pull_newest(TcReadOnly *opened, TcDay until, TcDay *newest, GError **error)
{
    if (!pull_up_to(opened, until, newest, error) ||
        (*newest == TC_NO_DAY && !pull_up_to(opened, TC_NO_DAY, newest, error)))
        return false;
    return *newest != TC_NO_DAY ||
           tc_fail(error,
                   "there is no commit to tell of: all are held back, or dated in the future");
}

bool tc_period_parse(const char *text, TcDay today, TcDay *since, TcDay *until, GError **error)
{
    const struct {
        const char *name;
        TcDay since;
        int days;
    } named[] = {{"today", today, 1},
                 {"yesterday", today - 1, 1},
                 {"this-week", tc_day_monday(today), 7},
                 {"last-week", tc_day_monday(today) - 7, 7}};
    g_autofree char *name = g_strdelimit(g_ascii_strdown(text, -1), " _", '-');
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (g_str_equal(name, named[i].name)) {
            *since = named[i].since;
            *until = *since + named[i].days - 1;
            return true;
        }
    static GRegex *slot;
    bool is_week = tc_pattern_matches(tc_pattern_once(&slot, "\\d-?[wW]\\d", G_REGEX_RAW), text);
    if (!(is_week ? tc_week_parse : tc_day_parse)(text, since, error))
        return false;
    *until = *since + (is_week ? 6 : 0);
    return true;
}
