/* A bare copy of one branch of a URL, made by the git program so that people's credentials, proxies
 * and SSH settings work. */
#pragma once
#include "history/history.h"

typedef struct TcClone TcClone;

/* Fetches `[source] repo`, or with --offline finds the copy that an earlier run kept. */
TcClone *tc_clone_fetch(const TcConfig *config, const TcHistoryOptions *options, GError **error);
/* Deletes a temporary copy. */
void tc_clone_free(TcClone *clone);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcClone, tc_clone_free)

/* The copy's HEAD is the branch that was fetched. */
const char *tc_clone_folder(const TcClone *clone);

bool tc_clone_deepen(TcClone *clone, int depth, GError **error);
/* The names of the remote's tags. */
GPtrArray *tc_clone_list_tags(TcClone *clone, GError **error);
/* Fetches these: into a shallow copy, without their history. */
bool tc_clone_fetch_tags(TcClone *clone, const GPtrArray *names, GError **error);
void tc_clone_discard(TcClone *clone, bool this_one);
