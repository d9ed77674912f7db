/* A model's text on many stories: what it is told of them, and whether an old draft still holds. */
#pragma once
#include "writer/retelling.h"

/* The least evidence that is worth sending on a story. */
enum { TC_MIN_STORY_BYTES = 200 };

typedef struct {
    TcCommission *commission;
    GArray *items; /* one for each story */
} TcAssignment;

TcAssignment tc_assignment_new(const TcReteller *reteller, const char *template);
void tc_assignment_clear(TcAssignment *assignment);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TcAssignment, tc_assignment_clear)

/* Adds a story (borrowed), the most important first. `weight` is its share of the budget, and what
 * it leaves of that goes to those after it. `topic` may be NULL. */
void tc_assignment_add(TcAssignment *assignment, const TcStory *story, const char *topic,
                       int weight);

/* A mark of each story, as a draft's `basis` holds them. The caller unrefs the array. */
GPtrArray *tc_assignment_basis(const TcReteller *reteller, const TcAssignment *assignment);

/* tc_retelling_recall, but a draft is void if its writer saw a story that is no longer among
 * `stories`, or was since reverted or corrected: any of its sentences may be a paraphrase of that.
 */
bool tc_assignment_recall(const TcReteller *reteller, const TcEntry *entry,
                          const GPtrArray *stories, TcRetelling *retelling, GError **error);

/* Gathers the evidence, and goes on as tc_retelling_renew. Without a model it does nothing. */
bool tc_assignment_renew(const TcReteller *reteller, const TcAssignment *assignment, bool may_ask,
                         TcRetelling *retelling, GError **error);
