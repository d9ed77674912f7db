#include "message/steps.h"
#include "base/text.h"

enum { MAX_STEPS = 50, MIN_STEP_WORDS = 3, MAX_STEP_BYTES = 16 << 10, MAX_NAMES = 12 };

static void free_step(void *data)
{
    TcStep *step = data;
    g_free(step->subject);
    g_free(step->body);
    tc_prose_free(step->prose);
    g_free(step);
}

GPtrArray *tc_steps_new(void)
{
    return g_ptr_array_new_with_free_func(free_step);
}

void tc_steps_add(GPtrArray *steps, const TcConventions *conventions, const char *subject,
                  const char *body, const char *author)
{
    TcStep *step = g_new(TcStep, 1);
    step->subject = g_strdup(subject);
    step->body = g_utf8_make_valid(body, (gssize)strnlen(body, MAX_STEP_BYTES));
    step->author = author;
    step->prose = tc_prose_parse(conventions, step->body, subject);
    /* A chore says that it is one, where a subject without a type may be anything. */
    int weight = tc_header_weight(tc_header_read(conventions->types, subject));
    step->weight = tc_is_work_step(conventions, subject) ? 0 : weight == 1 ? 1 : 2 + weight;
    g_ptr_array_add(steps, step);
}

static bool explains(const TcStep *step)
{
    for (guint i = 0; i < step->prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(step->prose, i);
        for (guint j = 0; block->sentences && j < block->sentences->len; j++)
            if (!tc_block_sentence(block, j)->is_filler)
                return true;
    }
    return false;
}

static int compare_steps(gconstpointer a, gconstpointer b)
{
    const TcStep *first = *(TcStep *const *)a, *second = *(TcStep *const *)b;
    int order = explains(second) - explains(first);
    return order != 0 ? order : second->weight - first->weight;
}

void tc_steps_trim(GPtrArray *steps)
{
    if (steps->len <= MAX_STEPS)
        return;
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    g_ptr_array_extend(ranked, steps, NULL, NULL);
    g_ptr_array_sort(ranked, compare_steps); /* stable */
    for (guint i = MAX_STEPS; i < ranked->len; i++)
        g_ptr_array_remove(steps, ranked->pdata[i]);
}

/* The next "* subject" that stands between blank lines, or NULL. */
static const char *next_squash_item(const char *text, const char *from)
{
    for (const char *item = from; (item = strstr(item, "* ")); item++) {
        if (item != text && (item - text < 2 || item[-1] != '\n' || item[-2] != '\n'))
            continue;
        const char *end = strchrnul(item, '\n');
        if (!*end || !end[1] || end[1] == '\n')
            return item;
    }
    return NULL;
}

bool tc_steps_add_squashed(GPtrArray *steps, const TcConventions *conventions, const char *text)
{
    const char *item = next_squash_item(text, text);
    if (item != text || !next_squash_item(text, text + 1))
        return false;
    while (item && steps->len < TC_MAX_BRANCH_COMMITS) {
        const char *end = strchrnul(item, '\n');
        const char *next = next_squash_item(text, end);
        g_autofree char *subject = g_strndup(item + 2, end - item - 2);
        g_autofree char *body = next ? g_strndup(end, next - end) : g_strdup(end);
        tc_steps_add(steps, conventions, subject, body, NULL);
        item = next;
    }
    return true;
}

static bool may_be_in_diff(const TcCommit *commit, const char *name)
{
    for (guint i = 0; i < commit->files->len; i++) {
        const TcFileChange *change = commit->files->pdata[i];
        if (change->patch_cut || strstr(change->path, name) ||
            (change->patch && strcasestr(change->patch, name)))
            return true;
    }
    return commit->lacks_diff || commit->file_count != (int)commit->files->len;
}

static bool is_named_after(const GPtrArray *steps, guint index, const char *name)
{
    for (guint i = index + 1; i < steps->len; i++)
        if (strstr(((const TcStep *)steps->pdata[i])->subject, name))
            return true;
    return false;
}

/* As `name`, snake_case, camelCase or an --option is, and no plain word. */
static bool is_code_name(const char *text, const char *word, size_t length)
{
    bool is_name =
        word > text && (word[-1] == '`' || (word > text + 1 && strncmp(word - 2, "--", 2) == 0));
    for (size_t i = 1; i < length; i++)
        is_name |= word[i] == '_' || (g_ascii_isupper(word[i]) && g_ascii_islower(*word));
    return is_name && length > 2;
}

bool tc_steps_take_back(const GPtrArray *steps, guint index, const TcCommit *commit,
                        const char *text)
{
    int names = 0;
    for (const char *word = text; *word && names < MAX_NAMES;) {
        size_t length = 0;
        while (tc_is_word_byte(word[length]))
            length++;
        if (is_code_name(text, word, length)) {
            g_autofree char *name = g_strndup(word, length);
            names++;
            if (is_named_after(steps, index, name) && !may_be_in_diff(commit, name))
                return true;
        }
        word += MAX(length, 1);
    }
    return false;
}

bool tc_is_work_step(const TcConventions *conventions, const char *subject)
{
    return tc_text_count_words(subject) < MIN_STEP_WORDS ||
           tc_phrases_at(conventions->phrases[TC_PHRASES_WORK_STEPS], subject).label;
}
