#include "site/paging.h"

#define ROWS 50

guint tc_paging_count(const TcTopic *topic)
{
    return MAX(topic->cards->len / ROWS, 1);
}

guint tc_paging_start(const TcTopic *topic, guint page)
{
    return page > tc_paging_count(topic) ? topic->cards->len : (page - 1) * ROWS;
}

char *tc_paging_path(const TcTopic *topic, guint page)
{
    if (page < 1 || page > tc_paging_count(topic))
        return NULL;
    return page == tc_paging_count(topic) ? g_strconcat(topic->stem, ".html", NULL)
                                          : g_strdup_printf("%s/%u.html", topic->stem, page);
}

guint tc_paging_find(const TcTopic *topic, guint position)
{
    return MIN(position / ROWS + 1, tc_paging_count(topic));
}
