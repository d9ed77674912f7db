#include "record/reverts.h"
#include "record/entry.h"
#include "record/reference.h"

/* The stories seen so far, under every name that a link may give them. */
typedef struct {
    GHashTable *stories; /* name to TcStory */
    GHashTable *reverts; /* name of a revert or of its target, to the latest TcRevert */
} Seen;

enum { NAME_COUNT = 3 };

typedef struct {
    char *each[NAME_COUNT]; /* the surest first; any may be NULL */
} Names;

/* Within the repository of the story `in`. */
static Names names_of(const TcStory *in, const char *sha, int pr, const char *title)
{
    const char *mark = tc_reference_mark(in->sha);
    return (Names){{
        sha ? g_strdup_printf("%s@%.7s", mark, sha) : NULL,
        pr > 0 ? g_strdup_printf("%s#%d", mark, pr) : NULL,
        title ? g_strconcat(mark, "=", title, NULL) : NULL,
    }};
}

static void enter(GHashTable *table, Names names, void *value)
{
    for (int i = 0; i < NAME_COUNT; i++)
        if (names.each[i])
            g_hash_table_replace(table, names.each[i], value);
}

/* A hash that was found in history is certain, so it is not second-guessed by a title. */
static void *look_up(GHashTable *table, const TcStory *story, const TcStoryLink *link)
{
    bool certain = link->sha && link->day != TC_NO_DAY;
    Names names = names_of(story, link->sha, link->pr, certain ? NULL : link->title);
    void *found = NULL;
    for (int i = 0; i < NAME_COUNT; i++) {
        if (!found && names.each[i])
            found = g_hash_table_lookup(table, names.each[i]);
        g_free(names.each[i]);
    }
    return found;
}

/* Marks the reverts that `story` undoes, and says whether there were any. */
static bool note_reland(Seen *seen, TcStory *story)
{
    bool relands = false;
    for (guint i = 0; i < story->links->len; i++) {
        const TcStoryLink *link = story->links->pdata[i];
        TcRevert *revert = look_up(seen->reverts, story, link);
        if (!revert || revert->reland)
            continue;
        if (link->relation == TC_RELANDS ||
            (link->relation == TC_REVERTS &&
             look_up(seen->stories, story, link) == revert->revert)) {
            revert->reland = story;
            relands = true;
        }
    }
    return relands;
}

bool tc_revert_is_partial(const TcStory *revert, int target_files)
{
    return revert->files > 0 && revert->files * 2 < target_files;
}

static TcRevert *note_revert(Seen *seen, TcStory *story)
{
    TcRevert *revert = g_new0(TcRevert, 1);
    revert->revert = story;
    revert->targets = g_ptr_array_new();
    revert->trimmed = g_ptr_array_new();
    revert->earlier = g_ptr_array_new();
    for (guint i = 0; i < story->links->len; i++) {
        TcStoryLink *link = story->links->pdata[i];
        if (link->relation != TC_REVERTS)
            continue;
        TcStory *target = look_up(seen->stories, story, link);
        GPtrArray *list = target && tc_revert_is_partial(story, target->files) ? revert->trimmed
                                                                               : revert->targets;
        if (!target)
            g_ptr_array_add(revert->earlier, link);
        else if (!g_ptr_array_find(list, target, NULL))
            g_ptr_array_add(list, target);
        enter(seen->reverts, names_of(story, link->sha, link->pr, link->title), revert);
    }
    enter(seen->reverts, names_of(story, story->sha, story->pr, story->title), revert);
    return revert;
}

static bool is_revert(const TcStory *story)
{
    return !tc_story_first_link(story, TC_RELANDS) &&
           (tc_story_first_link(story, TC_REVERTS) || story->kind == TC_KIND_REVERT);
}

static void free_revert(void *data)
{
    TcRevert *revert = data;
    g_ptr_array_unref(revert->targets);
    g_ptr_array_unref(revert->trimmed);
    g_ptr_array_unref(revert->earlier);
    g_free(revert);
}

GPtrArray *tc_reverts_among(const GPtrArray *stories)
{
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) undone = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Seen seen = {named, undone};
    GPtrArray *reverts = g_ptr_array_new_with_free_func(free_revert);
    for (guint i = 0; i < stories->len; i++) {
        TcStory *story = stories->pdata[i];
        if (!note_reland(&seen, story) && is_revert(story))
            g_ptr_array_add(reverts, note_revert(&seen, story));
        enter(named, names_of(story, story->sha, story->pr, story->title), story);
    }
    return reverts;
}

static void note_fate(GHashTable *fates, const GPtrArray *stories, TcFate fate)
{
    for (guint i = 0; i < stories->len; i++) {
        const char *sha = ((const TcStory *)stories->pdata[i])->sha;
        if (fate > tc_fate_of(fates, sha))
            g_hash_table_insert(fates, g_strdup(sha), GINT_TO_POINTER(fate));
    }
}

/* A reland that was itself reverted restores nothing. */
static bool is_undone(const TcRevert *revert, GHashTable *fates)
{
    return revert->reland && tc_fate_of(fates, revert->reland->sha) != TC_REVERTED;
}

static GHashTable *fates_after(const GPtrArray *reverts)
{
    GHashTable *fates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = reverts->len; i-- > 0;) {
        const TcRevert *revert = reverts->pdata[i];
        if (is_undone(revert, fates))
            continue;
        note_fate(fates, revert->targets, TC_REVERTED);
        note_fate(fates, revert->trimmed, TC_PARTLY_REVERTED);
    }
    return fates;
}

GPtrArray *tc_stories_standing(const GPtrArray *stories)
{
    g_autoptr(GPtrArray) reverts = tc_reverts_among(stories);
    g_autoptr(GHashTable) fates = fates_after(reverts);
    g_autoptr(GHashTable) cancelled = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < reverts->len; i++) {
        const TcRevert *revert = reverts->pdata[i];
        bool cancels_whole =
            revert->targets->len > 0 && revert->trimmed->len + revert->earlier->len == 0;
        if (is_undone(revert, fates))
            g_hash_table_add(cancelled, revert->reland);
        if (is_undone(revert, fates) || cancels_whole)
            g_hash_table_add(cancelled, revert->revert);
    }
    GPtrArray *standing = g_ptr_array_new();
    for (guint i = 0; i < stories->len; i++) {
        TcStory *story = stories->pdata[i];
        if (!g_hash_table_contains(cancelled, story) &&
            tc_fate_of(fates, story->sha) != TC_REVERTED)
            g_ptr_array_add(standing, story);
    }
    return standing;
}

GHashTable *tc_stories_fates(const GPtrArray *stories)
{
    g_autoptr(GPtrArray) reverts = tc_reverts_among(stories);
    GHashTable *fates = fates_after(reverts);
    for (guint i = 0; i < reverts->len; i++) {
        const TcRevert *revert = reverts->pdata[i];
        if (is_undone(revert, fates) &&
            tc_story_links_to(revert->reland, revert->revert, TC_REVERTS))
            g_hash_table_insert(fates, g_strdup(revert->revert->sha), GINT_TO_POINTER(TC_REVERTED));
    }
    return fates;
}

/* As much of a story as decides its fate and that of others. */
static TcStory *outline_of(const TcEntry *entry)
{
    TcStory *story = tc_story_new();
    story->sha = g_strdup(entry->key);
    story->kind = entry->kind;
    story->files = entry->files;
    for (TcRelation relation = 0; relation < TC_RELATION_COUNT; relation++)
        for (const char *const *sha = entry->links[relation]; *sha; sha++)
            tc_story_add_link(story, relation)->sha = g_strdup(*sha);
    return story;
}

GHashTable *tc_entries_fates(const GPtrArray *entries)
{
    /* Few commits take part, and a record may hold 100,000. */
    g_autoptr(GHashTable) targets = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        for (const char *const *sha = entry->links[TC_REVERTS]; *sha; sha++)
            g_hash_table_add(targets, (char *)*sha);
    }
    g_autoptr(GPtrArray) stories = g_ptr_array_new_with_free_func((GDestroyNotify)tc_story_free);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (*entry->links[TC_REVERTS] || *entry->links[TC_RELANDS] ||
            g_hash_table_contains(targets, entry->key))
            g_ptr_array_add(stories, outline_of(entry));
    }
    return tc_stories_fates(stories);
}
