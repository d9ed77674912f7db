/* GitHub's REST and GraphQL APIs for one repository. The token comes from GITHUB_TOKEN or GH_TOKEN
 * and goes only to GitHub, or to a host that the environment or --api-url names. One thread uses a
 * client at a time.
 *
 * A `path` is below the repository ("issues/7/labels?per_page=100"), or below the API's root if it
 * starts with "/" ("/user"). Escape its parts with g_uri_escape_string. Replies are other people's
 * text, as GitHub sent it: clean what you keep. */
#pragma once
#include "base/config.h"
#include "base/json.h"

typedef struct TcGithub TcGithub;

typedef enum {
    TC_GITHUB_READ_ONLY, /* refuses, without sending, all but GET and GraphQL queries */
    TC_GITHUB_READ_WRITE,
} TcGithubAccess;

/* A reply that is no success is an error of this domain, whose code is the HTTP status; a rate
 * limit is always 429. A write to something that has moved fails with its 3xx. No reply, or one
 * that cannot be read, is a TC_ERROR: a write may then have happened, and is never sent again. */
#define TC_GITHUB_ERROR (tc_github_error_quark())
GQuark tc_github_error_quark(void);

bool tc_github_has_token(const TcConfig *config);
/* Says how to allow a host for which the token is kept back. */
void tc_github_warn_of_kept_token(const TcConfig *config);

/* "owner/name": `[github] repo`, else that of `forge` (which may be NULL) if the configured API
 * serves its host, else NULL. The caller frees it. */
char *tc_github_repo(const TcConfig *config, const char *forge);

/* The web address of `[github] repo`, if that is set and the API's address tells. */
char *tc_github_forge(const TcConfig *config);

/* `config` is borrowed. */
TcGithub *tc_github_new(const TcConfig *config, const char *repo, TcGithubAccess access);
void tc_github_free(TcGithub *github);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcGithub, tc_github_free)

/* The seconds that the client may spend, in all, waiting for rate limits to pass. At first 0. */
void tc_github_set_patience(TcGithub *github, int seconds);

/* The least time between two writes. At first a second, as GitHub asks. */
void tc_github_set_pause(TcGithub *github, int milliseconds);

/* Follows redirects within the API's origin. */
cJSON *tc_github_get(TcGithub *github, const char *path, GError **error);

/* POST, PATCH, PUT or DELETE, with `body` borrowed or NULL. An empty reply gives JSON's null. */
cJSON *tc_github_write(TcGithub *github, const char *method, const char *path, const cJSON *body,
                       GError **error);

/* The reply's `data`. Any entry of `errors` fails the call, but NOT_FOUND in a query, which leaves
 * a null in the data. A plain refusal is a 403. `variables` is borrowed, and may be NULL. */
cJSON *tc_github_graphql(TcGithub *github, const char *document, const cJSON *variables,
                         GError **error);

typedef struct {
    /* Sees each item, borrowed, and returns whether it wants more. */
    bool (*visit)(const cJSON *item, void *data);
    /* The rest may be NULL. `trim` makes what is visited and remembered of an item. With `recall`
     * (whose result the client frees) and `remember`, an unchanged page costs only its ETag. */
    cJSON *(*trim)(const cJSON *item, void *data);
    char *(*recall)(const char *url, void *data);
    void (*remember)(const char *url, const char *page, void *data);
    void *data;
    int max_pages; /* a longer list is an error; 0 means 1,000 */
} TcGithubListing;

/* Goes through a list, or a search's `items`, following its Link headers. */
bool tc_github_visit(TcGithub *github, const char *path, const TcGithubListing *listing,
                     GError **error);
/* The same, gathered into one array. */
cJSON *tc_github_list(TcGithub *github, const char *path, GError **error);

/* Makes U+FFFD, in place, of each \u0000 and half surrogate pair, and says whether there was one.
 * cJSON would end a string at the first, and refuse the whole text for the second. */
bool tc_github_repair_escapes(char *json);
