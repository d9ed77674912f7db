/* Path patterns, looked up in tables and blind to letter case:
 *
 *   /src/net   paths that begin so, up to the end of a word: src/net/a.c and src/net_io.c
 *   tests/     paths with a folder of that name, whose start may be enough: as in test-* and a
 * slash Makefile   files of that name; *.md and test_* match its end and its start
 *
 * Threads may share a map that nobody adds to. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *pattern;
    int target;
    double weight;
} TcPathRule;

typedef struct TcPathMap TcPathMap;

TcPathMap *tc_path_map_new(void);
void tc_path_map_free(TcPathMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcPathMap, tc_path_map_free)

/* Replaces any rule with the same pattern; a weight of 0 only removes it. */
bool tc_path_map_add(TcPathMap *map, const char *typed, int target, double weight, GError **error);

/* The heaviest rule that matches, and of equals the one that reaches furthest; or NULL. `reach`,
 * which may be NULL, receives the offset in `path` at which its match ends. */
const TcPathRule *tc_path_map_find(const TcPathMap *map, const char *path, size_t *reach);
