#include "writer/retell_periods.h"
#include "base/text.h"
#include "plan/mention.h"
#include "writer/retelling.h"
#include "writer/stories.h"

#define MAX_SPOKEN_SENTENCES 5
/* Fewer are the scrap of an account, and the author's own words tell more. */
#define MIN_SPOKEN_WORDS 12
#define MAX_CATEGORY_STORIES 6

static const TcDraftPart title_parts[] = {{"title", 1, 12, .is_phrase = true, .is_required = true},
                                          {0}};
static const TcDraftForm title_form = {"text/model-episode.txt", title_parts, .least = 1};

static const TcDraftPart category_parts[] = {
    {"summary", 2, 45, .is_required = true}, {"goal", 1, 12, .is_phrase = true}, {0}};
static const TcDraftForm category_form = {"text/model-category.txt", category_parts, .least = 1,
                                          .example = "text/model-category-example.txt"};

/* One piece: a story's title and the sentence that best stands beside it. */
static bool add_story(TcWriter *writer, cJSON *evidence, const char *sha, int *budget,
                      GError **error)
{
    g_autoptr(TcStory) story = tc_writer_story(writer, sha, error);
    if (!story)
        return false;
    g_autofree char *source =
        story->pr ? g_strdup_printf("#%d", story->pr) : g_strdup_printf("%.7s", sha);
    g_autofree char *blurb = tc_story_blurb(story);
    g_autofree char *text = g_strjoin(". ", story->title, blurb, NULL);
    tc_evidence_add(evidence, source, text, budget);
    return true;
}

/* The host has just said the title, so a sentence that rests on it alone would only repeat it. */
static bool is_worth_saying(const cJSON *sentence)
{
    const cJSON *cites = tc_json_get(sentence, "cites");
    bool only_title = cJSON_GetArraySize(cites) == 1 && cites->child->valueint == 1;
    return !only_title && !g_str_equal(tc_json_string(sentence, "part", ""), "key_points");
}

/* A story is told in the words that the model wrote for its page, up to one that cannot be said. */
static bool retell_story(TcWriter *writer, cJSON *view, cJSON *item, GError **error)
{
    const TcEntry *entry = tc_catalog_find(writer->publication->catalog, TC_PAGE_COMMIT,
                                           tc_json_string(item, "sha", ""));
    g_autoptr(cJSON) record = NULL;
    if (!tc_retelling_read(writer->reteller, entry, &record, error))
        return false;
    g_autoptr(GString) told = g_string_new(NULL);
    g_autoptr(GPtrArray) spoken = g_ptr_array_new();
    cJSON *sentence = NULL;
    cJSON_ArrayForEach (sentence, tc_json_get(record, "sentences")) {
        const char *text = tc_json_string(sentence, "text", "");
        if (!is_worth_saying(sentence))
            continue;
        if (!tc_is_speakable(text) || spoken->len == MAX_SPOKEN_SENTENCES)
            break;
        g_string_append_printf(told, "%s%s", told->len ? " " : "", text);
        g_ptr_array_add(spoken, sentence);
    }
    if (tc_text_count_words(told->str) < MIN_SPOKEN_WORDS)
        return true;
    for (guint i = 0; i < spoken->len; i++)
        tc_view_add_sentence(view, record, spoken->pdata[i]);
    tc_json_set_string(item, "retold", told->str);
    tc_json_set_bool(item, "quote", false);
    tc_json_set_bool(item, "further", false);
    return true;
}

static bool retell_title(TcWriter *writer, const TcEntry *entry, cJSON *view, GError **error)
{
    const char *lead = tc_json_string(tc_json_get(view, "lead"), "sha", "");
    const TcEntry *lead_entry = tc_catalog_find(writer->publication->catalog, TC_PAGE_COMMIT, lead);
    if (!lead_entry || !lead_entry->retold)
        return true;
    int budget = writer->publication->config->model.budget;
    g_autoptr(cJSON) evidence = cJSON_CreateArray();
    g_autoptr(cJSON) stored = NULL;
    g_auto(TcRetelling) retelling = {0};
    if (!add_story(writer, evidence, lead, &budget, error) ||
        !tc_retelling_read(writer->reteller, entry, &stored, error) ||
        !tc_retelling_get(writer->reteller, &title_form, evidence,
                          tc_record_if_current(stored, evidence), true, &retelling, error))
        return false;
    if (!retelling.record)
        return true;
    cJSON *model = tc_view_retelling(view);
    cJSON *record = tc_json_set(model, "record", g_steal_pointer(&retelling.record));
    g_autofree char *title = tc_record_text(record, "title");
    tc_json_set_bool(record, "title", title != NULL);
    if (!title)
        return true;
    tc_view_add_sentences(view, record);
    tc_json_set_string(model, "headline", title);
    return tc_writer_add_line(writer, model, "episode_title", "text/model-episode-title.txt",
                              error);
}

bool tc_retell_episode(TcWriter *writer, const TcEntry *entry, cJSON *view, GError **error)
{
    if (!retell_title(writer, entry, view, error))
        return false;
    cJSON *item = NULL;
    cJSON_ArrayForEach (item, tc_json_get(tc_json_get(view, "features"), "items"))
        if (!retell_story(writer, view, item, error))
            return false;
    cJSON *model = tc_json_get(view, "model");
    if (model && !tc_json_get(model, "record"))
        cJSON_AddObjectToObject(model, "record");
    return true;
}

static bool retell_category(TcWriter *writer, const cJSON *stored, cJSON *view, cJSON *category,
                            GError **error)
{
    const char *name = tc_json_string(category, "name", NULL);
    int budget = writer->publication->config->model.budget;
    g_autoptr(cJSON) evidence = cJSON_CreateArray();
    g_autoptr(GPtrArray) hashes = tc_json_strings(category, "commits");
    for (guint i = 0; i < MIN(hashes->len, MAX_CATEGORY_STORIES); i++)
        if (!add_story(writer, evidence, hashes->pdata[i], &budget, error))
            return false;
    g_auto(TcRetelling) retelling = {0};
    if (!tc_retelling_get(writer->reteller, &category_form, evidence,
                          tc_record_if_current(tc_json_get(stored, name), evidence), true,
                          &retelling, error))
        return false;
    cJSON *model = tc_view_retelling(view);
    if (retelling.is_due)
        tc_json_set_bool(model, "is_due", true);
    if (!retelling.record)
        return true;
    tc_json_take_string(category, "summary", tc_record_text(retelling.record, "summary"));
    tc_json_take_string(category, "goal", tc_record_text(retelling.record, "goal"));
    tc_view_add_sentences(view, retelling.record);
    if (!tc_json_get(model, "record"))
        tc_json_set(model, "record", cJSON_Parse("{\"categories\": {}}"));
    tc_json_set(tc_json_get(tc_json_get(model, "record"), "categories"), name,
                g_steal_pointer(&retelling.record));
    return true;
}

bool tc_retell_report(TcWriter *writer, const TcEntry *entry, cJSON *view, GError **error)
{
    g_autoptr(cJSON) stored = NULL;
    if (!tc_retelling_read(writer->reteller, entry, &stored, error))
        return false;
    if (!writer->model && tc_entry_lacks_model(entry))
        tc_json_set_bool(tc_view_retelling(view), "is_due", true);
    if (!writer->model && !stored)
        return true;
    cJSON *category = NULL;
    cJSON_ArrayForEach (category, tc_json_get(view, "categories")) {
        /* Other has no name, and its commits nothing in common. */
        if (tc_json_string(category, "name", NULL) &&
            !retell_category(writer, tc_json_get(stored, "categories"), view, category, error))
            return false;
    }
    return true;
}
