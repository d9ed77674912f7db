/* The files of site/ that go out: those that trunkcast wrote or was given, and no stray one. */
#pragma once
#include "content/publication.h"

typedef struct {
    GPtrArray *files, *strays; /* sorted paths below site/ */
    gint64 bytes, mp3_bytes;
} TcCargo;

/* Fails if site/ lacks a file that render wrote. */
TcCargo *tc_cargo_list(const TcConfig *config, GError **error);
void tc_cargo_free(TcCargo *cargo);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcCargo, tc_cargo_free)

/* Makes `folder` a copy of site/ without the strays. */
bool tc_cargo_copy(const TcCargo *cargo, const TcConfig *config, const char *folder,
                   GError **error);

/* Whether `path` is an episode's MP3. */
bool tc_cargo_is_mp3(const char *path);
