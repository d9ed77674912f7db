/* What the remote of a local clone has: as the clone last saw it, and as it answers now. */
#include "base/notice.h"
#include "base/process.h"
#include "base/text.h"
#include "history/clone.h"
#include "history/repository.h"
#include <string.h>

#define ANSWER_TIMEOUT_S 30

GPtrArray *tc_list_refs(git_repository *repository, const char *glob)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(git_reference_iterator) refs = NULL;
    if (git_reference_iterator_glob_new(&refs, repository, glob) == 0)
        for (const char *name; git_reference_next_name(&name, refs) == 0;)
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, tc_text_compare_indirect);
    return names;
}

char *tc_history_tracked_remote(git_repository *repository)
{
    git_strarray names = {0};
    char *found = NULL;
    git_remote_list(&names, repository);
    for (size_t i = 0; i < names.count; i++) {
        g_autofree char *glob = g_strconcat("refs/remotes/", names.strings[i], "/*", NULL);
        g_autoptr(GPtrArray) branches = tc_list_refs(repository, glob);
        if (branches->len > 0 && (!found || g_str_equal(names.strings[i], "origin"))) {
            g_free(found);
            found = g_strdup(names.strings[i]);
        }
    }
    git_strarray_dispose(&names);
    return found;
}

/* Lines of "VALUE<tab>NAME". HEAD comes twice, and first as "ref: refs/heads/NAME". */
static GHashTable *read_listing(const char *listing)
{
    GHashTable *refs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *tab = strchr(*line, '\t');
        if (tab && !g_hash_table_contains(refs, tab + 1))
            g_hash_table_insert(refs, g_strdup(tab + 1), g_strndup(*line, tab - *line));
    }
    return refs;
}

GHashTable *tc_history_ask_remote(TcHistory *history)
{
    static const char *const env[] = {"GIT_TERMINAL_PROMPT=0", "GIT_WORK_TREE",
                                      TC_GIT_FOREIGN_VARIABLES, NULL};
    if (history->remote_was_asked || !history->origin.remote || history->config->offline)
        return history->remote_refs;
    history->remote_was_asked = true;
    git_repository *repository = history->readers[0].repository;
    const char *work_tree = git_repository_workdir(repository);
    const char *argv[] = {"git",
                          "--git-dir",
                          git_repository_path(repository),
                          "ls-remote",
                          "--symref",
                          "--",
                          history->origin.remote,
                          "HEAD",
                          "refs/heads/*",
                          "refs/tags/*",
                          NULL};
    /* A remote's relative path starts at the top of the work tree. */
    TcProcess git = {.argv = argv,
                     .folder = work_tree ? work_tree : git_repository_path(repository),
                     .env = env,
                     .timeout_s = ANSWER_TIMEOUT_S,
                     .keeps_tokens = true};
    g_autoptr(GString) listing = NULL;
    if (tc_process_run(&git, &listing, NULL))
        history->remote_refs = read_listing(listing->str);
    else
        tc_detail("The remote %s does not answer", history->origin.remote);
    return history->remote_refs;
}

bool tc_history_is_current(TcHistory *history)
{
    const TcOrigin *origin = &history->origin;
    if (origin->fetched)
        return !history->config->offline;
    GHashTable *refs = tc_history_ask_remote(history);
    g_autofree char *name = g_strconcat("refs/heads/", origin->branch, NULL);
    return refs && g_strcmp0(g_hash_table_lookup(refs, name), origin->tip) == 0;
}

/* 1 if a ref that matches one of the globs reaches the commit, 0 if none does, and less than that
 * if the clone cannot tell. */
static int is_reached(git_repository *repository, const char *sha, const char *const *globs)
{
    g_autoptr(GArray) tips = g_array_new(false, false, sizeof(git_oid));
    git_oid id;
    for (; *globs; globs++) {
        g_autoptr(GPtrArray) names = tc_list_refs(repository, *globs);
        for (guint i = 0; i < names->len; i++)
            if (git_reference_name_to_id(&id, repository, names->pdata[i]) == 0)
                g_array_append_val(tips, id);
    }
    return git_oid_fromstr(&id, sha) < 0
               ? -1
               : git_graph_reachable_from_any(repository, &id, (git_oid *)tips->data, tips->len);
}

bool tc_history_is_pushed(TcHistory *history, const char *sha)
{
    if (!history->origin.remote)
        return true;
    g_autofree char *glob = g_strconcat("refs/remotes/", history->origin.remote, "/*", NULL);
    return is_reached(history->readers[0].repository, sha, (const char *[]){glob, NULL}) == 1;
}

bool tc_history_is_abandoned(TcHistory *history, const char *sha)
{
    static const char *const branches[] = {"refs/heads/*", "refs/remotes/*", NULL};
    return !history->origin.shallow &&
           is_reached(history->readers[0].repository, sha, branches) == 0;
}
