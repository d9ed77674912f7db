#include "plan/episode_segment.h"
#include "base/pattern.h"
#include "base/text.h"
#include "plan/billing.h"
#include "plan/mention.h"
#include "record/reverts.h"
#include <string.h>

enum {
    MAX_TERMS = 3,
    MAX_NOTICES = 3,
    MAX_COMPANIONS = 3,
    MAX_OPTIONS = 3,
    HEADING_CHARS = 110,
    MIN_CLAUSE_BYTES = 40,
    FOLLOW_UP_DAYS = 30,
    MAX_SCOPE_WORDS = 4,
    MAX_PLACED_FILES = 8, /* a wider change is not in any one area */
    MAX_NAME_WORDS = 3,   /* a subject that is just the name of a feature */
    MIN_HEADLINE_WORDS = 6,
    MAX_FIX_LINES = 150, /* past these, only its author's word makes a change a fix */
    MIN_NAME_BYTES = 4,
};

static bool always(const char *sha G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    return true;
}

const TcLinker tc_episode_links = {.site = "../", .has_page = always};

cJSON *tc_when_view(const TcViewer *viewer, TcDay day)
{
    if (day == TC_NO_DAY)
        return cJSON_CreateFalse();
    const TcEpisodeSetting *setting = viewer->setting;
    cJSON *view = tc_templates_date(viewer->templates, day);
    int age = setting->last - day;
    const char *distance = age > 300                    ? "years"
                           : age < 0 || age > 6         ? "weeks"
                           : setting->weekly || age > 1 ? "days"
                           : age == 1                   ? "day"
                                                        : "hours";
    tc_view_set_choice(view, "ago", distance);
    return view;
}

static bool adds_to(const char *scope, const char *subject)
{
    g_autofree char *lower_subject = g_utf8_casefold(subject, -1);
    g_autofree char *lower_scope = g_utf8_casefold(scope, -1);
    return !strstr(lower_subject, lower_scope);
}

/* A scope such as "file" or "copy" is a name from the code, and would mislead as a plain word. */
static void set_place(const TcViewer *viewer, cJSON *view, const char *key, const char *scope)
{
    if (!scope) {
        /* Its repository is a place too. */
        if (tc_json_get(view, "repo"))
            tc_json_set_bool(tc_json_set(view, key, cJSON_CreateObject()), "label", false);
        else
            tc_json_set_bool(view, key, false);
        return;
    }
    bool is_code = g_ascii_islower(*scope) && !strpbrk(scope, " `");
    cJSON *place = tc_json_set(view, key, cJSON_CreateObject());
    tc_json_take_string(place, "label",
                        is_code ? g_strconcat("`", scope, "`", NULL) : g_strdup(scope));
    tc_json_set_bool(place, "is_code", is_code);
    tc_json_set_bool(place, "article",
                     tc_rule_matches(viewer->episode->rules, TC_RULE_COMMON_NOUN, scope));
}

/* A title that is a whole sentence, up to its first comma; any other, shortened if it must be. */
static char *heading_of(const TcStory *story, const char *title)
{
    g_autofree char *heading = g_strdup(title);
    char *comma = tc_subject_is_sentence(story) ? strstr(heading, ", ") : NULL;
    if (comma && comma - heading >= MIN_CLAUSE_BYTES && comma < heading + strcspn(heading, "("))
        *comma = '\0';
    return tc_text_shorten(heading, HEADING_CHARS);
}

/* A single word that opens with another author's first name is most likely that person's login. */
static bool is_login_of(const char *word, const char *name)
{
    size_t length = strcspn(name, " ");
    return !strchr(word, ' ') && name[length] && length >= MIN_NAME_BYTES &&
           g_ascii_strncasecmp(word, name, length) == 0;
}

static void add_people(cJSON *view, const GPtrArray *authors)
{
    const char *second = authors->len == 2 ? authors->pdata[1] : NULL;
    bool is_one = second && is_login_of(authors->pdata[0], second);
    if (is_one)
        tc_json_set_string(view, "author", second);
    tc_json_set_string(view, "coauthor",
                       second && !is_one && !is_login_of(second, authors->pdata[0]) ? second
                                                                                    : NULL);
    tc_json_set_bool(view, "team", authors->len > 2);
    tc_json_set_bool(view, "sayable",
                     authors->len && tc_is_sayable_name(authors->pdata[0]) &&
                         (authors->len != 2 || tc_is_sayable_name(authors->pdata[1])));
}

static void add_billing(const TcViewer *viewer, cJSON *view, const TcStory *story)
{
    const TcPlanRules *rules = viewer->episode->rules;
    const TcConventions *grammar = tc_editor_conventions(viewer->editor);
    g_auto(TcBilling) billing = tc_billing_of(rules, grammar, story);
    tc_json_set_bool(view, "certain", billing.certain);
    tc_json_set_string(view, "words", billing.words);
    tc_json_set_bool(view, "terse", billing.needs_place);
    tc_view_set_choice(view, "form", tc_billing_form_name(billing.form));
}

/* A title is made a sentence wherever its grammar allows. */
static void add_telling(const TcViewer *viewer, cJSON *view, const TcSegment *segment,
                        bool restores)
{
    const TcStory *story = segment->story;
    const TcPlanRules *rules = viewer->episode->rules;
    bool ceases = false;
    char *behaviour = story->home.name ? NULL : tc_behaviour_of(rules, story, &ceases);
    /* It is the program that "tolerates" or "skips", and no commit. */
    char *does = behaviour || tc_rule_matches(rules, TC_RULE_BEHAVIOUR, story->subject)
                     ? behaviour
                     : tc_deed_of(rules, tc_editor_conventions(viewer->editor), story);
    const cJSON *form = tc_json_get(view, "form");
    bool is_there = tc_json_bool(view, "certain") &&
                    (tc_json_bool(form, "support") || tc_json_bool(form, "fix"));
    bool unsaid = segment->passage.holds_subject || tc_json_bool(view, "untitled") ||
                  (segment->passage.words && story->scope &&
                   tc_rule_matches(rules, TC_RULE_VAGUE, story->subject));
    tc_view_set_choice(view, "told_as",
                       restores    ? "restored"
                       : unsaid    ? "something"
                       : behaviour ? "behaviour"
                       : is_there  ? "sentence"
                       : does      ? "deed"
                                   : "headline");
    tc_json_take_string(view, "does", does);
    tc_json_set_bool(view, "ceases", ceases);
    tc_json_set_bool(
        view, "unsaid_fix",
        tc_story_stated_kind(story) == TC_KIND_FIX && story->touches_source &&
            adds_to("fix", story->subject) && !story->bot && !tc_story_is_inner(rules, story) &&
            (story->added <= MAX_FIX_LINES || story->issues->len || story->effects->len));
}

/* How many of its paths hold the name, followed by `end`. */
static guint paths_with(const TcStory *story, const char *name, size_t length, const char *end)
{
    g_autofree char *lower = g_ascii_strdown(name, (gssize)length);
    g_autofree char *part = g_strconcat(lower, end, NULL);
    guint count = 0;
    for (guint i = 0; i < story->paths->len; i++) {
        g_autofree char *path = g_ascii_strdown(story->paths->pdata[i], -1);
        count += strstr(path, part) != NULL;
    }
    return count;
}

/* Whether authors call a part of the project so, in the episode's titles. */
static bool is_scope(const TcViewer *viewer, const char *name)
{
    const GPtrArray *stories = viewer->episode->stories;
    for (guint i = 0; i < stories->len; i++) {
        const char *scope = ((const TcStory *)stories->pdata[i])->scope;
        if (scope && g_ascii_strncasecmp(scope, name, strlen(name)) == 0)
            return true;
    }
    return false;
}

/* Whether its first file lies in such a part of a large tree as "backends/NAME/". */
static bool is_part(const TcStory *story, const char *name)
{
    static const char *const roots[] = {"src", "lib", "pkg", "internal", "include", NULL};
    g_auto(GStrv) parts = g_strsplit(story->paths->len ? story->paths->pdata[0] : "", "/", 3);
    return g_strv_length(parts) == 3 && !g_strv_contains(roots, parts[0]) &&
           g_ascii_strcasecmp(parts[1], name) == 0;
}

/* What places a change whose title has no scope: an area whose folder has all of it; or NULL. */
static const char *area_to_name(const TcViewer *viewer, const TcStory *story)
{
    bool is_local = story->touches_source && story->files <= MAX_PLACED_FILES;
    const char *area = is_local ? tc_story_area(story) : NULL;
    const char *name = area ? tc_areas_name(tc_editor_areas(viewer->editor), area) : NULL;
    return name && tc_kind_is_news(story->kind) && !tc_subject_is_sentence(story) &&
                   adds_to(name, story->subject) &&
                   paths_with(story, name, strlen(name), "/") == story->paths->len &&
                   (tc_text_count_words(story->subject) <= MAX_NAME_WORDS + 1 ||
                    is_scope(viewer, name) || is_part(story, name))
               ? name
               : NULL;
}

cJSON *tc_story_view(const TcViewer *viewer, const TcStory *story)
{
    cJSON *view = tc_mention(story, &tc_episode_links);
    const char *kind = tc_kind_name(tc_story_stated_kind(story));
    tc_view_set_choice(view, "is", kind ? kind : "other");
    add_people(view, story->authors);
    add_billing(viewer, view, story);
    tc_json_set_bool(view, "is_name",
                     tc_text_count_words(story->subject) <= MAX_NAME_WORDS &&
                         story->kind == TC_KIND_FEATURE);
    tc_json_set_string(view, "own_url", tc_json_string(view, "url", NULL));
    tc_json_set_bool(view, "untitled", g_str_has_prefix(story->sha, story->subject));
    tc_json_set_bool(view, "bot", story->bot);
    tc_json_set_bool(view, "leads", story == viewer->episode->lead);
    tc_json_take_string(view, "subject", tc_whole_subject(story));
    tc_json_set_bool(view, "cut", g_str_has_suffix(tc_json_string(view, "subject", ""), "…"));
    tc_json_set_bool(view, "has_colon", strstr(story->subject, ": ") != NULL);
    tc_json_set_bool(view, "statement", tc_subject_is_sentence(story));

    bool placed = story->scope && adds_to(story->scope, story->subject) &&
                  (story->touches_source || !tc_story_scope_may_be_tool(story));
    bool is_cve = placed && g_str_has_prefix(story->scope, "CVE-");
    set_place(viewer, view, "place",
              placed && !is_cve ? story->scope
              : story->scope    ? NULL
                                : area_to_name(viewer, story));
    /* A title's prefix that names none of its files may be no place at all. */
    cJSON *place = tc_json_get(view, "place");
    if (placed && !is_cve && !story->home.name)
        tc_json_set_bool(place, "tag",
                         !paths_with(story, story->scope, strcspn(story->scope, " ,/-_"), ""));
    tc_json_set_string(view, "cve", is_cve ? story->scope : NULL);
    /* "Fix a leak" says little without its scope. */
    bool terse = placed && tc_text_count_words(story->subject) < MIN_HEADLINE_WORDS;
    tc_json_take_string(view, "headline", heading_of(story, terse ? story->title : story->subject));
    tc_json_take_string(view, "chapter", heading_of(story, story->title));
    return view;
}

/* A title is a scope and a subject, and only the subject is sure to be its author's own words. */
static void add_title_parts(const TcViewer *viewer, cJSON *view, const char *title)
{
    const char *colon = strstr(title, ": ");
    g_autofree char *scope = colon ? g_strndup(title, colon - title) : NULL;
    bool scoped = scope && tc_text_count_words(scope) <= MAX_SCOPE_WORDS;
    tc_json_set_string(view, "subject", scoped ? colon + 2 : title);
    set_place(viewer, view, "place", scoped && adds_to(scope, colon) ? scope : NULL);
}

static cJSON *link_view(TcViewer *viewer, const TcStoryLink *link)
{
    if (!link || !link->title)
        return cJSON_CreateFalse();
    cJSON *view = tc_citation(link->sha, link->pr, &tc_episode_links);
    add_title_parts(viewer, view, link->title);
    tc_json_set_bool(view, "speakable",
                     tc_is_speakable(link->title) &&
                         !tc_rule_matches(viewer->episode->rules, TC_RULE_ASIDE, link->title));
    tc_json_set(view, "when", tc_when_view(viewer, link->day));
    if (link->sha && !tc_strings_contain(viewer->mentions, link->sha))
        g_ptr_array_add(viewer->mentions, link->sha);
    return view;
}

static bool accompanies(const TcSegment *segment, const char *sha)
{
    for (guint i = 0; i < segment->companions->len; i++)
        if (g_strcmp0(((const TcStory *)segment->companions->pdata[i])->sha, sha) == 0)
            return true;
    return false;
}

/* What only history knows. One earlier commit is as much as a listener can hold. */
static void add_history(TcViewer *viewer, cJSON *view, const TcSegment *segment)
{
    const TcStory *story = segment->story;
    tc_json_set_number(view, "part", story->part);
    tc_json_set_number(view, "part_count", story->part_count);

    const TcStoryLink *fixes = tc_story_first_link(story, TC_FIXES);
    const TcStoryLink *follows = tc_story_first_link(story, TC_FOLLOWS);
    if (tc_story_first_link(story, TC_RELANDS))
        return;
    if (fixes && fixes->sha)
        tc_json_set(view, "fixes", link_view(viewer, fixes));
    else if (follows && follows->sha && story->day - follows->day <= FOLLOW_UP_DAYS &&
             !accompanies(segment, follows->sha))
        tc_json_set(view, "follows", link_view(viewer, follows));
}

/* {"count", "one", "named": the first few that can be spoken, "all_named"}, or false for none. */
static cJSON *several_view(const TcViewer *viewer, const GPtrArray *stories)
{
    if (!stories->len)
        return cJSON_CreateFalse();
    cJSON *view = tc_count_view(stories->len);
    cJSON *named = cJSON_AddArrayToObject(view, "named");
    guint count = 0;
    for (guint i = 0; i < stories->len && count < MAX_COMPANIONS; i++) {
        const TcStory *story = stories->pdata[i];
        if (tc_is_speakable(story->title)) {
            cJSON_AddItemToArray(named, tc_story_view(viewer, story));
            count++;
        }
    }
    tc_json_set_bool(view, "all_named", count == stories->len);
    return view;
}

static void add_company(const TcViewer *viewer, cJSON *view, const TcSegment *segment)
{
    const TcStory *story = segment->story;
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; i < segment->companions->len; i++)
        if (!tc_story_repeats(segment->companions->pdata[i], story))
            g_ptr_array_add(others, segment->companions->pdata[i]);
    tc_view_set_count(view, "namesakes", segment->companions->len - others->len);
    cJSON *companions = tc_json_set(view, "companions", several_view(viewer, others));
    if (!cJSON_GetArraySize(tc_json_get(companions, "named")))
        tc_json_set_bool(view, "companions", false);
    else if (segment->second.opening) {
        /* It is named last, just before its words. */
        cJSON *named = tc_json_get(companions, "named");
        cJSON_AddItemToArray(named, cJSON_DetachItemFromArray(named, 0));
        tc_json_set_string(view, "second_quote",
                           segment->second.sequel ? segment->second.sequel
                                                  : segment->second.opening);
    }
    /* One word is too weak a name to announce. */
    bool has_name =
        segment->name && strpbrk(segment->name, " -_") && !segment->passage.holds_subject;
    tc_json_set_string(view, "work", has_name ? segment->name : NULL);
    tc_json_set_number(view, "work_size", segment->companions->len + 1);
}

static void add_newcomer(TcViewer *viewer, cJSON *view, const TcStory *story)
{
    for (guint i = 0; i < story->newcomers->len; i++) {
        char *name = story->newcomers->pdata[i];
        if (tc_strings_contain(story->authors, name) &&
            !tc_strings_contain(viewer->welcomed, name)) {
            g_ptr_array_add(viewer->welcomed, name);
            tc_json_set_string(view, "newcomer", name);
            tc_json_set_bool(view, "debut", story->authors->len == 1);
            return;
        }
    }
}

static void add_term(TcViewer *viewer, cJSON *view, const TcSegment *segment)
{
    if (viewer->terms->len == MAX_TERMS)
        return;
    const TcStory *story = segment->story;
    g_autofree char *heard = g_strjoin("\n", story->scope ? story->scope : "", story->subject,
                                       segment->passage.opening, segment->passage.sequel, NULL);
    g_autoptr(GPtrArray) terms = tc_glossary_find(tc_editor_glossary(viewer->editor), heard);
    for (guint i = 0; i < terms->len; i++) {
        const TcTerm *term = terms->pdata[i];
        if (term->general || tc_strings_contain(viewer->terms, term->term) ||
            tc_strings_contain(viewer->setting->recent_terms, term->term))
            continue;
        g_ptr_array_add(viewer->terms, term->term);
        cJSON *item = tc_json_set(view, "glossary", cJSON_CreateObject());
        tc_json_set_string(item, "term", term->term);
        tc_json_set_string(item, "expansion", term->expansion);
        tc_json_set_string(item, "sentence", term->sentence);
        tc_json_set_string(item, "anchor", term->anchor);
        return;
    }
}

static bool is_unsaid(const char *name, const char *title)
{
    g_autofree char *bare = name ? g_strstrip(g_strdelimit(g_strdup(name), "`", ' ')) : NULL;
    return bare && !strstr(title, bare) && !strstr(title, name);
}

static bool adds_to_title(const TcUpdateNotice *notice, const char *title)
{
    const char *name = notice->name ? notice->name : notice->before;
    /* A title says "enable" or "disable" for these. */
    bool toggles = g_strcmp0(notice->after, "on") == 0 || g_strcmp0(notice->after, "off") == 0;
    /* No title says that an addition breaks anything. */
    return name && (g_str_equal(notice->change, "added") || is_unsaid(name, title) ||
                    (!toggles && is_unsaid(notice->after, title)));
}

/* A listener needs only the end of "`larkspool.store.journal.Writer.flush`". */
static void shorten_name(cJSON *notice)
{
    static GRegex *packages;
    const char *name = tc_json_string(notice, "name", NULL);
    if (name)
        tc_json_take_string(
            notice, "name",
            g_regex_replace_literal(
                tc_pattern_once(&packages,
                                "^`\\K(?=(?:\\w+\\.){3})(?:[a-z_]\\w*\\.)+(?=[A-Z]|\\w+\\.\\w+`)",
                                G_REGEX_RAW),
                name, -1, 0, "", 0, NULL));
}

/* Whether only the name differs from that of the notice before, which may be NULL. */
static bool is_ditto(const TcUpdateNotice *notice, const TcUpdateNotice *last)
{
    return last && notice->name && g_strcmp0(notice->change, last->change) == 0 &&
           g_strcmp0(notice->package, last->package) == 0 &&
           g_strcmp0(notice->after, last->after) == 0 &&
           g_strcmp0(notice->before, last->before) == 0;
}

/* Keeps the notices that add a name to what the title says. */
static void trim_notices(cJSON *view, const TcSegment *segment)
{
    const TcStory *story = segment->story;
    cJSON *notices = tc_json_get(view, "notices");
    guint unsaid = (guint)tc_json_int(view, "more_notices", 0), said = 0;
    const TcUpdateNotice *last = NULL;
    for (guint i = 0; i < story->notices->len; i++) {
        const TcUpdateNotice *notice = story->notices->pdata[i];
        cJSON *item = cJSON_GetArrayItem(notices, (int)said);
        if (!item)
            continue;
        bool is_new = adds_to_title(notice, story->title);
        if (is_new && said < MAX_NOTICES) {
            shorten_name(item);
            tc_json_set_bool(item, "ditto", is_ditto(notice, last));
            last = notice;
            said++;
            continue;
        }
        unsaid += is_new;
        cJSON_DeleteItemFromArray(notices, (int)said);
    }
    /* A count of "more" needs something before it. */
    tc_view_set_count(view, "more_notices", said || tc_need_is_warning(segment->need) ? unsaid : 0);
}

static cJSON *add_quote(cJSON *list, const char *role, const char *text)
{
    if (!text)
        return NULL;
    cJSON *item = tc_json_append_object(list);
    tc_view_set_choice(item, "role", role);
    tc_json_set_string(item, "text", text);
    return item;
}

static void add_further_quotes(cJSON *view, const TcSegment *segment)
{
    cJSON *list = cJSON_AddArrayToObject(view, "further");
    const TcPassage *passage = &segment->passage;
    for (guint i = 0; passage->points && i < passage->points->len; i++)
        add_quote(list, i == 0 ? "point" : "next_point", passage->points->pdata[i]);
    add_quote(list, "why", passage->why_is_gain ? NULL : passage->why);
    add_quote(list, "remedy", passage->sequel);
    add_quote(list, "gain", passage->why_is_gain ? passage->why : NULL);
    add_quote(list, "advice", passage->caveat);
    if (passage->announcement)
        add_quote(list, "manual", passage->announcement->text);
    if (passage->background)
        tc_json_set_string(add_quote(list, "background", passage->background->text), "of",
                           passage->background->name);
    for (guint i = 0; i < segment->story->notices->len; i++) {
        const char *note = ((const TcUpdateNotice *)segment->story->notices->pdata[i])->note;
        if (note && tc_is_speakable(note) &&
            tc_passage_lacks(&segment->passage, segment->story, note)) {
            add_quote(list, "advice", note);
            return;
        }
    }
}

static bool is_heard(const TcSegment *segment, const char *name)
{
    const TcFileQuote *manual = segment->passage.announcement;
    return strstr(segment->story->title, name) || tc_passage_holds(&segment->passage, name) ||
           (manual && strstr(manual->text, name));
}

/* The names that users will type or look up, where neither title nor quotation has them. */
static void add_unheard_names(cJSON *view, const TcSegment *segment)
{
    const TcStory *story = segment->story;
    if (story->advisory && !is_heard(segment, story->advisory))
        tc_json_set_string(view, "advisory", story->advisory);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    bool has_heard_one = false;
    for (guint i = 0; segment->need == TC_NEED_NEW && i < story->interface->len; i++) {
        const char *name = tc_interface_change_short_name(story->interface->pdata[i]);
        if (!tc_change_is_new_option(story->interface->pdata[i]))
            continue;
        has_heard_one |= is_heard(segment, name);
        if (names->len < MAX_OPTIONS && tc_is_speakable(name) && !tc_strings_contain(names, name))
            g_ptr_array_add(names, (char *)name);
    }
    if (names->len && !has_heard_one)
        tc_json_set_strings(tc_json_set(view, "options", tc_count_view(names->len)), "names",
                            names);
}

/* A row of the author's table, where no sentence gives the gain. */
static void add_measure(cJSON *view, const TcSegment *segment)
{
    const TcMeasure *measure = &segment->story->measure;
    const char *gain = segment->story->gain;
    if (segment->need == TC_NEED_NONE || !measure->row || !measure->before || !measure->after ||
        !tc_is_speakable(measure->row) || (gain && tc_passage_holds(&segment->passage, gain)))
        return;
    cJSON *item = tc_json_set(view, "measure", cJSON_CreateObject());
    tc_json_set_string(item, "row", measure->row);
    tc_json_set_string(item, "before", measure->before);
    tc_json_set_string(item, "after", measure->after);
}

cJSON *tc_line_view(TcViewer *viewer, const TcSegment *segment)
{
    cJSON *view = tc_story_view(viewer, segment->story);

    const TcStoryLink *relands = tc_story_first_link(segment->story, TC_RELANDS);
    /* A title within a title is a riddle, so the work goes by its own. */
    bool restores = relands && relands->title &&
                    (tc_story_first_link(segment->story, TC_REVERTS) ||
                     g_str_has_suffix(segment->story->subject, "\""));
    tc_json_set(view, "restores", link_view(viewer, restores ? relands : NULL));
    tc_json_set_bool(view, "relands", relands && !restores);
    add_company(viewer, view, segment);
    const TcStory *story = segment->story;
    const char *alone = story->authors->len == 1 ? story->authors->pdata[0] : NULL;
    tc_json_set_bool(view, "again", alone && g_strcmp0(alone, viewer->last_author) == 0);
    viewer->last_author = alone;
    tc_json_set_bool(view, "same_place",
                     story->scope && g_strcmp0(story->scope, viewer->last_scope) == 0 &&
                         !story->home.name);
    viewer->last_scope =
        cJSON_IsObject(tc_json_get(view, "place")) && !segment->passage.holds_subject ? story->scope
                                                                                      : NULL;
    tc_view_set_choice(view, "need", tc_need_name(segment->need));
    add_newcomer(viewer, view, segment->story);
    add_telling(viewer, view, segment, restores);
    add_measure(view, segment);
    /* With neither a name nor a place, it is introduced by its author. */
    tc_json_set_bool(view, "credited",
                     segment->passage.holds_subject && !restores && tc_json_bool(view, "sayable") &&
                         !tc_json_string(view, "words", NULL) &&
                         !cJSON_IsObject(tc_json_get(view, "place")));
    tc_json_set_bool(view, "credit_follows",
                     !tc_json_bool(view, "sayable") ||
                         (tc_json_string(view, "newcomer", NULL) && !tc_json_bool(view, "debut")) ||
                         tc_subject_is_sentence(story));
    tc_json_set_string(view, "quote", segment->passage.opening);
    tc_view_set_choice(view, "source",
                       g_strcmp0(story->run_source, "merge note") == 0     ? "merge_note"
                       : g_strcmp0(story->run_source, "pull request") == 0 ? "pull_request"
                                                                           : "message");
    tc_json_set_bool(view, "opens", story == viewer->episode->lead && !viewer->has_release);
    return view;
}

cJSON *tc_chapter_view(TcViewer *viewer, const TcSegment *segment)
{
    cJSON *view = tc_line_view(viewer, segment);
    const char *source = segment->story->run_source;
    tc_json_set_bool(view, "subject_is_quoted", segment->passage.holds_subject);
    add_further_quotes(view, segment);
    /* A merge note is its maintainer's, and a message of several hands may be any one's. */
    tc_json_set_bool(view, "own_words",
                     segment->passage.opening && segment->story->authors->len == 1 &&
                         g_strcmp0(source, "message") == 0 && !tc_json_bool(view, "again") &&
                         !tc_json_bool(view, "credited") &&
                         !tc_json_string(view, "newcomer", NULL) && tc_json_bool(view, "sayable"));
    add_history(viewer, view, segment);
    add_term(viewer, view, segment);
    trim_notices(view, segment);
    add_unheard_names(view, segment);
    /* With nothing between them, the headline and its credit are one sentence. */
    tc_json_set_bool(
        view, "bare",
        !segment->passage.words && !segment->passage.background && !segment->story->notices->len &&
            segment->need > TC_NEED_HARM && !tc_json_bool(view, "credit_follows") &&
            !tc_json_string(view, "newcomer", NULL) && !tc_json_string(view, "work", NULL) &&
            !tc_json_get(view, "glossary") && !tc_json_get(view, "options"));
    return view;
}

static bool is_partial(const TcRevert *revert, const TcStoryLink *link)
{
    if (g_ptr_array_find(revert->earlier, link, NULL))
        return tc_revert_is_partial(revert->revert, link->files);
    return revert->trimmed->len && !revert->targets->len;
}

cJSON *tc_revert_view(TcViewer *viewer, const TcSegment *segment)
{
    const TcStory *story = segment->story;
    cJSON *view = tc_story_view(viewer, story);
    guint place = 0, targets = 0;
    g_ptr_array_find(viewer->episode->reverts, segment, &place);
    for (guint i = 0; i < story->links->len; i++)
        targets += ((const TcStoryLink *)story->links->pdata[i])->relation == TC_REVERTS;
    const TcStoryLink *target = tc_story_first_link(story, TC_REVERTS);
    tc_json_set(view, "target", link_view(viewer, target));
    tc_json_set_bool(view, "partly", is_partial(segment->revert, target));
    tc_json_set_bool(view, "restored", segment->revert->reland != NULL);
    tc_view_set_count(view, "other_targets", targets ? targets - 1 : 0);
    tc_json_set_string(view, "quote", segment->passage.opening);
    tc_json_set_bool(view, "in_full", place < TC_EXPLAINED_REVERTS);
    tc_json_set_bool(view, "has_reason", story->reason || story->run->len);
    return view;
}
