#include "base/error.h"
#include "base/forge.h"
#include "base/notice.h"
#include "cli/command.h"
#include "content/publication.h"
#include "github/issues.h"
#include "history/history.h"
#include "model/labels.h"
#include "triage/input.h"
#include "triage/listing.h"
#include "triage/suspects.h"
#include "triage/tracker.h"

enum { DEFAULT_LIMIT = 30, DEFAULT_PAUSE_MS = 1000, PATIENCE_S = 180 };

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
    GArray *numbers; /* of the issues to read from GitHub */
    int planned, changed, skipped, failed;
} Run;

static void run_clear(Run *run)
{
    tc_version_free(run->release);
    tc_model_tell_usage(run->model);
    g_clear_pointer(&run->model, tc_model_free);
    g_clear_pointer(&run->templates, tc_templates_free);
    g_clear_pointer(&run->publication, tc_publication_free);
    g_array_unref(run->numbers);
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
    return run->publication;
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

/* What is applied is planned from GitHub's present state, so then a file only names the issues. */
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

static bool triage_number(Run *run, const TcTracker *tracker, int number, GError **error)
{
    g_autoptr(TcIssue) issue = tc_tracker_read(tracker, number, error);
    if (!issue || skips(run, issue))
        return issue != NULL;
    g_autoptr(TcPlan) plan = tc_triage_plan(&run->setting, issue);
    bool done = !apply_option || tc_tracker_apply(tracker, issue, plan, error);
    print_plan(run, issue, plan);
    return done;
}

/* One issue's failure spares the others, unless GitHub will refuse them too. */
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
        if (g_error_matches(cause, TC_GITHUB_ERROR, 401) ||
            g_error_matches(cause, TC_GITHUB_ERROR, 429))
            return tc_fail(error, "#%d: %s", number, cause->message);
        bool gone = g_error_matches(cause, TC_GITHUB_ERROR, 301) ||
                    g_error_matches(cause, TC_GITHUB_ERROR, 410);
        tc_warn("#%d: %s", number, cause->message);
        run->skipped += gone;
        run->failed += !gone;
    }
    return true;
}

static char *forge_of(Run *run)
{
    const char *repo = run->config->source.repo;
    if (repo && tc_repo_is_url(repo))
        return tc_forge_address(repo);
    g_autoptr(TcHistory) history = tc_history_open(run->config, &(TcHistoryOptions){0}, NULL);
    if (history)
        return g_strdup(tc_history_origin(history)->forge);
    return !repo && publication_of(run) ? g_strdup(run->publication->show.forge) : NULL;
}

static bool learn_release(Run *run, TcGithub *github, GError **error)
{
    g_autofree char *tag = NULL;
    if (!release_option && !tc_github_latest_release(github, &tag, error))
        return false;
    if (tag)
        run->setting.release = run->release = tc_version_parse(tag);
    return true;
}

static bool triage_on_github(Run *run, bool find_untriaged, GError **error)
{
    const TcConfig *config = run->config;
    g_autofree char *forge = config->github.repo ? NULL : forge_of(run);
    g_autofree char *repo = tc_github_repo(config, forge);
    if (!repo)
        return tc_fail_usage(error, "no GitHub repository is known here: pass --repo URL, set "
                                    "[github] repo, or read issues from a file with --from");
    g_autoptr(TcGithub) github =
        tc_github_new(config, repo, apply_option ? TC_GITHUB_READ_WRITE : TC_GITHUB_READ_ONLY);
    tc_github_set_patience(github, PATIENCE_S);
    tc_github_set_pause(github, pause_option);
    g_autoptr(GPtrArray) labels = tc_github_label_names(github, error);
    run->setting.repository_labels = labels;
    g_autofree char *backups = g_build_filename(config->folder, "triage-backups", repo, NULL);
    TcTracker tracker = {github, repo, &run->setting, backups};
    return labels && learn_release(run, github, error) &&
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
    if (apply_option && !tc_github_has_token(run->config))
        return tc_fail_usage(error,
                             "--apply needs a token for this host: set GITHUB_TOKEN or GH_TOKEN");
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
        !triage_on_github(&run, !from_option && !run.numbers->len, error))
        return false;
    return sum_up(&run, malformed, error);
}

static const GOptionEntry options[] = {
    {"from", 0, 0, G_OPTION_ARG_FILENAME, &from_option,
     "Read issues from a JSON array or JSON Lines; - is standard input", "FILE"},
    {"release", 0, 0, G_OPTION_ARG_STRING, &release_option,
     "The newest released minor version (default: GitHub's latest release)", "X.Y"},
    {"apply", 0, 0, G_OPTION_ARG_NONE, &apply_option, "Carry the plans out on GitHub", NULL},
    {"limit", 0, 0, G_OPTION_ARG_INT, &limit_option,
     "Stop after this many issues with changes on GitHub (default: 30)", "N"},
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
