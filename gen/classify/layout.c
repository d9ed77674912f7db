#include "classify/layout.h"
#include "base/error.h"
#include "base/text.h"
#include <string.h>

static GHashTable *table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void add_words(GHashTable *table, const char *list, const char *value)
{
    g_auto(GStrv) words = tc_ini_list(list);
    for (char **word = words; *word; word++)
        g_hash_table_replace(table, g_ascii_strdown(*word, -1), g_strdup(value));
}

static bool visit_words(TcLayout *layout, const char *key, const char *value, GError **error)
{
    const struct {
        const char *key;
        GHashTable *set;
    } lists[] = {{"plain_folders", layout->plain_folders},
                 {"collections", layout->collections},
                 {"plain_files", layout->plain_files},
                 {"plain_prefixes", layout->plain_prefixes}};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (g_ascii_strcasecmp(key, lists[i].key) == 0) {
            add_words(lists[i].set, value, NULL);
            return true;
        }
    }
    bool is_related = g_ascii_strcasecmp(key, "related") == 0;
    if (!is_related && g_ascii_strcasecmp(key, "others") != 0)
        return tc_fail_usage(error,
                             "unknown key \"%s\": [words] has plain_folders, collections, "
                             "plain_files, plain_prefixes, related and others",
                             key);
    char **wording = is_related ? &layout->related : &layout->others;
    g_free(*wording);
    *wording = g_strdup(value);
    return true;
}

static void add_topic(TcLayout *layout, const char *name, const char *words)
{
    add_words(layout->topics, words, name);
    g_hash_table_remove(layout->kin, name);
}

static void add_kin(TcLayout *layout, const char *name, const char *words)
{
    add_words(layout->topics, words, name);
    g_hash_table_insert(layout->kin, g_strdup(name), NULL);
}

static bool visit_layout(const char *section, const char *key, const char *value, void *data,
                         GError **error)
{
    TcLayout *layout = data;
    if (g_ascii_strcasecmp(section, "words") == 0)
        return visit_words(layout, key, value, error);
    if (!tc_ini_check_key(key, value, error))
        return false;
    if (g_ascii_strcasecmp(section, "names") == 0)
        add_words(layout->names, value, key);
    else if (g_ascii_strcasecmp(section, "topics") == 0)
        add_topic(layout, key, value);
    else if (g_ascii_strcasecmp(section, "kin") == 0)
        add_kin(layout, key, value);
    else
        return tc_fail_usage(
            error, "unknown section [%s]: the sections are words, names, topics, kin", section);
    return true;
}

static void restore_set(GHashTable *set, const cJSON *recorded, const char *key)
{
    g_autoptr(GPtrArray) items = tc_json_strings(recorded, key);
    for (guint i = 0; i < items->len; i++)
        g_hash_table_replace(set, g_ascii_strdown(items->pdata[i], -1), NULL);
}

TcLayout *tc_layout_load(const TcProfile *profile, const cJSON *recorded, GError **error)
{
    g_autoptr(TcLayout) layout = g_new(TcLayout, 1);
    *layout =
        (TcLayout){table_new(), table_new(), table_new(), table_new(), table_new(), table_new(),
                   table_new(), NULL,        NULL,        table_new(), table_new()};
    restore_set(layout->containers, recorded, "containers");
    restore_set(layout->project_words, recorded, "project_words");
    if (!tc_profile_read(profile, "layout.ini", visit_layout, layout, error))
        return NULL;
    return g_steal_pointer(&layout);
}

void tc_layout_free(TcLayout *layout)
{
    if (!layout)
        return;
    GHashTable *tables[] = {layout->plain_folders,  layout->collections,   layout->plain_files,
                            layout->plain_prefixes, layout->names,         layout->topics,
                            layout->containers,     layout->project_words, layout->kin};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_free(layout->related);
    g_free(layout->others);
    g_free(layout);
}

GPtrArray *tc_sorted_keys(GHashTable *table)
{
    GPtrArray *keys = g_ptr_array_sized_new(g_hash_table_size(table));
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, table);
    for (void *key = NULL; g_hash_table_iter_next(&iter, &key, NULL);)
        g_ptr_array_add(keys, key);
    g_ptr_array_sort(keys, tc_text_compare_indirect);
    return keys;
}

void tc_layout_record(const TcLayout *layout, cJSON *recorded)
{
    g_autoptr(GPtrArray) containers = tc_sorted_keys(layout->containers);
    g_autoptr(GPtrArray) project_words = tc_sorted_keys(layout->project_words);
    tc_json_set_strings(recorded, "containers", containers);
    tc_json_set_strings(recorded, "project_words", project_words);
}

bool tc_word_set_has(GHashTable *set, const char *word, size_t length)
{
    g_autofree char *lower = g_ascii_strdown(word, (gssize)length);
    return g_hash_table_contains(set, lower);
}

static bool is_container(const TcLayout *layout, const char *path, size_t start, size_t end)
{
    return tc_word_set_has(layout->plain_folders, path + start, end - start) ||
           tc_word_set_has(layout->collections, path + start, end - start) ||
           tc_word_set_has(layout->containers, path, end + 1);
}

static TcPathPart stem_at(const char *path, size_t start)
{
    start += strspn(path + start, "_-.");
    return (TcPathPart){start, start + strcspn(path + start, "_-. "), true};
}

TcPathPart tc_layout_part(const TcLayout *layout, const char *path, size_t from)
{
    TcPathPart folder = {0};
    for (const char *slash; (slash = strchr(path + from, '/')); from = folder.end + 1) {
        folder = (TcPathPart){from, slash - path, false};
        if (!is_container(layout, path, folder.start, folder.end))
            return folder;
    }
    TcPathPart stem = stem_at(path, from);
    if (tc_word_set_has(layout->project_words, path + stem.start, stem.end - stem.start) &&
        (path[stem.end] == '_' || path[stem.end] == '-'))
        return stem_at(path, stem.end);
    return stem;
}

char *tc_path_part_id(const char *path, TcPathPart part)
{
    part.start += MIN(strspn(path + part.start, "_."), part.end - part.start);
    while (part.end > part.start && path[part.end - 1] == '_')
        part.end--;
    g_autofree char *lower = g_ascii_strdown(path + part.start, (gssize)(part.end - part.start));
    return *lower ? tc_text_slug(g_strdelimit(lower, "_. ", '-')) : NULL;
}

char *tc_path_part_spelling(const char *path, TcPathPart part)
{
    g_autofree char *id = tc_path_part_id(path, part);
    const char *start = path + part.start + strspn(path + part.start, "_.");
    g_autofree char *written = id ? g_strndup(start, strlen(id)) : NULL;
    g_autofree char *plain = id ? g_strdelimit(g_ascii_strdown(written, -1), "_", '-') : NULL;
    return g_strcmp0(plain, id) == 0 ? g_steal_pointer(&written) : g_steal_pointer(&id);
}

TcPathPart tc_path_part_whole(const char *path, TcPathPart part)
{
    part.end += part.is_file ? strcspn(path + part.end, ".") : 0;
    return part;
}

char *tc_path_part_pattern(const TcLayout *layout, const char *path, TcPathPart part)
{
    /* The stem of builtin.h would also claim all that is in builtin/. */
    g_autofree char *folder = g_strdup_printf("%.*s/", (int)part.end, path);
    if (!part.is_file)
        return g_strconcat("/", folder, NULL);
    if (is_container(layout, folder, part.start, part.end))
        return g_strconcat("/", path, NULL);
    return g_strdup_printf("/%.*s", (int)part.end, path);
}

char *tc_layout_name(const TcLayout *layout, const char *written, GHashTable *spellings)
{
    g_autofree char *id = g_strdelimit(g_ascii_strdown(written, -1), "_", '-');
    const char *name = g_hash_table_lookup(layout->names, id);
    if (!name && spellings)
        name = g_hash_table_lookup(spellings, id);
    return g_strdup(name ? name : written);
}

const char *tc_layout_topic(const TcLayout *layout, const char *word)
{
    const char *topic = g_hash_table_lookup(layout->topics, word);
    g_autofree char *first = g_strndup(word, strspn(word, G_CSET_a_2_z));
    if (!topic)
        topic = g_hash_table_lookup(layout->topics, first);
    /* One letter often marks a project's own layer over a thing, as in "vtls" and "futils". */
    return topic || strlen(word) < 4 ? topic : g_hash_table_lookup(layout->topics, word + 1);
}
