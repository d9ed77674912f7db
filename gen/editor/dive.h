/* The inside of a TcDive, for editor.c, which fills it, and dive_*.c, which show it. */
#pragma once
#include "editor/editor.h"
#include "editor/inventory.h"
#include "message/message.h"

struct TcDive {
    const TcConventions *conventions;
    const TcGlossary *glossary;
    const TcCommit *commit;
    GPtrArray *reasons; /* or NULL */
    TcMessage *message;
    TcInventory *inventory;
    TcStory *story;
    char *prose;
    guint run_start; /* the first sentence of the run that neither title nor dek has said */
    GArray *issues;  /* int: those that it closes */
    char *requester; /* who asked a bot for this revert, or NULL */
};

/* A view in the making. */
typedef struct {
    const TcDive *dive;
    const char *forge;
    cJSON *view;
} TcDivePage;

/* Markdown for a view. The caller frees it. */
char *tc_view_code_span(const char *text);
char *tc_view_code_block(const char *language, const char *text);

/* Sets `key` to an author's words (or NULL) as Markdown, with numbers and hashes linked. */
void tc_view_set_words(const TcDivePage *page, cJSON *object, const char *key, const char *text);

/* {"items", "more", "count", "one"} for about `limit` names, or null if there are none. */
cJSON *tc_view_names(const GPtrArray *names, guint limit, bool as_code);

/* A list of what the diff adds, removes, moves and tests. */
cJSON *tc_view_diff_facts(const TcDive *dive);
void tc_view_add_touched(cJSON *facts, const TcDive *dive);

/* The diffstat, the hunk and the manual's new sentence. */
void tc_view_add_changes(const TcDivePage *page);
