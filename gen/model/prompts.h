/* What the writer's and the judge's requests share. */
#pragma once
#include "model/checks.h"
#include "model/evidence.h"
#include "model/model.h"
#include "template/templates.h"

/* All is borrowed. */
typedef struct {
    TcModel *model;
    const TcChecks *checks;
    const TcTemplates *templates;
    const cJSON *globals;
} TcPrompter;

/* A template's text. The caller frees it. */
char *tc_prompt_render(const TcPrompter *prompter, const char *name, const cJSON *view,
                       GError **error);

/* Sets `key` to `text` as a JSON string, which others' words cannot break out of. */
void tc_prompt_quote(cJSON *view, const char *key, const char *text);

/* Sets `evidence` in `view` to these TcPieces, as text/model-pieces.txt takes them. */
void tc_prompt_add_pieces(cJSON *view, const GPtrArray *pieces);
