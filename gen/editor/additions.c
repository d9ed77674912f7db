#include "editor/additions.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/text.h"
#include "editor/comments.h"
#include "editor/word_pairs.h"
#include "message/prose.h"
#include "message/subject.h"

enum {
    MAX_FILES = 24,
    MAX_CANDIDATES = 40, /* of one kind */
    MAX_PASSAGE_WORDS = 80,
    MIN_PASSAGE_WORDS = 6,
    MIN_SHORT_WORDS = 3, /* of a changelog's item, a description or an error */
    LONG_COMMENT_WORDS = 10,
    OWN_FILE_RANK = 10,
    EXPLAINING_WORDS = 40,
    MAX_DESCRIBED = 6,
    MAX_NOTES = 12,
    SAME_OPENING_BYTES = 50,
    MAX_NEW_CHANGELOG_LINES = 100,
    MIN_SHARED_WORDS = 2,
    MAX_ERROR_BYTES = 32 << 10,
    MESSAGE_LINES = 4,
};

static const guint most_of[TC_ADDITION_COUNT] = {
    [TC_ADDITION_CHANGELOG] = 3,  [TC_ADDITION_MANUAL] = 3, [TC_ADDITION_COMMENT] = 2,
    [TC_ADDITION_ERROR] = 3,      [TC_ADDITION_TEST] = 4,   [TC_ADDITION_DEFINITION] = 3,
    [TC_ADDITION_BACKGROUND] = 1,
};

typedef struct {
    const TcConventions *conventions;
    const char *title; /* empty where there is none to rank by */
    const char *said, *project;
    TcWordPairs *pairs; /* of the files that are read */
    GPtrArray *found;   /* TcAddition */
    guint counts[TC_ADDITION_COUNT];
} Finder;

static void free_addition(void *data)
{
    TcAddition *addition = data;
    g_free(addition->text);
    g_free(addition->first);
    g_free(addition->name);
    g_free(addition);
}

static bool holds(const Finder *finder, TcPhraseList list, const char *text)
{
    return tc_phrases_find(finder->conventions->phrases[list], text).label != 0;
}

/* Takes `text`. Returns NULL if it is said already, or is not for readers. */
static TcAddition *add(Finder *finder, TcAdditionKind kind, const char *path, char *text)
{
    bool is_said = strstr(finder->said, text) || holds(finder, TC_PHRASES_NOT_PROSE, text);
    for (guint i = 0; i < finder->found->len && !is_said; i++) {
        const char *other = ((const TcAddition *)finder->found->pdata[i])->text;
        is_said =
            strstr(other, text) || strstr(text, other) ||
            (kind == TC_ADDITION_COMMENT && strncmp(text, other, SAME_OPENING_BYTES) == 0) ||
            (g_ascii_strncasecmp(text, other, 20) == 0 && tc_titles_overlap(text, other) > 0.7);
    }
    if (is_said) {
        g_free(text);
        return NULL;
    }
    TcAddition *addition = g_new(TcAddition, 1);
    *addition = (TcAddition){.kind = kind,
                             .text = text,
                             .path = path,
                             .rank = tc_shared_words(finder->conventions, finder->title, text)};
    if (kind == TC_ADDITION_COMMENT && holds(finder, TC_PHRASES_CAUSES, text))
        addition->rank += 2;
    g_ptr_array_add(finder->found, addition);
    finder->counts[kind]++;
    return addition;
}

static bool dangles(const Finder *finder, const char *text)
{
    TcOpening opening =
        tc_phrases_at(finder->conventions->phrases[TC_PHRASES_DANGLING], text).label;
    return opening && opening != TC_OPENING_SELF;
}

static bool has_entity(const char *text)
{
    static GRegex *entity;
    return strchr(text, '&') &&
           tc_pattern_matches(tc_pattern_once(&entity, "\\w&#?\\w+;", G_REGEX_RAW), text);
}

/* A manual's hunk may begin or end inside a sentence, so there it must look whole. */
static bool is_quotable(const TcSentence *sentence, TcAdditionKind kind, bool in_item)
{
    const char *text = sentence->text;
    if ((sentence->flaw && !(sentence->has_address && kind != TC_ADDITION_MANUAL)) ||
        tc_ends_with_any(text, ";{}") || strstr(text, "{{") || has_entity(text))
        return false;
    return kind != TC_ADDITION_MANUAL || (tc_sentence_is_finished(sentence) &&
                                          (in_item || g_ascii_isupper(*text) || *text == '`'));
}

/* A sentence that only moves, is wrapped anew or has a typo mended is not new. One that gains a
 * word of the title is. */
static bool is_news(const Finder *finder, const TcSentence *sentence)
{
    g_autoptr(GString) words = g_string_new(NULL);
    double share = tc_word_pairs_share(finder->pairs, sentence->text, words);
    return share > 0.4 ||
           (words->len > 0 && tc_shared_words(finder->conventions, finder->title, words->str) > 0);
}

/* The block's first new sentence, with those before it that it leans on and the new ones after it.
 * A comment or a changelog's item is quoted from its start. */
static void read_block(Finder *finder, TcAdditionKind kind, const char *path, const TcBlock *block)
{
    guint count = block->sentences->len;
    guint news = 0;
    while (news < count && !is_news(finder, tc_block_sentence(block, news)))
        news++;
    if (news == count)
        return;
    guint first = kind == TC_ADDITION_MANUAL ? news : 0;
    while (first > 0 &&
           (dangles(finder, tc_block_sentence(block, first)->text) ||
            tc_sentence_leans(finder->conventions, tc_block_sentence(block, first)->text, 0)))
        first--;
    guint end = first;
    int words = 0;
    for (; end < count; end++) {
        const TcSentence *sentence = tc_block_sentence(block, end);
        if (!is_quotable(sentence, kind, block->is_marked) ||
            words + sentence->words > MAX_PASSAGE_WORDS ||
            (end > news && kind == TC_ADDITION_MANUAL && !is_news(finder, sentence)))
            break;
        words += sentence->words;
    }
    const char *opening = tc_block_sentence(block, first)->text;
    if (end <= news ||
        words < (kind == TC_ADDITION_CHANGELOG ? MIN_SHORT_WORDS : MIN_PASSAGE_WORDS) ||
        tc_phrases_at(finder->conventions->phrases[TC_PHRASES_DANGLING], opening).label ==
            TC_OPENING_DANGLES ||
        (end == first + 1 && kind != TC_ADDITION_CHANGELOG &&
         tc_other_words(finder->conventions, finder->title, opening) < MIN_SHARED_WORDS) ||
        tc_titles_overlap(opening, finder->title) > 0.8 + (end > first + 1))
        return;
    TcAddition *addition = add(finder, kind, path, tc_block_join(block, first, end));
    if (addition && first == news && !dangles(finder, opening) &&
        !tc_sentence_leans(finder->conventions, opening, 0))
        addition->first = g_strdup(opening);
}

static void read_passages(Finder *finder, TcAdditionKind kind, const TcFileChange *change)
{
    bool is_changelog = kind == TC_ADDITION_CHANGELOG;
    /* A changelog that arrives with a history was copied, or tells of other commits. */
    if (is_changelog && change->status == 'A' && change->added > MAX_NEW_CHANGELOG_LINES)
        return;
    g_autofree char *words = tc_patch_words(change->path, change->patch, is_changelog);
    g_autofree char *lines = g_strdelimit(g_strdup(words), "\n", ' ');
    /* The comments in most hunks are only their context. */
    if (tc_word_pairs_share(finder->pairs, lines, NULL) == 0)
        return;
    g_autoptr(TcProse) prose = tc_prose_parse(finder->conventions, words, NULL);
    guint first = finder->found->len;
    for (guint i = 0; i < prose->blocks->len &&
                      finder->counts[kind] < (*finder->title ? MAX_CANDIDATES : MAX_NOTES);
         i++) {
        const TcBlock *block = tc_prose_block(prose, i);
        /* An item of a manual or a comment needs the words that lead to it, or the title's. */
        if (block->sentences && (!block->is_marked || kind == TC_ADDITION_CHANGELOG ||
                                 tc_shared_words(finder->conventions, finder->title,
                                                 block->text->str) >= MIN_SHARED_WORDS))
            read_block(finder, kind, change->path, block);
    }
    /* A changeset or news fragment is this commit's own, whatever its words. */
    if (kind == TC_ADDITION_CHANGELOG && change->status == 'A' && first < finder->found->len)
        ((TcAddition *)finder->found->pdata[first])->rank += OWN_FILE_RANK;
}

/* The text of one string literal, or of several in a row. */
static char *unquote(const char *literals)
{
    GString *text = g_string_new(NULL);
    char quote = 0;
    for (const char *c = literals; *c; c++) {
        if (!quote)
            quote = strchr("\"'`", *c) ? *c : '\0';
        else if (*c == quote)
            quote = 0;
        else if (*c == '\\' && c[1])
            g_string_append_c(text, strchr("nt", *++c) ? ' ' : *c);
        else
            g_string_append_c(text, *c);
    }
    return g_strstrip(g_string_free(text, FALSE));
}

/* Whether the `length` bytes of `lines` have three in four of the `words`. */
static bool has_most(const char *lines, size_t length, const GPtrArray *words)
{
    guint missing = 0;
    for (guint i = 0; i < words->len && missing * 4 <= words->len; i++)
        missing += !memmem(lines, length, words->pdata[i], strlen(words->pdata[i]));
    return missing * 4 <= words->len;
}

/* A message that is wrapped anew, mended or ported has most of its words in a few removed lines. */
static bool removes_like(const char *patch, const GPtrArray *words)
{
    for (const char *line = patch; *line; line = tc_text_next_line(line)) {
        if (*line != '-' || strchr("\n", line[strcspn(line, "\"'`\n")]))
            continue;
        const char *end = line;
        for (int i = 0; i < MESSAGE_LINES && *end == '-'; i++)
            end = tc_text_next_line(end);
        if (has_most(line, end - line, words))
            return true;
    }
    return false;
}

/* `found` is the literal as it is written, and `text` what it says. */
static bool was_there(const TcCommit *commit, const char *found, const char *text)
{
    g_autofree char *start = g_strndup(found, MIN(strcspn(found, "\n"), 60));
    g_auto(GStrv) parts = g_strsplit_set(text, " .,:;()'`", -1);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (char **part = parts; *part; part++)
        if (**part && !strpbrk(*part, "%${}"))
            g_ptr_array_add(words, *part);
    for (guint i = 0; i < commit->files->len; i++) {
        const TcFileChange *change = commit->files->pdata[i];
        const char *patch = change->patch;
        /* It may come from the part of a deleted file that was not kept. */
        if ((change->status == 'D' && change->patch_cut) || (patch && removes_like(patch, words)))
            return true;
        for (const char *at = patch; at && (at = strstr(at, start)); at++) {
            const char *line = memrchr(patch, '\n', at - patch);
            if (line && line[1] != '+')
                return true;
        }
    }
    return false;
}

static bool adds_string(const char *patch)
{
    for (const char *line = patch; *line; line = tc_text_next_line(line))
        if (*line == '+' && !strchr("\n", line[strcspn(line, "\"'`\n")]))
            return true;
    return false;
}

static void read_patterns(Finder *finder, TcAdditionKind kind, const TcCommit *commit,
                          const TcFileChange *change)
{
    g_autofree char *patch = g_strndup(change->patch, strnlen(change->patch, MAX_ERROR_BYTES));
    g_autofree char *code = tc_patch_side(patch, '+');
    TcPatternSet set =
        kind == TC_ADDITION_ERROR ? TC_PATTERNS_ERROR_MESSAGE : TC_PATTERNS_TEST_TITLE;
    g_autoptr(GMatchInfo) match = tc_conventions_match(finder->conventions, set, code, NULL);
    for (int tried = 0; match && g_match_info_matches(match) && tried < MAX_CANDIDATES; tried++) {
        g_autofree char *found = tc_match_group(match, "text");
        g_autofree char *text = !found                      ? NULL
                                : kind == TC_ADDITION_ERROR ? unquote(found)
                                                            : g_strdup(found);
        if (text && tc_text_count_words(text) >= MIN_SHORT_WORDS &&
            finder->counts[kind] < MAX_CANDIDATES && !was_there(commit, found, text))
            add(finder, kind, change->path, tc_text_squeeze(text));
        g_match_info_next(match, NULL);
    }
}

/* `name` is described by the first sentence of `text`, which must have `least` of the title's
 * words. */
static void describe(Finder *finder, TcAdditionKind kind, const char *path, const char *name,
                     const char *text, int least)
{
    g_autoptr(GArray) sentences = tc_paragraph_sentences(finder->conventions, text);
    const TcSentence *first = sentences->len ? &g_array_index(sentences, TcSentence, 0) : NULL;
    /* "Warning: ..." does not say what the thing is. */
    if (!first || text[strcspn(text, ": ")] == ':' || !is_quotable(first, kind, false) ||
        first->words < MIN_SHORT_WORDS ||
        tc_phrases_at(finder->conventions->phrases[TC_PHRASES_DANGLING], first->text).label ==
            TC_OPENING_DANGLES ||
        tc_other_words(finder->conventions, name, first->text) == 0 ||
        tc_shared_words(finder->conventions, finder->title, first->text) < least)
        return;
    TcAddition *addition = add(finder, kind, path, g_strdup(first->text));
    if (addition) {
        addition->name = g_strdup(name);
        addition->rank = tc_shared_words(finder->conventions, finder->title, name);
    }
}

/* Background must bear on the change: it is of what holds most of it, or of what the title names.
 */
static void read_descriptions(Finder *finder, const TcInventory *inventory)
{
    const TcCodeFacts *code = inventory->code;
    int lines = 0; /* of both sides, with comments and brackets, of which a symbol counts none */
    for (guint i = 0; i < inventory->file_count; i++)
        if (inventory->files[i].role == TC_ROLE_SOURCE)
            lines += inventory->files[i].change->added + inventory->files[i].change->deleted;
    for (guint i = 0, seen = 0; i < code->symbols->len && seen < MAX_DESCRIBED; i++) {
        const TcSymbol *symbol = code->symbols->pdata[i];
        if (symbol->is_test || symbol->status == 'D')
            continue;
        seen++;
        bool is_new = symbol->status == 'A';
        bool is_central =
            symbol->lines * 4 > lines || tc_text_has_name(finder->title, symbol->name);
        if (symbol->doc)
            describe(finder, is_new ? TC_ADDITION_DEFINITION : TC_ADDITION_BACKGROUND, symbol->path,
                     symbol->name, symbol->doc, is_new || is_central ? 0 : MIN_SHARED_WORDS);
    }
    if (finder->counts[TC_ADDITION_BACKGROUND] == 0 && code->readme.text) {
        g_autofree char *folder = g_path_get_dirname(code->readme.path);
        g_autofree char *name = g_path_get_basename(folder);
        /* Whoever follows a project knows what it is. */
        if (!finder->project || g_ascii_strcasecmp(name, finder->project) != 0)
            describe(finder, TC_ADDITION_BACKGROUND, code->readme.path, folder, code->readme.text,
                     MIN_SHARED_WORDS);
    }
}

static bool is_todo(const TcConventions *conventions, const char *path)
{
    const char *name = tc_path_name(path);
    return tc_is_prose_file(path) &&
           tc_phrases_label(conventions->phrases[TC_PHRASES_TODO_FILES], name, strcspn(name, "."));
}

bool tc_changes_only_todo(const TcConventions *conventions, const TcCommit *commit)
{
    for (guint i = 0; i < commit->files->len; i++)
        if (!is_todo(conventions, ((const TcFileChange *)commit->files->pdata[i])->path))
            return false;
    return commit->file_count > 0 && commit->file_count == (int)commit->files->len;
}

/* The kind of words that a file holds, or TC_ADDITION_COUNT. */
static TcAdditionKind words_of(const TcListedFile *file, bool has_source)
{
    if (!file->change->patch || file->role == TC_ROLE_DEPENDENCY ||
        (file->role == TC_ROLE_TEST && has_source))
        return TC_ADDITION_COUNT;
    if (tc_is_prose_file(file->change->path))
        return file->role == TC_ROLE_RELEASE                              ? TC_ADDITION_CHANGELOG
               : file->role == TC_ROLE_DOCS && *file->change->path != '.' ? TC_ADDITION_MANUAL
                                                                          : TC_ADDITION_COUNT;
    return file->role == TC_ROLE_RELEASE ? TC_ADDITION_COUNT : TC_ADDITION_COMMENT;
}

static int compare_additions(gconstpointer a, gconstpointer b)
{
    const TcAddition *first = *(TcAddition *const *)a;
    const TcAddition *second = *(TcAddition *const *)b;
    return first->kind != second->kind ? (int)first->kind - (int)second->kind
                                       : second->rank - first->rank;
}

/* Most comments are about a detail. Beside a message that explains, they need more to be shown. */
static void keep_best(GPtrArray *found, bool is_explained)
{
    g_ptr_array_sort(found, compare_additions);
    guint kept[TC_ADDITION_COUNT] = {0};
    for (guint i = 0; i < found->len;) {
        const TcAddition *addition = found->pdata[i];
        int least_rank = is_explained ? 3
                         : kept[addition->kind] > 0
                             ? 2
                             : tc_text_count_words(addition->text) < LONG_COMMENT_WORDS;
        bool is_apt = addition->kind != TC_ADDITION_COMMENT || addition->rank >= least_rank;
        if (is_apt && kept[addition->kind]++ < most_of[addition->kind])
            i++;
        else
            g_ptr_array_remove_index(found, i);
    }
}

/* A comment makes sense only with the function that it is in. */
static void place_comments(const GPtrArray *found, const TcInventory *inventory)
{
    for (guint i = 0; i < found->len; i++) {
        TcAddition *comment = found->pdata[i];
        for (guint j = 0; comment->kind == TC_ADDITION_COMMENT && j < inventory->file_count; j++) {
            const TcFileChange *change = inventory->files[j].change;
            const char *at = change->path != comment->path
                                 ? NULL
                                 : memmem(change->patch, strlen(change->patch), comment->text,
                                          strnlen(comment->text, SAME_OPENING_BYTES / 2));
            const char *end = at ? memrchr(change->patch, '\n', at - change->patch) : NULL;
            if (end && end[1] == '+')
                comment->name = g_strdup(tc_inventory_function(inventory, change, end + 1));
        }
    }
}

/* Where nobody says anything else, a test's comment may tell what went wrong. */
static void read_test_comments(Finder *finder, const TcInventory *inventory)
{
    guint first = finder->found->len;
    for (guint i = 0; i < MIN(inventory->file_count, MAX_FILES); i++) {
        const TcListedFile *file = &inventory->files[i];
        if (file->role == TC_ROLE_TEST && file->is_code && file->change->patch) {
            tc_word_pairs_add(finder->pairs, file->change->patch);
            read_passages(finder, TC_ADDITION_COMMENT, file->change);
        }
    }
    /* Most are on a step of the test. */
    for (guint i = first; i < finder->found->len;) {
        const TcAddition *comment = finder->found->pdata[i];
        if (i == first && comment->rank >= MIN_SHARED_WORDS &&
            tc_text_count_words(comment->text) >= LONG_COMMENT_WORDS)
            i++;
        else
            g_ptr_array_remove_index(finder->found, i);
    }
}

/* The files whose words are read: those in prose, and then the others if `with_code`. */
static GPtrArray *choose_files(const TcInventory *inventory, bool with_code, TcWordPairs *pairs)
{
    GPtrArray *files = g_ptr_array_new();
    for (int prose = 1; prose >= !with_code; prose--)
        for (guint i = 0, room = files->len + MAX_FILES;
             i < inventory->file_count && files->len < room; i++) {
            TcAdditionKind kind = words_of(&inventory->files[i], inventory->has_source);
            if (kind != TC_ADDITION_COUNT && (kind != TC_ADDITION_COMMENT) == prose) {
                g_ptr_array_add(files, &inventory->files[i]);
                tc_word_pairs_add(pairs, inventory->files[i].change->patch);
            }
        }
    return files;
}

GPtrArray *tc_additions_of_notes(const TcConventions *conventions, const TcInventory *inventory)
{
    g_autoptr(TcWordPairs) pairs = tc_word_pairs_new();
    g_autoptr(GPtrArray) files = choose_files(inventory, false, pairs);
    Finder finder = {
        conventions, "", "", NULL, pairs, g_ptr_array_new_with_free_func(free_addition), {0}};
    for (guint i = 0; i < files->len; i++)
        if (words_of(files->pdata[i], false) == TC_ADDITION_CHANGELOG)
            read_passages(&finder, TC_ADDITION_CHANGELOG,
                          ((const TcListedFile *)files->pdata[i])->change);
    return finder.found;
}

GPtrArray *tc_additions_find(const TcConventions *conventions, const TcCommit *commit,
                             const TcInventory *inventory, const char *title, const char *said,
                             const char *project)
{
    g_autoptr(TcWordPairs) pairs = tc_word_pairs_new();
    g_autoptr(GPtrArray) files = choose_files(inventory, true, pairs);
    Finder finder = {conventions, title, said,
                     project,     pairs, g_ptr_array_new_with_free_func(free_addition),
                     {0}};
    read_descriptions(&finder, inventory);
    for (guint i = 0; i < files->len; i++) {
        const TcListedFile *file = files->pdata[i];
        read_passages(&finder, words_of(file, inventory->has_source), file->change);
        if (file->role == TC_ROLE_SOURCE && adds_string(file->change->patch))
            read_patterns(&finder, TC_ADDITION_ERROR, commit, file->change);
    }
    if (!*said && inventory->has_source &&
        finder.found->len == finder.counts[TC_ADDITION_BACKGROUND])
        read_test_comments(&finder, inventory);
    for (guint i = 0;
         i < inventory->file_count && finder.counts[TC_ADDITION_TEST] < most_of[TC_ADDITION_TEST];
         i++) {
        const TcListedFile *file = &inventory->files[i];
        if (file->role == TC_ROLE_TEST && file->change->status == 'A' && file->change->patch)
            read_patterns(&finder, TC_ADDITION_TEST, commit, file->change);
    }
    keep_best(finder.found, tc_text_count_words(said) >= EXPLAINING_WORDS);
    place_comments(finder.found, inventory);
    return finder.found;
}
