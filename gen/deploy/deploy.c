#include "deploy/deploy.h"
#include "base/error.h"
#include "base/file.h"
#include "base/notice.h"
#include "base/pattern.h"
#include "base/process.h"
#include "base/text.h"
#include "content/recording.h"
#include "deploy/pages.h"
#include "deploy/standing.h"
#include <string.h>
#include <sys/stat.h>

#define RENDER_NOTE "rendered-from"

struct TcDeploy {
    const TcPublication *publication;
    TcPages *pages; /* NULL with a command */
};

TcDeploy *tc_deploy_open(const TcPublication *publication, GError **error)
{
    const TcConfig *config = publication->config;
    if (config->deploy.command &&
        (config->deploy.branch || config->deploy.remote || config->deploy.folder)) {
        tc_fail_usage(error,
                      "[deploy] has both a command and a branch, remote or folder; keep one way");
        return NULL;
    }
    g_autoptr(TcCargo) cargo = tc_cargo_list(config, error);
    if (!cargo)
        return NULL;
    g_autoptr(TcDeploy) deploy = g_new0(TcDeploy, 1);
    deploy->publication = publication;
    if (!config->deploy.command && !(deploy->pages = tc_pages_open(publication, error)))
        return NULL;
    return g_steal_pointer(&deploy);
}

void tc_deploy_free(TcDeploy *deploy)
{
    if (!deploy)
        return;
    tc_pages_free(deploy->pages);
    g_free(deploy);
}

/* The newest episode, up to `through`, whose audio is whole, or is not. */
static const char *find_episode(const TcPublication *publication, const char *through, bool spoken)
{
    g_autoptr(GHashTable) whole = tc_recordings_load(publication, NULL);
    g_autoptr(GPtrArray) episodes = tc_recording_episodes(publication);
    for (guint i = 0; whole && i < episodes->len; i++) {
        const char *key = ((const TcEntry *)episodes->pdata[i])->key;
        if ((!through || strcmp(key, through) <= 0) && g_hash_table_contains(whole, key) == spoken)
            return key;
    }
    return NULL;
}

bool tc_deploy_needs_speech(const TcDeploy *deploy)
{
    g_autofree char *through = tc_standing_audio(deploy->publication);
    return !deploy->pages && through && !deploy->publication->config->dry_run &&
           find_episode(deploy->publication, through, false);
}

/* A digest of the record's standing, and of the size of each file of its audio. */
static char *describe_sources(const TcPublication *publication, GError **error)
{
    g_autofree char *standing = tc_standing_of(publication, error);
    if (!standing)
        return NULL;
    g_autoptr(GString) sources = g_string_new(standing);
    g_autoptr(GPtrArray) episodes = tc_recording_episodes(publication);
    for (guint i = 0; i < episodes->len; i++) {
        const TcEntry *episode = episodes->pdata[i];
        for (const char *const *ending = tc_audio_endings; *ending; ending++) {
            g_autofree char *path =
                tc_take_path(publication->config->site_folder, episode->key, *ending);
            struct stat status;
            g_string_append_printf(sources, " %" G_GINT64_FORMAT,
                                   stat(path, &status) == 0 ? (gint64)status.st_size : -1);
        }
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, sources->str, -1);
}

bool tc_deploy_note_render(const TcPublication *publication, GError **error)
{
    g_autofree char *path = g_build_filename(publication->config->cache_folder, RENDER_NOTE, NULL);
    g_autofree char *sources = describe_sources(publication, error);
    return sources && tc_file_write(path, sources, -1, NULL, error);
}

bool tc_deploy_needs_render(const TcDeploy *deploy)
{
    const TcConfig *config = deploy->publication->config;
    g_autofree char *path = g_build_filename(config->cache_folder, RENDER_NOTE, NULL);
    g_autofree char *noted = tc_file_read_text(path, NULL);
    g_autofree char *sources = describe_sources(deploy->publication, NULL);
    return !config->dry_run && (!noted || g_strcmp0(noted, sources) != 0);
}

static char *read_site_file(const TcConfig *config, const char *name)
{
    g_autofree char *path = g_build_filename(config->site_folder, name, NULL);
    return tc_file_read_text(path, NULL);
}

void tc_deploy_adopt_address(TcConfig *config)
{
    static GRegex *link;
    tc_pattern_once(&link, "<link>(https?://[^<]+/)</link>", G_REGEX_RAW);
    g_autofree char *feed = read_site_file(config, "feed.xml");
    g_autofree char *escaped = feed ? tc_pattern_capture(link, feed, 1) : NULL;
    if (!escaped || g_strcmp0(escaped, config->site.base_url) == 0)
        return;
    g_autoptr(GString) address = g_string_new(escaped);
    g_string_replace(address, "&amp;", "&", 0);
    g_free(config->site.base_url);
    config->site.base_url = g_str_equal(escaped, TC_LOCAL_BASE_URL) ? NULL : g_strdup(address->str);
}

/* A forgotten --base-url would send every subscriber to localhost. The pages branch shows whether
 * there can be any; a command's host does not. */
static bool check_address(const TcDeploy *deploy, GError **error)
{
    const TcConfig *config = deploy->publication->config;
    if (config->site.base_url)
        return true;
    g_autofree char *feed = deploy->pages ? tc_pages_read(deploy->pages, "feed.xml")
                                          : read_site_file(config, "podcast.xml");
    bool harmless = !feed || (deploy->pages ? strstr(feed, "<link>" TC_LOCAL_BASE_URL) != NULL
                                            : !strstr(feed, "<enclosure url=\"" TC_LOCAL_BASE_URL));
    return harmless || tc_fail_usage(error, "the feeds would send subscribers to " TC_LOCAL_BASE_URL
                                            ", so nothing was deployed: set [site] base_url, and "
                                            "publish again");
}

static char *run_command(const TcConfig *config, const TcCargo *cargo, GError **error)
{
    if (config->dry_run)
        return g_strdup("[deploy] command would be run.");
    g_autofree char *copy = g_build_filename(config->cache_folder, "outgoing", NULL);
    bool needs_copy = cargo->strays->len > 0;
    if (needs_copy && !tc_cargo_copy(cargo, config, copy, error))
        return NULL;
    /* The folder travels in the environment, so its name is never read as shell syntax. */
    g_autofree char *site =
        g_strconcat("TRUNKCAST_SITE=", needs_copy ? copy : config->site_folder, NULL);
    TcProcess process = {.argv = (const char *[]){"sh", "-c", config->deploy.command, NULL},
                         .folder = config->folder,
                         .env = (const char *[]){site, NULL},
                         .keeps_tokens = true};
    g_autoptr(GString) output = NULL;
    bool ran = tc_process_run(&process, &output, error);
    tc_file_remove_tree(copy, NULL);
    if (!ran) {
        g_prefix_error(error, "[deploy] command: ");
        return NULL;
    }
    g_autofree char *clean = tc_text_clean(output->str, (gssize)output->len);
    g_autofree char *said = tc_text_mask(g_strchomp(clean));
    if (*said)
        tc_info("%s", said);
    return g_strdup("Deployed by [deploy] command.");
}

char *tc_deploy_send(TcDeploy *deploy, GError **error)
{
    const TcConfig *config = deploy->publication->config;
    g_autoptr(TcCargo) cargo = tc_cargo_list(config, error);
    if (!cargo || !check_address(deploy, error))
        return NULL;
    if (cargo->strays->len > 0)
        tc_warn("what trunkcast did not write is not deployed: site/%s, %u in all. To publish a "
                "file, put it in templates/static/",
                (const char *)cargo->strays->pdata[0], cargo->strays->len);
    if (deploy->pages)
        return tc_pages_push(deploy->pages, cargo, error);
    g_autofree char *done = run_command(config, cargo, error);
    const char *newest = find_episode(deploy->publication, NULL, true);
    if (done && newest && !config->dry_run &&
        !tc_standing_note_audio(deploy->publication, newest, error))
        return NULL;
    return g_steal_pointer(&done);
}
