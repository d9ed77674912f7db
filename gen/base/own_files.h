/* The names of what trunkcast keeps below content/. */
#pragma once
#include <stdbool.h>

#define TC_SHOW_FILE "show.json"
#define TC_AREAS_FILE "areas.json"
#define TC_HOLDS_FILE "holds.json"
#define TC_REDACTIONS_FILE "redactions.json"
#define TC_DEPLOYED_FILE "deployed.json" /* what the record had when it was last deployed */
/* Holds a folder for each repository that has a mark, laid out as content/ is. */
#define TC_REPOSITORIES_FOLDER "repos"

/* Whether `path`, below content/, is one of those, an editor's backup of one, or a generated page.
 */
bool tc_is_own_file(const char *path);
