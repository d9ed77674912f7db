/* content/show.json: which repository a publication is of, and how far its record reaches. */
#pragma once
#include "base/config.h"
#include "base/day.h"
#include "base/json.h"

/* Its strings are its own, and NULL until pull has set them. */
typedef struct {
    char *id; /* a UUID, made once */
    char *name;
    char *branch;
    TcForge forge;
    GArray *former_forges; /* TcForge: where the repository was before it moved */
    char *timezone;        /* never NULL */
    char *podcast_guid;    /* made once, from the first public feed address */
    TcDay since, closed_through;
    cJSON *former_names; /* the slug of each name that the mailmap has replaced, to the new name */
    cJSON *settings;     /* those that decide what is told and how often, as TcConfig has them */
    cJSON *repositories; /* where there are several: by id, what this says of each one */
    cJSON *stored;       /* the file as it was read, so that keys of a person's own are kept */
} TcShow;

/* Fills a zeroed `show` from `path`, if that exists. */
bool tc_show_load(TcShow *show, const char *path, GError **error);
/* The same from what one of `repositories` holds. `path` is for messages. */
bool tc_show_read(TcShow *show, const cJSON *stored, const char *path, GError **error);
/* The reverse, without what is the whole publication's. The caller frees it. */
cJSON *tc_show_of_repository(TcShow *show);
/* The file's new text, or NULL if it would say the same. `is_misread` gives it the newer format,
 * so that no release which would misread it opens the record. */
char *tc_show_print(TcShow *show, bool is_misread);
void tc_show_clear(TcShow *show);

/* An id that is the same for the same `seed`. The caller frees it. */
char *tc_show_make_id(const char *seed);
/* Notes in `former_names` that the person with this slug has a new name. */
void tc_show_note_rename(TcShow *show, const char *old_slug, const char *new_name);

/* Where there is no settings file, sets what the record of `config`'s folder remembers of one.
 * Its paths count until others are set, so that a forgotten --path publishes no more than before.
 */
bool tc_show_lend_settings(TcConfig *config, GError **error);
/* The same for one of several repositories, from what the record remembers of its section. */
bool tc_show_lend_own_settings(const TcShow *own, TcConfig *config, GError **error);

/* One of the JSON files of content/, checked for conflict markers and a newer format. */
cJSON *tc_content_read_json(const char *path, GError **error);
