#include "record/announcement.h"

static const struct {
    const char *key;
    size_t offset;
} texts[] = {
    {"title", offsetof(TcUpgradeItem, title)},   {"commit", offsetof(TcUpgradeItem, commit)},
    {"change", offsetof(TcUpgradeItem, change)}, {"what", offsetof(TcUpgradeItem, what)},
    {"name", offsetof(TcUpgradeItem, name)},     {"before", offsetof(TcUpgradeItem, before)},
    {"after", offsetof(TcUpgradeItem, after)},   {"breaks", offsetof(TcUpgradeItem, breaks)},
};

static void free_item(void *data)
{
    TcUpgradeItem *item = data;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(G_STRUCT_MEMBER(char *, item, texts[i].offset));
    g_ptr_array_unref(item->notes);
    g_ptr_array_unref(item->advisories);
    g_free(item);
}

TcAnnouncement *tc_announcement_new(void)
{
    TcAnnouncement *announcement = g_new0(TcAnnouncement, 1);
    announcement->headlines = g_ptr_array_new_with_free_func(g_free);
    announcement->advisories = g_ptr_array_new_with_free_func(g_free);
    announcement->upgrade = g_ptr_array_new_with_free_func(free_item);
    return announcement;
}

void tc_announcement_free(TcAnnouncement *announcement)
{
    if (!announcement)
        return;
    g_free(announcement->version);
    g_free(announcement->package);
    g_ptr_array_unref(announcement->headlines);
    g_ptr_array_unref(announcement->advisories);
    g_ptr_array_unref(announcement->upgrade);
    g_free(announcement);
}

TcUpgradeItem *tc_announcement_add(TcAnnouncement *announcement, TcKind kind)
{
    TcUpgradeItem *item = g_new0(TcUpgradeItem, 1);
    item->kind = kind;
    item->notes = g_ptr_array_new_with_free_func(g_free);
    item->advisories = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(announcement->upgrade, item);
    return item;
}

static void write_if_any(cJSON *object, const char *key, const GPtrArray *strings)
{
    if (strings->len > 0)
        tc_json_set_strings(object, key, strings);
}

static void write_item(cJSON *json, const TcUpgradeItem *item)
{
    tc_json_set_string(json, "kind", tc_kind_name(item->kind));
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (G_STRUCT_MEMBER(char *, item, texts[i].offset))
            tc_json_set_string(json, texts[i].key, G_STRUCT_MEMBER(char *, item, texts[i].offset));
    write_if_any(json, "notes", item->notes);
    write_if_any(json, "advisories", item->advisories);
    if (item->is_warning)
        tc_json_set_bool(json, "warning", true);
}

void tc_announcement_to_front(const TcAnnouncement *announcement, cJSON *front)
{
    tc_json_set_string(front, "version", announcement->version);
    if (announcement->package)
        tc_json_set_string(front, "package", announcement->package);
    if (announcement->pre_release)
        tc_json_set_bool(front, "pre_release", true);
    write_if_any(front, "headlines", announcement->headlines);
    if (announcement->headlines_quoted)
        tc_json_set_bool(front, "headlines_quoted", true);
    write_if_any(front, "advisories", announcement->advisories);
    cJSON *upgrade = tc_json_set(front, "upgrade", cJSON_CreateArray());
    for (guint i = 0; i < announcement->upgrade->len; i++)
        write_item(tc_json_append_object(upgrade), announcement->upgrade->pdata[i]);
}

TcAnnouncement *tc_announcement_from_front(const cJSON *front)
{
    TcAnnouncement *announcement = tc_announcement_new();
    announcement->version =
        g_strdup(tc_json_string(front, "version", tc_json_string(front, "tag", "")));
    announcement->package = g_strdup(tc_json_string(front, "package", NULL));
    announcement->pre_release = tc_json_bool(front, "pre_release");
    announcement->headlines_quoted = tc_json_bool(front, "headlines_quoted");
    g_ptr_array_extend_and_steal(announcement->headlines, tc_json_strings(front, "headlines"));
    g_ptr_array_extend_and_steal(announcement->advisories, tc_json_strings(front, "advisories"));
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, tc_json_get(front, "upgrade")) {
        TcKind kind = tc_kind_parse(tc_json_string(json, "kind", NULL));
        if (kind == TC_KIND_NONE)
            continue;
        TcUpgradeItem *item = tc_announcement_add(announcement, kind);
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
            G_STRUCT_MEMBER(char *, item, texts[i].offset) =
                g_strdup(tc_json_string(json, texts[i].key, NULL));
        g_ptr_array_extend_and_steal(item->notes, tc_json_strings(json, "notes"));
        g_ptr_array_extend_and_steal(item->advisories, tc_json_strings(json, "advisories"));
        item->is_warning = tc_json_bool(json, "warning");
    }
    return announcement;
}
