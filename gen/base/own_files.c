#include "base/own_files.h"
#include <glib.h>

bool tc_is_own_file(const char *path)
{
    static const char *const ours[] = {
        "commits/",
        "episodes/",
        "reports/",
        "releases/",
        (TC_REPOSITORIES_FOLDER "/"),
        TC_SHOW_FILE,
        TC_AREAS_FILE,
        TC_HOLDS_FILE,
        TC_REDACTIONS_FILE,
        TC_DEPLOYED_FILE,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ours); i++)
        if (g_str_has_prefix(path, ours[i]))
            return true;
    return false;
}
