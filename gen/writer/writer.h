/* What every part of the write stage works with, and the rules of the record that they share. */
#pragma once
#include "editor/editor.h"
#include "model/model.h"
#include "plan/passage.h"
#include "record/rewriting.h"
#include "template/templates.h"
#include "writer/links.h"
#include "writer/retell.h"
#include "writer/wordings.h"
#include "writer/write.h"

/* Of several repositories, the whole's writes episodes and reports, and each part's the rest. */
typedef struct TcWriter {
    TcPublication *publication;
    TcStore *store;
    TcProfile *profile;
    TcTemplates *templates;
    TcEditor *editor; /* with its areas learnt */
    cJSON *globals;   /* for every template: {"project", "forge", "pr_sign"} */
    TcWriteSummary summary;

    TcWordings *wordings;
    TcPlanRules *plan_rules;
    TcModel *model;   /* NULL unless [model] is set */
    TcChecks *checks; /* likewise */
    TcReteller *reteller;
    TcTrunk *trunk;
    TcLinks *links;
    cJSON *recorded_areas; /* content/areas.json; NULL if they were learnt just now */
    TcDay closed_through;  /* the last day that is over, as of this run */
    GMutex lock;           /* of `summary` */

    GPtrArray
        *parts; /* TcWriter, of those that have anything to write; NULL unless it is a whole */
    const struct TcWriter *whole; /* of a part, which borrows its templates and its model */
} TcWriter;

/* Borrows both and writes nothing, so commands that only print use it too. */
TcWriter *tc_writer_new(TcPublication *publication, TcStore *store, GError **error);
/* Threads may make those of different parts at once. */
TcWriter *tc_writer_new_part(const TcWriter *whole, TcPublication *publication, TcStore *store,
                             GError **error);
void tc_writer_free(TcWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcWriter, tc_writer_free)

/* The writer of a repository: `writer` itself if there is one; NULL for a part that has none. */
TcWriter *tc_writer_of(TcWriter *writer, const TcPublication *repository);

/* Writes content/areas.json if it is absent or lacks an area. */
bool tc_writer_save_areas(TcWriter *writer, GError **error);

/* The TcTrunkCommits that lists may tell, oldest first: those of the record and of the trunk, less
 * the hidden, dropped and withheld. The caller unrefs the array. */
GArray *tc_writer_listed(const TcWriter *writer);

/* As tc_entry_is_written, or else whether the model can now be asked about the page. */
bool tc_writer_may_write(TcWriter *writer, const TcEntry *entry, TcLacks still_lacks);

/* Seals the page and puts it. Threads may share the writer. */
bool tc_writer_put(TcWriter *writer, TcPageType type, const char *key, TcDay day, TcPage *page,
                   GError **error);
bool tc_writer_remove(TcWriter *writer, const TcEntry *entry, GError **error);

/* Puts back a page whose front matter was added to. It stays as edited, or as unedited, as it was.
 */
bool tc_writer_amend(TcWriter *writer, const TcEntry *entry, TcPage *page, GError **error);

/* Sets one flag in the front matter of a page that a person edited, which stays theirs. */
bool tc_writer_flag(TcWriter *writer, const TcEntry *entry, const char *key, bool flag,
                    GError **error);

/* The hashes (borrowed) that a closed page covers now: its own or their twins', and those that it
 * had to leave out and may have back. The caller unrefs the array. */
GPtrArray *tc_writer_covered(const TcWriter *writer, const TcEntry *entry);

/* A template's text. The caller frees it. */
char *tc_writer_render(const TcWriter *writer, const char *name, const cJSON *view, GError **error);

/* A commit's story: from its page, corrections included, or else from the store, with its links
 * completed. Threads may share the writer. */
TcStory *tc_writer_story(TcWriter *writer, const char *sha, GError **error);

/* A commit's page as it would be written now, unsealed. `reasons` may be NULL. */
TcPage *tc_writer_compose_commit(TcWriter *writer, const char *sha, GPtrArray *reasons,
                                 GError **error);
