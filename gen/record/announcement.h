/* What a release's page keeps in its front matter for others to tell: episodes, digests and the
 * site's upgrade pages. Text is plain, with code in backticks. Lists are never NULL. */
#pragma once
#include "base/json.h"
#include "record/kind.h"

/* One thing to know before upgrading. */
typedef struct {
    TcKind kind;           /* breaking, deprecation or security */
    char *title;           /* the entry's; NULL for a change that only the code shows */
    char *commit;          /* or NULL */
    GPtrArray *notes;      /* char: the author's migration text, whole, with its line breaks */
    GPtrArray *advisories; /* char: "CVE-2026-1234", "GHSA-xxxx-xxxx-xxxx" */
    /* Set, as `trunkcast api` names them, for a net change of the interface; else NULL. */
    char *change, *what, *name, *before, *after, *breaks;
    bool is_warning; /* nobody declared it, and it does not decide the version */
} TcUpgradeItem;

typedef struct {
    char *version; /* "8.2.0"; a package's whole tag */
    char *package; /* NULL for the project's own releases */
    bool pre_release;
    GPtrArray *headlines;  /* char: a few, the first first */
    bool headlines_quoted; /* they are from the project's own notes, and not entries' titles */
    GPtrArray *advisories; /* char: every one that its notes or commits name */
    GPtrArray *upgrade;    /* TcUpgradeItem */
} TcAnnouncement;

TcAnnouncement *tc_announcement_new(void);
void tc_announcement_free(TcAnnouncement *announcement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcAnnouncement, tc_announcement_free)

/* Appends an empty item and returns it, borrowed. It frees the strings put in it. */
TcUpgradeItem *tc_announcement_add(TcAnnouncement *announcement, TcKind kind);

void tc_announcement_to_front(const TcAnnouncement *announcement, cJSON *front);
/* Never NULL: of a page that has none of this, only `version` is known, and is the tag. */
TcAnnouncement *tc_announcement_from_front(const cJSON *front);
