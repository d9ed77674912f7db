#include "pull/api.h"
#include "base/error.h"
#include "base/file.h"
#include "base/notice.h"
#include "base/pathspec.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/readonly.h"
#include "writer/api.h"
#include <string.h>

#define ACCEPTED_FILE "accepted-breaks.txt"
/* More are counted. */
#define MAX_LISTED 50

static struct {
    char *accepted;
    gboolean breaking, check;
} asked;

/* The lines of the file of accepted breaks, as a set, without comments and extra spaces. */
static GHashTable *read_accepted(const char *path, GError **error)
{
    bool is_optional = !asked.accepted && !g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree char *text = is_optional ? g_strdup("") : tc_file_read_text(path, error);
    if (!text)
        return NULL;
    GHashTable *accepted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        (*line)[strcspn(*line, "#")] = '\0';
        char *words = tc_text_squeeze(*line);
        /* A name keeps its letter case, and the verb before it need not. */
        for (char *at = words, *space = strchr(words, ' '); space && at < space; at++)
            *at = g_ascii_tolower(*at);
        g_hash_table_add(accepted, words);
    }
    return accepted;
}

static char *line_for(const TcInterfaceChange *change)
{
    return g_strconcat(tc_interface_verb_name(change->change), " ", change->name, NULL);
}

static bool is_refused(const TcInterfaceChange *change, GHashTable *accepted)
{
    g_autofree char *line = line_for(change);
    return change->breaks && !g_hash_table_contains(accepted, line) &&
           !g_hash_table_contains(accepted, change->name);
}

static bool check(const TcApi *api, GHashTable *accepted, const char *path, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    guint count = 0;
    const GPtrArray *changes = api->comparison->changes;
    for (guint i = 0; i < changes->len; i++) {
        g_autofree char *line = line_for(changes->pdata[i]);
        if (is_refused(changes->pdata[i], accepted) && ++count <= MAX_LISTED)
            g_string_append_printf(list, "\n  %s", line);
    }
    for (guint i = 0; i < api->held->len; i++)
        count += is_refused(api->held->pdata[i], accepted);
    return count == 0 ||
           tc_fail(
               error,
               "breaking changes that are not accepted: %u. Undo them, or add their lines to %s%s",
               count, path, list->str);
}

/* The Markdown says so too, but JSON cannot, and a check must not pass in silence. */
static void warn_of_gaps(const TcApi *api, bool as_json)
{
    static const char *const causes[] = {"a part of it does not parse",
                                         "it is too large or too deeply nested",
                                         "the clone lacks it"};
    const GPtrArray *unread = api->comparison->unread;
    if (api->held->len > 0)
        tc_warn("Changes that are left out, since their commits are held back: %u", api->held->len);
    g_autoptr(GPtrArray) languages = g_ptr_array_new();
    guint count = 0;
    for (guint i = 0; (as_json || asked.check) && i < unread->len; i++) {
        const TcUnread *file = unread->pdata[i];
        if (file->cause != TC_UNREAD_LANGUAGE) {
            if (++count <= MAX_LISTED)
                tc_warn("%s could not be read, so a break in it may be missed: %s", file->path,
                        causes[file->cause]);
        } else if (!tc_strings_contain(languages, file->language)) {
            g_ptr_array_add(languages, (char *)file->language);
            tc_warn("%s is not read, so a break in it may be missed", file->language);
        }
    }
    if (count > MAX_LISTED)
        tc_warn("Other files that could not be read: %u", count - MAX_LISTED);
}

static bool run(TcConfig *config, char **operands, GError **error)
{
    if (asked.accepted && !asked.check)
        return tc_fail_usage(error, "--accepted is for --check");
    g_autofree char *path = asked.accepted ? g_strdup(asked.accepted)
                                           : g_build_filename(config->folder, ACCEPTED_FILE, NULL);
    g_autoptr(GHashTable) accepted = asked.check ? read_accepted(path, error) : NULL;
    g_auto(TcReadOnly) opened = {0};
    if ((asked.check && !accepted) || !tc_read_only_open_one(&opened, config, NULL, error))
        return false;

    g_auto(GStrv) paths = tc_pathspec_named(opened.publication->config->source.paths);
    TcApiQuery query = {operands[0], *paths ? paths : NULL, asked.breaking || asked.check};
    g_autoptr(TcApi) api = tc_pull_api(opened.publication, opened.store, &query, error);
    if (!api)
        return false;
    bool as_json = g_str_equal(config->format, "json");
    g_autoptr(cJSON) array =
        as_json ? tc_interface_changes_to_json(api->comparison->changes) : NULL;
    g_autofree char *text = as_json ? tc_json_print_pretty(array)
                                    : tc_write_api(opened.publication, api->comparison, api->from,
                                                   api->to, query.only_breaking, error);
    if (!text)
        return false;
    tc_print(text);
    warn_of_gaps(api, as_json);
    return !asked.check || check(api, accepted, path, error);
}

static const GOptionEntry options[] = {
    {"breaking", 0, 0, G_OPTION_ARG_NONE, &asked.breaking, "Only the changes that break something",
     NULL},

    {"check", 0, 0, G_OPTION_ARG_NONE, &asked.check,
     "Fail if a break is not among the accepted ones", NULL},
    {"accepted", 0, 0, G_OPTION_ARG_FILENAME, &asked.accepted,
     "The breaks that --check accepts (default: " ACCEPTED_FILE ")", "FILE"},
    G_OPTION_ENTRY_NULL,
};

const TcCommand tc_command_api = {
    .name = "api",
    .operands = "[RANGE]",
    .max_operands = 1,
    .summary = "Print how the public interface differs between two revisions",
    .details =
        "RANGE is OLDER..NEWER, OLDER.., BASE...BRANCH or a release's tag; without one, it is\n"
        "what is not released yet. Nothing of the project is built or run.\n\n"
        "  trunkcast api v1.8.0..v1.9.0 --breaking\n"
        "  trunkcast api origin/main...HEAD --check",
    .shared_options = "path "
                      "repo branch profile offline",
    .formats = "md json",
    .own_options = options,
    .run = run,
};
