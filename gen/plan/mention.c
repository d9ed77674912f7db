#include "plan/mention.h"
#include "base/forge.h"
#include "base/text.h"
#include "editor/syntax.h"
#include "plan/grouping.h"
#include "record/person.h"

enum { SHORT_HASH = 7, MAX_NAMES = 3, MAX_NOTICES = 5, MAX_BLURB_WORDS = 50 };

TcHome tc_linker_home(const TcLinker *linker, const char *reference)
{
    return linker->home_of && reference ? linker->home_of(reference, linker->data)
                                        : (TcHome){NULL, linker->forge};
}

static char *address_of(const char *sha, int pr, const TcLinker *linker)
{
    if (sha && linker->site && linker->has_page(sha, linker->data)) {
        g_autofree char *reference = tc_reference_new(sha, linker->mark ? linker->mark : "");
        return g_strconcat(linker->site, "commit/", reference, ".html", NULL);
    }
    const TcForge *forge = tc_linker_home(linker, sha).forge;
    if (pr > 0)
        return tc_forge_link_number(forge, TC_FORGE_PULL, pr);
    g_autofree char *hash = tc_reference_name(sha);
    return hash ? tc_forge_link(forge, TC_FORGE_COMMIT, hash) : NULL;
}

void tc_view_set_home(cJSON *view, TcHome home)
{
    if (!home.name)
        return;
    tc_json_set_string(view, "repo", home.name);
    tc_json_set_string(view, "pr_sign", tc_forge_pull_sign(home.forge));
}

cJSON *tc_citation(const char *sha, int pr, const TcLinker *linker)
{
    cJSON *view = cJSON_CreateObject();
    tc_json_take_string(view, "sha", tc_reference_name(sha));
    if (*tc_reference_mark(sha))
        tc_json_set_string(view, "reference", sha);
    tc_view_set_home(view, tc_linker_home(linker, sha));
    tc_json_take_string(view, "short", g_strndup(sha, SHORT_HASH));
    tc_json_set(view, "pr", pr > 0 ? cJSON_CreateNumber(pr) : cJSON_CreateNull());
    tc_json_take_string(view, "url", address_of(sha, pr, linker));
    return view;
}

cJSON *tc_count_view(guint count)
{
    cJSON *view = cJSON_CreateObject();
    tc_json_set_number(view, "count", count);
    tc_json_set_bool(view, "one", count == 1);
    return view;
}

void tc_view_set_count(cJSON *view, const char *key, guint count)
{
    tc_json_set(view, key, count ? tc_count_view(count) : cJSON_CreateFalse());
}

void tc_view_set_choice(cJSON *view, const char *key, const char *name)
{
    tc_json_set_bool(tc_json_set(view, key, cJSON_CreateObject()), name, true);
}

void tc_mention_credit(cJSON *view, const GPtrArray *authors)
{
    guint named = authors->len > MAX_NAMES ? MAX_NAMES - 1 : authors->len;
    cJSON *names = tc_json_set(view, "names", cJSON_CreateArray());
    for (guint i = 0; i < named; i++)
        cJSON_AddItemToArray(names, cJSON_CreateString(authors->pdata[i]));
    tc_json_set_number(view, "unnamed", authors->len - named);
    tc_json_set_string(view, "author", authors->len > 0 ? authors->pdata[0] : NULL);
    tc_json_set_strings(view, "authors", authors);
}

cJSON *tc_notices_view(const GPtrArray *notices, guint most)
{
    cJSON *list = cJSON_CreateArray();
    for (guint i = 0; i < MIN(notices->len, most); i++) {
        const TcUpdateNotice *notice = notices->pdata[i];
        cJSON *item = tc_json_append_object(list);
        tc_json_set_string(item, "change", notice->change);
        tc_json_set_bool(cJSON_AddObjectToObject(item, "is"), notice->change, true);
        tc_json_set_string(item, "what", notice->what);
        tc_json_set_string(item, "name", notice->name);
        tc_json_set_string(item, "before", notice->before);
        tc_json_set_string(item, "after", notice->after);
        tc_json_set_string(item, "note", notice->note);
        tc_json_set_string(item, "breaks", notice->breaks);
        tc_json_set_string(item, "package", notice->package);
        tc_json_set_bool(item, "needs_rebuild", g_strcmp0(notice->breaks, "binary") == 0);
        tc_json_set_bool(item, "trunk_only", notice->trunk_only);
        tc_json_set_bool(item, "in_title", !notice->what && !notice->note);
    }
    return list;
}

cJSON *tc_mention(const TcStory *story, const TcLinker *linker)
{
    cJSON *view = tc_citation(story->sha, story->pr, linker);
    tc_view_set_home(view, story->home);
    tc_json_set_string(view, "title", story->title);
    tc_json_set_string(view, "scope", story->scope);
    tc_json_set_string(view, "subject", story->subject);
    tc_json_set_string(view, "deed", story->past_tense);
    tc_json_take_string(view, "area", tc_reference_name(story->area));
    tc_json_set_string(view, "kind", tc_kind_name(story->kind));
    tc_mention_credit(view, story->authors);
    tc_json_set(view, "notices", tc_notices_view(story->notices, MAX_NOTICES));
    tc_json_set_number(view, "more_notices",
                       MAX(story->notices->len, MAX_NOTICES) - MAX_NOTICES + story->more_breaks);
    return view;
}

bool tc_story_subject_is_cut(const TcStory *story)
{
    return !story->past_tense && story->run->len && g_str_has_suffix(story->subject, "…") &&
           g_ascii_strncasecmp(story->subject, story->run->pdata[0],
                               strlen(story->subject) - strlen("…")) == 0;
}

cJSON *tc_mention_in_full(const TcStory *story, const TcLinker *linker)
{
    cJSON *view = tc_mention(story, linker);
    if (!tc_story_subject_is_cut(story))
        return view;
    const char *sentence = story->run->pdata[0];
    g_autofree char *subject =
        g_strndup(sentence, strlen(sentence) - g_str_has_suffix(sentence, "."));
    tc_json_set_string(view, "subject", subject);
    tc_json_take_string(view, "title",
                        story->scope ? g_strconcat(story->scope, ": ", subject, NULL)
                                     : g_strdup(subject));
    return view;
}

bool tc_subject_takes_capital(const TcStory *story, const char *subject, const char *project)
{
    size_t length = strspn(subject, G_CSET_a_2_z);
    if (length == 0 || !strchr(" '", subject[length]))
        return false;
    g_autofree char *word = g_strndup(subject, length);
    for (guint i = 0; i < story->paths->len; i++)
        if (tc_text_has_name(story->paths->pdata[i], word))
            return false;
    return g_strcmp0(word, project) != 0;
}

void tc_mention_under(cJSON *view, const char *heading)
{
    const char *scope = tc_json_string(view, "scope", NULL);
    if (!scope || !heading)
        return;
    size_t length = strlen(heading);
    if (g_ascii_strncasecmp(scope, heading, length) != 0 || (scope[length] && scope[length] != ' '))
        return;
    tc_json_take_string(view, "title", g_strdup(tc_json_string(view, "subject", "")));
    tc_json_set_string(view, "scope", NULL);
}

const char *tc_kind_group_of(const void *story, G_GNUC_UNUSED const void *unused)
{
    return tc_kind_name(tc_story_stated_kind(story));
}

cJSON *tc_kinds_view(const GPtrArray *stories, guint most, const TcLinker *linker)
{
    cJSON *list = cJSON_CreateArray();
    g_autoptr(GPtrArray) kinds = tc_group(stories, tc_kind_group_of, NULL, 1, most);
    for (guint i = 0; i < kinds->len; i++) {
        const TcGroup *group = kinds->pdata[i];
        cJSON *item = tc_count_view(group->items->len);
        cJSON_AddItemToArray(list, item);
        tc_view_set_choice(item, "is", group->name ? group->name : "other");
        cJSON *items = linker ? cJSON_AddArrayToObject(item, "items") : NULL;
        for (guint j = 0; items && j < group->items->len; j++)
            cJSON_AddItemToArray(items, tc_mention(group->items->pdata[j], linker));
    }
    return list;
}

char *tc_story_summary(const TcStory *story)
{
    bool has_note = g_strcmp0(story->run_source, "merge note") == 0 && story->run->len;
    const char *text = story->subject_opens_run ? story->subject
                       : has_note               ? story->run->pdata[0]
                                                : story->title;
    return text ? g_strndup(text, strlen(text) - g_str_has_suffix(text, ".")) : NULL;
}

bool tc_story_repeats(const TcStory *one, const TcStory *other)
{
    g_autofree char *first = tc_story_summary(one);
    g_autofree char *second = tc_story_summary(other);
    return g_strcmp0(one->title, other->title) == 0 || g_strcmp0(first, second) == 0;
}

bool tc_story_needs_notice(const TcStory *story)
{
    for (guint i = 0; i < story->notices->len; i++)
        if (!((const TcUpdateNotice *)story->notices->pdata[i])->trunk_only)
            return true;
    return story->kind == TC_KIND_BREAKING || story->kind == TC_KIND_DEPRECATION;
}

char *tc_story_opening(const TcStory *story, size_t max_words)
{
    GString *quote = g_string_new(NULL);
    size_t words = 0;
    for (guint i = tc_story_subject_is_cut(story); i < story->run->len; i++) {
        words += tc_text_count_words(story->run->pdata[i]);
        if (words > max_words)
            break;
        g_string_append_printf(quote, "%s%s", quote->len > 0 ? " " : "",
                               (char *)story->run->pdata[i]);
    }
    return g_string_free(quote, quote->len == 0);
}

char *tc_story_blurb(const TcStory *story)
{
    return story->why ? g_strdup(story->why) : tc_story_opening(story, MAX_BLURB_WORDS);
}

int tc_story_compare_rank(gconstpointer a, gconstpointer b)
{
    const TcStory *first = *(TcStory *const *)a;
    const TcStory *second = *(TcStory *const *)b;
    /* A page keeps three decimals, and a story must rank the same with its page and without. */
    int difference = (int)(second->score * 1000 + 0.5) - (int)(first->score * 1000 + 0.5);
    if (difference != 0)
        return difference;
    if (first->time != second->time)
        return first->time > second->time ? -1 : 1;
    return g_strcmp0(first->sha, second->sha);
}

GPtrArray *tc_stories_ranked(const GPtrArray *stories)
{
    GPtrArray *ranked = g_ptr_array_sized_new(stories->len);
    g_ptr_array_extend(ranked, (GPtrArray *)stories, NULL, NULL);
    g_ptr_array_sort(ranked, tc_story_compare_rank);
    return ranked;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    int order = g_ascii_strcasecmp(*(char *const *)a, *(char *const *)b);
    return order != 0 ? order : tc_text_compare_indirect(a, b);
}

GPtrArray *tc_stories_credited(const GPtrArray *stories)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *people = g_ptr_array_new();
    for (guint i = 0; i < stories->len; i++) {
        const TcStory *story = stories->pdata[i];
        for (guint j = 0; j < story->authors->len; j++)
            if (g_hash_table_add(seen, tc_person_key(story->authors->pdata[j])))
                g_ptr_array_add(people, story->authors->pdata[j]);
    }
    return people;
}

GPtrArray *tc_stories_people(const GPtrArray *stories)
{
    GPtrArray *people = tc_stories_credited(stories);
    g_ptr_array_sort(people, compare_names);
    return people;
}

cJSON *tc_newcomers_view(const GPtrArray *stories, const TcLinker *linker)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    cJSON *list = cJSON_CreateArray();
    for (guint i = 0; i < stories->len; i++) {
        const TcStory *story = stories->pdata[i];
        for (guint j = 0; j < story->newcomers->len; j++) {
            char *name = story->newcomers->pdata[j];
            /* Someone may have corrected the page's authors. */
            if (!tc_strings_contain(story->authors, name) || !g_hash_table_add(seen, name))
                continue;
            cJSON *item = tc_mention(story, linker);
            tc_json_set_string(item, "newcomer", name);
            cJSON_AddItemToArray(list, item);
        }
    }
    return list;
}

static cJSON *target_view(const char *sha, int pr, const char *title, const TcLinker *linker)
{
    cJSON *view = tc_citation(sha, pr, linker);
    tc_json_set_string(view, "title", title);
    tc_json_set_bool(view, "cited", sha || pr > 0);
    return view;
}

cJSON *tc_reverted_view(const TcRevert *taken, const TcLinker *linker)
{
    const TcStory *revert = taken->revert;
    const TcStory *reland = taken->reland;
    cJSON *view = tc_mention(revert, linker);
    tc_json_set_string(view, "reason", revert->reason);
    tc_json_set(view, "reland",
                reland ? tc_citation(reland->sha, reland->pr, linker) : cJSON_CreateNull());
    cJSON *targets = cJSON_AddArrayToObject(view, "targets");
    for (guint i = 0; i < taken->targets->len; i++) {
        const TcStory *target = taken->targets->pdata[i];
        cJSON_AddItemToArray(targets, target_view(target->sha, target->pr, target->title, linker));
    }
    for (guint i = 0; i < taken->trimmed->len; i++) {
        const TcStory *target = taken->trimmed->pdata[i];
        cJSON *item = target_view(target->sha, target->pr, target->title, linker);
        tc_json_set_bool(item, "partly", true);
        cJSON_AddItemToArray(targets, item);
    }
    for (guint i = 0; i < taken->earlier->len; i++) {
        const TcStoryLink *link = taken->earlier->pdata[i];
        if (!link->title)
            continue;
        cJSON *item = target_view(link->sha, link->pr, link->title, linker);
        tc_json_set_bool(item, "partly", tc_revert_is_partial(revert, link->files));
        cJSON_AddItemToArray(targets, item);
    }
    return view;
}
