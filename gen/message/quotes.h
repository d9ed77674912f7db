/* Chooses the words that stand for an author's prose where there is no room for all of it. Every
 * quote is one unbroken span. */
#pragma once
#include "message/prose.h"

typedef struct {
    GPtrArray *sentences; /* TcSentence, borrowed */
    int words;
} TcQuote;

/* It borrows from the prose. Text that was not found is NULL. */
typedef struct {
    TcQuote run;
    TcQuote sequel;    /* what was done about it, where the run ends before that */
    GPtrArray *points; /* TcSentence: the first of each item of a list that opens the prose */
    const char *run_rule;

    const char *why, *why_rule;
    const char *gain;   /* a measured one */
    const char *caveat; /* how it now behaves otherwise, short of a declared break */
    GPtrArray *effects; /* char: sentences on what went wrong, the surest first */
    int bullets;        /* how many could be quoted */

    bool declares_break;
    const char *break_note;
} TcQuotes;

/* For a revert, whose reason may be short and may lean on the title, set `is_reason`. */
TcQuotes *tc_quotes_choose(const TcConventions *conventions, const TcProse *prose, bool is_reason);
void tc_quotes_free(TcQuotes *quotes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcQuotes, tc_quotes_free)

/* Whether a title has no verb of its own, as in "order of initialisation". */
bool tc_is_topic(const TcConventions *conventions, const char *title);

/* The first sentence that says what changed and stands alone, if it says most of what `title` says,
 * or the title is NULL; else NULL. A maintainer's merge note (`is_note`) is written for users, and
 * is trusted further. */
const TcSentence *tc_quotes_gist(const TcConventions *conventions, const TcProse *prose,
                                 const char *title, bool is_note);

static inline const TcSentence *tc_quote_sentence(const TcQuote *quote, guint index)
{
    return quote->sentences->pdata[index];
}
