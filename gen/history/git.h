/* Runs the git program. The user's settings for credentials, proxies and SSH apply; their language,
 * and the settings that would change a repository of ours or the form of an answer, do not. */
#pragma once
#include "base/process.h"

#define TC_GIT_ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})
/* Starts the arguments where the folder is one that the user named, and may be a bare repository.
 */
#define TC_GIT_MAY_BE_BARE "-c", "safe.bareRepository=all"

/* `call->argv` is what follows "git". Returns what it printed, or NULL as tc_process_run fails. */
GString *tc_git_run(const TcProcess *call, GError **error);
/* The same, without the last line end. */
char *tc_git_ask(const TcProcess *call, GError **error);
/* As tc_process_start. */
TcDialogue *tc_git_start(const TcProcess *call, GError **error);

typedef enum { TC_HASH_UNKNOWN, TC_HASH_SHA1, TC_HASH_SHA256 } TcHashKind;

/* Of the repository that holds `folder`; unknown if there is none. */
TcHashKind tc_git_hash_in(const char *folder);
/* Of the remote that gave this answer to `git ls-remote`; unknown if it lists nothing. */
TcHashKind tc_git_hash_of_listing(const char *listing);
const char *tc_git_empty_tree(TcHashKind hash);

/* Of the bare repository `git_folder`; unknown if it is none. */
TcHashKind tc_git_hash_of_own(const char *git_folder);
/* Replaces `git_folder` with an empty bare repository. */
bool tc_git_create_own(const char *git_folder, TcHashKind hash, GError **error);
