#include "site/card.h"
#include "base/fingerprint.h"
#include <string.h>

void tc_label_init(TcLabel *label, const char *id, const char *name, const char *stem)
{
    *label = (TcLabel){.id = g_strdup(id), .name = g_strdup(name), .view = cJSON_CreateObject()};
    tc_json_set_string(label->view, "name", name);
    tc_json_take_string(label->view, "href", stem ? g_strconcat(stem, ".html", NULL) : NULL);
    tc_json_set_string(label->view, "id", id);
    label->digest = tc_fingerprint_json(0, label->view);
}

void tc_label_clear(TcLabel *label)
{
    g_free(label->id);
    g_free(label->name);
    cJSON_Delete(label->view);
}

const char *tc_card_title(const TcCard *card)
{
    return *card->entry->title ? card->entry->title : card->entry->key;
}

bool tc_card_dek_adds(const TcCard *card)
{
    const TcEntry *entry = card->entry;
    return entry->type != TC_PAGE_COMMIT || entry->dek_quoted || entry->edited || entry->retold;
}

bool tc_card_dek_repeats(const TcCard *card)
{
    enum { TAIL_BYTES = 12 };
    const char *title = card->entry->title, *dek = card->entry->dek;
    /* Its opening is inflected, or follows a scope. */
    const char *tail = title + strlen(title) - MIN(strlen(title), TAIL_BYTES);
    return dek && !tc_card_dek_adds(card) && strcasestr(dek, tail) && !strstr(dek, "“");
}

bool tc_card_is_warning(const TcCard *card)
{
    const TcEntry *entry = card->entry;
    return entry->has_notices || (!entry->kind_is_guess && tc_kind_is_warning(entry->kind));
}

gint64 tc_card_updated(const TcCard *card)
{
    /* Feed readers fetch an entry again when this differs, so each correction has its own. */
    const TcEntry *entry = card->entry;
    return entry->time + (entry->edited ? 1 + g_str_hash(entry->stamp) % TC_CORRECTION_SECONDS : 0);
}

char *tc_card_upgrade_href(const TcCard *release)
{
    g_autofree char *name = g_uri_escape_string(release->entry->key, NULL, FALSE);
    return g_strconcat("upgrade/", name, ".html", NULL);
}

char *tc_card_mp3(const TcCard *card, const char *root)
{
    return g_strconcat(g_uri_peek_scheme(card->mp3) ? "" : root, card->mp3, NULL);
}

void tc_card_init(TcCard *card, const TcEntry *entry)
{
    *card = (TcCard){.entry = entry};
    card->authors = g_new0(const TcLabel *, g_strv_length((char **)entry->authors) + 1);
    card->other_areas = g_new0(const TcLabel *, g_strv_length((char **)entry->also_areas) + 1);
    TcMention *mention = &card->mention;
    *mention = (TcMention){.path = tc_site_path(entry->type, entry->key), .day = entry->day};
    if (entry->type == TC_PAGE_COMMIT) {
        mention->title = tc_card_title(card);
        mention->sha = entry->key;
        mention->part = entry->part;
    } else if (entry->type == TC_PAGE_RELEASE) {
        mention->tag = entry->tag ? entry->tag : entry->key;
    }
    guint64 digest = tc_fingerprint_text(mention->day, mention->path);
    digest = tc_fingerprint_text(digest, mention->title);
    digest = tc_fingerprint_text(digest, mention->tag);
    mention->digest = tc_fingerprint_number(digest, mention->part);
}

void tc_card_seal(TcCard *card)
{
    guint64 digest = tc_fingerprint_text(card->fate, card->entry->stamp);
    digest = tc_fingerprint_text(digest, card->entry->path);
    digest = tc_fingerprint_number(digest, card->entry->edited);
    digest = tc_fingerprint_number(digest, card->area ? card->area->digest : 0);
    digest = tc_fingerprint_number(digest, card->kind ? card->kind->digest : 0);
    digest = tc_fingerprint_number(digest, card->repo ? card->repo->digest : 0);
    for (const TcLabel **author = card->authors; *author; author++)
        digest = tc_fingerprint_number(digest, (*author)->digest);
    for (const TcLabel **area = card->other_areas; *area; area++)
        digest = tc_fingerprint_number(digest, (*area)->digest);
    if (card->recording) {
        digest = tc_fingerprint_text(digest, card->recording->fingerprint);
        digest = tc_fingerprint_number(digest, card->recording->bytes);
    }
    card->digest = tc_fingerprint_text(digest, card->mp3);
}

void tc_card_clear(TcCard *card)
{
    g_free(card->mention.path);
    g_free(card->authors);
    g_free(card->other_areas);
    g_free(card->mp3);
}

guint tc_cards_find_day(const GPtrArray *cards, TcDay day)
{
    guint low = 0;
    for (guint high = cards->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (((const TcCard *)cards->pdata[middle])->entry->day < day)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

GPtrArray *tc_cards_of_type(const GPtrArray *cards, TcPageType type)
{
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < cards->len; i++)
        if (((const TcCard *)cards->pdata[i])->entry->type == type)
            g_ptr_array_add(chosen, cards->pdata[i]);
    return chosen;
}
