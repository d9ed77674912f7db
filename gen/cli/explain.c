#include "base/error.h"
#include "base/reasons.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/readonly.h"
#include "content/parts.h"
#include "pull/pull.h"

enum { MAX_EVIDENCE_CHARS = 200 };

static void print_heading(const cJSON *front, const TcForge *forge)
{
    tc_printf("# %s", tc_json_string(front, "title", ""));
    if (tc_json_int(front, "pr", 0) > 0)
        tc_printf(" (%s%" G_GINT64_FORMAT ")", tc_forge_pull_sign(forge),
                  tc_json_int(front, "pr", 0));
    tc_print("\n\n");
    g_autoptr(GPtrArray) authors = tc_json_strings(front, "authors");
    for (guint i = 0; i < authors->len; i++)
        tc_printf("%s%s", (char *)authors->pdata[i], i + 1 < authors->len ? ", " : " · ");
    tc_printf("%s · %.7s · %s · %s\n\n", tc_json_string(front, "day", ""),
              tc_json_string(front, "sha", ""), tc_json_string(front, "area", ""),
              tc_json_string(front, "kind", ""));
    bool quoted = tc_json_bool(tc_json_get(front, "story"), "dek_quoted");
    tc_printf(quoted ? "“%s”\n\n" : "%s\n\n", tc_json_string(front, "dek", ""));
}

static void print_markdown(const TcPage *page, const TcForge *forge, const GPtrArray *reasons)
{
    print_heading(page->front, forge);
    tc_print(page->body);
    tc_print("\n---\n\n## Evidence\n\n");
    for (guint i = 0; i < reasons->len; i++) {
        const TcReason *reason = reasons->pdata[i];
        tc_printf("- %s: %s\n", reason->decision, reason->rule);
        if (tc_text_is_empty(reason->evidence))
            continue;
        g_autofree char *line = tc_text_squeeze(reason->evidence);
        g_autofree char *shown = tc_text_shorten(line, MAX_EVIDENCE_CHARS);
        tc_printf("  > %s\n", shown);
    }
}

static void print_json(const TcPage *page, const GPtrArray *reasons)
{
    g_autoptr(cJSON) result = cJSON_Duplicate(page->front, true);
    tc_json_set_string(result, "body", page->body);
    cJSON *list = cJSON_AddArrayToObject(result, "reasons");
    for (guint i = 0; i < reasons->len; i++)
        cJSON_AddItemToArray(list, tc_reason_to_json(reasons->pdata[i]));
    g_autofree char *text = tc_json_print_pretty(result);
    tc_print(text);
}

static bool run(TcConfig *config, char **operands, GError **error)
{
    const char *revision = operands ? operands[0] : NULL;
    if (!revision)
        return tc_fail_usage(error, "explain needs a commit, as in `trunkcast explain HEAD`");
    g_auto(TcReadOnly) opened = {0};
    if (!tc_read_only_open_one(&opened, config, revision, error))
        return false;
    /* As in a page's address. */
    bool is_marked =
        g_str_equal(tc_reference_mark(revision), tc_repository_mark(opened.publication));
    g_autofree char *own = is_marked && *tc_reference_mark(revision) ? tc_reference_name(revision)
                                                                     : g_strdup(revision);
    g_autofree char *sha = tc_pull_revision(opened.publication, opened.store, own, error);
    TcWriter *writer = sha && tc_read_only_open_writer(&opened, error) ? opened.writer : NULL;
    g_autoptr(GPtrArray) reasons = tc_reasons_new();
    g_autoptr(TcPage) page = writer ? tc_writer_compose_commit(writer, sha, reasons, error) : NULL;
    if (!page)
        return false;
    if (g_strcmp0(config->format, "json") == 0)
        print_json(page, reasons);
    else
        print_markdown(page, &opened.publication->show.forge, reasons);
    return true;
}

const TcCommand tc_command_explain = {
    .name = "explain",
    .operands = "REV",
    .max_operands = 1,
    .summary = "Print one commit's deep dive, and the evidence for each decision in it",
    .details = "REV is a hash, tag or branch, or anything else that git understands.\n"
               "No publication is needed, and no file is written.\n\n"
               "  trunkcast explain HEAD~3\n"
               "  trunkcast explain v2.1.0 --repo ../project --format json",
    .shared_options = TC_SOURCE_OPTIONS,
    .formats = "md json",
    .run = run,
};
