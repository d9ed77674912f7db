#include "plan/dive_markup.h"
#include "base/escape.h"
#include "base/forge.h"
#include "plan/mention.h"

enum { MAX_MARKUP_BYTES = 400 };

static char *finish(GString *text)
{
    g_string_truncate(text, text->len - (text->len > 0 && text->str[text->len - 1] == '\n'));
    return g_string_free(text, FALSE);
}

char *tc_view_code_span(const char *text)
{
    GString *out = g_string_new(NULL);
    tc_escape_code_span(out, text);
    return finish(out);
}

char *tc_view_code_block(const char *language, const char *text)
{
    GString *out = g_string_new(NULL);
    tc_escape_code_block(out, language, text);
    return finish(out);
}

/* The length of the "#12", "!12" or hash at `at`, if it stands as a word of its own. */
static size_t reference_length(const char *text, const char *at)
{
    if (at > text && !strchr(" (", at[-1]))
        return 0;
    size_t digits = (*at == '#' || *at == '!') && at[1] != '0' ? strspn(at + 1, "0123456789") : 0;
    size_t length = digits > 0 && digits < 9 ? digits + 1 : tc_hash_length(at);
    return length > 0 && !tc_is_word_byte(at[length]) &&
                   !strchr("-/", at[length] ? at[length] : ' ')
               ? length
               : 0;
}

/* The length of the web address at `at`, without the punctuation after it; or 0. */
static size_t address_length(const char *at)
{
    if (!g_str_has_prefix(at, "https://") && !g_str_has_prefix(at, "http://"))
        return 0;
    size_t length = strcspn(at, " \t\n<>()[]`\"\\|*");
    while (strchr(".,;:!?'", at[length - 1]))
        length--;
    return length > strlen("https://") ? length : 0;
}

/* The first `length` bytes of `text`, and no markup of theirs. */
static void append_plain(GString *out, const char *text, size_t length)
{
    g_autofree char *piece = g_strndup(text, length);
    tc_escape_markdown(out, piece);
}

/* Like strstr, but it gives up soon, so that text made of opening marks takes linear time. */
static const char *find_near(const char *text, const char *mark)
{
    return memmem(text, strnlen(text, MAX_MARKUP_BYTES), mark, strlen(mark));
}

/* Each appends the markup that opens at `at`, and returns what follows it; or NULL. */

static const char *append_link(GString *out, const char *at)
{
    const char *close = *at == '[' ? find_near(at, "]") : NULL;
    size_t length = close && close[1] == '(' ? address_length(close + 2) : 0;
    if (length == 0 || close[2 + length] != ')' || close == at + 1)
        return NULL;
    append_plain(g_string_append_c(out, '['), at + 1, close - at - 1);
    g_string_append_len(out, close, (gssize)length + 3);
    return close + length + 3;
}

/* In "2**31" and "char **argv" the stars are no emphasis. */
static const char *append_bold(GString *out, const char *text, const char *at)
{
    bool opens =
        g_str_has_prefix(at, "**") && (at == text || strchr(" (", at[-1])) && !strchr(" *", at[2]);
    const char *close = opens ? find_near(at + 2, "**") : NULL;
    if (!close || close[-1] == ' ' || !strchr(" .,:;)", close[2]))
        return NULL;
    append_plain(g_string_append(out, "**"), at + 2, close - at - 2);
    g_string_append(out, "**");
    return close + 2;
}

/* Likewise in "_private" and "__init__". */
static const char *append_italic(GString *out, const char *text, const char *at)
{
    bool opens = *at == '_' && (at == text || strchr(" (", at[-1])) && g_ascii_isalpha(at[1]);
    const char *close = opens ? find_near(at + 1, "_") : NULL;
    if (!close || !g_ascii_isalpha(close[-1]) || !strchr(" .,:;)", close[1]) ||
        memchr(at, '`', close - at))
        return NULL;
    append_plain(g_string_append_c(out, '*'), at + 1, close - at - 1);
    g_string_append_c(out, '*');
    return close + 1;
}

/* The address of the "owner/name#12" or "owner/name!12" at `at`, on this forge's host; or NULL. */
static char *foreign_address(const TcForge *forge, const char *text, const char *at, size_t *length)
{
    static const char path_bytes[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.-/";
    if (!tc_forge_home(forge) || (at > text && !strchr(" (", at[-1])) || !g_ascii_isalnum(*at))
        return NULL;
    g_autofree char *repo = g_strndup(at, strspn(at, path_bytes));
    const char *sign = at + strlen(repo);
    size_t digits = *sign == '#' || *sign == '!' ? reference_length(sign, sign) : 0;
    g_auto(TcForge) other = digits > 0 ? tc_forge_beside(forge, repo) : (TcForge){0};
    if (!other.url || (*sign == '!' && *tc_forge_pull_sign(forge) != '!'))
        return NULL;
    g_autofree char *number = g_strndup(sign + 1, digits - 1);
    *length = strlen(repo) + digits;
    return tc_forge_link(&other, *sign == '#' ? TC_FORGE_ISSUE : TC_FORGE_PULL, number);
}

static const char *append_reference(GString *out, const TcDivePage *page, const char *text,
                                    const char *at)
{
    size_t length = address_length(at);
    if (length > 0) {
        g_string_append_printf(out, "<%.*s>", (int)length, at);
        return at + length;
    }
    const TcForge *forge = page->forge;
    g_autofree char *foreign = foreign_address(forge, text, at, &length);
    if (foreign) {
        append_plain(g_string_append_c(out, '['), at, length);
        g_string_append_printf(out, "](%s)", foreign);
        return at + length;
    }
    length = tc_forge_home(forge) ? reference_length(text, at) : 0;
    /* Longer than this repository's hashes, it is a checksum. */
    if (length == 0 || length > strlen(page->dive->commit->sha))
        return NULL;
    g_autofree char *word = g_strndup(at, length);
    g_autofree char *url = *at == '#'   ? tc_forge_link(forge, TC_FORGE_ISSUE, word + 1)
                           : *at != '!' ? tc_forge_link(forge, TC_FORGE_COMMIT, word)
                           : *tc_forge_pull_sign(forge) == '!'
                               ? tc_forge_link(forge, TC_FORGE_PULL, word + 1)
                               : NULL;
    if (!url)
        return NULL;
    g_string_append_printf(out, "[%s](%s)", word, url);
    return at + length;
}

static const char *append_markup(GString *out, const TcDivePage *page, const char *text,
                                 const char *at)
{
    switch (*at) {
    case '[':
        return append_link(out, at);
    case '*':
        return append_bold(out, text, at);
    case '_':
        return append_italic(out, text, at);
    default:
        return append_reference(out, page, text, at);
    }
}

char *tc_view_words(const TcDivePage *page, const char *text)
{
    GString *out = g_string_new(NULL);
    g_autoptr(GString) markup = g_string_new(NULL);
    const char *copied = text;
    bool in_code = false;
    for (const char *at = text; *at;) {
        in_code ^= *at == '`';
        bool may_open = !in_code && (at == text || !tc_is_word_byte(at[-1]));
        const char *rest = may_open ? append_markup(markup, page, text, at) : NULL;
        if (!rest) {
            at++;
            continue;
        }
        append_plain(out, copied, at - copied);
        g_string_append(out, markup->str);
        g_string_truncate(markup, 0);
        copied = at = rest;
    }
    tc_escape_markdown(out, copied);
    return g_string_free(out, FALSE);
}

void tc_view_set_words(const TcDivePage *page, cJSON *object, const char *key, const char *text)
{
    tc_json_take_string(object, key, text ? tc_view_words(page, text) : NULL);
}

cJSON *tc_view_names(const GPtrArray *names, guint limit, bool as_code)
{
    if (names->len == 0)
        return cJSON_CreateNull();
    cJSON *view = tc_count_view(names->len);
    cJSON *items = cJSON_AddArrayToObject(view, "items");
    guint shown = names->len <= limit + 1 ? names->len : limit;
    for (guint i = 0; i < shown; i++) {
        cJSON *item = tc_json_append_object(items);
        g_autoptr(GString) text = g_string_new(NULL);
        (as_code ? tc_escape_code_span : tc_escape_markdown)(text, names->pdata[i]);
        tc_json_set_string(item, "name", text->str);
        tc_json_set_bool(item, "ends_list", i + 1 == names->len);
    }
    tc_json_set_number(view, "more", names->len - shown);
    return view;
}
