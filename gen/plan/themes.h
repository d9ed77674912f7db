/* Finds the commits that are one piece of work, and its name in their titles. */
#pragma once
#include "plan/rules.h"
#include "record/story.h"

typedef struct {
    char *name;         /* words that its titles share, or NULL */
    const char *area;   /* borrowed: that of which it is a part, among several; or NULL */
    GPtrArray *stories; /* TcStory, borrowed, in the order given */
} TcTheme;

/* An empty one. `name` is copied. */
TcTheme *tc_theme_new(const char *name);
void tc_theme_free(TcTheme *theme);

typedef enum {
    TC_THEMES_TIGHT, /* one story: shared words count only with a shared author or file */
    TC_THEMES_LOOSE, /* one heading: shared words are enough */
} TcThemeBond;

/* The TcThemes, of two stories or more, that share a series, a title, an issue, a follow-up or
 * rare words. No story is in two. A theme is never named as `heading`, which may be NULL. */
GPtrArray *tc_themes_find(const TcPlanRules *rules, const GPtrArray *stories, TcThemeBond bond,
                          const char *heading);
