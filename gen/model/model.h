/* A language model behind an OpenAI-compatible chat endpoint. One thread uses it at a time. */
#pragma once
#include "base/config.h"
#include "base/json.h"
#include "template/templates.h"

typedef struct TcModel TcModel;

/* NULL unless [model] is set. It borrows `config`, and sends nothing until it is asked. */
TcModel *tc_model_new(const TcConfig *config);
void tc_model_free(TcModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcModel, tc_model_free)

/* How many more requests this run may make: none for NULL, offline, or after a failure. */
int tc_model_allowance(const TcModel *model);

typedef struct {
    const char *instructions, *evidence; /* the system's message, and the user's */
    const cJSON *schema;
    int max_tokens;
    const char *example_evidence, *example_answer; /* an earlier exchange, or NULL */
} TcQuestion;

/* The JSON object that the model answered with, which nobody has checked; or NULL. A server that
 * fails, or talks nonsense three times running, is not asked again. Only the first fault of a run
 * gets a warning. */
cJSON *tc_model_ask(TcModel *model, const TcQuestion *question);

/* At most `most` of `candidates` (names), copied, for an issue; NULL if there is no answer. The
 * prompt is text/model-labels.txt. */
GPtrArray *tc_model_choose_labels(TcModel *model, const TcTemplates *templates, const char *title,
                                  const char *body, const GPtrArray *candidates, int most);
