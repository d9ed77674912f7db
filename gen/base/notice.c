#include "base/notice.h"
#include "base/jobs.h"

static const TcNoticeSink *current_sink;
static GMutex sink_lock;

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
    TC_HOLD(&sink_lock);
    current_sink->message(level, text);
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
    current_sink->progress(task, done, total);
}
