/* Chooses the lines of a diff that a page shows. */
#include "base/text.h"
#include "editor/inventory.h"

enum {
    MAX_HUNK_LINES = 30,
    MAX_LINE_BYTES = 240,
    CONTEXT_LINES = 3,
    MAX_KEYWORDS = 8,
    MIN_KEYWORD_BYTES = 4,
};

typedef struct {
    const TcListedFile *file;
    const char *header, *start, *end; /* the lines shown are from `start` */
    bool is_cut;
    int score;
} Hunk;

static int count_lines(const char *text)
{
    int lines = 0;
    for (; *text; text = tc_text_next_line(text))
        lines += strcspn(text, "\n") > MAX_LINE_BYTES ? MAX_HUNK_LINES + 1 : 1;
    return lines;
}

static char *whole_diff(const TcInventory *inventory)
{
    g_autoptr(GString) text = g_string_new(NULL);
    int lines = 0;
    for (guint i = 0; i < inventory->file_count; i++) {
        const TcFileChange *change = inventory->files[i].change;
        if (!change->patch || change->patch_cut)
            return NULL;
        lines += count_lines(change->patch) + (inventory->file_count > 1);
        if (lines > MAX_HUNK_LINES)
            return NULL;
        if (inventory->file_count > 1)
            g_string_append_printf(text, "diff %s\n", change->path);
        g_string_append(text, change->patch);
    }
    return lines > 0 ? g_strdup(text->str) : NULL;
}

static bool is_telling(const Hunk *hunk, const char *line)
{
    return (*line == '+' || *line == '-') && !tc_line_is_licence(line + 1) &&
           (hunk->file->is_code ? !tc_line_is_trivial(line + 1) : !strchr("\n", line[1]));
}

/* Whether an import goes on after this line of it. */
static bool leaves_open(const char *line, bool was_open)
{
    const char *mark = line + strcspn(line, "({)}\n");
    if (*mark == '(' || *mark == '{')
        return !strchr(")}", mark[strcspn(mark, ")}\n")]);
    return was_open && *mark != ')' && *mark != '}';
}

/* Past the licence and the imports that open a hunk, and the comments and blank lines among them.
 */
static const char *skip_preamble(const Hunk *hunk)
{
    const char *body = tc_text_next_line(hunk->header), *end = body;
    const char *context = memmem(hunk->header, body - hunk->header, " @@ ", strlen(" @@ "));
    bool is_open = context && tc_line_is_import(context + 4) && leaves_open(context + 4, false) &&
                   *body && strchr(" \t)}", body[1]);
    bool in_licence = false;
    for (const char *line = body; hunk->file->is_code && *line && *line != '@';) {
        const char *code = line + 1;
        bool is_import = is_open || tc_line_is_import(code);
        is_open = is_import && leaves_open(code, is_open);
        in_licence =
            (in_licence && *code != '\n' && tc_line_is_trivial(code)) || tc_line_is_licence(code);
        if (!is_import && !in_licence && !tc_line_is_trivial(code))
            break;
        end = is_import || in_licence || (end == line && end > body && *code == '\n')
                  ? tc_text_next_line(line)
                  : end;
        line = tc_text_next_line(line);
    }
    return end;
}

/* A long hunk is shown from just before its first telling line. Returns the next hunk. */
static const char *frame_hunk(Hunk *hunk)
{
    const char *recent[CONTEXT_LINES + 1] = {0};
    const char *first = NULL;
    const char *line = hunk->start = skip_preamble(hunk);
    int lines = 0;
    for (; *line && *line != '@'; line = tc_text_next_line(line), lines++) {
        recent[lines % G_N_ELEMENTS(recent)] = line;
        if (!first && is_telling(hunk, line))
            first = recent[lines < CONTEXT_LINES ? 0 : (lines + 1) % G_N_ELEMENTS(recent)];
    }
    hunk->end = line;
    hunk->is_cut = lines >= MAX_HUNK_LINES || hunk->start > tc_text_next_line(hunk->header);
    if (lines >= MAX_HUNK_LINES) {
        hunk->end = hunk->start = first ? first : hunk->start;
        for (int i = 1; i < MAX_HUNK_LINES && hunk->end < line; i++)
            hunk->end = tc_text_next_line(hunk->end);
    }
    return line;
}

/* The nearer the top of the interface's table, the more a change in the hunk counts. */
static int score_interface(const Hunk *hunk, const GPtrArray *changes)
{
    enum { MAX_SOUGHT = 8 };
    for (guint i = 0; hunk->file->is_public && i < MIN(changes->len, MAX_SOUGHT); i++) {
        const TcInterfaceChange *change = changes->pdata[i];
        const char *dot = strrchr(change->name, '.');
        const char *name = dot ? dot + 1 : change->name + strspn(change->name, "-");
        if (g_str_equal(change->path, hunk->file->change->path) &&
            memmem(hunk->start, hunk->end - hunk->start, name, strlen(name)))
            return (tc_interface_change_warns(change) ? 50 : 16) - (int)i;
    }
    return 0;
}

static int count_keywords(const TcPhrases *keywords, const char *text, size_t length)
{
    unsigned found = 0;
    for (const char *c = text; c < text + length; c++)
        if (g_ascii_isalpha(*c) && (c == text || !g_ascii_isalpha(c[-1]) || g_ascii_isupper(*c)))
            found |= 1U << tc_phrases_at(keywords, c).label;
    return __builtin_popcount(found >> 1);
}

static int score_hunk(const Hunk *hunk, const TcPhrases *keywords)
{
    int added = 0;
    int removed = 0;
    for (const char *line = hunk->start; line < hunk->end; line = tc_text_next_line(line)) {
        if (strcspn(line, "\n") > MAX_LINE_BYTES)
            return G_MININT / 2;
        if (is_telling(hunk, line))
            *(*line == '+' ? &added : &removed) += 1;
    }
    if (added + removed == 0)
        return G_MININT / 2;
    return 2 * MIN(added, 6) + MIN(removed, 4) - (hunk->is_cut ? 6 : 0) +
           4 * count_keywords(keywords, hunk->start, hunk->end - hunk->start);
}

static int score_file(const TcListedFile *file, const TcPhrases *keywords)
{
    static const int by_role[TC_ROLE_COUNT] = {
        [TC_ROLE_SOURCE] = 40, [TC_ROLE_EXAMPLE] = 20, [TC_ROLE_BUILD] = 20,
        [TC_ROLE_TEST] = 10,   [TC_ROLE_DOCS] = 10,    [TC_ROLE_DEPENDENCY] = -10};
    const TcFileChange *change = file->change;
    return by_role[file->role] + (file->is_code ? 4 : 0) - (change->status == 'D' ? 15 : 0) +
           (int)g_bit_storage(MIN(MAX(change->added + change->deleted, 1), 255)) +
           3 * count_keywords(keywords, change->path, strlen(change->path));
}

/* The stems of the title's longer words, after the verb. */
static TcPhrases *title_keywords(const char *title)
{
    TcPhrases *keywords = tc_phrases_new_empty();
    int count = 0;
    for (const char *c = title + strcspn(title, " "); *c && count < MAX_KEYWORDS;) {
        const char *start = c;
        while (tc_is_word_byte(*c))
            c++;
        if (c - start >= MIN_KEYWORD_BYTES) {
            g_autofree char *stem =
                g_strdup_printf("%.*s*", (int)(c - start) - (c[-1] == 's'), start);
            tc_phrases_add(keywords, stem, ++count);
        }
        c += c == start;
    }
    return keywords;
}

static int count_side(const char *start, const char *end, char sign)
{
    int lines = 0;
    for (const char *line = start; line < end; line = tc_text_next_line(line))
        lines += *line == sign || *line == ' ';
    return lines;
}

/* The lines shown, under a header whose ranges are theirs. */
static char *print_hunk(const Hunk *hunk)
{
    const char *body = tc_text_next_line(hunk->header);
    const char *ranges_end = memmem(hunk->header, body - hunk->header, " @@", strlen(" @@"));
    GString *text = g_string_new(NULL);
    if (hunk->is_cut && ranges_end) {
        g_string_append(text, "@@");
        for (const char *sign = "-+"; *sign; sign++) {
            const char *range = memchr(hunk->header, *sign, ranges_end - hunk->header);
            int first = range ? (int)g_ascii_strtoll(range + 1, NULL, 10) : 0;
            g_string_append_printf(text, " %c%d,%d", *sign,
                                   first + count_side(body, hunk->start, *sign),
                                   count_side(hunk->start, hunk->end, *sign));
        }
    }
    const char *rest = text->len > 0 ? ranges_end : hunk->header;
    g_string_append_len(text, rest, body - rest);
    return g_string_free(g_string_append_len(text, hunk->start, hunk->end - hunk->start), FALSE);
}

TcExcerpt tc_inventory_hunk(const TcInventory *inventory, const char *title)
{
    char *whole = whole_diff(inventory);
    if (whole)
        return (TcExcerpt){inventory->file_count == 1 ? inventory->files->change : NULL, whole,
                           true, false};

    TcPhrases *keywords = title_keywords(title);
    Hunk best = {.score = -20};
    for (guint i = 0; i < inventory->file_count; i++) {
        const TcListedFile *file = &inventory->files[i];
        const char *next = file->change->patch;
        int file_score = next ? score_file(file, keywords) : 0;
        while (next && *next == '@') {
            Hunk hunk = {.file = file, .header = next};
            next = frame_hunk(&hunk);
            hunk.score = file_score + score_hunk(&hunk, keywords) +
                         score_interface(&hunk, inventory->code->interface);
            if (hunk.score > best.score)
                best = hunk;
        }
    }
    tc_phrases_free(keywords);
    if (!best.file)
        return (TcExcerpt){0};
    return (TcExcerpt){best.file->change, print_hunk(&best), false, best.is_cut};
}
