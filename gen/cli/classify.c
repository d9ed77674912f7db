#include "base/error.h"
#include "base/notice.h"
#include "base/reasons.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "editor/editor.h"
#include <stdio.h>
#include <stdlib.h>

/* Areas are derived from this many rows, as `write` derives them from as many commits. */
#define SAMPLE_ROWS 1000

typedef struct {
    cJSON *id;
    TcCommit *commit;
} Row;

typedef struct {
    char *line;
    size_t capacity, number, malformed;
} Input;

static void row_free(Row *row)
{
    cJSON_Delete(row->id);
    tc_commit_free(row->commit);
    g_free(row);
}

static bool check_row(const cJSON *object, GError **error)
{
    const cJSON *id = tc_json_get(object, "id");
    const cJSON *paths = tc_json_get(object, "paths");
    const cJSON *body = tc_json_get(object, "body");
    if (!cJSON_IsObject(object))
        return tc_fail(error, "not a JSON object");
    if (!cJSON_IsString(id) && !cJSON_IsNumber(id))
        return tc_fail(error, "\"id\" must be a string or a number");
    if (!cJSON_IsString(tc_json_get(object, "subject")))
        return tc_fail(error, "\"subject\" must be a string");
    if (body && !cJSON_IsString(body) && !cJSON_IsNull(body))
        return tc_fail(error, "\"body\" must be a string");
    bool are_strings = !paths || cJSON_IsArray(paths) || cJSON_IsNull(paths);
    const cJSON *path = NULL;
    cJSON_ArrayForEach (path, paths)
        are_strings = are_strings && cJSON_IsString(path);
    return are_strings || tc_fail(error, "\"paths\" must be a list of strings");
}

static TcCommit *commit_of(const cJSON *object)
{
    const char *subject = tc_json_string(object, "subject", "");
    g_autofree char *message =
        g_strconcat(subject, "\n\n", tc_json_string(object, "body", ""), NULL);
    TcCommit *commit = tc_commit_new();
    commit->sha = g_strnfill(40, '0');
    commit->message = tc_text_clean(message, -1);
    commit->parent_count = g_str_has_prefix(subject, "Merge ") ? 2 : 1;
    const char *author = tc_json_string(object, "author", "");
    if (*author)
        g_ptr_array_add(commit->authors, tc_text_clean(author, -1));

    const cJSON *path = NULL;
    cJSON_ArrayForEach (path, tc_json_get(object, "paths")) {
        g_autofree char *clean = tc_text_clean(path->valuestring, -1);
        tc_commit_add_file(commit, clean, 'M');
    }
    commit->file_count = (int)commit->files->len;
    commit->added = commit->deleted = TC_UNKNOWN;
    return commit;
}

static Row *parse_row(const char *text, GError **error)
{
    g_autoptr(cJSON) object = tc_json_parse(text, "", NULL, NULL);
    if (!check_row(object, error))
        return NULL;
    Row row = {cJSON_Duplicate(tc_json_get(object, "id"), false), commit_of(object)};
    return g_memdup2(&row, sizeof row);
}

/* The next sound row, or NULL at the end. Each malformed line gets a warning. */
static Row *next_row(Input *input)
{
    for (ssize_t length; (length = getline(&input->line, &input->capacity, stdin)) >= 0;) {
        input->number++;
        g_autofree char *text = g_strstrip(tc_text_clean(input->line, length));
        if (!*text)
            continue;
        g_autoptr(GError) fault = NULL;
        Row *row = parse_row(text, &fault);
        if (row)
            return row;
        tc_warn("standard input, line %zu: %s", input->number, fault->message);
        input->malformed++;
    }
    return NULL;
}

static void add_reasons(const TcEditor *editor, const TcCommit *commit, cJSON *answer)
{
    static const char *const ours[] = {"area", "component", "kind", "score"};
    g_autoptr(GPtrArray) reasons = tc_reasons_new();
    tc_dive_free(tc_editor_read(editor, commit, reasons));
    cJSON *list = tc_json_set(answer, "reasons", cJSON_CreateArray());
    for (guint i = 0; i < reasons->len; i++) {
        const TcReason *reason = reasons->pdata[i];
        for (size_t j = 0; j < G_N_ELEMENTS(ours); j++)
            if (g_str_has_prefix(reason->decision, ours[j]))
                cJSON_AddItemToArray(list, tc_reason_to_json(reason));
    }
}

static gboolean with_reasons;

static void answer_row(const TcEditor *editor, Row *row)
{
    tc_areas_admit(tc_editor_areas(editor), row->commit);
    g_autoptr(TcStory) story = tc_editor_story(editor, row->commit);
    g_autoptr(cJSON) answer = cJSON_CreateObject();
    tc_json_set(answer, "id", g_steal_pointer(&row->id));
    tc_json_set_string(answer, "area", story->area);
    tc_json_set_string(answer, "kind", tc_kind_name(story->kind));
    tc_json_set_number(answer, "score", story->score);
    if (with_reasons) {
        tc_json_set_string(answer, "component", story->component);
        tc_json_set_string(answer, "group", tc_areas_group(tc_editor_areas(editor), story->area));
        add_reasons(editor, row->commit, answer);
    }
    g_autofree char *line = tc_json_print(answer);
    tc_printf("%s\n", line);
}

static void answer_rows(const TcEditor *editor, Input *input)
{
    g_autoptr(GPtrArray) sample = g_ptr_array_new_with_free_func((GDestroyNotify)row_free);
    for (Row *row; sample->len < SAMPLE_ROWS && (row = next_row(input));) {
        tc_areas_observe(tc_editor_areas(editor), row->commit);
        g_ptr_array_add(sample, row);
    }
    tc_areas_derive(tc_editor_areas(editor));
    for (guint i = 0; i < sample->len; i++)
        answer_row(editor, sample->pdata[i]);
    for (Row *row; (row = next_row(input)); row_free(row))
        answer_row(editor, row);
}

static bool run(TcConfig *config, G_GNUC_UNUSED char **operands, GError **error)
{
    g_autoptr(TcProfile) profile =
        tc_profile_load(config->source.profile, config->templates_folder, error);
    g_autoptr(TcEditor) editor = profile ? tc_editor_new(profile, NULL, error) : NULL;
    if (!editor)
        return false;
    Input input = {0};
    answer_rows(editor, &input);
    free(input.line);
    if (ferror(stdin))
        return tc_fail_errno(error, "read", "standard input");
    if (input.malformed > 0)
        return tc_fail(error,
                       "%zu of %zu lines got no answer: each must be one JSON object, such as "
                       "{\"id\": 1, \"subject\": \"Fix a leak\"}",
                       input.malformed, input.number);
    return true;
}

static const GOptionEntry options[] = {
    {"reasons", 0, 0, G_OPTION_ARG_NONE, &with_reasons,
     "Add the component, the report group and the cues behind each answer", NULL},
    G_OPTION_ENTRY_NULL,
};

const TcCommand tc_command_classify = {
    .name = "classify",
    .summary = "Try a profile: commits in as JSON Lines; area, kind and score out",
    .details =
        "Each line of standard input is {\"id\", \"subject\", \"body\", \"author\", \"paths\"},\n"
        "of which the first two are required. No repository is needed.\n\n"
        "  echo '{\"id\": 1, \"subject\": \"Fix a leak\"}' | trunkcast classify --reasons",
    .shared_options = "profile",
    .own_options = options,
    .run = run,
};
