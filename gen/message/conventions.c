#include "message/conventions.h"
#include "base/error.h"
#include <string.h>

#define MESSAGES "messages.ini"
#define VERBS "verbs.ini"
#define UPDATES "updates.ini"

/* A key of the profile, and the set of phrases (with a label) or of patterns that it adds to. */
typedef struct {
    const char *file, *section;
    const char *key; /* NULL for any */
    int set;
    int label;         /* 0 for a pattern */
    const char *group; /* that the pattern must have */
} Key;

static const Key keys[] = {
    {MESSAGES, "bots", "names", TC_PHRASES_BOTS, TC_BOT_OTHER, NULL},
    {MESSAGES, "bots", "dependency", TC_PHRASES_BOTS, TC_BOT_DEPENDENCY, NULL},
    {MESSAGES, "tags", "types", TC_PHRASES_TAGS, TC_TAG_TYPE, NULL},
    {MESSAGES, "tags", "places", TC_PHRASES_TAGS, TC_TAG_PLACE, NULL},
    {MESSAGES, "tags", "noise", TC_PHRASES_TAGS, TC_TAG_NOISE, NULL},
    {MESSAGES, "tags", "revert", TC_PHRASES_TAGS, TC_TAG_REVERT, NULL},
    {MESSAGES, "tags", "reland", TC_PHRASES_TAGS, TC_TAG_RELAND, NULL},
    {MESSAGES, "tags", "breaking", TC_PHRASES_TAGS, TC_TAG_BREAKING, NULL},
    {MESSAGES, "subjects", "noise", TC_PATTERNS_SUBJECT_NOISE, 0, NULL},
    {MESSAGES, "subjects", "titled_merge", TC_PATTERNS_TITLED_MERGE, 0, NULL},
    {MESSAGES, "subjects", "untitled_merge", TC_PATTERNS_UNTITLED_MERGE, 0, NULL},
    {MESSAGES, "subjects", "housekeeping", TC_PATTERNS_HOUSEKEEPING, 0, NULL},
    {MESSAGES, "subjects", "release", TC_PATTERNS_RELEASE, 0, "name"},
    {MESSAGES, "subjects", "advisory", TC_PATTERNS_ADVISORY, 0, NULL},
    {MESSAGES, "subjects", "bump", TC_PATTERNS_BUMP, 0, "name"},
    {MESSAGES, "subjects", "series", TC_PATTERNS_SERIES, 0, "part"},
    {MESSAGES, "reverts", "revert", TC_PHRASES_REVERT_VERBS, TC_TAG_REVERT, NULL},
    {MESSAGES, "reverts", "reland", TC_PHRASES_REVERT_VERBS, TC_TAG_RELAND, NULL},
    {MESSAGES, "reverts", "restore", TC_PHRASES_RESTORE_VERBS, TC_TAG_RELAND, NULL},
    {MESSAGES, "reverts", "partial", TC_PHRASES_PARTIAL, 1, NULL},
    {MESSAGES, "reverts", "apologies", TC_PHRASES_APOLOGIES, 1, NULL},
    {MESSAGES, "reverts", "notice", TC_PATTERNS_REVERT_NOTICE, 0, "pr"},
    {MESSAGES, "headings", "summary", TC_PHRASES_HEADINGS, TC_SECTION_SUMMARY, NULL},
    {MESSAGES, "headings", "cause", TC_PHRASES_HEADINGS, TC_SECTION_CAUSE, NULL},
    {MESSAGES, "headings", "why", TC_PHRASES_HEADINGS, TC_SECTION_WHY, NULL},
    {MESSAGES, "headings", "change", TC_PHRASES_HEADINGS, TC_SECTION_CHANGE, NULL},
    {MESSAGES, "headings", "impact", TC_PHRASES_HEADINGS, TC_SECTION_IMPACT, NULL},
    {MESSAGES, "headings", "breaking", TC_PHRASES_HEADINGS, TC_SECTION_BREAKING, NULL},
    {MESSAGES, "headings", "testing", TC_PHRASES_HEADINGS, TC_SECTION_TESTING, NULL},
    {MESSAGES, "headings", "aside", TC_PHRASES_HEADINGS, TC_SECTION_ASIDE, NULL},
    {MESSAGES, "headings", "dropped", TC_PHRASES_HEADINGS, TC_SECTION_DROPPED, NULL},
    {MESSAGES, "boilerplate", "lines", TC_PHRASES_BOILERPLATE, TC_BOILERPLATE_LINE, NULL},
    {MESSAGES, "boilerplate", "paragraphs", TC_PHRASES_BOILERPLATE, TC_BOILERPLATE_PARAGRAPH, NULL},
    {MESSAGES, "boilerplate", "approvals", TC_PHRASES_BOILERPLATE, TC_BOILERPLATE_APPROVAL, NULL},
    {MESSAGES, "boilerplate", "empty_answers", TC_PHRASES_EMPTY_ANSWERS, 1, NULL},
    {MESSAGES, "links", "reverts", TC_PHRASES_LINKS, TC_LINK_REVERTS, NULL},
    {MESSAGES, "links", "relands", TC_PHRASES_LINKS, TC_LINK_RELANDS, NULL},
    {MESSAGES, "links", "fixes", TC_PHRASES_LINKS, TC_LINK_FIXES, NULL},
    {MESSAGES, "links", "follows", TC_PHRASES_LINKS, TC_LINK_FOLLOWS, NULL},
    {MESSAGES, "links", "closes", TC_PHRASES_LINKS, TC_LINK_CLOSES, NULL},
    {MESSAGES, "links", "part_of", TC_PHRASES_LINKS, TC_LINK_PART_OF, NULL},
    {MESSAGES, "links", "fillers", TC_PHRASES_LINK_FILLERS, 1, NULL},
    {MESSAGES, "links", "marks", TC_PHRASES_LINK_MARKS, 1, NULL},
    {MESSAGES, "links", "stack", TC_PATTERNS_STACK, 0, "pr"},
    {MESSAGES, "tests", "shell", TC_PHRASES_SHELL_TESTS, 1, NULL},
    {MESSAGES, "sentences", "abbreviations", TC_PHRASES_ABBREVIATIONS, 1, NULL},
    {MESSAGES, "sentences", "dangling", TC_PHRASES_DANGLING, TC_OPENING_DANGLES, NULL},
    {MESSAGES, "sentences", "leaning", TC_PHRASES_DANGLING, TC_OPENING_LEANS, NULL},
    {MESSAGES, "sentences", "self", TC_PHRASES_DANGLING, TC_OPENING_SELF, NULL},
    {MESSAGES, "sentences", "pointers", TC_PHRASES_POINTERS, 1, NULL},
    {MESSAGES, "sentences", "chatter", TC_PHRASES_CHATTER, 1, NULL},
    {MESSAGES, "sentences", "tested", TC_PHRASES_TESTED, 1, NULL},
    {MESSAGES, "subjects", "work_steps", TC_PHRASES_WORK_STEPS, 1, NULL},
    {MESSAGES, "sentences", "open_ends", TC_PHRASES_OPEN_ENDS, 1, NULL},
    {MESSAGES, "sentences", "anaphors", TC_PHRASES_ANAPHORS, TC_ANAPHOR_ANYWHERE, NULL},
    {MESSAGES, "sentences", "pronouns", TC_PHRASES_ANAPHORS, TC_ANAPHOR_EARLY, NULL},
    {MESSAGES, "sentences", "not_anaphors", TC_PHRASES_ANAPHORS, TC_ANAPHOR_NONE, NULL},
    {MESSAGES, "sentences", "numbered", TC_PHRASES_NUMBERED, 1, NULL},
    {MESSAGES, "sentences", "breaks", TC_PHRASES_BREAKS, 1, NULL},
    {MESSAGES, "sentences", "caveats", TC_PHRASES_CAVEATS, 1, NULL},
    {MESSAGES, "sentences", "denials", TC_PHRASES_DENIALS, 1, NULL},
    {MESSAGES, "sentences", "history", TC_PHRASES_OWN_HISTORY, 1, NULL},
    {MESSAGES, "sentences", "small_words", TC_PHRASES_SMALL_WORDS, 1, NULL},
    {MESSAGES, "news", "present", TC_PHRASES_NEWS, TC_NEWS_PRESENT, NULL},
    {MESSAGES, "news", "need_infinitive", TC_PHRASES_NEED_INFINITIVE, 1, NULL},
    {MESSAGES, "news", "perfect", TC_PHRASES_NEWS, TC_NEWS_PERFECT, NULL},
    {MESSAGES, "news", "proposals", TC_PHRASES_NEWS, TC_NEWS_PROPOSAL, NULL},
    {MESSAGES, "news", "not_news", TC_PHRASES_NEWS, TC_NEWS_NONE, NULL},
    {MESSAGES, "additions", "causes", TC_PHRASES_CAUSES, 1, NULL},
    {MESSAGES, "additions", "not_prose", TC_PHRASES_NOT_PROSE, 1, NULL},
    {MESSAGES, "additions", "todo_files", TC_PHRASES_TODO_FILES, 1, NULL},
    {MESSAGES, "additions", "error", TC_PATTERNS_ERROR_MESSAGE, 0, "text"},
    {MESSAGES, "additions", "test", TC_PATTERNS_TEST_TITLE, 0, "text"},
    {MESSAGES, "additions", "value", TC_PATTERNS_VALUE, 0, "value"},
    {MESSAGES, "why", "symptoms", TC_PHRASES_SYMPTOMS, 1, NULL},
    {MESSAGES, "why", "benefits", TC_PHRASES_BENEFITS, 1, NULL},
    {MESSAGES, "why", "beneficiaries", TC_PHRASES_BENEFICIARIES, 1, NULL},
    {MESSAGES, "why", "past", TC_PHRASES_PAST, 1, NULL},
    {MESSAGES, "why", "failures", TC_PHRASES_FAILURES, 1, NULL},
    {MESSAGES, "why", "outcomes", TC_PHRASES_OUTCOMES, 1, NULL},
    {MESSAGES, "why", "gains", TC_PHRASES_GAINS, 1, NULL},
    {MESSAGES, "why", "units", TC_PHRASES_UNITS, 1, NULL},
    {MESSAGES, "why", "before", TC_PHRASES_COLUMNS, TC_COLUMN_BEFORE, NULL},
    {MESSAGES, "why", "after", TC_PHRASES_COLUMNS, TC_COLUMN_AFTER, NULL},
    {VERBS, "grammar", "adverbs", TC_PHRASES_ADVERBS, 1, NULL},
    {VERBS, "grammar", "after_nouns", TC_PHRASES_AFTER_NOUNS, 1, NULL},
    {VERBS, "grammar", "after_verbs", TC_PHRASES_AFTER_VERBS, 1, NULL},
    {VERBS, "grammar", "change_nouns", TC_PHRASES_CHANGE_NOUNS, 1, NULL},
    {VERBS, "grammar", "auxiliaries", TC_PHRASES_AUXILIARIES, 1, NULL},
    {VERBS, "grammar", "clauses", TC_PHRASES_CLAUSES, 1, NULL},
    {VERBS, "grammar", "past_verbs", TC_PHRASES_PAST_VERBS, 1, NULL},
    {VERBS, "grammar", "joints", TC_PHRASES_JOINTS, 1, NULL},
    {VERBS, "grammar", "likely_verbs", TC_PHRASES_LIKELY_VERBS, 1, NULL},
    {UPDATES, "scope", "public_path", TC_PATTERNS_OF_CODE, 0, NULL},
    {UPDATES, "scope", "private_paths", TC_PHRASES_PRIVATE_PATHS, 1, NULL},
    {UPDATES, "scope", "internal_words", TC_PHRASES_INTERNAL_WORDS, 1, NULL},
    {UPDATES, "scope", "labels", TC_PHRASES_BREAKING_LABELS, 1, NULL},
    {UPDATES, "scope", "renaming", TC_PHRASES_UNUSED, 1, NULL},
    {UPDATES, "scope", "retiring", TC_PHRASES_UNUSED, 1, NULL},
    {UPDATES, "scope", "was_deprecated", TC_PHRASES_WAS_DEPRECATED, 1, NULL},
    {UPDATES, "titles", "removed", TC_PATTERNS_UPDATE_TITLE, 0, "name"},
    {UPDATES, "titles", "renamed", TC_PATTERNS_UPDATE_TITLE, 0, "after"},
    {UPDATES, "titles", "default", TC_PATTERNS_UPDATE_TITLE, 0, "name"},
    {UPDATES, "titles", "default on", TC_PATTERNS_UPDATE_TITLE, 0, "name"},
    {UPDATES, "titles", "default off", TC_PATTERNS_UPDATE_TITLE, 0, "name"},
    {UPDATES, "titles", "deprecated", TC_PATTERNS_UPDATE_TITLE, 0, "name"},
    {UPDATES, "surface", NULL, TC_PATTERNS_OF_CODE, 0, "name"},
    {UPDATES, "deprecations", NULL, TC_PATTERNS_OF_CODE, 0, "name"},
};

typedef struct {
    TcConventions *conventions;
    const char *file;
} Reader;

static void free_pattern(void *data)
{
    TcKeyedPattern *pattern = data;
    g_free(pattern->key);
    g_regex_unref(pattern->regex);
    g_free(pattern);
}

static void free_verb(void *data)
{
    TcVerb *verb = data;
    g_free(verb->past);
    g_free(verb);
}

static bool add_pattern(GPtrArray *set, const Key *row, const char *key, const char *value,
                        GError **error)
{
    if (!*value) {
        for (guint i = set->len; i-- > 0;)
            if (g_str_equal(((TcKeyedPattern *)set->pdata[i])->key, key))
                g_ptr_array_remove_index(set, i);
        return true;
    }
    g_autoptr(GRegex) regex = tc_ini_pattern(value, G_REGEX_RAW, error);
    if (!regex)
        return false;
    if (row->group && g_regex_get_string_number(regex, row->group) < 0)
        return tc_fail_usage(error, "the pattern of `%s` needs a group (?<%s>...)", key,
                             row->group);
    TcKeyedPattern *pattern = g_new(TcKeyedPattern, 1);
    *pattern = (TcKeyedPattern){g_strdup(key), g_steal_pointer(&regex)};
    g_ptr_array_add(set, pattern);
    return true;
}

static void add_phrases(TcPhrases *set, const char *value, int label)
{
    g_auto(GStrv) phrases = tc_ini_list(value);
    for (char **phrase = phrases; *phrase; phrase++) {
        bool taken_back = **phrase == '!' && (*phrase)[1];
        tc_phrases_add(set, *phrase + taken_back, taken_back ? 0 : label);
    }
}

static bool add_verb(TcConventions *conventions, const char *base, const char *value,
                     bool may_be_noun, GError **error)
{
    g_auto(GStrv) forms = tc_ini_list(value);
    if (g_strv_length(forms) != 3)
        return tc_fail_usage(error, "`%s` needs three forms, as in `add = added, adds, adding`",
                             base);
    /* The base comes last, so that it wins where the past is spelt the same. */
    const char *words[] = {base, forms[0], forms[1], forms[2]};
    for (int form = TC_VERB_GERUND; form >= TC_VERB_BASE; form--) {
        TcVerb *verb = g_new(TcVerb, 1);
        *verb = (TcVerb){g_strdup(forms[0]), form, may_be_noun};
        g_hash_table_insert(conventions->verbs, g_ascii_strdown(words[form], -1), verb);
    }
    return true;
}

static bool refuse_key(const char *file, const char *section, const char *key, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (g_str_equal(keys[i].file, file) && g_ascii_strcasecmp(keys[i].section, section) == 0)
            g_string_append_printf(known, "%s%s", known->len > 0 ? ", " : "", keys[i].key);
    if (known->len == 0)
        return tc_fail_usage(error, "unknown section [%s]; see docs/profile-keys.md", section);
    return tc_fail_usage(error, "unknown key `%s` in [%s], which takes %s", key, section,
                         known->str);
}

static bool read_key(const char *section, const char *key, const char *value, void *data,
                     GError **error)
{
    const Reader *reader = data;
    TcConventions *conventions = reader->conventions;
    if (g_str_equal(reader->file, VERBS)) {
        bool nouns = g_ascii_strcasecmp(section, "noun verbs") == 0;
        if (nouns || g_ascii_strcasecmp(section, "verbs") == 0)
            return add_verb(conventions, key, value, nouns, error);
        bool openers = g_ascii_strcasecmp(section, "openers") == 0;
        if (openers || g_ascii_strcasecmp(section, "behaviour") == 0) {
            g_ptr_array_add(conventions->past_openers, g_strdup(key));
            add_phrases(openers ? conventions->openers : conventions->behaviours, value,
                        (int)conventions->past_openers->len);
            return true;
        }
    }
    for (const Key *row = keys; row < keys + G_N_ELEMENTS(keys); row++) {
        if (!g_str_equal(row->file, reader->file) ||
            g_ascii_strcasecmp(row->section, section) != 0 ||
            (row->key && g_ascii_strcasecmp(row->key, key) != 0))
            continue;
        if (row->label == 0)
            return add_pattern(conventions->patterns[row->set], row, row->key ? row->key : key,
                               value, error);
        add_phrases(conventions->phrases[row->set], value, row->label);
        return true;
    }
    return refuse_key(reader->file, section, key, error);
}

TcConventions *tc_conventions_load(const TcProfile *profile, GError **error)
{
    TcConventions *conventions = g_new0(TcConventions, 1);
    for (int i = 0; i < TC_PHRASES_COUNT; i++)
        conventions->phrases[i] = tc_phrases_new_empty();
    for (int i = 0; i < TC_PATTERNS_COUNT; i++)
        conventions->patterns[i] = g_ptr_array_new_with_free_func(free_pattern);
    conventions->verbs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_verb);
    conventions->openers = tc_phrases_new_empty();
    conventions->behaviours = tc_phrases_new_empty();
    conventions->past_openers = g_ptr_array_new_with_free_func(g_free);

    if (!(conventions->types = tc_types_load(profile, error))) {
        tc_conventions_free(conventions);
        return NULL;
    }
    static const char *const files[] = {MESSAGES, VERBS, UPDATES};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        Reader reader = {conventions, files[i]};
        if (!tc_profile_read(profile, files[i], read_key, &reader, error)) {
            tc_conventions_free(conventions);
            return NULL;
        }
    }
    return conventions;
}

void tc_conventions_free(TcConventions *conventions)
{
    for (int i = 0; i < TC_PHRASES_COUNT; i++)
        tc_phrases_free(conventions->phrases[i]);
    for (int i = 0; i < TC_PATTERNS_COUNT; i++)
        g_ptr_array_unref(conventions->patterns[i]);
    g_hash_table_unref(conventions->verbs);
    tc_phrases_free(conventions->openers);
    tc_phrases_free(conventions->behaviours);
    g_ptr_array_unref(conventions->past_openers);
    tc_types_free(conventions->types);
    g_free(conventions);
}

const TcVerb *tc_conventions_verb(const TcConventions *conventions, const char *word, size_t length)
{
    char lower[32];
    if (length >= sizeof lower)
        return NULL;
    for (size_t i = 0; i < length; i++)
        lower[i] = g_ascii_tolower(word[i]);
    lower[length] = '\0';
    return g_hash_table_lookup(conventions->verbs, lower);
}

GMatchInfo *tc_conventions_match(const TcConventions *conventions, TcPatternSet set,
                                 const char *text, const char **key)
{
    for (guint i = 0; i < conventions->patterns[set]->len; i++) {
        const TcKeyedPattern *pattern = conventions->patterns[set]->pdata[i];
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(pattern->regex, text, 0, &match))
            continue;
        if (key)
            *key = pattern->key;
        return g_steal_pointer(&match);
    }
    return NULL;
}

bool tc_conventions_matches(const TcConventions *conventions, TcPatternSet set, const char *text)
{
    g_autoptr(GMatchInfo) match = tc_conventions_match(conventions, set, text, NULL);
    return match != NULL;
}

char *tc_match_group(const GMatchInfo *match, const char *name)
{
    /* Patterns match bytes, so a group can end inside a character. */
    g_autofree char *text = g_match_info_fetch_named(match, name);
    return text && *text ? g_utf8_make_valid(text, -1) : NULL;
}
