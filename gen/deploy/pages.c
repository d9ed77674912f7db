#include "deploy/pages.h"
#include "base/error.h"
#include "base/notice.h"
#include "deploy/audience.h"
#include "deploy/live.h"
#include "deploy/standing.h"
#include <string.h>

#define MEGABYTE 1000000
/* GitHub Pages holds 1 GB, and a daily episode adds up to 7 MB. */
#define NEARLY_FULL_MB 800
#define HEAVY_AUDIO_MB 50

struct TcPages {
    const TcPublication *publication;
    TcWorkshop *git;
    TcLive live;
    char *standing;
    char *tree, *audio_tree; /* to be pushed; the second is NULL unless audio is kept apart */
};

static bool check_standing(const TcPages *pages, GError **error)
{
    const TcLive *live = &pages->live;
    const char *loss = live->standing && !pages->publication->config->deploy.replaces
                           ? tc_standing_loss(pages->publication, pages->standing, live->standing)
                           : NULL;
    return !loss ||
           tc_fail(error,
                   "this record is not the one that %s of %s was made from, or is behind it: the "
                   "site would lose %s, so nothing was pushed. Get that content/ (\"git pull\", or "
                   "a copy from where it was deployed; the daily job's is on the branch "
                   "trunkcast-content) and publish again. \"trunkcast deploy --replace\" accepts "
                   "the loss",
                   live->branch, pages->git->remote_shown, loss);
}

static bool check_audience(const TcPages *pages, GError **error)
{
    g_autofree char *address = NULL;
    return tc_workshop_git(pages->git, &address, error, "ls-remote", "--get-url", "--",
                           pages->git->remote, NULL) &&
           tc_audience_check(pages->publication, address, pages->live.standing != NULL, error);
}

TcPages *tc_pages_open(const TcPublication *publication, GError **error)
{
    g_autoptr(TcPages) pages = g_new0(TcPages, 1);
    pages->publication = publication;
    bool sound = (pages->standing = tc_standing_of(publication, error)) &&
                 (pages->git = tc_workshop_open(publication->config, error)) &&
                 tc_live_fetch(&pages->live, pages->git, publication, error) &&
                 check_standing(pages, error) && check_audience(pages, error) &&
                 (publication->config->dry_run ||
                  tc_live_recover_audio(&pages->live, pages->git, publication, error));
    return sound ? g_steal_pointer(&pages) : NULL;
}

void tc_pages_free(TcPages *pages)
{
    if (!pages)
        return;
    tc_workshop_free(pages->git);
    tc_live_clear(&pages->live);
    g_free(pages->standing);
    g_free(pages->tree);
    g_free(pages->audio_tree);
    g_free(pages);
}

/* Makes the index hold these files of site/, a line for each, and no other. */
static bool stage_files(const TcWorkshop *git, const char *lines, GError **error)
{
    if (!tc_workshop_git(git, NULL, error, "read-tree", "--empty", NULL))
        return false;
    g_autoptr(GString) said = tc_workshop_pipe(
        git, (const char *[]){"update-index", "--add", "--stdin", NULL}, lines, error);
    return said != NULL;
}

static bool stage_blob(const TcWorkshop *git, const char *blob, const char *path, GError **error)
{
    return tc_workshop_git(git, NULL, error, "update-index", "--add", "--cacheinfo", "100644", blob,
                           path, NULL);
}

/* What a host needs at the top. Without .nojekyll, GitHub Pages would run the site through Jekyll.
 */
static bool stage_host_files(const TcPages *pages, GError **error)
{
    const TcWorkshop *git = pages->git;
    g_autofree char *own_domain = g_build_filename(git->config->site_folder, "CNAME", NULL);
    g_autofree char *live_domain = tc_live_file(&pages->live, "CNAME");
    g_autofree char *empty = NULL;
    g_autofree char *domain = NULL;
    if (!g_file_test(own_domain, G_FILE_TEST_EXISTS))
        tc_workshop_git(git, &domain, NULL, "rev-parse", "--verify", live_domain, NULL);
    return tc_workshop_git(git, &empty, error, "hash-object", "-w", "--stdin", NULL) &&
           stage_blob(git, empty, ".nojekyll", error) &&
           (!domain || stage_blob(git, domain, "CNAME", error));
}

/* The index as a tree: with `[deploy] folder`, as that folder of `base`, which may be NULL. */
static bool write_tree(const TcPages *pages, const char *base, char **tree, GError **error)
{
    const TcWorkshop *git = pages->git;
    if (!*pages->live.prefix)
        return tc_workshop_git(git, tree, error, "write-tree", NULL);
    g_autofree char *own = NULL;
    g_autofree char *prefix = g_strconcat("--prefix=", pages->live.prefix, NULL);
    return tc_workshop_git(git, &own, error, "write-tree", NULL) &&
           tc_workshop_git(git, NULL, error, "read-tree", base ? base : "--empty", NULL) &&
           tc_workshop_git(git, NULL, error, "rm", "-rfq", "--cached", "--ignore-unmatch", "--",
                           pages->live.prefix, NULL) &&
           tc_workshop_git(git, NULL, error, "read-tree", prefix, own, NULL) &&
           tc_workshop_git(git, tree, error, "write-tree", NULL);
}

static bool write_trees(TcPages *pages, const TcCargo *cargo, GError **error)
{
    g_autoptr(GString) files = g_string_new(NULL);
    g_autoptr(GString) apart = g_string_new(NULL);
    for (guint i = 0; i < cargo->files->len; i++) {
        const char *file = cargo->files->pdata[i];
        bool goes_apart = pages->git->config->deploy.audio_apart && tc_cargo_is_mp3(file);
        /* The "./" keeps git from reading a name that starts with a quote as quoted. */
        g_string_append_printf(goes_apart ? apart : files, "./%s\n", file);
    }
    return stage_files(pages->git, files->str, error) &&
           (*pages->live.prefix || stage_host_files(pages, error)) &&
           write_tree(pages, pages->live.pages.tree, &pages->tree, error) &&
           (apart->len == 0 || (stage_files(pages->git, apart->str, error) &&
                                write_tree(pages, NULL, &pages->audio_tree, error)));
}

char *tc_pages_read(const TcPages *pages, const char *path)
{
    g_autofree char *name = tc_live_file(&pages->live, path);
    char *text = NULL;
    tc_workshop_git(pages->git, &text, NULL, "cat-file", "blob", name, NULL);
    return text;
}

static void warn_of_size(const TcPages *pages, const TcCargo *cargo)
{
    const TcConfig *config = pages->git->config;
    int all_mb = (int)(cargo->bytes / MEGABYTE), audio_mb = (int)(cargo->mp3_bytes / MEGABYTE);
    if (all_mb >= NEARLY_FULL_MB)
        tc_warn("the site has %d MB, %d of them audio, and GitHub Pages stops deploying at 1,000. "
                "Lower [podcast] keep, or set [site] keep to drop old commits' pages",
                all_mb, audio_mb);
    if (audio_mb >= HEAVY_AUDIO_MB && !pages->audio_tree && !config->deploy.remote)
        tc_warn("%s has %d MB of audio, which every clone of the repository fetches. Set [deploy] "
                "remote to a repository of the site's own, or lower [podcast] keep",
                pages->live.branch, audio_mb);
}

static char *commit_tree(const TcWorkshop *git, const char *tree, const char *parent,
                         const char *message, GError **error)
{
    const char *argv[] = {"commit-tree", tree, parent ? "-p" : NULL, parent, NULL};
    GString *commit = tc_workshop_pipe(git, argv, message, error);
    return commit ? g_strchomp(g_string_free(commit, FALSE)) : NULL;
}

/* Moves `ref` to `commit`, or deletes it for NULL, unless somebody else has moved it meanwhile. */
static bool push_ref(const TcWorkshop *git, const TcLiveRef *ref, const char *commit,
                     GError **error)
{
    g_autofree char *lease =
        g_strdup_printf("--force-with-lease=%s:%s", ref->name, ref->commit ? ref->commit : "");
    g_autofree char *refspec = g_strconcat(commit ? commit : "", ":", ref->name, NULL);
    if (!tc_workshop_git(git, NULL, error, "push", "--quiet", lease, "--", git->remote, refspec,
                         NULL)) {
        g_prefix_error(error,
                       "the push to %s of %s was rejected, and nothing there changed: ", ref->name,
                       git->remote_shown);
        return false;
    }
    return tc_workshop_git(git, NULL, error, "update-ref", commit ? "--no-create-reflog" : "-d",
                           ref->copy, commit, NULL);
}

static bool push_pages(const TcPages *pages, GError **error)
{
    const TcLive *live = &pages->live;
    g_autofree char *message = g_strdup_printf(
        "Publish the site\n\n" TC_SITE_TRAILER ": %s %s\n" TC_RECORD_TRAILER ": %s\n%s%s",
        pages->publication->show.id, pages->tree, pages->standing,
        *live->prefix ? TC_FOLDER_TRAILER ": " : "", live->prefix);
    g_autofree char *commit = commit_tree(pages->git, pages->tree, live->parent, message, error);
    return commit && push_ref(pages->git, &live->pages, commit, error);
}

static bool push_audio(const TcPages *pages, GError **error)
{
    g_autofree char *commit = NULL;
    if (pages->audio_tree &&
        !(commit = commit_tree(pages->git, pages->audio_tree, NULL, "Keep the audio\n", error)))
        return false;
    return push_ref(pages->git, &pages->live.audio, commit, error);
}

char *tc_pages_push(TcPages *pages, const TcCargo *cargo, GError **error)
{
    const TcLive *live = &pages->live;
    const char *remote = pages->git->remote_shown;
    if (!write_trees(pages, cargo, error))
        return NULL;
    bool pages_differ = g_strcmp0(pages->tree, live->pages.tree) != 0 ||
                        g_strcmp0(pages->standing, live->standing) != 0;
    bool audio_differs = g_strcmp0(pages->audio_tree, live->audio.tree) != 0;
    bool differs = pages_differ || audio_differs;
    if (differs)
        warn_of_size(pages, cargo);
    if (differs && pages->git->config->dry_run)
        return g_strdup_printf("The site would be pushed to %s of %s.", live->branch, remote);
    /* The branch's lease decides a race, so it goes first. Old audio must not pile up here. */
    if ((pages_differ && !push_pages(pages, error)) ||
        (audio_differs && !push_audio(pages, error)) ||
        (differs && !tc_workshop_git(pages->git, NULL, error, "prune", NULL)) ||
        (!pages->git->config->dry_run &&
         !tc_standing_note_deployed(pages->publication, pages->standing, error)))
        return NULL;
    return g_strdup_printf(differs ? "Deployed to %s of %s."
                                   : "Nothing to deploy: %s of %s is up to date.",
                           live->branch, remote);
}
