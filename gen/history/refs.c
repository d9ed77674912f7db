/* Branches and revisions: which one is the trunk, and what a name stands for. */
#include "base/error.h"
#include "base/notice.h"
#include "base/text.h"
#include "history/repository.h"
#include <string.h>

#define LOCAL "refs/heads/"
#define REMOTE "refs/remotes/origin/"

static bool find_ref(git_repository *repository, const char *prefix, const char *name, TcSha sha)
{
    g_autofree char *ref = g_strconcat(prefix, name, NULL);
    git_oid id;
    return git_reference_name_to_id(&id, repository, ref) == 0 &&
           git_oid_tostr(sha, sizeof(TcSha), &id);
}

/* CI often has a branch only as origin's. */
static bool find_branch(git_repository *repository, const char *name, TcSha sha)
{
    return name && !g_str_equal(name, "HEAD") &&
           (find_ref(repository, LOCAL, name, sha) || find_ref(repository, REMOTE, name, sha) ||
            find_ref(repository, "refs/remotes/", name, sha));
}

/* The branch that the symbolic `ref` points to, or NULL. */
static char *symbolic_branch(git_repository *repository, const char *ref, const char *prefix)
{
    g_autoptr(git_reference) reference = NULL;
    if (git_reference_lookup(&reference, repository, ref) < 0)
        return NULL;
    const char *target = git_reference_symbolic_target(reference);
    return target && g_str_has_prefix(target, prefix) ? g_strdup(target + strlen(prefix)) : NULL;
}

static GPtrArray *list_refs(git_repository *repository, const char *glob)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(git_reference_iterator) refs = NULL;
    if (git_reference_iterator_glob_new(&refs, repository, glob) == 0)
        for (const char *name; git_reference_next_name(&name, refs) == 0;)
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, tc_text_compare_indirect);
    return names;
}

static const char *first_branch(git_repository *repository, const char *const *names, size_t count,
                                TcSha sha)
{
    for (size_t i = 0; i < count; i++)
        if (find_branch(repository, names[i], sha))
            return names[i];
    return NULL;
}

static bool fail_without_trunk(TcHistory *history, const char *configured, GError **error)
{
    g_autoptr(GPtrArray) branches = list_refs(history->readers[0].repository, LOCAL "*");
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(branches->len, 8); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : " (it has ",
                               (char *)branches->pdata[i] + strlen(LOCAL));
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

bool tc_history_choose_trunk(TcHistory *history, const char *configured, const char *recorded,
                             GError **error)
{
    git_repository *repository = history->readers[0].repository;
    TcOrigin *origin = &history->origin;
    g_autofree char *current = symbolic_branch(repository, "HEAD", LOCAL);
    g_autofree char *remote_default = symbolic_branch(repository, REMOTE "HEAD", REMOTE);
    /* A clone of ours has HEAD on the branch that was chosen when it was fetched. */
    const char *likely[] = {origin->fetched ? current : recorded, remote_default, current, "main",
                            "master"};
    const char *branch = configured
                             ? first_branch(repository, &configured, 1, origin->tip)
                             : first_branch(repository, likely, G_N_ELEMENTS(likely), origin->tip);

    TcSha head;
    if (!configured && !current && find_ref(repository, "", "HEAD", head)) {
        origin->detached = !branch || !g_str_equal(head, origin->tip);
        g_strlcpy(origin->tip, head, sizeof origin->tip);
        if (!branch)
            branch = recorded ? recorded : "HEAD";
    }
    if (!branch)
        return fail_without_trunk(history, configured, error);
    if (!configured && current && !g_str_equal(branch, current))
        tc_info("Reading the trunk, %s; --branch names another branch", branch);

    /* A clone of ours keeps a branch that the remote has since renamed. */
    bool may_have_left = configured || !origin->fetched;
    origin->left_recorded_branch = may_have_left && g_strcmp0(recorded, branch) != 0 &&
                                   find_branch(repository, recorded, head);
    origin->branch = tc_text_clean(branch, -1);
    return true;
}

bool tc_history_resolve(TcHistory *history, const char *revision, TcSha sha, GError **error)
{
    g_autoptr(git_object) object = NULL;
    g_autoptr(git_object) commit = NULL;
    int code = git_revparse_single(&object, history->readers[0].repository, revision);
    if (code == GIT_EAMBIGUOUS)
        return tc_fail_usage(error, "\"%s\" could be several objects of %s: give more of the hash",
                             revision, history->origin.label);
    if (code < 0 || git_object_peel(&commit, object, GIT_OBJECT_COMMIT) < 0)
        return tc_fail_usage(
            error, "\"%s\" is no commit of %s%s", revision, history->origin.label,
            history->origin.shallow
                ? ", which is a shallow clone: \"git fetch --unshallow\" gets the rest"
                : "");
    git_oid_tostr(sha, sizeof(TcSha), git_object_id(commit));
    return true;
}

bool tc_history_has_object(TcHistory *history, const char *sha)
{
    git_oid id;
    return strlen(sha) == GIT_OID_HEXSZ && git_oid_fromstr(&id, sha) == 0 &&
           git_odb_exists(history->readers[0].objects, &id);
}

bool tc_history_is_abandoned(TcHistory *history, const char *sha)
{
    git_repository *repository = history->readers[0].repository;
    git_oid id;
    if (history->origin.shallow || !tc_history_has_object(history, sha) ||
        git_oid_fromstr(&id, sha) < 0)
        return false;
    g_autoptr(GPtrArray) names = list_refs(repository, LOCAL "*");
    g_ptr_array_extend_and_steal(names, list_refs(repository, "refs/remotes/*"));
    g_autoptr(GArray) tips = g_array_new(false, false, sizeof(git_oid));
    for (guint i = 0; i < names->len; i++) {
        git_oid tip;
        if (git_reference_name_to_id(&tip, repository, names->pdata[i]) == 0)
            g_array_append_val(tips, tip);
    }
    return git_graph_reachable_from_any(repository, &id, (git_oid *)tips->data, tips->len) == 0;
}
