#include "content/memo.h"
#include "base/file.h"
#include "base/fingerprint.h"
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A line is "CHECK SIGNATURE JSON". The version is in the check, so an upgrade forgets all. */
#define CHECK_WIDTH 17
#define SIGNATURE_WIDTH 17
#define FLUSH_BYTES (1 << 16)
/* The log is compacted when more than this share of it is of no use. */
#define WASTE_SHARE 8

struct TcMemo {
    char *path; /* NULL unless writable */
    GString *unwritten;
    /* Of the log as it was opened. */
    GArray *lines; /* each one's signature, or 0 */
    size_t useless;
    bool torn;
};

guint64 tc_memo_signature(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    const gint64 state[] = {(gint64)status.st_ino,  status.st_size,        status.st_mtim.tv_sec,
                            status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return tc_fingerprint_bytes(tc_fingerprint_text(0, path), (const char *)state, sizeof state) |
           1;
}

static guint64 check_of(const char *text, size_t length)
{
    return tc_fingerprint_bytes(tc_fingerprint_text(0, TC_VERSION), text, length);
}

/* The line's signature, or 0 if it is of no use. */
static guint64 visit_line(const char *line, size_t length, TcMemoVisitor visit, void *data)
{
    if (length <= CHECK_WIDTH + SIGNATURE_WIDTH ||
        g_ascii_strtoull(line, NULL, 16) != check_of(line + CHECK_WIDTH, length - CHECK_WIDTH))
        return 0;
    guint64 signature = g_ascii_strtoull(line + CHECK_WIDTH, NULL, 16);
    return visit(signature, line + CHECK_WIDTH + SIGNATURE_WIDTH, data) ? signature : 0;
}

TcMemo *tc_memo_open(const char *path, bool writable, TcMemoVisitor visit, void *data)
{
    TcMemo *memo = g_new0(TcMemo, 1);
    memo->path = writable ? g_strdup(path) : NULL;
    memo->unwritten = g_string_new(NULL);
    memo->lines = g_array_new(false, false, sizeof(guint64));
    FILE *log = fopen(path, "re");
    if (!log)
        return memo;
    g_autofree char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length = 0; (length = getline(&line, &capacity, log)) > 0;) {
        guint64 signature = visit_line(line, length, visit, data);
        g_array_append_val(memo->lines, signature);
        memo->useless += signature == 0;
        memo->torn = line[length - 1] != '\n';
    }
    fclose(log);
    return memo;
}

void tc_memo_tidy(TcMemo *memo, GHashTable *outdated)
{
    size_t wasted = memo->useless + g_hash_table_size(outdated);
    bool is_due = memo->torn || wasted > 100 + memo->lines->len / WASTE_SHARE;
    FILE *log = memo->path && is_due ? fopen(memo->path, "re") : NULL;
    if (!log)
        return;
    g_autoptr(GString) kept = g_string_new(NULL);
    g_autofree char *line = NULL;
    size_t capacity = 0;
    for (guint i = 0; i < memo->lines->len && getline(&line, &capacity, log) > 0; i++) {
        const guint64 *signature = &g_array_index(memo->lines, guint64, i);
        if (*signature && !g_hash_table_contains(outdated, signature))
            g_string_append(kept, line);
    }
    fclose(log);
    tc_file_write(memo->path, kept->str, (gssize)kept->len, NULL, NULL);
}

/* Not through stdio, whose buffer a forked child would write a second time. */
static void flush(TcMemo *memo)
{
    if (memo->unwritten->len == 0)
        return;
    int fd = open(memo->path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (fd < 0 || write(fd, memo->unwritten->str, memo->unwritten->len) < 0)
        g_clear_pointer(&memo->path, g_free);
    if (fd >= 0)
        close(fd);
    g_string_truncate(memo->unwritten, 0);
}

void tc_memo_note(TcMemo *memo, guint64 signature, const char *summary_json)
{
    if (!memo->path || signature == 0)
        return;
    g_autofree char *rest = g_strdup_printf("%016" PRIx64 " %s\n", signature, summary_json);
    g_string_append_printf(memo->unwritten, "%016" PRIx64 " %s", check_of(rest, strlen(rest)),
                           rest);
    if (memo->unwritten->len > FLUSH_BYTES)
        flush(memo);
}

void tc_memo_free(TcMemo *memo)
{
    if (!memo)
        return;
    flush(memo);
    g_string_free(memo->unwritten, TRUE);
    g_array_unref(memo->lines);
    g_free(memo->path);
    g_free(memo);
}
