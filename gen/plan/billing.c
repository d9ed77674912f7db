#include "plan/billing.h"
#include "base/text.h"
#include "message/quotes.h"
#include "plan/news.h"
#include "plan/passage.h"

enum {
    MAX_WORDS = 6,
    MAX_CHARS = 48,
    MAX_NAME_WORDS = 4,
    MAX_DEED_WORDS = 16,
    TERSE_BYTES = 16,
    VAGUE_BYTES = 28
};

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
    guint quotes = 0;
    for (const char *at = words; *at; at++)
        quotes += *at == '"' ||
                  (*at == '\'' && (at == words || at[-1] == ' ' || at[1] == ' ' || at[1] == '\0'));
    return tc_text_has_open_code(words) || quotes % 2;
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
static char *thing_of(const TcPlanRules *rules, const TcConventions *grammar, const TcStory *story,
                      TcBillingForm *form)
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
    if (thing || tc_text_count_words(story->subject) > MAX_NAME_WORDS ||
        tc_phrases_at(grammar->behaviours, story->subject).label ||
        !tc_is_topic(grammar, story->subject))
        return thing;
    return g_strdup(story->subject);
}

/* Whether the words after a title's verb can stand in the host's own sentence. */
static bool is_whole(const TcPlanRules *rules, const char *object)
{
    return tc_text_count_words(object) <= MAX_DEED_WORDS && tc_is_speakable(object) &&
           !tc_rule_matches(rules, TC_RULE_CLIPPED, object);
}

TcBilling tc_billing_of(const TcPlanRules *rules, const TcConventions *grammar,
                        const TcStory *story)
{
    TcBilling billing = {0};
    g_autofree char *thing = thing_of(rules, grammar, story, &billing.form);
    bool named_by_verb = billing.form != TC_BILLED_TOPIC;
    if (!thing || story->kind == TC_KIND_REVERT || (!named_by_verb && !is_short(thing)) ||
        !(billing.words = shorten(rules, thing)))
        return (TcBilling){0};
    billing.needs_place = strlen(billing.words) < (named_by_verb ? TERSE_BYTES : VAGUE_BYTES);
    billing.certain = named_by_verb && g_str_has_suffix(story->subject, billing.words) &&
                      g_str_equal(thing, billing.words) && !strstr(thing, " to ") &&
                      is_whole(rules, thing);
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

static char *in_third_person(const char *verb, size_t length)
{
    g_autofree char *base = g_ascii_strdown(verb, (gssize)length);
    bool is_ies = length > 1 && base[length - 1] == 'y' && !strchr("aeiou", base[length - 2]);
    bool is_es = strchr("osxz", base[length - 1]) || g_str_has_suffix(base, "sh") ||
                 g_str_has_suffix(base, "ch");
    base[length - is_ies] = '\0';
    return g_strconcat(base, is_ies ? "ies" : is_es ? "es" : "s", verb + length, NULL);
}

char *tc_behaviour_of(const TcPlanRules *rules, const TcStory *story, bool *ceases)
{
    const char *subject = story->subject;
    g_autofree char *object = tc_rule_capture(rules, TC_RULE_BEHAVIOUR, subject);
    if (!object || !story->touches_source || !tc_kind_is_news(story->kind) ||
        !g_str_has_suffix(subject, object) || !is_whole(rules, object) ||
        tc_story_is_inner(rules, story))
        return NULL;
    const char *end = subject + strlen(subject) - strlen(object) - 1, *verb = end;
    while (verb > subject && verb[-1] != ' ')
        verb--;
    *ceases = verb > subject;
    return verb >= subject && verb < end ? in_third_person(verb, end - verb) : NULL;
}

char *tc_deed_of(const TcPlanRules *rules, const TcConventions *grammar, const TcStory *story)
{
    const char *subject = story->subject;
    size_t length = strcspn(subject, " ");
    const TcVerb *verb = tc_conventions_verb(grammar, subject, length);
    bool is_command = verb && verb->form == TC_VERB_BASE && subject[length] &&
                      (story->past_tense || !tc_is_topic(grammar, subject)) &&
                      !tc_phrases_at(grammar->openers, subject).label;
    /* Under the name of a manual's page, a command may be what the page tells its reader. */
    bool is_advice = story->kind == TC_KIND_DOCS && story->scope && strchr(story->scope, '.');
    if (!is_command || is_advice || tc_subject_is_sentence(story))
        return NULL;
    const char *object = subject + length + 1;
    bool is_named = tc_rule_matches(rules, TC_RULE_NAMED, object) && !is_whole(rules, object);
    g_autofree char *words =
        g_strdup_printf("%.*s %s%s", (int)length, subject, is_named ? "the " : "", object);
    return is_whole(rules, words + length + 1) ? in_third_person(words, length) : NULL;
}

void tc_billing_clear(TcBilling *billing)
{
    g_clear_pointer(&billing->words, g_free);
}
