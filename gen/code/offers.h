/* What a project requires, and what its users type: least versions, build options, flags and
 * settings. The profile's offers.ini says how each is written. Threads may share the readers. */
#pragma once
#include "profile/profile.h"
#include "record/interface.h"
#include "record/texts.h"

typedef struct TcOffers TcOffers;

TcOffers *tc_offers_load(const TcProfile *profile, GError **error);
void tc_offers_free(TcOffers *offers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcOffers, tc_offers_free)

/* Whether some reader wants the file. */
bool tc_offers_read_path(const TcOffers *offers, const char *path);

/* Whether the two versions state different things. It is cheap beside parsing.
 * `patch` is the whole of the file's, or NULL; it only spares work. */
bool tc_offers_differ(const TcOffers *offers, const TcFileTexts *file, const char *patch);

/* Appends to `changes` how `count` changed files differ, taken together: what moves from one to
 * another is no change. */
void tc_offers_compare(const TcOffers *offers, const TcFileTexts *files, size_t count,
                       GPtrArray *changes);
