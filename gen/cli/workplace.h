/* Where a publication's daily job belongs. */
#pragma once
#include "base/config.h"

typedef struct {
    char *top;     /* of the repository that holds the publication; else its own folder */
    char *folder;  /* the publication's, from there */
    TcForge forge; /* that runs the job, which need not be the source's */
} TcWorkplace;

TcWorkplace tc_workplace_find(const TcConfig *config);
void tc_workplace_clear(TcWorkplace *place);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TcWorkplace, tc_workplace_clear)
