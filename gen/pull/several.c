#include "pull/several.h"
#include "base/error.h"
#include "base/jobs.h"
#include "base/notice.h"
#include "base/own_files.h"
#include "content/parts.h"
#include "content/telling.h"
#include "pull/days.h"
#include "pull/everyone.h"
#include "pull/seating.h"
#include "pull/unread.h"
#include "store/parts.h"
#include <string.h>

#define TASK "Reading repositories"
enum { MAX_NAMED = 3 };

typedef struct {
    TcPublication *part;
    TcStore *store;
    TcDay newest;
    GError *unreachable;
} Task;

typedef struct Round Round;
struct Round {
    TcPublication *whole;
    TcStore *store;
    TcDay since, until; /* of a pull that keeps nothing */
    GArray *tasks;
    bool (*step)(const Round *round, Task *task, GError **error);
};

static void clear_task(void *data)
{
    g_clear_error(&((Task *)data)->unreachable);
}

static void clear_round(Round *round)
{
    g_clear_pointer(&round->tasks, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Round, clear_round)

static Task *task_at(const Round *round, guint index)
{
    return &g_array_index(round->tasks, Task, index);
}

static bool list_tasks(Round *round, GError **error)
{
    round->tasks = g_array_new(false, true, sizeof(Task));
    g_array_set_clear_func(round->tasks, clear_task);
    for (guint i = 0; i < round->whole->parts->len; i++) {
        Task task = {.part = tc_repository_at(round->whole, i), .newest = TC_NO_DAY};
        if (!task.part->part.is_wanted)
            continue;
        if (!(task.store = tc_store_part(round->store, task.part->part.mark, error)))
            return false;
        g_array_append_val(round->tasks, task);
    }
    return true;
}

static bool run_task(size_t index, G_GNUC_UNUSED int worker, void *data, GError **error)
{
    const Round *round = data;
    Task *task = task_at(round, index);
    if (task->unreachable)
        return true;
    const char *name = task->part->config->several.name;
    GError *cause = NULL;
    tc_notice_set_subject(name);
    round->step(round, task, &cause);
    tc_notice_set_subject(NULL);
    if (g_error_matches(cause, TC_ERROR, TC_ERROR_UNREACHABLE))
        task->unreachable = g_steal_pointer(&cause);
    if (cause)
        g_propagate_prefixed_error(error, cause, "%s: ", name);
    return !cause;
}

static bool run_all(Round *round, bool (*step)(const Round *, Task *, GError **), GError **error)
{
    round->step = step;
    tc_progress_only(TASK);
    bool done =
        tc_jobs_run(TASK, round->tasks->len, round->whole->config->jobs, run_task, round, error);
    tc_progress_only(NULL);
    return done;
}

/* Leaves the tasks that were done. */
static bool drop_unreachable(Round *round, GError **error)
{
    for (guint i = 0; i < round->tasks->len;) {
        Task *task = task_at(round, i);
        task->part->part.is_read = !task->unreachable;
        if (!task->unreachable) {
            i++;
        } else if (round->tasks->len == 1) {
            g_propagate_error(error, g_steal_pointer(&task->unreachable));
            return false;
        } else {
            tc_warn("%s is left for a later run: %s", task->part->config->several.name,
                    task->unreachable->message);
            g_array_remove_index(round->tasks, i);
        }
    }
    return round->tasks->len > 0 ||
           tc_fail(error, "no repository of %s can be read", round->whole->config->folder);
}

static bool has_unwritten(const Task *task)
{
    g_autoptr(GArray) trunk = tc_store_trunk(task->store, NULL);
    for (guint i = trunk ? trunk->len : 0; i-- > 0;) {
        const TcTrunkCommit *commit = &g_array_index(trunk, TcTrunkCommit, i);
        const TcEntry *page = tc_catalog_find(task->part->catalog, TC_PAGE_COMMIT, commit->sha);
        if (!commit->withheld &&
            (!page || page->outdated || page->lacks || task->part->config->rewrite))
            return true;
    }
    return false;
}

static bool join(const Round *round, GError **error)
{
    g_autoptr(GPtrArray) marks = g_ptr_array_new();
    g_autoptr(GPtrArray) stores = g_ptr_array_new();
    TcDay whole_since = TC_NO_DAY;
    bool meets_people = false;
    for (guint i = 0; i < round->tasks->len; i++) {
        const Task *task = task_at(round, i);
        g_ptr_array_add(marks, (char *)task->part->part.mark);
        g_ptr_array_add(stores, task->store);
        /* A repository that joined later leaves the earlier days as whole as they were. */
        TcDay since = tc_store_whole_since(task->store);
        whole_since =
            MAX(whole_since, since == task->part->show.since ? round->whole->show.since : since);
        meets_people = meets_people || has_unwritten(task);
    }
    if (meets_people)
        tc_pull_everyone(stores);
    return tc_store_join(round->store, marks, whole_since, error);
}

/* "acme" for https://host/acme/lark. */
static char *owner_of(const TcPublication *part)
{
    const char *path = part->show.forge.url
                           ? strchr(strstr(part->show.forge.url, "://") + strlen("://"), '/')
                           : NULL;
    return path && strchr(path + 1, '/') ? g_strndup(path + 1, strcspn(path + 1, "/")) : NULL;
}

/* The owner that they all share, or else their names. */
static char *name_for(const TcPublication *whole)
{
    GString *names = g_string_new(NULL);
    g_autofree char *owner = whole->parts->len > 1 ? owner_of(tc_repository_at(whole, 0)) : NULL;
    for (guint i = 0; i < whole->parts->len; i++) {
        g_autofree char *own = owner_of(tc_repository_at(whole, i));
        if (g_strcmp0(own, owner) != 0)
            g_clear_pointer(&owner, g_free);
        if (i < MAX_NAMED)
            g_string_append_printf(names, "%s%s",
                                   i == 0                       ? ""
                                   : i + 1 == whole->parts->len ? " & "
                                                                : ", ",
                                   tc_repository_at(whole, i)->show.name);
    }
    if (whole->parts->len > MAX_NAMED)
        g_string_append(names, " & co");
    return g_string_free(owner ? g_string_assign(names, owner) : names, false);
}

/* The same for every publication that starts with these repositories. */
static char *id_for(const Round *round)
{
    g_autoptr(GString) seed = g_string_new(NULL);
    for (guint i = 0; i < round->tasks->len; i++)
        g_string_append(seed, task_at(round, i)->part->show.id);
    return round->whole->parts->len == 1 ? g_strdup(seed->str) : tc_show_make_id(seed->str);
}

/* Subscribers know the show by its name, so that stays when repositories come and go. */
static void describe(const Round *round)
{
    TcShow *show = &round->whole->show;
    if (!show->name)
        show->name = name_for(round->whole);
    if (!show->id)
        show->id = id_for(round);
}

static bool pull_days(const Round *round, Task *task, GError **error)
{
    return tc_pull_days(task->part, task->store, round->since, round->until, error);
}

bool tc_pull_all_days(TcPublication *publication, TcStore *store, TcDay since, TcDay until,
                      GError **error)
{
    if (!publication->parts)
        return tc_pull_days(publication, store, since, until, error);
    g_auto(Round) round = {.whole = publication, .store = store, .since = since, .until = until};
    if (!list_tasks(&round, error) || !run_all(&round, pull_days, error) ||
        !drop_unreachable(&round, error))
        return false;
    describe(&round);
    return join(&round, error) && tc_catalog_judge(publication->catalog, publication->holds, error);
}

static bool find_newest(G_GNUC_UNUSED const Round *round, Task *task, GError **error)
{
    return tc_pull_newest_day(task->part, task->store, &task->newest, error);
}

static bool pull_record(G_GNUC_UNUSED const Round *round, Task *task, GError **error)
{
    return tc_pull(task->part, task->store, error);
}

/* All start on one day, so that no episode or report lacks one of them. One that joins later
 * reaches back as a first run would, since the next episode has to tell all that it brings. */
static bool settle_since(Round *round, GError **error)
{
    const TcShow *show = &round->whole->show;
    const TcConfig *config = round->whole->config;
    TcDay newest = show->closed_through;
    if (!show->id && config->since == TC_NO_DAY && !config->all &&
        !run_all(round, find_newest, error))
        return false;
    for (guint i = 0; i < round->tasks->len; i++)
        newest = MAX(newest, task_at(round, i)->newest);
    TcDay since = newest == TC_NO_DAY ? show->since : MAX(show->since, tc_first_run_since(newest));
    for (guint i = 0; i < round->tasks->len; i++)
        if (task_at(round, i)->part->show.since == TC_NO_DAY)
            task_at(round, i)->part->show.since = since;
    return true;
}

static void take_from_parts(const Round *round)
{
    TcShow *show = &round->whole->show;
    for (guint i = 0; i < round->tasks->len; i++) {
        const TcShow *own = &task_at(round, i)->part->show;
        show->since = show->since == TC_NO_DAY ? own->since : MIN(show->since, own->since);
        const cJSON *former = NULL;
        cJSON_ArrayForEach (former, own->former_names)
            tc_show_note_rename(show, former->string, former->valuestring);
    }
    for (guint i = 0; i < round->whole->parts->len; i++)
        if (tc_repository_at(round->whole, i)->show.since == TC_NO_DAY)
            tc_repository_at(round->whole, i)->show.since = show->since;
    if (!round->whole->config->mends_only) {
        cJSON_Delete(show->settings);
        show->settings = cJSON_Duplicate(round->whole->config->recorded, true);
    }
}

/* `[source] withhold` is for whichever repositories have the commit, but one must. One that was not
 * read is no excuse, since a typing mistake would then publish the commit of another. */
static bool check_withheld(const TcPublication *whole, GError **error)
{
    for (char **hash = whole->config->source.withhold; *hash; hash++) {
        bool is_known = false, are_all_read = true;
        for (guint i = 0; i < whole->parts->len; i++) {
            const TcPublication *part = tc_repository_at(whole, i);
            are_all_read &= part->part.is_read;
            is_known |= tc_holds_find(part->holds, TC_HELD_WITHHELD, TC_MARK_LISTED, *hash) ||
                        tc_holds_find(part->holds, TC_HELD_WITHHELD, TC_MARK_START, *hash);
        }
        if (!is_known)
            return tc_fail_usage(
                error, "[source] withhold: no repository has a commit %s on a branch%s", *hash,
                are_all_read ? ""
                             : ". If it is of one that was not read, list it in that [repo NAME]");
    }
    return true;
}

static void hold_in_unread(const TcPublication *whole)
{
    for (guint i = 0; !whole->config->mends_only && i < whole->parts->len; i++)
        if (!tc_repository_at(whole, i)->part.is_read)
            tc_hold_unread(tc_repository_at(whole, i));
}

static bool check_has_commits(const Round *round, GError **error)
{
    g_autoptr(GArray) trunk = tc_store_trunk(round->store, error);
    return trunk &&
           (trunk->len > 0 ||
            tc_fail(
                error,
                "none of the repositories has a commit to publish; --since, --until, --path and "
                "[source] delay choose among them"));
}

static void mention_unwanted(const TcPublication *whole)
{
    for (guint i = 0; !whole->config->several.only && i < whole->parts->len; i++)
        if (!tc_repository_at(whole, i)->part.is_wanted)
            tc_info("%s is not read in this run, and its pages stay.",
                    tc_repository_at(whole, i)->show.name);
}

bool tc_pull_all(TcPublication *publication, TcStore *store, GError **error)
{
    if (!publication->parts)
        return tc_pull(publication, store, error);
    bool is_first_run = !publication->show.id;
    guint known = publication->parts->len;
    g_auto(Round) round = {.whole = publication, .store = store};
    if (!tc_pull_seat(publication, true, error) || !list_tasks(&round, error) ||
        !settle_since(&round, error) || !run_all(&round, pull_record, error) ||
        !drop_unreachable(&round, error))
        return false;
    hold_in_unread(publication);
    if (!check_withheld(publication, error))
        return false;
    mention_unwanted(publication);
    if (known == 1 && publication->parts->len > 1)
        tc_info("The show is still called %s: change \"name\" in content/" TC_SHOW_FILE
                " if that is too narrow now.",
                publication->show.name);
    take_from_parts(&round);
    describe(&round);
    return join(&round, error) && (!is_first_run || check_has_commits(&round, error)) &&
           tc_publication_save(publication, error) &&
           tc_catalog_judge(publication->catalog, publication->holds, error);
}
