#include "site/index.h"
#include "base/assets.h"
#include "base/fingerprint.h"
#include "base/ini.h"
#include "base/text.h"
#include "content/recording.h"

#define KINDS_FILE "html/kinds.ini"

/* Takes `stem` over. */
static TcTopic *new_topic(const char *type, char *stem, const char *id, const char *name)
{
    TcTopic *topic = g_new0(TcTopic, 1);
    *topic = (TcTopic){.type = type, .stem = stem, .id = g_strdup(id), .name = g_strdup(name)};
    topic->places = g_ptr_array_new();
    topic->view = cJSON_CreateObject();
    tc_json_set_string(topic->view, "name", name);
    tc_json_take_string(topic->view, "href", stem ? g_strconcat(stem, ".html", NULL) : NULL);
    tc_json_set_string(topic->view, "id", id);
    return topic;
}

static void free_topic(void *data)
{
    TcTopic *topic = data;
    g_free(topic->stem);
    g_free(topic->id);
    g_free(topic->name);
    g_free(topic->group);
    g_ptr_array_unref(topic->places);
    cJSON_Delete(topic->view);
    g_free(topic);
}

static void free_place(void *data)
{
    TcPlace *place = data;
    for (int relation = 0; relation < TC_RELATION_COUNT; relation++)
        g_clear_pointer(&place->later[relation], g_ptr_array_unref);
    g_free(place->path);
    g_free(place);
}

/* The topic `id`, which is added under this `name` if it is new. */
static TcTopic *need_topic(GPtrArray *topics, GHashTable *by_id, const char *type, const char *id,
                           const char *name)
{
    TcTopic *topic = g_hash_table_lookup(by_id, id);
    if (topic)
        return topic;
    g_autofree char *slug = type ? tc_text_slug(id) : NULL;
    topic = new_topic(type, type ? g_strconcat(type, "/", slug, NULL) : NULL, id, name);
    g_ptr_array_add(topics, topic);
    g_hash_table_insert(by_id, topic->id, topic);
    return topic;
}

static bool add_kind(G_GNUC_UNUSED const char *section, const char *key, const char *value,
                     void *data, G_GNUC_UNUSED GError **error)
{
    TcIndex *index = data;
    need_topic(index->kinds, index->kinds_by_id, NULL, key, value);
    return true;
}

static bool load_kinds(TcIndex *index, const TcConfig *config, GError **error)
{
    g_autofree char *text = tc_asset_read_text(config->templates_folder, KINDS_FILE, error);
    return text && tc_ini_parse(text, "templates/" KINDS_FILE, add_kind, index, error);
}

static bool load_areas(TcIndex *index, const TcConfig *config, GError **error)
{
    g_autofree char *path = g_build_filename(config->content_folder, "areas.json", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(cJSON) record = tc_content_read_json(path, error);
    const cJSON *areas = tc_json_get(record, "areas");
    const cJSON *area = NULL;
    cJSON_ArrayForEach (area, areas) {
        const char *id = tc_json_string(area, "id", "");
        const char *name = tc_json_string(area, "name", "");
        if (!*id || g_hash_table_contains(index->areas_by_id, id))
            continue;
        TcTopic *topic =
            need_topic(index->areas, index->areas_by_id, "area", id, *name ? name : id);
        topic->group = g_strdup(tc_json_string(area, "group", NULL));
    }
    return record != NULL;
}

static void add_places(TcIndex *index, TcPageType type, const GPtrArray *entries)
{
    static const char *const names[] = {
        [TC_PAGE_COMMIT] = "commits", [TC_PAGE_EPISODE] = "episodes",
        [TC_PAGE_REPORT] = "reports", [TC_PAGE_RELEASE] = "releases",
        [TC_PAGE_PLAIN] = "pages",
    };
    index->all[type] = new_topic(names[type], g_strdup(names[type]), NULL, NULL);
    index->places[type] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_place);
    TcPlace *previous = NULL;
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        TcPlace *place = g_new0(TcPlace, 1);
        *place = (TcPlace){.entry = entry, .position = i, .previous = previous};
        place->path = tc_site_path(type, entry->key);
        if (previous)
            previous->next = place;
        g_ptr_array_add(index->all[type]->places, place);
        g_hash_table_insert(index->places[type], (char *)entry->key, place);
        previous = place;
    }
}

static TcTopic *file_under(TcTopic *topic, TcPlace *place)
{
    if (tc_topic_newest(topic) != place)
        g_ptr_array_add(topic->places, place);
    return topic;
}

static void file_commit(TcIndex *index, TcPlace *place)
{
    const TcEntry *entry = place->entry;
    if (!tc_text_is_empty(entry->area))
        place->area = file_under(
            need_topic(index->areas, index->areas_by_id, "area", entry->area, entry->area), place);
    /* A guess is shown as a change, which claims nothing. */
    const char *kind = entry->kind_is_guess ? "change" : tc_kind_name(entry->kind);
    if (kind)
        place->kind =
            file_under(need_topic(index->kinds, index->kinds_by_id, NULL, kind, kind), place);
    if (!entry->kind_is_guess && tc_kind_is_warning(entry->kind))
        file_under(index->breaking, place);
    for (const char *const *name = entry->authors; *name; name++)
        if (**name)
            file_under(need_topic(index->authors, index->authors_by_name, "author", *name, *name),
                       place);
}

static void add_later(TcPlace *earlier, TcRelation relation, TcPlace *later)
{
    if (!earlier || earlier == later)
        return;
    if (!earlier->later[relation])
        earlier->later[relation] = g_ptr_array_new();
    if (!g_ptr_array_find(earlier->later[relation], later, NULL))
        g_ptr_array_add(earlier->later[relation], later);
}

static void invert_links(const TcIndex *index, TcPlace *place)
{
    const TcEntry *entry = place->entry;
    for (TcRelation relation = 0; relation < TC_RELATION_COUNT; relation++)
        for (const char *const *sha = entry->links[relation]; *sha; sha++)
            add_later(g_hash_table_lookup(index->places[TC_PAGE_COMMIT], *sha), relation, place);
}

static int compare_positions(gconstpointer a, gconstpointer b)
{
    return (int)(*(TcPlace *const *)a)->position - (int)(*(TcPlace *const *)b)->position;
}

/* Reverting a revert lands the work again. Later commits must be settled first. */
static void settle_revert(TcPlace *place)
{
    const GPtrArray *reverts = place->later[TC_REVERTS];
    if (!reverts)
        return;
    const TcPlace *last = reverts->pdata[reverts->len - 1];
    for (guint i = 0; i < reverts->len; i++) {
        const TcPlace *revert = reverts->pdata[i];
        for (guint j = 0; revert->later[TC_REVERTS] && j < revert->later[TC_REVERTS]->len; j++)
            add_later(place, TC_RELANDS, revert->later[TC_REVERTS]->pdata[j]);
    }
    GPtrArray *relands = place->later[TC_RELANDS];
    if (relands)
        g_ptr_array_sort(relands, compare_positions);
    const TcPlace *reland = relands ? relands->pdata[relands->len - 1] : NULL;
    place->reverted = !reland || reland->reverted || reland->position < last->position;
}

/* A commit belongs to the oldest page of each type that covers it. */
static void invert_cover(const TcIndex *index, const TcPlace *place)
{
    for (const char *const *sha = place->entry->commits; *sha; sha++) {
        TcPlace *commit = g_hash_table_lookup(index->places[TC_PAGE_COMMIT], *sha);
        if (commit && !commit->within[place->entry->type])
            commit->within[place->entry->type] = place;
    }
}

static guint64 digest_of(const TcPlace *place, GHashTable *recordings)
{
    const TcEntry *entry = place->entry;
    const TcRecording *recording =
        entry->type == TC_PAGE_EPISODE ? g_hash_table_lookup(recordings, entry->key) : NULL;
    guint64 digest = tc_fingerprint_text(place->reverted, entry->stamp);
    digest = tc_fingerprint_text(digest, entry->path);
    digest = tc_fingerprint_text(digest, place->area ? place->area->name : NULL);
    digest = tc_fingerprint_text(digest, place->kind ? place->kind->name : NULL);
    digest = tc_fingerprint_text(digest, recording ? recording->version : NULL);
    return tc_fingerprint_text(digest, recording ? recording->fingerprint : NULL);
}

static void connect_places(TcIndex *index, GHashTable *recordings)
{
    const GPtrArray *commits = index->all[TC_PAGE_COMMIT]->places;
    for (guint i = 0; i < commits->len; i++) {
        file_commit(index, commits->pdata[i]);
        invert_links(index, commits->pdata[i]);
    }
    for (guint i = commits->len; i-- > 0;)
        settle_revert(commits->pdata[i]);
    for (TcPageType type = 0; type < TC_PAGE_TYPE_COUNT; type++) {
        for (guint i = 0; i < index->all[type]->places->len; i++) {
            TcPlace *place = index->all[type]->places->pdata[i];
            invert_cover(index, place);
            place->digest = digest_of(place, recordings);
            index->digest = tc_fingerprint_number(index->digest, place->digest);
        }
    }
    const GPtrArray *named[] = {index->areas, index->kinds};
    for (size_t list = 0; list < G_N_ELEMENTS(named); list++) {
        for (guint i = 0; i < named[list]->len; i++) {
            const TcTopic *topic = named[list]->pdata[i];
            index->digest = tc_fingerprint_text(index->digest, topic->id);
            index->digest = tc_fingerprint_text(index->digest, topic->name);
            index->digest = tc_fingerprint_text(index->digest, topic->group);
        }
    }
}

static void drop_empty_areas(TcIndex *index)
{
    for (guint i = index->areas->len; i-- > 0;) {
        const TcTopic *area = index->areas->pdata[i];
        if (area->places->len > 0)
            continue;
        g_hash_table_remove(index->areas_by_id, area->id);
        g_ptr_array_remove_index(index->areas, i);
    }
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    const TcTopic *first = *(TcTopic *const *)a;
    const TcTopic *second = *(TcTopic *const *)b;
    int order = g_ascii_strcasecmp(first->name, second->name);
    return order ? order : strcmp(first->id, second->id);
}

TcIndex *tc_index_new(const TcConfig *config, GPtrArray *const *listed, GHashTable *recordings,
                      GError **error)
{
    g_autoptr(TcIndex) index = g_new0(TcIndex, 1);
    index->breaking = new_topic("breaking", g_strdup("breaking"), NULL, NULL);
    index->areas = g_ptr_array_new_with_free_func(free_topic);
    index->authors = g_ptr_array_new_with_free_func(free_topic);
    index->kinds = g_ptr_array_new_with_free_func(free_topic);
    index->areas_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    index->authors_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    index->kinds_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (TcPageType type = 0; type < TC_PAGE_TYPE_COUNT; type++)
        add_places(index, type, listed[type]);
    if (!load_kinds(index, config, error) || !load_areas(index, config, error))
        return NULL;
    connect_places(index, recordings);
    drop_empty_areas(index);
    g_ptr_array_sort(index->areas, compare_names);
    g_ptr_array_sort(index->authors, compare_names);
    return g_steal_pointer(&index);
}

void tc_index_free(TcIndex *index)
{
    for (TcPageType type = 0; type < TC_PAGE_TYPE_COUNT; type++) {
        free_topic(index->all[type]);
        g_hash_table_unref(index->places[type]);
    }
    free_topic(index->breaking);
    g_ptr_array_unref(index->areas);
    g_ptr_array_unref(index->authors);
    g_ptr_array_unref(index->kinds);
    g_hash_table_unref(index->areas_by_id);
    g_hash_table_unref(index->authors_by_name);
    g_hash_table_unref(index->kinds_by_id);
    g_free(index);
}

const TcPlace *tc_index_find(const TcIndex *index, TcPageType type, const char *key)
{
    return key ? g_hash_table_lookup(index->places[type], key) : NULL;
}

GPtrArray *tc_index_commits(const TcIndex *index, const char *const *shas)
{
    GPtrArray *places = g_ptr_array_new();
    for (; *shas; shas++) {
        TcPlace *place = g_hash_table_lookup(index->places[TC_PAGE_COMMIT], *shas);
        if (place)
            g_ptr_array_add(places, place);
    }
    return places;
}

const TcTopic *tc_index_author(const TcIndex *index, const char *name)
{
    return g_hash_table_lookup(index->authors_by_name, name);
}

const TcPlace *tc_topic_newest(const TcTopic *topic)
{
    return topic->places->len > 0 ? topic->places->pdata[topic->places->len - 1] : NULL;
}

guint tc_places_find_day(const GPtrArray *places, TcDay day)
{
    guint low = 0;
    for (guint high = places->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (((const TcPlace *)places->pdata[middle])->entry->day < day)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
