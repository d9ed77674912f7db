#include "site/site.h"
#include "base/fingerprint.h"
#include "base/forge.h"
#include "content/parts.h"
#include "record/reference.h"

/* Takes both over. Either may be NULL, where a forge has no such page. */
static void add_move(GPtrArray *moves, char *from, char *to)
{
    if (from && to) {
        g_ptr_array_add(moves, from);
        g_ptr_array_add(moves, to);
    } else {
        g_free(from);
        g_free(to);
    }
}

/* Forges name their pages differently, so each kind of page moves on its own. */
static void add_moves(GPtrArray *moves, const TcShow *show)
{
    for (guint i = 0; tc_forge_home(&show->forge) && i < show->former_forges->len; i++) {
        const TcForge *former = &g_array_index(show->former_forges, TcForge, i);
        for (TcForgePage page = TC_FORGE_COMMIT; page <= TC_FORGE_COMPARE; page++)
            add_move(moves, tc_forge_link(former, page, ""), tc_forge_link(&show->forge, page, ""));
        add_move(moves, g_strdup(former->url), g_strdup(show->forge.url));
    }
}

static GPtrArray *list_moves(const TcPublication *publication)
{
    GPtrArray *moves = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < tc_repository_count(publication); i++)
        add_moves(moves, &tc_repository_at(publication, i)->show);
    return moves;
}

TcSite *tc_site_new(const TcPublication *publication, const TcOutput *output, GError **error)
{
    TcTemplates *templates = tc_templates_load(publication->config->templates_folder, error);
    if (!templates)
        return NULL;
    TcSite *site = g_new(TcSite, 1);
    *site = (TcSite){
        .templates = templates,
        .globals = cJSON_CreateObject(),
        .url = tc_publication_base_url(publication),
        .id = publication->show.id,
        .project = publication->show.name,
        .publication = publication,
        .is_public = publication->config->site.base_url != NULL,
        .zone = publication->zone,
        .moves = list_moves(publication),
        .catalog = publication->catalog,
        .output = output,
    };
    return site;
}

void tc_site_free(TcSite *site)
{
    cJSON_Delete(site->globals);
    g_ptr_array_unref(site->moves);
    tc_templates_free(site->templates);
    g_free(site);
}

guint64 tc_site_fingerprint(const TcSite *site)
{
    const char *texts[] = {
        TC_VERSION,
        tc_templates_stamp(site->templates),
        site->url,
        site->id,
        site->project,

        g_time_zone_get_identifier(site->zone),
    };
    guint64 print = tc_fingerprint_json(site->is_public, site->globals);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        print = tc_fingerprint_text(print, texts[i]);
    for (guint i = 0; i < tc_repository_count(site->publication); i++) {
        const TcForge *forge = &tc_repository_at(site->publication, i)->show.forge;
        print = tc_fingerprint_number(tc_fingerprint_text(print, forge->url), forge->kind);
    }
    for (guint i = 0; i < site->moves->len; i++)
        print = tc_fingerprint_text(print, site->moves->pdata[i]);
    return print;
}

const TcForge *tc_site_forge(const TcSite *site, const char *key)
{
    return &tc_repository_of(site->publication, key)->show.forge;
}

char *tc_site_commit_url(const TcSite *site, const char *key)
{
    g_autofree char *sha = tc_reference_name(key);
    return sha ? tc_forge_link(tc_site_forge(site, key), TC_FORGE_COMMIT, sha) : NULL;
}

char *tc_site_href(const char *root, const char *path)
{
    GString *href = g_string_new(root);
    g_string_append_uri_escaped(href, path, "/", FALSE);
    return g_string_free(href, FALSE);
}

char *tc_site_url(const TcSite *site, const char *path)
{
    return tc_site_href(site->url, path);
}

char *tc_site_root(const char *path)
{
    GString *root = g_string_new(NULL);
    for (; *path; path++)
        if (*path == '/')
            g_string_append(root, "../");
    return g_string_free(root, FALSE);
}
