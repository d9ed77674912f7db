/* The database file. A pull that ends in good order leaves a seal with its size and time; a
 * file that does not match its seal was damaged, replaced or left by a killed run, and is started
 * afresh. So it needs no journal on disk and no waiting for the disk. */
#include "store/database.h"
#include "base/error.h"
#include "base/file.h"
#include <glib/gstdio.h>
#include <stdint.h>

static const char schema[] =
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT);"
    "CREATE TABLE chain (position INTEGER PRIMARY KEY, sha TEXT, time INT, day INT, pr INT,"
    "  asks INT, cut INT, subject TEXT, authors TEXT, newcomers TEXT, branch TEXT);"
    "CREATE TABLE released (position INTEGER PRIMARY KEY);"
    "CREATE TABLE identities (sha TEXT PRIMARY KEY, origin TEXT, patch TEXT) WITHOUT ROWID;"
    "CREATE INDEX chain_by_pr ON chain (pr) WHERE pr > 0;"
    "CREATE TABLE members (sha TEXT PRIMARY KEY, position INT) WITHOUT ROWID;"
    "CREATE TABLE people (key TEXT PRIMARY KEY, name TEXT) WITHOUT ROWID;"
    "CREATE TABLE messages (position INTEGER PRIMARY KEY, parent TEXT, parent_count INT,"
    "  branch_count INT, message TEXT);"
    "CREATE TABLE branches (position INT, sha TEXT, author TEXT, message TEXT, is_tip INT);"
    "CREATE INDEX branches_by_position ON branches (position);"
    "CREATE TABLE diffs (sha TEXT PRIMARY KEY, detail INT, lacks INT, only_generated INT,"
    "  missing TEXT, file_count INT, added INT, deleted INT, first_file INT, last_file INT)"
    "  WITHOUT ROWID;"
    "CREATE TABLE code (sha TEXT PRIMARY KEY, json TEXT);"
    "CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT, old_path TEXT, status INT, binary INT,"
    "  added INT, deleted INT, patch_cut INT, patch TEXT);"
    "CREATE TABLE trunk (sha TEXT, time INT, day INT, withheld INT, lacks_diff INT,"
    "  lacks_forge INT);"
    "CREATE TABLE withheld (position INTEGER PRIMARY KEY);"
    "CREATE TABLE cut_hunks (sha TEXT PRIMARY KEY, hunks INT);"
    "CREATE TABLE dropped (sha TEXT, identity TEXT, twin TEXT, reworded INT);"
    "CREATE TABLE sample (sha TEXT);"
    "CREATE TABLE pulls (sha TEXT PRIMARY KEY, json TEXT);"
    "CREATE TABLE pages (key TEXT PRIMARY KEY, json TEXT);";

static void note_failure(TcStore *store)
{
    if (!store->failure)
        tc_fail(&store->failure, "cannot use the cache %s: %s. The next run rebuilds it",
                store->path ? store->path : "in the temporary folder",
                sqlite3_errmsg(store->database));
}

static void execute(TcStore *store, const char *sql)
{
    if (!store->failure && sqlite3_exec(store->database, sql, NULL, NULL, NULL) != SQLITE_OK)
        note_failure(store);
}

static char *seal_path(const TcStore *store)
{
    return g_strconcat(store->path, ".seal", NULL);
}

static char *current_seal(const TcStore *store)
{
    struct stat file;
    if (lstat(store->path, &file) != 0 || !S_ISREG(file.st_mode))
        return NULL;
    return g_strdup_printf("trunkcast %s, schema %x, %jd bytes at %jd.%09ld\n", TC_VERSION,
                           g_str_hash(schema), (intmax_t)file.st_size,
                           (intmax_t)file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
}

static bool is_sealed(const TcStore *store)
{
    g_autofree char *path = seal_path(store);
    g_autofree char *current = current_seal(store);
    g_autofree char *recorded = NULL;
    return current && g_file_get_contents(path, &recorded, NULL, NULL) &&
           g_str_equal(current, recorded);
}

static void close_database(TcStore *store)
{
    g_hash_table_remove_all(store->statements);
    g_clear_pointer(&store->database, sqlite3_close);
    g_clear_pointer(&store->trunk, g_array_unref);
    g_clear_pointer(&store->everyone, cJSON_Delete);
    g_clear_pointer(&store->releases, g_ptr_array_unref);
    g_clear_pointer(&store->in_trunk, g_hash_table_unref);
}

static void open_database(TcStore *store, bool afresh)
{
    g_clear_error(&store->failure);
    if (afresh && store->path && !tc_file_remove_tree(store->path, &store->failure))
        return;
    /* "" is a database that spills into a nameless file, so a long range does not fill memory. */
    if (sqlite3_open_v2(store->path ? store->path : "", &store->database,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                        NULL) != SQLITE_OK)
        note_failure(store);
    execute(store, "PRAGMA page_size = 16384; PRAGMA cache_size = -8000;"
                   "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;"
                   "PRAGMA locking_mode = EXCLUSIVE; PRAGMA secure_delete = OFF;");
    if (afresh)
        execute(store, schema);
}

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

TcStore *tc_store_open(const char *cache_folder, GError **error)
{
    if (cache_folder && g_mkdir_with_parents(cache_folder, 0777) != 0) {
        tc_fail_errno(error, "create", cache_folder);
        return NULL;
    }
    /* Counting its allocations takes a lock for each. A later call is refused, and harmless. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, false);
    g_autoptr(TcStore) store = g_new0(TcStore, 1);
    g_rec_mutex_init(&store->lock);
    store->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    store->path = cache_folder ? g_build_filename(cache_folder, "facts.sqlite", NULL) : NULL;
    open_database(store, !store->path || !is_sealed(store));
    return tc_store_check(store, error) ? g_steal_pointer(&store) : NULL;
}

static void leave_seal(const TcStore *store, bool is_empty)
{
    g_autofree char *path = seal_path(store);
    g_autofree char *seal = current_seal(store);
    if (seal && !store->failure && !is_empty) {
        tc_file_write(path, seal, -1, NULL, NULL);
    } else {
        g_unlink(path);
        g_unlink(store->path);
    }
}

void tc_store_free(TcStore *store)
{
    if (!store)
        return;
    if (store->database && !sqlite3_get_autocommit(store->database))
        execute(store, "ROLLBACK");
    g_autofree char *stamp = tc_store_value(store, "stamp");
    close_database(store);
    if (store->path)
        leave_seal(store, !stamp);
    g_hash_table_unref(store->statements);
    g_clear_pointer(&store->parts, g_hash_table_unref);
    g_clear_error(&store->failure);
    g_rec_mutex_clear(&store->lock);
    g_free(store->path);
    g_free(store);
}

void tc_store_begin(TcStore *store, const char *stamp)
{
    g_autofree char *recorded = tc_store_value(store, "stamp");
    if (store->failure || (recorded && !g_str_equal(recorded, stamp))) {
        close_database(store);
        open_database(store, true);
    }
    if (store->database && sqlite3_get_autocommit(store->database))
        execute(store, "BEGIN");
    tc_store_set_value(store, "stamp", stamp);
}

bool tc_store_end(TcStore *store, GError **error)
{
    execute(store, "COMMIT");
    if (store->path && !store->failure)
        leave_seal(store, false);
    return tc_store_check(store, error);
}

bool tc_store_check(TcStore *store, GError **error)
{
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&store->lock);
    if (store->failure)
        g_propagate_error(error, g_error_copy(store->failure));
    return !store->failure;
}

static sqlite3_stmt *prepare(TcStore *store, const char *sql)
{
    sqlite3_stmt *statement = g_hash_table_lookup(store->statements, sql);
    if (statement)
        return statement;
    if (sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL) == SQLITE_OK)
        g_hash_table_insert(store->statements, (void *)sql, statement);
    else
        note_failure(store);
    return statement;
}

static TcRows start(TcStore *store, const char *sql, const char *types, va_list values)
{
    g_rec_mutex_lock(&store->lock);
    TcRows rows = {store, store->failure ? NULL : prepare(store, sql)};
    for (int i = 0; rows.statement && types[i]; i++) {
        if (types[i] == 't')
            sqlite3_bind_text(rows.statement, i + 1, va_arg(values, const char *), -1,
                              SQLITE_STATIC);
        else if (types[i] == 'l')
            sqlite3_bind_int64(rows.statement, i + 1, va_arg(values, gint64));
        else
            sqlite3_bind_int(rows.statement, i + 1, va_arg(values, int));
    }
    return rows;
}

TcRows tc_store_query(TcStore *store, const char *sql, const char *types, ...)
{
    va_list values;
    va_start(values, types);
    TcRows rows = start(store, sql, types, values);
    va_end(values);
    return rows;
}

void tc_store_run(TcStore *store, const char *sql, const char *types, ...)
{
    va_list values;
    va_start(values, types);
    g_auto(TcRows) rows = start(store, sql, types, values);
    va_end(values);
    tc_rows_next(&rows);
}

void tc_rows_clear(TcRows *rows)
{
    sqlite3_reset(rows->statement);
    g_rec_mutex_unlock(&rows->store->lock);
}

bool tc_rows_next(TcRows *rows)
{
    int result = rows->statement ? sqlite3_step(rows->statement) : SQLITE_DONE;
    if (result != SQLITE_ROW && result != SQLITE_DONE)
        note_failure(rows->store);
    return result == SQLITE_ROW;
}

const char *tc_rows_text(const TcRows *rows, int column)
{
    const char *text = (const char *)sqlite3_column_text(rows->statement, column);
    return text ? text : "";
}

char *tc_rows_copy(const TcRows *rows, int column)
{
    return g_strdup((const char *)sqlite3_column_text(rows->statement, column));
}

int tc_rows_int(const TcRows *rows, int column)
{
    return sqlite3_column_int(rows->statement, column);
}

gint64 tc_rows_long(const TcRows *rows, int column)
{
    return sqlite3_column_int64(rows->statement, column);
}

GPtrArray *tc_rows_strings(TcRows *rows)
{
    GPtrArray *strings = g_ptr_array_new_with_free_func(g_free);
    while (tc_rows_next(rows))
        g_ptr_array_add(strings, g_strdup(tc_rows_text(rows, 0)));
    return strings;
}

char *tc_store_value(TcStore *store, const char *key)
{
    g_auto(TcRows) rows =
        tc_store_query(store, "SELECT value FROM settings WHERE key = ?", "t", key);
    return tc_rows_next(&rows) ? tc_rows_copy(&rows, 0) : NULL;
}

void tc_store_set_value(TcStore *store, const char *key, const char *value)
{
    tc_store_run(store,
                 "INSERT INTO settings VALUES (?1, ?2)"
                 " ON CONFLICT DO UPDATE SET value = ?2 WHERE value IS NOT ?2",
                 "tt", key, value);
}
