/* A judge's reply, as a server's body and as the answer inside one. Its first line is also a
 * writer's sentence. Whatever is kept must rest on passages that are in the evidence. */
#include "fuzz.h"
#include "model/judge.h"
#include "model/literals.h"
#include <string.h>

#define MESSAGE "Records collect in a “batch”, which is flushed after 5 ms.\nA job is not lost."

static void hear(const TcChecks *checks, const char *sentence, const cJSON *answer)
{
    g_autoptr(TcEvidence) evidence = tc_evidence_new(1000);
    tc_evidence_add(evidence, "message", MESSAGE, NULL, 1000);
    g_free(tc_literals_fault(checks, evidence, NULL, sentence));
    g_autoptr(GPtrArray) claims = g_ptr_array_new_with_free_func(tc_claim_free);
    g_ptr_array_add(claims, tc_claim_new("dek", NULL, sentence));
    g_autoptr(GArray) paragraphs = g_array_new(false, false, sizeof(TcParagraph));
    TcParagraph paragraph = {claims, false};
    g_array_append_val(paragraphs, paragraph);
    g_autoptr(TcHearing) hearing = tc_hearing_new(checks, evidence, paragraphs);
    bool is_found_out = tc_hearing_conclude(hearing, answer) != NULL;
    const TcClaim *claim = claims->pdata[0];
    g_assert(claim->fault || (!is_found_out && claim->passages->len > 0));
    g_assert(!claim->fault || g_utf8_validate(claim->fault, -1, NULL));
    for (guint i = 0; i < claim->passages->len; i++)
        g_assert(strstr(MESSAGE, ((const TcPiece *)claim->passages->pdata[i])->text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static TcChecks *checks;
    if (!checks)
        checks = tc_checks_load(NULL, NULL);
    g_autofree char *text = fuzz_text(data, size);
    g_autofree char *sentence = g_strndup(text, strcspn(text, "\n"));
    const char *body = text + strlen(sentence);
    g_free(tc_chat_reason(body));
    TcTokens tokens = {0};
    g_autoptr(cJSON) answer = tc_chat_answer(body, &tokens, NULL);
    g_autoptr(cJSON) bare = answer ? NULL : tc_json_parse(body, "", NULL, NULL);
    hear(checks, sentence, answer ? answer : bare);
    return 0;
}
