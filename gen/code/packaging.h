/* How each family of languages arranges files into what users import. */
#pragma once
#include "code/snapshot.h"

/* A definition, and the file that it is in. A file's own is its outline's `top`, or NULL if the
 * clone lacks it. */
typedef struct {
    const TcSourceFile *file;
    const TcDefinition *definition;
} TcPlace;

/* Something that users import, through which a change to some file may reach them. */
typedef struct {
    const char *key;    /* the same in both trees */
    const char *name;   /* as users write it */
    const char *prefix; /* of its members' names; "" for none */
    const char *path;
    enum {
        TC_ENTRY_MODULE,  /* when it goes, its members need not be listed */
        TC_ENTRY_MEMBERS, /* only its members have names */
        TC_ENTRY_NAME,    /* it has only a name */
    } has;
} TcEntryPoint;

typedef void (*TcEntryVisitor)(const TcEntryPoint *entry, void *data);

typedef struct {
    const char *manifest; /* the name of the file that can change its entry points, or NULL */
    /* Visits those that this tree has, whether or not it has `path`. */
    void (*entries)(TcSnapshot *snapshot, const char *path, TcEntryVisitor visit, void *data);
    /* The module that code at `origin` calls `name`. Its `file` is NULL if it is not the project's.
     * May be NULL. */
    TcPlace (*locate)(TcSnapshot *snapshot, TcPlace origin, const char *name);
    /* Adds the paths of all files that share one scope with `path`. May be NULL. */
    void (*fellows)(TcSnapshot *snapshot, const char *path, GPtrArray *paths);
} TcPackaging;

extern const TcPackaging tc_packaging_c, tc_packaging_python, tc_packaging_go, tc_packaging_rust,
    tc_packaging_script, tc_packaging_java;

static inline const TcPackaging *tc_packaging_of(TcFamily family)
{
    const TcPackaging *const all[] = {&tc_packaging_c,    &tc_packaging_python, &tc_packaging_go,
                                      &tc_packaging_rust, &tc_packaging_script, &tc_packaging_java};
    return all[family];
}

static inline TcPlace tc_place_of_file(TcSnapshot *snapshot, const char *path)
{
    const TcSourceFile *file = path ? tc_snapshot_source(snapshot, path) : NULL;
    return (TcPlace){file, file && file->outline ? file->outline->top : NULL};
}
