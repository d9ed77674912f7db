/* Paged lists. */
#pragma once
#include "site/index.h"
#include "site/site.h"

/* Plans every page of the list, and returns the newest. */
TcTarget *tc_list_plan(TcOutput *output, const TcTopic *topic);

/* `cards` from `first` up to `end` by day, newest first: each has `date` and `entries`. */
cJSON *tc_list_days(const TcSite *site, const GPtrArray *cards, guint first, guint end);
