#include "base/error.h"
#include "base/notice.h"
#include "base/remote.h"
#include "base/repositories.h"
#include "cli/command.h"
#include "cli/console.h"
#include "content/parts.h"
#include "content/publication.h"
#include "forge/issues.h"
#include "history/history.h"
#include "model/labels.h"
#include "triage/input.h"
#include "triage/listing.h"
#include "triage/suspects.h"
#include "triage/tracker.h"

enum { DEFAULT_LIMIT = 30, DEFAULT_PAUSE_MS = 1000, PATIENCE_S = 180, MAX_FAILURES_ALIKE = 3 };

static char *from_option, *release_option;
static gboolean apply_option;
static int limit_option = DEFAULT_LIMIT, pause_option = DEFAULT_PAUSE_MS;

typedef struct {
    const TcConfig *config;
    TcTriageSetting setting;
    TcVersion *release;
    TcModel *model;
    TcTemplates *templates;
    TcPublication *publication; /* opened at first need */
    bool tried_publication;
    GArray *numbers; /* of the issues to read from the forge */
    int planned, changed, skipped, failed;
    char *write_failure; /* why the latest writes failed, and for how many issues in a row */
    int failures_alike;
} Run;

static void run_clear(Run *run)
{
    tc_version_free(run->release);
    tc_model_tell_usage(run->model);
    g_clear_pointer(&run->model, tc_model_free);
    g_clear_pointer(&run->templates, tc_templates_free);
    g_clear_pointer(&run->publication, tc_publication_free);
    g_array_unref(run->numbers);
    g_free(run->write_failure);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* Triage needs no publication, so one that cannot be read costs only what it would have added. */
static const TcPublication *publication_of(Run *run)
{
    if (!run->tried_publication) {
        g_autoptr(GError) error = NULL;
        run->tried_publication = true;
        run->publication = tc_publication_open(run->config, TC_OPEN_READ, &error);
        if (error)
            tc_warn("going on without the publication: %s", error->message);
    }
    /* Of several repositories, only the one that was named has anything to say of its issues. */
    const TcPublication *whole = run->publication;
    for (guint i = 0; whole && whole->parts && run->config->several.only && i < whole->parts->len;
         i++)
        if (tc_repository_at(whole, i)->part.is_wanted)
            return tc_repository_at(whole, i);
    return whole && !whole->parts ? whole : NULL;
}

static GPtrArray *find_suspects(const TcFindings *findings, void *run)
{
    const TcPublication *publication = publication_of(run);
    return publication ? tc_suspects_find(publication->catalog, findings) : NULL;
}

static GPtrArray *choose_labels(const TcIssue *issue, const GPtrArray *candidates, int most,
                                void *data)
{
    const Run *run = data;
    g_autofree char *text = g_strconcat(issue->title, "\n\n", issue->body, NULL);
    return tc_model_choose_labels(run->model, run->templates, text, run->config->model.budget,
                                  candidates, most);
}

static bool skips(Run *run, const TcIssue *issue)
{
    if (!issue->closed && !issue->pull_request)
        return false;
    tc_detail("#%d is %s, and is skipped", issue->number,
              issue->pull_request ? "a pull request" : "closed");
    run->skipped++;
    return true;
}

static void print_plan(Run *run, const TcIssue *issue, const TcPlan *plan)
{
    g_autoptr(GString) text = g_string_new(NULL);
    tc_plan_list(text, run->config->format, !run->planned, plan, issue->title);
    tc_print(text->str);
    run->planned++;
    run->changed += tc_plan_changes_anything(plan);
}

/* What is applied is planned from the forge's present state, so then a file only names the issues.
 */
static void take_from_file(const TcIssue *issue, void *data)
{
    Run *run = data;
    if (skips(run, issue))
        return;
    if (apply_option) {
        g_array_append_val(run->numbers, issue->number);
        return;
    }
    g_autoptr(TcPlan) plan = tc_triage_plan(&run->setting, issue);
    print_plan(run, issue, plan);
}

static void count_failure(Run *run, const GError *cause)
{
    const char *why = cause && cause->domain == TC_FORGE_ERROR ? cause->message : NULL;
    run->failures_alike = !why                                      ? 0
                          : g_strcmp0(why, run->write_failure) == 0 ? run->failures_alike + 1
                                                                    : 1;
    g_free(run->write_failure);
    run->write_failure = g_strdup(why);
}

static bool triage_number(Run *run, const TcTracker *tracker, int number, GError **error)
{
    g_autoptr(TcIssue) issue = tc_tracker_read(tracker, number, error);
    if (!issue || skips(run, issue))
        return issue != NULL;
    g_autoptr(TcPlan) plan = tc_triage_plan(&run->setting, issue);
    GError *cause = NULL;
    if (apply_option && tc_plan_changes_anything(plan)) {
        tc_tracker_apply(tracker, issue, plan, &cause);
        count_failure(run, cause);
    }
    print_plan(run, issue, plan);
    if (!cause)
        return true;
    g_propagate_error(error, cause);
    return false;
}

/* One issue's failure spares the others, unless the forge will refuse them too. */
static bool triage_numbers(Run *run, const TcTracker *tracker, GError **error)
{
    for (guint i = 0; i < run->numbers->len; i++) {
        if (run->changed >= limit_option) {
            tc_warn("stopped at --limit %d, with %u more to look at: run again, or raise it",
                    limit_option, run->numbers->len - i);
            break;
        }
        int number = g_array_index(run->numbers, int, i);
        g_autoptr(GError) cause = NULL;
        if (triage_number(run, tracker, number, &cause))
            continue;
        if (g_error_matches(cause, TC_FORGE_ERROR, 401) ||
            g_error_matches(cause, TC_FORGE_ERROR, 429))
            return tc_fail(error, "#%d: %s", number, cause->message);
        if (run->failures_alike == MAX_FAILURES_ALIKE)
            return tc_fail(error, "#%d: %s. That is %d issues in a row, so no more were tried",
                           number, cause->message, MAX_FAILURES_ALIKE);
        bool gone = g_error_matches(cause, TC_FORGE_ERROR, 301) ||
                    g_error_matches(cause, TC_FORGE_ERROR, 410);
        tc_warn("#%d: %s", number, cause->message);
        run->skipped += gone;
        run->failed += !gone;
    }
    return true;
}

static TcForge forge_of(Run *run)
{
    const TcConfig *config = run->config;
    const char *repo = config->source.repo;
    if (config->forge.github.repo)
        return (TcForge){0};
    bool is_url = repo && tc_repo_is_url(repo);
    g_autofree char *address = is_url ? tc_forge_address(repo) : NULL;
    g_autoptr(TcHistory) history =
        is_url ? NULL : tc_history_open(config, &(TcHistoryOptions){0}, NULL);
    g_auto(TcForge) forge = history ? tc_history_forge(history, NULL)
                                    : tc_forge_find(&config->forge, address, NULL, NULL);
    /* A publication knows its host's kind, and stands in for a repository that nothing names. */
    if (tc_forge_home(&forge) || (!forge.url && (repo || history)) || !publication_of(run))
        return (TcForge){forge.kind, g_steal_pointer(&forge.url)};
    return tc_forge_find(&config->forge, forge.url, &publication_of(run)->show.forge, NULL);
}

static TcForgeClient *open_client(Run *run, GError **error)
{
    g_auto(TcForge) forge = forge_of(run);
    g_autoptr(TcForgeClient) client = tc_forge_client_new(
        &forge, &run->config->forge, apply_option ? TC_FORGE_READ_WRITE : TC_FORGE_READ_ONLY);
    tc_forge_warn_of_kept_token(client);
    if (!client) {
        tc_fail_usage(error,
                      "no repository on GitHub, GitLab, Gitea or Forgejo is known here: pass "
                      "--repo URL, set [forge] kind or [github] repo, or read issues from a "
                      "file with --from");
        return NULL;
    }
    if (apply_option && !tc_forge_has_token(client)) {
        tc_fail_usage(error, "--apply needs a token for this host: set %s",
                      tc_forge_token_variable(client));
        return NULL;
    }
    tc_forge_set_patience(client, PATIENCE_S);
    tc_forge_set_pause(client, pause_option);
    return tc_forge_follow_rename(client, error) ? g_steal_pointer(&client) : NULL;
}

static bool learn_release(Run *run, TcForgeClient *client, GError **error)
{
    g_autofree char *tag = NULL;
    if (!release_option && !tc_forge_latest_release(client, &tag, error))
        return false;
    if (tag)
        run->setting.release = run->release = tc_version_parse(tag);
    return true;
}

static bool triage_on_forge(Run *run, bool find_untriaged, GError **error)
{
    g_autoptr(TcForgeClient) client = open_client(run, error);
    g_autoptr(GPtrArray) labels = client ? tc_forge_label_names(client, error) : NULL;
    if (!labels)
        return false;
    run->setting.repository_labels = labels;
    g_autofree char *backups =
        g_build_filename(run->config->folder, "triage-backups", tc_forge_repo(client), NULL);
    TcTracker tracker = {client, &run->setting, backups};
    return learn_release(run, client, error) &&
           (!find_untriaged || tc_tracker_find_untriaged(&tracker, run->numbers, error)) &&
           triage_numbers(run, &tracker, error);
}

static bool read_arguments(Run *run, char **operands, GError **error)
{
    for (; operands && *operands; operands++) {
        int number = 0;
        if (!tc_ini_int(*operands + (**operands == '#'), 1, G_MAXINT, &number, NULL))
            return tc_fail_usage(error, "\"%s\" is not an issue number; a file is read with --from",
                                 *operands);
        g_array_append_val(run->numbers, number);
    }
    if (from_option && run->numbers->len)
        return tc_fail_usage(error, "give issue numbers or --from, not both");
    if (limit_option < 1 || pause_option < 0)
        return tc_fail_usage(error, "--limit must be 1 or more, and --pause 0 or more");
    if (run->config->offline && (apply_option || !from_option))
        return tc_fail_usage(error, "--offline needs --from, and cannot --apply");
    if (!release_option || g_ascii_strcasecmp(release_option, "unknown") == 0)
        return true;
    run->setting.release = run->release = tc_version_parse(release_option);
    return run->release ||
           tc_fail_usage(error, "--release %s is not a version such as 2.10, or \"unknown\"",
                         release_option);
}

static bool sum_up(const Run *run, int malformed, GError **error)
{
    if (!run->failed)
        tc_info(apply_option ? "Changed %d of %d issues, and skipped %d."
                             : "Would change %d of %d issues, and skipped %d. Only --apply changes "
                               "anything.",
                run->changed, run->planned, run->skipped);
    if (run->failed)
        return tc_fail(error, "%d of the issues failed; the next run does only what is left",
                       run->failed);
    return !malformed || tc_fail(error,
                                 "%d malformed %s left out: an issue is a JSON object such as "
                                 "{\"number\": 7, \"title\": \"...\", \"body\": \"...\"}",
                                 malformed, malformed == 1 ? "entry was" : "entries were");
}

static bool run_triage(TcConfig *config, char **operands, GError **error)
{
    g_autoptr(GPtrArray) chosen =
        config->several.only ? tc_config_repositories(config, error) : NULL;
    if (config->several.only && !chosen)
        return false;
    config = chosen ? chosen->pdata[0] : config;
    g_auto(Run) run = {.config = config, .numbers = g_array_new(FALSE, FALSE, sizeof(int))};
    if (!read_arguments(&run, operands, error))
        return false;
    g_autoptr(TcProfile) profile =
        tc_profile_load(config->source.profile, config->templates_folder, error);
    g_autoptr(TcTriageRules) rules = profile ? tc_triage_rules_load(profile, error) : NULL;
    if (!rules)
        return false;
    run.model = tc_model_new(config);
    if (run.model && !(run.templates = tc_templates_load(config->templates_folder, error)))
        return false;
    run.setting.rules = rules;
    run.setting.choose_labels = run.model ? choose_labels : NULL;
    run.setting.find_suspects = find_suspects;
    run.setting.data = &run;

    int malformed = 0;
    if (from_option && !tc_issues_read(from_option, take_from_file, &run, &malformed, error))
        return false;
    if ((!from_option || apply_option) &&
        !triage_on_forge(&run, !from_option && !run.numbers->len, error))
        return false;
    return sum_up(&run, malformed, error);
}

static const GOptionEntry options[] = {
    {"from", 0, 0, G_OPTION_ARG_FILENAME, &from_option,
     "Read issues from a JSON array or JSON Lines; - is standard input", "FILE"},
    {"release", 0, 0, G_OPTION_ARG_STRING, &release_option,
     "The newest released minor version (default: the forge's latest release)", "X.Y"},
    {"apply", 0, 0, G_OPTION_ARG_NONE, &apply_option, "Carry the plans out on the forge", NULL},
    {"limit", 0, 0, G_OPTION_ARG_INT, &limit_option,
     "Stop after this many issues with changes on the forge (default: 30)", "N"},
    {"pause", 0, 0, G_OPTION_ARG_INT, &pause_option,
     "The least time between two writes (default: 1000)", "MS"},
    G_OPTION_ENTRY_NULL,
};

const TcCommand tc_command_triage = {
    .name = "triage",
    .operands = "[NUMBER...]",
    .max_operands = -1,
    .summary = "Plan the triage of issues; only --apply changes anything",
    .details =
        "With no numbers and no --from, it takes the open issues that nobody has triaged.\n\n"
        "  trunkcast triage --repo https://github.com/OWNER/NAME\n"
        "  gh issue list --json number,title,body,labels | trunkcast triage --from -\n"
        "  trunkcast triage 1234 --profile pytorch --apply",
    .shared_options = "repo profile offline api-url format",
    .formats = "table md json",
    .own_options = options,
    .run = run_triage,
};
