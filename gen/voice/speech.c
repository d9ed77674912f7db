#include "voice/speech.h"
#include "base/error.h"
#include "base/pattern.h"
#include "base/text.h"
#include "voice/respellings.h"
#include <string.h>

#define ARROW "=>"
#define PUNCTUATION ".,;:?!'-"

typedef struct {
    char *name;
    GRegex *pattern; /* NULL when a higher layer has switched the rule off */
    char *replacement;
} Rule;

struct TcSpeech {
    GPtrArray *before, *after; /* Rule */
    TcRespellings *respellings;
    GChecksum *checksum;
    bool any_script;
};

static void free_rule(void *data)
{
    Rule *rule = data;
    g_free(rule->name);
    g_clear_pointer(&rule->pattern, g_regex_unref);
    g_free(rule->replacement);
    g_free(rule);
}

/* The rule of this name, emptied. A new one goes at `position`. */
static Rule *claim_rule(GPtrArray *rules, const char *name, guint position)
{
    for (guint i = 0; i < rules->len; i++) {
        Rule *rule = rules->pdata[i];
        if (g_str_equal(rule->name, name)) {
            g_clear_pointer(&rule->pattern, g_regex_unref);
            g_clear_pointer(&rule->replacement, g_free);
            return rule;
        }
    }
    Rule *rule = g_new0(Rule, 1);
    rule->name = g_strdup(name);
    g_ptr_array_insert(rules, (int)position, rule);
    return rule;
}

static bool read_rule(Rule *rule, const char *value, GError **error)
{
    if (!*value)
        return true;
    const char *arrow = g_strrstr(value, ARROW);
    bool is_quoted = *value == '"' && g_strcmp0(strchr(value + 1, '"'), "\"") == 0;
    if (!arrow || is_quoted)
        return tc_fail_usage(error, "write the rule `%s` as PATTERN " ARROW " WORDS%s", rule->name,
                             is_quoted ? ", with no quotes around it" : "");
    g_autofree char *source = g_strstrip(g_strndup(value, (gsize)(arrow - value)));
    char *words = rule->replacement = g_strstrip(g_strdup(arrow + strlen(ARROW)));
    size_t length = strlen(words);
    if (length >= 2 && words[0] == '"' && words[length - 1] == '"') {
        memmove(words, words + 1, length - 2);
        words[length - 2] = '\0';
    }
    if (!g_regex_check_replacement(words, NULL, error))
        return false;
    rule->pattern = tc_ini_pattern(source, 0, error);
    return rule->pattern != NULL;
}

static bool read_respelling(TcSpeech *speech, const char *written, const char *value,
                            GError **error)
{
    /* Nothing that is said has an equals sign. */
    if (strchr(value, '='))
        return tc_fail_usage(error,
                             "this word ends after \"%s\", at its first : or =. Write it as a rule "
                             "under [first], as in: vec = \\bstd::vec\\b " ARROW " standard vector",
                             written);
    g_autofree char *said = tc_ini_bare(value);
    return tc_respellings_add(speech->respellings, written, said, error);
}

typedef struct {
    TcSpeech *speech;
    guint first_rules;
} Loader;

static bool visit(const char *section, const char *key, const char *value, void *data,
                  GError **error)
{
    Loader *loader = data;
    TcSpeech *speech = loader->speech;
    g_autofree char *line = g_strjoin("\n", section, key, value, "", NULL);
    g_checksum_update(speech->checksum, (const guchar *)line, -1);

    if (g_ascii_strcasecmp(section, "words") == 0)
        return read_respelling(speech, key, value, error);
    if (g_ascii_strcasecmp(section, "after") == 0)
        return read_rule(claim_rule(speech->after, key, speech->after->len), value, error);
    if (g_ascii_strcasecmp(section, "before") == 0)
        return read_rule(claim_rule(speech->before, key, speech->before->len), value, error);
    if (g_ascii_strcasecmp(section, "first") != 0)
        return tc_fail_usage(error, "`%s` must stand in [words], [first], [before] or [after]",
                             key);
    guint known = speech->before->len;
    Rule *rule = claim_rule(speech->before, key, loader->first_rules);
    loader->first_rules += speech->before->len - known;
    return read_rule(rule, value, error);
}

TcSpeech *tc_speech_load(const TcProfile *profile, GError **error)
{
    g_autoptr(TcSpeech) speech = g_new0(TcSpeech, 1);
    speech->before = g_ptr_array_new_with_free_func(free_rule);
    speech->after = g_ptr_array_new_with_free_func(free_rule);
    speech->respellings = tc_respellings_new();
    speech->checksum = g_checksum_new(G_CHECKSUM_SHA256);
    Loader loader = {.speech = speech};
    if (!tc_profile_read(profile, "speech.ini", visit, &loader, error))
        return NULL;
    return g_steal_pointer(&speech);
}

void tc_speech_free(TcSpeech *speech)
{
    if (!speech)
        return;
    g_ptr_array_unref(speech->before);
    g_ptr_array_unref(speech->after);
    tc_respellings_free(speech->respellings);
    g_checksum_free(speech->checksum);
    g_free(speech);
}

void tc_speech_allow_any_script(TcSpeech *speech)
{
    speech->any_script = true;
    g_checksum_update(speech->checksum, (const guchar *)"any script", -1);
}

const char *tc_speech_stamp(const TcSpeech *speech)
{
    return g_checksum_get_string(speech->checksum);
}

/* A pattern that runs into its match limit leaves the text as it was. */
static void replace(char **text, const GRegex *pattern, const char *replacement)
{
    char *replaced = g_regex_replace(pattern, *text, -1, 0, replacement, 0, NULL);
    if (replaced) {
        g_free(*text);
        *text = replaced;
    }
}

static void apply(char **text, const GPtrArray *rules)
{
    for (guint i = 0; i < rules->len; i++) {
        const Rule *rule = rules->pdata[i];
        if (rule->pattern)
            replace(text, rule->pattern, rule->replacement);
    }
}

static char *keep_speakable(const char *text)
{
    GString *kept = g_string_new(NULL);
    bool on_letter = false;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        on_letter = g_unichar_isalpha(c) || (on_letter && g_unichar_ismark(c));
        if (on_letter || g_unichar_isdigit(c) || (c < 0x80 && strchr(PUNCTUATION, (int)c)))
            g_string_append_unichar(kept, c);
        else
            g_string_append_c(kept, ' ');
    }
    return g_string_free(kept, FALSE);
}

/* No step joins two words, so none can undo an earlier one. */
static void remove_leftovers(char **text)
{
    static const struct {
        const char *pattern, *replacement;
    } steps[] = {
        {"(?i)(h)(t)(t)(p)", " \\U\\1 \\2 \\3 \\4\\E "},
        {"(?i)(?<![a-z\\d])(?=\\d*+[a-f])(?=[a-f]*+\\d)[a-f\\d]{7,}+(?![a-z\\d])", " "},
        {"(?<![\\pL\\pM\\d])['-]++|['-]++(?![\\pL\\d])", " "},
        {"[ .,;:?!]*?([.?!])[ .,;:?!]*+$", "\\1"},
        {" *+([.,;:?!])(?: *+[.,;:?!])*+(?= |$)", "\\1"},
        {" ([.,;:?!])++", " "},
        {"^[ .,;:?!]++", ""},
    };
    static GRegex *slots[G_N_ELEMENTS(steps)];
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        replace(text, tc_pattern_once(&slots[i], steps[i].pattern, 0), steps[i].replacement);
}

/* Folds ligatures, full-width forms and the mathematical alphabets into plain letters. Raised and
 * lowered digits and fractions are first set apart, or 10⁶ would be 106. */
static char *normalize(const char *sentence)
{
    static GRegex *raised, *lowered;
    g_autofree char *text = g_strdup(sentence);
    if (!g_str_is_ascii(text)) {
        replace(&text, tc_pattern_once(&raised, "[⁰¹²³⁴-⁻ⁿ]+", 0), "^\\0");
        replace(&text, tc_pattern_once(&lowered, "[₀-₉]+|[¼-¾⅐-⅞]|[①-⒛]", 0), " \\0 ");
    }
    return g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
}

/* The text in letters that an English voice knows, or "" if a word has no such spelling. */
static char *anglicize(const char *text)
{
    static GRegex *alias, *foreign;
    g_autofree char *rest = g_strdup(text);
    if (g_str_is_ascii(rest))
        return g_steal_pointer(&rest);
#define FOREIGN "[^\\P{L}\\p{Latin}]"
    /* A name that is given in two scripts. */
    replace(&rest,
            tc_pattern_once(&alias, FOREIGN "++ / | / " FOREIGN "++| \\((?:" FOREIGN " ?)++\\)", 0),
            "");
    /* A Greek letter by itself has a name. */
    if (tc_pattern_matches(tc_pattern_once(&foreign, FOREIGN "{2}|(?!\\p{Greek})" FOREIGN, 0),
                           rest))
        return g_strdup("");
    GString *plain = g_string_new(NULL);
    for (const char *at = rest; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_autofree char *letter = g_strndup(at, (gsize)(g_utf8_next_char(at) - at));
        bool is_rare = c > 0xff && g_unichar_get_script(c) == G_UNICODE_SCRIPT_LATIN;
        g_autofree char *bare = is_rare ? g_utf8_normalize(letter, -1, G_NORMALIZE_NFD) : NULL;
        if (bare)
            *g_utf8_next_char(bare) = '\0';
        g_string_append(plain, bare ? bare : letter);
    }
    return g_string_free(plain, FALSE);
}

char *tc_speech_say(const TcSpeech *speech, const char *sentence)
{
    g_autofree char *written = normalize(sentence);
    apply(&written, speech->before);
    g_autofree char *respelt = tc_respellings_apply(speech->respellings, written);
    g_autofree char *known = speech->any_script ? g_steal_pointer(&respelt) : anglicize(respelt);
    apply(&known, speech->after);
    g_autofree char *words = keep_speakable(known);
    remove_leftovers(&words);
    return tc_text_squeeze(words);
}
