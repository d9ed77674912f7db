/* The deploy stage: from site/ to its host, by `[deploy] command` or else to the pages branch. */
#pragma once
#include "content/publication.h"

#define TC_DEFAULT_PAGES_BRANCH "gh-pages"

typedef struct TcDeploy TcDeploy;

/* Looks at what is live, and fails if this record may not replace it. Audio that is live and that
 * site/ lacks is brought back. */
TcDeploy *tc_deploy_open(const TcPublication *publication, GError **error);
void tc_deploy_free(TcDeploy *deploy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcDeploy, tc_deploy_free)

/* Whether a command would be given a site without audio that it was given before. */
bool tc_deploy_needs_speech(const TcDeploy *deploy);

/* Notes in the cache which record and audio site/ has just been rendered from. */
bool tc_deploy_note_render(const TcPublication *publication, GError **error);
/* Whether they have changed since, so that it must be rendered before it is sent. */
bool tc_deploy_needs_render(const TcDeploy *deploy);

/* Returns a sentence that says what was done, for the caller to free. */
char *tc_deploy_send(TcDeploy *deploy, GError **error);

/* Sets `base_url` to what site/ was rendered for, which may have been given on a command line. */
void tc_deploy_adopt_address(TcConfig *config);
