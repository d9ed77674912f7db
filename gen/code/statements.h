/* The marks of Python's top-level statements, by their text. Most are the same in the next version
 * of a file, and are not parsed again. Threads may share it. */
#pragma once
#include "code/cache.h"
#include "code/marks.h"

/* A statement -> its TcMarks, counted from its start. */
TcCache *tc_statements_new(void);

/* What tc_marks_find gives for a skeleton, or NULL if the whole must be parsed to know. */
GArray *tc_statements_mark(TcCache *statements, const TcCodeLanguage *python, const GString *text);
