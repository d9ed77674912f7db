/* What sort of change a commit is. */
#pragma once
#include <stdbool.h>

/* Of two kinds that fit a commit equally well, it has the earlier. */
typedef enum {
    TC_KIND_NONE,
    TC_KIND_REVERT,
    TC_KIND_BREAKING,
    TC_KIND_SECURITY,
    TC_KIND_DEPRECATION,
    TC_KIND_FIX,
    TC_KIND_IMPROVEMENT,
    TC_KIND_FEATURE,
    TC_KIND_PERFORMANCE,
    TC_KIND_DOCS,
    TC_KIND_TEST,
    TC_KIND_BUILD,
    TC_KIND_DEPENDENCY,
    TC_KIND_REFACTOR,
    TC_KIND_CHORE,
    TC_KIND_COUNT,
} TcKind;

/* As files and templates spell it; NULL for TC_KIND_NONE. */
const char *tc_kind_name(TcKind kind);
/* TC_KIND_NONE for NULL, and for what is no kind. */
TcKind tc_kind_parse(const char *name);
/* Every name in the order above, then NULL. */
const char *const *tc_kind_names(void);

/* Whether it changes what the project's users get. */
bool tc_kind_is_news(TcKind kind);
/* Whether users must hear of it before they update. */
bool tc_kind_is_warning(TcKind kind);
