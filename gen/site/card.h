/* What the site knows of one listed page without opening its file. Nothing here leads to another
 * page, so that whatever is made from a card is up to date while its digest is the same. */
#pragma once
#include "content/recording.h"
#include "record/reverts.h"

/* The record keeps no time of an edit, so a correction is dated within this long after its page. */
#define TC_CORRECTION_SECONDS 600

/* An area, an author, a kind or another list, as a page names it. */
typedef struct {
    char *id, *name;
    cJSON *view; /* {"id", "name", "href"} */
    guint64 digest;
} TcLabel;

/* How other pages refer to a page. It leaves out whatever changes while a draft grows, so that the
 * pages around a draft stay as they are. */
typedef struct {
    char *path; /* below site/ */
    TcDay day;
    const char *title, *sha; /* of a commit */
    int part;                /* of a series, or 0 */
    const char *tag;         /* of a release */
    guint64 digest;
} TcMention;

/* Pointers are NULL where there is nothing. */
typedef struct {
    const TcEntry *entry;
    TcMention mention;
    const TcLabel *area, *kind;
    const TcLabel *repo;                    /* of a commit or a release, where there are several */
    const TcLabel **authors, **other_areas; /* each ends in NULL */
    TcFate fate;
    const TcRecording *recording; /* of an episode, if the site offers it */
    char *mp3;                    /* its address: absolute, or from the site's top */
    guint64 digest;
} TcCard;

/* `stem` is that of its list's page, or NULL. */
void tc_label_init(TcLabel *label, const char *id, const char *name, const char *stem);
void tc_label_clear(TcLabel *label);

/* Sets `entry` and `mention`, and makes room for the lists. */
void tc_card_init(TcCard *card, const TcEntry *entry);
/* Sets `digest`, once the rest is filled in. */
void tc_card_seal(TcCard *card);
void tc_card_clear(TcCard *card);

/* Its key, where it has no title. */
const char *tc_card_title(const TcCard *card);
/* Whether its dek says more than its title: a commit's does if it is someone's own words. */
bool tc_card_dek_adds(const TcCard *card);
/* Whether it is only the title again, as a sentence. */
bool tc_card_dek_repeats(const TcCard *card);
/* Whether users must hear of the commit before they update. */
bool tc_card_is_warning(const TcCard *card);
/* When its page last changed, as far as the record can say. */
gint64 tc_card_updated(const TcCard *card);
/* The address of a release's upgrade page, from the site's top. The caller frees it. */
char *tc_card_upgrade_href(const TcCard *release);
/* The address of its MP3, where `root` is the way to the site's top. The caller frees it. */
char *tc_card_mp3(const TcCard *card, const char *root);

static inline const TcCard *tc_cards_at(const GPtrArray *cards, guint position)
{
    return position < cards->len ? cards->pdata[position] : NULL;
}

static inline const TcCard *tc_cards_last(const GPtrArray *cards)
{
    return tc_cards_at(cards, cards->len - 1);
}

/* The position of the first of `cards` (oldest first) that is of `day` or later. */
guint tc_cards_find_day(const GPtrArray *cards, TcDay day);
/* Those of one type, in a new array. */
GPtrArray *tc_cards_of_type(const GPtrArray *cards, TcPageType type);
