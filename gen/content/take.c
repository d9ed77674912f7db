#include "content/take.h"
#include "base/file.h"
#include "base/json.h"
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define GENERATOR "trunkcast"
#define HEAD_BYTES 256

const char *const tc_audio_endings[] = {TC_AUDIO_SIDECAR, TC_AUDIO_MP3, TC_AUDIO_TRANSCRIPT,
                                        TC_AUDIO_CHAPTERS, NULL};

TcTake *tc_take_new(void)
{
    TcTake *take = g_new0(TcTake, 1);
    take->cues = g_array_new(FALSE, FALSE, sizeof(TcTimeSpan));
    take->blocks = g_array_new(FALSE, FALSE, sizeof(TcTimeSpan));
    return take;
}

void tc_take_free(TcTake *take)
{
    if (!take)
        return;
    g_free(take->script);
    g_free(take->sound);
    g_free(take->stamp);
    g_free(take->inputs);
    g_free(take->title);
    g_array_unref(take->cues);
    g_array_unref(take->blocks);
    g_free(take);
}

char *tc_take_path(const char *site_folder, const char *key, const char *ending)
{
    return g_strconcat(site_folder, "/" TC_AUDIO_FOLDER "/", key, ending, NULL);
}

/* The MP3's size if it bears our mark followed by `stamp`, else -1. */
static gint64 marked_size(const char *site_folder, const char *key, const char *stamp)
{
    g_autofree char *path = tc_take_path(site_folder, key, TC_AUDIO_MP3);
    g_autofree char *mark = g_strconcat(TC_TAKE_MARK, stamp, NULL);
    struct stat status;
    FILE *file = lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return -1;
    char head[HEAD_BYTES];
    size_t length = fread(head, 1, sizeof head, file);
    fclose(file);
    return memmem(head, length, mark, strlen(mark)) ? status.st_size : -1;
}

static cJSON *read_sidecar(const char *site_folder, const char *key)
{
    g_autofree char *path = tc_take_path(site_folder, key, TC_AUDIO_SIDECAR);
    g_autofree char *text = tc_file_read_text(path, NULL);
    g_autoptr(cJSON) json = text ? tc_json_parse(text, path, NULL, NULL) : NULL;
    bool ours = g_str_equal(tc_json_string(json, "generator", ""), GENERATOR);
    return ours ? g_steal_pointer(&json) : NULL;
}

static void read_spans(const cJSON *list, GArray *spans)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        TcTimeSpan span = {tc_json_int(item, "start_ms", 0), tc_json_int(item, "end_ms", 0)};
        g_array_append_val(spans, span);
    }
}

static void write_spans(cJSON *list, const GArray *spans)
{
    for (guint i = 0; i < spans->len; i++) {
        cJSON *item = tc_json_append_object(list);
        tc_json_set_number(item, "start_ms", (double)g_array_index(spans, TcTimeSpan, i).start_ms);
        tc_json_set_number(item, "end_ms", (double)g_array_index(spans, TcTimeSpan, i).end_ms);
    }
}

TcTake *tc_take_load(const char *site_folder, const char *key)
{
    g_autoptr(cJSON) json = read_sidecar(site_folder, key);
    if (!json)
        return NULL;
    g_autoptr(TcTake) take = tc_take_new();
    take->script = g_strdup(tc_json_string(json, "script", ""));
    take->sound = g_strdup(tc_json_string(json, "sound", ""));
    take->stamp = g_strdup(tc_json_string(json, "stamp", ""));
    take->inputs = g_strdup(tc_json_string(json, "inputs", ""));
    take->title = g_strdup(tc_json_string(json, "title", ""));
    take->bytes = tc_json_int(json, "bytes", 0);
    take->tag_bytes = tc_json_int(json, "tag_bytes", 0);
    take->duration_ms = tc_json_int(json, "duration_ms", 0);
    read_spans(tc_json_get(json, "cues"), take->cues);
    read_spans(tc_json_get(json, "blocks"), take->blocks);

    bool whole = take->tag_bytes > 0 && take->bytes > take->tag_bytes &&
                 marked_size(site_folder, key, take->stamp) == take->bytes;
    return whole ? g_steal_pointer(&take) : NULL;
}

bool tc_take_save(const TcTake *take, const char *site_folder, const char *key, GError **error)
{
    g_autoptr(cJSON) json = cJSON_CreateObject();
    tc_json_set_string(json, "generator", GENERATOR);
    tc_json_set_string(json, "title", take->title);
    tc_json_set_string(json, "script", take->script);
    tc_json_set_string(json, "sound", take->sound);
    tc_json_set_string(json, "stamp", take->stamp);
    tc_json_set_string(json, "inputs", take->inputs);
    tc_json_set_number(json, "bytes", (double)take->bytes);
    tc_json_set_number(json, "tag_bytes", (double)take->tag_bytes);
    tc_json_set_number(json, "duration_ms", (double)take->duration_ms);
    write_spans(cJSON_AddArrayToObject(json, "blocks"), take->blocks);
    write_spans(cJSON_AddArrayToObject(json, "cues"), take->cues);

    g_autofree char *path = tc_take_path(site_folder, key, TC_AUDIO_SIDECAR);
    g_autofree char *text = tc_json_print(json);
    return tc_file_write(path, text, -1, NULL, error);
}

bool tc_take_is_ours(const char *site_folder, const char *key)
{
    if (marked_size(site_folder, key, "") >= 0)
        return true;
    g_autoptr(cJSON) json = read_sidecar(site_folder, key);
    return json != NULL;
}

bool tc_take_remove(const char *site_folder, const char *key, GError **error)
{
    for (size_t i = G_N_ELEMENTS(tc_audio_endings) - 1; i-- > 0;) {
        g_autofree char *path = tc_take_path(site_folder, key, tc_audio_endings[i]);
        if (!tc_file_remove(path, error))
            return false;
    }
    return true;
}

static char *key_of(const char *name)
{
    bool telling = g_str_has_suffix(name, TC_AUDIO_MP3) || g_str_has_suffix(name, TC_AUDIO_SIDECAR);
    return telling ? g_strndup(name, (gsize)(strrchr(name, '.') - name)) : NULL;
}

static GPtrArray *list_files(const char *site_folder, GError **error)
{
    g_autofree char *folder = g_build_filename(site_folder, TC_AUDIO_FOLDER, NULL);
    return tc_file_list(folder, error);
}

GPtrArray *tc_takes_list(const char *site_folder, GError **error)
{
    g_autoptr(GPtrArray) names = list_files(site_folder, error);
    if (!names)
        return NULL;
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *key = key_of(names->pdata[i]);
        bool seen = key && keys->len > 0 && g_str_equal(key, keys->pdata[keys->len - 1]);
        if (key && !seen && tc_take_is_ours(site_folder, key))
            g_ptr_array_add(keys, g_steal_pointer(&key));
    }
    return keys;
}

bool tc_takes_unstage(const char *site_folder, GError **error)
{
    g_autoptr(GPtrArray) names = list_files(site_folder, error);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = tc_take_path(site_folder, names->pdata[i], "");
        if (g_str_has_suffix(path, TC_STAGED_SUFFIX) && !tc_file_remove(path, error))
            return false;
    }
    return names != NULL;
}
