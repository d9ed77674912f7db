#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/pipeline.h"
#include "content/scrub.h"
#include "history/clone.h"
#include "pull/pull.h"
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define MAX_INPUT_BYTES 8192
#define LISTED_FILES 50

static char *person;
static gboolean reads_text, confirmed;

/* The text comes on standard input, so that it stays out of the shell's history. */
static bool add_text_rule(TcRedactions *rules, GError **error)
{
    if (isatty(STDIN_FILENO))
        tc_info("Type the text, then Enter and Ctrl-D:");
    char bytes[MAX_INPUT_BYTES];
    size_t length = fread(bytes, 1, sizeof bytes, stdin);
    if (length == sizeof bytes)
        return tc_fail_usage(error,
                             "the text is too long; redact it in parts of 4,096 bytes or less");
    clearerr(stdin);
    g_autofree char *text = tc_text_clean(bytes, (gssize)length);
    return tc_redactions_add(rules, TC_REDACT_TEXT, text, error);
}

/* A published hash needs no repository, which may be gone or out of reach. */
static char *find_commit(TcPublication *publication, const char *revision, GError **error)
{
    g_autofree char *hash = g_ascii_strdown(revision, -1);
    if (tc_redactions_has_commit(publication->redactions, hash))
        return g_steal_pointer(&hash);
    g_autoptr(GPtrArray) entries = tc_catalog_list(publication->catalog, TC_PAGE_COMMIT);
    const char *found = NULL;
    size_t matches = 0;
    for (guint i = 0; i < entries->len && strlen(hash) >= 7; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (g_str_has_prefix(entry->key, hash) && matches++ == 0)
            found = entry->key;
    }
    if (matches == 1)
        return g_strdup(found);
    g_autoptr(TcStore) store = tc_store_open(NULL, error);
    return store ? tc_pull_revision(publication, store, revision, error) : NULL;
}

static bool add_rule(TcPublication *publication, TcScrub *scrub, const char *revision,
                     GError **error)
{
    if (reads_text)
        return add_text_rule(publication->redactions, error);
    if (person) {
        g_autofree char *name = tc_text_clean(person, -1);
        return tc_redactions_add(publication->redactions, TC_REDACT_PERSON, name, error);
    }
    g_autofree char *sha = find_commit(publication, revision, error);
    return sha && tc_scrub_add_commit(scrub, sha, error);
}

static void show_plan(const GPtrArray *changes)
{
    if (changes->len == 0) {
        tc_print("Nothing in content/ holds it now. The rule will keep it out of later runs.\n");
        return;
    }
    tc_printf("%u of the files in content/ will change, and with them their pages, feeds, search "
              "entries and audio:\n",
              changes->len);
    for (guint i = 0; i < changes->len; i++) {
        const TcScrubbed *change = changes->pdata[i];
        bool edited = change->entry && change->entry->edited;
        if (i < LISTED_FILES || edited || change->deleted)
            tc_printf("  %s content/%s%s\n", change->deleted ? "delete" : "change", change->path,
                      edited && !change->deleted ? " (a person wrote in it: read it afterwards)"
                                                 : "");
    }
    if (changes->len > LISTED_FILES)
        tc_printf("  and more, %u in all\n", changes->len);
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

/* Episodes and reports read better composed again than with a passage cut out. The scrub that
 * follows does not depend on it. */
static void compose_again(TcPublication *publication)
{
    TcOutcome outcome = {0};
    g_autoptr(GError) error = NULL;
    if (!tc_pipeline_run(publication, TC_STAGE_PULL | TC_STAGE_WRITE, &outcome, &error))
        tc_warn("passages are cut out, not written again, because: %s", error->message);
}

/* The redaction takes effect at once, and adds no day that is not yet published. */
static void hold_to_published_days(TcConfig *config, TcPublication *publication)
{
    g_autoptr(GPtrArray) entries = tc_catalog_list(publication->catalog, TC_PAGE_COMMIT);
    if (entries->len > 0)
        config->until = ((const TcEntry *)entries->pdata[entries->len - 1])->day;
    config->offline = true;
}

static bool redact_content(TcConfig *config, const char *revision, GError **error)
{
    g_autoptr(TcPublication) publication = tc_pipeline_open(config, TC_OPEN_WRITE, error);
    if (!publication)
        return false;
    g_autoptr(TcScrub) scrub = tc_scrub_new(publication);
    g_autoptr(GPtrArray) plan =
        add_rule(publication, scrub, revision, error) ? tc_scrub_run(scrub, false, error) : NULL;
    if (!plan)
        return false;
    show_plan(plan);
    if (config->dry_run)
        return true;
    g_autofree char *rules_path =
        g_build_filename(config->content_folder, TC_REDACTIONS_FILE, NULL);
    if (!confirm(error) || !tc_redactions_save(publication->redactions, rules_path, error))
        return false;
    if (revision && plan->len > 0) {
        hold_to_published_days(config, publication);
        compose_again(publication);
    }
    g_autoptr(GPtrArray) done = tc_scrub_run(scrub, true, error);
    return done != NULL;
}

static bool rebuild_site(const TcConfig *config, GError **error)
{
    if (!tc_file_remove_tree(config->cache_folder, error))
        return false;
    g_autoptr(TcPublication) publication = tc_pipeline_open(config, TC_OPEN_WRITE, error);
    TcOutcome outcome = {0};
    return publication && tc_pipeline_remember_repo(publication, error) &&
           (!g_file_test(config->site_folder, G_FILE_TEST_IS_DIR) ||
            tc_pipeline_run(publication, TC_STAGE_SPEAK | TC_STAGE_RENDER, &outcome, error));
}

static void say_what_remains(const TcConfig *config)
{
    g_autofree char *repo =
        config->source.repo ? tc_url_without_credentials(config->source.repo) : NULL;
    tc_printf(
        "Redacted. Commit content/" TC_REDACTIONS_FILE
        " with the rest: it holds hashes, not the text.\n"
        "These git histories still hold it:\n"
        "  - the repository itself%s%s, and every clone of it\n"
        "  - the history of content/, wherever that is committed\n"
        "  - the pages branch, until \"trunkcast deploy\" replaces its commit; after that, any\n"
        "    deploy that lies beneath a commit of somebody else's\n"
        "Readers' feeds and players keep what they have fetched. If it was a secret, revoke it.\n",
        repo ? ", " : "", repo ? repo : "");
}

static bool run(TcConfig *config, char **operands, GError **error)
{
    if ((operands[0] != NULL) + (person != NULL) + (reads_text != FALSE) != 1)
        return tc_fail_usage(
            error, "give one of REV, --person NAME and --text (which reads standard input)");
    if (!redact_content(config, operands[0], error))
        return false;
    if (config->dry_run)
        return true;
    bool rebuilt = rebuild_site(config, error);
    say_what_remains(config);
    if (!rebuilt)
        g_prefix_error(error, "content/ is redacted, but site/ is not finished: ");
    return rebuilt;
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
