#include "classify/features.h"
#include "english/words.h"
#include "record/kind.h"
#include <string.h>

#define MAX_FILES 300
#define MAX_TITLE_BYTES 300
#define MAX_BODY_BYTES 500
#define MAX_LINES 24
#define LINE_OPENING_BYTES 24
#define MANY_LINES 30
#define SOURCE_SHARE 3.0

/* The facts of add_reading_facts and then add_size_facts, in their order. */
static const char *const plain_facts[] = {"always",
                                          "revert",
                                          "reland",
                                          "bump",
                                          "housekeeping",
                                          "bot",
                                          "breaks",
                                          "deprecates",
                                          "cve",
                                          "new public symbol",
                                          "why",
                                          "measured gain",
                                          "explained",
                                          "well explained",
                                          "names an option",
                                          "no files",
                                          "no source",
                                          "one file",
                                          "several sources",
                                          "many sources",
                                          "source with tests",
                                          "source with docs",
                                          "source with news",
                                          "new source",
                                          "deleted source",
                                          "moved source",
                                          "grows",
                                          "shrinks",
                                          "large",
                                          "only adds",
                                          NULL};
#define READING_FACTS 15

void tc_features_add_fact(TcFeatures *features, const char *first, const char *second)
{
    char fact[48];
    g_snprintf(fact, sizeof fact, "%s %s", first, second);
    tc_words_append(features->words[TC_PLACE_FACT], fact, sizeof fact, TC_WORDS_PROSE);
}

static void add_plain_facts(TcFeatures *features, const bool *holds, size_t count, size_t first)
{
    for (size_t i = 0; i < count; i++)
        if (holds[i])
            tc_words_append(features->words[TC_PLACE_FACT], plain_facts[first + i], G_MAXSIZE,
                            TC_WORDS_PROSE);
}

static bool names_option(const char *text)
{
    for (size_t i = 0; text && text[i] && i < MAX_BODY_BYTES; i++)
        if (text[i] == '-' && text[i + 1] == '-' && g_ascii_islower(text[i + 2]) &&
            (i == 0 || !g_ascii_isalnum(text[i - 1])))
            return true;
    return false;
}

static void add_reading_facts(TcFeatures *features, const TcTraits *traits)
{
    const bool holds[] = {
        true,
        traits->is_revert,
        traits->is_reland,
        traits->is_bump,
        traits->is_housekeeping,
        traits->by_bot,
        traits->breaks,
        traits->deprecates,
        traits->names_cve,
        traits->adds_public_symbol,
        traits->has_why,
        traits->has_measured_gain,
        traits->run_words >= 8 || traits->bullets >= 2,
        traits->run_words >= 60 || (traits->run_words >= 30 && traits->bullets >= 2),
        names_option(traits->title) || names_option(traits->prose),
    };
    G_STATIC_ASSERT(G_N_ELEMENTS(holds) == READING_FACTS);
    add_plain_facts(features, holds, READING_FACTS, 0);
}

static bool has_source_with_status(const TcFeatures *features, char status)
{
    for (guint i = 0; i < features->files->len; i++) {
        const TcFeatureFile *file = &g_array_index(features->files, TcFeatureFile, i);
        if (file->role == TC_ROLE_SOURCE && file->status == status)
            return true;
    }
    return false;
}

static void add_size_facts(TcFeatures *features)
{
    int files = (int)features->files->len;
    int sources = features->role_counts[TC_ROLE_SOURCE];
    const bool holds[] = {
        files == 0,
        files > 0 && sources == 0,
        files == 1,
        sources >= 3,
        sources >= 12,
        sources > 0 && features->role_counts[TC_ROLE_TEST] > 0,
        sources > 0 && features->role_counts[TC_ROLE_DOCS] > 0,
        sources > 0 && features->role_counts[TC_ROLE_RELEASE] > 0,
        has_source_with_status(features, 'A'),
        has_source_with_status(features, 'D'),
        has_source_with_status(features, 'R'),
        features->added - features->deleted >= MANY_LINES,
        features->deleted - features->added >= MANY_LINES,
        features->added + features->deleted >= 3 * MANY_LINES,
        features->added > 0 && features->deleted == 0,
    };
    G_STATIC_ASSERT(G_N_ELEMENTS(holds) + READING_FACTS + 1 == G_N_ELEMENTS(plain_facts));
    add_plain_facts(features, holds, G_N_ELEMENTS(holds), READING_FACTS);
}

/* A commit is "mainly" source if it has any, and else mainly its commonest role. */
static void add_role_facts(TcFeatures *features)
{
    const int *counts = features->role_counts;
    TcRole main_role = TC_ROLE_SOURCE;
    for (TcRole role = 0; role < TC_ROLE_COUNT; role++) {
        if (counts[role] == 0)
            continue;
        tc_features_add_fact(features, "some", tc_role_name(role));
        if (counts[role] == (int)features->files->len)
            tc_features_add_fact(features, "only", tc_role_name(role));
        if (counts[TC_ROLE_SOURCE] == 0 && counts[role] > counts[main_role])
            main_role = role;
    }
    if (counts[main_role] > 0)
        tc_features_add_fact(features, "mainly", tc_role_name(main_role));
}

bool tc_features_is_fact(const char *fact)
{
    g_auto(GStrv) words = g_strsplit(fact, " ", 2);
    if (g_strv_length(words) == 2 && g_str_equal(words[0], "kind"))
        return tc_kind_parse(words[1]) != TC_KIND_NONE;
    static const char *const notices[] = {"declared", "raised", "added",      "removed",
                                          "renamed",  "moved",  "signature",  "default",
                                          "type",     "value",  "deprecated", NULL};
    if (g_strv_length(words) == 2 && g_str_equal(words[0], "notice"))
        return g_strv_contains(notices, words[1]);
    static const char *const amounts[] = {"some", "mainly", "only", NULL};
    if (g_strv_length(words) == 2 && g_strv_contains(amounts, words[0]))
        for (TcRole role = 0; role < TC_ROLE_COUNT; role++)
            if (g_str_equal(words[1], tc_role_name(role)))
                return true;
    return g_strv_contains(plain_facts, fact);
}

static void add_files(TcFeatures *features, const TcRoles *roles, const GPtrArray *changes)
{
    guint count = MIN(changes->len, MAX_FILES);
    double total = 0;
    for (guint i = 0; i < count; i++) {
        const TcFileChange *change = changes->pdata[(guint64)i * changes->len / count];
        TcFeatureFile file = {change->path, change->status, tc_path_role(roles, change->path), 1};
        if (file.role == TC_ROLE_SOURCE) {
            file.share = SOURCE_SHARE;
            features->added += MAX(change->added, 0);
            features->deleted += MAX(change->deleted, 0);
        }
        /* Size breaks ties, and no more: a generated file must not outvote the change. */
        file.share *=
            1 + g_bit_storage((gulong)MAX(change->added, 0) + MAX(change->deleted, 0)) / 16.0;
        total += file.share;
        features->role_counts[file.role]++;
        g_array_append_val(features->files, file);
    }
    for (guint i = 0; i < count; i++)
        g_array_index(features->files, TcFeatureFile, i).share /= total;
}

static void add_last_lines(GString *words, const char *message)
{
    const char *end = message + strlen(message);
    for (int count = 0; count < MAX_LINES; count++) {
        const char *feed = memrchr(message, '\n', end - message);
        if (!feed)
            break;
        tc_words_append(words, feed + 1, MIN(end - feed - 1, LINE_OPENING_BYTES), TC_WORDS_PROSE);
        end = feed;
    }
}

/* Forges and git end a merge's subject with the branch, as owner/name. */
static void add_branch(GString *words, const TcCommit *commit)
{
    size_t length = MIN(strcspn(commit->message, "\n"), MAX_TITLE_BYTES);
    const char *slash = commit->parent_count > 1 ? memchr(commit->message, '/', length) : NULL;
    if (slash)
        tc_words_append(words, slash, commit->message + length - slash, TC_WORDS_NAMES);
}

static void add_names(GString *words, const GPtrArray *names)
{
    for (guint i = 0; names && i < MIN(names->len, MAX_LINES); i++)
        tc_words_append(words, names->pdata[i], MAX_TITLE_BYTES, TC_WORDS_NAMES);
}

static void add_words(TcFeatures *features, const TcCommit *commit, const TcTraits *traits)
{
    GString **words = features->words;
    tc_words_append(words[TC_PLACE_TYPE], traits->type, MAX_TITLE_BYTES, TC_WORDS_PROSE);
    add_names(words[TC_PLACE_TAG], traits->tags);
    tc_words_append(words[TC_PLACE_TITLE], traits->title, MAX_TITLE_BYTES, TC_WORDS_PROSE);
    g_string_assign(words[TC_PLACE_OPENS], words[TC_PLACE_TITLE]->str);
    tc_words_append(words[TC_PLACE_NAME], traits->title, MAX_TITLE_BYTES, TC_WORDS_NAMES);
    tc_words_append(words[TC_PLACE_BODY], traits->prose, MAX_BODY_BYTES, TC_WORDS_PROSE);
    add_last_lines(words[TC_PLACE_LINE], commit->message);
    add_branch(words[TC_PLACE_BRANCH], commit);
    add_names(words[TC_PLACE_LABEL], commit->pull ? commit->pull->labels : NULL);
    add_reading_facts(features, traits);
    add_size_facts(features);
    add_role_facts(features);
}

TcFeatures *tc_features_new(const TcRoles *roles, const TcCommit *commit, const TcTraits *traits)
{
    TcFeatures *features = g_new0(TcFeatures, 1);
    for (TcFeaturePlace place = 0; place < TC_PLACE_PATH; place++)
        features->words[place] = g_string_new(NULL);
    features->files = g_array_new(FALSE, FALSE, sizeof(TcFeatureFile));
    add_files(features, roles, commit->files);
    if (traits)
        add_words(features, commit, traits);
    return features;
}

void tc_features_free(TcFeatures *features)
{
    if (!features)
        return;
    for (TcFeaturePlace place = 0; place < TC_PLACE_PATH; place++)
        g_string_free(features->words[place], TRUE);
    g_array_unref(features->files);
    g_free(features);
}
