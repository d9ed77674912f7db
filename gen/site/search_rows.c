#include "site/search_rows.h"
#include "base/escape.h"
#include "base/pattern.h"
#include "record/announcement.h"
#include "record/declared.h"
#include "record/reference.h"
#include "record/schema.h"
#include <string.h>

/* A commit that renames half the project must not weigh on every search. */
#define MAX_WORDS 200
#define MAX_SUBJECT_BYTES 300

/* What a row is found by beside its title, dek, authors and paths. Each word is in it once. */
typedef struct {
    GString *lines;
    GHashTable *seen;
} Words;

static Words new_words(void)
{
    return (Words){g_string_new(NULL),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

static void clear_words(Words *words)
{
    g_string_free(words->lines, TRUE);
    g_hash_table_unref(words->seen);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, clear_words)

static void add_word(Words *words, const char *word)
{
    if (!word || !*word || g_hash_table_size(words->seen) == MAX_WORDS ||
        !g_hash_table_add(words->seen, g_strdup(word)))
        return;
    g_string_append(g_string_append(words->lines, words->lines->len > 0 ? "\n" : ""), word);
}

/* A list's texts, or the `name` of each of its objects. */
static void add_names(Words *words, const cJSON *list)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list)
        add_word(words, tc_json_string(item, "name", cJSON_GetStringValue(item)));
}

/* The numbers of issues and pull requests, and the names of advisories. */
static void add_references(Words *words, const char *text, size_t length)
{
    static GRegex *slot;
    const GRegex *pattern =
        tc_pattern_once(&slot,
                        "(?:(?<!&)#|/issues/|/pulls?/|/merge_requests/)(\\d{1,9})\\b|"
                        "(?i:" TC_ADVISORY_PATTERN ")",
                        G_REGEX_RAW | G_REGEX_OPTIMIZE);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(pattern, text, (gssize)length, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *number = g_match_info_fetch(match, 1);
        g_autofree char *word =
            number && *number ? g_strconcat("#", number, NULL) : g_match_info_fetch(match, 0);
        add_word(words, word);
    }
}

/* A hunk's "#123" is a colour, so hunks are passed over. */
static void add_body_references(Words *words, const char *body)
{
    for (const char *hunk; (hunk = strstr(body, "```diff\n"));) {
        add_references(words, body, (size_t)(hunk - body));
        body = strstr(hunk, "\n```");
        if (!body)
            return;
    }
    add_references(words, body, strlen(body));
}

/* The first line of the Full Message, where the title does not have it as git prints it. */
static void add_subject(Words *words, const char *title, const char *body)
{
    const char *fold = strstr(body, "\n---\n\n## ");
    const char *fence = fold ? strstr(fold, "```text\n") : NULL;
    if (!fence)
        return;
    const char *line = strchr(fence, '\n') + 1;
    g_autofree char *subject =
        g_utf8_make_valid(line, (gssize)MIN(strcspn(line, "\n"), MAX_SUBJECT_BYTES));
    if (g_ascii_strcasecmp(subject, title) != 0)
        add_word(words, subject);
}

static void append_text(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    tc_escape_json(out, text ? text : "");
    g_string_append(out, "\",");
}

static void append_lines(GString *out, const char *const *texts)
{
    g_autofree char *joined = g_strjoinv("\n", (char **)texts);
    append_text(out, joined);
}

/* A key of the object that ends a row. */
static void append_extra(GString *out, const char *key, const char *text)
{
    if (text && *text) {
        g_string_append_printf(out, "\"%s\":", key);
        append_text(out, text);
    }
}

static void append_labels(GString *out, const TcLabel *const *labels, bool by_id)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; *labels; labels++)
        g_strv_builder_add(builder, by_id ? (*labels)->id : (*labels)->name);
    g_auto(GStrv) texts = g_strv_builder_end(builder);
    append_lines(out, (const char *const *)texts);
}

static void describe_commit(GString *out, const TcCard *card, const TcPage *page, Words *words)
{
    const TcEntry *entry = card->entry;
    add_subject(words, entry->title, page->body);
    if (!entry->dek_quoted)
        add_word(words,
                 cJSON_GetStringValue(cJSON_GetArrayItem(tc_front_value(page->front, "run"), 0)));
    add_body_references(words, page->body);
    static const char *const named[] = {"notices", "new_symbols", "symbols", "interface"};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        add_names(words, tc_front_value(page->front, named[i]));

    g_auto(Words) added = new_words();
    const cJSON *change = NULL;
    cJSON_ArrayForEach (change, tc_front_value(page->front, "interface")) {
        if (g_str_equal(tc_json_string(change, "change", ""), "added"))
            add_word(&added, tc_json_string(change, "name", NULL));
    }
    append_extra(out, "adds", added.lines->str);
    if (*card->other_areas)
        append_labels(g_string_append(out, "\"areas\":"), card->other_areas, true);
    if (entry->files > (int)g_strv_length((char **)entry->paths))
        g_string_append(out, "\"cut\":1,");
    if (tc_card_is_warning(card))
        g_string_append(out, "\"warns\":1,");
    if (entry->bot || cJSON_IsTrue(tc_front_value(page->front, "housekeeping")))
        g_string_append(out, "\"routine\":1,");
    g_string_append_printf(out, "\"score\":%d,", (int)(CLAMP(entry->score, 0, 1) * 100));
}

static void describe_episode(GString *out, const TcPage *page)
{
    g_autoptr(GPtrArray) commits = tc_json_strings(page->front, "must_know");
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < commits->len; i++)
        g_string_append_printf(lines, "%.*s\n", TC_SHORT_HASH_DIGITS, (char *)commits->pdata[i]);
    append_extra(out, "musts", lines->str);
}

static void describe_report(GString *out, const TcPage *page)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    const cJSON *theme = NULL;
    cJSON_ArrayForEach (theme, tc_json_get(page->front, "themes")) {
        g_autoptr(GPtrArray) commits = tc_json_strings(theme, "commits");
        const char *name = tc_json_string(theme, "name", NULL);
        for (guint i = 0; name && i < commits->len; i++)
            g_string_append_printf(lines, "%.*s %s\n", TC_SHORT_HASH_DIGITS,
                                   (const char *)commits->pdata[i], name);
    }
    append_extra(out, "themes", lines->str);
}

static void describe_release(const TcCard *card, const TcPage *page, Words *words)
{
    g_autoptr(TcAnnouncement) announcement = tc_announcement_from_front(page->front);
    add_word(words, card->mention.tag);
    add_word(words, announcement->version);
    for (guint i = 0; i < announcement->advisories->len; i++)
        add_word(words, announcement->advisories->pdata[i]);
    for (guint i = 0; i < announcement->headlines->len; i++)
        add_word(words, announcement->headlines->pdata[i]);
}

static bool append_extras(GString *out, const TcSite *site, const TcCard *card, GError **error)
{
    TcPageType type = card->entry->type;
    if (type == TC_PAGE_PLAIN)
        return true;
    g_autoptr(TcPage) page = tc_catalog_read(site->catalog, card->entry, error);
    if (!page)
        return false;
    g_auto(Words) words = new_words();
    if (type == TC_PAGE_COMMIT)
        describe_commit(out, card, page, &words);
    else if (type == TC_PAGE_EPISODE)
        describe_episode(out, page);
    else if (type == TC_PAGE_REPORT)
        describe_report(out, page);
    else
        describe_release(card, page, &words);
    append_extra(out, "words", words.lines->str);
    append_extra(out, "repo", card->repo ? card->repo->id : NULL);
    return true;
}

static bool append_row(GString *out, const TcSite *site, const TcCard *card, GError **error)
{
    const TcEntry *entry = card->entry;
    g_autofree char *href = tc_site_href("", card->mention.path);
    g_string_append_c(out, '[');
    append_text(out, href);
    append_text(out, entry->day == TC_NO_DAY ? "" : tc_day_iso(entry->day).text);
    append_text(out, tc_card_title(card));
    append_text(out, tc_card_dek_adds(card) ? entry->dek : NULL);
    append_labels(out, card->authors, false);
    append_text(out, card->area ? card->area->id : NULL);
    append_text(out, card->kind ? card->kind->id : NULL);
    append_lines(out, entry->paths);
    g_string_append_printf(out, "%d,%d,%d,{", entry->pr, entry->dek_quoted, card->fate);
    if (!append_extras(out, site, card, error))
        return false;
    g_string_truncate(out, out->len - (out->str[out->len - 1] == ','));
    g_string_append(out, "}],\n");
    return true;
}

bool tc_make_search_part(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_string_append_printf(out, "trunkcastSearch(\"%s\", [\n", target->path);
    for (guint i = target->cards->len; i-- > 0;)
        if (!append_row(out, site, target->cards->pdata[i], error))
            return false;
    g_string_append(out, "]);\n");
    return true;
}
