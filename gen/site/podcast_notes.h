/* An episode's show notes, as podcast apps take them. */
#pragma once
#include "site/body.h"

/* HTML of at most 4,000 bytes that is safe in a CDATA section. It keeps whole paragraphs and list
 * items, and ends with a link to the episode's page at `url`. The caller frees it. */
char *tc_podcast_notes(const TcSite *site, TcTarget *target, const TcCard *episode, const char *url,
                       GError **error);
