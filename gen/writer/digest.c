#include "writer/digest.h"
#include "base/error.h"
#include "base/pattern.h"
#include "base/text.h"
#include "content/markdown.h"
#include "plan/report.h"
#include "writer/shipments.h"
#include "writer/stories.h"

enum {
    MAX_CHAT_BYTES = 1999,
    MAX_CHAT_STRING = 400,
    MAX_NOTICES = 10,
    MAX_STORIES = 5,
    FEW_STORIES = 2,
};

#define ZERO_WIDTH_SPACE "\u200b"

typedef struct {
    TcWriter *writer;
    TcDay since, until;
    const char *format;
    const TcEntry *entry; /* may be NULL */
    GPtrArray *stories, *releases;
} Digest;

const TcEntry *tc_digest_page(TcPublication *publication, TcDay since, TcDay until)
{
    if (publication->part.whole || publication->config->narrows)
        return NULL;
    return since == until
               ? tc_catalog_find(publication->catalog, TC_PAGE_EPISODE, tc_day_iso(since).text)
               : tc_catalog_find(publication->catalog, TC_PAGE_REPORT, tc_week_iso(since).text);
}

/* Slack has no escape for its marks, so a word like __init__ or *args is set as code. */
static char *quote_marks(const char *text)
{
    static GRegex *slot;
    const GRegex *marked = tc_pattern_once(
        &slot, "`[^`]*`(*SKIP)(*FAIL)|(?<![^\\s(\"])[_*~][^\\s`]*[^\\s`.,;:)\"]", G_REGEX_RAW);
    return g_regex_replace(marked, text, -1, 0, "`\\0`", 0, NULL);
}

static char *chat_text(const char *text, bool slack)
{
    g_autofree char *shortened = tc_text_shorten(text, MAX_CHAT_STRING);
    g_autofree char *quoted = slack ? quote_marks(shortened) : NULL;
    GString *safe = g_string_new(quoted ? quoted : shortened);
    g_string_replace(safe, "@", "@" ZERO_WIDTH_SPACE, 0);
    if (slack) {
        g_string_replace(safe, "&", "&amp;", 0);
        g_string_replace(safe, "<", "&lt;", 0);
        g_string_replace(safe, ">", "&gt;", 0);
    }
    return g_string_free(safe, false);
}

/* Leaves nothing in the view that could notify someone, whatever the template makes of it. */
static void make_inert(cJSON *view, bool slack)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_ptr_array_add(waiting, view);
    while (waiting->len > 0) {
        cJSON *parent = g_ptr_array_steal_index_fast(waiting, 0);
        cJSON *item = NULL;
        cJSON_ArrayForEach (item, parent) {
            if (!cJSON_IsString(item)) {
                g_ptr_array_add(waiting, item);
            } else if (g_strcmp0(item->string, "url") != 0) {
                g_autofree char *safe = chat_text(item->valuestring, slack);
                cJSON_SetValuestring(item, safe);
            }
        }
    }
}

static cJSON *view_of(const Digest *digest, TcDigestSize size, GError **error)
{
    TcWriter *writer = digest->writer;
    TcLinker linker = tc_writer_absolute_links(writer);
    if (!linker.site &&
        !tc_forge_home(
            tc_linker_home(&linker, ((const TcStory *)digest->stories->pdata[0])->sha).forge))
        linker.site = tc_publication_base_url(writer->publication);
    TcReportSource source = {
        .stories = digest->stories, .releases = digest->releases, .rules = writer->plan_rules};
    g_autoptr(cJSON) view = tc_digest_view(&source, size, &linker);
    tc_writer_add_days(writer, view, digest->since, digest->until);
    tc_json_set_string(view, "project", writer->publication->show.name);
    tc_json_set_string(view, "language", writer->publication->config->site.language);
    if (!tc_entry_is_listed(digest->entry))
        return tc_writer_add_line(writer, view, "title", "text/report-title.txt", error)
                   ? g_steal_pointer(&view)
                   : NULL;

    g_autofree char *path = tc_site_path(digest->entry->type, digest->entry->key);
    tc_json_set_string(view, "title", digest->entry->title);
    tc_json_take_string(view, "url", linker.site ? g_strconcat(linker.site, path, NULL) : NULL);
    return g_steal_pointer(&view);
}

static char *render_mail(const Digest *digest, GError **error)
{
    g_autoptr(cJSON) view = view_of(digest, (TcDigestSize){MAX_NOTICES, MAX_STORIES}, error);
    g_autofree char *markdown =
        view ? tc_writer_render(digest->writer, "text/digest.md", view, error) : NULL;
    if (!markdown)
        return NULL;
    g_autoptr(GString) html = g_string_new(NULL);
    tc_markdown_html(markdown, &(TcMarkdownOptions){.style = TC_MARKDOWN_PLAIN}, html);
    tc_json_set_string(view, "html", html->str);
    return tc_writer_render(digest->writer, "text/digest.html", view, error);
}

static char *slack_message(const char *text)
{
    g_autoptr(cJSON) message = cJSON_CreateObject();
    tc_json_set_string(message, "text", text);
    tc_json_set_bool(message, "unfurl_links", false);
    g_autofree char *json = tc_json_print(message);
    return g_strconcat(json, "\n", NULL);
}

static char *render_chat(const Digest *digest, TcDigestSize size, GError **error)
{
    bool slack = g_str_equal(digest->format, "slack");
    g_autoptr(cJSON) view = view_of(digest, size, error);
    if (!view)
        return NULL;
    make_inert(view, slack);
    const char *name = g_str_equal(digest->format, "md") ? "text/digest.md" : "text/digest.txt";
    g_autofree char *text =
        tc_writer_render(digest->writer, slack ? "text/digest-slack.txt" : name, view, error);
    return text && slack ? slack_message(text) : g_steal_pointer(&text);
}

/* Drops stories, and then notices, until it fits in a message. */
static char *fit_chat(const Digest *digest, GError **error)
{
    guint notices = MAX_NOTICES;
    guint stories = MAX_STORIES;
    for (;;) {
        char *text = render_chat(digest, (TcDigestSize){notices, stories}, error);
        if (!text || strlen(text) <= MAX_CHAT_BYTES || notices + stories == 0)
            return text;
        g_free(text);
        if (stories > FEW_STORIES || (notices <= 1 && stories > 0))
            stories--;
        else
            notices--;
    }
}

char *tc_writer_digest(TcWriter *writer, TcDay since, TcDay until, const char *format,
                       GError **error)
{
    const TcEntry *entry = tc_digest_page(writer->publication, since, until);
    g_autoptr(GArray) listed = tc_writer_listed(writer);
    g_autoptr(GPtrArray) hashes =
        entry ? g_ptr_array_new() : tc_listed_between(listed, since, until);
    TcCatalog *catalog = writer->publication->catalog;
    for (size_t i = 0; entry && entry->commits[i]; i++)
        if (tc_catalog_find(catalog, TC_PAGE_COMMIT, entry->commits[i]) &&
            tc_publication_may_tell(writer->publication, entry->commits[i]))
            g_ptr_array_add(hashes, (char *)entry->commits[i]);
    if (hashes->len == 0) {
        tc_fail(error, "there is no digest of %s: no commit landed then",
                (since == until ? tc_day_iso(since) : tc_week_iso(since)).text);
        return NULL;
    }

    g_autoptr(GPtrArray) stories = tc_writer_stories(writer, hashes, error);
    g_autoptr(GPtrArray) releases =
        stories ? tc_shipments_known(writer, since, until, error) : NULL;
    if (!releases)
        return NULL;
    Digest digest = {writer, since, until, format, entry, stories, releases};
    return g_str_equal(format, "html") ? render_mail(&digest, error) : fit_chat(&digest, error);
}
