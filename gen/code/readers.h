/* The readers of offers.ini, and what they find in one file. For offers.c. */
#pragma once
#include "code/cache.h"
#include "code/offers.h"

typedef struct {
    char *id; /* its section */
    TcWhat what;
    TcBreaks breaks; /* when a requirement is raised */
    bool deprecates; /* it finds marks of deprecation, not definitions */
    char *name;      /* of all that it finds, or NULL */
    char *prefix;    /* before a name, or NULL */
    bool near;       /* no change matters unless `needs` stands within three lines of it */
    bool dashes;     /* users type "-" for a name's "_" */
    char *ignore;
    GRegex *files, *skip, *needs, *unless, *within;
    GPtrArray *patterns; /* GRegex */
} TcOfferReader;

struct TcOffers {
    GPtrArray *readers; /* TcOfferReader */
    GRegex *skip;
    TcCache *wanting; /* a path -> a GPtrArray of its readers */
    /* A reader and a text -> its TcOffers. One commit's old version is another's new one. */
    TcCache *found;
};

typedef struct {
    const TcOfferReader *reader;
    const char *path;
    char *name;    /* as users type it */
    char *written; /* as the file spells it */
    char *value;   /* its default or least version, or NULL */
    char *purpose; /* its help or its field, which a rename keeps; or NULL */
} TcOffer;

/* An empty list that owns its TcOffers. */
GArray *tc_offer_list_new(void);

/* Appends what one version of a file states, in order. `path` is borrowed. False if the file is too
 * large, or states too much, for a person to have written it. If `changed` is not NULL, a reader
 * that is `near` runs only if one of these two stretches has what it needs. */
bool tc_offers_find(const TcOffers *offers, const char *path, TcText text, const TcText changed[2],
                    GArray *found);
