#include "store/releases.h"
#include "base/json.h"
#include "store/database.h"

#define RELEASES_KEY "releases"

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

void tc_store_set_releases(TcStore *store, const GPtrArray *releases)
{
    g_autoptr(cJSON) list = cJSON_CreateArray();
    for (guint i = 0; i < releases->len; i++) {
        const TcRelease *release = releases->pdata[i];
        cJSON *json = tc_json_append_object(list);
        tc_json_set_string(json, "tag", release->tag);
        tc_json_set_string(json, "version", release->version);
        tc_json_set_string(json, "end", release->end);
        tc_json_set_string(json, "previous", release->previous);
        tc_json_set_number(json, "time", (double)release->time);
        tc_json_set_bool(json, "partial", release->partial);
        tc_json_set_bool(json, "lacks_diff", release->lacks_diff);
        tc_json_set_bool(json, "lacks_github", release->lacks_github);
        tc_json_set_strings(json, "commits", release->commits);
        tc_json_set_strings(json, "backports", release->backports);
        tc_json_set_strings(json, "unfolded", release->unfolded);
        tc_json_set_strings(json, "includes", release->includes);
        cJSON *side = cJSON_AddArrayToObject(json, "side_commits");
        for (guint j = 0; j < release->side_commits->len; j++)
            write_side_commit(tc_json_append_object(side), release->side_commits->pdata[j]);
    }
    g_autofree char *text = tc_json_print(list);
    tc_store_set_value(store, RELEASES_KEY, text);
}

GPtrArray *tc_store_releases(TcStore *store)
{
    g_autofree char *text = tc_store_value(store, RELEASES_KEY);
    g_autoptr(cJSON) list = text ? cJSON_Parse(text) : NULL;
    GPtrArray *releases = tc_releases_new();
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, list) {
        TcRelease *release = tc_release_new();
        release->tag = copy_string(json, "tag");
        release->version = copy_string(json, "version");
        release->end = copy_string(json, "end");
        release->previous = copy_string(json, "previous");
        release->time = tc_json_int(json, "time", 0);
        release->partial = tc_json_bool(json, "partial");
        release->lacks_diff = tc_json_bool(json, "lacks_diff");
        release->lacks_github = tc_json_bool(json, "lacks_github");
        g_ptr_array_extend_and_steal(release->commits, tc_json_strings(json, "commits"));
        g_ptr_array_extend_and_steal(release->backports, tc_json_strings(json, "backports"));
        g_ptr_array_extend_and_steal(release->unfolded, tc_json_strings(json, "unfolded"));
        g_ptr_array_extend_and_steal(release->includes, tc_json_strings(json, "includes"));
        const cJSON *side = NULL;
        cJSON_ArrayForEach (side, tc_json_get(json, "side_commits"))
            g_ptr_array_add(release->side_commits, read_side_commit(side));
        g_ptr_array_add(releases, release);
    }
    return releases;
}

void tc_store_visit_subjects(TcStore *store, int after, TcSubjectVisitor visit, void *data)
{
    g_auto(TcRows) rows = tc_store_query(
        store, "SELECT position, subject, authors FROM chain WHERE position > ? ORDER BY position",
        "i", after);
    while (tc_rows_next(&rows))
        visit(tc_rows_int(&rows, 0), tc_rows_text(&rows, 1), tc_rows_text(&rows, 2), data);
}
