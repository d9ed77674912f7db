/* The commits from which a first run learns the project's areas. */
#include "base/own_files.h"
#include "pull/holding.h"
#include "pull/source.h"

bool tc_source_wants_sample(const TcConfig *config)
{
    g_autofree char *areas = g_build_filename(config->content_folder, TC_AREAS_FILE, NULL);
    return !g_file_test(areas, G_FILE_TEST_EXISTS);
}

bool tc_source_sample(TcSource *source, guint last, GError **error)
{
    if (!tc_source_wants_sample(source->config))
        return true;
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    for (guint i = last + 1; i-- > 0 && links->len < TC_SAMPLE_COMMITS;) {
        TcChainLink *link = tc_source_link(source, i);
        if (!link->withheld)
            g_ptr_array_insert(links, 0, link);
    }
    if (!tc_source_gather(source, links, TC_DIFF_PATHS, error))
        return false;
    for (guint i = links->len; i-- > 0;)
        if (((TcChainLink *)links->pdata[i])->only_generated ||
            ((TcChainLink *)links->pdata[i])->withheld)
            g_ptr_array_remove_index(links, i);
    tc_store_set_sample(source->store, links);
    return true;
}
