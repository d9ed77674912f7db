#include "classify/weights.h"
#include "base/error.h"
#include "base/reasons.h"
#include "english/phrases.h"
#include "english/words.h"
#include <math.h>
#include <string.h>

#define MAX_WEIGHT 1000

static const char *const place_names[TC_PLACE_COUNT + 1] = {
    "type",   "tag",   "opens", "title", "name",    "body", "line",
    "branch", "label", "fact",  "path",  "touches", NULL};

typedef struct {
    const char *text; /* as the profile has it */
    int target;
    double weight;
} Cue;

struct TcWeights {
    GPtrArray *targets;
    bool targets_fixed;
    /* Stems, each with its space, labelled 1 + a place in `cues`. NULL where a place has none. */
    TcPhrases *phrases[TC_PLACE_PATH];
    GPtrArray *cues; /* for each phrase, an array of Cue */
    TcPathMap *paths, *touched;
    GStringChunk *texts;
};

typedef struct {
    const char *text;
    int target;
    TcFeaturePlace place;
    double points;
} Hit;

struct TcTally {
    const TcWeights *weights;
    GArray *hits;
    double *points;
};

TcWeights *tc_weights_new(const char *const *targets)
{
    TcWeights *weights = g_new0(TcWeights, 1);
    weights->targets = g_ptr_array_new_with_free_func(g_free);
    weights->cues = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    weights->paths = tc_path_map_new();
    weights->touched = tc_path_map_new();
    weights->texts = g_string_chunk_new(1024);
    weights->targets_fixed = targets != NULL;
    for (; targets && *targets; targets++)
        tc_weights_target(weights, *targets);
    return weights;
}

void tc_weights_free(TcWeights *weights)
{
    if (!weights)
        return;
    g_ptr_array_unref(weights->targets);
    for (TcFeaturePlace place = 0; place < TC_PLACE_PATH; place++)
        g_clear_pointer(&weights->phrases[place], tc_phrases_free);
    g_ptr_array_unref(weights->cues);
    tc_path_map_free(weights->paths);
    tc_path_map_free(weights->touched);
    g_string_chunk_free(weights->texts);
    g_free(weights);
}

int tc_weights_target(TcWeights *weights, const char *name)
{
    guint index = weights->targets->len;
    if (!g_ptr_array_find_with_equal_func(weights->targets, name, g_str_equal, &index))
        g_ptr_array_add(weights->targets, g_strdup(name));
    return (int)index;
}

const char *tc_weights_target_name(const TcWeights *weights, int target)
{
    return weights->targets->pdata[target];
}

const TcPathMap *tc_weights_paths(const TcWeights *weights)
{
    return weights->paths;
}

bool tc_weights_add(TcWeights *weights, int target, TcFeaturePlace place, double weight,
                    const char *cue, GError **error)
{
    if (place >= TC_PLACE_PATH)
        return tc_path_map_add(place == TC_PLACE_PATH ? weights->paths : weights->touched, cue,
                               target, weight, error);
    g_autofree char *fact = place == TC_PLACE_FACT ? g_ascii_strdown(cue, -1) : NULL;
    if (fact && !tc_features_is_fact(fact))
        return tc_fail_usage(error, "\"%s\" is not a fact: docs/profile-keys.md lists them", cue);
    g_autofree char *stems = tc_words_of(cue);
    if (!*stems)
        return tc_fail_usage(error, "\"%s\" holds no word to look for", cue);

    if (!weights->phrases[place])
        weights->phrases[place] = tc_phrases_new_empty();
    g_autofree char *phrase = g_strconcat(stems, " ", NULL);
    int label = tc_phrases_label(weights->phrases[place], phrase, strlen(phrase));
    if (!label) {
        g_ptr_array_add(weights->cues, g_array_new(FALSE, FALSE, sizeof(Cue)));
        label = (int)weights->cues->len;
    }
    GArray *entry = weights->cues->pdata[label - 1];
    for (guint i = entry->len; i-- > 0;)
        if (g_array_index(entry, Cue, i).target == target)
            g_array_remove_index(entry, i);
    if (weight != 0) {
        Cue added = {g_string_chunk_insert(weights->texts, cue), target, weight};
        g_array_append_val(entry, added);
    }
    tc_phrases_add(weights->phrases[place], phrase, entry->len > 0 ? label : 0);
    return true;
}

/* Reads one "PLACE WEIGHT" of a key, and moves `*key` past it. */
static bool parse_place(const char **key, TcFeaturePlace *place, double *weight, GError **error)
{
    size_t length = strcspn(*key, " \t");
    g_autofree char *name = g_ascii_strdown(*key, (gssize)length);
    for (*place = 0; *place < TC_PLACE_COUNT && !g_str_equal(name, place_names[*place]);)
        ++*place;
    if (*place == TC_PLACE_COUNT) {
        g_autofree char *names = g_strjoinv(", ", (char **)place_names);
        return tc_fail_usage(error, "unknown key \"%s\": a cue's place is one of %s", name, names);
    }
    char *end = NULL;
    *weight = g_ascii_strtod(*key + length, &end);
    if (end == *key + length || (*end && !g_ascii_isspace(*end)) || !(fabs(*weight) <= MAX_WEIGHT))
        return tc_fail_usage(error, "\"%s\" needs a weight from -%d to %d, as in \"%s 2.5 = ...\"",
                             name, MAX_WEIGHT, MAX_WEIGHT, name);
    *key = end + strspn(end, " \t");
    return true;
}

bool tc_weights_add_line(TcWeights *weights, int target, const char *key, const char *value,
                         GError **error)
{
    g_auto(GStrv) items = tc_ini_list(value);
    do {
        TcFeaturePlace place = 0;
        double weight = 0;
        if (!parse_place(&key, &place, &weight, error))
            return false;
        for (char **item = items; *item; item++)
            if (!tc_weights_add(weights, target, place, weight, *item, error))
                return false;
    } while (*key);
    return true;
}

bool tc_weights_visit(const char *section, const char *key, const char *value, void *data,
                      GError **error)
{
    TcWeights *weights = data;
    if (!*section)
        return tc_fail_usage(error, "\"%s\" stands before the first [section]", key);
    guint known = weights->targets->len;
    g_autofree char *name = g_ascii_strdown(section, -1);
    int target = tc_weights_target(weights, name);
    if (weights->targets_fixed && target == (int)known) {
        g_clear_pointer(&weights->targets->pdata[target], g_free);
        g_autofree char *names = g_strjoinv(", ", (char **)weights->targets->pdata);
        return tc_fail_usage(error, "unknown section [%s]: the sections are %s", section, names);
    }
    return tc_weights_add_line(weights, target, key, value, error);
}

static Hit *find_hit(const TcTally *tally, guint from, const char *text, int target)
{
    for (guint i = from; i < tally->hits->len; i++) {
        Hit *hit = &g_array_index(tally->hits, Hit, i);
        if (hit->text == text && hit->target == target)
            return hit;
    }
    return NULL;
}

static void find_phrases(TcTally *tally, TcFeaturePlace place, const char *words)
{
    bool anchored = place == TC_PLACE_OPENS || place == TC_PLACE_LINE || place == TC_PLACE_FACT;
    guint first = tally->hits->len;
    for (const char *at = words + strspn(words, "\n"); *at; at += strspn(at, "\n")) {
        TcPhraseMatch match = tc_phrases_at(tally->weights->phrases[place], at);
        const GArray *entry = match.label ? tally->weights->cues->pdata[match.label - 1] : NULL;
        at = match.label ? match.end : strchr(at, ' ') + 1;
        for (guint i = 0; entry && i < entry->len; i++) {
            const Cue *cue = &g_array_index(entry, Cue, i);
            Hit hit = {cue->text, cue->target, place, cue->weight};
            if (!find_hit(tally, first, cue->text, cue->target))
                g_array_append_val(tally->hits, hit);
        }
        if (anchored)
            at = strchr(at, '\n');
    }
}

/* Words that agree mostly repeat one another, so only the heaviest counts in full. */
static void halve_repeats(Hit *hits, guint count)
{
    for (guint i = count; i-- > 0;) {
        for (guint j = 0; j < count; j++) {
            bool agrees = hits[j].target == hits[i].target && hits[j].points * hits[i].points > 0;
            double lead = fabs(hits[j].points) - fabs(hits[i].points);
            if (agrees && (lead > 0 || (lead == 0 && j < i))) {
                hits[i].points /= 2;
                break;
            }
        }
    }
}

static void find_paths(TcTally *tally, TcFeaturePlace place, const GArray *files)
{
    bool by_share = place == TC_PLACE_PATH;
    const TcPathMap *map = by_share ? tally->weights->paths : tally->weights->touched;
    guint first = tally->hits->len;
    for (guint i = 0; i < files->len; i++) {
        const TcFeatureFile *file = &g_array_index(files, TcFeatureFile, i);
        const TcPathRule *rule = tc_path_map_find(map, file->path, NULL);
        if (!rule)
            continue;
        Hit hit = {rule->pattern, rule->target, place, rule->weight * (by_share ? file->share : 1)};
        Hit *earlier = find_hit(tally, first, rule->pattern, rule->target);
        if (!earlier)
            g_array_append_val(tally->hits, hit);
        else if (by_share)
            earlier->points += hit.points;
    }
}

TcTally *tc_weights_tally(const TcWeights *weights, TcFeatures *features)
{
    TcTally *tally = g_new0(TcTally, 1);
    tally->weights = weights;
    tally->hits = g_array_sized_new(FALSE, FALSE, sizeof(Hit), 16);
    tally->points = g_new0(double, weights->targets->len);
    for (TcFeaturePlace place = 0; place < TC_PLACE_PATH; place++) {
        if (!weights->phrases[place])
            continue;
        guint first = tally->hits->len;
        find_phrases(tally, place, features->words[place]->str);
        if (place != TC_PLACE_FACT)
            halve_repeats(&g_array_index(tally->hits, Hit, first), tally->hits->len - first);
    }
    find_paths(tally, TC_PLACE_PATH, features->files);
    find_paths(tally, TC_PLACE_TOUCHES, features->files);
    for (guint i = 0; i < tally->hits->len; i++) {
        const Hit *hit = &g_array_index(tally->hits, Hit, i);
        tally->points[hit->target] += hit->points;
    }
    return tally;
}

void tc_tally_free(TcTally *tally)
{
    if (!tally)
        return;
    g_array_unref(tally->hits);
    g_free(tally->points);
    g_free(tally);
}

double tc_tally_sum(const TcTally *tally)
{
    double sum = 0;
    for (guint i = 0; i < tally->weights->targets->len; i++)
        sum += tally->points[i];
    return sum;
}

int tc_tally_leader(const TcTally *tally, int except)
{
    int leader = -1;
    for (int i = 0; i < (int)tally->weights->targets->len; i++)
        if (i != except && tally->points[i] > (leader < 0 ? 0 : tally->points[leader]))
            leader = i;
    return leader;
}

bool tc_tally_is_guess(const TcTally *tally, int target, double strong)
{
    double words = 0;
    for (guint i = 0; i < tally->hits->len; i++) {
        const Hit *hit = &g_array_index(tally->hits, Hit, i);
        if (hit->target == target && hit->place == TC_PLACE_FACT && hit->points >= strong)
            return false;
        if (hit->target == target && hit->place != TC_PLACE_FACT)
            words += hit->points;
    }
    return words < strong / 2;
}

void tc_tally_explain(const TcTally *tally, int target, const char *decision, GPtrArray *reasons)
{
    if (!reasons || target < 0)
        return;
    g_autoptr(GString) evidence = g_string_new(NULL);
    for (guint i = 0; i < tally->hits->len; i++) {
        const Hit *hit = &g_array_index(tally->hits, Hit, i);
        if (hit->target == target)
            g_string_append_printf(evidence, "%s%s \"%s\" %+.1f", evidence->len ? ", " : "",
                                   place_names[hit->place], hit->text, hit->points);
    }
    if (evidence->len > 0)
        tc_reasons_add(reasons, decision, evidence->str, "[%s] has %+.1f points",
                       tc_weights_target_name(tally->weights, target), tally->points[target]);
}

void tc_tally_explain_all(const TcTally *tally, const char *decision, GPtrArray *reasons)
{
    for (int i = 0; reasons && i < (int)tally->weights->targets->len; i++)
        tc_tally_explain(tally, i, decision, reasons);
}
