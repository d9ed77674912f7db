#include "code/stated.h"
#include "base/jobs.h"
#include "code/offers.h"

/* A file that some reader wants. */
typedef struct {
    const char *path;
    const char *ids[2]; /* NULL where it is absent */
    bool differs;
} Stating;

typedef struct {
    const TcCode *code;
    GArray *files; /* Stating */
    int worker;    /* the caller's, or -1 if it has them all */
} Sifting;

static GArray *find_wanted(TcSnapshot *old, TcSnapshot *new, const GPtrArray *paths)
{
    GArray *files = g_array_new(false, false, sizeof(Stating));
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (tc_offers_read_path(old->code->offers, path))
            g_array_append_vals(
                files,
                &(Stating){
                    path, {tc_snapshot_file_id(old, path), tc_snapshot_file_id(new, path)}, false},
                1);
    }
    return files;
}

/* False if a version is there and cannot be read. `held` keeps their bytes. */
static bool fetch(const TcTrees *trees, int worker, const Stating *file, GPtrArray *held,
                  TcFileTexts *texts)
{
    *texts = (TcFileTexts){.path = file->path};
    for (int side = 0; side < 2; side++) {
        TcText *text = side == 0 ? &texts->old : &texts->new;
        if (!file->ids[side])
            continue;
        GBytes *bytes =
            trees->read(trees->source, worker, file->ids[side], TC_MAX_SOURCE_BYTES, &text->size);
        if (!bytes)
            return false;
        text->bytes = g_bytes_get_data(bytes, NULL);
        g_ptr_array_add(held, bytes);
    }
    return true;
}

static bool sift(size_t index, int worker, void *data, G_GNUC_UNUSED GError **error)
{
    const Sifting *sifting = data;
    Stating *file = &g_array_index(sifting->files, Stating, index);
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    TcFileTexts texts;
    file->differs = fetch(&sifting->code->trees, sifting->worker < 0 ? worker : sifting->worker,
                          file, held, &texts) &&
                    tc_offers_differ(sifting->code->offers, &texts, NULL);
    return true;
}

GPtrArray *tc_stated_find_differing(TcSnapshot *old, TcSnapshot *new, const GPtrArray *paths,
                                    int jobs)
{
    g_autoptr(GArray) files = find_wanted(old, new, paths);
    tc_jobs_run(NULL, files->len, jobs, sift,
                &(Sifting){old->code, files, jobs > 1 ? -1 : old->worker}, NULL);
    GPtrArray *differing = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++)
        if (g_array_index(files, Stating, i).differs)
            g_ptr_array_add(differing, (char *)g_array_index(files, Stating, i).path);
    return differing;
}

void tc_stated_compare(TcSnapshot *old, TcSnapshot *new, const GPtrArray *paths, GPtrArray *changes)
{
    g_autoptr(GArray) files = find_wanted(old, new, paths);
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autofree TcFileTexts *texts = g_new(TcFileTexts, files->len + 1);
    size_t count = 0;
    for (guint i = 0; i < files->len; i++)
        count += fetch(&old->code->trees, old->worker, &g_array_index(files, Stating, i), held,
                       &texts[count]);
    tc_offers_compare(old->code->offers, texts, count, changes);
}
