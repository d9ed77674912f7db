#include "message/blocks.h"
#include "base/text.h"
#include "english/sentences.h"
#include "message/subject.h"

enum {
    MAX_HEADING_BYTES = 60,
    MAX_APPROVERS = 12,
    SHORT_LINE_BYTES = 45, /* an editor that wraps would have put more on it */
    CODE_INDENT = 4,
};

typedef struct {
    const TcConventions *conventions;
    TcProse *prose;
    const char *title; /* or NULL */
    TcSection section;
    int section_level;   /* of its "#" heading, else 0 */
    bool section_inline; /* "Note: text" reaches only to the end of its paragraph */
    TcSection outer_section;
    TcSection folded_section; /* around the <details> that we are in, or 0 */
    bool open;                /* the last block may go on */
    bool drops_paragraph;
    const char *closer; /* of the fence, comment or element that we are in */
    bool in_fence;
    size_t list_indent;
    bool was_unindented;  /* the last item went on at the margin */
    const char *previous; /* the line before, trimmed */
} Parser;

static TcBlock *last_block(const Parser *parser)
{
    guint count = parser->prose->blocks->len;
    return count > 0 ? tc_prose_block(parser->prose, count - 1) : NULL;
}

static bool last_is(const Parser *parser, TcBlockKind kind)
{
    return last_block(parser) && last_block(parser)->kind == kind;
}

static bool in_discard(const Parser *parser)
{
    return last_is(parser, TC_BLOCK_BOILERPLATE) || last_is(parser, TC_BLOCK_GAP);
}

static bool in_list(const Parser *parser)
{
    return last_is(parser, TC_BLOCK_ITEM) || last_is(parser, TC_BLOCK_SUBITEM);
}

static void start_block(Parser *parser, TcBlockKind kind, const char *text)
{
    parser->open = kind != TC_BLOCK_HEADING;
    if (kind == TC_BLOCK_GAP && last_is(parser, kind))
        return;
    TcBlock block = {.kind = kind, .section = parser->section, .text = g_string_new(text)};
    g_array_append_val(parser->prose->blocks, block);
}

static void extend_block(Parser *parser, char separator, const char *text)
{
    GString *block = last_block(parser)->text;
    if (block->len > 0)
        g_string_append_c(block, separator);
    g_string_append(block, text);
}

/* Whether this line must be the rest of a wrapped sentence, whatever it looks like. */
static bool is_wrapped(const Parser *parser, const char *text)
{
    return parser->open && !in_discard(parser) && g_ascii_islower(*text) &&
           strlen(parser->previous) >= SHORT_LINE_BYTES &&
           !tc_ends_with_any(parser->previous, ".!?)");
}

/* Each of these reads a line, trimmed to `text`, if it is of its kind. */

static bool read_enclosed(Parser *parser, const char *line, const char *text)
{
    if (parser->closer) {
        if (parser->in_fence
                ? g_str_has_prefix(text, parser->closer) || g_str_has_suffix(text, parser->closer)
                : strstr(text, parser->closer) != NULL)
            parser->closer = NULL;
        else if (parser->in_fence)
            extend_block(parser, '\n', line);
        parser->open = false;
        return true;
    }
    static const char *const marks[][2] = {{"```", "```"},     {"~~~", "~~~"},
                                           {"<!--", "-->"},    {"<img", ">"},
                                           {"<pre", "</pre>"}, {"<table", "</table>"}};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (!g_str_has_prefix(text, marks[i][0]))
            continue;
        parser->in_fence = *text != '<';
        bool closed = strstr(text + 3, marks[i][1]) != NULL;
        if (closed && parser->in_fence && strspn(text, marks[i][0]) < strlen(text))
            return false;
        parser->closer = closed && !parser->in_fence ? NULL : marks[i][1];
        TcBlockKind html = text[1] == '!' ? TC_BLOCK_GAP : TC_BLOCK_OMITTED;
        start_block(parser, parser->in_fence ? TC_BLOCK_CODE : html, "");
        parser->open = false;
        return true;
    }
    return false;
}

static size_t list_marker_length(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    size_t length = 0;
    if (digits > 0)
        length = digits < 3 && text[digits] && strchr(".)", text[digits]) ? digits + 1 : 0;
    else if (g_str_has_prefix(text, "•"))
        length = strlen("•");
    else
        length = *text && strchr("-*+", *text);
    return length > 0 && text[length] == ' ' ? length + strspn(text + length, " ") : 0;
}

/* What follows the "- [x]" of a task, if it is one and has one of `marks`; else NULL. */
static const char *task_text(const char *text, const char *marks)
{
    const char *box = text + list_marker_length(text);
    return box > text && box[0] == '[' && box[1] && strchr(marks, box[1]) && box[2] == ']' ? box + 3
                                                                                           : NULL;
}

static bool is_furniture(const char *text)
{
    return task_text(text, " xX") || strspn(text, "-=_*~#+| ") == strlen(text) ||
           (*text == '<' && tc_ends_with_any(text, ">"));
}

static bool is_table_rule(const char *text)
{
    return strchr(text, '|') && strchr(text, '-') && strspn(text, "|-: ") == strlen(text);
}

/* A forge that wraps a message at a space leaves a row without one of its outer bars. */
static bool read_table(Parser *parser, const char *text)
{
    /* It also puts a blank line before a word that is too long for one. */
    TcBlock *last = parser->open || is_table_rule(text) ? last_block(parser) : NULL;
    if (last && last->kind == TC_BLOCK_PARAGRAPH && is_table_rule(text) &&
        strchr(parser->previous, '|') && !strchr(last->text->str, '\n'))
        last->kind = TC_BLOCK_TABLE;
    if (!last || last->kind != TC_BLOCK_TABLE) {
        if (*text == '|')
            start_block(parser, TC_BLOCK_TABLE, text);
        return *text == '|';
    }
    bool after_bar = tc_ends_with_any(parser->previous, "|");
    if (!strchr(text, '|') &&
        (*last->text->str != '|' || (after_bar && strlen(parser->previous) < SHORT_LINE_BYTES)))
        return false;
    bool is_row = *last->text->str != '|' || (*text == '|' && after_bar) || is_table_rule(text);
    extend_block(parser, is_row ? '\n' : ' ', text);
    parser->open = true;
    return true;
}

static bool read_quotation(Parser *parser, const char *text)
{
    if (*text != '>' || (text[1] && !strchr(" >", text[1])))
        return false;
    if (!parser->open || !last_is(parser, TC_BLOCK_QUOTATION))
        start_block(parser, TC_BLOCK_QUOTATION, "");
    if (!g_str_has_prefix(text, "> [!"))
        extend_block(parser, '\n', text + strspn(text, "> "));
    return true;
}

static void enter_section(Parser *parser, TcSection section, int level, const char *name)
{
    bool set_aside = parser->section >= TC_SECTION_BREAKING && !parser->section_inline;
    bool is_nested = parser->section_level > 0 && (level == 0 || level > parser->section_level);
    if (!set_aside || !is_nested) {
        parser->section = section ? section : TC_SECTION_UNKNOWN;
        parser->section_level = level;
        parser->section_inline = false;
    }
    start_block(parser, TC_BLOCK_HEADING, name);
}

/* For one paragraph only. */
static void enter_inline_section(Parser *parser, TcSection section)
{
    if (!parser->section_inline)
        parser->outer_section = parser->section;
    parser->section = section;
    parser->section_inline = true;
}

/* "Summary: text", with or without emphasis. Returns the text, or NULL. */
static const char *read_label(Parser *parser, const char *text)
{
    const char *name = text + strspn(text, "*_");
    TcPhraseMatch cue = tc_phrases_at(parser->conventions->phrases[TC_PHRASES_HEADINGS], name);
    size_t marks = strspn(cue.end, "*_:.");
    bool is_label = memchr(cue.end, ':', marks) || (name > text && memchr(cue.end, '.', marks));
    if (!cue.label || !is_label || cue.end[marks] != ' ' ||
        (g_ascii_islower(*name) && parser->open))
        return NULL;
    g_autofree char *label = g_strndup(name, cue.end - name);
    if (cue.label == TC_SECTION_BREAKING || cue.label >= TC_SECTION_ASIDE) {
        enter_inline_section(parser, cue.label);
        start_block(parser, TC_BLOCK_HEADING, label);
    } else {
        enter_section(parser, cue.label, 0, label);
    }
    return cue.end + marks + strspn(cue.end + marks, " ");
}

static bool read_heading(Parser *parser, const char *text)
{
    int level = (int)strspn(text, "#");
    size_t length = strlen(text);
    if (level > 0 ? text[level] != ' ' && !g_ascii_isupper(text[level])
                  : length > MAX_HEADING_BYTES || is_wrapped(parser, text))
        return false;
    const char *name = text + strspn(text, "#*_ ");
    size_t size = text + length - name;
    while (size > 0 && strchr("#*_:?. ", name[size - 1]))
        size--;
    const TcPhrases *headings = parser->conventions->phrases[TC_PHRASES_HEADINGS];
    TcSection section = tc_phrases_label(headings, name, size);
    bool bold = g_str_has_prefix(text, "**") && g_strrstr(text + 2, "**") >= name + size &&
                !memmem(name, size, "**", 2);
    if (level == 0 && !bold && (!section || name != text || tc_ends_with_any(text, ".")))
        return false;
    if (!section && tc_phrases_at(headings, name).label != TC_SECTION_BREAKING)
        section = tc_phrases_at(headings, name).label;
    g_autofree char *shown = g_strndup(name, size);
    if (level > 0 && parser->title && tc_titles_overlap(shown, parser->title) >= 0.5)
        section = TC_SECTION_SUMMARY;
    enter_section(parser, section, level, shown);
    return true;
}

static void harvest_approvers(GPtrArray *approvers, const char *names)
{
    g_auto(GStrv) list = g_strsplit(names, ",", MAX_APPROVERS + 1);
    for (char **item = list; *item && approvers->len < MAX_APPROVERS; item++) {
        (*item)[strcspn(*item, "<(")] = '\0';
        const char *name = g_strstrip(*item);
        if (strstr(name, "://"))
            name = strrchr(name, '/') + 1;
        name += *name == '@';
        if (*name && *name != '#' && strlen(name) < MAX_HEADING_BYTES &&
            !tc_strings_contain(approvers, name))
            g_ptr_array_add(approvers, g_strdup(name));
    }
}

/* "Signed-off-by: ", "Change-Id: " */
static bool is_trailer(const char *text)
{
    const char *end = text;
    while (g_ascii_isalpha(*end) || *end == '-')
        end++;
    const char *dash = memrchr(text, '-', end - text);
    if (!dash || dash == text || end - dash > (int)strlen("-with"))
        return false;
    /* "cf-dns: set a timer" is a part of the project, and what was done there. */
    bool is_credit = strncmp(dash, "-by", end - dash) == 0 && end - dash == (int)strlen("-by");
    bool is_key = g_ascii_isupper(*text) || is_credit || !strchr(end + MIN(strlen(end), 2), ' ');
    return (*end == ':' && is_key && (end[1] == ' ' || !end[1])) ||
           (is_credit && g_ascii_isupper(*text));
}

/* What follows the handles, numbers, hashes and addresses with which a line opens, after any word
 * such as "Fixes". NULL unless that is the line's end, or a new sentence after such a word. */
static const char *skip_references(const Parser *parser, const char *text)
{
    TcPhraseMatch cue = tc_phrases_at(parser->conventions->phrases[TC_PHRASES_LINKS],
                                      text + list_marker_length(text));
    const char *first = cue.end + strspn(cue.end, ": ");
    const char *word = first;
    for (; *word; word += strspn(word, " ")) {
        const char *mark = word + strcspn(word, "# ");
        if (*word != '@' && !(*mark == '#' && g_ascii_isdigit(mark[1])) &&
            !g_str_has_prefix(word, "http") &&
            !tc_phrases_at(parser->conventions->phrases[TC_PHRASES_LINK_MARKS], word).label &&
            !tc_hash_length(word))
            break;
        word += strcspn(word, " ");
    }
    return word > first && (!*word || (cue.label && g_ascii_isupper(*word))) ? word : NULL;
}

static bool read_boilerplate(Parser *parser, const char *text)
{
    TcPhraseMatch cue = tc_boilerplate_at(parser->conventions, text + list_marker_length(text));
    bool in_sentence =
        parser->open && !in_discard(parser) && !tc_ends_with_any(parser->previous, ".!");
    const char *rest = in_sentence ? NULL : skip_references(parser, text);
    if (!rest && !is_trailer(text) &&
        !(cue.label && (!is_wrapped(parser, text) || strchr(text, '@'))))
        return false;
    if (cue.label == TC_BOILERPLATE_APPROVAL)
        harvest_approvers(parser->prose->approvers, cue.end);
    start_block(parser, TC_BLOCK_BOILERPLATE, text);
    parser->drops_paragraph = cue.label == TC_BOILERPLATE_PARAGRAPH;

    if (!rest && cue.label == TC_BOILERPLATE_LINE && !is_trailer(text))
        rest = tc_sentence_end(parser->conventions->phrases[TC_PHRASES_ABBREVIATIONS], text);
    if (!tc_text_is_empty(rest))
        start_block(parser, TC_BLOCK_PARAGRAPH, rest);
    return true;
}

static bool read_item(Parser *parser, const char *text, size_t indent)
{
    size_t marker = list_marker_length(text);
    /* A wrapped sentence may put a dash or a number first on a line. */
    if (marker == 0 ||
        (parser->open && last_is(parser, TC_BLOCK_PARAGRAPH) && strlen(parser->previous) > 64 &&
         !tc_ends_with_any(parser->previous, ".:)") && *text != '*' && *text != '1' &&
         g_ascii_islower(text[marker])))
        return false;
    /* GitHub unindents the items that it wraps, so after one of those an indent says little. */
    if (!in_list(parser) || (last_is(parser, TC_BLOCK_ITEM) && parser->was_unindented &&
                             !tc_ends_with_any(parser->previous, ":")))
        parser->list_indent = indent;
    parser->was_unindented = false;
    start_block(parser, indent > parser->list_indent + 1 ? TC_BLOCK_SUBITEM : TC_BLOCK_ITEM,
                text + marker);
    last_block(parser)->is_marked = true;
    last_block(parser)->number = (int)g_ascii_strtoull(text, NULL, 10);
    return true;
}

/* Whether a line that is nothing special belongs to the open block. */
static bool continues_block(const Parser *parser, const char *text, size_t indent)
{
    if (!parser->open || last_is(parser, TC_BLOCK_TABLE) || last_is(parser, TC_BLOCK_OMITTED))
        return false;
    bool after_short_line = strlen(parser->previous) < SHORT_LINE_BYTES;
    if (last_is(parser, TC_BLOCK_CODE))
        return indent >= 2;
    if (last_is(parser, TC_BLOCK_QUOTATION))
        return !after_short_line || g_ascii_islower(*text);
    if (in_discard(parser))
        return !g_ascii_isupper(*text) || tc_ends_with_any(parser->previous, ":,") ||
               (!after_short_line && !tc_ends_with_any(parser->previous, ".)|>-0123456789"));
    if (last_is(parser, TC_BLOCK_PARAGRAPH) && tc_ends_with_any(parser->previous, ":") &&
        (indent >= 2 || after_short_line))
        return false;
    if (g_str_has_suffix(parser->previous, "**") &&
        strstr(parser->previous, "**") < parser->previous + 3)
        return false;
    /* Notes typed one to a line, without full stops, are not one sentence. A short line further on
     * is more often left over from wrapping the text twice. */
    if (last_block(parser)->text->len > strlen(parser->previous))
        return true;
    size_t wanted = strlen(parser->previous) + strcspn(text, " ");
    return !(wanted < SHORT_LINE_BYTES + 10 && indent == 0 && g_ascii_isupper(*text) &&
             g_ascii_islower(text[1]) && !tc_ends_with_any(parser->previous, ".,;"));
}

static void read_text(Parser *parser, const char *line, const char *text, size_t indent)
{
    bool after_colon = parser->open && tc_ends_with_any(parser->previous, ":");
    if (continues_block(parser, text, indent)) {
        parser->was_unindented |= indent == 0;
        extend_block(parser, '\n', last_is(parser, TC_BLOCK_CODE) ? line : text);
    } else if (in_list(parser) && indent >= 2) {
        start_block(parser, TC_BLOCK_SUBITEM, text);
    } else if (indent >= 2 && last_is(parser, TC_BLOCK_CODE) &&
               g_ascii_isspace(*last_block(parser)->text->str)) {
        extend_block(parser, '\n', ""); /* indented code goes on after a blank line */
        extend_block(parser, '\n', line);
        parser->open = true;
    } else if (indent >= (after_colon ? 2 : CODE_INDENT) || g_str_has_prefix(text, "$ ")) {
        start_block(parser, TC_BLOCK_CODE, line);
    } else {
        if (parser->section < TC_SECTION_BREAKING &&
            tc_phrases_at(parser->conventions->phrases[TC_PHRASES_TESTED], text).label)
            enter_inline_section(parser, TC_SECTION_ASIDE);
        start_block(parser, TC_BLOCK_PARAGRAPH, text);
    }
}

/* What a <details> folds away is an aside. */
static bool read_furniture(Parser *parser, const char *text)
{
    if (g_str_has_prefix(text, "<details") && parser->section < TC_SECTION_BREAKING) {
        parser->folded_section = parser->section;
        parser->section = TC_SECTION_ASIDE;
    } else if (g_str_has_prefix(text, "</details") && parser->folded_section) {
        parser->section = parser->folded_section;
        parser->folded_section = 0;
    }
    bool is_image = g_str_has_prefix(text, "![");
    if (is_image || is_furniture(text))
        start_block(parser, is_image ? TC_BLOCK_OMITTED : TC_BLOCK_GAP, "");
    return is_image || is_furniture(text);
}

static void end_paragraph(Parser *parser)
{
    parser->open = parser->drops_paragraph = false;
    if (parser->section_inline)
        parser->section = parser->outer_section;
    parser->section_inline = false;
}

static bool read_marked_line(Parser *parser, const char *text, size_t indent, bool may_be_heading)
{
    return read_table(parser, text) || read_quotation(parser, text) ||
           read_furniture(parser, text) ||
           (may_be_heading && indent < CODE_INDENT && read_heading(parser, text)) ||
           read_boilerplate(parser, text) || read_item(parser, text, indent);
}

static void read_line(Parser *parser, char *line)
{
    char *text = g_strchomp(line) + strspn(line, " \t");
    size_t indent = *line == '\t' ? CODE_INDENT : (size_t)(text - line);
    if (read_enclosed(parser, line, text))
        return;
    if (!*text) {
        end_paragraph(parser);
        return;
    }
    if (parser->drops_paragraph)
        return;
    char *comment = strstr(text, " <!--");
    if (comment) {
        parser->closer = strstr(comment, "-->") ? NULL : "-->";
        parser->in_fence = false;
        *comment = '\0';
    }
    const char *labelled = indent < CODE_INDENT ? read_label(parser, text) : NULL;
    const char *rest = labelled ? labelled : text;
    const char *done = parser->section == TC_SECTION_TESTING ? task_text(rest, "xX") : NULL;
    bool is_code = indent >= CODE_INDENT && !in_list(parser) &&
                   (!parser->open || last_is(parser, TC_BLOCK_CODE));
    if (done) {
        start_block(parser, TC_BLOCK_ITEM, done);
        last_block(parser)->is_marked = true;
    } else if ((is_code && !list_marker_length(text)) ||
               !read_marked_line(parser, rest, indent, !labelled)) {
        read_text(parser, line, rest, indent);
    }
    parser->previous = text;
}

/* Whether the line has columns: a tab or several spaces, and not after a sentence's end. */
static bool has_gap(const char *text, size_t length)
{
    for (size_t i = 1; i + 1 < length; i++)
        if ((text[i] == '\t' || (text[i] == ' ' && text[i + 1] == ' ')) &&
            !strchr(" .?!)\"", text[i - 1]))
            return true;
    return false;
}

/* The end of the paragraph at `lines` if its line ends matter, as in a table without bars, a
 * terminal's output or the short lines that a colon announces; else NULL. */
static char *preformatted_end(const Parser *parser, char *lines)
{
    if (parser->open || parser->closer || g_ascii_isspace(*lines))
        return NULL;
    int count = 0, aligned = 0, brief = 0;
    char *end = lines;
    for (char *line = lines; !strchr("\n", line[strspn(line, " \t")]);
         line = end + (*end != '\0')) {
        const char *text = line + strspn(line, " \t");
        end = strchrnul(line, '\n');
        if (list_marker_length(text) || strchr("|>#`~<*", *text) || is_trailer(text) ||
            memchr(text, '|', end - text))
            return NULL;
        count++;
        aligned += has_gap(text, end - text);
        brief += end - line < SHORT_LINE_BYTES && end[-1] != '.';
    }
    bool is_announced =
        last_is(parser, TC_BLOCK_PARAGRAPH) && tc_ends_with_any(parser->previous, ":");
    return count > 1 && (g_str_has_prefix(lines, "$ ") || (aligned > 1 && aligned * 2 > count) ||
                         (is_announced && brief == count && count > 2))
               ? end
               : NULL;
}

void tc_prose_read_lines(const TcConventions *conventions, TcProse *prose, char *lines,
                         const char *title)
{
    Parser parser = {conventions, prose, title, .section = TC_SECTION_OPENING, .previous = ""};
    bool opens_paragraph = true;
    while (lines) {
        char *end = opens_paragraph ? preformatted_end(&parser, lines) : NULL;
        if (end) {
            g_autofree char *code = g_strndup(lines, end - lines);
            start_block(&parser, TC_BLOCK_CODE, code);
            parser.previous = "";
            lines = end;
        }
        opens_paragraph = strchr("\n", *lines);
        read_line(&parser, strsep(&lines, "\n"));
    }
}
