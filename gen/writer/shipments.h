/* The releases of some days, for the episodes, reports and digests that announce them. */
#pragma once
#include "plan/shipped.h"
#include "writer/writer.h"

/* The TcShipped of the listed release pages of these days: the project's own before its packages',
 * then the highest version first. The caller unrefs the array. */
GPtrArray *tc_shipments_published(const TcPublication *publication, TcDay since, TcDay until,
                                  GError **error);

/* The same for a command that prints, with those of the store that have no page. */
GPtrArray *tc_shipments_known(TcWriter *writer, TcDay since, TcDay until, GError **error);
