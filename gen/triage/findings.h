/* What an issue's words show: a score for each signal, with the passage that did most for it. */
#pragma once
#include "base/version.h"
#include "triage/rules.h"

/* A passage of the issue, or the name of a label. */
typedef struct {
    const TcLine *line;      /* NULL for a label */
    const char *start, *end; /* NULL for no evidence */
} TcIssueQuote;

typedef struct {
    int score;
    TcIssueQuote quote;
} TcFinding;

typedef struct {
    TcVersionRole role;
    TcVersion *version;
    TcIssueQuote quote;
} TcVersionMention;

typedef struct {
    GArray *lines;      /* TcLine */
    TcFinding *signals; /* by each signal's index */
    GArray *versions;   /* TcVersionMention, in the order of the text */
    size_t own_words;   /* in the title, prose, code, errors and traces */
} TcFindings;

/* They point into `issue`. */
TcFindings *tc_findings_new(const TcTriageRules *rules, const TcIssue *issue);
void tc_findings_free(TcFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcFindings, tc_findings_free)

/* Whether the issue says that this version works. */
bool tc_findings_call_good(const TcFindings *findings, const TcVersion *version);

/* An issue's text as one short line, clean and masked. `length` may be -1. The caller frees it. */
char *tc_quote_text(const char *text, gssize length);

/* Appends the quote with a little of its line, safe to print: `title: "…"`. */
void tc_quote_append(GString *out, const TcIssueQuote *quote);
