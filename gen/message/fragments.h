/* The words for a changelog that a commit brings in a file: a changeset, a towncrier fragment, or
 * its own line in the changelog. They outweigh its message. */
#pragma once
#include "message/types.h"
#include "record/declared.h"

#define TC_CHANGESET_FOLDER ".changeset"

/* A quick test, which every changelog and fragment passes. */
bool tc_path_may_bring_words(const char *path);
bool tc_path_is_changelog(const char *path);
bool tc_path_is_fragment(const TcTypes *types, const char *path);

/* Adds a fragment to `declared`, whose `entry` is NULL unless an earlier one set it. Returns false
 * for a changeset that is empty, or is for other packages than `package` (which may be NULL). */
bool tc_fragment_read(const TcTypes *types, const char *path, const char *text, const char *package,
                      TcDeclared *declared);

/* Likewise, if all that changed in a changelog is one new item. */
void tc_changelog_line_read(const TcTypes *types, const char *before, const char *after,
                            TcDeclared *declared);
