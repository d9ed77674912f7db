/* The editor's judgement of one commit, as its page's front matter keeps it. Episodes, reports and
 * release notes are made from stories alone, so they need neither the repository nor the cache, and
 * a person's correction reaches them. Text is plain, with code in backticks; what is absent is NULL
 * or 0, and lists are never NULL. */
#pragma once
#include "base/day.h"
#include "base/json.h"
#include "record/interface.h"
#include "record/kind.h"
#include "record/link.h"
#include "record/reference.h"

/* Something that users are likely to meet when they update. */
typedef struct {
    /* "declared" (by the author), "raised" (a least version), or a TcInterfaceVerb's name. */
    char *change;
    char *what; /* "option", "module", "flag", "symbol", ... */
    char *name;
    char *before, *after; /* the old and new name or value */
    char *note;           /* the author's own words on it, such as how to migrate */
    char *breaks;         /* a TcBreaks's name, where the code showed it */
    char *package;        /* the folder of the manifest that requires it, unless that is the root */
    bool trunk_only;      /* no release had what it breaks */
} TcUpdateNotice;

/* Words quoted from a file of the commit's tree. */
typedef struct {
    char *text;
    char *path;
    char *name; /* of what they describe: a definition, or a README's folder */
} TcFileQuote;

/* A row of an author's table, with its figures and their units. */
typedef struct {
    char *row, *before, *after;
} TcMeasure;

typedef struct {
    char *sha, *parent; /* references, like its areas and links, where it is read for the whole */
    TcHome home;        /* set only then; no page keeps it */
    gint64 time;
    TcDay day;
    int pr;
    int files, added, deleted; /* or TC_UNKNOWN */
    GPtrArray *paths;          /* char: sources first, and renamed files' old ones last */
    GPtrArray *authors;        /* char: the people credited; never a bot */
    GPtrArray *newcomers;      /* char */

    char *title;      /* "spool: Combine fsync calls": always the scope, if any, then the subject */
    char *scope;      /* "spool" */
    char *subject;    /* "Combine fsync calls" */
    char *past_tense; /* "combined fsync calls"; NULL where the subject must be quoted */
    char *dek;
    bool dek_quoted; /* it is someone's own words: `gist`, or in old pages the first of `run` */

    char *area;            /* an id of content/areas.json */
    GPtrArray *also_areas; /* char: the ids of others in which it changes much */
    char *component;
    TcKind kind;
    bool kind_is_guess; /* no word of the commit, and no strong fact, chose it */
    double score;
    bool bot, housekeeping;
    bool touches_source;

    char *gist; /* one quoted sentence that says what changed, and stands alone; maybe in `run` */
    char *gist_source;        /* as `run_source`, or "changelog" */
    char *gain;               /* one sentence of the author's with a measured gain */
    char *caveat;             /* one on how it now behaves otherwise, short of a declared break */
    char *advisory;           /* the first CVE or GHSA that the message of a security fix names */
    TcFileQuote announcement; /* a sentence that the diff adds to a changelog or manual */
    TcFileQuote background;   /* what the touched thing is; it says nothing of the change */
    TcMeasure measure;
    GArray *issues; /* int: those that it closes */

    GPtrArray *run;         /* char: consecutive sentences of the author's, word for word */
    GPtrArray *sequel;      /* char: a later passage on what was done, where `run` never says */
    GPtrArray *points;      /* char: a list's first items, or a branch's subjects */
    GPtrArray *effects;     /* char: sentences from anywhere on what went wrong, the surest first */
    char *run_source;       /* "message", "merge note" or "pull request" */
    bool subject_opens_run; /* the subject is the sentence just before `run`, which may be empty */
    char *why;              /* one sentence of the author's */
    char *reason;           /* why it reverts, in its author's words */
    GPtrArray *notices;     /* TcUpdateNotice */
    int more_breaks;        /* changes of the interface that break something, and have no notice */
    GPtrArray *interface;   /* TcInterfaceChange, sorted; the first of very many */
    GPtrArray *unread;      /* char: the languages in which changes of the interface went unseen */
    GPtrArray *new_symbols; /* char: public ones */
    GPtrArray *symbols;     /* char: the functions and types that it changes most */
    GPtrArray *links;       /* TcStoryLink */
    int part, part_count;   /* of a series, as written */
    char *series;           /* the same for every commit of one series */
    struct {
        char *name, *from, *to;
    } bump; /* of a dependency */
} TcStory;

TcStory *tc_story_new(void);
void tc_story_free(TcStory *story);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcStory, tc_story_free)

/* These append an empty item and return it, borrowed. The story frees the strings put in it. */
TcUpdateNotice *tc_story_add_notice(TcStory *story, const char *change);
TcStoryLink *tc_story_add_link(TcStory *story, TcRelation relation);

/* The first link of a relation, or NULL. */
TcStoryLink *tc_story_first_link(const TcStory *story, TcRelation relation);
bool tc_story_links_to(const TcStory *story, const TcStory *target, TcRelation relation);

/* Its kind as it may be stated: TC_KIND_NONE if that is a guess. */
TcKind tc_story_stated_kind(const TcStory *story);

/* A commit page's front matter, but for `format`, `lacks` and `checksum`. `date` is in UTC. */
cJSON *tc_story_to_front(const TcStory *story);

/* The reverse. Where a person corrected the title, it is the subject and has no past tense. */
TcStory *tc_story_from_front(const cJSON *front);

/* Whether its scope is a name such as "some-release-tool" that none of its paths bears out. */
bool tc_story_scope_may_be_tool(const TcStory *story);

/* Whether its prefix, as in "DEPRECATE: fix a typo", is no type but the name of its one file, which
 * does not grow and so announces nothing. */
bool tc_story_mends_named_document(const TcStory *story);
