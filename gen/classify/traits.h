/* What a commit's message and diff say, before any judgement: the classifier's input. */
#pragma once
#include "record/facts.h"
#include "record/kind.h"

typedef struct {
    char *title;     /* without prefixes and pull request numbers; of a merge, the change's own */
    GPtrArray *tags; /* char: its prefixes and scopes, as typed, in order */
    char *type;      /* a conventional type such as "feat", in lower case, or NULL */
    char *prose;     /* the body, cleaned; "" if nothing is left */
    int run_words;   /* in the quoted run */
    int bullets;     /* usable ones */
    bool has_why, has_measured_gain;
    bool is_revert, is_reland, is_bump, is_housekeeping, by_bot;
    bool breaks; /* the author declares it, or something public is removed, renamed or changed */
    TcKind declared; /* by a type, gitmoji or trailer */
    bool declares_break;
    bool deprecates;
    bool names_cve;
    bool adds_public_symbol;
} TcTraits;
