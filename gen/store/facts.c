/* A commit's facts. What its diff says never changes, and is kept by hash; the rest depends on the
 * mailmap and on ancestry, and is kept by position in the chain. */
#include "base/error.h"
#include "base/text.h"
#include "store/database.h"
#include <string.h>

void tc_store_put_message(TcStore *store, int position, const TcCommit *commit)
{
    tc_store_run(store, "REPLACE INTO messages VALUES (?, ?, ?, ?, ?)", "itiit", position,
                 commit->parent, commit->parent_count, commit->branch_count, commit->message);
    tc_store_run(store, "DELETE FROM branches WHERE position = ?", "i", position);
    for (guint i = 0; i < commit->branch->len; i++) {
        const TcBranchCommit *merged = commit->branch->pdata[i];
        tc_store_run(store, "INSERT INTO branches VALUES (?, ?, ?, ?, ?)", "ittti", position,
                     merged->sha, merged->author, merged->message, merged->is_tip);
    }
}

void tc_store_forget_diff(TcStore *store, const char *sha)
{
    tc_store_run(store,
                 "DELETE FROM files WHERE id BETWEEN (SELECT first_file FROM diffs WHERE sha = ?1)"
                 " AND (SELECT last_file FROM diffs WHERE sha = ?1)",
                 "t", sha);
    tc_store_run(store, "DELETE FROM diffs WHERE sha = ?", "t", sha);
    tc_store_run(store, "DELETE FROM code WHERE sha = ?", "t", sha);
    tc_store_run(store, "DELETE FROM cut_hunks WHERE sha = ?", "t", sha);
}

static gint64 last_file_id(TcStore *store)
{
    g_auto(TcRows) rows = tc_store_query(store, "SELECT max(id) FROM files", "");
    return tc_rows_next(&rows) ? tc_rows_long(&rows, 0) : 0;
}

void tc_store_put_diff(TcStore *store, const TcCommit *commit, TcStoredDiff diff,
                       bool only_generated, const char *missing)
{
    g_autoptr(cJSON) code = diff == TC_STORED_DIFF ? tc_code_facts_to_json(commit->code) : NULL;
    g_autofree char *json = code ? tc_json_print(code) : NULL;
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&store->lock);
    tc_store_forget_diff(store, commit->sha);
    if (json)
        tc_store_run(store, "INSERT INTO code VALUES (?, ?)", "tt", commit->sha, json);
    gint64 first = last_file_id(store) + 1;
    for (guint i = 0; i < commit->files->len; i++) {
        const TcFileChange *file = commit->files->pdata[i];
        tc_store_run(store, "INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", "lttiiiiit",
                     first + i, file->path, file->old_path, file->status, file->binary, file->added,
                     file->deleted, file->patch_cut, file->patch);
    }
    tc_store_run(store, "INSERT INTO diffs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", "tiiitiiill",
                 commit->sha, diff, commit->lacks_diff, only_generated, missing, commit->file_count,
                 commit->added, commit->deleted, first, first + commit->files->len - 1);
}

void tc_store_forget_diffs(TcStore *store, bool (*has_arrived)(const char *sha, void *data),
                           void *data)
{
    g_autoptr(GPtrArray) stale = g_ptr_array_new_with_free_func(g_free);
    g_auto(TcRows) rows = tc_store_query(store, "SELECT sha, missing FROM diffs WHERE lacks", "");
    while (tc_rows_next(&rows))
        if (has_arrived(tc_rows_text(&rows, 1), data))
            g_ptr_array_add(stale, tc_rows_copy(&rows, 0));
    for (guint i = 0; i < stale->len; i++)
        tc_store_forget_diff(store, stale->pdata[i]);
}

void tc_store_prune(TcStore *store)
{
    g_auto(TcRows) rows = tc_store_query(
        store, "SELECT sha FROM diffs WHERE sha NOT IN (SELECT sha FROM members)", "");
    g_autoptr(GPtrArray) strays = tc_rows_strings(&rows);
    for (guint i = 0; i < strays->len; i++)
        tc_store_forget_diff(store, strays->pdata[i]);
}

static void add_names(GPtrArray *names, const char *lines)
{
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
        g_ptr_array_add(names, g_strndup(lines, end - lines));
}

static void read_branch(TcStore *store, int position, TcCommit *commit)
{
    g_auto(TcRows) rows = tc_store_query(
        store,
        "SELECT sha, author, message, is_tip FROM branches WHERE position = ? ORDER BY rowid", "i",
        position);
    while (tc_rows_next(&rows)) {
        TcBranchCommit *merged = g_new(TcBranchCommit, 1);
        *merged = (TcBranchCommit){tc_rows_copy(&rows, 0), tc_rows_copy(&rows, 1),
                                   tc_rows_copy(&rows, 2), tc_rows_int(&rows, 3)};
        g_ptr_array_add(commit->branch, merged);
    }
}

static void rename_people(GPtrArray *people, const cJSON *names)
{
    for (guint i = people->len; i-- > 0;) {
        const char *name = tc_json_string(names, people->pdata[i], NULL);
        if (!name)
            continue;
        g_ptr_array_remove_index(people, i);
        if (!tc_strings_contain(people, name))
            g_ptr_array_insert(people, (gint)i, g_strdup(name));
    }
}

/* Call with the lock held. */
static void heed_everyone(TcStore *store, TcCommit *commit)
{
    if (!store->everyone) {
        g_autofree char *json = tc_store_value(store, TC_EVERYONE_KEY);
        store->everyone = cJSON_Parse(json ? json : "{}");
    }
    for (guint i = commit->newcomers->len; i-- > 0;)
        if (tc_json_bool(tc_json_get(store->everyone, "known"), commit->newcomers->pdata[i]))
            g_ptr_array_remove_index(commit->newcomers, i);
    rename_people(commit->authors, tc_json_get(store->everyone, "names"));
    rename_people(commit->newcomers, tc_json_get(store->everyone, "names"));
}

static bool read_message(TcStore *store, TcCommit *commit)
{
    int position = tc_store_position(store, commit->sha);
    g_auto(TcRows) rows = tc_store_query(
        store,
        "SELECT time, day, cut, authors, newcomers, parent, parent_count, branch_count, message,"
        " ?1 NOT IN released"
        " FROM chain JOIN messages USING (position)"
        " WHERE position = ?1 AND sha = ?2 AND ?1 NOT IN withheld",
        "it", position, commit->sha);
    if (!tc_rows_next(&rows))
        return false;
    commit->time = tc_rows_long(&rows, 0);
    commit->day = tc_rows_int(&rows, 1);
    commit->lacks_diff = tc_rows_int(&rows, 2);
    add_names(commit->authors, tc_rows_text(&rows, 3));
    add_names(commit->newcomers, tc_rows_text(&rows, 4));
    heed_everyone(store, commit);
    commit->parent = tc_rows_copy(&rows, 5);
    commit->parent_count = tc_rows_int(&rows, 6);
    commit->branch_count = tc_rows_int(&rows, 7);
    commit->message = tc_rows_copy(&rows, 8);
    commit->unreleased = tc_rows_int(&rows, 9);
    if (commit->branch_count > 0)
        read_branch(store, position, commit);
    return true;
}

typedef enum { PATHS, COUNTS, PATCHES } Depth;

static void read_files(TcStore *store, gint64 first, gint64 last, Depth depth, TcCommit *commit)
{
    g_auto(TcRows) rows = tc_store_query(
        store,
        "SELECT path, old_path, status, binary, added, deleted, patch_cut, iif(?3, patch, NULL)"
        " FROM files WHERE id BETWEEN ?1 AND ?2 ORDER BY id",
        "lli", first, last, depth == PATCHES);
    while (tc_rows_next(&rows)) {
        TcFileChange *file =
            tc_commit_add_file(commit, tc_rows_text(&rows, 0), (char)tc_rows_int(&rows, 2));
        file->old_path = tc_rows_copy(&rows, 1);
        if (depth == PATHS)
            continue;
        file->binary = tc_rows_int(&rows, 3);
        file->added = tc_rows_int(&rows, 4);
        file->deleted = tc_rows_int(&rows, 5);
        file->patch_cut = tc_rows_int(&rows, 6);
        file->patch = tc_rows_copy(&rows, 7);
    }
}

static bool read_diff(TcStore *store, Depth depth, TcCommit *commit)
{
    g_auto(TcRows) rows = tc_store_query(
        store,
        "SELECT lacks, file_count, added, deleted, first_file, last_file FROM diffs WHERE sha = ?",
        "t", commit->sha);
    if (!tc_rows_next(&rows))
        return false;
    commit->lacks_diff = commit->lacks_diff || tc_rows_int(&rows, 0);
    commit->file_count = tc_rows_int(&rows, 1);
    commit->added = depth == PATHS ? TC_UNKNOWN : tc_rows_int(&rows, 2);
    commit->deleted = depth == PATHS ? TC_UNKNOWN : tc_rows_int(&rows, 3);
    read_files(store, tc_rows_long(&rows, 4), tc_rows_long(&rows, 5), depth, commit);
    return true;
}

static char *code_of(TcStore *store, const char *sha)
{
    g_auto(TcRows) rows = tc_store_query(store, "SELECT json FROM code WHERE sha = ?", "t", sha);
    return tc_rows_next(&rows) ? tc_rows_copy(&rows, 0) : NULL;
}

static void read_code(TcStore *store, TcCommit *commit)
{
    g_autofree char *json = code_of(store, commit->sha);
    g_autoptr(cJSON) code = json ? tc_json_parse(json, "the cache", NULL, NULL) : NULL;
    tc_code_facts_free(commit->code);
    commit->code = tc_code_facts_from_json(code);
}

static TcCommit *read_commit(TcStore *store, const char *sha, Depth depth, GError **error)
{
    g_autoptr(TcCommit) commit = tc_commit_new();
    commit->sha = g_strdup(sha);
    bool found =
        (depth == COUNTS || read_message(store, commit)) && read_diff(store, depth, commit);
    if (found && depth == PATCHES) {
        commit->pull = tc_store_pull_of(store, sha);
        commit->identity = tc_store_identity(store, sha);
        tc_commit_redact(commit, store->concealed);
        read_code(store, commit);
    }
    if (!tc_store_check(store, error))
        return NULL;
    if (!found) {
        tc_fail(error, "commit %.12s is not in the cache: run \"trunkcast pull\"", sha);
        return NULL;
    }
    return g_steal_pointer(&commit);
}

void tc_store_conceal(TcStore *store, const TcRedactions *words)
{
    store->concealed = words;
}

TcCommit *tc_store_commit(TcStore *store, const char *sha, GError **error)
{
    TcStore *part = store->parts ? g_hash_table_lookup(store->parts, tc_reference_mark(sha)) : NULL;
    if (part) {
        g_autofree char *hash = tc_reference_name(sha);
        return tc_store_commit(part, hash, error);
    }
    TcCommit *commit = read_commit(store, sha, PATCHES, error);
    const TcTrunkCommit *published = commit ? tc_store_find_in_trunk(store, sha) : NULL;
    if (published) {
        commit->time = published->time;
        commit->day = published->day;
        commit->lacks_forge = published->lacks_forge;
    }
    return commit;
}

TcCommit *tc_store_files(TcStore *store, const char *sha, GError **error)
{
    return read_commit(store, sha, COUNTS, error);
}

void tc_store_set_sample(TcStore *store, const GPtrArray *links)
{
    tc_store_run(store, "DELETE FROM sample", "");
    for (guint i = 0; i < links->len; i++)
        tc_store_run(store, "INSERT INTO sample VALUES (?)", "t",
                     ((const TcChainLink *)links->pdata[i])->sha);
}

bool tc_store_visit_sample(TcStore *store, TcCommitVisitor visit, void *data, GError **error)
{
    g_auto(TcRows) rows = tc_store_query(store, "SELECT sha FROM sample ORDER BY rowid", "");
    while (tc_rows_next(&rows)) {
        g_autoptr(TcCommit) commit = read_commit(store, tc_rows_text(&rows, 0), PATHS, error);
        if (!commit)
            return false;
        visit(commit, data);
    }
    return tc_store_check(store, error);
}
