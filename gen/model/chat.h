/* The chat protocol as the services speak it: requests and replies, with no I/O. */
#pragma once
#include "base/config.h"
#include "base/json.h"

typedef struct {
    const char *instructions, *material; /* the system's message, and the user's */
    const char *earlier_answer, *faults; /* a further exchange, or NULL */
    const cJSON *schema;
    int max_tokens; /* of the answer, without any thinking */
    bool is_for_judge;
} TcQuestion;

/* The optional fields of a request, as bits. Some service refuses each of them. */
typedef enum {
    TC_CHAT_TEMPERATURE = 1 << 0,
    TC_CHAT_NO_THINKING = 1 << 1,
    TC_CHAT_MAX_TOKENS = 1 << 2,
    TC_CHAT_MAX_COMPLETION_TOKENS = 1 << 3,
    TC_CHAT_SCHEMA = 1 << 4,
} TcChatField;

/* What every hosted service accepts, which are those that need a key; or what suits a server of
 * one's own. */
unsigned tc_chat_first_fields(bool has_key);

/* The fields to try after a refusal with this reason; `fields` if nothing plainer could help. */
unsigned tc_chat_plainer_fields(unsigned fields, const char *reason);

/* Results are the caller's. */
char *tc_chat_endpoint(const char *url);
char *tc_chat_request(const TcConfig *config, const TcQuestion *question, unsigned fields);

/* The server's own words in the body of a refusal, on one line; or NULL. */
char *tc_chat_reason(const char *body);
bool tc_chat_reason_is_length(const char *reason);

typedef struct {
    gint64 read, written;
} TcTokens;

/* The object that a reply's message holds. Sets `tokens` even when there is none. */
cJSON *tc_chat_answer(const char *body, TcTokens *tokens, GError **error);

/* The schema of an object, to which tc_chat_require adds a key and returns that key's schema.
 * They use only the keywords that every service accepts in strict mode. */
cJSON *tc_chat_object_schema(void);
cJSON *tc_chat_require(cJSON *object, const char *key, const char *type);
/* Adds a key that holds a list of strings, and returns the schema of those. */
cJSON *tc_chat_require_strings(cJSON *object, const char *key);
