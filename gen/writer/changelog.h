/* The text of a CHANGELOG.md that people also write in. */
#pragma once
#include "plan/entries.h"
#include "plan/mention.h"

/* A release page's body as part of a changelog: its headings a level down, and its links into the
 * site made absolute. The caller frees it. */
char *tc_changelog_adopt(const char *body, const TcLinker *linker);

typedef struct TcChangelog TcChangelog;

/* Copies `text`, which is a file's bytes as they are: "" if it is new. */
TcChangelog *tc_changelog_parse(const char *text);
void tc_changelog_free(TcChangelog *changelog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcChangelog, tc_changelog_free)

/* Whether it has a heading for this tag, or for NULL an Unreleased one. An Unreleased section that
 * trunkcast wrote, and that nobody has changed since, does not count: it gives way to what is
 * added. */
bool tc_changelog_has(const TcChangelog *changelog, const char *tag);

/* The version of its first release heading, as written; or NULL. */
const char *tc_changelog_newest(const TcChangelog *changelog);
/* Whether people have written under Unreleased. */
bool tc_changelog_has_own_entries(const TcChangelog *changelog);

/* The preset that its newest sections are in. */
TcPreset tc_changelog_preset(const TcChangelog *changelog);
/* Gives a release's view the file's `bullet` and, as far as it can be imitated, its `own_heading`.
 */
void tc_changelog_imitate(const TcChangelog *changelog, const TcRelease *release, cJSON *view);

/* The new text: `unreleased` and `released` (either may be "") go before the first release, and
 * `header` opens an empty file. The rest keeps its bytes. The caller frees it. */
char *tc_changelog_prepend(const TcChangelog *changelog, const char *header, const char *unreleased,
                           const char *released);
