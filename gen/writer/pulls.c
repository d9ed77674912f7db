#include "writer/pulls.h"
#include "store/chain.h"
#include "writer/stories.h"

static bool may_tell(TcWriter *writer, const TcChainLink *link)
{
    const TcPublication *publication = writer->publication;
    return tc_publication_may_tell(writer->publication, link->sha) &&
           link->day <= publication->today - publication->config->source.delay;
}

GArray *tc_writer_active_pulls(TcWriter *writer, const GPtrArray *pulls, const GPtrArray *stories)
{
    g_autoptr(GArray) chain = tc_store_chain(writer->store);
    g_autoptr(GHashTable) links = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < chain->len; i++) {
        TcChainLink *link = &g_array_index(chain, TcChainLink, i);
        g_hash_table_insert(links, GINT_TO_POINTER(link->pr), link);
    }
    for (guint i = 0; i < stories->len; i++) {
        TcStory *story = stories->pdata[i];
        g_hash_table_insert(told, GINT_TO_POINTER(story->pr), story);
    }

    GArray *active = g_array_new(false, false, sizeof(TcActivePull));
    for (guint i = 0; i < pulls->len; i++) {
        const TcPullRequest *pull = pulls->pdata[i];
        const TcChainLink *link = g_hash_table_lookup(links, GINT_TO_POINTER(pull->number));
        const TcStory *story = g_hash_table_lookup(told, GINT_TO_POINTER(pull->number));
        if (!story && link && !may_tell(writer, link))
            continue;
        TcActivePull item = {pull, story, .landed = story || link};
        g_array_append_val(active, item);
    }
    return active;
}
