#include "history/catfile.h"
#include "history/git.h"
#if __has_include(<git2/sys/errors.h>) /* from libgit2 1.8 */
#include <git2/sys/errors.h>
#endif
#include <string.h>

/* To start git again costs less than to read past more than this. */
#define MAX_SKIPPED_BYTES ((size_t)4 << 20)

struct TcCatFile {
    char *git_folder;
    TcDialogue *process; /* or NULL */
    char *unread_name;   /* the revision whose contents still wait in the pipe, or NULL */
    TcObjectHeader unread;
};

TcCatFile *tc_catfile_new(const char *git_folder)
{
    TcCatFile *git = g_new0(TcCatFile, 1);
    git->git_folder = g_strdup(git_folder);
    return git;
}

static void stop(TcCatFile *git)
{
    g_clear_pointer(&git->process, tc_process_end);
    g_clear_pointer(&git->unread_name, g_free);
}

void tc_catfile_free(TcCatFile *git)
{
    stop(git);
    g_free(git->git_folder);
    g_free(git);
}

static int fail(int code, const char *cause)
{
    git_error_set_str(GIT_ERROR_ODB, cause);
    return code;
}

static int fail_unanswered(TcCatFile *git)
{
    stop(git);
    return fail(GIT_ERROR, "git cat-file ended without an answer");
}

static int start(TcCatFile *git)
{
    /* A partial clone would fetch what it lacks. Older gits know only the second variable. */
    TcProcess call = {.argv = TC_GIT_ARGUMENTS("-c", "core.packedGitWindowSize=8m", "-c",
                                               "core.packedGitLimit=128m", "--git-dir",
                                               git->git_folder, "cat-file", "--batch"),
                      .env = TC_GIT_ARGUMENTS("GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")};
    g_autoptr(GError) error = NULL;
    git->process = tc_git_start(&call, &error);
    return git->process ? 0 : fail(GIT_ERROR, error->message);
}

int tc_catfile_read(TcCatFile *git, void *contents)
{
    FILE *answers = git->process->answers;
    g_clear_pointer(&git->unread_name, g_free);
    if (fread(contents, 1, git->unread.size, answers) < git->unread.size || getc(answers) != '\n')
        return fail_unanswered(git);
    return 0;
}

static void skip_unread(TcCatFile *git)
{
    if (git->unread.size > MAX_SKIPPED_BYTES) {
        stop(git);
        return;
    }
    g_autofree char *contents = g_malloc(git->unread.size + 1);
    tc_catfile_read(git, contents);
}

/* "HASH TYPE SIZE". Any other answer repeats the question, and ends with a word. */
static bool parse_header(const char *line, TcObjectHeader *header)
{
    g_auto(GStrv) words = g_strsplit(line, " ", 3);
    guint64 size = 0;
    if (g_strv_length(words) < 3 ||
        !g_ascii_string_to_unsigned(words[2], 10, 0, G_MAXSSIZE, &size, NULL))
        return false;
    g_strlcpy(header->sha, words[0], sizeof header->sha);
    header->type = git_object_string2type(words[1]);
    header->size = size;
    return true;
}

static int ask(TcCatFile *git, const char *revision)
{
    if (git->unread_name)
        skip_unread(git);
    if (strchr(revision, '\n'))
        return fail(GIT_ENOTFOUND, "object not found");
    if (!git->process && start(git) < 0)
        return GIT_ERROR;
    g_autofree char *line = NULL;
    size_t capacity = 0;
    if (fprintf(git->process->questions, "%s\n", revision) < 0 ||
        fflush(git->process->questions) != 0 ||
        getline(&line, &capacity, git->process->answers) < 0)
        return fail_unanswered(git);
    if (!parse_header(g_strchomp(line), &git->unread))
        return fail(g_str_has_suffix(line, " ambiguous") ? GIT_EAMBIGUOUS : GIT_ENOTFOUND,
                    "object not found");
    git->unread_name = g_strdup(revision);
    return 0;
}

int tc_catfile_find(TcCatFile *git, const char *revision, TcObjectHeader *found)
{
    /* An object's size is often asked for just before its contents. */
    int code = g_strcmp0(revision, git->unread_name) == 0 ? 0 : ask(git, revision);
    *found = git->unread;
    return code;
}
