#include "deploy/live.h"
#include "base/error.h"
#include "base/file.h"
#include "content/parts.h"
#include "content/recording.h"
#include "deploy/cargo.h"
#include "deploy/deploy.h"
#include <string.h>

#define TRAILER_FIELD(key) ",%(trailers:key=" key ",valueonly,separator=%x20)"

/* Of a line of the log. */
enum { COMMIT, TREE, PARENTS, MARK, STANDING, PREFIX, FIELD_COUNT };

static bool check_branch(const TcLive *live, const TcWorkshop *git,
                         const TcPublication *publication, GError **error)
{
    bool is_trunk = false;
    for (guint i = 0; i < tc_repository_count(publication); i++) {
        const TcPublication *repository = tc_repository_at(publication, i);
        is_trunk |= g_strcmp0(live->branch, repository->show.branch) == 0 ||
                    g_strcmp0(live->branch, repository->config->source.branch) == 0;
    }
    if (is_trunk)
        return tc_fail_usage(error,
                             "\"%s\" is the trunk itself; set [deploy] branch to another, such "
                             "as " TC_DEFAULT_PAGES_BRANCH,
                             live->branch);
    return tc_workshop_git(git, NULL, NULL, "check-ref-format", live->pages.name, NULL) ||
           tc_fail_usage(error, "[deploy] branch: \"%s\" is no name for a branch", live->branch);
}

static bool fetch_ref(TcLiveRef *ref, const TcWorkshop *git, const char *listed, GError **error)
{
    g_autofree char *line_end = g_strconcat("\t", ref->name, NULL);
    if (!strstr(listed, line_end))
        return true;
    g_autofree char *refspec = g_strconcat("+", ref->name, ":", ref->copy, NULL);
    g_autofree char *tree = g_strconcat(ref->copy, "^{tree}", NULL);
    return tc_workshop_git(git, NULL, error, "fetch", "--quiet", "--no-tags", "--", git->remote,
                           refspec, NULL) &&
           tc_workshop_git(git, &ref->commit, error, "rev-parse", ref->copy, NULL) &&
           tc_workshop_git(git, &ref->tree, error, "rev-parse", tree, NULL);
}

static bool holds_a_site(const TcLive *live, const TcWorkshop *git, const char *prefix)
{
    g_autofree char *list = g_strconcat(live->pages.tree, ":", prefix, TC_SITE_LIST, NULL);
    return tc_workshop_git(git, NULL, NULL, "cat-file", "-e", list, NULL);
}

/* In our place, others may have changed only what a host's own settings page does. */
static bool check_others_work(const TcLive *live, const TcWorkshop *git, const char *our_tree,
                              GError **error)
{
    g_autofree char *paths = NULL;
    if (!tc_workshop_git(git, &paths, error, "diff-tree", "-r", "--name-only", "--diff-filter=d",
                         our_tree, live->pages.tree, "--", ":!CNAME", ":!.nojekyll",
                         *live->prefix ? git->config->deploy.folder : NULL, NULL))
        return false;
    return !*paths ||
           tc_fail(error,
                   "the branch %s of %s holds someone else's work, such as %.*s, and was left "
                   "alone. To publish beside it, set [deploy] folder to a new one, such as news; "
                   "or set [deploy] remote to a repository of the site's own",
                   live->branch, git->remote_shown, (int)strcspn(paths, "\n"), paths);
}

/* Our own last commit is replaced, so that retired audio leaves the history. Another's is kept. */
static bool follow_our_commit(TcLive *live, const TcWorkshop *git, char **fields, GError **error)
{
    live->standing = g_strdup(fields[STANDING]);
    bool is_tip = g_str_equal(fields[COMMIT], live->pages.commit);
    const char *parent = is_tip ? fields[PARENTS] : live->pages.commit;
    live->parent = *parent ? g_strdup(parent) : NULL;
    if (g_str_equal(fields[PREFIX], live->prefix))
        return check_others_work(live, git, fields[TREE], error);
    if (holds_a_site(live, git, fields[PREFIX]))
        return tc_fail(error,
                       "the site is in /%s of the branch %s, where no correction would reach it "
                       "any more; delete it there before you change [deploy] folder",
                       fields[PREFIX], live->branch);
    return check_others_work(live, git, live->empty_tree, error);
}

static bool find_our_commit(TcLive *live, const TcWorkshop *git, const char *show_id,
                            GError **error)
{
    g_autofree char *log = NULL;
    if (!tc_workshop_git(git, &log, error, "log", "--first-parent", "--max-count=100",
                         "--grep=^" TC_SITE_TRAILER,
                         "--format=%H,%T,%P" TRAILER_FIELD(TC_SITE_TRAILER)
                             TRAILER_FIELD(TC_RECORD_TRAILER) TRAILER_FIELD(TC_FOLDER_TRAILER),
                         live->pages.commit, "--", NULL))
        return false;
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ",", FIELD_COUNT);
        if (g_strv_length(fields) < FIELD_COUNT)
            continue;
        g_autofree char *our_mark = g_strjoin(" ", show_id, fields[TREE], NULL);
        if (g_str_equal(fields[MARK], our_mark) && !strchr(fields[PARENTS], ' '))
            return follow_our_commit(live, git, fields, error);
    }
    live->parent = g_strdup(live->pages.commit);
    /* Whoever shares the branch may have squashed its history. */
    return (*live->prefix && holds_a_site(live, git, live->prefix)) ||
           check_others_work(live, git, live->empty_tree, error);
}

bool tc_live_fetch(TcLive *live, TcWorkshop *git, const TcPublication *publication, GError **error)
{
    const TcConfig *config = publication->config;
    const char *branch = config->deploy.branch ? config->deploy.branch : TC_DEFAULT_PAGES_BRANCH;
    live->branch = branch + (g_str_has_prefix(branch, "refs/heads/") ? strlen("refs/heads/") : 0);
    live->prefix =
        config->deploy.folder ? g_strconcat(config->deploy.folder, "/", NULL) : g_strdup("");
    live->pages =
        (TcLiveRef){.name = g_strconcat("refs/heads/", live->branch, NULL), .copy = "refs/pages"};
    live->audio = (TcLiveRef){.name = g_strconcat(TC_AUDIO_REF "/", live->branch, NULL),
                              .copy = "refs/audio"};
    if (!check_branch(live, git, publication, error))
        return false;
    g_autofree char *listed = NULL;
    if (!tc_workshop_git(git, &listed, error, "ls-remote", "--", git->remote, live->pages.name,
                         live->audio.name, "HEAD", NULL) ||
        !tc_workshop_adopt_hash(git, listed, error) ||
        !fetch_ref(&live->pages, git, listed, error) ||
        !fetch_ref(&live->audio, git, listed, error)) {
        g_prefix_error(error, "cannot reach %s: ", git->remote_shown);
        return false;
    }
    live->empty_tree = tc_git_empty_tree(git->hash);
    return !live->pages.commit || find_our_commit(live, git, publication->show.id, error);
}

static void clear_ref(TcLiveRef *ref)
{
    g_free(ref->name);
    g_free(ref->commit);
    g_free(ref->tree);
}

void tc_live_clear(TcLive *live)
{
    clear_ref(&live->pages);
    clear_ref(&live->audio);
    g_free(live->prefix);
    g_free(live->standing);
    g_free(live->parent);
}

char *tc_live_file(const TcLive *live, const char *path)
{
    const char *tree = live->pages.tree ? live->pages.tree : live->empty_tree;
    if (live->audio.tree && tc_cargo_is_mp3(path))
        tree = live->audio.tree;
    return g_strconcat(tree, ":", live->prefix, path, NULL);
}

static bool recover_take(const TcLive *live, const TcWorkshop *git, const char *key, GError **error)
{
    const char *site_folder = git->config->site_folder;
    g_autofree char *mp3 = tc_take_path(site_folder, key, TC_AUDIO_MP3);
    if (g_file_test(mp3, G_FILE_TEST_EXISTS) && !tc_take_is_ours(site_folder, key))
        return true;
    for (const char *const *ending = tc_audio_endings; *ending; ending++) {
        g_autofree char *file = g_strconcat(TC_AUDIO_FOLDER "/", key, *ending, NULL);
        g_autofree char *name = tc_live_file(live, file);
        g_autoptr(GString) bytes =
            tc_workshop_pipe(git, (const char *[]){"cat-file", "blob", name, NULL}, NULL, NULL);
        if (!bytes)
            return true;
        g_autofree char *path = tc_take_path(site_folder, key, *ending);
        if (!tc_file_write(path, bytes->str, (gssize)bytes->len, NULL, error))
            return false;
    }
    return true;
}

bool tc_live_recover_audio(const TcLive *live, const TcWorkshop *git,
                           const TcPublication *publication, GError **error)
{
    if (!live->pages.commit)
        return true;
    g_autoptr(GHashTable) whole = tc_recordings_load(publication, error);
    g_autoptr(GPtrArray) episodes = tc_recording_episodes(publication);
    for (guint i = 0; whole && i < episodes->len; i++) {
        const char *key = ((const TcEntry *)episodes->pdata[i])->key;
        if (!g_hash_table_contains(whole, key) && !recover_take(live, git, key, error))
            return false;
    }
    return whole != NULL;
}
