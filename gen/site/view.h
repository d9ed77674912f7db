/* The pieces that views are built from. docs/variables.md lists their keys. */
#pragma once
#include "content/markdown.h"
#include "site/site.h"

/* Views are made by the ten thousand, so these copy no key and search for none: `key` is new and
 * outlives the view. NULL becomes null, which also hides an outer key of the same name. */
cJSON *tc_view_add(cJSON *view, const char *key, cJSON *value);    /* takes and returns `value` */
void tc_view_text(cJSON *view, const char *key, const char *text); /* borrows `text` */
void tc_view_take(cJSON *view, const char *key, char *text);       /* frees `text` */
void tc_view_number(cJSON *view, const char *key, double number);
void tc_view_flag(cJSON *view, const char *key, bool flag);
/* A number of things: {"number", "text" (as 1,234), "one"}, or null for none. */
void tc_view_count(cJSON *view, const char *key, gint64 count);
void tc_view_date(const TcSite *site, cJSON *view, const char *key, TcDay day);

/* The next ones return a new value, which is null for NULL. */

cJSON *tc_view_label(const TcLabel *label);

/* A page as lists and its own heading show it. */
cJSON *tc_view_entry(const TcSite *site, const TcCard *card);
/* A list of those for `cards` from `first` up to `end`, newest first. */
cJSON *tc_view_entries(const TcSite *site, const GPtrArray *cards, guint first, guint end);
/* The same for the last `count` at most. */
cJSON *tc_view_newest(const TcSite *site, const GPtrArray *cards, guint count);

/* Those of `cards` that `page` tells as `stories`, in its order. */
cJSON *tc_view_stories(const TcSite *site, const TcPage *page, const GPtrArray *cards);
/* The `model` of a page that one helped to write. */
cJSON *tc_view_model(const TcPage *page);
/* An episode's audio, for a page that reaches the site's top by `root`. */
cJSON *tc_view_audio(const TcCard *episode, const char *root);
/* Sets `key` to a moment or length of audio: {"seconds", "clock" (as 3:07), "minutes"}. */
void tc_view_time(cJSON *view, const char *key, gint64 time_ms);

/* Appends the target's template, filled from `view` and from the target's own. */
bool tc_view_fill(const TcSite *site, const TcTarget *target, cJSON *view, GString *out,
                  GError **error);
/* The same for a page, whose template is "html/TEMPLATE.html". It adds what every page has. */
bool tc_view_render(const TcSite *site, const TcTarget *target, cJSON *view, GString *out,
                    GError **error);
/* Makers that do only that, for targets whose planner left nothing to work out. */
bool tc_make_file(const TcSite *site, TcTarget *target, GString *out, GError **error);
bool tc_make_page(const TcSite *site, TcTarget *target, GString *out, GError **error);
