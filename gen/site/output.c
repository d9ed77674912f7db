#include "site/output.h"
#include "base/error.h"
#include "base/file.h"
#include "base/fingerprint.h"
#include "base/jobs.h"
#include "site/folder.h"
#include "site/ledger.h"

struct TcOutput {
    const TcPublication *publication;
    GPtrArray *targets;
    GHashTable *by_path;
    GHashTable *stand_ins; /* an address elsewhere, to a path */
};

/* When a staged file is put in place. New pages link to one another in circles, but nothing that a
 * reader can reach leads to one until they are all there. */
typedef enum { NEVER, NEW_PAGES, NEW_ENTRANCES, REPLACEMENTS, LAST } Turn;

typedef struct {
    guint64 inputs;    /* the fingerprint of its target */
    guint64 state;     /* of the file on disk */
    const char *links; /* from the ledger, if the file is up to date */
    Turn turn;
} Progress;

typedef struct {
    const TcOutput *output;
    const TcSite *site;
    const TcFolder *folder;
    const TcLedger *ledger;
    guint64 settings;
    Progress *progress; /* of each target */
    GArray *stale;      /* guint: which targets to make */
    GPtrArray *buffers; /* GString: one a worker */
} Build;

TcOutput *tc_output_new(const TcPublication *publication)
{
    TcOutput *output = g_new0(TcOutput, 1);
    output->publication = publication;
    output->targets = g_ptr_array_new_with_free_func((GDestroyNotify)tc_target_free);
    output->by_path = g_hash_table_new(g_str_hash, g_str_equal);
    output->stand_ins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return output;
}

void tc_output_free(TcOutput *output)
{
    g_hash_table_unref(output->by_path);
    g_hash_table_unref(output->stand_ins);
    g_ptr_array_unref(output->targets);
    g_free(output);
}

TcTarget *tc_output_plan(TcOutput *output, const char *path, TcMaker make, const char *template)
{
    TcTarget *target = g_hash_table_lookup(output->by_path, path);
    if (!target) {
        target = tc_target_new(path);
        g_ptr_array_add(output->targets, target);
        g_hash_table_insert(output->by_path, target->path, target);
    } else {
        tc_target_reset(target);
    }
    target->make = make;
    target->template = template;
    return target;
}

bool tc_output_has(const TcOutput *output, const char *path)
{
    return g_hash_table_contains(output->by_path, path);
}

/* Each answer is kept as "+path" or "-path", and a tab. */
static bool leads_somewhere(const TcOutput *output, const char *name)
{
    return tc_output_has(output, name) || g_hash_table_contains(output->stand_ins, name);
}

static bool note_link(const TcOutput *output, TcTarget *target, const char *name)
{
    bool exists = leads_somewhere(output, name);
    if (!target->links)
        target->links = g_string_new(NULL);
    g_string_append_c(target->links, exists ? '+' : '-');
    g_string_append_c(g_string_append(target->links, name), '\t');
    return exists;
}

bool tc_output_may_link(const TcOutput *output, TcTarget *target, const char *path)
{
    return tc_folder_accepts(path) && note_link(output, target, path);
}

void tc_output_stand_in(TcOutput *output, char *url, const char *path)
{
    if (url)
        g_hash_table_insert(output->stand_ins, url, (char *)path);
}

const char *tc_output_find_stand_in(const TcOutput *output, TcTarget *target, const char *url)
{
    if (!output->publication->parts || strpbrk(url, " \t\n") || !note_link(output, target, url))
        return NULL;
    const char *path = g_hash_table_lookup(output->stand_ins, url);
    return note_link(output, target, path) ? path : NULL;
}

const GPtrArray *tc_output_targets(const TcOutput *output)
{
    return output->targets;
}

static bool links_hold(const TcOutput *output, const char *links, GString *path)
{
    for (const char *end; (end = strchr(links, '\t')) && end > links; links = end + 1) {
        g_string_append_len(g_string_truncate(path, 0), links + 1, end - links - 1);
        if (leads_somewhere(output, path->str) != (*links == '+'))
            return false;
    }
    return *links == '\0';
}

/* Stands for a file as it is on disk together with all that it was made from. */
static guint64 seal(const Build *build, size_t index)
{
    const Progress *progress = &build->progress[index];
    return tc_fingerprint_number(tc_fingerprint_number(build->settings, progress->inputs),
                                 progress->state);
}

static bool inspect(size_t index, int worker, void *data, G_GNUC_UNUSED GError **error)
{
    const Build *build = data;
    const TcTarget *target = build->output->targets->pdata[index];
    Progress *progress = &build->progress[index];
    progress->inputs = tc_target_fingerprint(target);
    progress->state = tc_folder_state(build->folder, target->path);
    const char *links = tc_ledger_find(build->ledger, target, seal(build, index));
    if (progress->state && links && links_hold(build->output, links, build->buffers->pdata[worker]))
        progress->links = links;
    return true;
}

static bool make(size_t position, int worker, void *data, GError **error)
{
    const Build *build = data;
    /* Feeds and the cover are planned last and take longest, so they go first. */
    guint index = g_array_index(build->stale, guint, build->stale->len - 1 - position);
    TcTarget *target = build->output->targets->pdata[index];
    Progress *progress = &build->progress[index];
    GString *bytes = g_string_truncate(build->buffers->pdata[worker], 0);
    if (!target->make(build->site, target, bytes, error))
        return false;
    if (progress->state && tc_folder_holds(build->folder, target->path, bytes))
        return true;
    progress->turn = g_str_equal(target->path, TC_FRONT_PAGE) ? LAST
                     : progress->state                        ? REPLACEMENTS
                     : target->entrance                       ? NEW_ENTRANCES
                                                              : NEW_PAGES;
    return tc_folder_stage(build->folder, target->path, progress->turn, bytes, error);
}

static bool place_all(const Build *build, size_t *written, GError **error)
{
    for (Turn turn = NEW_PAGES; turn <= LAST; turn++) {
        for (guint i = 0; i < build->stale->len; i++) {
            guint index = g_array_index(build->stale, guint, i);
            const TcTarget *target = build->output->targets->pdata[index];
            Progress *progress = &build->progress[index];
            if (progress->turn != turn)
                continue;
            /* A new file may have arrived with its folder. */
            guint64 arrived = progress->state ? 0 : tc_folder_state(build->folder, target->path);
            if (!arrived && !tc_folder_place(build->folder, target->path, turn, error))
                return false;
            progress->state = arrived ? arrived : tc_folder_state(build->folder, target->path);
            (*written)++;
        }
    }
    return true;
}

static bool save_ledger(const Build *build, const char *path, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < build->output->targets->len; i++) {
        const TcTarget *target = build->output->targets->pdata[i];
        const char *links = target->links ? target->links->str : build->progress[i].links;
        tc_ledger_enter(text, target, seal(build, i), links ? links : "");
    }
    return tc_file_write(path, text->str, text->len, NULL, error);
}

static TcFolder *open_folder(const TcOutput *output, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_sized_new(output->targets->len);
    for (guint i = 0; i < output->targets->len; i++) {
        const TcTarget *target = output->targets->pdata[i];
        if (!tc_folder_accepts(target->path)) {
            tc_fail(error,
                    "cannot publish a file as \"%s\", a name that is reserved or unsafe: "
                    "rename it in content/ or templates/static/",
                    target->path);
            return NULL;
        }
        g_ptr_array_add(paths, target->path);
    }
    if (!tc_publication_claim_site(output->publication, error))
        return NULL;
    return tc_folder_open(output->publication->config->site_folder, paths, error);
}

static void free_buffer(void *buffer)
{
    g_string_free(buffer, TRUE);
}

bool tc_output_build(TcOutput *output, const TcSite *site, guint64 settings, TcFileCounts *counts,
                     GError **error)
{
    const TcConfig *config = output->publication->config;
    g_autoptr(TcFolder) folder = open_folder(output, error);
    if (!folder)
        return false;
    g_autofree char *ledger_path = g_build_filename(config->cache_folder, "rendered", NULL);
    g_autoptr(TcLedger) ledger = tc_ledger_load(ledger_path);
    g_autofree Progress *progress = g_new0(Progress, output->targets->len);
    g_autoptr(GArray) stale = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GPtrArray) buffers = g_ptr_array_new_with_free_func(free_buffer);
    for (int i = 0; i < config->jobs; i++)
        g_ptr_array_add(buffers, g_string_new(NULL));
    Build build = {output, site, folder, ledger, settings, progress, stale, buffers};

    if (!tc_jobs_run(NULL, output->targets->len, config->jobs, inspect, &build, error))
        return false;
    for (guint i = 0; i < output->targets->len; i++)
        if (!progress[i].links)
            g_array_append_val(stale, i);
    return tc_jobs_run("Rendering pages", stale->len, config->jobs, make, &build, error) &&
           tc_folder_prepare(folder, error) && place_all(&build, &counts->written, error) &&
           tc_folder_sweep(folder, &counts->removed, error) &&
           (stale->len == 0 || save_ledger(&build, ledger_path, error));
}
