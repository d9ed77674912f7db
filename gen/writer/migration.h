/* Gives the commit pages that 1.0.0 wrote what newer ones keep in their front matter: changes of
 * the interface, the notices made from them, and every path. */
#pragma once
#include "writer/writer.h"

/* It changes no page's text, and an edited page stays edited. A page whose diff the clone lacks
 * waits for a fuller one. */
bool tc_migrate_pages(TcWriter *writer, GError **error);
