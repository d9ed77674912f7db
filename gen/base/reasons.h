/* The reasons for decisions, which `trunkcast explain` prints. */
#pragma once
#include <cJSON.h>
#include <glib.h>

typedef struct {
    char *decision; /* "kind", "area", "score", "dek", ... */
    char *rule;     /* what decided, in words */
    char *evidence; /* what it found, or NULL */
} TcReason;

/* An empty array of TcReasons. */
GPtrArray *tc_reasons_new(void);

/* Appends one. It does nothing, and formats nothing, when `reasons` is NULL. */
void tc_reasons_add(GPtrArray *reasons, const char *decision, const char *evidence,
                    const char *rule_format, ...) G_GNUC_PRINTF(4, 5);

/* The caller frees it. */
cJSON *tc_reason_to_json(const TcReason *reason);
