#include "editor/contrasts.h"
#include "base/credentials.h"
#include "base/pattern.h"
#include "base/text.h"
#include "editor/comments.h"

enum {
    MAX_CONTRASTS = 3,
    MAX_LINES = 80,      /* changed in the files that are read */
    MAX_CODE_LINES = 30, /* among more, one condition or comment is a detail */
    FEW_LINES = 4,
    MAX_RUN_BYTES = 2000,
    MAX_CHANGED_WORDS = 36,
    AGREEING_WORDS = 3,
    CONTEXT_WORDS = 5,
    MIN_STRING_WORDS = 3,
};

/* Removed and added lines that stand together. */
typedef struct {
    const TcInventory *inventory;
    const TcListedFile *file;
    const char *start;           /* in the file's patch */
    GString *code[2], *words[2]; /* old and new, each line trimmed */
    int added;                   /* lines, of the commit; with none, nothing has only moved */
    GPtrArray *found;
} Run;

static void free_contrast(void *data)
{
    TcContrast *contrast = data;
    g_free(contrast->name);
    g_free(contrast->before);
    g_free(contrast->after);
    g_free(contrast);
}

static bool is_masked(const char *text)
{
    return text && strstr(text, TC_MASKED);
}

/* Returns NULL if there are enough, or it is told already. */
static TcContrast *add(const Run *run, TcContrastKind kind, const char *before, const char *after)
{
    bool is_wanted = run->found->len < MAX_CONTRASTS && g_strcmp0(before, after) != 0 &&
                     !is_masked(before) && !is_masked(after);
    for (guint i = 0; i < run->found->len; i++) {
        const TcContrast *told = run->found->pdata[i];
        is_wanted &= g_strcmp0(told->before, before) != 0 || g_strcmp0(told->after, after) != 0;
    }
    if (!is_wanted)
        return NULL;
    const TcFileChange *change = run->file->change;
    TcContrast *contrast = g_new(TcContrast, 1);
    *contrast = (TcContrast){kind, g_strdup(before), g_strdup(after), .path = change->path,
                             .function = tc_inventory_function(run->inventory, change, run->start)};
    g_ptr_array_add(run->found, contrast);
    return contrast;
}

/* Whether the two lists go on alike for a few words, or to their ends. */
static bool agree(char **old, char **new)
{
    for (int i = 0; i < AGREEING_WORDS && (old[i] || new[i]); i++)
        if (g_strcmp0(old[i], new[i]) != 0)
            return false;
    return true;
}

static char *excerpt(char **words, guint first, guint end)
{
    GString *text = g_string_new(NULL);
    for (guint i = first - MIN(first, CONTEXT_WORDS); words[i] && i < end + CONTEXT_WORDS; i++)
        if (text->len > 0 || words[i][strspn(words[i], "-*#")])
            g_string_append_printf(text, "%s%s", text->len ? " " : "", words[i]);
    return g_string_free(text, FALSE);
}

/* A piece of a link or a tag cannot be read, and one mend in several places is told once. */
static bool is_worth_telling(const Run *run, const char *was, const char *is, const char *old_word,
                             const char *new_word)
{
    static GRegex *once;
    const GRegex *markup = tc_pattern_once(&once, "\\][(\\[:]|://|```|</|<\\w+ ", G_REGEX_RAW);
    for (guint i = 0; i < run->found->len && old_word && new_word; i++) {
        const TcContrast *told = run->found->pdata[i];
        if (told->before && told->after && strstr(told->before, old_word) &&
            strstr(told->after, new_word))
            return false;
    }
    return *was && *is && !tc_pattern_matches(markup, was) && !tc_pattern_matches(markup, is);
}

/* The first place at which the words differ, with a few on either side. */
static void contrast_words(const Run *run, const char *before, const char *after)
{
    g_autofree char *old_line = tc_text_squeeze(before), *new_line = tc_text_squeeze(after);
    g_auto(GStrv) old = g_strsplit(old_line, " ", -1), new = g_strsplit(new_line, " ", -1);
    guint olds = g_strv_length(old), news = g_strv_length(new), same = 0;
    if (news == 0 && run->added == 0 && olds <= MAX_CHANGED_WORDS && g_ascii_isupper(*old_line) &&
        tc_ends_with_any(old_line, "."))
        add(run, TC_CONTRAST_WORDING, old_line, NULL);
    while (same < MIN(olds, news) && g_str_equal(old[same], new[same]))
        same++;
    for (guint size = 1; olds > 0 && news > 0 && size <= MAX_CHANGED_WORDS; size++)
        for (guint i = same, j = same + size; i <= MIN(olds, same + size); i++, j--)
            if (j <= news && agree(old + i, new + j)) {
                g_autofree char *was = excerpt(old, same, i), *is = excerpt(new, same, j);
                if (is_worth_telling(run, was, is, old[same], new[same]))
                    add(run, TC_CONTRAST_WORDING, was, is);
                return;
            }
}

/* The match of a side that has only one, or NULL. */
static GMatchInfo *match_once(const GRegex *pattern, const char *side)
{
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (!g_regex_match(pattern, side, 0, &match) || !g_match_info_fetch_pos(match, 0, NULL, &end) ||
        g_regex_match_full(pattern, side, -1, end, 0, NULL, NULL))
        return NULL;
    return g_steal_pointer(&match);
}

/* A string on a line that otherwise opens as it did. */
static void read_string(const Run *run)
{
    static GRegex *once;
    const GRegex *pattern = tc_pattern_once(
        &once, "(?m)^(?<head>[^\"'\\n]*+)([\"'])(?<text>(?:(?!\\2)[^\\\\\\n]|\\\\.)++)\\2",
        G_REGEX_RAW);
    g_autoptr(GMatchInfo) old = match_once(pattern, run->code[0]->str);
    g_autoptr(GMatchInfo) new = old ? match_once(pattern, run->code[1]->str) : NULL;
    if (!new)
        return;
    g_autofree char *old_head = tc_match_group(old, "head"), *before = tc_match_group(old, "text");
    g_autofree char *new_head = tc_match_group(new, "head"), *after = tc_match_group(new, "text");
    if (!g_strcmp0(old_head, new_head) && tc_text_count_words(after) >= MIN_STRING_WORDS)
        contrast_words(run, before, after);
}

static char *squeezed_group(const GMatchInfo *match, const char *name)
{
    g_autofree char *text = match ? tc_match_group(match, name) : NULL;
    return text ? tc_text_squeeze(text) : NULL;
}

static void read_condition(const Run *run)
{
    static GRegex *once;
    const GRegex *pattern =
        tc_pattern_once(&once,
                        "(?m)^(?:\\} ?)?(?:else |el|els)?if"
                        "(?| ?\\((?<test>(?:[^()]|\\((?&test)?\\)){1,120}+)\\)(?= ?\\{|$| "
                        "[a-z])(?! (?:and|or|in|is) )"
                        "| (?<test>[^\\n;]{1,120}?)(?=:$| \\{$))[ :{\\n]*+"
                        "(?<exit>(?:return|throw|raise|goto|continue|break)\\b[^\\n;]{0,60}?"
                        "(?<![({\\[,])(?=;|$| //))?",
                        G_REGEX_RAW);
    g_autoptr(GMatchInfo) new = match_once(pattern, run->code[1]->str);
    if (!new)
        return;
    g_autoptr(GMatchInfo) old = match_once(pattern, run->code[0]->str);
    g_autofree char *before = squeezed_group(old, "test"), *after = squeezed_group(new, "test");
    g_autofree char *exit = squeezed_group(new, "exit");
    /* One that is on the other side too has only moved. */
    if (tc_patch_has(run->file->change->patch, '-', after) && !(before && strstr(before, after)))
        return;
    if (before)
        add(run, TC_CONTRAST_CONDITION, before, after);
    else if (exit && !tc_text_has_name(run->code[0]->str, "if"))
        add(run, TC_CONTRAST_CHECK, after, exit);
}

/* Each side is one statement that sets the same name, or the new one is a member. */
static void read_value(const Run *run)
{
    static GRegex *once;
    const GRegex *pattern = tc_pattern_once(
        &once,
        "\\A(?:(?:export|const|static|let|var) )*\"?(?<name>[\\w.>-]++)\"?(?:(?:: \\w+)? :?=|:)\\s"
        "(?<value>(?:(?! #| "
        "//)[^\\n]|(?<=[?:|&])\\n|\\n(?=[?:|&])){1,140}?)(?<![({\\[,;])[,;]?\\n\\z",
        G_REGEX_RAW);
    g_autoptr(GMatchInfo) new = match_once(pattern, run->code[1]->str);
    g_autoptr(GMatchInfo) old = new ? match_once(pattern, run->code[0]->str) : NULL;
    g_autofree char *name = squeezed_group(new, "name"), *old_name = squeezed_group(old, "name");
    g_autofree char *before = squeezed_group(old, "value"), *after = squeezed_group(new, "value");
    bool is_member = name && run->code[0]->len == 0 && g_str_has_suffix(run->code[1]->str, ",\n") &&
                     !strchr(run->code[1]->str, '=') && run->file->change->added <= FEW_LINES;
    TcContrast *contrast = is_member || (name && !g_strcmp0(name, old_name))
                               ? add(run, TC_CONTRAST_VALUE, before, after)
                               : NULL;
    if (contrast)
        contrast->name = g_steal_pointer(&name);
}

static void end_run(Run *run)
{
    bool has_code = run->code[0]->len + run->code[1]->len > 0;
    GString **sides = has_code ? run->code : run->words;
    guint count = run->found->len;
    if (run->start && sides[0]->len + sides[1]->len <= MAX_RUN_BYTES) {
        if (!has_code)
            contrast_words(run, sides[0]->str, sides[1]->str);
        else
            read_condition(run);
        if (has_code && run->found->len == count)
            read_string(run);
        if (has_code && run->found->len == count)
            read_value(run);
    }
    for (int side = 0; side < 2; side++) {
        g_string_truncate(run->code[side], 0);
        g_string_truncate(run->words[side], 0);
    }
    run->start = NULL;
}

static void read_file(Run *run)
{
    const char *path = run->file->change->path;
    bool is_prose = tc_is_prose_file(path);
    for (const char *line = run->file->change->patch; *line; line = tc_text_next_line(line)) {
        if (*line != '+' && *line != '-') {
            end_run(run);
            continue;
        }
        bool is_comment = !is_prose && tc_line_is_comment(path, line + 1);
        const char *text = line + 1 + strspn(line + 1, is_comment ? " \t/*#!" : " \t");
        size_t length = strcspn(text, "\n");
        length -= is_comment && length >= 2 && !strncmp(text + length - 2, "*/", 2) ? 2 : 0;
        g_string_append_printf((is_prose || is_comment ? run->words : run->code)[*line == '+'],
                               "%.*s\n", (int)length, text);
        run->start = run->start ? run->start : line;
    }
    end_run(run);
}

static bool is_read(const TcInventory *inventory, const TcListedFile *file)
{
    return file->change->patch && file->change->status == 'M' && file->role != TC_ROLE_TEST &&
           !strstr(file->change->patch, "\n+Subproject commit ") &&
           (inventory->has_source ? file->role == TC_ROLE_SOURCE
                                  : file->is_code || tc_is_prose_file(file->change->path));
}

GPtrArray *tc_contrasts_find(const TcInventory *inventory)
{
    g_autoptr(GString) old = g_string_new(NULL), new = g_string_new(NULL);
    g_autoptr(GString) old_words = g_string_new(NULL), new_words = g_string_new(NULL);
    Run run = {.inventory = inventory,
               .code = {old, new},
               .words = {old_words, new_words},
               .found = g_ptr_array_new_with_free_func(free_contrast)};
    int lines = 0, code_lines = 0;
    for (guint i = 0; i < inventory->file_count && lines <= MAX_LINES; i++) {
        const TcFileChange *change = inventory->files[i].change;
        run.added += change->added;
        if (!is_read(inventory, &inventory->files[i]))
            continue;
        lines += change->added + change->deleted;
        if (lines <= MAX_LINES && !tc_is_prose_file(change->path))
            code_lines += tc_patch_code_lines(change->path, change->patch);
    }
    for (guint i = 0;
         i < inventory->file_count && lines <= MAX_LINES && code_lines <= MAX_CODE_LINES; i++) {
        run.file = &inventory->files[i];
        if (is_read(inventory, run.file))
            read_file(&run);
    }
    return run.found;
}
