/* The figures behind charts of commits. `cards` are TcCards. Each returns a new view. */
#pragma once
#include "site/view.h"

/* The days from `first` up to `end`. */
typedef struct {
    TcDay first, end;
} TcMonth;

TcMonth tc_month_of(TcDay day);

typedef enum { TC_BY_AREA, TC_BY_KIND, TC_BY_AUTHOR } TcChartAxis;

/* How the commits divide: {"rows" (the largest), "rest" (a count), "others" (their rows), "axis"}.
 */
cJSON *tc_chart_shares(const GPtrArray *cards, TcChartAxis axis);

/* The commits in each of `count` spans of `span_days` from `first`: {"columns", "total", "width",
 * "from", "until"}. */
cJSON *tc_chart_activity(const TcSite *site, const GPtrArray *cards, TcDay first, int count,
                         int span_days);

/* From 0 for none to 4 for the busiest. */
int tc_chart_heat(guint count, guint most);
