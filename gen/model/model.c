#include "model/model.h"
#include "base/error.h"
#include "base/jobs.h"
#include "base/notice.h"
#include "base/text.h"
#include "http/http.h"
#include <string.h>

enum {
    MAX_REPLY_BYTES = 1 << 20,
    MAX_REASON_CHARS = 300,
    MAX_NONSENSE = 3,
    MAX_PASSED_PLANTS = 3,
    MAX_WAITS = 2,
    DEFAULT_WAIT_S = 2,
    MAX_WAIT_S = 60,
};

struct TcModel {
    const TcConfig *config;
    char *key, *endpoint;

    GMutex lock;
    unsigned fields[2]; /* that the server accepts, for the writer and for the judge */
    int requests, in_flight, nonsense, judgements, passed_plants;
    TcTokens tokens;
    bool given_up, warned;
};

TcModel *tc_model_new(const TcConfig *config)
{
    if (!config->model.url || !config->model.name)
        return NULL;
    const char *key = g_getenv("TRUNKCAST_MODEL_KEY");
    TcModel *model = g_new0(TcModel, 1);
    model->config = config;
    model->key = g_strstrip(g_strdup(key ? key : ""));
    model->endpoint = tc_chat_endpoint(config->model.url);
    model->fields[0] = model->fields[1] = tc_chat_first_fields(*model->key);
    g_mutex_init(&model->lock);
    return model;
}

void tc_model_free(TcModel *model)
{
    if (!model)
        return;
    g_mutex_clear(&model->lock);
    g_free(model->key);
    g_free(model->endpoint);
    g_free(model);
}

static int allowance(const TcModel *model)
{
    if (model->given_up || model->config->offline)
        return 0;
    return model->config->model.max_requests - model->requests;
}

int tc_model_allowance(TcModel *model)
{
    if (!model)
        return 0;
    TC_HOLD(&model->lock);
    return allowance(model);
}

/* How many requests are under way with this one, or 0 if it may not be made. */
static int take_turn(TcModel *model)
{
    TC_HOLD(&model->lock);
    if (allowance(model) <= 0)
        return 0;
    model->requests++;
    return ++model->in_flight;
}

/* No redirect is followed, so the key reaches this address alone. Past the allowance, it gives NULL
 * and no error. */
static TcHttpReply *post(TcModel *model, const char *body, GError **error)
{
    if (strpbrk(model->key, "\r\n")) {
        tc_fail(error, "TRUNKCAST_MODEL_KEY holds more than one line");
        return NULL;
    }
    int place = take_turn(model);
    if (!place)
        return NULL;
    g_autofree char *authorization =
        *model->key ? g_strconcat("Authorization: Bearer ", model->key, NULL) : NULL;
    const char *headers[] = {authorization, NULL};
    /* A server that answers one at a time makes this one wait for those before it. */
    TcHttpRequest request = {.method = "POST",
                             .url = model->endpoint,
                             .headers = headers,
                             .json = body,
                             .timeout_s = model->config->model.timeout_s * place,
                             .max_bytes = MAX_REPLY_BYTES};
    g_autoptr(TcHttp) http = tc_http_new();
    TcHttpReply *reply = tc_http_send(http, &request, error);
    TC_HOLD(&model->lock);
    model->in_flight--;
    return reply;
}

/* The seconds after which a busy server may be asked again, or -1. */
static int wait_of(const TcHttpReply *reply)
{
    if (reply->status != 429 && reply->status != 503 && reply->status != 529)
        return -1;
    const char *header = g_hash_table_lookup(reply->headers, "retry-after");
    guint64 seconds = header ? g_ascii_strtoull(header, NULL, 10) : DEFAULT_WAIT_S;
    return seconds <= MAX_WAIT_S ? (int)seconds : -1;
}

static bool is_refusal(long status)
{
    return status == 400 || status == 422;
}

static char *reason_in(const TcHttpReply *reply)
{
    g_autofree char *body = tc_text_clean(reply->body->str, (gssize)reply->body->len);
    return tc_chat_reason(body);
}

/* Waits while the server is busy, and asks more plainly while it refuses. */
static TcHttpReply *negotiate(TcModel *model, const TcQuestion *question, unsigned *fields,
                              GError **error)
{
    for (int waits = 0;;) {
        g_autofree char *body = tc_chat_request(model->config, question, *fields);
        g_autoptr(TcHttpReply) reply = post(model, body, error);
        if (!reply)
            return NULL;
        g_autofree char *reason = is_refusal(reply->status) ? reason_in(reply) : NULL;
        unsigned plainer =
            is_refusal(reply->status) ? tc_chat_plainer_fields(*fields, reason) : *fields;
        bool may_retry = tc_model_allowance(model) > 0;
        if (may_retry && plainer != *fields)
            *fields = plainer;
        else if (may_retry && wait_of(reply) >= 0 && waits++ < MAX_WAITS)
            g_usleep((gulong)wait_of(reply) * G_USEC_PER_SEC);
        else
            return g_steal_pointer(&reply);
    }
}

static const char *advice_for(long status, const char *reason)
{
    if (status == 401 || status == 403)
        return ": check TRUNKCAST_MODEL_KEY";
    if (status == 404 || (status >= 300 && status < 400))
        return ": check [model] url, name and judge";
    if (status == 429)
        return ", its rate limit: lower [model] parallel";
    return tc_chat_reason_is_length(reason) ? ": lower [model] budget" : "";
}

static void fail_with_reason(const TcModel *model, const TcHttpReply *reply, GError **error)
{
    /* Of a key that it refuses, a server repeats a part, which could not be found and hidden. */
    g_autofree char *reason = reply->status == 401 ? NULL : reason_in(reply);
    g_autoptr(GString) words = g_string_new(reason);
    if (*model->key)
        g_string_replace(words, model->key, "(the key)", 0);
    g_autofree char *masked = tc_text_mask(words->str);
    g_autofree char *shown = tc_text_shorten(masked, MAX_REASON_CHARS);
    tc_fail(error, "it answered with status %ld%s%s%s%s", reply->status, reason ? " (\"" : "",
            shown, reason ? "\")" : "", advice_for(reply->status, reason));
}

static void warn_once(TcModel *model, const char *name, const char *reason)
{
    if (!model->warned)
        tc_warn("The model %s failed: %s. The rules' own work stands in its place.", name, reason);
    model->warned = true;
}

static unsigned accepted_fields(TcModel *model, const TcQuestion *question)
{
    TC_HOLD(&model->lock);
    return model->fields[question->is_for_judge];
}

cJSON *tc_model_ask(TcModel *model, const TcQuestion *question)
{
    const TcConfig *config = model->config;
    unsigned fields = accepted_fields(model, question);
    g_autoptr(GError) fault = NULL;
    g_autoptr(TcHttpReply) reply = negotiate(model, question, &fields, &fault);
    if (!reply && !fault)
        return NULL;
    cJSON *answer = NULL;
    TcTokens tokens = {0};
    if (reply && reply->status == 200) {
        g_autofree char *body = tc_text_clean(reply->body->str, (gssize)reply->body->len);
        answer = tc_chat_answer(body, &tokens, &fault);
    } else if (reply) {
        fail_with_reason(model, reply, &fault);
    }

    TC_HOLD(&model->lock);
    model->tokens.read += tokens.read;
    model->tokens.written += tokens.written;
    model->nonsense = answer ? 0 : model->nonsense + 1;
    if (answer) {
        model->fields[question->is_for_judge] = fields;
        if (g_str_equal(config->model.judge, config->model.name))
            model->fields[!question->is_for_judge] = fields;
        return answer;
    }
    /* A prompt that is too long, or a muddled answer, may be the fault of that one question. */
    bool may_pass = reply && (reply->status == 200 || is_refusal(reply->status));
    model->given_up |= !may_pass || model->nonsense >= MAX_NONSENSE;
    warn_once(model, question->is_for_judge ? config->model.judge : config->model.name,
              fault->message);
    return NULL;
}

void tc_model_give_up(TcModel *model, const char *reason)
{
    TC_HOLD(&model->lock);
    model->given_up = true;
    warn_once(model, model->config->model.name, reason);
}

void tc_model_rate_judge(TcModel *model, const char *passed_plant)
{
    TC_HOLD(&model->lock);
    model->judgements++;
    if (!passed_plant)
        return;
    const char *judge = model->config->model.judge;
    if (model->passed_plants++ == 0)
        tc_warn(
            "The judge %s did not refuse a false sentence that was planted to test it (\"%s\"). "
            "Where it does so it is not believed, and the rules' text stands.",
            judge, passed_plant);
    if (model->given_up || model->passed_plants < MAX_PASSED_PLANTS ||
        model->passed_plants * 2 < model->judgements)
        return;
    model->given_up = true;
    tc_warn("The judge %s failed %d of %d such tests, so nothing more is asked in this run. Name a "
            "stronger model in [model] judge, and run with --rewrite.",
            judge, model->passed_plants, model->judgements);
}

void tc_model_tell_usage(TcModel *model)
{
    if (!model || !model->requests)
        return;
    const char *plural = model->requests == 1 ? "" : "s";
    if (model->tokens.read + model->tokens.written == 0)
        tc_info("Model: %d request%s; the server counted no tokens.", model->requests, plural);
    else
        tc_info("Model: %d request%s, %" G_GINT64_FORMAT " tokens in and %" G_GINT64_FORMAT " out.",
                model->requests, plural, model->tokens.read, model->tokens.written);
}
