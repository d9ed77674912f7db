#include "record/change_notice.h"
#include "base/path.h"
#include "base/text.h"
#include <string.h>

enum { MAX_WHOLE_BYTES = 90, MAX_CODE_CHARS = 180 };

static char *as_code(const char *code)
{
    if (!code)
        return NULL;
    /* A story's text has no way to write a backtick inside code. */
    g_autofree char *plain = g_strdelimit(tc_text_shorten(code, MAX_CODE_CHARS), "`", '\'');
    return g_strconcat("`", plain, "`", NULL);
}

/* `head` with "…" for the parameters at either end that `other` has too. */
static char *without_shared(const char *head, const char *other)
{
    size_t length = strlen(head), other_length = strlen(other), same_start = 0, same_end = 0;
    while (head[same_start] && head[same_start] == other[same_start])
        same_start++;
    while (same_start + same_end < MIN(length, other_length) &&
           head[length - 1 - same_end] == other[other_length - 1 - same_end])
        same_end++;
    /* C's pointer to a function has its name in brackets too. */
    const char *open = strchr(head, '(');
    open = open && open[1] == '*' && strstr(open, ")(") ? strstr(open, ")(") + 1 : open;
    const char *from = NULL, *to = NULL, *at = open;
    for (int depth = 0; at && *at && (at == open || depth > 0); at++) {
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        if (depth == 1 && *at == ',' && at < head + same_start)
            from = at;
        else if (depth == 1 && *at == ',' && !to && at >= head + length - same_end)
            to = at;
    }
    GString *kept = g_string_new(head);
    if (to)
        g_string_append(g_string_truncate(kept, to - head), ", …)");
    if (from)
        g_string_insert(g_string_erase(kept, open + 1 - head, from - open - 1), open + 1 - head,
                        "…");
    return g_string_free(kept, false);
}

static char *side_of(const TcInterfaceChange *change, const char *side, const char *other)
{
    if (change->what == TC_WHAT_REQUIREMENT)
        return g_strdup(side);
    bool is_long =
        (change->change == TC_INTERFACE_SIGNATURE || change->change == TC_INTERFACE_TYPE) && side &&
        other && MAX(strlen(side), strlen(other)) > MAX_WHOLE_BYTES;
    g_autofree char *part = is_long ? without_shared(side, other) : NULL;
    return as_code(part ? part : side);
}

/* One package of several may require what the others do not. */
static char *package_of(const char *path)
{
    g_autofree char *folder = tc_path_folder(path);
    bool is_manifest = g_str_has_suffix(path, ".toml") || g_str_has_suffix(path, ".json") ||
                       g_str_has_prefix(tc_path_name(path), "setup.");
    return is_manifest && *folder ? as_code(folder) : NULL;
}

TcUpdateNotice *tc_story_add_change(TcStory *story, const TcInterfaceChange *change)
{
    bool is_requirement = change->what == TC_WHAT_REQUIREMENT;
    TcUpdateNotice *notice = tc_story_add_notice(story, tc_interface_change_verb(change));
    notice->what = g_strdup(tc_interface_change_noun(change));
    notice->name = is_requirement ? g_strdup(change->name) : as_code(change->name);
    if (change->change != TC_INTERFACE_REMOVED && change->change != TC_INTERFACE_DEPRECATED) {
        notice->before = side_of(change, change->before, change->after);
        notice->after = side_of(change, change->after, change->before);
    }
    notice->breaks = g_strdup(tc_breaks_name(change->breaks));
    notice->package = is_requirement && change->path ? package_of(change->path) : NULL;
    notice->trunk_only = change->unreleased;
    return notice;
}
