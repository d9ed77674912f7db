/* Pull requests, in bulk. Their text comes back clean, masked and redacted. */
#pragma once
#include "github/client.h"
#include "record/facts.h"
#include "record/redaction.h"

typedef struct {
    TcPullRequest *pull;
    char *merge_sha; /* or NULL */
    gint64 created;
    gint64 closed; /* or 0 */
} TcGithubPull;

void tc_github_pull_free(TcGithubPull *found);

/* The most commits that one request asks about: GitHub gives up on a query after ten seconds. */
#define TC_GITHUB_BATCH 50

typedef struct {
    const char *sha;
    int number; /* of its pull request, or 0 to have GitHub find it */
} TcGithubQuestion;

/* One GraphQL request, so it needs a token. Returns a TcGithubPull or NULL for each question. */
GPtrArray *tc_github_ask_pulls(TcGithub *github, const TcGithubQuestion *questions, size_t count,
                               const TcRedactions *redactions, GError **error);

typedef struct {
    gint64 since;
    const TcRedactions *redactions;
    GHashTable *withheld; /* the numbers to leave out, of the result and of remembered pages */
    /* As in TcGithubListing. */
    char *(*recall)(const char *url, void *data);
    void (*remember)(const char *url, const char *page, void *data);
    void *data;
} TcGithubRecent;

/* Appends to `found` each TcGithubPull that was updated at `since` or later, newest first and
 * without linked issues. It needs no token. After a failure, `found` holds those that came. */
bool tc_github_recent_pulls(TcGithub *github, const TcGithubRecent *recent, GPtrArray *found,
                            GError **error);
