/* The inside of a client: what each kind of forge provides, and the calls that it is built from.
 * Whatever a kind returns has the names of GitHub's REST API, so that one reader serves all.
 *
 * A `path` is below the repository ("issues/7/labels?per_page=100"), or below the API's root if it
 * starts with "/" ("/user"). Escape its parts with g_uri_escape_string. Replies are other people's
 * text, as the forge sent it: clean what you keep. */
#pragma once
#include "base/remote.h"
#include "forge/client.h"
#include "forge/issues.h"
#include "forge/pulls.h"
#include "forge/token.h"
#include "http/http.h"

typedef struct {
    /* Sets the client's `api_url` and `repo`, or says that it cannot. */
    bool (*locate)(TcForgeClient *client, const TcForge *forge, const TcForgeSettings *settings);
    char *(*repository_path)(const char *repo); /* below the API's root */
    const char *name_key;                       /* of "owner/name" in a repository */
    const char *headers[2];                     /* of every request */
    const char *token_header;                   /* what precedes the token */
    /* The addresses in a Link header are those that the server believes to be its own. */
    bool counts_pages;
    bool (*is_private)(const cJSON *repository);
    bool (*has_private_pages)(TcForgeClient *client);

    struct {
        const char *recent, *merged; /* lists, the last updated first */
        int page_size;
        cJSON *(*translate)(const cJSON *item); /* NULL if they have GitHub's names */
        bool (*ask)(TcForgeClient *client, const GArray *questions, const TcForgeAsking *asking,
                    GError **error);
        bool asks_with_token; /* and only so */
        /* The rest serves tc_forge_ask_by_list. */
        const char *by_numbers; /* a list that takes "&iids[]=N", or NULL */
        const char *by_number;  /* what precedes the number of one */
        char *(*of_commit)(const char *sha);
        /* Gives each of `pulls` (cJSON) its `approvers`, a list of logins. */
        bool (*add_approvers)(TcForgeClient *client, const GPtrArray *pulls, GError **error);
    } pulls;

    struct {
        const char *open;                       /* a list, the newest first */
        cJSON *(*translate)(const cJSON *item); /* likewise */
        /* These two are NULL where GitHub's calls serve. */
        cJSON *(*labels)(TcForgeClient *client, GError **error);
        bool (*set_body)(TcForgeClient *client, int number, const char *body, GError **error);
        const char *latest_release; /* one, or a list with the newest first */
        bool (*add_history)(TcForgeClient *client, cJSON *issue, GError **error);
        const char *comments; /* below an issue */
        bool (*add_labels)(TcForgeClient *client, int number, const GPtrArray *names,
                           GError **error);
        bool (*close)(TcForgeClient *client, int number, GError **error);
        /* NULL if the forge cannot. */
        bool (*transfer)(TcForgeClient *client, int number, const char *node_id,
                         const char *to_repo, GError **error);
    } issues;
} TcForgeApi;

extern const TcForgeApi tc_github_api, tc_gitlab_api, tc_gitea_api;

struct TcForgeClient {
    const TcForgeApi *api;
    const char *title;
    char *repo;
    char *api_url, *graphql_url; /* with no last "/"; the second may be NULL */
    TcForgeToken token;
    bool is_configured; /* a setting asks for the API, with a token or without */
    TcForgeAccess access;
    TcHttp *http;
    int timeout_s, patience_s, pause_ms;
    bool retries; /* a read that meets a passing fault is sent again */
    gint64 last_write_us;
    cJSON *known; /* what a kind has learnt once and needs again, such as who is a member */
};

/* session.c: one exchange. */

typedef struct {
    const char *method; /* NULL for GET */
    const char *url;
    const char *json;
    const char *etag; /* with one, 304 is a success */
    bool writes;
} TcForgeCall;

/* A successful reply, after any waits, and redirects within the API's origin. */
TcHttpReply *tc_forge_send(TcForgeClient *client, TcForgeCall call, GError **error);
cJSON *tc_forge_parse(const TcForgeClient *client, TcHttpReply *reply, GError **error);
/* Waits for the rate limit that `reply` tells of, if patience allows; else fails with 429. */
bool tc_forge_wait(TcForgeClient *client, const TcHttpReply *reply, int attempt, GError **error);
/* The forge's own words, fit for a message. The caller frees them. */
char *tc_forge_words(const TcForgeClient *client, const char *text);

/* rest.c: calls by path. */

cJSON *tc_forge_get(TcForgeClient *client, const char *path, GError **error);
/* Clears a 403 or 404, which says that something is not there for us, and passes on any other
 * `cause`, which it takes over. Returns whether all is well. */
bool tc_forge_allow_absence(GError *cause, GError **error);
/* POST, PATCH or PUT to `below` an issue. Takes `body` over. */
bool tc_forge_write_issue(TcForgeClient *client, const char *method, int number, const char *below,
                          cJSON *body, GError **error);
/* A new {key: text}. */
cJSON *tc_forge_object(const char *key, const char *text);

typedef struct {
    /* Sees each item, borrowed, and returns whether it wants more. */
    bool (*visit)(const cJSON *item, void *data);
    /* The rest may be NULL. `trim` makes what is visited and remembered of an item. With `recall`
     * (whose result the client frees) and `remember`, an unchanged page costs only its ETag. */
    cJSON *(*trim)(const cJSON *item, void *data);
    char *(*recall)(const char *url, void *data);
    void (*remember)(const char *url, const char *page, void *data);
    void *data;
    int max_pages; /* a longer list is an error; 0 means TC_FORGE_MAX_PAGES */
} TcForgeListing;

enum { TC_FORGE_MAX_PAGES = 1000 };

/* Goes through a list, page by page. */
bool tc_forge_visit(TcForgeClient *client, const char *path, const TcForgeListing *listing,
                    GError **error);
/* The same, gathered into one array. */
cJSON *tc_forge_list(TcForgeClient *client, const char *path, GError **error);
/* The list that is `below` an issue. */
cJSON *tc_forge_list_below(TcForgeClient *client, const cJSON *issue, const char *below,
                           GError **error);

/* pulls.c: reading a pull request. */

/* A copy of one of the forge's, with GitHub's names. */
cJSON *tc_forge_translate_pull(const TcForgeClient *client, const cJSON *item);
/* Its number, and a time of it; or 0. */
int tc_forge_number_of(const cJSON *item);
gint64 tc_forge_time_of(const cJSON *item, const char *key);
/* Clean, masked and redacted, with its `approvers` and the `issues` that it closes. NULL if `item`
 * is, or has no number. */
TcForgePull *tc_forge_read_pull(const TcForgeClient *client, const TcRedactions *redactions,
                                const cJSON *item);

/* The two ways to `ask`, in matching.c and graphql.c. */

bool tc_forge_ask_by_list(TcForgeClient *client, const GArray *questions,
                          const TcForgeAsking *asking, GError **error);
bool tc_github_ask_by_query(TcForgeClient *client, const GArray *questions,
                            const TcForgeAsking *asking, GError **error);
/* Any entry of `errors` fails it, and a plain refusal is a 403. `variables` is borrowed. */
bool tc_github_mutate(TcForgeClient *client, const char *document, const cJSON *variables,
                      GError **error);
