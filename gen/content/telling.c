#include "content/telling.h"
#include "base/notice.h"
#include "base/text.h"

typedef struct {
    TcCatalog *catalog;
    const TcHolds *holds;
    GHashTable *silent; /* the hashes of the pages whose commits may not be told */
} Judge;

static const TcEntry *page_of(TcCatalog *catalog, const char *sha)
{
    return tc_catalog_find(catalog, TC_PAGE_COMMIT, sha);
}

const char *tc_catalog_successor(TcCatalog *catalog, const char *sha)
{
    const TcEntry *page = page_of(catalog, sha);
    return page && page->dropped && page->twin ? page->twin : sha;
}

static bool is_silent(const Judge *judge, const char *sha)
{
    return sha && (g_hash_table_contains(judge->silent, sha) ||
                   (!page_of(judge->catalog, sha) && !tc_may_tell(judge->holds, sha, NULL)));
}

/* What was said of a commit still holds for a twin with the same message. */
static bool lives_on(const Judge *judge, const char *sha)
{
    const TcEntry *page = page_of(judge->catalog, sha);
    return page && page->dropped && page->twin && !page->reworded && !page->hidden &&
           tc_may_tell(judge->holds, sha, NULL) && !is_silent(judge, page->twin);
}

static void judge_names(const Judge *judge, TcEntry *entry, const char *const *hashes)
{
    for (; *hashes; hashes++)
        if (is_silent(judge, *hashes))
            *(lives_on(judge, *hashes) ? &entry->outdated : &entry->barred) = true;
}

static bool regains_a_commit(const Judge *judge, const TcEntry *entry)
{
    for (const char *const *digest = entry->held; *digest; digest++)
        if (!tc_holds_hold_digest(judge->holds, *digest))
            return true;
    return false;
}

static bool lists_held_pull(const Judge *judge, const cJSON *front)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, tc_json_get(front, "in_progress"))
        if (tc_holds_have_pull(judge->holds, tc_json_string(item, "mark", ""),
                               (int)tc_json_int(item, "pr", 0)))
            return true;
    return false;
}

static bool judge_words(const Judge *judge, TcEntry *entry, GError **error)
{
    const TcRedactions *words = judge->holds->words;
    const TcHolds *whole = judge->holds->whole;
    bool is_unsettled = judge->holds->unsettled || (whole && whole->unsettled);
    if (tc_redactions_count(words) == 0 || entry->dropped || !(entry->edited || is_unsettled))
        return true;
    g_autoptr(TcPage) page = tc_catalog_read(judge->catalog, entry, error);
    entry->barred =
        page && (tc_redactions_apply(words, &page->body) || lists_held_pull(judge, page->front) ||
                 tc_redactions_apply_to_front(words, page->front));
    return page != NULL;
}

int tc_catalog_abridged(TcCatalog *catalog, const char *sha)
{
    const TcEntry *page = page_of(catalog, sha);
    return page ? page->abridged + page->shows_code : 0;
}

static bool lists_all_paths(const TcEntry *page)
{
    return (int)g_strv_length((char **)page->paths) == page->files;
}

/* Whether a page may quote the file: it changes it, or has it for background. */
static bool draws_on(const TcEntry *entry, const char *file)
{
    const char *slash = strrchr(file, '/');
    const char *name = slash ? slash + 1 : file;
    bool is_background = name > file && g_ascii_strncasecmp(name, "readme", strlen("readme")) == 0;
    for (const char *const *path = entry->paths; *path; path++)
        if (is_background ? strncmp(*path, file, name - file) == 0 : g_str_equal(*path, file))
            return true;
    return false;
}

/* Only the repository can tell which of a later commit's hunks have a held one's lines. */
static bool may_show_unread_lines(const GPtrArray *unread, const TcEntry *entry)
{
    for (guint i = 0; entry->type == TC_PAGE_COMMIT && !entry->abridged && i < unread->len; i++) {
        const TcEntry *held = unread->pdata[i];
        if (held == entry || entry->dropped || entry->time < held->time)
            continue;
        if (!lists_all_paths(held) || !lists_all_paths(entry))
            return true;
        for (const char *const *path = held->paths; *path; path++)
            if (draws_on(entry, *path))
                return true;
    }
    return false;
}

static void find_shown_code(const TcHolds *holds, const GPtrArray *entries)
{
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        TcEntry *entry = entries->pdata[i];
        if (entry->type == TC_PAGE_COMMIT && !entry->dropped && !holds->of_parts &&
            (entry->hidden || tc_holds_reason(holds, entry->key) > TC_HELD_DELAYED) &&
            !tc_holds_have_read(holds, entry->key))
            g_ptr_array_add(unread, entry);
    }
    for (guint i = 0; i < entries->len; i++) {
        TcEntry *entry = entries->pdata[i];
        entry->shows_code = holds->of_parts
                                ? entry->own->shows_code
                                : tc_strings_contain(holds->showing_code, entry->path) ||
                                      may_show_unread_lines(unread, entry);
    }
}

/* Such a commit's facts leave no sign that they were abridged. */
static bool has_pageless_commit(const Judge *judge, const char *const *hashes)
{
    while (*hashes && page_of(judge->catalog, *hashes))
        hashes++;
    return *hashes != NULL;
}

/* A page that was made from fuller accounts of its commits may have a held one's code. */
static void judge_abridgement(const Judge *judge, TcEntry *entry)
{
    int now = entry->type == TC_PAGE_COMMIT ? entry->abridged : 0;
    for (const char *const *sha = entry->commits; *sha; sha++)
        now += tc_catalog_abridged(judge->catalog, *sha);
    for (const char *const *sha = entry->mentions; *sha; sha++)
        now += tc_catalog_abridged(judge->catalog, *sha);
    bool has_new_hold = judge->holds->unsettled && !entry->edited;
    entry->barred |= has_new_hold && now > entry->abridged;
    entry->outdated |=
        has_new_hold && judge->holds->precedes_pages &&
        (has_pageless_commit(judge, entry->commits) || has_pageless_commit(judge, entry->mentions));
    /* One hold may have ended as another began. */
    entry->outdated |= !entry->edited && (now < entry->abridged ||
                                          (has_new_hold && judge->holds->has_lifted && now > 0));
}

static bool judge_entry(const Judge *judge, TcEntry *entry, GError **error)
{
    if (judge->holds->of_parts && tc_page_is_of_a_repository(entry->type)) {
        entry->held_back = entry->own->held_back;
        entry->barred = entry->own->barred;
        entry->outdated = entry->own->outdated;
        return true;
    }
    entry->held_back = entry->type == TC_PAGE_COMMIT && is_silent(judge, entry->key) &&
                       !tc_may_tell(judge->holds, entry->key, NULL);
    entry->barred = entry->outdated = false;
    if (entry->held_back)
        return true;
    if (!judge_words(judge, entry, error))
        return false;
    entry->barred |= entry->shows_code;
    judge_abridgement(judge, entry);
    judge_names(judge, entry, entry->commits);
    judge_names(judge, entry, entry->mentions);
    for (TcRelation relation = 0; relation < TC_RELATION_COUNT; relation++)
        judge_names(judge, entry, entry->links[relation]);
    /* The site shows no parent. */
    entry->outdated |=
        entry->barred ||
        (is_silent(judge, entry->parent) &&
         tc_hides_hash(judge->holds, entry->parent, page_of(judge->catalog, entry->parent))) ||
        regains_a_commit(judge, entry);
    return true;
}

static bool judge_all(TcCatalog *catalog, TcHolds *holds, GError **error)
{
    g_autoptr(GHashTable) silent = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_remove_all(holds->dropped);
    g_autoptr(GPtrArray) entries = tc_catalog_entries(catalog);
    bool is_calm = holds->list->len == 0 && !holds->of_parts && !holds->whole;
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (entry->type == TC_PAGE_COMMIT && !tc_may_tell(holds, entry->key, entry))
            g_hash_table_add(silent, (char *)entry->key);
        if (entry->dropped && !entry->twin)
            g_hash_table_add(holds->dropped, tc_commit_digest(entry->key));
        is_calm =
            is_calm && !*entry->held && !entry->outdated && !entry->held_back && !entry->abridged;
    }
    if (is_calm && g_hash_table_size(silent) == 0 && !*holds->listed &&
        tc_redactions_count(holds->redactions) == 0)
        return true;
    find_shown_code(holds, entries);
    Judge judge = {catalog, holds, silent};
    for (guint i = 0; i < entries->len; i++)
        if (!judge_entry(&judge, entries->pdata[i], error))
            return false;
    return true;
}

/* A fork shares commits with its origin, and a page may tell under one name what the other holds.
 */
static GHashTable *holds_told_elsewhere(TcCatalog *whole, const TcHolds *own)
{
    GHashTable *told = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pages = tc_catalog_list(whole, TC_PAGE_COMMIT);
    for (guint i = 0; i < pages->len; i++) {
        const TcEntry *page = ((const TcEntry *)pages->pdata[i])->own;
        const GPtrArray *having =
            tc_entry_may_be_told(page) ? tc_holds_with(own, TC_MARK_COMMIT, page->key) : NULL;
        for (guint j = 0; having && j < having->len; j++)
            g_hash_table_add(told, having->pdata[j]);
    }
    return told;
}

static bool judge_each(TcCatalog *whole, const TcHolds *holds, bool by_all_words, GError **error)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, holds->of_parts);
    for (void *mark = NULL, *own = NULL; g_hash_table_iter_next(&each, &mark, &own);) {
        tc_holds_share_words(own, by_all_words ? holds : NULL);
        if (!judge_all(tc_catalog_part(whole, mark), own, error))
            return false;
    }
    return true;
}

/* A repository's own holds say which of its commits may be told. What gives one away may stand on
 * no page of any repository. */
static bool judge_parts(TcCatalog *whole, TcHolds *holds, GError **error)
{
    if (!judge_each(whole, holds, false, error))
        return false;
    tc_redactions_forget(holds->words);
    holds->unsettled = false;
    g_autoptr(GList) marks =
        g_list_sort(g_hash_table_get_keys(holds->of_parts), (GCompareFunc)g_strcmp0);
    for (const GList *mark = marks; mark; mark = mark->next) {
        const TcHolds *own = g_hash_table_lookup(holds->of_parts, mark->data);
        g_autoptr(GHashTable) told =
            tc_redactions_count(own->words) > 0 ? holds_told_elsewhere(whole, own) : NULL;
        for (guint i = 0; told && i < own->list->len; i++) {
            const TcHold *hold = own->list->pdata[i];
            if (!hold->is_told_elsewhere && !g_hash_table_contains(told, hold))
                tc_redactions_extend(holds->words, hold->words);
        }
        holds->unsettled |= own->unsettled;
        holds->precedes_pages |= own->precedes_pages;
        holds->has_lifted |= own->has_lifted;
    }
    return tc_redactions_count(holds->words) == 0 || judge_each(whole, holds, true, error);
}

bool tc_catalog_judge(TcCatalog *catalog, TcHolds *holds, GError **error)
{
    return (!holds->of_parts || judge_parts(catalog, holds, error)) &&
           judge_all(catalog, holds, error);
}

void tc_catalog_warn_of_barred(TcCatalog *catalog)
{
    for (TcPageType type = 0; type < TC_PAGE_TYPE_COUNT; type++) {
        g_autoptr(GPtrArray) entries = tc_catalog_list(catalog, type);
        for (guint i = 0; i < entries->len; i++) {
            const TcEntry *entry = entries->pdata[i];
            if (!entry->barred || entry->hidden || entry->dropped)
                continue;
            tc_warn(
                "content/%s is kept off the site: it tells of a commit that is held back or "
                "has left the trunk, or shows its code. %s",
                entry->path,
                entry->edited
                    ? "It holds a person's words, so it stays as it is. Take that commit's "
                      "words, hunks and hash out of its text and front matter, or delete the file"
                    : "\"trunkcast publish\", with a clone that reaches back to it, writes it "
                      "again");
        }
    }
}
