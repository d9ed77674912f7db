/* The words and gitmoji that declare a kind, from the profile's declarations.ini. Threads may share
 * them. */
#pragma once
#include "profile/profile.h"
#include "record/kind.h"

typedef struct TcTypes TcTypes;

TcTypes *tc_types_load(const TcProfile *profile, GError **error);
void tc_types_free(TcTypes *types);

/* What a trailer's value, a fragment's type or a heading declares. */
TcKind tc_types_kind(const TcTypes *types, const char *word);
bool tc_types_unlists(const TcTypes *types, const char *word);

/* What opens a title: `LRK-2 | ✨ feat(scope)!: `, or any part of that. */
typedef struct {
    TcKind kind; /* never TC_KIND_BREAKING */
    bool breaks;
    bool by_gitmoji; /* alone */
} TcHeader;

TcHeader tc_header_read(const TcTypes *types, const char *line);

/* How much a header tells users: most for a break, then a feature, a fix, any type, and 0. */
int tc_header_weight(TcHeader header);
