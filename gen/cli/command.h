/* The commands. Each is defined in the file of its name, and listed in main.c. */
#pragma once
#include "base/config.h"

typedef struct {
    const char *name;
    const char *operands; /* for --help, such as "[REPO]"; NULL if it takes none */
    int max_operands;     /* -1 for any number */
    const char *summary;  /* one line */
    const char *details;  /* the end of its --help: more words, and examples; may be NULL */
    /* The long names of the shared options (see options.c) that it takes, with spaces between.
     * Every command takes -C, --jobs, --quiet and --verbose. */
    const char *shared_options;
    const char *formats;             /* the values of --format, the default first; or NULL */
    const GOptionEntry *own_options; /* may be NULL */
    /* It makes or changes the publication in its folder. Any other command may be run in a
     * stranger's checkout, and finds the publication upwards. */
    bool publishes;
    bool (*run)(TcConfig *config, char **operands, GError **error);
} TcCommand;

/* The options that choose a repository and how it is read. */
#define TC_SOURCE_OPTIONS "repo branch timezone profile offline api-url"

extern const TcCommand tc_command_publish, tc_command_pull, tc_command_write, tc_command_speak,
    tc_command_render, tc_command_deploy, tc_command_init, tc_command_explain, tc_command_classify,
    tc_command_report, tc_command_changelog, tc_command_api, tc_command_digest, tc_command_redact,
    tc_command_triage;

/* Where this build's source can be fetched ("" if unknown), and its commit or tag. The build
 * generates them, and `init --workflow` pins them. */
extern const char tc_source_url[], tc_source_ref[];
