#include "editor/syntax.h"

enum { MAX_LABEL_BYTES = 100 };

char *tc_line_test_label(const TcPhrases *calls, const char *line)
{
    const char *word = line + strspn(line, " \t");
    size_t length = strcspn(word, " \n");
    const char *end = strchrnul(word, '\n');
    bool is_example = g_str_has_prefix(word, "it ") && end - word > 3 && !memcmp(end - 3, " do", 3);
    const char *open = word + strcspn(word, "'\"\n");
    if (open == end || (!is_example && !tc_phrases_label(calls, word, length)))
        return NULL;
    const char *close = memchr(open + 1, *open, end - open - 1);
    if (!close || close - open < 4 || close - open > MAX_LABEL_BYTES || close[-1] == '\\' ||
        memchr(open, '$', close - open))
        return NULL;
    return g_strndup(open + 1, close - open - 1);
}

bool tc_line_is_import(const char *line)
{
    static const char *const openings[] = {"import ",  "from ",    "use ",     "using ",
                                           "package ", "require ", "#include", "#import"};
    const char *text = line + strspn(line, " \t}");
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++)
        if (g_str_has_prefix(text, openings[i]))
            return true;
    return false;
}

bool tc_line_is_statement(const char *line)
{
    static const char *const keywords[] = {"if",     "elif",  "else",  "for",  "while", "switch",
                                           "return", "match", "await", "with", "",      NULL};
    g_autofree char *word = g_strndup(line, strcspn(line, " (}\n"));
    return g_strv_contains(keywords, word);
}

bool tc_line_is_licence(const char *line)
{
    static const char *const marks[] = {"Copyright ", "SPDX-", " License", " LICENSE ",
                                        "icensed under"};
    size_t length = strcspn(line, "\n");
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (memmem(line, length, marks[i], strlen(marks[i])))
            return true;
    return false;
}

bool tc_line_is_trivial(const char *line)
{
    const char *text = line + strspn(line, " \t{}();,[]");
    if (*text == '#' && (!g_ascii_isalpha(text[1]) || g_str_has_prefix(text, "#pragma") ||
                         g_str_has_prefix(text, "#endif")))
        return true;
    if (*text == '*' || *text == '/')
        return !text[1] || strchr(" */\n", text[1]);
    return !*text || *text == '\n' || tc_line_is_import(text);
}

const char *tc_patch_line_around(const char *patch, const char *line)
{
    size_t depth = *line == '@' ? 0 : strspn(line + 1, " \t");
    while (depth > 0 && line > patch) {
        const char *end = memrchr(patch, '\n', line - patch - 1);
        line = end ? end + 1 : patch;
        size_t indent = strspn(line + 1, " \t");
        if (*line == '@' || (*line != '-' && indent < depth && !strchr("\n#{)", line[1 + indent])))
            return line;
    }
    return NULL;
}

bool tc_text_has_name(const char *text, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = text; length > 0 && (at = strstr(at, name)); at++)
        if ((at == text || !tc_is_word_byte(at[-1])) && !tc_is_word_byte(at[length]))
            return true;
    return false;
}

bool tc_patch_has(const char *patch, char sign, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = patch + (*patch != '\0'); length > 0 && (at = strstr(at, name)); at++) {
        const char *end = memrchr(patch, '\n', at - patch);
        if (end && end[1] == sign && !tc_is_word_byte(at[-1]) && !tc_is_word_byte(at[length]))
            return true;
    }
    return false;
}
