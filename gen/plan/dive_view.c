#include "plan/dive_view.h"
#include "base/forge.h"
#include "base/reasons.h"
#include "base/text.h"
#include "editor/updates.h"
#include "plan/dive_changes.h"
#include "plan/dive_dek.h"
#include "plan/dive_prose.h"
#include "plan/mention.h"

enum {
    MAX_LABELS = 10,
    MAX_TERMS = 5,
    MAX_QUOTED_BYTES = 64 << 10,
    MIN_WORDS_AROUND_WHY = 45, /* in fewer, a reader has just read it */
    MAX_CONSEQUENCES = 4,
    MAX_STEP_CHARS = 160,
    MAX_PULLED_STEPS = 20,
    SHORT_HASH = 7,
};

static void set_source(const TcDive *dive, cJSON *view, const char *kind, const char *author)
{
    cJSON *source = cJSON_AddObjectToObject(view, "source");
    bool is_note = g_str_equal(kind, "merge note");
    bool is_pull = g_str_equal(kind, "pull request");
    const char *writer = author                           ? author
                         : dive->commit->authors->len > 0 ? dive->commit->authors->pdata[0]
                                                          : NULL;
    tc_json_set_bool(source, "merge_note", is_note);
    tc_json_set_bool(source, "pull_request", is_pull);
    tc_json_set_bool(source, "branch_commit", author != NULL);
    tc_json_set_bool(source, "message", !is_note && !is_pull && !author);
    tc_json_set_string(
        source, "writer",
        writer && !is_note && !is_pull && !tc_bot_kind(dive->conventions, writer) ? writer : NULL);
}

/* The first account that says anything is the `run`, and the others are `accounts`. */
static void add_accounts(TcProseWriter *writer)
{
    const TcDivePage *page = writer->page;
    const TcMessage *message = page->dive->message;
    cJSON *others = cJSON_AddArrayToObject(page->view, "accounts");
    bool has_run = false;
    for (int i = 0; i < message->account_count; i++) {
        const TcAccount *account = &message->accounts[i];
        /* One step of several is told in its place among them. */
        if (account->step && message->steps->len > 1)
            continue;
        g_autoptr(cJSON) blocks = tc_view_prose(writer, account->prose, false);
        if (!blocks->child)
            continue;
        cJSON *view = has_run ? tc_json_append_object(others) : page->view;
        tc_json_set(view, "run", g_steal_pointer(&blocks));
        set_source(page->dive, view, account->source, account->author);
        has_run = true;
    }
    tc_json_set_bool(page->view, "has_run", has_run);
    tc_json_set_bool(page->view, "has_deep_dive", has_run);
}

static bool add_step(TcProseWriter *writer, cJSON *items, guint index)
{
    const TcDive *dive = writer->page->dive;
    const GPtrArray *steps = dive->message->steps;
    const TcStep *step = steps->pdata[index];
    g_autoptr(cJSON) blocks = tc_view_prose(writer, step->prose, false);
    bool explains = blocks->child != NULL;
    bool is_known = !g_hash_table_add(writer->said, step->subject) ||
                    strcasestr(step->subject, dive->story->subject) ||
                    (steps->len == 1 &&
                     tc_other_words(dive->conventions, dive->story->title, step->subject) <= 1);
    if (!explains && (is_known || tc_is_work_step(dive->conventions, step->subject)))
        return false;
    cJSON *item = tc_json_append_object(items);
    g_autofree char *subject = tc_text_shorten(step->subject, MAX_STEP_CHARS);
    tc_view_set_words(writer->page, item, "text", subject);
    tc_json_set_bool(item, "explains", explains);
    tc_json_set_bool(item, "taken_back",
                     tc_steps_take_back(steps, index, dive->commit, step->subject));
    tc_json_set(item, "run", g_steal_pointer(&blocks));
    set_source(dive, item, "message", step->author);
    return explains;
}

static void add_steps(TcProseWriter *writer)
{
    const TcMessage *message = writer->page->dive->message;
    g_autoptr(cJSON) view = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(view, "items");
    bool explains = false;
    /* A long merge that keeps house brings back what has been told. */
    bool is_told = message->is_housekeeping && message->step_count > MAX_PULLED_STEPS;
    for (guint i = 0; i < message->steps->len && !is_told && !message->is_dependency_update; i++)
        explains |= add_step(writer, items, i);
    tc_json_set_bool(view, "any_explains", explains);
    tc_json_set_number(view, "count", message->step_count);
    tc_json_set_number(view, "more", message->step_count - cJSON_GetArraySize(items));
    if (items->child)
        tc_json_set(writer->page->view, "steps", g_steal_pointer(&view));
}

static void add_testing(TcProseWriter *writer)
{
    const TcMessage *message = writer->page->dive->message;
    for (int i = 0; i < message->account_count; i++) {
        g_autoptr(cJSON) blocks = tc_view_prose(writer, message->accounts[i].prose, true);
        g_autoptr(GString) text = g_string_new(NULL);
        const cJSON *block = NULL;
        cJSON_ArrayForEach (block, blocks)
            g_string_append_printf(text, "%s%s", text->len ? "\n>\n> " : "",
                                   tc_json_string(block, "text", ""));
        if (text->len > 0) {
            tc_json_set_string(cJSON_AddObjectToObject(writer->page->view, "testing"), "text",
                               text->str);
            return;
        }
    }
}

/* It is set apart only where a reader could miss it. */
static const char *choose_why(const TcDive *dive)
{
    const TcMessage *message = dive->message;
    for (int i = 0; i < message->account_count; i++) {
        const char *why = message->accounts[i].quotes->why;
        g_autofree char *text = why ? tc_prose_text(message->accounts[i].prose) : NULL;
        if (why && tc_text_count_words(text) >= MIN_WORDS_AROUND_WHY &&
            g_strcmp0(why, dive->story->gist) != 0 && !strcasestr(why, dive->story->subject))
            return why;
    }
    return NULL;
}

static void add_quotes(const TcDivePage *page)
{
    const TcDive *dive = page->dive;
    const TcStory *story = dive->story;
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    /* A message of one sentence is not said again under the dek or the reason that it is. */
    if (story->dek_quoted)
        g_hash_table_add(said, story->gist);
    cJSON_AddArrayToObject(page->view, "measures");
    TcProseWriter writer = {page, said, MAX_QUOTED_BYTES, false};
    if (!dive->requester)
        add_accounts(&writer);
    add_steps(&writer);
    add_testing(&writer);
    tc_json_set_bool(page->view, "says_more", writer.is_cut);
    tc_view_set_words(page, page->view, "why", choose_why(dive));
    tc_view_set_words(page, page->view, "reason", story->reason);
}

static bool says_nothing(const TcDivePage *page)
{
    const TcDive *dive = page->dive;
    /* A table of values shows to what it goes back, and leaves the reader to ask why. */
    bool goes_back =
        tc_phrases_at(dive->conventions->phrases[TC_PHRASES_REVERT_VERBS], dive->story->subject)
            .label;
    return !tc_json_bool(page->view, "has_run") &&
           (goes_back || !tc_json_bool(page->view, "has_additions")) &&
           !tc_json_bool(page->view, "has_new_tests") && !tc_json_get(page->view, "steps") &&
           !tc_json_get(page->view, "testing") && !dive->story->gist &&
           !dive->message->title_sentence && dive->additions->len == 0 &&
           dive->story->notices->len == 0 && !dive->message->is_dependency_update;
}

/* What follows for users from the changes that the code shows. */
static void add_consequences(const TcDivePage *page)
{
    const GPtrArray *notices = page->dive->story->notices;
    g_autoptr(GPtrArray) broken = g_ptr_array_new();
    g_autoptr(GPtrArray) defaults = g_ptr_array_new();
    for (guint i = 0; i < notices->len; i++) {
        TcUpdateNotice *notice = notices->pdata[i];
        const char *name = g_str_equal(notice->change, "renamed") && notice->before ? notice->before
                                                                                    : notice->name;
        if (!name || *name != '`' || notice->trunk_only)
            continue;
        if (g_str_equal(notice->change, "default") && notice->before && notice->after &&
            defaults->len < MAX_CONSEQUENCES)
            g_ptr_array_add(defaults, notice);
        else if (g_strcmp0(notice->breaks, "source") == 0 && !tc_strings_contain(broken, name))
            g_ptr_array_add(broken, (void *)name);
    }
    tc_json_set(page->view, "broken", tc_view_names(broken, MAX_CONSEQUENCES, false));
    tc_json_set(page->view, "new_defaults", tc_notices_view(defaults, MAX_CONSEQUENCES));
    tc_json_set_bool(page->view, "has_consequences",
                     broken->len + defaults->len > 0 || tc_json_get(page->view, "measures")->child);
}

static void add_links(const TcDivePage *page)
{
    const TcStory *story = page->dive->story;
    const char *target = page->dive->message->subject->target;
    cJSON *links = cJSON_AddArrayToObject(page->view, "links");
    for (guint i = 0; i < story->links->len; i++) {
        const TcStoryLink *link = story->links->pdata[i];
        bool found = link->sha && link->day != TC_NO_DAY;
        if (!found && !link->title && link->pr == 0)
            continue;
        cJSON *item = tc_json_append_object(links);
        tc_json_set_bool(cJSON_AddObjectToObject(item, "is"), tc_relation_name(link->relation),
                         true);
        tc_json_set_string(item, "title", link->title);
        tc_json_set_bool(item, "is_in_headline",
                         found && link->title && target &&
                             tc_titles_overlap(link->title, target) >= 0.5);
        tc_json_set_bool(item, "is_partial", link->is_partial);
        tc_json_set_number(item, "pr", link->pr);
        tc_json_set_bool(item, "cited", found || link->pr > 0);
        tc_json_take_string(item, "short", found ? g_strndup(link->sha, SHORT_HASH) : NULL);
        tc_json_take_string(item, "page",
                            found ? g_strconcat("../commit/", link->sha, ".html", NULL) : NULL);
        tc_json_take_string(item, "url",
                            link->pr > 0
                                ? tc_forge_link_number(page->forge, TC_FORGE_PULL, link->pr)
                            : found ? tc_forge_link(page->forge, TC_FORGE_COMMIT, link->sha)
                                    : NULL);
        tc_json_set_string(item, "day", found ? tc_day_iso(link->day).text : NULL);
    }
    tc_json_set_number(page->view, "part", story->part);
    tc_json_set_number(page->view, "part_count", story->part_count);
    tc_view_set_words(page, page->view, "part_of",
                      story->series && *story->series == '#' ? story->series : NULL);
}

static void add_review(const TcDivePage *page)
{
    const TcMessage *message = page->dive->message;
    g_autoptr(GPtrArray) approvers = g_ptr_array_new();
    for (int i = 0; i < message->account_count; i++) {
        const GPtrArray *names = message->accounts[i].prose->approvers;
        for (guint j = 0; j < names->len; j++)
            if (!tc_strings_contain(approvers, names->pdata[j]) &&
                !tc_bot_kind(page->dive->conventions, names->pdata[j]))
                g_ptr_array_add(approvers, names->pdata[j]);
    }
    /* A message's own list has people's names, and would be repeated by their logins. */
    const TcPullRequest *pull = approvers->len == 0 ? page->dive->commit->pull : NULL;
    for (guint i = 0; pull && i < pull->approvers->len; i++)
        if (!tc_bot_kind(page->dive->conventions, pull->approvers->pdata[i]))
            g_ptr_array_add(approvers, pull->approvers->pdata[i]);
    tc_json_set(page->view, "approvers", tc_view_names(approvers, approvers->len, false));
    if (approvers->len > 0)
        tc_reasons_add(page->dive->reasons, "approvers", approvers->pdata[0], "%s",
                       pull ? "a review of its pull request"
                            : "a line of `approvals` in messages.ini");
}

static void add_issue(const TcDivePage *page, cJSON *issues, int number, const char *title)
{
    const cJSON *known = NULL;
    cJSON_ArrayForEach (known, issues)
        if (tc_json_int(known, "number", 0) == number)
            return;
    cJSON *item = tc_json_append_object(issues);
    tc_json_set_number(item, "number", number);
    tc_json_set_string(item, "title", title);
    tc_json_take_string(item, "url", tc_forge_link_number(page->forge, TC_FORGE_ISSUE, number));
}

static void add_pull_request(const TcDivePage *page)
{
    const TcDive *dive = page->dive;
    const TcPullRequest *pull = dive->commit->pull;
    cJSON *issues = cJSON_AddArrayToObject(page->view, "issues");
    for (guint i = 0; pull && i < pull->issues->len; i++) {
        const TcLinkedIssue *issue = pull->issues->pdata[i];
        add_issue(page, issues, issue->number, issue->title);
    }
    for (guint i = 0; i < dive->story->issues->len; i++)
        add_issue(page, issues, g_array_index(dive->story->issues, int, i), NULL);
    tc_json_set_bool(page->view, "has_issues", issues->child != NULL);
    tc_json_set_string(page->view, "opened_by", pull ? pull->author : NULL);
    if (pull)
        tc_json_set(page->view, "labels", tc_view_names(pull->labels, MAX_LABELS, true));
    tc_json_take_string(page->view, "commit_url",
                        tc_forge_link(page->forge, TC_FORGE_COMMIT, dive->story->sha));
}

static void add_terms(const TcDivePage *page)
{
    const TcStory *story = page->dive->story;
    g_autoptr(GString) text = g_string_new(story->title);
    for (guint i = 0; i < story->run->len; i++)
        g_string_append_printf(text, " %s", (char *)story->run->pdata[i]);
    g_string_append_printf(text, " %s", story->why ? story->why : "");
    g_autoptr(GPtrArray) found = tc_glossary_find(page->dive->glossary, text->str);
    cJSON *terms = cJSON_AddArrayToObject(page->view, "terms");
    for (guint i = 0; i < MIN(found->len, MAX_TERMS); i++) {
        const TcTerm *term = found->pdata[i];
        cJSON *item = tc_json_append_object(terms);
        tc_json_set_string(item, "term", term->term);
        tc_json_set_string(item, "expansion", term->expansion);
        tc_json_set_string(item, "anchor", term->anchor);
    }
    tc_json_set_bool(page->view, "has_terms", found->len > 0);
}

cJSON *tc_dive_view(const TcDive *dive, const TcForge *forge)
{
    TcDivePage page = {dive, forge, tc_mention(dive->story, &(TcLinker){.forge = forge})};
    tc_json_set(page.view, "notices", tc_notices_view(dive->story->notices, G_MAXUINT));
    tc_json_set_bool(page.view, "notices_are_cut", dive->story->more_breaks > 0);
    tc_json_set_bool(page.view, "has_notices", dive->story->notices->len > 0);
    tc_view_add_dek(&page);
    add_links(&page);
    add_quotes(&page);
    add_consequences(&page);
    tc_view_add_changes(&page);
    tc_json_set_bool(page.view, "says_nothing", says_nothing(&page));
    add_review(&page);
    add_pull_request(&page);
    add_terms(&page);
    tc_json_take_string(page.view, "full_message",
                        tc_view_code_block("text", dive->commit->message));
    return page.view;
}
