/* GLib's locks are bare futexes, which ThreadSanitizer does not see. Linked into the program under
 * test, these wrap them, for GLib's own calls too, and tell it what they order. */
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

static void (*real_lock)(GMutex *);
static void (*real_unlock)(GMutex *);
static void (*real_wait)(GCond *, GMutex *);

/* GLib takes locks while it loads, before any constructor of ours and before any thread. */
static void find_real_ones(void)
{
    if (real_lock)
        return;
    real_lock = dlsym(RTLD_NEXT, "g_mutex_lock");
    real_unlock = dlsym(RTLD_NEXT, "g_mutex_unlock");
    real_wait = dlsym(RTLD_NEXT, "g_cond_wait");
}

void g_mutex_lock(GMutex *mutex)
{
    find_real_ones();
    real_lock(mutex);
    __tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    real_unlock(mutex);
}

gboolean(g_once_init_enter)(volatile void *location)
{
    gboolean (*real_enter)(volatile void *) = dlsym(RTLD_NEXT, "g_once_init_enter");
    gboolean is_first = real_enter(location);
    __tsan_acquire((void *)location);
    return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
    void (*real_leave)(volatile void *, gsize) = dlsym(RTLD_NEXT, "g_once_init_leave");
    __tsan_release((void *)location);
    real_leave(location, result);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
    __tsan_release(mutex);
    real_wait(cond, mutex);
    __tsan_acquire(mutex);
}

/* Parsing a time and freeing it go through GLib's table of zones, whose lock is taken inside GLib,
 * out of the reach of the above. This one stands for it. */
static GMutex zones;

GDateTime *g_date_time_new_from_iso8601(const char *text, GTimeZone *zone)
{
    GDateTime *(*real_parse)(const char *, GTimeZone *) =
        dlsym(RTLD_NEXT, "g_date_time_new_from_iso8601");
    g_mutex_lock(&zones);
    GDateTime *time = real_parse(text, zone);
    g_mutex_unlock(&zones);
    return time;
}

void g_date_time_unref(GDateTime *time)
{
    void (*real_unref)(GDateTime *) = dlsym(RTLD_NEXT, "g_date_time_unref");
    g_mutex_lock(&zones);
    real_unref(time);
    g_mutex_unlock(&zones);
}
