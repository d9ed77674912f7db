#include "code/symbols.h"
#include "base/text.h"
#include "code/heads.h"
#include "code/lexer.h"
#include "code/shelf.h"
#include "code/skeleton.h"

enum { MAX_PLACE_BYTES = 32 << 10, MAX_DOC_BYTES = 600, MAX_NAME_BYTES = 160 };

/* A line of code that the patch adds or deletes. */
typedef struct {
    guint number;
    const char *code; /* in the patch */
} Line;

/* One version of the file. */
typedef struct {
    const char *path, *language; /* the latter is NULL without a parser */
    TcText text, other;
    char sign;
    const TcSymbolQuery *query;
    GArray *lines; /* Line, in order */
    GPtrArray *symbols;
} Side;

static bool has_word(const char *text, size_t size, const char *word)
{
    size_t length = strlen(word);
    const char *end = text + size;
    for (const char *at = text; length > 0 && (at = memmem(at, end - at, word, length)); at++)
        if ((at == text || !tc_is_word_char(at[-1])) &&
            (at + length == end || !tc_is_word_char(at[length])))
            return true;
    return false;
}

static const char *last_part(const char *name)
{
    const char *part = name;
    for (const char *at = name; *at && !strchr(name, ' '); at++)
        part = (*at == '.' || *at == ':') && at[1] ? at + 1 : part;
    return part;
}

bool tc_patch_names(const char *patch, char sign, const char *name)
{
    const char *word = last_part(name);
    for (const char *line = patch; *line; line = tc_text_next_line(line))
        if (*line == sign && has_word(line + 1, strcspn(line + 1, "\n"), word))
            return true;
    return false;
}

static bool is_code(const char *text)
{
    text += strspn(text, " \t{}();,[]");
    return *text && *text != '\n' && *text != '#' && !g_str_has_prefix(text, "//") &&
           !g_str_has_prefix(text, "/*") && !(*text == '*' && strchr(" /\n", text[1]));
}

/* Whether the other side has no line in its place. */
static bool is_only_deleted(const char *line)
{
    while (*line == '-')
        line = tc_text_next_line(line);
    return *line != '+';
}

/* By its own words, or those of the line before it. It only spares the parser. */
static bool may_open_test(const char *before, const char *code)
{
    if (g_str_has_prefix(code, "it(") || g_str_has_prefix(code, "it."))
        return true;
    for (const char *at = before, *end = tc_text_next_line(code); at < end; at++)
        if ((*at == 't' || *at == 'T') && g_ascii_strncasecmp(at, "test", 4) == 0)
            return true;
    return false;
}

/* Where a line is replaced, the new side tells what holds it, unless it may have been a head. */
static GArray *changed_lines(const TcSymbolQuery *query, char sign)
{
    GArray *lines = g_array_new(false, false, sizeof(Line));
    guint number = 0;
    bool stands_alone = true;
    for (const char *at = query->patch, *before = at; *at;
         before = at, at = tc_text_next_line(at)) {
        if (*at == '@')
            number = (guint)g_ascii_strtoull(strchr(at, sign) + 1, NULL, 10);
        if (*at == '-' && *before != '-')
            stands_alone = is_only_deleted(at);
        const char *code = at + 1 + strspn(at + 1, " \t");
        if (*at == sign && is_code(code) && (!query->only_tests || may_open_test(before, code)) &&
            (sign == '+' || stands_alone || code == at + 1 || g_str_has_prefix(code, "def ")))
            g_array_append_val(lines, ((Line){number, at + 1}));
        number += *at == sign || *at == ' ';
    }
    return lines;
}

static char *first_paragraph(const char *doc)
{
    doc += strspn(doc, " \t\n");
    const char *end = doc;
    while (*end && !strchr("\n@\\:", end[strspn(end, " \t")]))
        end = tc_text_next_line(end);
    g_autofree char *paragraph = g_strndup(doc, end - doc);
    return end > doc && end - doc <= MAX_DOC_BYTES ? tc_text_squeeze(paragraph) : NULL;
}

/* What the old version said of a definition holds only if the new one still says it. */
static bool still_says(const Side *side, const char *doc)
{
    for (doc += strspn(doc, " \t\n"); side->sign == '-' && *doc && *doc != '\n';
         doc = tc_text_next_line(doc))
        if (side->other.size == 0 ||
            !memmem(side->other.bytes, side->other.size, doc, strcspn(doc, "\n")))
            return false;
    return true;
}

/* Whether the other version lacks the definition. */
static bool is_one_sided(const Side *side, const char *name, const Line *first, guint head_line)
{
    const char *word = last_part(name);
    if (side->other.size == 0 || !has_word(side->other.bytes, side->other.size, word))
        return true;
    if (side->query->patch_is_cut ||
        tc_patch_names(side->query->patch, side->sign == '+' ? '-' : '+', name))
        return false;
    /* The name was there for something else, such as another class's method. */
    return first->number == head_line && has_word(first->code, strcspn(first->code, "\n"), word);
}

/* Counts a line for the definition that begins at `head_line`. Returns it if it is the first. */
static TcSymbol *count_line(const Side *side, const char *name, const Line *line, guint head_line)
{
    for (guint i = side->symbols->len; i-- > 0;) {
        TcSymbol *known = side->symbols->pdata[i];
        if (g_str_equal(known->name, name)) {
            known->lines++;
            return NULL;
        }
    }
    if (!*name || strlen(name) > MAX_NAME_BYTES)
        return NULL;
    TcSymbol *symbol = g_new(TcSymbol, 1);
    *symbol = (TcSymbol){.name = g_strdup(name), .status = 'M', .lines = 1};
    if (is_one_sided(side, name, line, head_line))
        symbol->status = side->sign == '+' ? 'A' : 'D';
    g_ptr_array_add(side->symbols, symbol);
    return symbol;
}

/* `whole_name` is NULL unless the definition's outline lacks the types that hold it. `skipped`
 * lines stand before those of that outline. */
static void count_in(const Side *side, const TcDefinition *definition, const char *whole_name,
                     const Line *line, guint skipped)
{
    if (!definition || !*definition->name)
        return;
    /* C has no mark for a test but its name, in a file of tests. */
    bool is_test = tc_definition_is_function(definition) &&
                   (tc_definition_is(definition, TC_TRAIT_TEST) ||
                    (side->query->only_tests && g_str_has_prefix(definition->name, "test_")));
    if (side->query->only_tests && !is_test)
        return;
    g_autofree char *name = is_test      ? g_strdup(definition->name)
                            : whole_name ? g_strdup(whole_name)
                                         : tc_definition_name(definition);
    TcSymbol *symbol = count_line(side, name, line, skipped + definition->first_line);
    if (symbol) {
        symbol->is_test = is_test;
        if (definition->doc && still_says(side, definition->doc))
            symbol->doc = first_paragraph(definition->doc);
    }
}

static TcOutline *parse_python_head(const Side *side, const TcHead *head)
{
    g_autofree char *clean = tc_text_clean(head->start, head->end - head->start);
    g_autoptr(GString) text = tc_python_head(clean);
    return text ? tc_shelf_part(side->query->code, side->path, text) : NULL;
}

/* These return false if they ran out of places. */
static bool read_by_heads(const Side *side, guint most)
{
    g_autoptr(GArray) heads = tc_heads_find(side->path, side->text);
    g_autoptr(TcOutline) outline = NULL;
    const TcHead *parsed = NULL;
    for (guint i = 0, next = 0; i < side->lines->len; i++) {
        const Line *line = &g_array_index(side->lines, Line, i);
        while (next < heads->len && g_array_index(heads, TcHead, next).first_line <= line->number)
            next++;
        const TcHead *head = next > 0 ? &g_array_index(heads, TcHead, next - 1) : NULL;
        if (!head || head->last_line < line->number)
            continue;
        if (head != parsed && most-- == 0)
            return false;
        if (head != parsed && side->language) {
            tc_outline_unref(outline);
            outline = parse_python_head(side, head);
        }
        parsed = head;
        if (outline)
            count_in(side, tc_outline_at(outline, 1), head->name, line, head->first_line - 1);
        else if (!side->language && !side->query->only_tests)
            count_line(side, head->name, line, head->first_line);
    }
    return true;
}

/* Whole lines, up to one that closes a brace at the margin. */
typedef struct {
    const char *start, *end;
    guint skipped, last_line;
} Place;

static Place place_after(Place before, const char *end)
{
    Place place = {before.end, before.end, before.last_line, before.last_line};
    for (bool closes = false; !closes && place.end < end; place.last_line++) {
        const char *line = place.end, *stop = memchr(line, '\n', end - line);
        place.end = stop ? stop + 1 : end;
        closes = *line == '}' && !memchr(line, '{', place.end - line);
    }
    return place;
}

/* Without its licence, includes and the like: the paragraphs before line `wanted` and any brace. */
static Place without_preamble(Place place, guint wanted)
{
    bool in_comment = false;
    guint number = place.skipped + 1;
    for (const char *at = place.start; at < place.end && number < wanted; at++) {
        bool has_next = at + 1 < place.end;
        if (has_next && *at == (in_comment ? '*' : '/') && at[1] == (in_comment ? '/' : '*')) {
            in_comment = !in_comment;
            at++;
        } else if (*at == '{' && !in_comment) {
            break;
        } else if (*at == '\n') {
            if (has_next && at[1] == '\n' && !in_comment)
                place = (Place){at + 1, place.end, number, place.last_line};
            number++;
        }
    }
    return place;
}

/* Most of C is the bodies of functions, and what they hold is of no interest. Returns the number of
 * the line that stands for all of the body. */
static guint drop_body(GString *text)
{
    guint number = 1;
    const char *margin = "", *last = text->str + text->len - 1;
    while (last > text->str && last[-1] != '\n')
        last--;
    for (const char *line = text->str, *next; *last == '}' && line < last; line = next, number++) {
        next = tc_text_next_line(line);
        const char *end = next;
        while (end > line && g_ascii_isspace(end[-1]))
            end--;
        margin = tc_is_word_char(*line) ? line : margin;
        if (end == line || end[-1] != '{')
            continue;
        const char *mark = end - 1;
        while (mark > text->str && g_ascii_isspace(mark[-1]))
            mark--;
        bool is_function =
            mark > text->str && mark[-1] == ')' && margin[strcspn(margin, "({\n")] == '(';
        if (!is_function && line != margin)
            break;
        if (!is_function)
            continue;
        g_string_erase(text, next - text->str, last - next);
        return number;
    }
    return G_MAXUINT;
}

/* Sets the number of the line that stands for those after it. */
static TcOutline *parse_place(const Side *side, Place place, guint *last_kept)
{
    g_autoptr(GString) text = g_string_new_len(place.start, place.end - place.start);
    *last_kept = *side->language == 'C' ? drop_body(text) : G_MAXUINT;
    /* C has no string of many lines. */
    if (text->len > MAX_PLACE_BYTES || (!g_str_equal(side->language, "C") &&
                                        !tc_line_is_code(side->path, side->text, place.start)))
        return NULL;
    return tc_shelf_part(side->query->code, side->path, text);
}

static bool read_by_braces(const Side *side, guint most)
{
    const char *end = side->text.bytes + side->text.size;
    Place place = {.end = side->text.bytes};
    guint last_kept = 0;
    g_autoptr(TcOutline) outline = NULL;
    for (guint i = 0; i < side->lines->len; i++) {
        const Line *line = &g_array_index(side->lines, Line, i);
        if (line->number > place.last_line) {
            if (most-- == 0)
                return false;
            while (line->number > place.last_line && place.end < end)
                place = place_after(place, end);
            if (*side->language == 'C')
                place = without_preamble(place, line->number);
            tc_outline_unref(outline);
            outline = parse_place(side, place, &last_kept);
        }
        if (outline)
            count_in(side, tc_outline_at(outline, MIN(line->number - place.skipped, last_kept)),
                     NULL, line, place.skipped);
    }
    return true;
}

static bool read_side(const TcSymbolQuery *query, char sign, GPtrArray *symbols)
{
    const TcFileTexts *file = query->file;
    g_autoptr(GArray) lines = changed_lines(query, sign);
    Side side = {.path = file->path,
                 .language = tc_outline_language(file->path),
                 .text = sign == '+' ? file->new : file->old,
                 .other = sign == '+' ? file->old : file->new,
                 .sign = sign,
                 .query = query,
                 .lines = lines,
                 .symbols = symbols};
    if (lines->len == 0 || side.text.size > TC_MAX_SOURCE_BYTES)
        return lines->len == 0;
    return (tc_heads_can_read(side.path) ? read_by_heads : read_by_braces)(&side, query->most);
}

GPtrArray *tc_symbols_find(const TcSymbolQuery *query, bool *is_all)
{
    if (!tc_outline_language(query->file->path) && !tc_heads_can_read(query->file->path))
        return NULL;
    GPtrArray *symbols = g_ptr_array_new_with_free_func((GDestroyNotify)tc_symbol_free);
    *is_all = read_side(query, '+', symbols) && !query->patch_is_cut;
    if (!query->only_tests)
        *is_all &= read_side(query, '-', symbols);
    for (guint i = symbols->len; i-- > 0;) {
        const TcSymbol *symbol = symbols->pdata[i];
        if (symbol->is_test && symbol->status != 'A')
            g_ptr_array_remove_index(symbols, i);
    }
    return symbols;
}
