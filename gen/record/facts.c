#include "record/facts.h"
#include "base/pattern.h"
#include <string.h>

static void file_change_free(void *data)
{
    TcFileChange *file = data;
    g_free(file->path);
    g_free(file->old_path);
    g_free(file->patch);
    g_clear_pointer(&file->symbols, g_ptr_array_unref);
    g_free(file);
}

static void branch_commit_free(void *data)
{
    TcBranchCommit *commit = data;
    g_free(commit->sha);
    g_free(commit->author);
    g_free(commit->message);
    g_free(commit);
}

static void linked_issue_free(void *data)
{
    TcLinkedIssue *issue = data;
    g_free(issue->title);
    g_free(issue);
}

TcCommit *tc_commit_new(void)
{
    TcCommit *commit = g_new0(TcCommit, 1);
    commit->authors = g_ptr_array_new_with_free_func(g_free);
    commit->newcomers = g_ptr_array_new_with_free_func(g_free);
    commit->branch = g_ptr_array_new_with_free_func(branch_commit_free);
    commit->files = g_ptr_array_new_with_free_func(file_change_free);
    commit->code = tc_code_facts_new();
    commit->file_count = commit->added = commit->deleted = TC_UNKNOWN;
    return commit;
}

void tc_commit_free(TcCommit *commit)
{
    if (!commit)
        return;
    g_free(commit->sha);
    g_free(commit->parent);
    g_free(commit->message);
    g_ptr_array_unref(commit->authors);
    g_ptr_array_unref(commit->newcomers);
    g_ptr_array_unref(commit->branch);
    g_ptr_array_unref(commit->files);
    tc_code_facts_free(commit->code);
    tc_pull_request_free(commit->pull);
    g_free(commit);
}

/* An item of a list that names a held commit is about it, as in a release tool's message. */
static void conceal_items(const TcRedactions *rules, char **text)
{
    if (!tc_redactions_apply(rules, text))
        return;
    static GRegex *slot;
    const GRegex *item = tc_pattern_once(&slot,
                                         "(?<=\\n)(?:([ \\t]*+(?:[-*+]|\\d+\\.) "
                                         ")(?=.*\\(redacted\\)).*+(?:\\n[ \\t]++[^-*+\\n].*+)*+"
                                         "|[ \\t]*+\\(redacted\\):? .*+)",
                                         G_REGEX_RAW);
    g_autofree char *named = *text;
    *text = g_regex_replace(item, named, -1, 0, "\\1(redacted)", 0, NULL);
    if (!*text)
        *text = g_strndup(named, strcspn(named, "\n"));
}

void tc_commit_redact(TcCommit *commit, const TcRedactions *rules)
{
    conceal_items(rules, &commit->message);
    for (guint i = 0; i < commit->branch->len; i++)
        conceal_items(rules, &((TcBranchCommit *)commit->branch->pdata[i])->message);
    for (guint i = 0; i < commit->files->len; i++)
        tc_redactions_apply(rules, &((TcFileChange *)commit->files->pdata[i])->patch);
    if (commit->pull) {
        tc_redactions_apply(rules, &commit->pull->title);
        conceal_items(rules, &commit->pull->body);
        for (guint i = commit->pull->approvers->len; i-- > 0;)
            if (tc_redactions_apply(rules, (char **)&commit->pull->approvers->pdata[i]))
                g_ptr_array_remove_index(commit->pull->approvers, i);
    }
}

TcFileChange *tc_commit_add_file(TcCommit *commit, const char *path, char status)
{
    TcFileChange *file = g_new0(TcFileChange, 1);
    file->path = g_strdup(path);
    file->status = status;
    file->added = file->deleted = TC_UNKNOWN;
    g_ptr_array_add(commit->files, file);
    return file;
}

TcPullRequest *tc_pull_request_new(void)
{
    TcPullRequest *pull = g_new0(TcPullRequest, 1);
    pull->labels = g_ptr_array_new_with_free_func(g_free);
    pull->approvers = g_ptr_array_new_with_free_func(g_free);
    pull->issues = g_ptr_array_new_with_free_func(linked_issue_free);
    return pull;
}

void tc_pull_request_free(TcPullRequest *pull)
{
    if (!pull)
        return;
    g_free(pull->title);
    g_free(pull->body);
    g_free(pull->author);
    g_ptr_array_unref(pull->labels);
    g_ptr_array_unref(pull->approvers);
    g_ptr_array_unref(pull->issues);
    g_free(pull);
}

/* The last match, since a message may quote another's before its own. */
static int last_number(const GRegex *pattern, const char *message)
{
    int number = 0;
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, message, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *digits = g_match_info_fetch(match, 1);
        number = (int)g_ascii_strtoll(digits, NULL, 10);
    }
    return number;
}

int tc_message_pull_number(const char *message, TcForgeKind forge)
{
    enum {
        ANY = 0xff,
        GITLAB = 1 << TC_FORGE_GITLAB,
        BITBUCKET = 1 << TC_FORGE_BITBUCKET,
        AZURE = 1 << TC_FORGE_AZURE,
        UNKNOWN = 1 << TC_FORGE_UNKNOWN,
        SHARED_NUMBERS = ANY & ~(GITLAB | BITBUCKET | AZURE),
    };
    /* In order of trust. The hint spares a pattern on the messages that cannot match it. */
    static const struct {
        const char *hint, *source;
        int forges;
    } shapes[] = {
        {"Pull Request resolved:", "^Pull Request resolved: *\\S+/pull/(\\d{1,9})\\b",
         SHARED_NUMBERS},
        {"Merge", "\\AMerged? (?:pull request|PR) #?(\\d{1,9})\\b", ANY & ~GITLAB},
        {"ull request #", "\\A(?|Pull request #(\\d{1,9}):|[^\\n]*\\(pull request #(\\d{1,9})\\))",
         BITBUCKET | UNKNOWN},
        {"(#", "\\A[^\\n]*\\(#(\\d{1,9})\\)(?: *\\[[a-z ]+\\]| from \\S+ into \\S+)?\\.? *$",
         SHARED_NUMBERS},
        {"/pull", "^(?:Pull-Request|PR-URL|Reviewed-on): *\\S+/pulls?/(\\d{1,9})\\b",
         SHARED_NUMBERS},
        {"merge", "^(?:See merge request \\S*!|Part-of: <?\\S+/merge_requests/)(\\d{1,9})\\b",
         GITLAB | UNKNOWN},
        {"!", "\\A[^\\n]*\\([\\w./-]*!(\\d{1,9})\\)\\.? *$", GITLAB | AZURE | UNKNOWN},
        {"lose", "^[Cc]loses:? +(?:#|https://\\S+/pull/)(\\d{1,9})\\.? *$", SHARED_NUMBERS},
    };
    static GRegex *patterns[G_N_ELEMENTS(shapes)];
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        if (!(shapes[i].forges & 1 << forge) || !strstr(message, shapes[i].hint))
            continue;
        tc_pattern_once(&patterns[i], shapes[i].source, G_REGEX_RAW | G_REGEX_MULTILINE);
        int number = last_number(patterns[i], message);
        if (number > 0)
            return number;
    }
    return 0;
}
