/* A commit laid out for cues to be looked up in: its words by place, and its files. */
#pragma once
#include "classify/roles.h"
#include "classify/traits.h"

typedef enum {
    TC_PLACE_TYPE,    /* the conventional type */
    TC_PLACE_TAG,     /* prefixes and scopes */
    TC_PLACE_OPENS,   /* the title's first words */
    TC_PLACE_TITLE,   /* the title, without code */
    TC_PLACE_NAME,    /* the title, with its identifiers cut into words */
    TC_PLACE_BODY,    /* the start of the cleaned body */
    TC_PLACE_LINE,    /* the first words of the message's last lines, where trailers are */
    TC_PLACE_BRANCH,  /* the name of a merged branch */
    TC_PLACE_LABEL,   /* the pull request's labels */
    TC_PLACE_FACT,    /* what is known of the commit: see tc_features_is_fact */
    TC_PLACE_PATH,    /* its files, each by its share */
    TC_PLACE_TOUCHES, /* any one of its files */
    TC_PLACE_COUNT,
} TcFeaturePlace;

typedef struct {
    const char *path;
    char status;
    TcRole role;
    double share; /* of the commit; a source file counts for more than the others */
} TcFeatureFile;

typedef struct {
    GString *words[TC_PLACE_PATH]; /* as tc_words_append leaves them */
    GArray *files;                 /* TcFeatureFile; an even sample of a huge commit's */
    int role_counts[TC_ROLE_COUNT];
    gint64 added, deleted; /* lines of source, where they are known */
} TcFeatures;

/* Borrows the commit's paths. Without `traits` it holds only the files. */
TcFeatures *tc_features_new(const TcRoles *roles, const TcCommit *commit, const TcTraits *traits);
void tc_features_free(TcFeatures *features);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcFeatures, tc_features_free)

/* Adds a fact of two words, such as "kind fix". */
void tc_features_add_fact(TcFeatures *features, const char *first, const char *second);

/* Whether a commit can have this fact. */
bool tc_features_is_fact(const char *fact);
