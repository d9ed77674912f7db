#include "editor/updates.h"
#include "base/reasons.h"
#include "base/text.h"
#include "record/change_notice.h"

enum { MAX_NOTICES = 12, MAX_NAME_CHARS = 80 };

typedef struct {
    const TcConventions *conventions;
    const TcMessage *message;
    const TcInventory *inventory;
    TcStory *story;
    GPtrArray *reasons;
} Finder;

static const char *last_part(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && dot[1] && !g_ascii_isdigit(dot[1]) ? dot + 1 : name;
}

/* "`Queue.push()`" gives "push". The caller frees it. */
static char *bare_name(const char *name)
{
    name += *name == '`';
    g_autofree char *whole = g_strndup(name, strcspn(name, "`("));
    return g_strdup(last_part(whole));
}

/* Whether a value is a table, or a mask made of others, which grows as a matter of course. */
static bool is_computed(const TcInterfaceChange *change)
{
    enum { MAX_VALUE_BYTES = 60 };
    if ((change->change != TC_INTERFACE_VALUE && change->change != TC_INTERFACE_DEFAULT) ||
        !change->after)
        return false;
    return strlen(change->after) > MAX_VALUE_BYTES ||
           (change->breaks == TC_BREAKS_BINARY && strpbrk(change->after, "|&~"));
}

/* Whether it lies so deep in a Python package that only its neighbours import it. */
static bool is_buried(const TcInterfaceChange *change)
{
    enum { MAX_MODULE_DEPTH = 5 };
    int depth = 1;
    for (const char *dot = change->module; (dot = strchr(dot, '.')); dot++)
        depth++;
    return depth > MAX_MODULE_DEPTH && g_str_has_suffix(change->path, ".py");
}

/* Why users are likely to meet a change, or NULL. */
static const char *why_prominent(const Finder *finder, const TcInterfaceChange *change)
{
    if (change->what <= TC_WHAT_OPTION)
        return "users must have it, or type it";
    if (is_computed(change) || is_buried(change))
        return NULL;
    if (change->prominent)
        return "it is documented, or exported by name";
    const char *name = last_part(change->name);
    bool is_plain_word = !name[1 + strspn(name + 1, G_CSET_a_2_z)];
    g_autofree char *code = g_strconcat("`", name, "`", NULL);
    return (is_plain_word ? strstr(finder->story->title, code) != NULL
                          : tc_text_has_name(finder->story->title, name))
               ? "the title names it"
               : NULL;
}

static void add_from_code(const Finder *finder, const TcInterfaceChange *change, const char *rule)
{
    const TcUpdateNotice *notice = tc_story_add_change(finder->story, change);
    tc_reasons_add(finder->reasons, "before you update", notice->name, "%s in %s, and %s",
                   notice->change, change->path, rule);
}

/* An application's users come first, then those of a release. */
static int turn_of(const TcInterfaceChange *change)
{
    return 2 * change->unreleased + (change->what > TC_WHAT_OPTION);
}

/* One notice speaks for all of a function's overloads. */
static bool is_another_overload(const GPtrArray *changes, guint index)
{
    const TcInterfaceChange *change = changes->pdata[index];
    const TcInterfaceChange *last = index > 0 ? changes->pdata[index - 1] : NULL;
    return last && change->change == TC_INTERFACE_SIGNATURE && last->change == change->change &&
           last->breaks == change->breaks && g_str_equal(last->name, change->name);
}

static void find_in_code(const Finder *finder, bool own_work)
{
    const TcCodeFacts *code = finder->inventory->code;
    TcStory *story = finder->story;
    story->more_breaks = code->unlisted_breaks;
    for (int turn = 0; turn < 4; turn++) {
        for (guint i = 0; i < code->interface->len; i++) {
            const TcInterfaceChange *change = code->interface->pdata[i];
            /* What a revert takes away is, as a rule, too new for anyone to depend on. */
            bool is_too_new = !own_work && (change->unreleased || !code->follows_release) &&
                              change->what != TC_WHAT_REQUIREMENT;
            if (turn_of(change) != turn || !tc_interface_change_warns(change) || is_too_new)
                continue;
            const char *rule = why_prominent(finder, change);
            if (rule && story->notices->len < MAX_NOTICES &&
                !is_another_overload(code->interface, i))
                add_from_code(finder, change, rule);
            else
                story->more_breaks += change->breaks != TC_BREAKS_NOTHING;
        }
    }
}

static bool reaches_users(const TcListedFile *file)
{
    return (file->role == TC_ROLE_SOURCE || file->role == TC_ROLE_BUILD) && !file->is_private;
}

/* Whether the code that the diff shows still uses the name, as for an alias. */
static bool lives_on(const Finder *finder, const char *name)
{
    for (guint i = 0; i < finder->inventory->file_count; i++) {
        const TcListedFile *file = &finder->inventory->files[i];
        g_autofree char *side = reaches_users(file) && file->change->patch
                                    ? tc_patch_side(file->change->patch, '+')
                                    : NULL;
        if (side && tc_text_has_name(side, name))
            return true;
    }
    return false;
}

static bool says_internal(const Finder *finder, const char *text)
{
    return tc_phrases_find(finder->conventions->phrases[TC_PHRASES_INTERNAL_WORDS], text).label !=
           0;
}

static bool touches_users(const Finder *finder)
{
    for (guint i = 0; i < finder->inventory->file_count; i++)
        if (reaches_users(&finder->inventory->files[i]))
            return true;
    return finder->inventory->file_count == 0;
}

static bool is_documented(const Finder *finder)
{
    for (guint i = 0; i < finder->inventory->file_count; i++)
        if (finder->inventory->files[i].role == TC_ROLE_DOCS ||
            finder->inventory->files[i].role == TC_ROLE_RELEASE ||
            finder->inventory->files[i].is_public)
            return true;
    return finder->inventory->file_count == 0;
}

static char *phrase_of(const GMatchInfo *match, const char *group)
{
    g_autofree char *text = tc_match_group(match, group);
    if (!text)
        return NULL;
    if (tc_text_has_open_code(text))
        g_strdelimit(text, "`", ' ');
    return tc_text_shorten(g_strstrip(text), MAX_NAME_CHARS);
}

static bool has_group(const GMatchInfo *match, const char *name)
{
    g_autofree char *text = tc_match_group(match, name);
    return text != NULL;
}

/* Words such as "option" also name things inside a program, so a pattern may ask for more proof. */
static bool is_proven(const Finder *finder, const GMatchInfo *match)
{
    if (has_group(match, "documented"))
        return is_documented(finder);
    g_autofree char *body =
        has_group(match, "retired") ? tc_text_squeeze(finder->message->body) : NULL;
    return !body ||
           tc_phrases_find(finder->conventions->phrases[TC_PHRASES_WAS_DEPRECATED], body).label;
}

static void put_last_first(GPtrArray *notices)
{
    g_ptr_array_insert(notices, 0, g_ptr_array_steal_index(notices, notices->len - 1));
}

/* Whether the code says more exactly what the title does, or gives it the lie. */
static bool code_knows_better(const Finder *finder, const char *change, const char *name)
{
    g_autofree char *bare = bare_name(name);
    for (guint i = 0; i < finder->story->notices->len; i++) {
        g_autofree char *known =
            bare_name(((const TcUpdateNotice *)finder->story->notices->pdata[i])->name);
        if (tc_text_has_name(name, known) || g_str_equal(known + strspn(known, "-"), bare))
            return true;
    }
    bool takes_away = g_str_equal(change, "removed") || g_str_equal(change, "renamed");
    return takes_away && !strchr(name, ' ') && lives_on(finder, bare);
}

static bool find_in_title(const Finder *finder, const char *title)
{
    const char *change = NULL;
    g_autoptr(GMatchInfo) match =
        tc_conventions_match(finder->conventions, TC_PATTERNS_UPDATE_TITLE, title, &change);
    if (!match)
        return false;
    g_autofree char *what = tc_match_group(match, "what");
    g_autofree char *name = phrase_of(match, g_str_equal(change, "renamed") ? "before" : "name");
    if (!name || says_internal(finder, title) || !is_proven(finder, match))
        return false;
    /* "The option ..." opened a sentence, and will stand inside one. */
    if (g_str_has_prefix(title, name) && strchr(name, ' ') && g_ascii_islower(name[1]) &&
        title != finder->story->title)
        *name = g_ascii_tolower(*name);
    if (code_knows_better(finder, change, name))
        return true;
    /* The key "default on" gives the new value too. */
    const char *value = strchr(change, ' ');
    TcUpdateNotice *notice = tc_story_add_notice(finder->story, value ? "default" : change);
    notice->what = g_steal_pointer(&what);
    notice->name = g_steal_pointer(&name);
    notice->before = phrase_of(match, "before");
    notice->after = value ? g_strdup(value + 1) : phrase_of(match, "after");
    tc_reasons_add(finder->reasons, "before you update", notice->name,
                   "%s: the title says so, by [titles] in updates.ini", notice->change);
    put_last_first(finder->story->notices);
    return true;
}

static void find_declaration(const Finder *finder, const TcPullRequest *pull)
{
    const char *rule = finder->message->subject->breaks ? "the title marks it as breaking" : NULL;
    for (guint i = 0; pull && i < pull->labels->len; i++) {
        const char *label = pull->labels->pdata[i];
        if (tc_phrases_label(finder->conventions->phrases[TC_PHRASES_BREAKING_LABELS], label,
                             strlen(label)))
            rule = "its pull request has a label of updates.ini";
    }
    const char *note = NULL;
    for (int i = 0; i < finder->message->account_count && !note; i++) {
        const TcQuotes *quotes = finder->message->accounts[i].quotes;
        rule = quotes->declares_break ? "the author says that it breaks something" : rule;
        note = quotes->break_note;
    }
    if (!rule)
        return;
    tc_story_add_notice(finder->story, "declared")->note = g_strdup(note);
    put_last_first(finder->story->notices);
    tc_reasons_add(finder->reasons, "before you update", note, "declared: %s", rule);
}

void tc_updates_find(const TcConventions *conventions, const TcCommit *commit,
                     const TcMessage *message, const TcInventory *inventory, bool own_work,
                     TcStory *story, GPtrArray *reasons)
{
    Finder finder = {conventions, message, inventory, story, reasons};
    find_in_code(&finder, own_work);
    if (!own_work)
        return;
    const char *scope = story->scope ? story->scope : "";
    bool is_internal = says_internal(&finder, story->subject) || says_internal(&finder, scope);
    const TcQuote *note = &message->accounts[0].quotes->run;
    bool has_note = note->words > 0 && g_str_equal(message->accounts[0].source, "merge note");
    if (!is_internal && touches_users(&finder) && !find_in_title(&finder, story->subject) &&
        !find_in_title(&finder, story->title) && has_note)
        find_in_title(&finder, tc_quote_sentence(note, 0)->text);
    find_declaration(&finder, commit->pull);
}
