#include "pull/unfold.h"
#include "base/pattern.h"

enum { PULLS_OF_A_LINE = 2 };

typedef struct {
    TcSides *sides;
    TcSource *source;
    GHashTable *tags;     /* a hash to the name of its release */
    GHashTable *branches; /* the first parents of releases, beside the trunk */
    TcRelease *release;
    TcAncestry ancestry; /* the predecessor, and what has been listed so far */
    GHashTable *picked;  /* the hashes of the links whose cherry-picks it holds */
} Unfolding;

/* The TcNodes of `sha` and its first parents that are not held and are no links, newest first.
 * `*joint` is the position of the link that they lead to, or -1. */
static GPtrArray *line_from(Unfolding *unfolding, const char *sha, int *joint, GError **error)
{
    g_autoptr(GPtrArray) line = g_ptr_array_new_with_free_func((GDestroyNotify)tc_node_free);
    *joint = -1;
    while (sha && !tc_ancestry_has(&unfolding->ancestry, sha) &&
           (*joint = tc_chain_position(unfolding->source, sha)) < 0) {
        TcNode *node = tc_history_node(unfolding->source->history, 0, sha, error);
        if (!node)
            return NULL;
        g_ptr_array_add(line, node);
        unfolding->release->partial |= node->cut;
        sha = node->parent_count > 0 && !node->cut ? node->parents[0] : NULL;
    }
    return g_steal_pointer(&line);
}

/* By the message that git itself writes, or a title that says so. */
static bool says_it_merges_a_line(const TcSource *source, const TcNode *merge)
{
    static GRegex *merged_slot, *main_slot, *batch_slot;
    g_autofree char *branch = tc_pattern_capture(
        tc_pattern_once(&merged_slot,
                        "^Merge (?:remote-tracking )?branch '(?:origin/|upstream/)?([^'\\n]+)'",
                        G_REGEX_RAW),
        merge->message, 1);
    const GRegex *main_line = tc_pattern_once(
        &main_slot, "^(?:main|master|trunk|develop|release[/-].*|v?\\d+\\.[\\dx.]+)$", G_REGEX_RAW);
    const GRegex *batch = tc_pattern_once(
        &batch_slot, "\\A(?:Merge pull request .*\\n\\n)?.*\\b(?:backport|cherry.?pick)s\\b",
        G_REGEX_CASELESS | G_REGEX_RAW);
    return (branch && (g_str_equal(branch, tc_history_origin(source->history)->branch) ||
                       tc_pattern_matches(main_line, branch))) ||
           (tc_chain_position(source, merge->sha) < 0 && tc_pattern_matches(batch, merge->message));
}

/* "Closes #7" in a topic's commit is as likely an issue. */
static int number_of(const TcNode *node)
{
    const char *mark = memchr(node->message, '#', strcspn(node->message, "\n"));
    return mark ? tc_message_pull_number(node->message, TC_FORGE_UNKNOWN) : 0;
}

static bool is_a_line(const Unfolding *unfolding, const TcNode *merge, const GPtrArray *line)
{
    int own = tc_message_pull_number(merge->message, TC_FORGE_UNKNOWN);
    int last = own;
    int pulls = 0;
    for (guint i = 0; i < line->len && pulls < PULLS_OF_A_LINE; i++) {
        const TcNode *node = line->pdata[i];
        if (g_hash_table_contains(unfolding->branches, node->sha))
            return true;
        int number = number_of(node);
        pulls += number > 0 && number != own && number != last;
        last = number > 0 ? number : last;
    }
    return pulls == PULLS_OF_A_LINE || says_it_merges_a_line(unfolding->source, merge);
}

/* A fork counts its own pull requests: most of its numbers are other commits' here, or lie far
 * below those that the trunk had reached when it forked. */
static bool is_a_fork(const Unfolding *unfolding, const GPtrArray *line)
{
    TcSidePosition fork = {-1, 0};
    const TcNode *oldest = line->pdata[line->len - 1];
    tc_sides_place(unfolding->sides, oldest->sha, &fork, NULL);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    int reached = 0;
    for (int i = 0; i <= unfolding->ancestry.reach; i++) {
        int number = tc_source_link(unfolding->source, i)->pr;
        g_hash_table_add(used, GINT_TO_POINTER(number));
        reached = i <= fork.reach && number > 0 ? number : reached;
    }
    int votes = 0;
    for (guint i = 0; i < line->len; i++) {
        int number = number_of(line->pdata[i]);
        if (number > 0)
            votes += number * 2 < reached || g_hash_table_contains(used, GINT_TO_POINTER(number))
                         ? 1
                         : -1;
    }
    return votes > 0;
}

static TcChange *list(Unfolding *unfolding, const char *sha, bool needs_change)
{
    g_ptr_array_add(unfolding->release->commits, g_strdup(sha));
    return needs_change ? tc_release_edit_change(unfolding->release, sha) : NULL;
}

static bool tell_line(Unfolding *unfolding, const char *sha, GError **error);

static bool tell_parts(Unfolding *unfolding, const TcNode *merge, bool are_foreign, GError **error)
{
    const GPtrArray *commits = unfolding->release->commits;
    guint first = commits->len;
    for (int i = 1; i < merge->parent_count; i++)
        if (!tell_line(unfolding, merge->parents[i], error))
            return false;
    for (guint i = first; are_foreign && i < commits->len; i++)
        tc_release_edit_change(unfolding->release, commits->pdata[i])->foreign = true;
    if (commits->len > first)
        list(unfolding, merge->sha, true)->unfolded = true;
    return true;
}

/* Whether `merge` brings in links, or part of what it merges is released already. */
static bool straddles(const Unfolding *unfolding, const TcNode *merge, const GPtrArray *branch)
{
    for (guint i = 0; branch && i < branch->len; i++)
        if (g_hash_table_contains(unfolding->ancestry.side, branch->pdata[i]))
            return true;
    TcSidePosition place = {-1, 0};
    return !branch && tc_sides_place(unfolding->sides, merge->sha, &place, NULL) &&
           place.reach > unfolding->ancestry.reach;
}

/* `branch` has the hashes that a link merged, and is NULL for any other merge. */
static bool tell_merge(Unfolding *unfolding, const TcNode *merge, GPtrArray *branch, GError **error)
{
    bool unfolds = straddles(unfolding, merge, branch);
    bool is_fork = false;
    bool brings_news = false;
    for (int i = 1; i < merge->parent_count; i++) {
        int joint = -1;
        g_autoptr(GPtrArray) line = line_from(unfolding, merge->parents[i], &joint, error);
        if (!line)
            return false;
        brings_news |= line->len > 0 || joint >= 0;
        if (line->len > 0 && is_a_line(unfolding, merge, line)) {
            unfolds = true;
            is_fork |= branch && !says_it_merges_a_line(unfolding->source, merge) &&
                       !g_hash_table_contains(unfolding->branches, merge->parents[i]) &&
                       is_a_fork(unfolding, line);
        }
    }
    if (unfolds)
        return tell_parts(unfolding, merge, is_fork, error);
    if (!brings_news)
        return true;
    TcChange *change = list(unfolding, merge->sha, true);
    change->branch = branch ? g_ptr_array_ref(branch) : g_ptr_array_new_with_free_func(g_free);
    for (int i = 1; !branch && i < merge->parent_count; i++)
        if (!tc_ancestry_add(&unfolding->ancestry, merge->parents[i], change->branch, error))
            return false;
    return true;
}

static void note_release(Unfolding *unfolding, const char *sha)
{
    TcRelease *release = unfolding->release;
    const char *tag = g_hash_table_lookup(unfolding->tags, sha);
    if (tag && !g_str_equal(sha, release->end_sha))
        g_ptr_array_add(release->includes, g_strdup(tag));
}

static bool tell_link(Unfolding *unfolding, const TcChainLink *link, GError **error)
{
    TcSource *source = unfolding->source;
    unfolding->release->partial |= link->cut;
    if (g_hash_table_contains(unfolding->picked, link->sha))
        return true;
    g_autoptr(GPtrArray) branch = tc_store_branch(source->store, link->position);
    const TcEntry *page =
        branch->len > 0 ? tc_catalog_find(source->publication->catalog, TC_PAGE_COMMIT, link->sha)
                        : NULL;
    /* The parts of a merge that is held back are held back with it. */
    if (branch->len == 0 || link->withheld || link->cut || (page && !tc_entry_is_listed(page))) {
        list(unfolding, link->sha, false);
        return true;
    }
    g_autoptr(TcNode) merge = tc_history_node(source->history, 0, link->sha, error);
    return merge && tell_merge(unfolding, merge, branch, error);
}

static void list_original(Unfolding *unfolding, const TcChainLink *link)
{
    g_autoptr(GPtrArray) branch = tc_store_branch(unfolding->source->store, link->position);
    TcChange *change = list(unfolding, link->sha, branch->len > 0);
    if (change)
        change->branch = g_steal_pointer(&branch);
}

static bool tell_side_commit(Unfolding *unfolding, const TcNode *node, GError **error)
{
    int original = -1;
    if (!tc_sides_original(unfolding->sides, node->sha, &original, error))
        return false;
    /* The trunk may have merged the same line, which is still told by its parts. */
    if (original >= 0 && node->parent_count > 1) {
        int joint = -1;
        g_autoptr(GPtrArray) line = line_from(unfolding, node->parents[1], &joint, error);
        if (!line)
            return false;
        original = line->len == 0 || is_a_line(unfolding, node, line) ? -1 : original;
    }
    g_autofree char *picked_from = tc_picked_from(node);
    if (original >= 0) {
        char *sha = (char *)tc_source_link(unfolding->source, original)->sha;
        if (original > unfolding->ancestry.reach && g_hash_table_add(unfolding->picked, sha))
            list_original(unfolding, tc_source_link(unfolding->source, original));
    } else if (node->parent_count > 1 && !node->cut) {
        if (!tell_merge(unfolding, node, NULL, error))
            return false;
    } else if (!picked_from || !g_hash_table_contains(unfolding->ancestry.side, picked_from)) {
        list(unfolding, node->sha, false);
    }
    note_release(unfolding, node->sha);
    return tc_ancestry_add(&unfolding->ancestry, node->sha, NULL, error);
}

static bool tell_line(Unfolding *unfolding, const char *sha, GError **error)
{
    int joint = -1;
    g_autoptr(GPtrArray) line = line_from(unfolding, sha, &joint, error);
    if (!line)
        return false;
    for (; unfolding->ancestry.reach < joint; unfolding->ancestry.reach++)
        if (!tell_link(unfolding, tc_source_link(unfolding->source, unfolding->ancestry.reach + 1),
                       error))
            return false;
    for (guint i = line->len; i-- > 0;)
        if (!tell_side_commit(unfolding, line->pdata[i], error))
            return false;
    return true;
}

static bool start_at(Unfolding *unfolding, const char *sha, GError **error)
{
    g_autoptr(GPtrArray) side = g_ptr_array_new_with_free_func(g_free);
    if (!tc_ancestry_add(&unfolding->ancestry, sha, side, error))
        return false;
    for (guint i = 0; i < side->len; i++) {
        int original = -1;
        if (!tc_sides_original(unfolding->sides, side->pdata[i], &original, error))
            return false;
        if (original >= 0)
            g_hash_table_add(unfolding->picked,
                             (char *)tc_source_link(unfolding->source, original)->sha);
    }
    return true;
}

bool tc_releases_unfold(TcSides *sides, const TcSeries *series, GPtrArray *releases, GError **error)
{
    g_autoptr(GHashTable) tags = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) branches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; releases->len > 0 && i < series->releases->len; i++) {
        TcTag *tag = series->releases->pdata[i];
        g_hash_table_insert(tags, tag->sha, tag->name);
        if (!tc_sides_own_line(sides, tag->sha, branches, error))
            return false;
    }
    bool succeeded = true;
    for (guint i = 0; succeeded && i < releases->len; i++) {
        TcRelease *release = releases->pdata[i];
        g_autoptr(GHashTable) picked = g_hash_table_new(g_str_hash, g_str_equal);
        Unfolding unfolding = {sides,   tc_sides_source(sides),   tags,  branches,
                               release, tc_ancestry_start(sides), picked};
        succeeded =
            (!release->previous_sha || start_at(&unfolding, release->previous_sha, error)) &&
            tell_line(&unfolding, release->end_sha, error);
        tc_ancestry_clear(&unfolding.ancestry);
    }
    return succeeded;
}
