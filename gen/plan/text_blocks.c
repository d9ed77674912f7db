#include "plan/text_blocks.h"
#include "base/escape.h"
#include "base/pattern.h"
#include "base/text.h"
#include "record/declared.h"

enum { MAX_QUOTED_BLOCKS = 16, MAX_QUOTED_WORDS = 350, MAX_BLOCK_CHARS = 1200 };

typedef struct {
    GPtrArray *blocks;
    GString *open; /* the block that is being read, or NULL */
    TcTextBlockType type;
} Splitter;

static void free_block(void *block)
{
    g_free(((TcTextBlock *)block)->text);
    g_free(block);
}

static TcTextBlock *add_block(GPtrArray *blocks, TcTextBlockType type, char *text)
{
    TcTextBlock *block = g_new(TcTextBlock, 1);
    *block = (TcTextBlock){type, text, false};
    g_ptr_array_add(blocks, block);
    return block;
}

static void close_block(Splitter *splitter)
{
    g_autoptr(GString) text = g_steal_pointer(&splitter->open);
    if (text && tc_text_count_words(text->str) > 0)
        add_block(splitter->blocks, splitter->type,
                  splitter->type == TC_TEXT_CODE ? g_strdup(text->str)
                                                 : tc_text_squeeze(text->str));
}

static void open_block(Splitter *splitter, TcTextBlockType type, const char *text)
{
    close_block(splitter);
    splitter->open = g_string_new(text);
    splitter->type = type;
}

static void read_line(Splitter *splitter, const char *line)
{
    static GRegex *slot;
    const char *text = line + strspn(line, " \t");
    g_autofree char *item = tc_pattern_capture(
        tc_pattern_once(&slot, "^(?:\\s*(?:[-*+]|•|\\d{1,2}[.)])| +o) +(.*)", G_REGEX_RAW), line,
        1);
    size_t marks = strspn(text, "#");
    if (*text && strchr("=-~", *text) && strlen(text) >= 3 && !text[strspn(text, "=-~")]) {
        if (splitter->open && splitter->type == TC_TEXT_PARAGRAPH)
            splitter->type = TC_TEXT_HEADING;
        close_block(splitter);
    } else if (!*text) {
        close_block(splitter);
    } else if (marks > 0 && text[marks] == ' ') {
        open_block(splitter, TC_TEXT_HEADING, text + marks);
        close_block(splitter);
    } else if (item) {
        open_block(splitter, TC_TEXT_ITEM, item);
    } else if (splitter->open) {
        g_string_append_printf(splitter->open, " %s", text);
    } else {
        open_block(splitter, TC_TEXT_PARAGRAPH, text);
    }
}

GPtrArray *tc_text_blocks(const char *text)
{
    Splitter splitter = {.blocks = g_ptr_array_new_with_free_func(free_block)};
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *start = *line + strspn(*line, " ");
        bool is_code = splitter.open && splitter.type == TC_TEXT_CODE;
        bool is_fence = g_str_has_prefix(start, "```") && !strstr(start + strspn(start, "`"), "`");
        if (is_fence && is_code)
            close_block(&splitter);
        else if (is_fence)
            open_block(&splitter, TC_TEXT_CODE, "");
        else if (is_code)
            g_string_append_printf(splitter.open, "%s\n", *line);
        else
            read_line(&splitter, g_strchomp(*line));
    }
    close_block(&splitter);
    return splitter.blocks;
}

cJSON *tc_text_block_view(const TcTextBlock *block)
{
    static const char *const names[] = {"paragraph", "item", "heading", "code"};
    cJSON *view = cJSON_CreateObject();
    cJSON *is = cJSON_AddObjectToObject(view, "is");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        tc_json_set_bool(is, names[i], i == block->type);
    tc_json_set_string(view, "text", block->text);
    if (block->type != TC_TEXT_CODE)
        return view;
    g_autoptr(GString) fenced = g_string_new(NULL);
    tc_escape_code_block(fenced, "", block->text);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(fenced->str), "\n", -1);
    tc_json_set(view, "lines",
                cJSON_CreateStringArray((const char *const *)lines, (int)g_strv_length(lines)));
    return view;
}

/* "[label]" is a link if the notes define it. */
static gboolean unlink_label(const GMatchInfo *match, GString *out, void *notes)
{
    g_autofree char *whole = g_match_info_fetch(match, 0);
    g_autofree char *definition = g_strconcat("\n", whole, ": ", NULL);
    bool is_link = strstr(notes, definition) != NULL;
    g_string_append_len(out, whole + is_link, (gssize)strlen(whole) - (is_link ? 2 : 0));
    return false;
}

static char *without_markup(const char *text, const char *notes)
{
    static GRegex *slot, *label;
    const GRegex *markup = tc_pattern_once(
        &slot,
        "!\\[[^\\]]*\\]\\([^)]*\\)|\\[([^\\]]*)\\]\\([^)]*\\)|\\*\\*(?=\\w)|(?<=\\S)\\*\\*(?!\\w|/"
        ")|"
        " \\[\\d+\\]$|<!--.*?-->|</?(?:small|details|summary|br|a|img|p|div)\\b[^>]*>",
        0);
    g_autofree char *plain = g_regex_replace(markup, text, -1, 0, "\\1", 0, NULL);
    g_autofree char *unlinked =
        plain ? g_regex_replace_eval(tc_pattern_once(&label, "(?<!])\\[[^][]+](?![:[])", 0), plain,
                                     -1, 0, 0, unlink_label, (char *)notes, NULL)
              : NULL;
    return tc_text_squeeze(unlinked ? unlinked : text);
}

/* A tool's list of commits, a link's definition or a table of figures. */
static bool is_generated(const TcTextBlock *block)
{
    static GRegex *slot;
    return block->type == TC_TEXT_CODE ||
           tc_pattern_matches(tc_pattern_once(&slot,
                                              "/commit/[0-9a-f]{7}|^\\[[^\\]]+\\]: |^\\||"
                                              "(?:: \\d+ .*){3}",
                                              G_REGEX_RAW),
                              block->text);
}

static bool names_advisory(const char *text)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    tc_advisories_find(text, found);
    return found->len > 0;
}

GPtrArray *tc_own_notes_quoted(const char *notes, bool *is_cut)
{
    g_autoptr(GPtrArray) blocks = tc_text_blocks(notes);
    GPtrArray *quoted = g_ptr_array_new_with_free_func(free_block);
    g_autofree char *heading = NULL;
    size_t words = 0;
    bool follows_advisory = false;
    *is_cut = false;
    for (guint i = 0; i < blocks->len; i++) {
        const TcTextBlock *block = blocks->pdata[i];
        g_autofree char *text = without_markup(block->text, notes);
        bool leads_in = block->type == TC_TEXT_PARAGRAPH && g_str_has_suffix(text, ":");
        if (block->type == TC_TEXT_HEADING || leads_in) {
            g_free(heading);
            follows_advisory = false;
            heading = i > 0 || leads_in ? g_steal_pointer(&text) : NULL;
            continue;
        }
        bool is_named = block->type != TC_TEXT_CODE &&
                        (names_advisory(text) || (heading && names_advisory(heading)));
        bool is_advisory = is_named || (follows_advisory && block->type == TC_TEXT_PARAGRAPH);
        follows_advisory = is_named && block->type == TC_TEXT_ITEM;
        if (heading && names_advisory(heading)) {
            g_autofree char *lead = g_steal_pointer(&heading);
            g_autofree char *rest = text;
            text = g_strconcat(lead, g_str_has_suffix(lead, ":") ? " " : ": ", rest, NULL);
        }
        if (!*text || (is_generated(block) && !is_advisory))
            continue;
        bool has_room = quoted->len < MAX_QUOTED_BLOCKS && words < MAX_QUOTED_WORDS;
        *is_cut |= !has_room && !is_advisory;
        if (!has_room && !is_advisory)
            continue;
        if (heading)
            add_block(quoted, TC_TEXT_HEADING, g_steal_pointer(&heading));
        words += is_advisory ? 0 : tc_text_count_words(text);
        add_block(quoted, is_named ? TC_TEXT_ITEM : block->type,
                  tc_text_shorten(text, MAX_BLOCK_CHARS))
            ->is_advisory = is_advisory;
    }
    return quoted;
}
