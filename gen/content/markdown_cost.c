/* cmark-gfm 0.29.0.gfm.6 takes quadratic time or memory on a few shapes of input, some of only a
 * few kilobytes. One pass bounds the cost of each shape, so that long honest pages still parse. */
#include "content/markdown_tree.h"
#include <string.h>

/* Each is about a tenth of a second, or 30 MB. */
#define MAX_RESCANNED_BYTES 200000000
#define MAX_NESTED_LINES 20000000
#define MAX_TABLE_CELLS 100000
#define MAX_EXPANDED_BYTES 20000000
/* The tree takes up to 400 bytes for each. */
#define MAX_LINES_AND_MARKS 500000

typedef struct {
    guint64 rescanned;  /* an unclosed `<?`, `<!` or `![` is scanned to its paragraph's end */
    guint64 nested;     /* each line visits every open list */
    guint64 cells;      /* a short row is filled up to its table's width */
    guint64 definition; /* the longest link definition is copied for each use... */
    guint64 brackets;   /* ...and any bracket may be a use */
    guint64 pieces;     /* lines, and marks that may begin a node */
    guint64 openers, columns, depth;
} Cost;

/* At least the number of lists and quotes that `line` opens or continues. */
static guint64 nesting_depth(const char *line)
{
    size_t prefix = strspn(line, " \t>-+*0123456789.)");
    guint64 depth = 0;
    for (size_t i = 0; i < prefix; i++)
        depth += line[i] == '\t' ? 2 : line[i] == ' ' || line[i] == '>';
    return depth;
}

static guint64 table_columns(const char *line, size_t length)
{
    if (strspn(line, " \t>|:-") < length)
        return 0;
    guint64 columns = 0;
    for (size_t i = 0; i < length; i++)
        columns += line[i] == '|';
    return columns;
}

/* The length of the address and title that follow "]:", up to what already costs too much. */
static guint64 definition_length(const char *text)
{
    const char *end = text + strspn(text, " \t\n");
    end += strcspn(end, " \t\n");
    end += strspn(end, " \t\n");
    if (*end == '"' || *end == '\'' || *end == '(')
        end += 1 + strcspn(end + 1, *end == '(' ? "()" : "\"'");
    return end - text;
}

static bool is_affordable(const Cost *cost)
{
    return cost->rescanned <= MAX_RESCANNED_BYTES && cost->nested <= MAX_NESTED_LINES &&
           cost->cells <= MAX_TABLE_CELLS && cost->pieces <= MAX_LINES_AND_MARKS &&
           cost->definition * cost->brackets <= MAX_EXPANDED_BYTES;
}

static guint64 count_marks(const char *line)
{
    const char *marks = "*_`[]<&!\"'.-\\\n";
    guint64 count = 0;
    for (const char *at = strpbrk(line, marks); at && *at != '\n'; at = strpbrk(at + 1, marks))
        count++;
    return count;
}

static void add_inlines(Cost *cost, const char *line)
{
    const char *marks = "\\<!]\n";
    for (const char *at = strpbrk(line, marks); at && *at != '\n' && is_affordable(cost);
         at = strpbrk(at + 1, marks)) {
        if (*at == '\\') {
            at += g_ascii_ispunct(at[1]) ? 1 : 0;
        } else if (*at == ']') {
            cost->brackets++;
            guint64 length = at[1] == ':' ? definition_length(at + 2) : 0;
            cost->definition = MAX(cost->definition, length);
        } else {
            cost->openers += *at == '<' ? at[1] == '?' || at[1] == '!' : at[1] == '[';
        }
    }
}

bool tc_markdown_is_tame(const char *markdown)
{
    Cost cost = {0};
    for (const char *line = markdown; *line && is_affordable(&cost);) {
        size_t length = strcspn(line, "\n");
        if (strspn(line, " \t") == length)
            cost.openers = cost.columns = 0;
        guint64 depth = nesting_depth(line);
        guint64 columns = table_columns(line, length);
        cost.depth = MAX(cost.depth, depth);
        cost.columns = MAX(cost.columns, columns);
        add_inlines(&cost, line);
        cost.rescanned += cost.openers * length;
        cost.nested += cost.depth + depth * depth / 16;
        cost.cells += cost.columns;
        cost.pieces += 1 + count_marks(line) + depth / 2;
        line += length + (line[length] == '\n');
    }
    return is_affordable(&cost);
}
