/* Every setting: trunkcast.ini, overridden by the command line. docs/configuration.md explains
 * them. Text that is not set is NULL. Paths are absolute. Threads may share it. */
#pragma once
#include "base/day.h"
#include "base/forge.h"
#include "base/json.h"

/* When an episode airs. */
typedef enum { TC_EVERY_DAY, TC_EVERY_WEEK, TC_EVERY_NEWS } TcCadence;

typedef struct TcConfig {
    char *folder; /* the publication's: -C */
    char *content_folder, *site_folder, *cache_folder, *templates_folder;

    struct {
        char *repo; /* a path or URL; NULL means the repository that holds `folder` */
        char *branch;
        char *profile; /* a name or a folder; NULL means "default" */
        char *timezone;
        char *releases; /* the pattern of release tags */
        int delay;
        GStrv withhold;   /* never NULL */
        GStrv tell;       /* likewise: commits whose embargo is over */
        GStrv paths;      /* likewise: see base/pathspec.h */
        bool trust_owner; /* open a repository that another user owns */
    } source;
    struct {
        char *title, *description;
        char *base_url;             /* ends in "/" */
        char *language;             /* never NULL */
        char *accent, *accent_dark; /* "#rrggbb" */
        char *logo;
        int keep; /* the newest commits that have pages; 0 means all */
    } site;
    struct {
        bool enabled;
        TcCadence every;
        char *title, *author, *email, *cover, *category;
        char *engine; /* "espeak-ng", "piper" or "command" */
        char *voice, *quote_voice;
        char *command; /* the engine's program and arguments, quoted as in a shell */
        int rate;      /* words a minute; 0 means the engine's default */
        int timeout_s;
        int keep;
        char *audio_url; /* ends in "/" */
        char *moved_to;
    } podcast;
    TcForgeSettings forge; /* [forge] and [github] */
    struct {
        char *url, *name;
        char *judge;      /* the model that verifies; set whenever `name` is */
        char *extra;      /* a JSON object of fields for every request */
        int parallel;     /* requests at once */
        int max_requests; /* in one run */
        int budget;       /* bytes of evidence in one request */
        int top;          /* commits of a day that it writes about */
        int timeout_s;
    } model;
    struct {
        char *branch, *remote, *command;
        char *folder; /* of the pages branch, where the site shares that with another */
        bool public;  /* a private repository's site may go to public Pages */
        bool replaces, audio_apart; /* --replace and --audio-apart */
    } deploy;

    /* See base/repositories.h. */
    struct {
        cJSON *sections;      /* by name, the keys of each [repo NAME] in their order */
        GStrv operands;       /* two or more locations, or NULL */
        char *only;           /* the name of the one that this run is about, or NULL */
        const char *given[4]; /* the keys that options set, and so no section may; ends in NULL */
        /* Of one repository's copy. */
        const struct TcConfig *whole;
        char *name;
        bool is_section;
    } several;

    bool has_file;
    cJSON *recorded; /* by section, the settings that the record keeps, as they were typed */

    /* From the command line and the environment alone. */
    TcDay since, until; /* inclusive, or TC_NO_DAY */
    bool all, no_audio, offline, close_today, rewrite, dry_run;
    bool mends_only; /* no page is written but those that tell what may not be told */
    bool narrows;    /* --path to a command that prints: the record may tell of more than that */
    char *format;
    int jobs;
    gint64 now; /* SOURCE_DATE_EPOCH or the clock: decides what is closed, and is never printed */
} TcConfig;

#define TC_CONFIG_FILE "trunkcast.ini"

/* What feeds are written against when `base_url` is not set. */
#define TC_LOCAL_BASE_URL "http://localhost:8000/"

/* The defaults, overridden by `folder`'s trunkcast.ini if it has one. */
TcConfig *tc_config_load(const char *folder, GError **error);
/* The nearest folder, from `folder` up to the top of its repository, that holds a publication or
 * its settings; else `folder`. The caller frees it. */
char *tc_config_find_folder(const char *folder);
/* Makes `url` the API's address, as --api-url does. */
bool tc_config_name_api(TcConfig *config, const char *url, GError **error);
void tc_config_free(TcConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcConfig, tc_config_free)

/* Checks and sets one key, as the file would. A relative path starts at `relative_to`. */
bool tc_config_set(TcConfig *config, const char *section, const char *key, const char *value,
                   const char *relative_to, GError **error);

/* Settings for one of several repositories, at first those of `whole`, which they borrow. */
TcConfig *tc_config_copy(const TcConfig *whole, const char *name);
/* Sets a key of a section [repo NAME]. */
bool tc_config_set_own(TcConfig *config, const char *key, const char *value, GError **error);
/* Lets the next value of such a key replace what it has, where it would add to a list. */
void tc_config_forget(TcConfig *config, const char *key);

/* Whether the record keeps this setting: it decides what is told, or how often. */
bool tc_config_is_recorded(const char *section, const char *key);

/* The file in the cache that names the repositories of the last pull, a line each, which count
 * unless others are named. The caller frees the path. */
char *tc_config_last_repo_path(const TcConfig *config);
