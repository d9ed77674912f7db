/* The two versions of a changed file, as history/ lends them to code/. */
#pragma once
#include <stddef.h>

/* A file's own bytes: not clean, and not ended by a NUL. */
typedef struct {
    const char *bytes;
    size_t size;
} TcText;

typedef struct {
    const char *path;
    const char *old_path; /* NULL unless it was renamed */
    TcText old, new;      /* empty on a side that lacks the file */
} TcFileTexts;
