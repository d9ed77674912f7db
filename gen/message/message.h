/* Which words speak for a commit: those of its message, of its merged branch or of its pull
 * request. */
#pragma once
#include "message/quotes.h"
#include "message/steps.h"
#include "message/subject.h"
#include "record/facts.h"

/* A text that may explain the commit, cleaned, and what can be quoted from it. */
typedef struct {
    const char *source; /* "message", "merge note" or "pull request" */
    const char *author; /* of a branch commit's message; else NULL */
    const char *text;   /* borrowed */
    const TcStep *step; /* whose body it is, or NULL */
    TcProse *prose;
    TcQuotes *quotes;
} TcAccount;

typedef struct {
    TcSubject *subject;
    TcAccount accounts[3]; /* the commit's own first */
    int account_count;
    const TcAccount *best;
    GPtrArray *steps;                 /* TcStep, oldest first */
    int step_count;                   /* there may be more than `steps` holds */
    const TcSentence *title_sentence; /* of the merge note, if the subject is taken from it */
    bool is_titled_by_step;           /* by one of several, for want of a title of its own */
    bool is_squash;                   /* the steps are those that its body lists */
    bool fixes_advisory;              /* a forge or its author titled it so */
    bool is_housekeeping, is_dependency_update;
    char *release; /* the version that its title marks, or NULL */
    char *body;    /* the commit's own, without a merge's title and list */
} TcMessage;

/* Borrows `commit`. `project` and `reasons` may be NULL. */
TcMessage *tc_message_read(const TcConventions *conventions, const TcCommit *commit,
                           const char *project, GPtrArray *reasons);
void tc_message_free(TcMessage *message);

/* What kind of bot has this name; 0 for a person. */
TcBotKind tc_bot_kind(const TcConventions *conventions, const char *name);
