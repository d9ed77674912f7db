#include "record/reference.h"
#include <glib.h>
#include <string.h>

bool tc_is_whole_hash(const char *text, size_t length)
{
    return (length == TC_SHA1_DIGITS || length == TC_SHA256_DIGITS) &&
           strspn(text, "0123456789abcdef") >= length;
}

bool tc_commit_ref_parse(const char *text, TcCommitRef *ref)
{
    const char *slash = strchr(text, '/');
    const char *hash = slash ? slash + 1 : text;
    size_t repo_length = slash ? (size_t)(slash - text) : 0;
    if (slash == text || repo_length >= sizeof ref->repo || !tc_is_whole_hash(hash, strlen(hash)))
        return false;
    g_strlcpy(ref->repo, text, repo_length + 1);
    g_strlcpy(ref->sha, hash, sizeof ref->sha);
    return true;
}
