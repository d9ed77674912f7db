#include "editor/comments.h"
#include "base/text.h"
#include "english/phrases.h"

enum { MAX_WORDS_BYTES = 24 << 10 };

typedef struct {
    GString *out;
    GString *comment;   /* the one being read */
    const char *closer; /* of the block comment or docstring that we are in */
    bool may_be_cut;    /* it began on a hunk's first line */
    bool in_tags;       /* past the first "@param" */
    size_t passage; /* where the paragraph or item of prose that is being read begins in `out` */
    bool has_new, has_old; /* lines, in that passage */
    bool only_whole;
} Reader;

static bool has_ending(const char *path, const char *const *endings)
{
    for (; *endings; endings++)
        if (g_str_has_suffix(path, *endings))
            return true;
    return false;
}

bool tc_is_prose_file(const char *path)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    return has_ending(path, (const char *[]){".md", ".mdx", ".rst", ".adoc", ".txt", ".pod", NULL})
               ? !g_str_has_prefix(name, "CMake") &&
                     !(g_str_has_suffix(name, ".txt") && strstr(name, "requirements"))
               : !strchr(name, '.') && g_ascii_isupper(name[0]) && name[1] &&
                     strcspn(name, G_CSET_a_2_z) == strlen(name);
}

/* What opens a comment that runs to the line's end. */
static const char *comment_marker(const char *path)
{
    static const char *const hashed[] = {".py",    ".pyi", ".sh",  ".bash",  ".rb",   ".pl",  ".pm",
                                         ".cmake", ".txt", ".yml", ".yaml",  ".toml", ".mk",  ".am",
                                         ".ac",    ".bzl", ".ex",  ".exs",   ".jl",   ".nix", ".R",
                                         ".ps1",   ".tf",  "file", ".build", NULL};
    static const char *const dashed[] = {".lua", ".sql", ".hs", ".elm", NULL};
    return has_ending(path, hashed) ? "#" : has_ending(path, dashed) ? "--" : "//";
}

bool tc_line_is_comment(const char *path, const char *line)
{
    const char *text = line + strspn(line, " \t");
    if (!strchr("\n#/*-", *text))
        return false;
    const char *marker = comment_marker(path);
    if (strchr("\n", *text) || g_str_has_prefix(text, marker))
        return true;
    const char *close = memmem(text, strcspn(text, "\n"), "*/", 2);
    return *marker == '/' && (!close || strchr("\n", close[2])) &&
           (g_str_has_prefix(text, "/*") || (*text == '*' && strchr(" /\n", text[1])));
}

int tc_patch_code_lines(const char *path, const char *patch)
{
    int count = 0;
    for (const char *line = patch; *line; line = tc_text_next_line(line))
        count += strchr("+-", *line) && !tc_line_is_comment(path, line + 1);
    return count;
}

static void end_comment(Reader *reader, bool is_whole)
{
    if (is_whole && !reader->may_be_cut && reader->comment->len > 0)
        g_string_append_printf(reader->out, "%s\n", reader->comment->str);
    g_string_truncate(reader->comment, 0);
    reader->closer = NULL;
    reader->may_be_cut = reader->in_tags = false;
}

static void add_comment_line(Reader *reader, const char *text)
{
    text += strspn(text, " \t");
    reader->in_tags |= *text == '@' || *text == '\\' || g_str_has_prefix(text, ":param") ||
                       g_str_equal(text, "Args:");
    if (!reader->in_tags)
        g_string_append_printf(reader->comment, "%s\n", text);
}

static void read_code_line(Reader *reader, char *text, const char *marker, bool opens_hunk)
{
    bool uses_hash = *marker == '#';
    bool is_docstring = uses_hash && g_str_has_prefix(text, "\"\"\"") && g_ascii_isalpha(text[3]);
    if (!reader->closer && (is_docstring || (!uses_hash && g_str_has_prefix(text, "/*")))) {
        end_comment(reader, true);
        reader->closer = is_docstring ? "\"\"\"" : "*/";
        text += is_docstring ? 3 : 2;
    }
    if (reader->closer) {
        char *close = strstr(text, reader->closer);
        if (close)
            *close = '\0';
        add_comment_line(reader, text + strspn(text, "*!"));
        if (close)
            end_comment(reader, true);
    } else if (g_str_has_prefix(text, marker) && !g_str_has_prefix(text, "#!")) {
        reader->may_be_cut |= opens_hunk;
        add_comment_line(reader, text + strspn(text, *marker == '/' ? "/!" : marker));
    } else {
        end_comment(reader, true);
    }
}

/* Only Markdown marks code by its indent. AsciiDoc's "term::" and "+" part paragraphs. */
static void read_prose_line(GString *out, const char *line, const char *text, bool is_markdown)
{
    bool is_markup = g_str_has_suffix(text, "::") || g_str_has_prefix(text, ":::") ||
                     g_str_has_prefix(text, ".. ") || g_str_has_prefix(text, "```");
    if (text > line && g_str_has_prefix(text, "o ")) /* the bullet of plain text */
        g_string_append_printf(out, "-%s\n", text + 1);
    else
        g_string_append_printf(out, "%s\n", is_markup ? "" : is_markdown ? line : text);
}

static void end_passage(Reader *reader)
{
    if ((reader->has_new || reader->has_old) &&
        (!reader->has_new || (reader->only_whole && reader->has_old)))
        g_string_append_c(g_string_truncate(reader->out, reader->passage), '\n');
    reader->has_new = reader->has_old = false;
}

static bool opens_item(const char *text)
{
    const char *mark = text + strspn(text, G_CSET_DIGITS);
    return *mark && strchr(mark > text ? ".)" : "-*+o", *mark) && mark[1] == ' ';
}

static void add_prose_line(Reader *reader, const char *line, bool is_new, bool is_markdown)
{
    const char *text = line + strspn(line, " \t");
    bool is_heading = *line == '#' && line[strspn(line, "#")] == ' ';
    if (!*text || is_heading || opens_item(text))
        end_passage(reader);
    if (!reader->has_new && !reader->has_old)
        reader->passage = reader->out->len;
    *(is_new ? &reader->has_new : &reader->has_old) = true;
    read_prose_line(reader->out, line, text, is_markdown);
    if (is_heading || !text[strspn(text, "=-~")])
        end_passage(reader);
}

char *tc_patch_words(const char *path, const char *patch, bool only_whole)
{
    g_autoptr(GString) comment = g_string_new(NULL);
    Reader reader = {.out = g_string_new(NULL), .comment = comment, .only_whole = only_whole};
    bool is_prose = tc_is_prose_file(path);
    bool is_markdown = has_ending(path, (const char *[]){".md", ".mdx", NULL});
    const char *marker = comment_marker(path);
    char previous = '@';
    bool replaces = false; /* the changed lines being read have a comment of the other side */
    for (const char *end = patch; *patch && reader.out->len < MAX_WORDS_BYTES;
         patch = end + (*end != '\0')) {
        end = strchrnul(patch, '\n');
        if (*patch == '@') {
            end_passage(&reader);
            end_comment(&reader, previous == '+' && !reader.closer);
            g_string_append_c(reader.out, '\n');
        } else if (*patch == ' ' || *patch == '+') {
            g_autofree char *line = g_strchomp(g_strndup(patch + 1, end - patch - 1));
            char *text = line + strspn(line, " \t");
            /* Whole lines that are put above or below a comment are no part of its sentence. */
            if (!is_prose && !reader.closer && previous != *patch && !replaces)
                end_comment(&reader, true);
            replaces &= *patch == '+';
            if (is_prose)
                add_prose_line(&reader, line, *patch == '+', is_markdown);
            else
                read_code_line(&reader, text, marker, previous == '@' && *patch == ' ');
        } else {
            replaces |= *patch == '-' && tc_line_is_comment(path, patch + 1);
            continue;
        }
        previous = *patch;
    }
    end_passage(&reader);
    end_comment(&reader, previous == '+' && !reader.closer);
    return g_string_free(reader.out, FALSE);
}
