/* What a change is known by when a rebase, a cherry-pick or a purge has changed its hash. */
#pragma once
#include <glib.h>

enum { TC_IDENTITY_DIGITS = 12 };

/* Digests, each "" if it is not known. Either is enough. */
typedef struct {
    char origin[TC_IDENTITY_DIGITS + 1];    /* of its author, author date and whole message */
    char patch[2 * TC_IDENTITY_DIGITS + 1]; /* of the lines that it removes, then those it adds */
} TcIdentity;

/* `author` stands for the author's address and date. `message` is masked, so that the digest
 * cannot confirm a guess at a password. */
void tc_identity_set_origin(TcIdentity *identity, guint64 author, const char *message);
/* `files` are TcFileChanges. White space, context and line numbers do not count. */
void tc_identity_set_patch(TcIdentity *identity, const GPtrArray *files);

/* That of the patch which undoes this one. */
TcIdentity tc_identity_undone(const TcIdentity *identity);

/* "ORIGIN-PATCH", as front matter keeps it. `text` may be NULL. The caller frees the result. */
TcIdentity tc_identity_parse(const char *text);
char *tc_identity_print(const TcIdentity *identity);
