#include "code/spelling.h"
#include "code/lexer.h"

#define MAX_IMPORT_DEPTH 16

char *tc_spell(const char *code, size_t length)
{
    GString *out = g_string_sized_new(length);
    for (const char *at = code, *end = code + length; at < end;) {
        const char *word = at;
        while (word < end && (g_ascii_isspace(*word) || (word[0] == '\\' && word[1] == '\n')))
            word++;
        if (word == end)
            break;
        bool wraps = memchr(at, '\n', word - at) != NULL;
        char last = out->len > 0 ? out->str[out->len - 1] : '(';
        if (wraps && last == ',' && strchr(")]}>", *word))
            g_string_truncate(out, out->len - 1);
        if (word > at && !strchr("([", last) && !strchr(")],", *word) && !(wraps && *word == '>'))
            g_string_append_c(out, ' ');
        at = *word == '"' ? MIN(tc_skip_string(word), end) : word + 1;
        for (; word < at; word++)
            g_string_append_c(out, *word == '\n' ? ' ' : *word);
    }
    return g_string_free(out, false);
}

char *tc_spell_doc(const char *comment, size_t length)
{
    g_autofree char *text = g_strndup(comment, length);
    bool is_string = *text != '/' && *text != '#';
    char *start = text;
    if (is_string) {
        start += strcspn(start, "\"'");
        size_t quotes = start[0] && start[1] == start[0] && start[2] == start[0] ? 3 : 1;
        if (strlen(start) < 2 * quotes)
            return NULL;
        text[length - quotes] = '\0';
        start += quotes;
    }
    g_auto(GStrv) lines = g_strsplit(start, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_strstrip(*line);
        if (is_string)
            continue;
        if (g_str_has_suffix(*line, "*/"))
            (*line)[strlen(*line) - 2] = '\0';
        memset(*line, ' ', strspn(*line, "/*#!<"));
        g_strstrip(*line);
    }
    g_autofree char *doc = g_strstrip(g_strjoinv("\n", lines));
    return *doc ? g_steal_pointer(&doc) : NULL;
}

bool tc_spelt_alike(const char *one, const char *other)
{
    if (!one || !other)
        return one == other;
    for (char quote = '\0';; one++, other++) {
        one += quote ? 0 : strspn(one, " ");
        other += quote ? 0 : strspn(other, " ");
        bool quotes = *one && *other && strchr("'\"", *one) && strchr("'\"", *other);
        if (!quotes && (*one != *other || !*one))
            return *one == *other;
        /* A lone `'` is one of Rust's lifetimes. */
        if (quotes && (!quote || quote == *one))
            quote = quote || !strchr(one + 1, *one) ? '\0' : *one;
    }
}

GPtrArray *tc_split_outermost(const char *text, char separator)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    int depth = 0;
    for (const char *start = text, *at = text;; at++) {
        if (!*at || (*at == separator && depth == 0)) {
            char *part = g_strstrip(g_strndup(start, at - start));
            if (*part)
                g_ptr_array_add(parts, part);
            else
                g_free(part);
            if (!*at)
                return parts;
            start = at + 1;
        } else if (*at == '"' || (*at == '\'' && separator == '|')) {
            at = tc_skip_string(at) - 1;
        } else if (*at != '>' || at == text || !strchr("=-", at[-1])) {
            depth += (strchr("([{<", *at) != NULL) - (strchr(")]}>", *at) != NULL);
        }
    }
}

static void visit_import(char *path, TcImportVisitor visit, void *data)
{
    char *alias = strstr(path, " as ");
    if (alias)
        *alias = '\0';
    if (g_str_has_suffix(path, "::self"))
        path[strlen(path) - strlen("::self")] = '\0';
    char *last = g_strrstr(path, "::");
    if (last)
        *last = '\0';
    const char *target = last ? last + 2 : path;
    visit(alias ? alias + strlen(" as ") : target, last ? path : NULL, target, data);
}

static void visit_imports(const char *prefix, const char *paths, int depth, TcImportVisitor visit,
                          void *data)
{
    g_autoptr(GPtrArray) trees = tc_split_outermost(paths, ',');
    for (guint i = 0; i < trees->len && depth < MAX_IMPORT_DEPTH; i++) {
        char *tree = trees->pdata[i];
        char *list = g_str_has_suffix(tree, "}") ? strchr(tree, '{') : NULL;
        if (list) {
            tree[strlen(tree) - 1] = '\0';
            *list = '\0';
        }
        g_autofree char *path = g_strconcat(prefix, tree, NULL);
        if (list)
            visit_imports(path, list + 1, depth + 1, visit, data);
        else
            visit_import(path, visit, data);
    }
}

void tc_spell_imports(const char *paths, TcImportVisitor visit, void *data)
{
    visit_imports("", paths, 0, visit, data);
}
