#include "deploy/standing.h"
#include "base/file.h"
#include "base/own_files.h"
#include "base/text.h"
#include "content/parts.h"
#include "history/git.h"
#include <string.h>

#define MARK_DIGITS 12
/* Starts the mark of a redaction, which is never taken back. Any other is a file's id in git. */
#define REDACTION 'r'

enum { SINCE, CLOSED_THROUGH, MARKS };

static char *content_path(const TcPublication *publication, const char *name)
{
    return g_build_filename(publication->config->content_folder, name, NULL);
}

static char *digest_of(const char *text)
{
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
    digest[MARK_DIGITS] = '\0';
    return digest;
}

/* `*hash` is that of the repository that holds the publication, once a file has needed it. */
static bool mark_file(GPtrArray *marks, const TcPublication *publication, const char *name,
                      TcHashKind *hash, GError **error)
{
    g_autofree char *path = content_path(publication, name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *text = tc_file_read_text(path, error);
    if (!text)
        return false;
    if (*hash == TC_HASH_UNKNOWN)
        *hash = tc_git_hash_in(publication->config->folder) == TC_HASH_SHA256 ? TC_HASH_SHA256
                                                                              : TC_HASH_SHA1;
    g_autoptr(GChecksum) id =
        g_checksum_new(*hash == TC_HASH_SHA256 ? G_CHECKSUM_SHA256 : G_CHECKSUM_SHA1);
    g_autofree char *header = g_strdup_printf("blob %zu", strlen(text));
    g_checksum_update(id, (const guchar *)header, (gssize)strlen(header) + 1);
    g_checksum_update(id, (const guchar *)text, -1);
    g_ptr_array_add(marks, g_strndup(g_checksum_get_string(id), MARK_DIGITS));
    return true;
}

static cJSON *read_json(const TcPublication *publication, const char *name)
{
    g_autofree char *path = content_path(publication, name);
    g_autofree char *text = tc_file_read_text(path, NULL);
    return text ? tc_json_parse(text, name, NULL, NULL) : NULL;
}

static void mark_redactions(GPtrArray *marks, const TcPublication *publication)
{
    g_autoptr(cJSON) stored = read_json(publication, TC_REDACTIONS_FILE);
    const cJSON *rule = NULL;
    cJSON_ArrayForEach (rule, tc_json_get(stored, "rules")) {
        g_autofree char *digest = digest_of(tc_json_string(rule, "digest", ""));
        g_ptr_array_add(marks, g_strdup_printf("%c%s", REDACTION, digest));
    }
}

char *tc_standing_of(const TcPublication *publication, GError **error)
{
    g_autoptr(GPtrArray) marks = g_ptr_array_new_with_free_func(g_free);
    mark_redactions(marks, publication);
    TcHashKind hash = TC_HASH_UNKNOWN;
    for (guint i = 0; i < tc_repository_count(publication); i++)
        if (!mark_file(marks, tc_repository_at(publication, i), TC_HOLDS_FILE, &hash, error))
            return NULL;
    for (TcPageType type = 0; type < TC_PAGE_TYPE_COUNT; type++) {
        g_autoptr(GPtrArray) entries = tc_catalog_list(publication->catalog, type);
        for (guint i = 0; i < entries->len; i++) {
            const TcEntry *entry = entries->pdata[i];
            if ((type == TC_PAGE_PLAIN || entry->edited || entry->hidden) &&
                !mark_file(marks, publication, entry->path, &hash, error))
                return NULL;
        }
    }
    g_ptr_array_sort(marks, tc_text_compare_indirect);
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%d %d", (int)publication->show.since,
                    (int)publication->show.closed_through);
    for (guint i = 0; i < marks->len; i++)
        g_string_append_printf(line, " %s", (const char *)marks->pdata[i]);
    return g_string_free(line, FALSE);
}

/* NULL if it has no marks. */
static char *digest_of_marks(const char *standing)
{
    g_auto(GStrv) fields = g_strsplit(standing, " ", MARKS + 1);
    return g_strv_length(fields) > MARKS ? digest_of(fields[MARKS]) : NULL;
}

static bool made_the_deploy(const TcPublication *publication, const char *live)
{
    g_autoptr(cJSON) deployed = read_json(publication, TC_DEPLOYED_FILE);
    g_autofree char *digest = digest_of_marks(live);
    return g_strcmp0(tc_json_string(deployed, "marks", ""), digest) == 0;
}

/* A job that deploys what people commit never writes the record, but its history tells. */
static bool once_held(const TcPublication *publication, const char *mark)
{
    g_autofree char *wanted = g_strconcat("--find-object=", mark, NULL);
    TcProcess process = {.argv =
                             TC_GIT_ARGUMENTS("log", "-1", "--format=%H", wanted, "--", "content"),
                         .folder = publication->config->folder};
    g_autoptr(GString) found = tc_git_run(&process, NULL);
    return found && found->len > 0;
}

static gint64 day_in(char **fields, int index)
{
    return g_ascii_strtoll(fields[index], NULL, 10);
}

const char *tc_standing_loss(const TcPublication *publication, const char *ours, const char *live)
{
    g_auto(GStrv) have = g_strsplit(ours, " ", -1);
    g_auto(GStrv) had = g_strsplit(live, " ", -1);
    if (g_strv_length(had) < MARKS)
        return NULL;
    g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **mark = have + MARKS; *mark; mark++)
        g_hash_table_add(kept, *mark);
    for (char **mark = had + MARKS; *mark; mark++)
        if (**mark == REDACTION && !g_hash_table_contains(kept, *mark))
            return "a redaction";
    if (day_in(have, CLOSED_THROUGH) < day_in(had, CLOSED_THROUGH))
        return "its newest days";
    if (day_in(have, SINCE) > day_in(had, SINCE))
        return "its oldest days";
    if (made_the_deploy(publication, live))
        return NULL;
    for (char **mark = had + MARKS; *mark; mark++)
        if (!g_hash_table_contains(kept, *mark) && !once_held(publication, *mark))
            return "a hold, a correction or a page of your own";
    return NULL;
}

/* Sets `key` of the note, which exists only while it says something. */
static bool note(const TcPublication *publication, const char *key, const char *value,
                 GError **error)
{
    g_autofree char *path = content_path(publication, TC_DEPLOYED_FILE);
    g_autoptr(cJSON) old = read_json(publication, TC_DEPLOYED_FILE);
    g_autoptr(cJSON) json = cJSON_IsObject(old) ? g_steal_pointer(&old) : cJSON_CreateObject();
    if (value)
        tc_json_set_string(json, key, value);
    else
        cJSON_DeleteItemFromObjectCaseSensitive(json, key);
    g_autofree char *text = tc_json_print_pretty(json);
    return json->child ? tc_file_write(path, text, -1, NULL, error) : tc_file_remove(path, error);
}

bool tc_standing_note_deployed(const TcPublication *publication, const char *ours, GError **error)
{
    g_autofree char *digest = digest_of_marks(ours);
    return note(publication, "marks", digest, error);
}

bool tc_standing_note_audio(const TcPublication *publication, const char *key, GError **error)
{
    return note(publication, "audio_through", key, error);
}

char *tc_standing_audio(const TcPublication *publication)
{
    g_autoptr(cJSON) deployed = read_json(publication, TC_DEPLOYED_FILE);
    return g_strdup(tc_json_string(deployed, "audio_through", NULL));
}
