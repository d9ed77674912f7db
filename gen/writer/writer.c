#include "writer/writer.h"
#include "base/own_files.h"
#include "writer/retell.h"

static char *areas_path(const TcWriter *writer)
{
    return g_build_filename(writer->publication->config->content_folder, TC_AREAS_FILE, NULL);
}

static void observe(const TcCommit *commit, void *areas)
{
    tc_areas_observe(areas, commit);
}

static TcEditor *learn_areas(const TcWriter *writer, GError **error)
{
    g_autoptr(TcEditor) learner = tc_editor_new(writer->profile, NULL, error);
    if (!learner || !tc_store_visit_sample(writer->store, observe, tc_editor_areas(learner), error))
        return NULL;
    tc_areas_derive(tc_editor_areas(learner));
    /* Later runs know only what the file keeps, so this one must judge by the same. */
    g_autoptr(cJSON) learnt = tc_areas_to_json(tc_editor_areas(learner));
    return tc_editor_new(writer->profile, learnt, error);
}

static TcEditor *open_editor(TcWriter *writer, GError **error)
{
    if (writer->publication->parts)
        return tc_editor_new(writer->profile, NULL, error);
    g_autofree char *path = areas_path(writer);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return learn_areas(writer, error);
    writer->recorded_areas = tc_content_read_json(path, error);
    return writer->recorded_areas ? tc_editor_new(writer->profile, writer->recorded_areas, error)
                                  : NULL;
}

/* A day stays open while a commit of it is delayed, so that its episode is whole. */
static TcDay last_day_over(const TcPublication *publication, const GArray *trunk)
{
    const TcConfig *config = publication->config;
    TcDay closed = publication->show.closed_through;
    TcDay day = publication->today - MAX(config->source.delay, config->close_today ? 0 : 1);
    if (config->until != TC_NO_DAY)
        day = MIN(day, config->until);
    for (guint i = 0; i < trunk->len; i++) {
        const TcTrunkCommit *commit = &g_array_index(trunk, TcTrunkCommit, i);
        if (commit->withheld && commit->day > closed &&
            tc_holds_reason(publication->holds, commit->sha) == TC_HELD_DELAYED)
            day = MIN(day, commit->day - 1);
    }
    return config->mends_only ? closed : MAX(day, closed);
}

static bool load_shared(TcWriter *writer, GError **error)
{
    const TcConfig *config = writer->publication->config;
    const TcWriter *whole = writer->whole;
    if (whole) {
        writer->templates = whole->templates;
        writer->model = whole->model;
        writer->checks = whole->checks;
        return true;
    }
    writer->model = tc_model_new(config);
    return (writer->templates = tc_templates_load(config->templates_folder, error)) &&
           (writer->wordings = tc_wordings_load(config->templates_folder, error)) &&
           (!writer->model || (writer->checks = tc_checks_load(config->templates_folder, error)));
}

TcWriter *tc_writer_new(TcPublication *publication, TcStore *store, GError **error)
{
    return tc_writer_new_part(NULL, publication, store, error);
}

TcWriter *tc_writer_new_part(const TcWriter *whole, TcPublication *publication, TcStore *store,
                             GError **error)
{
    const TcConfig *config = publication->config;
    g_autoptr(TcWriter) writer = g_new0(TcWriter, 1);
    g_mutex_init(&writer->lock);
    writer->publication = publication;
    writer->store = store;
    writer->whole = whole;
    tc_store_conceal(store, publication->holds->words);
    writer->globals = cJSON_CreateObject();
    tc_json_set_string(writer->globals, "project", publication->show.name);
    tc_json_set_string(writer->globals, "forge", tc_forge_home(&publication->show.forge));
    tc_json_set_string(writer->globals, "pr_sign", tc_forge_pull_sign(&publication->show.forge));

    if (!(writer->profile =
              tc_profile_load(config->source.profile, config->templates_folder, error)) ||
        !load_shared(writer, error) ||
        !(writer->plan_rules = tc_plan_rules_load(writer->profile, error)) ||
        !(writer->trunk = tc_trunk_load(store, error)) ||
        !(writer->editor = open_editor(writer, error)))
        return NULL;
    writer->closed_through =
        whole ? whole->closed_through : last_day_over(publication, writer->trunk->commits);
    tc_editor_name_project(writer->editor, publication->show.name, publication->show.forge.kind);

    writer->reteller = g_new(TcReteller, 1);
    *writer->reteller =
        (TcReteller){publication,
                     store,
                     writer->editor,
                     {writer->model, writer->checks, writer->templates, writer->globals}};
    writer->links = tc_links_new(publication, store, writer->trunk, writer->editor);
    return g_steal_pointer(&writer);
}

void tc_writer_free(TcWriter *writer)
{
    g_clear_pointer(&writer->parts, g_ptr_array_unref);
    g_clear_pointer(&writer->links, tc_links_free);
    g_free(writer->reteller);
    if (!writer->whole) {
        tc_model_tell_usage(writer->model);
        tc_model_free(writer->model);
        tc_checks_free(writer->checks);
        g_clear_pointer(&writer->templates, tc_templates_free);
    }
    g_clear_pointer(&writer->trunk, tc_trunk_free);
    g_clear_pointer(&writer->wordings, tc_wordings_free);
    g_clear_pointer(&writer->plan_rules, tc_plan_rules_free);
    g_clear_pointer(&writer->editor, tc_editor_free);
    g_clear_pointer(&writer->profile, tc_profile_free);
    cJSON_Delete(writer->globals);
    cJSON_Delete(writer->recorded_areas);
    g_mutex_clear(&writer->lock);
    g_free(writer);
}

TcWriter *tc_writer_of(TcWriter *writer, const TcPublication *repository)
{
    for (guint i = 0; writer->parts && i < writer->parts->len; i++)
        if (((TcWriter *)writer->parts->pdata[i])->publication == repository)
            return writer->parts->pdata[i];
    return repository == writer->publication ? writer : NULL;
}

static bool records_every_area(const cJSON *recorded, const cJSON *areas)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *area;
    cJSON_ArrayForEach (area, tc_json_get(recorded, "areas"))
        g_hash_table_add(ids, (void *)tc_json_string(area, "id", ""));
    cJSON_ArrayForEach (area, tc_json_get(areas, "areas"))
        if (!g_hash_table_contains(ids, tc_json_string(area, "id", "")))
            return false;
    return true;
}

bool tc_writer_save_areas(TcWriter *writer, GError **error)
{
    g_autoptr(cJSON) areas = tc_areas_to_json(tc_editor_areas(writer->editor));
    if (writer->publication->config->mends_only ||
        (writer->recorded_areas && records_every_area(writer->recorded_areas, areas)))
        return true;
    g_autofree char *text = tc_json_print_pretty(areas);
    return tc_catalog_put_text(writer->publication->catalog, TC_AREAS_FILE, text, NULL, error);
}

static int compare_days(const void *one, const void *other)
{
    return ((const TcTrunkCommit *)one)->day - ((const TcTrunkCommit *)other)->day;
}

GArray *tc_writer_listed(const TcWriter *writer)
{
    TcCatalog *catalog = writer->publication->catalog;
    GArray *listed = g_array_new(false, false, sizeof(TcTrunkCommit));
    g_autoptr(GPtrArray) entries = tc_catalog_list(catalog, TC_PAGE_COMMIT);
    for (guint i = 0; !writer->publication->config->narrows && i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (tc_trunk_find(writer->trunk, entry->key) || !tc_entry_may_be_told(entry))
            continue;
        TcTrunkCommit commit = {.time = entry->time, .day = entry->day};
        g_strlcpy(commit.sha, entry->key, sizeof commit.sha);
        g_array_append_val(listed, commit);
    }
    for (guint i = 0; i < writer->trunk->commits->len; i++) {
        const TcTrunkCommit *commit = &g_array_index(writer->trunk->commits, TcTrunkCommit, i);
        const TcEntry *entry = tc_catalog_find(catalog, TC_PAGE_COMMIT, commit->sha);
        bool may_tell = entry ? tc_entry_may_be_told(entry)
                              : !writer->publication->config->mends_only &&
                                    tc_may_tell(writer->publication->holds, commit->sha, NULL);
        if (may_tell && !commit->withheld)
            g_array_append_vals(listed, commit, 1);
    }
    g_array_sort(listed, compare_days); /* stable, so a day keeps the trunk's order */
    return listed;
}

bool tc_writer_may_write(TcWriter *writer, const TcEntry *entry, TcLacks still_lacks)
{
    return tc_entry_is_written(entry, writer->publication->config, still_lacks) ||
           (tc_entry_may_grow(entry, still_lacks) && tc_retell_is_due(writer->reteller, entry));
}

char *tc_writer_render(const TcWriter *writer, const char *name, const cJSON *view, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (!tc_templates_render(writer->templates, name, view, writer->globals, text, error))
        return NULL;
    return g_string_free(g_steal_pointer(&text), false);
}
