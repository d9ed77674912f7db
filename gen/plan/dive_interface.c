#include "plan/dive_interface.h"
#include "plan/mention.h"

enum { MAX_ROWS = 25 };

/* In a table even code needs its bars escaped. */
static void set_cell(cJSON *row, const char *key, const char *code)
{
    g_autofree char *span = code ? tc_view_code_span(code) : NULL;
    g_autoptr(GString) cell = g_string_new(span);
    g_string_replace(cell, "|", "\\|", 0);
    tc_json_set_string(row, key, span ? cell->str : NULL);
}

static void add_row(cJSON *rows, const TcInterfaceChange *change)
{
    cJSON *row = tc_json_append_object(rows);
    bool has_new_name =
        change->change == TC_INTERFACE_RENAMED || change->change == TC_INTERFACE_MOVED;
    tc_json_set_string(row, "what", tc_interface_change_noun(change));
    tc_json_set_bool(cJSON_AddObjectToObject(row, "is"), tc_interface_verb_name(change->change),
                     true);
    set_cell(row, "name", change->name);
    set_cell(row, "before", change->before);
    set_cell(row, "after", change->after);
    cJSON *breaks = cJSON_AddObjectToObject(row, "breaks");
    if (change->breaks != TC_BREAKS_NOTHING)
        tc_json_set_bool(breaks, tc_breaks_name(change->breaks), true);
    tc_json_set_bool(row, "trunk_only", change->unreleased && change->breaks != TC_BREAKS_NOTHING);
    tc_json_set_bool(row, "still_works",
                     change->breaks == TC_BREAKS_NOTHING &&
                         (has_new_name || change->change == TC_INTERFACE_DEPRECATED));
}

void tc_view_add_interface(const TcDivePage *page)
{
    const TcCodeFacts *code = page->dive->commit->code;
    const TcStory *story = page->dive->story;
    guint shown = MIN(code->interface->len, MAX_ROWS);
    if (shown > 0) {
        cJSON *view = cJSON_AddObjectToObject(page->view, "interface");
        cJSON *rows = cJSON_AddArrayToObject(view, "rows");
        for (guint i = 0; i < shown; i++)
            add_row(rows, code->interface->pdata[i]);
        tc_json_set_number(view, "more", code->interface->len - shown + code->unlisted_changes);
    }
    /* Comments change no interface, whether it was read or not. */
    const cJSON *only = tc_json_get(page->view, "only");
    if (!tc_json_bool(only, "remarks") && !tc_json_bool(only, "words")) {
        tc_json_set(page->view, "unread", tc_view_names(story->unread, G_MAXUINT - 1, false));
        tc_json_set(page->view, "unparsed",
                    code->unparsed > 0 ? tc_count_view(code->unparsed) : cJSON_CreateNull());
    }
    tc_json_set(page->view, "more_breaks",
                story->more_breaks > 0 ? tc_count_view(story->more_breaks) : cJSON_CreateNull());
}
