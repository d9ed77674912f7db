#include "message/tables.h"
#include "base/text.h"

GPtrArray *tc_row_cells(const char *row)
{
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) cell = g_string_new(NULL);
    bool in_code = false;
    for (const char *c = row + (*row == '|'); *c; c++) {
        in_code ^= *c == '`';
        if (*c == '|' && !in_code) {
            g_ptr_array_add(cells, tc_text_squeeze(cell->str));
            g_string_truncate(cell, 0);
        } else {
            c += *c == '\\' && c[1] == '|';
            g_string_append_c(cell, *c);
        }
    }
    if (cell->len > 0)
        g_ptr_array_add(cells, tc_text_squeeze(cell->str));
    return cells;
}

/* The only column after the first whose heading is of this kind, or 0. */
static guint find_column(const TcConventions *conventions, const GPtrArray *headings, TcColumn kind)
{
    guint found = 0, count = 0;
    for (guint i = 1; i < headings->len; i++) {
        const char *heading = headings->pdata[i];
        if (tc_phrases_at(conventions->phrases[TC_PHRASES_COLUMNS], heading + strspn(heading, "*`"))
                .label == (int)kind) {
            found = i;
            count++;
        }
    }
    return count == 1 ? found : 0;
}

/* A number with its unit, which may be in brackets in the `heading`. */
static bool is_measure(const TcConventions *conventions, const char *cell, const char *heading)
{
    const TcPhrases *units = conventions->phrases[TC_PHRASES_UNITS];
    cell += strspn(cell, "*~<>");
    const char *rest = cell + strspn(cell, G_CSET_DIGITS ".,* ");
    const char *bracket = strchr(heading, '(');
    return g_ascii_isdigit(*cell) && (tc_phrases_at(units, rest).label ||
                                      (bracket && tc_phrases_at(units, bracket + 1).label));
}

bool tc_row_compares(const TcConventions *conventions, const GPtrArray *headings,
                     const GPtrArray *cells, guint *old, guint *new)
{
    *old = find_column(conventions, headings, TC_COLUMN_BEFORE);
    *new = find_column(conventions, headings, TC_COLUMN_AFTER);
    if (!*old || !*new || cells->len < headings->len || !*(char *)cells->pdata[0] ||
        g_str_equal(cells->pdata[*old], cells->pdata[*new]))
        return false;
    const char *name = strchr(cells->pdata[0], '(') ? cells->pdata[0] : headings->pdata[*old];
    return is_measure(conventions, cells->pdata[*old], name) &&
           is_measure(conventions, cells->pdata[*new], name);
}

/* Without emphasis or a remark, and with the heading's unit if it is a bare number. */
static char *figure_of(const char *cell, const char *heading)
{
    cell += strspn(cell, "*");
    g_autofree char *figure = g_strchomp(g_strndup(cell, strcspn(cell, "*(")));
    const char *unit = tc_ends_with_any(figure, G_CSET_DIGITS) ? strchr(heading, '(') : NULL;
    return unit ? g_strdup_printf("%s %.*s", figure, (int)strcspn(unit + 1, ")"), unit + 1)
                : g_steal_pointer(&figure);
}

void tc_prose_measure(const TcConventions *conventions, const TcProse *prose, TcMeasure *measure)
{
    for (guint i = 0; i < prose->blocks->len && !measure->row; i++) {
        const TcBlock *block = tc_prose_block(prose, i);
        g_auto(GStrv) rows =
            block->kind == TC_BLOCK_TABLE ? g_strsplit(block->text->str, "\n", 4) : NULL;
        if (!rows || g_strv_length(rows) < 3 || block->section > TC_SECTION_TESTING)
            continue;
        g_autoptr(GPtrArray) headings = tc_row_cells(rows[0]);
        g_autoptr(GPtrArray) cells = tc_row_cells(rows[2]);
        guint old = 0, new = 0;
        if (!tc_row_compares(conventions, headings, cells, &old, &new))
            continue;
        const char *row = (const char *)cells->pdata[0] + strspn(cells->pdata[0], "*");
        *measure = (TcMeasure){g_strndup(row, strcspn(row, "*")),
                               figure_of(cells->pdata[old], headings->pdata[old]),
                               figure_of(cells->pdata[new], headings->pdata[old])};
    }
}
