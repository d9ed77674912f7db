#include "pull/hold_words.h"
#include "base/error.h"
#include "base/pattern.h"
#include "base/text.h"
#include <string.h>

static bool read_pattern(const char *section, const char *key, const char *value, void *data,
                         GError **error)
{
    TcHoldWords *words = data;
    g_autofree char *name = g_strdup_printf("%s %s", section, key);
    GRegex **slot = g_ascii_strcasecmp(name, "embargo says") == 0     ? &words->embargo
                    : g_ascii_strcasecmp(name, "embargo unless") == 0 ? &words->no_embargo
                    : g_ascii_strcasecmp(name, "follows says") == 0   ? &words->follows
                                                                      : NULL;
    if (!slot || !*value)
        return tc_fail_usage(error, "expected a pattern for \"says\" or \"unless\" in [embargo], "
                                    "or for \"says\" in [follows]");
    g_clear_pointer(slot, g_regex_unref);
    *slot = tc_ini_pattern(value, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, error);
    return *slot != NULL;
}

bool tc_hold_words_load(TcHoldWords *words, const TcProfile *profile, GError **error)
{
    if (!tc_profile_read(profile, "holds.ini", read_pattern, words, error))
        return false;
    return (words->embargo && words->no_embargo && words->follows) ||
           tc_fail_usage(error, "templates/profiles/default/holds.ini lacks one of its three keys");
}

void tc_hold_words_clear(TcHoldWords *words)
{
    g_clear_pointer(&words->embargo, g_regex_unref);
    g_clear_pointer(&words->no_embargo, g_regex_unref);
    g_clear_pointer(&words->follows, g_regex_unref);
}

TcHoldReason tc_hold_words_ask(const TcHoldWords *words, const TcNode *node)
{
    if (tc_node_asks_to_skip(node))
        return TC_HELD_SKIPPED;
    return tc_pattern_matches(words->embargo, node->message) &&
                   !tc_pattern_matches(words->no_embargo, node->message)
               ? TC_HELD_EMBARGOED
               : TC_NOT_HELD;
}

char *tc_quotable_subject(const char *message)
{
    static GRegex *slot;
    g_autofree char *line = g_strndup(message, strcspn(message, "\n"));
    g_autofree char *masked = tc_text_mask(line);
    const GRegex *wrapping =
        tc_pattern_once(&slot, "^[\\s:\"]+|(?:[\\s\".]|\\([#!]\\d+\\)){1,40}$", G_REGEX_RAW);
    return g_regex_replace_literal(wrapping, masked, -1, 0, "", 0, NULL);
}

static void add_holds(const TcHolds *holds, TcHoldMark mark, const char *text, GPtrArray *found)
{
    const GPtrArray *having = tc_holds_with(holds, mark, text);
    if (having)
        g_ptr_array_extend(found, (GPtrArray *)having, NULL, NULL);
}

/* Returns whether the line names any hash. */
static bool follow_references(const TcHolds *holds, const char *line, GPtrArray *found)
{
    static GRegex *slot;
    const GRegex *reference = tc_pattern_once(&slot, "[#!]\\d+|\\b[0-9a-f]{7,64}\\b", G_REGEX_RAW);
    g_autoptr(GMatchInfo) match = NULL;
    bool names_hash = false;
    for (g_regex_match(reference, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *text = g_match_info_fetch(match, 0);
        bool is_hash = g_ascii_isxdigit(*text);
        add_holds(holds, is_hash ? TC_MARK_START : TC_MARK_NUMBER, text + !is_hash, found);
        names_hash |= is_hash;
    }
    return names_hash;
}

void tc_hold_words_follow(const TcHoldWords *words, const TcHolds *holds, const TcNode *node,
                          GPtrArray *found)
{
    add_holds(holds, TC_MARK_ORIGIN, tc_node_identity(node).origin, found);
    if (!tc_pattern_matches(words->follows, node->message))
        return;
    g_auto(GStrv) lines = g_strsplit(node->message, "\n", -1);
    g_autoptr(GPtrArray) by_subject = g_ptr_array_new();
    bool names_hash = false;
    for (char **line = lines; *line; line++) {
        g_autoptr(GMatchInfo) match = NULL;
        int end = 0;
        if (!g_regex_match(words->follows, *line, 0, &match))
            continue;
        g_match_info_fetch_pos(match, 0, NULL, &end);
        names_hash |= follow_references(holds, *line, found);
        g_autofree char *subject = tc_quotable_subject(*line + end);
        add_holds(holds, TC_MARK_SUBJECT, subject, by_subject);
    }
    /* Another commit may have the same subject, and a hash says which is meant. */
    if (!names_hash)
        g_ptr_array_extend(found, by_subject, NULL, NULL);
}

bool tc_holds_back_released(const TcHoldWords *words, const TcHolds *holds, const TcNode *node)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    if (holds->list->len > 0)
        tc_hold_words_follow(words, holds, node, found);
    for (guint i = 0; i < found->len; i++)
        if (((const TcHold *)found->pdata[i])->reason > TC_HELD_EMBARGOED)
            return true;
    return tc_node_asks_to_skip(node) || !tc_may_tell(holds, node->sha, NULL);
}
