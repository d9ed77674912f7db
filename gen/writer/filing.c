/* How pages reach the record. Nothing passes here that gives away a held commit. */
#include "base/jobs.h"
#include "base/text.h"
#include "content/telling.h"
#include "writer/writer.h"

/* Commits' pages are chosen with `mends_only` in mind. */
static bool may_change(const TcWriter *writer, const TcEntry *entry)
{
    return !writer->publication->config->mends_only ||
           (entry && !entry->edited && (entry->barred || entry->type == TC_PAGE_COMMIT));
}

static bool put_as_it_is(TcWriter *writer, TcPageType type, const char *path, const TcPage *page,
                         GError **error)
{
    bool changed = true;
    if (!tc_catalog_put(writer->publication->catalog, path, page, &changed, error))
        return false;
    TC_HOLD(&writer->lock);
    writer->summary.written[type] += changed;
    return true;
}

static void add_if_held(const TcHolds *holds, const char *digest, GPtrArray *held)
{
    if (tc_holds_hold_digest(holds, digest) && !tc_strings_contain(held, digest))
        g_ptr_array_add(held, g_strdup(digest));
}

static void add_held(const TcHolds *holds, const char *const *hashes,
                     char *(*digest_of)(const char *sha), GPtrArray *held)
{
    for (; *hashes; hashes++) {
        g_autofree char *digest = digest_of(*hashes);
        if (tc_holds_reason(holds, *hashes) != TC_HELD_REDACTED)
            add_if_held(holds, digest, held);
    }
}

/* Notes what the old page told and this one may not, so that it is put back once it may. */
static void note_held(const TcHolds *holds, const TcEntry *old, cJSON *front)
{
    g_autoptr(GPtrArray) held = tc_json_strings(front, "held");
    for (const char *const *digest = old->held; *digest; digest++)
        add_if_held(holds, *digest, held);
    if (old->barred) {
        add_held(holds, old->commits, tc_commit_digest, held);
        add_held(holds, old->mentions, tc_mention_digest, held);
        for (TcRelation relation = 0; relation < TC_RELATION_COUNT; relation++)
            add_held(holds, old->links[relation], tc_commit_digest, held);
    }
    if (held->len > 0)
        tc_json_set_strings(front, "held", held);
}

static void note_abridged(const TcPublication *publication, cJSON *front)
{
    g_autoptr(GPtrArray) hashes = tc_json_strings(front, "commits");
    g_ptr_array_extend_and_steal(hashes, tc_json_strings(front, "mentions"));
    int sum = 0;
    for (guint i = 0; i < hashes->len; i++)
        sum += tc_catalog_abridged(publication->catalog, hashes->pdata[i]);
    if (sum > 0)
        tc_json_set_number(front, "abridged", sum);
}

bool tc_writer_put(TcWriter *writer, TcPageType type, const char *key, TcDay day, TcPage *page,
                   GError **error)
{
    const TcHolds *holds = writer->publication->holds;
    const TcEntry *entry = tc_catalog_find(writer->publication->catalog, type, key);
    if (!may_change(writer, entry))
        return true;
    if (entry && !tc_json_bool(page->front, "draft") && !tc_json_bool(page->front, "dropped"))
        note_held(holds, entry, page->front);
    note_abridged(writer->publication, page->front);
    tc_redactions_apply(holds->words, &page->body);
    tc_redactions_apply_to_front(holds->words, page->front);
    tc_page_seal(page);
    g_autofree char *path = entry ? g_strdup(entry->path)
                                  : tc_catalog_place(writer->publication->catalog, type, key, day);
    return put_as_it_is(writer, type, path, page, error);
}

bool tc_writer_remove(TcWriter *writer, const TcEntry *entry, GError **error)
{
    return !may_change(writer, entry) ||
           tc_catalog_remove(writer->publication->catalog, entry, error);
}

bool tc_writer_amend(TcWriter *writer, const TcEntry *entry, TcPage *page, GError **error)
{
    if (!entry->edited)
        tc_page_seal(page);
    return writer->publication->config->mends_only ||
           put_as_it_is(writer, entry->type, entry->path, page, error);
}

bool tc_writer_flag(TcWriter *writer, const TcEntry *entry, const char *key, bool flag,
                    GError **error)
{
    g_autoptr(TcPage) page = tc_catalog_read(writer->publication->catalog, entry, error);
    if (page)
        tc_json_set_bool(page->front, key, flag);
    return page && tc_writer_amend(writer, entry, page, error);
}

GPtrArray *tc_writer_covered(const TcWriter *writer, const TcEntry *entry)
{
    TcCatalog *catalog = writer->publication->catalog;
    GPtrArray *hashes = g_ptr_array_new();
    for (const char *const *sha = entry->commits; *sha; sha++)
        g_ptr_array_add(hashes,
                        (char *)(entry->outdated ? tc_catalog_successor(catalog, *sha) : *sha));
    if (!entry->outdated || entry->edited || !*entry->held)
        return hashes;
    g_autoptr(GPtrArray) pages = tc_catalog_list(catalog, TC_PAGE_COMMIT);
    for (guint i = 0; i < pages->len; i++) {
        const TcEntry *page = pages->pdata[i];
        g_autofree char *digest = tc_commit_digest(page->key);
        if (g_strv_contains(entry->held, digest))
            g_ptr_array_add(hashes, (char *)tc_catalog_successor(catalog, page->key));
    }
    return hashes;
}
