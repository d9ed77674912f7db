#include "site/body.h"
#include "record/reference.h"
#include <string.h>

/* Stands for the site's top while a relative link is resolved. */
#define TOP "/site/"

typedef struct {
    const TcSite *site;
    TcTarget *target;
    const char *path; /* of the page that the body belongs to */
    const char *root; /* how a link reaches the site's top */
    bool absolute;
    GError *error;
    const TcCard *card;
} Setting;

static char *follow_move(const GPtrArray *moves, const char *url)
{
    for (guint i = 0; i < moves->len; i += 2) {
        const char *former = moves->pdata[i];
        size_t length = strlen(former);
        /* A repository's address may be the beginning of another's. */
        if (strncmp(url, former, length) == 0 &&
            (former[length - 1] == '/' || strchr("/?#", url[length])))
            return g_strconcat(moves->pdata[i + 1], url + length, NULL);
    }
    return g_strdup(url);
}

/* The file below site/ that the first `length` bytes of a relative `url` name, or NULL. A link to
 * a file of content/ leads to its page. */
static char *resolve(const Setting *setting, const char *url, size_t length)
{
    g_autofree char *relative = g_uri_unescape_segment(url, url + length, NULL);
    if (!relative)
        return NULL;
    const char *index = g_str_has_suffix(relative, "/") ? TC_FRONT_PAGE : "";
    g_autofree char *joined = g_strconcat(TOP, setting->path, "/../", relative, index, NULL);
    g_autofree char *full = g_canonicalize_filename(joined, "/");
    if (!g_str_has_prefix(full, TOP))
        return NULL;
    const char *path = full + strlen(TOP);
    const char *ending = tc_page_ending(path);
    if (!ending || tc_output_may_link(setting->site->output, setting->target, path))
        return g_strdup(path);
    return g_strdup_printf("%.*s.html", (int)(ending - path), path);
}

/* A link from one repository to another's pull request leads to its story. */
static char *fit_address(const Setting *setting, const char *url)
{
    g_autofree char *moved = follow_move(setting->site->moves, url);
    const char *path = setting->card->repo
                           ? tc_output_find_stand_in(setting->site->output, setting->target, moved)
                           : NULL;
    g_autofree char *key = path ? g_strndup(path, strlen(path) - strlen(".html")) : NULL;
    if (!key || g_str_equal(tc_reference_mark(key), tc_reference_mark(setting->card->entry->key)))
        return g_steal_pointer(&moved);
    return tc_site_href(setting->root, path);
}

/* A repository's pages may name its commits and releases without its mark. Takes `path` over. */
static char *add_mark(const TcEntry *entry, char *path)
{
    if (!path || entry->own == entry || strchr(path, '~') || !g_str_has_suffix(path, ".html") ||
        !(g_str_has_prefix(path, "commit/") || g_str_has_prefix(path, "release/")))
        return path;
    g_autofree char *stem = path;
    stem[strlen(stem) - strlen(".html")] = '\0';
    g_autofree char *reference = tc_reference_new(stem, tc_reference_mark(entry->key));
    return g_strconcat(reference, ".html", NULL);
}

static char *fit_link(const char *url, void *data)
{
    const Setting *setting = data;
    if (g_uri_peek_scheme(url))
        return fit_address(setting, url);
    if (*url == '/')
        return setting->absolute
                   ? g_uri_resolve_relative(setting->root, url, G_URI_FLAGS_ENCODED, NULL)
                   : g_strdup(url);
    size_t length = strcspn(url, "?#");
    if (length == 0 && !setting->absolute)
        return g_strdup(url);
    g_autofree char *path = length > 0
                                ? add_mark(setting->card->entry, resolve(setting, url, length))
                                : g_strdup(setting->path);
    if (!path || !tc_output_may_link(setting->site->output, setting->target, path))
        return NULL;
    g_autofree char *href = tc_site_href(setting->root, path);
    return g_strconcat(href, url + length, NULL);
}

static void draw_diffstat(const cJSON *view, GString *out, void *data)
{
    Setting *setting = data;
    if (!setting->error)
        tc_templates_render(setting->site->templates, "html/_diffstat.html", view,
                            setting->site->globals, out, &setting->error);
}

bool tc_body_read(TcBody *body, const TcSite *site, TcTarget *target, const TcCard *card,
                  TcMarkdownStyle style, GError **error)
{
    body->page = tc_catalog_read(site->catalog, card->entry, error);
    if (!body->page)
        return false;
    bool absolute = style != TC_MARKDOWN_PAGE;
    g_autofree char *root = absolute ? g_strdup(site->url) : tc_site_root(target->path);
    Setting setting = {site, target, card->mention.path, root, absolute, NULL, card};
    TcMarkdownOptions options = {style, fit_link, absolute ? NULL : draw_diffstat, &setting};
    body->blocks = tc_markdown_blocks(body->page->body, &options);
    if (setting.error)
        g_propagate_error(error, setting.error);
    return !setting.error;
}

void tc_body_clear(TcBody *body)
{
    g_clear_pointer(&body->blocks, g_ptr_array_unref);
    g_clear_pointer(&body->page, tc_page_free);
}

char *tc_blocks_html(const GPtrArray *blocks, guint first, guint end)
{
    GString *html = g_string_new(NULL);
    for (guint i = first; i < end; i++)
        g_string_append(html, ((const TcMarkdownBlock *)blocks->pdata[i])->html);
    return g_string_free(html, FALSE);
}

guint tc_blocks_find_break(const GPtrArray *blocks, guint first)
{
    for (guint i = first; i < blocks->len; i++)
        if (((const TcMarkdownBlock *)blocks->pdata[i])->type == TC_BLOCK_BREAK)
            return i;
    return blocks->len;
}
