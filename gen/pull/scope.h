/* Which commits are a series' own. */
#pragma once
#include "classify/roles.h"
#include "history/history.h"

/* Both lists end in NULL, and at most one is given. With neither, it is the whole repository. */
typedef struct {
    const char *const *paths; /* only these */
    const char *const
        *others;          /* all but these: the folders of packages with versions of their own */
    const TcRoles *roles; /* with `others`: their tests and manuals may lie outside them */
} TcScope;

bool tc_scope_has_path(TcScope scope, const char *path);

/* Whether the commit changes anything in the scope, against its first parent. */
bool tc_scope_has_commit(TcScope scope, TcHistory *history, int worker, const char *sha, bool *has,
                         GError **error);
