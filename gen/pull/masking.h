/* Makes what was read from a repository's code fit to publish. */
#pragma once
#include "history/history.h"
#include "record/interface.h"

/* Replaces `*text`, which may be NULL, with what tc_history_publishable makes of it. */
void tc_mask_text(const TcHistory *history, char **text);

/* The same for each text of a change. A value is also masked if its name is a secret's. */
void tc_mask_change(const TcHistory *history, TcInterfaceChange *change);
