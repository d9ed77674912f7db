#include "pull/seating.h"
#include "base/error.h"
#include "base/notice.h"
#include "content/parts.h"
#include "history/history.h"

enum { DEPTH = 200, COMPARED_COMMITS = 200 };

typedef struct {
    TcConfig *config;
    TcPublication *part;
    int likeness;
} Claim;

/* 0 for another repository. A fork has commits of its origin too, so more evidence counts more. */
static int likeness_of(TcHistory *history, const TcPublication *part)
{
    const TcOrigin *origin = tc_history_origin(history);
    const char *address = part->show.forge.url;
    g_autoptr(GPtrArray) pages = tc_catalog_list(part->catalog, TC_PAGE_COMMIT);
    int likeness = 0;
    if (origin->forge && address && g_ascii_strcasecmp(origin->forge, address) == 0)
        likeness += 4 * COMPARED_COMMITS;
    for (guint i = pages->len - MIN(pages->len, COMPARED_COMMITS); i < pages->len; i++)
        likeness += 2 * tc_history_has_object(history, ((const TcEntry *)pages->pdata[i])->key);
    return likeness + (likeness > 0 && g_strcmp0(origin->branch, part->show.branch) == 0);
}

static bool has_free_part(const TcPublication *whole)
{
    for (guint i = 0; i < whole->parts->len; i++)
        if (!tc_repository_at(whole, i)->part.is_wanted)
            return true;
    return false;
}

static bool add_claims(TcPublication *whole, TcConfig *config, GArray *claims, GError **error)
{
    g_autoptr(TcHistory) history =
        tc_history_open(config, &(TcHistoryOptions){.depth = DEPTH}, error);
    for (guint i = 0; history && i < whole->parts->len; i++) {
        TcPublication *part = tc_repository_at(whole, i);
        Claim claim = {config, part, part->part.is_wanted ? 0 : likeness_of(history, part)};
        if (claim.likeness > 0)
            g_array_append_val(claims, claim);
    }
    return history != NULL;
}

static int compare_claims(gconstpointer a, gconstpointer b)
{
    return ((const Claim *)b)->likeness - ((const Claim *)a)->likeness;
}

/* Adds to `unreached` those of which nothing can be said. */
static void seat_by_history(TcPublication *whole, GPtrArray *unreached)
{
    g_autoptr(GArray) claims = g_array_new(false, false, sizeof(Claim));
    for (guint i = 0; has_free_part(whole) && i < whole->unseated->len; i++) {
        TcConfig *config = whole->unseated->pdata[i];
        g_autoptr(GError) cause = NULL;
        if (add_claims(whole, config, claims, &cause))
            continue;
        tc_warn("%s is left for a later run: %s", config->several.name, cause->message);
        g_ptr_array_add(unreached, config);
    }
    g_array_sort(claims, compare_claims); /* stable */
    for (guint i = 0; i < claims->len; i++) {
        const Claim *claim = &g_array_index(claims, Claim, i);
        if (!claim->part->part.is_wanted && g_ptr_array_find(whole->unseated, claim->config, NULL))
            tc_part_seat(claim->part, claim->config);
    }
}

static bool may_join(const TcPublication *whole, const TcConfig *config)
{
    bool has_own = whole->parts->len == 0;
    for (guint i = 0; i < whole->parts->len; i++)
        has_own |= tc_repository_at(whole, i)->part.is_wanted;
    return has_own || config->several.sections->child;
}

bool tc_pull_seat(TcPublication *whole, bool for_record, GError **error)
{
    g_autoptr(GPtrArray) unreached = g_ptr_array_new();
    seat_by_history(whole, unreached);
    while (whole->unseated->len > unreached->len) {
        TcConfig *config = whole->unseated->pdata[0];
        for (guint i = 1; g_ptr_array_find(unreached, config, NULL); i++)
            config = whole->unseated->pdata[i];
        if (for_record && !may_join(whole, config))
            return tc_fail_usage(error,
                                 "%s is the publication of %s, and %s is another repository. Give "
                                 "it a folder of its "
                                 "own with -C DIR, or to add it, name it beside the others",
                                 config->folder, whole->show.name, config->several.name);
        if (!tc_parts_add(whole, config, error))
            return false;
    }
    g_ptr_array_set_size(whole->unseated, 0);
    return true;
}
