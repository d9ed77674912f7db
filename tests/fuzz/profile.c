/* A file of a user's profile, whose name is the first line, loaded by the part that reads it. */
#include "base/file.h"
#include "editor/editor.h"
#include "fuzz.h"
#include "triage/rules.h"
#include "voice/speech.h"
#include <stdlib.h>
#include <string.h>

static char *folder;

static void remove_folder(void)
{
    tc_file_remove_tree(folder, NULL);
}

static void load(const TcProfile *profile, const char *name)
{
    if (g_str_has_prefix(name, "triage"))
        tc_triage_rules_free(tc_triage_rules_load(profile, NULL));
    else if (g_str_equal(name, "speech.ini"))
        tc_speech_free(tc_speech_load(profile, NULL));
    else
        tc_editor_free(tc_editor_new(profile, NULL, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!folder) {
        folder = g_dir_make_tmp("trunkcast-fuzz-XXXXXX", NULL);
        atexit(remove_folder);
    }
    g_autofree char *text = fuzz_text(data, size);
    size_t length = strspn(text, G_CSET_a_2_z "-.");
    g_autofree char *name = g_strndup(text, length);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!g_str_has_suffix(name, ".ini") || !tc_file_write(path, text + length, -1, NULL, NULL))
        return 0;
    g_autoptr(TcProfile) profile = tc_profile_load(folder, NULL, NULL);
    if (profile)
        load(profile, name);
    tc_file_remove(path, NULL);
    return 0;
}
