#include "editor/edits.h"
#include "base/credentials.h"
#include "base/path.h"
#include "base/text.h"
#include "editor/comments.h"

enum {
    MIN_SHARED_BYTES = 3,
    CHECKSUM_DIGITS = 32,
    MAX_LINES = 600, /* that are compared, of a commit */
    MAX_LINE_BYTES = 200,
    MAX_SWAP_BYTES = 60,
    SMALL_CHANGE_LINES = 60,
    TINY_CHANGE_LINES = 6,
    MAX_SAMPLES = 5,
};

typedef struct {
    const TcConventions *conventions;
    const TcInventory *inventory;
    const TcListedFile *file;
    TcEdits *edits;
    int size, widest; /* the changed lines of the commit, and of the file that has most */
    int samples;      /* how many more new entries of a file of data may be told */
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

/* The key of the object that holds the patch's one line of this text, if its hunk shows it. */
static char *enclosing_key(const char *patch, const char *text)
{
    const char *line = NULL;
    for (const char *at = patch; *at; at = tc_text_next_line(at))
        if (strchr("+-", *at) && g_str_has_prefix(at + 1 + strspn(at + 1, " \t"), text)) {
            if (line)
                return NULL;
            line = at;
        }
    const char *above = line ? tc_patch_line_around(patch, line) : NULL;
    const char *key = above && *above != '@' ? above + 1 + strspn(above + 1, " \t\"") : "";
    size_t length = strcspn(key, "\": \n");
    return length > 0 && key[length + (key[length] == '"')] == ':' ? g_strndup(key, length) : NULL;
}

static bool read_value(const Reader *reader, const char *line, bool is_new)
{
    /* Among much new code, only a constant is more than a step of some computation. */
    bool only_constants = reader->file->is_code && reader->size > SMALL_CHANGE_LINES;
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
    /* A schema's keyword says nothing without the option that it is of. */
    static const char *const keywords[] = {"type",    "default", "description", "required",
                                           "minimum", "maximum", NULL};
    if (!reader->file->is_code && g_strv_contains(keywords, name)) {
        g_autofree char *keyword = g_steal_pointer(&name),
                        *key = enclosing_key(reader->file->change->patch, line);
        if (!key)
            return true;
        name = g_strconcat(key, ".", keyword, NULL);
    }
    count_edit(reader, reader->values, name, is_new ? NULL : value, is_new ? value : NULL);
    return true;
}

static bool is_version(const char *value)
{
    value += strspn(value, "^~>=v ");
    return g_ascii_isdigit(*value) && value[strspn(value, G_CSET_DIGITS)] == '.';
}

/* Whether the other side has the name too, or may have: here, or in a file to which it moved. */
static bool may_be_moved(const Reader *reader, const char *name, char other)
{
    const char *own = tc_path_name(reader->file->change->path);
    for (guint i = 0; i < reader->inventory->file_count; i++) {
        const TcListedFile *file = &reader->inventory->files[i];
        const TcFileChange *change = file->change;
        bool is_alike = g_str_equal(tc_path_name(change->path), own);
        if ((is_alike && (!change->patch || change->patch_cut)) ||
            ((is_alike || file->role == reader->file->role) && change->patch &&
             tc_patch_has(change->patch, other, name)))
            return true;
    }
    return false;
}

/* A name with several values on one side belongs to several things, and pairs with none. */
static void pair_values(Reader *reader, bool may_be_alone)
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
        /* Beside a larger change of source, one that only comes or goes is seldom the point. */
        bool is_source = reader->file->role == TC_ROLE_SOURCE;
        int size = change->added + change->deleted;
        bool is_sample = after && reader->samples > 0 && is_source && size == reader->widest;
        bool is_telling = reader->file->is_code
                              ? is_source && !strpbrk(value->name, G_CSET_a_2_z)
                              : (is_source ? reader->widest : size) <= TINY_CHANGE_LINES ||
                                    is_sample || is_version(before ? before : after);
        bool is_alone = olds + news == 1 && may_be_alone && is_telling &&
                        !may_be_moved(reader, value->name, before ? '+' : '-');
        reader->samples -= is_alone;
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

static bool is_one_name(const char *text)
{
    const char *end = text;
    while (is_name_byte(*end) || *end == '-')
        end++;
    const char *first = text + strspn(text, "-");
    return !*end && *first && !g_ascii_isdigit(*first) && end - text <= MAX_SWAP_BYTES;
}

/* Two lines that differ by one name. */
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
    if (head + tail >= MIN_SHARED_BYTES && !g_str_equal(before, after) && is_one_name(before) &&
        is_one_name(after))
        count_edit(reader, reader->edits->swaps, NULL, before, after);
}

static void read_run(Reader *reader)
{
    GPtrArray *old = reader->lines[0], *new = reader->lines[1];
    bool is_code = reader->file->is_code;
    for (guint i = 0; i < MAX(old->len, new->len); i++) {
        /* In code, a value is told only where it takes another's place, or is a new constant. */
        bool has_values =
            !is_code || (old->len > 0 && new->len > 0) ||
            (reader->size <= SMALL_CHANGE_LINES && i < new->len &&may_set_constant(new->pdata[i]));
        bool was_value = has_values && i < old->len && read_value(reader, old->pdata[i], false);
        bool is_value = has_values && i < new->len &&read_value(reader, new->pdata[i], true);
        if (old->len == new->len && !(was_value && is_value))
            read_swap(reader, old->pdata[i], new->pdata[i]);
    }
    if (is_code)
        pair_values(reader, old->len == 0);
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
    pair_values(reader, true);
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

static int compare_swaps(gconstpointer a, gconstpointer b)
{
    return (*(TcEdit *const *)b)->lines - (*(TcEdit *const *)a)->lines;
}

TcEdits *tc_edits_find(const TcConventions *conventions, const TcInventory *inventory)
{
    TcEdits *edits = g_new(TcEdits, 1);
    *edits = (TcEdits){g_ptr_array_new_with_free_func(free_edit),
                       g_ptr_array_new_with_free_func(free_edit), 0, false};
    g_autoptr(GPtrArray) old = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) new = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(free_edit);
    Reader reader = {
        conventions,       inventory,           .edits = edits,  .samples = MAX_SAMPLES,
        .room = MAX_LINES, .lines = {old, new}, .values = values};
    for (guint i = 0; i < inventory->file_count; i++) {
        const TcListedFile *file = &inventory->files[i];
        int size =
            is_read(file, inventory->has_source) ? file->change->added + file->change->deleted : 0;
        reader.size += size;
        reader.widest = MAX(reader.widest, size);
        /* Where code changes, its data only follows. */
        reader.samples = file->is_code ? 0 : reader.samples;
    }
    for (guint i = 0; i < inventory->file_count; i++) {
        reader.file = &inventory->files[i];
        int size = reader.file->change->added + reader.file->change->deleted;
        if (is_read(reader.file, inventory->has_source) && size <= reader.room) {
            reader.room -= size;
            read_file(&reader);
        }
    }
    edits->is_whole = MAX_LINES - reader.room == reader.size;
    g_ptr_array_sort(edits->swaps, compare_swaps);
    return edits;
}
