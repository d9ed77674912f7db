/* A language model behind an OpenAI-compatible chat endpoint. Threads may share it. */
#pragma once
#include "model/chat.h"

typedef struct TcModel TcModel;

/* NULL unless [model] is set. It borrows `config`, and sends nothing until it is asked. */
TcModel *tc_model_new(const TcConfig *config);
void tc_model_free(TcModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcModel, tc_model_free)

/* How many more requests this run may make: none for NULL, offline, or after a failure. */
int tc_model_allowance(TcModel *model);

/* The JSON object that the model answered with, which nobody has checked; or NULL. A server that
 * fails, or talks nonsense three times running, is not asked again. Only the first fault of a run
 * gets a warning. */
cJSON *tc_model_ask(TcModel *model, const TcQuestion *question);

/* Asks nothing more in this run, and warns with `reason` unless a fault was told already. */
void tc_model_give_up(TcModel *model, const char *reason);

/* Counts one judgement. `passed_plant` is the false sentence that the judge passed, or NULL. The
 * first gets a warning, and a judge that keeps passing them is not asked again. */
void tc_model_rate_judge(TcModel *model, const char *passed_plant);

/* Says how many requests and tokens were used, if any. `model` may be NULL. */
void tc_model_tell_usage(TcModel *model);
