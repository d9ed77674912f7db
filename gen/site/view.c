#include "site/view.h"
#include "base/text.h"
#include "record/reference.h"
#include <string.h>

#define LONG_TITLE_CHARS 90

cJSON *tc_view_add(cJSON *view, const char *key, cJSON *value)
{
    cJSON_AddItemToObjectCS(view, key, value);
    return value;
}

void tc_view_text(cJSON *view, const char *key, const char *text)
{
    tc_view_add(view, key, text ? cJSON_CreateStringReference(text) : cJSON_CreateNull());
}

void tc_view_take(cJSON *view, const char *key, char *text)
{
    tc_view_add(view, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
    g_free(text);
}

void tc_view_number(cJSON *view, const char *key, double number)
{
    tc_view_add(view, key, cJSON_CreateNumber(number));
}

void tc_view_flag(cJSON *view, const char *key, bool flag)
{
    tc_view_add(view, key, cJSON_CreateBool(flag));
}

void tc_view_count(cJSON *view, const char *key, gint64 count)
{
    cJSON *value = tc_view_add(view, key, count > 0 ? cJSON_CreateObject() : cJSON_CreateNull());
    if (count <= 0)
        return;
    GString *text = g_string_new(NULL);
    int digits = 0;
    for (gint64 rest = count; rest > 0; rest /= 10, digits++) {
        if (digits > 0 && digits % 3 == 0)
            g_string_prepend_c(text, ',');
        g_string_prepend_c(text, (char)('0' + rest % 10));
    }
    tc_view_take(value, "text", g_string_free(text, FALSE));
    tc_view_flag(value, "one", count == 1);
    tc_view_number(value, "number", (double)count);
}

void tc_view_date(const TcSite *site, cJSON *view, const char *key, TcDay day)
{
    tc_view_add(view, key,
                day == TC_NO_DAY ? cJSON_CreateNull() : tc_templates_date(site->templates, day));
}

void tc_view_time(cJSON *view, const char *key, gint64 time_ms)
{
    cJSON *time = tc_view_add(view, key, cJSON_CreateObject());
    int seconds = (int)(time_ms / 1000);
    tc_view_number(time, "seconds", (double)time_ms / 1000);
    tc_view_number(time, "minutes", MAX(1, (seconds + 30) / 60));
    tc_view_take(time, "clock", g_strdup_printf("%d:%02d", seconds / 60, seconds % 60));
}

cJSON *tc_view_topic(const TcTopic *topic)
{
    return topic ? cJSON_CreateObjectReference(topic->view->child) : cJSON_CreateNull();
}

static const char *tag_of(const TcEntry *entry)
{
    return entry->type != TC_PAGE_RELEASE ? NULL : entry->tag ? entry->tag : entry->key;
}

static const char *title_of(const TcEntry *entry)
{
    return *entry->title ? entry->title : entry->key;
}

/* Episodes and reports name the project for feed readers, which its own site need not repeat. */
static char *headline_html(const TcSite *site, const TcEntry *entry)
{
    const char *title = title_of(entry);
    const char *project = site->publication->show.name;
    bool is_news = entry->type == TC_PAGE_EPISODE || entry->type == TC_PAGE_REPORT;
    const char *rest =
        is_news && project && g_str_has_prefix(title, project) ? title + strlen(project) : "";
    if (!g_str_has_prefix(rest, ": ") || !rest[2])
        return tc_title_html(title);
    char *html = tc_title_html(rest + 2);
    /* An episode's title goes on with someone's own words, and a report's with ours. */
    if (entry->type == TC_PAGE_REPORT)
        *html = g_ascii_toupper(*html);
    return html;
}

cJSON *tc_view_link(const TcSite *site, const TcPlace *place)
{
    if (!place)
        return cJSON_CreateNull();
    const TcEntry *entry = place->entry;
    cJSON *view = cJSON_CreateObject();
    tc_view_take(view, "href", tc_site_href("", place->path));
    tc_view_date(site, view, "date", entry->day);
    if (entry->type == TC_PAGE_COMMIT) {
        tc_view_take(view, "title_html", tc_title_html(title_of(entry)));
        tc_view_number(view, "part", entry->part);
        tc_view_take(view, "short_sha", g_strndup(entry->key, TC_SHORT_HASH_DIGITS));
    } else {
        tc_view_text(view, "tag", tag_of(entry));
    }
    return view;
}

void tc_target_depend_link(TcTarget *target, const TcPlace *place)
{
    const TcEntry *entry = place ? place->entry : NULL;
    tc_target_depend(target, place ? place->path : NULL);
    if (!entry)
        return;
    tc_target_depend_number(target, entry->day);
    tc_target_depend_number(target, entry->part);
    tc_target_depend(target, entry->type == TC_PAGE_COMMIT ? entry->title : tag_of(entry));
}

static void add_commit(const TcSite *site, cJSON *view, const TcPlace *place)
{
    const TcEntry *entry = place->entry;
    tc_view_add(view, "kind", tc_view_topic(place->kind));
    tc_view_add(view, "area", tc_view_topic(place->area));
    tc_view_flag(view, "area_repeats_kind",
                 place->area && place->kind && g_str_equal(place->area->name, place->kind->name));
    cJSON *authors = tc_view_add(view, "authors", cJSON_CreateArray());
    for (const char *const *name = entry->authors; *name; name++)
        if (**name)
            cJSON_AddItemToArray(authors, tc_view_topic(tc_index_author(site->index, *name)));
    tc_view_flag(view, "reverted", place->reverted);
    tc_view_number(view, "pr", entry->pr);
    tc_view_take(view, "short_sha", g_strndup(entry->key, TC_SHORT_HASH_DIGITS));
    tc_view_text(view, "sha", entry->key);
}

static void add_summary(const TcSite *site, cJSON *view, const TcEntry *entry)
{
    const TcRecording *recording = tc_site_recording(site, entry);
    tc_view_flag(view, "draft", entry->draft);
    tc_view_text(view, "tag", tag_of(entry));
    tc_view_count(view, "count", g_strv_length((char **)entry->commits));
    if (recording)
        tc_view_time(view, "duration", recording->duration_ms);
    else
        tc_view_text(view, "duration", NULL);
}

cJSON *tc_view_entry(const TcSite *site, const TcPlace *place)
{
    if (!place)
        return cJSON_CreateNull();
    const TcEntry *entry = place->entry;
    cJSON *view = cJSON_CreateObject();
    tc_view_take(view, "href", tc_site_href("", place->path));
    tc_view_take(view, "title_html", headline_html(site, entry));
    tc_view_take(view, "dek_html", tc_title_html(entry->dek));
    tc_view_flag(view, "dek_quoted", entry->dek_quoted);
    if (entry->type == TC_PAGE_COMMIT)
        add_commit(site, view, place);
    else
        add_summary(site, view, entry);
    tc_view_date(site, view, "date", entry->day);
    tc_view_flag(view, "long_title", g_utf8_strlen(entry->title, -1) > LONG_TITLE_CHARS);
    tc_view_take(view, "title", tc_title_plain(title_of(entry)));
    tc_view_take(view, "dek", tc_title_plain(entry->dek));
    return view;
}

cJSON *tc_view_entries(const TcSite *site, const GPtrArray *places, guint first, guint end)
{
    cJSON *list = cJSON_CreateArray();
    for (guint i = end; i-- > first;)
        cJSON_AddItemToArray(list, tc_view_entry(site, places->pdata[i]));
    return list;
}

cJSON *tc_view_newest(const TcSite *site, const GPtrArray *places, guint count)
{
    return tc_view_entries(site, places, places->len - MIN(count, places->len), places->len);
}

void tc_target_depend_places(TcTarget *target, const GPtrArray *places, guint first, guint end)
{
    for (guint i = first; i < end; i++)
        tc_target_depend_number(target, (gint64)((const TcPlace *)places->pdata[i])->digest);
}

cJSON *tc_view_stories(const TcSite *site, const TcPage *page)
{
    cJSON *stories = cJSON_CreateArray();
    g_autoptr(GPtrArray) shas = tc_json_strings(page->front, "stories");
    g_autoptr(GPtrArray) covered = tc_json_strings(page->front, "commits");
    for (guint i = 0; i < shas->len; i++) {
        /* Only what the page covers is in its fingerprint. */
        const TcPlace *place = tc_index_find(site->index, TC_PAGE_COMMIT, shas->pdata[i]);
        if (place && tc_strings_contain(covered, shas->pdata[i]))
            cJSON_AddItemToArray(stories, tc_view_entry(site, place));
    }
    return stories;
}

cJSON *tc_view_model(const TcPage *page)
{
    const cJSON *model = tc_json_get(page->front, "model");
    return tc_json_bool(model, "used") ? cJSON_Duplicate(model, true) : cJSON_CreateNull();
}

cJSON *tc_view_audio(const TcSite *site, const TcEntry *episode, const char *root)
{
    const TcRecording *recording = tc_site_recording(site, episode);
    if (!recording)
        return cJSON_CreateNull();
    cJSON *audio = cJSON_CreateObject();
    tc_view_take(audio, "mp3", tc_recording_url(recording, site->publication->config, root));
    tc_view_take(audio, "vtt", tc_recording_file_url(recording, root, TC_AUDIO_TRANSCRIPT));
    tc_view_number(audio, "bytes", (double)recording->bytes);
    tc_view_time(audio, "duration", recording->duration_ms);
    cJSON *chapters = tc_view_add(audio, "chapters", cJSON_CreateArray());
    for (guint i = 0; i < recording->chapters->len; i++) {
        const TcChapterTime *time = &g_array_index(recording->chapters, TcChapterTime, i);
        cJSON *chapter = tc_json_append_object(chapters);
        tc_view_take(chapter, "title_html", tc_title_html(time->title));
        tc_view_time(chapter, "start", time->start_ms);
    }
    return audio;
}
