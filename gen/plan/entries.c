#include "plan/entries.h"
#include "editor/syntax.h"
#include "record/reverts.h"

typedef struct {
    const TcRelease *release;
    TcNotesStyle style;
    TcNoteEntries *result;
    GHashTable *made; /* a hash to the net TcInterfaceChanges that its commit made */
} Sorter;

/* One commit on its way into the notes. */
typedef struct {
    const TcStory *story;
    const TcDeclared *declared;
    TcKind type; /* as declared, or TC_KIND_NONE */
    bool is_edited;
    guint first; /* where its entries start */
} Placing;

static void free_entry(void *entry)
{
    g_ptr_array_unref(((TcNoteEntry *)entry)->changes);
    g_free(entry);
}

void tc_note_entries_free(TcNoteEntries *entries)
{
    if (!entries)
        return;
    g_ptr_array_unref(entries->entries);
    g_ptr_array_unref(entries->unclaimed);
    g_ptr_array_unref(entries->undeclared);
    g_hash_table_unref(entries->renamed);
    g_free(entries);
}

/* The commit's entry under `kind`, which is made if it has none. */
static TcNoteEntry *entry_under(const Sorter *sorter, const Placing *placing, TcKind kind)
{
    GPtrArray *entries = sorter->result->entries;
    for (guint i = placing->first; i < entries->len; i++)
        if (((TcNoteEntry *)entries->pdata[i])->kind == kind)
            return entries->pdata[i];
    TcNoteEntry *entry = g_new(TcNoteEntry, 1);
    *entry = (TcNoteEntry){
        .story = placing->story,
        .declared = placing->declared,
        .kind = kind,
        .title = placing->declared && !placing->is_edited ? placing->declared->entry : NULL,
        .changes = g_ptr_array_new(),
        .is_declared = kind == placing->type,
        .is_repeat = entries->len > placing->first,
        .leads = tc_release_change(sorter->release, placing->story->sha)->unfolded,
    };
    g_ptr_array_add(entries, entry);
    return entry;
}

static bool has_notice(const TcStory *story, const char *change)
{
    for (guint i = 0; i < story->notices->len; i++)
        if (g_str_equal(((const TcUpdateNotice *)story->notices->pdata[i])->change, change))
            return true;
    return false;
}

/* Whether the story's kind rests on what its own diff broke or deprecated. Between two releases the
 * net difference speaks for that: what came and went, or kept an alias, breaks nobody. */
static bool yields_to_net(const Sorter *sorter, const TcStory *story)
{
    if (!sorter->release->interface)
        return false;
    for (guint i = 0; i < story->interface->len; i++) {
        const TcInterfaceChange *change = story->interface->pdata[i];
        if (change->breaks || change->change == TC_INTERFACE_DEPRECATED)
            return true;
    }
    return has_notice(story, "renamed") && sorter->release->unread->len == 0;
}

static bool declares_break(const Sorter *sorter, const Placing *placing)
{
    const TcStory *story = placing->story;
    if (placing->is_edited && story->kind != TC_KIND_BREAKING)
        return false;
    if (placing->declared && placing->declared->breaks)
        return true;
    /* A pull request's label or text. A merge's story also knows parts that are told elsewhere. */
    const TcChange *change = tc_release_change(sorter->release, story->sha);
    return (placing->is_edited && !yields_to_net(sorter, story)) ||
           (has_notice(story, "declared") && !change->unfolded &&
            !(change->branch && change->branch->len > 0 && sorter->release->package));
}

/* A guess is announced as a change, which claims nothing. */
static TcKind main_kind(const Sorter *sorter, const Placing *placing)
{
    const TcStory *story = placing->story;
    TcKind judged = tc_story_stated_kind(story);
    TcKind type = placing->type;
    if (placing->is_edited && judged != TC_KIND_BREAKING && judged != TC_KIND_NONE)
        return judged;
    if (sorter->style.strict)
        return type ? type : judged == TC_KIND_REVERT ? judged : TC_KIND_IMPROVEMENT;
    /* These say more than the type, and do not gainsay it. */
    if ((type == TC_KIND_FIX && judged == TC_KIND_SECURITY) ||
        ((type == TC_KIND_CHORE || type == TC_KIND_BUILD) && judged == TC_KIND_DEPENDENCY))
        return judged;
    if (type)
        return type;
    bool is_warning = judged == TC_KIND_BREAKING || judged == TC_KIND_DEPRECATION;
    bool was_declared = judged == TC_KIND_BREAKING && has_notice(story, "declared");
    return !judged || was_declared || (is_warning && yields_to_net(sorter, story))
               ? TC_KIND_IMPROVEMENT
               : judged;
}

static bool breaks_source(const GPtrArray *changes)
{
    for (guint i = 0; changes && i < changes->len; i++)
        if (((const TcInterfaceChange *)changes->pdata[i])->breaks == TC_BREAKS_SOURCE)
            return true;
    return false;
}

/* Whether all that its own notices break is binaries or behaviour. */
static bool only_warns(const TcStory *story)
{
    for (guint i = 0; i < story->notices->len; i++) {
        const TcUpdateNotice *notice = story->notices->pdata[i];
        if (notice->breaks ? g_str_equal(notice->breaks, tc_breaks_name(TC_BREAKS_SOURCE))
                           : !g_str_equal(notice->change, "default"))
            return false;
    }
    return story->notices->len > 0;
}

static void add_net_changes(const Sorter *sorter, const Placing *placing, const GPtrArray *made,
                            bool is_declared)
{
    for (guint i = 0; made && i < made->len; i++) {
        TcInterfaceChange *change = made->pdata[i];
        bool is_undeclared = change->breaks && !is_declared;
        if (is_undeclared && (sorter->style.strict || change->breaks != TC_BREAKS_SOURCE))
            g_ptr_array_add(sorter->result->undeclared, change);
        if (sorter->style.strict && (is_undeclared || !change->breaks))
            continue;
        TcNoteEntry *entry =
            entry_under(sorter, placing, change->breaks ? TC_KIND_BREAKING : TC_KIND_DEPRECATION);
        g_ptr_array_add(entry->changes, change);
        if (is_undeclared && (entry->is_repeat || entry->is_warning))
            entry->is_warning = !breaks_source(made);
    }
}

/* In a first release there is nothing to upgrade from, so nothing breaks. */
static bool is_first(const TcRelease *release)
{
    return release->tag && !release->previous && !release->partial;
}

static TcKind kind_in(const TcRelease *release, TcKind kind)
{
    return kind == TC_KIND_BREAKING && is_first(release) ? TC_KIND_IMPROVEMENT : kind;
}

static void place(const Sorter *sorter, const Placing *placing)
{
    const TcStory *story = placing->story;
    const TcDeclared *declared = placing->declared;
    bool is_strict = sorter->style.strict;
    const GPtrArray *made = g_hash_table_lookup(sorter->made, story->sha);
    bool is_declared = declares_break(sorter, placing) && !is_first(sorter->release);
    TcKind kind = kind_in(sorter->release, main_kind(sorter, placing));
    bool names_advisory = declared && declared->advisories->len > 0 && tc_kind_is_news(kind);

    if (is_declared)
        entry_under(sorter, placing, TC_KIND_BREAKING)->is_declared = true;
    else if (!is_strict && !placing->type && !placing->is_edited && breaks_source(made))
        entry_under(sorter, placing, TC_KIND_BREAKING);
    else
        entry_under(sorter, placing, kind)->is_warning =
            kind == TC_KIND_BREAKING && only_warns(story);
    if (placing->type &&
        (sorter->style.preset == TC_PRESET_CONVENTIONAL || kind == TC_KIND_SECURITY) && is_declared)
        entry_under(sorter, placing, kind);
    if (!placing->is_edited || story->kind == TC_KIND_BREAKING ||
        story->kind == TC_KIND_DEPRECATION)
        add_net_changes(sorter, placing, made, is_declared);
    g_hash_table_remove(sorter->made, story->sha);

    TcKind judged = tc_story_stated_kind(story);
    if (!is_strict &&
        (judged == TC_KIND_SECURITY || (names_advisory && judged == TC_KIND_BREAKING)))
        entry_under(sorter, placing, TC_KIND_SECURITY);
    if (!is_strict && judged == TC_KIND_DEPRECATION && !yields_to_net(sorter, story))
        entry_under(sorter, placing, TC_KIND_DEPRECATION);

    for (guint i = 0; declared && i < declared->steps->len; i++) {
        const TcDeclaredStep *step = declared->steps->pdata[i];
        TcKind own = kind_in(sorter->release, step->kind);
        Placing alone = {story, NULL, own, false, sorter->result->entries->len};
        entry_under(sorter, &alone, own)->title = step->title;
    }
}

/* The upkeep of the repository itself, and a merge that its parts tell. */
static bool is_unlisted(const Sorter *sorter, const Placing *placing)
{
    const TcDeclared *declared = placing->declared;
    if (declared && (declared->breaks || declared->steps->len > 0))
        return false;
    if (tc_release_change(sorter->release, placing->story->sha)->unfolded)
        return placing->type != TC_KIND_FEATURE;
    bool is_the_tag = g_strcmp0(placing->story->title, sorter->release->tag) == 0 &&
                      !placing->story->touches_source;
    return (declared && declared->unlisted) || is_the_tag ||
           (placing->story->housekeeping && placing->story->kind == TC_KIND_CHORE &&
            !tc_kind_is_news(placing->type) &&
            !g_hash_table_contains(sorter->made, placing->story->sha));
}

static char *last_name(char *dotted)
{
    char *dot = strrchr(dotted, '.');
    return dot ? dot + 1 : dotted;
}

/* A plain word may be prose. */
static bool looks_like_code(const char *name)
{
    return *name && strpbrk(name + 1, "_" G_CSET_A_2_Z);
}

static bool is_net(const TcRelease *release, TcInterfaceVerb verb, const char *name)
{
    for (guint i = 0; i < release->interface->len; i++) {
        const TcInterfaceChange *change = release->interface->pdata[i];
        if (change->change == verb && g_str_equal(last_name(change->name), name))
            return true;
    }
    return false;
}

/* Notes what `story` renames that is new in this release. True if its title tells only of that. */
static bool note_renames(const Sorter *sorter, const TcStory *story)
{
    bool is_its_news = false;
    for (guint i = 0; sorter->release->interface && i < story->interface->len; i++) {
        const TcInterfaceChange *change = story->interface->pdata[i];
        if (change->change != TC_INTERFACE_RENAMED || !change->after)
            continue;
        char *old = last_name(change->name);
        char *new = last_name(change->after);
        if (!looks_like_code(old) || !is_net(sorter->release, TC_INTERFACE_ADDED, new) ||
            is_net(sorter->release, TC_INTERFACE_REMOVED, old) ||
            is_net(sorter->release, TC_INTERFACE_DEPRECATED, old))
            continue;
        g_hash_table_insert(sorter->result->renamed, old, new);
        is_its_news |= strstr(story->title, old) != NULL;
    }
    return is_its_news && !g_hash_table_contains(sorter->made, story->sha);
}

static GHashTable *changes_by_commit(const TcRelease *release)
{
    GHashTable *made =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; release->interface && i < release->interface->len; i++) {
        TcInterfaceChange *change = release->interface->pdata[i];
        if (!change->commit)
            continue;
        if (!g_hash_table_contains(made, change->commit))
            g_hash_table_insert(made, change->commit, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(made, change->commit), change);
    }
    return made;
}

/* What is left may be the work of a commit that is held back, and is then not told. */
static void add_unclaimed(const Sorter *sorter, bool tells_all)
{
    const GPtrArray *changes = sorter->release->interface;
    for (guint i = 0; tells_all && changes && i < changes->len; i++) {
        TcInterfaceChange *change = changes->pdata[i];
        if (!change->commit || !g_hash_table_contains(sorter->made, change->commit))
            continue;
        if (change->breaks && (sorter->style.strict || change->breaks != TC_BREAKS_SOURCE))
            g_ptr_array_add(sorter->result->undeclared, change);
        if (!sorter->style.strict)
            g_ptr_array_add(sorter->result->unclaimed, change);
    }
}

TcNoteEntries *tc_note_entries_new(const TcRelease *release, const GPtrArray *stories,
                                   GHashTable *edited, TcNotesStyle style)
{
    g_autoptr(GPtrArray) standing = tc_stories_standing(stories);
    g_autoptr(GHashTable) made = changes_by_commit(release);
    TcNoteEntries *result = g_new(TcNoteEntries, 1);
    *result = (TcNoteEntries){g_ptr_array_new_with_free_func(free_entry),
                              g_ptr_array_new(),
                              g_ptr_array_new(),
                              g_hash_table_new(g_str_hash, g_str_equal),
                              0,
                              stories->len - standing->len};
    Sorter sorter = {release, style, result, made};
    for (guint i = 0; i < standing->len; i++) {
        const TcStory *story = standing->pdata[i];
        const TcDeclared *declared = tc_release_change(release, story->sha)->declared;
        bool is_typed = declared && !tc_story_mends_named_document(story);
        Placing placing = {story, declared, is_typed ? declared->kind : TC_KIND_NONE,
                           g_hash_table_contains(edited, story->sha), result->entries->len};
        if (note_renames(&sorter, story) && !declares_break(&sorter, &placing))
            result->cancelled++;
        else if (is_unlisted(&sorter, &placing))
            result->housekeeping++;
        else
            place(&sorter, &placing);
    }
    add_unclaimed(&sorter, !release->holds_back && stories->len == release->commits->len);
    return result;
}

TcVersionStep tc_note_entry_step(const TcNoteEntry *entry)
{
    if (entry->kind == TC_KIND_BREAKING)
        return entry->is_warning ? TC_STEP_PATCH : TC_STEP_MAJOR;
    bool deprecates =
        entry->kind == TC_KIND_DEPRECATION && (!entry->is_repeat || entry->changes->len > 0);
    return entry->kind == TC_KIND_FEATURE || deprecates ? TC_STEP_MINOR : TC_STEP_PATCH;
}

const char *tc_note_entry_title(const TcNoteEntry *entry)
{
    return entry->title ? entry->title : entry->story->title;
}

const GPtrArray *tc_note_entry_notes(const TcNoteEntry *entry)
{
    return entry->declared && entry->kind == TC_KIND_BREAKING ? entry->declared->notes : NULL;
}

char *tc_with_final_names(const TcNoteEntries *entries, const char *text)
{
    if (g_hash_table_size(entries->renamed) == 0)
        return g_strdup(text);
    GString *out = g_string_new(NULL);
    while (*text) {
        size_t length = MAX(strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"), 1);
        g_autofree char *word = g_strndup(text, length);
        const char *name = g_hash_table_lookup(entries->renamed, word);
        g_string_append(out, name ? name : word);
        text += length;
    }
    return g_string_free(out, false);
}

bool tc_names_what_is_gone(const TcRelease *release, const TcStory *story, const char *text)
{
    enum { MIN_STEM_BYTES = 12 };
    bool names_one = false, names_a_draft = false;
    for (guint i = 0; release->interface && i < story->interface->len; i++) {
        const TcInterfaceChange *change = story->interface->pdata[i];
        const char *name = last_name(change->name);
        if (change->change != TC_INTERFACE_ADDED || !looks_like_code(name))
            continue;
        bool is_named = tc_text_has_name(text, name);
        if (is_named && !is_net(release, TC_INTERFACE_ADDED, name))
            return true;
        names_one |= is_named;
        /* A description is often older than the code that it lands with. */
        g_autofree char *stem = g_strndup(name, 2 * strlen(name) / 3);
        names_a_draft |= strlen(stem) >= MIN_STEM_BYTES && strstr(text, stem);
    }
    return names_a_draft && !names_one;
}
