/* Tells apart the parts of an issue, since a word means less in a traceback than in the title. */
#pragma once
#include "triage/issue.h"
#include "triage/phrasebook.h"

typedef enum {
    TC_PART_TITLE,
    TC_PART_OPENING, /* the first lines of prose, where people say what is wrong */
    TC_PART_PROSE,
    TC_PART_CODE,
    TC_PART_ERROR, /* the message of an exception or a compiler */
    TC_PART_TRACE,
    TC_PART_HEADING,
    TC_PART_ENVIRONMENT,
    TC_PART_TEMPLATE, /* not the reporter's words, and never evidence */
    TC_PART_COUNT,
} TcIssuePart;

/* As profiles and reasons name them. */
extern const char *const tc_part_names[TC_PART_COUNT];

/* What a line's first words say of it: the meaning of a phrase in the table of `line_starts`. */
typedef struct {
    const char *name;
    TcIssuePart part;
    bool titles_section;
} TcLineStart;

/* The one that a profile calls `name`, or NULL. */
const TcLineStart *tc_line_start_find(const char *name);

typedef struct {
    const char *start, *end; /* in the issue's own text */
    TcIssuePart part;
} TcLine;

/* The TcLines that are not blank, the title first. The caller unrefs the array. */
GArray *tc_issue_lines(const TcIssue *issue, const TcPhrasebook *line_starts);
