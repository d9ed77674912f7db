/* Pull requests, in bulk. Their text comes back clean, masked and redacted. */
#pragma once
#include "forge/client.h"
#include "record/facts.h"
#include "record/holds.h"
#include "record/redaction.h"

typedef struct {
    TcPullRequest *pull;
    char *merge_sha; /* or NULL */
    gint64 created;
    gint64 closed; /* or 0 */
} TcForgePull;

void tc_forge_pull_free(TcForgePull *found);

typedef struct {
    const char *sha;
    int number; /* of its pull request, or 0 to have the forge find it */
} TcForgeQuestion;

typedef struct {
    const TcRedactions *redactions;
    const char *trunk; /* the branch's name, or NULL */
    gint64 since;      /* their pull requests were all updated at this time or later */
    /* `found` is borrowed, and NULL if the commit has no pull request. */
    void (*answer)(const TcForgeQuestion *question, const TcForgePull *found, void *data);
    void *data;
} TcForgeAsking;

/* GitHub takes questions only with a token. Without one, tc_forge_recent_pulls must serve. */
bool tc_forge_takes_questions(const TcForgeClient *client);

/* Asks TcForgeQuestions. It fails if any stays unanswered, but gives the answers that came. */
bool tc_forge_ask_pulls(TcForgeClient *client, const GArray *questions, const TcForgeAsking *asking,
                        GError **error);

typedef struct {
    gint64 since;
    const TcRedactions *redactions;
    /* What to leave out, of the result and of remembered pages: by number, and by commit. */
    GHashTable *withheld;
    const TcHolds *holds;
    /* With these, an unchanged page costs only its ETag. The client frees what is recalled. */
    char *(*recall)(const char *url, void *data);
    void (*remember)(const char *url, const char *page, void *data);
    void *data;
} TcForgeRecent;

/* Appends to `found` each TcForgePull that was updated at `since` or later, newest first and
 * without linked issues or approvals, but for unmerged ones that are marked security or embargo. It
 * needs no token. After a failure, `found` holds those that came. */
bool tc_forge_recent_pulls(TcForgeClient *client, const TcForgeRecent *recent, GPtrArray *found,
                           GError **error);
