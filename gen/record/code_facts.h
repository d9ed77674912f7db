/* What pull learns of a commit from the files of its trees, beyond its hunks. Like them, it is
 * masked, and holds nothing that a withheld commit wrote. */
#pragma once
#include "record/interface.h"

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
    GPtrArray *interface;                  /* TcInterfaceChange, sorted */
    int unlisted_changes, unlisted_breaks; /* past the limit of that list */
    bool follows_release;                  /* so its changes can be `unreleased` */
    GPtrArray *symbols; /* TcSymbol, the most changed first, then the new tests in order */
    bool has_all_symbols;
    GPtrArray *unread; /* char: the languages of its public files that are not parsed */
    int unparsed;      /* public files of the others that could not be compared in full */
    struct {
        char *path, *text;
    } readme; /* the first paragraph of the one nearest to the most changed source, or NULLs */
} TcCodeFacts;

TcCodeFacts *tc_code_facts_new(void);
void tc_code_facts_free(TcCodeFacts *facts);

/* For the cache. The caller frees the results. */
cJSON *tc_code_facts_to_json(const TcCodeFacts *facts);
TcCodeFacts *tc_code_facts_from_json(const cJSON *object);
