#include "base/assets.h"
#include "base/error.h"
#include "base/file.h"
#include "base/notice.h"
#include "base/remote.h"
#include "cli/cadence.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/workplace.h"
#include "deploy/deploy.h"
#include "template/mustache.h"
#include <string.h>

#define GITLAB_PART ".gitlab/trunkcast.yml"

static gboolean copies_templates, adds_workflow, adds_review, adds_triage;

/* A file that is there is a person's, and is kept. */
static bool create(const char *path, const char *bytes, gssize length, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        tc_warn("%s is there already, and was kept; delete it to have a new one", path);
        return true;
    }
    if (!tc_file_write(path, bytes, length, NULL, error))
        return false;
    tc_say("Wrote %s", path);
    return true;
}

/* A built-in template of templates/init/, which the array `parsed` then owns. */
static const TcMustache *parse_builtin(const char *name, const char *ending, GPtrArray *parsed)
{
    g_autofree char *asset = g_strconcat("init/", name, ending, NULL);
    TcMustache *template = tc_mustache_parse(tc_asset_builtin(asset, NULL), asset, NULL);
    g_assert(template);
    g_ptr_array_add(parsed, template);
    return template;
}

static const TcMustache *find_step(G_GNUC_UNUSED const TcMustache *from, const char *name,
                                   const void *parsed)
{
    return parse_builtin(name, ".yml", (GPtrArray *)parsed);
}

/* Inside YAML's single quotes, where Actions must find no expression either. */
static void escape_yaml(GString *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (*at == '\'')
            g_string_append_c(out, '\'');
        g_string_append_c(out, *at == '\n' || (*at == '$' && at[1] == '{') ? ' ' : *at);
    }
}

static bool create_from(const char *name, const cJSON *view, const char *path, GError **error)
{
    g_autoptr(GPtrArray) parsed = g_ptr_array_new_with_free_func((GDestroyNotify)tc_mustache_free);
    TcMustacheOptions options = {.escape = escape_yaml, .find_partial = find_step, .data = parsed};
    g_autoptr(GString) text = g_string_new(NULL);
    return tc_mustache_render(parse_builtin(name, "", parsed), view, &options, text, error) &&
           create(path, text->str, (gssize)text->len, error);
}

/* A path inside the publication is kept relative, so that the folder can move. */
static const char *as_setting(const TcConfig *config, const char *path)
{
    size_t length = strlen(config->folder);
    if (!path || strncmp(path, config->folder, length) != 0)
        return path;
    return path[length] == '/' ? path + length + 1 : path[length] ? path : ".";
}

static bool write_settings(const TcConfig *config, GError **error)
{
    const char *repo = config->source.repo;
    if (repo && !tc_repo_is_url(repo) && !g_file_test(repo, G_FILE_TEST_IS_DIR))
        return tc_fail_usage(error, "there is no repository at %s; give a path or a URL", repo);
    /* The file is made to be committed, so a password in the address stays out of it. */
    g_autofree char *address =
        repo && g_str_has_prefix(repo, "http") ? tc_url_without_credentials(repo) : g_strdup(repo);
    const char *profile = as_setting(config, config->source.profile);
    g_autoptr(cJSON) view = cJSON_CreateObject();
    tc_json_set_string(view, "repo", as_setting(config, address));
    tc_json_set_string(view, "branch", config->source.branch);
    tc_json_set_string(view, "profile", profile);
    tc_json_set_bool(view, "profile_is_here", profile != config->source.profile);
    tc_json_set_string(view, "timezone", config->source.timezone);
    tc_json_set_string(view, "base_url", config->site.base_url);
    tc_json_set_bool(view, "quiet", tc_repository_is_quiet(config));
    g_autofree char *path = g_build_filename(config->folder, TC_CONFIG_FILE, NULL);
    return create_from(TC_CONFIG_FILE, view, path, error);
}

/* `typed` is a template's name, a folder of them, or the end of a name, such as "commit.html". */
static bool names_template(const char *typed, const char *name)
{
    typed += g_str_has_prefix(typed, "./") ? strlen("./") : 0;
    typed += g_str_has_prefix(typed, "templates/") ? strlen("templates/") : 0;
    g_autofree char *folder = g_strconcat(typed, g_str_has_suffix(typed, "/") ? "" : "/", NULL);
    g_autofree char *ending = g_strconcat("/", typed, NULL);
    return !g_str_has_prefix(name, "init/") &&
           (g_str_equal(name, typed) || g_str_has_prefix(name, folder) ||
            g_str_has_suffix(name, ending));
}

static bool names_any_template(const char *typed)
{
    for (size_t i = 0; i < tc_asset_count; i++)
        if (names_template(typed, tc_assets[i].name))
            return true;
    return false;
}

static void list_templates(void)
{
    for (size_t i = 0; i < tc_asset_count; i++)
        if (!g_str_has_prefix(tc_assets[i].name, "init/"))
            tc_printf("%s\n", tc_assets[i].name);
    tc_info("Name those that you want to change: trunkcast init --templates NAME...");
}

static bool copy_templates(const TcConfig *config, char **names, GError **error)
{
    for (const TcAsset *asset = tc_assets; asset < tc_assets + tc_asset_count; asset++) {
        char **name = names;
        while (*name && !names_template(*name, asset->name))
            name++;
        g_autofree char *path = g_build_filename(config->templates_folder, asset->name, NULL);
        if (*name && !create(path, (const char *)asset->bytes, (gssize)asset->size, error))
            return false;
    }
    return true;
}

static bool write_actions(const char *top, const cJSON *view, GError **error)
{
    g_autofree char *daily = g_build_filename(top, ".github/workflows/trunkcast.yml", NULL);
    g_autofree char *triage = g_build_filename(top, ".github/workflows/trunkcast-triage.yml", NULL);
    if (!create_from("daily.yml", view, daily, error) ||
        (adds_triage && !create_from("triage.yml", view, triage, error)))
        return false;
    tc_say("Commit the workflow and " TC_CONFIG_FILE
           ". In the repository's settings, set Pages to deploy from GitHub Actions%s. If "
           "Pages already serves a site, leave that setting, and see [deploy] folder.",
           adds_review ? ", and let Actions create pull requests" : "");
    return true;
}

/* A project has one pipeline, so ours joins one that is there. */
static bool write_pipeline(const char *top, const cJSON *view, GError **error)
{
    if (adds_review)
        return tc_fail_usage(error, "the job for GitLab has no --review; leave that out, and see "
                                    "[source] delay for time to look first");
    g_autofree char *whole = g_build_filename(top, ".gitlab-ci.yml", NULL);
    g_autofree char *part = g_build_filename(top, GITLAB_PART, NULL);
    g_autofree char *theirs = tc_file_read_text(whole, NULL);
    bool joins = theirs && !strstr(theirs, "\n.trunkcast:");
    if (!create_from("gitlab.yml", view, joins ? part : whole, error))
        return false;
    if (joins && !strstr(theirs, GITLAB_PART))
        tc_say("Add \"- local: " GITLAB_PART "\" under \"include:\" in .gitlab-ci.yml, which needs "
               "the stage deploy, and no other job called pages.");
    tc_say("Commit the job and " TC_CONFIG_FILE
           ". In Settings > CI/CD, add the masked variable GITLAB_TOKEN: a Developer's access "
           "token with the scopes %s and write_repository. In Build > Pipeline schedules, add "
           "one for 17 0 * * *.",
           adds_triage ? "api" : "read_api");
    return true;
}

static bool write_workflows(const TcConfig *config, GError **error)
{
    g_auto(TcWorkplace) place = tc_workplace_find(config);
    TcForgeKind kind = place.forge.kind;
    if (kind && kind != TC_FORGE_GITHUB && kind != TC_FORGE_GITLAB) {
        tc_warn("no job was written, since there is none for %s, only for GitHub and GitLab. Run "
                "\"trunkcast publish --deploy\" daily; docs/going-live.md has the line for cron",
                tc_forge_title(kind));
        return true;
    }
    if (!kind && place.forge.url)
        tc_warn("the job is for GitHub Actions. If %s is on another forge, set [forge] kind",
                place.forge.url);
    g_autoptr(cJSON) view = cJSON_CreateObject();
    tc_json_set_string(view, "folder", place.folder);
    tc_json_set_string(view, "pages_branch",
                       config->deploy.branch ? config->deploy.branch : TC_DEFAULT_PAGES_BRANCH);
    tc_json_set_string(view, "source_url", tc_source_url);
    tc_json_set_string(view, "source_ref", tc_source_ref);
    tc_json_set_bool(view, "review", adds_review);
    tc_json_set_bool(view, "triage", adds_triage);
    if (!(kind == TC_FORGE_GITLAB ? write_pipeline : write_actions)(place.top, view, error))
        return false;
    if (!*tc_source_url)
        tc_warn("this build does not know where its source is; set the %s variable "
                "TRUNKCAST_SOURCE to the URL of a trunkcast repository",
                kind == TC_FORGE_GITLAB ? "CI/CD" : "Actions");
    return true;
}

/* With --templates the operands are their names, after REPO if that is given. */
static bool take_operands(TcConfig *config, char ***operands, GError **error)
{
    const char *first = **operands;
    bool is_repo = first && (!copies_templates ||
                             (!names_any_template(first) &&
                              (tc_repo_is_url(first) || g_file_test(first, G_FILE_TEST_IS_DIR))));
    *operands += is_repo;
    for (char **name = *operands; *name; name++) {
        if (!copies_templates)
            return tc_fail_usage(error, "unexpected argument \"%s\"; see \"trunkcast init --help\"",
                                 *name);
        if (!names_any_template(*name))
            return tc_fail_usage(
                error, "there is no template \"%s\"; \"trunkcast init --templates\" lists them",
                *name);
    }
    return !is_repo || tc_options_take_repo(config, first, error);
}

static bool run(TcConfig *config, char **operands, GError **error)
{
    char **names = operands;
    if (!take_operands(config, &names, error))
        return false;
    bool workflows = adds_workflow || adds_review || adds_triage;
    bool names_repo = names != operands;
    bool only_lists = copies_templates && !*names && !workflows;
    if (copies_templates && !*names)
        list_templates();
    g_autofree char *settings = g_build_filename(config->folder, TC_CONFIG_FILE, NULL);
    bool only_adds = (workflows || copies_templates) && g_file_test(settings, G_FILE_TEST_EXISTS);
    return ((!names_repo && (only_lists || only_adds)) || write_settings(config, error)) &&
           copy_templates(config, names, error) && (!workflows || write_workflows(config, error));
}

const TcCommand tc_command_init = {
    .name = "init",
    .operands = "[REPO] [--templates NAME...]",
    .max_operands = -1,
    .summary = "Write a commented " TC_CONFIG_FILE ", and if asked templates and a daily job",
    .details = "No file is ever overwritten.\n\n"
               "  trunkcast init https://github.com/curl/curl -C curl-news\n"
               "  trunkcast init --templates html/commit.html text/phrases.ini\n"
               "  trunkcast init --workflow --review",
    .shared_options = "repo branch timezone profile base-url",
    .own_options =
        (const GOptionEntry[]){{"templates", 0, 0, G_OPTION_ARG_NONE, &copies_templates,
                                "Copy the named templates, to change them; or list them all", NULL},
                               {"workflow", 0, 0, G_OPTION_ARG_NONE, &adds_workflow,
                                "Add a GitHub or GitLab job that publishes every day", NULL},
                               {"review", 0, 0, G_OPTION_ARG_NONE, &adds_review,
                                "Have that job open a pull request, whose merge publishes", NULL},
                               {"triage", 0, 0, G_OPTION_ARG_NONE, &adds_triage,
                                "Also add a job that triages each new issue", NULL},
                               {0}},
    .publishes = true,
    .run = run,
};
