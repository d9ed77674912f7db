/* What reports, digests and release notes take from the writer. */
#pragma once
#include "plan/mention.h"
#include "writer/writer.h"

/* The hashes (borrowed) of the commits of `listed`, from tc_writer_listed, in these days. */
GPtrArray *tc_listed_between(const GArray *listed, TcDay since, TcDay until);

/* Takes out what would give away a commit that may not be told. Returns the parent if that is one,
 * for the caller to free. */
char *tc_story_conceal(const TcPublication *publication, TcStory *story);

/* The TcStories of `hashes`, in their order, read on every core. The caller unrefs the array. */
GPtrArray *tc_writer_stories(TcWriter *writer, const GPtrArray *hashes, GError **error);
GPtrArray *tc_writer_stories_between(TcWriter *writer, const GArray *listed, TcDay since,
                                     TcDay until, GError **error);

/* The links of a page of the record, and of text that is read away from the site. */
TcLinker tc_writer_relative_links(TcWriter *writer);
TcLinker tc_writer_absolute_links(TcWriter *writer);

/* Sets `since`, `until`, and whether they are `one_day`, a `whole_week` or in the `same_year`. */
void tc_writer_add_days(const TcWriter *writer, cJSON *view, TcDay since, TcDay until);

/* Renders a template into `key` of `view`, as one line. */
bool tc_writer_add_line(const TcWriter *writer, cJSON *view, const char *key,
                        const char *template_name, GError **error);

/* Sets `commits` in `front` to those of `stories`, `stories` to the best of them, and `mentions` to
 * what they revert. */
void tc_front_add_stories(cJSON *front, const GPtrArray *stories);

/* What the unedited pages of these commits lack of their facts. */
TcLacks tc_lacks_inherited(TcCatalog *catalog, const GPtrArray *hashes);
