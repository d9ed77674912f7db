/* An issue as triage sees it, from the JSON of GitHub's REST API or of `gh issue list`. */
#pragma once
#include "base/json.h"

/* Ends each comment of ours, so that a later run knows it. */
#define TC_REPLY_MARK "<!-- trunkcast-triage -->"

typedef struct {
    int number;
    char *node_id;      /* or NULL */
    char *title, *body; /* valid UTF-8, and otherwise as written */
    bool body_damaged;  /* reading it lost something, so it must not be written back */
    bool pull_request, closed;
    bool reopened, transferred;
    bool maintained;              /* a maintainer wrote it, has it, or has acted on it */
    bool comments_known, replied; /* `replied`: one of them is ours */
    GPtrArray *labels, *removed_labels;
} TcIssue;

/* Reads the `events` and `comments` lists too, where `json` has them. Fails if it is no issue. */
TcIssue *tc_issue_from_json(const cJSON *json, GError **error);
void tc_issue_free(TcIssue *issue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcIssue, tc_issue_free)

/* The first of `labels` that `pattern` names, or NULL. Letter case is ignored, as GitHub ignores
 * it, and a `*` stands for any text. */
const char *tc_labels_find(const GPtrArray *labels, const char *pattern);
/* Whether any of `patterns` names `label`. */
bool tc_label_is_among(const char *label, const GPtrArray *patterns);
/* The first of `labels` that any of `patterns` names, or NULL. */
const char *tc_labels_find_any(const GPtrArray *labels, const GPtrArray *patterns);
