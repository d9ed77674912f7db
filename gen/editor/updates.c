#include "editor/updates.h"
#include "base/reasons.h"
#include "base/text.h"

enum { MAX_CANDIDATES = 40, MAX_NAME_CHARS = 80 };

typedef struct {
    const TcConventions *conventions;
    const TcMessage *message;
    const TcInventory *inventory;
    TcStory *story;
    GPtrArray *reasons;
    GString *after; /* what the diff shows of the code afterwards; made at first need */
} Finder;

/* An option, flag or the like, as one side of a patch defines it. */
typedef struct {
    const char *what;
    char *name, *value;
} Item;

static void clear_item(void *data)
{
    g_free(((Item *)data)->name);
    g_free(((Item *)data)->value);
}

static char *as_code(const char *name)
{
    return name ? g_strconcat("`", name, "`", NULL) : NULL;
}

static bool is_same_name(const char *a, const char *b)
{
    a += *a == '`';
    b += *b == '`';
    size_t length = strcspn(a, "`(");
    return length == strcspn(b, "`(") && strncmp(a, b, length) == 0;
}

/* Takes `name` over. Returns NULL if there is a notice about it already, or too many. */
static TcUpdateNotice *add_notice(const Finder *finder, const char *change, const char *what,
                                  char *name, const char *rule)
{
    g_autofree char *owned = name;
    GPtrArray *notices = finder->story->notices;
    for (guint i = 0; i < notices->len; i++)
        if (is_same_name(((TcUpdateNotice *)notices->pdata[i])->name, name))
            return NULL;
    if (notices->len >= TC_MAX_NOTICES)
        return NULL;
    tc_reasons_add(finder->reasons, "before you update", name, "%s: %s", change, rule);
    TcUpdateNotice *notice = tc_story_add_notice(finder->story, change);
    notice->what = g_strdup(what);
    notice->name = g_steal_pointer(&owned);
    return notice;
}

static bool reaches_users(const TcListedFile *file)
{
    return (file->role == TC_ROLE_SOURCE || file->role == TC_ROLE_BUILD) && !file->is_private;
}

/* Whether the code still uses the name: it has moved, become an alias or was defined twice. */
static bool lives_on(Finder *finder, const char *name)
{
    if (!finder->after) {
        finder->after = g_string_new(NULL);
        for (guint i = 0; i < finder->inventory->file_count; i++) {
            const TcListedFile *file = &finder->inventory->files[i];
            if (!file->change->patch || file->role == TC_ROLE_DOCS || file->role == TC_ROLE_RELEASE)
                continue;
            g_autofree char *side = tc_patch_side(file->change->patch, '+');
            g_string_append(finder->after, side);
        }
    }
    return tc_text_has_name(finder->after->str, name);
}

static bool says_internal(const Finder *finder, const char *text)
{
    return tc_phrases_find(finder->conventions->phrases[TC_PHRASES_INTERNAL_WORDS], text).label !=
           0;
}

static bool asks_for_rename(const Finder *finder)
{
    return tc_phrases_find(finder->conventions->phrases[TC_PHRASES_RENAMING],
                           finder->story->subject)
               .label != 0;
}

static GArray *find_items(const Finder *finder, TcPatternSet set, const char *text)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_array_set_clear_func(items, clear_item);
    const GPtrArray *patterns = finder->conventions->patterns[set];
    for (guint i = 0; i < patterns->len; i++) {
        const TcKeyedPattern *pattern = patterns->pdata[i];
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(pattern->regex, text, 0, &match);
             g_match_info_matches(match) && items->len < MAX_CANDIDATES;
             g_match_info_next(match, NULL)) {
            Item item = {pattern->key, tc_match_group(match, "name"), NULL};
            if (!item.name)
                continue;
            item.value = tc_match_group(match, "value");
            g_array_append_val(items, item);
        }
    }
    return items;
}

/* The one item of that name; NULL if there is none, or several that could be confused. */
static const Item *find_item(const GArray *items, const char *name, guint *count)
{
    const Item *found = NULL;
    *count = 0;
    for (guint i = 0; i < items->len; i++) {
        if (g_str_equal(g_array_index(items, Item, i).name, name)) {
            found = &g_array_index(items, Item, i);
            ++*count;
        }
    }
    return *count == 1 ? found : NULL;
}

/* The one item that the file gains for the one that it loses, if the title asks for a rename or
 * names both. */
static const char *successor(const Finder *finder, const GArray *before, const GArray *after)
{
    if (after->len != before->len)
        return NULL;
    const char *name = NULL;
    for (guint i = 0, count = 0; i < after->len; i++) {
        find_item(before, g_array_index(after, Item, i).name, &count);
        if (count == 0 && name)
            return NULL;
        name = count == 0 ? g_array_index(after, Item, i).name : name;
    }
    return name && (asks_for_rename(finder) || tc_text_has_name(finder->story->subject, name))
               ? name
               : NULL;
}

static void note_loss(Finder *finder, const char *what, const char *name, const char *new_name,
                      const char *rule)
{
    TcUpdateNotice *notice =
        add_notice(finder, new_name ? "renamed" : "removed", what, as_code(name), rule);
    if (notice && new_name) {
        notice->before = as_code(name);
        notice->after = as_code(new_name);
    }
}

static void compare_surface(Finder *finder, const char *old_text, const char *new_text,
                            bool may_remove)
{
    g_autoptr(GArray) before = find_items(finder, TC_PATTERNS_SURFACE, old_text);
    if (before->len == 0)
        return;
    g_autoptr(GArray) after = find_items(finder, TC_PATTERNS_SURFACE, new_text);
    for (guint i = 0, count = 0; i < before->len; i++) {
        const Item *old = find_item(before, g_array_index(before, Item, i).name, &count);
        const Item *new = old ? find_item(after, old->name, &count) : NULL;
        TcUpdateNotice *notice = NULL;
        if (old && count == 0 && may_remove && !lives_on(finder, old->name))
            note_loss(finder, old->what, old->name, successor(finder, before, after),
                      "the diff takes its definition away, by [surface] in updates.ini");
        else if (new && old->value &&new->value && g_ascii_strcasecmp(old->value, new->value) != 0)
            notice = add_notice(finder, "default", old->what, as_code(old->name),
                                "the diff changes its value, by [surface] in updates.ini");
        if (notice) {
            notice->before = as_code(old->value);
            notice->after = as_code(new->value);
        }
    }
}

static void compare_deprecations(const Finder *finder, const char *old_text, const char *new_text)
{
    if (!strcasestr(new_text, "deprecated"))
        return;
    g_autoptr(GArray) before = find_items(finder, TC_PATTERNS_DEPRECATION, old_text);
    g_autoptr(GArray) after = find_items(finder, TC_PATTERNS_DEPRECATION, new_text);
    for (guint i = 0, count = 0; i < after->len; i++) {
        const Item *item = &g_array_index(after, Item, i);
        find_item(before, item->name, &count);
        if (count == 0 && *item->name != '_' && tc_text_has_name(old_text, item->name) &&
            after->len > before->len)
            add_notice(finder, "deprecated", item->what, as_code(item->name),
                       "the diff marks it, by [deprecations] in updates.ini");
    }
}

static void find_in_patches(Finder *finder, bool may_remove)
{
    for (guint i = 0; i < finder->inventory->file_count; i++) {
        const TcListedFile *file = &finder->inventory->files[i];
        const TcFileChange *change = file->change;
        if (!reaches_users(file) || !change->patch || change->status == 'A' ||
            change->status == 'D')
            continue;
        g_autofree char *old_text = tc_patch_side(change->patch, '-');
        g_autofree char *new_text = tc_patch_side(change->patch, '+');
        if (change->deleted > 0)
            compare_surface(finder, old_text, new_text, may_remove && !change->patch_cut);
        compare_deprecations(finder, old_text, new_text);
    }
}

static bool is_plain_word(const char *name)
{
    return name[1 + strspn(name + 1, "abcdefghijklmnopqrstuvwxyz")] == '\0';
}

/* How many bytes two names share at their starts and ends. */
static size_t likeness(const char *a, const char *b)
{
    size_t a_length = strlen(a), b_length = strlen(b), head = 0, tail = 0;
    while (a[head] && a[head] == b[head])
        head++;
    while (head + tail < MIN(a_length, b_length) &&
           a[a_length - tail - 1] == b[b_length - tail - 1])
        tail++;
    return head + tail;
}

/* The symbol of `symbols` that is most like `name`, if one clearly is. */
static const char *closest_symbol(const GArray *symbols, const char *name)
{
    const char *closest = NULL;
    size_t best = strlen(name) / 2;
    for (guint i = 0; i < symbols->len; i++) {
        const TcLineSymbol *symbol = &g_array_index(symbols, TcLineSymbol, i);
        size_t shared = symbol->is_exported ? likeness(name, symbol->name) : 0;
        if (shared >= best)
            closest = shared > best ? symbol->name : NULL;
        best = MAX(best, shared);
    }
    return closest;
}

/* In a commit that says it renames, two symbols are one if the title names both, or if each is the
 * other's closest. */
static const char *new_name_of(const Finder *finder, const char *name)
{
    if (!asks_for_rename(finder))
        return NULL;
    const GArray *added = finder->inventory->added;
    const char *old_name = strstr(finder->story->subject, name);
    for (guint i = 0; old_name && i < added->len; i++) {
        const char *candidate = g_array_index(added, TcLineSymbol, i).name;
        if (!is_plain_word(candidate) && tc_text_has_name(old_name, candidate))
            return candidate;
    }
    const char *heir = closest_symbol(added, name);
    return heir && closest_symbol(finder->inventory->removed, heir) == name ? heir : NULL;
}

static bool manual_names(const Finder *finder, const char *name)
{
    for (guint i = 0; i < finder->inventory->file_count; i++) {
        const TcListedFile *file = &finder->inventory->files[i];
        if (file->role == TC_ROLE_DOCS && !file->is_private && file->change->patch &&
            tc_text_has_name(file->change->patch, name))
            return true;
    }
    return false;
}

/* What shows that users could rely on the symbol, or NULL. */
static const char *why_public(const Finder *finder, const TcLineSymbol *symbol)
{
    if (tc_symbol_is_public(symbol))
        return "a public file defined it";
    /* In C every header exports, and only its folder can tell for whom. */
    if (!symbol->is_exported || symbol->file->role != TC_ROLE_SOURCE || symbol->file->is_private ||
        symbol->file->language == TC_LANGUAGE_HEADER)
        return NULL;
    if (tc_phrases_at(finder->conventions->phrases[TC_PHRASES_RETIRING], finder->story->subject)
            .label)
        return "it was exported, and the title calls it deprecated";
    return !is_plain_word(symbol->name) && manual_names(finder, symbol->name)
               ? "it was exported, and a manual named it"
               : NULL;
}

static bool is_prototype(const TcLineSymbol *symbol)
{
    g_autofree char *call = g_strconcat(symbol->name, "(", NULL);
    const char *found = strstr(symbol->file->change->patch, call);
    return symbol->file->language == TC_LANGUAGE_HEADER && g_ascii_islower(*symbol->name) &&
           found && found[strcspn(found, ";{")] == ';';
}

/* A function whose body no source file loses may well be declared in another header too. */
static bool loses_only_a_declaration(const Finder *finder, const TcLineSymbol *symbol)
{
    if (!is_prototype(symbol))
        return false;
    for (guint i = 0; i < finder->inventory->file_count; i++) {
        const TcListedFile *file = &finder->inventory->files[i];
        const char *patch = file->change->patch;
        if (file->language == TC_LANGUAGE_C && file->role == TC_ROLE_SOURCE &&
            (!patch || file->change->patch_cut || tc_text_has_name(patch, symbol->name)))
            return false;
    }
    return true;
}

static void find_removed_symbols(Finder *finder)
{
    const GArray *removed = finder->inventory->removed;
    for (guint i = 0; i < MIN(removed->len, MAX_CANDIDATES); i++) {
        const TcLineSymbol *symbol = &g_array_index(removed, TcLineSymbol, i);
        const char *rule = why_public(finder, symbol);
        if (!rule || lives_on(finder, symbol->name))
            continue;
        const char *what = loses_only_a_declaration(finder, symbol) ? "declaration of" : "symbol";
        note_loss(finder, what, symbol->name, new_name_of(finder, symbol->name), rule);
    }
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

/* Whether the code spelt the name as "space::name" or "name(...)", as when it registers an
 * operator. */
static bool was_registered(const Finder *finder, const char *name)
{
    name += *name == '`';
    size_t length = strcspn(name, "`");
    for (guint i = 0; i < finder->inventory->file_count; i++) {
        const TcListedFile *file = &finder->inventory->files[i];
        if (file->role != TC_ROLE_SOURCE || file->is_private || !file->change->patch)
            continue;
        g_autofree char *old_text = tc_patch_side(file->change->patch, '-');
        for (const char *open = old_text; (open = strchr(open, '"')); open++) {
            const char *word = open + 1;
            while (tc_is_word_byte(*word))
                word++;
            word = g_str_has_prefix(word, "::") ? word + 2 : open + 1;
            const char *ends = word == open + 1 ? "(." : "(.\"";
            if (strncmp(word, name, length) == 0 && word[length] && strchr(ends, word[length]))
                return true;
        }
    }
    return false;
}

static char *phrase_of(const GMatchInfo *match, const char *group)
{
    g_autofree char *text = tc_match_group(match, group);
    if (!text)
        return NULL;
    size_t ticks = 0;
    for (const char *c = text; *c; c++)
        ticks += *c == '`';
    return tc_text_shorten(g_strstrip(ticks % 2 ? g_strdelimit(text, "`", ' ') : text),
                           MAX_NAME_CHARS);
}

static bool has_group(const GMatchInfo *match, const char *name)
{
    g_autofree char *text = tc_match_group(match, name);
    return text != NULL;
}

/* Words such as "option" also name things inside a program, so a pattern may ask for more proof. */
static bool is_proven(const Finder *finder, const GMatchInfo *match, const char *name)
{
    if (has_group(match, "documented"))
        return is_documented(finder);
    if (has_group(match, "registered"))
        return was_registered(finder, name);
    g_autofree char *body =
        has_group(match, "retired") ? tc_text_squeeze(finder->message->body) : NULL;
    return !body ||
           tc_phrases_find(finder->conventions->phrases[TC_PHRASES_WAS_DEPRECATED], body).label;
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
    if (!name || says_internal(finder, title) || !is_proven(finder, match, name))
        return false;
    /* "The option ..." opened a sentence, and will stand inside one. */
    if (g_str_has_prefix(title, name) && strchr(name, ' ') && g_ascii_islower(name[1]) &&
        title != finder->story->title)
        *name = g_ascii_tolower(*name);
    /* The key "default on" gives the new value too. */
    const char *value = strchr(change, ' ');
    TcUpdateNotice *notice =
        add_notice(finder, value ? "default" : change, what, g_steal_pointer(&name),
                   "the title says so, by [titles] in updates.ini");
    if (notice) {
        notice->before = phrase_of(match, "before");
        notice->after = value ? g_strdup(value + 1) : phrase_of(match, "after");
    }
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
    /* The declaration comes first, and is kept however many others there are. */
    GPtrArray *notices = finder->story->notices;
    tc_story_add_notice(finder->story, "declared")->note = g_strdup(note);
    g_ptr_array_insert(notices, 0, g_ptr_array_steal_index(notices, notices->len - 1));
    tc_reasons_add(finder->reasons, "before you update", note, "declared: %s", rule);
}

void tc_updates_find(const TcConventions *conventions, const TcCommit *commit,
                     const TcMessage *message, const TcInventory *inventory, TcStory *story,
                     GPtrArray *reasons)
{
    Finder finder = {conventions, message, inventory, story, reasons, NULL};
    const char *scope = story->scope ? story->scope : "";
    bool is_internal = says_internal(&finder, story->subject) || says_internal(&finder, scope);
    bool may_remove = !is_internal && inventory->sees_all_added;
    const TcQuote *note = &message->accounts[0].quotes->run;
    bool has_note = note->words > 0 && g_str_equal(message->accounts[0].source, "merge note");
    if (!is_internal && touches_users(&finder) && !find_in_title(&finder, story->subject) &&
        !find_in_title(&finder, story->title) && has_note)
        find_in_title(&finder, tc_quote_sentence(note, 0)->text);
    find_in_patches(&finder, may_remove);
    if (may_remove)
        find_removed_symbols(&finder);
    find_declaration(&finder, commit->pull);
    if (finder.after)
        g_string_free(finder.after, TRUE);
}
