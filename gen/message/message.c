#include "message/message.h"
#include "base/pattern.h"
#include "base/reasons.h"
#include "base/text.h"
#include "message/declared.h"

enum {
    MAX_LINE_BYTES = 1000,
    MIN_NOTE_TITLE_WORDS = 4,
    MAX_NOTE_TITLE_CHARS = 120,
    FEW_STEPS = 3,
    MIN_CUT_BYTES = 60, /* in a shorter subject, "…" is its author's */
    MIN_CLAUSE_BYTES = 45,
    MAX_LONG_TITLE_CHARS = 240,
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
    g_free(message->release);
    g_free(message);
}

TcBotKind tc_bot_kind(const TcConventions *conventions, const char *name)
{
    size_t length = strlen(name);
    bool marked = g_str_has_suffix(name, "[bot]");
    TcBotKind kind = tc_phrases_label(conventions->phrases[TC_PHRASES_BOTS], name,
                                      marked ? length - strlen("[bot]") : length);
    bool is_called_so = length > strlen("-bot") && strchr(" -_", name[length - strlen("-bot")]) &&
                        g_ascii_strcasecmp(name + length - strlen("bot"), "bot") == 0;
    return !kind && (marked || is_called_so) ? TC_BOT_OTHER : kind;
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

/* `start` ends inside a word. A name stays, whole if `body` has it; any other word goes. */
static char *end_on_word(const char *start, const char *body)
{
    const char *word = strrchr(start, ' ');
    if (!word)
        return g_strconcat(start, "…", NULL);
    bool is_name = false;
    for (const char *c = ++word; *c; c++)
        is_name |= c > word && (*c == '_' || (g_ascii_isupper(*c) && g_ascii_islower(c[-1])));
    const char *whole = is_name ? strstr(body, word) : NULL;
    int length = whole ? (int)strlen(word) : 0;
    while (whole && tc_is_word_byte(whole[length]))
        length++;
    if (whole)
        return g_strdup_printf("%.*s%.*s", (int)(word - start), start, length, whole);
    if (is_name)
        return g_strconcat(start, "…", NULL);
    while (word > start && strchr(" ,;:", word[-1]))
        word--;
    return g_strdup_printf("%.*s…", (int)(word - start), start);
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
    bool repeats = *start && g_str_has_prefix(first, start);
    if (!goes_on && !repeats && cut - *line < MIN_CUT_BYTES)
        return;
    g_free(*line);
    *line = goes_on   ? g_strconcat(start, first + strlen("…"), NULL)
            : repeats ? g_strdup(first)
                      : end_on_word(start, *body);
    if (goes_on)
        *body = rest;
}

/* Of a subject on two lines, GitHub puts the second into the body, and numbers both. */
static void join_subject(char **line, const char **body)
{
    static GRegex *once;
    const GRegex *sequel = tc_pattern_once(
        &once, "\\A(?:and|by|for|from|in|of|on|to|with) .+ \\(#\\d+\\)(?:\\n\\n|\\s*\\z)",
        G_REGEX_RAW);
    const char *number = strstr(*line, " (#");
    if (!number || !tc_pattern_matches(sequel, *body))
        return;
    g_autofree char *second = split_subject(*body, body);
    g_autofree char *first = *line;
    *line = g_strdup_printf("%.*s %s", (int)(number - first), first, second);
}

static void set_subject(const Reader *reader, const char *line, const char *rule)
{
    tc_subject_free(reader->message->subject);
    reader->message->subject = tc_subject_parse(reader->conventions, line, reader->project);
    tc_reasons_add(reader->reasons, "title", line, "%s", rule);
}

static const TcStep *step_at(const TcMessage *message, guint index)
{
    return message->steps->pdata[index];
}

/* The last word wins: what a later step took back is never quoted. */
static void mark_taken_back(const Reader *reader, const TcAccount *account)
{
    guint index = 0;
    if (!g_ptr_array_find(reader->message->steps, account->step, &index))
        return;
    for (guint i = 0; i < account->prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(account->prose, i);
        bool is_void = false;
        for (guint j = 0; block->sentences && j < block->sentences->len; j++) {
            TcSentence *sentence = tc_block_sentence(block, j);
            is_void = is_void || tc_steps_take_back(reader->message->steps, index, reader->commit,
                                                    sentence->text);
            if (is_void && !sentence->flaw)
                sentence->flaw = "a later step takes it back";
        }
    }
}

/* `step` is the one whose body `text` is, or NULL. */
static TcAccount *add_account(const Reader *reader, const char *source, const char *text,
                              const TcStep *step)
{
    TcMessage *message = reader->message;
    const TcSubject *subject = message->subject;
    TcAccount *account = &message->accounts[message->account_count++];
    *account = (TcAccount){
        .source = source, .text = text, .step = step, .author = step ? step->author : NULL};
    account->prose = tc_prose_parse(reader->conventions, text, subject ? subject->text : NULL);
    mark_taken_back(reader, account);
    account->quotes =
        tc_quotes_choose(reader->conventions, account->prose, subject && subject->is_revert);
    const TcQuotes *best = message->best ? message->best->quotes : NULL;
    if (!best || account->quotes->run.words > best->run.words ||
        (best->run.words == 0 && account->quotes->bullets > best->bullets))
        message->best = account;
    return account;
}

/* The only step, or the last one whose subject the title repeats; or NULL. */
static const TcStep *titled_step(const TcMessage *message)
{
    const TcStep *best =
        message->step_count == 1 && message->steps->len == 1 ? step_at(message, 0) : NULL;
    double most = 0.5;
    for (guint i = 0; i < message->steps->len; i++) {
        double overlap = tc_titles_overlap(step_at(message, i)->subject, message->subject->text);
        if (overlap >= most) {
            most = overlap;
            best = step_at(message, i);
        }
    }
    return best;
}

/* A squash's list may carry another change's text, so only the step of its title speaks for it. */
static void add_own_account(const Reader *reader, const char *source)
{
    TcMessage *message = reader->message;
    if (!message->is_squash) {
        add_account(reader, source, message->body, NULL);
        return;
    }
    const TcStep *step = titled_step(message);
    add_account(reader, source, step ? step->body : "", step)->text = message->body;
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
    for (guint i = 0; i < branch->len; i++) {
        const char *body = NULL;
        const TcBranchCommit *commit = branch->pdata[i];
        g_autofree char *line = split_subject(commit->message, &body);
        if (!*line || is_merge_line(reader, line))
            message->step_count--;
        else
            tc_steps_add(message->steps, reader->conventions, line, body, commit->author);
    }
}

/* `git merge --log` ends the message with "* branch:" and its subjects, newest first. They leave
 * the body, and serve where the branch itself is not known. */
static void take_listed_steps(const Reader *reader)
{
    TcMessage *message = reader->message;
    char *list =
        g_str_has_prefix(message->body, "* ") ? message->body : strstr(message->body, "\n\n* ");
    const char *colon = list ? strchrnul(list + 2, '\n') : NULL;
    if (!colon || !g_str_has_prefix(colon, "\n  ") || !memchr(list, ':', colon - list))
        return;
    bool known = message->steps->len > 0;
    for (const char *line = colon; !known && g_str_has_prefix(line, "\n  ");) {
        const char *end = strchrnul(line + 1, '\n');
        if (!g_str_has_prefix(line, "\n  ...") && message->steps->len < TC_MAX_BRANCH_COMMITS) {
            g_autofree char *subject = g_strstrip(g_strndup(line, end - line));
            tc_steps_add(message->steps, reader->conventions, subject, "", NULL);
            g_ptr_array_insert(message->steps, 0,
                               g_ptr_array_steal_index(message->steps, message->steps->len - 1));
        }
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
        g_autoptr(TcSubject) step = tc_subject_parse(
            reader->conventions, step_at(reader->message, i)->subject, reader->project);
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

/* "lock fix" of "Merge branch 'ab/lock-fix'", or of "... from ab/lock-fix": a branch is named for
 * its purpose. */
static char *branch_words(const char *line)
{
    const char *name = strchr(line, '\'');
    name = name || !strstr(line, " from ") ? name : strrchr(line, ' ');
    g_autofree char *whole = name ? g_strndup(name + 1, strcspn(name + 1, "'")) : g_strdup("");
    return g_strdelimit(g_strdup(strrchr(whole, '/') ? strrchr(whole, '/') + 1 : whole), "-_", ' ');
}

/* The step that has most of the words of the branch's name and of its note. Of equals the one
 * that explains most, and then the last, since a branch tends to start with preparation. */
static const TcStep *leading_step(const Reader *reader, const char *branch, const char *note)
{
    const TcConventions *conventions = reader->conventions;
    const TcMessage *message = reader->message;
    const TcStep *best = NULL;
    int most = G_MININT;
    for (guint i = 0; i < message->steps->len; i++) {
        const char *subject = step_at(message, i)->subject;
        int shared = tc_is_work_step(conventions, subject) ? -1 - (int)i
                     : tc_steps_take_back(message->steps, i, reader->commit, subject)
                         ? -1
                         : tc_shared_words(conventions, note, subject) +
                               2 * tc_shared_words(conventions, branch, subject);
        /* What another adds to somebody's branch is a mend of it. */
        shared = 2 * shared + !g_strcmp0(step_at(message, i)->author, step_at(message, 0)->author);
        if (!best || shared > most ||
            (shared == most && strlen(step_at(message, i)->body) >= strlen(best->body))) {
            most = shared;
            best = step_at(message, i);
        }
    }
    return best;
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
    subject->text = tc_text_shorten(text->str, MAX_LONG_TITLE_CHARS);
    reader->message->subject = subject;
    tc_reasons_add(reader->reasons, "title", subject->text, "the last subject of each branch");
}

static bool opens_with_form(const Reader *reader, const char *text, TcVerbForm form)
{
    size_t length = strcspn(text, " ");
    const TcVerb *verb = tc_conventions_verb(reader->conventions, text, length);
    return verb
               ? verb->form == form
               : form == TC_VERB_GERUND && length > 5 && g_str_has_prefix(text + length - 3, "ing");
}

/* Whether all from `at` on is a clause that `sentence` can do without: ", which ...", " by doing
 * ..." or " to do ...". */
static bool opens_afterthought(const Reader *reader, const char *sentence, const char *at)
{
    TcPhrases *const *phrases = reader->conventions->phrases;
    if (g_str_has_prefix(at, ", "))
        return opens_with_form(reader, at + 2, TC_VERB_GERUND) ||
               tc_phrases_at(phrases[TC_PHRASES_CLAUSES], at + 2).label ||
               tc_phrases_at(phrases[TC_PHRASES_JOINTS], at + 2).label;
    if (g_str_has_prefix(at, " to ")) {
        /* "has been taught to" and "allows users to" need what follows. */
        const char *participle = tc_phrases_find(phrases[TC_PHRASES_NEWS], sentence).end;
        TcPhraseMatch needy = tc_phrases_find(phrases[TC_PHRASES_NEED_INFINITIVE], sentence);
        return opens_with_form(reader, at + 4, TC_VERB_BASE) && participle && participle < at &&
               strchr(participle + 1, ' ') < at && strncmp(at - 2, "ed", 2) != 0 &&
               !(needy.label && needy.start < at);
    }
    return g_str_has_prefix(at, "; ") ||
           (g_str_has_prefix(at, " by ") && opens_with_form(reader, at + 4, TC_VERB_GERUND));
}

static bool tells_news(const Reader *reader, const char *text)
{
    TcNewsCue cue = tc_phrases_find(reader->conventions->phrases[TC_PHRASES_NEWS], text).label;
    return cue == TC_NEWS_PRESENT || cue == TC_NEWS_PERFECT;
}

/* The opening clause of a long sentence, if that says what changed; else NULL. */
static char *opening_clause(const Reader *reader, const char *sentence)
{
    int depth = 0;
    bool in_list = false;
    const char *end = sentence + strnlen(sentence, MAX_NOTE_TITLE_CHARS);
    for (const char *c = sentence; c < end; c++) {
        depth += (*c == '(') - (*c == ')');
        if (depth > 0 || c - sentence < MIN_CLAUSE_BYTES)
            continue;
        if (!(in_list && *c == ',') && opens_afterthought(reader, sentence, c)) {
            g_autofree char *clause = g_strndup(sentence, c - sentence - (c[-1] == ','));
            if (tells_news(reader, clause) || opens_with_form(reader, clause, TC_VERB_BASE))
                return g_steal_pointer(&clause);
        }
        in_list |= *c == ',';
    }
    return NULL;
}

static const char *weightiest_step(const Reader *reader)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    for (guint i = 0; i < reader->message->steps->len; i++)
        g_ptr_array_add(subjects, step_at(reader->message, i)->subject);
    int index = tc_weightiest_subject(reader->conventions, subjects);
    return index >= 0 ? subjects->pdata[index] : NULL;
}

/* "Doc updates" says of what only with the name of its branch. */
static void name_topic(const Reader *reader, const char *branch)
{
    TcSubject *subject = reader->message->subject;
    if (tc_text_count_words(subject->text) >= MIN_NOTE_TITLE_WORDS ||
        (subject->scope && tc_other_words(reader->conventions, subject->text, subject->scope) > 0))
        return;
    if (tc_other_words(reader->conventions, subject->text, branch) > 0) {
        g_free(subject->scope);
        subject->scope = g_strdelimit(g_strdup(branch), " ", '-');
    }
}

static void read_untitled_merge(const Reader *reader, const char *line)
{
    TcMessage *message = reader->message;
    if (message->steps->len == 1) {
        set_subject(reader, step_at(message, 0)->subject, "the subject of the branch's one commit");
        add_account(reader, "merge note", message->body, NULL);
        return;
    }
    const TcProse *note = add_account(reader, "merge note", message->body, NULL)->prose;
    const TcBlock *block = note->blocks->len > 0 ? tc_prose_block(note, 0) : NULL;
    const TcSentence *first = block && block->kind == TC_BLOCK_PARAGRAPH && block->sentences->len
                                  ? tc_block_sentence(block, 0)
                                  : NULL;
    g_autoptr(GPtrArray) tips = read_tips(reader);
    bool has_note = first && !first->is_filler;
    /* A note may open with how things were, and say only then what changed. */
    bool is_news = has_note && first->words >= MIN_NOTE_TITLE_WORDS &&
                   (block->sentences->len == 1 || tells_news(reader, first->text) ||
                    !tells_news(reader, block->text->str));
    g_autofree char *clause = has_note ? opening_clause(reader, first->text) : NULL;
    g_autofree char *branch = branch_words(line);
    const TcStep *step = leading_step(reader, branch, has_note ? first->text : "");
    /* Rather a long title than that of a step which is only a part, or about something else. */
    bool is_whole_news = is_news && tells_news(reader, first->text);
    bool step_will_do = step && message->steps->len <= FEW_STEPS &&
                        3 * tc_shared_words(reader->conventions, branch, step->subject) >=
                            2 * tc_shared_words(reader->conventions, branch, branch);
    bool may_be_long =
        !clause && !step_will_do && is_news && (is_whole_news || block->sentences->len == 1);
    /* One step of many stands for them only if the note says that it does. */
    bool is_only_whole = has_note && !first->flaw && !clause && step &&
                         message->steps->len > FEW_STEPS && !weightiest_step(reader) &&
                         !tc_quotes_gist(reader->conventions, note, step->subject, true);
    glong most = may_be_long || is_only_whole ? MAX_LONG_TITLE_CHARS : MAX_NOTE_TITLE_CHARS;
    if (((is_news || is_only_whole) && g_utf8_strlen(first->text, -1) <= most) ||
        (has_note && !step)) {
        set_subject(reader, first->text, "the first sentence of the merge note");
        message->title_sentence = first;
        adopt_branch_scope(reader);
        name_topic(reader, branch);
    } else if (clause) {
        set_subject(reader, clause, "the opening clause of the merge note");
        adopt_branch_scope(reader);
    } else if (tips->len > 1) {
        join_tips(reader, tips);
    } else if (weightiest_step(reader)) {
        set_subject(reader, weightiest_step(reader), "the branch's subject that declares most");
    } else if (step) {
        set_subject(reader, step->subject, "the subject of the branch's leading commit");
        message->is_titled_by_step = true;
    } else {
        set_subject(reader, line, "the subject of a merge that tells nothing more");
    }
}

static void add_branch_account(const Reader *reader)
{
    const TcStep *step = reader->message->is_squash ? NULL : titled_step(reader->message);
    if (step && step->author)
        add_account(reader, "message", step->body, step);
}

/* An advisory's fix is titled by its body's first line, or by its first step. */
static char *advisory_title(const char **body)
{
    bool is_list = g_str_has_prefix(*body, "* ");
    const char *rest = NULL;
    g_autofree char *line = split_subject(*body + (is_list ? 2 : 0), &rest);
    if (!*line || *line == '#' || (*rest && rest[-2] != '\n') || strstr(line, "-by:"))
        return NULL;
    if (!is_list || !strstr(rest - 2, "\n\n* "))
        *body = rest;
    return g_steal_pointer(&line);
}

/* The first sentence of `body`, which stays whole; or NULL. */
static char *first_sentence(const Reader *reader, const char *body)
{
    g_autoptr(TcProse) prose = tc_prose_parse(reader->conventions, body, NULL);
    for (guint i = 0; i < prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(prose, i);
        if (block->sentences && block->sentences->len && !tc_block_sentence(block, 0)->is_filler)
            return g_strdup(tc_block_sentence(block, 0)->text);
    }
    return NULL;
}

static void read_housekeeping(const Reader *reader, const char *title)
{
    TcMessage *message = reader->message;
    g_autoptr(GMatchInfo) release =
        tc_conventions_match(reader->conventions, TC_PATTERNS_RELEASE, title, NULL);
    if (release && !message->release)
        message->release = tc_match_group(release, "name");
    message->is_housekeeping |=
        release || tc_conventions_matches(reader->conventions, TC_PATTERNS_HOUSEKEEPING, title);
}

static void read_own_words(const Reader *reader)
{
    TcMessage *message = reader->message;
    const TcCommit *commit = reader->commit;
    const char *body = NULL;
    g_autofree char *squashed = tc_squash_lead(reader->conventions, commit->message);
    g_autofree char *line = split_subject(squashed ? squashed : commit->message, &body);
    read_housekeeping(reader, line);
    g_autoptr(GMatchInfo) merge =
        tc_conventions_match(reader->conventions, TC_PATTERNS_TITLED_MERGE, line, NULL);
    g_autofree char *title = merge ? tc_match_group(merge, "title") : NULL;
    if (merge && !title && *body && !g_str_has_prefix(body, "* ") && *body != '#')
        title = split_subject(body, &body);
    message->fixes_advisory =
        tc_conventions_matches(reader->conventions, TC_PATTERNS_ADVISORY, line);
    if (message->fixes_advisory && !title)
        title = advisory_title(&body);
    if (message->fixes_advisory && !title && commit->branch->len == 0)
        title = first_sentence(reader, body);
    if (!title && commit->pull && !tc_text_is_empty(commit->pull->title) &&
        (strstr(line, "…") || is_merge_line(reader, line)))
        title = g_strdup(commit->pull->title);
    if (title)
        read_housekeeping(reader, title);
    bool is_merge = merge || is_merge_line(reader, line) ||
                    (message->fixes_advisory && commit->branch->len > 0);
    if (!title && !is_merge) {
        complete_subject(&line, &body);
        join_subject(&line, &body);
    }

    message->body = g_strdup(message->is_dependency_update ? "" : body);
    take_branch_steps(reader);
    if (is_merge)
        take_listed_steps(reader);
    if (message->steps->len == 0 &&
        tc_steps_add_squashed(message->steps, reader->conventions, message->body)) {
        message->is_squash = true;
        message->step_count = (int)message->steps->len;
    }
    tc_steps_trim(message->steps);
    if (is_merge && !title && !message->is_housekeeping) {
        read_untitled_merge(reader, line);
        return;
    }
    set_subject(reader, title ? title : line,
                title ? "the title of the merged change" : "the subject, less its prefixes");
    add_own_account(reader, is_merge ? "merge note" : "message");
}

TcMessage *tc_message_read(const TcConventions *conventions, const TcCommit *commit,
                           const char *project, GPtrArray *reasons)
{
    TcMessage *message = g_new0(TcMessage, 1);
    message->steps = tc_steps_new();
    message->is_dependency_update =
        commit->authors->len > 0 &&
        tc_bot_kind(conventions, commit->authors->pdata[0]) == TC_BOT_DEPENDENCY;
    Reader reader = {conventions, commit, project, reasons, message};
    read_own_words(&reader);
    if (message->is_dependency_update || message->is_housekeeping)
        return message;

    /* A maintainer's note is written for users, so any that can be quoted is enough. */
    const TcAccount *note = message->best;
    add_branch_account(&reader);
    if (note->quotes->run.words > 0)
        message->best = note;
    if (commit->pull && commit->pull->body) {
        const TcAccount *best = message->best;
        add_account(&reader, "pull request", commit->pull->body, NULL);
        if (best->quotes->run.words >= ENOUGH_RUN_WORDS || message->title_sentence)
            message->best = best;
    }
    return message;
}
