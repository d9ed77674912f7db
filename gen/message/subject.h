/* A subject line, taken apart. */
#pragma once
#include "message/conventions.h"

typedef struct {
    char *text;      /* without prefixes, series marks and pull request numbers */
    GPtrArray *tags; /* char: the prefixes and scopes, as typed */
    char *scope;     /* the first tag that says where, or NULL */
    char *type;      /* "feat", or NULL */
    int part, part_count;
    bool breaks, is_revert, is_reland;
    char *target;  /* the title that a revert or reland quotes, or NULL */
    int target_pr; /* the number inside it */
} TcSubject;

/* `project` (which may be NULL) is never a scope. */
TcSubject *tc_subject_parse(const TcConventions *conventions, const char *line,
                            const char *project);
void tc_subject_free(TcSubject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcSubject, tc_subject_free)

/* The share of their words that two titles have in common, from 0 to 1. */
double tc_titles_overlap(const char *a, const char *b);
