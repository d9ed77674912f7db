#include "plan/dive_edits.h"
#include "editor/contrasts.h"
#include "plan/mention.h"

enum { MAX_VALUES = 25, MAX_SWAPS = 3, MIN_SWEEP_LINES = 3, FEW_LINES = 16, SWEEP_SHARE = 8 };

static void set_code(cJSON *view, const char *key, const char *text)
{
    tc_json_take_string(view, key, text ? tc_view_code_span(text) : NULL);
}

static void add_edit(cJSON *list, const TcEdit *edit)
{
    cJSON *item = tc_json_append_object(list);
    set_code(item, "name", edit->name);
    set_code(item, "before", edit->before);
    set_code(item, "after", edit->after);
    set_code(item, "path", edit->path);
    tc_json_set_number(item, "lines", edit->lines > 1 ? edit->lines : 0);
    tc_view_set_count(item, "more_paths", edit->files - 1);
}

static const char *last_part(const char *name)
{
    return strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
}

bool tc_edits_rename(const TcEdits *edits, const TcSymbol *removed, const TcSymbol *added)
{
    for (guint i = 0; i < edits->swaps->len; i++) {
        const TcEdit *swap = edits->swaps->pdata[i];
        if (!g_strcmp0(swap->before, last_part(removed->name)) &&
            !g_strcmp0(swap->after, last_part(added->name)))
            return true;
    }
    return false;
}

static bool is_in_interface(const TcDive *dive, const TcEdit *edit)
{
    const GPtrArray *changes = dive->story->interface;
    for (guint i = 0; i < changes->len; i++)
        if (tc_text_has_name(((const TcInterfaceChange *)changes->pdata[i])->name, edit->name))
            return true;
    return false;
}

/* A bar would end its cell. */
static bool fits_cell(const char *text)
{
    return !text || !strchr(text, '|');
}

static bool add_values(const TcDivePage *page, const TcEdits *edits)
{
    g_autoptr(cJSON) view = cJSON_CreateObject();
    cJSON *rows = cJSON_AddArrayToObject(view, "rows");
    int count = 0;
    for (guint i = 0; i < edits->values->len; i++) {
        const TcEdit *edit = edits->values->pdata[i];
        if (fits_cell(edit->name) && fits_cell(edit->before) && fits_cell(edit->after) &&
            fits_cell(edit->path) && !is_in_interface(page->dive, edit) && count++ < MAX_VALUES)
            add_edit(rows, edit);
    }
    tc_json_set_bool(view, "is_cut", count > MAX_VALUES || !edits->is_whole);
    if (count > 0)
        tc_json_set(page->view, "values", g_steal_pointer(&view));
    return count > 0;
}

/* One that sweeps through the diff, or one of the few that are all of a change without a word. */
static bool is_telling(const TcDive *dive, const TcEdits *edits, const TcEdit *swap, bool is_bare)
{
    const char *title = dive->story->subject;
    if (tc_text_has_name(title, swap->before) && tc_text_has_name(title, swap->after))
        return false;
    if (swap->lines >= MIN_SWEEP_LINES)
        return edits->is_whole && swap->lines * SWEEP_SHARE >= edits->code_lines;
    return is_bare && edits->is_whole && edits->code_lines <= FEW_LINES &&
           edits->swaps->len <= MAX_SWAPS;
}

static bool add_contrasts(const TcDivePage *page)
{
    static const char *const kinds[] = {[TC_CONTRAST_CHECK] = "check",
                                        [TC_CONTRAST_CONDITION] = "condition",
                                        [TC_CONTRAST_VALUE] = "value",
                                        [TC_CONTRAST_WORDING] = "wording"};
    g_autoptr(GPtrArray) found = tc_contrasts_find(page->dive->inventory);
    cJSON *list = cJSON_AddArrayToObject(page->view, "contrasts");
    for (guint i = 0; i < found->len; i++) {
        const TcContrast *contrast = found->pdata[i];
        cJSON *item = tc_json_append_object(list);
        tc_view_set_choice(item, "is", kinds[contrast->kind]);
        set_code(item, "name", contrast->name);
        set_code(item, "place", contrast->function ? contrast->function : contrast->path);
        set_code(item, "path", contrast->path);
        if (contrast->kind == TC_CONTRAST_WORDING) {
            tc_view_set_words(page, item, "before", contrast->before);
            tc_view_set_words(page, item, "after", contrast->after);
        } else {
            set_code(item, "before", contrast->before);
            set_code(item, "after", contrast->after);
        }
    }
    return found->len > 0;
}

bool tc_view_add_edits(const TcDivePage *page, const TcEdits *edits, bool has_quotes)
{
    const TcDive *dive = page->dive;
    bool is_bare = !has_quotes && !tc_json_bool(page->view, "has_run") && !dive->story->gist &&
                   !tc_json_bool(tc_json_get(page->view, "steps"), "any_explains") &&
                   !dive->message->subject->is_revert && !dive->story->housekeeping;
    bool has_values = add_values(page, edits);
    bool has_contrasts = is_bare && !has_values && add_contrasts(page);
    cJSON *swaps = cJSON_AddArrayToObject(page->view, "swaps");
    for (guint i = 0; i < MIN(edits->swaps->len, MAX_SWAPS); i++)
        if (is_telling(dive, edits, edits->swaps->pdata[i],
                       is_bare && !has_contrasts && !tc_json_get(page->view, "steps")))
            add_edit(swaps, edits->swaps->pdata[i]);
    return has_values || has_contrasts || swaps->child;
}
