#include "message/message.h"
#include "base/reasons.h"
#include "base/text.h"

enum {
    MAX_LINE_BYTES = 1000,
    MAX_STEPS = 50,
    MIN_STEP_WORDS = 3,
    MAX_NOTE_TITLE_WORDS = 24,
    MIN_NOTE_TITLE_BYTES = 45,
    MAX_NOTE_TITLE_CHARS = 130,
    MAX_JOINED_TITLE_CHARS = 240,
    ENOUGH_RUN_WORDS = 40, /* past which no other text is asked for a better one */
};

typedef struct {
    const TcConventions *conventions;
    const TcCommit *commit;
    const char *project;
    GPtrArray *reasons;
    TcMessage *message;
} Reader;

void tc_message_free(TcMessage *message)
{
    tc_subject_free(message->subject);
    for (int i = 0; i < message->account_count; i++) {
        tc_quotes_free(message->accounts[i].quotes);
        tc_prose_free(message->accounts[i].prose);
    }
    g_ptr_array_unref(message->steps);
    g_free(message->body);
    g_free(message);
}

TcBotKind tc_bot_kind(const TcConventions *conventions, const char *name)
{
    size_t length = strlen(name);
    bool marked = g_str_has_suffix(name, "[bot]");
    TcBotKind kind = tc_phrases_label(conventions->phrases[TC_PHRASES_BOTS], name,
                                      marked ? length - strlen("[bot]") : length);
    return !kind && (marked || g_str_has_suffix(name, " Bot")) ? TC_BOT_OTHER : kind;
}

bool tc_is_work_step(const TcConventions *conventions, const char *subject)
{
    return tc_text_count_words(subject) < MIN_STEP_WORDS ||
           tc_phrases_at(conventions->phrases[TC_PHRASES_WORK_STEPS], subject).label;
}

/* The subject of `text`, which may be wrapped on to a second line. `*body` is what follows it. */
static char *split_subject(const char *text, const char **body)
{
    text += strspn(text, " \t\n");
    const char *end = strchrnul(text, '\n');
    if (*end && g_ascii_islower(end[1]) && end - text > 50 && end[-1] != '.') {
        const char *next = strchrnul(end + 1, '\n');
        end = !*next || !next[1] || next[1] == '\n' ? next : end;
    }
    *body = end + strspn(end, "\n");
    g_autofree char *line = g_utf8_make_valid(text, MIN(end - text, MAX_LINE_BYTES));
    return tc_text_squeeze(line);
}

/* GitHub cuts a long subject with "…" and goes on with "…" in the body. */
static void complete_subject(char **line, const char **body)
{
    char *cut = strstr(*line, "…");
    if (!cut || (cut[strlen("…")] && !g_str_has_prefix(cut, "… (#")))
        return;
    g_autofree char *start = g_strndup(*line, cut - *line);
    const char *rest = NULL;
    g_autofree char *first = split_subject(*body + (g_str_has_prefix(*body, "* ") ? 2 : 0), &rest);
    bool goes_on = g_str_has_prefix(first, "…");
    if (!goes_on && (!*start || !g_str_has_prefix(first, start)))
        return;
    g_free(*line);
    *line = goes_on ? g_strconcat(start, first + strlen("…"), NULL) : g_strdup(first);
    if (goes_on)
        *body = rest;
}

static void set_subject(const Reader *reader, const char *line, const char *rule)
{
    tc_subject_free(reader->message->subject);
    reader->message->subject = tc_subject_parse(reader->conventions, line, reader->project);
    tc_reasons_add(reader->reasons, "title", line, "%s", rule);
}

static TcAccount *add_account(const Reader *reader, const char *source, const char *text)
{
    TcMessage *message = reader->message;
    const TcSubject *subject = message->subject;
    TcAccount *account = &message->accounts[message->account_count++];
    *account = (TcAccount){.source = source, .text = text};
    account->prose = tc_prose_parse(reader->conventions, text, subject ? subject->text : NULL);
    account->quotes =
        tc_quotes_choose(reader->conventions, account->prose, subject && subject->is_revert);
    const TcQuotes *best = message->best ? message->best->quotes : NULL;
    if (!best || account->quotes->run.words > best->run.words ||
        (best->run.words == 0 && account->quotes->bullets->len > best->bullets->len))
        message->best = account;
    return account;
}

static bool is_merge_line(const Reader *reader, const char *line)
{
    return tc_conventions_matches(reader->conventions, TC_PATTERNS_TITLED_MERGE, line) ||
           tc_conventions_matches(reader->conventions, TC_PATTERNS_UNTITLED_MERGE, line);
}

static void take_branch_steps(const Reader *reader)
{
    const GPtrArray *branch = reader->commit->branch;
    TcMessage *message = reader->message;
    message->step_count = MAX(reader->commit->branch_count, (int)branch->len);
    for (guint i = 0; i < MIN(branch->len, MAX_STEPS); i++) {
        const char *body = NULL;
        g_autofree char *line = split_subject(((TcBranchCommit *)branch->pdata[i])->message, &body);
        if (!*line || is_merge_line(reader, line))
            message->step_count--;
        else
            g_ptr_array_add(message->steps, g_steal_pointer(&line));
    }
}

/* `git merge --log` ends the message with "* branch:" and its subjects, newest first. They leave
 * the body, and serve where the branch itself is not known. */
static void take_listed_steps(TcMessage *message)
{
    char *list =
        g_str_has_prefix(message->body, "* ") ? message->body : strstr(message->body, "\n\n* ");
    const char *colon = list ? strchrnul(list + 2, '\n') : NULL;
    if (!colon || !g_str_has_prefix(colon, "\n  ") || !memchr(list, ':', colon - list))
        return;
    bool known = message->steps->len > 0;
    for (const char *line = colon; !known && g_str_has_prefix(line, "\n  ");) {
        const char *end = strchrnul(line + 1, '\n');
        if (!g_str_has_prefix(line, "\n  ...") && message->steps->len < MAX_STEPS)
            g_ptr_array_insert(message->steps, 0, g_strstrip(g_strndup(line, end - line)));
        message->step_count = (int)message->steps->len;
        line = end;
    }
    *list = '\0';
}

/* The scope that most of the branch's commits share. */
static void adopt_branch_scope(const Reader *reader)
{
    const GPtrArray *steps = reader->message->steps;
    g_autoptr(GPtrArray) scopes = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < steps->len; i++) {
        g_autoptr(TcSubject) step =
            tc_subject_parse(reader->conventions, steps->pdata[i], reader->project);
        if (step->scope)
            g_ptr_array_add(scopes, g_steal_pointer(&step->scope));
    }
    g_ptr_array_sort(scopes, tc_text_compare_indirect);
    TcSubject *subject = reader->message->subject;
    for (guint i = 0, half = steps->len / 2; i + half < scopes->len && !subject->scope; i++) {
        if (g_str_equal(scopes->pdata[i], scopes->pdata[i + half])) {
            subject->scope = g_strdup(scopes->pdata[i]);
            g_ptr_array_add(subject->tags, g_strdup(subject->scope));
        }
    }
}

/* A long sentence up to its last comma that fits, or else up to a word. */
static char *cut_title(const char *sentence)
{
    g_autofree char *title = tc_text_shorten(sentence, MAX_NOTE_TITLE_CHARS);
    const char *comma = g_strrstr(title, ", ");
    return comma && comma - title >= MIN_NOTE_TITLE_BYTES
               ? g_strdup_printf("%.*s…", (int)(comma - title), title)
               : g_steal_pointer(&title);
}

/* The TcSubjects of the last commits of the branches that an octopus merge joins. */
static GPtrArray *read_tips(const Reader *reader)
{
    GPtrArray *tips = g_ptr_array_new_with_free_func((GDestroyNotify)tc_subject_free);
    for (guint i = 0; reader->commit->parent_count > 2 && i < reader->commit->branch->len; i++) {
        const TcBranchCommit *commit = reader->commit->branch->pdata[i];
        const char *body = NULL;
        g_autofree char *line = commit->is_tip ? split_subject(commit->message, &body) : NULL;
        if (!tc_text_is_empty(line))
            g_ptr_array_add(tips, tc_subject_parse(reader->conventions, line, reader->project));
    }
    return tips;
}

/* No one branch speaks for the others, so the title names each, and has a type that all share. */
static void join_tips(const Reader *reader, const GPtrArray *tips)
{
    TcSubject *subject = g_new0(TcSubject, 1);
    subject->tags = g_ptr_array_new_with_free_func(g_free);
    subject->type = g_strdup(((const TcSubject *)tips->pdata[0])->type);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < tips->len; i++) {
        const TcSubject *tip = tips->pdata[i];
        g_string_append(text, i > 0 ? "; " : "");
        if (tip->scope)
            g_string_append_printf(text, "%s: ", tip->scope);
        g_string_append(text, tip->text);
        subject->breaks |= tip->breaks;
        if (g_strcmp0(subject->type, tip->type) != 0)
            g_clear_pointer(&subject->type, g_free);
    }
    subject->text = tc_text_shorten(text->str, MAX_JOINED_TITLE_CHARS);
    reader->message->subject = subject;
    tc_reasons_add(reader->reasons, "title", subject->text, "the last subject of each branch");
}

static void read_untitled_merge(const Reader *reader, const char *line)
{
    TcMessage *message = reader->message;
    if (message->steps->len == 1) {
        set_subject(reader, message->steps->pdata[0], "the subject of the branch's one commit");
        add_account(reader, "merge note", message->body);
        return;
    }
    const TcProse *note = add_account(reader, "merge note", message->body)->prose;
    const TcBlock *block = note->blocks->len > 0 ? tc_prose_block(note, 0) : NULL;
    const TcSentence *first = block && block->kind == TC_BLOCK_PARAGRAPH && block->sentences->len
                                  ? tc_block_sentence(block, 0)
                                  : NULL;
    g_autoptr(GPtrArray) tips = read_tips(reader);
    if (first && !first->is_filler) {
        g_autofree char *title =
            first->words > MAX_NOTE_TITLE_WORDS ? cut_title(first->text) : g_strdup(first->text);
        set_subject(reader, title, "the first sentence of the merge note");
        message->title_sentence = first;
        message->title_is_cut = !g_str_equal(title, first->text);
        adopt_branch_scope(reader);
    } else if (tips->len > 1) {
        join_tips(reader, tips);
    } else if (message->steps->len > 0) {
        /* A branch tends to start with preparation and to end with its purpose. */
        guint last = message->steps->len - 1;
        while (last > 0 && tc_is_work_step(reader->conventions, message->steps->pdata[last]))
            last--;
        set_subject(reader, message->steps->pdata[last], "the subject of the branch's last commit");
    } else {
        set_subject(reader, line, "the subject of a merge that tells nothing more");
    }
}

/* The branch's only commit, or the one whose subject the title repeats. */
static void add_branch_account(const Reader *reader)
{
    const GPtrArray *branch = reader->commit->branch;
    for (guint i = 0; i < MIN(branch->len, MAX_STEPS); i++) {
        const TcBranchCommit *commit = branch->pdata[i];
        const char *body = NULL;
        g_autofree char *line = split_subject(commit->message, &body);
        if (is_merge_line(reader, line) ||
            (reader->message->step_count > 1 &&
             tc_titles_overlap(line, reader->message->subject->text) < 0.5))
            continue;
        add_account(reader, "message", body)->author = commit->author;
        return;
    }
}

static void read_own_words(const Reader *reader)
{
    TcMessage *message = reader->message;
    const TcCommit *commit = reader->commit;
    const char *body = NULL;
    g_autofree char *line = split_subject(commit->message, &body);
    message->is_housekeeping =
        tc_conventions_matches(reader->conventions, TC_PATTERNS_HOUSEKEEPING, line);
    g_autoptr(GMatchInfo) merge =
        tc_conventions_match(reader->conventions, TC_PATTERNS_TITLED_MERGE, line, NULL);
    g_autofree char *title = merge ? tc_match_group(merge, "title") : NULL;
    if (merge && !title && *body && !g_str_has_prefix(body, "* ") && *body != '#')
        title = split_subject(body, &body);
    if (!title && commit->pull && !tc_text_is_empty(commit->pull->title) &&
        (strstr(line, "…") || is_merge_line(reader, line)))
        title = g_strdup(commit->pull->title);
    message->is_housekeeping |=
        title && tc_conventions_matches(reader->conventions, TC_PATTERNS_HOUSEKEEPING, title);
    bool is_merge = merge || is_merge_line(reader, line);
    if (!title && !is_merge)
        complete_subject(&line, &body);

    message->body = g_strdup(message->is_dependency_update ? "" : body);
    take_branch_steps(reader);
    if (is_merge)
        take_listed_steps(message);
    if (is_merge && !title && !message->is_housekeeping) {
        read_untitled_merge(reader, line);
        return;
    }
    set_subject(reader, title ? title : line,
                title ? "the title of the merged change" : "the subject, less its prefixes");
    add_account(reader, is_merge ? "merge note" : "message", message->body);
}

TcMessage *tc_message_read(const TcConventions *conventions, const TcCommit *commit,
                           const char *project, GPtrArray *reasons)
{
    TcMessage *message = g_new0(TcMessage, 1);
    message->steps = g_ptr_array_new_with_free_func(g_free);
    message->is_dependency_update =
        commit->authors->len > 0 &&
        tc_bot_kind(conventions, commit->authors->pdata[0]) == TC_BOT_DEPENDENCY;
    Reader reader = {conventions, commit, project, reasons, message};
    read_own_words(&reader);
    if (message->is_dependency_update || message->is_housekeeping)
        return message;

    /* A maintainer's note is written for users, so any that can be quoted is enough. */
    if (message->best->quotes->run.words == 0)
        add_branch_account(&reader);
    else if (message->subject->is_revert) {
        /* Only the branch's commit names the hash. */
        const TcAccount *note = message->best;
        add_branch_account(&reader);
        message->best = note;
    }
    if (commit->pull && commit->pull->body) {
        const TcAccount *best = message->best;
        add_account(&reader, "pull request", commit->pull->body);
        if (best->quotes->run.words >= ENOUGH_RUN_WORDS || message->title_sentence)
            message->best = best;
    }
    return message;
}
