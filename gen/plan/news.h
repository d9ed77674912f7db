/* What a story is to the project's users: the one order of episodes, reports and digests. */
#pragma once
#include "plan/rules.h"
#include "record/story.h"

/* Why a user must know of a story, the most pressing first. */
typedef enum {
    TC_NEED_SECURITY,
    TC_NEED_BREAK,   /* something stops working, is deprecated or has a new default */
    TC_NEED_HARM,    /* results were wrong, or data was lost */
    TC_NEED_NEW,     /* there is something new to type or install */
    TC_NEED_GAIN,    /* a measured one */
    TC_NEED_CHANGE,  /* the program or the project has a new rule, short of a break */
    TC_NEED_FAILURE, /* it crashed, hung or failed, and now works */
    TC_NEED_NONE,
} TcNeed;

/* As templates spell it. */
const char *tc_need_name(TcNeed need);

/* Whether it belongs under "Before you update". */
static inline bool tc_need_is_warning(TcNeed need)
{
    return need <= TC_NEED_BREAK;
}

typedef struct {
    TcStory *story; /* borrowed */
    TcNeed need;
    bool is_upkeep; /* whatever its kind, users will not notice it */
    double worth;   /* its score, and what speaks for or against telling it */
} TcNews;

TcNeed tc_story_need(const TcPlanRules *rules, const TcStory *story);

/* The TcNews of `stories`: what users must know, then the rest by score. The caller unrefs it. */
GArray *tc_news_ranked(const TcPlanRules *rules, const GPtrArray *stories);

/* Whether it adds a setting, a flag or an option of the build. */
bool tc_change_is_new_option(const TcInterfaceChange *change);

/* Whether its title speaks of the program's insides, or of its upkeep. */
bool tc_story_is_inner(const TcPlanRules *rules, const TcStory *story);

/* Whether its score allows it a line at most, as for a fix that is kept quiet. */
bool tc_story_is_slight(const TcStory *story);

/* Housekeeping, or a bot's upkeep: counted, and never told. */
bool tc_story_is_routine(const TcStory *story);

/* Its area, or NULL if that is only where the rest goes. */
const char *tc_story_area(const TcStory *story);
