#include "base/tag_pattern.h"
#include "base/error.h"
#include "base/pattern.h"

/* As a regular expression, v* would take every tag, and *-lts is none. */
static bool is_for_a_shell(const char *typed)
{
    static GRegex *slot;
    return tc_pattern_matches(
        tc_pattern_once(&slot, "^[\\w/@-]*\\*(?:[\\w/@.*-]|\\[0-9\\])*$", G_REGEX_RAW), typed);
}

static char *from_shell(const char *typed)
{
    GString *source = g_string_new(typed);
    g_string_replace(source, ".", "\\.", 0);
    g_string_replace(source, "*", ".*", 0);
    return g_string_free(g_string_append_c(g_string_prepend_c(source, '^'), '$'), FALSE);
}

/* Why no tag can match, or NULL. */
static const char *objection_to(const char *typed)
{
    static GRegex *space, *prefix, *slashes;
    if (tc_pattern_matches(tc_pattern_once(&space,
                                           "^(?!\\(\\?\\w*x)(?:\\[[^]]*\\]|[^ \\t[])*+[ \\t]",
                                           G_REGEX_RAW),
                           typed))
        return "no tag has a space; join several patterns with |";
    if (tc_pattern_matches(tc_pattern_once(&prefix, "^\\^?refs/tags/", G_REGEX_RAW), typed))
        return "it is tried on a tag's name alone; leave out refs/tags/";
    if (tc_pattern_matches(tc_pattern_once(&slashes, "^/\\^|\\$/\\w?$", G_REGEX_RAW), typed))
        return "the slashes are part of it; leave them out";
    return NULL;
}

char *tc_tag_pattern_read(const char *typed, GError **error)
{
    const char *objection = objection_to(typed);
    if (objection) {
        tc_fail_usage(error, "\"%s\" cannot match: %s", typed, objection);
        return NULL;
    }
    g_autofree char *source = is_for_a_shell(typed) ? from_shell(typed) : g_strdup(typed);
    g_autoptr(GRegex) pattern = tc_pattern_new(source, 0, error);
    return pattern ? g_steal_pointer(&source) : NULL;
}
