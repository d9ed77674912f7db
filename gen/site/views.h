/* The views. Each plans its files, in the file of its name, and gives them what they show. */
#pragma once
#include "profile/glossary.h"
#include "site/index.h"
#include "site/view.h"

/* What planners work with. */
typedef struct {
    const TcPublication *publication;
    const TcSite *site; /* its `globals` are still empty */
    const TcIndex *index;
    const TcGlossary *glossary;
    TcOutput *output;
} TcPlanner;

void tc_commits_plan(const TcPlanner *planner);
void tc_episodes_plan(const TcPlanner *planner);
/* Reports and releases. */
void tc_summaries_plan(const TcPlanner *planner);
/* The paged lists of every type, area and author. */
void tc_lists_plan(const TcPlanner *planner);
/* The lists of areas and of authors. */
void tc_directories_plan(const TcPlanner *planner);
void tc_repositories_plan(const TcPlanner *planner);
void tc_archive_plan(const TcPlanner *planner);
void tc_feeds_plan(const TcPlanner *planner);
/* Search and Catch up. */
void tc_search_plan(const TcPlanner *planner);
/* Upgrade and Before you update. */
void tc_upgrade_plan(const TcPlanner *planner);
/* The path of a repository's own Upgrade. The caller frees it. */
char *tc_upgrade_path(const TcTopic *repository);
void tc_front_plan(const TcPlanner *planner);
/* The glossary, the subscribe page and the 404 page. */
void tc_guides_plan(const TcPlanner *planner);

/* The user's own pages, at addresses that no view above has taken. */
void tc_plain_plan(const TcPlanner *planner);
/* Of the pages that are planned so far. */
void tc_sitemap_plan(const TcPlanner *planner);
/* Styles, scripts, the logo and the user's files, which take the place of any other. */
bool tc_statics_plan(const TcPlanner *planner, GError **error);

/* The name of the logo's copy in site/, or NULL. The caller frees it. */
char *tc_statics_logo(const TcConfig *config);
