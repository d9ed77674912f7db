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

typedef struct {
    const char *sha;
    int number; /* of its pull request, or 0 to have GitHub find it */
} TcGithubQuestion;

typedef struct {
    const TcRedactions *redactions;
    /* `found` is borrowed, and NULL if the commit has no pull request. */
    void (*answer)(const TcGithubQuestion *question, const TcGithubPull *found, void *data);
    void *data;
} TcGithubAsking;

/* Asks TcGithubQuestions by GraphQL, which needs a token. It fails if any stays unanswered, but a
 * bad one costs the others nothing. */
bool tc_github_ask_pulls(TcGithub *github, const GArray *questions, const TcGithubAsking *asking,
                         GError **error);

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
 * without linked issues, but for unmerged ones that are marked security or embargo. It needs no
 * token. After a failure, `found` holds those that came. */
bool tc_github_recent_pulls(TcGithub *github, const TcGithubRecent *recent, GPtrArray *found,
                            GError **error);
