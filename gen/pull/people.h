/* Who is who, and who is new. People are met in the trunk's order and named by what was known then,
 * so later commits never change an earlier one's credits. */
#pragma once
#include "history/history.h"
#include "store/chain.h"

typedef struct TcPeople TcPeople;

/* Continues from those whom `store` has met. */
TcPeople *tc_people_new(TcStore *store);
void tc_people_free(TcPeople *people);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcPeople, tc_people_free)

/* Credits the author and co-authors of one commit of the story being told. Whoever only merged is
 * met and not credited. */
void tc_people_credit(TcPeople *people, const TcNode *node, bool only_merged);

/* Ends the story: appends its authors, the commonest first, and its newcomers, a line each. */
void tc_people_finish(TcPeople *people, GString *authors, GString *newcomers);

/* Whether, at one address, `name` is a handle made from `known` or another spelling of it. */
bool tc_name_stands_for(const char *name, const char *known);
/* Whether `name` is fuller than `other`, or spelt with more care. */
bool tc_name_is_better(const char *name, const char *other);
