#include "pull/declarations.h"
#include "base/jobs.h"
#include "base/path.h"
#include "history/tags.h"
#include "message/declared.h"
#include "message/fragments.h"
#include "message/message.h"
#include "pull/masking.h"

/* A changelog is large, and is read twice for each commit that changes it. */
enum { MAX_OWN_LINES = 3000 };

typedef struct {
    TcRelease *release;
    const char *sha;
    const TcCommit *side_facts; /* NULL on the trunk */
    TcDeclared *declared;
    bool is_elsewhere;
} Task;

typedef struct {
    TcSource *source;
    const TcConventions *conventions;
    TcScope scope;
    GArray *tasks; /* oldest first */
} Reading;

static char *read_text(const Reading *reading, int worker, const char *sha, const char *path)
{
    g_autofree char *text = tc_history_read_text(reading->source->history, worker, sha, path);
    return text ? tc_history_publishable(reading->source->history, text) : NULL;
}

/* A fragment may have been corrected since, unless the release has already used it up. */
static bool read_fragment(const Reading *reading, int worker, const Task *task, const char *path)
{
    const TcRelease *release = task->release;
    char *latest = release->holds_back ? NULL : read_text(reading, worker, release->end_sha, path);
    g_autofree char *text = latest ? latest : read_text(reading, worker, task->sha, path);
    const char *const *paths = reading->scope.paths;
    const char *folder = paths && !paths[1] ? paths[0] : NULL;
    const TcTypes *types = reading->conventions->types;
    return text && (tc_fragment_read(types, path, text, release->package, task->declared) ||
                    (folder && tc_fragment_read(types, path, text, folder, task->declared)));
}

static void read_own_line(const Reading *reading, int worker, const Task *task, const char *parent,
                          const char *path)
{
    TcHistory *history = reading->source->history;
    g_autofree char *before = tc_history_read_text(history, worker, parent, path);
    g_autofree char *after = before ? tc_history_read_text(history, worker, task->sha, path) : NULL;
    if (!after)
        return;
    tc_changelog_line_read(reading->conventions->types, before, after, task->declared);
    tc_mask_text(history, &task->declared->entry);
}

static void read_files(const Reading *reading, int worker, Task *task, const TcNode *node,
                       const GPtrArray *files)
{
    const char *changelog = NULL;
    bool touches = !reading->scope.paths;
    for (guint i = 0; i < files->len; i++) {
        const TcFileChange *file = files->pdata[i];
        touches |= tc_scope_has_path(reading->scope, file->path) ||
                   (file->old_path && tc_scope_has_path(reading->scope, file->old_path));
    }
    bool is_named = false;
    for (guint i = 0; i < files->len; i++) {
        const TcFileChange *file = files->pdata[i];
        bool is_ours = tc_scope_has_path(reading->scope, file->path) ||
                       (tc_path_is_within(file->path, TC_CHANGESET_FOLDER) &&
                        (touches || task->release->package));
        if (is_ours && file->status == 'A' &&
            tc_path_is_fragment(reading->conventions->types, file->path))
            is_named |= read_fragment(reading, worker, task, file->path);
        else if (is_ours && file->status == 'M' && !changelog && tc_path_is_changelog(file->path))
            changelog = file->path;
    }
    bool is_recent =
        task + MAX_OWN_LINES >= &g_array_index(reading->tasks, Task, reading->tasks->len);
    if (changelog && !task->declared->entry && files->len > 1 && is_recent &&
        node->parent_count > 0)
        read_own_line(reading, worker, task, node->parents[0], changelog);
    task->is_elsewhere = !touches && !is_named;
}

static GPtrArray *read_branch(const Reading *reading, int worker, const GPtrArray *hashes,
                              GError **error)
{
    TcHistory *history = reading->source->history;
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; hashes && i < hashes->len; i++) {
        bool touches = true;
        g_autoptr(TcNode) node = tc_history_node(history, worker, hashes->pdata[i], error);
        if (!node ||
            (node->parent_count == 1 &&
             !tc_scope_has_commit(reading->scope, history, worker, node->sha, &touches, error)))
            return NULL;
        if (touches)
            g_ptr_array_add(messages, tc_history_publishable(history, node->message));
    }
    return g_steal_pointer(&messages);
}

static bool read_task(size_t index, int worker, void *data, GError **error)
{
    const Reading *reading = data;
    TcSource *source = reading->source;
    Task *task = &g_array_index(reading->tasks, Task, index);
    const GPtrArray *hashes = tc_release_change(task->release, task->sha)->branch;
    g_autoptr(TcNode) node = tc_history_node(source->history, worker, task->sha, error);
    g_autoptr(GPtrArray) branch = node ? read_branch(reading, worker, hashes, error) : NULL;
    /* The files of a commit that has a page are gathered only if they could matter. */
    g_autoptr(TcCommit) stored =
        branch && !task->side_facts ? tc_store_files(source->store, task->sha, NULL) : NULL;
    const TcCommit *facts = task->side_facts ? task->side_facts : stored;
    if (!branch)
        return false;

    g_autofree char *message = tc_history_publishable(source->history, node->message);
    task->declared = tc_declared_read(reading->conventions, message, branch,
                                      tc_bot_kind(reading->conventions, tc_node_author(node)) ==
                                          TC_BOT_DEPENDENCY);
    /* The story has the title, unless it took that of a step which is not told here. */
    g_autofree char *lead = g_steal_pointer(&task->declared->entry);
    if (facts && !tc_release_change(task->release, task->sha)->unfolded)
        read_files(reading, worker, task, node, facts->files);
    if (!task->declared->entry && hashes && branch->len < hashes->len)
        task->declared->entry = g_steal_pointer(&lead);
    if (task->is_elsewhere && facts && facts->file_count > (int)facts->files->len)
        task->is_elsewhere = false;
    return true;
}

static void add_tasks(GArray *tasks, TcRelease *release)
{
    for (guint i = 0, side = 0; i < release->commits->len; i++) {
        Task task = {release, .sha = release->commits->pdata[i]};
        const TcCommit *next =
            side < release->side_commits->len ? release->side_commits->pdata[side] : NULL;
        if (next && g_str_equal(next->sha, task.sha)) {
            task.side_facts = next;
            side++;
        }
        g_array_append_val(tasks, task);
    }
}

bool tc_releases_declare(TcSource *source, const TcConventions *conventions, GPtrArray *releases,
                         TcScope scope, GError **error)
{
    g_autoptr(GArray) tasks = g_array_new(false, false, sizeof(Task));
    for (guint i = 0; i < releases->len; i++)
        add_tasks(tasks, releases->pdata[i]);
    Reading reading = {source, conventions, scope, tasks};
    bool succeeded =
        tc_jobs_run(NULL, tasks->len, source->config->jobs, read_task, &reading, error);
    for (guint i = tasks->len; i-- > 0;) {
        const Task *task = &g_array_index(tasks, Task, i);
        if (task->declared && !task->is_elsewhere && !tc_declared_is_empty(task->declared))
            tc_release_edit_change(task->release, task->sha)->declared = task->declared;
        else
            tc_declared_free(task->declared);
        if (task->is_elsewhere)
            g_ptr_array_remove(task->release->commits, (char *)task->sha);
    }
    return succeeded;
}
