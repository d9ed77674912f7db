/* The pull requests that were active in a period, whether or not they landed. */
#pragma once
#include "editor/editor.h"
#include "plan/mention.h"

typedef struct {
    const TcPullRequest *pull;
    const TcStory *story; /* its commit, if that is one of the period's */
    bool landed;          /* on the trunk, at any time: history decides this, not GitHub */
} TcActivePull;

/* Every TcActivePull of `pulls` by category, with how many landed, are open and were closed. */
cJSON *tc_activity_view(const GArray *pulls, const TcEditor *editor, const TcLinker *linker);

/* A short list of the most notable that are still open, each {"pr", "title", "login"}. */
cJSON *tc_in_progress_view(const GArray *pulls, const TcEditor *editor);
