#include "plan/shipped.h"
#include "base/forge.h"
#include "base/text.h"
#include "base/version.h"
#include "english/phrases.h"
#include "plan/passage.h"
#include "record/entry.h"

/* Past the first few releases, each is only named. */
enum {
    MAX_IN_FULL = 3,
    MAX_HEADLINES = 4,
    MAX_WORDS = 80,
    MAX_SPOKEN_ADVISORIES = 2,
    MAX_NAMED_BREAKS = 3
};

TcShipped *tc_shipped_new(const cJSON *front, const char *mark, TcHome home, const char *key)
{
    TcShipped *shipped = g_new(TcShipped, 1);
    *shipped = (TcShipped){
        .tag = tc_reference_new(tc_json_string(front, "tag", ""), mark),
        .home = home,
        .key = tc_reference_name(key),
        .is_first = cJSON_IsNull(cJSON_GetObjectItemCaseSensitive(front, "previous")),
        .commits = tc_json_strings(front, "commits"),
        .best = tc_json_strings(front, "stories"),
        .announcement = tc_announcement_from_front(front),
    };
    tc_day_parse(tc_json_string(front, "day", ""), &shipped->day, NULL);
    return shipped;
}

void tc_shipped_free(TcShipped *shipped)
{
    g_free(shipped->tag);
    g_free(shipped->key);
    g_ptr_array_unref(shipped->best);
    g_ptr_array_unref(shipped->commits);
    tc_announcement_free(shipped->announcement);
    g_free(shipped);
}

static char *address_of(const TcShipped *shipped, const TcLinker *linker)
{
    g_autofree char *tag = tc_reference_name(shipped->tag);
    if (!linker->site || !shipped->key)
        return tc_forge_link(tc_linker_home(linker, shipped->tag).forge, TC_FORGE_TAG, tag);
    g_autofree char *key = tc_reference_new(
        shipped->key, linker->mark ? linker->mark : tc_reference_mark(shipped->tag));
    g_autofree char *path = tc_site_path(TC_PAGE_RELEASE, key);
    g_autofree char *escaped = g_uri_escape_string(path, "/", false);
    return g_strconcat(linker->site, escaped, NULL);
}

static void add_name(cJSON *view, const TcShipped *shipped)
{
    g_autofree char *tag = tc_reference_name(shipped->tag);
    g_autoptr(TcVersion) version = tc_version_parse(tag);
    tc_view_set_home(view, shipped->home);
    tc_json_set_string(view, "tag", tag);
    tc_json_set_string(view, "version", version ? version->label : tag);
    tc_json_set_string(view, "package", shipped->announcement->package);
    tc_json_set_bool(view, "pre_release", version && version->pre_release);
}

static bool is_told(const GPtrArray *told, const char *title)
{
    for (guint i = 0; told && i < told->len; i++)
        if (g_strcmp0(((const TcStory *)told->pdata[i])->title, title) == 0)
            return true;
    return false;
}

/* A project's notes may spell a title otherwise, and add its number. */
static bool is_given(const GPtrArray *given, const char *text)
{
    for (guint i = 0; i < given->len; i++) {
        size_t length = strlen(given->pdata[i]);
        if (g_ascii_strncasecmp(text, given->pdata[i], length) == 0 &&
            (!text[length] || g_str_has_prefix(text + length, " (")))
            return true;
    }
    return false;
}

static void add_warnings(cJSON *view, const TcShipped *shipped, const GPtrArray *told,
                         GPtrArray *given)
{
    const TcAnnouncement *announcement = shipped->announcement;
    const GPtrArray *ids = announcement->advisories;
    tc_view_set_count(view, "advisories", ids->len);
    if (ids->len)
        tc_json_set_strings(tc_json_get(view, "advisories"), "ids",
                            !told || ids->len <= MAX_SPOKEN_ADVISORIES ? ids : NULL);
    guint entries = 0, changes = 0;
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    for (guint i = 0; !shipped->is_first && i < announcement->upgrade->len; i++) {
        const TcUpgradeItem *item = announcement->upgrade->pdata[i];
        if (item->kind != TC_KIND_BREAKING)
            continue;
        *(item->title ? &entries : &changes) += 1;
        if (!item->title || titles->len == MAX_NAMED_BREAKS || is_given(given, item->title) ||
            (told && (!tc_is_speakable(item->title) || is_told(told, item->title))))
            continue;
        g_ptr_array_add(titles, item->title);
        if (told)
            g_ptr_array_add(given, item->title);
    }
    /* As its page counts: an entry holds its changes of the interface. */
    guint breaks = entries ? entries : changes;
    tc_view_set_count(view, "breaks", breaks);
    /* A reader is better sent to the page than given a few of many. */
    if (!told && (titles->len < breaks || announcement->headlines_quoted))
        g_ptr_array_set_size(titles, 0);
    if (breaks)
        tc_json_set_strings(tc_json_get(view, "breaks"), "titles", titles);
}

/* A title's prefix is no part of what can be said. */
static void add_parts(cJSON *item, const char *title)
{
    size_t length = strcspn(title, " :`");
    bool is_scoped = length && g_str_has_prefix(title + length, ": ");
    tc_json_take_string(item, "scope", is_scoped ? g_strndup(title, length) : NULL);
    tc_json_set_string(item, "subject", is_scoped ? title + length + 2 : title);
}

static void add_headlines(cJSON *view, const GPtrArray *headlines, const GPtrArray *told,
                          GPtrArray *given)
{
    cJSON *list = cJSON_AddArrayToObject(view, "headlines");
    size_t words = 0;
    for (guint i = 0; headlines && i < headlines->len; i++) {
        char *text = headlines->pdata[i];
        size_t length = tc_text_count_words(text);
        if (!is_told(told, text) && cJSON_GetArraySize(list) < MAX_HEADLINES &&
            words + length <= MAX_WORDS && !is_given(given, text) &&
            (!told || tc_is_speakable(text))) {
            words += length;
            cJSON *item = tc_json_append_object(list);
            tc_json_set_string(item, "text", text);
            add_parts(item, text);
            tc_json_set_bool(item, "stop", tc_ends_with_any(text, ".!?…"));
        }
        g_ptr_array_add(given, text);
    }
}

cJSON *tc_shipped_view(const GPtrArray *releases, const TcLinker *linker, const GPtrArray *told)
{
    cJSON *list = cJSON_CreateArray();
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    for (guint i = 0; releases && i < releases->len; i++) {
        const TcShipped *shipped = releases->pdata[i];
        const TcAnnouncement *announcement = shipped->announcement;
        cJSON *view = tc_json_append_object(list);
        add_name(view, shipped);
        tc_json_take_string(view, "url", address_of(shipped, linker));
        tc_view_set_count(view, "size", shipped->commits->len);
        add_warnings(view, shipped, told, given);
        tc_json_set_bool(view, "quoted", announcement->headlines_quoted);
        add_headlines(view, i < MAX_IN_FULL ? announcement->headlines : NULL, told, given);
    }
    return list;
}

/* The commits of which a page tells by announcing the release, or NULL. The project's own words, a
 * break and an advisory may be about any. */
static const GPtrArray *told_of(const TcShipped *shipped, bool is_in_full)
{
    const TcAnnouncement *announcement = shipped->announcement;
    bool has_headlines = is_in_full && announcement->headlines->len > 0;
    if (announcement->advisories->len > 0 || announcement->upgrade->len > 0 ||
        (has_headlines && announcement->headlines_quoted))
        return shipped->commits;
    return has_headlines ? shipped->best : NULL;
}

void tc_shipped_add_mentions(const GPtrArray *releases, GPtrArray *mentions)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < mentions->len; i++)
        g_hash_table_add(known, mentions->pdata[i]);
    for (guint i = 0; releases && i < releases->len; i++) {
        const GPtrArray *hashes = told_of(releases->pdata[i], i < MAX_IN_FULL);
        for (guint j = 0; hashes && j < hashes->len; j++)
            if (g_hash_table_add(known, hashes->pdata[j]))
                g_ptr_array_add(mentions, hashes->pdata[j]);
    }
}
