/* How one commit names another. */
#pragma once
#include "base/day.h"

/* What a later commit does to an earlier one. */
typedef enum { TC_REVERTS, TC_RELANDS, TC_FIXES, TC_FOLLOWS, TC_RELATION_COUNT } TcRelation;

/* Also the front matter's key for a list of such commits. */
const char *tc_relation_name(TcRelation relation);

/* An earlier commit that a story names. Without `sha` it was not found. */
typedef struct {
    TcRelation relation;
    char *sha;
    char *title;
    int pr;
    TcDay day;
    bool is_partial; /* a revert of only a part; known only while its page is written */
    int files;       /* that it changed, from its page; 0 if that is unknown. No page keeps it */
} TcStoryLink;
