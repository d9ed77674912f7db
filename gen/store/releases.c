#include "store/releases.h"
#include "base/json.h"
#include "record/interface.h"
#include "store/database.h"

#define RELEASES_KEY "releases"
#define WITHDRAWN_KEY "withdrawn"

static void write_side_commit(cJSON *json, const TcCommit *commit)
{
    tc_json_set_string(json, "sha", commit->sha);
    tc_json_set_string(json, "parent", commit->parent);
    tc_json_set_string(json, "message", commit->message);
    tc_json_set_number(json, "parent_count", commit->parent_count);
    tc_json_set_number(json, "branch_count", commit->branch_count);
    tc_json_set_number(json, "file_count", commit->file_count);
    tc_json_set_number(json, "time", (double)commit->time);
    tc_json_set_number(json, "day", commit->day);
    tc_json_set_strings(json, "authors", commit->authors);
    cJSON *branch = cJSON_AddArrayToObject(json, "branch");
    for (guint i = 0; i < commit->branch->len; i++) {
        const TcBranchCommit *merged = commit->branch->pdata[i];
        cJSON *item = tc_json_append_object(branch);
        tc_json_set_string(item, "sha", merged->sha);
        tc_json_set_string(item, "author", merged->author);
        tc_json_set_string(item, "message", merged->message);
    }
    cJSON *files = cJSON_AddArrayToObject(json, "files");
    for (guint i = 0; i < commit->files->len; i++) {
        const TcFileChange *file = commit->files->pdata[i];
        cJSON *item = tc_json_append_object(files);
        tc_json_set_string(item, "path", file->path);
        tc_json_set_string(item, "old_path", file->old_path);
        tc_json_set_number(item, "status", file->status);
    }
}

static char *copy_string(const cJSON *json, const char *key)
{
    return g_strdup(tc_json_string(json, key, NULL));
}

static TcCommit *read_side_commit(const cJSON *json)
{
    TcCommit *commit = tc_commit_new();
    commit->sha = copy_string(json, "sha");
    commit->parent = copy_string(json, "parent");
    commit->message = copy_string(json, "message");
    commit->parent_count = (int)tc_json_int(json, "parent_count", 0);
    commit->branch_count = (int)tc_json_int(json, "branch_count", 0);
    commit->file_count = (int)tc_json_int(json, "file_count", TC_UNKNOWN);
    commit->added = commit->deleted = TC_UNKNOWN;
    commit->time = tc_json_int(json, "time", 0);
    commit->day = (TcDay)tc_json_int(json, "day", TC_NO_DAY);
    g_ptr_array_extend_and_steal(commit->authors, tc_json_strings(json, "authors"));
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, tc_json_get(json, "branch")) {
        TcBranchCommit *merged = g_new(TcBranchCommit, 1);
        *merged = (TcBranchCommit){copy_string(item, "sha"), copy_string(item, "author"),
                                   copy_string(item, "message"), false};
        g_ptr_array_add(commit->branch, merged);
    }
    cJSON_ArrayForEach (item, tc_json_get(json, "files")) {
        char status = (char)tc_json_int(item, "status", 'M');
        tc_commit_add_file(commit, tc_json_string(item, "path", ""), status)->old_path =
            copy_string(item, "old_path");
    }
    return commit;
}

static const struct {
    const char *key;
    size_t offset;
} texts[] = {
    {"tag", offsetof(TcRelease, tag)},
    {"version", offsetof(TcRelease, version)},
    {"package", offsetof(TcRelease, package)},
    {"end", offsetof(TcRelease, end)},
    {"previous", offsetof(TcRelease, previous)},
    {"own_notes", offsetof(TcRelease, own_notes)},
    {"own_notes_path", offsetof(TcRelease, own_notes_path)},
};

static void write_changes(cJSON *list, const TcRelease *release)
{
    for (guint i = 0; i < release->commits->len; i++) {
        const TcChange *change = tc_release_change(release, release->commits->pdata[i]);
        if (!change->unfolded && !change->foreign && !change->declared)
            continue;
        cJSON *json = tc_json_append_object(list);
        tc_json_set_string(json, "sha", release->commits->pdata[i]);
        tc_json_set_bool(json, "unfolded", change->unfolded);
        tc_json_set_bool(json, "foreign", change->foreign);
        if (change->declared)
            tc_json_set(json, "declared", tc_declared_to_json(change->declared));
    }
}

void tc_store_set_releases(TcStore *store, const GPtrArray *releases)
{
    g_clear_pointer(&store->releases, g_ptr_array_unref);
    g_autoptr(cJSON) list = cJSON_CreateArray();
    for (guint i = 0; i < releases->len; i++) {
        const TcRelease *release = releases->pdata[i];
        cJSON *json = tc_json_append_object(list);
        for (size_t j = 0; j < G_N_ELEMENTS(texts); j++)
            tc_json_set_string(json, texts[j].key,
                               G_STRUCT_MEMBER(char *, release, texts[j].offset));
        tc_json_set_number(json, "time", (double)release->time);
        tc_json_set_bool(json, "partial", release->partial);
        tc_json_set_bool(json, "holds_back", release->holds_back);
        tc_json_set_bool(json, "lacks_diff", release->lacks_diff);
        tc_json_set_bool(json, "lacks_forge", release->lacks_forge);
        tc_json_set_strings(json, "commits", release->commits);
        tc_json_set_strings(json, "includes", release->includes);
        tc_json_set_strings(json, "unread", release->unread);
        if (release->interface)
            tc_json_set(json, "interface", tc_interface_changes_to_json(release->interface));
        write_changes(cJSON_AddArrayToObject(json, "changes"), release);
        cJSON *side = cJSON_AddArrayToObject(json, "side_commits");
        for (guint j = 0; j < release->side_commits->len; j++)
            write_side_commit(tc_json_append_object(side), release->side_commits->pdata[j]);
    }
    g_autofree char *text = tc_json_print(list);
    tc_store_set_value(store, RELEASES_KEY, text);
}

static TcRelease *read_release(const cJSON *json)
{
    TcRelease *release = tc_release_new();
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        G_STRUCT_MEMBER(char *, release, texts[i].offset) = copy_string(json, texts[i].key);
    release->time = tc_json_int(json, "time", 0);
    release->partial = tc_json_bool(json, "partial");
    release->holds_back = tc_json_bool(json, "holds_back");
    release->lacks_diff = tc_json_bool(json, "lacks_diff");
    release->lacks_forge = tc_json_bool(json, "lacks_forge");
    g_ptr_array_extend_and_steal(release->commits, tc_json_strings(json, "commits"));
    g_ptr_array_extend_and_steal(release->includes, tc_json_strings(json, "includes"));
    g_ptr_array_extend_and_steal(release->unread, tc_json_strings(json, "unread"));
    if (tc_json_get(json, "interface"))
        release->interface = tc_interface_changes_from_json(tc_json_get(json, "interface"));
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, tc_json_get(json, "changes")) {
        TcChange *change = tc_release_edit_change(release, tc_json_string(item, "sha", ""));
        change->unfolded = tc_json_bool(item, "unfolded");
        change->foreign = tc_json_bool(item, "foreign");
        if (tc_json_get(item, "declared"))
            change->declared = tc_declared_from_json(tc_json_get(item, "declared"));
    }
    cJSON_ArrayForEach (item, tc_json_get(json, "side_commits"))
        g_ptr_array_add(release->side_commits, read_side_commit(item));
    return release;
}

static GPtrArray *load_releases(TcStore *store)
{
    g_autofree char *text = tc_store_value(store, RELEASES_KEY);
    g_autoptr(cJSON) list = text ? cJSON_Parse(text) : NULL;
    GPtrArray *releases = tc_releases_new();
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, list)
        g_ptr_array_add(releases, read_release(json));
    return releases;
}

GPtrArray *tc_store_releases(TcStore *store)
{
    g_autoptr(GRecMutexLocker) held G_GNUC_UNUSED = g_rec_mutex_locker_new(&store->lock);
    if (!store->releases)
        store->releases = load_releases(store);
    return g_ptr_array_ref(store->releases);
}

void tc_store_set_withdrawn(TcStore *store, const GPtrArray *tags)
{
    g_autoptr(cJSON) json = cJSON_CreateObject();
    tc_json_set_strings(json, "tags", tags);
    g_autofree char *text = tc_json_print(json);
    tc_store_set_value(store, WITHDRAWN_KEY, text);
}

GPtrArray *tc_store_withdrawn(TcStore *store)
{
    g_autofree char *text = tc_store_value(store, WITHDRAWN_KEY);
    g_autoptr(cJSON) json = text ? cJSON_Parse(text) : NULL;
    return tc_json_strings(json, "tags");
}
