/* The text of a CHANGELOG.md that people also write in. */
#pragma once
#include "plan/mention.h"
#include "record/release.h"

/* A release page's body as part of a changelog: its headings a level down, and its links into the
 * site made absolute. The caller frees it. */
char *tc_changelog_adopt(const char *body, const TcLinker *linker);

typedef struct TcChangelog TcChangelog;

/* Copies `text`, which is a file's bytes as they are: "" if it is new. */
TcChangelog *tc_changelog_parse(const char *text);
void tc_changelog_free(TcChangelog *changelog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcChangelog, tc_changelog_free)

/* Whether it has a heading for this release. An Unreleased section that trunkcast wrote, and that
 * nobody has changed since, does not count: it gives way to what is added. */
bool tc_changelog_has(const TcChangelog *changelog, const TcRelease *release);

/* The new text: `unreleased` and `released` (either may be "") go before the first release, and
 * `header` opens an empty file. The rest keeps its bytes. The caller frees it. */
char *tc_changelog_prepend(const TcChangelog *changelog, const char *header, const char *unreleased,
                           const char *released);
