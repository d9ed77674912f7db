/* Tags, one to a line. Their order must be one that sorting can rely on, and what follows a version
 * must stand above it in the same series. */
#include "base/version.h"
#include "fuzz.h"
#include <string.h>

#define MAX_TAGS 12

static int sign(int number)
{
    return (number > 0) - (number < 0);
}

static void check_successors(const TcVersion *version)
{
    /* A tag with a number before its version, such as v1-rc.2.3-rc.4, can be read in two ways. */
    if (strpbrk(version->prefix, G_CSET_DIGITS))
        return;
    for (TcVersionStep step = TC_STEP_MAJOR; step <= TC_STEP_PATCH; step++) {
        g_autofree char *tag = tc_version_raise(version, step);
        g_autoptr(TcVersion) next = tc_version_parse(tag);
        g_assert(!next ||
                 (tc_version_order(version, next) < 0 && !strcmp(version->name, next->name)));
        const TcDay some_day = 20500;
        if (tc_version_is_calendar(version, some_day))
            g_free(tc_version_on_day(version, some_day, some_day + 40, step));
    }
    g_free(tc_version_final(version));
}

static void check_order(const GPtrArray *all, const TcVersion *low, const TcVersion *middle)
{
    int order = sign(tc_version_order(low, middle));
    g_assert(order == -sign(tc_version_order(middle, low)));
    for (guint i = 0; order <= 0 && i < all->len; i++)
        g_assert(tc_version_order(middle, all->pdata[i]) > 0 ||
                 tc_version_order(low, all->pdata[i]) <= 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_auto(GStrv) tags = g_strsplit(text, "\n", MAX_TAGS);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)tc_version_free);
    for (char **tag = tags; *tag; tag++) {
        TcVersion *version = tc_version_parse(*tag);
        if (version)
            g_ptr_array_add(all, version);
    }
    for (guint i = 0; i < all->len; i++) {
        check_successors(all->pdata[i]);
        for (guint k = 0; k < all->len; k++)
            check_order(all, all->pdata[i], all->pdata[k]);
    }
    return 0;
}
