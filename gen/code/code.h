/* How a project's public interface differs between two trees. Nothing of it is built or run. */
#pragma once
#include "code/offers.h"
#include "profile/profile.h"
#include "record/interface.h"
#include "record/trees.h"

/* The profile's rules for what is public, and the outlines that were read lately, so that a run of
 * commits parses each version of a file once. Threads may share it. */
typedef struct TcCode TcCode;

TcCode *tc_code_new(TcTrees trees, const TcProfile *profile, GError **error);
void tc_code_free(TcCode *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcCode, tc_code_free)

const TcOffers *tc_code_offers(const TcCode *code);

typedef enum {
    TC_UNREAD_SYNTAX,   /* a part of it did not parse; the rest was compared */
    TC_UNREAD_LIMIT,    /* it is too large, or too deeply nested */
    TC_UNREAD_MISSING,  /* the clone lacks it */
    TC_UNREAD_LANGUAGE, /* it is source code in a language that is not read */
} TcUnreadCause;

/* A file that changed and may be public, and of which no claim, or not every one, can be made. */
typedef struct {
    char *path;
    TcUnreadCause cause;
    const char *language; /* NULL for a folder */
} TcUnread;

typedef struct {
    GPtrArray *changes; /* TcInterfaceChange, sorted; none has its `commit` */
    GPtrArray *unread;  /* TcUnread, by path */
} TcComparison;

void tc_comparison_free(TcComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcComparison, tc_comparison_free)

typedef struct {
    const char *old_tree; /* NULL for a first commit */
    const char *new_tree;
    /* The paths that differ (both of a renamed file), if they are known: that spares a walk. */
    const GPtrArray *paths;
    /* Those of them whose offers may differ (see tc_offers_differ), if that is known too. */
    const GPtrArray *offering;
    bool with_neighbours; /* also compare what has the folder or the name of one of `paths` */
    bool is_step; /* it is all that one commit changed, which tc_code_attribute may ask again */
    int worker;   /* the caller's own */
    int jobs;     /* if above 1, files are parsed on that many workers, which must all be idle */
} TcCodeQuery;

/* Never fails: what cannot be read is listed. Only files that can be public are opened. */
TcComparison *tc_code_compare(TcCode *code, const TcCodeQuery *query);

/* A commit of a range, and the top folders of its first parent (or NULL) and of itself. */
typedef struct {
    const char *sha, *old_tree, *new_tree;
} TcCodeStep;

/* Sets the `commit` of each of a range's changes to the last of `steps` (oldest first) that made
 * it. It uses `jobs` workers, which must all be idle. */
void tc_code_attribute(TcCode *code, GPtrArray *changes, const TcCodeStep *steps, size_t count,
                       int jobs);
