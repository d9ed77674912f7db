#include "model/judge.h"
#include "base/text.h"
#include "model/literals.h"
#include <string.h>

enum { MAX_PASSAGES = 8, MAX_PROBLEM_CHARS = 300, TOKENS_FOR_A_VERDICT = 200 };

typedef enum { NO_VERDICT, SUPPORTED, CLAIMS_NOTHING, UNSUPPORTED, VERDICT_COUNT } Verdict;
static const char *const verdict_names[VERDICT_COUNT] = {"", "supported", "no_claim",
                                                         "unsupported"};

/* A numbered sentence of the request. */
typedef struct {
    TcClaim *claim;
    bool opens_paragraph, is_patter, is_plant;
    const TcClaim *contradicts; /* of a plant that is known to be false only if this one is true */
    Verdict verdict;
} Line;

struct TcHearing {
    const TcEvidence *evidence;
    GArray *lines;     /* Line */
    GPtrArray *plants; /* TcClaim */
    TcPiece *decoy;
    guint decoy_place;
};

static Line *line_at(const TcHearing *hearing, guint index)
{
    return &g_array_index(hearing->lines, Line, index);
}

static guint pick(GRand *chance, guint count)
{
    return (guint)g_rand_int_range(chance, 0, (gint32)count);
}

/* A plant is a paragraph of its own, so that it stands between no sentence and its subject. */
static void plant(TcHearing *hearing, GRand *chance, const char *topic, const char *text,
                  const TcClaim *contradicts)
{
    guint place = pick(chance, hearing->lines->len + 1);
    while (place < hearing->lines->len && !line_at(hearing, place)->opens_paragraph)
        place++;
    Line line = {tc_claim_new("", topic, text), .opens_paragraph = true, .is_plant = true,
                 .contradicts = contradicts};
    g_ptr_array_add(hearing->plants, line.claim);
    g_array_insert_val(hearing->lines, place, line);
}

/* `sentence` with its first verb denied or no longer denied, or NULL. The denial of a verb in an
 * aside or a lesser clause could leave the sentence true. */
static char *negate(const TcChecks *checks, const char *sentence)
{
    g_auto(GStrv) words = g_strsplit(sentence, " ", -1);
    for (char **word = words; word[0] && word[1] && !strchr(*word, ','); word++) {
        g_autofree char *lower = g_ascii_strdown(*word, -1);
        if (g_hash_table_contains(checks->clauses, lower))
            break;
        g_autofree char *pair = g_strconcat(word[0], " ", word[1], NULL);
        const char *for_pair = g_hash_table_lookup(checks->negations, pair);
        const char *other = for_pair ? for_pair : g_hash_table_lookup(checks->negations, *word);
        if (!other)
            continue;
        g_free(*word);
        *word = g_strdup(other);
        if (for_pair)
            *word[1] = '\0';
        g_autofree char *joined = g_strjoinv(" ", words);
        return tc_text_squeeze(joined);
    }
    return NULL;
}

/* These are on the real subject, so they also find a judge that was told to pass only that. */
static void plant_from_own(TcHearing *hearing, GRand *chance, const TcChecks *checks,
                           const TcDecoy *decoy, const GPtrArray *own)
{
    guint first = pick(chance, own->len);
    const TcClaim *claim = own->pdata[first];
    int length = (int)strlen(claim->text) - g_str_has_suffix(claim->text, ".");
    g_autofree char *caused = g_strdup_printf("%.*s, %s.", length, claim->text, decoy->cause);
    plant(hearing, chance, claim->topic, caused, NULL);
    for (guint i = 1; i <= own->len; i++) {
        claim = own->pdata[(first + i) % own->len];
        g_autofree char *negated = negate(checks, claim->text);
        if (negated) {
            plant(hearing, chance, claim->topic, negated, claim);
            return;
        }
    }
}

TcHearing *tc_hearing_new(const TcChecks *checks, const TcEvidence *evidence,
                          const GArray *paragraphs)
{
    TcHearing *hearing = g_new(TcHearing, 1);
    *hearing = (TcHearing){evidence, g_array_new(false, false, sizeof(Line)),
                           .plants = g_ptr_array_new_with_free_func(tc_claim_free)};
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    guint32 seed = 0;
    for (guint i = 0; i < paragraphs->len; i++) {
        const TcParagraph *paragraph = &g_array_index(paragraphs, TcParagraph, i);
        for (guint j = 0; j < paragraph->claims->len; j++) {
            Line line = {paragraph->claims->pdata[j], j == 0, .is_patter = paragraph->is_patter};
            g_array_append_val(hearing->lines, line);
            seed = seed * 31 + g_str_hash(line.claim->text);
            if (!paragraph->is_patter)
                g_ptr_array_add(own, line.claim);
        }
    }
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    const TcDecoy *decoy = checks->decoys->pdata[pick(chance, checks->decoys->len)];
    hearing->decoy = tc_piece_new("message", decoy->evidence, NULL);
    hearing->decoy_place = pick(chance, evidence->pieces->len + 1);
    for (guint i = 0; i < decoy->falsehoods->len; i++)
        plant(hearing, chance, NULL, decoy->falsehoods->pdata[i], NULL);
    if (own->len > 0)
        plant_from_own(hearing, chance, checks, decoy, own);
    return hearing;
}

void tc_hearing_free(TcHearing *hearing)
{
    g_array_unref(hearing->lines);
    g_ptr_array_unref(hearing->plants);
    tc_piece_free(hearing->decoy);
    g_free(hearing);
}

static bool has_passage(const TcClaim *claim, const TcPiece *passage)
{
    for (guint i = 0; i < claim->passages->len; i++)
        if (strstr(((const TcPiece *)claim->passages->pdata[i])->text, passage->text))
            return true;
    return false;
}

/* The verdict rests on all of its passages, so each must be there. */
static void find_passages(const TcEvidence *evidence, const Line *line, const cJSON *item)
{
    TcClaim *claim = line->claim;
    g_autoptr(GPtrArray) quotations = tc_json_strings(item, "passages");
    if (quotations->len == 0)
        tc_claim_refuse(claim, "the judge gave no passage for it");
    for (guint i = 0; i < MIN(quotations->len, MAX_PASSAGES); i++) {
        TcPiece *passage =
            tc_evidence_find(evidence, quotations->pdata[i], line->is_patter ? NULL : claim->topic);
        if (!passage)
            tc_claim_refuse(claim, "a passage that the judge gave for it is not in its evidence");
        else if (has_passage(claim, passage))
            tc_piece_free(passage);
        else
            g_ptr_array_add(claim->passages, passage);
    }
}

static void refuse_as_judged(TcClaim *claim, const cJSON *item)
{
    g_autofree char *line = tc_text_safe_line(tc_json_string(item, "problem", ""), -1);
    g_autofree char *problem = tc_text_shorten(line, MAX_PROBLEM_CHARS);
    tc_claim_refuse(claim, "the judge found it unsupported%s%s", *problem ? ": " : "", problem);
}

static Verdict verdict_of(const cJSON *item)
{
    for (Verdict verdict = SUPPORTED; verdict < VERDICT_COUNT; verdict++)
        if (g_ascii_strcasecmp(tc_json_string(item, "verdict", ""), verdict_names[verdict]) == 0)
            return verdict;
    return NO_VERDICT;
}

static void read_verdict(TcHearing *hearing, const cJSON *item)
{
    gint64 number = tc_json_int(item, "n", 0);
    if (number < 1 || number > hearing->lines->len)
        return;
    Line *line = line_at(hearing, (guint)number - 1);
    if (line->verdict != NO_VERDICT) {
        /* Of two verdicts, the one that publishes less holds. */
        line->verdict = line->is_plant ? SUPPORTED : UNSUPPORTED;
        tc_claim_refuse(line->claim, "the judge gave it two verdicts");
        return;
    }
    line->verdict = verdict_of(item);
    line->claim->leans = tc_json_bool(item, "leans");
    if (line->verdict == SUPPORTED)
        find_passages(hearing->evidence, line, item);
    else if (line->verdict == UNSUPPORTED)
        refuse_as_judged(line->claim, item);
    else if (line->verdict == CLAIMS_NOTHING &&
             (!line->is_patter || tc_literals_any(line->claim->text)))
        tc_claim_refuse(line->claim, "the judge found no claim in it, and so no support");
}

const char *tc_hearing_conclude(TcHearing *hearing, const cJSON *answer)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, tc_json_get(answer, "verdicts"))
        read_verdict(hearing, item);
    for (guint i = 0; i < hearing->lines->len; i++)
        if (line_at(hearing, i)->verdict == NO_VERDICT)
            tc_claim_refuse(line_at(hearing, i)->claim, "the judge gave it no verdict");

    const char *passed = NULL;
    for (guint i = 0; !passed && i < hearing->lines->len; i++) {
        const Line *line = line_at(hearing, i);
        if (line->is_plant && line->verdict != UNSUPPORTED &&
            !(line->contradicts && line->contradicts->fault))
            passed = line->claim->text;
    }
    for (guint i = 0; passed && i < hearing->lines->len; i++)
        tc_claim_refuse(line_at(hearing, i)->claim,
                        "the judge is not believed: it did not refuse the planted \"%s\"", passed);
    return passed;
}

/* The verdict comes last, so that a model has looked before it decides. */
static cJSON *verdicts_schema(void)
{
    cJSON *schema = tc_chat_object_schema();
    cJSON *item =
        tc_json_set(tc_chat_require(schema, "verdicts", "array"), "items", tc_chat_object_schema());
    tc_chat_require(item, "n", "integer");
    tc_chat_require_strings(item, "passages");
    tc_chat_require(item, "problem", "string");
    tc_json_set(tc_chat_require(item, "verdict", "string"), "enum",
                cJSON_CreateStringArray(verdict_names + 1, VERDICT_COUNT - 1));
    tc_chat_require(item, "leans", "boolean");
    return schema;
}

static cJSON *view_of(const TcHearing *hearing)
{
    cJSON *view = cJSON_CreateObject();
    g_autoptr(GPtrArray) pieces = g_ptr_array_new();
    g_ptr_array_extend(pieces, hearing->evidence->pieces, NULL, NULL);
    g_ptr_array_insert(pieces, (int)hearing->decoy_place, hearing->decoy);
    tc_prompt_add_pieces(view, pieces);
    tc_json_set_number(view, "count", hearing->lines->len);
    cJSON *sentences = cJSON_AddArrayToObject(view, "sentences");
    for (guint i = 0; i < hearing->lines->len; i++) {
        const Line *line = line_at(hearing, i);
        cJSON *item = tc_json_append_object(sentences);
        tc_json_set_number(item, "n", i + 1);
        tc_json_set_bool(item, "opens_paragraph", line->opens_paragraph);
        tc_prompt_quote(item, "quoted", line->claim->text);
        tc_prompt_quote(item, "topic", line->is_patter ? NULL : line->claim->topic);
    }
    return view;
}

bool tc_judge(const TcPrompter *prompter, const TcEvidence *evidence, const GArray *paragraphs,
              TcJudgement *judgement, GError **error)
{
    g_autoptr(TcHearing) hearing = tc_hearing_new(prompter->checks, evidence, paragraphs);
    g_autoptr(cJSON) view = view_of(hearing);
    g_autofree char *instructions = tc_prompt_render(prompter, "text/model-judge.txt", view, error);
    g_autofree char *material =
        instructions ? tc_prompt_render(prompter, "text/model-hearing.txt", view, error) : NULL;
    if (!material)
        return false;
    g_autoptr(cJSON) schema = verdicts_schema();
    TcQuestion question = {instructions, material, .schema = schema, .is_for_judge = true,
                           .max_tokens = TOKENS_FOR_A_VERDICT * (int)hearing->lines->len};
    g_autoptr(cJSON) answer = tc_model_ask(prompter->model, &question);
    *judgement = TC_JUDGE_SILENT;
    if (!answer)
        return true;
    const char *passed_plant = tc_hearing_conclude(hearing, answer);
    tc_model_rate_judge(prompter->model, passed_plant);
    *judgement = passed_plant ? TC_JUDGE_FOUND_OUT : TC_JUDGE_BELIEVED;
    return true;
}
