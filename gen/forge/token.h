/* Which of the environment's tokens a host may have. */
#pragma once
#include "base/forge.h"

typedef struct {
    char *value;          /* NULL if none is set, or if it is kept back */
    const char *variable; /* where it is, or would be */
    /* If it is kept back: the address that may not have it, and the variable that would allow it.
     */
    const char *refused_url, *naming_variable;
} TcForgeToken;

/* The token for a forge whose API is at `urls`, which end with NULL and which the result borrows.
 * The settings file may be a stranger's, so its word is not enough: the host is the token's public
 * one, or is named by the environment or by `named_url` (which may be NULL). */
TcForgeToken tc_forge_token_for(TcForgeKind kind, const char *const *urls, const char *named_url);
