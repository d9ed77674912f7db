#include "site/upgrade_items.h"
#include "content/changed_words.h"
#include "record/announcement.h"
#include "record/reference.h"
#include "site/body.h"
#include "site/view.h"

static const struct {
    TcKind kind;
    const char *heading; /* the anchor of its section in notes that list no `upgrade` */
} sections[] = {
    {TC_KIND_BREAKING, "breaking-changes"},
    {TC_KIND_DEPRECATION, "deprecated"},
    {TC_KIND_SECURITY, "security"},
};

typedef struct {
    const TcSite *site;
    const GPtrArray *commits;
    TcDay day;                            /* of an item whose commit has no page */
    cJSON *items[G_N_ELEMENTS(sections)]; /* of each section */
    GHashTable *told;                     /* "KIND COMMIT" to its item */
} Step;

static const TcCard *find_commit(const GPtrArray *commits, const char *sha)
{
    for (guint i = 0; sha && i < commits->len; i++)
        if (g_str_equal(tc_cards_at(commits, i)->entry->key, sha))
            return commits->pdata[i];
    return NULL;
}

static cJSON *new_item(Step *step, TcKind kind, TcDay day, const char *only)
{
    size_t section = 0;
    while (section + 1 < G_N_ELEMENTS(sections) && sections[section].kind != kind)
        section++;
    cJSON *item = tc_json_append_object(step->items[section]);
    tc_view_date(step->site, item, "date", day);
    tc_view_text(item, "only", only);
    return item;
}

static void describe_commit(const Step *step, cJSON *item, const TcCard *card, const char *sha)
{
    tc_view_take(item, "sha", g_strdup(sha));
    tc_view_take(item, "short_sha", g_strndup(sha, TC_SHORT_HASH_DIGITS));
    tc_view_take(item, "href", card ? tc_site_href("", card->mention.path) : NULL);
    tc_view_take(item, "commit_url", tc_site_commit_url(step->site, sha));
    tc_view_add(item, "repo", tc_view_label(card ? card->repo : NULL));
    tc_view_flag(item, "reverted", card && card->fate == TC_REVERTED);
    tc_view_flag(item, "partly_reverted", card && card->fate == TC_PARTLY_REVERTED);
}

/* The changes of one commit and kind share an item. */
static cJSON *need_item(Step *step, const TcUpgradeItem *told, const char *only)
{
    g_autofree char *key = g_strdup_printf("%d %s", told->kind, told->commit ? told->commit : "");
    cJSON *item = g_hash_table_lookup(step->told, key);
    if (item && (told->commit || !told->title))
        return item;
    const TcCard *card = find_commit(step->commits, told->commit);
    item = new_item(step, told->kind, card ? card->entry->day : step->day, only);
    describe_commit(step, item, card, told->commit);
    tc_view_take(item, "title_html", tc_title_html(card ? tc_card_title(card) : told->title));
    tc_view_add(item, "changes", cJSON_CreateArray());
    tc_view_add(item, "notes", cJSON_CreateArray());
    tc_view_add(item, "advisories", cJSON_CreateArray());
    if (told->commit || !told->title)
        g_hash_table_insert(step->told, g_steal_pointer(&key), item);
    return item;
}

static void add_change(cJSON *item, const TcUpgradeItem *told)
{
    cJSON *change = tc_json_append_object(tc_json_get(item, "changes"));
    tc_view_take(change, "change", g_strdup(told->change));
    cJSON_AddTrueToObject(tc_view_add(change, "is", cJSON_CreateObject()), told->change);
    tc_view_take(change, "what", g_strdup(told->what));
    tc_view_take(change, "name", g_strdup(told->name));
    cJSON_AddTrueToObject(tc_view_add(change, "breaks", cJSON_CreateObject()),
                          told->breaks ? told->breaks : "unknown");
    tc_view_flag(change, "undeclared", told->is_warning);
    GString *before = g_string_new(NULL);
    GString *after = g_string_new(NULL);
    tc_changed_words_html(told->before ? told->before : "", told->after ? told->after : "", before,
                          after);
    tc_view_take(change, "before_html", g_string_free(before, FALSE));
    tc_view_take(change, "after_html", g_string_free(after, FALSE));
}

static void add_once(cJSON *list, const GPtrArray *texts)
{
    for (guint i = 0; i < texts->len; i++) {
        g_autofree char *html = tc_title_html(texts->pdata[i]);
        const cJSON *same = list->child;
        while (same && !g_str_equal(same->valuestring, html))
            same = same->next;
        if (!same)
            cJSON_AddItemToArray(list, cJSON_CreateString(html));
    }
}

static void add_items(Step *step, const TcAnnouncement *announcement, const char *only)
{
    for (guint i = 0; i < announcement->upgrade->len; i++) {
        const TcUpgradeItem *told = announcement->upgrade->pdata[i];
        cJSON *item = need_item(step, told, only);
        if (told->change && told->name)
            add_change(item, told);
        add_once(tc_json_get(item, "notes"), told->notes);
        add_once(tc_json_get(item, "advisories"), told->advisories);
    }
}

static char *without_backticks(const char *text)
{
    return text ? tc_title_plain(text) : NULL;
}

/* What a commit's own page says, in the form of a release's. */
static TcAnnouncement *announce(const TcStory *story)
{
    TcAnnouncement *announcement = tc_announcement_new();
    TcKind stated = tc_story_stated_kind(story);
    if (stated == TC_KIND_SECURITY || story->notices->len == 0)
        tc_announcement_add(announcement, stated)->commit = g_strdup(story->sha);
    for (guint i = 0; i < story->notices->len; i++) {
        const TcUpdateNotice *notice = story->notices->pdata[i];
        bool deprecates = g_strcmp0(notice->change, "deprecated") == 0;
        TcUpgradeItem *item =
            tc_announcement_add(announcement, deprecates ? TC_KIND_DEPRECATION : TC_KIND_BREAKING);
        item->commit = g_strdup(story->sha);
        if (notice->note)
            g_ptr_array_add(item->notes, g_strdup(notice->note));
        /* Any other name is a piece of the title. */
        if (!notice->name || !(notice->what || *notice->name == '`'))
            continue;
        item->change = g_strdup(notice->change);
        item->what = g_strdup(notice->what);
        item->name = without_backticks(notice->name);
        item->before = without_backticks(notice->before);
        item->after = without_backticks(notice->after);
        item->breaks = g_strdup(notice->breaks);
    }
    return announcement;
}

static bool is_told(const Step *step, const char *sha)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        g_autofree char *key = g_strdup_printf("%d %s", sections[i].kind, sha);
        if (g_hash_table_contains(step->told, key))
            return true;
    }
    return false;
}

/* Whether a reader who has a release never had what it breaks. */
static bool breaks_only_trunk(const TcStory *story)
{
    for (guint i = 0; i < story->notices->len; i++)
        if (!((const TcUpdateNotice *)story->notices->pdata[i])->trunk_only)
            return false;
    return story->notices->len > 0 && story->kind != TC_KIND_SECURITY;
}

static bool add_commits(Step *step, bool released, TcUpgradeReaders readers, GError **error)
{
    for (guint i = 0; i < step->commits->len; i++) {
        const TcCard *card = step->commits->pdata[i];
        if (!tc_card_is_warning(card) || is_told(step, card->entry->key))
            continue;
        g_autoptr(TcPage) page = tc_catalog_read(step->site->catalog, card->entry, error);
        if (!page)
            return false;
        g_autoptr(TcStory) story = tc_story_from_front(page->front);
        g_autoptr(TcAnnouncement) announcement = announce(story);
        bool for_days = released || card->fate == TC_REVERTED || breaks_only_trunk(story);
        if (!for_days || readers == TC_FOR_RELEASES_AND_DAYS)
            add_items(step, announcement, for_days ? "days" : NULL);
    }
    return true;
}

/* Notes that were written without the list still have it in words, a section for each kind. */
static void add_sections(Step *step, const GPtrArray *blocks)
{
    for (guint first = 0, end; first < blocks->len; first = end) {
        const TcMarkdownBlock *heading = blocks->pdata[first];
        for (end = first + 1; end < blocks->len; end++)
            if (((const TcMarkdownBlock *)blocks->pdata[end])->level == 2)
                break;
        for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
            if (g_strcmp0(heading->id, sections[i].heading) != 0)
                continue;
            GString *html = g_string_new(NULL);
            for (guint at = first + 1; at < end; at++) {
                const TcMarkdownBlock *block = blocks->pdata[at];
                g_string_append(html, block->type == TC_BLOCK_TEXT ? block->html : "");
            }
            tc_view_take(new_item(step, sections[i].kind, step->day, "releases"), "words_html",
                         g_string_free(html, FALSE));
        }
    }
}

static bool add_release(Step *step, TcTarget *target, const TcCard *release, cJSON *view,
                        GError **error)
{
    g_auto(TcBody) body = {.page = tc_catalog_read(step->site->catalog, release->entry, error)};
    if (!body.page)
        return false;
    g_autoptr(TcAnnouncement) announcement = tc_announcement_from_front(body.page->front);
    tc_view_take(view, "previous_tag",
                 g_strdup(tc_json_string(body.page->front, "previous", NULL)));
    add_items(step, announcement, NULL);
    if (tc_json_get(body.page->front, "upgrade"))
        return true;
    tc_body_clear(&body);
    if (!tc_body_read(&body, step->site, target, release, TC_MARKDOWN_PAGE, error))
        return false;
    add_sections(step, body.blocks);
    return true;
}

/* What the step's commits take back, which may be the work of an earlier step. */
static cJSON *undoes_view(const GPtrArray *commits)
{
    cJSON *undoes = cJSON_CreateArray();
    for (guint i = 0; i < commits->len; i++) {
        const TcEntry *entry = tc_cards_at(commits, i)->entry;
        for (const char *const *sha = entry->links[TC_REVERTS]; *sha; sha++) {
            cJSON *item = tc_json_append_object(undoes);
            tc_view_text(item, "sha", *sha);
            tc_view_take(item, "day", g_strdup(tc_day_iso(entry->day).text));
        }
    }
    return undoes;
}

cJSON *tc_upgrade_step(const TcSite *site, TcTarget *target, const TcCard *release,
                       const GPtrArray *commits, TcUpgradeReaders readers, GError **error)
{
    g_autoptr(cJSON) view = cJSON_CreateObject();
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Step step = {site, commits, release ? release->entry->day : TC_NO_DAY, .told = told};
    tc_view_add(view, "undoes", undoes_view(commits));
    cJSON *list = tc_view_add(view, "sections", cJSON_CreateArray());
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        cJSON *section = tc_json_append_object(list);
        tc_view_text(section, "id", tc_kind_name(sections[i].kind));
        tc_view_flag(tc_view_add(section, "is", cJSON_CreateObject()),
                     tc_kind_name(sections[i].kind), true);
        step.items[i] = tc_view_add(section, "items", cJSON_CreateArray());
    }
    if (release && !add_release(&step, target, release, view, error))
        return NULL;
    if ((!release || readers == TC_FOR_RELEASES_AND_DAYS) &&
        !add_commits(&step, release != NULL, readers, error))
        return NULL;
    for (cJSON *section = list->child, *next; section; section = next) {
        next = section->next;
        if (!tc_json_get(section, "items")->child)
            cJSON_Delete(cJSON_DetachItemViaPointer(list, section));
    }
    return g_steal_pointer(&view);
}
