/* What breaks on the way from one release to another: upgrade.html, a page of it for each release,
 * and the newest page of the list "breaking". */
#include "site/lists.h"
#include "site/search.h"
#include "site/upgrade_items.h"
#include "site/views.h"

/* breaking.html tells this many releases that have something to tell, and links the older ones. */
#define TOLD_RELEASES 10

/* The target's cards from `first` are its steps in turn, newest first: the commits that no release
 * has, then each release followed by its commits. */
static cJSON *steps_view(const TcSite *site, TcTarget *target, guint first,
                         TcUpgradeReaders readers, GError **error)
{
    g_autoptr(cJSON) steps = cJSON_CreateArray();
    for (const TcCard *release = NULL;; release = target->cards->pdata[first++]) {
        g_autoptr(GPtrArray) commits = g_ptr_array_new();
        for (const TcCard *card;
             (card = tc_cards_at(target->cards, first)) && card->entry->type == TC_PAGE_COMMIT;
             first++)
            g_ptr_array_add(commits, (void *)card);
        cJSON *step = tc_upgrade_step(site, target, release, commits, readers, error);
        if (!step)
            return NULL;
        tc_view_add(step, "release", tc_view_entry(site, release));
        cJSON_AddItemToArray(steps, step);
        if (first == target->cards->len)
            return g_steal_pointer(&steps);
    }
}

static bool make_upgrade(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_autoptr(cJSON) view = cJSON_CreateObject();
    cJSON *steps = steps_view(site, target, 0, TC_FOR_RELEASES_AND_DAYS, error);
    return steps && tc_view_add(view, "steps", steps) &&
           tc_view_render(site, target, view, out, error);
}

/* Takes out the releases that have nothing to tell, or are past those that are told. Each goes into
 * `quiet` of the step above it, or into `earlier`. */
static void fold_steps(cJSON *steps, cJSON *earlier)
{
    cJSON *quiet = tc_view_add(steps->child, "quiet", cJSON_CreateArray());
    int told = 0;
    for (cJSON *step = steps->child->next, *next; step; step = next) {
        next = step->next;
        if (told < TOLD_RELEASES && tc_json_get(step, "sections")->child) {
            quiet = tc_view_add(step, "quiet", cJSON_CreateArray());
            told++;
            continue;
        }
        cJSON_AddItemToArray(told < TOLD_RELEASES ? quiet : earlier,
                             cJSON_DetachItemFromObjectCaseSensitive(step, "release"));
        cJSON_Delete(cJSON_DetachItemViaPointer(steps, step));
    }
    for (cJSON *step = steps->child; step; step = step->next)
        tc_view_flag(step, "has_quiet", tc_json_get(step, "quiet")->child != NULL);
}

/* The target's number says how many of its cards are the list's own rows. */
static bool make_breaking(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_autoptr(cJSON) view = cJSON_CreateObject();
    tc_view_add(view, "days", tc_list_days(site, target->cards, 0, target->number));
    cJSON *steps = steps_view(site, target, target->number, TC_FOR_RELEASES, error);
    if (!steps)
        return false;
    fold_steps(tc_view_add(view, "steps", steps),
               tc_view_add(view, "earlier", cJSON_CreateArray()));
    return tc_view_render(site, target, view, out, error);
}

static bool make_release(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_autoptr(cJSON) view =
        tc_upgrade_step(site, target, target->subject, target->cards, TC_FOR_RELEASES, error);
    if (!view)
        return false;
    tc_view_add(view, "release", tc_view_entry(site, target->subject));
    tc_view_take(view, "release_query",
                 g_uri_escape_string(target->subject->mention.tag, NULL, FALSE));
    return tc_view_render(site, target, view, out, error);
}

static void give_commits(const TcIndex *index, TcTarget *target, const TcCard *release)
{
    g_ptr_array_extend_and_steal(target->cards, tc_index_commits(index, release->entry->commits));
}

/* The release that has the newest released commit, or else the newest. A package's release is the
 * trunk's only where the project has none of its own. */
static const TcCard *find_trunk_release(const GPtrArray *commits, const GPtrArray *releases)
{
    const TcCard *own = NULL;
    for (guint i = 0; i < releases->len; i++)
        own = tc_cards_at(releases, i)->entry->package ? own : releases->pdata[i];
    for (guint i = commits->len; i-- > 0;) {
        const TcCard *release = tc_card_ties(commits->pdata[i])->within[TC_PAGE_RELEASE];
        if (release && !(own && release->entry->package))
            return release;
    }
    return own ? own : tc_cards_last(releases);
}

/* `repository` is NULL for all. */
static void give_steps(const TcPlanner *planner, const TcTopic *repository, TcTarget *target)
{
    const TcIndex *index = planner->index;
    g_autoptr(GPtrArray) commits = tc_index_own(index, TC_PAGE_COMMIT, repository);
    for (guint i = 0; i < commits->len; i++) {
        const TcCard *card = commits->pdata[i];
        if (!tc_card_ties(card)->within[TC_PAGE_RELEASE] &&
            (tc_card_is_warning(card) || *card->entry->links[TC_REVERTS]))
            tc_target_give(target, commits, i, i + 1);
    }
    g_autoptr(GPtrArray) releases = tc_index_own(index, TC_PAGE_RELEASE, repository);
    for (guint i = releases->len; i-- > 0;) {
        tc_target_give(target, releases, i, i + 1);
        give_commits(index, target, releases->pdata[i]);
    }
    const TcCard *oldest = tc_cards_at(commits, 0);
    tc_view_date(planner->site, tc_target_view(target), "since",
                 oldest ? oldest->entry->day : TC_NO_DAY);
    bool has_one_trunk = repository || index->repositories->len == 0;
    tc_target_point(target, "trunk_release",
                    has_one_trunk ? find_trunk_release(commits, releases) : NULL);
    tc_target_point(target, "first_release", has_one_trunk ? tc_cards_at(releases, 0) : NULL);
}

static void plan_breaking(const TcPlanner *planner)
{
    TcTarget *target = tc_list_plan(planner->output, planner->index->breaking);
    target->make = make_breaking;
    target->number = (int)target->cards->len;
    give_steps(planner, NULL, target);
}

/* Versions and names mean nothing across repositories, so each has a chooser of its own. */
static void plan_chooser(const TcPlanner *planner, const TcTopic *repository, const char *path)
{
    TcTarget *chooser = tc_output_plan(planner->output, path, make_upgrade, "upgrade");
    give_steps(planner, repository, chooser);
    tc_search_describe(planner->index, chooser->view);
    tc_view_add(chooser->view, "chosen", tc_view_label(repository ? &repository->label : NULL));
    cJSON *tabs = tc_view_add(chooser->view, "choosers", cJSON_CreateArray());
    for (guint i = 0; i < planner->index->repositories->len; i++) {
        const TcTopic *other = planner->index->repositories->pdata[i];
        cJSON *tab = tc_json_append_object(tabs);
        tc_view_text(tab, "name", other->label.name);
        tc_view_take(tab, "href", tc_upgrade_path(other));
        tc_view_flag(tab, "current", other == repository);
    }
}

void tc_upgrade_plan(const TcPlanner *planner)
{
    plan_breaking(planner);
    const TcTopic *first = NULL;
    for (guint i = 0; i < planner->index->repositories->len; i++) {
        const TcTopic *repository = planner->index->repositories->pdata[i];
        g_autofree char *path = tc_upgrade_path(repository);
        plan_chooser(planner, repository, path);
        first = first && *repository->part->part.mark ? first : repository;
    }
    plan_chooser(planner, first, "upgrade.html");
    const GPtrArray *releases = planner->index->all[TC_PAGE_RELEASE]->cards;
    for (guint i = 0; i < releases->len; i++) {
        const TcCard *release = releases->pdata[i];
        g_autofree char *path = g_strconcat("upgrade/", release->entry->key, ".html", NULL);
        TcTarget *target = tc_output_plan(planner->output, path, make_release, "upgrade-release");
        target->subject = release;
        give_commits(planner->index, target, release);
    }
}

char *tc_upgrade_path(const TcTopic *repository)
{
    return g_strconcat("upgrade~", repository->label.id, ".html", NULL);
}
