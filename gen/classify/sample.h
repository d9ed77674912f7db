/* What a survey keeps of its commits, and what they show of the project's layout. */
#pragma once
#include "classify/features.h"
#include "classify/layout.h"

typedef struct {
    GPtrArray *paths;    /* char: of source files */
    GPtrArray *tests;    /* char: the paths of its tests */
    GPtrArray *prefixes; /* char: as ids */
    char *prefix;        /* the first, as typed; or NULL */
    GStrv words;         /* of the start of its message, as typed */
} TcSample;

/* `files` are the commit's TcFeatureFiles. */
TcSample *tc_sample_new(const TcCommit *commit, const GArray *files);
void tc_sample_free(TcSample *sample);

/* The number of commits that each prefix opens. */
GHashTable *tc_samples_prefixes(const GPtrArray *samples);

/* Finds the layout's containers and project words. */
void tc_samples_learn_layout(const GPtrArray *samples, TcLayout *layout);

/* The patterns of the folders whose tests are of code elsewhere, so that their other files are a
 * harness. */
GHashTable *tc_samples_harnesses(const GPtrArray *samples, const TcLayout *layout);

/* The stems that several files share, but that name nothing: "cat" of cat-file.c and cat-tree.c. */
GHashTable *tc_samples_half_names(const GPtrArray *samples, const TcLayout *layout);

/* Ids to the way that authors write them: as a prefix, or else as a name like "CoreML". */
GHashTable *tc_samples_spellings(const GPtrArray *samples);

/* Counting, in a table of strings that it owns. */
GHashTable *tc_counts_new(void);
void tc_counts_add(GHashTable *counts, const char *key, int amount);
int tc_counts_get(GHashTable *counts, const char *key);
/* The key with the highest count, the first in byte order of equals; NULL if there is none. */
const char *tc_counts_top(GHashTable *counts);
