/* tc_text_mask: what must not be published, found by its shape. */
#include "base/credentials.h"
#include "base/pattern.h"
#include "base/text.h"
#include <string.h>

#define MASKED_ADDRESS "[address]"
#define SHORTEST_SECRET 18
#define MAX_ARCHIVE_BYTES 100

/* Each repeat is possessive and stops where the next secret could begin, so time is linear. */
static const char secret_shapes[] =
    /* The first two characters of every shape, which rule out most places at once. */
    "(?=[-gxpAsrhne][-hiloyIKSkfp])"
    "(?:-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    "(?:(?:[^-]++|-(?!----))*+-{5,6}END [A-Z0-9 ]{1,50}-----"
    "|(?:(?:\\\\n|[-+>\"'\\s]|[A-Za-z-]{4,9}: .*+){0,12}+[A-Za-z0-9+/=]{16,}+)++)"
    "|(?:gh[pousr]_|github_pat_)[A-Za-z0-9_]{20,}+"
    "|(?<![A-Za-z0-9])(?:(?:glpat-|xox[abeoprs]-|pypi-Ag|AIza|[sr]k_live_)[A-Za-z0-9_-]{20,}+"
    "|(?:hf|npm)_[A-Za-z0-9]{32,}+"
    "|sk-(?=[A-Za-z_-]{0,40}[0-9])[A-Za-z0-9_-]{32,}+"
    "|A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9])"
    "|(?<![_-])eyJ[A-Za-z0-9_-]{10,}+\\.eyJ[A-Za-z0-9_-]{10,}+\\.[A-Za-z0-9_-]{10,}+)"
    "|hooks\\.slack\\.com/services/[A-Za-z0-9/]{20,}+)";

static bool is_local_part(char c)
{
    return g_ascii_isalnum(c) || c == '.' || c == '_' || c == '+' || c == '-' || c == '%';
}

/* Where the address around `at` begins, no earlier than `floor`; `at` itself if there is none. */
static const char *address_start(const char *floor, const char *at)
{
    static const char bot_suffix[] = "[bot]";
    const char *start = at;
    if (at - floor >= (gssize)strlen(bot_suffix) &&
        g_str_has_prefix(at - strlen(bot_suffix), bot_suffix))
        start -= strlen(bot_suffix);
    while (start > floor && is_local_part(start[-1]))
        start--;
    /* The + or - of a diff line is no part of it, and "+@decorator.name" is no address. */
    while (start < at && !g_ascii_isalnum(*start))
        start++;
    return start;
}

/* Where the domain after `at` ends, or NULL for what only looks like one: pkg@1.2.3, icon@2x.png,
 * q@k.transpose() and git@host:path. */
static const char *address_end(const char *at)
{
    static const char *const endings[] = {"png", "jpg", "jpeg", "gif",   "svg",     "webp",
                                          "js",  "ts",  "json", "patch", "service", NULL};
    const char *end = at + 1;
    const char *last_dot = NULL;
    for (; g_ascii_isalnum(*end) || *end == '-' || (*end == '.' && g_ascii_isalnum(end[1])); end++)
        last_dot = *end == '.' ? end : last_dot;
    if (!last_dot || last_dot == at + 1 || *end == '(' || (*end == ':' && g_ascii_isalnum(end[1])))
        return NULL;
    const char *letters = last_dot + 1;
    while (g_ascii_isalpha(*letters))
        letters++;
    g_autofree char *ending = g_strndup(last_dot + 1, letters - last_dot - 1);
    return strlen(ending) >= 2 && !g_ascii_isdigit(*letters) && !g_strv_contains(endings, ending)
               ? letters
               : NULL;
}

/* Whether `start` is in the path of a link to a mailing list's archive, which names a message by an
 * id that looks like an address. The ids of git send-email end in a real one, and are masked. */
static bool is_archived_message(const char *text, const char *start, const char *at)
{
    static GRegex *archive;
    const char *word = start;
    while (word > text && start - word < MAX_ARCHIVE_BYTES && !g_ascii_isspace(word[-1]))
        word--;
    if (start == word || start[-1] != '/')
        return false;
    g_autofree char *link = g_strndup(word, at - word);
    static const char shape[] =
        "https?://(?:(?:lore|inbox|public-inbox)\\.[\\w./-]+|[\\w./-]+/message-id)/"
        "(?![^/]*(?:\\.git\\.|-\\d+-(?![0-9a-f]{12}$)[A-Za-z]))[^/]+$";
    return tc_pattern_matches(tc_pattern_once(&archive, shape, G_REGEX_RAW), link);
}

static char *remove_addresses(const char *text)
{
    GString *out = g_string_sized_new(strlen(text));
    const char *copied = text;
    for (const char *at = strchr(text, '@'); at; at = strchr(at + 1, '@')) {
        const char *start = address_start(copied, at);
        const char *end = start < at ? address_end(at) : NULL;
        if (!end)
            continue;
        if (is_archived_message(text, start, at)) {
            g_string_append(g_string_append_len(out, copied, at - copied), "%40");
            copied = at + 1;
            continue;
        }
        /* "Name <address>" reads best as the name alone. */
        bool follows_name = start - copied >= 3 && start[-1] == '<' && start[-2] == ' ' &&
                            start[-3] != '\n' && *end == '>';
        g_string_append_len(out, copied, start - copied - (follows_name ? 2 : 0));
        g_string_append(out, follows_name ? "" : MASKED_ADDRESS);
        copied = end + follows_name;
    }
    return g_string_free(g_string_append(out, copied), FALSE);
}

char *tc_text_drop_reordering(char *text)
{
    /* U+202A to U+202E and U+2066 to U+2069. */
    char *kept = strchr(text, '\xE2');
    for (const char *at = kept; at && *at;) {
        gunichar c = *at == '\xE2' ? g_utf8_get_char_validated(at, -1) : 0;
        if ((c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069))
            at = g_utf8_next_char(at);
        else
            *kept++ = *at++;
    }
    if (kept)
        *kept = '\0';
    return text;
}

char *tc_text_mask(const char *text)
{
    g_autofree char *plain = tc_text_drop_reordering(g_strdup(text));
    /* A history has a name for every commit, and most are too short to be worth the search. */
    if (strnlen(plain, SHORTEST_SECRET) < SHORTEST_SECRET && !strpbrk(plain, ":="))
        return remove_addresses(plain);
    static GRegex *secret;
    tc_pattern_once(&secret, secret_shapes, G_REGEX_RAW);
    g_autofree char *shapeless = g_regex_replace_literal(secret, plain, -1, 0, TC_MASKED, 0, NULL);
    /* Text that cannot be searched cannot be shown to be safe. */
    g_autofree char *masked = tc_credentials_mask(shapeless ? shapeless : TC_MASKED, NULL);
    return remove_addresses(masked);
}

char *tc_text_safe_line(const char *bytes, gssize length)
{
    g_autofree char *clean = tc_text_clean(bytes, length);
    g_autofree char *masked = tc_text_mask(clean);
    return tc_text_squeeze(masked);
}
