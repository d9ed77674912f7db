/* Triage's question to the model. */
#pragma once
#include "model/model.h"
#include "template/templates.h"

/* At most `most` of `candidates` (names), copied, for an issue; NULL if there is no answer. The
 * prompt is text/model-labels.txt, and `budget` is in characters. */
GPtrArray *tc_model_choose_labels(TcModel *model, const TcTemplates *templates, const char *issue,
                                  int budget, const GPtrArray *candidates, int most);
