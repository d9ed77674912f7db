#include "classify/survey.h"
#include "base/text.h"
#include "classify/sample.h"
#include <string.h>

#define MAX_AREAS 250
/* A commit that touches more parts than this is a sweep, and says nothing of any of them. */
#define MAX_PARTS 8
/* What one commit adds to the ties between its parts, shared among them. */
#define TIE_UNITS 840

struct TcSurvey {
    TcLayout *layout;
    GPtrArray *samples;
    GHashTable *harnesses, *half_names; /* while it derives */
};

/* A folder or file stem, and so an area to be. */
typedef struct Part {
    char *id;
    int files;
    int leads, touches;              /* in commits */
    GHashTable *patterns, *prefixes; /* counts */
    GHashTable *names;               /* counts of its files' names as spelt, without endings */
    GHashTable *ties, *companions;   /* counts by id: in TIE_UNITS, and in commits */
    const char *family;              /* the shorter name of kin that it took in, or NULL */
    struct Part *host;               /* the larger part that takes it in, or NULL */
    int index;                       /* among the areas, or -1 */
} Part;

TcSurvey *tc_survey_new(TcLayout *layout)
{
    TcSurvey *survey = g_new0(TcSurvey, 1);
    survey->layout = layout;
    survey->samples = g_ptr_array_new_with_free_func((GDestroyNotify)tc_sample_free);
    return survey;
}

void tc_survey_free(TcSurvey *survey)
{
    if (!survey)
        return;
    g_ptr_array_unref(survey->samples);
    g_free(survey);
}

void tc_survey_add(TcSurvey *survey, const TcCommit *commit, const GArray *files)
{
    g_ptr_array_add(survey->samples, tc_sample_new(commit, files));
}

static void part_free(void *data)
{
    Part *part = data;
    g_hash_table_unref(part->patterns);
    g_hash_table_unref(part->prefixes);
    g_hash_table_unref(part->names);
    g_hash_table_unref(part->ties);
    g_hash_table_unref(part->companions);
    g_free(part->id);
    g_free(part);
}

static void area_free(void *data)
{
    TcDerivedArea *area = data;
    g_free(area->id);
    g_free(area->name);
    g_free(area->group);
    g_ptr_array_unref(area->paths);
    g_ptr_array_unref(area->prefixes);
    g_free(area);
}

static Part *part_of(GHashTable *parts, const TcSurvey *survey, const char *path)
{
    TcPathPart found = tc_layout_part(survey->layout, path, 0);
    TcPathPart whole = tc_path_part_whole(path, found);
    g_autofree char *id = tc_path_part_id(path, found);
    if (id && g_hash_table_contains(survey->half_names, id)) {
        g_free(id);
        id = tc_path_part_id(path, found = whole);
    }
    g_autofree char *pattern = tc_path_part_pattern(survey->layout, path, found);
    if (!id || g_hash_table_contains(survey->harnesses, pattern))
        return NULL;
    Part *part = g_hash_table_lookup(parts, id);
    if (!part) {
        part = g_new0(Part, 1);
        part->id = g_steal_pointer(&id);
        part->index = -1;
        part->patterns = tc_counts_new();
        part->prefixes = tc_counts_new();
        part->names = tc_counts_new();
        part->ties = tc_counts_new();
        part->companions = tc_counts_new();
        g_hash_table_insert(parts, part->id, part);
    }
    tc_counts_add(part->patterns, pattern, 1);
    g_autofree char *name = tc_path_part_spelling(path, whole);
    tc_counts_add(part->names, name, 1);
    part->files++;
    return part;
}

static void tie_parts(GHashTable *parts, const GPtrArray *ids)
{
    for (guint i = 0; i < ids->len; i++) {
        Part *part = g_hash_table_lookup(parts, ids->pdata[i]);
        part->touches++;
        for (guint j = 0; j < ids->len; j++) {
            if (i == j)
                continue;
            tc_counts_add(part->ties, ids->pdata[j], TIE_UNITS / ((int)ids->len - 1));
            tc_counts_add(part->companions, ids->pdata[j], 1);
        }
    }
}

/* A commit is about the part that its prefix names, else the one with most of its files. */
static void count_sample(GHashTable *parts, const TcSurvey *survey, const TcSample *sample)
{
    g_autoptr(GHashTable) votes = tc_counts_new();
    for (guint i = 0; i < sample->paths->len; i++) {
        const Part *part = part_of(parts, survey, sample->paths->pdata[i]);
        if (part)
            tc_counts_add(votes, part->id, 1);
    }
    g_autoptr(GPtrArray) ids = tc_sorted_keys(votes);
    if (ids->len == 0 || ids->len > MAX_PARTS)
        return;
    tie_parts(parts, ids);
    for (guint i = 0; i < sample->prefixes->len; i++) {
        const char *prefix = sample->prefixes->pdata[i];
        g_autofree char *stem = g_strndup(prefix, strcspn(prefix, "-"));
        const char *id = g_hash_table_contains(votes, prefix) ? prefix : stem;
        if (g_hash_table_contains(votes, id))
            tc_counts_add(votes, id, (int)sample->paths->len);
    }
    Part *lead = g_hash_table_lookup(parts, tc_counts_top(votes));
    lead->leads++;
    if (sample->prefixes->len > 0)
        tc_counts_add(lead->prefixes, sample->prefixes->pdata[0], 1);
}

static int compare_parts(gconstpointer a, gconstpointer b)
{
    const Part *left = *(Part *const *)a;
    const Part *right = *(Part *const *)b;
    return left->leads != right->leads ? right->leads - left->leads : strcmp(left->id, right->id);
}

/* Kin are named alike (http and http2) and have changed together. A follower rarely changes without
 * the other. */
static bool belongs_with(const Part *part, const Part *larger)
{
    int together = tc_counts_get(part->companions, larger->id);
    size_t shorter = MIN(strlen(part->id), strlen(larger->id));
    bool is_numbered = g_ascii_isdigit(part->id[shorter]) || g_ascii_isdigit(larger->id[shorter]);
    if ((together > 0 || is_numbered) && shorter >= 3 &&
        strncmp(part->id, larger->id, shorter) == 0)
        return true;
    return part->leads < 3 && together >= 3 && together * 4 >= part->touches * 3;
}

static void add_counts(GHashTable *sum, GHashTable *more)
{
    g_autoptr(GPtrArray) keys = tc_sorted_keys(more);
    for (guint i = 0; i < keys->len; i++)
        tc_counts_add(sum, keys->pdata[i], tc_counts_get(more, keys->pdata[i]));
}

/* The parts that become areas, the busiest first. The others get a host, or are forgotten. */
static GPtrArray *choose_parts(GHashTable *parts)
{
    g_autoptr(GPtrArray) all = tc_sorted_keys(parts);
    for (guint i = 0; i < all->len; i++)
        all->pdata[i] = g_hash_table_lookup(parts, all->pdata[i]);
    g_ptr_array_sort(all, compare_parts);

    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        Part *part = all->pdata[i];
        for (guint j = 0; j < chosen->len && !part->host; j++)
            if (belongs_with(part, chosen->pdata[j]))
                part->host = chosen->pdata[j];
        if (part->host) {
            part->host->leads += part->leads;
            add_counts(part->host->patterns, part->patterns);
            add_counts(part->host->prefixes, part->prefixes);
            add_counts(part->host->ties, part->ties);
            if (part->leads * 3 >= part->host->leads && g_str_has_prefix(part->host->id, part->id))
                part->host->family = part->id;
        } else if (part->leads > 0 && chosen->len < MAX_AREAS) {
            g_ptr_array_add(chosen, part);
        }
    }
    g_ptr_array_sort(chosen, compare_parts);
    for (guint i = 0; i < chosen->len; i++)
        ((Part *)chosen->pdata[i])->index = (int)i;
    return chosen;
}

static int *tie_matrix(GHashTable *parts, const GPtrArray *chosen)
{
    int *ties = g_new0(int, (size_t)chosen->len * chosen->len);
    for (guint i = 0; i < chosen->len; i++) {
        const Part *part = chosen->pdata[i];
        g_autoptr(GPtrArray) ids = tc_sorted_keys(part->ties);
        for (guint j = 0; j < ids->len; j++) {
            const Part *other = g_hash_table_lookup(parts, ids->pdata[j]);
            int index = other->host ? other->host->index : other->index;
            if (index >= 0)
                ties[i * chosen->len + index] += tc_counts_get(part->ties, ids->pdata[j]);
        }
    }
    return ties;
}

/* A stem may be half a name, as "cat" is of cat-file.c, so a file that is most of it names it. */
static char *name_of(const Part *part, const TcLayout *layout, GHashTable *spellings)
{
    const char *word = part->family ? part->family : part->id;
    const char *file = tc_counts_top(part->names);
    if (!part->family && !g_hash_table_contains(layout->names, word) &&
        tc_counts_get(part->names, file) * 4 >= part->files * 3)
        word = file;
    return tc_layout_name(layout, word, spellings);
}

/* Its patterns, the busiest first; and the prefixes that authors use almost only for it. */
static TcDerivedArea *area_of(const Part *part, const TcLayout *layout, GHashTable *prefix_uses,
                              GHashTable *spellings)
{
    TcDerivedArea *area = g_new0(TcDerivedArea, 1);
    area->id = g_strdup(part->id);
    area->name = name_of(part, layout, spellings);
    area->commits = part->leads;
    area->paths = g_ptr_array_new_with_free_func(g_free);
    const char *busiest = tc_counts_top(part->patterns);
    g_autoptr(GPtrArray) patterns = tc_sorted_keys(part->patterns);
    for (guint i = 0; i < patterns->len; i++)
        g_ptr_array_insert(area->paths, patterns->pdata[i] == busiest ? 0 : -1,
                           g_strdup(patterns->pdata[i]));

    area->prefixes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) prefixes = tc_sorted_keys(part->prefixes);
    for (guint i = 0; i < prefixes->len; i++) {
        const char *prefix = prefixes->pdata[i];
        int uses = tc_counts_get(part->prefixes, prefix);
        bool is_its_own = g_str_equal(prefix, part->id) ||
                          (uses >= 2 && uses * 4 >= tc_counts_get(prefix_uses, prefix) * 3);
        if (is_its_own && !g_hash_table_contains(layout->plain_prefixes, prefix) &&
            !g_hash_table_contains(layout->plain_folders, prefix))
            g_ptr_array_add(area->prefixes, g_strdup(prefix));
    }
    return area;
}

static TcDerivedArea *tests_area(GHashTable *harnesses)
{
    TcDerivedArea *area = g_new0(TcDerivedArea, 1);
    area->id = g_strdup(TC_TESTS_AREA);
    area->paths = g_ptr_array_new_with_free_func(g_free);
    area->prefixes = g_ptr_array_new();
    g_autoptr(GPtrArray) patterns = tc_sorted_keys(harnesses);
    for (guint i = 0; i < patterns->len; i++)
        g_ptr_array_add(area->paths, g_strdup(patterns->pdata[i]));
    return area;
}

GPtrArray *tc_survey_derive(TcSurvey *survey)
{
    tc_samples_learn_layout(survey->samples, survey->layout);
    g_autoptr(GHashTable) harnesses = tc_samples_harnesses(survey->samples, survey->layout);
    g_autoptr(GHashTable) half_names = tc_samples_half_names(survey->samples, survey->layout);
    survey->harnesses = harnesses;
    survey->half_names = half_names;
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, part_free);
    for (guint i = 0; i < survey->samples->len; i++)
        count_sample(parts, survey, survey->samples->pdata[i]);

    g_autoptr(GHashTable) prefix_uses = tc_samples_prefixes(survey->samples);
    g_autoptr(GPtrArray) chosen = choose_parts(parts);
    g_autoptr(GHashTable) spellings = tc_samples_spellings(survey->samples);
    GPtrArray *areas = g_ptr_array_new_with_free_func(area_free);
    for (guint i = 0; i < chosen->len; i++)
        g_ptr_array_add(areas, area_of(chosen->pdata[i], survey->layout, prefix_uses, spellings));
    g_autofree int *ties = tie_matrix(parts, chosen);
    tc_group_areas(areas, ties, survey->layout, spellings);
    if (g_hash_table_size(harnesses) > 0)
        g_ptr_array_add(areas, tests_area(harnesses));
    return areas;
}
