/* The site that hosts one repository: which kind it is, and the addresses of its pages. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef enum {
    TC_FORGE_UNKNOWN,
    TC_FORGE_GITHUB,
    TC_FORGE_GITLAB,
    TC_FORGE_GITEA,
    TC_FORGE_FORGEJO,
    TC_FORGE_BITBUCKET,
    TC_FORGE_AZURE,
} TcForgeKind;

typedef struct {
    TcForgeKind kind;
    char *url; /* the repository's web address, with no last "/"; or NULL */
} TcForge;

void tc_forge_clear(TcForge *forge);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TcForge, tc_forge_clear)

#define TC_GITHUB_API_URL "https://api.github.com"

/* What people have set for one repository. What is not set is NULL. No address ends in "/". */
typedef struct {
    char *kind, *url, *api_url;
    char *named_url; /* --api-url: the user's word, where the file may be anyone's */
    int timeout_s;
    struct {
        char *repo; /* owner/name; pull requests and issues are there, wherever the remote is */
        char *api_url, *graphql_url;
    } github;
} TcForgeSettings;

/* As settings and the record spell a kind. Any other word is TC_FORGE_UNKNOWN. */
const char *tc_forge_kind_name(TcForgeKind kind);
TcForgeKind tc_forge_kind_named(const char *name);
/* As messages spell it: "GitLab". */
const char *tc_forge_title(TcForgeKind kind);

/* "!" where pull requests are numbered apart from issues and marked so, else "#". */
const char *tc_forge_pull_sign(const TcForge *forge);

typedef enum {
    TC_FORGE_COMMIT,  /* a hash */
    TC_FORGE_PULL,    /* a number */
    TC_FORGE_ISSUE,   /* a number */
    TC_FORGE_TAG,     /* a tag */
    TC_FORGE_COMPARE, /* "old...new", on the forges that spell it so */
} TcForgePage;

/* The repository's own page, borrowed. NULL on a host of unknown kind, which may have none. */
const char *tc_forge_home(const TcForge *forge);

/* The repository that a message calls "owner/name" on the same host. Its `url` is NULL if `name` is
 * none, or that forge has no such shorthand. */
TcForge tc_forge_beside(const TcForge *forge, const char *name);

/* The URL of a page, safe inside a Markdown link, or NULL if none is known. The caller frees it. */
char *tc_forge_link(const TcForge *forge, TcForgePage page, const char *id);
char *tc_forge_link_number(const TcForge *forge, TcForgePage page, int number);
/* What changed from `old`, a tag or hash, to `new`, which may also be a branch. */
char *tc_forge_link_range(const TcForge *forge, const char *old, const char *new, bool new_is_tag);
