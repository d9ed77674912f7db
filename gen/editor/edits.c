#include "editor/edits.h"
#include "base/credentials.h"
#include "base/text.h"
#include "editor/comments.h"

#define LETTERS G_CSET_a_2_z G_CSET_A_2_Z

enum {
    MIN_SHARED_BYTES = 3,
    CHECKSUM_DIGITS = 32,
    MAX_LINES = 600, /* that are compared, of a commit */
    MAX_LINE_BYTES = 200,
    MAX_SWAP_BYTES = 60,
    MAX_ANCHOR_BYTES = 30,
    SMALL_CHANGE_LINES = 60,
    SMALL_FILE_CHANGE_LINES = 6,
};

typedef struct {
    const TcConventions *conventions;
    const TcListedFile *file;
    TcEdits *edits;
    bool is_small;
    int room;
    GPtrArray *lines[2]; /* char, trimmed: the removed and added ones that stand together */
    GPtrArray *values;   /* TcEdit: those of the place being read */
} Reader;

static void free_edit(void *data)
{
    TcEdit *edit = data;
    g_free(edit->name);
    g_free(edit->before);
    g_free(edit->after);
    g_free(edit);
}

void tc_edits_free(TcEdits *edits)
{
    g_ptr_array_unref(edits->values);
    g_ptr_array_unref(edits->swaps);
    g_ptr_array_unref(edits->new_calls);
    g_ptr_array_unref(edits->dropped_calls);
    g_ptr_array_unref(edits->new_strings);
    g_free(edits);
}

static void count_edit(const Reader *reader, GPtrArray *list, const char *name, const char *before,
                       const char *after)
{
    TcEdit *edit = NULL;
    for (guint i = 0; i < list->len && !edit; i++) {
        TcEdit *known = list->pdata[i];
        if (!g_strcmp0(known->before, before) && !g_strcmp0(known->after, after) &&
            !g_strcmp0(known->name, name))
            edit = known;
    }
    const char *path = reader->file->change->path;
    if (!edit) {
        edit = g_new(TcEdit, 1);
        *edit = (TcEdit){g_strdup(name), g_strdup(before), g_strdup(after), .path = path};
        g_ptr_array_add(list, edit);
    }
    edit->lines++;
    edit->files += edit->last_path != path;
    edit->last_path = path;
}

/* Whether a name in capitals is being given a value. It only spares the patterns. */
static bool may_set_constant(const char *line)
{
    const char *end = strchrnul(line, '=');
    for (const char *c = line; c < end && (*end || *line == '#'); c++)
        if (g_ascii_isupper(c[0]) && g_ascii_isupper(c[1]))
            return true;
    return false;
}

static bool read_value(const Reader *reader, const char *line, bool is_new)
{
    /* Among much new code, only a constant is more than a step of some computation. */
    bool only_constants = reader->file->is_code && !reader->is_small;
    if (only_constants && !may_set_constant(line))
        return false;
    g_autoptr(GMatchInfo) match =
        tc_conventions_match(reader->conventions, TC_PATTERNS_VALUE, line, NULL);
    g_autofree char *name = match ? tc_match_group(match, "name") : NULL;
    g_autofree char *value = name ? tc_match_group(match, "value") : NULL;
    if (!value || strstr(value, TC_MASKED) || strspn(value, "0123456789abcdef") >= CHECKSUM_DIGITS)
        return false;
    if (only_constants && strpbrk(name, G_CSET_a_2_z))
        return false;
    count_edit(reader, reader->values, name, is_new ? NULL : value, is_new ? value : NULL);
    return true;
}

static bool is_version(const char *value)
{
    value += strspn(value, "^~>=v ");
    return g_ascii_isdigit(*value) && value[strspn(value, G_CSET_DIGITS)] == '.';
}

/* A name with several values on one side belongs to several things, and pairs with none. */
static void pair_values(const Reader *reader)
{
    const TcFileChange *change = reader->file->change;
    for (guint i = 0; i < reader->values->len; i++) {
        const TcEdit *value = reader->values->pdata[i];
        const char *before = NULL, *after = NULL;
        int olds = 0, news = 0;
        for (guint j = 0; j < reader->values->len; j++) {
            const TcEdit *other = reader->values->pdata[j];
            if (g_str_equal(other->name, value->name)) {
                *(other->before ? &olds : &news) += 1;
                *(other->before ? &before : &after) = other->before ? other->before : other->after;
            }
        }
        bool is_alone = olds + news == 1 && !reader->file->is_code && !change->patch_cut &&
                        (is_version(before ? before : after) ||
                         change->added + change->deleted <= SMALL_FILE_CHANGE_LINES) &&
                        !tc_patch_has(change->patch, before ? '+' : '-', value->name);
        if (is_alone || (olds == 1 && news == 1 && value->after && !g_str_equal(before, after)))
            count_edit(reader, reader->edits->values, value->name, before, after);
    }
    g_ptr_array_set_size(reader->values, 0);
}

static bool is_name_byte(char byte)
{
    return tc_is_word_byte(byte) || (guchar)byte >= 0x80;
}

/* Whether a cut before `at` would part a word or an operator. */
static bool parts_token(const char *line, const char *at)
{
    static const char joined[] = "-+<>=!&|";
    return at > line && *at &&
           ((is_name_byte(at[-1]) && is_name_byte(*at)) ||
            (strchr(joined, at[-1]) && strchr(joined, *at)) ||
            (at[-1] == '-' && is_name_byte(*at)) ||
            (is_name_byte(at[-1]) && *at == '-' && at[1] != '>'));
}

static int count_quotes(const char *text)
{
    int quotes = 0;
    for (; (text = strpbrk(text, "\"'`")); text++)
        quotes++;
    return quotes;
}

/* Whether a piece of a line is short, and neither leaves nor enters a bracket or a string. */
static bool stands_alone(const char *piece, const char *opening)
{
    int depth = 0, quotes = count_quotes(piece);
    for (const char *c = piece; *c && depth >= 0; c++)
        depth += (strchr("([{", *c) != NULL) - (strchr(")]}", *c) != NULL);
    return strlen(piece) <= MAX_SWAP_BYTES && depth == 0 && quotes % 2 == 0 &&
           (quotes == 0 || count_quotes(opening) % 2 == 0);
}

/* The last name in the first `length` bytes of `line`, or NULL. */
static char *last_name(const char *line, size_t length)
{
    while (length > 0 && !is_name_byte(line[length - 1]))
        length--;
    size_t start = length;
    while (start > 0 && is_name_byte(line[start - 1]))
        start--;
    return start < length ? g_strndup(line + start, length - start) : NULL;
}

/* What is left of two lines without the opening and the end that they share. */
static void read_swap(const Reader *reader, const char *old, const char *new)
{
    size_t head = 0, tail = 0, old_size = strlen(old), new_size = strlen(new);
    while (old[head] && old[head] == new[head])
        head++;
    while (parts_token(old, old + head) || parts_token(new, new + head))
        head--;
    while (head + tail < MIN(old_size, new_size) &&
           old[old_size - tail - 1] == new[new_size - tail - 1])
        tail++;
    while (parts_token(old, old + old_size - tail) || parts_token(new, new + new_size - tail))
        tail--;
    g_autofree char *before = g_strstrip(g_strndup(old + head, old_size - head - tail));
    g_autofree char *after = g_strstrip(g_strndup(new + head, new_size - head - tail));
    g_autofree char *opening = g_strndup(old, head);
    if (head + tail < MIN_SHARED_BYTES || g_str_equal(before, after) ||
        !stands_alone(before, opening) || !stands_alone(after, opening) ||
        (!*before && !strpbrk(after, LETTERS)) || (!*after && !strpbrk(before, LETTERS)))
        return;
    g_autofree char *anchor = *before && *after          ? NULL
                              : head <= MAX_ANCHOR_BYTES ? g_strdup(g_strchomp(opening))
                                                         : last_name(old, head);
    if (!(*before && *after) && tc_text_is_empty(anchor))
        return;
    count_edit(reader, reader->edits->swaps, anchor, *before ? before : NULL,
               *after ? after : NULL);
}

/* After a type, or alone before a brace, a name is being defined. */
static bool is_call(const char *line, const char *name)
{
    g_autofree char *lead = g_strchomp(g_strndup(line, name - line));
    if (!*lead)
        return !tc_ends_with_any(line, "{");
    if (!is_name_byte(lead[strlen(lead) - 1]))
        return !tc_ends_with_any(lead, "*)");
    g_autofree char *word = last_name(lead, strlen(lead));
    return g_strv_contains((const char *[]){"return", "await", "if", "not", "and", "or", NULL},
                           word);
}

static void add_once(GPtrArray *list, const char *text)
{
    if (list && !tc_strings_contain(list, text))
        g_ptr_array_add(list, g_strdup(text));
}

/* `strings` may be NULL. One plain word is passed over: it may be a keyword, or a mere key. */
static void read_code(const char *line, GPtrArray *calls, GPtrArray *strings)
{
    for (const char *at = line; *at && *at != '#' && !(*at == '/' && strchr("/*", at[1])); at++) {
        const char *close = strchr("\"'`", *at) ? strchr(at + 1, *at) : NULL;
        if (close) {
            g_autofree char *text = g_strndup(at + 1, close - at - 1);
            /* "'a>(x: &'" lies between two lifetimes, and is none. */
            if (strlen(text) > MIN_SHARED_BYTES && strpbrk(text, LETTERS) &&
                text[strspn(text, LETTERS "_")] && !strchr(text, '\\') && !is_name_byte(close[1]) &&
                stands_alone(text, "") && !strstr(text, TC_MASKED))
                add_once(strings, text);
            at = close;
        } else if (*at == '(' && at > line && is_name_byte(at[-1])) {
            g_autofree char *name = last_name(line, at - line);
            if (strpbrk(name + 1, "_" G_CSET_A_2_Z) && is_call(line, at - strlen(name)))
                add_once(calls, name);
        }
    }
}

static void read_run(const Reader *reader)
{
    GPtrArray *old = reader->lines[0], *new = reader->lines[1];
    bool is_code = reader->file->is_code;
    for (guint i = 0; i < MAX(old->len, new->len); i++) {
        /* In code, a value is told only where it takes another's place. */
        bool has_values = !is_code || (old->len > 0 && new->len > 0);
        bool was_value = has_values && i < old->len && read_value(reader, old->pdata[i], false);
        bool is_value = has_values && i < new->len &&read_value(reader, new->pdata[i], true);
        if (old->len == new->len && !(was_value && is_value))
            read_swap(reader, old->pdata[i], new->pdata[i]);
        if (is_code && reader->is_small && i < old->len)
            read_code(old->pdata[i], reader->edits->dropped_calls, NULL);
        if (is_code && reader->is_small && i < new->len)
            read_code(new->pdata[i], reader->edits->new_calls,
                      reader->file->role == TC_ROLE_SOURCE ? reader->edits->new_strings : NULL);
    }
    if (is_code)
        pair_values(reader);
    g_ptr_array_set_size(old, 0);
    g_ptr_array_set_size(new, 0);
}

static void read_file(Reader *reader)
{
    const TcFileChange *change = reader->file->change;
    for (const char *line = change->patch; *line; line = tc_text_next_line(line)) {
        size_t length = strcspn(line, "\n");
        if (*line != '+' && *line != '-') {
            read_run(reader);
        } else if (length <= MAX_LINE_BYTES && !tc_line_is_comment(change->path, line + 1) &&
                   !(reader->file->is_code && tc_line_is_import(line + 1))) {
            g_ptr_array_add(reader->lines[*line == '+'],
                            g_strstrip(g_strndup(line + 1, length - 1)));
            reader->edits->code_lines++;
        }
    }
    read_run(reader);
    pair_values(reader);
}

/* Tests follow the source that they test, and a lock file follows its manifest. */
static bool is_read(const TcListedFile *file, bool has_source)
{
    const TcFileChange *change = file->change;
    return change->patch && change->status != 'A' && change->status != 'D' &&
           !(file->role == TC_ROLE_TEST && has_source) &&
           (file->role == TC_ROLE_DEPENDENCY
                ? !strstr(change->path, "lock") && !g_str_has_suffix(change->path, ".sum")
                : !tc_is_prose_file(change->path));
}

/* A name that the other side has too was only moved, or is given other arguments. */
static void keep_one_sided(GPtrArray *calls, const TcInventory *inventory, char other)
{
    for (guint i = calls->len; i-- > 0;) {
        bool is_shared = false;
        for (guint j = 0; j < inventory->file_count && !is_shared; j++) {
            const TcFileChange *change = inventory->files[j].change;
            is_shared = inventory->files[j].role != TC_ROLE_TEST && change->patch &&
                        tc_patch_has(change->patch, other, calls->pdata[i]);
        }
        if (is_shared)
            g_ptr_array_remove_index(calls, i);
    }
}

static int compare_swaps(gconstpointer a, gconstpointer b)
{
    return (*(TcEdit *const *)b)->lines - (*(TcEdit *const *)a)->lines;
}

TcEdits *tc_edits_find(const TcConventions *conventions, const TcInventory *inventory)
{
    TcEdits *edits = g_new(TcEdits, 1);
    *edits = (TcEdits){g_ptr_array_new_with_free_func(free_edit),
                       g_ptr_array_new_with_free_func(free_edit),
                       g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free),
                       0,
                       false};
    g_autoptr(GPtrArray) old = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) new = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(free_edit);
    int lines = 0;
    for (guint i = 0; i < inventory->file_count; i++)
        if (is_read(&inventory->files[i], inventory->has_source))
            lines += inventory->files[i].change->added + inventory->files[i].change->deleted;
    Reader reader = {conventions, NULL,       edits, lines <= SMALL_CHANGE_LINES,
                     MAX_LINES,   {old, new}, values};
    for (guint i = 0; i < inventory->file_count; i++) {
        reader.file = &inventory->files[i];
        int size = reader.file->change->added + reader.file->change->deleted;
        if (is_read(reader.file, inventory->has_source) && size <= reader.room) {
            reader.room -= size;
            read_file(&reader);
        }
    }
    edits->is_whole = MAX_LINES - reader.room == lines;
    keep_one_sided(edits->new_calls, inventory, '-');
    keep_one_sided(edits->new_strings, inventory, '-');
    keep_one_sided(edits->dropped_calls, inventory, '+');
    g_ptr_array_sort(edits->swaps, compare_swaps);
    return edits;
}
