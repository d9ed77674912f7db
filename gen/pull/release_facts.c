#include "pull/release_facts.h"
#include "history/tags.h"
#include "message/fragments.h"
#include "pull/api.h"
#include "pull/changes.h"
#include "pull/declarations.h"
#include "pull/own_notes.h"
#include "pull/unfold.h"

enum { MAX_COMMITS_IF_BRIEF = 100 };

/* A changeset stands outside the package that it is for. */
static bool narrow(TcSource *source, GPtrArray *releases, TcScope scope, GError **error)
{
    if (!scope.paths)
        return !scope.others || tc_changes_narrow(source, releases, scope, error);
    g_autoptr(GPtrArray) watched = g_ptr_array_new();
    for (const char *const *paths = scope.paths; *paths; paths++)
        g_ptr_array_add(watched, (char *)*paths);
    if (tc_history_has_path(source->history, tc_history_origin(source->history)->tip,
                            TC_CHANGESET_FOLDER))
        g_ptr_array_add(watched, TC_CHANGESET_FOLDER);
    g_ptr_array_add(watched, NULL);
    return tc_changes_narrow(source, releases,
                             (TcScope){.paths = (const char *const *)watched->pdata}, error);
}

static bool compare(TcSource *source, GPtrArray *releases, const TcReleaseDetail *detail,
                    TcScope scope, GError **error)
{
    g_autoptr(TcHeldCode) held_code =
        tc_held_code_new(source, detail->compared > 0 ? (int)source->chain->len : 0, error);
    if (!held_code)
        return false;
    guint commits = 0;
    for (guint i = releases->len; i-- > releases->len - MIN(releases->len, detail->compared);) {
        TcRelease *release = releases->pdata[i];
        commits += release->commits->len;
        if (detail->is_brief && commits > MAX_COMMITS_IF_BRIEF)
            break;
        if (!release->previous_sha || release->commits->len == 0)
            continue;
        if (!tc_release_compare(source, held_code, scope, release, error))
            return false;
    }
    return true;
}

bool tc_releases_read(TcSides *sides, const TcSeries *series, GPtrArray *releases,
                      TcReleaseDetail detail, GError **error)
{
    if (releases->len == 0)
        return true;
    TcSource *source = tc_sides_source(sides);
    const char *const folder[] = {series->folder, NULL};
    TcScope scope = {.paths = detail.paths ? detail.paths : series->folder ? folder : NULL};
    scope.others = scope.paths ? NULL : (const char *const *)series->others;
    g_autoptr(TcRoles) roles = tc_roles_load(source->profile, error);
    scope.roles = roles;
    TcConventions *conventions = roles ? tc_conventions_load(source->profile, error) : NULL;
    bool succeeded =
        conventions && tc_releases_unfold(sides, series, releases, error) &&
        narrow(source, releases, scope, error) &&
        tc_changes_gather(source, releases, detail.whole_diffs, detail.ask_forge, error) &&
        tc_releases_declare(source, conventions, releases, scope, error) &&
        compare(source, releases, &detail, scope, error);
    g_clear_pointer(&conventions, tc_conventions_free);
    for (guint i = 0; succeeded && detail.finds_own_notes && i < releases->len; i++) {
        TcRelease *release = releases->pdata[i];
        /* A held commit may lie in the part that a shallow clone lacks. */
        bool may_hold_back =
            release->partial && tc_redactions_count(source->publication->holds->words) > 0;
        if (release->tag && !release->holds_back && !may_hold_back)
            tc_release_find_own_notes(source, series, release);
    }
    return succeeded;
}
