#include "history/sha256.h"
#include "base/jobs.h"
#include "history/git.h"
#include <git2/sys/odb_backend.h>
#include <string.h>

enum { ID_BYTES = TC_SHA1_DIGITS / 2, HASH_BYTES = TC_SHA256_DIGITS / 2 };

struct TcGitlinks {
    GMutex lock;
    GHashTable *hashes; /* by the digits of their ids */
};

TcGitlinks *tc_gitlinks_new(void)
{
    TcGitlinks *gitlinks = g_new(TcGitlinks, 1);
    g_mutex_init(&gitlinks->lock);
    gitlinks->hashes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return gitlinks;
}

void tc_gitlinks_free(TcGitlinks *gitlinks)
{
    g_hash_table_unref(gitlinks->hashes);
    g_mutex_clear(&gitlinks->lock);
    g_free(gitlinks);
}

static void note_gitlink(TcGitlinks *gitlinks, const char *bytes)
{
    GString *hash = g_string_new(NULL);
    for (int i = 0; i < HASH_BYTES; i++)
        g_string_append_printf(hash, "%02x", (guchar)bytes[i]);
    char *id = g_strndup(hash->str, TC_SHA1_DIGITS);
    TC_HOLD(&gitlinks->lock);
    g_hash_table_insert(gitlinks->hashes, id, g_string_free(hash, FALSE));
}

void tc_gitlinks_complete(TcGitlinks *gitlinks, TcSha sha)
{
    TC_HOLD(&gitlinks->lock);
    const char *whole = g_hash_table_lookup(gitlinks->hashes, sha);
    if (whole)
        g_strlcpy(sha, whole, sizeof(TcSha));
}

/* Each of these two shortens the hashes in an object, in place, and returns its new size. */

/* An entry is "MODE NAME\0" and then the hash's bytes. */
static size_t narrow_tree(char *tree, size_t size, TcGitlinks *gitlinks)
{
    char *kept = tree;
    for (const char *entry = tree, *end = tree + size; entry < end;) {
        size_t label = strnlen(entry, end - entry) + 1;
        if (label + HASH_BYTES > (size_t)(end - entry))
            break;
        if (strncmp(entry, "160000 ", strlen("160000 ")) == 0)
            note_gitlink(gitlinks, entry + label);
        memmove(kept, entry, label + ID_BYTES);
        kept += label + ID_BYTES;
        entry += label + HASH_BYTES;
    }
    return kept - tree;
}

/* A commit or tag starts with its lines of the form "KEY HASH". */
static size_t narrow_headers(char *text, size_t size)
{
    char *kept = text;
    const char *line = text, *end = text + size;
    for (const char *stop; (stop = memchr(line, '\n', end - line)); line = stop + 1) {
        const char *space = memchr(line, ' ', stop - line);
        if (!space || stop - space != 1 + TC_SHA256_DIGITS ||
            !tc_is_whole_hash(space + 1, TC_SHA256_DIGITS))
            break;
        size_t length = space + 1 + TC_SHA1_DIGITS - line;
        memmove(kept, line, length);
        kept += length;
        *kept++ = '\n';
    }
    memmove(kept, line, end - line);
    return kept - text + (end - line);
}

typedef struct {
    git_odb_backend base;
    TcCatFile *git;
    TcGitlinks *gitlinks;
} Backend;

static int find(git_odb_backend *base, const git_oid *id, TcObjectHeader *found)
{
    TcSha digits;
    git_oid_tostr(digits, sizeof digits, id);
    /* git knows the empty tree even where it is not stored, but only by its whole hash. */
    const char *empty = tc_git_empty_tree(TC_HASH_SHA256);
    return tc_catfile_find(((Backend *)base)->git, g_str_has_prefix(empty, digits) ? empty : digits,
                           found);
}

static int read_object(void **contents, size_t *size, git_object_t *type, git_odb_backend *base,
                       const git_oid *id)
{
    Backend *backend = (Backend *)base;
    TcObjectHeader found;
    int code = find(base, id, &found);
    if (code < 0)
        return code;
    char *bytes = git_odb_backend_data_alloc(base, found.size + 1);
    if (!bytes || tc_catfile_read(backend->git, bytes) < 0) {
        git_odb_backend_data_free(base, bytes);
        return GIT_ERROR;
    }
    if (found.type == GIT_OBJECT_TREE)
        found.size = narrow_tree(bytes, found.size, backend->gitlinks);
    else if (found.type != GIT_OBJECT_BLOB)
        found.size = narrow_headers(bytes, found.size);
    bytes[found.size] = '\0';
    *contents = bytes;
    *size = found.size;
    *type = found.type;
    return 0;
}

/* The size is exact for a blob, and else too large. */
static int read_header(size_t *size, git_object_t *type, git_odb_backend *base, const git_oid *id)
{
    TcObjectHeader found;
    int code = find(base, id, &found);
    if (code == 0) {
        *size = found.size;
        *type = found.type;
    }
    return code;
}

static int exists(git_odb_backend *base, const git_oid *id)
{
    TcObjectHeader found;
    return find(base, id, &found) == 0;
}

static void free_backend(git_odb_backend *base)
{
    g_free(base);
}

int tc_sha256_objects(git_odb **objects, TcCatFile *git, TcGitlinks *gitlinks)
{
    int code = git_odb_new(objects);
    if (code < 0)
        return code;
    Backend *backend = g_new(Backend, 1);
    *backend = (Backend){.base = {.version = GIT_ODB_BACKEND_VERSION,
                                  .read = read_object,
                                  .read_header = read_header,
                                  .exists = exists,
                                  .free = free_backend},
                         .git = git,
                         .gitlinks = gitlinks};
    return git_odb_add_backend(*objects, &backend->base, 0);
}
