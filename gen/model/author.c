#include "model/author.h"
#include "base/text.h"
#include "model/judge.h"
#include "model/literals.h"
#include <string.h>

enum {
    REQUESTS_FOR_A_ROUND = 2, /* the writer's and the judge's */
    ROUNDS = 2,
    MAX_SENTENCE_CHARS = 600,
    TOKENS_FOR_A_SENTENCE = 80,
};

static void clear_part(void *part)
{
    g_free(((TcAnswerPart *)part)->topic);
}

TcCommission *tc_commission_new(const char *template, int budget)
{
    TcCommission commission = {template, cJSON_CreateObject(),
                               g_array_new(false, false, sizeof(TcAnswerPart)),
                               .evidence = tc_evidence_new(budget)};
    g_array_set_clear_func(commission.parts, clear_part);
    return g_memdup2(&commission, sizeof commission);
}

void tc_commission_free(TcCommission *commission)
{
    cJSON_Delete(commission->view);
    g_array_unref(commission->parts);
    tc_evidence_free(commission->evidence);
    g_free(commission);
}

static const TcAnswerPart *part_at(const TcCommission *commission, guint index)
{
    return &g_array_index(commission->parts, TcAnswerPart, index);
}

void tc_commission_add(TcCommission *commission, const TcAnswerPart *part, const char *topic)
{
    TcAnswerPart copy = *part;
    copy.topic = g_strdup(topic);
    copy.number = topic != NULL;
    for (guint i = 0; topic && i < commission->parts->len; i++)
        copy.number += g_str_equal(part_at(commission, i)->name, part->name);
    g_array_append_val(commission->parts, copy);
}

int tc_author_capacity(int requests)
{
    return MAX(requests / (REQUESTS_FOR_A_ROUND * ROUNDS), requests >= REQUESTS_FOR_A_ROUND);
}

static char *key_of(const TcAnswerPart *part)
{
    return part->number ? g_strdup_printf("%s_%d", part->name, part->number) : g_strdup(part->name);
}

/* One answer of the writer's, on its way through the checks. */
typedef struct {
    GPtrArray *parts; /* for each TcAnswerPart, a GPtrArray of its TcClaims */
    TcJudgement judgement;
} Round;

static void clear_round(Round *round)
{
    g_clear_pointer(&round->parts, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Round, clear_round)

/* A model can put back what was cleaned and masked, by a JSON escape or by invention. */
static char *tidy(const TcAnswerPart *part, const char *raw)
{
    g_autofree char *text = tc_text_safe_line(raw, -1);
    size_t length = strlen(text);
    if (length > 0 && part->shape == TC_PART_PHRASE && text[length - 1] == '.')
        text[length - 1] = '\0';
    bool lacks_stop = length > 0 && part->shape != TC_PART_PHRASE &&
                      (g_ascii_isalnum(text[length - 1]) || text[length - 1] == '`');
    return g_strconcat(text, lacks_stop ? "." : "", NULL);
}

static TcClaim *check(const TcPrompter *prompter, const TcCommission *commission,
                      const TcAnswerPart *part, const char *text)
{
    g_autofree char *shown = tc_text_shorten(text, MAX_SENTENCE_CHARS);
    TcClaim *claim = tc_claim_new(part->name, part->topic, shown);
    if (!g_str_equal(shown, text) || (int)tc_text_count_words(text) > part->max_words)
        claim->fault = g_strdup_printf("it has more than %d words", part->max_words);
    else
        claim->fault = tc_literals_fault(prompter->checks, commission->evidence,
                                         part->shape == TC_PART_PATTER ? NULL : part->topic, text);
    if (commission->can_be_said && !commission->can_be_said(shown))
        tc_claim_refuse(claim, "it holds more code than can be said aloud");
    return claim;
}

static GPtrArray *read_part(const TcPrompter *prompter, const TcCommission *commission,
                            const TcAnswerPart *part, const cJSON *answer, GHashTable *said)
{
    GPtrArray *claims = g_ptr_array_new_with_free_func(tc_claim_free);
    g_autofree char *key = key_of(part);
    const cJSON *value = tc_json_get(answer, key);
    bool is_list = cJSON_IsArray(value);
    for (const cJSON *item = is_list ? value->child : value; item && (int)claims->len < part->most;
         item = is_list ? item->next : NULL) {
        g_autofree char *text =
            tidy(part, cJSON_IsString(item) ? item->valuestring : tc_json_string(item, "text", ""));
        if (*text && g_hash_table_add(said, g_strdup(text)))
            g_ptr_array_add(claims, check(prompter, commission, part, text));
    }
    return claims;
}

static void clear_paragraph(void *paragraph)
{
    g_ptr_array_unref(((TcParagraph *)paragraph)->claims);
}

/* The judge also reads the sentences that have failed already, since others may lean on them. */
static void add_paragraphs(GArray *paragraphs, const TcAnswerPart *part, const GPtrArray *claims)
{
    TcParagraph paragraph = {0};
    for (guint i = 0; i < claims->len; i++) {
        if (i == 0 || part->shape == TC_PART_LIST) {
            paragraph = (TcParagraph){g_ptr_array_new(), part->shape == TC_PART_PATTER};
            g_array_append_val(paragraphs, paragraph);
        }
        g_ptr_array_add(paragraph.claims, claims->pdata[i]);
    }
}

static guint count_sound(const GPtrArray *claims)
{
    guint count = 0;
    for (guint i = 0; i < claims->len; i++)
        count += !((const TcClaim *)claims->pdata[i])->fault;
    return count;
}

static guint count_all(const Round *round, bool only_sound)
{
    guint count = 0;
    for (guint i = 0; i < round->parts->len; i++) {
        const GPtrArray *claims = round->parts->pdata[i];
        count += only_sound ? count_sound(claims) : claims->len;
    }
    return count;
}

static bool verify(const TcPrompter *prompter, const TcCommission *commission, const cJSON *answer,
                   Round *round, GError **error)
{
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) paragraphs = g_array_new(false, false, sizeof(TcParagraph));
    g_array_set_clear_func(paragraphs, clear_paragraph);
    round->parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < commission->parts->len; i++) {
        const TcAnswerPart *part = part_at(commission, i);
        GPtrArray *claims = read_part(prompter, commission, part, answer, said);
        g_ptr_array_add(round->parts, claims);
        add_paragraphs(paragraphs, part, claims);
    }
    round->judgement = TC_JUDGE_BELIEVED;
    return count_all(round, true) == 0 ||
           tc_judge(prompter, commission->evidence, paragraphs, &round->judgement, error);
}

static void refuse_all(const GPtrArray *claims, const char *reason)
{
    for (guint i = 0; i < claims->len; i++)
        tc_claim_refuse(claims->pdata[i], "%s", reason);
}

/* What is left must read as a whole: nothing leans on a gap, and no paragraph is mostly gaps. */
static void close_gaps(const TcCommission *commission, const Round *round)
{
    bool is_whole = true;
    for (guint i = 0; i < round->parts->len; i++) {
        const GPtrArray *claims = round->parts->pdata[i];
        const TcAnswerPart *part = part_at(commission, i);
        for (guint j = 1; part->shape != TC_PART_LIST && j < claims->len; j++) {
            TcClaim *claim = claims->pdata[j];
            if (claim->leans && ((const TcClaim *)claims->pdata[j - 1])->fault)
                tc_claim_refuse(claim, "it leans on a sentence that was dropped");
        }
        if (part->shape != TC_PART_LIST && count_sound(claims) * 2 < claims->len)
            refuse_all(claims, "it passed, but most of its paragraph did not");
        is_whole &= !part->is_required || count_sound(claims) > 0;
    }
    for (guint i = 0; !is_whole && i < round->parts->len; i++)
        refuse_all(round->parts->pdata[i], "it passed, but the main part did not");
}

static TcDraft *draft_of(const Round *round)
{
    TcDraft *draft = tc_draft_new();
    for (guint i = 0; i < round->parts->len; i++) {
        GPtrArray *claims = round->parts->pdata[i];
        while (claims->len > 0) {
            TcClaim *claim = g_ptr_array_steal_index(claims, 0);
            g_ptr_array_add(claim->fault ? draft->dropped : draft->kept, claim);
        }
    }
    draft->dropped_count = (int)draft->dropped->len;
    return draft;
}

/* The view of the prompts, and the schema and length of the answer. */
static cJSON *describe(const TcCommission *commission, cJSON *schema, int *max_tokens)
{
    cJSON *view = cJSON_Duplicate(commission->view, true);
    tc_prompt_add_pieces(view, commission->evidence->pieces);
    cJSON *parts = cJSON_AddArrayToObject(view, "parts");
    for (guint i = 0; i < commission->parts->len; i++) {
        const TcAnswerPart *part = part_at(commission, i);
        g_autofree char *key = key_of(part);
        tc_chat_require_strings(schema, key);
        *max_tokens += (part->most + 1) * TOKENS_FOR_A_SENTENCE;
        cJSON *item = tc_json_append_object(parts);
        tc_json_set_string(item, "key", key);
        tc_json_set_number(item, "most", part->most);
        tc_json_set_number(item, "max_words", part->max_words);
        tc_prompt_quote(item, "topic", part->topic);
    }
    return view;
}

static char *tell_faults(const TcPrompter *prompter, const Round *round, GError **error)
{
    g_autoptr(cJSON) view = cJSON_CreateObject();
    cJSON *faults = cJSON_AddArrayToObject(view, "faults");
    for (guint i = 0; i < round->parts->len; i++) {
        const GPtrArray *claims = round->parts->pdata[i];
        for (guint j = 0; j < claims->len; j++) {
            const TcClaim *claim = claims->pdata[j];
            cJSON *item = claim->fault ? tc_json_append_object(faults) : NULL;
            if (item) {
                tc_prompt_quote(item, "sentence", claim->text);
                tc_prompt_quote(item, "fault", claim->fault);
            }
        }
    }
    return tc_prompt_render(prompter, "text/model-mend.txt", view, error);
}

static bool mend(const TcPrompter *prompter, const TcCommission *commission, TcQuestion question,
                 const cJSON *answer, const Round *first, Round *second, GError **error)
{
    if (first->judgement != TC_JUDGE_BELIEVED ||
        count_all(first, true) == count_all(first, false) ||
        tc_model_allowance(prompter->model) < REQUESTS_FOR_A_ROUND)
        return true;
    g_autofree char *earlier = tc_json_print(answer);
    g_autofree char *faults = tell_faults(prompter, first, error);
    if (!faults)
        return false;
    question.earlier_answer = earlier;
    question.faults = faults;
    g_autoptr(cJSON) mended = tc_model_ask(prompter->model, &question);
    return !mended || verify(prompter, commission, mended, second, error);
}

/* A judge that is found out in the second round was no better in the first. */
static const Round *choose(const TcCommission *commission, const Round *first, const Round *second)
{
    close_gaps(commission, first);
    if (second->judgement == TC_JUDGE_SILENT)
        return first;
    close_gaps(commission, second);
    bool is_worse = second->judgement == TC_JUDGE_BELIEVED && count_all(second, true) == 0;
    return is_worse ? first : second;
}

bool tc_author_write(const TcPrompter *prompter, const TcCommission *commission, TcDraft **draft,
                     GError **error)
{
    *draft = NULL;
    if (tc_model_allowance(prompter->model) < REQUESTS_FOR_A_ROUND)
        return true;
    g_autoptr(cJSON) schema = tc_chat_object_schema();
    TcQuestion question = {.schema = schema};
    g_autoptr(cJSON) view = describe(commission, schema, &question.max_tokens);
    g_autofree char *task = tc_prompt_render(prompter, commission->template, view, error);
    g_autofree char *form =
        task ? tc_prompt_render(prompter, "text/model-answer.txt", view, error) : NULL;
    g_autofree char *material =
        form ? tc_prompt_render(prompter, "text/model-pieces.txt", view, error) : NULL;
    if (!material)
        return false;
    g_autofree char *instructions = g_strconcat(task, "\n", form, NULL);
    question.instructions = instructions;
    question.material = material;
    g_autoptr(cJSON) answer = tc_model_ask(prompter->model, &question);
    if (!answer)
        return true;

    g_auto(Round) first = {0};
    g_auto(Round) second = {0};
    if (!verify(prompter, commission, answer, &first, error) ||
        !mend(prompter, commission, question, answer, &first, &second, error))
        return false;
    if (first.judgement != TC_JUDGE_SILENT)
        *draft = draft_of(choose(commission, &first, &second));
    return true;
}
