#include "classify/sample.h"
#include "base/pattern.h"
#include <string.h>

#define MAX_MESSAGE_BYTES 400
#define MAX_BRANCH_COMMITS 8
#define MAX_DEPTH 12
/* With fewer commits than this, shares of them mean nothing. */
#define MIN_SAMPLES 20

GHashTable *tc_counts_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

int tc_counts_get(GHashTable *counts, const char *key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, key));
}

void tc_counts_add(GHashTable *counts, const char *key, int amount)
{
    g_hash_table_insert(counts, g_strdup(key),
                        GINT_TO_POINTER(tc_counts_get(counts, key) + amount));
}

const char *tc_counts_top(GHashTable *counts)
{
    g_autoptr(GPtrArray) keys = tc_sorted_keys(counts);
    const char *top = NULL;
    for (guint i = 0; i < keys->len; i++)
        if (!top || tc_counts_get(counts, keys->pdata[i]) > tc_counts_get(counts, top))
            top = keys->pdata[i];
    return top;
}

/* The first prefix of "[a] ...", "type(a): ..." or "a: ...". */
static void add_prefix(GPtrArray *prefixes, const char *message)
{
    static GRegex *slot;
    const GRegex *pattern =
        tc_pattern_once(&slot,
                        "^(?:Merge pull request .*\\n+)?(?|\\[(\\w[\\w "
                        "-]*)\\]|\\w+\\((\\w[\\w-]*)\\)!?:|(\\w[\\w-]*)(?: \\w+)?: )",
                        G_REGEX_RAW);
    g_autofree char *start = g_strndup(message, MAX_MESSAGE_BYTES);
    g_autofree char *prefix = tc_pattern_capture(pattern, start, 1);
    if (prefix && g_str_is_ascii(prefix))
        g_ptr_array_add(prefixes, g_strdelimit(g_ascii_strdown(prefix, -1), "_ ", '-'));
}

TcSample *tc_sample_new(const TcCommit *commit, const GArray *files)
{
    TcSample *sample = g_new0(TcSample, 1);
    sample->paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < files->len; i++) {
        const TcFeatureFile *file = &g_array_index(files, TcFeatureFile, i);
        if (file->role == TC_ROLE_SOURCE)
            g_ptr_array_add(sample->paths, g_strdup(file->path));
    }
    sample->prefixes = g_ptr_array_new_with_free_func(g_free);
    add_prefix(sample->prefixes, commit->message);
    for (guint i = 0; i < MIN(commit->branch->len, MAX_BRANCH_COMMITS); i++)
        add_prefix(sample->prefixes, ((TcBranchCommit *)commit->branch->pdata[i])->message);

    g_autofree char *start = g_strndup(commit->message, MAX_MESSAGE_BYTES);
    g_strcanon(start, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", ' ');
    sample->words = g_strsplit(start, " ", -1);
    return sample;
}

void tc_sample_free(TcSample *sample)
{
    g_ptr_array_unref(sample->paths);
    g_ptr_array_unref(sample->prefixes);
    g_strfreev(sample->words);
    g_free(sample);
}

/* Adds one for each key of `seen`, which it empties for the next commit. */
static void count_once(GHashTable *counts, GHashTable *seen)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, seen);
    for (void *key = NULL; g_hash_table_iter_next(&iter, &key, NULL);)
        tc_counts_add(counts, key, 1);
    g_hash_table_remove_all(seen);
}

static GHashTable *commits_by_folder(const GPtrArray *samples)
{
    GHashTable *counts = tc_counts_new();
    g_autoptr(GHashTable) seen = tc_counts_new();
    for (guint i = 0; i < samples->len; i++) {
        const GPtrArray *paths = ((TcSample *)samples->pdata[i])->paths;
        for (guint j = 0; j < paths->len; j++) {
            const char *path = paths->pdata[j];
            const char *slash = path;
            for (int depth = 0; depth < MAX_DEPTH && (slash = strchr(slash, '/')); depth++)
                g_hash_table_add(seen, g_ascii_strdown(path, ++slash - path));
        }
        count_once(counts, seen);
    }
    return counts;
}

/* A folder is opened up if it holds over 30% of the commits (half, for a member of a collection),
 * or nearly all of a plain folder's, as include/NAME does. Then its name is the project's. */
static void judge_folder(TcLayout *layout, GHashTable *counts, const char *folder, guint total)
{
    size_t end = strlen(folder) - 1;
    if (tc_layout_part(layout, folder, 0).end != end || tc_layout_part(layout, folder, 0).is_file)
        return;
    size_t start = tc_layout_part(layout, folder, 0).start;
    g_autofree char *parent = g_strndup(folder, start);
    g_autofree char *parent_name = g_path_get_basename(parent);
    double commits = tc_counts_get(counts, folder);
    bool is_member = g_hash_table_contains(layout->collections, parent_name);
    bool fills_parent = start > 0 && !is_member &&
                        commits >= 0.85 * tc_counts_get(counts, parent) && commits >= 0.02 * total;
    if (!fills_parent && commits <= (is_member ? 0.5 : 0.3) * total)
        return;
    g_hash_table_insert(layout->containers, g_strdup(folder), NULL);
    if (fills_parent || commits > 0.6 * total)
        g_hash_table_insert(layout->project_words, g_strndup(folder + start, end - start), NULL);
}

static GHashTable *commits_by_word(const GPtrArray *samples)
{
    GHashTable *counts = tc_counts_new();
    g_autoptr(GHashTable) seen = tc_counts_new();
    for (guint i = 0; i < samples->len; i++) {
        for (char **word = ((TcSample *)samples->pdata[i])->words; *word; word++)
            if (**word)
                g_hash_table_add(seen, g_ascii_strdown(*word, -1));
        count_once(counts, seen);
    }
    return counts;
}

/* A word that starts file names is the project's if far more messages use it than change them. */
static void learn_project_words(const GPtrArray *samples, TcLayout *layout)
{
    g_autoptr(GHashTable) stems = tc_counts_new();
    g_autoptr(GHashTable) seen = tc_counts_new();
    for (guint i = 0; i < samples->len; i++) {
        const GPtrArray *paths = ((TcSample *)samples->pdata[i])->paths;
        for (guint j = 0; j < paths->len; j++) {
            const char *path = paths->pdata[j];
            TcPathPart part = tc_layout_part(layout, path, 0);
            if (part.is_file && path[part.end] != '.')
                g_hash_table_add(
                    seen, g_ascii_strdown(path + part.start, (gssize)(part.end - part.start)));
        }
        count_once(stems, seen);
    }
    g_autoptr(GHashTable) words = commits_by_word(samples);
    g_autoptr(GPtrArray) keys = tc_sorted_keys(stems);
    for (guint i = 0; i < keys->len; i++) {
        int uses = tc_counts_get(words, keys->pdata[i]);
        if (uses > 0.3 * samples->len && uses > 3 * tc_counts_get(stems, keys->pdata[i]) &&
            !g_hash_table_contains(layout->plain_prefixes, keys->pdata[i]))
            g_hash_table_insert(layout->project_words, g_strdup(keys->pdata[i]), NULL);
    }
}

void tc_samples_learn_layout(const GPtrArray *samples, TcLayout *layout)
{
    if (samples->len < MIN_SAMPLES)
        return;
    g_autoptr(GHashTable) counts = commits_by_folder(samples);
    g_autoptr(GPtrArray) folders = tc_sorted_keys(counts); /* parents come first */
    for (guint i = 0; i < folders->len; i++)
        judge_folder(layout, counts, folders->pdata[i], samples->len);
    learn_project_words(samples, layout);
}

GHashTable *tc_samples_spellings(const GPtrArray *samples)
{
    g_autoptr(GHashTable) counts = tc_counts_new();
    for (guint i = 0; i < samples->len; i++)
        for (char **word = ((TcSample *)samples->pdata[i])->words; *word; word++)
            if (**word)
                tc_counts_add(counts, *word, 1);
    /* A file such as jobQueue.ts spells its name too. */
    for (guint i = 0; i < samples->len; i++) {
        const GPtrArray *paths = ((TcSample *)samples->pdata[i])->paths;
        for (guint j = 0; j < paths->len; j++) {
            g_auto(GStrv) parts = g_strsplit_set(paths->pdata[j], "/.", -1);
            for (char **part = parts; *part; part++)
                if (strpbrk(*part, G_CSET_a_2_z) && strpbrk(*part + 1, G_CSET_A_2_Z))
                    tc_counts_add(counts, *part, 1);
        }
    }

    GHashTable *spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) words = tc_sorted_keys(counts);
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        if (!strpbrk(word + 1, G_CSET_A_2_Z))
            continue;
        g_autofree char *lower = g_ascii_strdown(word, -1);
        const char *rival = g_hash_table_lookup(spellings, lower);
        int uses = tc_counts_get(counts, word);
        /* Prefixes and paths are in lower case, so a third as many uses is a clear habit. */
        if (uses >= 2 && uses * 3 >= tc_counts_get(counts, lower) &&
            (!rival || uses > tc_counts_get(counts, rival)))
            g_hash_table_replace(spellings, g_steal_pointer(&lower), g_strdup(word));
    }
    return spellings;
}
