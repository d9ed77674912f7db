/* An episode: its player, stories, transcript and show notes. */
#include "site/article.h"
#include "site/sentences.h"

/* The blocks before `end`, each with the time at which it is spoken. */
static cJSON *transcript_view(const GPtrArray *blocks, guint end, const TcRecording *recording)
{
    cJSON *transcript = cJSON_CreateArray();
    guint next = 0;
    for (guint i = 0; i < end; i++) {
        const TcMarkdownBlock *block = blocks->pdata[i];
        cJSON *cue = tc_json_append_object(transcript);
        const TcBlockTime *time = recording && next < recording->blocks->len
                                      ? &g_array_index(recording->blocks, TcBlockTime, next)
                                      : NULL;
        if (time && time->line == block->line) {
            tc_view_time(cue, "start", time->start_ms);
            tc_view_take(cue, "html", tc_sentences_mark(block->html, recording->sentences, time));
            next++;
        } else {
            tc_view_text(cue, "html", block->html);
        }
    }
    return transcript;
}

/* A closed episode cannot say what became of its commits, so its page does. */
static cJSON *reverted_view(const TcSite *site, const GPtrArray *commits)
{
    cJSON *reverted = cJSON_CreateArray();
    for (guint i = 0; i < commits->len; i++) {
        const TcCard *commit = commits->pdata[i];
        if (commit->fate != TC_STANDS)
            cJSON_AddItemToArray(reverted, tc_view_entry(site, commit));
    }
    return reverted;
}

static bool make_episode(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_auto(TcArticle) article = {0};
    if (!tc_article_open(&article, site, target, error))
        return false;
    const GPtrArray *blocks = article.body.blocks;
    guint end = tc_blocks_find_break(blocks, 0);
    g_autofree char *root = tc_site_root(target->path);
    tc_view_add(article.view, "audio", tc_view_audio(target->subject, root));
    tc_view_add(article.view, "stories", tc_view_stories(site, article.body.page, target->cards));
    tc_view_add(article.view, "since_reverted", reverted_view(site, target->cards));
    tc_view_add(article.view, "transcript",
                transcript_view(blocks, end, target->subject->recording));
    tc_view_take(article.view, "notes_html", tc_blocks_html(blocks, end + 1, blocks->len));
    return tc_view_render(site, target, article.view, out, error);
}

void tc_episodes_plan(const TcPlanner *planner)
{
    const GPtrArray *cards = planner->index->all[TC_PAGE_EPISODE]->cards;
    for (guint i = 0; i < cards->len; i++)
        tc_article_plan(planner, cards->pdata[i], make_episode, "episode");
}
