#include "code/builder.h"
#include "code/lexer.h"
#include "code/numbers.h"
#include "code/spelling.h"

/* Longer heads are tables, and their values are kept apart. */
#define MAX_HEAD_BYTES 2000

/* Something that is still open where the next mark begins. */
typedef struct {
    TcMark mark;
    TcDefinition *definition; /* NULL where whatever is inside is local */
    TcDefinition **last_member, **last_parameter;
    unsigned section; /* the traits that its members have from here on */
} Frame;

/* The comments and attributes that stand above the next definition. */
typedef struct {
    TcSpan span, doc, attribute;
    unsigned traits;
    TcDefinition *bases;
} Lead;

typedef struct {
    TcOutline *outline;
    const char *text;
    char *code;  /* the text without its comments */
    char *types; /* and without the names that declarations give */
    bool with_docs;
    GArray *frames;
    Lead lead;
    GArray *errors; /* TcSpan: the whole lines of each, joined and in order */
    guint next_error;
    const GArray *notes;
    guint next_note;
    GArray *line_starts;
    GHashTable *numbers;          /* a name -> its TcDefinition */
    TcDefinition iota;            /* the place of the constant at hand in its group */
    const TcDefinition *previous; /* in that group */
    guint group;
} Builder;

static const char *keep(Builder *builder, char *text)
{
    g_autofree char *owned = text;
    return owned ? g_string_chunk_insert_const(builder->outline->text, owned) : NULL;
}

static const char *spell(Builder *builder, const char *text, TcSpan span)
{
    return span.end > span.start ? keep(builder, tc_spell(text + span.start, span.end - span.start))
                                 : NULL;
}

static const char *spell_name(Builder *builder, TcSpan span)
{
    if (span.end >= span.start + 2 && strchr("'\"`", builder->text[span.start]))
        span = (TcSpan){span.start + 1, span.end - 1};
    /* Rust's `r#match` is the name `match`. */
    span.start +=
        span.end > span.start + 2 && g_str_has_prefix(builder->text + span.start, "r#") ? 2 : 0;
    return spell(builder, builder->code, span);
}

static guint line_at(const Builder *builder, guint offset)
{
    guint low = 0;
    for (guint high = builder->line_starts->len; low < high;) {
        guint middle = (low + high) / 2;
        if (g_array_index(builder->line_starts, guint, middle) <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static guint line_start(const Builder *builder, guint offset)
{
    return g_array_index(builder->line_starts, guint, line_at(builder, offset) - 1);
}

static Frame *frame_at(const Builder *builder, guint outward)
{
    guint count = builder->frames->len;
    return &g_array_index(builder->frames, Frame, count - 1 - MIN(outward, count - 1));
}

static void open_frame(Builder *builder, const TcMark *mark, TcDefinition *definition)
{
    Frame frame = {*mark, definition, definition ? &definition->members : NULL,
                   definition ? &definition->parameters : NULL, 0};
    g_array_append_val(builder->frames, frame);
}

static TcDefinition *new_definition(Builder *builder, TcWhat what, const char *name)
{
    TcDefinition *definition = g_new0(TcDefinition, 1);
    definition->what = what;
    definition->name = name ? name : "";
    g_ptr_array_add(builder->outline->all, definition);
    return definition;
}

static void append(TcDefinition ***last, TcDefinition *definition)
{
    **last = definition;
    *last = &definition->next;
}

/* Whether the lead reaches `start`: nothing but one line end and words such as `export` is between.
 */
static bool lead_reaches(const Builder *builder, guint start)
{
    guint end = builder->lead.span.end;
    if (end == 0 || end > start)
        return false;
    const char *gap = builder->text + end + strspn(builder->text + end, " \t");
    gap += *gap == '\n';
    return strcspn(gap, "\n;{},") >= (size_t)MAX(builder->text + start - gap, 0);
}

static void add_to_lead(Builder *builder, const TcMark *mark)
{
    Lead *lead = &builder->lead;
    TcSpan span = mark->span;
    while (span.end > span.start && builder->text[span.end - 1] == '\n')
        span.end--;
    if (span.start >= lead->span.end && !lead_reaches(builder, span.start)) {
        guint start = line_start(builder, span.start);
        bool trails = start + strspn(builder->code + start, " \t") < span.start;
        if (trails && mark->role == TC_MARKED_COMMENT)
            return;
        *lead = (Lead){.span = span};
    }
    lead->span.end = MAX(lead->span.end, span.end);
    lead->traits |= mark->traits;
    if (mark->role == TC_MARKED_ATTRIBUTE)
        lead->attribute = span;
    else if (lead->attribute.end == 0 || lead->doc.end == 0 ||
             lead->doc.start > lead->attribute.start)
        lead->doc = (TcSpan){lead->doc.end ? lead->doc.start : span.start, span.end};
}

static void set_doc(Builder *builder, TcDefinition *definition, TcSpan doc)
{
    if (doc.end == 0)
        return;
    definition->traits |= TC_TRAIT_DOCUMENTED;
    if (builder->with_docs)
        definition->doc =
            keep(builder, tc_spell_doc(builder->text + doc.start, doc.end - doc.start));
}

static bool has_error(const Builder *builder, TcSpan span)
{
    for (guint i = builder->next_error; i < builder->errors->len; i++) {
        TcSpan error = g_array_index(builder->errors, TcSpan, i);
        if (error.end > span.start)
            return error.start < span.end;
    }
    return false;
}

static TcSpan head_of(const TcMark *mark)
{
    TcSpan body = mark->parts[TC_PART_BODY];
    return (TcSpan){mark->span.start, body.end ? body.start : mark->span.end};
}

static unsigned traits_of_errors(Builder *builder, const TcMark *mark)
{
    if (builder->errors->len == 0)
        return 0;
    /* The members of a class whose head did not parse may seem to be the file's. */
    bool is_adrift = builder->frames->len == 1 && builder->next_error > 0 &&
                     mark->what != TC_WHAT_MACRO &&
                     builder->outline->language->family != TC_FAMILY_C &&
                     g_ascii_isspace(builder->text[line_start(builder, mark->span.start)]);
    if (!is_adrift && !has_error(builder, mark->span))
        return 0;
    tc_collect_words(builder->outline->unparsed, builder->code + mark->parts[TC_PART_NAME].start,
                     builder->code + mark->parts[TC_PART_NAME].end);
    return is_adrift || has_error(builder, head_of(mark)) ? TC_TRAIT_BROKEN : TC_TRAIT_PARTIAL;
}

static const char *type_of(Builder *builder, const TcMark *mark)
{
    TcSpan type = mark->parts[TC_PART_TYPE];
    TcSpan declarator = mark->parts[TC_PART_DECLARATOR];
    if (builder->outline->language->family != TC_FAMILY_C || type.end == 0) {
        type.start += type.end > type.start && builder->text[type.start] == ':';
        return spell(builder, builder->types, type);
    }
    /* In C, `const` stands on either side of the type, and the declarator has the rest. */
    const char *types = builder->types;
    size_t after = strspn(types + type.end, " \t\n");
    bool is_const = strncmp(types + type.end + after, "const", 5) == 0 ||
                    (type.start > mark->span.start &&
                     memmem(types + mark->span.start, type.start - mark->span.start, "const ", 6));
    g_autofree char *joined = g_strdup_printf(
        "%s%.*s %.*s", is_const ? "const " : "", (int)(type.end - type.start), types + type.start,
        (int)(declarator.end - declarator.start), types + declarator.start);
    return keep(builder, tc_spell(joined, strlen(joined)));
}

static TcDefinition *describe(Builder *builder, const TcMark *mark)
{
    const TcSpan *parts = mark->parts;
    TcDefinition *definition =
        new_definition(builder, mark->what, spell_name(builder, parts[TC_PART_NAME]));
    TcSpan head = head_of(mark);
    head.end = MIN(head.end, head.start + MAX_HEAD_BYTES);
    while (head.end > head.start && (builder->code[head.end] & 0xC0) == 0x80)
        head.end--;
    while (head.end > head.start && strchr(" \t\n;:={,", builder->code[head.end - 1]))
        head.end--;
    definition->traits = mark->traits | traits_of_errors(builder, mark);
    definition->head = spell(builder, builder->code, head);
    /* A typedef names it after its body. */
    if (parts[TC_PART_NAME].start >= mark->span.end)
        definition->head =
            keep(builder, g_strdup_printf("%s %s", tc_what_name(mark->what), definition->name));
    definition->type = type_of(builder, mark);
    definition->value = spell(builder, builder->code, parts[TC_PART_VALUE]);
    definition->generics = spell(builder, builder->code, parts[TC_PART_GENERICS]);
    definition->from = spell_name(builder, parts[TC_PART_FROM]);
    definition->target = spell_name(builder, parts[TC_PART_TARGET]);
    definition->first_line = line_at(builder, mark->span.start);
    definition->last_line = line_at(builder, MAX(mark->span.end, 1) - 1);
    return definition;
}

/* In a group, one without a value follows on from the last: by one more, or in Go by its formula.
 */
static void number(Builder *builder, TcDefinition *definition, const TcMark *mark)
{
    TcSpan group = mark->parts[TC_PART_GROUP];
    if (group.end > 0 && group.end != builder->group) {
        builder->group = group.end;
        builder->previous = NULL;
        builder->iota.number = 0;
    }
    const TcDefinition *previous = group.end > 0 ? builder->previous : NULL;
    bool known = false;
    if (previous && !definition->value && builder->outline->language->family == TC_FAMILY_GO) {
        definition->value = previous->value;
        definition->type = previous->type;
    }
    if (definition->value) {
        known = tc_number_evaluate(definition->value, builder->numbers, &definition->number);
    } else if (group.end > 0 &&
               !tc_definition_is(frame_at(builder, 0)->definition, TC_TRAIT_PARTIAL)) {
        known = !previous || tc_definition_is(previous, TC_TRAIT_NUMBER);
        definition->number = previous ? (gint64)((guint64)previous->number + 1) : 0;
    }
    if (known) {
        definition->traits |= TC_TRAIT_NUMBER;
        g_hash_table_insert(builder->numbers, (char *)definition->name, definition);
    }
    builder->previous = group.end > 0 ? definition : builder->previous;
    builder->iota.number += group.end > 0;
}

/* The frame that a definition belongs to, or NULL if it is local. A type without a name lends its
 * members to what holds it. */
static Frame *home_of(const Builder *builder, TcMark *mark)
{
    bool hoist = mark->traits & TC_TRAIT_HOISTED;
    for (guint outward = 0;; outward++) {
        Frame *frame = frame_at(builder, outward);
        const TcDefinition *holder = frame->definition;
        if (!holder)
            return NULL;
        bool is_function = tc_definition_is_function(holder);
        if (holder == builder->outline->top || (*holder->name && !hoist))
            return !is_function || (mark->traits & holder->traits & TC_TRAIT_TEST) ? frame : NULL;
        if (is_function && (holder->what != TC_WHAT_METHOD || !hoist))
            return NULL;
        mark->traits |=
            is_function && !tc_definition_is(holder, TC_TRAIT_CONSTRUCTOR) ? TC_TRAIT_UNLISTED : 0;
        mark->traits |= holder->what == TC_WHAT_UNION ? TC_TRAIT_OPTIONAL : 0;
        mark->traits |=
            holder->traits & (TC_TRAIT_PUBLIC | TC_TRAIT_PRIVATE) & (is_function ? 0 : ~0U);
        /* In `a = b = c = 1`, each name seems to hold the next. */
        hoist =
            hoist && holder->what >= TC_WHAT_FIELD && tc_definition_is(holder, TC_TRAIT_HOISTED);
    }
}

static TcWhat what_within(const TcDefinition *holder, const TcMark *mark)
{
    if (holder->what == TC_WHAT_MODULE)
        return mark->what;
    if (mark->what == TC_WHAT_FUNCTION)
        return mark->traits & TC_TRAIT_PROPERTY ? TC_WHAT_FIELD : TC_WHAT_METHOD;
    if (mark->what == TC_WHAT_VARIABLE)
        return holder->what == TC_WHAT_ENUM ? TC_WHAT_VARIANT : TC_WHAT_FIELD;
    return mark->what;
}

static void join(Frame *home, TcDefinition *definition)
{
    definition->parent = home->definition;
    definition->traits |= home->section;
    append(&home->last_member, definition);
}

typedef struct {
    Builder *builder;
    Frame *home;
    const TcDefinition *like;
} Importing;

static void add_import(const char *name, const char *from, const char *target, void *data)
{
    const Importing *importing = data;
    Builder *builder = importing->builder;
    TcDefinition *import = new_definition(builder, TC_WHAT_MODULE, NULL);
    *import = *importing->like;
    import->name = keep(builder, g_strdup(name));
    import->from = keep(builder, g_strdup(from));
    import->target = keep(builder, g_strdup(target));
    join(importing->home, import);
}

static TcTraitNote notes_on(Builder *builder, const TcMark *mark)
{
    TcTraitNote all = {0};
    for (guint i = builder->next_note; i < builder->notes->len; i++) {
        TcTraitNote note = g_array_index(builder->notes, TcTraitNote, i);
        if (note.offset >= head_of(mark).end)
            break;
        if (note.offset < mark->span.start)
            builder->next_note = i + 1;
        else
            all = (TcTraitNote){0, all.trait | note.trait, note.prefix ? note.prefix : all.prefix};
    }
    return all;
}

static int compare_notes(gconstpointer one, gconstpointer other)
{
    return (int)((const TcTraitNote *)one)->offset - (int)((const TcTraitNote *)other)->offset;
}

static TcDefinition *add_definition(Builder *builder, TcMark *mark, const Lead *lead)
{
    TcTraitNote note = notes_on(builder, mark);
    mark->traits |= lead->traits | note.trait;
    Frame *home = home_of(builder, mark);
    const TcDefinition *holder = frame_at(builder, 0)->definition;
    TcSpan name = mark->parts[TC_PART_NAME];
    if (!home && holder && tc_definition_is(holder, TC_TRAIT_BROKEN | TC_TRAIT_PARTIAL))
        tc_collect_words(builder->outline->unparsed, builder->code + name.start,
                         builder->code + name.end);
    if (!home)
        return NULL;

    TcDefinition *definition = describe(builder, mark);
    if (note.prefix)
        definition->head = definition->name =
            keep(builder, g_strconcat(note.prefix, definition->name, NULL));
    definition->what = what_within(home->definition, mark);
    definition->bases = lead->bases;
    definition->first_line =
        lead->span.end ? line_at(builder, lead->span.start) : definition->first_line;
    set_doc(builder, definition, lead->doc);
    number(builder, definition, mark);
    if (definition->what == TC_WHAT_METHOD &&
        g_str_equal(definition->name, home->definition->name) &&
        builder->outline->language->family == TC_FAMILY_C)
        definition->traits |= TC_TRAIT_CONSTRUCTOR;
    const char *paths = spell(builder, builder->code, mark->parts[TC_PART_PATHS]);
    if (paths)
        tc_spell_imports(paths, add_import, &(Importing){builder, home, definition});
    else if (*definition->name)
        join(home, definition);
    else
        definition->traits |= home->section;
    return definition;
}

static void add_parameter(Builder *builder, const TcMark *mark, const Lead *lead)
{
    /* In TypeScript, a parameter can be a field too. */
    Frame *frame = frame_at(builder, frame_at(builder, 0)->mark.span.start == mark->span.start);
    if (!frame->definition || !tc_span_holds(frame->mark.parts[TC_PART_PARAMETERS], mark->span))
        return;
    /* Its own comment may say that it is internal. */
    if (lead->traits & TC_TRAIT_UNLISTED &&
        tc_span_holds(frame->mark.parts[TC_PART_PARAMETERS], lead->span))
        return;
    TcDefinition *parameter = describe(builder, mark);
    bool by_keyword = false;
    /* Python's `/` speaks of those before it, and its `*` of those after. */
    for (TcDefinition *earlier = frame->definition->parameters;
         earlier && builder->outline->language->family == TC_FAMILY_PYTHON;
         earlier = earlier->next) {
        earlier->traits |= mark->traits & TC_TRAIT_BY_POSITION;
        by_keyword |= tc_definition_is(earlier, TC_TRAIT_REST);
    }
    parameter->traits |=
        (by_keyword ? TC_TRAIT_BY_KEYWORD : 0) | (parameter->value ? TC_TRAIT_OPTIONAL : 0);
    append(&frame->last_parameter, parameter);
}

static void merge(TcMark *into, const TcMark *from)
{
    into->traits |= from->traits;
    into->what = from->defines ? from->what : into->what;
    for (int i = 0; i < TC_PART_COUNT; i++)
        if (from->parts[i].end > 0)
            into->parts[i] = from->parts[i];
}

/* The marks of one span make a definition for each name that they give: `int a, b`. */
static GArray *merge_marks(const TcMark *marks, guint count)
{
    GArray *merged = g_array_new(false, false, sizeof(TcMark));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    TcMark shared = {.span = marks->span, .role = marks->role};
    for (const TcMark *mark = marks; mark < marks + count; mark++) {
        void *name = GUINT_TO_POINTER(mark->parts[TC_PART_NAME].end);
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, name));
        if (!name) {
            merge(&shared, mark);
            shared.defines |= mark->defines;
        } else if (place > 0) {
            merge(&g_array_index(merged, TcMark, place - 1), mark);
        } else {
            g_array_append_val(merged, *mark);
            g_hash_table_insert(places, name, GUINT_TO_POINTER(merged->len));
        }
    }
    if (merged->len == 0 && shared.defines)
        return g_array_append_val(merged, shared);
    shared.defines = false;
    for (guint i = 0; i < merged->len; i++)
        merge(&g_array_index(merged, TcMark, i), &shared);
    return merged;
}

static void add_definitions(Builder *builder, const TcMark *marks, guint count)
{
    g_autoptr(GArray) merged = merge_marks(marks, count);
    Lead lead = lead_reaches(builder, marks->span.start) ? builder->lead : (Lead){0};
    TcDefinition *first = NULL;
    TcMark *mark = NULL;
    for (guint i = 0; i < merged->len; i++) {
        mark = &g_array_index(merged, TcMark, i);
        if ((mark->traits | lead.traits) & TC_TRAIT_IGNORED)
            return;
        if (mark->role == TC_MARKED_PARAMETER) {
            add_parameter(builder, mark, &lead);
            continue;
        }
        TcDefinition *definition = add_definition(builder, mark, &lead);
        /* `typedef struct tag {...} name` is one type with two names. */
        if (first && definition && tc_definition_is_type(first) && mark->parts[TC_PART_BODY].end) {
            definition->traits |= TC_TRAIT_IMPORT | TC_TRAIT_PUBLIC | TC_TRAIT_UNLISTED;
            definition->target = first->name;
        }
        first = first ? first : definition;
    }
    if (mark)
        open_frame(builder, mark, first);
}

static void add_base(Builder *builder, const TcMark *mark)
{
    TcDefinition *holder = frame_at(builder, 0)->definition;
    bool leads = tc_span_holds(builder->lead.attribute, mark->span);
    if (!leads && (!holder || !tc_definition_is_type(holder)))
        return;
    TcDefinition **bases = leads ? &builder->lead.bases : &holder->bases;
    TcDefinition *base =
        new_definition(builder, TC_WHAT_TYPE, spell(builder, builder->code, mark->span));
    base->traits = mark->traits;
    while (*bases)
        bases = &(*bases)->next;
    *bases = base;
}

static void add_export(Builder *builder, const TcMark *mark)
{
    TcOutline *outline = builder->outline;
    if (!outline->exports)
        outline->exports = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *end = builder->code + mark->span.end;
    for (const char *at = builder->code + mark->span.start; at < end;) {
        const char *after = *at == '"' || *at == '\'' ? tc_skip_string(at) : at + 1;
        if (after > at + 1)
            tc_collect_words(outline->exports, at + 1, after - 1);
        else if (g_ascii_isalpha(*at))
            g_hash_table_add(outline->exports, g_strdup("*"));
        at = after;
    }
}

static void add_mark(Builder *builder, const TcMark *mark)
{
    Frame *frame = frame_at(builder, 0);
    if (mark->role == TC_MARKED_FILE)
        builder->outline->top->traits |= mark->traits;
    else if (mark->role == TC_MARKED_COMMENT || mark->role == TC_MARKED_ATTRIBUTE)
        add_to_lead(builder, mark);
    else if (mark->role == TC_MARKED_SECTION)
        frame->section = mark->traits;
    else if (mark->role == TC_MARKED_LOCAL)
        open_frame(builder, mark, NULL);
    else if (mark->role == TC_MARKED_BASE)
        add_base(builder, mark);
    else if (mark->role == TC_MARKED_EXPORT)
        add_export(builder, mark);
    else if (mark->role == TC_MARKED_HIDDEN)
        tc_collect_words(builder->outline->unparsed, builder->code + mark->span.start,
                         builder->code + mark->span.end);
    else if (mark->role == TC_MARKED_DOC && frame->definition)
        set_doc(builder, frame->definition, mark->span);
}

static void add_error(Builder *builder, TcSpan error)
{
    const char *code = builder->code;
    GArray *errors = builder->errors;
    TcSpan *last = errors->len > 0 ? &g_array_index(errors, TcSpan, errors->len - 1) : NULL;
    if (last && error.end <= last->end)
        return;
    TcSpan lines = {line_start(builder, error.start),
                    strchrnul(code + MAX(error.end, error.start + 1) - 1, '\n') - code};
    lines.start = MAX(lines.start, last ? last->end : 0);
    tc_collect_words(builder->outline->unparsed, code + lines.start, code + lines.end);
    g_array_append_val(errors, lines);
    builder->outline->has_errors = true;
}

/* Sets what needs every mark: `code`, `types` and `errors`. */
static void prepare(Builder *builder, const GString *text, const GArray *marks)
{
    const TcMark *all = (const TcMark *)marks->data;
    for (guint at = 0; at <= text->len; at = strchrnul(text->str + at, '\n') - text->str + 1)
        g_array_append_val(builder->line_starts, at);
    builder->code = g_strdup(text->str);
    for (guint i = 0; i < marks->len; i++)
        if (all[i].role == TC_MARKED_COMMENT)
            tc_blank(builder->code, all[i].span.start, all[i].span.end);
    builder->types = g_strdup(builder->code);
    for (guint i = 0; i < marks->len; i++) {
        TcSpan name = all[i].parts[TC_PART_NAME];
        if (all[i].role == TC_MARKED_PARAMETER || all[i].parts[TC_PART_DECLARATOR].end > 0)
            tc_blank(builder->types, name.start, name.end);
        if (all[i].role == TC_MARKED_ERROR)
            add_error(builder, all[i].span);
    }
}

void tc_outline_build(TcOutline *outline, const GString *text, const GArray *marks, GArray *notes,
                      bool with_docs)
{
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(Frame));
    g_autoptr(GArray) errors = g_array_new(false, false, sizeof(TcSpan));
    g_autoptr(GArray) line_starts = g_array_new(false, false, sizeof(guint));
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    Builder builder = {.outline = outline,
                       .text = text->str,
                       .with_docs = with_docs,
                       .frames = frames,
                       .errors = errors,
                       .notes = notes,
                       .line_starts = line_starts,
                       .numbers = numbers};
    g_hash_table_insert(numbers, "iota", &builder.iota);
    g_array_sort(notes, compare_notes);
    prepare(&builder, text, marks);
    open_frame(&builder, &(TcMark){.span = {0, G_MAXUINT}}, outline->top);

    const TcMark *all = (const TcMark *)marks->data;
    for (guint i = 0, count; i < marks->len; i += count) {
        const TcMark *mark = &all[i];
        while (!tc_span_holds(frame_at(&builder, 0)->mark.span, mark->span))
            g_array_set_size(frames, frames->len - 1);
        while (builder.next_error < errors->len &&
               g_array_index(errors, TcSpan, builder.next_error).end <= mark->span.start)
            builder.next_error++;
        bool defines = mark->role == TC_MARKED_DEFINITION || mark->role == TC_MARKED_PARAMETER;
        for (count = 1; defines && i + count < marks->len && mark[count].role == mark->role &&
                        memcmp(&mark[count].span, &mark->span, sizeof(TcSpan)) == 0;)
            count++;
        if (defines)
            add_definitions(&builder, mark, count);
        else
            add_mark(&builder, mark);
    }
    g_free(builder.code);
    g_free(builder.types);
}
