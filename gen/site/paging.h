/* How a list is cut into pages. They are numbered from the oldest entry, so a full one never
 * changes again. The newest, STEM.html, keeps the last full page's rows too, so that it is never
 * nearly empty. */
#pragma once
#include "site/index.h"

guint tc_paging_count(const TcTopic *topic);
/* The position of the first card of `page`, which counts from 1 and may be one past the newest. */
guint tc_paging_start(const TcTopic *topic, guint page);
/* NULL for a page that there is not. The caller frees it. */
char *tc_paging_path(const TcTopic *topic, guint page);
/* The page that holds the card at `position`. */
guint tc_paging_find(const TcTopic *topic, guint position);
