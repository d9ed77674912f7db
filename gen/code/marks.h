/* Parses a text and runs its language's query on it. This is the only part that sees tree-sitter:
 * what it finds comes out as stretches of the text. templates/queries/README explains the names. */
#pragma once
#include "code/language.h"

typedef struct {
    guint start, end; /* in bytes; both 0 where there is none */
} TcSpan;

/* Of marks on one span, an earlier role holds a later one. */
typedef enum {
    TC_MARKED_FILE,
    TC_MARKED_ERROR,
    TC_MARKED_COMMENT,
    TC_MARKED_ATTRIBUTE,
    TC_MARKED_SECTION,
    TC_MARKED_DEFINITION,
    TC_MARKED_PARAMETER,
    TC_MARKED_LOCAL,
    TC_MARKED_BASE,
    TC_MARKED_EXPORT,
    TC_MARKED_DOC,
    TC_MARKED_HIDDEN,
} TcMarkRole;

typedef enum {
    TC_PART_NAME,
    TC_PART_TYPE,
    TC_PART_VALUE,
    TC_PART_BODY,
    TC_PART_PARAMETERS,
    TC_PART_GENERICS,
    TC_PART_FROM,
    TC_PART_TARGET,
    TC_PART_PATHS,
    TC_PART_GROUP,
    TC_PART_DECLARATOR, /* C's: what it adds to the type. It yields the name and parameters too. */
    TC_PART_COUNT,
} TcMarkPart;

typedef struct {
    TcSpan span;
    TcMarkRole role;
    bool defines; /* else it only adds to what other marks of its span define */
    TcWhat what;
    unsigned traits;
    TcSpan parts[TC_PART_COUNT];
    guint order; /* of its pattern */
} TcMark;

/* What the text no longer shows of the definition whose head holds the offset. */
typedef struct {
    guint offset;
    TcTrait trait;
    const char *prefix; /* that a macro puts before its name, or NULL */
} TcTraitNote;

/* TcMarks, outer before inner, with one of TC_MARKED_ERROR for each part that does not parse. NULL
 * if that would take much more work than a text of this size should. */
GArray *tc_marks_find(const TcCodeLanguage *language, const GString *text);

static inline bool tc_span_holds(TcSpan outer, TcSpan inner)
{
    return outer.start <= inner.start && inner.end <= outer.end && inner.start < outer.end;
}
