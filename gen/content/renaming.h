/* Brings unedited pages up to date with the show's `former_names`, and changes no other word. */
#pragma once
#include "content/publication.h"

bool tc_rename_people(TcPublication *publication, GError **error);
