/* The publication's Mustache templates, parsed once. Threads may share the set.
 *
 * A template is named as in templates/: "text/deep-dive.md". Its ending chooses the escaping of
 * {{name}}: .html, .xml and .svg, .md, .json and .js, or none. {{> part}} and {{< part}} mean the
 * file `part` of the same folder and ending; with a "/" and an ending they mean that very name. */
#pragma once
#include "base/day.h"
#include "base/json.h"

typedef struct TcTemplates TcTemplates;

/* Parses every template in use in text/, html/ and feeds/, from `folder` (which may be NULL) or
 * built in, so that a mistake is found before anything is written. An error names the file and
 * line. */
TcTemplates *tc_templates_load(const char *folder, GError **error);
void tc_templates_free(TcTemplates *templates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcTemplates, tc_templates_free)

/* Appends template `name`, filled from `view`, to `out`. A name that `view` lacks is looked up in
 * `globals`, which may be NULL. false, null, "", 0 and [] are false in a section. In a section over
 * a list, {{#@first}} and {{#@last}} say where the item stands, and {{@number}} counts from 1. */
bool tc_templates_render(const TcTemplates *templates, const char *name, const cJSON *view,
                         const cJSON *globals, GString *out, GError **error);

/* A day for a view, with the names of text/calendar.ini:
 * {"iso", "year", "month", "month_name", "day", "weekday", "week"}. The caller owns it. */
cJSON *tc_templates_date(const TcTemplates *templates, TcDay day);

/* Changes whenever any template does. */
const char *tc_templates_stamp(const TcTemplates *templates);

/* Warns of the files in `folder` that this release does not use. */
void tc_templates_warn_of_unused(const TcTemplates *templates, const char *folder);
