#include "base/error.h"
#include "base/file.h"
#include "base/own_files.h"
#include "base/remote.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/pipeline.h"
#include "cli/redact_words.h"
#include "content/parts.h"
#include "content/scrub.h"
#include "content/telling.h"
#include "message/fragments.h"
#include "pull/seating.h"
#include "pull/several.h"
#include "writer/write.h"
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char *person;
static gboolean reads_text, confirmed;

/* It must mean one commit in all of the repositories that know it. */
static char *resolve(TcPublication *publication, const char *revision, GError **error)
{
    g_autofree char *found = NULL;
    if (publication->parts && !tc_pull_seat(publication, true, error))
        return NULL;
    for (guint i = 0; i < tc_repository_count(publication); i++) {
        TcPublication *repository = tc_repository_at(publication, i);
        GError **own_error = publication->parts ? NULL : error;
        g_autoptr(TcStore) store = !publication->parts || repository->part.is_wanted
                                       ? tc_store_open(NULL, own_error)
                                       : NULL;
        g_autofree char *sha =
            store ? tc_pull_resolve(repository, store, revision, own_error) : NULL;
        if (sha && found && !g_str_equal(sha, found)) {
            tc_fail_usage(error,
                          "%s is a commit of several repositories; give its hash, or --repo NAME",
                          revision);
            return NULL;
        }
        found = found ? found : g_steal_pointer(&sha);
    }
    if (!found && publication->parts)
        tc_fail(error, "no repository that can be read has a commit %s", revision);
    return g_steal_pointer(&found);
}

/* A published hash needs no repository, which may be gone or out of reach. */
static char *find_commit(TcPublication *publication, const char *revision, GError **error)
{
    g_autofree char *hash = g_ascii_strdown(revision, -1);
    if (tc_is_whole_hash(hash, strlen(hash)) && !tc_may_tell(publication->holds, hash, NULL))
        return g_steal_pointer(&hash);
    g_autoptr(GPtrArray) entries = tc_catalog_list(publication->catalog, TC_PAGE_COMMIT);
    const char *found = NULL;
    size_t matches = 0;
    for (guint i = 0; i < entries->len && strlen(hash) >= TC_SHORT_HASH_DIGITS; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (g_str_has_prefix(entry->key, hash) && g_strcmp0(found, entry->own->key) != 0 &&
            matches++ == 0)
            found = entry->own->key;
    }
    if (matches == 1)
        return g_strdup(found);
    return resolve(publication, revision, error);
}

/* With the pages that it had under other hashes. */
static bool add_commit(TcPublication *publication, TcScrub *scrub, const char *sha, GError **error)
{
    const char *newest = tc_catalog_successor(publication->catalog, sha);
    g_autoptr(GPtrArray) entries = tc_catalog_list(publication->catalog, TC_PAGE_COMMIT);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (g_strcmp0(entry->twin, newest) == 0 && !tc_scrub_add_commit(scrub, entry->key, error))
            return false;
    }
    return tc_scrub_add_commit(scrub, newest, error);
}

static bool add_everywhere(TcPublication *publication, TcScrub *scrub, const char *sha,
                           GError **error)
{
    for (guint i = 0; i < tc_repository_count(publication); i++) {
        g_autofree char *reference =
            tc_reference_new(sha, tc_repository_mark(tc_repository_at(publication, i)));
        if (!add_commit(publication, scrub, reference, error))
            return false;
    }
    return true;
}

static void show_plan(TcCatalog *catalog, GHashTable *edited)
{
    g_autoptr(GPtrArray) plan = tc_catalog_plan(catalog);
    tc_printf("%u of the files in content/ will change, and with them their pages, feeds, search "
              "entries and audio:\n",
              plan->len);
    for (guint i = 0; i < plan->len; i++) {
        const TcPlannedFile *file = plan->pdata[i];
        tc_printf("  %s content/%s%s\n",
                  !file->text    ? "delete"
                  : file->is_new ? "write"
                                 : "change",
                  file->path,
                  file->text && g_hash_table_contains(edited, file->path)
                      ? " (a person wrote in it: read it afterwards)"
                      : "");
    }
}

static GHashTable *edited_paths(TcCatalog *catalog)
{
    GHashTable *paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) entries = tc_catalog_entries(catalog);
    for (guint i = 0; i < entries->len; i++)
        if (((const TcEntry *)entries->pdata[i])->edited)
            g_hash_table_add(paths, (char *)((const TcEntry *)entries->pdata[i])->path);
    return paths;
}

static bool confirm(GError **error)
{
    if (confirmed || !isatty(STDIN_FILENO))
        return true;
    tc_print("Go on? This cannot be undone. [y/N] ");
    fflush(stdout);
    char answer[16];
    return (fgets(answer, sizeof answer, stdin) && g_ascii_tolower(*answer) == 'y') ||
           tc_fail(error, "nothing was changed");
}

/* Whether a page that stays may have one of the commit's lines, or its subject, in a hunk. */
static bool shares_files_with_later(TcCatalog *catalog, const TcEntry *own)
{
    g_autoptr(GPtrArray) entries = tc_catalog_list(catalog, TC_PAGE_COMMIT);
    for (guint i = entries->len; own && i-- > 0 && entries->pdata[i] != own;)
        for (const char *const *path = ((const TcEntry *)entries->pdata[i])->paths; *path; path++)
            if (g_strv_contains(own->paths, *path) || tc_path_may_bring_words(*path))
                return true;
    return false;
}

/* By what the record alone knows of the commit. Returns whether that falls short. */
static bool hold_unread(TcPublication *repository, const char *sha)
{
    const TcEntry *page = tc_catalog_find(repository->catalog, TC_PAGE_COMMIT, sha);
    if (page && !tc_holds_find(repository->holds, TC_HELD_REDACTED, TC_MARK_COMMIT, sha))
        tc_holds_mark_page(repository->holds, tc_holds_add(repository->holds, TC_HELD_REDACTED),
                           page);
    return shares_files_with_later(repository->catalog, page);
}

/* Episodes and reports read better composed again than with a passage cut out. Sets `*needs_repo`
 * if later hunks could not be checked for the commit's lines. */
static bool compose_again(TcPublication *publication, const char *sha, bool *needs_repo,
                          GError **error)
{
    g_autoptr(TcStore) store = tc_store_open(NULL, error);
    g_autoptr(GError) unread = NULL;
    if (store && !tc_pull_all(publication, store, &unread)) {
        tc_info("Going on with the record alone, because %s", unread->message);
        tc_store_free(store);
        store = tc_store_open_empty(error);
    }
    for (guint i = 0; i < tc_repository_count(publication); i++) {
        TcPublication *repository = tc_repository_at(publication, i);
        if (unread || (publication->parts && !repository->part.is_read))
            *needs_repo |= hold_unread(repository, sha);
    }
    TcWriteSummary summary = {0};
    return store && tc_catalog_judge(publication->catalog, publication->holds, error) &&
           tc_write(publication, store, &summary, error);
}

typedef struct {
    GPtrArray *unfound; /* char: what matches nothing */
    bool needs_repo;
} Shortfall;

/* Makes every change in memory, so that the plan is all that will happen. */
static bool rehearse(TcPublication *publication, const char *revision, Shortfall *shortfall,
                     GError **error)
{
    tc_catalog_rehearse(publication->catalog);
    g_autoptr(TcScrub) scrub = tc_scrub_new(publication, error);
    g_autofree char *sha = scrub && revision ? find_commit(publication, revision, error) : NULL;
    bool added =
        scrub && (revision ? sha && add_everywhere(publication, scrub, sha, error)
                  : person ? tc_redact_person(publication, person, shortfall->unfound, error)
                           : tc_redact_input(publication, shortfall->unfound, error));
    tc_redactions_set_unfinished(publication->redactions, true);
    return added && tc_publication_save_redactions(publication, error) &&
           (!sha || compose_again(publication, sha, &shortfall->needs_repo, error)) &&
           tc_scrub_run(scrub, error);
}

static bool redact_content(TcConfig *config, const char *revision, Shortfall *shortfall,
                           GError **error)
{
    config->mends_only = config->offline = true;
    g_autoptr(TcPublication) publication = tc_pipeline_open(config, TC_OPEN_WRITE, error);
    g_autoptr(GHashTable) edited = publication ? edited_paths(publication->catalog) : NULL;
    if (!publication || !rehearse(publication, revision, shortfall, error))
        return false;
    show_plan(publication->catalog, edited);
    return config->dry_run || (confirm(error) && tc_file_remove_tree(config->cache_folder, error) &&
                               tc_catalog_carry_out(publication->catalog, error));
}

static bool rebuild_site(const TcConfig *config, bool is_finished, GError **error)
{
    g_autoptr(TcPublication) publication = tc_pipeline_open(config, TC_OPEN_WRITE, error);
    if (!publication || !tc_pipeline_remember_repo(publication, error))
        return false;
    TcOutcome outcome = {0};
    bool has_site = g_file_test(config->site_folder, G_FILE_TEST_IS_DIR);
    bool is_whole = !has_site ||
                    tc_pipeline_run(publication, TC_STAGE_SPEAK | TC_STAGE_RENDER, &outcome, error);
    /* A site that lacks some audio holds nothing that it should not. */
    tc_redactions_set_unfinished(publication->redactions,
                                 !is_finished || (has_site && !outcome.rendered));
    return tc_publication_save_redactions(publication, is_whole ? error : NULL) && is_whole;
}

static void say_what_remains(const TcConfig *config, bool needs_repo)
{
    g_autofree char *repo =
        config->source.repo ? tc_url_without_credentials(config->source.repo) : NULL;
    tc_printf(
        "%s Commit content/" TC_REDACTIONS_FILE " with the rest: it holds hashes, not the text.\n"
        "These git histories still hold it:\n"
        "  - the repository itself%s%s, and every clone of it\n"
        "  - the history of content/, wherever that is committed\n"
        "  - the pages branch, until \"trunkcast deploy\" replaces its commit; after that, any\n"
        "    deploy that lies beneath a commit of somebody else's\n"
        "Readers' feeds and players keep what they have fetched. If it was a secret, revoke it.\n",
        needs_repo ? "It is out of everything but the hunks of later commits, which only the "
                     "repository can\ncheck. The next \"trunkcast publish\" does, and until then "
                     "nothing is deployed.\n"
                   : "Redacted.",
        repo ? ", " : "", repo ? repo : "");
}

static bool run(TcConfig *config, char **operands, GError **error)
{
    if ((operands[0] != NULL) + (person != NULL) + (reads_text != FALSE) != 1)
        return tc_fail_usage(
            error, "give one of REV, --person NAME and --text (which reads standard input)");
    g_autoptr(GPtrArray) unfound = g_ptr_array_new_with_free_func(g_free);
    Shortfall shortfall = {unfound, false};
    if (!redact_content(config, operands[0], &shortfall, error))
        return false;
    if (!config->dry_run && !rebuild_site(config, !shortfall.needs_repo, error)) {
        g_prefix_error(error, "content/ is redacted, but site/ is not finished: ");
        return false;
    }
    if (unfound->len > 0) {
        g_ptr_array_add(unfound, NULL);
        g_autofree char *what = g_strjoinv(" or ", (char **)unfound->pdata);
        return tc_fail(
            error, "nothing in content/ matches %s: check it against a page that has it%s", what,
            config->dry_run ? "" : ". The rule is kept, and applies to later runs");
    }
    if (!config->dry_run)
        say_what_remains(config, shortfall.needs_repo);
    return true;
}

const TcCommand tc_command_redact = {
    .name = "redact",
    .operands = "[REV]",
    .max_operands = 1,
    .summary = "Take a commit, a person or a string out of everything published",
    .details = "It lists what will change, and on a terminal asks before going on.\n\n"
               "  trunkcast redact 1a2b3c4\n"
               "  trunkcast redact --person 'Ada Quill'\n"
               "  trunkcast redact --text < leaked.txt",
    .shared_options = "repo branch profile base-url no-audio dry-run",
    .own_options =
        (const GOptionEntry[]){
            {"person", 0, 0, G_OPTION_ARG_FILENAME, &person, "Redact this name", "NAME"},
            {"text", 0, 0, G_OPTION_ARG_NONE, &reads_text, "Redact the text on standard input",
             NULL},
            {"yes", 'y', 0, G_OPTION_ARG_NONE, &confirmed, "Do not ask", NULL},
            {0}},
    .publishes = true,
    .run = run,
};
