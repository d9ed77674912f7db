/* Knows a held commit's words again where another commit repeats them in other lines: wrapped anew,
 * or gathered into a changelog by a release tool. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef struct TcHeldPassages TcHeldPassages;

TcHeldPassages *tc_held_passages_new(void);
void tc_held_passages_free(TcHeldPassages *held);

/* These learn from the held commit at `position`. The oldest commits come first. */
void tc_held_passages_add_message(TcHeldPassages *held, const char *message, int position);
void tc_held_passages_add_patch(TcHeldPassages *held, const char *patch, int position);

/* Whether the text repeats a commit before `position`. Threads may share `held` for this. */
bool tc_held_passages_are_in(const TcHeldPassages *held, int position, const char *text,
                             const char *end);
