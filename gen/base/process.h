/* Runs another program, without a shell and without our tokens. */
#pragma once
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    const char *const *argv; /* argv[0] is looked up on PATH */
    const char *folder;      /* NULL for ours */
    const char *const *env;  /* NAME=VALUE to add, or NAME to remove; may be NULL */
    const char *input;       /* standard input; NULL for none */
    int timeout_s;           /* 0 for none; past it the program and its children are killed */
    bool keeps_tokens;       /* for git and deploy commands, whose credentials they may be */
} TcProcess;

/* Runs it to its end. Fails if it cannot start, runs out of time or exits with anything but 0; the
 * message then ends with the last of its standard error. `output` may be NULL; else it receives
 * standard output, for the caller to free. Threads may each run one. */
bool tc_process_run(const TcProcess *process, GString **output, GError **error);

/* A program that answers one question after another, until its input ends. */
typedef struct {
    GPid pid;
    FILE *questions, *answers;
} TcDialogue;

/* Starts one. It has no `input` and no time limit, and its standard error is dropped. */
TcDialogue *tc_process_start(const TcProcess *process, GError **error);
/* Closes its pipes, and waits for it. */
void tc_process_end(TcDialogue *dialogue);
