/* The inside of a store, for the files of this folder: the only ones that see SQLite. A failure is
 * kept for tc_store_check, and after it every statement does nothing. */
#pragma once
#include "store/chain.h"
#include <sqlite3.h>

struct TcStore {
    GRecMutex lock;
    sqlite3 *database;
    GHashTable *statements; /* by the address of their SQL */
    char *path;             /* NULL for a temporary store */
    GError *failure;
    GHashTable *parts;             /* TcStore by mark; NULL unless it is the whole of several */
    cJSON *everyone;               /* as tc_store_set_everyone keeps it, read at first use */
    const TcRedactions *concealed; /* may be NULL */
    GArray *trunk;                 /* TcTrunkCommit, read at first use */
    GHashTable *in_trunk;          /* the same, by hash */
    GPtrArray *releases;           /* TcRelease, read at first use */
};

#define TC_EVERYONE_KEY "everyone"

/* A query whose rows are being read. It holds the store's lock until it is cleared. */
typedef struct {
    TcStore *store;
    sqlite3_stmt *statement;
} TcRows;

void tc_rows_clear(TcRows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TcRows, tc_rows_clear)

/* `sql` is a literal. `types` has a letter for each parameter: "t" for text (which may be NULL, and
 * is borrowed until the rows are cleared), "i" for an int and "l" for a gint64. */
TcRows tc_store_query(TcStore *store, const char *sql, const char *types, ...);
void tc_store_run(TcStore *store, const char *sql, const char *types, ...);

bool tc_rows_next(TcRows *rows);
/* Borrowed until the next row; "" for NULL. */
const char *tc_rows_text(const TcRows *rows, int column);
/* The caller's; NULL for NULL. */
char *tc_rows_copy(const TcRows *rows, int column);
int tc_rows_int(const TcRows *rows, int column);
gint64 tc_rows_long(const TcRows *rows, int column);
/* Copies of the first column of the rows that are left. */
GPtrArray *tc_rows_strings(TcRows *rows);

/* The commit of the trunk with this hash, or NULL. */
const TcTrunkCommit *tc_store_find_in_trunk(TcStore *store, const char *sha);
/* The caller's, or NULL. */
TcPullRequest *tc_store_pull_of(TcStore *store, const char *sha);
