/* The terms that a profile explains, from glossary.ini. Threads may share it. */
#pragma once
#include "profile/profile.h"

typedef struct {
    char *term;
    char *expansion; /* what the letters stand for, or NULL */
    char *sentence;
    char *anchor; /* its place in the site's glossary.html */
    bool general; /* of the trade, and not of the project: no episode explains it */
} TcTerm;

typedef struct TcGlossary TcGlossary;

TcGlossary *tc_glossary_load(const TcProfile *profile, GError **error);
void tc_glossary_free(TcGlossary *glossary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcGlossary, tc_glossary_free)

/* Every TcTerm, in alphabetical order. */
const GPtrArray *tc_glossary_terms(const TcGlossary *glossary);

/* The TcTerms (borrowed) that `text` uses as whole words, each once, in order of first use. */
GPtrArray *tc_glossary_find(const TcGlossary *glossary, const char *text);
