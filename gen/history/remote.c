/* What the remote of a local clone has: as the clone last saw it, and as it answers now. */
#include "base/notice.h"
#include "history/git.h"
#include "history/repository.h"

#define ANSWER_TIMEOUT_S 30

char *tc_history_tracked_remote(const TcHistory *history)
{
    git_strarray names = {0};
    char *found = NULL;
    git_remote_list(&names, history->readers[0].repository);
    for (size_t i = 0; i < names.count; i++) {
        g_autofree char *prefix = g_strconcat("refs/remotes/", names.strings[i], "/", NULL);
        g_autoptr(GPtrArray) branches = tc_refs_below(history->refs, prefix);
        if (branches->len > 0 && (!found || g_str_equal(names.strings[i], "origin"))) {
            g_free(found);
            found = g_strdup(names.strings[i]);
        }
    }
    git_strarray_dispose(&names);
    return found;
}

GHashTable *tc_history_ask_remote(TcHistory *history)
{
    if (history->remote_was_asked || !history->origin.remote || history->config->offline)
        return history->remote_refs;
    history->remote_was_asked = true;
    /* A remote's relative path starts at the top of the work tree. */
    TcProcess call = {.argv = TC_GIT_ARGUMENTS("--git-dir", history->git_folder, "ls-remote",
                                               "--symref", "--", history->origin.remote, "HEAD",
                                               "refs/heads/*", "refs/tags/*"),
                      .folder = history->work_tree ? history->work_tree : history->git_folder,
                      .env = TC_GIT_ARGUMENTS("GIT_TERMINAL_PROMPT=0"),
                      .timeout_s = ANSWER_TIMEOUT_S,
                      .keeps_tokens = true};
    g_autoptr(GString) listing = tc_git_run(&call, NULL);
    /* HEAD comes twice, and first as "ref: refs/heads/NAME". */
    if (listing)
        history->remote_refs = tc_refs_parse(listing->str);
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

/* 1 if a ref below one of the prefixes reaches the commit, 0 if none does, and less than that if
 * the clone cannot tell. */
static int is_reached(const TcHistory *history, const char *sha, const char *const *prefixes)
{
    git_repository *repository = history->readers[0].repository;
    g_autoptr(GArray) tips = g_array_new(false, false, sizeof(git_oid));
    git_oid id;
    for (; *prefixes; prefixes++) {
        g_autoptr(GPtrArray) names = tc_refs_below(history->refs, *prefixes);
        for (guint i = 0; i < names->len; i++) {
            const char *tip = tc_refs_hash(history->refs, *prefixes, names->pdata[i]);
            if (tip && git_oid_fromstr(&id, tip) == 0)
                g_array_append_val(tips, id);
        }
    }
    return git_oid_fromstr(&id, sha) < 0
               ? -1
               : git_graph_reachable_from_any(repository, &id, (git_oid *)tips->data, tips->len);
}

bool tc_history_is_pushed(TcHistory *history, const char *sha)
{
    if (!history->origin.remote)
        return true;
    g_autofree char *prefix = g_strconcat("refs/remotes/", history->origin.remote, "/", NULL);
    return is_reached(history, sha, (const char *[]){prefix, NULL}) == 1;
}

bool tc_history_is_abandoned(TcHistory *history, const char *sha)
{
    static const char *const branches[] = {"refs/heads/", "refs/remotes/", NULL};
    return !history->origin.shallow && is_reached(history, sha, branches) == 0;
}
