#include "record/identity.h"
#include "record/facts.h"
#include <stdio.h>
#include <string.h>

static void copy_digest(char *digits, GChecksum *checksum)
{
    g_strlcpy(digits, g_checksum_get_string(checksum), TC_IDENTITY_DIGITS + 1);
}

/* Up to the end of the line. */
static void append_unspaced(GString *out, const char *text)
{
    size_t length = out->len;
    const char *end = strchrnul(text, '\n');
    g_string_set_size(out, length + (end - text));
    for (char *bytes = out->str; text < end; text++) {
        bytes[length] = *text;
        length += *text != ' ' && *text != '\t';
    }
    g_string_truncate(out, length);
}

void tc_identity_set_origin(TcIdentity *identity, guint64 author, const char *message)
{
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT " %s", author, message);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(checksum, (const guchar *)g_strchomp(text), -1);
    copy_digest(identity->origin, checksum);
}

/* Digests the lines that start with `sign`, under their files' names. False if there are none. */
static bool digest_side(const GPtrArray *files, char sign, char *digits)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    g_autoptr(GString) lines = g_string_new(NULL);
    bool has_lines = false;
    for (guint i = 0; i < files->len; i++) {
        const TcFileChange *file = files->pdata[i];
        g_string_assign(lines, sign == '-' && file->old_path ? file->old_path : file->path);
        size_t bare = lines->len;
        for (const char *line = file->patch; line && (line = strchr(line, '\n')); line++)
            if (line[1] == sign)
                append_unspaced(lines, line + 2);
        has_lines |= lines->len > bare;
        g_checksum_update(checksum, (const guchar *)lines->str, (gssize)lines->len + 1);
    }
    copy_digest(digits, checksum);
    return has_lines;
}

void tc_identity_set_patch(TcIdentity *identity, const GPtrArray *files)
{
    bool removes = digest_side(files, '-', identity->patch);
    bool adds = digest_side(files, '+', identity->patch + TC_IDENTITY_DIGITS);
    /* Any two changes to one picture, or to one file's white space, would look alike. */
    if ((!removes && !adds) ||
        strncmp(identity->patch, identity->patch + TC_IDENTITY_DIGITS, TC_IDENTITY_DIGITS) == 0)
        *identity->patch = '\0';
}

TcIdentity tc_identity_undone(const TcIdentity *identity)
{
    TcIdentity undone = {0};
    if (strlen(identity->patch) == sizeof identity->patch - 1)
        snprintf(undone.patch, sizeof undone.patch, "%.*s%.*s", TC_IDENTITY_DIGITS,
                 identity->patch + TC_IDENTITY_DIGITS, TC_IDENTITY_DIGITS, identity->patch);
    return undone;
}

TcIdentity tc_identity_parse(const char *text)
{
    TcIdentity identity = {0};
    const char *dash = text ? strchr(text, '-') : NULL;
    if (dash) {
        g_strlcpy(identity.origin, text, MIN((size_t)(dash - text) + 1, sizeof identity.origin));
        g_strlcpy(identity.patch, dash + 1, sizeof identity.patch);
    }
    return identity;
}

char *tc_identity_print(const TcIdentity *identity)
{
    return g_strconcat(identity->origin, "-", identity->patch, NULL);
}
