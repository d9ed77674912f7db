/* What the parts of `trunkcast changelog` share. */
#pragma once
#include "cli/readonly.h"
#include "pull/changelog.h"
#include "template/mustache.h"
#include "writer/changelog.h"
#include "writer/releases.h"

typedef struct {
    char *prepend, *tag, *template, *preset, *pre;
    gboolean latest, unreleased, next_version, explain, strict, packages;
} TcChangelogOptions;

/* Where one series' notes go: the file of --prepend, or a new one that is printed. */
typedef struct {
    char *path; /* NULL if it is printed */
    TcChangelog *file;
    char *text; /* once it is made */
} TcChangelogTarget;

typedef struct {
    const TcChangelogOptions *asked;
    TcReadOnly opened;
    const char *range;
    bool as_json;
    TcPreset preset;
    TcMustache *template; /* for --template */
    GPtrArray *series;    /* TcSeriesReleases */
    GHashTable *targets;  /* of --prepend, by TcSeriesReleases */
} TcChangelogJob;

static inline bool tc_changelog_is_whole(const TcChangelogJob *job)
{
    return !job->range && !job->asked->latest && !job->asked->unreleased &&
           !job->asked->next_version;
}

static inline TcRelease *tc_last_release(const GPtrArray *releases)
{
    return releases->len > 0 ? releases->pdata[releases->len - 1] : NULL;
}

/* changelog_sections.c */
extern const char *const tc_changelog_presets[]; /* by TcPreset, and then NULL */
/* A release's section or JSON; "" if it is left out. `file` may be NULL. */
char *tc_changelog_section(const TcChangelogJob *job, const TcRelease *release,
                           const TcChangelog *file, GError **error);
bool tc_changelog_print_sections(const TcChangelogJob *job, GError **error);
void tc_warn_of_undeclared(const TcReleaseDraft *draft);

/* changelog_file.c */
GHashTable *tc_changelog_targets_new(void);
TcChangelogTarget *tc_changelog_target(const TcChangelogJob *job, const TcSeriesReleases *series,
                                       GError **error);
bool tc_changelog_save(const TcChangelogJob *job, GError **error);
bool tc_changelog_print(const TcChangelogJob *job, GError **error);

/* changelog_version.c */
bool tc_changelog_print_versions(const TcChangelogJob *job, GError **error);
