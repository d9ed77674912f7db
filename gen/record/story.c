#include "record/story.h"
#include "base/path.h"
#include "base/text.h"
#include "record/facts.h"
#include "record/schema.h"
#include <math.h>
#include <string.h>

/* A string of a struct, and its key in JSON. A table of them ends with an empty row. */
typedef struct {
    const char *key;
    size_t offset;
} Field;

static const Field notice_fields[] = {
    {"change", offsetof(TcUpdateNotice, change)},
    {"what", offsetof(TcUpdateNotice, what)},
    {"name", offsetof(TcUpdateNotice, name)},
    {"before", offsetof(TcUpdateNotice, before)},
    {"after", offsetof(TcUpdateNotice, after)},
    {"note", offsetof(TcUpdateNotice, note)},
    {"breaks", offsetof(TcUpdateNotice, breaks)},
    {"package", offsetof(TcUpdateNotice, package)},
    {0},
};
static const Field link_fields[] = {
    {"sha", offsetof(TcStoryLink, sha)},
    {"title", offsetof(TcStoryLink, title)},
    {0},
};
static const Field front_fields[] = {
    {"title", offsetof(TcStory, title)},
    {"dek", offsetof(TcStory, dek)},
    {"sha", offsetof(TcStory, sha)},
    {"parent", offsetof(TcStory, parent)},
    {"area", offsetof(TcStory, area)},
    {"component", offsetof(TcStory, component)},
    {0},
};
static const Field title_fields[] = {
    {"scope", offsetof(TcStory, scope)},
    {"subject", offsetof(TcStory, subject)},
    {"deed", offsetof(TcStory, past_tense)},
    {0},
};
static const Field quote_fields[] = {
    {"gist", offsetof(TcStory, gist)},     {"gist_source", offsetof(TcStory, gist_source)},
    {"gain", offsetof(TcStory, gain)},     {"run_source", offsetof(TcStory, run_source)},
    {"why", offsetof(TcStory, why)},       {"reason", offsetof(TcStory, reason)},
    {"caveat", offsetof(TcStory, caveat)}, {"advisory", offsetof(TcStory, advisory)},
    {"series", offsetof(TcStory, series)}, {0},
};
static const Field file_quote_fields[] = {
    {"text", offsetof(TcFileQuote, text)},
    {"path", offsetof(TcFileQuote, path)},
    {"name", offsetof(TcFileQuote, name)},
    {0},
};
static const Field measure_fields[] = {
    {"row", offsetof(TcMeasure, row)},
    {"before", offsetof(TcMeasure, before)},
    {"after", offsetof(TcMeasure, after)},
    {0},
};
static const Field bump_fields[] = {
    {"name", offsetof(TcStory, bump.name)},
    {"from", offsetof(TcStory, bump.from)},
    {"to", offsetof(TcStory, bump.to)},
    {0},
};

static void free_fields(void *record, const Field *fields)
{
    for (; fields->key; fields++)
        g_free(G_STRUCT_MEMBER(char *, record, fields->offset));
}

static void write_fields(cJSON *object, const void *record, const Field *fields)
{
    for (; fields->key; fields++) {
        const char *text = G_STRUCT_MEMBER(char *, record, fields->offset);
        if (text)
            cJSON_AddStringToObject(object, fields->key, text);
    }
}

static void read_fields(const cJSON *object, void *record, const Field *fields)
{
    for (; fields->key; fields++) {
        char **slot = &G_STRUCT_MEMBER(char *, record, fields->offset);
        const char *text = tc_json_string(object, fields->key, NULL);
        if (!*slot && !tc_text_is_empty(text))
            *slot = g_strdup(text);
    }
}

static void free_notice(void *notice)
{
    free_fields(notice, notice_fields);
    g_free(notice);
}

static void free_link(void *link)
{
    free_fields(link, link_fields);
    g_free(link);
}

TcStory *tc_story_new(void)
{
    TcStory *story = g_new0(TcStory, 1);
    story->also_areas = g_ptr_array_new_with_free_func(g_free);
    story->paths = g_ptr_array_new_with_free_func(g_free);
    story->authors = g_ptr_array_new_with_free_func(g_free);
    story->newcomers = g_ptr_array_new_with_free_func(g_free);
    story->run = g_ptr_array_new_with_free_func(g_free);
    story->sequel = g_ptr_array_new_with_free_func(g_free);
    story->points = g_ptr_array_new_with_free_func(g_free);
    story->effects = g_ptr_array_new_with_free_func(g_free);
    story->new_symbols = g_ptr_array_new_with_free_func(g_free);
    story->notices = g_ptr_array_new_with_free_func(free_notice);
    story->interface = tc_interface_changes_new();
    story->symbols = g_ptr_array_new_with_free_func(g_free);
    story->unread = g_ptr_array_new_with_free_func(g_free);
    story->links = g_ptr_array_new_with_free_func(free_link);
    story->issues = g_array_new(FALSE, FALSE, sizeof(int));
    return story;
}

void tc_story_free(TcStory *story)
{
    if (!story)
        return;
    free_fields(story, front_fields);
    free_fields(story, title_fields);
    free_fields(story, quote_fields);
    free_fields(story, bump_fields);
    free_fields(&story->announcement, file_quote_fields);
    free_fields(&story->background, file_quote_fields);
    free_fields(&story->measure, measure_fields);
    g_array_unref(story->issues);
    g_ptr_array_unref(story->also_areas);
    g_ptr_array_unref(story->paths);
    g_ptr_array_unref(story->authors);
    g_ptr_array_unref(story->newcomers);
    g_ptr_array_unref(story->run);
    g_ptr_array_unref(story->sequel);
    g_ptr_array_unref(story->points);
    g_ptr_array_unref(story->effects);
    g_ptr_array_unref(story->new_symbols);
    g_ptr_array_unref(story->notices);
    g_ptr_array_unref(story->interface);
    g_ptr_array_unref(story->unread);
    g_ptr_array_unref(story->symbols);
    g_ptr_array_unref(story->links);
    g_free(story);
}

TcUpdateNotice *tc_story_add_notice(TcStory *story, const char *change)
{
    TcUpdateNotice *notice = g_new0(TcUpdateNotice, 1);
    notice->change = g_strdup(change);
    g_ptr_array_add(story->notices, notice);
    return notice;
}

TcStoryLink *tc_story_add_link(TcStory *story, TcRelation relation)
{
    TcStoryLink *link = g_new0(TcStoryLink, 1);
    link->relation = relation;
    g_ptr_array_add(story->links, link);
    return link;
}

TcStoryLink *tc_story_first_link(const TcStory *story, TcRelation relation)
{
    for (guint i = 0; i < story->links->len; i++) {
        TcStoryLink *link = story->links->pdata[i];
        if (link->relation == relation)
            return link;
    }
    return NULL;
}

bool tc_story_links_to(const TcStory *story, const TcStory *target, TcRelation relation)
{
    for (guint i = 0; i < story->links->len; i++) {
        const TcStoryLink *link = story->links->pdata[i];
        if (link->relation == relation && g_strcmp0(link->sha, target->sha) == 0)
            return true;
    }
    return false;
}

TcKind tc_story_stated_kind(const TcStory *story)
{
    return story->kind_is_guess ? TC_KIND_NONE : story->kind;
}

static void write_count(cJSON *object, const char *key, int count)
{
    tc_json_set(object, key, count == TC_UNKNOWN ? cJSON_CreateNull() : cJSON_CreateNumber(count));
}

static void write_if_set(cJSON *object, const char *key, bool flag)
{
    if (flag)
        cJSON_AddTrueToObject(object, key);
}

static void write_if_any(cJSON *object, const char *key, const GPtrArray *strings)
{
    if (strings->len > 0)
        tc_json_set_strings(object, key, strings);
}

static void write_if_nonzero(cJSON *object, const char *key, int number)
{
    if (number != 0)
        cJSON_AddNumberToObject(object, key, number);
}

static void write_hashes(cJSON *front, const TcStory *story, TcRelation relation)
{
    g_autoptr(GPtrArray) hashes = g_ptr_array_new();
    for (guint i = 0; i < story->links->len; i++) {
        const TcStoryLink *link = story->links->pdata[i];
        if (link->sha && link->relation == relation && !tc_strings_contain(hashes, link->sha))
            g_ptr_array_add(hashes, link->sha);
    }
    if (hashes->len > 0 || relation == TC_REVERTS)
        tc_json_set_strings(front, tc_relation_name(relation), hashes);
}

static void write_details(cJSON *details, const TcStory *story)
{
    write_fields(details, story, title_fields);
    if (story->kind_is_guess)
        tc_json_set_string(details, "guessed_kind", tc_kind_name(story->kind));
    write_fields(details, story, quote_fields);
    write_if_set(details, "dek_quoted", story->dek_quoted);
    write_if_set(details, "subject_opens_run", story->subject_opens_run);
    write_if_set(details, "housekeeping", story->housekeeping);
    write_if_set(details, "touches_source", story->touches_source);
    write_if_nonzero(details, "part_count", story->part_count);
    write_if_any(details, "run", story->run);
    write_if_any(details, "sequel", story->sequel);
    write_if_any(details, "points", story->points);
    write_if_any(details, "effects", story->effects);
    write_if_any(details, "newcomers", story->newcomers);
    write_if_any(details, "new_symbols", story->new_symbols);
    if (story->announcement.text)
        write_fields(cJSON_AddObjectToObject(details, "announcement"), &story->announcement,
                     file_quote_fields);
    if (story->background.text)
        write_fields(cJSON_AddObjectToObject(details, "background"), &story->background,
                     file_quote_fields);
    if (story->measure.row)
        write_fields(cJSON_AddObjectToObject(details, "measure"), &story->measure, measure_fields);
    if (story->issues->len > 0)
        tc_json_set(
            details, "issues",
            cJSON_CreateIntArray(&g_array_index(story->issues, int, 0), (int)story->issues->len));
    write_if_any(details, "symbols", story->symbols);
    if (story->bump.name)
        write_fields(cJSON_AddObjectToObject(details, "bump"), story, bump_fields);

    cJSON *notices = story->notices->len > 0 ? cJSON_AddArrayToObject(details, "notices") : NULL;
    for (guint i = 0; i < story->notices->len; i++) {
        const TcUpdateNotice *notice = story->notices->pdata[i];
        cJSON *item = tc_json_append_object(notices);
        write_fields(item, notice, notice_fields);
        write_if_set(item, "trunk_only", notice->trunk_only);
    }
    write_if_nonzero(details, "more_breaks", story->more_breaks);
    write_if_any(details, "unread", story->unread);

    cJSON *links = story->links->len > 0 ? cJSON_AddArrayToObject(details, "links") : NULL;
    for (guint i = 0; i < story->links->len; i++) {
        const TcStoryLink *link = story->links->pdata[i];
        cJSON *item = tc_json_append_object(links);
        tc_json_set_string(item, "relation", tc_relation_name(link->relation));
        write_fields(item, link, link_fields);
        write_if_nonzero(item, "pr", link->pr);
        if (link->day != TC_NO_DAY)
            tc_json_set_string(item, "day", tc_day_iso(link->day).text);
    }
}

/* Even an empty list is written, since a page without one has not had its code read. */
static cJSON *interface_of(const TcStory *story)
{
    cJSON *list = tc_interface_changes_to_json(story->interface), *change = NULL;
    cJSON_ArrayForEach (change, list) {
        for (cJSON *value = change->child, *next; value; value = next) {
            next = value->next;
            if (cJSON_IsNull(value) || cJSON_IsFalse(value))
                cJSON_Delete(cJSON_DetachItemViaPointer(change, value));
        }
    }
    return list;
}

cJSON *tc_story_to_front(const TcStory *story)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    cJSON *front = cJSON_CreateObject();
    tc_json_set_string(front, "type", "commit");
    write_fields(front, story, front_fields);
    if (story->kind != TC_KIND_NONE)
        tc_json_set_string(front, "kind", tc_kind_name(story->kind));
    if (!story->parent)
        cJSON_AddNullToObject(front, "parent");
    tc_json_set_string(front, "date", tc_time_rfc3339(story->time, utc).text);
    tc_json_set_string(front, "day", tc_day_iso(story->day).text);
    tc_json_set_strings(front, "authors", story->authors);
    tc_json_set_number(front, "score", round(story->score * 1000) / 1000);
    write_count(front, "pr", story->pr > 0 ? story->pr : TC_UNKNOWN);
    write_count(front, "files", story->files);
    write_count(front, "added", story->added);
    write_count(front, "deleted", story->deleted);
    write_if_any(front, "also_areas", story->also_areas);
    write_if_any(front, "paths", story->paths);
    write_if_set(front, "bot", story->bot);
    write_if_nonzero(front, "part", story->part);
    for (TcRelation relation = 0; relation < TC_RELATION_COUNT; relation++)
        write_hashes(front, story, relation);
    tc_json_set(front, "interface", interface_of(story));
    write_details(cJSON_AddObjectToObject(front, "story"), story);
    return front;
}

static int read_number(const cJSON *object, const char *key, int fallback)
{
    gint64 number = tc_json_int(object, key, fallback);
    return number >= 0 && number <= G_MAXINT ? (int)number : fallback;
}

static TcDay read_day(const cJSON *object)
{
    TcDay day = TC_NO_DAY;
    const char *text = tc_json_string(object, "day", NULL);
    return text && tc_day_parse(text, &day, NULL) ? day : TC_NO_DAY;
}

static void read_strings(const cJSON *object, const char *key, GPtrArray *strings)
{
    g_ptr_array_extend_and_steal(strings, tc_json_strings(object, key));
}

/* The list of hashes decides, since that is what a person corrects; `known` adds the details. */
static void read_links(TcStory *story, const cJSON *front, const cJSON *known, TcRelation relation)
{
    g_autoptr(GPtrArray) hashes = tc_json_strings(front, tc_relation_name(relation));
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, known) {
        const char *sha = tc_json_string(item, "sha", NULL);
        guint index = 0;
        if (!g_str_equal(tc_json_string(item, "relation", ""), tc_relation_name(relation)) ||
            (sha && !g_ptr_array_find_with_equal_func(hashes, sha, g_str_equal, &index)))
            continue;
        if (sha)
            g_ptr_array_remove_index(hashes, index);
        TcStoryLink *link = tc_story_add_link(story, relation);
        read_fields(item, link, link_fields);
        link->pr = read_number(item, "pr", 0);
        link->day = read_day(item);
    }
    for (guint i = 0; i < hashes->len; i++)
        tc_story_add_link(story, relation)->sha = g_strdup(hashes->pdata[i]);
}

static void read_details(TcStory *story, const cJSON *details)
{
    read_fields(details, story, title_fields);
    read_fields(details, story, quote_fields);
    read_fields(tc_json_get(details, "bump"), story, bump_fields);
    read_fields(tc_json_get(details, "announcement"), &story->announcement, file_quote_fields);
    read_fields(tc_json_get(details, "background"), &story->background, file_quote_fields);
    read_fields(tc_json_get(details, "measure"), &story->measure, measure_fields);
    story->subject_opens_run = tc_json_bool(details, "subject_opens_run");
    story->housekeeping = tc_json_bool(details, "housekeeping");
    story->touches_source = tc_json_bool(details, "touches_source");
    story->part_count = read_number(details, "part_count", 0);
    read_strings(details, "run", story->run);
    read_strings(details, "sequel", story->sequel);
    read_strings(details, "points", story->points);
    read_strings(details, "effects", story->effects);
    read_strings(details, "newcomers", story->newcomers);
    read_strings(details, "new_symbols", story->new_symbols);
    const char *quote = story->gist || !story->run->len ? story->gist : story->run->pdata[0];
    story->dek_quoted = quote && g_strcmp0(story->dek, quote) == 0;

    const cJSON *issues = tc_json_get(details, "issues");
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, issues)
        if (cJSON_IsNumber(item) && item->valueint > 0)
            g_array_append_val(story->issues, item->valueint);
    const cJSON *notices = tc_json_get(details, "notices");
    cJSON_ArrayForEach (item, notices) {
        const char *change = tc_json_string(item, "change", NULL);
        if (!change)
            continue;
        TcUpdateNotice *notice = tc_story_add_notice(story, change);
        read_fields(item, notice, notice_fields);
        notice->trunk_only = tc_json_bool(item, "trunk_only");
    }
    story->more_breaks = read_number(details, "more_breaks", 0);
    read_strings(details, "symbols", story->symbols);
    read_strings(details, "unread", story->unread);
}

static void follow_corrected_title(TcStory *story)
{
    if (!story->title)
        story->title = g_strdup("");
    g_autofree char *written = story->scope ? g_strconcat(story->scope, ": ", story->subject, NULL)
                                            : g_strdup(story->subject);
    if (story->subject && g_str_equal(written, story->title))
        return;
    story->subject_opens_run = false;
    g_clear_pointer(&story->scope, g_free);
    g_clear_pointer(&story->past_tense, g_free);
    g_free(story->subject);
    story->subject = g_strdup(story->title);
}

TcStory *tc_story_from_front(const cJSON *front)
{
    TcStory *story = tc_story_new();
    read_fields(front, story, front_fields);
    story->kind = tc_kind_parse(tc_json_string(front, "kind", NULL));
    story->kind_is_guess = tc_front_kind_is_guess(front);
    tc_time_parse(tc_json_string(front, "date", ""), &story->time);
    story->day = read_day(front);
    story->pr = read_number(front, "pr", 0);
    story->files = read_number(front, "files", TC_UNKNOWN);
    story->added = read_number(front, "added", TC_UNKNOWN);
    story->deleted = read_number(front, "deleted", TC_UNKNOWN);
    story->part = read_number(front, "part", 0);
    story->score = tc_json_number(front, "score", 0);
    story->bot = tc_json_bool(front, "bot");
    read_strings(front, "also_areas", story->also_areas);
    read_strings(front, "paths", story->paths);
    g_ptr_array_extend_and_steal(story->interface,
                                 tc_interface_changes_from_json(tc_json_get(front, "interface")));
    read_strings(front, "authors", story->authors);

    const cJSON *details = tc_json_get(front, "story");
    read_details(story, details);
    for (TcRelation relation = 0; relation < TC_RELATION_COUNT; relation++)
        read_links(story, front, tc_json_get(details, "links"), relation);
    follow_corrected_title(story);
    return story;
}

bool tc_story_scope_may_be_tool(const TcStory *story)
{
    const char *scope = story->scope ? story->scope : "";
    size_t length = strspn(scope, G_CSET_a_2_z);
    if (length == 0 || scope[length] != '-')
        return false;
    g_autofree char *word = g_strndup(scope, length);
    for (guint i = 0; i < story->paths->len; i++)
        if (strcasestr(story->paths->pdata[i], word))
            return false;
    return true;
}

bool tc_story_mends_named_document(const TcStory *story)
{
    if (!story->scope || strpbrk(story->scope, G_CSET_a_2_z) || story->paths->len != 1 ||
        story->added > story->deleted)
        return false;
    g_autofree char *stem = g_strconcat(story->scope, ".", NULL);
    return g_str_has_prefix(tc_path_name(story->paths->pdata[0]), stem);
}
