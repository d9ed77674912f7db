/* Derives a project's areas from a sample of its commits: their paths, prefixes and spelling. */
#pragma once
#include "classify/clusters.h"
#include "classify/features.h"

/* The area that gets a test harness. */
#define TC_TESTS_AREA "tests"

typedef struct TcSurvey TcSurvey;

/* Borrows `layout`, and teaches it the project's containers and words. */
TcSurvey *tc_survey_new(TcLayout *layout);
void tc_survey_free(TcSurvey *survey);

/* Keeps a little of a commit that changes source. `files` are its TcFeatureFiles. */
void tc_survey_add(TcSurvey *survey, const TcCommit *commit, const GArray *files);

/* TcDerivedAreas, the busiest first. The order in which commits were added does not matter. */
GPtrArray *tc_survey_derive(TcSurvey *survey);
