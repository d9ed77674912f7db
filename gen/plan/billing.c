#include "plan/billing.h"
#include "base/text.h"
#include "plan/passage.h"

enum { MAX_WORDS = 6, MAX_CHARS = 48, MAX_NAME_WORDS = 4, TERSE_BYTES = 16, VAGUE_BYTES = 28 };

const char *tc_billing_form_name(TcBillingForm form)
{
    static const char *const names[] = {"none", "support", "addition", "fix", "removal", "topic"};
    return names[form];
}

static bool is_short(const char *words)
{
    return tc_text_count_words(words) <= MAX_WORDS && g_utf8_strlen(words, -1) <= MAX_CHARS;
}

static bool has_open_mark(const char *words)
{
    guint ticks = 0, quotes = 0;
    for (const char *at = words; *at; at++) {
        ticks += *at == '`';
        quotes += *at == '"' ||
                  (*at == '\'' && (at == words || at[-1] == ' ' || at[1] == ' ' || at[1] == '\0'));
    }
    return ticks % 2 || quotes % 2;
}

/* Without as many last clauses, and then details, as it takes; or NULL. */
static char *shorten(const TcPlanRules *rules, const char *phrase)
{
    char *words = g_strdup(phrase);
    while (words && (!is_short(words) || strpbrk(words, ";,") || strstr(words, ": ") ||
                     strstr(words, " ("))) {
        g_autofree char *longer = words;
        words = tc_rule_capture(rules, TC_RULE_CLAUSE, longer);
        words = words ? words : tc_rule_capture(rules, TC_RULE_DETAIL, longer);
        if (words && strlen(words) >= strlen(longer))
            g_clear_pointer(&words, g_free);
    }
    /* The first item of a list does not name it. */
    if (words && !strchr(words, ' ') && g_str_has_prefix(phrase, words) &&
        phrase[strlen(words)] == ',')
        g_clear_pointer(&words, g_free);
    if (words && (!*words || has_open_mark(words) || !tc_is_speakable(words)))
        g_clear_pointer(&words, g_free);
    return words;
}

/* The part of the subject that names the thing, and in `form` what is done to it. */
static char *thing_of(const TcPlanRules *rules, const TcStory *story, TcBillingForm *form)
{
    static const struct {
        TcRule rule;
        TcBillingForm form;
    } verbs[] = {{TC_RULE_SUPPORT, TC_BILLED_SUPPORT},
                 {TC_RULE_ADDITION, TC_BILLED_ADDITION},
                 {TC_RULE_FIX, TC_BILLED_FIX},
                 {TC_RULE_REMOVAL, TC_BILLED_REMOVAL}};
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
        char *thing = tc_rule_capture(rules, verbs[i].rule, story->subject);
        *form = verbs[i].form;
        if (thing)
            return thing;
    }
    /* Without any other verb, its object misleads: "Block old clients" is no news of them. */
    *form = TC_BILLED_TOPIC;
    if (story->past_tense || tc_rule_matches(rules, TC_RULE_BEHAVIOUR, story->subject))
        return NULL;
    char *thing = tc_rule_capture(rules, TC_RULE_STATEMENT, story->subject);
    if (thing || tc_text_count_words(story->subject) > MAX_NAME_WORDS)
        return thing;
    return g_strdup(story->subject);
}

TcBilling tc_billing_of(const TcPlanRules *rules, const TcStory *story)
{
    TcBilling billing = {0};
    g_autofree char *thing = thing_of(rules, story, &billing.form);
    bool named_by_verb = billing.form != TC_BILLED_TOPIC;
    if (!thing || story->kind == TC_KIND_REVERT || (!named_by_verb && !is_short(thing)) ||
        !(billing.words = shorten(rules, thing)))
        return (TcBilling){0};
    billing.needs_place = strlen(billing.words) < (named_by_verb ? TERSE_BYTES : VAGUE_BYTES);
    billing.certain =
        named_by_verb && g_str_equal(thing, billing.words) &&
        (tc_rule_matches(rules, TC_RULE_NOUN_PHRASE, story->subject) ||
         (billing.form == TC_BILLED_FIX && tc_rule_matches(rules, TC_RULE_WHOLE, thing)));
    /* "The journal has been…" gives "the journal", and "Batch replay has been…" "batch replay". */
    const char *second = strchr(billing.words, ' ');
    bool opens_sentence = !named_by_verb && !g_str_equal(thing, story->subject) && second &&
                          g_ascii_islower(second[1]) &&
                          billing.words + 1 + strspn(billing.words + 1, G_CSET_a_2_z) == second;
    if (opens_sentence || g_str_has_prefix(billing.words, "The ") ||
        g_str_has_prefix(billing.words, "A ") || g_str_has_prefix(billing.words, "An "))
        billing.words[0] = g_ascii_tolower(billing.words[0]);
    return billing;
}

static void append_third_person(GString *text, const char *verb)
{
    size_t length = strlen(verb);
    g_autofree char *base = g_ascii_strdown(verb, -1);
    bool is_ies = length > 1 && base[length - 1] == 'y' && !strchr("aeiou", base[length - 2]);
    bool is_es = strchr("osxz", base[length - 1]) || g_str_has_suffix(base, "sh") ||
                 g_str_has_suffix(base, "ch");
    g_string_append_len(text, base, (gssize)length - is_ies);
    g_string_append(text, is_ies ? "ies" : is_es ? "es" : "s");
}

char *tc_behaviour_of(const TcPlanRules *rules, const TcStory *story, bool *ceases)
{
    g_autofree char *object = tc_rule_capture(rules, TC_RULE_BEHAVIOUR, story->subject);
    if (!object || !story->touches_source || !tc_kind_is_news(story->kind) ||
        !g_str_has_suffix(story->subject, object) || !tc_is_speakable(object) ||
        !tc_rule_matches(rules, TC_RULE_WHOLE, object) ||
        tc_rule_matches(rules, TC_RULE_INNER, story->subject))
        return NULL;
    g_autofree char *verbs =
        g_strchomp(g_strndup(story->subject, strlen(story->subject) - strlen(object)));
    const char *space = strrchr(verbs, ' '), *verb = space ? space + 1 : verbs;
    if (!*verb)
        return NULL;
    *ceases = space != NULL;
    GString *text = g_string_new(NULL);
    append_third_person(text, verb);
    g_string_append_printf(text, " %s", object);
    return g_string_free(text, false);
}

void tc_billing_clear(TcBilling *billing)
{
    g_clear_pointer(&billing->words, g_free);
}
