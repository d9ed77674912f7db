/* Secrets that have no shape of their own, and are known by their file or by what they are called.
 * Time is linear, and threads may call these. */
#pragma once
#include <glib.h>
#include <stdbool.h>

#define TC_MASKED "[masked]"

/* Whether the file is there to hold credentials, so that none of its lines may be shown. `path`
 * may be NULL, and `bytes` need not end in a NUL. */
bool tc_credentials_fill_file(const char *path, const char *bytes, size_t size);

/* Whether `path`, which may be NULL, is that of a file of settings. */
bool tc_credentials_in_settings(const char *path);

/* `text` without the literal values of keys that are named like secrets, of authorization headers
 * and of passwords in URLs. In a file of settings a bare word is a literal too, where in code it is
 * a variable: `path` says which this is, and is NULL for prose. The caller frees the result. */
char *tc_credentials_mask(const char *text, const char *path);
/* The same for a value that stands apart from its `name`, as a default does. */
char *tc_credentials_mask_value(const char *name, const char *value);
