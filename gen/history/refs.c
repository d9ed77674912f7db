/* Branches and revisions: which one is the trunk, and what a name stands for. */
#include "base/error.h"
#include "base/notice.h"
#include "base/text.h"
#include "history/repository.h"
#include <string.h>

#define LOCAL "refs/heads/"
#define REMOTE "refs/remotes/origin/"

static bool find_ref(GHashTable *refs, const char *prefix, const char *name, TcSha sha)
{
    const char *hash = tc_refs_hash(refs, prefix, name);
    return hash && g_strlcpy(sha, hash, sizeof(TcSha));
}

/* CI often has a branch only as origin's. */
static bool find_branch(GHashTable *refs, const char *name, TcSha sha)
{
    return name && !g_str_equal(name, "HEAD") &&
           (find_ref(refs, LOCAL, name, sha) || find_ref(refs, REMOTE, name, sha) ||
            find_ref(refs, "refs/remotes/", name, sha));
}

static const char *first_branch(GHashTable *refs, const char *const *names, size_t count, TcSha sha)
{
    for (size_t i = 0; i < count; i++)
        if (find_branch(refs, names[i], sha))
            return names[i];
    return NULL;
}

static bool fail_without_trunk(TcHistory *history, const char *configured, GError **error)
{
    g_autoptr(GPtrArray) branches = tc_refs_below(history->refs, LOCAL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(branches->len, 8); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : " (it has ", (char *)branches->pdata[i]);
    if (branches->len > 0)
        g_string_append(names, branches->len > 8 ? ", ...)" : ")");

    const char *label = history->origin.label;
    if (configured)
        return tc_fail_usage(error, "%s has no branch \"%s\"%s: check --branch or [source] branch",
                             label, configured, names->str);
    if (branches->len > 0)
        return tc_fail(error,
                       "%s has no commits on its current branch: name another with "
                       "--branch%s",
                       label, names->str);
    return tc_fail(error, "%s has no commits yet: there is nothing to publish until it has one",
                   label);
}

/* Where no remote says which branch is the trunk, or where local work is wanted. */
static char *choose_local_trunk(TcHistory *history, const char *configured, const char *recorded)
{
    GHashTable *refs = history->refs;
    TcOrigin *origin = &history->origin;
    const char *current = tc_refs_target(refs, "HEAD", LOCAL);
    const char *remote_default = tc_refs_target(refs, REMOTE "HEAD", REMOTE);
    /* A clone of ours has HEAD on the branch that was chosen when it was fetched. */
    const char *likely[] = {origin->fetched ? current : recorded, remote_default, current, "main",
                            "master"};
    const char *branch = configured ? first_branch(refs, &configured, 1, origin->tip)
                                    : first_branch(refs, likely, G_N_ELEMENTS(likely), origin->tip);

    TcSha head;
    if (!configured && !current && find_ref(refs, "", "HEAD", head)) {
        origin->detached = !branch || !g_str_equal(head, origin->tip);
        g_strlcpy(origin->tip, head, sizeof origin->tip);
        if (!branch)
            branch = recorded ? recorded : "HEAD";
    }
    if (branch && !configured && current && !g_str_equal(branch, current))
        tc_info("Reading the trunk, %s; --branch names another branch", branch);
    return g_strdup(branch);
}

/* The remote's default branch. Its refs begin with `prefix`. */
static char *guess_remote_trunk(TcHistory *history, const char *prefix)
{
    static const char *const usual[] = {"main", "master", "trunk", NULL};
    GHashTable *refs = history->refs;
    g_autofree char *head = g_strconcat(prefix, "HEAD", NULL);
    const char *noted = tc_refs_target(refs, head, prefix);
    const char *current = tc_refs_target(refs, "HEAD", LOCAL);
    TcSha sha;
    if (noted && find_ref(refs, prefix, noted, sha))
        return g_strdup(noted);
    bool is_usual = current && g_strv_contains(usual, current);
    GHashTable *answer = is_usual ? NULL : tc_history_ask_remote(history);
    const char *likely[] = {answer ? tc_refs_target(answer, "HEAD", LOCAL) : NULL,
                            is_usual ? current : NULL,
                            usual[0],
                            usual[1],
                            usual[2],
                            current};
    for (size_t i = 0; i < G_N_ELEMENTS(likely); i++)
        if (likely[i] && find_ref(refs, prefix, likely[i], sha))
            return g_strdup(likely[i]);
    return NULL;
}

static size_t count_beyond(const TcHistory *history, const char *prefix, const char *name,
                           const char *tip)
{
    TcSha sha;
    git_oid local, pushed;
    size_t ahead = 0, behind = 0;
    if (find_ref(history->refs, prefix, name, sha) && git_oid_fromstr(&local, sha) == 0 &&
        git_oid_fromstr(&pushed, tip) == 0 && !git_oid_equal(&local, &pushed))
        git_graph_ahead_behind(&ahead, &behind, history->readers[0].repository, &local, &pushed);
    return ahead;
}

/* CI checks out the commit of the trunk that started it, which may no longer be the newest. */
static void follow_detached_head(TcHistory *history)
{
    GHashTable *refs = history->refs;
    TcOrigin *origin = &history->origin;
    TcSha head, sha;
    if (tc_refs_target(refs, "HEAD", "") || !find_ref(refs, "", "HEAD", head))
        return;
    g_strlcpy(sha, origin->tip, sizeof sha);
    for (bool has_parent = true; has_parent && !g_str_equal(sha, head);) {
        g_autofree char *revision = g_strconcat(sha, "^", NULL);
        has_parent = tc_history_resolve(history, revision, sha, NULL);
    }
    origin->detached = g_str_equal(sha, head) && !g_str_equal(head, origin->tip);
    if (origin->detached)
        g_strlcpy(origin->tip, head, sizeof origin->tip);
}

/* NULL if the clone knows no such branch of the remote. */
static char *choose_pushed_trunk(TcHistory *history, const char *configured, const char *recorded)
{
    GHashTable *refs = history->refs;
    TcOrigin *origin = &history->origin;
    g_autofree char *prefix = g_strconcat("refs/remotes/", origin->remote, "/", NULL);
    bool keeps_recorded =
        recorded && !g_str_equal(recorded, "HEAD") && find_ref(refs, prefix, recorded, origin->tip);
    g_autofree char *branch = configured       ? g_strdup(configured)
                              : keeps_recorded ? g_strdup(recorded)
                                               : guess_remote_trunk(history, prefix);
    if (!branch || g_str_equal(branch, "HEAD") || !find_ref(refs, prefix, branch, origin->tip))
        return NULL;
    size_t on_trunk = count_beyond(history, LOCAL, branch, origin->tip);
    size_t checked_out = configured ? 0 : count_beyond(history, "", "HEAD", origin->tip);
    if (on_trunk + checked_out > 0)
        tc_info("Reading %s/%s. Local commits that it lacks are left out: %zu. Push them to it, or "
                "name another branch with --branch",
                origin->remote, branch, MAX(on_trunk, checked_out));
    else if (!configured)
        follow_detached_head(history);
    return g_steal_pointer(&branch);
}

bool tc_history_choose_trunk(TcHistory *history, const TcHistoryOptions *options, GError **error)
{
    GHashTable *refs = history->refs;
    TcOrigin *origin = &history->origin;
    const char *configured = history->config->source.branch, *recorded = options->recorded_branch;
    if (!options->sees_local_work && !origin->fetched)
        origin->remote = tc_history_tracked_remote(history);
    g_autofree char *branch =
        origin->remote ? choose_pushed_trunk(history, configured, recorded) : NULL;
    if (!branch) {
        g_clear_pointer(&origin->remote, g_free);
        branch = choose_local_trunk(history, configured, recorded);
    }
    if (!branch)
        return fail_without_trunk(history, configured, error);

    /* A clone of ours keeps a branch that the remote has since renamed. */
    bool may_have_left = configured || !origin->fetched;
    TcSha tip;
    origin->left_recorded_branch =
        may_have_left && g_strcmp0(recorded, branch) != 0 && find_branch(refs, recorded, tip);
    origin->branch = tc_text_clean(branch, -1);
    return true;
}

bool tc_history_resolve(TcHistory *history, const char *revision, TcSha sha, GError **error)
{
    int code = tc_reader_resolve(&history->readers[0], revision, sha);
    if (code == GIT_EAMBIGUOUS)
        return tc_fail_usage(error, "\"%s\" could be several objects of %s: give more of the hash",
                             revision, history->origin.label);
    if (code < 0)
        return tc_fail_usage(
            error, "\"%s\" is no commit of %s%s", revision, history->origin.label,
            history->origin.shallow
                ? ", which is a shallow clone: \"git fetch --unshallow\" gets the rest"
                : "");
    return true;
}

bool tc_history_has_object(TcHistory *history, const char *sha)
{
    git_oid id;
    return tc_is_whole_hash(sha, strlen(sha)) && git_oid_fromstr(&id, sha) == 0 &&
           git_odb_exists(history->readers[0].objects, &id);
}
