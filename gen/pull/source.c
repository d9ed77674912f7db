#include "pull/source.h"
#include "base/error.h"
#include "pull/held_code.h"
#include <string.h>

#define MIN_WITHHELD_DIGITS 7

TcSource *tc_source_open(TcPublication *publication, TcStore *store, TcHistoryOptions options,
                         GError **error)
{
    options.recorded_branch = publication->show.branch;
    options.redactions = publication->redactions;
    TcHistory *history = tc_history_open(publication->config, &options, error);
    if (!history)
        return NULL;
    tc_store_begin(store, tc_redactions_stamp(publication->redactions));
    TcSource *source = g_new(TcSource, 1);
    *source = (TcSource){.publication = publication,
                         .config = publication->config,
                         .store = store,
                         .history = history};
    return source;
}

void tc_source_free(TcSource *source)
{
    if (!source)
        return;
    g_clear_pointer(&source->chain, g_array_unref);
    tc_history_free(source->history);
    g_free(source);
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

static bool resolve_withheld(TcSource *source, const char *hash, TcSha sha, GError **error)
{
    /* A branch's name would move on, and release the commit unasked. */
    size_t digits = strspn(hash, "0123456789abcdefABCDEF");
    bool found = digits < MIN_WITHHELD_DIGITS || hash[digits]
                     ? tc_fail_usage(error, "\"%s\" is not a hash of at least %d digits", hash,
                                     MIN_WITHHELD_DIGITS)
                     : tc_source_resolve(source, hash, sha, error);
    if (!found)
        g_prefix_error(error, "[source] withhold: ");
    return found;
}

bool tc_source_withhold(TcSource *source, GError **error)
{
    /* All are resolved first, since that may fetch more and so renumber the chain. */
    GStrv hashes = source->config->source.withhold;
    guint count = g_strv_length(hashes);
    g_autofree TcSha *shas = g_new(TcSha, count);
    for (guint i = 0; i < count; i++)
        if (!resolve_withheld(source, hashes[i], shas[i], error))
            return false;
    for (guint i = 0; i < count; i++) {
        int position = tc_store_position(source->store, shas[i]);
        if (position >= 0)
            g_array_index(source->chain, TcChainLink, position).withheld = true;
    }
    tc_store_set_withheld(source->store, source->chain);
    tc_held_code_forget_stale(source);
    return true;
}
