#include "deploy/pages.h"
#include "base/error.h"
#include "base/file.h"
#include "deploy/deploy.h"
#include "deploy/workshop.h"
#include <string.h>

/* Marks a commit as ours. It names the tree too, so a commit that somebody amended is not. */
#define TRAILER "Trunkcast-Site"
#define TIP_REF "refs/pages"
#define EMPTY_TREE "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

typedef struct {
    const TcPublication *publication;
    TcWorkshop *git;
    const char *branch;
    char *ref;
    char *tip, *tip_tree; /* NULL if the remote has no such branch */
    char *parent;         /* of the new commit, or NULL */
    char *tree;
} Push;

static void push_clear(Push *push)
{
    tc_workshop_free(push->git);
    g_free(push->ref);
    g_free(push->tip);
    g_free(push->tip_tree);
    g_free(push->parent);
    g_free(push->tree);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Push, push_clear)

static bool check_branch(Push *push, GError **error)
{
    const TcPublication *publication = push->publication;
    if (g_strcmp0(push->branch, publication->show.branch) == 0 ||
        g_strcmp0(push->branch, publication->config->source.branch) == 0)
        return tc_fail_usage(error,
                             "\"%s\" is the trunk itself; set [deploy] branch to another, such "
                             "as " TC_DEFAULT_PAGES_BRANCH,
                             push->branch);
    return tc_workshop_git(push->git, NULL, NULL, "check-ref-format", push->ref, NULL) ||
           tc_fail_usage(error, "[deploy] branch: \"%s\" is no name for a branch", push->branch);
}

static bool fetch_tip(Push *push, GError **error)
{
    const TcWorkshop *git = push->git;
    g_autofree char *listed = NULL;
    g_autofree char *refspec = g_strconcat("+", push->ref, ":" TIP_REF, NULL);
    if (!tc_workshop_git(git, &listed, error, "ls-remote", "--", git->remote, push->ref, NULL) ||
        (*listed && !tc_workshop_git(git, NULL, error, "fetch", "--quiet", "--no-tags", "--",
                                     git->remote, refspec, NULL))) {
        g_prefix_error(error, "cannot reach %s: ", git->remote_shown);
        return false;
    }
    return !*listed ||
           (tc_workshop_git(git, &push->tip, error, "rev-parse", TIP_REF, NULL) &&
            tc_workshop_git(git, &push->tip_tree, error, "rev-parse", TIP_REF "^{tree}", NULL));
}

/* Others may have changed only what a host's own settings page does. */
static bool check_others_work(const Push *push, const char *our_tree, GError **error)
{
    g_autofree char *paths = NULL;
    if (!tc_workshop_git(push->git, &paths, error, "diff-tree", "-r", "--name-only", our_tree,
                         push->tip_tree, "--", ":!CNAME", ":!.nojekyll", NULL))
        return false;
    return !*paths ||
           tc_fail(
               error,
               "the branch %s of %s holds someone else's work, such as %.*s, and was left alone. "
               "Set [deploy] branch to a new one, or move that work to templates/static/ and "
               "delete the branch",
               push->branch, push->git->remote_shown, (int)strcspn(paths, "\n"), paths);
}

/* Our own last commit is replaced, so that retired audio leaves the history. Another's is kept. */
static bool choose_parent(Push *push, GError **error)
{
    g_autofree char *log = NULL;
    if (!tc_workshop_git(push->git, &log, error, "log", "--first-parent", "--max-count=100",
                         "--no-show-signature",
                         "--format=%H,%T,%P,%(trailers:key=" TRAILER ",valueonly,separator=%x20)",
                         TIP_REF, "--", NULL))
        return false;
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    for (char **line = lines; *line; line++) {
        enum { COMMIT, TREE, PARENTS, MARK, FIELD_COUNT };
        g_auto(GStrv) fields = g_strsplit(*line, ",", FIELD_COUNT);
        if (g_strv_length(fields) < FIELD_COUNT)
            continue;
        g_autofree char *our_mark = g_strjoin(" ", push->publication->show.id, fields[TREE], NULL);
        if (!g_str_equal(fields[MARK], our_mark) || strchr(fields[PARENTS], ' '))
            continue;
        const char *parent = line == lines ? fields[PARENTS] : push->tip;
        push->parent = *parent ? g_strdup(parent) : NULL;
        return check_others_work(push, fields[TREE], error);
    }
    push->parent = g_strdup(push->tip);
    return check_others_work(push, EMPTY_TREE, error);
}

static bool stage_blob(const Push *push, const char *blob, const char *path, GError **error)
{
    return tc_workshop_git(push->git, NULL, error, "update-index", "--add", "--cacheinfo", "100644",
                           blob, path, NULL);
}

static bool write_tree(Push *push, GError **error)
{
    const TcWorkshop *git = push->git;
    g_autofree char *empty = NULL;
    /* Without .nojekyll, GitHub Pages would run the site through Jekyll. */
    if (!tc_workshop_git(git, NULL, error, "add", "--all", "--force", "--", ".",
                         ":!*" TC_STAGED_SUFFIX, ":!*" TC_STAGED_SUFFIX "/*", NULL) ||
        !tc_workshop_git(git, &empty, error, "hash-object", "-w", "--stdin", NULL) ||
        !stage_blob(push, empty, ".nojekyll", error))
        return false;
    g_autofree char *own_domain = g_build_filename(git->config->site_folder, "CNAME", NULL);
    g_autofree char *domain = NULL;
    if (push->tip && !g_file_test(own_domain, G_FILE_TEST_EXISTS) &&
        tc_workshop_git(git, &domain, NULL, "rev-parse", "--verify", TIP_REF ":CNAME", NULL) &&
        !stage_blob(push, domain, "CNAME", error))
        return false;
    return tc_workshop_git(git, &push->tree, error, "write-tree", NULL);
}

static bool feed_is_local(const Push *push, const char *tree)
{
    return tc_workshop_git(push->git, NULL, NULL, "grep", "--quiet", "--fixed-strings",
                           "<link>" TC_LOCAL_BASE_URL, tree, "--", "feed.xml", NULL);
}

/* A forgotten --base-url would send every subscriber to localhost. */
static bool check_address(const Push *push, GError **error)
{
    g_autofree char *feed = g_strconcat(push->tip_tree, ":feed.xml", NULL);
    if (!push->tip || !feed_is_local(push, push->tree) || feed_is_local(push, push->tip_tree) ||
        !tc_workshop_git(push->git, NULL, NULL, "cat-file", "-e", feed, NULL))
        return true;
    return tc_fail_usage(
        error,
        "the feeds on %s have a public address, and these point at " TC_LOCAL_BASE_URL
        ", so nothing was pushed: set [site] base_url, and publish again",
        push->branch);
}

static bool commit_and_push(const Push *push, GError **error)
{
    const TcWorkshop *git = push->git;
    g_autofree char *message = g_strdup_printf("Publish the site\n\n" TRAILER ": %s %s",
                                               push->publication->show.id, push->tree);
    g_autofree char *commit = NULL;
    if (!tc_workshop_git(git, &commit, error, "commit-tree", push->tree, "-m", message,
                         push->parent ? "-p" : NULL, push->parent, NULL))
        return false;
    /* An empty lease means that the branch must still be absent. */
    g_autofree char *lease =
        g_strdup_printf("--force-with-lease=%s:%s", push->ref, push->tip ? push->tip : "");
    g_autofree char *refspec = g_strconcat(commit, ":", push->ref, NULL);
    if (!tc_workshop_git(git, NULL, error, "push", "--quiet", lease, "--", git->remote, refspec,
                         NULL)) {
        g_prefix_error(error, "the push to %s of %s was rejected, and nothing there changed: ",
                       push->branch, git->remote_shown);
        return false;
    }
    /* Old audio must not pile up here either. */
    return tc_workshop_git(git, NULL, error, "update-ref", "--no-create-reflog", TIP_REF, commit,
                           NULL) &&
           tc_workshop_git(git, NULL, error, "prune", NULL);
}

char *tc_pages_push(const TcPublication *publication, GError **error)
{
    const TcConfig *config = publication->config;
    const char *branch = config->deploy.branch ? config->deploy.branch : TC_DEFAULT_PAGES_BRANCH;
    branch += g_str_has_prefix(branch, "refs/heads/") ? strlen("refs/heads/") : 0;
    g_auto(Push) push = {.publication = publication,
                         .git = tc_workshop_open(config, error),
                         .branch = branch,
                         .ref = g_strconcat("refs/heads/", branch, NULL)};
    if (!push.git || !check_branch(&push, error) || !fetch_tip(&push, error) ||
        (push.tip && !choose_parent(&push, error)) || !write_tree(&push, error) ||
        !check_address(&push, error))
        return NULL;
    const char *remote = push.git->remote_shown;
    if (g_strcmp0(push.tree, push.tip_tree) == 0)
        return g_strdup_printf("Nothing to deploy: %s of %s is up to date.", branch, remote);
    if (config->dry_run)
        return g_strdup_printf("The site would be pushed to %s of %s.", branch, remote);
    return commit_and_push(&push, error) ? g_strdup_printf("Deployed to %s of %s.", branch, remote)
                                         : NULL;
}
