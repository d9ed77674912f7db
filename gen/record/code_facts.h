/* What pull learns of a commit from the files of its trees, beyond its hunks. Like them, it is
 * masked, and holds nothing that a withheld commit wrote. */
#pragma once
#include "base/json.h"

/* A function, type or test in which a commit changes lines. */
typedef struct {
    char *name; /* a method's follows its class's: "Queue.push" */
    char *path;
    char *doc;   /* the first paragraph of its doc comment, on one line, or NULL */
    char status; /* 'A', 'D' or 'M' */
    bool is_test;
    int lines; /* changed in it */
} TcSymbol;

void tc_symbol_free(TcSymbol *symbol);

/* Lists are never NULL, and own their items. */
typedef struct {
    GPtrArray *interface; /* TcInterfaceChange, sorted */
    GPtrArray *symbols;   /* TcSymbol, the most changed first. A large commit has only some */
    GPtrArray *unread;    /* char: the languages of its public files that are not parsed */
    int unparsed;         /* public files of the others that could not be compared in full */
    struct {
        char *path, *text;
    } readme; /* the first paragraph of the one nearest to the most changed source, or NULLs */
} TcCodeFacts;

TcCodeFacts *tc_code_facts_new(void);
void tc_code_facts_free(TcCodeFacts *facts);
