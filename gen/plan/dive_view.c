#include "plan/dive_view.h"
#include "base/forge.h"
#include "base/reasons.h"
#include "base/text.h"
#include "editor/updates.h"
#include "plan/dive_changes.h"
#include "plan/mention.h"

enum {
    MIN_POINTS = 2,
    MAX_POINTS = 5,
    MAX_TERMS = 5,
    MAX_DEK_SUBJECT_WORDS = 10,
    MAX_STEP_CHARS = 160,
    SHORT_HASH = 7,
};

/* A list of the paragraphs of a quote, from sentence `first` on. */
static cJSON *paragraphs_view(const TcDivePage *page, const TcQuote *quote, guint first)
{
    cJSON *paragraphs = cJSON_CreateArray();
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = first; i < quote->sentences->len; i++) {
        g_string_append(text->len > 0 ? g_string_append_c(text, ' ') : text,
                        tc_quote_sentence(quote, i)->text);
        if (i + 1 == quote->sentences->len || (quote->breaks >> (i + 1) & 1)) {
            tc_view_set_words(page, tc_json_append_object(paragraphs), "text", text->str);
            g_string_truncate(text, 0);
        }
    }
    return paragraphs;
}

static void add_quotes(const TcDivePage *page)
{
    const TcDive *dive = page->dive;
    const TcAccount *account = dive->message->best;
    const TcQuotes *quotes = account->quotes;
    cJSON *source = cJSON_AddObjectToObject(page->view, "source");
    bool is_note = g_str_equal(account->source, "merge note");
    bool is_pull = g_str_equal(account->source, "pull request");
    const char *writer = account->author                  ? account->author
                         : dive->commit->authors->len > 0 ? dive->commit->authors->pdata[0]
                                                          : NULL;
    tc_json_set_bool(source, "merge_note", is_note);
    tc_json_set_bool(source, "pull_request", is_pull);
    tc_json_set_bool(source, "branch_commit", account->author != NULL);
    tc_json_set_bool(source, "message", !is_note && !is_pull && !account->author);
    tc_json_set_string(
        source, "writer",
        writer && !is_note && !is_pull && !tc_bot_kind(dive->conventions, writer) ? writer : NULL);

    bool has_run = dive->run_start < quotes->run.sentences->len;
    tc_json_set(page->view, "run", paragraphs_view(page, &quotes->run, dive->run_start));
    tc_json_set(page->view, "sequel", paragraphs_view(page, &quotes->sequel, 0));
    tc_json_set_bool(page->view, "has_run", has_run);
    tc_json_set_bool(page->view, "has_sequel", quotes->sequel.words > 0);
    tc_json_set_bool(page->view, "has_deep_dive", has_run || quotes->sequel.words > 0);
    if (quotes->sequel.words > 0)
        tc_reasons_add(dive->reasons, "sequel", tc_quote_sentence(&quotes->sequel, 0)->text,
                       "the run stops before it says what was done");
    tc_view_set_words(page, page->view, "why", dive->story->why);
    tc_view_set_words(page, page->view, "reason", dive->story->reason);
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

/* The branch's subjects, each once, but for the one that is the headline. The last few are kept,
 * since a branch tends to end with its purpose. */
static GPtrArray *choose_steps(const TcDive *dive)
{
    const GPtrArray *all = dive->message->steps;
    GPtrArray *steps = g_ptr_array_new_with_free_func(g_free);
    for (guint i = all->len; i-- > 0 && steps->len < MAX_POINTS;) {
        g_autofree char *step = tc_text_shorten(all->pdata[i], MAX_STEP_CHARS);
        if (!tc_is_work_step(dive->conventions, step) && !tc_strings_contain(steps, step) &&
            !strcasestr(step, dive->story->subject) && !strstr(dive->prose, step))
            g_ptr_array_insert(steps, 0, g_steal_pointer(&step));
    }
    return steps;
}

static cJSON *add_list(const TcDivePage *page, const char *key, const GPtrArray *items,
                       const char *rule)
{
    cJSON *view = cJSON_AddObjectToObject(page->view, key);
    cJSON *list = cJSON_AddArrayToObject(view, "items");
    for (guint i = 0; i < items->len; i++)
        tc_view_set_words(page, tc_json_append_object(list), "text", items->pdata[i]);
    tc_reasons_add(page->dive->reasons, "key points", items->pdata[0], "%s", rule);
    return view;
}

/* The author's bullets; without any, the subjects of a merged branch. Returns how many. */
static int add_bullets(const TcDivePage *page, int fewest)
{
    const TcMessage *message = page->dive->message;
    const TcQuotes *quotes = message->best->quotes;
    if ((int)quotes->bullets->len >= MAX(fewest, 1)) {
        cJSON *view = add_list(page, "bullets", quotes->bullets, "the author's first sound list");
        tc_view_set_words(page, view, "lead_in", quotes->lead_in);
        tc_json_set_number(view, "more", quotes->bullets_left_out);
        return (int)quotes->bullets->len;
    }
    g_autoptr(GPtrArray) steps = choose_steps(page->dive);
    if (steps->len < MIN_POINTS || message->is_housekeeping)
        return 0;
    cJSON *view = add_list(page, "steps", steps, "the subjects of the merged branch");
    tc_json_set_number(view, "count", message->step_count);
    tc_json_set_number(view, "more", message->step_count - (int)steps->len);
    return (int)steps->len;
}

/* Whether the message holds more than its title, boilerplate and how it was tested. */
static bool has_more_to_say(const TcMessage *message)
{
    const TcProse *prose = message->accounts[0].prose;
    for (guint i = 0; i < prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(prose, i);
        if (block->kind == TC_BLOCK_CODE && block->section != TC_SECTION_TESTING)
            return true;
        for (guint j = 0; block->sentences && j < block->sentences->len; j++) {
            const TcSentence *sentence = tc_block_sentence(block, j);
            if (!sentence->is_filler && sentence != message->title_sentence &&
                block->section != TC_SECTION_TESTING)
                return true;
        }
    }
    return prose->is_squash_list;
}

/* What a page says where its author explains nothing that can stand alone. */
static void add_note(const TcDivePage *page)
{
    const TcMessage *message = page->dive->message;
    const char *remark = message->title_sentence ? NULL : message->best->quotes->remark;
    bool has_more = has_more_to_say(message);
    tc_view_set_words(page, page->view, "remark", remark);
    tc_json_set_bool(page->view, "says_more", !remark && has_more);
    tc_json_set_bool(page->view, "says_nothing",
                     !remark && !has_more && !message->is_dependency_update);
}

/* Facts of the diff fill up Key Points where the author explains, and else stay in What Changed. */
static void add_points(const TcDivePage *page)
{
    const TcDive *dive = page->dive;
    cJSON *facts = tc_json_set(page->view, "facts", tc_view_diff_facts(dive));
    cJSON *point_facts = cJSON_AddArrayToObject(page->view, "point_facts");
    int fact_count = cJSON_GetArraySize(facts);
    bool has_run = dive->message->best->quotes->run.words > 0 || dive->story->reason;
    int points = add_bullets(page, MIN_POINTS - (has_run ? fact_count : 0));
    bool has_points = points > 0 || (dive->story->run->len > 0 && fact_count >= MIN_POINTS);
    for (int i = points; has_points && i < MAX_POINTS && facts->child; i++)
        cJSON_AddItemToArray(point_facts, cJSON_DetachItemFromArray(facts, 0));
    tc_view_add_touched(facts, dive);
    tc_json_set_bool(page->view, "has_points", has_points);
    tc_json_set_bool(page->view, "has_point_facts", point_facts->child != NULL);
    tc_json_set_bool(page->view, "has_facts", facts->child != NULL);

    if (!has_run && !has_points && !dive->story->why)
        add_note(page);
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
        const TcQuotes *quotes = message->accounts[i].quotes;
        if ((quotes->testing || quotes->testing_code) && !tc_json_get(page->view, "testing")) {
            cJSON *view = cJSON_AddObjectToObject(page->view, "testing");
            tc_view_set_words(page, view, "text", quotes->testing);
            tc_json_take_string(
                view, "block",
                quotes->testing_code ? tc_view_code_block("text", quotes->testing_code) : NULL);
            tc_reasons_add(page->dive->reasons, "testing", quotes->testing,
                           "what comes first under a heading for tests");
        }
    }
    tc_json_set(page->view, "approvers", tc_view_names(approvers, approvers->len, false));
    if (approvers->len > 0)
        tc_reasons_add(page->dive->reasons, "approvers", approvers->pdata[0],
                       "a line of `approvals` in messages.ini");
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
    for (guint i = 0; i < dive->issues->len; i++)
        add_issue(page, issues, g_array_index(dive->issues, int, i), NULL);
    tc_json_set_bool(page->view, "has_issues", issues->child != NULL);
    tc_json_set_string(page->view, "opened_by", pull ? pull->author : NULL);
    if (pull)
        tc_json_set(page->view, "labels", tc_view_names(pull->labels, 2 * MAX_POINTS, true));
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

static void add_dek_matter(const TcDivePage *page)
{
    const TcStory *story = page->dive->story;
    const TcMessage *message = page->dive->message;
    const TcSubject *subject = message->subject;
    tc_json_set_bool(page->view, "is_revert", subject->is_revert);
    tc_json_set_string(page->view, "requester", page->dive->requester);
    tc_json_set_string(page->view, "target", subject->is_revert ? subject->target : NULL);
    tc_json_set_bool(page->view, "by_bot", story->bot);
    tc_json_set_string(
        page->view, "place",
        story->scope && !tc_text_has_name(story->subject, story->scope) ? story->scope : NULL);
    tc_json_set_bool(page->view, "is_fix", g_strcmp0(subject->type, "fix") == 0);
    /* A dek that says a long headline again is of no use. */
    bool is_long = tc_text_count_words(story->subject) > MAX_DEK_SUBJECT_WORDS;
    tc_json_set_number(page->view, "branch_size",
                       is_long && message->title_sentence ? message->step_count : 0);
    if (story->bump.name) {
        cJSON *bump = cJSON_AddObjectToObject(page->view, "bump");
        tc_json_set_string(bump, "name", story->bump.name);
        tc_json_set_string(bump, "from", story->bump.from);
        tc_json_set_string(bump, "to", story->bump.to);
    }
}

cJSON *tc_dive_view(const TcDive *dive, const char *forge)
{
    TcDivePage page = {dive, forge, tc_mention(dive->story, &(TcLinker){.forge = forge})};
    tc_json_set(page.view, "notices", tc_notices_view(dive->story->notices, G_MAXUINT));
    tc_json_set_bool(page.view, "notices_are_cut", dive->story->notices->len >= TC_MAX_NOTICES);
    tc_json_set_bool(page.view, "has_notices", dive->story->notices->len > 0);
    add_dek_matter(&page);
    add_links(&page);
    add_quotes(&page);
    add_points(&page);
    tc_view_add_changes(&page);
    add_review(&page);
    add_pull_request(&page);
    add_terms(&page);
    tc_json_take_string(page.view, "full_message",
                        tc_view_code_block("text", dive->commit->message));
    return page.view;
}
