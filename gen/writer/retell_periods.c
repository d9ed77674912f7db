#include "writer/retell_periods.h"
#include "base/text.h"
#include "plan/mention.h"
#include "record/reference.h"
#include "writer/briefing.h"

enum {
    MARK_DIGITS = 6, /* too few to be taken for a hash */
    MIN_STORY_BYTES = 500,
    MIN_LISTED_BYTES = 200,
    MAX_EPISODE_STORIES = 12,
    MAX_COMPANIONS = 3,
    MAX_CATEGORIES = 10,
    MAX_CATEGORY_STORIES = 8,
    MAX_RELEASE_STORIES = 20,
    MIN_SPOKEN_WORDS = 12, /* fewer are the scrap of an account */
};

static const TcPart title_part = {"title", TC_PART_PHRASE, 1, .max_words = 14};
static const TcPart opening_part = {"opening", TC_PART_PATTER, 3, .max_words = 40};
static const TcPart transition_part = {"transition", TC_PART_PATTER, 1, .max_words = 20};
static const TcPart story_part = {"story", TC_PART_PARAGRAPH, 6, .max_words = 40};
static const TcPart brief_part = {"brief", TC_PART_PARAGRAPH, 2, .max_words = 40};
static const TcPart close_part = {"close", TC_PART_PATTER, 2, .max_words = 40};
static const TcPart summary_part = {"summary", TC_PART_PARAGRAPH, 4, .max_words = 45};
static const TcPart goal_part = {"goal", TC_PART_PHRASE, 1, .max_words = 12};
static const TcPart introduction_part = {"introduction", TC_PART_PARAGRAPH, 6, .max_words = 45};

/* A story that the model is told of. */
typedef struct {
    const TcStory *story;
    char *topic; /* or NULL */
    int weight;  /* its share of the budget */
} Item;

/* A text on many stories, in the making. */
typedef struct {
    TcCommission *commission;
    GArray *items; /* Item, the most important first */
} Assignment;

static void clear_item(void *item)
{
    g_free(((Item *)item)->topic);
}

static Assignment assignment_new(const TcReteller *reteller, const char *template)
{
    Assignment assignment = {
        tc_commission_new(template, reteller->publication->config->model.budget),
        g_array_new(false, false, sizeof(Item))};
    g_array_set_clear_func(assignment.items, clear_item);
    return assignment;
}

static void assignment_clear(Assignment *assignment)
{
    tc_commission_free(assignment->commission);
    g_array_unref(assignment->items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assignment, assignment_clear)

static void add_item(Assignment *assignment, const TcStory *story, const char *topic, int weight)
{
    Item item = {story, g_strdup(topic), weight};
    g_array_append_val(assignment->items, item);
}

static const TcEntry *page_of(const TcReteller *reteller, const char *sha)
{
    return tc_catalog_find(reteller->publication->catalog, TC_PAGE_COMMIT, sha);
}

/* It changes when a person corrects the story. It is no hash, which a redaction would take out of
 * the draft, and with it the sign that the draft must go. */
static char *mark_of(const TcReteller *reteller, const TcStory *story)
{
    const TcEntry *entry = page_of(reteller, story->sha);
    g_autofree char *text =
        g_strconcat(story->sha, entry && entry->edited ? entry->title : NULL, NULL);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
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

static bool recall(const TcReteller *reteller, const TcEntry *entry, const GPtrArray *stories,
                   TcRetelling *retelling, GError **error)
{
    if (!tc_retelling_recall(reteller, entry, retelling, error))
        return false;
    g_autoptr(GPtrArray) standing = retelling->draft ? tc_stories_standing(stories) : NULL;
    if (standing &&
        !stands(reteller, retelling->draft, retelling->draft->basis->len ? standing : stories))
        tc_retelling_clear(retelling);
    return true;
}

static GPtrArray *basis_of(const TcReteller *reteller, const Assignment *assignment)
{
    GPtrArray *basis = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < assignment->items->len; i++)
        g_ptr_array_add(basis, mark_of(reteller, g_array_index(assignment->items, Item, i).story));
    return basis;
}

/* What a story leaves of its share goes to those after it. */
static bool renew(const TcReteller *reteller, const Assignment *assignment, bool may_ask,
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
        int share = MAX(evidence->room / weights * item->weight, MIN_LISTED_BYTES);
        weights -= item->weight;
        if (!tc_brief_story(reteller, item->story, item->topic, share, evidence, error))
            return false;
    }
    g_autoptr(GPtrArray) basis = basis_of(reteller, assignment);
    return tc_retelling_renew(reteller, assignment->commission, basis, may_ask, retelling, error);
}

static char *topic_of(const char *sha)
{
    return g_strndup(sha, TC_SHORT_HASH_DIGITS);
}

/* `part` is NULL for stories that the rules tell, which the opening may yet mention. */
static void assign_segments(Assignment *assignment, const GPtrArray *segments, const TcPart *part,
                            const GPtrArray *standing, int *room)
{
    for (guint i = 0; i<segments->len && * room> 0; i++) {
        const TcSegment *segment = segments->pdata[i];
        if (!g_ptr_array_find((GPtrArray *)standing, segment->story, NULL))
            continue;
        --*room;
        g_autofree char *topic = topic_of(segment->story->sha);
        add_item(assignment, segment->story, topic, part == &story_part ? 6 : 3);
        for (guint j = 0; j < MIN(segment->companions->len, MAX_COMPANIONS); j++)
            if (part == &story_part &&
                g_ptr_array_find((GPtrArray *)standing, segment->companions->pdata[j], NULL))
                add_item(assignment, segment->companions->pdata[j], topic, 1);
        if (part == &story_part)
            tc_commission_add(assignment->commission, &transition_part, topic);
        if (part)
            tc_commission_add(assignment->commission, part, topic);
    }
}

static bool is_patter(const TcClaim *claim)
{
    return g_str_equal(claim->part, opening_part.name) ||
           g_str_equal(claim->part, transition_part.name) ||
           g_str_equal(claim->part, close_part.name);
}

/* An earlier draft's stories still hold, but its frame was for another running order. */
static void drop_stale_frame(TcDraft *draft, const GPtrArray *basis)
{
    guint same = 0;
    while (same < MIN(basis->len, draft->basis->len) &&
           g_str_equal(basis->pdata[same], draft->basis->pdata[same]))
        same++;
    if (same == draft->basis->len)
        return;
    for (guint i = draft->kept->len; i-- > 0;) {
        const TcClaim *claim = draft->kept->pdata[i];
        if (is_patter(claim) || (same == 0 && tc_claim_is_of(claim, title_part.name, NULL)))
            g_ptr_array_remove_index(draft->kept, i);
    }
}

bool tc_retell_ask_episode(const TcReteller *reteller, const TcEntry *entry, const TcEpisode *plan,
                           bool may_ask, TcRetelling *retelling, GError **error)
{
    if (!recall(reteller, entry, plan->stories, retelling, error))
        return false;
    if (!reteller->prompter.model && !retelling->draft)
        return true;
    g_auto(Assignment) assignment = assignment_new(reteller, "text/model-episode.txt");
    TcCommission *commission = assignment.commission;
    commission->can_be_said = tc_is_speakable;
    g_autoptr(GPtrArray) standing = tc_stories_standing(plan->stories);
    int room = CLAMP(commission->evidence->room / MIN_STORY_BYTES, 1, MAX_EPISODE_STORIES);
    tc_commission_add(commission, &title_part, NULL);
    tc_commission_add(commission, &opening_part, NULL);
    assign_segments(&assignment, plan->warnings, NULL, standing, &room);
    assign_segments(&assignment, plan->features, &story_part, standing, &room);
    assign_segments(&assignment, plan->briefs, &brief_part, standing, &room);
    assign_segments(&assignment, plan->backstage, &story_part, standing, &room);
    tc_commission_add(commission, &close_part, NULL);
    if (assignment.items->len > 0 && !renew(reteller, &assignment, may_ask, retelling, error))
        return false;
    g_autoptr(GPtrArray) basis = basis_of(reteller, &assignment);
    if (retelling->draft)
        drop_stale_frame(retelling->draft, basis);
    /* A closed episode never changes, so it waits for nothing. */
    retelling->is_due = false;
    return true;
}

static void tell_as(cJSON *item, char *text)
{
    tc_json_take_string(item, "retold", text);
    tc_json_set_bool(item, "quote", false);
    tc_json_set_bool(item, "further", false);
}

/* A story that the episode's draft lacks is told in the words that the model wrote for its page. */
static bool borrow_from_page(const TcReteller *reteller, cJSON *model, cJSON *item, GError **error)
{
    g_auto(TcRetelling) page = {0};
    if (!tc_retelling_recall(reteller, page_of(reteller, tc_json_string(item, "sha", "")), &page,
                             error))
        return false;
    g_autofree char *text = page.draft ? tc_draft_text(page.draft, "deep_dive", NULL) : NULL;
    if (text && tc_text_count_words(text) >= MIN_SPOKEN_WORDS && tc_is_speakable(text))
        tell_as(item, tc_view_use_part(model, page.draft, "deep_dive", NULL));
    return true;
}

static bool retell_segments(const TcReteller *reteller, const TcDraft *draft, cJSON *model,
                            const cJSON *section, const TcPart *part, GError **error)
{
    cJSON *item = NULL;
    cJSON_ArrayForEach (item, tc_json_get(section, "items")) {
        g_autofree char *topic = topic_of(tc_json_string(item, "sha", ""));
        g_autofree char *text = draft ? tc_draft_text(draft, part->name, topic) : NULL;
        if (text) {
            tc_json_set_bool(item, "narrated", true);
            tc_json_set_bool(item, "glossary", false);
            tc_json_take_string(item, "transition",
                                tc_view_use_part(model, draft, transition_part.name, topic));
            tell_as(item, tc_view_use_part(model, draft, part->name, topic));
            tc_json_set_bool(model, "narrates", true);
        } else if (part == &story_part && !borrow_from_page(reteller, model, item, error)) {
            return false;
        }
    }
    return true;
}

static bool retell_title(const TcReteller *reteller, const TcDraft *draft, cJSON *model,
                         GError **error)
{
    g_autofree char *headline = tc_view_use_part(model, draft, title_part.name, NULL);
    if (!headline)
        return true;
    tc_json_set_bool(tc_json_get(model, "record"), "title", true);
    tc_json_set_string(model, "headline", headline);
    g_autofree char *title =
        tc_prompt_render(&reteller->prompter, "text/model-episode-title.txt", model, error);
    tc_json_take_string(model, "episode_title", title ? tc_text_squeeze(title) : NULL);
    return title != NULL;
}

static void retell_patter(const TcDraft *draft, cJSON *model, const TcPart *part)
{
    char *text = tc_view_use_part(model, draft, part->name, NULL);
    if (text)
        tc_json_set_bool(model, "narrates", true);
    tc_json_take_string(model, part->name, text);
}

bool tc_retell_episode(const TcReteller *reteller, const TcRetelling *retelling, cJSON *view,
                       GError **error)
{
    const TcDraft *draft = retelling->draft;
    cJSON *model = tc_view_retelling(view, retelling);
    if (!retell_title(reteller, draft, model, error))
        return false;
    retell_patter(draft, model, &opening_part);
    if (!retell_segments(reteller, draft, model, tc_json_get(view, "features"), &story_part,
                         error) ||
        !retell_segments(reteller, draft, model, tc_json_get(view, "briefs"), &brief_part, error) ||
        !retell_segments(reteller, draft, model, tc_json_get(view, "backstage"), &story_part,
                         error))
        return false;
    retell_patter(draft, model, &close_part);
    return true;
}

static void assign_category(Assignment *assignment, const cJSON *category, GHashTable *standing,
                            guint most)
{
    const char *name = tc_json_string(category, "name", NULL);
    g_autoptr(GPtrArray) hashes = tc_json_strings(category, "commits");
    guint before = assignment->items->len;
    /* Other has no name, and its commits nothing in common. */
    for (guint i = 0; name && i < hashes->len && assignment->items->len - before < most; i++)
        if (g_hash_table_contains(standing, hashes->pdata[i]))
            add_item(assignment, g_hash_table_lookup(standing, hashes->pdata[i]), name, 1);
    if (assignment->items->len == before)
        return;
    tc_commission_add(assignment->commission, &summary_part, name);
    tc_commission_add(assignment->commission, &goal_part, name);
}

bool tc_retell_report(const TcReteller *reteller, const TcEntry *entry, const GPtrArray *stories,
                      cJSON *view, GError **error)
{
    g_auto(TcRetelling) retelling = {0};
    if (!recall(reteller, entry, stories, &retelling, error))
        return false;
    if (!reteller->prompter.model && !retelling.draft && !retelling.is_due)
        return true;
    g_autoptr(GPtrArray) kept = tc_stories_standing(stories);
    g_autoptr(GHashTable) standing = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < kept->len; i++)
        g_hash_table_insert(standing, ((TcStory *)kept->pdata[i])->sha, kept->pdata[i]);
    g_auto(Assignment) assignment = assignment_new(reteller, "text/model-category.txt");
    cJSON *categories = tc_json_get(view, "categories");
    int room = assignment.commission->evidence->room / MIN_LISTED_BYTES;
    int count = CLAMP(MIN(cJSON_GetArraySize(categories), room / 2), 1, MAX_CATEGORIES);
    for (int i = 0; i < count; i++)
        assign_category(&assignment, cJSON_GetArrayItem(categories, i), standing,
                        MIN(room / count, MAX_CATEGORY_STORIES));
    if (!renew(reteller, &assignment, true, &retelling, error))
        return false;
    cJSON *model = tc_view_retelling(view, &retelling);
    cJSON *category = NULL;
    cJSON_ArrayForEach (category, categories) {
        const char *name = tc_json_string(category, "name", "");
        tc_json_take_string(category, "summary",
                            tc_view_use_part(model, retelling.draft, summary_part.name, name));
        tc_json_take_string(category, "goal",
                            tc_view_use_part(model, retelling.draft, goal_part.name, name));
    }
    return true;
}

bool tc_retell_release(const TcReteller *reteller, const TcEntry *entry, const GPtrArray *stories,
                       cJSON *view, GError **error)
{
    g_auto(TcRetelling) retelling = {0};
    if (!recall(reteller, entry, stories, &retelling, error))
        return false;
    if (!reteller->prompter.model && !retelling.draft && !retelling.is_due)
        return true;
    g_auto(Assignment) assignment = assignment_new(reteller, "text/model-release.txt");
    g_autoptr(GPtrArray) standing = tc_stories_standing(stories);
    g_autoptr(GPtrArray) ranked = tc_stories_ranked(standing);
    guint most =
        CLAMP(assignment.commission->evidence->room / MIN_STORY_BYTES, 1, MAX_RELEASE_STORIES);
    for (guint i = 0; i < ranked->len && assignment.items->len < most; i++) {
        const TcStory *story = ranked->pdata[i];
        if (!story->housekeeping)
            add_item(&assignment, story, NULL, 1);
    }
    if (assignment.items->len > 0)
        tc_commission_add(assignment.commission, &introduction_part, NULL);
    /* A changelog repeats the page's introduction, though it may have read other facts. */
    bool may_ask = !retelling.draft || reteller->publication->config->rewrite || retelling.is_due;
    if (!renew(reteller, &assignment, may_ask, &retelling, error))
        return false;
    retelling.is_due &= may_ask;
    cJSON *model = tc_view_retelling(view, &retelling);
    tc_json_take_string(model, "introduction",
                        tc_view_use_part(model, retelling.draft, introduction_part.name, NULL));
    return true;
}
