/* Chooses what to quote from an author's prose. Every quote is one unbroken span. */
#pragma once
#include "message/prose.h"

typedef struct {
    GPtrArray *sentences; /* TcSentence, borrowed */
    guint64 breaks;       /* bit n: sentence n opens a paragraph */
    int words;
} TcQuote;

/* It borrows from the prose. Text that was not found is NULL. */
typedef struct {
    TcQuote run;
    TcQuote sequel; /* what was done about it, where the run ends before that */
    const char *run_rule;
    char *remark; /* where there is no run: the opening words, which need the headline above them */

    GPtrArray *bullets; /* char */
    char *lead_in;      /* without which the bullets would mislead */
    int bullets_left_out;

    const char *why;
    const char *why_rule; /* set even when the sentence stays in the run */
    bool has_measured_gain;

    bool declares_break;
    const char *break_note;

    char *testing;
    char *testing_code;
} TcQuotes;

/* For a revert, whose reason may be short and may lean on the title, set `is_reason`. */
TcQuotes *tc_quotes_choose(const TcConventions *conventions, const TcProse *prose, bool is_reason);
void tc_quotes_free(TcQuotes *quotes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcQuotes, tc_quotes_free)

static inline const TcSentence *tc_quote_sentence(const TcQuote *quote, guint index)
{
    return quote->sentences->pdata[index];
}

/* Whether `text` holds an id such as CVE-2024-1234. */
bool tc_names_cve(const char *text);
