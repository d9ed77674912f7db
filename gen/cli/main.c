#include "base/error.h"
#include "cli/console.h"
#include "cli/options.h"
#include <locale.h>
#include <signal.h>
#include <string.h>

enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE };

static const TcCommand *const commands[] = {
    &tc_command_publish,  &tc_command_init,   &tc_command_pull,      &tc_command_write,
    &tc_command_speak,    &tc_command_render, &tc_command_deploy,    &tc_command_explain,
    &tc_command_classify, &tc_command_report, &tc_command_changelog, &tc_command_api,
    &tc_command_digest,   &tc_command_redact, &tc_command_triage,
};

static void print_help(void)
{
    tc_print("Usage: trunkcast COMMAND [OPTION...]\n\n"
             "Publishes a git repository's trunk as a static site: a deep dive for every commit,\n"
             "a daily podcast, weekly reports, release notes and feeds.\n\nCommands:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        tc_printf("  %-10s %s\n", commands[i]->name, commands[i]->summary);
    tc_print(
        "\nStart with:  trunkcast publish PATH-OR-URL -C my-site\n"
        "\"trunkcast COMMAND --help\" lists a command's options; --version prints the version.\n");
}

static bool run_command(char ***arguments, GError **error)
{
    const char *name = (*arguments)[0];
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!g_str_equal(name, commands[i]->name))
            continue;
        g_autoptr(TcConfig) config = tc_options_parse(commands[i], arguments, error);
        return config && commands[i]->run(config, *arguments, error);
    }
    if (*name == '-')
        return tc_fail_usage(
            error, "the command comes before %s, as in \"trunkcast publish -C news\"", name);
    return tc_fail_usage(error, "unknown command \"%s\"; \"trunkcast --help\" lists them", name);
}

static bool run(char **argv, GError **error)
{
    if (!*argv)
        return tc_fail_usage(error,
                             "give a command, such as publish; \"trunkcast --help\" lists them");
    if (g_strv_contains((const char *const *)argv, "--version")) {
        tc_print("trunkcast " TC_VERSION "\n");
        return true;
    }
    bool asks_help =
        g_str_equal(*argv, "help") || g_str_equal(*argv, "--help") || g_str_equal(*argv, "-h");
    if (asks_help && !argv[1]) {
        print_help();
        return true;
    }
    g_auto(GStrv) arguments = g_strdupv(asks_help ? (char *[]){argv[1], "--help", NULL} : argv);
    return run_command(&arguments, error);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    /* Text is UTF-8 whatever the user's locale; numbers and messages stay in the C one. */
    setlocale(LC_CTYPE, "C.UTF-8");
    /* A closed pipe or a file past its size limit is an error to report, not a death. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    g_autoptr(GError) error = NULL;
    if (run(argv + 1, &error) && tc_console_close(&error))
        return STATUS_DONE;
    tc_console_error(error->message);
    return g_error_matches(error, TC_ERROR, TC_ERROR_USAGE) ? STATUS_USAGE : STATUS_FAILED;
}
