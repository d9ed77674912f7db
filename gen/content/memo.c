#include "content/memo.h"
#include "base/file.h"
#include "base/fingerprint.h"
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A line is "CHECK SIGNATURE JSON". The version is in the check, so an upgrade forgets all. */
#define CHECK_WIDTH 17
#define SIGNATURE_WIDTH 17
#define FLUSH_BYTES (1 << 16)
/* The log is compacted when more than this share of it is of no use. */
#define WASTE_SHARE 8

typedef struct {
    guint64 signature; /* first, as its key */
    const char *text;
    size_t length;
    bool was_recalled;
} Line;

struct TcMemo {
    char *path; /* NULL unless writable */
    GString *unwritten;
    /* Of the log as it was opened, until it is tidied. */
    char *log;
    GArray *lines;
    GHashTable *by_signature; /* the set of those that are sound */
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
static guint64 signature_of(const char *line, size_t length)
{
    if (length <= CHECK_WIDTH + SIGNATURE_WIDTH ||
        g_ascii_strtoull(line, NULL, 16) != check_of(line + CHECK_WIDTH, length - CHECK_WIDTH))
        return 0;
    return g_ascii_strtoull(line + CHECK_WIDTH, NULL, 16);
}

TcMemo *tc_memo_open(const char *path, bool writable)
{
    TcMemo *memo = g_new0(TcMemo, 1);
    memo->path = writable ? g_strdup(path) : NULL;
    memo->unwritten = g_string_new(NULL);
    memo->lines = g_array_new(false, false, sizeof(Line));
    memo->by_signature = g_hash_table_new(g_int64_hash, g_int64_equal);
    gsize size = 0;
    if (!g_file_get_contents(path, &memo->log, &size, NULL))
        return memo;
    const char *at = memo->log, *end = at + size;
    for (const char *stop; (stop = memchr(at, '\n', end - at)); at = stop + 1) {
        Line line = {signature_of(at, stop + 1 - at), at, stop + 1 - at, false};
        g_array_append_val(memo->lines, line);
    }
    memo->torn = at < end;
    for (guint i = 0; i < memo->lines->len; i++)
        if (g_array_index(memo->lines, Line, i).signature)
            g_hash_table_add(memo->by_signature, &g_array_index(memo->lines, Line, i));
    return memo;
}

cJSON *tc_memo_recall(TcMemo *memo, guint64 signature)
{
    const size_t start = CHECK_WIDTH + SIGNATURE_WIDTH;
    Line *line = g_hash_table_lookup(memo->by_signature, &signature);
    cJSON *summary = line ? cJSON_ParseWithLength(line->text + start, line->length - start) : NULL;
    if (summary)
        line->was_recalled = true;
    return summary;
}

static void forget_log(TcMemo *memo)
{
    g_clear_pointer(&memo->by_signature, g_hash_table_unref);
    g_clear_pointer(&memo->lines, g_array_unref);
    g_clear_pointer(&memo->log, g_free);
}

void tc_memo_tidy(TcMemo *memo)
{
    const Line *lines = (const Line *)memo->lines->data;
    size_t wasted = 0;
    for (guint i = 0; i < memo->lines->len; i++)
        wasted += !lines[i].was_recalled;
    if (memo->path && (memo->torn || wasted > 100 + memo->lines->len / WASTE_SHARE)) {
        g_autoptr(GString) kept = g_string_new(NULL);
        for (guint i = 0; i < memo->lines->len; i++)
            if (lines[i].was_recalled)
                g_string_append_len(kept, lines[i].text, (gssize)lines[i].length);
        tc_file_write(memo->path, kept->str, (gssize)kept->len, NULL, NULL);
    }
    forget_log(memo);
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
    forget_log(memo);
    g_free(memo->path);
    g_free(memo);
}
