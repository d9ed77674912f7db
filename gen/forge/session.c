#include "base/error.h"
#include "base/text.h"
#include "forge/api.h"
#include <string.h>

#define MAX_REPLY_BYTES ((size_t)32 << 20)
#define MAX_REDIRECTS 5
#define MAX_WAITS 4
#define MAX_RETRIES 2
#define FIRST_RETRY_US 200000
#define DEFAULT_WAIT_S 60
#define MAX_MESSAGE_CHARS 300

G_DEFINE_QUARK(tc - forge - error, tc_forge_error)

static const char *header(const TcHttpReply *reply, const char *name)
{
    return g_hash_table_lookup(reply->headers, name);
}

char *tc_forge_words(const TcForgeClient *client, const char *text)
{
    g_autofree char *clean = tc_text_clean(text, -1);
    g_autoptr(GString) safe = g_string_new(clean);
    if (client->token.value)
        g_string_replace(safe, client->token.value, "[masked]", 0);
    g_autofree char *masked = tc_text_mask(safe->str);
    g_autofree char *line = tc_text_squeeze(masked);
    return tc_text_shorten(line, MAX_MESSAGE_CHARS);
}

/* The UTF-16 unit of a "\uXXXX" at `at`, or -1. */
static int escaped_unit(const char *at)
{
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

bool tc_forge_repair_escapes(char *json)
{
    bool repaired = false;
    for (char *at = json; (at = strchr(at, '\\')) && at[1]; at += 2) {
        int unit = escaped_unit(at);
        if ((unit & 0xFC00) == 0xD800 && (escaped_unit(at + 6) & 0xFC00) == 0xDC00) {
            at += 6;
        } else if (unit == 0 || (unit & 0xF800) == 0xD800) {
            at[2] = at[3] = at[4] = 'f';
            at[5] = 'd';
            repaired = true;
        }
    }
    return repaired;
}

cJSON *tc_forge_parse(const TcForgeClient *client, TcHttpReply *reply, GError **error)
{
    tc_forge_repair_escapes(reply->body->str);
    cJSON *json = tc_json_parse(reply->body->str, "reply", NULL, NULL);
    if (!json)
        tc_fail(error, "%s's reply is not JSON: check that %s is its API", client->title,
                client->api_url);
    return json;
}

static bool is_rate_limit(const TcHttpReply *reply)
{
    return reply->status == 429 ||
           (reply->status == 403 && (header(reply, "retry-after") ||
                                     g_strcmp0(header(reply, "x-ratelimit-remaining"), "0") == 0 ||
                                     strstr(reply->body->str, "rate limit")));
}

static gint64 seconds_to_wait(const TcHttpReply *reply, int attempt)
{
    const char *after = header(reply, "retry-after"), *reset = header(reply, "x-ratelimit-reset");
    if (after && g_ascii_isdigit(*after))
        return g_ascii_strtoll(after, NULL, 10);
    if (reset && g_ascii_isdigit(*reset) &&
        g_strcmp0(header(reply, "x-ratelimit-remaining"), "0") == 0)
        return MAX(g_ascii_strtoll(reset, NULL, 10) - g_get_real_time() / G_USEC_PER_SEC, 1);
    return DEFAULT_WAIT_S << attempt;
}

bool tc_forge_wait(TcForgeClient *client, const TcHttpReply *reply, int attempt, GError **error)
{
    gint64 seconds = seconds_to_wait(reply, attempt);
    if (attempt < MAX_WAITS && client->patience_s > 0 && seconds <= client->patience_s) {
        client->patience_s -= (int)seconds;
        g_usleep(seconds * G_USEC_PER_SEC);
        return true;
    }
    g_autofree char *cure =
        g_strconcat("; a token in ", client->token.variable, " raises it", NULL);
    g_set_error(error, TC_FORGE_ERROR, 429,
                "%s's rate limit was reached (HTTP %ld), and passes in about %" G_GINT64_FORMAT
                " min%s",
                client->title, reply->status, seconds / 60 + 1, client->token.value ? "" : cure);
    return false;
}

/* A reason is text, a field with a code, or a list or object of reasons under their fields. */
static void append_reasons(GString *out, const cJSON *reason, const char *field)
{
    const char *text =
        cJSON_IsString(reason)
            ? reason->valuestring
            : tc_json_string(reason, "message", tc_json_string(reason, "code", NULL));
    field = tc_json_string(reason, "field", field);
    if (text && *text)
        g_string_append_printf(out, "%s%s%s%s", out->len ? "; " : "", field, *field ? ": " : "",
                               text);
    for (const cJSON *inner = reason && !text ? reason->child : NULL; inner; inner = inner->next)
        append_reasons(out, inner, inner->string ? inner->string : field);
}

static void fail_with_status(const TcForgeClient *client, const TcHttpReply *reply, GError **error)
{
    static const char *const keys[] = {"message", "errors", "error", "error_description"};
    g_autoptr(cJSON) body = tc_json_parse(reply->body->str, "reply", NULL, NULL);
    g_autoptr(GString) reasons = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        append_reasons(reasons, tc_json_get(body, keys[i]), "");
    g_autofree char *said = tc_forge_words(client, reasons->str);
    const char *variable = client->token.variable;
    g_autofree char *cure = NULL;
    if (reply->status == 401 && client->token.value)
        cure = g_strconcat(": check the token in ", variable, NULL);
    else if (reply->status == 401)
        cure = g_strconcat(": it needs a token for this host, in ", variable, NULL);
    else if (reply->status == 403 || reply->status == 404)
        cure = g_strconcat(": check the name, and that ", variable, " has access", NULL);
    g_set_error(error, TC_FORGE_ERROR, (int)reply->status, "%s answered %ld%s%s%s for %s%s",
                client->title, reply->status, *said ? " (" : "", said, *said ? ")" : "",
                client->repo, cure ? cure : "");
}

static void pace_writes(TcForgeClient *client)
{
    gint64 wait_us =
        client->last_write_us + client->pause_ms * (gint64)1000 - g_get_monotonic_time();
    if (client->last_write_us && wait_us > 0)
        g_usleep(wait_us);
    client->last_write_us = g_get_monotonic_time();
}

/* Every request passes here, so this is what keeps the token home and a reader from writing. */
static bool may_send(const TcForgeClient *client, const TcForgeCall *call, GError **error)
{
    if (client->access == TC_FORGE_OFFLINE)
        return tc_fail(error, "%s is not asked with --offline", client->title);
    if (call->writes && client->access != TC_FORGE_READ_WRITE)
        return tc_fail(error, "this run only reads from %s, and was about to write", client->title);
    if (!tc_http_same_origin(call->url, client->api_url) &&
        !(client->graphql_url && tc_http_same_origin(call->url, client->graphql_url)))
        return tc_fail(error, "%s's reply leads to another host, which is not followed",
                       client->title);
    for (const char *c = client->token.value; c && *c; c++)
        if (!g_ascii_isgraph(*c))
            return tc_fail(error, "the token in %s holds a space or a character that no token has",
                           client->token.variable);
    return true;
}

static GStrv headers_of(const TcForgeClient *client, const TcForgeCall *call)
{
    const TcForgeApi *api = client->api;
    GPtrArray *headers = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(api->headers) && api->headers[i]; i++)
        g_ptr_array_add(headers, g_strdup(api->headers[i]));
    if (client->token.value)
        g_ptr_array_add(headers, g_strconcat(api->token_header, client->token.value, NULL));
    if (call->etag)
        g_ptr_array_add(headers, g_strconcat("If-None-Match: ", call->etag, NULL));
    g_ptr_array_add(headers, NULL);
    return (GStrv)g_ptr_array_free(headers, FALSE);
}

static TcHttpReply *send_once(TcForgeClient *client, const TcForgeCall *call, GError **error)
{
    if (call->writes)
        pace_writes(client);
    /* When a reused connection dies unanswered, libcurl sends the request again. */
    g_autoptr(TcHttp) unused = call->writes ? tc_http_new() : NULL;
    g_auto(GStrv) headers = headers_of(client, call);
    TcHttpRequest request = {.method = call->method,
                             .url = call->url,
                             .headers = (const char *const *)headers,
                             .json = call->json,
                             .timeout_s = client->timeout_s,
                             .max_bytes = MAX_REPLY_BYTES};
    g_autoptr(GError) failure = NULL;
    TcHttpReply *reply = tc_http_send(unused ? unused : client->http, &request, &failure);
    if (!reply) {
        g_autofree char *cause = tc_forge_words(client, failure->message);
        tc_fail(error, "no answer from %s: %s", client->title, cause);
    }
    return reply;
}

/* Where a reply sends a call that may follow it, or NULL. */
static char *redirect_of(const TcForgeCall *call, const TcHttpReply *reply)
{
    const char *location = header(reply, "location");
    if (call->writes || !location || reply->status / 100 != 3)
        return NULL;
    return g_uri_resolve_relative(call->url, location, G_URI_FLAGS_ENCODED, NULL);
}

/* A call that ran out of time is not repeated: it would hold the run up as long again. */
static TcHttpReply *send_with_retries(TcForgeClient *client, const TcForgeCall *call,
                                      GError **error)
{
    if (!may_send(client, call, error))
        return NULL;
    for (int retry = 0; retry < MAX_RETRIES && client->retries && !call->writes; retry++) {
        gint64 deadline_us =
            g_get_monotonic_time() + client->timeout_s * (gint64)G_USEC_PER_SEC / 2;
        g_autoptr(GError) cause = NULL;
        g_autoptr(TcHttpReply) reply = send_once(client, call, &cause);
        if ((reply && reply->status < 500) || g_get_monotonic_time() > deadline_us) {
            if (cause)
                g_propagate_error(error, g_steal_pointer(&cause));
            return g_steal_pointer(&reply);
        }
        g_usleep(FIRST_RETRY_US << (2 * retry));
    }
    return send_once(client, call, error);
}

TcHttpReply *tc_forge_send(TcForgeClient *client, TcForgeCall call, GError **error)
{
    g_autofree char *moved = NULL;
    for (int redirects = 0, waits = 0;;) {
        g_autoptr(TcHttpReply) reply = send_with_retries(client, &call, error);
        if (!reply)
            return NULL;
        if (reply->status / 100 == 2 || (reply->status == 304 && call.etag))
            return g_steal_pointer(&reply);

        char *next = redirects++ < MAX_REDIRECTS ? redirect_of(&call, reply) : NULL;
        if (next) {
            g_free(moved);
            call.url = moved = next;
        } else if (!is_rate_limit(reply)) {
            fail_with_status(client, reply, error);
            return NULL;
        } else if (!tc_forge_wait(client, reply, waits++, error)) {
            return NULL;
        }
    }
}
