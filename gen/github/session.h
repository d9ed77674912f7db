/* The inside of a client: one exchange with GitHub, for the files that build calls from it. */
#pragma once
#include "github/client.h"
#include "http/http.h"

struct TcGithub {
    const TcConfig *config;
    char *repo;
    char *token; /* or NULL */
    TcGithubAccess access;
    TcHttp *http;
    int patience_s, pause_ms;
    bool retries; /* a read that meets a passing fault is sent again */
    gint64 last_write_us;
};

typedef struct {
    const char *method; /* NULL for GET */
    const char *url;
    const char *json;
    const char *etag; /* with one, 304 is a success */
    bool writes;
} TcGithubCall;

/* A successful reply, after any redirects and waits. */
TcHttpReply *tc_github_send(TcGithub *github, TcGithubCall call, GError **error);

cJSON *tc_github_parse(TcHttpReply *reply, GError **error);

/* A GraphQL reply whole, with its `data` and `errors`; and what tc_github_graphql demands of it. */
cJSON *tc_github_graphql_answer(TcGithub *github, const char *document, const cJSON *variables,
                                GError **error);
bool tc_github_check_answer(const TcGithub *github, const cJSON *answer, bool writes,
                            GError **error);

/* Waits for the rate limit that `reply` tells of, if patience allows; else fails with 429. */
bool tc_github_wait(TcGithub *github, const TcHttpReply *reply, int attempt, GError **error);

/* GitHub's own words, fit for a message. The caller frees them. */
char *tc_github_words(const TcGithub *github, const char *text);
