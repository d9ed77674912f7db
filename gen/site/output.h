/* The files of site/. Views first plan their targets. Those that are out of date are then made, on
 * every core, and put in place together. */
#pragma once
#include "site/target.h"

#define TC_FRONT_PAGE "index.html"

typedef struct TcOutput TcOutput;

typedef struct {
    size_t written, removed;
} TcFileCounts;

TcOutput *tc_output_new(const TcPublication *publication);
void tc_output_free(TcOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcOutput, tc_output_free)

/* Plans the file `path` (copied) in place of any earlier plan for it. The result is borrowed. */
TcTarget *tc_output_plan(TcOutput *output, const char *path, TcMaker make, const char *template);

/* Whether `path` is planned. */
bool tc_output_has(const TcOutput *output, const char *path);
/* The same for a maker: `target` is made again when the answer changes. */
bool tc_output_may_link(const TcOutput *output, TcTarget *target, const char *path);

/* Every TcTarget, in the order of planning. */
const GPtrArray *tc_output_targets(const TcOutput *output);

/* Brings site/ up to date. `settings` is the input that all targets share. If a maker fails, the
 * site is as it was. */
bool tc_output_build(TcOutput *output, const TcSite *site, guint64 settings, TcFileCounts *counts,
                     GError **error);

/* Says that the page `path` (borrowed) tells what is at `url`, which it takes over; that may be
 * NULL. */
void tc_output_stand_in(TcOutput *output, char *url, const char *path);
/* That page, or NULL. As with tc_output_may_link, the answer is an input of `target`. */
const char *tc_output_find_stand_in(const TcOutput *output, TcTarget *target, const char *url);
