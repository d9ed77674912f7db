/* Decides which tags are releases, and sorts them into series of versions. */
#pragma once
#include "base/version.h"
#include "pull/source.h"

typedef struct {
    char *name;
    char *label;        /* for a heading */
    TcVersion *version; /* NULL if `[source] releases` chose a tag that spells none */
    TcSha sha;
    gint64 time;
} TcTag;

/* The tag of this name, release or not; NULL if there is none. */
TcTag *tc_tag_read(const TcSource *source, const char *name);
/* One that does not exist yet, or for `is_tag` false any commit under a name. */
TcTag *tc_tag_new(const TcSource *source, const char *name, bool is_tag);
void tc_tag_free(TcTag *tag);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcTag, tc_tag_free)

/* The tags of the project itself, or of one package. No version crosses to another. */
typedef struct TcSeries {
    char *package;       /* NULL for the project's own */
    char *folder;        /* the package's, if that is known */
    char **others;       /* the project's own: the folders that others release; or NULL */
    char *prefix;        /* of its next tag */
    GPtrArray *tags;     /* TcTag, by name */
    GPtrArray *releases; /* those of them that are releases, one for a commit */
    /* The project's own, for a series without a folder: that is a variant of the whole. */
    const struct TcSeries *stem;
} TcSeries;

/* Every TcSeries. The first is the project's own, and may have no tags. The caller unrefs the
 * array. */
GPtrArray *tc_series_list(const TcSource *source, GError **error);

/* Makes `tag` a release of the series that it belongs to, whatever the pattern says, and returns
 * that. Takes `tag` over. */
TcSeries *tc_series_admit(GPtrArray *list, TcTag *tag);

/* The series that has tags spelt like this one, or NULL. */
TcSeries *tc_series_spelt(const GPtrArray *list, const char *tag);

/* Appends a series for each package that has no tag yet, where others beside it have. */
void tc_series_add_untagged(const TcSource *source, GPtrArray *list, const char *const *asked);

/* Gives the project's own series the folder of the package that alone bears its plain tags. */
void tc_series_place_own(const TcSource *source, GPtrArray *list);

/* The series of the package that holds `path`; else the project's own. */
TcSeries *tc_series_holding(const GPtrArray *list, const char *path);

/* Frees these of its TcTags, and chooses its releases again. */
void tc_series_remove(const TcSource *source, TcSeries *series, const GPtrArray *tags);
