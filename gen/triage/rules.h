/* A profile's triage files, read and checked: docs/triage-rules.md explains them. The lists of
 * labels hold patterns for tc_labels_find. Threads may share the rules. */
#pragma once
#include "profile/profile.h"
#include "triage/parts.h"

typedef enum {
    TC_TYPE_BUG,
    TC_TYPE_FEATURE,
    TC_TYPE_QUESTION,
    TC_TYPE_UNCLEAR,
    TC_TYPE_COUNT,
} TcIssueType;

extern const char *const tc_issue_type_names[TC_TYPE_COUNT];

typedef enum { TC_VERSION_STATED, TC_VERSION_GOOD, TC_VERSION_BAD, TC_VERSION_ROLES } TcVersionRole;

/* Something that an issue may show: a symptom, a subject, or the case for a label. */
typedef struct {
    char *name;
    char *alias; /* its section's name, where that cannot be the label's; or NULL */
    char *about; /* what a label is for, or NULL */
    guint index;
    bool is_label;
    bool is_asserted;       /* its phrases do not count where they are negated or asked about */
    int needs;              /* the score at which it holds */
    GPtrArray *only, *also; /* conditions: one is necessary, any is sufficient */
    GRegex *pattern;        /* also sufficient; or NULL */
    GPtrArray *plus;        /* TcSignals whose phrases count for this one too */
    GPtrArray *replaces, *brings;
} TcSignal;

/* What a phrase does that belongs to no signal. */
typedef enum {
    TC_GRAMMAR_DENIAL,   /* silences every signal: in its `*`, or else in the next few words */
    TC_GRAMMAR_NEGATION, /* silences what is asserted right after it */
    TC_GRAMMAR_FILLER,   /* carries a negation on */
    TC_GRAMMAR_LIST_END, /* closes a list, all of which is negated if its first item is */
    TC_GRAMMAR_COUNT,
} TcGrammar;

/* The meaning of a phrase. */
typedef struct {
    guint index;
    const TcSignal *signal; /* NULL for one of grammar */
    int strength;           /* 0 for an exception, which silences its own */
    guint parts;            /* a bit for each TcIssuePart in which it counts */
    TcGrammar grammar;
} TcIndicator;

typedef struct {
    char *name;   /* "1.5 downloads" */
    char *number; /* "1.5" */
    char *why;
    GPtrArray *when; /* conditions, of which one must hold; with none the step always runs */
    GPtrArray *add, *pick, *ask;
    int most;  /* labels to pick */
    int floor; /* the score at which to pick, if not each label's own */
    char *reply, *transfer;
    bool unclear, remove_downloads, close, suspects, stop, off;
} TcTriageStep;

typedef struct {
    /* GRegexes: for an address, and for the line that it stands in. */
    GPtrArray *link, *link_if_needed, *except_link, *needed_line, *except_line;
    char *notice;
} TcDownloadRules;

typedef struct {
    TcPhrasebook *phrases, *line_starts;
    GPtrArray *cues, *signals;
    GHashTable *signals_by_name;
    int weights[TC_PART_COUNT];
    const TcSignal *types[TC_TYPE_UNCLEAR], *versions[TC_VERSION_ROLES];
    const TcSignal *damage, *readable; /* which the guards ask about */

    GPtrArray *catalogue, *forbidden;
    GHashTable *allowed;                          /* the catalogue's names that are not forbidden */
    GHashTable *groups;                           /* name to a list of labels */
    char *mark_label, *review_label, *done_label; /* each may be NULL */
    GPtrArray *settled, *handled;

    GPtrArray *steps; /* TcTriageStep, in order */
    GHashTable *replies;
    TcDownloadRules downloads;
} TcTriageRules;

/* A mistake in the files is a TC_ERROR_USAGE that names the file and line. */
TcTriageRules *tc_triage_rules_load(const TcProfile *profile, GError **error);
void tc_triage_rules_free(TcTriageRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcTriageRules, tc_triage_rules_free)
