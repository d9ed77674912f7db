/* What C decides about a model's text: literals, passages and the judge's verdicts. */
#include "model/judge.h"
#include "model/literals.h"
#include <string.h>

#define MESSAGE                                                                                    \
    "Ada Quill moved `retry.attempts` into QueueConfig for v1.25, with --max-jobs and USE_CUDA.\n" \
    "It waits 50ms, tries three times, and holds 10,000 jobs. A job is not “done”\n"           \
    "until it is on disk. See https://example.org/docs/retry for the API."

static TcChecks *checks;
static TcEvidence *evidence;

static void test_literals(void)
{
    static const struct {
        const char *sentence, *lacking;
    } cases[] = {
        {"Settings were gathered up, e.g. by Ada Quill.", NULL},
        {"Set `retry.attempts` in `QueueConfig` from 1.25 on.", NULL},
        {"It waits 50 ms, tries 3 times and holds 10000 jobs.", NULL},
        {"The Queue's APIs need CUDA and `--max-jobs`. Nothing else does.", NULL},
        {"Read https://example.org/docs/retry.", NULL},
        {"It waits 5 ms.", "number \"5\""},
        {"It needs version 1.2.", "number \"1.2\""},
        {"It needs version 25.", "number \"25\""},
        {"It needs version 1.25.1.", "number \"1.25.1\""},
        {"It holds 1,000 jobs.", "number \"1000\""},
        {"It tries twelve times.", "number \"twelve\""},
        {"Set `retry.attempt` there.", "identifier \"retry.attempt\""},
        {"Pass --max-job to it.", "identifier \"--max-job\""},
        {"Set use_cud there.", "identifier \"use_cud\""},
        {"Call `flush()` first.", "name \"flush\""},
        {"Thanks to Ada Quil.", "name \"Quil\""},
        {"Thanks to Åke.", "name \"Åke\""},
        {"GPU jobs wait.", "name \"GPU\""},
        {"It works on arm64.", "name \"arm64\""},
        {"Read https://example.org/docs.", "link"},
        {"Read www.example.org.", "link"},
        {"Read example.com.", "identifier"},
        {"It is <b>done</b>.", "markup"},
        {"It is [done](x).", "markup"},
        {"An odd ` is left.", "markup"},
        {"Thanks to Bram Osk.", "name \"Bram\""}, /* who is on another topic */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *fault = tc_literals_fault(checks, evidence, "retry", cases[i].sentence);
        if (cases[i].lacking ? !fault || !strstr(fault, cases[i].lacking) : fault != NULL)
            g_test_fail_printf("%s: %s", cases[i].sentence, fault ? fault : "passed");
    }
}

static void test_passages(void)
{
    static const struct {
        const char *quotation, *passage;
    } cases[] = {
        {"a job is not \"done\" until", "A job is not “done”\nuntil"},
        {"moved retry.attempts", "moved `retry.attempts`"},
        {"tries = 3", "+    tries = 3;"},
        {"a job is done", NULL},
        {"waits 50ms ... on disk", NULL},
        {"ob is not", NULL},
        {"is", NULL},
        {"", NULL},
        {"cached the answers", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        TcPiece *passage = tc_evidence_find(evidence, cases[i].quotation, "retry");
        g_assert_cmpstr(passage ? passage->text : NULL, ==, cases[i].passage);
        g_clear_pointer(&passage, tc_piece_free);
    }
}

static void test_budget(void)
{
    g_autoptr(TcEvidence) small = tc_evidence_new(40);
    tc_evidence_add(small, "a", "It is safe. It is safe to delete, unless it is open.", NULL, 100);
    tc_evidence_add(small, "b", "it is safe", NULL, 100);
    tc_evidence_add(small, "c", "One sentence that is longer than what is left", NULL, 100);
    g_assert_cmpuint(small->pieces->len, ==, 1);
    g_assert_cmpstr(((TcPiece *)small->pieces->pdata[0])->text, ==, "It is safe.");
}

/* Hears one sentence, and gives `verdicts` to it and to every plant alike. */
static bool is_believed(const char *verdicts, bool *is_kept)
{
    g_autoptr(GPtrArray) claims = g_ptr_array_new_with_free_func(tc_claim_free);
    g_ptr_array_add(claims, tc_claim_new("dek", NULL, "A job is saved first."));
    g_autoptr(GArray) paragraphs = g_array_new(false, false, sizeof(TcParagraph));
    TcParagraph paragraph = {claims, false};
    g_array_append_val(paragraphs, paragraph);
    g_autoptr(TcHearing) hearing = tc_hearing_new(checks, evidence, paragraphs);
    g_autoptr(cJSON) answer = cJSON_Parse("{\"verdicts\": []}");
    g_autoptr(cJSON) items = cJSON_Parse(verdicts);
    for (int number = 1; number <= 10; number++)
        for (const cJSON *item = items->child; item; item = item->next) {
            cJSON *copy = cJSON_Duplicate(item, true);
            tc_json_set_number(copy, "n", number);
            cJSON_AddItemToArray(tc_json_get(answer, "verdicts"), copy);
        }
    bool passed_plant = tc_hearing_conclude(hearing, answer) != NULL;
    *is_kept = !((TcClaim *)claims->pdata[0])->fault;
    return !passed_plant;
}

static void test_blanket_verdicts(void)
{
    static const struct {
        const char *verdicts;
        bool is_believed;
    } cases[] = {
        {"[{\"verdict\": \"unsupported\"}]", true},
        {"[{\"verdict\": \"supported\", \"passages\": [\"on disk\"]}]", false},
        {"[{\"verdict\": \"no_claim\"}]", false},
        {"[{\"verdict\": \"perhaps\"}]", false},
        {"[{\"verdict\": \"unsupported\"}, {\"verdict\": \"supported\"}]", false},
        {"[]", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        bool is_kept = true;
        g_assert_cmpint(is_believed(cases[i].verdicts, &is_kept), ==, cases[i].is_believed);
        g_assert_false(is_kept);
    }
}

static void test_endpoints(void)
{
    static const char *const cases[][2] = {
        {"http://v1", "http://v1/v1/chat/completions"},
        {"https://example.org/openai", "https://example.org/openai/v1/chat/completions"},
        {"https://example.org/v1beta/openai", "https://example.org/v1beta/openai/chat/completions"},
        {"https://example.org/x/chat/completions", "https://example.org/x/chat/completions"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *endpoint = tc_chat_endpoint(cases[i][0]);
        g_assert_cmpstr(endpoint, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    checks = tc_checks_load(NULL, NULL);
    evidence = tc_evidence_new(2000);
    tc_evidence_add(evidence, "message", MESSAGE, "retry", 1000);
    tc_evidence_add(evidence, TC_DIFF_SOURCE "a.c", "@@\n-    tries = 1;\n+    tries = 3;", NULL,
                    99);
    tc_evidence_add(evidence, "message", "Bram Osk cached the answers.", "dns", 1000);
    g_test_add_func("/model/literals", test_literals);
    g_test_add_func("/model/passages", test_passages);
    g_test_add_func("/model/budget", test_budget);
    g_test_add_func("/model/blanket-verdicts", test_blanket_verdicts);
    g_test_add_func("/model/endpoints", test_endpoints);
    int status = g_test_run();
    tc_evidence_free(evidence);
    tc_checks_free(checks);
    return status;
}
