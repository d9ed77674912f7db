#include "pull/sides.h"
#include "base/pattern.h"
#include "base/text.h"
#include "store/releases.h"

enum {
    MAX_BRANCH_COMMITS = 100,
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

struct TcSides {
    TcSource *source;
    GHashTable *places;   /* a hash to its TcSidePosition */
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

static const TcChainLink *link_at(const TcSource *source, int position)
{
    return &g_array_index(source->chain, TcChainLink, position);
}

int tc_chain_position(const TcSource *source, const char *sha)
{
    int position = tc_store_position(source->store, sha);
    return position >= 0 && g_str_equal(link_at(source, position)->sha, sha) ? position : -1;
}

static bool is_placed(const TcSides *sides, const char *sha, TcSidePosition *place)
{
    const TcSidePosition *known = g_hash_table_lookup(sides->places, sha);
    *place = known ? *known : (TcSidePosition){tc_chain_position(sides->source, sha), 0};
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
    g_hash_table_insert(sides->places, g_strdup(node->sha), g_memdup2(&place, sizeof place));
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

static const char *author_of(const TcNode *node)
{
    return node->has_author ? g_array_index(node->signatures, TcSignature, 0).name : "";
}

static void note_subject(int position, const char *subject, const char *authors, void *data)
{
    const TcSides *sides = data;
    /* The store keeps no word of a withheld commit, whose picks must be held back with it. */
    const TcChainLink *link = link_at(sides->source, position);
    g_autoptr(TcNode) withheld =
        link->withheld ? tc_history_node(sides->source->history, 0, link->sha, NULL) : NULL;
    const char *author = withheld ? author_of(withheld) : authors;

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
        gint64 lag = link_at(sides->source, namesake->position)->time - node->time;
        if (lag > FORWARD_PORT_S || (!telling && !g_str_equal(namesake->author, author_of(node))))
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
        position >= 0 ? tc_history_node(source->history, 0, link_at(source, position)->sha, NULL)
                      : NULL;
    bool merges_it = merge && merge->parent_count > 1 && g_str_equal(merge->parents[1], branch_tip);
    return merges_it ? position : -1;
}

/* The link that is `sha`, or that merged nothing else. */
static int link_of_just(const TcSource *source, const char *sha)
{
    int position = tc_store_position(source->store, sha);
    if (position < 0 || g_str_equal(link_at(source, position)->sha, sha))
        return position;
    g_autoptr(GPtrArray) branch = tc_store_branch(source->store, position);
    return branch->len == 1 ? position : -1;
}

int tc_sides_original(TcSides *sides, const TcNode *node)
{
    static GRegex *slot;
    TcSidePosition place;
    is_placed(sides, node->sha, &place);
    g_autofree char *picked = tc_pattern_capture(
        tc_pattern_once(&slot, "cherry[- ]picked from commit (" TC_SHA_PATTERN ")", G_REGEX_RAW),
        node->message, 1);
    int position = picked ? link_of_just(sides->source, picked) : -1;
    if (position <= place.reach && node->parent_count > 1)
        position = merge_of(sides->source, node->parents[1]);
    else if (position <= place.reach)
        position = original_by_subject(sides, node, place.reach);
    return position > place.reach ? position : -1;
}

static bool is_withheld(const TcSource *source, const TcNode *node)
{
    for (char **hash = source->config->source.withhold; *hash; hash++)
        if (g_str_has_prefix(node->sha, *hash))
            return true;
    return tc_node_asks_to_skip(node) ||
           tc_redactions_has_commit(source->publication->redactions, node->sha);
}

static void credit(TcCommit *commit, const TcNode *node)
{
    for (guint i = 0; i < node->signatures->len; i++) {
        const char *name = g_array_index(node->signatures, TcSignature, i).name;
        if (!tc_strings_contain(commit->authors, name))
            g_ptr_array_add(commit->authors, g_strdup(name));
    }
}

/* The first parents of a merge's own line, as far back as a branch is likely to have forked. */
static GHashTable *line_before(const TcSource *source, const TcNode *merge)
{
    GHashTable *line = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char *sha = g_strdup(merge->parents[0]);
    while (sha && g_hash_table_add(line, sha) && g_hash_table_size(line) < MAX_BRANCH_COMMITS &&
           tc_chain_position(source, sha) < 0) {
        g_autoptr(TcNode) node = tc_history_node(source->history, 0, sha, NULL);
        sha = node && node->parent_count > 0 && !node->cut ? g_strdup(node->parents[0]) : NULL;
    }
    return line;
}

static bool read_branch(const TcSource *source, const TcNode *merge, TcCommit *commit,
                        bool *withheld, GError **error)
{
    g_autoptr(GHashTable) line = line_before(source, merge);
    TcSha sha;
    g_strlcpy(sha, merge->parents[1], sizeof sha);
    while (commit->branch->len < MAX_BRANCH_COMMITS && !g_hash_table_contains(line, sha) &&
           tc_chain_position(source, sha) < 0) {
        g_autoptr(TcNode) node = tc_history_node(source->history, 0, sha, error);
        if (!node)
            return false;
        *withheld |= is_withheld(source, node);
        TcBranchCommit *merged = g_new(TcBranchCommit, 1);
        *merged = (TcBranchCommit){g_strdup(sha), g_strdup(author_of(node)),
                                   tc_history_publishable(source->history, node->message), false};
        g_ptr_array_insert(commit->branch, 0, merged);
        credit(commit, node);
        if (node->parent_count == 0 || node->cut)
            break;
        g_strlcpy(sha, node->parents[0], sizeof sha);
    }
    commit->branch_count = (int)commit->branch->len;
    return true;
}

bool tc_side_facts(TcSource *source, const char *sha, TcCommit **commit, GError **error)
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

    bool withheld = is_withheld(source, node);
    TcDiffNotes notes;
    if ((node->parent_count > 1 && !node->cut &&
         !read_branch(source, node, facts, &withheld, error)) ||
        !tc_history_diff(source->history, 0, node, TC_DIFF_PATHS, facts, &notes, error))
        return false;
    if (facts->authors->len == 0)
        credit(facts, node);
    *commit = withheld || notes.only_generated ? NULL : g_steal_pointer(&facts);
    return true;
}
