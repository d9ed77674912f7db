#include "site/view.h"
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

cJSON *tc_view_label(const TcLabel *label)
{
    return label ? cJSON_CreateObjectReference(label->view->child) : cJSON_CreateNull();
}

/* Episodes and reports name the project for feed readers, which its own site need not repeat. */
static char *headline_html(const TcSite *site, const TcCard *card)
{
    const TcEntry *entry = card->entry;
    const char *title = tc_card_title(card);
    const char *project = site->project;
    bool is_news = entry->type == TC_PAGE_EPISODE || entry->type == TC_PAGE_REPORT;
    const char *rest =
        is_news && project && g_str_has_prefix(title, project) ? title + strlen(project) : "";
    if (!g_str_has_prefix(rest, ": ") || !rest[2])
        return tc_title_html(title);
    char *html = tc_title_html(rest + 2);
    /* A plain word, and no scope or name from the code. */
    if (html[strspn(html, G_CSET_a_2_z)] == ' ')
        *html = g_ascii_toupper(*html);
    return html;
}

static cJSON *mention_view(const TcSite *site, const TcMention *mention)
{
    if (!mention)
        return cJSON_CreateNull();
    cJSON *view = cJSON_CreateObject();
    tc_view_take(view, "href", tc_site_href("", mention->path));
    tc_view_date(site, view, "date", mention->day);
    if (mention->sha) {
        tc_view_take(view, "title_html", tc_title_html(mention->title));
        tc_view_number(view, "part", mention->part);
        tc_view_take(view, "short_sha", g_strndup(mention->sha, TC_SHORT_HASH_DIGITS));
    } else {
        tc_view_text(view, "tag", mention->tag);
    }
    return view;
}

static void add_commit(cJSON *view, const TcCard *card)
{
    const TcEntry *entry = card->entry;
    tc_view_add(view, "kind", tc_view_label(card->kind));
    tc_view_add(view, "area", tc_view_label(card->area));
    tc_view_flag(view, "area_repeats_kind",
                 card->area && card->kind && g_str_equal(card->area->name, card->kind->name));
    cJSON *authors = tc_view_add(view, "authors", cJSON_CreateArray());
    for (const TcLabel **author = card->authors; *author; author++)
        cJSON_AddItemToArray(authors, tc_view_label(*author));
    tc_view_flag(view, "reverted", card->fate == TC_REVERTED);
    tc_view_flag(view, "partly_reverted", card->fate == TC_PARTLY_REVERTED);
    tc_view_flag(view, "kind_is_guess", entry->kind_is_guess);
    tc_view_number(view, "pr", entry->pr);
    tc_view_take(view, "short_sha", g_strndup(entry->key, TC_SHORT_HASH_DIGITS));
    tc_view_text(view, "sha", entry->own->key);
}

static void add_summary(cJSON *view, const TcCard *card)
{
    const TcEntry *entry = card->entry;
    const TcRecording *recording = card->recording;
    tc_view_flag(view, "draft", entry->draft);
    tc_view_text(view, "tag", card->mention.tag);
    tc_view_text(view, "package", entry->package);
    tc_view_take(view, "upgrade_href", card->mention.tag ? tc_card_upgrade_href(card) : NULL);
    tc_view_count(view, "count", g_strv_length((char **)entry->commits));
    if (recording)
        tc_view_time(view, "duration", recording->duration_ms);
    else
        tc_view_text(view, "duration", NULL);
}

cJSON *tc_view_entry(const TcSite *site, const TcCard *card)
{
    if (!card)
        return cJSON_CreateNull();
    const TcEntry *entry = card->entry;
    cJSON *view = cJSON_CreateObject();
    tc_view_take(view, "href", tc_site_href("", card->mention.path));
    tc_view_take(view, "title_html", headline_html(site, card));
    tc_view_take(view, "dek_html", tc_title_html(entry->dek));
    tc_view_flag(view, "dek_quoted", entry->dek_quoted);
    tc_view_add(view, "repo", tc_view_label(card->repo));
    tc_view_text(view, "pr_sign", tc_forge_pull_sign(tc_site_forge(site, entry->key)));
    tc_view_flag(view, "dek_adds", tc_card_dek_adds(card));
    if (entry->type == TC_PAGE_COMMIT)
        add_commit(view, card);
    else
        add_summary(view, card);
    tc_view_date(site, view, "date", entry->day);
    tc_view_flag(view, "long_title", g_utf8_strlen(entry->title, -1) > LONG_TITLE_CHARS);
    tc_view_take(view, "title", tc_title_plain(tc_card_title(card)));
    tc_view_take(view, "dek", tc_title_plain(entry->dek));
    return view;
}

cJSON *tc_view_entries(const TcSite *site, const GPtrArray *cards, guint first, guint end)
{
    cJSON *list = cJSON_CreateArray();
    for (guint i = end; i-- > first;)
        cJSON_AddItemToArray(list, tc_view_entry(site, cards->pdata[i]));
    return list;
}

cJSON *tc_view_newest(const TcSite *site, const GPtrArray *cards, guint count)
{
    return tc_view_entries(site, cards, cards->len - MIN(count, cards->len), cards->len);
}

cJSON *tc_view_stories(const TcSite *site, const TcPage *page, const GPtrArray *cards)
{
    cJSON *stories = cJSON_CreateArray();
    g_autoptr(GPtrArray) shas = tc_json_strings(page->front, "stories");
    for (guint i = 0; i < shas->len; i++) {
        guint at = 0;
        while (at < cards->len && !g_str_equal(tc_cards_at(cards, at)->entry->key, shas->pdata[i]))
            at++;
        if (at < cards->len)
            cJSON_AddItemToArray(stories, tc_view_entry(site, cards->pdata[at]));
    }
    return stories;
}

cJSON *tc_view_model(const TcPage *page)
{
    const cJSON *model = tc_json_get(page->front, "model");
    return tc_json_bool(model, "used") ? cJSON_Duplicate(model, true) : cJSON_CreateNull();
}

cJSON *tc_view_audio(const TcCard *episode, const char *root)
{
    const TcRecording *recording = episode->recording;
    if (!recording)
        return cJSON_CreateNull();
    cJSON *audio = cJSON_CreateObject();
    tc_view_take(audio, "mp3", tc_card_mp3(episode, root));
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

static void add_given(const TcSite *site, const TcTarget *target, cJSON *view)
{
    for (cJSON *value = target->view ? target->view->child : NULL; value; value = value->next)
        cJSON_AddItemReferenceToObject(view, value->string, value);
    for (guint i = 0; target->pointers && i < target->pointers->len; i++) {
        const TcPointer *pointer = &g_array_index(target->pointers, TcPointer, i);
        cJSON *link = mention_view(site, pointer->mention);
        if (!pointer->in_list) {
            tc_view_add(view, pointer->key, link);
            continue;
        }
        cJSON *list = tc_json_get(view, pointer->key);
        tc_view_flag(link, "current", g_str_equal(pointer->mention->path, target->path));
        cJSON_AddItemToArray(list ? list : tc_view_add(view, pointer->key, cJSON_CreateArray()),
                             link);
    }
}

bool tc_view_fill(const TcSite *site, const TcTarget *target, cJSON *view, GString *out,
                  GError **error)
{
    add_given(site, target, view);
    return tc_templates_render(site->templates, target->template, view, site->globals, out, error);
}

bool tc_view_render(const TcSite *site, const TcTarget *target, cJSON *view, GString *out,
                    GError **error)
{
    add_given(site, target, view);
    if (!tc_json_get(view, "root"))
        tc_view_take(view, "root", tc_site_root(target->path));
    /* Mustache has no way to ask of a list whether it is empty without going through it. */
    cJSON *has = cJSON_CreateObject();
    for (const cJSON *value = view->child; value; value = value->next)
        if (cJSON_IsArray(value) && value->child)
            tc_view_flag(has, value->string, true);
    tc_view_add(view, "has", has);
    bool is_front = g_str_equal(target->path, TC_FRONT_PAGE);
    bool is_public = site->is_public && !target->unlisted;
    tc_view_take(view, "url", is_public ? tc_site_url(site, is_front ? "" : target->path) : NULL);
    tc_view_flag(view, "unlisted", target->unlisted);
    tc_view_flag(tc_view_add(view, "is", cJSON_CreateObject()), target->template, true);
    g_autofree char *template = g_strconcat("html/", target->template, ".html", NULL);
    return tc_templates_render(site->templates, template, view, site->globals, out, error);
}

bool tc_make_file(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_autoptr(cJSON) view = cJSON_CreateObject();
    return tc_view_fill(site, target, view, out, error);
}

bool tc_make_page(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_autoptr(cJSON) view = cJSON_CreateObject();
    return tc_view_render(site, target, view, out, error);
}
