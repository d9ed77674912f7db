#include "content/publication.h"
#include "base/error.h"
#include "base/file.h"
#include "base/notice.h"
#include "base/own_files.h"
#include "base/zone.h"
#include "content/parts.h"
#include "content/telling.h"
#include "record/reference.h"
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* Long enough for the children of a killed run to follow it. */
#define LOCK_TRIES 40
#define LOCK_PAUSE_US 50000

/* The folder itself is locked: that needs no file, and survives a deleted cache. */
static bool take_lock(TcPublication *publication, GError **error)
{
    const char *folder = publication->config->folder;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return tc_fail_errno(error, "make the folder", folder);
    publication->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (publication->lock < 0)
        return tc_fail_errno(error, "open the folder", folder);
    for (int i = 0; i < LOCK_TRIES; i++) {
        if (flock(publication->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return true;
        g_usleep(LOCK_PAUSE_US);
    }
    return tc_fail(
        error, "another trunkcast is at work in %s and holds its lock; wait for it to end", folder);
}

static bool refuse_foreign(const char *folder, const char *file, GError **error)
{
    return tc_fail_usage(error,
                         "%s is not trunkcast's: it holds %s. Publish into another folder with "
                         "-C DIR, or move this one away",
                         folder, file);
}

static bool check_site_is_ours(const TcConfig *config, GError **error)
{
    g_autofree char *list = g_build_filename(config->site_folder, TC_SITE_LIST, NULL);
    if (g_file_test(list, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GPtrArray) files = tc_file_list(config->site_folder, error);
    for (guint i = 0; files && i < files->len; i++) {
        const char *file = files->pdata[i];
        if (*file != '.' && !g_str_equal(file, "CNAME") && !g_str_has_prefix(file, "audio/"))
            return refuse_foreign(config->site_folder, file, error);
    }
    return files != NULL;
}

/* Before its first run, content/ may hold pages of the user's own, and what is left of a record. */
static bool check_content_is_ours(const TcConfig *config, GError **error)
{
    g_autoptr(GPtrArray) files = tc_file_list(config->content_folder, error);
    for (guint i = 0; files && i < files->len; i++) {
        const char *file = files->pdata[i];
        g_autofree char *meant = tc_file_meant_name(file);
        bool known = tc_is_own_file(file) || *file == '.' ||
                     g_str_has_suffix(file, TC_STAGED_SUFFIX) ||
                     (tc_page_ending(meant) && !strchr(file, '/') && *file != '_');
        if (!known)
            return refuse_foreign(config->content_folder, file, error);
    }
    return files != NULL;
}

static bool make_cache_folder(const TcConfig *config, GError **error)
{
    g_autofree char *ignore = g_build_filename(config->cache_folder, ".gitignore", NULL);
    return tc_file_write(ignore, "*\n", -1, NULL, error);
}

static bool name_zone(TcShow *show, const char *typed, GError **error)
{
    g_autofree char *meant = tc_zone_meant(typed);
    if (g_strcmp0(show->timezone, typed) == 0) {
        /* Release 1.0.0 recorded UTC+3 as it was typed, and so counted its days in the west. */
        if (g_ascii_isalpha(*typed) && meant && !g_ascii_isalpha(*meant))
            tc_warn("this publication has counted its days with %s as %c%s, and keeps them so; "
                    "leave the zone unset to hear no more of it",
                    typed, *meant == '+' ? '-' : '+', meant + 1);
        return true;
    }
    if (!meant)
        return tc_fail_usage(error,
                             "the time zone \"%s\" could be east or west of UTC; give a place, "
                             "such as Europe/Berlin, or an offset, such as UTC+1",
                             typed);
    if (!show->timezone)
        show->timezone = g_strdup(meant);
    return g_str_equal(show->timezone, meant) ||
           tc_fail_usage(error,
                         "this publication's days are in the time zone %s, not %s. Keep that "
                         "zone, or start a new publication with -C DIR",
                         show->timezone, typed);
}

static bool settle_zone(TcPublication *publication, GError **error)
{
    TcShow *show = &publication->show;
    const char *typed = publication->config->source.timezone;
    if ((typed || !show->timezone) && !name_zone(show, typed ? typed : "UTC", error))
        return false;
    publication->zone = g_time_zone_new_identifier(show->timezone);
    if (!publication->zone)
        return tc_fail_usage(error,
                             "content/" TC_SHOW_FILE ": unknown time zone \"%s\"; install tzdata",
                             show->timezone);
    publication->today = tc_day_of(publication->config->now, publication->zone);
    return true;
}

static char *content_file(const TcPublication *publication, const char *name)
{
    return g_build_filename(publication->config->content_folder, name, NULL);
}

char *tc_publication_memo_path(const TcConfig *config)
{
    return g_build_filename(config->cache_folder, "catalog", NULL);
}

static bool load_rules(TcPublication *publication, GError **error)
{
    g_autofree char *path = content_file(publication, TC_REDACTIONS_FILE);
    publication->redactions = tc_redactions_load(path, error);
    return publication->redactions && tc_publication_load_holds(publication, error);
}

TcPublication *tc_publication_open(const TcConfig *config, TcOpenMode mode, GError **error)
{
    g_autoptr(TcPublication) publication = g_new0(TcPublication, 1);
    publication->config = config;
    publication->lock = -1;
    bool writable = mode == TC_OPEN_WRITE;
    g_autofree char *show_path = content_file(publication, TC_SHOW_FILE);
    if ((writable && !take_lock(publication, error)) ||
        !tc_show_load(&publication->show, show_path, error) || !settle_zone(publication, error))
        return NULL;
    bool is_new = !publication->show.id;
    if (writable && ((is_new && !check_content_is_ours(config, error)) ||
                     !check_site_is_ours(config, error) || !make_cache_folder(config, error)))
        return NULL;

    if (!load_rules(publication, error))
        return NULL;
    /* To a command that only reads, a content/ without a show is somebody else's. */
    const char *content_folder = is_new && !writable ? NULL : config->content_folder;
    g_autofree char *memo_path = tc_publication_memo_path(config);
    publication->catalog =
        tc_catalog_open(content_folder, memo_path, writable, config->jobs, error);
    if (!publication->catalog || !tc_parts_open(publication, error) ||
        !tc_catalog_judge(publication->catalog, publication->holds, error))
        return NULL;
    if (config->dry_run)
        tc_catalog_rehearse(publication->catalog);
    return g_steal_pointer(&publication);
}

void tc_publication_free(TcPublication *publication)
{
    if (!publication)
        return;
    g_clear_pointer(&publication->parts, g_ptr_array_unref);
    g_clear_pointer(&publication->unseated, g_ptr_array_unref);
    tc_catalog_free(publication->catalog);
    tc_holds_free(publication->holds);
    tc_redactions_free(publication->redactions);
    g_clear_pointer(&publication->zone, g_time_zone_unref);
    tc_show_clear(&publication->show);
    if (publication->lock >= 0)
        close(publication->lock);
    g_free(publication);
}

static bool save_holds(TcPublication *publication, GError **error)
{
    g_autoptr(cJSON) holds = tc_holds_to_json(publication->holds);
    g_autofree char *text = holds ? tc_json_print_pretty(holds) : NULL;
    return tc_catalog_put_text(publication->catalog, TC_HOLDS_FILE, text, NULL, error);
}

/* Release 1.0.0 knows neither holds nor hashes of SHA-256. */
static bool is_misread(const TcPublication *publication)
{
    g_autoptr(GPtrArray) pages = tc_catalog_list(publication->catalog, TC_PAGE_COMMIT);
    return publication->holds->list->len > 0 ||
           (pages->len > 0 && strlen(((const TcEntry *)pages->pdata[0])->key) == TC_SHA256_DIGITS);
}

bool tc_publication_save(TcPublication *publication, GError **error)
{
    if (publication->part.whole)
        return save_holds(publication, error);
    tc_parts_record(publication);
    g_autofree char *text = tc_show_print(&publication->show, is_misread(publication));
    if (text && !tc_catalog_put_text(publication->catalog, TC_SHOW_FILE, text, NULL, error))
        return false;
    for (guint i = 0; i < tc_repository_count(publication); i++)
        if (!save_holds(tc_repository_at(publication, i), error))
            return false;
    return true;
}

bool tc_publication_save_redactions(TcPublication *publication, GError **error)
{
    g_autofree char *text = tc_redactions_print(publication->redactions);
    return tc_catalog_put_text(publication->catalog, TC_REDACTIONS_FILE, text, NULL, error);
}

bool tc_publication_may_tell(const TcPublication *publication, const char *sha)
{
    return tc_may_tell(publication->holds, sha,
                       tc_catalog_find(publication->catalog, TC_PAGE_COMMIT, sha));
}

bool tc_publication_claim_site(const TcPublication *publication, GError **error)
{
    g_autofree char *list = g_build_filename(publication->config->site_folder, TC_SITE_LIST, NULL);
    return g_file_test(list, G_FILE_TEST_EXISTS) || tc_file_write(list, "", 0, NULL, error);
}

const char *tc_publication_title(const TcPublication *publication)
{
    const char *title = publication->config->site.title;
    return title ? title : publication->show.name ? publication->show.name : "";
}

const char *tc_publication_base_url(const TcPublication *publication)
{
    const char *url = publication->config->site.base_url;
    return url ? url : TC_LOCAL_BASE_URL;
}
