#include "site/index.h"
#include "base/assets.h"
#include "base/ini.h"
#include "base/own_files.h"
#include "base/text.h"
#include "content/parts.h"
#include "record/reference.h"
#include "site/people.h"

#define KINDS_FILE "html/kinds.ini"

/* Every card of the index is the start of one of these. */
typedef struct {
    TcCard card;
    TcTies ties;
} Node;

/* Takes `stem` over. */
static TcTopic *new_topic(const char *type, char *stem, const char *id, const char *name)
{
    TcTopic *topic = g_new0(TcTopic, 1);
    *topic = (TcTopic){.type = type, .stem = stem, .cards = g_ptr_array_new()};
    topic->former_stems = g_ptr_array_new_with_free_func(g_free);
    tc_label_init(&topic->label, id, name, stem);
    return topic;
}

static void free_topic(void *data)
{
    TcTopic *topic = data;
    tc_label_clear(&topic->label);
    g_free(topic->stem);
    g_free(topic->group);
    g_ptr_array_unref(topic->cards);
    g_ptr_array_unref(topic->former_stems);
    g_free(topic);
}

static Node *new_node(const TcEntry *entry)
{
    Node *node = g_new0(Node, 1);
    tc_card_init(&node->card, entry);
    return node;
}

static void free_node(void *data)
{
    Node *node = data;
    for (int relation = 0; relation < TC_RELATION_COUNT; relation++)
        g_clear_pointer(&node->ties.later[relation], g_ptr_array_unref);
    tc_card_clear(&node->card);
    g_free(node);
}

static char *stem_of(const char *type, const char *id)
{
    g_autofree char *slug = tc_text_slug(id);
    return g_strconcat(type, "/", slug, NULL);
}

static char *area_stem(const char *reference)
{
    g_autofree char *id = tc_reference_name(reference);
    g_autofree char *stem = stem_of("area", id);
    return tc_reference_new(stem, tc_reference_mark(reference));
}

/* Repositories have areas of one name, so each bears its repository's too. */
static TcTopic *add_area(TcIndex *index, const char *reference, const char *own_name)
{
    const TcTopic *repository =
        g_hash_table_lookup(index->repositories_by_mark, tc_reference_mark(reference));
    g_autofree char *name =
        repository ? g_strconcat(repository->label.name, ": ", own_name, NULL) : g_strdup(own_name);
    TcTopic *area = new_topic("area", area_stem(reference), reference, name);

    tc_json_set_string(area->label.view, "own_name", own_name);
    g_ptr_array_add(index->areas, area);
    g_hash_table_insert(index->areas_by_id, g_strdup(reference), area);
    return area;
}

static void add_repositories(TcIndex *index, const TcPublication *publication)
{
    index->repositories = g_ptr_array_new_with_free_func(free_topic);
    index->repositories_by_mark = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < tc_repository_count(publication); i++) {
        const TcPublication *part = tc_repository_at(publication, i);
        if (!tc_repository_name(part) || !part->show.id)
            continue;
        TcTopic *topic = new_topic("repo", g_strconcat("repo/", part->part.id, NULL), part->part.id,
                                   tc_repository_name(part));
        topic->part = part;
        g_ptr_array_add(index->repositories, topic);
        g_hash_table_insert(index->repositories_by_mark, (char *)part->part.mark, topic);
    }
}

/* The topic `id`, which is added under this `name` if it is new. */
static TcTopic *need_topic(GPtrArray *topics, GHashTable *by_id, const char *type, const char *id,
                           const char *name)
{
    TcTopic *topic = g_hash_table_lookup(by_id, id);
    if (topic)
        return topic;
    topic = new_topic(type, type ? stem_of(type, id) : NULL, id, name);
    g_ptr_array_add(topics, topic);
    g_hash_table_insert(by_id, g_strdup(id), topic);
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

static void add_former_ids(TcIndex *index, const cJSON *area, const char *mark)
{
    g_autofree char *id = tc_reference_new(tc_json_string(area, "id", ""), mark);
    TcTopic *topic = g_hash_table_lookup(index->areas_by_id, id);
    g_autoptr(GPtrArray) ids = tc_json_strings(area, "former_ids");
    for (guint i = 0; topic && i < ids->len; i++) {
        g_autofree char *former = tc_reference_new(ids->pdata[i], mark);
        if (g_hash_table_contains(index->areas_by_id, former))
            continue;
        g_hash_table_insert(index->areas_by_id, g_strdup(former), topic);
        g_ptr_array_add(topic->former_stems, area_stem(former));
    }
}

static bool load_areas(TcIndex *index, const TcPublication *repository, GError **error)
{
    const TcConfig *config = repository->config;
    const char *mark = tc_repository_mark(repository);
    g_autofree char *path = g_build_filename(config->content_folder, TC_AREAS_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(cJSON) record = tc_content_read_json(path, error);
    const cJSON *areas = tc_json_get(record, "areas");
    const cJSON *area = NULL;
    cJSON_ArrayForEach (area, areas) {
        const char *id = tc_json_string(area, "id", "");
        const char *name = tc_json_string(area, "name", "");
        g_autofree char *reference = tc_reference_new(id, mark);
        if (!*id || g_hash_table_contains(index->areas_by_id, reference))
            continue;
        TcTopic *topic = add_area(index, reference, *name ? name : id);
        topic->group = g_strdup(tc_json_string(area, "group", NULL));
    }
    cJSON_ArrayForEach (area, areas)
        add_former_ids(index, area, mark);
    index->named_areas = index->areas->len;
    return record != NULL;
}

static TcTopic *repository_of(const TcIndex *index, const TcEntry *entry)
{
    return tc_page_is_of_a_repository(entry->type)
               ? g_hash_table_lookup(index->repositories_by_mark, tc_reference_mark(entry->key))
               : NULL;
}

static void note_withdrawn(TcIndex *index, const TcEntry *entry)
{
    TcTopic *topics[] = {
        index->all[entry->type],
        entry->area ? g_hash_table_lookup(index->areas_by_id, entry->area) : NULL,
        tc_card_is_warning(&(TcCard){.entry = entry}) ? index->breaking : NULL,
        repository_of(index, entry),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++)
        if (topics[i])
            topics[i]->withdrawn = MAX(topics[i]->withdrawn, entry->time);
}

static void add_cards(TcIndex *index, const TcPublication *publication, TcPageType type)
{
    static const char *const names[] = {
        [TC_PAGE_COMMIT] = "commits", [TC_PAGE_EPISODE] = "episodes",
        [TC_PAGE_REPORT] = "reports", [TC_PAGE_RELEASE] = "releases",
        [TC_PAGE_PLAIN] = "pages",
    };
    index->all[type] = new_topic(names[type], g_strdup(names[type]), NULL, NULL);
    index->cards[type] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_node);
    g_autoptr(GPtrArray) entries = tc_catalog_list(publication->catalog, type);
    guint keep = type == TC_PAGE_COMMIT ? (guint)publication->config->site.keep : 0;
    for (guint i = keep && keep < entries->len ? entries->len - keep : 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (tc_entry_is_listed(entry)) {
            Node *node = new_node(entry);
            node->ties.position = index->all[type]->cards->len;
            g_ptr_array_add(index->all[type]->cards, node);
            g_hash_table_insert(index->cards[type], (char *)entry->key, node);
            continue;
        }
        note_withdrawn(index, entry);
        if (type == TC_PAGE_COMMIT && entry->dropped && !entry->hidden && !entry->held_back) {
            Node *node = new_node(entry);
            tc_card_seal(&node->card);
            g_ptr_array_add(index->stubs, node);
        }
    }
}

static const TcLabel *file_under(TcTopic *topic, TcCard *card)
{
    if (tc_cards_last(topic->cards) != card)
        g_ptr_array_add(topic->cards, card);
    return &topic->label;
}

/* A person who corrects a page may well write the name that the site shows. */
static TcTopic *need_area(TcIndex *index, const char *id)
{
    TcTopic *area = g_hash_table_lookup(index->areas_by_id, id);
    for (guint i = 0; !area && i < index->named_areas; i++) {
        TcTopic *named = index->areas->pdata[i];
        g_autofree char *name = tc_reference_new(tc_json_string(named->label.view, "own_name", ""),
                                                 tc_reference_mark(named->label.id));
        if (tc_text_same_name(id, name) || tc_text_same_name(id, named->label.id))
            area = named;
    }
    g_autofree char *own_id = area ? NULL : tc_reference_name(id);
    return area ? area : add_area(index, id, own_id);
}

/* Takes `stem` over. */
static void add_former_stem(TcTopic *topic, char *stem)
{
    if (g_str_equal(stem, topic->stem) || tc_strings_contain(topic->former_stems, stem))
        g_free(stem);
    else
        g_ptr_array_add(topic->former_stems, stem);
}

static TcTopic *need_author(TcIndex *index, GHashTable *names, const char *spelling)
{
    const char *name = g_hash_table_lookup(names, spelling);
    TcTopic *author = need_topic(index->authors, index->authors_by_name, "author", name, name);
    if (!g_str_equal(name, spelling))
        add_former_stem(author, stem_of("author", spelling));
    return author;
}

/* The record has the slugs of former names, and not the names. */
static void add_former_names(TcIndex *index, GHashTable *names, const cJSON *former_names)
{
    const cJSON *former = NULL;
    cJSON_ArrayForEach (former, former_names) {
        const char *now = cJSON_IsString(former) ? former->valuestring : "";
        const char *name = g_hash_table_lookup(names, now);
        TcTopic *author = g_hash_table_lookup(index->authors_by_name, name ? name : now);
        const char *slug = former->string;
        if (author && *slug && !slug[strspn(slug, G_CSET_a_2_z G_CSET_DIGITS "-")])
            add_former_stem(author, g_strconcat("author/", slug, NULL));
    }
}

static void file_commit(TcIndex *index, GHashTable *names, TcCard *card)
{
    const TcEntry *entry = card->entry;
    if (!tc_text_is_empty(entry->area))
        card->area = file_under(need_area(index, entry->area), card);
    const TcLabel **other = card->other_areas;
    for (const char *const *id = entry->also_areas; *id; id++)
        if (**id && tc_cards_last(need_area(index, *id)->cards) != card)
            *other++ = file_under(need_area(index, *id), card);
    /* A guess is shown as a change, which claims nothing. */
    const char *kind = entry->kind_is_guess ? "change" : tc_kind_name(entry->kind);
    if (kind)
        card->kind =
            file_under(need_topic(index->kinds, index->kinds_by_id, NULL, kind, kind), card);
    if (tc_card_is_warning(card))
        file_under(index->breaking, card);
    const TcLabel **author = card->authors;
    for (const char *const *name = entry->authors; *name; name++) {
        TcTopic *topic = **name ? need_author(index, names, *name) : NULL;
        if (topic && tc_cards_last(topic->cards) != card)
            *author++ = file_under(topic, card);
    }
}

static void add_later(Node *earlier, TcRelation relation, Node *later)
{
    if (!earlier || earlier == later)
        return;
    GPtrArray **list = &earlier->ties.later[relation];
    if (!*list)
        *list = g_ptr_array_new();
    if (!g_ptr_array_find(*list, later, NULL))
        g_ptr_array_add(*list, later);
}

static void invert_links(const TcIndex *index, Node *node)
{
    for (TcRelation relation = 0; relation < TC_RELATION_COUNT; relation++)
        for (const char *const *sha = node->card.entry->links[relation]; *sha; sha++)
            add_later(g_hash_table_lookup(index->cards[TC_PAGE_COMMIT], *sha), relation, node);
}

static int compare_positions(gconstpointer a, gconstpointer b)
{
    return (int)(*(Node *const *)a)->ties.position - (int)(*(Node *const *)b)->ties.position;
}

/* What reverts a revert is shown as landing the work again. */
static void add_relands(Node *node)
{
    const GPtrArray *reverts = node->ties.later[TC_REVERTS];
    for (guint i = 0; reverts && i < reverts->len; i++) {
        const GPtrArray *undoing = ((const Node *)reverts->pdata[i])->ties.later[TC_REVERTS];
        for (guint j = 0; undoing && j < undoing->len; j++)
            add_later(node, TC_RELANDS, undoing->pdata[j]);
    }
    if (node->ties.later[TC_RELANDS])
        g_ptr_array_sort(node->ties.later[TC_RELANDS], compare_positions);
}

/* A commit belongs to the oldest page of each type that covers it. */
static void invert_cover(const TcIndex *index, const TcCard *card)
{
    for (const char *const *sha = card->entry->commits; *sha; sha++) {
        Node *commit = g_hash_table_lookup(index->cards[TC_PAGE_COMMIT], *sha);
        if (commit && !commit->ties.within[card->entry->type])
            commit->ties.within[card->entry->type] = card;
    }
}

static void connect_commits(TcIndex *index, const cJSON *former_names)
{
    const GPtrArray *commits = index->all[TC_PAGE_COMMIT]->cards;
    g_autoptr(GHashTable) names = tc_people_names(commits, former_names);
    g_autoptr(GPtrArray) entries = g_ptr_array_sized_new(commits->len);
    for (guint i = 0; i < commits->len; i++) {
        Node *node = commits->pdata[i];
        file_commit(index, names, &node->card);
        invert_links(index, node);
        g_ptr_array_add(entries, (void *)node->card.entry);
    }
    add_former_names(index, names, former_names);
    g_autoptr(GHashTable) fates = tc_entries_fates(entries);
    for (guint i = 0; i < commits->len; i++) {
        Node *node = commits->pdata[i];
        add_relands(node);
        node->card.fate = tc_fate_of(fates, node->card.entry->key);
    }
}

static void finish_cards(TcIndex *index, TcPageType type, const TcConfig *config)
{
    for (guint i = 0; i < index->all[type]->cards->len; i++) {
        TcCard *card = index->all[type]->cards->pdata[i];
        invert_cover(index, card);
        TcTopic *repository = repository_of(index, card->entry);
        if (repository)
            card->repo = type == TC_PAGE_COMMIT ? file_under(repository, card) : &repository->label;
        if (type == TC_PAGE_EPISODE)
            card->recording = g_hash_table_lookup(index->recordings, card->entry->key);
        if (card->recording)
            card->mp3 = tc_recording_url(card->recording, config, "");
        tc_card_seal(card);
    }
}

static void drop_empty_areas(TcIndex *index)
{
    g_hash_table_remove_all(index->areas_by_id);
    for (guint i = index->areas->len; i-- > 0;) {
        const TcTopic *area = index->areas->pdata[i];
        if (area->cards->len == 0)
            g_ptr_array_remove_index(index->areas, i);
    }
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    const TcTopic *first = *(TcTopic *const *)a;
    const TcTopic *second = *(TcTopic *const *)b;
    int order = g_ascii_strcasecmp(first->label.name, second->label.name);
    return order ? order : strcmp(first->label.id, second->label.id);
}

TcIndex *tc_index_new(const TcPublication *publication, GError **error)
{
    const TcConfig *config = publication->config;
    g_autoptr(TcIndex) index = g_new0(TcIndex, 1);
    index->breaking = new_topic("breaking", g_strdup("breaking"), NULL, NULL);
    index->areas = g_ptr_array_new_with_free_func(free_topic);
    index->authors = g_ptr_array_new_with_free_func(free_topic);
    index->kinds = g_ptr_array_new_with_free_func(free_topic);
    index->stubs = g_ptr_array_new_with_free_func(free_node);
    index->areas_by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    index->authors_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    index->kinds_by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_repositories(index, publication);
    for (guint i = 0; i < tc_repository_count(publication); i++)
        if (!load_areas(index, tc_repository_at(publication, i), error))
            return NULL;
    if (!load_kinds(index, config, error) ||
        !(index->recordings = tc_recordings_load(publication, error)))
        return NULL;
    for (TcPageType type = 0; type < TC_PAGE_TYPE_COUNT; type++)
        add_cards(index, publication, type);
    connect_commits(index, publication->show.former_names);
    for (TcPageType type = 0; type < TC_PAGE_TYPE_COUNT; type++)
        finish_cards(index, type, config);
    drop_empty_areas(index);
    g_ptr_array_sort(index->areas, compare_names);
    g_ptr_array_sort(index->authors, compare_names);
    return g_steal_pointer(&index);
}

void tc_index_free(TcIndex *index)
{
    for (TcPageType type = 0; type < TC_PAGE_TYPE_COUNT; type++) {
        g_clear_pointer(&index->all[type], free_topic);
        g_clear_pointer(&index->cards[type], g_hash_table_unref);
    }
    free_topic(index->breaking);
    g_ptr_array_unref(index->areas);
    g_ptr_array_unref(index->authors);
    g_ptr_array_unref(index->kinds);
    g_ptr_array_unref(index->stubs);
    g_ptr_array_unref(index->repositories);
    g_hash_table_unref(index->repositories_by_mark);
    g_clear_pointer(&index->recordings, g_hash_table_unref);
    g_hash_table_unref(index->areas_by_id);
    g_hash_table_unref(index->authors_by_name);
    g_hash_table_unref(index->kinds_by_id);
    g_free(index);
}

const TcCard *tc_index_find(const TcIndex *index, TcPageType type, const char *key)
{
    return key ? g_hash_table_lookup(index->cards[type], key) : NULL;
}

GPtrArray *tc_index_own(const TcIndex *index, TcPageType type, const TcTopic *repository)
{
    const GPtrArray *all = index->all[type]->cards;
    if (repository && type == TC_PAGE_COMMIT)
        return g_ptr_array_ref(repository->cards);
    GPtrArray *cards = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (!repository || tc_cards_at(all, i)->repo == &repository->label)
            g_ptr_array_add(cards, all->pdata[i]);
    return cards;
}

GPtrArray *tc_index_commits(const TcIndex *index, const char *const *shas)
{
    GPtrArray *cards = g_ptr_array_new();
    for (; *shas; shas++) {
        TcCard *card = g_hash_table_lookup(index->cards[TC_PAGE_COMMIT], *shas);
        if (card)
            g_ptr_array_add(cards, card);
    }
    return cards;
}

const TcTies *tc_card_ties(const TcCard *card)
{
    return &((const Node *)card)->ties;
}
