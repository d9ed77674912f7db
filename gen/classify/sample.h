/* What a survey keeps of its commits, and what they show of the project's layout. */
#pragma once
#include "classify/features.h"
#include "classify/layout.h"

typedef struct {
    GPtrArray *paths;    /* char: of source files */
    GPtrArray *prefixes; /* char: in lower case */
    GStrv words;         /* of the start of its message, as typed */
} TcSample;

/* `files` are the commit's TcFeatureFiles. */
TcSample *tc_sample_new(const TcCommit *commit, const GArray *files);
void tc_sample_free(TcSample *sample);

/* Finds the layout's containers and project words. */
void tc_samples_learn_layout(const GPtrArray *samples, TcLayout *layout);

/* Lower-case words to the way that authors write them, for those like "HTTP" and "CoreML". */
GHashTable *tc_samples_spellings(const GPtrArray *samples);

/* Counting, in a table of strings that it owns. */
GHashTable *tc_counts_new(void);
void tc_counts_add(GHashTable *counts, const char *key, int amount);
int tc_counts_get(GHashTable *counts, const char *key);
/* The key with the highest count, the first in byte order of equals; NULL if there is none. */
const char *tc_counts_top(GHashTable *counts);
