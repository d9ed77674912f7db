#include "content/scrub.h"
#include "base/own_files.h"
#include "base/text.h"
#include "content/parts.h"
#include "content/telling.h"
#include "record/reference.h"
#include "record/schema.h"
#include <string.h>

/* Shorter words of a commit's could as well be another's. */
#define DISTINCT_BYTES 20

struct TcScrub {
    TcPublication *publication;
    const char *mark;      /* of the repository whose areas are in hand */
    GPtrArray *hashes;     /* of the redacted commits that pages may still name */
    GPtrArray *lone_areas; /* that no other commit is in */
    TcRedactions *traces;  /* those commits' own words, for this run only */
};

void tc_scrub_free(TcScrub *scrub)
{
    if (!scrub)
        return;
    tc_redactions_free(scrub->traces);
    g_ptr_array_unref(scrub->hashes);
    g_ptr_array_unref(scrub->lone_areas);
    g_free(scrub);
}

static void add_traces(TcScrub *scrub, const cJSON *value, bool worded)
{
    if (cJSON_IsString(value) && strchr(value->valuestring, ' '))
        tc_redactions_add(scrub->traces, TC_REDACT_TEXT, value->valuestring, NULL);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value)
        if (worded || tc_schema_contents(item->string) == TC_HOLDS_WORDS)
            add_traces(scrub, item, true);
}

/* Reverts repeat a subject, and are redacted with it. Other commits that share it are not. */
static bool is_distinct(TcCatalog *catalog, const TcEntry *own, const char *subject)
{
    g_autoptr(GPtrArray) entries = tc_catalog_list(catalog, TC_PAGE_COMMIT);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *other = entries->pdata[i];
        if (other != own && !*other->links[TC_REVERTS] && !*other->links[TC_RELANDS] &&
            strcasestr(other->title, subject))
            return false;
    }
    return strlen(subject) >= DISTINCT_BYTES;
}

/* Such an area may be named for nothing but this commit's folder. */
static bool is_alone_in_area(TcCatalog *catalog, const TcEntry *own)
{
    g_autoptr(GPtrArray) entries = tc_catalog_list(catalog, TC_PAGE_COMMIT);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *other = entries->pdata[i];
        if (other != own && g_strcmp0(other->area, own->area) == 0)
            return false;
    }
    return true;
}

bool tc_scrub_add_commit(TcScrub *scrub, const char *sha, GError **error)
{
    TcRedactions *rules = scrub->publication->redactions;
    TcCatalog *catalog = scrub->publication->catalog;
    char *hash = tc_reference_name(sha);
    g_ptr_array_add(scrub->hashes, hash);
    g_autofree char *short_hash = g_strndup(sha, TC_SHORT_HASH_DIGITS);
    if (!tc_redactions_add(rules, TC_REDACT_COMMIT, hash, error) ||
        !tc_redactions_add(rules, TC_REDACT_HASH, short_hash, error) ||
        !tc_redactions_add(scrub->traces, TC_REDACT_HASH, short_hash, error))
        return false;
    const TcEntry *entry = tc_catalog_find(catalog, TC_PAGE_COMMIT, sha);
    g_autoptr(TcPage) page = entry ? tc_catalog_read(catalog, entry, error) : NULL;
    if (!page)
        return !entry;
    if (entry->area && is_alone_in_area(catalog, entry))
        g_ptr_array_add(scrub->lone_areas, g_strdup(entry->area));
    const cJSON *story = tc_json_get(page->front, "story");
    add_traces(scrub, page->front, false);
    add_traces(scrub, story, false);
    const char *subject = tc_json_string(story, "subject", entry->title);
    if (is_distinct(catalog, entry, subject))
        tc_redactions_add(rules, TC_REDACT_TEXT, subject, NULL);
    return true;
}

TcScrub *tc_scrub_new(TcPublication *publication, GError **error)
{
    g_autoptr(TcScrub) scrub = g_new(TcScrub, 1);
    *scrub = (TcScrub){publication, "", g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free), tc_redactions_new(NULL)};
    g_autoptr(GPtrArray) entries = tc_catalog_list(publication->catalog, TC_PAGE_COMMIT);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (tc_redactions_has_commit(publication->redactions, entry->key) &&
            !tc_scrub_add_commit(scrub, entry->key, error))
            return NULL;
    }
    return g_steal_pointer(&scrub);
}

static bool is_redacted(const TcScrub *scrub, const char *sha)
{
    g_autofree char *hash = tc_reference_name(sha);
    return hash && tc_strings_contain(scrub->hashes, hash);
}

static bool names_a_commit(const TcScrub *scrub, const TcPage *page)
{
    g_autofree char *text = scrub->hashes->len > 0 ? tc_page_print(page) : NULL;
    for (guint i = 0; text && i < scrub->hashes->len; i++)
        if (strstr(text, scrub->hashes->pdata[i]))
            return true;
    return false;
}

/* Whether `value` is a commit's hash, a link to it or its own area, or the name in a list of
 * people of somebody who is redacted. */
static bool must_go(const TcScrub *scrub, const cJSON *holder, const cJSON *value)
{
    if (tc_schema_contents(holder->string) == TC_HOLDS_PEOPLE) {
        g_autofree char *name = g_strdup(cJSON_GetStringValue(value));
        return tc_redactions_apply(scrub->publication->redactions, &name);
    }
    if (g_strcmp0(holder->string, "areas") == 0) {
        g_autofree char *id = tc_reference_new(tc_json_string(value, "id", ""), scrub->mark);
        return tc_strings_contain(scrub->lone_areas, id) &&
               cJSON_GetArraySize(tc_json_get(value, "paths")) > 0;
    }
    const char *sha =
        cJSON_IsString(value) ? value->valuestring : tc_json_string(value, "sha", NULL);
    return is_redacted(scrub, sha);
}

/* An area's id must stay an id, and stay distinct. */
static bool scrub_area_id(const TcScrub *scrub, char **id)
{
    const TcRedactions *rules = scrub->publication->redactions;
    g_autofree char *typed = g_strdup(*id);
    g_autofree char *spaced = g_strdelimit(g_strdup(*id), "-_", ' ');
    if (!tc_redactions_apply(rules, &typed) && !tc_redactions_apply(rules, &spaced))
        return false;
    g_autofree char *salted = g_strconcat(tc_redactions_stamp(rules), *id, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, salted, -1);
    g_free(*id);
    *id = g_strdup_printf("area-%.6s", digest);
    return true;
}

static bool scrub_string(const TcScrub *scrub, char **text, bool with_traces)
{
    bool traced = with_traces && tc_redactions_apply(scrub->traces, text);
    return tc_redactions_apply(scrub->publication->redactions, text) || traced;
}

/* cJSON's strings come from malloc, so they can be replaced in place. */
static bool scrub_json(const TcScrub *scrub, cJSON *holder, bool with_traces, bool structural)
{
    bool changed = false;
    for (cJSON *item = holder->child, *next = NULL; item; item = next) {
        next = item->next;
        bool is_ours = structural || tc_schema_contents(item->string) == TC_HOLDS_CODES;
        if (must_go(scrub, holder, item)) {
            if (item->string)
                tc_json_set_string(holder, item->string, NULL);
            else
                cJSON_Delete(cJSON_DetachItemViaPointer(holder, item));
            changed = true;
            continue;
        }
        bool is_area = g_strcmp0(item->string, "area") == 0 ||
                       (g_strcmp0(item->string, "id") == 0 && tc_json_get(holder, "paths"));
        if (cJSON_IsString(item) && is_area)
            changed |= scrub_area_id(scrub, &item->valuestring);
        else if (cJSON_IsString(item) && !is_ours)
            changed |= scrub_string(scrub, &item->valuestring, with_traces);
        changed |= scrub_json(scrub, item, with_traces, is_ours);
    }
    return changed;
}

static bool names_the_commit(const TcScrub *scrub, const char *line)
{
    g_autofree char *copy = g_strdup(line);
    return tc_redactions_apply(scrub->traces, &copy);
}

/* Drops each line that names or quotes the commit, with the quotation that it introduces, or with
 * its whole section if it is a heading. */
static bool drop_passages(const TcScrub *scrub, char **body)
{
    g_auto(GStrv) lines = g_strsplit(*body, "\n", -1);
    g_autoptr(GString) kept = g_string_new(NULL);
    enum { KEEPING, IN_QUOTATION, IN_SECTION } state = KEEPING;
    bool changed = false;
    for (char **at = lines; *at; at++) {
        const char *line = *at;
        bool is_heading = g_str_has_prefix(line, "##");
        if (is_heading || g_str_equal(line, "---") ||
            (state == IN_QUOTATION && *line && *line != '>'))
            state = KEEPING;
        if (state == KEEPING && names_the_commit(scrub, line))
            state = is_heading ? IN_SECTION : IN_QUOTATION;
        changed |= state != KEEPING;
        if (state == KEEPING || (!*line && !g_str_has_suffix(kept->str, "\n\n")))
            g_string_append_printf(kept, "%s%s", line, at[1] ? "\n" : "");
    }
    if (changed) {
        g_free(*body);
        *body = g_strdup(kept->str);
    }
    return changed;
}

/* A name in a page's address goes too. */
static char *scrubbed_path(const TcScrub *scrub, const TcEntry *entry)
{
    g_autofree char *key = g_strdelimit(g_strdup(entry->own->key), "-_", ' ');
    g_autofree char *typed = g_strdup(entry->own->key);
    bool is_named_by_people = entry->type == TC_PAGE_PLAIN || entry->type == TC_PAGE_RELEASE;
    if (!is_named_by_people ||
        !(scrub_string(scrub, &typed, false) || scrub_string(scrub, &key, false)))
        return g_strdup(entry->path);
    g_autofree char *slug = tc_text_slug(g_str_equal(typed, entry->own->key) ? key : typed);
    g_autofree char *distinct = g_strdup_printf("%s-%.6s", slug, entry->stamp);
    g_autofree char *reference =
        tc_reference_new(distinct, entry->own == entry ? "" : tc_reference_mark(entry->key));
    return tc_content_path(entry->type, reference, entry->day);
}

/* An episode's title may hold only a part of the commit's, and its `topics` say which. */
static void scrub_title(const TcScrub *scrub, cJSON *front)
{
    const cJSON *topic = NULL;
    cJSON_ArrayForEach (topic, tc_json_get(front, "topics")) {
        const char *words = tc_json_string(topic, "words", "");
        if (!*words || !is_redacted(scrub, tc_json_string(topic, "sha", NULL)))
            continue;
        GString *title = g_string_new(tc_json_string(front, "title", ""));
        g_string_replace(title, words, "…", 0);
        tc_json_take_string(front, "title", g_string_free(title, false));
    }
}

static bool scrub_page(const TcScrub *scrub, const TcEntry *entry, GError **error)
{
    TcCatalog *catalog = scrub->publication->catalog;
    if (entry->type == TC_PAGE_COMMIT && is_redacted(scrub, entry->key))
        return tc_catalog_remove(catalog, entry, error);
    g_autoptr(TcPage) page = tc_catalog_read(catalog, entry->own, error);
    if (!page)
        return false;
    /* Only a page that tells of a commit can be quoting it. */
    bool tells_of_it = entry->type != TC_PAGE_COMMIT && names_a_commit(scrub, page);
    g_autofree char *path = scrubbed_path(scrub, entry);
    bool moves = !g_str_equal(path, entry->path);
    if (tells_of_it)
        scrub_title(scrub, page->front);
    bool changed = tells_of_it && drop_passages(scrub, &page->body);
    changed |= scrub_string(scrub, &page->body, false);
    changed |= scrub_json(scrub, page->front, tells_of_it, false);
    if (!changed && !moves)
        return true;
    if (!entry->edited)
        tc_page_seal(page);
    return tc_catalog_put(catalog, path, page, NULL, error) &&
           (!moves || tc_catalog_remove(catalog, entry, error));
}

static bool scrub_areas(TcScrub *scrub, const TcPublication *publication, GError **error)
{
    scrub->mark = tc_repository_mark(publication);
    g_autofree char *path =
        g_build_filename(publication->config->content_folder, TC_AREAS_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(cJSON) areas = tc_content_read_json(path, error);
    if (!areas || !scrub_json(scrub, areas, false, false))
        return areas != NULL;
    g_autofree char *text = tc_json_print_pretty(areas);
    return tc_catalog_put_text(publication->catalog, TC_AREAS_FILE, text, NULL, error);
}

static void scrub_show(const TcScrub *scrub, TcShow *show)
{
    const TcRedactions *rules = scrub->publication->redactions;
    for (cJSON *item = show->former_names->child, *next = NULL; item; item = next) {
        next = item->next;
        g_autofree char *old_name = g_strdelimit(g_strdup(item->string), "-", ' ');
        if (tc_redactions_apply(rules, &old_name) || tc_redactions_apply_to_front(rules, item))
            cJSON_Delete(cJSON_DetachItemViaPointer(show->former_names, item));
    }
    tc_redactions_apply(rules, &show->name);
    tc_redactions_apply(rules, &show->branch);
    tc_redactions_apply(rules, &show->forge.url);
    for (guint i = 0; i < show->former_forges->len; i++)
        tc_redactions_apply(rules, &g_array_index(show->former_forges, TcForge, i).url);
}

bool tc_scrub_run(TcScrub *scrub, GError **error)
{
    TcPublication *publication = scrub->publication;
    for (guint i = 0; i < tc_repository_count(publication); i++) {
        if (!scrub_areas(scrub, tc_repository_at(publication, i), error))
            return false;
        scrub_show(scrub, &tc_repository_at(publication, i)->show);
    }
    if (publication->parts)
        scrub_show(scrub, &publication->show);
    if (!tc_publication_save(publication, error))
        return false;
    /* The commits' own pages go last: a second try after a crash learns their words from them. */
    for (int last = 0; last <= 1; last++) {
        for (int type = 0; type < TC_PAGE_TYPE_COUNT; type++) {
            g_autoptr(GPtrArray) entries = tc_catalog_list(scrub->publication->catalog, type);
            for (guint i = 0; i < entries->len; i++) {
                const TcEntry *entry = entries->pdata[i];
                if (is_redacted(scrub, entry->key) == last && !scrub_page(scrub, entry, error))
                    return false;
            }
        }
    }
    return tc_catalog_judge(scrub->publication->catalog, scrub->publication->holds, error);
}

bool tc_scrub_would_find(TcPublication *publication, const TcRedactions *rules)
{
    g_autoptr(GPtrArray) entries = tc_catalog_entries(publication->catalog);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        g_autoptr(TcPage) page = tc_catalog_read(publication->catalog, entry, NULL);
        if (page && (tc_redactions_apply(rules, &page->body) ||
                     tc_redactions_apply_to_front(rules, page->front)))
            return true;
    }
    return false;
}
