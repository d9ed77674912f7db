#include "model/draft.h"
#include "base/pattern.h"
#include "base/text.h"
#include "model/checker.h"
#include <string.h>

#define MAX_CITES 3
#define MIN_WORDS 3
/* Of the sentences that a part has beyond those asked for, this many are looked at. */
#define MAX_SPARE_SENTENCES 4
#define TOKENS_FOR_A_SENTENCE 90

/* The last sentence end or line end that fits, else the last space. */
static size_t piece_length(const char *text)
{
    size_t length = strnlen(text, TC_MAX_PIECE_BYTES + 1);
    if (length <= TC_MAX_PIECE_BYTES)
        return length;
    static const char *const ends[] = {"\n", ". ", " "};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        const char *end = g_strrstr_len(text + 1, TC_MAX_PIECE_BYTES - 1, ends[i]);
        if (end)
            return end + 1 - text;
    }
    return g_utf8_find_prev_char(text, text + TC_MAX_PIECE_BYTES + 1) - text;
}

void tc_evidence_add(cJSON *evidence, const char *source, const char *text, int *budget)
{
    for (size_t length; text && *text; text += length) {
        length = piece_length(text);
        if ((int)length > *budget) {
            *budget = 0;
            return;
        }
        g_autofree char *piece = g_strchomp(g_strndup(text, length));
        if (!*piece)
            continue;
        *budget -= (int)length;
        cJSON *item = tc_json_append_object(evidence);
        tc_json_set_number(item, "n", cJSON_GetArraySize(evidence));
        tc_json_set_string(item, "source", source);
        tc_json_set_string(item, "text", piece + (*piece == ' ' && !strchr(piece, '\n')));
    }
}

static cJSON *object_schema(void)
{
    return cJSON_Parse("{\"type\": \"object\", \"additionalProperties\": false, \"required\": [],"
                       "\"properties\": {}}");
}

static cJSON *add_property(cJSON *schema, const char *name, const char *type)
{
    cJSON_AddItemToArray(tc_json_get(schema, "required"), cJSON_CreateString(name));
    cJSON *property = cJSON_AddObjectToObject(tc_json_get(schema, "properties"), name);
    tc_json_set_string(property, "type", type);
    return property;
}

/* The text comes first: asked for citations before it has written, a small model says [1]. */
static cJSON *sentence_schema(int pieces)
{
    cJSON *sentence = object_schema();
    add_property(sentence, "text", "string");
    cJSON *cites = add_property(sentence, "cites", "array");
    tc_json_set_number(cites, "minItems", 1);
    tc_json_set_number(cites, "maxItems", MAX_CITES);
    cJSON *number = cJSON_AddObjectToObject(cites, "items");
    tc_json_set_string(number, "type", "integer");
    tc_json_set_number(number, "minimum", 1);
    tc_json_set_number(number, "maximum", pieces);
    return sentence;
}

static cJSON *answer_schema(const TcDraftForm *form, int pieces)
{
    cJSON *schema = object_schema();
    for (const TcDraftPart *part = form->parts; part->name; part++) {
        cJSON *list = add_property(schema, part->name, "array");
        tc_json_set_number(list, "minItems", part->is_required);
        tc_json_set_number(list, "maxItems", part->most);
        tc_json_set(list, "items", sentence_schema(pieces));
    }
    return schema;
}

static cJSON *draft_new(void)
{
    return cJSON_Parse("{\"sentences\": [], \"evidence\": [], \"dropped\": []}");
}

static void drop(cJSON *draft, const char *part, const char *text, const char *reason)
{
    cJSON *item = tc_json_append_object(tc_json_get(draft, "dropped"));
    tc_json_set_string(item, "part", part);
    tc_json_take_string(item, "text", tc_text_shorten(text, TC_MAX_SENTENCE_BYTES));
    tc_json_set_string(item, "reason", reason);
}

bool tc_sentence_cites(const cJSON *sentence, const cJSON *piece)
{
    const cJSON *cites = tc_json_get(sentence, "cites");
    const cJSON *cite = NULL;
    cJSON_ArrayForEach (cite, cites)
        if (cJSON_IsNumber(cite) && cite->valuedouble == tc_json_number(piece, "n", 0))
            return true;
    return false;
}

/* The lines that a hunk leaves alone support nothing: models tell them as if they were new. */
static void append_support(GString *cited, const cJSON *piece)
{
    bool is_hunk = g_str_has_prefix(tc_json_string(piece, "source", ""), TC_DIFF_SOURCE);
    g_auto(GStrv) lines = g_strsplit(tc_json_string(piece, "text", ""), "\n", -1);
    for (char **line = lines; *line; line++)
        if (!is_hunk || strspn(*line, "+-@") > 0)
            g_string_append_printf(cited, "%s\n", *line);
}

/* The pieces that exist among those cited, in order: their numbers, and their text in `cited`. */
static cJSON *resolve_cites(const cJSON *sentence, const cJSON *evidence, GString *cited)
{
    cJSON *numbers = cJSON_CreateArray();
    const cJSON *piece = NULL;
    cJSON_ArrayForEach (piece, evidence) {
        int number = (int)tc_json_int(piece, "n", 0);
        if (tc_sentence_cites(sentence, piece) && cJSON_GetArraySize(numbers) < MAX_CITES) {
            cJSON_AddItemToArray(numbers, cJSON_CreateNumber(number));
            append_support(cited, piece);
        }
    }
    return numbers;
}

/* A model can put back what was cleaned and masked, by a JSON escape or by invention. */
static char *tidy_text(const TcDraftPart *part, const char *raw)
{
    g_autofree char *clean = tc_text_clean(raw, -1);
    g_autofree char *masked = tc_text_mask(clean);
    g_autofree char *text = tc_text_squeeze(masked);
    while (g_str_has_suffix(text, ".") || g_str_has_suffix(text, "!"))
        text[strlen(text) - 1] = '\0';
    /* A first word that is code keeps its case. */
    if (text[strspn(text, G_CSET_a_2_z)] == ' ')
        text[0] = g_ascii_toupper(text[0]);
    return g_strconcat(text, part->is_phrase || !*text ? "" : ".", NULL);
}

/* The checking of one part of an answer. */
typedef struct {
    const TcDrafter *drafter;
    const TcDraftPart *part;
    const cJSON *evidence;
    cJSON *draft;
    int kept;
    bool follows_a_drop;
} Review;

static char *fault_of(const Review *review, const char *text, const char *cited)
{
    const TcDrafter *drafter = review->drafter;
    const TcDraftPart *part = review->part;
    const char *project = tc_json_string(drafter->globals, "project", "");
    char *fault = tc_check_sentence(drafter->english, project, text, cited);
    const char *title = tc_json_string(review->evidence->child, "text", "");
    if (!fault && part->retells_title)
        fault = tc_check_against_title(drafter->english, text, title);
    if (fault)
        return fault;
    if (strstr(text, "@@") || g_str_has_suffix(text, ":.") || strstr(text, "; }"))
        return g_strdup("it is no sentence");
    int words = (int)tc_text_count_words(text);
    if (words < MIN_WORDS || words > part->max_words)
        return g_strdup_printf("it is too %s", words < MIN_WORDS ? "short" : "long");
    if (review->follows_a_drop && tc_check_points_back(drafter->english, text))
        return g_strdup("it refers to a sentence that was dropped");
    const cJSON *earlier = NULL;
    cJSON_ArrayForEach (earlier, tc_json_get(review->draft, "sentences"))
        if (!part->is_phrase &&
            tc_check_repeats(drafter->english, text, tc_json_string(earlier, "text", "")))
            return g_strdup("it repeats an earlier sentence");
    return NULL;
}

static void check_sentence(Review *review, const char *raw, const cJSON *item)
{
    g_autofree char *text = tidy_text(review->part, raw);
    if (!*text)
        return;
    g_autoptr(GString) cited = g_string_new(NULL);
    g_autoptr(cJSON) cites = resolve_cites(item, review->evidence, cited);
    g_autofree char *fault = fault_of(review, text, cited->str);
    review->follows_a_drop = fault != NULL;
    if (fault) {
        drop(review->draft, review->part->name, text, fault);
        return;
    }
    cJSON *sentence = tc_json_append_object(tc_json_get(review->draft, "sentences"));
    tc_json_set_string(sentence, "part", review->part->name);
    tc_json_set_string(sentence, "text", text);
    tc_json_set(sentence, "cites", g_steal_pointer(&cites));
    review->kept++;
}

/* Models put several sentences in one item, and each is judged alone. */
static void check_item(Review *review, const cJSON *item)
{
    static GRegex *slot;
    const GRegex *gap = tc_pattern_once(&slot, "(?<=[a-z0-9)`]{2}[.!])\\s+(?=[A-Z`])", G_REGEX_RAW);
    const TcDraftPart *part = review->part;
    const char *raw = cJSON_IsString(item) ? item->valuestring : tc_json_string(item, "text", "");
    g_auto(GStrv) sentences =
        g_regex_split_full(gap, raw, -1, 0, 0, part->is_phrase ? 1 : MAX_SPARE_SENTENCES, NULL);
    for (char **next = sentences; next && *next && review->kept < part->most; next++)
        check_sentence(review, *next, item);
}

static void keep_cited(cJSON *draft, const cJSON *evidence)
{
    const cJSON *piece = NULL;
    cJSON_ArrayForEach (piece, evidence) {
        bool cited = false;
        const cJSON *sentence = NULL;
        cJSON_ArrayForEach (sentence, tc_json_get(draft, "sentences"))
            cited |= tc_sentence_cites(sentence, piece);
        if (cited)
            cJSON_AddItemToArray(tc_json_get(draft, "evidence"), cJSON_Duplicate(piece, true));
    }
}

static cJSON *check_answer(const TcDrafter *drafter, const TcDraftForm *form, const cJSON *evidence,
                           const cJSON *answer)
{
    cJSON *draft = draft_new();
    bool is_whole = true;
    for (const TcDraftPart *part = form->parts; part->name; part++) {
        const cJSON *list = tc_json_get(answer, part->name);
        const cJSON *item = cJSON_IsArray(list) ? list->child : NULL;
        Review review = {drafter, part, evidence, draft, .kept = 0};
        for (int seen = 0;
             item && review.kept < part->most && seen < part->most + MAX_SPARE_SENTENCES;
             item = item->next, seen++)
            check_item(&review, item);
        is_whole &= review.kept > 0 || !part->is_required;
    }
    cJSON *sentences = tc_json_get(draft, "sentences");
    if (!is_whole || cJSON_GetArraySize(sentences) < form->least) {
        const cJSON *sentence = NULL;
        cJSON_ArrayForEach (sentence, sentences)
            drop(draft, tc_json_string(sentence, "part", ""), tc_json_string(sentence, "text", ""),
                 "it passed, but too little else did");
        tc_json_set(draft, "sentences", cJSON_CreateArray());
    }
    keep_cited(draft, evidence);
    return draft;
}

static cJSON *refuse_orders(const TcEnglish *english, const cJSON *evidence)
{
    const cJSON *piece = NULL;
    cJSON_ArrayForEach (piece, evidence) {
        g_autofree char *order = tc_check_orders(english, tc_json_string(piece, "text", ""));
        if (order) {
            cJSON *draft = draft_new();
            drop(draft, "evidence", order, "it may be an order to the model, which was not asked");
            return draft;
        }
    }
    return NULL;
}

bool tc_draft_ask(const TcDrafter *drafter, const TcDraftForm *form, const cJSON *evidence,
                  cJSON **draft, GError **error)
{
    *draft = evidence->child ? refuse_orders(drafter->english, evidence) : draft_new();
    if (*draft)
        return true;
    /* Others' text goes in a message of its own, as JSON strings that it cannot break out of. */
    g_autoptr(cJSON) view = cJSON_CreateObject();
    cJSON *pieces = tc_json_set(view, "evidence", cJSON_Duplicate(evidence, true));
    cJSON *piece = NULL;
    cJSON_ArrayForEach (piece, pieces)
        tc_json_take_string(piece, "quoted", tc_json_print(tc_json_get(piece, "text")));
    g_autoptr(GString) instructions = g_string_new(NULL);
    g_autoptr(GString) material = g_string_new(NULL);
    g_autoptr(GString) example = g_string_new(NULL);
    if (!tc_templates_render(drafter->templates, form->template, view, drafter->globals,
                             instructions, error) ||
        !tc_templates_render(drafter->templates, "text/model-pieces.txt", view, drafter->globals,
                             material, error) ||
        (form->example && !tc_templates_render(drafter->templates, form->example, view,
                                               drafter->globals, example, error)))
        return false;

    g_autoptr(cJSON) schema = answer_schema(form, cJSON_GetArraySize(evidence));
    TcQuestion question = {instructions->str, material->str, schema, .max_tokens = 0};
    char *last_break = strrchr(g_strchomp(example->str), '\n');
    if (last_break) {
        *last_break = '\0';
        question.example_evidence = example->str;
        question.example_answer = last_break + 1;
    }
    for (const TcDraftPart *part = form->parts; part->name; part++)
        question.max_tokens += (part->most + 1) * TOKENS_FOR_A_SENTENCE;
    g_autoptr(cJSON) answer = tc_model_ask(drafter->model, &question);
    *draft = answer ? check_answer(drafter, form, evidence, answer) : NULL;
    return true;
}
