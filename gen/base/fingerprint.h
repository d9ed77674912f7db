/* A quick running hash. It differs between machines, so it is kept only in the cache. */
#pragma once
#include <cJSON.h>
#include <glib.h>
#include <string.h>

static inline guint64 tc_fingerprint_number(guint64 print, guint64 number)
{
    print = (print ^ number) * 0x9e3779b97f4a7c15U + 1;
    return print ^ (print >> 29);
}

static inline guint64 tc_fingerprint_bytes(guint64 print, const char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(guint64)) {
        guint64 word = 0;
        memcpy(&word, bytes + at, MIN(sizeof word, size - at));
        print = tc_fingerprint_number(print, word);
    }
    return tc_fingerprint_number(print, size);
}

/* NULL differs from "". */
static inline guint64 tc_fingerprint_text(guint64 print, const char *text)
{
    return tc_fingerprint_bytes(print, text, text ? strlen(text) + 1 : 0);
}

static inline guint64 tc_fingerprint_json(guint64 print, const cJSON *value)
{
    print = tc_fingerprint_number(print, (guint64)value->type);
    print = tc_fingerprint_text(print, value->valuestring);
    print = tc_fingerprint_bytes(print, (const char *)&value->valuedouble, sizeof(double));
    for (const cJSON *item = value->child; item; item = item->next)
        print = tc_fingerprint_json(tc_fingerprint_text(print, item->string), item);
    return tc_fingerprint_number(print, 0);
}
