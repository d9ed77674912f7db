#include "record/person.h"
#include <glib.h>
#include <stdbool.h>
#include <string.h>

char *tc_person_key(const char *name)
{
    g_autofree char *apart = g_utf8_normalize(name, -1, G_NORMALIZE_ALL);
    GString *key = g_string_new(NULL);
    for (const char *at = apart ? apart : ""; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        /* In other scripts a mark may be a vowel. */
        bool is_accent = letter >= 0x300 && letter < 0x370;
        if (!is_accent && !g_unichar_isspace(letter) && !strchr("-_@.,", *at))
            g_string_append_unichar(key, g_unichar_tolower(letter));
    }
    return g_string_free(key, FALSE);
}
