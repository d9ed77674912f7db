#include "writer/weeks.h"
#include "writer/reports.h"
#include "writer/shipments.h"

enum { WEEK_DAYS = 7 };

/* The weeks are written oldest first, and each hands on to the next. */
typedef struct {
    TcWriter *writer;
    GArray *listed;
    TcDay known_since;
    GHashTable *covered; /* a hash to the TcEntry of the closed report that covers it */
    GPtrArray *late;     /* hashes that their own week's closed report lacks */
    GPtrArray *stories;  /* of the week that starts on `stories_monday`, or NULL */
    TcDay stories_monday;
} Weeks;

static TcDay first_known_day(const TcWriter *writer, const GArray *listed)
{
    TcCatalog *catalog = writer->publication->catalog;
    const TcTrunkCommit *first = &g_array_index(listed, TcTrunkCommit, 0);
    const TcEntry *entry = tc_catalog_find(catalog, TC_PAGE_COMMIT, first->sha);
    if (entry && !entry->parent)
        return TC_NO_DAY; /* nothing comes before a root */
    /* A shallow clone sees less than the record may already hold. */
    TcDay whole_since = tc_store_whole_since(writer->store);
    return MAX(writer->publication->show.since, MIN(whole_since, first->day + 1));
}

static bool read_week_before(Weeks *weeks, TcPeriod *period, GPtrArray **stories, GError **error)
{
    TcDay monday = period->since - WEEK_DAYS;
    TcDay sunday = period->since - 1;
    if (monday < weeks->known_since || g_array_index(weeks->listed, TcTrunkCommit, 0).day > sunday)
        return true;
    g_autoptr(GPtrArray) hashes = tc_listed_between(weeks->listed, monday, sunday);
    period->previous_count = (int)hashes->len;
    /* A week that is still running is compared by that count alone. */
    if (period->running)
        return true;
    bool at_hand =
        weeks->stories && weeks->stories_monday == monday && weeks->stories->len == hashes->len;
    *stories = at_hand ? g_steal_pointer(&weeks->stories)
                       : tc_writer_stories(weeks->writer, hashes, error);
    period->previous = *stories;
    return *stories != NULL;
}

static bool compose_week(Weeks *weeks, TcDay monday, const TcEntry *entry, const GPtrArray *hashes,
                         TcLacks lacks, GError **error)
{
    TcWriter *writer = weeks->writer;
    TcPeriod period = {.since = monday,
                       .until = monday + WEEK_DAYS - 1,
                       .previous_count = TC_UNKNOWN,
                       .known_since = weeks->known_since,
                       .linker = tc_writer_relative_links(writer)};
    /* What is closed stays so, also in a run that --until ends earlier. */
    period.running = period.until > writer->closed_through && (!entry || entry->draft);
    g_autoptr(GPtrArray) previous = NULL;
    g_autoptr(GPtrArray) releases =
        tc_shipments_published(writer->publication, monday, period.until, error);
    period.releases = releases;
    if (!releases || !read_week_before(weeks, &period, &previous, error))
        return false;
    g_clear_pointer(&weeks->stories, g_ptr_array_unref);
    weeks->stories_monday = monday;
    period.stories = weeks->stories = tc_writer_stories(writer, hashes, error);
    if (!period.stories)
        return false;
    for (guint i = 0; i < period.stories->len; i++)
        period.late += ((const TcStory *)period.stories->pdata[i])->day < monday;
    return tc_writer_put_report(writer, &period, entry, lacks, error);
}

/* Adds to `hashes` the commits of `own` that no closed report but `entry` covers. */
static void add_uncovered(const Weeks *weeks, const GPtrArray *own, const TcEntry *entry,
                          GPtrArray *hashes)
{
    for (guint i = 0; i < own->len; i++) {
        const TcEntry *covering = g_hash_table_lookup(weeks->covered, own->pdata[i]);
        if (!covering || covering == entry)
            g_ptr_array_add(hashes, own->pdata[i]);
    }
}

/* Adds the commits of earlier weeks that this closed report took in. */
static void add_adopted(const Weeks *weeks, const TcEntry *entry, GPtrArray *hashes)
{
    TcCatalog *catalog = weeks->writer->publication->catalog;
    g_autoptr(GPtrArray) covered = tc_writer_covered(weeks->writer, entry);
    for (guint i = 0; i < covered->len; i++) {
        char *sha = covered->pdata[i];
        const TcEntry *commit = tc_catalog_find(catalog, TC_PAGE_COMMIT, sha);
        if (commit && commit->day < entry->day &&
            tc_publication_may_tell(weeks->writer->publication, sha) &&
            g_hash_table_lookup(weeks->covered, sha) == entry)
            g_ptr_array_add(hashes, sha);
    }
}

static bool write_week(Weeks *weeks, TcDay monday, GError **error)
{
    TcWriter *writer = weeks->writer;
    TcDay sunday = monday + WEEK_DAYS - 1;
    const TcEntry *entry =
        tc_catalog_find(writer->publication->catalog, TC_PAGE_REPORT, tc_week_iso(monday).text);
    g_autoptr(GPtrArray) own = tc_listed_between(weeks->listed, monday, sunday);
    TcLacks lacks = (weeks->known_since > monday ? TC_LACKS_DAYS : 0) |
                    tc_lacks_inherited(writer->publication->catalog, own);

    if (!tc_writer_may_write(writer, entry, lacks)) {
        if (!entry->draft)
            add_uncovered(weeks, own, NULL, weeks->late);
        /* An edited draft closes as it stands. */
        return !entry->draft || sunday > writer->closed_through ||
               tc_writer_flag(writer, entry, "draft", false, error);
    }

    g_autoptr(GPtrArray) hashes = g_ptr_array_new();
    if (entry)
        add_adopted(weeks, entry, hashes);
    if (own->len > 0 && (!entry || entry->draft)) {
        g_ptr_array_extend(hashes, weeks->late, NULL, NULL);
        g_ptr_array_set_size(weeks->late, 0);
    }
    add_uncovered(weeks, own, entry, hashes);
    if (hashes->len == 0)
        return !entry || tc_writer_remove(writer, entry, error);
    return compose_week(weeks, monday, entry, hashes, lacks, error);
}

static int compare_days(gconstpointer a, gconstpointer b)
{
    return *(const TcDay *)a - *(const TcDay *)b;
}

/* The Monday of each week with a commit or a report, in order and with repeats. */
static GArray *mondays_of(const GArray *listed, const GPtrArray *reports)
{
    GArray *mondays = g_array_new(false, false, sizeof(TcDay));
    TcDay monday = TC_NO_DAY;
    for (guint i = 0; i < listed->len; i++) {
        TcDay day = g_array_index(listed, TcTrunkCommit, i).day;
        if (i > 0 && day < monday + WEEK_DAYS)
            continue;
        monday = tc_day_monday(day);
        g_array_append_val(mondays, monday);
    }
    for (guint i = 0; i < reports->len; i++) {
        if (tc_week_parse(((const TcEntry *)reports->pdata[i])->key, &monday, NULL))
            g_array_append_val(mondays, monday);
    }
    g_array_sort(mondays, compare_days);
    return mondays;
}

static GHashTable *covered_by_closed(const TcWriter *writer, const GPtrArray *reports)
{
    GHashTable *covered = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < reports->len; i++) {
        TcEntry *entry = reports->pdata[i];
        if (!entry->edited &&
            (entry->draft || tc_rewrite_is_asked(entry, writer->publication->config)))
            continue;
        g_autoptr(GPtrArray) hashes = tc_writer_covered(writer, entry);
        for (guint j = 0; j < hashes->len; j++)
            g_hash_table_insert(covered, hashes->pdata[j], entry);
    }
    return covered;
}

bool tc_write_reports(TcWriter *writer, GError **error)
{
    g_autoptr(GArray) listed = tc_writer_listed(writer);
    g_autoptr(GPtrArray) reports = tc_catalog_list(writer->publication->catalog, TC_PAGE_REPORT);
    g_autoptr(GArray) mondays = mondays_of(listed, reports);
    g_autoptr(GHashTable) covered = covered_by_closed(writer, reports);
    g_autoptr(GPtrArray) late = g_ptr_array_new();
    TcDay known_since = listed->len > 0 ? first_known_day(writer, listed) : TC_NO_DAY;
    Weeks weeks = {writer, listed, known_since, covered, .late = late};

    bool written = true;
    for (guint i = 0; written && i < mondays->len; i++) {
        TcDay monday = g_array_index(mondays, TcDay, i);
        if (i == 0 || monday != g_array_index(mondays, TcDay, i - 1))
            written = write_week(&weeks, monday, error);
    }
    g_clear_pointer(&weeks.stories, g_ptr_array_unref);
    return written;
}
