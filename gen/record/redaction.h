/* What `trunkcast redact` took back. Rules are salted hashes, so they can be committed without the
 * text that they stand for. Threads may share a set that nobody adds to. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef struct TcRedactions TcRedactions;

/* The rules in the file `path`; none if it is absent or NULL. */
TcRedactions *tc_redactions_load(const char *path, GError **error);
void tc_redactions_free(TcRedactions *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcRedactions, tc_redactions_free)

bool tc_redactions_has_commit(const TcRedactions *rules, const char *sha);

/* Replaces `*text` (which may be NULL) with a copy that holds no redacted name or string, if it
 * held any, and says whether it did. It costs nothing when there are no rules. */
bool tc_redactions_apply(const TcRedactions *rules, char **text);

/* Changes whenever the rules do, so that a cache made under other rules is thrown away. */
const char *tc_redactions_stamp(const TcRedactions *rules);

typedef enum {
    TC_REDACT_COMMIT, /* a full hash */
    TC_REDACT_PERSON, /* a name, as whole words */
    TC_REDACT_TEXT,   /* a string, anywhere */
    TC_REDACT_HASH,   /* the first digits of a hash, with all that follow them */
} TcRedactionKind;

/* Adds a rule, unless it is there. Names and strings match in any letter case and across any white
 * space or line break. Fails for one that is too short or long. */
bool tc_redactions_add(TcRedactions *rules, TcRedactionKind kind, const char *text, GError **error);
bool tc_redactions_save(const TcRedactions *rules, const char *path, GError **error);
