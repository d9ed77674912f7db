/* What `trunkcast redact` took back. Rules are salted hashes, so they can be committed without the
 * text that they stand for. Threads may share a set that nobody adds to. */
#pragma once
#include "base/json.h"

typedef struct TcRedactions TcRedactions;

/* No rules yet. With a NULL `salt`, the first rule draws one. */
TcRedactions *tc_redactions_new(const char *salt);
/* The rules in the file `path`; none if it is absent. */
TcRedactions *tc_redactions_load(const char *path, GError **error);
void tc_redactions_free(TcRedactions *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcRedactions, tc_redactions_free)

/* `sha` may be a reference: a commit is redacted in every repository that has it. */
bool tc_redactions_has_commit(const TcRedactions *rules, const char *sha);

/* Replaces `*text` (which may be NULL) with a copy that holds no redacted name or string, if it
 * held any, and says whether it did. It costs nothing when there are no rules. */
bool tc_redactions_apply(const TcRedactions *rules, char **text);

/* The same for each string of front matter that is not our own code. */
bool tc_redactions_apply_to_front(const TcRedactions *rules, cJSON *front);

/* Changes whenever the rules do, so that a cache made under other rules is thrown away. */
const char *tc_redactions_stamp(const TcRedactions *rules);

typedef enum {
    TC_REDACT_COMMIT, /* a full hash */
    TC_REDACT_PERSON, /* a name, as whole words */
    TC_REDACT_TEXT,   /* a string, anywhere */
    TC_REDACT_HASH,   /* the first digits of a hash, with all that follow them */
} TcRedactionKind;

/* Adds a rule, unless it is there. Names and strings match in any letter case, however their
 * accents are composed, and across any white space or line break, in a comment too. Fails for one
 * that is too short or long. */
bool tc_redactions_add(TcRedactions *rules, TcRedactionKind kind, const char *text, GError **error);
/* The file's text. The caller frees it. */
char *tc_redactions_print(const TcRedactions *rules);
guint tc_redactions_count(const TcRedactions *rules);

/* Set from when a rule is saved until it has reached all of content/ and site/. */
bool tc_redactions_are_unfinished(const TcRedactions *rules);
void tc_redactions_set_unfinished(TcRedactions *rules, bool unfinished);

/* For sets that are kept inside another file, and share their salt. Reading fails on damage. */
cJSON *tc_redactions_rules_json(const TcRedactions *rules);
bool tc_redactions_read_rules(TcRedactions *rules, const cJSON *list);
void tc_redactions_extend(TcRedactions *rules, const TcRedactions *more);
void tc_redactions_forget(TcRedactions *rules);
