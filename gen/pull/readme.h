/* What a folder's README says of it. */
#pragma once
#include "record/trees.h"

/* The first paragraph of prose, clean and on one line, of the README nearest above the file `path`;
 * or NULL. That of the top folder is about the whole project, and does not count. The caller frees
 * the result and `*readme_path`. */
char *tc_readme_near(TcTrees trees, int worker, const char *tree, const char *path,
                     char **readme_path);
