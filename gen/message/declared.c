#include "message/declared.h"
#include "base/pattern.h"
#include "base/text.h"
#include "message/subject.h"

#define SQUASH_TITLE "Squashed commit of the following:"
enum { MAX_NOTE_BYTES = 20000, MAX_NOTES = 100, MAX_STEPS = 2000 };

/* The title, or one of the commits that are merged, squashed or listed. */
typedef struct {
    char *line;
    TcHeader header;
    GPtrArray *notes;
    bool stands_alone; /* a paragraph of its own: how release-please is told of a second change */
} Step;

typedef struct {
    const TcConventions *conventions;
    TcDeclared *declared;
    GPtrArray *steps; /* the title's first */
    Step *current;    /* whose text is being read */
    GString *note;    /* the breaking note that is being read, or NULL */
    bool note_is_headed;
    size_t note_level; /* of its heading, which a heading as high ends */
    bool quotes_notes; /* a release's own commit, whose headings repeat what other commits said */
    bool in_wrapper;   /* the message is a merge's, which may list subjects indented */
} Reader;

static void free_step(void *data)
{
    Step *step = data;
    g_free(step->line);
    g_ptr_array_unref(step->notes);
    g_free(step);
}

static char *first_line(const char *text)
{
    text += strspn(text, " \t\n");
    return g_strchomp(g_strndup(text, strcspn(text, "\n")));
}

/* A step that a later one takes back never shipped. */
static bool takes_back(Reader *reader, const char *line)
{
    for (guint i = reader->steps->len; g_str_has_prefix(line, "Revert \"") && i-- > 1;) {
        Step *step = reader->steps->pdata[i];
        const char *quoted = line + strlen("Revert \"");
        if (g_str_has_prefix(quoted, step->line) && quoted[strlen(step->line)] == '"') {
            step->header = (TcHeader){0};
            g_ptr_array_set_size(step->notes, 0);
            return true;
        }
    }
    return false;
}

static void start_step(Reader *reader, const char *line)
{
    Step *step = g_new0(Step, 1);
    step->line = first_line(line);
    step->notes = g_ptr_array_new_with_free_func(g_free);
    if (!takes_back(reader, step->line))
        step->header = tc_header_read(reader->conventions->types, step->line);
    g_ptr_array_add(reader->steps, step);
    reader->current = step;
}

/* A form's answer that there is no break. "No longer reads X" is not one. */
static bool denies(const char *note)
{
    static GRegex *slot;
    return tc_pattern_matches(
        tc_pattern_once(&slot,
                        "\\A[-*_( ]*(?:(?:none|n/?a|no|nothing|false|not applicable)[*_ ]*"
                        "(?:$|[.,;!)-]+(?!\\S)|\\(|—|expected|intended)|"
                        "(?:there (?:are|is) )?no breaking|(?![^#]*\\[x\\] *yes)\\[[ x]\\]|\\z)",
                        G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_MULTILINE),
        note);
}

static void end_note(Reader *reader)
{
    if (!reader->note)
        return;
    g_autofree char *note = g_strstrip(g_string_free(g_steal_pointer(&reader->note), false));
    if (*note ? denies(note) : reader->note_is_headed)
        return;
    reader->current->header.breaks = true;
    if (*note)
        g_ptr_array_add(reader->current->notes, tc_text_shorten(note, MAX_NOTE_BYTES));
}

/* The footer in capitals counts at the start of any line, and in other forms only where prose could
 * not have wrapped on to it. */
static bool start_note(Reader *reader, const char *line, bool opens_paragraph)
{
    static GRegex *footer_slot, *box_slot;
    if (!strcasestr(line, "breaking"))
        return false;
    const GRegex *ticked = tc_pattern_once(&box_slot, "^\\s*[-*] \\[x\\] \\W*breaking change",
                                           G_REGEX_RAW | G_REGEX_CASELESS);
    reader->current->header.breaks |= tc_pattern_matches(ticked, line);
    g_autoptr(GMatchInfo) match = NULL;
    const GRegex *footer =
        tc_pattern_once(&footer_slot,
                        "^\\s*(?:(#+) \\W*|[-*+] )?(?:(?:[\\x80-\\xff]+|:\\w+:) *)?\\**"
                        "((?i)breaking(?:[ _-]changes?)?)(?:\\([^)]*\\))?\\**"
                        "(:\\**\\s*|\\s*$|(?<=CHANGE) +(?:- |– |— )?)(.*)",
                        G_REGEX_RAW);
    if (!g_regex_match(footer, line, 0, &match))
        return false;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    size_t level = strlen(parts[1]);
    bool is_footer = g_str_has_prefix(parts[2], "BREAKING");
    bool may_be_prose = *parts[3] == ' ' || (!is_footer && !strchr(parts[2], '-'));
    if (level > 0 ? reader->quotes_notes : may_be_prose && !opens_paragraph)
        return false;
    end_note(reader);
    reader->note = g_string_new(parts[4]);
    reader->note_is_headed = level > 0 || !is_footer;
    reader->note_level = level > 0 ? level : 2;
    g_string_append_c(reader->note, '\n');
    return true;
}

static void declare_by_trailer(Reader *reader, const char *word)
{
    TcKind kind = tc_types_kind(reader->conventions->types, word);
    reader->current->header.breaks |= kind == TC_KIND_BREAKING;
    if (kind != TC_KIND_BREAKING && kind != TC_KIND_NONE)
        reader->current->header.kind = kind;
}

static bool read_trailer(Reader *reader, const char *line)
{
    static GRegex *slot;
    g_autoptr(GMatchInfo) match = NULL;
    const GRegex *trailer = tc_pattern_once(
        &slot,
        "^(?:(\\w+-(?:[\\w-]+-)?(?:by|as|id|on|to|of|url|request)|changelog(?:-\\w+)?|"
        "\\+?sem-?ver|refs?): *(.*)|"
        "(?:closes|fixes|resolves|refs?):? +(?:\\S*#\\d|http)|\\(cherry picked|"
        "see merge request |pull request resolved:|-{9}$)",
        G_REGEX_RAW | G_REGEX_CASELESS);
    if (!g_regex_match(trailer, line, 0, &match))
        return false;
    end_note(reader);
    g_autofree char *key = g_match_info_fetch(match, 1);
    g_autofree char *value = g_match_info_fetch(match, 2);
    if (tc_text_is_empty(key))
        return true;
    g_strchomp(value);
    if (g_ascii_strcasecmp(key, "release-as") == 0) {
        g_free(reader->declared->version);
        reader->declared->version = g_steal_pointer(&value);
    } else if (g_ascii_strcasecmp(key, "changelog") == 0) {
        declare_by_trailer(reader, value);
        if (reader->current == reader->steps->pdata[0])
            reader->declared->unlisted = tc_types_unlists(reader->conventions->types, value);
    } else if (strcasestr(key, "changelog-") == key) {
        declare_by_trailer(reader, strchr(key, '-') + 1);
    } else if (strcasestr(key, "semver") || strcasestr(key, "sem-ver")) {
        declare_by_trailer(reader, value);
    }
    return true;
}

/* What follows a list's bullet or number, and a commit's hash; NULL if `line` is no item. */
static const char *item_of(const Reader *reader, const char *line)
{
    static GRegex *slot;
    const GRegex *marker = tc_pattern_once(
        &slot, "^ {0,3}(?:[-*+]|•|\\d{1,3}[.)]) +(?:(?=[a-f]*\\d)[0-9a-f]{7,64}:? +)?",
        G_REGEX_RAW);
    g_autofree char *mark = g_ascii_isalpha(*line) ? NULL : tc_pattern_capture(marker, line, 0);
    if (mark)
        return line + strlen(mark);
    return reader->in_wrapper && g_str_has_prefix(line, "  ") ? line + strspn(line, " ") : NULL;
}

/* Prose has "Fix: ..." and "test: ..." too, so a step needs a bullet, or a type of weight in small
 * letters. Within a note, only a bullet after an empty line is one. */
static bool read_listed_step(Reader *reader, const char *line, bool opens_paragraph)
{
    const char *item = item_of(reader, line);
    bool is_listed = item != NULL;
    const char *text = is_listed ? item : line;
    if (g_str_has_prefix(text, "[ ]")) /* a form's choice that was not made */
        return false;
    TcHeader header = tc_header_read(reader->conventions->types, text);
    bool is_squashed = *line == '*' && opens_paragraph;
    if (is_squashed && g_str_has_prefix(text, "Revert \""))
        header.kind = TC_KIND_REVERT;
    else if (header.by_gitmoji ? *line != '*' && !(reader->in_wrapper && *line == ' ')
                               : g_ascii_isupper(*text) && !header.breaks && !is_squashed)
        return false;
    const char *colon = strstr(text, ": ");
    bool names_an_issue =
        colon && (strchr("#0123456789", colon[2]) || g_str_has_prefix(colon, ": http"));
    Step *last = reader->current;
    bool may_stand_alone = (opens_paragraph || last->stands_alone) && !names_an_issue;
    if (tc_header_weight(header) < (is_listed ? 1 : 2) || (!is_listed && !may_stand_alone) ||
        (reader->note && !opens_paragraph) || reader->steps->len >= MAX_STEPS)
        return false;
    end_note(reader);
    start_step(reader, text);
    reader->current->stands_alone = !is_listed;
    return true;
}

typedef enum { IN_PROSE, IN_CODE, IN_MARKUP } Place;

typedef struct {
    const char *closer; /* of the open block, or NULL */
    unsigned unclosed;  /* a bit for each kind of block that nothing further on closes */
} Blocks;

/* Where `line` stands, which `rest` follows. Only prose declares anything. */
static Place place_of(const char *line, const char *rest, Blocks *blocks)
{
    static const char *const pairs[][2] = {
        {"```", "```"}, {"~~~", "~~~"}, {"<!--", "-->"}, {"<details", "</details>"}};
    line += strspn(line, " ");
    for (size_t i = 0; i < G_N_ELEMENTS(pairs) && !blocks->closer; i++) {
        if (!g_str_has_prefix(line, pairs[i][0]) || blocks->unclosed & 1U << i)
            continue;
        line += strlen(pairs[i][0]);
        if (strstr(line, pairs[i][1]) || strstr(rest, pairs[i][1]))
            blocks->closer = pairs[i][1];
        else
            blocks->unclosed |= 1U << i;
    }
    const char *closer = blocks->closer;
    if (closer && strstr(line, closer))
        blocks->closer = NULL;
    return !closer ? IN_PROSE : strchr("`~", *closer) ? IN_CODE : IN_MARKUP;
}

/* release-please's marks around further messages. */
static bool is_frame(const char *line)
{
    return g_str_has_suffix(line, "_COMMIT_OVERRIDE") || g_str_has_suffix(line, "_NESTED_COMMIT");
}

static void read_body(Reader *reader, const char *body)
{
    Blocks blocks = {0};
    bool opens_paragraph = true;
    for (const char *at = body, *end = NULL; *at; at = end + (*end == '\n')) {
        end = strchrnul(at, '\n');
        g_autofree char *line = g_strchomp(g_strndup(at, end - at));
        Place place = place_of(line, end, &blocks);
        if (place == IN_MARKUP)
            continue;
        bool is_taken = place == IN_PROSE && *line &&
                        (start_note(reader, line, opens_paragraph) || read_trailer(reader, line) ||
                         read_listed_step(reader, line, opens_paragraph));
        size_t level = strspn(line, "#");
        bool is_heading = level > 0 && level <= reader->note_level && line[level] == ' ';
        if (!is_taken && place == IN_PROSE &&
            (is_frame(line) || (reader->note_is_headed && is_heading)))
            end_note(reader);
        if (!is_taken && reader->note)
            g_string_append_printf(reader->note, "%s\n", line);
        tc_advisories_find(line, reader->declared->advisories);
        opens_paragraph = !*line || is_frame(line);
    }
    end_note(reader);
}

/* The messages in one that `git merge --squash` wrote, oldest first; NULL for any other. */
static GPtrArray *unsquash(const char *message)
{
    const char *at = strstr(message, SQUASH_TITLE "\n");
    if (!at || (at > message && at[-1] != '\n'))
        return NULL;
    GPtrArray *messages = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) commits = g_strsplit(at, "\ncommit ", MAX_STEPS);
    for (guint i = g_strv_length(commits); i-- > 1;) {
        const char *text = strstr(commits[i], "\n\n");
        g_autoptr(GString) plain = g_string_new(text);
        g_string_replace(plain, "\n    ", "\n", 0);
        g_ptr_array_add(messages, g_strdup(g_strstrip(plain->str)));
    }
    return messages;
}

int tc_weightiest_subject(const TcConventions *conventions, const GPtrArray *subjects)
{
    int best = -1;
    int most = 0;
    for (guint i = 0; i < subjects->len; i++) {
        int weight = tc_header_weight(tc_header_read(conventions->types, subjects->pdata[i]));
        best = weight > MAX(most, 1) ? (int)i : best;
        most = MAX(most, weight);
    }
    return best;
}

char *tc_squash_lead(const TcConventions *conventions, const char *message)
{
    g_autoptr(GPtrArray) messages =
        g_str_has_prefix(message, SQUASH_TITLE) ? unsquash(message) : NULL;
    if (!messages || messages->len == 0)
        return NULL;
    int lead = tc_weightiest_subject(conventions, messages);
    return g_strdup(messages->pdata[MAX(lead, 0)]);
}

/* A footer whose empty line was lost stands in the title. */
static void read_title_footers(Reader *reader)
{
    const char *line = reader->current->line;
    const char *footer = strstr(line, " BREAKING CHANGE: ");
    start_note(reader, footer ? footer : line, true);
    end_note(reader);
    const char *trailer = strstr(line, "+semver:");
    if (trailer)
        read_trailer(reader, trailer);
}

/* Reads one message as a step and the steps that it lists. Returns whether it has a title. */
static bool read_message(Reader *reader, const char *message, bool title_only)
{
    message += strspn(message, " \t\n");
    g_autofree char *line = first_line(message);
    const char *body = strchrnul(message, '\n');
    g_autoptr(GMatchInfo) wrapper =
        tc_conventions_match(reader->conventions, TC_PATTERNS_TITLED_MERGE, line, NULL);
    g_autofree char *title = wrapper ? tc_match_group(wrapper, "title") : NULL;
    body += strspn(body, "\n");
    if (wrapper && !title && *body && !strchr("*#", *body) && !g_str_has_prefix(body, "BREAKING")) {
        title = first_line(body);
        body = strchrnul(body, '\n');
    }
    reader->in_wrapper =
        wrapper || tc_conventions_matches(reader->conventions, TC_PATTERNS_UNTITLED_MERGE, line);
    bool has_title = title || !(reader->in_wrapper || g_str_equal(line, SQUASH_TITLE));

    start_step(reader, title ? title : line);
    tc_advisories_find(line, reader->declared->advisories);
    if (title)
        tc_advisories_find(title, reader->declared->advisories);
    if (title_only)
        return has_title;
    read_title_footers(reader);
    reader->quotes_notes = reader->current->header.kind == TC_KIND_CHORE && strchr(body, '#') &&
                           tc_conventions_matches(reader->conventions, TC_PATTERNS_HOUSEKEEPING,
                                                  reader->current->line);
    g_autoptr(GPtrArray) squashed = unsquash(message);
    g_autofree char *own =
        squashed ? g_strndup(body, MAX(strstr(message, SQUASH_TITLE) - body, 0)) : NULL;
    read_body(reader, own ? own : body);
    for (guint i = 0; squashed && i < squashed->len && reader->steps->len < MAX_STEPS; i++)
        if (!strstr(squashed->pdata[i], SQUASH_TITLE))
            read_message(reader, squashed->pdata[i], false);
    return has_title;
}

static char *title_of(const Reader *reader, const Step *step)
{
    g_autoptr(TcSubject) subject = tc_subject_parse(reader->conventions, step->line, NULL);
    return subject->scope ? g_strconcat(subject->scope, ": ", subject->text, NULL)
                          : g_strdup(subject->text);
}

static void add_note(TcDeclared *declared, const char *note)
{
    if (declared->notes->len < MAX_NOTES && !tc_strings_contain(declared->notes, note))
        g_ptr_array_add(declared->notes, g_strdup(note));
}

static const Step *weightiest(const GPtrArray *steps)
{
    const Step *lead = steps->pdata[0];
    for (guint i = 1; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        if (tc_header_weight(step->header) > tc_header_weight(lead->header))
            lead = step;
    }
    return lead;
}

/* Whether the title repeats `step` under another type, and so is its author's last word on it. */
static bool is_retyped(const Reader *reader, const Step *step)
{
    const Step *first = reader->steps->pdata[0];
    g_autoptr(TcSubject) title = tc_subject_parse(reader->conventions, first->line, NULL);
    g_autoptr(TcSubject) own = tc_subject_parse(reader->conventions, step->line, NULL);
    return g_ascii_strcasecmp(title->text, own->text) == 0;
}

/* One step's "docs:" says nothing of the steps that declare no type. */
static bool speaks_for_all(const Step *lead, const GPtrArray *steps)
{
    for (guint i = 1; lead != steps->pdata[0] && i < steps->len; i++)
        if (((const Step *)steps->pdata[i])->header.kind == TC_KIND_NONE)
            return tc_header_weight(lead->header) > 1;
    return true;
}

/* A title speaks for the steps that weigh no more than it does, such as the fixes to a feature. */
static void sum_up(const Reader *reader, bool has_title)
{
    TcDeclared *declared = reader->declared;
    const Step *first = reader->steps->pdata[0];
    const Step *lead = first->header.kind != TC_KIND_NONE ? first : weightiest(reader->steps);
    declared->kind = speaks_for_all(lead, reader->steps) ? lead->header.kind : TC_KIND_NONE;
    declared->entry = !has_title && lead != first ? title_of(reader, lead) : NULL;
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (reader->steps->len > 1)
        g_hash_table_add(told, title_of(reader, has_title ? first : lead));

    for (guint i = 0; i < reader->steps->len; i++) {
        const Step *step = reader->steps->pdata[i];
        int weight = tc_header_weight(step->header);
        bool outweighs = weight > tc_header_weight((TcHeader){.kind = declared->kind}) &&
                         !is_retyped(reader, step);
        bool is_news =
            step->header.breaks || (weight > 1 && (outweighs || !has_title || step->stands_alone));
        g_autofree char *title = i > 0 && is_news ? title_of(reader, step) : NULL;
        if (title && g_hash_table_add(told, g_strdup(title))) {
            if (step->header.breaks)
                add_note(declared, title);
            else
                tc_declared_add_step(declared, step->header.kind, title);
        }
        declared->breaks |= step->header.breaks;
        for (guint j = 0; j < step->notes->len; j++)
            add_note(declared, step->notes->pdata[j]);
    }
}

TcDeclared *tc_declared_read(const TcConventions *conventions, const char *message,
                             const GPtrArray *branch, bool by_dependency_bot)
{
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(free_step);
    Reader reader = {conventions, tc_declared_new(), .steps = steps};
    bool has_title = read_message(&reader, message, by_dependency_bot);
    for (guint i = 0; branch && i < branch->len; i++)
        read_message(&reader, branch->pdata[i], by_dependency_bot);
    sum_up(&reader, has_title);
    return reader.declared;
}
