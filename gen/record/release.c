#include "record/release.h"

TcRelease *tc_release_new(void)
{
    TcRelease *release = g_new0(TcRelease, 1);
    release->commits = g_ptr_array_new_with_free_func(g_free);
    release->backports = g_ptr_array_new_with_free_func(g_free);
    release->unfolded = g_ptr_array_new_with_free_func(g_free);
    release->includes = g_ptr_array_new_with_free_func(g_free);
    release->side_commits = g_ptr_array_new_with_free_func((GDestroyNotify)tc_commit_free);
    return release;
}

void tc_release_free(TcRelease *release)
{
    if (!release)
        return;
    g_free(release->tag);
    g_free(release->version);
    g_free(release->end);
    g_free(release->previous);
    g_ptr_array_unref(release->commits);
    g_ptr_array_unref(release->backports);
    g_ptr_array_unref(release->unfolded);
    g_ptr_array_unref(release->includes);
    g_ptr_array_unref(release->side_commits);
    g_free(release);
}

GPtrArray *tc_releases_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)tc_release_free);
}
