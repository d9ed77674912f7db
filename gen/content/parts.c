#include "content/parts.h"
#include "base/error.h"
#include "base/own_files.h"
#include "base/pattern.h"
#include "base/repositories.h"
#include "record/reference.h"
#include <string.h>

/* Keys of a repository in show.json: what the settings last called it, and that it has no mark. */
#define KNOWN_AS "known_as"
#define FIRST "first"

guint tc_repository_count(const TcPublication *publication)
{
    return publication->parts ? publication->parts->len : 1;
}

TcPublication *tc_repository_at(const TcPublication *publication, guint index)
{
    return publication->parts ? publication->parts->pdata[index] : (TcPublication *)publication;
}

const char *tc_repository_mark(const TcPublication *repository)
{
    return repository->part.whole ? repository->part.mark : "";
}

TcPublication *tc_repository_of(const TcPublication *publication, const char *reference)
{
    for (guint i = 0; publication->parts && i < publication->parts->len; i++)
        if (g_str_equal(tc_repository_at(publication, i)->part.mark, tc_reference_mark(reference)))
            return tc_repository_at(publication, i);
    return (TcPublication *)publication;
}

const char *tc_repository_name(const TcPublication *repository)
{
    const TcPublication *whole = repository->part.whole;
    return whole && whole->parts->len > 1 ? repository->show.name : NULL;
}

static bool read_holds(TcPublication *publication, const cJSON *stored, GError **error)
{
    const TcConfig *config = publication->config;
    tc_holds_free(publication->holds);
    publication->holds = tc_holds_new(stored, (const char *const *)config->source.withhold,
                                      publication->redactions, error);
    if (publication->holds)
        publication->holds->delays_ended =
            config->source.delay > 0 ? publication->today - config->source.delay : G_MAXINT32;
    return publication->holds != NULL;
}

bool tc_publication_load_holds(TcPublication *publication, GError **error)
{
    g_autofree char *path =
        g_build_filename(publication->config->content_folder, TC_HOLDS_FILE, NULL);
    g_autoptr(cJSON) stored = NULL;
    return (!g_file_test(path, G_FILE_TEST_EXISTS) ||
            (stored = tc_content_read_json(path, error))) &&
           read_holds(publication, stored, error);
}

static void free_part(void *data)
{
    TcPublication *part = data;
    tc_holds_free(part->holds);
    tc_show_clear(&part->show);
    tc_config_free(part->part.config);
    g_free(part->part.id);
    g_free(part);
}

static void descend(char **folder, const char *mark)
{
    g_autofree char *top = *folder;
    *folder = g_build_filename(top, TC_REPOSITORIES_FOLDER, mark, NULL);
}

/* Takes `config` over. */
static void configure(TcPublication *part, TcConfig *config)
{
    if (*part->part.mark) {
        descend(&config->content_folder, part->part.mark);
        descend(&config->cache_folder, part->part.mark);
    }
    if (part->holds)
        part->holds->listed = (const char *const *)config->source.withhold;
    tc_config_free(part->part.config);
    part->config = part->part.config = config;
}

void tc_part_seat(TcPublication *part, TcConfig *config)
{
    GPtrArray *unseated = part->part.whole->unseated;
    guint index = 0;
    g_ptr_array_find(unseated, config, &index);
    configure(part, g_ptr_array_steal_index(unseated, index));
    tc_show_lend_own_settings(&part->show, config, NULL); /* add_part has found them sound */
    part->part.is_wanted = true;
    tc_json_set_string(part->show.stored, KNOWN_AS, config->several.name);
    if (config->several.is_section || !part->show.name) {
        g_free(part->show.name);
        part->show.name = g_strdup(config->several.name);
    }
}

static int compare_ids(gconstpointer a, gconstpointer b)
{
    return strcmp((*(TcPublication *const *)a)->part.id, (*(TcPublication *const *)b)->part.id);
}

static TcPublication *add_part(TcPublication *whole, const char *id, const cJSON *stored,
                               GError **error)
{
    TcPublication *part = g_new(TcPublication, 1);
    *part = (TcPublication){.zone = whole->zone,
                            .today = whole->today,
                            .redactions = whole->redactions,
                            .lock = -1,
                            .part = {.whole = whole, .id = g_strdup(id)}};
    part->part.mark = tc_json_bool(stored, FIRST) ? "" : part->part.id;
    part->catalog = tc_catalog_part(whole->catalog, part->part.mark);
    configure(part, tc_config_copy(whole->config, id));
    g_ptr_array_add(whole->parts, part);
    g_ptr_array_sort(whole->parts, compare_ids);
    if (!tc_show_read(&part->show, stored, "content/" TC_SHOW_FILE, error) ||
        !tc_show_lend_own_settings(&part->show, part->part.config, error) ||
        !tc_publication_load_holds(part, error))
        return NULL;
    g_free(part->show.timezone);
    part->show.timezone = g_strdup(whole->show.timezone);
    part->show.closed_through = whole->show.closed_through;
    g_hash_table_insert(whole->holds->of_parts, (char *)part->part.mark, part->holds);
    return part;
}

static bool has_id(const TcPublication *whole, const char *id)
{
    for (guint i = 0; i < whole->parts->len; i++)
        if (g_str_equal(tc_repository_at(whole, i)->part.id, id))
            return true;
    return false;
}

static char *new_id(const TcPublication *whole, const char *name)
{
    enum { NUMBER_BYTES = 6 };
    g_autofree char *ascii = g_str_to_ascii(name ? name : "", "C");
    g_autofree char *lower = g_ascii_strdown(ascii + strspn(ascii, "?._- "), -1);
    g_strcanon(lower, G_CSET_a_2_z G_CSET_DIGITS "_", '-');
    g_autofree char *stem =
        g_strndup(g_ascii_isalnum(*lower) ? lower : "repo", TC_MAX_MARK_BYTES - NUMBER_BYTES);
    char *id = g_strdup(stem);
    for (int number = 2; has_id(whole, id); number++) {
        g_free(id);
        id = g_strdup_printf("%s-%d", stem, number);
    }
    return id;
}

TcPublication *tc_parts_add(TcPublication *whole, TcConfig *config, GError **error)
{
    g_autofree char *id = new_id(whole, config->several.name);
    g_autoptr(cJSON) stored = cJSON_CreateObject();
    if (whole->parts->len == 0 && whole->unseated->len == 1)
        tc_json_set_bool(stored, FIRST, true);
    TcPublication *part = add_part(whole, id, stored, error);
    if (part)
        tc_part_seat(part, config);
    return part;
}

/* What the show said of its one repository moves to a part. */
static bool add_first(TcPublication *whole, GError **error)
{
    g_autoptr(cJSON) stored = tc_show_of_repository(&whole->show);
    g_autofree char *id = new_id(whole, whole->show.name);
    tc_json_set_bool(stored, FIRST, true);
    tc_json_set_string(stored, KNOWN_AS, whole->show.name);
    g_clear_pointer(&whole->show.branch, g_free);
    tc_forge_clear(&whole->show.forge);
    whole->show.forge = (TcForge){0};
    g_array_set_size(whole->show.former_forges, 0);
    return add_part(whole, id, stored, error) != NULL;
}

static bool add_recorded(TcPublication *whole, GError **error)
{
    static GRegex *shape;
    tc_pattern_once(&shape, "^" TC_MARK_PATTERN "\\z", G_REGEX_RAW);
    const cJSON *stored = NULL;
    cJSON_ArrayForEach (stored, whole->show.repositories) {
        const char *id = stored->string;
        if (!tc_pattern_matches(shape, id) || strlen(id) > TC_MAX_MARK_BYTES || has_id(whole, id) ||
            (tc_json_bool(stored, FIRST) && g_hash_table_contains(whole->holds->of_parts, "")))
            return tc_fail(
                error,
                "content/" TC_SHOW_FILE ": \"%s\" of \"repositories\" is damaged; restore it", id);
        if (!add_part(whole, id, stored, error))
            return false;
    }
    return true;
}

static void seat_by_name(TcPublication *part)
{
    const GPtrArray *unseated = part->part.whole->unseated;
    const char *known_as = tc_json_string(part->show.stored, KNOWN_AS, part->part.id);
    for (guint i = 0; i < unseated->len && !part->part.is_wanted; i++) {
        TcConfig *config = unseated->pdata[i];
        if (g_ascii_strcasecmp(config->several.name, known_as) == 0)
            tc_part_seat(part, config);
    }
}

/* Nothing would hold such a page back. */
static bool check_no_strays(const TcPublication *publication, GError **error)
{
    g_autoptr(GPtrArray) entries = tc_catalog_entries(publication->catalog);
    GHashTable *marks = publication->holds->of_parts;
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (entry->own != entry &&
            !(marks && g_hash_table_contains(marks, tc_reference_mark(entry->key))))
            return tc_fail(error,
                           "content/" TC_SHOW_FILE " knows no repository \"%s\"; restore that "
                           "file, or delete content/" TC_REPOSITORIES_FOLDER "/%s",
                           tc_reference_mark(entry->key), tc_reference_mark(entry->key));
    }
    return true;
}

bool tc_parts_open(TcPublication *publication, GError **error)
{
    bool has_recorded = publication->show.repositories->child != NULL;
    if (!has_recorded && !tc_config_names_repositories(publication->config))
        return check_no_strays(publication, error);

    publication->unseated = tc_config_repositories(publication->config, error);
    if (!publication->unseated || !read_holds(publication, NULL, error))
        return false;
    publication->holds->of_parts = g_hash_table_new(g_str_hash, g_str_equal);
    publication->parts = g_ptr_array_new_with_free_func(free_part);
    if (publication->show.id && !(has_recorded ? add_recorded : add_first)(publication, error))
        return false;
    for (guint i = 0; i < publication->parts->len; i++)
        seat_by_name(publication->parts->pdata[i]);
    return check_no_strays(publication, error);
}

void tc_parts_record(TcPublication *publication)
{
    for (guint i = 0; publication->parts && i < publication->parts->len; i++) {
        TcPublication *part = publication->parts->pdata[i];
        tc_json_set(publication->show.repositories, part->part.id,
                    tc_show_of_repository(&part->show));
    }
}
