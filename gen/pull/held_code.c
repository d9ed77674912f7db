#include "pull/held_code.h"
#include "base/text.h"
#include "pull/held_facts.h"
#include "pull/held_passages.h"
#include <string.h>

#define HELD_KEY "held code"
#define UNREAD_KEY "unread holds"

enum {
    DISTINCTIVE_BYTES =
        16,              /* a shorter line, such as "return 0;", is sought in its own file only */
    COMPARED_BYTES = 60, /* a hunk's header has only the start of a long line */
};

struct TcHeldCode {
    /* To the position, plus one, of the first withheld commit that added it. A key is a long line,
     * a short one after its path and a line feed, or the latter two alone for a whole file. */
    GHashTable *lines;
    TcHeldFacts *facts;
    TcHeldPassages *passages;
    const TcHolds *holds;
    GPtrArray *unread; /* the TcHolds whose commits a shallow clone may lack */
    bool is_empty;
};

/* NULL for a line of punctuation alone. Indentation does not count. */
static char *key_of(const char *path, const char *line)
{
    line += strspn(line, " \t");
    g_autofree char *text = g_strchomp(g_strndup(line, MIN(strcspn(line, "\n"), COMPARED_BYTES)));
    const char *c = text;
    while (*c && (g_ascii_ispunct(*c) || g_ascii_isspace(*c)))
        c++;
    if (!*c)
        return NULL;
    return strlen(text) >= DISTINCTIVE_BYTES ? g_steal_pointer(&text)
                                             : g_strconcat(path, "\n", text, NULL);
}

/* Takes `key` over. */
static void add_key(TcHeldCode *held_code, char *key, int position)
{
    if (key && !g_hash_table_contains(held_code->lines, key))
        g_hash_table_insert(held_code->lines, key, GINT_TO_POINTER(position + 1));
    else
        g_free(key);
}

static void add_file(TcHeldCode *held_code, const TcFileChange *file, int position)
{
    tc_held_facts_add(held_code->facts, file, position);
    tc_held_passages_add_patch(held_code->passages, file->patch, position);
    if (file->added != 0 && !file->binary && (file->patch_cut || !file->patch))
        add_key(held_code, g_strconcat(file->path, "\n", NULL), position);
    for (const char *line = file->patch; line && *line; line = tc_text_next_line(line))
        if (*line == '+')
            add_key(held_code, key_of(file->path, line + 1), position);
}

static bool add_interface(TcHeldCode *held_code, TcSource *source, const TcNode *node, int position,
                          GError **error)
{
    bool has_parent = node->parent_count > 0 && !node->cut;
    g_autoptr(TcNode) parent =
        has_parent ? tc_history_node(source->history, 0, node->parents[0], error) : NULL;
    TcCode *code = parent ? tc_source_code(source, error) : NULL;
    if (!code)
        return !has_parent;
    g_autoptr(TcComparison) comparison =
        tc_code_compare(code, &(TcCodeQuery){.old_tree = parent->tree, .new_tree = node->tree});
    tc_held_facts_add_interface(held_code->facts, comparison->changes, position);
    return true;
}

static bool add_commit(TcHeldCode *held_code, TcSource *source, const TcChainLink *link,
                       GError **error)
{
    TcHistory *history = source->history;
    g_autoptr(TcNode) node = tc_history_node(history, 0, link->sha, error);
    g_autoptr(TcCommit) commit = tc_commit_new();
    commit->sha = g_strdup(link->sha);
    TcDiffNotes notes = {0};
    if (!node || !tc_history_diff(history, 0, node, TC_DIFF_FULL, commit, &notes, error))
        return false;
    for (guint i = 0; i < commit->files->len; i++)
        add_file(held_code, commit->files->pdata[i], link->position);
    tc_held_passages_add_message(held_code->passages, node->message, link->position);
    return add_interface(held_code, source, node, link->position, error);
}

static GPtrArray *unread_holds(const TcSource *source)
{
    const TcHolds *holds = source->publication->holds;
    GPtrArray *unread = g_ptr_array_new();
    if (!tc_history_origin(source->history)->shallow)
        return unread;
    g_ptr_array_extend(unread, holds->list, NULL, NULL);
    for (guint i = 0; i < source->chain->len; i++) {
        const TcChainLink *link = tc_source_link(source, i);
        const GPtrArray *having =
            link->withheld && !link->cut ? tc_holds_with(holds, TC_MARK_COMMIT, link->sha) : NULL;
        for (guint j = 0; having && j < having->len; j++)
            g_ptr_array_remove(unread, having->pdata[j]);
    }
    return unread;
}

TcHeldCode *tc_held_code_new(TcSource *source, int position, GError **error)
{
    g_autoptr(TcHeldCode) held_code = g_new(TcHeldCode, 1);
    held_code->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    held_code->holds = source->publication->holds;
    held_code->unread = unread_holds(source);
    held_code->facts = tc_held_facts_new();
    held_code->passages = tc_held_passages_new();
    held_code->is_empty = held_code->unread->len == 0;
    for (int i = 0; i < position; i++) {
        const TcChainLink *link = tc_source_link(source, i);
        held_code->is_empty &= !link->withheld;
        if (link->withheld && !add_commit(held_code, source, link, error))
            return NULL;
    }
    return g_steal_pointer(&held_code);
}

void tc_held_code_free(TcHeldCode *held_code)
{
    g_hash_table_unref(held_code->lines);
    g_ptr_array_unref(held_code->unread);
    tc_held_facts_free(held_code->facts);
    tc_held_passages_free(held_code->passages);
    g_free(held_code);
}

typedef struct {
    const TcHeldCode *held_code;
    int position;
    const char *path; /* the file's name before the commit */
} Search;

/* Takes `key` over. */
static bool is_held(const Search *search, char *key)
{
    int after = key ? GPOINTER_TO_INT(g_hash_table_lookup(search->held_code->lines, key)) : 0;
    g_free(key);
    return after > 0 && after <= search->position;
}

static bool may_hold_unread_lines(const TcHeldCode *held_code, const char *path)
{
    for (guint i = 0; i < held_code->unread->len; i++)
        if (tc_hold_has(held_code->holds, held_code->unread->pdata[i], TC_MARK_PATH, path))
            return true;
    return false;
}

/* Appends what may be shown of the hunk at `*hunk`, and moves on. True if that is all of it. */
static bool sift_hunk(const Search *search, const char **hunk, GString *kept)
{
    const char *header = *hunk, *body = tc_text_next_line(header);
    bool hidden = may_hold_unread_lines(search->held_code, search->path) ||
                  is_held(search, g_strconcat(search->path, "\n", NULL));
    for (*hunk = body; **hunk && **hunk != '@'; *hunk = tc_text_next_line(*hunk))
        hidden = hidden || is_held(search, key_of(search->path, *hunk + 1));
    if (hidden ||
        tc_held_passages_are_in(search->held_code->passages, search->position, body, *hunk))
        return false;
    const char *mark = g_strstr_len(header, body - header, " @@ ");
    bool is_unnamed = mark && is_held(search, key_of(search->path, mark + strlen(" @@ ")));
    g_string_append_len(kept, header, (is_unnamed ? mark : body) - header);
    g_string_append(kept, is_unnamed ? " @@\n" : "");
    g_string_append_len(kept, body, *hunk - body);
    return !is_unnamed;
}

static int sift_file(const Search *search, TcFileChange *file)
{
    GString *kept = g_string_new(NULL);
    int count = 0;
    for (const char *hunk = file->patch; *hunk;) {
        size_t before = kept->len;
        count += !sift_hunk(search, &hunk, kept);
        file->patch_cut |= kept->len == before;
    }
    g_free(file->patch);
    file->patch = g_string_free(kept, kept->len == 0 && count > 0);
    return count;
}

int tc_held_code_apply(const TcHeldCode *held_code, int position, TcCommit *commit)
{
    if (held_code->is_empty)
        return 0;
    int count = tc_held_facts_apply(held_code->facts, position, commit);
    g_autoptr(TcHeldFacts) unread = tc_held_facts_new();
    for (guint i = 0; i < commit->files->len; i++) {
        TcFileChange *file = commit->files->pdata[i];
        Search search = {held_code, position, file->old_path ? file->old_path : file->path};
        count += file->patch ? sift_file(&search, file) : 0;
        if (may_hold_unread_lines(held_code, search.path))
            tc_held_facts_add_unread(unread, file->path);
    }
    const char *readme = commit->code->readme.path;
    if (readme && may_hold_unread_lines(held_code, readme))
        tc_held_facts_add_unread(unread, readme);
    return count + tc_held_facts_apply(unread, G_MAXINT, commit);
}

void tc_held_code_sift(const TcHeldCode *held_code, int position, GPtrArray *changes,
                       GPtrArray *taken)
{
    tc_held_facts_sift(held_code->facts, position, changes, taken);
    g_autoptr(TcHeldFacts) unread = tc_held_facts_new();
    for (guint i = 0; i < changes->len; i++) {
        const char *path = ((const TcInterfaceChange *)changes->pdata[i])->path;
        if (may_hold_unread_lines(held_code, path))
            tc_held_facts_add_unread(unread, path);
    }
    tc_held_facts_sift(unread, G_MAXINT, changes, taken);
}

bool tc_held_code_is_in(const TcHeldCode *held_code, const char *text)
{
    return tc_held_passages_are_in(held_code->passages, G_MAXINT, text, strchr(text, '\0')) ||
           tc_held_facts_are_named_in(held_code->facts, text);
}

/* Whether other holds are unread than when this was last asked. */
static bool renew_unread(TcSource *source)
{
    g_autoptr(GPtrArray) unread = unread_holds(source);
    g_autoptr(GString) now = g_string_new(NULL);
    for (guint i = 0; i < unread->len; i++) {
        const TcHold *hold = unread->pdata[i];
        if (hold->reason != TC_HELD_DELAYED && hold->marks->len > 0)
            g_string_append(now, hold->marks->pdata[hold->marks->len - 1]);
    }
    g_autofree char *before = tc_store_value(source->store, UNREAD_KEY);
    bool differ = !g_str_equal(before ? before : "", now->str);
    if (differ)
        tc_store_set_value(source->store, UNREAD_KEY, now->str);
    return differ;
}

void tc_held_code_forget_stale(TcSource *source)
{
    g_autofree char *before = tc_store_value(source->store, HELD_KEY);
    g_autoptr(GString) now = g_string_new(NULL);
    g_auto(GStrv) hashes = g_strsplit(before ? before : "", " ", -1);
    char **expected = hashes;
    bool is_stale = renew_unread(source);
    for (guint i = 0; i < source->chain->len; i++) {
        TcChainLink *link = tc_source_link(source, i);
        bool is_held_now = link->withheld && !link->cut;
        bool was_held = g_strcmp0(*expected, link->sha) == 0;
        expected += was_held;
        if (is_held_now)
            g_string_append_printf(now, "%s ", link->sha);
        is_stale |= is_held_now != was_held;
        if (is_stale && link->diff == TC_STORED_DIFF) {
            tc_store_forget_diff(source->store, link->sha);
            link->diff = TC_STORED_NOTHING;
        }
    }
    if (!g_str_equal(before ? before : "", now->str))
        tc_store_set_value(source->store, HELD_KEY, now->str);
}
