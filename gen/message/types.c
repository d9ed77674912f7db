#include "message/types.h"
#include "base/error.h"
#include "base/pattern.h"

enum { MAX_WORD_BYTES = 32, MAX_PREFIXES = 4 };

struct TcTypes {
    GHashTable *kinds; /* a lower-case word or a gitmoji, to its TcKind */
    GHashTable *not_in_titles, *unlisted;
};

static bool visit(const char *typed_section, const char *typed_key, const char *value, void *data,
                  GError **error)
{
    g_autofree char *section = g_ascii_strdown(typed_section, -1);
    g_autofree char *key = g_ascii_strdown(typed_key, -1);
    TcTypes *types = data;
    TcKind kind = tc_kind_parse(key);
    GHashTable *table = NULL;
    if (g_str_equal(section, "types") && kind != TC_KIND_NONE)
        table = types->kinds;
    else if (g_str_equal(section, "limits") && g_str_equal(key, "not_in_titles"))
        table = types->not_in_titles;
    else if (g_str_equal(section, "limits") && g_str_equal(key, "unlisted"))
        table = types->unlisted;
    else
        return tc_fail_usage(error, "[%s] has no key \"%s\"", section, key);
    g_auto(GStrv) words = tc_ini_list(value);
    for (char **word = words; *word; word++)
        g_hash_table_insert(table, g_ascii_strdown(*word, -1), GINT_TO_POINTER(kind));
    return true;
}

TcTypes *tc_types_load(const TcProfile *profile, GError **error)
{
    TcTypes *types = g_new(TcTypes, 1);
    types->kinds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    types->not_in_titles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    types->unlisted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!tc_profile_read(profile, "declarations.ini", visit, types, error))
        g_clear_pointer(&types, tc_types_free);
    return types;
}

void tc_types_free(TcTypes *types)
{
    if (!types)
        return;
    g_hash_table_unref(types->kinds);
    g_hash_table_unref(types->not_in_titles);
    g_hash_table_unref(types->unlisted);
    g_free(types);
}

static bool look_up(GHashTable *table, const char *word, size_t length, TcKind *kind)
{
    char lower[MAX_WORD_BYTES + 1] = "";
    for (size_t i = 0; length <= MAX_WORD_BYTES && i < length; i++)
        lower[i] = g_ascii_tolower(word[i]);
    void *value = NULL;
    bool found = g_hash_table_lookup_extended(table, lower, NULL, &value);
    if (kind)
        *kind = (TcKind)GPOINTER_TO_INT(value);
    return found;
}

TcKind tc_types_kind(const TcTypes *types, const char *word)
{
    TcKind kind = TC_KIND_NONE;
    look_up(types->kinds, word, strlen(word), &kind);
    return kind;
}

bool tc_types_unlists(const TcTypes *types, const char *word)
{
    return look_up(types->unlisted, word, strlen(word), NULL);
}

static void note_kind(TcHeader *header, TcKind kind)
{
    header->breaks |= kind == TC_KIND_BREAKING;
    if (kind != TC_KIND_BREAKING && kind != TC_KIND_NONE)
        header->kind = kind;
}

/* Each of these reads what opens `text`, and returns its length or 0. */

static size_t read_gitmoji(const TcTypes *types, const char *text, TcHeader *header)
{
    size_t length = 0;
    if (*text == ':') {
        length = 1 + strspn(text + 1, G_CSET_a_2_z G_CSET_DIGITS "_+-");
        length = text[length] == ':' ? length + 1 : 0;
    } else if ((guchar)*text >= 0x80 && !g_unichar_isalnum(g_utf8_get_char(text))) {
        length = g_utf8_next_char(text) - text;
    }
    TcKind kind = TC_KIND_NONE;
    if (length > 0 && look_up(types->kinds, text, length, &kind)) {
        note_kind(header, kind);
        header->by_gitmoji = true;
    }
    return length;
}

/* Where a word is as likely a part of the project, such as "perf", only these are a type. */
static bool is_unmistakable(TcHeader header)
{
    return header.breaks || header.kind == TC_KIND_FEATURE || header.kind == TC_KIND_FIX;
}

static size_t read_brackets(const TcTypes *types, const char *text, TcHeader *header)
{
    size_t length = *text == '[' ? strcspn(text, "]\n") : *text == '(' ? strcspn(text, ")\n") : 0;
    if (length == 0 || !text[length] || text[length] == '\n')
        return 0;
    TcHeader named = {0};
    look_up(types->kinds, text + 1, length - 1, &named.kind);
    if (is_unmistakable(named) && !look_up(types->not_in_titles, text + 1, length - 1, NULL))
        note_kind(header, named.kind);
    return length + 1 + strspn(text + length + 1, " :-");
}

/* "LRK-230 | ", "lrk-230: ", "AB#12 ", "#12 " */
static size_t read_ticket(const char *text)
{
    size_t key = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS);
    bool is_joined = text[key] == '#' || (key > 0 && text[key] == '-');
    size_t digits = is_joined ? strspn(text + key + 1, G_CSET_DIGITS) : 0;
    return digits > 0 ? key + 1 + digits + strspn(text + key + 1 + digits, " :|,/-") : 0;
}

/* type(scope)!: and, as people mistype it, type!(scope): and type (scope) : */
static size_t read_type(const TcTypes *types, const char *text, TcHeader *header)
{
    size_t word = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
    const char *at = text + word;
    bool breaks = false;
    while (*at && strchr("!() ", *at)) {
        breaks |= *at == '!';
        at += *at == '(' ? strcspn(at, ")\n") : 1;
    }
    size_t colon = g_str_has_prefix(at, "：") ? strlen("：") : *at == ':';
    if (word == 0 || colon == 0 || at[1] == ':' || at[1] == '/' ||
        (!breaks && look_up(types->not_in_titles, text, word, NULL)))
        return 0;
    TcKind kind = TC_KIND_NONE;
    look_up(types->kinds, text, word, &kind);
    note_kind(header, kind);
    header->breaks |= breaks;
    header->by_gitmoji &= kind == TC_KIND_NONE;
    return at + colon + strspn(at + colon, " ") - text;
}

static bool is_marked_breaking(const char *line)
{
    static GRegex *slot;
    return strpbrk(line, "[(") &&
           tc_pattern_matches(tc_pattern_once(&slot, "(?:^| )[[(]breaking(?:[ -]change)?[])]",
                                              G_REGEX_RAW | G_REGEX_CASELESS),
                              line);
}

TcHeader tc_header_read(const TcTypes *types, const char *line)
{
    TcHeader header = {0};
    if (g_str_has_prefix(line, "Revert \""))
        return header;
    /* What git calls the revert of a revert is the change again. */
    line += g_str_has_prefix(line, "Reapply \"") ? strlen("Reapply \"") : 0;
    header.breaks = is_marked_breaking(line);
    for (int count = 0; count < MAX_PREFIXES; count++) {
        size_t length = read_gitmoji(types, line, &header);
        length = length > 0 ? length : read_brackets(types, line, &header);
        length = length > 0 ? length : read_ticket(line);
        if (length == 0)
            break;
        line += length + strspn(line + length, " ");
    }
    size_t length = read_type(types, line, &header);
    if (length == 0)
        return header;
    /* "feat: 💥 drop tracks", and "Draft: feat: add lanes" */
    TcHeader after = {0};
    read_gitmoji(types, line + length, &after);
    header.breaks |= after.breaks;
    after = (TcHeader){0};
    if (header.kind == TC_KIND_NONE && read_type(types, line + length, &after) > 0 &&
        is_unmistakable(after)) {
        header.kind = after.kind;
        header.breaks |= after.breaks;
    }
    return header;
}

int tc_header_weight(TcHeader header)
{
    if (header.breaks)
        return 4;
    if (header.kind == TC_KIND_FEATURE || header.kind == TC_KIND_DEPRECATION)
        return 3;
    bool mends = header.kind == TC_KIND_FIX || header.kind == TC_KIND_PERFORMANCE ||
                 header.kind == TC_KIND_SECURITY;
    return mends ? 2 : header.kind != TC_KIND_NONE;
}
