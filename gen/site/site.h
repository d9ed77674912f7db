/* The settings that any file of the site may be made from. It is complete before a maker runs. */
#pragma once
#include "site/output.h"
#include "template/templates.h"

struct TcSite {
    TcTemplates *templates;
    cJSON *globals;                 /* {"site": {"title", "description", "url", "language", ...}} */
    const char *url, *id, *project; /* the last two may be NULL */
    const TcPublication *publication; /* for tc_site_forge alone */
    bool is_public;                   /* `url` is not a preview's */
    GTimeZone *zone;
    GPtrArray *moves; /* char: pairs of an address's former and present beginning */

    const TcCatalog *catalog; /* to read the file of a card that was given */
    const TcOutput *output;   /* to ask tc_output_may_link */
};

TcSite *tc_site_new(const TcPublication *publication, const TcOutput *output, GError **error);
void tc_site_free(TcSite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcSite, tc_site_free)

/* Changes with any of the settings. */
guint64 tc_site_fingerprint(const TcSite *site);

/* The forge of the repository of a commit's or a release's key. */
const TcForge *tc_site_forge(const TcSite *site, const char *key);
/* A commit's address there, or NULL. The caller frees it. */
char *tc_site_commit_url(const TcSite *site, const char *key);

/* The absolute address of a path below site/. The caller frees it. */
char *tc_site_url(const TcSite *site, const char *path);
/* The way from the file `path` to the site's top, such as "../". The caller frees it. */
char *tc_site_root(const char *path);
/* `path`, percent-encoded, after `root`. The caller frees it. */
char *tc_site_href(const char *root, const char *path);
