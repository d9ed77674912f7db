/* Which commit is meant: a repository of the publication, and a hash in it. */
#pragma once
#include "base/forge.h"
#include "base/json.h"
#include <stdbool.h>
#include <stddef.h>

enum { TC_SHA1_DIGITS = 40, TC_SHA256_DIGITS = 64, TC_SHORT_HASH_DIGITS = 7 };

/* A whole hash of either length, in lower case. */
typedef char TcSha[TC_SHA256_DIGITS + 1];
/* The same, for a regular expression. */
#define TC_SHA_PATTERN "[0-9a-f]{40}(?:[0-9a-f]{24})?"

/* Whether the first `length` bytes of `text` are a whole hash. */
bool tc_is_whole_hash(const char *text, size_t length);

/* What a repository knows by a hash, a tag or an area's id, the whole publication knows by that
 * name, "~" and the repository's mark: "1a2b…~lark". The repository that a publication of one
 * began with has the mark "", and its names stand alone. No tag or id may hold a "~". */
enum { TC_MAX_MARK_BYTES = 40 };
typedef char TcReference[sizeof(TcSha) + 1 + TC_MAX_MARK_BYTES];
#define TC_MARK_PATTERN "[a-z0-9][a-z0-9_-]*"
#define TC_REFERENCE_PATTERN TC_SHA_PATTERN "(?:~" TC_MARK_PATTERN ")?"

/* The caller frees these two. Both give NULL for NULL. */
char *tc_reference_new(const char *own_name, const char *mark);
char *tc_reference_name(const char *reference);
/* Borrowed from `reference`. */
const char *tc_reference_mark(const char *reference);

/* Where a story landed, if that could have been elsewhere; else zeroed. Both are borrowed. */
typedef struct {
    const char *name;
    const TcForge *forge;
} TcHome;

/* Makes references of the hashes and areas in a page's front matter, at any depth. */
void tc_front_refer(cJSON *front, const char *mark);
