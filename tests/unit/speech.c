#include "voice/speech.h"
#include "base/text.h"
#include "voice/sentences.h"

static TcSpeech *load(const char *profile_name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TcProfile) profile = tc_profile_load(profile_name, NULL, &error);
    g_assert_no_error(error);
    TcSpeech *speech = tc_speech_load(profile, &error);
    g_assert_no_error(error);
    return speech;
}

static void check_all(const char *profile_name, const char *const cases[][2], size_t count)
{
    g_autoptr(TcSpeech) speech = load(profile_name);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *said = tc_speech_say(speech, cases[i][0]);
        g_assert_cmpstr(said, ==, cases[i][1]);
    }
}

static void test_code(void)
{
    static const char *const cases[][2] = {
        {"added `spool_peek()` for monitors", "added spool peek for monitors"},
        {"`_private` and camelCase", "private and camel Case"},
        {"`a.b` or `a::b`", "a dot b or a b"},
        {"pass `--dry-run` first", "pass the dry run option first"},
        {"the --dry-run flag", "the dry run flag"},
        {"pass `-v`", "pass dash v"},
        {"in src/spool/journal.c.", "in journal dot c."},
        {"edit .gitignore", "edit dot gitignore"},
        {"old -> new in C++", "old to new in C plus plus"},
        {"needs `!ready`", "needs not ready"},
        {"getURLs, URLParser and CURLcode", "get U R L's, U R L Parser and curl code"},
        {"combined fsync calls in the cli", "combined f-sync calls in the C L I"},
        {"it broke the arm64 build", "it broke the arm 64 build"},
        {"Cache DNS answers", "Cache D N S answers"},
        {"new_api() or api_key in api.h", "new A.P.I or A.P.I key in A.P.I dot h"},
        {"I'd keep the id", "I'd keep the I D"},
    };
    check_all(NULL, cases, G_N_ELEMENTS(cases));
}

static void test_numbers(void)
{
    static const char *const cases[][2] = {
        {"see #12", "see number 12"},
        {"3x more after 5 ms, or 1 ms", "3 times more after 5 milliseconds, or 1 millisecond"},
        {"v1.2 and 2.10.0", "version 1 point 2 and 2 point 10 point 0"},
        {"on 2026-03-09", "on March 9, 2026"},
        {"50% of 1,234,567 or 1000000", "50 percent of 1,234,567 or 1000000"},
        {"part 2/3, the 1st", "part 2 of 3, the 1st"},
    };
    check_all(NULL, cases, G_N_ELEMENTS(cases));
}

static void test_hard_cases(void)
{
    static const char *const cases[][2] = {
        {"Mark it [[nodiscard]] now", "Mark it nodiscard now"},
        {"an unclosed [[ here", "an unclosed here"},
        {"very **bold** move", "very bold move"},
        {"see #174533", "see number 1 7 4 5 3 3"},
        {"at https://example.org/a?b=c.", "at a link."},
        {"in https://example.org/o/r/pull/7.", "in number 7."},
        {"it ends..", "it ends."},
        {"after a1b2c3d4 landed 🎉", "after a commit landed"},
        {"signs with Ed25519", "signs with E D 25519"},
        {"Thanks to 林小雨 for that.", ""},
        {"By Trần Thị Hảo, Đorđe and Zoë", "By Tran Thi Hao, dorde and Zoë"},
        {"By 翠 / green and Li Wei (李伟).", "By green and Li Wei."},
        {"when N>1 and `a * b` < 3", "when N more than 1 and a times b less than 3"},
        {"after ':' or '<' only", "after colon or less-than sign only"},
        {"reads `blob->data` for '%25'", "reads blob arrow data for percent 25"},
        {"costs $49.95 now", "costs 49 point 95 dollars now"},
        {"10⁶ or 2^31", "10 to the power of 6 or 2 to the power of 31"},
        {"1½ or 1e-5", "1 1 over 2 or 1 times 10 to the power of minus 5"},
        {"if head ≠ tail", "if head is not tail"},
        {"a vector<T> of `x - 1`", "a vector T of x minus 1"},
        {"if a ⊂ b", ""},
        {"splits at `#` too", ""},
        {"🎉 ❤️ ...", ""},
    };
    check_all(NULL, cases, G_N_ELEMENTS(cases));
}

static void test_profile(void)
{
    static const char *const cases[][2] = {
        {"PyTorch runs cuda_graph over HTTP", "pie torch runs coo-duh graph over H T T P"}};
    check_all("pytorch", cases, G_N_ELEMENTS(cases));
}

static void test_any_text_is_speakable(void)
{
    static const char *const pieces[] = {
        "ht", "tp", "HTTP", "s://", "abc", "123", "DEAD", "f",  "0x", "`",      "[[",     "]]",
        "*",  "_",  "#",    ".",    "-",   "'",   "/",    " ",  " ",  "é",      "\u0301", "🎉",
        "ｈ", "²",  "<",    "&",    "()",  "§",   "山",   "\\", "@",  "\ufe0f", "\u200d", ":"};
    g_autoptr(TcSpeech) speech = load(NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(GRegex) unspeakable =
        g_regex_new("[^\\pL\\pM\\p{Nd} .,;:?!'-]|http|\\b(?=\\d*[a-f])(?=[a-f]*\\d)[a-f\\d]{7,}\\b",
                    G_REGEX_CASELESS, 0, NULL);
    for (int round = 0; round < 1000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < 30; i++)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *said = tc_speech_say(speech, text->str);
        if (g_regex_match(unspeakable, said, 0, NULL))
            g_error("\"%s\" is said as \"%s\"", text->str, said);
    }
}

static void test_sentences(void)
{
    static const char *const cases[][2] = {
        {"One. Two? “Three!” Four", "One.|Two?|“Three!”|Four"},
        {"By J. Doe, e.g. Dr. Who vs. Them. Next", "By J. Doe, e.g. Dr. Who vs. Them.|Next"},
        {"Run `a. B` in main.c. Then stop", "Run `a. B` in main.c.|Then stop"},
        {"an item\nanother", "an item|another"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) sentences = tc_sentences_split(cases[i][0]);
        g_ptr_array_add(sentences, NULL);
        g_autofree char *joined = g_strjoinv("|", (char **)sentences->pdata);
        g_assert_cmpstr(joined, ==, cases[i][1]);
    }
}

static void test_long_sentence_loses_nothing(void)
{
    g_autoptr(GString) text = g_string_new("start");
    for (int i = 0; i < 500; i++)
        g_string_append(text, i % 100 ? " wörd" : " wörd,");
    g_autoptr(GPtrArray) sentences = tc_sentences_split(text->str);
    for (guint i = 0; i < sentences->len; i++)
        g_assert_cmpuint(tc_text_count_words(sentences->pdata[i]), <=, 60);
    g_ptr_array_add(sentences, NULL);
    g_autofree char *joined = g_strjoinv(" ", (char **)sentences->pdata);
    g_assert_cmpstr(joined, ==, text->str);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/speech/code", test_code);
    g_test_add_func("/speech/numbers", test_numbers);
    g_test_add_func("/speech/markup-and-numbers", test_hard_cases);
    g_test_add_func("/speech/profile", test_profile);
    g_test_add_func("/speech/any-text-is-speakable", test_any_text_is_speakable);
    g_test_add_func("/speech/sentences", test_sentences);
    g_test_add_func("/speech/long-sentence", test_long_sentence_loses_nothing);
    return g_test_run();
}
