#include "cli/console.h"
#include "base/error.h"
#include "base/text.h"
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#define BAR_CELLS 24
#define BAR_INTERVAL_US 80000
#define LINE_INTERVAL_US 5000000
#define ERASE_LINE "\r\033[K"

static TcNoticeLevel shown_level = TC_NOTICE_INFO;
static bool on_terminal, bar_is_drawn;

static void erase_bar(void)
{
    if (bar_is_drawn)
        fputs(ERASE_LINE, stderr);
    bar_is_drawn = false;
}

/* Messages quote other people's text, which must send the terminal no codes. */
static void print_line(const char *prefix, const char *text)
{
    g_autofree char *clean = tc_text_clean(text, -1);
    erase_bar();
    fflush(stdout);
    fprintf(stderr, "%s%s\n", prefix, tc_text_drop_reordering(clean));
}

static void show_message(TcNoticeLevel level, const char *text)
{
    if (level <= shown_level)
        print_line(level == TC_NOTICE_WARNING ? "trunkcast: warning: " : "", text);
}

static void draw_bar(const char *task, size_t done, size_t total)
{
    g_autofree char *cells = g_strnfill(BAR_CELLS * done / total, '#');
    fprintf(stderr, ERASE_LINE "%s [%-*s] %zu/%zu", task, BAR_CELLS, cells, done, total);
    bar_is_drawn = true;
}

static void show_progress(const char *task, size_t done, size_t total)
{
    static gint64 last_shown_us;
    gint64 now_us = g_get_monotonic_time();
    if (!last_shown_us)
        last_shown_us = now_us;
    bool is_due = now_us - last_shown_us > (on_terminal ? BAR_INTERVAL_US : LINE_INTERVAL_US);
    if (shown_level < TC_NOTICE_INFO || total == 0 || (done < total && !is_due))
        return;
    last_shown_us = now_us;
    if (on_terminal && done < total) {
        draw_bar(task, done, total);
    } else {
        erase_bar();
        fprintf(stderr, "%s: %zu of %zu\n", task, done, total);
    }
}

void tc_console_open(TcNoticeLevel most_detailed)
{
    static const TcNoticeSink sink = {show_message, show_progress};
    shown_level = most_detailed;
    on_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    tc_notice_set_sink(&sink);
}

void tc_console_error(const char *message)
{
    print_line("trunkcast: ", message);
}

/* A page that an earlier release wrote may still hold a mark that reorders. */
void tc_print(const char *text)
{
    g_autofree char *copy = g_strdup(text);
    fputs(tc_text_drop_reordering(copy), stdout);
}

void tc_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    tc_print(text);
}

void tc_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    erase_bar();
    if (shown_level >= TC_NOTICE_INFO)
        puts(text);
}

bool tc_console_close(GError **error)
{
    erase_bar();
    /* A reader such as head(1) may leave early. */
    return (fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE ||
           tc_fail_errno(error, "write to", "standard output");
}
