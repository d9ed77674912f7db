/* What pull learns of a commit, and all that the editor may use. Its text is clean and masked, and
 * holds no e-mail address. Lists are never NULL, and own their items. */
#pragma once
#include "base/day.h"
#include "base/forge.h"
#include "record/code_facts.h"
#include "record/identity.h"
#include "record/redaction.h"

/* A count that a missing blob or a limit kept from us. It is never shown as 0. */
#define TC_UNKNOWN (-1)

typedef struct {
    char *path;
    char *old_path; /* NULL unless renamed */
    char status;    /* 'A', 'D', 'M' or 'R' */
    bool binary;
    int added, deleted;
    /* Whole hunks in unified form, each from its "@@ -a,b +c,d @@ enclosing function" line. NULL or
     * short of some hunks when `patch_cut` is set. */
    char *patch;
    bool patch_cut;
    /* Only from the diff until the commit is inspected: none of this is stored. */
    GPtrArray *symbols; /* TcSymbol; NULL if none can be seen in it */
    bool has_all_symbols, changes_offers;
} TcFileChange;

/* A commit that a merge brought in. */
typedef struct {
    char *sha, *author, *message;
    bool is_tip; /* a parent of the merge; known only for the trunk's merges */
} TcBranchCommit;

enum { TC_MAX_BRANCH_COMMITS = 500 }; /* whose messages are read */

typedef struct {
    int number;
    char *title;
} TcLinkedIssue;

typedef enum { TC_PULL_OPEN, TC_PULL_MERGED, TC_PULL_CLOSED } TcPullState;

typedef struct {
    int number;
    TcPullState state; /* the forge's word; git history decides what landed */
    bool draft;
    char *title, *body;
    char *author; /* a login, or NULL */
    gint64 updated;
    GPtrArray *labels;    /* char */
    GPtrArray *approvers; /* char: logins */
    GPtrArray *issues;    /* TcLinkedIssue */
} TcPullRequest;

/* One first-parent commit of the trunk. */
typedef struct {
    char *sha;
    char *parent; /* NULL for a root */
    int parent_count;
    gint64 time; /* the committer's, or that of the descendant which gave it its day */
    TcDay day;
    char *message;
    TcIdentity identity;
    bool unreleased; /* no release has it; false where that is not known */

    /* Mailmapped names, each once: the author (of a merge, its branch's authors, the commonest
     * first), then co-authors. Bots are still among them. */
    GPtrArray *authors;
    GPtrArray *newcomers; /* the authors with no earlier commit; empty if history is shallow */
    GPtrArray *branch;    /* TcBranchCommit, oldest first; the newest of a long branch */
    int branch_count;

    GPtrArray *files; /* TcFileChange, by path; fewer than `file_count` in a huge commit */
    int file_count, added, deleted; /* against the first parent, or TC_UNKNOWN */
    bool lacks_diff;                /* a fuller clone would tell more */
    int abridged;      /* what was taken out for a held commit's code; only the writer sets it */
    TcCodeFacts *code; /* never NULL */

    TcPullRequest *pull; /* NULL without a forge */
    bool lacks_forge;    /* a forge is in use, and did not answer for this commit */
} TcCommit;

TcCommit *tc_commit_new(void);
void tc_commit_free(TcCommit *commit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcCommit, tc_commit_free)

/* Takes the names and strings of `rules` out of its messages, patches and pull request. */
void tc_commit_redact(TcCommit *commit, const TcRedactions *rules);

/* Appends a change with unknown counts and returns it, borrowed. */
TcFileChange *tc_commit_add_file(TcCommit *commit, const char *path, char status);

TcPullRequest *tc_pull_request_new(void);
void tc_pull_request_free(TcPullRequest *pull);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcPullRequest, tc_pull_request_free)

/* The number of the pull request that a commit message names as its own, or 0. Each forge has
 * its own spellings: on GitLab "#12" is an issue, and in its mirror "!12" is nothing. */
int tc_message_pull_number(const char *message, TcForgeKind forge);
