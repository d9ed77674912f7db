#include "record/redaction.h"
#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "record/schema.h"
#include <string.h>

#define FORMAT 1
#define MIN_LENGTH 3
#define MAX_LENGTH 4096
/* A rolling hash finds the few places that are worth a SHA-256. Only these bits of it are stored,
 * which is too few to give the text away. */
#define HINT_BITS 12
#define ROLL_FACTOR 0x9e3779b1U

typedef struct {
    TcRedactionKind kind;
    size_t length; /* of the folded text */
    guint32 hint;
    char *digest;
} Rule;

struct TcRedactions {
    char *salt;
    GArray *rules;
    bool unfinished;
    bool has_words; /* any rule but a commit's */
    GString *stamp;
};

static const char *const kind_names[] = {"commit", "person", "text", "hash"};
/* What stands in their place reads the same as text, Markdown and speech. */
static const char *const stand_ins[] = {"", "Someone", "(redacted)", "(redacted)"};

/* Text in lower case, with one space for each run of white space and without backslashes or
 * backticks, which markup adds. `origins` gives each byte's offset in the source. Folded loosely,
 * its accents are composed and the margins of its lines are gone. */
typedef struct {
    GString *text;
    GArray *origins;
} Folded;

static void folded_clear(Folded *folded)
{
    g_string_free(folded->text, TRUE);
    g_array_unref(folded->origins);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Folded, folded_clear)

/* Skips white space, and what opens a line of a comment, a quotation or a patch after it. */
static const char *skip_margin(const char *at)
{
    static const char leaders[] = "*#/>;+- \t\n";
    size_t length = strspn(at, leaders);
    if (memchr(at, '\n', length))
        return at + length;
    while (length > 1 && !g_ascii_isspace(at[length - 1]))
        length--;
    return at + MAX(length, (size_t)(g_utf8_next_char(at) - at));
}

/* Moves `*at` past one character, and when `loosely` past the accents that compose with it. */
static gunichar take_character(const char **at, bool loosely)
{
    gunichar c = g_utf8_get_char(*at), composed = 0;
    *at = loosely && g_unichar_isspace(c) ? skip_margin(*at) : g_utf8_next_char(*at);
    for (;
         loosely && (guchar) * *at >= 0x80 && g_unichar_compose(c, g_utf8_get_char(*at), &composed);
         *at = g_utf8_next_char(*at))
        c = composed;
    return c;
}

static Folded fold(const char *source, bool loosely)
{
    Folded folded = {g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(guint32))};
    GString *text = folded.text;
    for (const char *at = source; *at;) {
        guint32 origin = (guint32)(at - source);
        gunichar c = take_character(&at, loosely);
        bool is_space = g_unichar_isspace(c);
        if (c == '\\' || c == '`' ||
            (is_space && (text->len == 0 || text->str[text->len - 1] == ' ')))
            continue;
        g_string_append_unichar(text, is_space ? ' ' : g_unichar_tolower(c));
        while (folded.origins->len < text->len)
            g_array_append_val(folded.origins, origin);
    }
    return folded;
}

static char *digest_of(const TcRedactions *rules, const char *text, size_t length)
{
    return g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)rules->salt,
                                     strlen(rules->salt), text, (gssize)length);
}

static guint32 roll(guint32 hash, char c)
{
    return (hash + (guchar)c) * ROLL_FACTOR;
}

static guint32 hint_of(guint32 hash)
{
    return hash >> (32 - HINT_BITS);
}

static bool has_rule(const TcRedactions *rules, TcRedactionKind kind, const char *text,
                     size_t length)
{
    g_autofree char *digest = NULL;
    for (guint i = 0; i < rules->rules->len; i++) {
        const Rule *rule = &g_array_index(rules->rules, Rule, i);
        if (rule->kind != kind || rule->length != length)
            continue;
        digest = digest ? digest : digest_of(rules, text, length);
        if (g_str_equal(digest, rule->digest))
            return true;
    }
    return false;
}

static void append_rule(TcRedactions *rules, Rule rule)
{
    g_array_append_val(rules->rules, rule);
    rules->has_words |= rule.kind != TC_REDACT_COMMIT;
    g_string_append_printf(rules->stamp, "%.16s", rule.digest);
}

static bool read_rule(TcRedactions *rules, const cJSON *stored)
{
    gint64 length = tc_json_int(stored, "length", 0);
    const char *digest = tc_json_string(stored, "digest", NULL);
    for (size_t kind = 0; kind < G_N_ELEMENTS(kind_names); kind++) {
        if (g_str_equal(tc_json_string(stored, "kind", ""), kind_names[kind]) && digest &&
            length > 0) {
            append_rule(rules,
                        (Rule){kind, length, tc_json_int(stored, "hint", 0), g_strdup(digest)});
            return true;
        }
    }
    return false;
}

static void rule_clear(void *data)
{
    g_free(((Rule *)data)->digest);
}

TcRedactions *tc_redactions_new(const char *salt)
{
    TcRedactions *rules = g_new0(TcRedactions, 1);
    rules->salt = g_strdup(salt);
    rules->rules = g_array_new(FALSE, FALSE, sizeof(Rule));
    g_array_set_clear_func(rules->rules, rule_clear);
    rules->stamp = g_string_new(NULL);
    return rules;
}

bool tc_redactions_read_rules(TcRedactions *rules, const cJSON *list)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list)
        if (!read_rule(rules, item))
            return false;
    return true;
}

TcRedactions *tc_redactions_load(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return tc_redactions_new(NULL);
    g_autofree char *text = tc_file_read_text(path, error);
    g_autoptr(cJSON) stored = text ? tc_json_parse(text, path, NULL, error) : NULL;
    if (!stored)
        return NULL;
    g_autoptr(TcRedactions) rules = tc_redactions_new(tc_json_string(stored, "salt", NULL));
    rules->unfinished = tc_json_bool(stored, "unfinished");
    const cJSON *list = tc_json_get(stored, "rules");
    if (rules->salt && cJSON_IsArray(list) && tc_json_int(stored, "format", 0) == FORMAT &&
        tc_redactions_read_rules(rules, list))
        return g_steal_pointer(&rules);
    tc_fail(error, "%s is damaged or of a newer format; restore it, or upgrade trunkcast", path);
    return NULL;
}

void tc_redactions_extend(TcRedactions *rules, const TcRedactions *more)
{
    for (guint i = 0; i < more->rules->len; i++) {
        Rule rule = g_array_index(more->rules, Rule, i);
        rule.digest = g_strdup(rule.digest);
        append_rule(rules, rule);
    }
}

void tc_redactions_forget(TcRedactions *rules)
{
    g_array_set_size(rules->rules, 0);
    g_string_truncate(rules->stamp, 0);
    rules->has_words = false;
}

guint tc_redactions_count(const TcRedactions *rules)
{
    return rules->rules->len;
}

bool tc_redactions_are_unfinished(const TcRedactions *rules)
{
    return rules->unfinished;
}

void tc_redactions_set_unfinished(TcRedactions *rules, bool unfinished)
{
    rules->unfinished = unfinished;
}

void tc_redactions_free(TcRedactions *rules)
{
    if (!rules)
        return;
    g_array_unref(rules->rules);
    g_string_free(rules->stamp, TRUE);
    g_free(rules->salt);
    g_free(rules);
}

bool tc_redactions_add(TcRedactions *rules, TcRedactionKind kind, const char *text, GError **error)
{
    g_auto(Folded) folded = fold(text, true);
    const char *key = g_strchomp(folded.text->str);
    size_t length = strlen(key);
    if (length < MIN_LENGTH || length > MAX_LENGTH)
        return tc_fail_usage(error, "what is redacted must have %d to %d bytes, not %zu",
                             MIN_LENGTH, MAX_LENGTH, length);
    /* It would be found again in its own replacement, on every run. */
    for (size_t i = 0; i < G_N_ELEMENTS(stand_ins); i++) {
        if (strcasestr(stand_ins[i], key) &&
            (kind == TC_REDACT_TEXT || length == strlen(stand_ins[i])))
            return tc_fail_usage(error, "that is part of \"%s\", which stands for what is redacted",
                                 stand_ins[i]);
    }
    if (!rules->salt)
        rules->salt = g_uuid_string_random();
    if (has_rule(rules, kind, key, length))
        return true;
    guint32 hash = 0;
    for (size_t i = 0; i < length && kind != TC_REDACT_COMMIT; i++)
        hash = roll(hash, key[i]);
    append_rule(rules, (Rule){kind, length, hint_of(hash), digest_of(rules, key, length)});
    return true;
}

cJSON *tc_redactions_rules_json(const TcRedactions *rules)
{
    cJSON *list = cJSON_CreateArray();
    for (guint i = 0; i < rules->rules->len; i++) {
        const Rule *rule = &g_array_index(rules->rules, Rule, i);
        cJSON *item = tc_json_append_object(list);
        tc_json_set_string(item, "kind", kind_names[rule->kind]);
        tc_json_set_number(item, "length", (double)rule->length);
        tc_json_set_number(item, "hint", rule->hint);
        tc_json_set_string(item, "digest", rule->digest);
    }
    return list;
}

char *tc_redactions_print(const TcRedactions *rules)
{
    g_autoptr(cJSON) stored = cJSON_CreateObject();
    tc_json_set_number(stored, "format", FORMAT);
    if (rules->unfinished)
        tc_json_set_bool(stored, "unfinished", true);
    tc_json_set_string(stored, "salt", rules->salt);
    tc_json_set(stored, "rules", tc_redactions_rules_json(rules));
    return tc_json_print_pretty(stored);
}

bool tc_redactions_has_commit(const TcRedactions *rules, const char *sha)
{
    return rules && sha && has_rule(rules, TC_REDACT_COMMIT, sha, strcspn(sha, "~"));
}

static bool stands_apart(TcRedactionKind kind, const GString *text, size_t start, size_t end)
{
    bool starts_word = start == 0 || !g_ascii_isalnum(text->str[start - 1]);
    return kind == TC_REDACT_TEXT ||
           (starts_word && (kind == TC_REDACT_HASH || !g_ascii_isalnum(text->str[end])));
}

/* Sets to the rule's kind each byte of `marks` at which `text` matches it. */
static bool mark_matches(const TcRedactions *rules, const Rule *rule, const GString *text,
                         char *marks)
{
    guint32 leaving_factor = 1;
    for (size_t i = 0; i < rule->length && i < text->len; i++)
        leaving_factor *= ROLL_FACTOR;
    bool found = false;
    guint32 hash = 0;
    for (size_t end = 1; end <= text->len; end++) {
        hash = roll(hash, text->str[end - 1]);
        if (end < rule->length)
            continue;
        size_t start = end - rule->length;
        if (hint_of(hash) == rule->hint && stands_apart(rule->kind, text, start, end) &&
            has_rule(rules, rule->kind, text->str + start, rule->length)) {
            size_t rest =
                rule->kind == TC_REDACT_HASH ? strspn(text->str + end, "0123456789abcdef") : 0;
            memset(marks + start, rule->kind, rule->length + rest);
            found = true;
        }
        hash -= (guchar)text->str[start] * leaving_factor;
    }
    return found;
}

static char *replace_marked(const char *source, const Folded *folded, const char *marks,
                            bool loosely)
{
    GString *out = g_string_new(NULL);
    const char *copied = source;
    for (size_t i = 0; i < folded->text->len; i++) {
        if (!marks[i])
            continue;
        const char *at = source + g_array_index(folded->origins, guint32, i);
        if (i == 0 || !marks[i - 1]) {
            const char *escape = at > copied && at[-1] == '\\' ? at - 1 : at;
            g_string_append(g_string_append_len(out, copied, escape - copied),
                            stand_ins[(int)marks[i]]);
        }
        take_character(&at, loosely);
        copied = at;
    }
    return g_string_free(g_string_append(out, copied), FALSE);
}

static bool apply_folded(const TcRedactions *rules, char **text, bool loosely)
{
    g_auto(Folded) folded = fold(*text, loosely);
    g_autofree char *marks = g_malloc0(folded.text->len + 1);
    bool found = false;
    for (guint i = 0; i < rules->rules->len; i++) {
        const Rule *rule = &g_array_index(rules->rules, Rule, i);
        found |= rule->kind != TC_REDACT_COMMIT && mark_matches(rules, rule, folded.text, marks);
    }
    if (found) {
        g_autofree char *source = *text;
        *text = replace_marked(source, &folded, marks, loosely);
    }
    return found;
}

bool tc_redactions_apply(const TcRedactions *rules, char **text)
{
    if (!rules || !rules->has_words || !*text)
        return false;
    /* What is redacted may itself begin like a margin. */
    bool found = apply_folded(rules, text, false);
    return apply_folded(rules, text, true) || found;
}

/* cJSON's strings come from malloc, so they can be replaced in place. */
bool tc_redactions_apply_to_front(const TcRedactions *rules, cJSON *front)
{
    if (!rules->has_words || tc_schema_contents(front->string) == TC_HOLDS_CODES)
        return false;
    bool found = cJSON_IsString(front) && tc_redactions_apply(rules, &front->valuestring);
    cJSON *item = NULL;
    cJSON_ArrayForEach (item, front)
        found |= tc_redactions_apply_to_front(rules, item);
    return found;
}

const char *tc_redactions_stamp(const TcRedactions *rules)
{
    return rules ? rules->stamp->str : "";
}
