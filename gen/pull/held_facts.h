/* Keeps what a held commit wrote out of the code facts of later ones: a name, a signature, a value,
 * a doc comment or a README's paragraph. These are spelt otherwise than their lines, so they are
 * compared by words. */
#pragma once
#include "record/facts.h"

typedef struct TcHeldFacts TcHeldFacts;

TcHeldFacts *tc_held_facts_new(void);
void tc_held_facts_free(TcHeldFacts *held);

/* Learns a file of the held commit at `position`. The oldest commits come first. */
void tc_held_facts_add(TcHeldFacts *held, const TcFileChange *file, int position);

/* Takes out of the commit at `position` whatever has their words, and returns how many facts it
 * dropped or changed. Threads may share `held` for this. */
int tc_held_facts_apply(const TcHeldFacts *held, int position, TcCommit *commit);
