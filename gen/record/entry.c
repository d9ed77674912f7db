#include "record/entry.h"
#include "base/error.h"
#include "base/own_files.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/text.h"
#include "record/facts.h"
#include "record/reference.h"
#include "record/schema.h"
#include <stddef.h>
#include <string.h>

#define ENDING ".md"

static const struct {
    const char *name, *folder;
} types[] = {
    [TC_PAGE_COMMIT] = {"commit", "commits/"},
    [TC_PAGE_EPISODE] = {"episode", "episodes/"},
    [TC_PAGE_REPORT] = {"report", "reports/"},
    [TC_PAGE_RELEASE] = {"release", "releases/"},
    [TC_PAGE_PLAIN] = {"page", ""},
};

#define FIELD(name)                                                                                \
    {                                                                                              \
#name, offsetof(TcEntry, name)                                                             \
    }

/* The keys that pass from front matter, or its `story`, to an entry as they are. */
static const struct {
    const char *key;
    size_t offset;
} fields[] = {
    FIELD(title),
    FIELD(dek),
    FIELD(area),
    FIELD(component),
    FIELD(parent),
    FIELD(lead),
    FIELD(guid),
    FIELD(tag),
    FIELD(package),
    FIELD(series),
    FIELD(authors),
    FIELD(commits),
    FIELD(mentions),
    FIELD(hidden),
    FIELD(held),
    FIELD(identity),
    FIELD(reworded),
    FIELD(abridged),
    FIELD(twin),
    FIELD(draft),
    FIELD(dropped),
    FIELD(bot),
    FIELD(pr),
    FIELD(part),
    FIELD(score),
    FIELD(paths),
    FIELD(dek_quoted),
    FIELD(also_areas),
    FIELD(files),
    {"reverts", offsetof(TcEntry, links[TC_REVERTS])},
    {"relands", offsetof(TcEntry, links[TC_RELANDS])},
    {"fixes", offsetof(TcEntry, links[TC_FIXES])},
    {"follows", offsetof(TcEntry, links[TC_FOLLOWS])},
};

bool tc_entry_may_be_told(const TcEntry *entry)
{
    return !entry->hidden && !entry->dropped && !entry->held_back;
}

bool tc_entry_is_listed(const TcEntry *entry)
{
    return entry && tc_entry_may_be_told(entry) && !entry->barred &&
           !(entry->type == TC_PAGE_PLAIN && entry->draft);
}

char *tc_content_path(TcPageType type, const char *key, TcDay day)
{
    const char *mark = type == TC_PAGE_PLAIN ? "" : tc_reference_mark(key);
    if (*mark) {
        g_autofree char *name = tc_reference_name(key);
        g_autofree char *path = tc_content_path(type, name, day);
        return g_build_path("/", TC_REPOSITORIES_FOLDER, mark, path, NULL);
    }
    if (type != TC_PAGE_COMMIT)
        return g_strconcat(types[type].folder, key, ENDING, NULL);
    TcDateText date = tc_day_iso(day);
    return g_strconcat(types[type].folder, g_strdelimit(date.text, "-", '/'), "/", key, ENDING,
                       NULL);
}

const char *tc_page_ending(const char *path)
{
    static const char *const endings[] = {ENDING, ".markdown", ".mdown", ".mkd"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < G_N_ELEMENTS(endings); i++)
        if (g_ascii_strcasecmp(dot, endings[i]) == 0)
            return dot;
    return NULL;
}

char *tc_site_path(TcPageType type, const char *key)
{
    return type == TC_PAGE_PLAIN ? g_strconcat(key, ".html", NULL)
                                 : g_strconcat(types[type].name, "/", key, ".html", NULL);
}

char *tc_release_key(const char *tag)
{
    const size_t longest = 100;
    size_t length = strlen(tag);
    bool plain = strspn(tag, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-@+") == length &&
                 !tc_is_device_name(tag);
    return plain && g_ascii_isalnum(*tag) && length <= longest ? g_strdup(tag) : tc_text_slug(tag);
}

char *tc_release_spare_key(const char *tag)
{
    /* A slug that is not its text ends in that text's hash. */
    g_autofree char *marked = g_strconcat(tag, " ", NULL);
    return tc_text_slug(marked);
}

/* Whether trunkcast would give a page of this type this name. */
static bool is_generated_name(TcPageType type, const char *name)
{
    TcDay day = TC_NO_DAY;
    switch (type) {
    case TC_PAGE_COMMIT:
        return tc_is_whole_hash(name, strlen(name));
    case TC_PAGE_EPISODE:
        return tc_day_parse(name, &day, NULL) && g_str_equal(name, tc_day_iso(day).text);
    case TC_PAGE_REPORT:
        return tc_week_parse(name, &day, NULL) && g_str_equal(name, tc_week_iso(day).text);
    default:
        return false;
    }
}

static bool place(const char *path, const cJSON *front, cJSON *summary, GError **error)
{
    g_autofree char *stem = g_strndup(path, tc_page_ending(path) - path);
    const char *name = tc_path_name(stem);
    TcPageType type = TC_PAGE_COMMIT;
    static GRegex *slot;
    g_autofree char *mark = tc_pattern_capture(
        tc_pattern_once(&slot,
                        "^" TC_REPOSITORIES_FOLDER "/(" TC_MARK_PATTERN ")/(?:commits|releases)/",
                        G_REGEX_RAW),
        path, 1);
    const char *own_path = mark ? path + strlen(TC_REPOSITORIES_FOLDER "//") + strlen(mark) : path;
    while (!g_str_has_prefix(own_path, types[type].folder))
        type++;
    bool claims_type = g_ascii_strcasecmp(tc_json_string(front, "type", ""), types[type].name) == 0;
    bool has_name = type == TC_PAGE_RELEASE ? claims_type : is_generated_name(type, name);
    if (type != TC_PAGE_PLAIN && has_name && !claims_type)
        return tc_fail(
            error,
            "the front matter lacks \"type\": \"%s\"; mend it, or delete the file to have "
            "it written again",
            types[type].name);
    if (type != TC_PAGE_PLAIN && claims_type && !has_name)
        return tc_fail(error,
                       "this is no name for a page of type \"%s\"; if it is a copy, remove it",
                       types[type].name);
    type = claims_type ? type : TC_PAGE_PLAIN;
    tc_json_set_number(summary, "type", type);
    tc_json_set_string(summary, "path", path);
    tc_json_set_string(summary, "key", type == TC_PAGE_PLAIN ? stem : name);
    if (mark && type != TC_PAGE_PLAIN)
        tc_json_set_string(summary, "mark", mark);
    return true;
}

static void copy_fields(const cJSON *front, cJSON *summary)
{
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        const cJSON *value = tc_front_value(front, fields[i].key);
        if (value && (!cJSON_IsArray(value) || value->child))
            cJSON_AddItemToObjectCS(summary, fields[i].key, cJSON_Duplicate(value, true));
    }
}

static bool read_kind(const cJSON *front, cJSON *summary, GError **error)
{
    const char *name = tc_json_string(front, "kind", NULL);
    if (!name || tc_json_int(summary, "type", 0) == TC_PAGE_PLAIN)
        return true;
    if (tc_kind_parse(name) == TC_KIND_NONE) {
        g_autofree char *known = g_strjoinv(" ", (char **)tc_kind_names());
        return tc_fail(error, "\"%s\" is no kind; there are: %s", name, known);
    }
    tc_json_set_string(summary, "kind", name);
    if (tc_front_kind_is_guess(front))
        tc_json_set_bool(summary, "guess", true);
    return true;
}

static bool read_dates(const cJSON *front, cJSON *summary, GError **error)
{
    const char *date = tc_json_string(front, "date", NULL);
    const char *day_text = tc_json_string(front, "day", NULL);
    if (!date && tc_json_int(summary, "type", 0) == TC_PAGE_PLAIN)
        return true;
    gint64 time = 0;
    if (!date || !tc_time_parse(date, &time))
        return tc_fail(error, "\"date\" must be a time such as \"2026-03-03T09:00:00+00:00\"");
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    TcDay day = tc_day_of(time, utc);
    if (day_text && !tc_day_parse(day_text, &day, error))
        return false;
    tc_json_set_number(summary, "time", (double)time);
    tc_json_set_number(summary, "day", day);
    return true;
}

cJSON *tc_entry_summarize(const char *path, const TcPage *page, GError **error)
{
    g_autoptr(cJSON) summary = cJSON_CreateObject();
    if (!place(path, page->front, summary, error) || !tc_schema_check(page->front, error) ||
        !read_kind(page->front, summary, error) || !read_dates(page->front, summary, error))
        return NULL;
    copy_fields(page->front, summary);
    if (tc_front_lacks(page->front))
        tc_json_set_number(summary, "lacks", tc_front_lacks(page->front));
    g_autofree char *checksum = tc_page_checksum(page);
    tc_json_set_string(summary, "stamp", checksum);
    if (!g_str_equal(checksum, tc_json_string(page->front, "checksum", "")))
        tc_json_set_bool(summary, "edited", true);
    /* A dek that a person corrected is no longer the author's sentence. */
    const cJSON *quote = tc_front_value(page->front, "gist");
    quote = quote ? quote : cJSON_GetArrayItem(tc_front_value(page->front, "run"), 0);
    if (g_strcmp0(cJSON_GetStringValue(quote), tc_json_string(summary, "dek", "")) != 0)
        cJSON_DeleteItemFromObjectCaseSensitive(summary, "dek_quoted");
    if (tc_json_int(summary, "type", 0) == TC_PAGE_COMMIT && !tc_json_get(page->front, "interface"))
        tc_json_set_bool(summary, "lacks_interface", true);
    if (cJSON_IsObject(tc_json_get(page->front, "model")))
        tc_json_set_bool(summary, "retold", true);
    if (cJSON_GetArrayItem(tc_front_value(page->front, "notices"), 0))
        tc_json_set_bool(summary, "has_notices", true);
    return g_steal_pointer(&summary);
}

/* Copies `text` to `*room`, which it advances. */
static const char *keep(char **room, const char *text)
{
    char *copy = text ? *room : NULL;
    if (text)
        *room = stpcpy(copy, text) + 1;
    return copy;
}

static const char *keep_or_empty(char **room, const cJSON *summary, const char *key)
{
    const char *text = keep(room, tc_json_string(summary, key, NULL));
    return text ? text : "";
}

static const TcShape *field_shapes(void)
{
    static TcShape shapes[G_N_ELEMENTS(fields)];
    static gsize are_known;
    if (g_once_init_enter(&are_known)) {
        for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
            shapes[i] = tc_schema_shape(fields[i].key);
        g_once_init_leave(&are_known, true);
    }
    return shapes;
}

/* Adds up what the texts and lists among `values` take. */
static void measure(const cJSON *values, size_t *slots, size_t *bytes)
{
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, values) {
        *bytes += cJSON_IsString(value) ? strlen(value->valuestring) + 1 : 0;
        *slots += cJSON_IsArray(values) + cJSON_IsArray(value);
        measure(value, slots, bytes);
    }
}

static TcEntry *read_entry(const cJSON *summary)
{
    static const char *const empty[] = {NULL};
    const TcShape *shapes = field_shapes();
    size_t slot_count = 0, bytes = 0;
    measure(summary, &slot_count, &bytes);
    /* Its lists follow the entry in its block, and then its text. */
    TcEntry *entry = g_malloc0(sizeof *entry + slot_count * sizeof(char *) + bytes);
    const char **slot = (const char **)(entry + 1);
    char *room = (char *)(slot + slot_count);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        void *field = (char *)entry + fields[i].offset;
        const cJSON *value = tc_json_get(summary, fields[i].key);
        if (shapes[i] == TC_SHAPE_TEXT) {
            *(const char **)field = keep(&room, cJSON_GetStringValue(value));
        } else if (shapes[i] == TC_SHAPE_FLAG) {
            *(bool *)field = cJSON_IsTrue(value);
        } else if (shapes[i] == TC_SHAPE_LIST) {
            *(const char *const **)field = cJSON_IsArray(value) ? slot : empty;
            for (const cJSON *item = cJSON_IsArray(value) ? value->child : NULL; item;
                 item = item->next)
                *slot++ = keep(&room, cJSON_GetStringValue(item));
            slot += cJSON_IsArray(value);
        }
    }
    entry->type = (TcPageType)tc_json_int(summary, "type", TC_PAGE_PLAIN);
    entry->path = keep_or_empty(&room, summary, "path");
    entry->key = keep_or_empty(&room, summary, "key");
    entry->stamp = keep_or_empty(&room, summary, "stamp");
    entry->title = entry->title ? entry->title : "";
    entry->time = tc_json_int(summary, "time", 0);
    entry->day = (TcDay)tc_json_int(summary, "day", TC_NO_DAY);
    entry->score = tc_json_number(summary, "score", 0);
    entry->pr = (int)tc_json_int(summary, "pr", 0);
    entry->part = (int)tc_json_int(summary, "part", 0);
    entry->files = (int)tc_json_int(summary, "files", TC_UNKNOWN);
    entry->kind = tc_kind_parse(tc_json_string(summary, "kind", NULL));
    entry->kind_is_guess = tc_json_bool(summary, "guess");
    entry->lacks = (TcLacks)tc_json_int(summary, "lacks", 0);
    entry->abridged = (int)tc_json_int(summary, "abridged", 0);
    entry->edited = tc_json_bool(summary, "edited");
    entry->has_notices = tc_json_bool(summary, "has_notices");
    entry->lacks_interface = tc_json_bool(summary, "lacks_interface");
    entry->retold = tc_json_bool(summary, "retold");
    return entry;
}

TcEntry *tc_entry_new(const cJSON *summary)
{
    TcEntry *own = read_entry(summary);
    own->own = own;
    const char *mark = tc_json_string(summary, "mark", NULL);
    if (!mark)
        return own;
    g_autoptr(cJSON) referred = cJSON_Duplicate(summary, true);
    tc_front_refer(referred, mark);
    tc_json_take_string(referred, "key", tc_reference_new(own->key, mark));
    TcEntry *entry = read_entry(referred);
    entry->own = own;
    return entry;
}

void tc_entry_free(TcEntry *entry)
{
    if (entry->own != entry)
        g_free(entry->own);
    g_free(entry);
}
