/* The keys of front matter, at any depth: what each holds, and whose words those are. */
#pragma once
#include "base/json.h"

typedef enum { TC_SHAPE_ANY, TC_SHAPE_TEXT, TC_SHAPE_LIST, TC_SHAPE_FLAG, TC_SHAPE_NUMBER } TcShape;

typedef enum {
    TC_HOLDS_TEXT,  /* anything that came from outside; also what a key that we do not know holds */
    TC_HOLDS_CODES, /* our own dates, names and hashes, which mean nothing once a word is replaced
                     */
    TC_HOLDS_WORDS, /* what a commit says of itself */
    TC_HOLDS_PEOPLE, /* names */
} TcKeyContents;

/* `key` may be NULL. */
TcKeyContents tc_schema_contents(const char *key);
TcShape tc_schema_shape(const char *key);

/* The value of `key` in `front` or else in its `story`. NULL if it is absent or null. */
const cJSON *tc_front_value(const cJSON *front, const char *key);

/* Whether the kind is still the one that was only guessed: a person's correction is no guess. */
bool tc_front_kind_is_guess(const cJSON *front);

/* Fails, naming the key, for a value of the wrong shape. */
bool tc_schema_check(const cJSON *front, GError **error);
