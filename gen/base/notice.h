/* How lower layers tell the user something without printing: the command layer installs a sink.
 * Without one, notices are dropped. Any thread may call these. */
#pragma once
#include <glib.h>

typedef enum {
    TC_NOTICE_WARNING, /* shown even with --quiet */
    TC_NOTICE_INFO,
    TC_NOTICE_DETAIL, /* shown with --verbose */
} TcNoticeLevel;

typedef struct {
    void (*message)(TcNoticeLevel level, const char *text);
    void (*progress)(const char *task, size_t done, size_t total);
} TcNoticeSink;

/* `sink` is borrowed, and is never entered by two threads at once. */
void tc_notice_set_sink(const TcNoticeSink *sink);

void tc_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* For a warning from code that one run passes several times. */
void tc_warn_once(const char *format, ...) G_GNUC_PRINTF(1, 2);
void tc_info(const char *format, ...) G_GNUC_PRINTF(1, 2);
void tc_detail(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* `task` reads like "Reading commits". It ends when `done` reaches `total`. */
void tc_progress(const char *task, size_t done, size_t total);

/* Starts this thread's notices with "`subject`: ", until it is set to NULL. It is borrowed. */
void tc_notice_set_subject(const char *subject);
/* Shows the progress of `task` alone, until it is set to NULL: others run side by side in it. */
void tc_progress_only(const char *task);
