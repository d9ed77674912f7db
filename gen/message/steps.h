/* The steps by which a change was made: a merged branch's commits, or those that a squash lists. */
#pragma once
#include "message/prose.h"
#include "record/facts.h"

typedef struct {
    char *subject, *body;
    const char *author; /* borrowed; NULL in a list */
    TcProse *prose;     /* of the body */
    int weight;         /* how much its subject promises users */
} TcStep;

/* An empty array that frees its TcSteps. */
GPtrArray *tc_steps_new(void);
void tc_steps_add(GPtrArray *steps, const TcConventions *conventions, const char *subject,
                  const char *body, const char *author);

/* If `text` is a squash's list of "* subject" and body, adds its steps and returns true. */
bool tc_steps_add_squashed(GPtrArray *steps, const TcConventions *conventions, const char *text);

/* Leaves as many as a page can show, in their order: those that explain, then the weightiest. */
void tc_steps_trim(GPtrArray *steps);

/* Whether `text` names something that a step after `index` names too, and the diff nowhere has: the
 * later step took it back. */
bool tc_steps_take_back(const GPtrArray *steps, guint index, const TcCommit *commit,
                        const char *text);

/* Whether a step's subject only tidies up after the others. */
bool tc_is_work_step(const TcConventions *conventions, const char *subject);
