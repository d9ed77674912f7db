#include "base/jobs.h"
#include "code/shelf.h"
#include <string.h>

typedef struct {
    TcCode *code;
    const TcCodeStep *steps;
    GPtrArray *results; /* for each step, its TcInterfaceChanges */
    GHashTable *paths;  /* the set of those of the range's changes, or NULL */
} Tracing;

/* What one commit did to a name. */
typedef struct {
    const TcInterfaceChange *change;
    const char *sha;
} Event;

static bool touches_any(const GPtrArray *paths, GHashTable *wanted)
{
    for (guint i = 0; i < paths->len; i++)
        if (g_hash_table_contains(wanted, paths->pdata[i]))
            return true;
    return false;
}

static GPtrArray *changes_of(const Tracing *tracing, const TcCodeStep *step, int worker)
{
    GPtrArray *known = tc_code_memo_find(tracing->code->memo, step->old_tree, step->new_tree);
    if (known)
        return g_ptr_array_ref(known);
    const TcTrees *trees = &tracing->code->trees;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    if (!trees->differ(trees->source, worker, step->old_tree, step->new_tree, paths))
        return g_steal_pointer(&none);
    bool is_elsewhere = tracing->paths && !touches_any(paths, tracing->paths);
    TcCodeQuery query = {step->old_tree, step->new_tree, paths, is_elsewhere ? none : NULL,
                         .worker = worker};
    g_autoptr(TcComparison) comparison = tc_code_compare(tracing->code, &query);
    return g_ptr_array_ref(comparison->changes);
}

static bool compare_step(size_t index, int worker, void *data, G_GNUC_UNUSED GError **error)
{
    Tracing *tracing = data;
    tracing->results->pdata[index] = changes_of(tracing, &tracing->steps[index], worker);
    return true;
}

static void add_event(GHashTable *events, const char *name, Event event)
{
    GArray *list = g_hash_table_lookup(events, name);
    if (!list)
        g_hash_table_insert(events, g_strdup(name),
                            list = g_array_new(false, false, sizeof(Event)));
    g_array_append_val(list, event);
}

static bool changes_a_name(const TcInterfaceChange *change)
{
    return change->change <= TC_INTERFACE_MOVED;
}

/* How well a commit's change accounts for that of the range; 0 if not at all. */
static int likeness(const TcInterfaceChange *net, const TcInterfaceChange *step)
{
    if (net->change != step->change)
        return changes_a_name(step);
    return 2 + 4 * (net->breaks == step->breaks) + (g_strcmp0(net->before, step->before) == 0) +
           2 * (g_strcmp0(net->after, step->after) == 0);
}

/* The same for a member under the names of all the types that inherit it. */
static char *definition_of(const TcInterfaceChange *change)
{
    const char *dot = strrchr(change->name, '.');
    return g_strdup_printf("%d %s %s", change->change, change->path, dot ? dot : change->name);
}

/* Failing its own name, it came or went with what holds it. */
static const char *commit_of(const TcInterfaceChange *change, GHashTable *events)
{
    g_autofree char *name = g_strdup(change->name);
    for (char *end = name + strlen(name); end; end = strrchr(name, '.')) {
        bool is_own = !*end;
        *end = '\0';
        const GArray *list = g_hash_table_lookup(events, name);
        const char *sha = NULL;
        int best = 1;
        for (guint i = 0; list && i < list->len; i++) {
            Event event = g_array_index(list, Event, i);
            int score = is_own ? likeness(change, event.change) : changes_a_name(event.change);
            sha = score >= best ? event.sha : sha;
            best = MAX(best, score);
        }
        if (sha)
            return sha;
    }
    g_autofree char *definition = definition_of(change);
    const GArray *list = g_hash_table_lookup(events, definition);
    return list ? g_array_index(list, Event, list->len - 1).sha : NULL;
}

/* Returns whether it found the commit of everything that a reader of offers may have told. */
static bool trace(Tracing tracing, GPtrArray *changes, size_t count, int jobs)
{
    const TcCodeStep *steps = tracing.steps;
    g_autoptr(GPtrArray) results = g_ptr_array_new_full(count, (GDestroyNotify)g_ptr_array_unref);
    g_ptr_array_set_size(results, (int)count);
    tracing.results = results;
    tc_jobs_run("Finding commits", count, jobs, compare_step, &tracing, NULL);

    g_autoptr(GHashTable) events =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < count; i++) {
        const GPtrArray *made = results->pdata[i];
        for (guint k = 0; k < made->len; k++) {
            const TcInterfaceChange *change = made->pdata[k];
            g_autofree char *definition = definition_of(change);
            add_event(events, definition, (Event){change, steps[i].sha});
            add_event(events, change->name, (Event){change, steps[i].sha});
            if (change->change == TC_INTERFACE_RENAMED || change->change == TC_INTERFACE_MOVED)
                add_event(events, change->after, (Event){change, steps[i].sha});
        }
    }
    bool is_whole = true;
    for (guint i = 0; i < changes->len; i++) {
        TcInterfaceChange *change = changes->pdata[i];
        g_free(change->commit);
        change->commit = g_strdup(commit_of(change, events));
        is_whole &= change->commit || change->what > TC_WHAT_OPTION;
    }
    return is_whole;
}

void tc_code_attribute(TcCode *code, GPtrArray *changes, const TcCodeStep *steps, size_t count,
                       int jobs)
{
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < changes->len; i++)
        g_hash_table_add(paths, ((TcInterfaceChange *)changes->pdata[i])->path);
    /* Nearly any file may state an option, but it changes in its own unless it has also moved. */
    if (changes->len > 0 && !trace((Tracing){code, steps, .paths = paths}, changes, count, jobs))
        trace((Tracing){code, steps, .paths = NULL}, changes, count, jobs);
}
