#include "triage/phrasebook.h"
#include <string.h>

static bool finds(const char *phrase, const char *text)
{
    TcPhrasebook *book = tc_phrasebook_new();
    tc_phrasebook_define(book, "not", "not|doesnt");
    g_assert_true(tc_phrasebook_add(book, phrase, phrase, NULL));
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(TcWord));
    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(TcPhrasebookMatch));
    tc_phrasebook_split(book, text, text + strlen(text), words);
    const TcWord *word = &g_array_index(words, TcWord, 0), *end = word + words->len;
    for (; word < end && !matches->len; word++)
        tc_phrasebook_match(book, word, end, matches);
    tc_phrasebook_free(book);
    return matches->len;
}

static void test_syntax(void)
{
    static const struct {
        const char *phrase, *found_in, *not_in;
    } cases[] = {
        {"data loader", "a `Data_Loader`", "metadata loader"},
        {"os.path|pathlib fails", "os.path fails", "path fails"},
        {"raise~", "Raising", "raisin"},
        {"copy~", "copied", "cop"},
        {"$not work", "doesn’t work", "does work"},
        {"in [the] docs", "in docs", "in my docs"},
        {"crash * start", "crash a b c d start", "crash a b c d e start"},
        {"crash * start", "crash start", "crash. Start"},
        {"^ how", "[ui] How", "somehow, and how"},
        {"bug ^", "a bug", "a bug report"},
        {"why * ?", "why so?", "why so"},
        {"in #", "in v2.10.0rc1+cu1", "in 0.0001"},
        {"0x slower", "2.5x slower", "x slower"},
        {"c++ api", "the C++ API", "the C API"},
        {"fault", "\x1b[31mfault", "https://example.org/fault"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].phrase);
        g_assert_true(finds(cases[i].phrase, cases[i].found_in));
        g_assert_false(finds(cases[i].phrase, cases[i].not_in));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/phrasebook/syntax", test_syntax);
    return g_test_run();
}
