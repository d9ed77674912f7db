#include "record/release.h"

static void free_change(void *data)
{
    TcChange *change = data;
    g_clear_pointer(&change->branch, g_ptr_array_unref);
    tc_declared_free(change->declared);
    g_free(change);
}

TcRelease *tc_release_new(void)
{
    TcRelease *release = g_new0(TcRelease, 1);
    release->commits = g_ptr_array_new_with_free_func(g_free);
    release->changes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_change);
    release->includes = g_ptr_array_new_with_free_func(g_free);
    release->unread = g_ptr_array_new_with_free_func(g_free);
    release->side_commits = g_ptr_array_new_with_free_func((GDestroyNotify)tc_commit_free);
    return release;
}

void tc_release_free(TcRelease *release)
{
    if (!release)
        return;
    g_free(release->tag);
    g_free(release->version);
    g_free(release->package);
    g_free(release->end);
    g_free(release->previous);
    g_free(release->end_sha);
    g_free(release->previous_sha);
    g_free(release->own_notes);
    g_free(release->own_notes_path);
    g_ptr_array_unref(release->commits);
    g_hash_table_unref(release->changes);
    g_ptr_array_unref(release->includes);
    g_ptr_array_unref(release->unread);
    g_ptr_array_unref(release->side_commits);
    g_clear_pointer(&release->interface, g_ptr_array_unref);
    g_free(release);
}

const TcChange *tc_release_change(const TcRelease *release, const char *sha)
{
    static const TcChange unknown;
    const TcChange *change = g_hash_table_lookup(release->changes, sha);
    return change ? change : &unknown;
}

TcChange *tc_release_edit_change(TcRelease *release, const char *sha)
{
    TcChange *change = g_hash_table_lookup(release->changes, sha);
    if (!change)
        g_hash_table_insert(release->changes, g_strdup(sha), change = g_new0(TcChange, 1));
    return change;
}

GPtrArray *tc_releases_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)tc_release_free);
}

void tc_series_releases_free(TcSeriesReleases *series)
{
    if (!series)
        return;
    g_free(series->folder);
    g_free(series->first_tag);
    g_free(series->candidate);
    g_ptr_array_unref(series->tags);
    g_ptr_array_unref(series->releases);
    g_free(series);
}
