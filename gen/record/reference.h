/* Which commit is meant: a repository of the publication, and a hash in it. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

enum { TC_SHA1_DIGITS = 40, TC_SHA256_DIGITS = 64, TC_SHORT_HASH_DIGITS = 7 };

/* A whole hash of either length, in lower case. */
typedef char TcSha[TC_SHA256_DIGITS + 1];
/* The same, for a regular expression. */
#define TC_SHA_PATTERN "[0-9a-f]{40}(?:[0-9a-f]{24})?"

/* Whether the first `length` bytes of `text` are a whole hash. */
bool tc_is_whole_hash(const char *text, size_t length);

typedef struct {
    char repo[49]; /* "" for the repository that the publication began with */
    TcSha sha;
} TcCommitRef;

/* Reads "HASH" or "REPO/HASH", as the record writes a reference. */
bool tc_commit_ref_parse(const char *text, TcCommitRef *ref);
