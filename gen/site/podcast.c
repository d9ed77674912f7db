#include "site/podcast.h"
#include "base/fingerprint.h"
#include "base/jobs.h"
#include "base/text.h"
#include "cover/cover.h"
#include "site/podcast_notes.h"
#include <string.h>

#define FEED "podcast.xml"
/* PSP-1 allows 255 characters in a value, and 4,000 bytes in a description. */
#define MAX_VALUE_CHARS 255
#define MAX_DESCRIPTION_CHARS 1000
#define GUID_NAMESPACE "\xea\xd4\xc2\x36\xbf\x58\x58\xc6\xa2\xc6\xa6\xb2\x8d\x12\x8c\xb6"

static bool is_public(const char *url)
{
    static const char *const private_hosts =
        "^[^.:]*$|\\.(localhost|local|internal|lan|home\\.arpa)$|^(::1?|f[cde][0-9a-f]{2}:.*)$|"
        "^((0|10|127)\\.\\d+|192\\.168|169\\.254|172\\.(1[6-9]|2\\d|3[01]))\\.\\d+\\.\\d+$";
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_PARSE_RELAXED, NULL);
    const char *host = uri ? g_uri_get_host(uri) : NULL;
    return host && !g_regex_match_simple(private_hosts, host, G_REGEX_CASELESS, 0);
}

/* A version 5 UUID of the feed's address without its scheme, as the podcast namespace defines. */
static char *guid_of(const char *feed_url)
{
    guint8 hash[20];
    gsize size = sizeof hash;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(checksum, (const guchar *)GUID_NAMESPACE, sizeof GUID_NAMESPACE - 1);
    g_checksum_update(checksum, (const guchar *)strstr(feed_url, "://") + 3, -1);
    g_checksum_get_digest(checksum, hash, &size);
    hash[6] = (hash[6] & 0x0f) | 0x50;
    hash[8] = (hash[8] & 0x3f) | 0x80;
    GString *guid = g_string_new(NULL);
    for (int i = 0; i < 16; i++)
        g_string_append_printf(guid, "%s%02x", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "", hash[i]);
    return g_string_free(guid, FALSE);
}

/* A preview's address is shared by every show, so it must not name this one for good. */
bool tc_podcast_settle_guid(TcPublication *publication, GError **error)
{
    TcShow *show = &publication->show;
    g_autofree char *url = tc_site_href(tc_publication_base_url(publication), FEED);
    if (!publication->config->podcast.enabled || show->podcast_guid || !show->id || !is_public(url))
        return true;
    show->podcast_guid = guid_of(url);
    return tc_publication_save(publication, error);
}

static void set_text(cJSON *view, const char *key, const char *text, size_t max_chars)
{
    g_autofree char *squeezed = tc_text_squeeze(text ? text : "");
    tc_json_take_string(view, key, tc_text_shorten(squeezed, max_chars));
}

static bool describe_episode(const TcSite *site, TcTarget *target, const TcCard *card, cJSON *view,
                             GError **error)
{
    const TcEntry *episode = card->entry;
    const TcRecording *recording = card->recording;
    const char *root = site->url;
    g_autofree char *url = tc_site_url(site, card->mention.path);
    g_autofree char *title = tc_title_plain(episode->title);
    set_text(view, "title", *title ? title : episode->key, MAX_VALUE_CHARS);
    tc_json_set_string(view, "url", url);
    tc_json_set_string(view, "guid", episode->guid ? episode->guid : episode->key);
    tc_json_set_string(view, "date", tc_time_rfc2822(episode->time).text);
    tc_json_take_string(view, "audio", tc_card_mp3(card, root));
    tc_json_set_number(view, "bytes", (double)recording->bytes);
    gint64 seconds = (recording->duration_ms + 500) / 1000;
    tc_json_set_number(view, "seconds", (double)seconds);
    tc_json_take_string(view, "transcript",
                        tc_recording_file_url(recording, root, TC_AUDIO_TRANSCRIPT));
    tc_json_take_string(view, "chapters",
                        tc_recording_file_url(recording, root, TC_AUDIO_CHAPTERS));
    char *notes = tc_podcast_notes(site, target, card, url, error);
    tc_json_take_string(view, "notes", notes);
    return notes != NULL;
}

/* "News > Tech News" gives a category and its subcategory. */
static GStrv category_of(const TcConfig *config)
{
    GStrv parts = g_strsplit(config->podcast.category ? config->podcast.category : "", ">", 2);
    for (size_t i = 0; parts[i]; i++)
        g_strstrip(parts[i]);
    return parts;
}

static void describe_show(const TcPlanner *planner, const char *cover, cJSON *view)
{
    const TcSite *site = planner->site;
    const TcPublication *publication = planner->publication;
    const TcConfig *config = publication->config;
    const TcShow *show = &publication->show;
    g_auto(GStrv) category = category_of(config);
    set_text(view, "title", tc_podcast_title(publication), MAX_VALUE_CHARS);
    set_text(view, "author", tc_podcast_author(publication), MAX_VALUE_CHARS);
    set_text(view, "project", show->name ? show->name : tc_publication_title(publication),
             MAX_VALUE_CHARS);
    set_text(view, "description", config->site.description, MAX_DESCRIPTION_CHARS);
    tc_json_set_string(view, "url", tc_publication_base_url(publication));
    tc_json_take_string(view, "feed", tc_site_url(site, FEED));
    tc_json_take_string(view, "cover", tc_site_url(site, cover));
    tc_json_set_string(view, "guid", show->podcast_guid ? show->podcast_guid : show->id);
    tc_json_set_string(view, "language", config->site.language);
    tc_json_set_string(view, "email", config->podcast.email);
    tc_json_set_string(view, "category", category[0]);
    tc_json_set_string(view, "subcategory", category[0] ? category[1] : NULL);
    tc_json_set_string(view, "moved_to", config->podcast.moved_to);
    tc_json_set_bool(view, "weekly", config->podcast.every == TC_EVERY_WEEK);
}

static bool make_feed(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_autoptr(cJSON) view = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(view, "episodes");
    for (guint i = target->cards->len; i-- > 0;) {
        if (!describe_episode(site, target, target->cards->pdata[i], tc_json_append_object(items),
                              error))
            return false;
    }
    tc_json_set_string(view, "updated", tc_json_string(items->child, "date", NULL));
    return tc_view_fill(site, target, view, out, error);
}

static TcCover *open_cover(const TcPublication *publication, GError **error)
{
    return tc_cover_open(publication->config, tc_podcast_title(publication), error);
}

static bool make_cover(G_GNUC_UNUSED const TcSite *site, TcTarget *target, GString *out,
                       GError **error)
{
    /* It has two addresses, and the second finds it drawn. */
    static GMutex drawing;
    TC_HOLD(&drawing);
    g_autoptr(TcCover) cover = open_cover(target->source.data, error);
    g_autoptr(GBytes) picture = cover ? tc_cover_picture(cover, error) : NULL;
    if (picture)
        g_string_append_len(out, g_bytes_get_data(picture, NULL),
                            (gssize)g_bytes_get_size(picture));
    return picture != NULL;
}

/* Returns the target's copy of `path`. */
static const char *plan_cover(const TcPlanner *planner, const TcCover *cover, const char *path)
{
    TcTarget *target = tc_output_plan(planner->output, path, make_cover, NULL);
    target->source.data = planner->publication;
    target->source.digest = tc_fingerprint_text(0, cover->stamp);
    return target->path;
}

bool tc_podcast_plan(const TcPlanner *planner, TcPodcastSummary *summary, GError **error)
{
    if (!planner->publication->config->podcast.enabled)
        return true;
    g_autoptr(TcCover) cover = open_cover(planner->publication, error);
    if (!cover)
        return false;
    /* Apps keep a picture for as long as its address is the same. */
    g_autofree char *stamped =
        g_strdup_printf("cover-%.8s%s", cover->stamp, strrchr(cover->path, '.'));
    plan_cover(planner, cover, cover->path);
    const char *address = plan_cover(planner, cover, stamped);

    TcTarget *feed = tc_output_plan(planner->output, FEED, make_feed, "feeds/" FEED);
    feed->entrance = true;
    describe_show(planner, address, tc_target_view(feed));
    const GPtrArray *episodes = planner->index->all[TC_PAGE_EPISODE]->cards;
    for (guint i = 0; i < episodes->len; i++) {
        const TcCard *episode = episodes->pdata[i];
        if (!episode->entry->draft && episode->recording)
            tc_target_give(feed, episodes, i, i + 1);
    }
    *summary = (TcPodcastSummary){cover->path, feed->cards->len};
    return true;
}

static bool is_apple_category(const char *name)
{
    static const char *const categories =
        "Arts|Business|Comedy|Education|Fiction|Government|Health & Fitness|History|Kids & Family|"
        "Leisure|Music|News|Religion & Spirituality|Science|Society & Culture|Sports|Technology|"
        "True Crime|TV & Film";
    g_auto(GStrv) names = g_strsplit(categories, "|", -1);
    return g_strv_contains((const char *const *)names, name);
}

static void check_address(GPtrArray *refusals, const char *url, const char *setting)
{
    if (url && !is_public(url))
        g_ptr_array_add(refusals, g_strdup_printf("%s is not a public address; set %s to where it "
                                                  "will be served.",
                                                  url, setting));
}

GPtrArray *tc_podcast_refusals(const TcPublication *publication, size_t episodes)
{
    const TcConfig *config = publication->config;
    GPtrArray *refusals = g_ptr_array_new_with_free_func(g_free);
    if (!config->podcast.enabled)
        return refusals;
    check_address(refusals, tc_publication_base_url(publication), "[site] base_url");
    check_address(refusals, config->podcast.audio_url, "[podcast] audio_url");
    if (episodes == 0)
        g_ptr_array_add(refusals, g_strdup("The feed has no episode; one enters it when its day is "
                                           "over and it has audio."));
    if (!config->podcast.email)
        g_ptr_array_add(refusals, g_strdup("The feed names no owner, whom Spotify and others mail "
                                           "to confirm a listing; set [podcast] email."));
    g_auto(GStrv) category = category_of(config);
    if (category[0] && !is_apple_category(category[0]))
        g_ptr_array_add(refusals, g_strdup_printf("Apple has no category \"%s\"; set [podcast] "
                                                  "category to one of its own, such as Technology.",
                                                  category[0]));
    g_autoptr(TcCover) cover = open_cover(publication, NULL);
    for (guint i = 0; cover && i < cover->faults->len; i++)
        g_ptr_array_add(refusals, g_strdup_printf("The cover %s %s.", config->podcast.cover,
                                                  (const char *)cover->faults->pdata[i]));
    return refusals;
}
