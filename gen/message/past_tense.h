/* Inflects a title, where its grammar allows that for certain. */
#pragma once
#include "message/subject.h"

/* The subject as something done: "added X and removed Y". NULL where it must be quoted instead.
 * `*is_sentence` is set if it opens as a sentence does, and not with a name. `rule` receives what
 * decided. */
char *tc_subject_past_tense(const TcConventions *conventions, const TcSubject *subject,
                            bool *is_sentence, const char **rule);
