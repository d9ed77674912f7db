#include "record/schema.h"
#include "base/error.h"
#include <string.h>

typedef struct {
    const char *name;
    TcShape shape;
    TcKeyContents contents;
} Key;

static const Key keys[] = {
    /* Of every page. */
    {"type", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"title", TC_SHAPE_TEXT, TC_HOLDS_WORDS},
    {"dek", TC_SHAPE_TEXT, TC_HOLDS_WORDS},
    {"date", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"day", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"checksum", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"lacks", TC_SHAPE_LIST, TC_HOLDS_CODES},
    {"hidden", TC_SHAPE_FLAG, TC_HOLDS_CODES},
    {"draft", TC_SHAPE_FLAG, TC_HOLDS_CODES},
    {"held", TC_SHAPE_LIST, TC_HOLDS_CODES},
    /* Of a commit. */
    {"identity", TC_SHAPE_TEXT, TC_HOLDS_CODES},
    {"reworded", TC_SHAPE_FLAG, TC_HOLDS_CODES},
    {"abridged", TC_SHAPE_NUMBER, TC_HOLDS_CODES},
    {"twin", TC_SHAPE_TEXT, TC_HOLDS_CODES},
    {"sha", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"parent", TC_SHAPE_TEXT, TC_HOLDS_CODES},
    {"authors", TC_SHAPE_LIST, TC_HOLDS_PEOPLE},
    {"area", TC_SHAPE_TEXT, TC_HOLDS_TEXT},
    {"also_areas", TC_SHAPE_LIST, TC_HOLDS_TEXT},
    {"component", TC_SHAPE_TEXT, TC_HOLDS_TEXT},
    {"kind", TC_SHAPE_TEXT, TC_HOLDS_CODES},
    {"score", TC_SHAPE_NUMBER, TC_HOLDS_CODES},
    {"pr", TC_SHAPE_NUMBER, TC_HOLDS_CODES},
    {"files", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"part", TC_SHAPE_NUMBER, TC_HOLDS_CODES},
    {"paths", TC_SHAPE_LIST, TC_HOLDS_TEXT},
    {"bot", TC_SHAPE_FLAG, TC_HOLDS_CODES},
    {"dropped", TC_SHAPE_FLAG, TC_HOLDS_CODES},
    {"reverts", TC_SHAPE_LIST, TC_HOLDS_CODES},
    {"relands", TC_SHAPE_LIST, TC_HOLDS_CODES},
    {"fixes", TC_SHAPE_LIST, TC_HOLDS_CODES},
    {"follows", TC_SHAPE_LIST, TC_HOLDS_CODES},
    /* Of its `story`. */
    {"subject", TC_SHAPE_ANY, TC_HOLDS_WORDS},
    {"deed", TC_SHAPE_ANY, TC_HOLDS_WORDS},
    {"gist", TC_SHAPE_ANY, TC_HOLDS_WORDS},
    {"gain", TC_SHAPE_ANY, TC_HOLDS_WORDS},
    {"caveat", TC_SHAPE_ANY, TC_HOLDS_WORDS},
    {"effects", TC_SHAPE_ANY, TC_HOLDS_WORDS},
    {"run", TC_SHAPE_ANY, TC_HOLDS_WORDS},
    {"why", TC_SHAPE_ANY, TC_HOLDS_WORDS},
    {"reason", TC_SHAPE_ANY, TC_HOLDS_WORDS},
    {"newcomers", TC_SHAPE_ANY, TC_HOLDS_PEOPLE},
    {"series", TC_SHAPE_TEXT, TC_HOLDS_TEXT},
    {"guessed_kind", TC_SHAPE_TEXT, TC_HOLDS_CODES},
    {"dek_quoted", TC_SHAPE_FLAG, TC_HOLDS_CODES},
    {"relation", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"change", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"what", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"breaks", TC_SHAPE_ANY, TC_HOLDS_CODES},
    /* Of episodes, reports and releases. */
    {"guid", TC_SHAPE_TEXT, TC_HOLDS_CODES},
    {"lead", TC_SHAPE_TEXT, TC_HOLDS_CODES},
    {"commits", TC_SHAPE_LIST, TC_HOLDS_CODES},
    {"commit", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"mark", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"stories", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"must_know", TC_SHAPE_LIST, TC_HOLDS_CODES},
    {"mentions", TC_SHAPE_LIST, TC_HOLDS_CODES},
    {"until", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"previous", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"tag", TC_SHAPE_TEXT, TC_HOLDS_TEXT},
    {"package", TC_SHAPE_TEXT, TC_HOLDS_TEXT},
    /* Of show.json. */
    {"timezone", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"since", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"closed_through", TC_SHAPE_ANY, TC_HOLDS_CODES},
    {"podcast_guid", TC_SHAPE_ANY, TC_HOLDS_CODES},
};

static const Key *find(const char *name)
{
    static const Key unknown = {"", TC_SHAPE_ANY, TC_HOLDS_TEXT};
    for (size_t i = 0; name && i < G_N_ELEMENTS(keys); i++)
        if (*keys[i].name == *name && g_str_equal(keys[i].name, name))
            return &keys[i];
    return &unknown;
}

TcKeyContents tc_schema_contents(const char *key)
{
    return find(key)->contents;
}

TcShape tc_schema_shape(const char *key)
{
    return find(key)->shape;
}

const cJSON *tc_front_value(const cJSON *front, const char *key)
{
    const cJSON *value = tc_json_get(front, key);
    value = value ? value : tc_json_get(tc_json_get(front, "story"), key);
    return cJSON_IsNull(value) ? NULL : value;
}

bool tc_front_kind_is_guess(const cJSON *front)
{
    const char *guess = cJSON_GetStringValue(tc_front_value(front, "guessed_kind"));
    return guess && g_str_equal(guess, tc_json_string(front, "kind", ""));
}

static bool is_list_of_texts(const cJSON *value)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value) {
        if (!cJSON_IsString(item))
            return false;
    }
    return cJSON_IsArray(value);
}

/* What `value` should have been, or NULL if it is that. */
static const char *wanted_shape(const cJSON *value, TcShape shape)
{
    switch (shape) {
    case TC_SHAPE_TEXT:
        return cJSON_IsString(value) ? NULL : "text in quotes";
    case TC_SHAPE_LIST:
        return is_list_of_texts(value) ? NULL : "a list of texts, such as [\"a\"]";
    case TC_SHAPE_FLAG:
        return cJSON_IsBool(value) ? NULL : "true or false, without quotes";
    case TC_SHAPE_NUMBER:
        return cJSON_IsNumber(value) ? NULL : "a number";
    default:
        return NULL;
    }
}

static bool check_shapes(const cJSON *object, GError **error)
{
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, object) {
        const char *wanted =
            cJSON_IsNull(value) ? NULL : wanted_shape(value, tc_schema_shape(value->string));
        if (wanted)
            return tc_fail(error, "\"%s\" must be %s", value->string, wanted);
    }
    return true;
}

/* Whether one letter more, fewer, changed or swapped with the next turns `typed` into `meant`. */
static bool is_one_slip_from(const char *typed, const char *meant)
{
    for (; *typed && *typed == *meant; typed++)
        meant++;
    if (!*typed || !*meant)
        return strlen(typed) + strlen(meant) == 1;
    return g_str_equal(typed + 1, meant) || g_str_equal(typed, meant + 1) ||
           g_str_equal(typed + 1, meant + 1) ||
           (typed[0] == meant[1] && typed[1] == meant[0] && g_str_equal(typed + 2, meant + 2));
}

/* People may add keys of their own, but a slip in one of these would publish the page. */
static bool check_no_near_miss(const cJSON *front, GError **error)
{
    static const struct {
        const char *like, *meant;
    } guards[] = {
        {"hidden", "hidden"}, {"hide", "hidden"}, {"is_hidden", "hidden"}, {"draft", "draft"}};
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, front) {
        for (size_t i = 0; i < G_N_ELEMENTS(guards); i++) {
            const char *like = guards[i].like;
            bool is_near =
                g_str_equal(value->string, like) ||
                (g_str_equal(like, guards[i].meant) && is_one_slip_from(value->string, like));
            if (is_near && !g_str_equal(value->string, guards[i].meant))
                return tc_fail(error, "the key \"%s\" does nothing; did you mean \"%s\"?",
                               value->string, guards[i].meant);
        }
    }
    return true;
}

bool tc_schema_check(const cJSON *front, GError **error)
{
    return check_no_near_miss(front, error) && check_shapes(front, error) &&
           check_shapes(tc_json_get(front, "story"), error);
}
