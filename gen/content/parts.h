/* The repositories of a publication. Where there is one, it is the publication itself. */
#pragma once
#include "content/publication.h"

guint tc_repository_count(const TcPublication *publication);
TcPublication *tc_repository_at(const TcPublication *publication, guint index);
/* That of a commit's, a release's or an area's reference. Never NULL: for a mark that no part
 * has, it is `publication`. */
TcPublication *tc_repository_of(const TcPublication *publication, const char *reference);
/* The name by which readers tell it from the others; NULL if there are none. */
const char *tc_repository_name(const TcPublication *repository);
/* As in record/reference.h. */
const char *tc_repository_mark(const TcPublication *repository);

/* A new part for one of the whole's `unseated`. */
TcPublication *tc_parts_add(TcPublication *whole, TcConfig *config, GError **error);
/* Has a recorded part stand for one of them. */
void tc_part_seat(TcPublication *part, TcConfig *config);

/* For content/publication.c. */

/* Sets `holds` from the repository's holds.json. */
bool tc_publication_load_holds(TcPublication *publication, GError **error);
/* Makes it a whole if its record or its settings have several repositories, and seats those whose
 * names the record knows. */
bool tc_parts_open(TcPublication *publication, GError **error);
/* Brings the show's `repositories` up to date. */
void tc_parts_record(TcPublication *publication);
