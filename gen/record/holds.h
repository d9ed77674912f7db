/* May it be told? The changes that are held back, as content/holds.json keeps them: by digests, so
 * that the file names none. Threads may share holds that nobody changes. */
#pragma once
#include "record/entry.h"
#include "record/redaction.h"

typedef enum {
    TC_NOT_HELD,
    TC_HELD_DELAYED,
    TC_HELD_EMBARGOED, /* by its own message, until a release has it */
    TC_HELD_HIDDEN,
    TC_HELD_WITHHELD,
    TC_HELD_SKIPPED, /* by its trailer */
    TC_HELD_REDACTED,
    TC_HOLD_REASON_COUNT,
} TcHoldReason;

/* "withheld", "delayed", ... */
const char *tc_hold_reason_name(TcHoldReason reason);

/* What a held change is known by. */
typedef enum {
    TC_MARK_COMMIT,  /* a whole hash */
    TC_MARK_START,   /* a hash's first digits, as a message gives them */
    TC_MARK_LISTED,  /* the same, as `[source] withhold` gives them */
    TC_MARK_ORIGIN,  /* of its TcIdentity */
    TC_MARK_PATCH,   /* likewise */
    TC_MARK_SUBJECT, /* as a revert quotes it */
    TC_MARK_NUMBER,  /* of its pull request */
    TC_MARK_PATH,    /* a file that it adds lines to */
} TcHoldMark;

/* One change, with its rewritten twins, its picks and its reverts. */
typedef struct {
    TcHoldReason reason;
    TcDay seen;             /* of a delay: the day of the run that first saw it */
    GPtrArray *marks;       /* char: digests */
    TcRedactions *words;    /* what gives it away in other commits' text */
    bool is_told_elsewhere; /* another repository has the commit too, and is about to tell it */
    bool is_unread;         /* no clone has shown its patch yet */
} TcHold;

typedef struct TcHolds {
    GPtrArray *list; /* TcHold */
    /* The paths of the pages that show held code, which only the repository can tell: edited ones,
     * and those that may show it while the repository is not read. */
    GPtrArray *showing_code;
    bool unsettled;      /* pages that were written before the newest `words` may hold them */
    TcRedactions *words; /* of every hold */

    bool precedes_pages; /* this run found a held commit before the publication's first day */
    bool has_lifted;     /* this run ended a hold that was no delay */
    TcDay delays_ended;  /* those first seen by this day are over, though they stay on record */
    GHashTable *dropped; /* the digests of the commits that left the trunk with no twin */
    GHashTable *by_mark; /* a digest to the GPtrArray of the holds that have it */
    const char *const *listed;
    const TcRedactions *redactions;
    /* Of a publication of several repositories, whose own `list` is empty: the TcHolds of each, by
     * mark. Questions about a reference go to them. Else NULL. */
    GHashTable *of_parts;
    const struct TcHolds *whole; /* of one of those parts, once it has the others' words */
} TcHolds;

/* `stored` is the file's contents, or NULL. The commits of `listed` (`[source] withhold`) and of
 * `redactions`, both borrowed, count as held before any run has found them. */
TcHolds *tc_holds_new(const cJSON *stored, const char *const *listed,
                      const TcRedactions *redactions, GError **error);
void tc_holds_free(TcHolds *holds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcHolds, tc_holds_free)
/* NULL if there is nothing to keep. */
cJSON *tc_holds_to_json(const TcHolds *holds);

TcHold *tc_holds_add(TcHolds *holds, TcHoldReason reason);
/* Does nothing for empty `text`. A commit's mark brings that of its start, and its hash as a word.
 */
void tc_holds_mark(TcHolds *holds, TcHold *hold, TcHoldMark mark, const char *text);
void tc_holds_mark_number(TcHolds *holds, TcHold *hold, int pr);
/* Marks it by what a commit's page remembers, which outlasts the commit. */
void tc_holds_mark_page(TcHolds *holds, TcHold *hold, const TcEntry *page);
/* Frees each hold for which `is_over` is true. */
void tc_holds_lift(TcHolds *holds, bool (*is_over)(const TcHold *hold, void *data), void *data);

/* Makes `words` its own and those of `whole`, or NULL: one repository's commits quote another's. */
void tc_holds_share_words(TcHolds *holds, const TcHolds *whole);

/* The holds with this mark, or NULL. Of a hash's start, only the first digits count. */
const GPtrArray *tc_holds_with(const TcHolds *holds, TcHoldMark mark, const char *text);
/* The first of them that has this reason, or NULL. */
TcHold *tc_holds_find(const TcHolds *holds, TcHoldReason reason, TcHoldMark mark, const char *text);

/* Whether a held change is the pull request `pr` of the repository that has this mark. */
bool tc_holds_have_pull(const TcHolds *holds, const char *mark, int pr);

/* Whether a hold knows this commit from the repository, and not only from its page. */
bool tc_holds_have_read(const TcHolds *holds, const char *sha);

bool tc_hold_has(const TcHolds *holds, const TcHold *hold, TcHoldMark mark, const char *text);

/* The weightiest reason for which this commit is held. `sha` may be NULL. */
TcHoldReason tc_holds_reason(const TcHolds *holds, const char *sha);

/* Whether not even its hash may stand in the record. A hidden page names its own commit. */
bool tc_hides_hash(const TcHolds *holds, const char *sha, const TcEntry *page);

/* Whether a commit may be told: it is not held, and its page (or NULL) is neither hidden nor that
 * of a commit which left the trunk. True for a NULL `sha`. */
bool tc_may_tell(const TcHolds *holds, const char *sha, const TcEntry *page);

/* What stands for a commit in the list `held` of a page that had to leave it out. */
char *tc_commit_digest(const char *sha);
/* The same where the page only mentioned it, and so must not come to cover it. */
char *tc_mention_digest(const char *sha);
/* Whether the commit that such a digest stands for is still held, or gone. */
bool tc_holds_hold_digest(const TcHolds *holds, const char *digest);
