/* The calls that triage makes about a repository's issues. Every forge's issues come with the names
 * of GitHub's REST API. Errors are those of client.h. */
#pragma once
#include "forge/client.h"

/* One that was transferred fails with the status 301. */
cJSON *tc_forge_issue(TcForgeClient *client, int number, GError **error);
/* Adds its `events` and `comments`, as lists, and which of their writers are members. */
bool tc_forge_issue_add_history(TcForgeClient *client, cJSON *issue, GError **error);
/* The open issues, newest first, for as long as `visit` returns true. Pull requests may be among
 * them. */
bool tc_forge_visit_open_issues(TcForgeClient *client, bool (*visit)(const cJSON *, void *),
                                void *data, GError **error);

/* The names of the repository's labels. The caller unrefs the array. */
GPtrArray *tc_forge_label_names(TcForgeClient *client, GError **error);
/* Sets `*tag`, for the caller to free; it stays NULL if there is no release. */
bool tc_forge_latest_release(TcForgeClient *client, char **tag, GError **error);

bool tc_forge_issue_comment(TcForgeClient *client, int number, const char *text, GError **error);
bool tc_forge_issue_set_body(TcForgeClient *client, int number, const char *body, GError **error);
/* A forge may create a label that it does not know, so take them from tc_forge_label_names. */
bool tc_forge_issue_add_labels(TcForgeClient *client, int number, const GPtrArray *labels,
                               GError **error);
bool tc_forge_issue_close(TcForgeClient *client, int number, GError **error);

bool tc_forge_can_transfer(const TcForgeClient *client);
/* Only if it can. A refusal has the status 403 or 404. */
bool tc_forge_issue_transfer(TcForgeClient *client, int number, const char *node_id,
                             const char *to_repo, GError **error);
