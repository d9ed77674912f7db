#include "record/holds.h"
#include "base/error.h"
#include "base/own_files.h"
#include "base/text.h"
#include "record/identity.h"
#include "record/reference.h"
#include <string.h>

enum { DIGEST_DIGITS = 16, MIN_TELLING_SUBJECT_BYTES = 12 };

/* What the digests stand for is in the repository, so a salt of one's own would hide nothing. */
#define SALT "trunkcast hold"

static const char *const reason_names[] = {"",         "delayed", "embargoed", "hidden",
                                           "withheld", "skipped", "redacted"};

const char *tc_hold_reason_name(TcHoldReason reason)
{
    return reason_names[reason];
}

/* Users' files hold digests made from this form, so it must never change. */
static char *digest_of(TcHoldMark mark, const char *text)
{
    static const char *const names[] = {"commit", "start",   "listed", "origin",
                                        "patch",  "subject", "number", "path"};
    bool is_start = mark == TC_MARK_START || mark == TC_MARK_LISTED;
    g_autofree char *start = is_start ? g_ascii_strdown(text, TC_SHORT_HASH_DIGITS) : NULL;
    g_autofree char *salted = g_strconcat(SALT " ", names[mark], " ", start ? start : text, NULL);
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, salted, -1);
    digest[DIGEST_DIGITS] = '\0';
    return digest;
}

static char *reference_digest(TcHoldMark mark, const char *sha)
{
    g_autofree char *hash = tc_reference_name(sha);
    g_autofree char *digest = digest_of(mark, hash);
    return tc_reference_new(digest, tc_reference_mark(sha));
}

char *tc_commit_digest(const char *sha)
{
    return reference_digest(TC_MARK_COMMIT, sha);
}

char *tc_mention_digest(const char *sha)
{
    return reference_digest(TC_MARK_START, sha);
}

static const TcHolds *part_for(const TcHolds *holds, const char *reference)
{
    return holds->of_parts ? g_hash_table_lookup(holds->of_parts, tc_reference_mark(reference))
                           : NULL;
}

static void free_hold(void *data)
{
    TcHold *hold = data;
    g_ptr_array_unref(hold->marks);
    tc_redactions_free(hold->words);
    g_free(hold);
}

static void enter_mark(TcHolds *holds, TcHold *hold, const char *digest)
{
    GPtrArray *having = g_hash_table_lookup(holds->by_mark, digest);
    if (!having)
        g_hash_table_insert(holds->by_mark, g_strdup(digest), having = g_ptr_array_new());
    g_ptr_array_add(having, hold);
}

static void index_holds(TcHolds *holds)
{
    g_hash_table_remove_all(holds->by_mark);
    tc_redactions_forget(holds->words);
    for (guint i = 0; i < holds->list->len; i++) {
        TcHold *hold = holds->list->pdata[i];
        for (guint j = 0; j < hold->marks->len; j++)
            enter_mark(holds, hold, hold->marks->pdata[j]);
        tc_redactions_extend(holds->words, hold->words);
    }
}

TcHold *tc_holds_add(TcHolds *holds, TcHoldReason reason)
{
    TcHold *hold = g_new(TcHold, 1);
    *hold = (TcHold){reason, TC_NO_DAY, g_ptr_array_new_with_free_func(g_free),
                     .words = tc_redactions_new(SALT)};
    g_ptr_array_add(holds->list, hold);
    return hold;
}

static bool read_hold(TcHolds *holds, const cJSON *stored)
{
    TcHoldReason reason = TC_NOT_HELD + 1;
    while (reason < TC_HOLD_REASON_COUNT &&
           !g_str_equal(tc_json_string(stored, "reason", ""), reason_names[reason]))
        reason++;
    TcHold *hold = tc_holds_add(holds, reason);
    g_ptr_array_extend_and_steal(hold->marks, tc_json_strings(stored, "marks"));
    hold->is_unread = tc_json_bool(stored, "unread");
    return reason < TC_HOLD_REASON_COUNT && hold->marks->len > 0 &&
           tc_redactions_read_rules(hold->words, tc_json_get(stored, "words")) &&
           (reason != TC_HELD_DELAYED ||
            tc_day_parse(tc_json_string(stored, "seen", ""), &hold->seen, NULL));
}

TcHolds *tc_holds_new(const cJSON *stored, const char *const *listed,
                      const TcRedactions *redactions, GError **error)
{
    g_autoptr(TcHolds) holds = g_new(TcHolds, 1);
    *holds = (TcHolds){
        .list = g_ptr_array_new_with_free_func(free_hold),
        .showing_code = tc_json_strings(stored, "showing_code"),
        .unsettled = tc_json_bool(stored, "unsettled"),
        .words = tc_redactions_new(SALT),
        .by_mark = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify)g_ptr_array_unref),
        .dropped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .listed = listed,
        .redactions = redactions,
    };
    bool sound = !stored || cJSON_IsArray(tc_json_get(stored, "holds"));
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, tc_json_get(stored, "holds"))
        sound = sound && read_hold(holds, item);
    if (!sound) {
        tc_fail(error, "content/" TC_HOLDS_FILE " is damaged, so what is held back is not known; "
                       "restore it");
        return NULL;
    }
    index_holds(holds);
    return g_steal_pointer(&holds);
}

void tc_holds_free(TcHolds *holds)
{
    if (!holds)
        return;
    g_ptr_array_unref(holds->list);
    g_ptr_array_unref(holds->showing_code);
    tc_redactions_free(holds->words);
    g_hash_table_unref(holds->by_mark);
    g_hash_table_unref(holds->dropped);
    g_clear_pointer(&holds->of_parts, g_hash_table_unref);
    g_free(holds);
}

cJSON *tc_holds_to_json(const TcHolds *holds)
{
    if (holds->list->len == 0)
        return NULL;
    cJSON *stored = cJSON_CreateObject();
    tc_json_set_number(stored, "format", TC_NEWEST_FORMAT);
    if (holds->unsettled)
        tc_json_set_bool(stored, "unsettled", true);
    if (holds->showing_code->len > 0)
        tc_json_set_strings(stored, "showing_code", holds->showing_code);
    cJSON *list = cJSON_AddArrayToObject(stored, "holds");
    for (guint i = 0; i < holds->list->len; i++) {
        const TcHold *hold = holds->list->pdata[i];
        cJSON *item = tc_json_append_object(list);
        tc_json_set_string(item, "reason", reason_names[hold->reason]);
        if (hold->reason == TC_HELD_DELAYED)
            tc_json_set_string(item, "seen", tc_day_iso(hold->seen).text);
        if (hold->is_unread)
            tc_json_set_bool(item, "unread", true);
        tc_json_set_strings(item, "marks", hold->marks);
        if (hold->reason != TC_HELD_DELAYED)
            tc_json_set(item, "words", tc_redactions_rules_json(hold->words));
    }
    return stored;
}

static void add_words(TcHolds *holds, TcHold *hold, TcRedactionKind kind, const char *text)
{
    tc_redactions_add(hold->words, kind, text, NULL);
    tc_redactions_add(holds->words, kind, text, NULL);
    holds->unsettled = true;
}

void tc_holds_mark(TcHolds *holds, TcHold *hold, TcHoldMark mark, const char *text)
{
    g_autofree char *digest = tc_text_is_empty(text) ? NULL : digest_of(mark, text);
    if (!digest || tc_strings_contain(hold->marks, digest))
        return;
    enter_mark(holds, hold, digest);
    g_ptr_array_add(hold->marks, g_steal_pointer(&digest));
    /* Nothing that is told is newer than a commit which is delayed, so nothing names that. */
    if (hold->reason == TC_HELD_DELAYED)
        return;
    if (mark == TC_MARK_COMMIT) {
        g_autofree char *start = g_strndup(text, TC_SHORT_HASH_DIGITS);
        tc_holds_mark(holds, hold, TC_MARK_START, start);
        add_words(holds, hold, TC_REDACT_HASH, start);
    }
    /* Only as a quotation: other commits may have the same subject. */
    if (mark == TC_MARK_SUBJECT && strlen(text) >= MIN_TELLING_SUBJECT_BYTES) {
        g_autofree char *quoted = g_strconcat("\"", text, NULL);
        add_words(holds, hold, TC_REDACT_TEXT, quoted);
    }
}

void tc_holds_mark_number(TcHolds *holds, TcHold *hold, int pr)
{
    g_autofree char *number = pr > 0 ? g_strdup_printf("%d", pr) : NULL;
    tc_holds_mark(holds, hold, TC_MARK_NUMBER, number);
}

void tc_holds_mark_page(TcHolds *holds, TcHold *hold, const TcEntry *page)
{
    TcIdentity identity = tc_identity_parse(page->identity);
    hold->is_unread |= !page->dropped && !tc_hold_has(holds, hold, TC_MARK_COMMIT, page->key);
    tc_holds_mark(holds, hold, TC_MARK_COMMIT, page->key);
    tc_holds_mark(holds, hold, TC_MARK_COMMIT, page->twin);
    tc_holds_mark(holds, hold, TC_MARK_ORIGIN, identity.origin);
    tc_holds_mark(holds, hold, TC_MARK_PATCH, identity.patch);
    tc_holds_mark_number(holds, hold, page->pr);
    for (const char *const *path = page->paths; hold->is_unread && *path; path++)
        tc_holds_mark(holds, hold, TC_MARK_PATH, *path);
}

void tc_holds_lift(TcHolds *holds, bool (*is_over)(const TcHold *hold, void *data), void *data)
{
    g_autoptr(GPtrArray) over = g_ptr_array_new();
    for (guint i = 0; i < holds->list->len; i++)
        if (is_over(holds->list->pdata[i], data))
            g_ptr_array_add(over, holds->list->pdata[i]);
    for (guint i = 0; i < over->len; i++) {
        holds->has_lifted |= ((const TcHold *)over->pdata[i])->reason != TC_HELD_DELAYED;
        g_ptr_array_remove(holds->list, over->pdata[i]);
    }
    if (over->len > 0)
        index_holds(holds);
}

void tc_holds_share_words(TcHolds *holds, const TcHolds *whole)
{
    index_holds(holds);
    holds->whole = whole;
    if (whole)
        tc_redactions_extend(holds->words, whole->words);
}

const GPtrArray *tc_holds_with(const TcHolds *holds, TcHoldMark mark, const char *text)
{
    if (holds->list->len == 0 || tc_text_is_empty(text))
        return NULL;
    g_autofree char *digest = digest_of(mark, text);
    return g_hash_table_lookup(holds->by_mark, digest);
}

TcHold *tc_holds_find(const TcHolds *holds, TcHoldReason reason, TcHoldMark mark, const char *text)
{
    const GPtrArray *having = tc_holds_with(holds, mark, text);
    for (guint i = 0; having && i < having->len; i++)
        if (((TcHold *)having->pdata[i])->reason == reason)
            return having->pdata[i];
    return NULL;
}

bool tc_holds_have_pull(const TcHolds *holds, const char *mark, int pr)
{
    const TcHolds *own = holds->of_parts ? g_hash_table_lookup(holds->of_parts, mark) : holds;
    g_autofree char *number = g_strdup_printf("%d", pr);
    return own && tc_holds_with(own, TC_MARK_NUMBER, number);
}

bool tc_holds_have_read(const TcHolds *holds, const char *sha)
{
    const GPtrArray *having = tc_holds_with(holds, TC_MARK_COMMIT, sha);
    for (guint i = 0; having && i < having->len; i++)
        if (!((const TcHold *)having->pdata[i])->is_unread)
            return true;
    return false;
}

bool tc_hold_has(const TcHolds *holds, const TcHold *hold, TcHoldMark mark, const char *text)
{
    const GPtrArray *having = tc_holds_with(holds, mark, text);
    return having && g_ptr_array_find((GPtrArray *)having, hold, NULL);
}

static TcHoldReason weightiest(const TcHolds *holds, const GPtrArray *having)
{
    TcHoldReason reason = TC_NOT_HELD;
    for (guint i = 0; having && i < having->len; i++) {
        const TcHold *hold = having->pdata[i];
        if (hold->reason != TC_HELD_DELAYED || hold->seen > holds->delays_ended)
            reason = MAX(reason, hold->reason);
    }
    return reason;
}

bool tc_holds_hold_digest(const TcHolds *holds, const char *digest)
{
    if (part_for(holds, digest)) {
        g_autofree char *own = tc_reference_name(digest);
        return tc_holds_hold_digest(part_for(holds, digest), own);
    }
    return weightiest(holds, g_hash_table_lookup(holds->by_mark, digest)) != TC_NOT_HELD ||
           g_hash_table_contains(holds->dropped, digest);
}

TcHoldReason tc_holds_reason(const TcHolds *holds, const char *sha)
{
    if (!sha)
        return TC_NOT_HELD;
    if (part_for(holds, sha)) {
        g_autofree char *own = tc_reference_name(sha);
        return tc_holds_reason(part_for(holds, sha), own);
    }
    if (tc_redactions_has_commit(holds->redactions, sha))
        return TC_HELD_REDACTED;
    TcHoldReason reason = weightiest(holds, tc_holds_with(holds, TC_MARK_COMMIT, sha));
    for (const char *const *hash = holds->listed; *hash; hash++)
        if (g_str_has_prefix(sha, *hash))
            return MAX(reason, TC_HELD_WITHHELD);
    return reason;
}

bool tc_hides_hash(const TcHolds *holds, const char *sha, const TcEntry *page)
{
    return !(page && page->hidden) && tc_holds_reason(holds, sha) != TC_NOT_HELD;
}

bool tc_may_tell(const TcHolds *holds, const char *sha, const TcEntry *page)
{
    return !(page && (page->hidden || page->dropped)) && tc_holds_reason(holds, sha) == TC_NOT_HELD;
}
