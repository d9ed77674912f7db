/* A repository's HEAD, branches and tags, read at once into a table in the form of ls-remote's
 * answer: each name has a hash, or "ref: " and another name. */
#include "base/text.h"
#include "history/git.h"
#include "history/repository.h"
#include <string.h>

#define SYMBOLIC "ref: "
#define MAX_SYMBOLIC_STEPS 5

static GHashTable *new_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

GHashTable *tc_refs_parse(const char *listing)
{
    GHashTable *refs = new_table();
    for (const char *line = listing, *end; *line; line = end + (*end == '\n')) {
        end = strchrnul(line, '\n');
        const char *tab = memchr(line, '\t', end - line);
        g_autofree char *name = tab ? g_strndup(tab + 1, end - tab - 1) : NULL;
        if (name && !g_hash_table_contains(refs, name))
            g_hash_table_insert(refs, g_steal_pointer(&name), g_strndup(line, tab - line));
    }
    return refs;
}

/* Takes `ref`. */
static void add_ref(GHashTable *refs, git_reference *ref)
{
    const git_oid *id = git_reference_target(ref);
    g_hash_table_insert(refs, g_strdup(git_reference_name(ref)),
                        id ? g_strdup(git_oid_tostr_s(id))
                           : g_strconcat(SYMBOLIC, git_reference_symbolic_target(ref), NULL));
    git_reference_free(ref);
}

static GHashTable *read_with_libgit2(const TcHistory *history, GError **error)
{
    static const char *const globs[] = {"refs/heads/*", "refs/remotes/*", "refs/tags/*"};
    git_repository *repository = history->readers[0].repository;
    g_autoptr(GHashTable) refs = new_table();
    git_reference *ref = NULL;
    if (git_reference_lookup(&ref, repository, "HEAD") == 0)
        add_ref(refs, ref);
    for (size_t i = 0; i < G_N_ELEMENTS(globs); i++) {
        g_autoptr(git_reference_iterator) all = NULL;
        if (git_reference_iterator_glob_new(&all, repository, globs[i]) < 0) {
            tc_fail_git(error, "cannot list the branches and tags of %s", history->origin.label);
            return NULL;
        }
        while (git_reference_next(&ref, all) == 0)
            add_ref(refs, ref);
    }
    return g_steal_pointer(&refs);
}

#define ASK_GIT(history, error, ...)                                                               \
    tc_git_ask(                                                                                    \
        &(TcProcess){.argv = TC_GIT_ARGUMENTS("--git-dir", (history)->git_folder, __VA_ARGS__)},   \
        error)

static GHashTable *read_with_git(const TcHistory *history, GError **error)
{
    static const char format[] = "--format=%(if)%(symref)%(then)" SYMBOLIC
                                 "%(symref)%(else)%(objectname)%(end)%09%(refname)";
    g_autofree char *listing =
        ASK_GIT(history, error, "for-each-ref", format, "refs/heads", "refs/remotes", "refs/tags");
    if (!listing) {
        g_prefix_error(error, "cannot list the branches and tags of %s: ", history->origin.label);
        return NULL;
    }
    GHashTable *refs = tc_refs_parse(listing);
    g_autofree char *branch = ASK_GIT(history, NULL, "symbolic-ref", "HEAD");
    char *head = branch ? g_strconcat(SYMBOLIC, branch, NULL)
                        : ASK_GIT(history, NULL, "rev-parse", "--verify", "HEAD");
    if (head)
        g_hash_table_insert(refs, g_strdup("HEAD"), head);
    return refs;
}

bool tc_refs_load(TcHistory *history, GError **error)
{
    GHashTable *refs =
        history->needs_git ? read_with_git(history, error) : read_with_libgit2(history, error);
    if (!refs)
        return false;
    g_clear_pointer(&history->refs, g_hash_table_unref);
    history->refs = refs;
    return true;
}

const char *tc_refs_target(GHashTable *refs, const char *name, const char *prefix)
{
    const char *value = g_hash_table_lookup(refs, name);
    if (!value || !g_str_has_prefix(value, SYMBOLIC))
        return NULL;
    value += strlen(SYMBOLIC);
    return g_str_has_prefix(value, prefix) ? value + strlen(prefix) : NULL;
}

const char *tc_refs_hash(GHashTable *refs, const char *prefix, const char *name)
{
    g_autofree char *whole = g_strconcat(prefix, name, NULL);
    const char *ref = whole;
    for (int step = 0; step < MAX_SYMBOLIC_STEPS; step++) {
        const char *target = tc_refs_target(refs, ref, "");
        if (!target)
            return g_hash_table_lookup(refs, ref);
        ref = target;
    }
    return NULL;
}

GPtrArray *tc_refs_below(GHashTable *refs, const char *prefix)
{
    GPtrArray *names = g_ptr_array_new();
    GHashTableIter all;
    g_hash_table_iter_init(&all, refs);
    for (void *name; g_hash_table_iter_next(&all, &name, NULL);)
        if (g_str_has_prefix(name, prefix))
            g_ptr_array_add(names, (char *)name + strlen(prefix));
    g_ptr_array_sort(names, tc_text_compare_indirect);
    return names;
}
