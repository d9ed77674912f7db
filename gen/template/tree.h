/* A parsed Mustache template, shared by the parser and the renderer. */
#pragma once
#include "template/mustache.h"

#define TC_MUSTACHE_MAX_DEPTH 200

typedef enum {
    TC_NODE_TEXT,
    TC_NODE_LINE, /* a line's start; `text` is its indent, which partials and blocks adjust */
    TC_NODE_ESCAPED,
    TC_NODE_RAW,
    TC_NODE_SECTION,
    TC_NODE_INVERTED,
    TC_NODE_PARTIAL,
    TC_NODE_PARENT,
    TC_NODE_BLOCK,
    TC_NODE_CLOSE,
    TC_NODE_COMMENT, /* a change of delimiters too */
} TcNodeKind;

typedef struct {
    TcNodeKind kind;
    int line;
    char *text; /* or a tag's name */
    size_t length;
    GStrv path;      /* the name, split at dots; empty for "." */
    size_t last;     /* the index of its closing tag, or its own */
    bool standalone; /* its line holds nothing to print, and was removed */
    char *indent;    /* of a standalone partial's line, or of a block's content */
} TcTemplateNode;

/* The nodes are in source order: those of a section lie between it and its `last`. */
struct TcMustache {
    char *name;
    GArray *nodes;
};
