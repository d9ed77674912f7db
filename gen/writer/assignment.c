#include "writer/assignment.h"
#include "content/telling.h"
#include "record/reverts.h"
#include "writer/briefing.h"

enum { MARK_DIGITS = 6 }; /* too few to be taken for a hash */

/* A story that the model is told of. */
typedef struct {
    const TcStory *story;
    char *topic; /* or NULL */
    int weight;
} Item;

static void clear_item(void *item)
{
    g_free(((Item *)item)->topic);
}

TcAssignment tc_assignment_new(const TcReteller *reteller, const char *template)
{
    TcAssignment assignment = {
        tc_commission_new(template, reteller->publication->config->model.budget),
        g_array_new(false, false, sizeof(Item))};
    g_array_set_clear_func(assignment.items, clear_item);
    return assignment;
}

void tc_assignment_clear(TcAssignment *assignment)
{
    tc_commission_free(assignment->commission);
    g_array_unref(assignment->items);
}

void tc_assignment_add(TcAssignment *assignment, const TcStory *story, const char *topic,
                       int weight)
{
    Item item = {story, g_strdup(topic), weight};
    g_array_append_val(assignment->items, item);
}

/* It changes when a person corrects the story, or a hold abridges it. It is no hash, which a
 * redaction would take out of the draft, and with it the sign that the draft must go. */
static char *mark_of(const TcReteller *reteller, const TcStory *story)
{
    const TcEntry *entry =
        tc_catalog_find(reteller->publication->catalog, TC_PAGE_COMMIT, story->sha);
    int abridged = tc_catalog_abridged(reteller->publication->catalog, story->sha);
    g_autoptr(GString) text = g_string_new(story->sha);
    g_string_append(text, entry && entry->edited ? entry->title : "");
    if (abridged > 0)
        g_string_append_printf(text, " %d", abridged);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    return g_strndup(sum, MARK_DIGITS);
}

/* Whether every story that the writer saw may still be told. A draft of 1.0.0 has no basis, and
 * names its stories as the sources of its evidence. */
static bool stands(const TcReteller *reteller, const TcDraft *draft, const GPtrArray *stories)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < stories->len; i++)
        g_hash_table_add(known, draft->basis->len ? mark_of(reteller, stories->pdata[i])
                                                  : tc_story_label(stories->pdata[i]));
    for (guint i = 0; i < draft->basis->len; i++)
        if (!g_hash_table_contains(known, draft->basis->pdata[i]))
            return false;
    for (guint i = 0; !draft->basis->len && i < draft->kept->len; i++) {
        const GPtrArray *passages = ((const TcClaim *)draft->kept->pdata[i])->passages;
        for (guint j = 0; j < passages->len; j++)
            if (!g_hash_table_contains(known, ((const TcPiece *)passages->pdata[j])->source))
                return false;
    }
    return true;
}

bool tc_assignment_recall(const TcReteller *reteller, const TcEntry *entry,
                          const GPtrArray *stories, TcRetelling *retelling, GError **error)
{
    if (!tc_retelling_recall(reteller, entry, retelling, error))
        return false;
    g_autoptr(GPtrArray) standing = retelling->draft ? tc_stories_standing(stories) : NULL;
    if (standing &&
        !stands(reteller, retelling->draft, retelling->draft->basis->len ? standing : stories))
        tc_retelling_clear(retelling);
    return true;
}

GPtrArray *tc_assignment_basis(const TcReteller *reteller, const TcAssignment *assignment)
{
    GPtrArray *basis = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < assignment->items->len; i++)
        g_ptr_array_add(basis, mark_of(reteller, g_array_index(assignment->items, Item, i).story));
    return basis;
}

bool tc_assignment_renew(const TcReteller *reteller, const TcAssignment *assignment, bool may_ask,
                         TcRetelling *retelling, GError **error)
{
    TcEvidence *evidence = assignment->commission->evidence;
    if (!reteller->prompter.model || assignment->commission->parts->len == 0) {
        retelling->is_due &= !reteller->prompter.model;
        return true;
    }
    if (!retelling->draft && (!may_ask || tc_retell_capacity(reteller) == 0)) {
        retelling->is_due = true;
        return true;
    }
    int weights = 0;
    for (guint i = 0; i < assignment->items->len; i++)
        weights += g_array_index(assignment->items, Item, i).weight;
    for (guint i = 0; i < assignment->items->len && weights > 0; i++) {
        const Item *item = &g_array_index(assignment->items, Item, i);
        int share = MAX(evidence->room / weights * item->weight, TC_MIN_STORY_BYTES);
        weights -= item->weight;
        if (!tc_brief_story(reteller, item->story, item->topic, share, evidence, error))
            return false;
    }
    g_autoptr(GPtrArray) basis = tc_assignment_basis(reteller, assignment);
    return tc_retelling_renew(reteller, assignment->commission, basis, may_ask, retelling, error);
}
