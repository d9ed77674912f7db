#include "record/kind.h"
#include <glib.h>

static const char *const names[TC_KIND_COUNT + 1] = {
    [TC_KIND_REVERT] = "revert",     [TC_KIND_BREAKING] = "breaking",
    [TC_KIND_SECURITY] = "security", [TC_KIND_DEPRECATION] = "deprecation",
    [TC_KIND_FIX] = "fix",           [TC_KIND_IMPROVEMENT] = "improvement",
    [TC_KIND_FEATURE] = "feature",   [TC_KIND_PERFORMANCE] = "performance",
    [TC_KIND_DOCS] = "docs",         [TC_KIND_TEST] = "test",
    [TC_KIND_BUILD] = "build",       [TC_KIND_DEPENDENCY] = "dependency",
    [TC_KIND_REFACTOR] = "refactor", [TC_KIND_CHORE] = "chore",
};

const char *tc_kind_name(TcKind kind)
{
    return names[kind];
}

TcKind tc_kind_parse(const char *name)
{
    for (TcKind kind = TC_KIND_NONE + 1; name && kind < TC_KIND_COUNT; kind++)
        if (g_str_equal(names[kind], name))
            return kind;
    return TC_KIND_NONE;
}

const char *const *tc_kind_names(void)
{
    return names + TC_KIND_NONE + 1;
}

bool tc_kind_is_news(TcKind kind)
{
    return kind != TC_KIND_NONE && kind <= TC_KIND_PERFORMANCE;
}

bool tc_kind_is_warning(TcKind kind)
{
    return kind == TC_KIND_BREAKING || kind == TC_KIND_DEPRECATION || kind == TC_KIND_SECURITY;
}
