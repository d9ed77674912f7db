#include "classify/clusters.h"
#include "classify/sample.h"
#include <math.h>
#include <string.h>

/* A report has room for this many categories, so fewer areas need no groups. */
#define MAX_UNGROUPED 8
/* Shares of the commits: an area that stands alone, and the bounds of a cluster. */
#define LARGE_AREA 0.12
#define SMALL_CLUSTER 0.06
#define LARGEST_CLUSTER 0.2

typedef struct {
    GPtrArray *areas;
    int *ties;
    int *sizes;   /* in commits, for the head of each cluster; 0 for the other areas */
    guint *heads; /* each area's cluster, by its largest area */
    int total;
} Clusters;

static const char *topic_of(const TcLayout *layout, const TcDerivedArea *area)
{
    const char *topic = tc_layout_topic(layout, area->id);
    if (topic)
        return topic;
    g_autoptr(GHashTable) votes = tc_counts_new();
    for (guint i = 0; i < area->prefixes->len; i++) {
        const char *vote = tc_layout_topic(layout, area->prefixes->pdata[i]);
        if (!vote)
            continue;
        tc_counts_add(votes, vote, 1);
        if (tc_counts_get(votes, vote) * 2 > (int)area->prefixes->len)
            return vote;
    }
    return NULL;
}

char *tc_group_of_folder(const TcLayout *layout, const char *pattern, GHashTable *spellings)
{
    const char *path = pattern + 1;
    g_autofree char *above = g_ascii_strdown(path, (gssize)tc_layout_part(layout, path, 0).start);
    for (char *slash; (slash = strrchr(above, '/'));) {
        *slash = '\0';
        const char *name = strrchr(above, '/') ? strrchr(above, '/') + 1 : above;
        bool is_collection = g_hash_table_contains(layout->collections, name);
        /* A part of the project's own package is no member of what holds that package. */
        if (!is_collection && g_hash_table_contains(layout->project_words, name))
            return NULL;
        bool is_plain = g_hash_table_contains(layout->plain_folders, name) ||
                        g_hash_table_contains(layout->plain_files, name);
        if (is_collection && is_plain)
            return NULL;
        /* A plural names what the folder holds; any other name says little. */
        if (!is_collection && (!g_str_has_suffix(name, "s") || is_plain))
            continue;
        size_t start = name - above;
        g_autofree char *written =
            tc_path_part_spelling(path, (TcPathPart){start, start + strlen(name), false});
        return written ? tc_layout_name(layout, written, spellings) : NULL;
    }
    return NULL;
}

/* The cluster that `small` changes with most, for its size; `small` itself if there is none. */
static guint closest(const Clusters *clusters, guint small)
{
    guint count = clusters->areas->len;
    guint best = small;
    double best_pull = 0;
    for (guint i = 0; i < count; i++) {
        int size = clusters->sizes[i];
        if (i == small || size == 0 ||
            size + clusters->sizes[small] > LARGEST_CLUSTER * clusters->total)
            continue;
        double pull = clusters->ties[small * count + i] / sqrt(size);
        if (pull > best_pull) {
            best = i;
            best_pull = pull;
        }
    }
    return best;
}

static void join(Clusters *clusters, guint head, guint other)
{
    guint count = clusters->areas->len;
    clusters->sizes[head] += clusters->sizes[other];
    clusters->sizes[other] = 0;
    for (guint i = 0; i < count; i++) {
        clusters->ties[head * count + i] += clusters->ties[other * count + i];
        clusters->ties[i * count + head] = clusters->ties[head * count + i];
        if (clusters->heads[i] == other)
            clusters->heads[i] = head;
    }
}

static bool join_smallest(Clusters *clusters)
{
    guint small = 0;
    guint partner = 0;
    double least = SMALL_CLUSTER * clusters->total;
    for (guint i = 0; i < clusters->areas->len; i++) {
        if (clusters->sizes[i] == 0 || clusters->sizes[i] >= least || closest(clusters, i) == i)
            continue;
        small = i;
        partner = closest(clusters, i);
        least = clusters->sizes[i];
    }
    if (small != partner)
        join(clusters, MIN(small, partner), MAX(small, partner));
    return small != partner;
}

/* Areas of one kin become a cluster. */
static void gather_kin(Clusters *clusters, const TcLayout *layout)
{
    g_autoptr(GHashTable) heads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < clusters->areas->len; i++) {
        TcDerivedArea *area = clusters->areas->pdata[i];
        void *head = NULL;
        if (!area->group || !g_hash_table_contains(layout->kin, area->group))
            continue;
        if (g_hash_table_lookup_extended(heads, area->group, NULL, &head))
            clusters->heads[i] = GPOINTER_TO_UINT(head);
        else
            g_hash_table_insert(heads, g_strdup(area->group), GUINT_TO_POINTER(i));
        g_clear_pointer(&area->group, g_free);
    }
}

static void name_the_rest(GPtrArray *areas, const TcLayout *layout, const char *collection)
{
    for (guint i = 0; layout->others && i < areas->len; i++) {
        TcDerivedArea *area = areas->pdata[i];
        if (g_strcmp0(area->group, collection) != 0)
            continue;
        GString *name = g_string_new(layout->others);
        g_string_replace(name, "{1}", collection, 1);
        g_free(area->group);
        area->group = g_string_free(name, FALSE);
    }
}

void tc_group_areas(GPtrArray *areas, int *ties, const TcLayout *layout, GHashTable *spellings)
{
    if (areas->len <= MAX_UNGROUPED)
        return;
    g_autofree int *sizes = g_new0(int, areas->len);
    g_autofree guint *heads = g_new0(guint, areas->len);
    Clusters clusters = {.areas = areas, .sizes = sizes, .heads = heads};
    clusters.ties = ties;
    for (guint i = 0; i < areas->len; i++)
        clusters.total += ((TcDerivedArea *)areas->pdata[i])->commits;

    g_autoptr(GPtrArray) split = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < areas->len; i++) {
        TcDerivedArea *area = areas->pdata[i];
        bool is_large = area->commits >= LARGE_AREA * clusters.total;
        g_autofree char *folder = tc_group_of_folder(layout, area->paths->pdata[0], spellings);
        if (!folder)
            area->group = g_strdup(topic_of(layout, area));
        else if (!is_large)
            area->group = g_steal_pointer(&folder);
        else
            g_ptr_array_add(split, g_steal_pointer(&folder));
        heads[i] = i;
        sizes[i] = area->group || is_large ? 0 : area->commits;
    }
    for (guint i = 0; i < split->len; i++)
        name_the_rest(areas, layout, split->pdata[i]);
    gather_kin(&clusters, layout);
    while (join_smallest(&clusters))
        continue;
    for (guint i = 0; i < areas->len; i++)
        if (heads[i] != i)
            ((TcDerivedArea *)areas->pdata[i])->beside =
                ((TcDerivedArea *)areas->pdata[heads[i]])->id;
}
