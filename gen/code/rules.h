/* What a profile says of which files are public. Threads may share it. */
#pragma once
#include "profile/profile.h"

typedef struct TcCodeRules TcCodeRules;

TcCodeRules *tc_code_rules_load(const TcProfile *profile, GError **error);
void tc_code_rules_free(TcCodeRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcCodeRules, tc_code_rules_free)

/* Whether a file is a test, an example, someone else's or the like. `project` is the folder of the
 * project that it is in: "" for the repository's. One that `public_path` names never is. */
bool tc_code_rules_exclude(const TcCodeRules *rules, const char *path, const char *project);

/* Whether users import this file themselves: by `public_path` if that is set, else `by_default`. */
bool tc_code_rules_offer(const TcCodeRules *rules, const char *path, bool by_default);
