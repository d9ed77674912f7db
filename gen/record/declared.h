/* What the authors of a change say of it in so many words. Lists are never NULL. */
#pragma once
#include "base/json.h"
#include "record/kind.h"

/* A further change within one commit, which has an entry of its own. */
typedef struct {
    TcKind kind;
    char *title;
} TcDeclaredStep;

typedef struct {
    TcKind kind; /* by a type, gitmoji, trailer or fragment; never TC_KIND_BREAKING */
    bool breaks;
    bool unlisted;         /* "Changelog: skip" */
    GPtrArray *notes;      /* char: every breaking note, whole, with its line breaks */
    GPtrArray *steps;      /* TcDeclaredStep */
    GPtrArray *advisories; /* char */
    char *entry;           /* its text for a changelog, or NULL */
    char *version;         /* "Release-As: 2.0.0", or NULL */
} TcDeclared;

TcDeclared *tc_declared_new(void);
void tc_declared_free(TcDeclared *declared);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcDeclared, tc_declared_free)

/* Copies `title`. */
void tc_declared_add_step(TcDeclared *declared, TcKind kind, const char *title);
bool tc_declared_is_empty(const TcDeclared *declared);

cJSON *tc_declared_to_json(const TcDeclared *declared);
TcDeclared *tc_declared_from_json(const cJSON *json);

/* A regular expression for the identifier of an advisory. */
#define TC_ADVISORY_PATTERN                                                                        \
    "\\b(?:(?:CVE|RUSTSEC|PYSEC)-\\d{4}-\\d{2,7}|GHSA(?:-[0-9a-z]{4}){3})\\b"

/* Appends the CVE, GHSA and like identifiers in `text` that `advisories` lacks. */
void tc_advisories_find(const char *text, GPtrArray *advisories);
bool tc_names_advisory(const char *text);
