/* Links to files that a maintainer would have to download to reproduce a report. */
#pragma once
#include "triage/findings.h"

/* The TcIssueQuotes of those links, each with its Markdown, in order. The caller unrefs the array.
 */
GArray *tc_downloads_find(const TcDownloadRules *rules, const GArray *lines);

/* `body`, into which `links` point, with the notice in place of each. The caller frees it. */
char *tc_downloads_remove(const TcDownloadRules *rules, const char *body, const GArray *links);
