/* A commit message and, after each "~", a file's path and patch: from masking to the page. */
#include "base/reasons.h"
#include "editor/editor.h"
#include "fuzz.h"
#include "plan/dive_view.h"
#include "template/templates.h"
#include <string.h>

static TcCommit *commit_from(const char *text)
{
    g_autofree char *masked = tc_text_mask(text);
    g_auto(GStrv) parts = g_strsplit(masked, "~", 5);
    TcCommit *commit = tc_commit_new();
    commit->sha = g_strnfill(40, 'a');
    commit->day = 739000;
    commit->message = g_strdup(parts[0] ? parts[0] : "");
    commit->parent_count = g_str_has_prefix(commit->message, "Merge") ? 2 : 1;
    g_ptr_array_add(commit->authors, g_strdup("Ada Quill"));
    for (size_t i = 1; parts[0] && parts[i]; i++) {
        g_auto(GStrv) file = g_strsplit(parts[i], "\n", 2);
        if (!file[0] || !*file[0] || !file[1])
            continue;
        TcFileChange *change = tc_commit_add_file(commit, file[0], "MAD"[strlen(file[1]) % 3]);
        change->patch = g_strconcat("@@ -1,3 +1,3 @@", file[1], "\n", NULL);
        change->added = change->deleted = 1;
    }
    commit->file_count = commit->added = commit->deleted = (int)commit->files->len;
    return commit;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static TcEditor *editor;
    static TcTemplates *templates;
    if (!editor) {
        editor = tc_editor_new(fuzz_profile(), NULL, NULL);
        templates = tc_templates_load(NULL, NULL);
    }
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(TcCommit) commit = commit_from(text);
    g_autoptr(GPtrArray) reasons = tc_reasons_new();
    g_autoptr(TcDive) dive = tc_editor_read(editor, commit, reasons);
    g_auto(TcForge) forge = {TC_FORGE_GITHUB, g_strdup("https://example.org/lark/spool")};
    g_autoptr(cJSON) view = tc_dive_view(dive, &forge);
    g_autoptr(cJSON) front = tc_story_to_front(tc_dive_story(dive));
    g_autoptr(GString) page = g_string_new_len(NULL, 0);
    g_autofree char *printed = tc_json_print(front);
    bool rendered = tc_templates_render(templates, "text/deep-dive.md", view, NULL, page, NULL);
    g_assert(rendered && g_utf8_validate(page->str, -1, NULL) &&
             g_utf8_validate(printed, -1, NULL));
    return 0;
}
