#include "history/diff.h"
#include "base/credentials.h"
#include "base/text.h"
#include "history/generated.h"
#include <string.h>

#define MAX_LISTED_FILES 3000
#define COMMIT_PATCH_BYTES ((size_t)512 << 10)
#define FILE_PATCH_BYTES ((size_t)48 << 10)
#define SMALL_PATCH_BYTES ((size_t)1 << 10)
/* A file may take this many even shares of its commit's budget, since most need far less. */
#define SHARES 6
/* git looks this far for a NUL. */
#define BINARY_PROBE_BYTES 8000
#define KEY_LINE_BYTES 60

typedef struct {
    char *submodule;
    TcBytes bytes;
} Contents;

static void clear_contents(Contents *contents)
{
    git_blob_free(contents->bytes.blob);
    g_free(contents->submodule);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contents, clear_contents)

static bool read_contents(TcFileReading *reading, const TcFileVersion *version, Contents *contents)
{
    contents->bytes = (TcBytes){.bytes = ""};
    if (version->mode == GIT_FILEMODE_COMMIT) {
        TcSha sha;
        git_oid_tostr(sha, sizeof sha, &version->id);
        if (reading->reader->gitlinks)
            tc_gitlinks_complete(reading->reader->gitlinks, sha);
        contents->submodule = g_strdup_printf("Subproject commit %s\n", sha);
        contents->bytes = (TcBytes){contents->submodule, strlen(contents->submodule), NULL};
    } else if (version->mode) {
        git_blob *blob = tc_reading_blob(reading, &version->id);
        if (!blob)
            return false;
        contents->bytes = (TcBytes){git_blob_rawcontent(blob), git_blob_rawsize(blob), blob};
    }
    return true;
}

static bool is_binary(TcBytes text)
{
    return memchr(text.bytes, '\0', MIN(text.size, BINARY_PROBE_BYTES));
}

/* Keeps secrets out of `patch`, as far as that needs the file's name or its whole text. */
static void guard_credentials(TcPatch *patch, const TcPathChange *change, TcBytes old, TcBytes new)
{
    if (patch->hunks->len == 0)
        return;
    const char *old_path = change->old_path ? change->old_path : change->path;
    if (tc_credentials_fill_file(old_path, old.bytes, old.size) ||
        tc_credentials_fill_file(change->path, new.bytes, new.size)) {
        g_string_truncate(patch->hunks, 0);
        patch->cut = true;
    } else if (tc_credentials_in_settings(change->path)) {
        g_autofree char *clean = tc_text_clean(patch->hunks->str, (gssize)patch->hunks->len);
        g_autofree char *masked = tc_credentials_mask(clean, change->path);
        g_string_assign(patch->hunks, masked);
    }
}

static bool holds_long_word(const char *text)
{
    static const bool ends_word[256] = {[' '] = 1, ['\n'] = 1, ['_'] = 1, ['.'] = 1, ['('] = 1};
    size_t length = 0;
    for (; *text && length < KEY_LINE_BYTES; text++)
        length = (length + 1) * !ends_word[(guchar)*text];
    return length == KEY_LINE_BYTES;
}

static bool holds_private_key(TcBytes text)
{
    static const char mark[] = "-----END ";
    const char *end = text.bytes + text.size;
    for (const char *at = text.bytes; (at = memmem(at, end - at, mark, strlen(mark))); at++)
        if (memmem(at, MIN(end - at, 40), "PRIVATE KEY", strlen("PRIVATE KEY")))
            return true;
    return false;
}

/* Counts a change, and gives its patch in `patch->hunks`. */
static void measure(const TcDiff *diff, TcFileReading *reading, guint index, TcPatch *patch,
                    TcFileChange *file)
{
    const TcPathChange *change = &g_array_index(diff->changes, TcPathChange, index);
    if (change->old.mode && change->new.mode &&git_oid_equal(&change->old.id, &change->new.id)) {
        file->added = file->deleted = 0;
        return;
    }
    g_auto(Contents) new = {0};
    g_auto(Contents) old = {0};
    if (!read_contents(reading, &change->new, &new) ||
        !read_contents(reading, &change->old, &old)) {
        file->patch_cut = true;
        return;
    }
    file->binary = is_binary(old.bytes) || is_binary(new.bytes);
    if (tc_file_is_bulk(change->path, change->new.mode ? new.bytes : old.bytes))
        patch->budget = MIN(patch->budget, SMALL_PATCH_BYTES);
    if (!file->binary && !tc_patch_make(patch, old.bytes, new.bytes)) {
        if (!reading->error)
            tc_fail_git(&reading->error, "cannot compare two versions of a file");
        return;
    }
    guard_credentials(patch, change, old.bytes, new.bytes);
    /* A hunk from the middle of a key has nothing by which to mask it. */
    if (old.bytes.size && new.bytes.size && holds_long_word(patch->hunks->str) &&
        (holds_private_key(old.bytes) || holds_private_key(new.bytes))) {
        g_string_truncate(patch->hunks, 0);
        patch->cut = true;
    }
    file->added = patch->added;
    file->deleted = patch->deleted;
    file->patch_cut = patch->cut;
    TcFileTexts texts = {change->path,
                         change->old_path,
                         {old.bytes.bytes, old.bytes.size},
                         {new.bytes.bytes, new.bytes.size}};
    if (diff->history->inspect && !file->binary && index < diff->commit->files->len)
        diff->history->inspect(&texts, patch->hunks->str, diff->changes->len, file,
                               diff->history->inspector_data);
}

static char *publishable_bytes(const TcHistory *history, const char *bytes, gssize size)
{
    g_autofree char *clean = tc_text_clean(bytes, size);
    return tc_history_publishable(history, clean);
}

static char *publishable_path(const TcHistory *history, const char *path)
{
    return path ? g_strdelimit(publishable_bytes(history, path, -1), "\t\n", ' ') : NULL;
}

static TcFileChange *list_file(const TcHistory *history, TcCommit *commit,
                               const TcPathChange *change)
{
    char status = change->old_path ? 'R' : 'M';
    if (!change->old.mode || !change->new.mode)
        status = change->new.mode ? 'A' : 'D';
    g_autofree char *path = publishable_path(history, change->path);
    TcFileChange *file = tc_commit_add_file(commit, path, status);
    file->old_path = publishable_path(history, change->old_path);
    return file;
}

static int add_count(int total, int count)
{
    return total == TC_UNKNOWN || count == TC_UNKNOWN ? TC_UNKNOWN : total + count;
}

static GArray *list_changes(TcFileReading *reading, const TcNode *node, char *const *paths)
{
    git_oid tree, parent_id, parent_tree;
    if (node->cut || git_oid_fromstr(&tree, node->tree) < 0)
        return NULL;
    if (node->parent_count == 0)
        return tc_changes_between(reading, NULL, &tree, paths);

    g_autoptr(git_odb_object) parent = git_oid_fromstr(&parent_id, node->parents[0]) == 0
                                           ? tc_reading_object(reading, &parent_id)
                                           : NULL;
    /* Every commit starts "tree HASH". */
    if (!parent || git_odb_object_size(parent) < strlen("tree ") + GIT_OID_HEXSZ + 1 ||
        git_oid_fromstr(&parent_tree, (const char *)git_odb_object_data(parent) + strlen("tree ")))
        return NULL;
    return tc_changes_between(reading, &parent_tree, &tree, paths);
}

TcDiff *tc_diff_new(const TcHistory *history, TcReader *reader, const TcNode *node,
                    TcDiffDetail detail, TcCommit *commit)
{
    TcDiff *diff = g_new(TcDiff, 1);
    *diff = (TcDiff){.history = history, .reading.reader = reader, .commit = commit};
    g_strlcpy(diff->sha, node->sha, sizeof diff->sha);
    commit->file_count = commit->added = commit->deleted = TC_UNKNOWN;
    if (node->cut)
        g_strlcpy(diff->reading.missing, node->parents[0], sizeof diff->reading.missing);
    g_autoptr(GArray) changes = list_changes(&diff->reading, node, history->paths);
    if (!changes)
        return diff;

    diff->only_generated = (history->paths && changes->len == 0) ||
                           tc_changes_are_a_publications(history, reader, node, changes);
    bool reads_blobs = detail == TC_DIFF_FULL && !diff->only_generated;
    tc_changes_find_renames(&diff->reading, changes, reads_blobs);
    commit->file_count = (int)changes->len;
    for (guint i = 0; i < MIN(changes->len, MAX_LISTED_FILES); i++)
        list_file(history, commit, &g_array_index(changes, TcPathChange, i));
    if (reads_blobs)
        diff->changes = g_steal_pointer(&changes);
    return diff;
}

void tc_diff_free(TcDiff *diff)
{
    g_clear_pointer(&diff->changes, g_array_unref);
    g_clear_error(&diff->reading.error);
    g_free(diff);
}

static bool is_past_limit(TcDiff *diff)
{
    return (gsize)g_atomic_pointer_get(&diff->blob_bytes) > TC_MAX_COMMIT_BYTES;
}

/* Returns how many bytes it read. */
static size_t measure_within_limits(TcDiff *diff, TcFileReading *reading, guint index,
                                    TcFileChange *file)
{
    if (is_past_limit(diff))
        return 0;
    size_t share = COMMIT_PATCH_BYTES * SHARES / diff->changes->len;
    g_autoptr(GString) hunks = g_string_sized_new(1000);
    TcPatch patch = {.hunks = hunks};
    if (index < diff->commit->files->len)
        patch.budget = CLAMP(share, SMALL_PATCH_BYTES, FILE_PATCH_BYTES);
    reading->bytes_read = 0;
    measure(diff, reading, index, &patch, file);
    if (file->added != TC_UNKNOWN && hunks->len > 0)
        file->patch = publishable_bytes(diff->history, hunks->str, (gssize)hunks->len);
    return reading->bytes_read;
}

bool tc_diff_measure_early(TcDiff *diff, TcReader *reader, guint index)
{
    if (g_atomic_int_get(&diff->has_failed_early))
        return false;
    TcFileReading reading = {.reader = reader};
    size_t bytes = measure_within_limits(diff, &reading, index, diff->commit->files->pdata[index]);
    if (reading.error || *reading.missing) {
        g_atomic_int_set(&diff->has_failed_early, true);
        g_clear_error(&reading.error);
        return false;
    }
    g_atomic_pointer_add(&diff->blob_bytes, (gssize)bytes);
    g_array_index(diff->changes, TcPathChange, index).measured = true;
    return true;
}

static void measure_the_rest(TcDiff *diff)
{
    TcCommit *commit = diff->commit;
    commit->added = commit->deleted = 0;
    for (guint i = 0; i < diff->changes->len && !diff->reading.error; i++) {
        TcFileChange unlisted = {.added = TC_UNKNOWN, .deleted = TC_UNKNOWN};
        TcFileChange *file = i < commit->files->len ? commit->files->pdata[i] : &unlisted;
        if (!g_array_index(diff->changes, TcPathChange, i).measured)
            diff->blob_bytes += measure_within_limits(diff, &diff->reading, i, file);
        commit->added = add_count(commit->added, file->added);
        commit->deleted = add_count(commit->deleted, file->deleted);
    }
}

/* Which files were read before the limit was passed is chance, so none of them counts. */
static void forget_measures(TcDiff *diff)
{
    TcCommit *commit = diff->commit;
    *diff->reading.missing = '\0';
    commit->added = commit->deleted = TC_UNKNOWN;
    for (guint i = 0; i < commit->files->len; i++) {
        TcFileChange *file = commit->files->pdata[i];
        file->added = file->deleted = TC_UNKNOWN;
        file->binary = false;
        file->patch_cut = true;
        g_clear_pointer(&file->patch, g_free);
        g_clear_pointer(&file->symbols, g_ptr_array_unref);
        file->changes_offers = false;
    }
}

static void drop_patches_past_budget(TcCommit *commit)
{
    size_t spent = 0;
    for (guint i = 0; i < commit->files->len; i++) {
        TcFileChange *file = commit->files->pdata[i];
        if (file->patch && spent >= COMMIT_PATCH_BYTES) {
            g_clear_pointer(&file->patch, g_free);
            file->patch_cut = true;
        }
        spent += file->patch ? strlen(file->patch) : 0;
    }
}

bool tc_diff_finish(TcDiff *diff, TcReader *reader, TcDiffNotes *notes, GError **error)
{
    diff->reading.reader = reader;
    if (diff->changes)
        measure_the_rest(diff);
    if (diff->reading.error) {
        g_propagate_prefixed_error(error, g_steal_pointer(&diff->reading.error),
                                   "commit %.12s of %s (try \"git fsck\"): ", diff->sha,
                                   diff->history->origin.label);
        return false;
    }
    if (is_past_limit(diff))
        forget_measures(diff);
    drop_patches_past_budget(diff->commit);
    diff->commit->lacks_diff = *diff->reading.missing;
    notes->only_generated = diff->only_generated;
    g_strlcpy(notes->missing, diff->reading.missing, sizeof notes->missing);
    return true;
}

void tc_history_set_inspector(TcHistory *history, TcInspector inspect, void *data)
{
    history->inspect = inspect;
    history->inspector_data = data;
}

bool tc_history_diff(TcHistory *history, int worker, const TcNode *node, TcDiffDetail detail,
                     TcCommit *commit, TcDiffNotes *notes, GError **error)
{
    TcReader *reader = tc_history_reader(history, worker, error);
    g_autoptr(TcDiff) diff = reader ? tc_diff_new(history, reader, node, detail, commit) : NULL;
    return diff && tc_diff_finish(diff, reader, notes, error);
}
