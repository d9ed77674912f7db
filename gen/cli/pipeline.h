/* Runs stages in their order, under one lock. */
#pragma once
#include "site/render.h"
#include "voice/speak.h"
#include "writer/write.h"

typedef enum {
    TC_STAGE_PULL = 1 << 0,
    TC_STAGE_WRITE = 1 << 1,
    TC_STAGE_SPEAK = 1 << 2,
    TC_STAGE_RENDER = 1 << 3,
} TcStages;

typedef struct {
    TcWriteSummary write;
    TcSpeakSummary speak;
    TcRenderSummary render;
    bool rendered;
    bool rendered_early; /* before speaking, which `render` does not count */
} TcOutcome;

/* If speaking fails, the pages are still rendered, and the failure is returned after that. */
bool tc_pipeline_run(TcPublication *publication, TcStages stages, TcOutcome *outcome,
                     GError **error);

/* Opens a publication that pull has made, and leaves any other folder untouched. */
TcPublication *tc_pipeline_open(const TcConfig *config, TcOpenMode mode, GError **error);

/* Notes the repository in the cache, so that later commands need not be given it. */
bool tc_pipeline_remember_repo(const TcPublication *publication, GError **error);

/* Deploys, after rendering if site/ is behind the record or its audio, and says what was done. */
bool tc_pipeline_deploy(TcPublication *publication, GError **error);
