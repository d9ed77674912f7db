/* What people wrote for readers in a commit's files: lines added to changelogs and manuals, new
 * comments and error messages, and the descriptions of what it touches. */
#pragma once
#include "editor/inventory.h"

typedef enum {
    TC_ADDITION_CHANGELOG,
    TC_ADDITION_MANUAL,
    TC_ADDITION_COMMENT,
    TC_ADDITION_ERROR,
    TC_ADDITION_TEST,       /* the title in a test's data file */
    TC_ADDITION_DEFINITION, /* the doc comment of something new */
    TC_ADDITION_BACKGROUND, /* that of something older, or a README's opening */
    TC_ADDITION_COUNT,
} TcAdditionKind;

typedef struct {
    TcAdditionKind kind;
    char *text;  /* whole sentences, in a row */
    char *first; /* the first of them, if it is new and stands alone; else NULL */
    const char *path;
    char *name; /* of the definition or folder that it describes or stands in, or NULL */
    int rank;
} TcAddition;

/* The few TcAdditions of each kind that have most to do with `title`, in the order of their kinds.
 * They borrow from `commit`. `said` is the text of the message, which none repeats. `project`,
 * which may be NULL, is a name that needs no background. */
GPtrArray *tc_additions_find(const TcConventions *conventions, const TcCommit *commit,
                             const TcInventory *inventory, const char *title, const char *said,
                             const char *project);

/* The same for a commit that only keeps house: the entries that it adds to changelogs, in order. */
GPtrArray *tc_additions_of_notes(const TcConventions *conventions, const TcInventory *inventory);

/* Whether it changes nothing but lists of what is still to be done. */
bool tc_changes_only_todo(const TcConventions *conventions, const TcCommit *commit);
