#include "content/forges.h"
#include "base/pattern.h"

static TcForgeKind kind_in_first_release(const char *url)
{
    static GRegex *gitlab, *gitea;
    tc_pattern_once(
        &gitlab,
        "^\\w+://(?:[^/]*(?:gitlab|salsa\\.debian|invent\\.kde|framagit|code\\.videolan)"
        "|[^/]+(?:/[^/]+){3})",
        G_REGEX_RAW);
    tc_pattern_once(&gitea, "^\\w+://[^/]*(?:codeberg|forgejo|gitea)", G_REGEX_RAW);
    if (tc_pattern_matches(gitea, url))
        return TC_FORGE_GITEA;
    return tc_pattern_matches(gitlab, url) ? TC_FORGE_GITLAB : TC_FORGE_GITHUB;
}

static TcForge read_forge(const char *url, const char *kind)
{
    return (TcForge){kind || !url ? tc_forge_kind_named(kind) : kind_in_first_release(url),
                     g_strdup(url)};
}

GArray *tc_forges_read(const cJSON *stored, TcForge *forge)
{
    *forge = read_forge(tc_json_string(stored, "forge", NULL),
                        tc_json_string(stored, "forge_kind", NULL));
    g_autoptr(GPtrArray) urls = tc_json_strings(stored, "former_forges");
    g_autoptr(GPtrArray) kinds = tc_json_strings(stored, "former_forge_kinds");
    GArray *former = g_array_new(FALSE, FALSE, sizeof(TcForge));
    g_array_set_clear_func(former, (GDestroyNotify)tc_forge_clear);
    for (guint i = 0; i < urls->len; i++) {
        TcForge one = read_forge(urls->pdata[i], kinds->len == urls->len ? kinds->pdata[i] : NULL);
        g_array_append_val(former, one);
    }
    return former;
}

void tc_forges_write(cJSON *stored, const TcForge *forge, const GArray *former)
{
    g_autoptr(GPtrArray) urls = g_ptr_array_new();
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    for (guint i = 0; i < former->len; i++) {
        const TcForge *one = &g_array_index(former, TcForge, i);
        g_ptr_array_add(urls, one->url);
        g_ptr_array_add(kinds, (char *)tc_forge_kind_name(one->kind));
    }
    tc_json_set_string(stored, "forge", forge->url);
    if (forge->url || forge->kind)
        tc_json_set_string(stored, "forge_kind", tc_forge_kind_name(forge->kind));
    else
        cJSON_DeleteItemFromObjectCaseSensitive(stored, "forge_kind");
    tc_json_set_strings(stored, "former_forges", urls);
    if (former->len > 0)
        tc_json_set_strings(stored, "former_forge_kinds", kinds);
    else
        cJSON_DeleteItemFromObjectCaseSensitive(stored, "former_forge_kinds");
}

static bool link_alike(const TcForge *a, const TcForge *b)
{
    g_autofree char *first = tc_forge_link(a, TC_FORGE_PULL, "");
    g_autofree char *second = tc_forge_link(b, TC_FORGE_PULL, "");
    if (first || second)
        return first && second && g_ascii_strcasecmp(first, second) == 0;
    return a->url && b->url && g_ascii_strcasecmp(a->url, b->url) == 0;
}

bool tc_forge_is_misread(const TcForge *forge)
{
    return tc_forge_home(forge) &&
           !link_alike(forge, &(TcForge){kind_in_first_release(forge->url), forge->url});
}

void tc_forges_move(TcForge *forge, GArray *former, const TcForge *now)
{
    for (guint i = former->len; i-- > 0;)
        if (link_alike(&g_array_index(former, TcForge, i), now))
            g_array_remove_index(former, i);
    bool is_new_address = forge->url && g_strcmp0(forge->url, now->url) != 0;
    if ((tc_forge_home(forge) || is_new_address) && !link_alike(forge, now)) {
        g_array_append_val(former, *forge);
        forge->url = NULL;
    }
    forge->kind = now->kind;
    if (!forge->url || !now->url || g_ascii_strcasecmp(forge->url, now->url) != 0) {
        g_free(forge->url);
        forge->url = g_strdup(now->url);
    }
}
