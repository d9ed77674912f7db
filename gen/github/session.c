#include "github/session.h"
#include "base/error.h"
#include "base/text.h"
#include <string.h>

#define VERSION_HEADER "X-GitHub-Api-Version: 2022-11-28"
#define MAX_REPLY_BYTES ((size_t)32 << 20)
#define MAX_REDIRECTS 5
#define MAX_WAITS 4
#define MAX_RETRIES 2
#define FIRST_RETRY_US 200000
#define DEFAULT_WAIT_S 60
#define MAX_MESSAGE_CHARS 200

G_DEFINE_QUARK(tc - github - error, tc_github_error)

static const char *header(const TcHttpReply *reply, const char *name)
{
    return g_hash_table_lookup(reply->headers, name);
}

char *tc_github_words(const TcGithub *github, const char *text)
{
    g_autofree char *clean = tc_text_clean(text, -1);
    g_autoptr(GString) safe = g_string_new(clean);
    if (github->token)
        g_string_replace(safe, github->token, "[masked]", 0);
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

bool tc_github_repair_escapes(char *json)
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

cJSON *tc_github_parse(TcHttpReply *reply, GError **error)
{
    tc_github_repair_escapes(reply->body->str);
    cJSON *json = tc_json_parse(reply->body->str, "reply", NULL, NULL);
    if (!json)
        tc_fail(error, "GitHub's reply is not JSON: check [github] api_url");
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

bool tc_github_wait(TcGithub *github, const TcHttpReply *reply, int attempt, GError **error)
{
    gint64 seconds = seconds_to_wait(reply, attempt);
    if (attempt < MAX_WAITS && github->patience_s > 0 && seconds <= github->patience_s) {
        github->patience_s -= (int)seconds;
        g_usleep(seconds * G_USEC_PER_SEC);
        return true;
    }
    g_set_error(error, TC_GITHUB_ERROR, 429,
                "GitHub's rate limit was reached (HTTP %ld), and passes in about %" G_GINT64_FORMAT
                " min%s",
                reply->status, seconds / 60 + 1,
                github->token ? "" : "; a token in GITHUB_TOKEN raises it");
    return false;
}

static void fail_with_status(const TcGithub *github, const TcHttpReply *reply, GError **error)
{
    g_autoptr(cJSON) body = tc_json_parse(reply->body->str, "reply", NULL, NULL);
    g_autofree char *said = tc_github_words(github, tc_json_string(body, "message", ""));
    const char *cure = "";
    if (reply->status == 401)
        cure = ": check the token in GITHUB_TOKEN or GH_TOKEN";
    else if (reply->status == 403 || reply->status == 404)
        cure = ": check the name, and that GITHUB_TOKEN has access";
    g_set_error(error, TC_GITHUB_ERROR, (int)reply->status, "GitHub answered %ld%s%s%s for %s%s",
                reply->status, *said ? " (" : "", said, *said ? ")" : "", github->repo, cure);
}

static void pace_writes(TcGithub *github)
{
    gint64 wait_us =
        github->last_write_us + github->pause_ms * (gint64)1000 - g_get_monotonic_time();
    if (github->last_write_us && wait_us > 0)
        g_usleep(wait_us);
    github->last_write_us = g_get_monotonic_time();
}

/* Every request passes here, so this is what keeps the token home and a reader from writing. */
static bool may_send(const TcGithub *github, const TcGithubCall *call, GError **error)
{
    const TcConfig *config = github->config;
    if (config->offline)
        return tc_fail(error, "GitHub is not asked with --offline");
    if (call->writes && github->access != TC_GITHUB_READ_WRITE)
        return tc_fail(error, "this run only reads from GitHub, and was about to write");
    if (!tc_http_same_origin(call->url, config->github.api_url) &&
        !tc_http_same_origin(call->url, config->github.graphql_url))
        return tc_fail(error, "GitHub's reply leads to another host, which is not followed");
    for (const char *c = github->token; c && *c; c++)
        if (!g_ascii_isgraph(*c))
            return tc_fail(error, "the token in GITHUB_TOKEN or GH_TOKEN holds a space or a "
                                  "character that no token has");
    return true;
}

static TcHttpReply *send_once(TcGithub *github, const TcGithubCall *call, GError **error)
{
    if (call->writes)
        pace_writes(github);
    /* When a reused connection dies unanswered, libcurl sends the request again. */
    g_autoptr(TcHttp) unused = call->writes ? tc_http_new() : NULL;
    g_autofree char *authorization =
        github->token ? g_strconcat("Authorization: Bearer ", github->token, NULL) : NULL;
    g_autofree char *condition =
        call->etag ? g_strconcat("If-None-Match: ", call->etag, NULL) : NULL;
    const char *headers[] = {"Accept: application/vnd.github+json", VERSION_HEADER,
                             authorization ? authorization : condition,
                             authorization ? condition : NULL, NULL};
    TcHttpRequest request = {.method = call->method,
                             .url = call->url,
                             .headers = headers,
                             .json = call->json,
                             .timeout_s = github->config->github.timeout_s,
                             .max_bytes = MAX_REPLY_BYTES};
    g_autoptr(GError) failure = NULL;
    TcHttpReply *reply = tc_http_send(unused ? unused : github->http, &request, &failure);
    if (!reply) {
        g_autofree char *cause = tc_github_words(github, failure->message);
        tc_fail(error, "no answer from GitHub: %s", cause);
    }
    return reply;
}

/* Where a reply sends a call that may follow it, or NULL. */
static char *redirect_of(const TcGithubCall *call, const TcHttpReply *reply)
{
    const char *location = header(reply, "location");
    if (call->writes || !location || reply->status / 100 != 3)
        return NULL;
    return g_uri_resolve_relative(call->url, location, G_URI_FLAGS_ENCODED, NULL);
}

/* A call that ran out of time is not repeated: it would hold the run up as long again. */
static TcHttpReply *send_with_retries(TcGithub *github, const TcGithubCall *call, GError **error)
{
    if (!may_send(github, call, error))
        return NULL;
    for (int retry = 0; retry < MAX_RETRIES && github->retries && !call->writes; retry++) {
        gint64 deadline_us =
            g_get_monotonic_time() + github->config->github.timeout_s * (gint64)G_USEC_PER_SEC / 2;
        g_autoptr(GError) cause = NULL;
        g_autoptr(TcHttpReply) reply = send_once(github, call, &cause);
        if ((reply && reply->status < 500) || g_get_monotonic_time() > deadline_us) {
            if (cause)
                g_propagate_error(error, g_steal_pointer(&cause));
            return g_steal_pointer(&reply);
        }
        g_usleep(FIRST_RETRY_US << (2 * retry));
    }
    return send_once(github, call, error);
}

TcHttpReply *tc_github_send(TcGithub *github, TcGithubCall call, GError **error)
{
    g_autofree char *moved = NULL;
    for (int redirects = 0, waits = 0;;) {
        g_autoptr(TcHttpReply) reply = send_with_retries(github, &call, error);
        if (!reply)
            return NULL;
        if (reply->status / 100 == 2 || (reply->status == 304 && call.etag))
            return g_steal_pointer(&reply);

        char *next = redirects++ < MAX_REDIRECTS ? redirect_of(&call, reply) : NULL;
        if (next) {
            g_free(moved);
            call.url = moved = next;
        } else if (!is_rate_limit(reply)) {
            fail_with_status(github, reply, error);
            return NULL;
        } else if (!tc_github_wait(github, reply, waits++, error)) {
            return NULL;
        }
    }
}
