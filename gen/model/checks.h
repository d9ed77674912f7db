/* The words that the checks on a model need, from text/model-checks.ini. Threads may share them. */
#pragma once
#include <glib.h>

/* An invented passage, and sentences that it shows to be false. */
typedef struct {
    char *name, *evidence;
    char *cause;           /* "because ...": true of the passage, and so of no commit */
    GPtrArray *falsehoods; /* char */
} TcDecoy;

typedef struct {
    GHashTable *numbers;   /* "three" to "3" */
    GHashTable *negations; /* "is" to "is not", and back */
    GHashTable *clauses;   /* the words that open one */
    GPtrArray *decoys;     /* TcDecoy; at least one */
} TcChecks;

/* `folder` holds the publication's templates, or is NULL. */
TcChecks *tc_checks_load(const char *folder, GError **error);
void tc_checks_free(TcChecks *checks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcChecks, tc_checks_free)
