#include "store/database.h"
#include <string.h>

#define MIN_HASH_DIGITS 4

void tc_store_clear_chain(TcStore *store)
{
    static const char *const statements[] = {"DELETE FROM chain",    "DELETE FROM members",
                                             "DELETE FROM people",   "DELETE FROM messages",
                                             "DELETE FROM branches", "DELETE FROM withheld",
                                             "DELETE FROM released"};
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++)
        tc_store_run(store, statements[i], "");
    tc_store_run(store, "DELETE FROM settings WHERE key = ?", "t", TC_RELEASED_STAMP);
}

static void add_member(TcStore *store, const char *sha, int position)
{
    tc_store_run(store, "INSERT OR IGNORE INTO members VALUES (?, ?)", "ti", sha, position);
}

void tc_store_add_link(TcStore *store, const TcChainLink *link, const TcChainNotes *notes)
{
    g_autoptr(GString) branch = g_string_new(NULL);
    add_member(store, link->sha, link->position);
    for (guint i = 0; notes->branch && i < notes->branch->len; i++) {
        add_member(store, notes->branch->pdata[i], link->position);
        g_string_append_printf(branch, "%s\n", (const char *)notes->branch->pdata[i]);
    }
    tc_store_run(store, "INSERT INTO chain VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", "itliiiitttt",
                 link->position, link->sha, link->time, link->day, link->pr, link->asks, link->cut,
                 notes->subject, notes->authors, notes->newcomers, branch->str);
}

GArray *tc_store_chain(TcStore *store)
{
    GArray *chain = g_array_new(false, false, sizeof(TcChainLink));
    g_auto(TcRows) rows = tc_store_query(
        store,
        "SELECT chain.sha, time, day, pr, asks, cut, messages.position IS NOT NULL, detail,"
        " lacks, only_generated, position IN released FROM chain LEFT JOIN messages USING "
        "(position)"
        " LEFT JOIN diffs USING (sha) ORDER BY chain.position",
        "");
    while (tc_rows_next(&rows)) {
        TcChainLink link = {
            .time = tc_rows_long(&rows, 1),
            .day = tc_rows_int(&rows, 2),
            .position = (int)chain->len,
            .pr = tc_rows_int(&rows, 3),
            .asks = tc_rows_int(&rows, 4),
            .cut = tc_rows_int(&rows, 5),
            .has_message = tc_rows_int(&rows, 6),
            .diff = tc_rows_int(&rows, 7),
            .lacks_diff = tc_rows_int(&rows, 8),
            .only_generated = tc_rows_int(&rows, 9),
            .released = tc_rows_int(&rows, 10),
        };
        g_strlcpy(link.sha, tc_rows_text(&rows, 0), sizeof link.sha);
        g_array_append_val(chain, link);
    }
    return chain;
}

int tc_store_position(TcStore *store, const char *sha)
{
    g_auto(TcRows) rows =
        tc_store_query(store, "SELECT position FROM members WHERE sha = ?", "t", sha);
    return tc_rows_next(&rows) ? tc_rows_int(&rows, 0) : -1;
}

GPtrArray *tc_store_branch(TcStore *store, int position)
{
    GPtrArray *hashes = g_ptr_array_new_with_free_func(g_free);
    g_auto(TcRows) rows =
        tc_store_query(store, "SELECT branch FROM chain WHERE position = ?", "i", position);
    const char *digits = tc_rows_next(&rows) ? tc_rows_text(&rows, 0) : "";
    for (const char *end; (end = strchr(digits, '\n')); digits = end + 1)
        g_ptr_array_add(hashes, g_strndup(digits, end - digits));
    return hashes;
}

GHashTable *tc_store_people(TcStore *store)
{
    GHashTable *people = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(TcRows) rows = tc_store_query(store, "SELECT key, name FROM people", "");
    while (tc_rows_next(&rows))
        g_hash_table_insert(people, tc_rows_copy(&rows, 0), tc_rows_copy(&rows, 1));
    return people;
}

void tc_store_put_person(TcStore *store, const char *key, const char *name)
{
    tc_store_run(store, "REPLACE INTO people VALUES (?, ?)", "tt", key, name);
}

void tc_store_set_withheld(TcStore *store, const GArray *chain)
{
    tc_store_run(store, "DELETE FROM withheld WHERE position >= 0", "");
    for (guint i = 0; i < chain->len; i++)
        if (g_array_index(chain, TcChainLink, i).withheld)
            tc_store_run(store, "INSERT INTO withheld VALUES (?)", "i", (int)i);
}

void tc_store_set_released(TcStore *store, const GArray *chain)
{
    tc_store_run(store, "DELETE FROM released WHERE position >= 0", "");
    for (guint i = 0; i < chain->len; i++)
        if (g_array_index(chain, TcChainLink, i).released)
            tc_store_run(store, "INSERT INTO released VALUES (?)", "i", (int)i);
}

static int first_position(TcRows rows)
{
    int position = tc_rows_next(&rows) ? tc_rows_int(&rows, 0) : -1;
    tc_rows_clear(&rows);
    return position;
}

static int find_by_hash(TcStore *store, int before, const char *hash)
{
    g_autofree char *digits = g_ascii_strdown(hash, -1);
    return first_position(tc_store_query(
        store,
        "SELECT position FROM members WHERE sha >= ?1 AND sha < ?1 || 'g' AND position < ?2"
        " ORDER BY position DESC",
        "ti", digits, before));
}

static int find_by_number(TcStore *store, int before, int pr)
{
    return first_position(tc_store_query(store,
                                         "SELECT position FROM chain WHERE pr = ? AND pr > 0 AND "
                                         "position < ? ORDER BY position DESC",
                                         "ii", pr, before));
}

/* A squash merge adds " (#N)" to the title that a revert quotes. */
static int find_by_subject(TcStore *store, int before, const char *subject)
{
    g_autofree char *from = g_strconcat(subject, " (#", NULL);
    g_autofree char *to = g_strconcat(subject, " ($", NULL);
    return first_position(tc_store_query(
        store,
        "SELECT position FROM chain WHERE position < ? AND (subject = ? OR subject BETWEEN ? AND ?)"
        " ORDER BY position DESC",
        "ittt", before, subject, from, to));
}

/* "revert(server): drain stdin" quotes its target without the prefix. */
static int find_by_bare_subject(TcStore *store, int before, const char *subject)
{
    g_autofree char *end = g_strconcat(": ", subject, NULL);
    return first_position(tc_store_query(
        store,
        "SELECT position FROM chain WHERE position < ?1 AND position >= ?1 - 1000 AND"
        " instr(lower(subject) || ' (#', lower(?2) || ' (#') > 0 ORDER BY position DESC",
        "it", before, end));
}

bool tc_store_find_ancestor(TcStore *store, const char *of, const char *hash, int pr,
                            const char *subject, TcAncestor *found)
{
    int before = tc_store_position(store, of), position = -1;
    if (hash && strlen(hash) >= MIN_HASH_DIGITS)
        position = find_by_hash(store, before, hash);
    if (position < 0 && pr > 0)
        position = find_by_number(store, before, pr);
    if (position < 0 && subject && *subject)
        position = find_by_subject(store, before, subject);
    if (position < 0 && subject && *subject)
        position = find_by_bare_subject(store, before, subject);

    g_auto(TcRows) rows = tc_store_query(
        store, "SELECT sha, day, pr, subject FROM chain WHERE position = ?1 AND ?1 NOT IN withheld",
        "i", position);
    if (!tc_rows_next(&rows))
        return false;
    g_strlcpy(found->sha, tc_rows_text(&rows, 0), sizeof found->sha);
    const TcTrunkCommit *published = tc_store_find_in_trunk(store, found->sha);
    found->day = published ? published->day : tc_rows_int(&rows, 1);
    found->pr = tc_rows_int(&rows, 2);
    found->subject = g_strdup(tc_rows_text(&rows, 3));
    return true;
}

void tc_store_visit_subjects(TcStore *store, int after, TcSubjectVisitor visit, void *data)
{
    g_auto(TcRows) rows = tc_store_query(
        store, "SELECT position, subject, authors FROM chain WHERE position > ? ORDER BY position",
        "i", after);
    while (tc_rows_next(&rows))
        visit(tc_rows_int(&rows, 0), tc_rows_text(&rows, 1), tc_rows_text(&rows, 2), data);
}
