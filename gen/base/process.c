#include "base/process.h"
#include "base/error.h"
#include "base/text.h"
#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#define COMPLAINT_BYTES 2000
#define MAX_OUTPUT_BYTES (256 << 20)
#define EXIT_POLL_US 2000

enum { INPUT, OUTPUT, COMPLAINTS, PIPE_COUNT };

typedef struct {
    GPid pid;
    struct pollfd pipes[PIPE_COUNT];
    const char *unsent;
    size_t unsent_length;
    GString *output, *complaints;
    gint64 deadline_us; /* or 0 */
} Child;

static GStrv environment_for(const TcProcess *process)
{
    GStrv env = g_environ_unsetenv(g_get_environ(), "TRUNKCAST_MODEL_KEY");
    static const char *const tokens[] = {"GITHUB_TOKEN", "GH_TOKEN", "GITLAB_TOKEN", "GITEA_TOKEN",
                                         "FORGEJO_TOKEN"};
    for (size_t i = 0; !process->keeps_tokens && i < G_N_ELEMENTS(tokens); i++)
        env = g_environ_unsetenv(env, tokens[i]);
    for (const char *const *change = process->env; change && *change; change++) {
        g_auto(GStrv) parts = g_strsplit(*change, "=", 2);
        env = parts[1] ? g_environ_setenv(env, parts[0], parts[1], TRUE)
                       : g_environ_unsetenv(env, parts[0]);
    }
    return env;
}

static void prepare_child(void *data)
{
    const TcProcess *process = data;
    /* A group can be killed whole, but cannot ask for a password on the terminal. */
    if (process->timeout_s > 0)
        setpgid(0, 0);
    signal(SIGPIPE, SIG_DFL);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, process->timeout_s > 0 ? SIGKILL : SIGTERM);
#endif
}

static void close_pipe(struct pollfd *pipe)
{
    if (pipe->fd >= 0)
        close(pipe->fd);
    pipe->fd = -1;
}

static void feed(Child *child)
{
    ssize_t sent = write(child->pipes[INPUT].fd, child->unsent, child->unsent_length);
    if (sent > 0) {
        child->unsent += sent;
        child->unsent_length -= sent;
    }
    if (child->unsent_length == 0 || (sent < 0 && errno != EAGAIN && errno != EINTR))
        close_pipe(&child->pipes[INPUT]);
}

static void drain(struct pollfd *pipe, GString *into)
{
    char buffer[1 << 16];
    ssize_t received = read(pipe->fd, buffer, sizeof buffer);
    if (received > 0 && into)
        g_string_append_len(into, buffer, received);
    if (received == 0 || (received < 0 && errno != EINTR))
        close_pipe(pipe);
}

/* Milliseconds left, or -1 without a deadline. */
static int time_left(const Child *child)
{
    return child->deadline_us ? (int)MAX((child->deadline_us - g_get_monotonic_time()) / 1000, 0)
                              : -1;
}

/* Returns false if the child overran its time or the limit on output. */
static bool converse(Child *child, int *status)
{
    struct pollfd *pipes = child->pipes;
    while (pipes[OUTPUT].fd >= 0 || pipes[COMPLAINTS].fd >= 0) {
        if (time_left(child) == 0 || (child->output && child->output->len > MAX_OUTPUT_BYTES))
            return false;
        if (poll(pipes, PIPE_COUNT, time_left(child)) <= 0)
            continue;
        if (pipes[INPUT].revents)
            feed(child);
        if (pipes[OUTPUT].revents)
            drain(&pipes[OUTPUT], child->output);
        if (pipes[COMPLAINTS].revents)
            drain(&pipes[COMPLAINTS], child->complaints);
        if (child->complaints->len > COMPLAINT_BYTES)
            g_string_erase(child->complaints, 0, (gssize)child->complaints->len - COMPLAINT_BYTES);
    }
    close_pipe(&pipes[INPUT]);
    while (waitpid(child->pid, status, child->deadline_us ? WNOHANG : 0) != child->pid) {
        if (time_left(child) == 0)
            return false;
        g_usleep(EXIT_POLL_US);
    }
    return true;
}

static bool judge(const char *program, int status, const GString *complaints, GError **error)
{
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0)
        return true;
    g_autofree char *clean = tc_text_clean(complaints->str, (gssize)complaints->len);
    g_autofree char *said = tc_text_mask(g_strstrip(clean));
    const char *colon = *said ? ": " : "";
    if (WIFSIGNALED(status))
        return tc_fail(error, "%s crashed (%s)%s%s", program, g_strsignal(WTERMSIG(status)), colon,
                       said);
    return tc_fail(error, "%s failed with status %d%s%s", program, WEXITSTATUS(status), colon,
                   said);
}

static bool fail_to_start(const char *program, const GError *cause, GError **error)
{
    return tc_fail(error, "cannot run %s: %s", program,
                   g_error_matches(cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT)
                       ? "it is not installed, or not on PATH"
                       : cause->message);
}

bool tc_process_run(const TcProcess *process, GString **output, GError **error)
{
    const char *program = process->argv[0];
    g_auto(GStrv) env = environment_for(process);
    g_autoptr(GString) captured = output ? g_string_new(NULL) : NULL;
    g_autoptr(GString) complaints = g_string_new(NULL);
    Child child = {.pipes = {{-1, POLLOUT, 0}, {-1, POLLIN, 0}, {-1, POLLIN, 0}},
                   .unsent = process->input ? process->input : "",
                   .output = captured,
                   .complaints = complaints};
    child.unsent_length = strlen(child.unsent);
    if (process->timeout_s > 0)
        child.deadline_us = g_get_monotonic_time() + (gint64)process->timeout_s * G_USEC_PER_SEC;

    g_autoptr(GError) cause = NULL;
    if (!g_spawn_async_with_pipes(process->folder, (char **)process->argv, env,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, prepare_child,
                                  (void *)process, &child.pid, &child.pipes[INPUT].fd,
                                  &child.pipes[OUTPUT].fd, &child.pipes[COMPLAINTS].fd, &cause))
        return fail_to_start(program, cause, error);
    g_unix_set_fd_nonblocking(child.pipes[INPUT].fd, TRUE, NULL);

    int status = 0;
    bool ended = converse(&child, &status);
    for (int i = 0; i < PIPE_COUNT; i++)
        close_pipe(&child.pipes[i]);
    if (!ended) {
        bool late = time_left(&child) == 0;
        kill(child.deadline_us ? -child.pid : child.pid, SIGKILL);
        waitpid(child.pid, NULL, 0);
        return late ? tc_fail(error, "%s ran past its time limit of %d s and was stopped", program,
                              process->timeout_s)
                    : tc_fail(error, "%s printed over %d MiB and was stopped", program,
                              MAX_OUTPUT_BYTES >> 20);
    }
    if (!judge(program, status, complaints, error))
        return false;
    if (output)
        *output = g_steal_pointer(&captured);
    return true;
}

TcDialogue *tc_process_start(const TcProcess *process, GError **error)
{
    g_auto(GStrv) env = environment_for(process);
    g_autoptr(GError) cause = NULL;
    GPid pid = 0;
    int input = -1, output = -1;
    /* Without prepare_child, whose signal comes when the thread that started it ends. */
    if (!g_spawn_async_with_pipes(process->folder, (char **)process->argv, env,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                      G_SPAWN_STDERR_TO_DEV_NULL,
                                  NULL, NULL, &pid, &input, &output, NULL, &cause)) {
        fail_to_start(process->argv[0], cause, error);
        return NULL;
    }
    TcDialogue *dialogue = g_new(TcDialogue, 1);
    *dialogue = (TcDialogue){pid, fdopen(input, "w"), fdopen(output, "r")};
    return dialogue;
}

void tc_process_end(TcDialogue *dialogue)
{
    (void)fclose(dialogue->questions);
    (void)fclose(dialogue->answers);
    waitpid(dialogue->pid, NULL, 0);
    g_free(dialogue);
}
