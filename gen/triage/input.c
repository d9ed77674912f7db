#include "triage/input.h"
#include "base/error.h"
#include "base/notice.h"
#include "forge/client.h"
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *name;
    const char *at, *end, *line_start;
    int line, malformed;
    void (*visit)(const TcIssue *issue, void *data);
    void *data;
} Input;

static GString *read_bytes(const char *path, GError **error)
{
    FILE *file = g_str_equal(path, "-") ? stdin : fopen(path, "rbe");
    g_autoptr(GString) bytes = g_string_new(NULL);
    struct stat status;
    bool fits = !file || fstat(fileno(file), &status) != 0 || status.st_size <= TC_MAX_ISSUES_BYTES;
    char block[1 << 16];
    for (size_t length; file && fits && (length = fread(block, 1, sizeof block, file)) > 0;) {
        fits = bytes->len + length <= TC_MAX_ISSUES_BYTES; /* a pipe has no size to ask for */
        g_string_append_len(bytes, block, fits ? (gssize)length : 0);
    }
    bool read = (file && !ferror(file)) || tc_fail_errno(error, "read", path);
    if (file && file != stdin)
        fclose(file);
    if (read && !fits)
        read = tc_fail(error, "%s is over 1 GiB: split it", path);
    if (read && memchr(bytes->str, '\0', MIN(bytes->len, 4)))
        read = tc_fail(error, "%s is UTF-16 or not text: save it as UTF-8", path);
    return read ? g_steal_pointer(&bytes) : NULL;
}

static void advance(Input *input, const char *to)
{
    for (const char *feed; (feed = memchr(input->at, '\n', (size_t)(to - input->at)));) {
        input->line++;
        input->at = input->line_start = feed + 1;
    }
    input->at = to;
}

static void complain(Input *input, const char *fault)
{
    tc_warn("%s:%d: %s; line %d is left out", input->name, input->line, fault, input->line);
    input->malformed++;
}

static void take_issue(Input *input, const cJSON *json)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(TcIssue) issue = tc_issue_from_json(json, &fault);
    if (issue)
        input->visit(issue, input->data);
    else
        complain(input, fault->message);
}

/* Goes to the next line that is no deeper than the broken value, and so is not a part of it. */
static void skip_broken(Input *input)
{
    size_t depth = strspn(input->line_start, " \t");
    const char *next = input->at;
    do {
        next = memchr(next, '\n', (size_t)(input->end - next));
        next = next ? next + 1 : input->end;
    } while (next < input->end &&
             (strspn(next, " \t") > depth || next[strspn(next, " \t")] == '}'));
    advance(input, next);
}

static void take_value(Input *input)
{
    const char *rest = NULL;
    g_autoptr(cJSON) json =
        cJSON_ParseWithLengthOpts(input->at, (size_t)(input->end - input->at), &rest, false);
    if (!cJSON_IsObject(json)) {
        complain(input, json ? "not an issue, which is a JSON object" : "not valid JSON");
        if (!json || !strchr(",]", rest[strspn(rest, " \t\r\n")]))
            skip_broken(input);
        else
            advance(input, rest);
        return;
    }
    /* A search wraps its issues. */
    const cJSON *items = tc_json_get(json, "items"), *item;
    cJSON_ArrayForEach (item, items)
        take_issue(input, item);
    if (!cJSON_IsArray(items))
        take_issue(input, json);
    advance(input, rest);
}

bool tc_issues_read(const char *path, void (*visit)(const TcIssue *issue, void *data), void *data,
                    int *malformed, GError **error)
{
    g_autoptr(GString) bytes = read_bytes(path, error);
    if (!bytes)
        return false;
    /* A raw NUL would cut a string short; 0xFF later reads as damage. */
    char *end = bytes->str + bytes->len;
    for (char *nul = bytes->str; (nul = memchr(nul, '\0', (size_t)(end - nul)));)
        *nul = '\xFF';
    tc_forge_repair_escapes(bytes->str);
    Input input = {g_str_equal(path, "-") ? "standard input" : path,
                   bytes->str,
                   end,
                   bytes->str,
                   1,
                   0,
                   visit,
                   data};
    int open_lists = 0;
    while (input.at < end) {
        if (strchr(" \t\r\n[],", *input.at)) {
            open_lists += (*input.at == '[') - (*input.at == ']');
            advance(&input, input.at + 1);
        } else if (strncmp(input.at, "\uFEFF", 3) == 0) {
            advance(&input, input.at + 3);
        } else {
            take_value(&input);
        }
    }
    if (open_lists > 0 && !input.malformed)
        complain(&input, "the file ends before its list does");
    *malformed = input.malformed;
    return true;
}
