/* How a project's people write, from the profile's messages.ini, verbs.ini and updates.ini.
 * docs/profile-keys.md explains each key. Threads may share it. */
#pragma once
#include "english/phrases.h"
#include "message/types.h"

typedef enum {
    TC_PHRASES_BOTS,     /* labelled with TcBotKind */
    TC_PHRASES_TAGS,     /* labelled with TcTagKind */
    TC_PHRASES_HEADINGS, /* labelled with TcSection */
    TC_PHRASES_LINKS,    /* labelled with TcLinkCue */
    TC_PHRASES_RESTORE_VERBS,
    TC_PHRASES_REVERT_VERBS, /* labelled with TC_TAG_REVERT or TC_TAG_RELAND */
    TC_PHRASES_PARTIAL,
    TC_PHRASES_LINK_FILLERS,
    TC_PHRASES_LINK_MARKS,
    TC_PHRASES_BOILERPLATE, /* labelled with TcBoilerplate */
    TC_PHRASES_ABBREVIATIONS,
    TC_PHRASES_DANGLING, /* labelled with TcOpening */
    TC_PHRASES_POINTERS,
    TC_PHRASES_ANAPHORS, /* labelled with TcAnaphor */
    TC_PHRASES_NUMBERED,
    TC_PHRASES_OWN_HISTORY,
    TC_PHRASES_BREAKS,
    TC_PHRASES_NEWS, /* labelled with TcNewsCue */
    TC_PHRASES_NEED_INFINITIVE,
    TC_PHRASES_SMALL_WORDS,
    TC_PHRASES_CAUSES,
    TC_PHRASES_SYMPTOMS,
    TC_PHRASES_NOT_PROSE,
    TC_PHRASES_TODO_FILES,
    TC_PHRASES_CHATTER,
    TC_PHRASES_TESTED,
    TC_PHRASES_OPEN_ENDS,
    TC_PHRASES_WORK_STEPS,
    TC_PHRASES_APOLOGIES,
    TC_PHRASES_EMPTY_ANSWERS,
    TC_PHRASES_BENEFITS,
    TC_PHRASES_BENEFICIARIES,
    TC_PHRASES_CAVEATS,
    TC_PHRASES_DENIALS,
    TC_PHRASES_PAST,
    TC_PHRASES_FAILURES,
    TC_PHRASES_OUTCOMES,
    TC_PHRASES_GAINS,
    TC_PHRASES_UNITS,
    TC_PHRASES_COLUMNS, /* TcColumn */
    TC_PHRASES_ADVERBS,
    TC_PHRASES_AFTER_NOUNS,
    TC_PHRASES_AFTER_VERBS,
    TC_PHRASES_CHANGE_NOUNS,
    TC_PHRASES_AUXILIARIES,
    TC_PHRASES_CLAUSES,
    TC_PHRASES_JOINTS,
    TC_PHRASES_LIKELY_VERBS,
    TC_PHRASES_PAST_VERBS,
    TC_PHRASES_INTERNAL_WORDS,
    TC_PHRASES_PRIVATE_PATHS,
    TC_PHRASES_UNUSED, /* of keys that a profile may still have */
    TC_PHRASES_WAS_DEPRECATED,
    TC_PHRASES_BREAKING_LABELS,
    TC_PHRASES_SHELL_TESTS,
    TC_PHRASES_COUNT,
} TcPhraseList;

typedef enum { TC_BOT_OTHER = 1, TC_BOT_DEPENDENCY } TcBotKind;

typedef enum {
    TC_TAG_TYPE = 1, /* "feat" */
    TC_TAG_PLACE,    /* "docs": a type that also says where */
    TC_TAG_NOISE,    /* "WIP" */
    TC_TAG_REVERT,
    TC_TAG_RELAND,
    TC_TAG_BREAKING,
} TcTagKind;

/* What the text under a heading is. Runs are looked for in the order of the first six. */
typedef enum {
    TC_SECTION_SUMMARY = 1,
    TC_SECTION_OPENING, /* before any heading */
    TC_SECTION_CAUSE,
    TC_SECTION_WHY,
    TC_SECTION_CHANGE,
    TC_SECTION_IMPACT,
    TC_SECTION_UNKNOWN,
    TC_SECTION_BREAKING,
    TC_SECTION_TESTING,
    TC_SECTION_ASIDE, /* on the page, but never quoted by itself */
    TC_SECTION_DROPPED,
} TcSection;

typedef enum {
    TC_LINK_REVERTS = 1,
    TC_LINK_RELANDS,
    TC_LINK_FIXES,
    TC_LINK_FOLLOWS,
    TC_LINK_CLOSES,
    TC_LINK_PART_OF,
} TcLinkCue;

typedef enum {
    TC_BOILERPLATE_LINE = 1,
    TC_BOILERPLATE_PARAGRAPH,
    TC_BOILERPLATE_APPROVAL,
} TcBoilerplate;

typedef enum {
    TC_OPENING_DANGLES = 1,
    TC_OPENING_LEANS, /* on the headline, so it dangles only after other text */
    TC_OPENING_SELF,  /* "This commit" */
} TcOpening;

typedef enum {
    TC_ANAPHOR_ANYWHERE = 1, /* "these" */
    TC_ANAPHOR_EARLY,        /* "it", which further on may refer to its own sentence */
    TC_ANAPHOR_NONE,         /* "as well as" */
} TcAnaphor;

typedef enum { TC_COLUMN_BEFORE = 1, TC_COLUMN_AFTER } TcColumn;

typedef enum {
    TC_NEWS_PRESENT = 1, /* "now" */
    TC_NEWS_PERFECT,     /* "has been", which is news only in a maintainer's note */
    TC_NEWS_PROPOSAL,    /* "let's" */
    TC_NEWS_NONE,        /* "for now" */
} TcNewsCue;

typedef enum {
    TC_PATTERNS_SUBJECT_NOISE,
    TC_PATTERNS_TITLED_MERGE,
    TC_PATTERNS_UNTITLED_MERGE,
    TC_PATTERNS_HOUSEKEEPING,
    TC_PATTERNS_RELEASE,
    TC_PATTERNS_BUMP,
    TC_PATTERNS_SERIES,
    TC_PATTERNS_REVERT_NOTICE,
    TC_PATTERNS_STACK,
    TC_PATTERNS_ADVISORY,
    TC_PATTERNS_ERROR_MESSAGE,
    TC_PATTERNS_TEST_TITLE,
    TC_PATTERNS_VALUE,
    TC_PATTERNS_UPDATE_TITLE, /* the key is the change */
    TC_PATTERNS_OF_CODE,      /* only checked here: code/ reads them */
    TC_PATTERNS_COUNT,
} TcPatternSet;

typedef struct {
    char *key;
    GRegex *regex;
} TcKeyedPattern;

typedef enum { TC_VERB_BASE, TC_VERB_PAST, TC_VERB_THIRD, TC_VERB_GERUND } TcVerbForm;

typedef struct {
    char *past;
    TcVerbForm form;
    bool may_be_noun;
} TcVerb;

typedef struct {
    TcPhrases *phrases[TC_PHRASES_COUNT];
    GPtrArray *patterns[TC_PATTERNS_COUNT]; /* TcKeyedPattern */
    GHashTable *verbs;                      /* a lower-case word -> TcVerb */
    TcPhrases *openers;                     /* "do not", labelled 1 + its place in past_openers */
    TcPhrases *behaviours;   /* verbs that tell what the program does, labelled likewise */
    GPtrArray *past_openers; /* char */
    TcTypes *types;
} TcConventions;

TcConventions *tc_conventions_load(const TcProfile *profile, GError **error);
void tc_conventions_free(TcConventions *conventions);

/* The verb that is the first `length` bytes of `word`, or NULL. */
const TcVerb *tc_conventions_verb(const TcConventions *conventions, const char *word,
                                  size_t length);

/* The match of the first pattern of a set that matches `text`, or NULL. The caller frees it. `key`
 * may be NULL. */
GMatchInfo *tc_conventions_match(const TcConventions *conventions, TcPatternSet set,
                                 const char *text, const char **key);
bool tc_conventions_matches(const TcConventions *conventions, TcPatternSet set, const char *text);

/* A named group, or NULL if it is absent or empty. The caller frees it. */
char *tc_match_group(const GMatchInfo *match, const char *name);
