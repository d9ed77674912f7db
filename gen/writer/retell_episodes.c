#include "base/text.h"
#include "record/reference.h"
#include "writer/assignment.h"
#include "writer/retell_periods.h"

enum {
    MAX_EPISODE_STORIES = 12,
    BYTES_FOR_A_STORY = 1000, /* a small budget means a small context, which must hold the script */
    MAX_COMPANIONS = 3,
    MIN_SPOKEN_WORDS = 12, /* fewer are the scrap of an account */
};

static const TcAnswerPart title_part = {"title", TC_PART_PHRASE, 1, .max_words = 14};
static const TcAnswerPart opening_part = {"opening", TC_PART_PATTER, 3, .max_words = 40};
static const TcAnswerPart transition_part = {"transition", TC_PART_PATTER, 1, .max_words = 20};
static const TcAnswerPart story_part = {"story", TC_PART_PARAGRAPH, 6, .max_words = 40};
static const TcAnswerPart brief_part = {"brief", TC_PART_PARAGRAPH, 2, .max_words = 40};
static const TcAnswerPart close_part = {"close", TC_PART_PATTER, 2, .max_words = 40};

static char *topic_of(const char *sha)
{
    return g_strndup(sha, TC_SHORT_HASH_DIGITS);
}

/* `part` is NULL for stories that the rules tell, which the opening may yet mention. */
static void assign_segments(TcAssignment *assignment, const GPtrArray *segments,
                            const TcAnswerPart *part, const GPtrArray *standing, int *room)
{
    for (guint i = 0; *room > 0 && i < segments->len; i++) {
        const TcSegment *segment = segments->pdata[i];
        if (!g_ptr_array_find((GPtrArray *)standing, segment->story, NULL))
            continue;
        --*room;
        g_autofree char *topic = topic_of(segment->story->sha);
        tc_assignment_add(assignment, segment->story, topic, part == &story_part ? 6 : 3);
        for (guint j = 0; j < MIN(segment->companions->len, MAX_COMPANIONS); j++)
            if (part == &story_part &&
                g_ptr_array_find((GPtrArray *)standing, segment->companions->pdata[j], NULL))
                tc_assignment_add(assignment, segment->companions->pdata[j], topic, 1);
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
    if (!tc_assignment_recall(reteller, entry, plan->stories, retelling, error))
        return false;
    if (!reteller->prompter.model && !retelling->draft)
        return true;
    g_auto(TcAssignment) assignment = tc_assignment_new(reteller, "text/model-episode.txt");
    TcCommission *commission = assignment.commission;
    commission->can_be_said = tc_is_speakable;
    g_autoptr(GPtrArray) standing = tc_stories_standing(plan->stories);
    int room = CLAMP(commission->evidence->room / BYTES_FOR_A_STORY, 1, MAX_EPISODE_STORIES);
    tc_commission_add(commission, &title_part, NULL);
    tc_commission_add(commission, &opening_part, NULL);
    assign_segments(&assignment, plan->warnings, NULL, standing, &room);
    assign_segments(&assignment, plan->features, &story_part, standing, &room);
    assign_segments(&assignment, plan->briefs, &brief_part, standing, &room);
    assign_segments(&assignment, plan->backstage, &story_part, standing, &room);
    tc_commission_add(commission, &close_part, NULL);
    if (assignment.items->len > 0 &&
        !tc_assignment_renew(reteller, &assignment, may_ask, retelling, error))
        return false;
    g_autoptr(GPtrArray) basis = tc_assignment_basis(reteller, &assignment);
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
    tc_json_set_bool(item, "second_quote", false);
}

/* A story that the episode's draft lacks is told in the words that the model wrote for its page. */
static bool borrow_from_page(const TcReteller *reteller, cJSON *model, cJSON *item, GError **error)
{
    const TcEntry *entry =
        tc_catalog_find(reteller->publication->catalog, TC_PAGE_COMMIT,
                        tc_json_string(item, "reference", tc_json_string(item, "sha", "")));
    g_auto(TcRetelling) page = {0};
    if (!tc_retelling_recall(reteller, entry, &page, error))
        return false;
    g_autofree char *text = page.draft ? tc_draft_text(page.draft, "deep_dive", NULL) : NULL;
    if (text && tc_text_count_words(text) >= MIN_SPOKEN_WORDS && tc_is_speakable(text))
        tell_as(item, tc_view_use_part(model, page.draft, "deep_dive", NULL));
    return true;
}

static bool retell_segments(const TcReteller *reteller, const TcDraft *draft, cJSON *model,
                            const cJSON *section, const TcAnswerPart *part, GError **error)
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

static bool retell_title(const TcReteller *reteller, const TcDraft *draft, const cJSON *view,
                         cJSON *model, GError **error)
{
    g_autofree char *headline = tc_view_use_part(model, draft, title_part.name, NULL);
    if (!headline)
        return true;
    tc_json_set_bool(tc_json_get(model, "record"), "title", true);
    tc_json_set_string(model, "headline", headline);
    const cJSON *release = cJSON_GetArrayItem(tc_json_get(view, "releases"), 0);
    if (release)
        tc_json_set(model, "release", cJSON_Duplicate(release, true));
    g_autofree char *title =
        tc_prompt_render(&reteller->prompter, "text/model-episode-title.txt", model, error);
    tc_json_take_string(model, "episode_title", title ? tc_text_squeeze(title) : NULL);
    return title != NULL;
}

static void retell_patter(const TcDraft *draft, cJSON *model, const TcAnswerPart *part)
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
    if (!retell_title(reteller, draft, view, model, error))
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
