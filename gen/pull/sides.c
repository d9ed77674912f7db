#include "pull/sides.h"
#include "base/pattern.h"
#include "base/text.h"

enum {
    /* A subject this long is the same change, whoever picked it. */
    TELLING_WORDS = 4,
    /* A fix may reach the trunk a little after the release branch. */
    FORWARD_PORT_S = 7 * 24 * 60 * 60,
};

typedef struct Namesake {
    int position;
    char *author;
    struct Namesake *earlier;
} Namesake;

enum { NOT_YET_KNOWN = -2 };

typedef struct {
    TcSidePosition place;
    int original;
    int parent_count; /* 0 where a shallow clone ends */
    TcSha parents[];
} Placed;

struct TcSides {
    TcSource *source;
    GHashTable *places;   /* a hash to its Placed */
    GHashTable *subjects; /* a bare subject to its latest Namesake on the chain; made when needed */
    int subjects_after;   /* the position past which it knows them */
};

TcSides *tc_sides_new(TcSource *source)
{
    TcSides *sides = g_new0(TcSides, 1);
    sides->source = source;
    sides->places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return sides;
}

void tc_sides_free(TcSides *sides)
{
    g_hash_table_unref(sides->places);
    g_clear_pointer(&sides->subjects, g_hash_table_unref);
    g_free(sides);
}

TcSource *tc_sides_source(const TcSides *sides)
{
    return sides->source;
}

int tc_chain_position(const TcSource *source, const char *sha)
{
    int position = tc_store_position(source->store, sha);
    return position >= 0 && g_str_equal(tc_source_link(source, position)->sha, sha) ? position : -1;
}

static bool is_placed(const TcSides *sides, const char *sha, TcSidePosition *place)
{
    const Placed *known = g_hash_table_lookup(sides->places, sha);
    *place = known ? known->place : (TcSidePosition){tc_chain_position(sides->source, sha), 0};
    return known || place->reach >= 0;
}

/* Places `node`, or else returns a parent that must be placed first. */
static const char *place_node(TcSides *sides, const TcNode *node)
{
    TcSidePosition place = {-1, 1};
    for (int i = 0; i < node->parent_count && !node->cut; i++) {
        TcSidePosition parent;
        if (!is_placed(sides, node->parents[i], &parent))
            return node->parents[i];
        place.reach = MAX(place.reach, parent.reach);
        place.depth += i == 0 ? parent.depth : 0;
    }
    int count = node->cut ? 0 : node->parent_count;
    Placed *placed = g_malloc(sizeof(Placed) + count * sizeof(TcSha));
    *placed = (Placed){place, NOT_YET_KNOWN, count};
    for (int i = 0; i < count; i++)
        g_strlcpy(placed->parents[i], node->parents[i], sizeof(TcSha));
    g_hash_table_insert(sides->places, g_strdup(node->sha), placed);
    return NULL;
}

bool tc_sides_place(TcSides *sides, const char *sha, TcSidePosition *place, GError **error)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new_with_free_func((GDestroyNotify)tc_node_free);
    const char *next = is_placed(sides, sha, place) ? NULL : sha;
    while (next || stack->len > 0) {
        if (next) {
            TcNode *node = tc_history_node(sides->source->history, 0, next, error);
            if (!node)
                return false;
            g_clear_pointer(&node->message, g_free);
            g_ptr_array_add(stack, node);
        }
        next = place_node(sides, stack->pdata[stack->len - 1]);
        if (!next)
            g_ptr_array_remove_index(stack, stack->len - 1);
    }
    return is_placed(sides, sha, place);
}

bool tc_sides_own_line(TcSides *sides, const char *sha, GHashTable *line, GError **error)
{
    TcSidePosition place;
    if (!tc_sides_place(sides, sha, &place, error))
        return false;
    for (const Placed *placed; sha && (placed = g_hash_table_lookup(sides->places, sha)) &&
                               g_hash_table_add(line, g_strdup(sha));)
        sha = placed->parent_count > 0 ? placed->parents[0] : NULL;
    return true;
}

TcAncestry tc_ancestry_start(TcSides *sides)
{
    return (TcAncestry){sides, -1, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void tc_ancestry_clear(TcAncestry *ancestry)
{
    g_hash_table_unref(ancestry->side);
}

bool tc_ancestry_has(const TcAncestry *ancestry, const char *sha)
{
    if (g_hash_table_contains(ancestry->side, sha))
        return true;
    int position = tc_store_position(ancestry->sides->source->store, sha);
    return position >= 0 && position <= ancestry->reach;
}

bool tc_ancestry_add(TcAncestry *ancestry, const char *sha, GPtrArray *added, GError **error)
{
    TcSidePosition place;
    if (!tc_sides_place(ancestry->sides, sha, &place, error))
        return false;
    ancestry->reach = MAX(ancestry->reach, place.reach);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_ptr_array_add(queue, (char *)sha);
    for (guint i = 0; i < queue->len; i++) {
        if (tc_ancestry_has(ancestry, queue->pdata[i]))
            continue;
        Placed *placed = g_hash_table_lookup(ancestry->sides->places, queue->pdata[i]);
        g_hash_table_add(ancestry->side, g_strdup(queue->pdata[i]));
        g_ptr_array_add(found, queue->pdata[i]);
        for (int j = 0; placed && j < placed->parent_count; j++)
            g_ptr_array_add(queue, placed->parents[j]);
    }
    for (guint i = found->len; added && i-- > 0;)
        g_ptr_array_add(added, g_strdup(found->pdata[i]));
    return true;
}

/* A subject less what picking it may add: "[release/2.1] " before it and " (#456)" after. */
static char *bare_subject(const char *message)
{
    const char *start = message;
    const char *end = strchrnul(message, '\n');
    for (const char *close; *start == '[' && (close = memchr(start, ']', end - start));)
        start = close + 1 + strspn(close + 1, " ");
    const char *number = g_strstr_len(start, end - start, " (#");
    return g_strstrip(g_ascii_strdown(start, (number ? number : end) - start));
}

static void free_namesakes(void *data)
{
    for (Namesake *namesake = data, *earlier; namesake; namesake = earlier) {
        earlier = namesake->earlier;
        g_free(namesake->author);
        g_free(namesake);
    }
}

static void note_subject(int position, const char *subject, const char *authors, void *data)
{
    const TcSides *sides = data;
    /* The store keeps no word of a withheld commit, whose picks must be held back with it. */
    const TcChainLink *link = tc_source_link(sides->source, position);
    g_autoptr(TcNode) withheld = link->asks >= TC_HELD_SKIPPED
                                     ? tc_history_node(sides->source->history, 0, link->sha, NULL)
                                     : NULL;
    const char *author = withheld ? tc_node_author(withheld) : authors;

    Namesake *namesake = g_new0(Namesake, 1);
    namesake->position = position;
    namesake->author = g_strndup(author, strcspn(author, "\n"));
    char *key = bare_subject(withheld ? withheld->message : subject);
    g_autofree char *old_key = NULL;
    g_hash_table_steal_extended(sides->subjects, key, (void **)&old_key,
                                (void **)&namesake->earlier);
    g_hash_table_insert(sides->subjects, key, namesake);
}

/* Branches mostly come oldest first, so the first guess at how far back to look is seldom short. */
static void know_subjects_after(TcSides *sides, int position)
{
    if (sides->subjects && sides->subjects_after <= position)
        return;
    sides->subjects_after = sides->subjects ? -1 : position;
    g_clear_pointer(&sides->subjects, g_hash_table_unref);
    sides->subjects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_namesakes);
    tc_store_visit_subjects(sides->source->store, sides->subjects_after, note_subject, sides);
}

static int original_by_subject(TcSides *sides, const TcNode *node, int reach)
{
    know_subjects_after(sides, reach);
    g_autofree char *subject = bare_subject(node->message);
    bool telling = tc_text_count_words(subject) >= TELLING_WORDS;
    const Namesake *namesake = *subject ? g_hash_table_lookup(sides->subjects, subject) : NULL;
    int later = -1;
    for (; namesake && namesake->position > reach; namesake = namesake->earlier) {
        gint64 lag = tc_source_link(sides->source, namesake->position)->time - node->time;
        if (lag > FORWARD_PORT_S ||
            (!telling && !g_str_equal(namesake->author, tc_node_author(node))))
            continue;
        if (lag <= 0)
            return namesake->position;
        later = namesake->position;
    }
    return later;
}

/* The link whose own second parent is `branch_tip`. */
static int merge_of(const TcSource *source, const char *branch_tip)
{
    int position = tc_store_position(source->store, branch_tip);
    g_autoptr(TcNode) merge =
        position >= 0
            ? tc_history_node(source->history, 0, tc_source_link(source, position)->sha, NULL)
            : NULL;
    bool merges_it = merge && merge->parent_count > 1 && g_str_equal(merge->parents[1], branch_tip);
    return merges_it ? position : -1;
}

/* The link that is `sha`, or that merged nothing else. */
static int link_of_just(const TcSource *source, const char *sha)
{
    int position = tc_store_position(source->store, sha);
    if (position < 0 || g_str_equal(tc_source_link(source, position)->sha, sha))
        return position;
    g_autoptr(GPtrArray) branch = tc_store_branch(source->store, position);
    return branch->len == 1 ? position : -1;
}

char *tc_picked_from(const TcNode *node)
{
    static GRegex *slot;
    return tc_pattern_capture(
        tc_pattern_once(&slot, "cherry[- ]picked from commit (" TC_SHA_PATTERN ")", G_REGEX_RAW),
        node->message, 1);
}

static int original_of(TcSides *sides, const TcNode *node, int reach)
{
    g_autofree char *picked = tc_picked_from(node);
    int position = picked ? link_of_just(sides->source, picked) : -1;
    if (position <= reach && node->parent_count > 1)
        position = merge_of(sides->source, node->parents[1]);
    else if (position <= reach)
        position = original_by_subject(sides, node, reach);
    /* Once the trunk has the commit itself, nothing there is its original. */
    int merged = tc_store_position(sides->source->store, node->sha);
    return position > reach && (merged < 0 || position < merged) ? position : -1;
}

bool tc_sides_original(TcSides *sides, const char *sha, int *original, GError **error)
{
    TcSidePosition place;
    if (!tc_sides_place(sides, sha, &place, error))
        return false;
    Placed *placed = g_hash_table_lookup(sides->places, sha);
    if (placed && placed->original == NOT_YET_KNOWN) {
        g_autoptr(TcNode) node = tc_history_node(sides->source->history, 0, sha, error);
        if (!node)
            return false;
        placed->original = original_of(sides, node, place.reach);
    }
    *original = placed ? placed->original : -1;
    return true;
}

bool tc_side_is_held(TcSource *source, const TcNode *node, bool *is_held, GError **error)
{
    const TcHolds *holds = source->publication->holds;
    *is_held = tc_holds_back_released(&source->hold_words, holds, node);
    if (*is_held || tc_redactions_count(holds->words) == 0)
        return true;
    g_autoptr(TcCommit) commit = tc_source_diff(source, node, TC_DIFF_FULL, NULL, error);
    const GPtrArray *alike =
        commit ? tc_holds_with(holds, TC_MARK_PATCH, commit->identity.patch) : NULL;
    for (guint i = 0; alike && i < alike->len; i++)
        *is_held |= ((const TcHold *)alike->pdata[i])->reason > TC_HELD_EMBARGOED;
    return commit != NULL;
}

static void credit(TcCommit *commit, const TcNode *node)
{
    for (guint i = 0; i < node->signatures->len; i++) {
        const char *name = g_array_index(node->signatures, TcSignature, i).name;
        if (!tc_strings_contain(commit->authors, name))
            g_ptr_array_add(commit->authors, g_strdup(name));
    }
}

static bool read_branch(const TcSource *source, const GPtrArray *branch, TcCommit *commit,
                        bool *withheld, GError **error)
{
    for (guint i = 0; i < branch->len; i++) {
        g_autoptr(TcNode) node = tc_history_node(source->history, 0, branch->pdata[i], error);
        if (!node)
            return false;
        *withheld |= tc_holds_back_released(&source->hold_words, source->publication->holds, node);
        if (node->parent_count < 2)
            credit(commit, node);
        if (i + TC_MAX_BRANCH_COMMITS < branch->len)
            continue;
        TcBranchCommit *merged = g_new(TcBranchCommit, 1);
        *merged = (TcBranchCommit){g_strdup(node->sha), g_strdup(tc_node_author(node)),
                                   tc_history_publishable(source->history, node->message), false};
        g_ptr_array_add(commit->branch, merged);
    }
    commit->branch_count = (int)branch->len;
    return true;
}

bool tc_side_facts(TcSource *source, const char *sha, const GPtrArray *branch, TcCommit **commit,
                   bool *withheld, GError **error)
{
    g_autoptr(TcNode) node = tc_history_node(source->history, 0, sha, error);
    if (!node)
        return false;
    g_autoptr(TcCommit) facts = tc_commit_new();
    facts->sha = g_strdup(sha);
    facts->parent = node->parent_count > 0 ? g_strdup(node->parents[0]) : NULL;
    facts->parent_count = node->parent_count;
    facts->time = node->time;
    facts->day = tc_day_of(node->time, source->publication->zone);
    facts->message = tc_history_publishable(source->history, node->message);

    TcDiffNotes notes;
    if (!tc_side_is_held(source, node, withheld, error) ||
        (branch && !read_branch(source, branch, facts, withheld, error)) ||
        !tc_history_diff(source->history, 0, node, TC_DIFF_PATHS, facts, &notes, error))
        return false;
    if (facts->authors->len == 0)
        credit(facts, node);
    *commit = *withheld || notes.only_generated ? NULL : g_steal_pointer(&facts);
    return true;
}
