/* Keeps what a held commit wrote out of the code facts of later ones: a name, a signature, a value,
 * a doc comment or a README's paragraph. These are spelt otherwise than their lines, so they are
 * compared by words. */
#pragma once
#include "record/facts.h"

typedef struct TcHeldFacts TcHeldFacts;

TcHeldFacts *tc_held_facts_new(void);
void tc_held_facts_free(TcHeldFacts *held);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcHeldFacts, tc_held_facts_free)

/* Learns a file of the held commit at `position`. The oldest commits come first. */
void tc_held_facts_add(TcHeldFacts *held, const TcFileChange *file, int position);
/* Learns its TcInterfaceChanges. */
void tc_held_facts_add_interface(TcHeldFacts *held, const GPtrArray *changes, int position);
/* Holds all of a file to which a commit that the clone lacks has added. */
void tc_held_facts_add_unread(TcHeldFacts *held, const char *path);

/* Takes out of the commit at `position` whatever has their words, and returns how many facts it
 * dropped or changed. Threads may share `held` for this. */
int tc_held_facts_apply(const TcHeldFacts *held, int position, TcCommit *commit);
/* The same for the TcInterfaceChanges of a range that ends before `position`. Those that may not be
 * named move to `taken`. */
void tc_held_facts_sift(const TcHeldFacts *held, int position, GPtrArray *changes,
                        GPtrArray *taken);

/* Whether `text` has a distinctive name that a held commit brought into the interface. */
bool tc_held_facts_are_named_in(const TcHeldFacts *held, const char *text);
