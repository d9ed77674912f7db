/* The headings of releases in a changelog, as cmark-gfm parses it. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* Places are offsets in the text. */
typedef struct {
    size_t anchors; /* where the anchors above it start; else the same as `start` */
    size_t start, end;
    int level;     /* 0 for a line in bold, or in a file without headings any other */
    char *version; /* as written: "v1.2.0", or a date; NULL for Unreleased */
} TcReleaseHeading;

/* The TcReleaseHeadings of `text`, in its order. The caller unrefs the array. */
GPtrArray *tc_release_headings(const char *text);

/* Whether it is the heading of `tag`, or for NULL of what is not released. */
bool tc_heading_names(const TcReleaseHeading *heading, const char *tag);
