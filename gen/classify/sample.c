#include "classify/sample.h"
#include "base/pattern.h"
#include <string.h>

#define MAX_MESSAGE_BYTES 400
#define MAX_BRANCH_COMMITS 8
#define MAX_DEPTH 12
/* With fewer commits than this, shares of them mean nothing. */
#define MIN_SAMPLES 20
#define MIN_HARNESS_COMMITS 8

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
static void add_prefix(TcSample *sample, const char *message)
{
    static GRegex *slot;
    const GRegex *pattern =
        tc_pattern_once(&slot,
                        "^(?:Merge pull request .*\\n+)?(?|\\[(\\w[\\w "
                        "-]*)\\]|\\w+\\((\\w[\\w-]*)\\)!?:|(\\w[\\w-]*)(?:[ /]\\w+)?: )",
                        G_REGEX_RAW);
    g_autofree char *start = g_strndup(message, MAX_MESSAGE_BYTES);
    g_autofree char *prefix = tc_pattern_capture(pattern, start, 1);
    if (!prefix || !g_str_is_ascii(prefix))
        return;
    g_ptr_array_add(sample->prefixes, g_strdelimit(g_ascii_strdown(prefix, -1), "_ ", '-'));
    if (!sample->prefix)
        sample->prefix = g_steal_pointer(&prefix);
}

TcSample *tc_sample_new(const TcCommit *commit, const GArray *files)
{
    TcSample *sample = g_new0(TcSample, 1);
    sample->paths = g_ptr_array_new_with_free_func(g_free);
    sample->tests = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < files->len; i++) {
        const TcFeatureFile *file = &g_array_index(files, TcFeatureFile, i);
        if (file->role == TC_ROLE_SOURCE)
            g_ptr_array_add(sample->paths, g_strdup(file->path));
        else if (file->role == TC_ROLE_TEST)
            g_ptr_array_add(sample->tests, g_strdup(file->path));
    }
    sample->prefixes = g_ptr_array_new_with_free_func(g_free);
    add_prefix(sample, commit->message);
    for (guint i = 0; i < MIN(commit->branch->len, MAX_BRANCH_COMMITS); i++)
        add_prefix(sample, ((TcBranchCommit *)commit->branch->pdata[i])->message);

    g_autofree char *start = g_strndup(commit->message, MAX_MESSAGE_BYTES);
    g_strcanon(start, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", ' ');
    sample->words = g_strsplit(start, " ", -1);
    return sample;
}

void tc_sample_free(TcSample *sample)
{
    g_ptr_array_unref(sample->paths);
    g_ptr_array_unref(sample->tests);
    g_ptr_array_unref(sample->prefixes);
    g_free(sample->prefix);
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

GHashTable *tc_samples_prefixes(const GPtrArray *samples)
{
    GHashTable *counts = tc_counts_new();
    for (guint i = 0; i < samples->len; i++) {
        const GPtrArray *prefixes = ((TcSample *)samples->pdata[i])->prefixes;
        if (prefixes->len > 0)
            tc_counts_add(counts, prefixes->pdata[0], 1);
    }
    return counts;
}

/* A folder is opened up if it holds over 30% of the commits (half, for a member of a collection)
 * and is not their prefix, or nearly all of a plain folder's, as include/NAME does. Then its name
 * is the project's. */
static void judge_folder(TcLayout *layout, GHashTable *counts, GHashTable *prefixes,
                         const char *folder, guint total)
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
    g_autofree char *name = g_strndup(folder + start, end - start);
    bool is_prefix = tc_counts_get(prefixes, name) * 4 >= commits;
    if (!fills_parent && commits <= (is_member || is_prefix ? 0.5 : 0.3) * total)
        return;
    g_hash_table_insert(layout->containers, g_strdup(folder), NULL);
    if (fills_parent || commits > 0.6 * total)
        g_hash_table_insert(layout->project_words, g_steal_pointer(&name), NULL);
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
    g_autoptr(GHashTable) prefixes = tc_samples_prefixes(samples);
    g_autoptr(GPtrArray) folders = tc_sorted_keys(counts); /* parents come first */
    for (guint i = 0; i < folders->len; i++)
        judge_folder(layout, counts, prefixes, folders->pdata[i], samples->len);
    learn_project_words(samples, layout);
}

static void add_folders(GHashTable *patterns, const TcLayout *layout, const GPtrArray *paths)
{
    for (guint i = 0; i < paths->len; i++) {
        TcPathPart part = tc_layout_part(layout, paths->pdata[i], 0);
        if (!part.is_file)
            g_hash_table_add(patterns, tc_path_part_pattern(layout, paths->pdata[i], part));
    }
}

GHashTable *tc_samples_harnesses(const GPtrArray *samples, const TcLayout *layout)
{
    g_autoptr(GHashTable) tested = tc_counts_new();
    g_autoptr(GHashTable) changed = tc_counts_new();
    g_autoptr(GHashTable) seen = tc_counts_new();
    for (guint i = 0; i < samples->len; i++) {
        add_folders(seen, layout, ((TcSample *)samples->pdata[i])->tests);
        count_once(tested, seen);
        add_folders(seen, layout, ((TcSample *)samples->pdata[i])->paths);
        count_once(changed, seen);
    }
    GHashTable *harnesses = tc_counts_new();
    g_autoptr(GPtrArray) folders = tc_sorted_keys(changed);
    for (guint i = 0; i < folders->len; i++) {
        int commits = tc_counts_get(tested, folders->pdata[i]);
        if (commits >= MIN_HARNESS_COMMITS &&
            commits > 2 * tc_counts_get(changed, folders->pdata[i]))
            tc_counts_add(harnesses, folders->pdata[i], 1);
    }
    return harnesses;
}

GHashTable *tc_samples_half_names(const GPtrArray *samples, const TcLayout *layout)
{
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) names = tc_counts_new();
    g_autoptr(GHashTable) stems = tc_counts_new();
    for (guint i = 0; i < samples->len; i++) {
        const GPtrArray *own = ((TcSample *)samples->pdata[i])->paths;
        for (guint j = 0; j < own->len; j++) {
            const char *path = own->pdata[j];
            if (!g_hash_table_add(paths, (char *)path))
                continue;
            TcPathPart part = tc_layout_part(layout, path, 0);
            g_autofree char *stem = tc_path_part_id(path, part);
            if (stem &&
                g_hash_table_add(names, tc_path_part_id(path, tc_path_part_whole(path, part))))
                tc_counts_add(stems, stem, 1);
        }
    }
    g_autoptr(GHashTable) prefixes = tc_samples_prefixes(samples);
    GHashTable *halves = tc_counts_new();
    g_autoptr(GPtrArray) keys = tc_sorted_keys(stems);
    for (guint i = 0; i < keys->len; i++) {
        const char *stem = keys->pdata[i];
        if (tc_counts_get(stems, stem) > 1 && !g_hash_table_contains(names, stem) &&
            tc_counts_get(prefixes, stem) < 2)
            tc_counts_add(halves, stem, 1);
    }
    return halves;
}

/* Counts a message's words, but for those whose capital may only open a sentence. */
static void count_words(GHashTable *counts, char **words)
{
    for (char **word = words; *word; word++) {
        bool opens = (word == words || !*word[-1]) && !(word[1] && g_ascii_isupper(*word[1]));
        if (**word && !(opens && g_ascii_isupper(**word) && !strpbrk(*word + 1, G_CSET_A_2_Z)))
            tc_counts_add(counts, *word, 1);
    }
}

/* Sets each id's spelling to the commonest of `counts`, of those that are a habit. */
static void choose_spellings(GHashTable *spellings, GHashTable *counts, bool are_prefixes)
{
    g_autoptr(GHashTable) most = tc_counts_new();
    g_autoptr(GPtrArray) words = tc_sorted_keys(counts);
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        g_autofree char *lower = g_ascii_strdown(word, -1);
        int uses = tc_counts_get(counts, word);
        /* Paths are in lower case, so a third as many uses of "HTTP" is a clear habit. */
        int weight = strpbrk(word + 1, G_CSET_A_2_Z) ? 3 : 1;
        if (uses < 2 || (!are_prefixes && (g_str_equal(word, lower) ||
                                           uses * weight < tc_counts_get(counts, lower))))
            continue;
        const char *id = g_strdelimit(lower, "_ ", '-');
        if (uses > tc_counts_get(most, id)) {
            tc_counts_add(most, id, uses - tc_counts_get(most, id));
            g_hash_table_replace(spellings, g_strdup(id), g_strdup(word));
        }
    }
}

GHashTable *tc_samples_spellings(const GPtrArray *samples)
{
    g_autoptr(GHashTable) words = tc_counts_new();
    g_autoptr(GHashTable) prefixes = tc_counts_new();
    for (guint i = 0; i < samples->len; i++) {
        const TcSample *sample = samples->pdata[i];
        count_words(words, sample->words);
        if (sample->prefix)
            tc_counts_add(prefixes, sample->prefix, 1);
    }
    GHashTable *spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    choose_spellings(spellings, words, false);
    choose_spellings(spellings, prefixes, true);
    return spellings;
}
