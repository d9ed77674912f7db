#include "triage/suspects.h"
#include "base/notice.h"
#include <math.h>
#include <string.h>

enum { MAX_SUSPECTS = 3, MAX_NAMES = 64, MIN_NAME_BYTES = 3, MAX_NAME_BYTES = 200 };

/* A name that more than this share of a long range touched tells its commits nothing apart. */
#define COMMON_SHARE 0.2
#define LONG_RANGE 25

typedef struct {
    const TcVersion *good, *bad; /* NULL if the report names none */
} Range;

/* A file or symbol of the report. */
typedef struct {
    char *text;
    bool is_file;
    double weight;
    guint commits;
} Name;

typedef struct {
    const TcEntry *entry;
    guint64 touched, titled; /* a bit for each Name */
    double score;
} Commit;

static Range read_range(const TcFindings *findings)
{
    Range range = {0};
    const GArray *versions = findings->versions;
    for (guint i = 0; i < versions->len; i++) {
        const TcVersionMention *mention = &g_array_index(versions, TcVersionMention, i);
        if (mention->role == TC_VERSION_GOOD &&
            (!range.good || tc_version_compare(mention->version, range.good) > 0)) {
            range.good = mention->version;
        }
    }
    for (guint i = 0; i < versions->len; i++) {
        const TcVersionMention *mention = &g_array_index(versions, TcVersionMention, i);
        if (mention->role != TC_VERSION_GOOD &&
            (!range.good || tc_version_compare(mention->version, range.good) > 0) &&
            (!range.bad || tc_version_compare(mention->version, range.bad) < 0)) {
            range.bad = mention->version;
        }
    }
    return range;
}

static bool is_within(const Range *range, const TcVersion *release)
{
    /* With no good version, the bad release itself is the only place to look. */
    if (!range->good)
        return range->bad && tc_version_compare(release, range->bad) == 0;
    return tc_version_compare(release, range->good) > 0 &&
           (!range->bad || tc_version_compare(release, range->bad) <= 0);
}

/* The commits of the releases in the range and, if the range reaches past the last release, those
 * since. Newest first. */
static GArray *commits_in(TcCatalog *catalog, const Range *range)
{
    g_autoptr(GHashTable) within = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) released = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) releases = tc_catalog_list(catalog, TC_PAGE_RELEASE);
    bool reaches_trunk = range->good || range->bad;
    for (guint i = 0; i < releases->len; i++) {
        const TcEntry *release = releases->pdata[i];
        g_autoptr(TcVersion) version = tc_version_parse(release->tag ? release->tag : release->key);
        if (!version)
            continue;
        if (range->bad && !version->pre_release && tc_version_compare(version, range->bad) >= 0)
            reaches_trunk = false;
        for (const char *const *sha = release->commits; *sha; sha++)
            g_hash_table_add(is_within(range, version) ? within : released, (char *)*sha);
    }
    GArray *commits = g_array_new(FALSE, FALSE, sizeof(Commit));
    g_autoptr(GPtrArray) all = tc_catalog_list(catalog, TC_PAGE_COMMIT);
    for (guint i = all->len; i-- > 0;) {
        Commit commit = {.entry = all->pdata[i]};
        reaches_trunk &= !g_hash_table_contains(released, commit.entry->key);
        if (tc_entry_is_listed(commit.entry) &&
            (reaches_trunk || g_hash_table_contains(within, commit.entry->key)))
            g_array_append_val(commits, commit);
    }
    return commits;
}

static bool is_name_char(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

static void add_name(GArray *names, const char *start, const char *end, bool is_file, double weight)
{
    if (end - start < MIN_NAME_BYTES || end - start > MAX_NAME_BYTES || names->len == MAX_NAMES)
        return;
    Name name = {g_strndup(start, (size_t)(end - start)), is_file, weight, 0};
    for (guint i = 0; i < names->len; i++) {
        if (g_str_equal(g_array_index(names, Name, i).text, name.text)) {
            g_free(name.text);
            return;
        }
    }
    g_array_append_val(names, name);
}

/* snake_case or CamelCase, which no ordinary word is. */
static bool looks_like_symbol(const char *start, const char *end)
{
    for (const char *at = start + 1; at + 1 < end; at++)
        if (*at == '_' || (g_ascii_isupper(*at) && g_ascii_islower(at[-1])))
            return true;
    return false;
}

/* `start` to `end` is a run such as "lib/url.c", "torch.linalg.svd" or "parse_header". */
static void read_run(GArray *names, const TcLine *line, const char *start, const char *end)
{
    static const double weights[TC_PART_HEADING] = {3, 2, 1.5, 1, 2, 1.5};
    const char *last = end;
    while (last > start && is_name_char(last[-1]))
        last--;
    if (!g_ascii_isalpha(*last) && *last != '_')
        return;
    bool dotted = last > start && last[-1] == '.';
    bool quoted = start > line->start && start[-1] == '`';
    if (dotted && end - last <= 4)
        add_name(names, start, end, true, weights[line->part]);
    if (looks_like_symbol(last, end) || (line->part <= TC_PART_PROSE && (dotted || quoted)))
        add_name(names, last, end, false, weights[line->part]);
}

static void read_line(GArray *names, const TcLine *line)
{
    for (const char *at = line->start; at < line->end; at++) {
        const char *start = at;
        while (at < line->end && (is_name_char(*at) || strchr("./\\-", *at)))
            at++;
        const char *end = at;
        while (end > start && !is_name_char(end[-1]))
            end--;
        if (end > start)
            read_run(names, line, start, end);
        if (at == line->end)
            break;
    }
}

static void name_clear(void *name)
{
    g_free(((Name *)name)->text);
}

static GArray *read_names(const TcFindings *findings)
{
    static const TcIssuePart order[] = {TC_PART_TITLE, TC_PART_OPENING, TC_PART_ERROR,
                                        TC_PART_PROSE, TC_PART_TRACE,   TC_PART_CODE};
    GArray *names = g_array_new(FALSE, FALSE, sizeof(Name));
    g_array_set_clear_func(names, name_clear);
    for (size_t part = 0; part < G_N_ELEMENTS(order); part++) {
        /* From the end, where a traceback is nearest to the fault. */
        for (guint i = findings->lines->len; i-- > 0;)
            if (g_array_index(findings->lines, TcLine, i).part == order[part])
                read_line(names, &g_array_index(findings->lines, TcLine, i));
    }
    for (guint i = 0; i < names->len; i++)
        g_strdelimit(g_array_index(names, Name, i).text, "\\", '/');
    return names;
}

/* An installed file's path ends in the repository's, and a bare name is the end of one. */
static bool is_same_file(const char *a, const char *b)
{
    const char *longer = strlen(a) > strlen(b) ? a : b, *shorter = longer == a ? b : a;
    const char *tail = longer + strlen(longer) - strlen(shorter);
    return g_str_equal(tail, shorter) && (tail == longer || tail[-1] == '/');
}

/* As a whole word, or as a part of a snake_case one. */
static bool mentions(const char *text, const char *symbol)
{
    size_t length = strlen(symbol);
    for (const char *at = text; (at = strstr(at, symbol)); at += length)
        if ((at == text || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[length]))
            return true;
    return false;
}

/* Those of the front matter, which has the first few, and those of the table of changes. */
static GPtrArray *paths_of(const TcPage *page)
{
    GPtrArray *paths = tc_json_strings(page->front, "paths");
    const char *table = strstr(page->body, "```diffstat\n");
    for (const char *line = table ? strchr(table, '\n') + 1 : ""; *line == '+';) {
        const char *end = line + strcspn(line, "\n");
        const char *space = memrchr(line, ' ', (size_t)(end - line));
        if (space)
            g_ptr_array_add(paths, g_strndup(space + 1, (size_t)(end - space - 1)));
        line = end + (*end != '\0');
    }
    return paths;
}

static void compare_with_page(Commit *commit, const TcPage *page, GArray *names)
{
    g_autoptr(GPtrArray) paths = paths_of(page);
    for (guint i = 0; i < names->len; i++) {
        Name *name = &g_array_index(names, Name, i);
        bool titled = !name->is_file && mentions(commit->entry->title, name->text);
        bool touched = titled || (!name->is_file && mentions(page->body, name->text));
        for (guint j = 0; name->is_file && !touched && j < paths->len; j++)
            touched = is_same_file(name->text, paths->pdata[j]);
        guint64 bit = G_GUINT64_CONSTANT(1) << i;
        commit->touched |= touched ? bit : 0;
        commit->titled |= titled ? bit : 0;
        name->commits += touched;
    }
}

/* Rare names count most. Documentation and tests do not break a program. */
static void score(Commit *commit, const GArray *names, guint range_length)
{
    for (guint i = 0; i < names->len; i++) {
        const Name *name = &g_array_index(names, Name, i);
        if (range_length >= LONG_RANGE && name->commits > range_length * COMMON_SHARE)
            commit->touched &= ~((guint64)1 << i);
        if (commit->touched >> i & 1)
            commit->score += name->weight * (name->is_file || commit->titled >> i & 1 ? 2 : 1) *
                             log(1 + (double)range_length / name->commits);
    }
    if (commit->entry->kind == TC_KIND_DOCS || commit->entry->kind == TC_KIND_TEST)
        commit->score /= 4;
}

static int compare_commits(gconstpointer a, gconstpointer b)
{
    double first = ((const Commit *)a)->score, second = ((const Commit *)b)->score;
    return (first < second) - (first > second);
}

static TcSuspect *suspect_new(const Commit *commit, const GArray *names)
{
    TcSuspect *suspect = g_new(TcSuspect, 1);
    *suspect = (TcSuspect){g_strdup(commit->entry->key), g_strdup(commit->entry->title),
                           g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < names->len; i++)
        if (commit->touched >> i & 1)
            g_ptr_array_add(suspect->shared, g_strdup(g_array_index(names, Name, i).text));
    return suspect;
}

GPtrArray *tc_suspects_find(TcCatalog *catalog, const TcFindings *findings)
{
    Range range = read_range(findings);
    g_autoptr(GArray) commits = commits_in(catalog, &range);
    if (!commits->len)
        return NULL;
    g_autoptr(GArray) names = read_names(findings);
    for (guint i = 0; names->len && i < commits->len; i++) {
        Commit *commit = &g_array_index(commits, Commit, i);
        g_autoptr(GError) error = NULL;
        g_autoptr(TcPage) page = tc_catalog_read(catalog, commit->entry, &error);
        if (page)
            compare_with_page(commit, page, names);
        else
            tc_warn("%s", error->message);
    }
    for (guint i = 0; i < commits->len; i++)
        score(&g_array_index(commits, Commit, i), names, commits->len);
    g_array_sort(commits, compare_commits);
    GPtrArray *suspects = g_ptr_array_new_with_free_func((GDestroyNotify)tc_suspect_free);
    for (guint i = 0; i < MIN(commits->len, MAX_SUSPECTS); i++)
        if (g_array_index(commits, Commit, i).touched)
            g_ptr_array_add(suspects, suspect_new(&g_array_index(commits, Commit, i), names));
    return suspects;
}
