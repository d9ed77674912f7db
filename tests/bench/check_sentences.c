/* The checker alone. Reads JSON Lines of {"text", "evidence", "faithful"}, prints each sentence
 * that it misjudges, and then how many of each sort it passed. The environment may give a PROFILE,
 * and the name of the PROJECT. */
#include "base/json.h"
#include "model/checker.h"
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TcProfile) profile = tc_profile_load(g_getenv("PROFILE"), NULL, &error);
    g_autoptr(TcEnglish) english = profile ? tc_english_load(profile, &error) : NULL;
    const char *project = g_getenv("PROJECT");
    int seen[2] = {0};
    int passed[2] = {0};
    char *line = NULL;
    for (size_t capacity = 0; !error && getline(&line, &capacity, stdin) > 0;) {
        g_autoptr(cJSON) row = tc_json_parse(line, "standard input", NULL, &error);
        const char *text = tc_json_string(row, "text", "");
        bool faithful = tc_json_bool(row, "faithful");
        g_autofree char *fault = tc_check_sentence(english, project ? project : "", text,
                                                   tc_json_string(row, "evidence", ""));
        seen[faithful]++;
        passed[faithful] += !fault;
        if (faithful == (fault != NULL))
            printf("%s: %s\n", fault ? fault : "false, and passed", text);
    }
    free(line);
    if (error) {
        fprintf(stderr, "%s\n", error->message);
        return 1;
    }
    printf("faithful: %d of %d passed (aim: 80%% or more)\n", passed[true], seen[true]);
    printf("false: %d of %d passed (aim: 5%% or fewer)\n", passed[false], seen[false]);
    return 0;
}
