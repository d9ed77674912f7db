/* The pages branch: one commit of ours, on top of whatever others have a right to keep there. */
#pragma once
#include "deploy/cargo.h"

typedef struct TcPages TcPages;

/* As tc_deploy_open. */
TcPages *tc_pages_open(const TcPublication *publication, GError **error);
void tc_pages_free(TcPages *pages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcPages, tc_pages_free)

/* The text of a file of the live site, or NULL. The caller frees it. */
char *tc_pages_read(const TcPages *pages, const char *path);

/* As tc_deploy_send. */
char *tc_pages_push(TcPages *pages, const TcCargo *cargo, GError **error);
