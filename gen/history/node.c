/* Commit objects. Their few headers are read here because libgit2 refuses some that git accepts,
 * and its versions disagree on the parents at a shallow clone's edge. */
#include "base/error.h"
#include "base/text.h"
#include "history/repository.h"
#include <string.h>

#define MAX_MESSAGE_BYTES (256 << 10)
#define MAX_NAME_CHARS 100
#define MAX_SIGNATURES 100

typedef struct {
    const char *start;
    size_t length;
} Span;

typedef struct {
    Span author, committer, encoding, message;
} Fields;

static bool take_prefix(Span *span, const char *prefix)
{
    size_t length = strlen(prefix);
    if (span->length < length || memcmp(span->start, prefix, length) != 0)
        return false;
    *span = (Span){span->start + length, span->length - length};
    return true;
}

static void copy_sha(TcSha sha, Span digits)
{
    size_t length = MIN(digits.length, sizeof(TcSha) - 1);
    memcpy(sha, digits.start, length);
    sha[length] = '\0';
}

static Fields read_headers(TcNode *node, const char *cursor, const char *end)
{
    Fields fields = {.author.start = "", .committer.start = "", .message.start = ""};
    g_autoptr(GArray) parents = g_array_new(false, false, sizeof(TcSha));
    for (const char *stop; (stop = memchr(cursor, '\n', end - cursor)); cursor = stop + 1) {
        Span line = {cursor, stop - cursor};
        if (line.length == 0) {
            fields.message = (Span){stop + 1, end - stop - 1};
            break;
        }
        if (take_prefix(&line, "tree ")) {
            copy_sha(node->tree, line);
        } else if (take_prefix(&line, "parent ")) {
            g_array_set_size(parents, parents->len + 1);
            copy_sha(g_array_index(parents, TcSha, parents->len - 1), line);
        } else if (take_prefix(&line, "author ")) {
            fields.author = line;
        } else if (take_prefix(&line, "committer ")) {
            fields.committer = line;
        } else if (take_prefix(&line, "encoding ")) {
            fields.encoding = line;
        }
    }
    node->parent_count = (int)parents->len;
    node->parents = g_array_steal(parents, NULL);
    return fields;
}

static char *decode(Span text, Span encoding)
{
    g_autofree char *charset = encoding.length ? g_strndup(encoding.start, encoding.length) : NULL;
    gsize length = 0;
    g_autofree char *converted =
        charset ? g_convert(text.start, (gssize)text.length, "UTF-8", charset, NULL, &length, NULL)
                : NULL;
    return converted ? tc_text_clean(converted, (gssize)length)
                     : tc_text_clean(text.start, (gssize)text.length);
}

static char *decode_message(const Fields *fields)
{
    Span text = fields->message;
    if (text.length <= MAX_MESSAGE_BYTES)
        return decode(text, fields->encoding);
    /* Between words, so that no part of a token is left that is too short to be masked. */
    text.length = MAX_MESSAGE_BYTES;
    while (text.length > MAX_MESSAGE_BYTES / 2 && !g_ascii_isspace(text.start[text.length]))
        text.length--;
    g_autofree char *start = decode(text, fields->encoding);
    return g_strconcat(start, " …\n", NULL);
}

static gint64 time_of(Span signature)
{
    const char *end = memrchr(signature.start, '>', signature.length);
    return end && end[1] == ' ' ? g_ascii_strtoll(end + 2, NULL, 10) : 0;
}

/* Of the address as it was typed, since the mailmap may change, and of the date. */
static guint64 authorship_of(Span author)
{
    const char *end = memrchr(author.start, '>', author.length);
    guint32 address = 0;
    for (const char *at = end; at && at > author.start && *at != '<'; at--)
        address = address * 31 + (guchar)*at;
    return (guint64)address << 32 ^ (guint64)time_of(author);
}

const char *tc_node_author(const TcNode *node)
{
    return node->has_author ? g_array_index(node->signatures, TcSignature, 0).name : "";
}

TcIdentity tc_node_identity(const TcNode *node)
{
    TcIdentity identity = {0};
    g_autofree char *masked = tc_text_mask(node->message);
    tc_identity_set_origin(&identity, node->authorship, masked);
    return identity;
}

char *tc_history_publishable(const TcHistory *history, const char *clean_text)
{
    if (!history->redactions || tc_redactions_count(history->redactions) == 0)
        return tc_text_mask(clean_text);
    /* Before masking too, which may leave only a part of what is redacted. */
    g_autofree char *whole = g_strdup(clean_text);
    tc_redactions_apply(history->redactions, &whole);
    char *text = tc_text_mask(whole);
    if (!g_str_equal(text, whole))
        tc_redactions_apply(history->redactions, &text);
    return text;
}

/* NULL for someone who has no name but an address, or was redacted. */
static char *publishable_name(const TcHistory *history, const char *name)
{
    g_autofree char *masked = tc_text_mask(name);
    g_autofree char *squeezed = tc_text_squeeze(masked);
    if (*squeezed == '[' && !g_str_equal(masked, name))
        return NULL;
    if (!*squeezed || (history->redactions && tc_redactions_apply(history->redactions, &squeezed)))
        return NULL;
    return strlen(squeezed) > MAX_NAME_CHARS ? tc_text_shorten(squeezed, MAX_NAME_CHARS)
                                             : g_steal_pointer(&squeezed);
}

/* `text` starts "Name <address>", and is changed. */
static bool add_signature(const TcHistory *history, TcNode *node, char *text)
{
    char *address = text + strcspn(text, "<");
    if (*address)
        *address++ = '\0';
    address[strcspn(address, ">")] = '\0';
    g_autofree char *lower = g_ascii_strdown(g_strstrip(address), -1);

    const char *name = NULL, *mapped_address = NULL;
    text = g_strstrip(text);
    git_mailmap_resolve(&name, &mapped_address, history->mailmap, text, lower);
    TcSignature signature = {.name = publishable_name(history, name)};
    if (!signature.name)
        return false;
    signature.is_mapped = name != text;
    signature.address = g_strdup(mapped_address);
    g_array_append_val(node->signatures, signature);
    return true;
}

/* The value of the next line that starts with `key`, in any letter case, or NULL. libgit2's
 * trailers would miss those above the last paragraph, where squash merges leave them. */
static char *next_trailer(const char **cursor, const char *key)
{
    size_t key_length = strlen(key);
    while (**cursor) {
        const char *line = *cursor;
        const char *end = strchrnul(line, '\n');
        *cursor = *end ? end + 1 : end;
        while (*line == ' ' || *line == '\t')
            line++;
        if (g_ascii_tolower(*line) == *key && g_ascii_strncasecmp(line, key, key_length) == 0)
            return g_strstrip(g_strndup(line + key_length, end - line - key_length));
    }
    return NULL;
}

static void add_coauthors(const TcHistory *history, TcNode *node)
{
    const char *cursor = node->message;
    while (node->signatures->len < MAX_SIGNATURES) {
        g_autofree char *value = next_trailer(&cursor, "co-authored-by:");
        if (!value)
            return;
        add_signature(history, node, value);
    }
}

bool tc_node_asks_to_skip(const TcNode *node)
{
    for (const char *cursor = node->message;;) {
        g_autofree char *value = next_trailer(&cursor, "trunkcast:");
        if (!value)
            return false;
        if (g_ascii_strncasecmp(value, "skip", 4) == 0 && !g_ascii_isalnum(value[4]))
            return true;
    }
}

static void clear_signature(void *data)
{
    TcSignature *signature = data;
    g_free(signature->name);
    g_free(signature->address);
}

TcNode *tc_history_node(TcHistory *history, int worker, const char *sha, GError **error)
{
    TcReader *reader = tc_history_reader(history, worker, error);
    if (!reader)
        return NULL;
    git_object_t type = GIT_OBJECT_INVALID;
    g_autoptr(GBytes) object = tc_reader_stored(reader, sha, &type);
    if (!object) {
        tc_fail_git(error, "cannot read commit %.12s of %s (try \"git fsck\")", sha,
                    history->origin.label);
        return NULL;
    }
    if (type != GIT_OBJECT_COMMIT) {
        tc_fail(error, "%.12s of %s is not a commit", sha, history->origin.label);
        return NULL;
    }

    TcNode *node = g_new0(TcNode, 1);
    const char *bytes = g_bytes_get_data(object, NULL);
    Fields fields = read_headers(node, bytes, bytes + g_bytes_get_size(object));
    g_strlcpy(node->sha, sha, sizeof node->sha);
    node->cut = node->parent_count > 0 && g_hash_table_contains(history->edge, sha);
    node->time = time_of(fields.committer);
    node->authorship = authorship_of(fields.author);
    node->message = decode_message(&fields);

    node->signatures = g_array_new(false, false, sizeof(TcSignature));
    g_array_set_clear_func(node->signatures, clear_signature);
    g_autofree char *author = decode(fields.author, fields.encoding);
    node->has_author = add_signature(history, node, author);
    add_coauthors(history, node);
    return node;
}

void tc_node_free(TcNode *node)
{
    if (!node)
        return;
    g_free(node->parents);
    g_free(node->message);
    g_array_unref(node->signatures);
    g_free(node);
}
