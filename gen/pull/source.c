#include "pull/source.h"
#include "base/error.h"
#include "history/trees.h"
#include <string.h>

TcSource *tc_source_open(TcPublication *publication, TcStore *store, TcHistoryOptions options,
                         GError **error)
{
    options.recorded_branch = publication->show.branch;
    options.redactions = publication->redactions;
    GError *cause = NULL;
    TcHistory *history = tc_history_open(publication->config, &options, &cause);
    if (!history) {
        if (g_error_matches(cause, TC_ERROR, TC_ERROR_FAILED))
            cause->code = TC_ERROR_UNREACHABLE;
        g_propagate_error(error, cause);
        return NULL;
    }
    g_autofree char *paths = g_strjoinv("\n", publication->config->source.paths);
    g_autofree char *stamp = g_strconcat(tc_redactions_stamp(publication->redactions), paths, NULL);
    tc_store_begin(store, stamp);
    g_autoptr(TcSource) source = g_new(TcSource, 1);
    *source = (TcSource){.publication = publication,
                         .config = publication->config,
                         .store = store,
                         .history = history,
                         .forge = tc_history_forge(history, &publication->show.forge),
                         .twins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    const TcConfig *config = source->config;
    source->profile = tc_profile_load(config->source.profile, config->templates_folder, error);
    return source->profile && tc_hold_words_load(&source->hold_words, source->profile, error)
               ? g_steal_pointer(&source)
               : NULL;
}

void tc_source_free(TcSource *source)
{
    if (!source)
        return;
    g_clear_pointer(&source->chain, g_array_unref);
    tc_hold_words_clear(&source->hold_words);
    g_hash_table_unref(source->twins);
    tc_forge_clear(&source->forge);
    tc_code_free(source->code);
    g_clear_pointer(&source->profile, tc_profile_free);
    tc_history_free(source->history);
    g_free(source);
}

TcCode *tc_source_code(TcSource *source, GError **error)
{
    if (!source->code)
        source->code = tc_code_new(tc_history_trees(source->history), source->profile, error);
    return source->code;
}

bool tc_source_may_deepen(const TcSource *source)
{
    const TcOrigin *origin = tc_history_origin(source->history);
    return origin->fetched && origin->shallow && !source->config->offline && !source->exhausted;
}

bool tc_source_deepen(TcSource *source, int depth, GError **error)
{
    g_autofree char *before = g_strdup(tc_history_origin(source->history)->stamp);
    if (!tc_history_deepen(source->history, depth, error))
        return false;
    source->exhausted = g_str_equal(before, tc_history_origin(source->history)->stamp);
    return tc_source_index(source, tc_history_origin(source->history)->tip, error);
}

bool tc_source_resolve(TcSource *source, const char *revision, TcSha sha, GError **error)
{
    if (tc_source_may_deepen(source) && !tc_history_resolve(source->history, revision, sha, NULL) &&
        !tc_source_deepen(source, 0, error))
        return false;
    return tc_history_resolve(source->history, revision, sha, error);
}

TcCommit *tc_source_diff(TcSource *source, const TcNode *node, TcDiffDetail detail,
                         bool *only_generated, GError **error)
{
    g_autoptr(TcCommit) commit = tc_commit_new();
    commit->sha = g_strdup(node->sha);
    TcDiffNotes notes = {0};
    if (!tc_history_diff(source->history, 0, node, detail, commit, &notes, error))
        return NULL;
    commit->identity = tc_node_identity(node);
    tc_identity_set_patch(&commit->identity, commit->files);
    if (only_generated)
        *only_generated = notes.only_generated;
    return g_steal_pointer(&commit);
}
