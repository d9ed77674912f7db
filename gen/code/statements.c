#include "code/statements.h"
#include "code/skeleton.h"

#define KEPT_BYTES ((size_t)16 << 20)

TcCache *tc_statements_new(void)
{
    return tc_cache_new(KEPT_BYTES, (TcAcquire)g_array_ref, (GDestroyNotify)g_array_unref);
}

/* Appends marks that are counted from `from`, so that they are counted from `to`. */
static void append_moved(GArray *into, const TcMark *marks, guint count, guint from, guint to)
{
    for (guint i = 0; i < count; i++) {
        TcMark mark = marks[i];
        for (int part = -1; part < TC_PART_COUNT; part++) {
            TcSpan *span = part < 0 ? &mark.span : &mark.parts[part];
            if (span->end > 0)
                *span = (TcSpan){span->start - from + to, span->end - from + to};
        }
        g_array_append_val(into, mark);
    }
}

/* Parses in one go the statements whose marks are NULL. False unless each parses by itself. */
static bool mark_new(TcCache *statements, const TcCodeLanguage *python, const GPtrArray *texts,
                     GPtrArray *marks)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++)
        g_string_append(joined, marks->pdata[i] ? "" : texts->pdata[i]);
    if (joined->len == 0)
        return true;
    g_autoptr(GArray) found = tc_marks_find(python, joined);
    if (!found)
        return false;
    const TcMark *all = (const TcMark *)found->data;
    for (guint i = 0; i < found->len; i++)
        if (all[i].role == TC_MARKED_ERROR)
            return false;
    for (guint i = 0, start = 0, next = 0; i < texts->len; i++) {
        if (marks->pdata[i])
            continue;
        guint end = start + strlen(texts->pdata[i]), first = next;
        for (; next < found->len && all[next].span.start < end; next++)
            if (all[next].span.end > end)
                return false;
        marks->pdata[i] = g_array_sized_new(false, false, sizeof(TcMark), next - first);
        if (next > first)
            append_moved(marks->pdata[i], all + first, next - first, start, 0);
        tc_cache_keep(statements, texts->pdata[i], marks->pdata[i],
                      (next - first) * sizeof(TcMark));
        start = end;
    }
    return true;
}

static void unref_marks(void *marks)
{
    if (marks)
        g_array_unref(marks);
}

GArray *tc_statements_mark(TcCache *statements, const TcCodeLanguage *python, const GString *text)
{
    g_autoptr(GPtrArray) texts = tc_python_statements(text->str);
    g_autoptr(GPtrArray) marks = g_ptr_array_new_with_free_func(unref_marks);
    for (guint i = 0; texts && i < texts->len; i++)
        g_ptr_array_add(marks, tc_cache_find(statements, texts->pdata[i]));
    if (!texts || !mark_new(statements, python, texts, marks))
        return NULL;
    GArray *all = g_array_new(false, false, sizeof(TcMark));
    for (guint i = 0, start = 0; i < texts->len; start += strlen(texts->pdata[i++])) {
        const GArray *own = marks->pdata[i];
        append_moved(all, (const TcMark *)own->data, own->len, 0, start);
    }
    return all;
}
