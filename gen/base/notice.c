#include "base/notice.h"
#include "base/jobs.h"

static const TcNoticeSink *current_sink;
static GMutex sink_lock;
static _Thread_local const char *current_subject;
static const char *only_task;

void tc_notice_set_sink(const TcNoticeSink *sink)
{
    current_sink = sink;
}

G_GNUC_PRINTF(2, 0)
static void notify(TcNoticeLevel level, const char *format, va_list arguments)
{
    if (!current_sink)
        return;
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *named =
        current_subject ? g_strconcat(current_subject, ": ", text, NULL) : NULL;
    TC_HOLD(&sink_lock);
    current_sink->message(level, named ? named : text);
}

void tc_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    notify(TC_NOTICE_WARNING, format, arguments);
    va_end(arguments);
}

static bool is_new(const char *text)
{
    static GHashTable *given;
    TC_HOLD(&sink_lock);
    if (!given)
        given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return g_hash_table_add(given, g_strdup(text));
}

void tc_warn_once(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (is_new(text))
        tc_warn("%s", text);
}

void tc_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    notify(TC_NOTICE_INFO, format, arguments);
    va_end(arguments);
}

void tc_detail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    notify(TC_NOTICE_DETAIL, format, arguments);
    va_end(arguments);
}

void tc_progress(const char *task, size_t done, size_t total)
{
    if (!current_sink)
        return;
    TC_HOLD(&sink_lock);
    if (!only_task || g_str_equal(task, only_task))
        current_sink->progress(task, done, total);
}

void tc_notice_set_subject(const char *subject)
{
    current_subject = subject;
}

void tc_progress_only(const char *task)
{
    TC_HOLD(&sink_lock);
    only_task = task;
}
