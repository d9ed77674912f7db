/* Writes cmark's tree as HTML. Its own renderer drops raw HTML with its words, keeps remote images,
 * and knows neither sources of quotes nor the few tags that podcast apps allow. */
#include "base/escape.h"
#include "content/changed_words.h"
#include "content/markdown_tree.h"
#include <cmark-gfm-core-extensions.h>
#include <string.h>

#define SOURCE_MARK "— "

typedef struct {
    const TcMarkdownOptions *options;
    GString *out;
    const char *id;
    cmark_node *link;  /* the one whose <a> is open */
    cmark_node *image; /* the one whose alt="" is open */
    int column;
} Writer;

static void put(Writer *writer, const char *markup)
{
    if (!writer->image)
        g_string_append(writer->out, markup);
}

static bool is_style(const Writer *writer, TcMarkdownStyle style)
{
    return writer->options->style == style;
}

/* Whether `node` is the last paragraph of a quote, and names its source. */
static bool is_source(const Writer *writer, cmark_node *node)
{
    if (!is_style(writer, TC_MARKDOWN_PAGE) || cmark_node_get_type(node) != CMARK_NODE_PARAGRAPH ||
        cmark_node_next(node) || !cmark_node_previous(node) ||
        cmark_node_get_type(cmark_node_parent(node)) != CMARK_NODE_BLOCK_QUOTE)
        return false;
    cmark_node *first = cmark_node_first_child(node);
    return cmark_node_get_type(first) == CMARK_NODE_TEXT &&
           g_str_has_prefix(cmark_node_get_literal(first), SOURCE_MARK);
}

static void write_quote(Writer *writer, cmark_node *node, bool entering)
{
    if (is_source(writer, cmark_node_last_child(node)))
        put(writer, entering ? "<figure class=\"quote\"><blockquote>\n" : "</figure>\n");
    else if (!is_style(writer, TC_MARKDOWN_NOTES))
        put(writer, entering ? "<blockquote>\n" : "</blockquote>\n");
}

static void write_paragraph(Writer *writer, cmark_node *node, bool entering)
{
    cmark_node *list = cmark_node_parent(cmark_node_parent(node));
    if (is_source(writer, node))
        put(writer, entering ? "</blockquote><figcaption>" : "</figcaption>");
    else if (!cmark_node_get_list_tight(list))
        put(writer, entering ? "<p>" : "</p>\n");
}

static void write_heading(Writer *writer, cmark_node *node, bool entering)
{
    if (is_style(writer, TC_MARKDOWN_NOTES)) {
        put(writer, entering ? "<p><strong>" : "</strong></p>\n");
        return;
    }
    put(writer, entering ? "<h" : "</h");
    g_string_append_c(writer->out, '0' + tc_markdown_heading_level(node));
    if (entering && writer->id) {
        put(writer, " id=\"");
        tc_escape_html(writer->out, writer->id);
        put(writer, "\"");
    }
    put(writer, entering ? ">" : ">\n");
}

static void write_list(Writer *writer, cmark_node *node, bool entering)
{
    int start = cmark_node_get_list_start(node);
    if (cmark_node_get_list_type(node) == CMARK_BULLET_LIST)
        put(writer, entering ? "<ul>\n" : "</ul>\n");
    else if (entering && start != 1)
        g_string_append_printf(writer->out, "<ol start=\"%d\">\n", start);
    else
        put(writer, entering ? "<ol>\n" : "</ol>\n");
}

static bool is_relative(const char *url)
{
    return url[0] != '/' && url[strcspn(url, ":/?#")] != ':';
}

/* Percent-encodes what a browser would strip or reinterpret, such as tabs and backslashes. */
static char *encode_url(const char *url)
{
    GString *encoded = g_string_sized_new(strlen(url) + 1);
    for (const char *at = url; *at; at++) {
        bool is_escape = *at == '%' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]);
        if (g_ascii_isalnum(*at) || is_escape || strchr("/.:-_~#?&=+,;@!$'()*", *at))
            g_string_append_c(encoded, *at);
        else
            g_string_append_printf(encoded, "%%%02X", (guchar)*at);
    }
    return g_string_free(encoded, FALSE);
}

/* Where a link or image leads, or NULL if it may not. */
static char *destination(const Writer *writer, cmark_node *node)
{
    g_autofree char *url = encode_url(cmark_node_get_url(node));
    const char *scheme = g_uri_peek_scheme(url);
    bool allowed = scheme
                       ? g_strv_contains((const char *[]){"https", "http", "mailto", NULL}, scheme)
                   : *url == '/' ? url[1] != '/'
                                 : *url && is_relative(url);
    if (!allowed)
        return NULL;
    const TcMarkdownOptions *options = writer->options;
    return options->link ? options->link(url, options->data) : g_steal_pointer(&url);
}

static void write_link(Writer *writer, cmark_node *node, bool entering)
{
    if (writer->link == node) {
        put(writer, "</a>");
        writer->link = NULL;
    }
    g_autofree char *url =
        entering && !writer->link && !writer->image ? destination(writer, node) : NULL;
    if (url) {
        put(writer, "<a href=\"");
        tc_escape_html(writer->out, url);
        put(writer, "\">");
        writer->link = node;
    }
}

/* Only an image of the site's own is shown. Any other becomes a link. */
static void write_image(Writer *writer, cmark_node *node, bool entering)
{
    if (writer->image == node) {
        writer->image = NULL;
        put(writer, "\">");
    } else if (!is_relative(cmark_node_get_url(node)) || is_style(writer, TC_MARKDOWN_NOTES)) {
        write_link(writer, node, entering);
    } else if (entering && !writer->image) {
        g_autofree char *url = destination(writer, node);
        if (!url)
            return;
        put(writer, "<img src=\"");
        tc_escape_html(writer->out, url);
        put(writer, "\" alt=\"");
        writer->image = node;
    }
}

static void write_cell(Writer *writer, cmark_node *node, bool entering)
{
    cmark_node *row = cmark_node_parent(node);
    bool is_header = cmark_gfm_extensions_get_table_row_is_header(row);
    if (!entering) {
        put(writer, is_header ? "</th>" : "</td>");
        return;
    }
    put(writer, is_header ? "<th scope=\"col\"" : "<td");
    guint8 alignment =
        cmark_gfm_extensions_get_table_alignments(cmark_node_parent(row))[writer->column++];
    if (is_style(writer, TC_MARKDOWN_PAGE) && (alignment == 'r' || alignment == 'c'))
        put(writer, alignment == 'r' ? " class=\"end\"" : " class=\"center\"");
    put(writer, ">");
}

/* The extension gives its node types no public names. */
static void write_table_part(Writer *writer, cmark_node *node, bool entering)
{
    const char *type = cmark_node_get_type_string(node);
    bool is_cell = g_str_equal(type, "table_cell");
    bool is_table = g_str_equal(type, "table");
    if (is_style(writer, TC_MARKDOWN_NOTES)) {
        if (is_cell)
            put(writer, entering && cmark_node_previous(node) ? " · " : "");
        else if (!is_table)
            put(writer, entering ? "<p>" : "</p>\n");
    } else if (is_cell) {
        write_cell(writer, node, entering);
    } else if (!is_table) {
        writer->column = 0;
        put(writer, entering ? "<tr>" : "</tr>\n");
    } else if (is_style(writer, TC_MARKDOWN_PAGE)) {
        /* What scrolls must be within reach of the keyboard. */
        put(writer,
            entering ? "<div class=\"table\" tabindex=\"0\"><table>\n" : "</table></div>\n");
    } else {
        put(writer, entering ? "<table>\n" : "</table>\n");
    }
}

static void write_literal(Writer *writer, cmark_node *node, const char *open, const char *close)
{
    put(writer, open);
    tc_escape_html(writer->out, cmark_node_get_literal(node));
    put(writer, close);
}

/* The code of a table's cell that holds nothing else, or NULL. */
static const char *cell_code(cmark_node *cell)
{
    cmark_node *child = cell ? cmark_node_first_child(cell) : NULL;
    bool is_code = child && !cmark_node_next(child) &&
                   cmark_node_get_type(child) == CMARK_NODE_CODE &&
                   g_str_equal(cmark_node_get_type_string(cell), "table_cell");
    return is_code ? cmark_node_get_literal(child) : NULL;
}

/* The last two of a run of such cells are read as before and after. */
static bool write_compared(Writer *writer, cmark_node *cell)
{
    if (!is_style(writer, TC_MARKDOWN_PAGE) || !cell_code(cell))
        return false;
    bool is_before = cell_code(cmark_node_next(cell)) != NULL;
    cmark_node *before = is_before ? cell : cmark_node_previous(cell);
    if (!cell_code(before) || cell_code(cmark_node_next(cmark_node_next(before))))
        return false;
    g_autoptr(GString) other = g_string_new(NULL);
    put(writer, "<code>");
    tc_changed_words_html(cell_code(before), cell_code(cmark_node_next(before)),
                          is_before ? writer->out : other, is_before ? other : writer->out);
    put(writer, "</code>");
    return true;
}

static void write_leaf(Writer *writer, cmark_node *node)
{
    bool notes = is_style(writer, TC_MARKDOWN_NOTES);
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_CODE:
        if (!write_compared(writer, cmark_node_parent(node)))
            write_literal(writer, node, notes ? "" : "<code>", notes ? "" : "</code>");
        break;
    case CMARK_NODE_HTML_BLOCK:
        write_literal(writer, node, "<p>", "</p>\n");
        break;
    case CMARK_NODE_CODE_BLOCK:
        if (notes)
            write_literal(writer, node, "<p>", "</p>\n");
        else
            tc_markdown_write_code(cmark_node_get_fence_info(node), cmark_node_get_literal(node),
                                   writer->options, writer->out);
        break;
    case CMARK_NODE_THEMATIC_BREAK:
        put(writer, notes ? "" : "<hr>\n");
        break;
    case CMARK_NODE_LINEBREAK:
        put(writer, notes ? "" : "<br>");
        G_GNUC_FALLTHROUGH;
    case CMARK_NODE_SOFTBREAK:
        g_string_append_c(writer->out, '\n');
        break;
    default:
        write_literal(writer, node, "", "");
    }
}

static void write_node(Writer *writer, cmark_node *node, bool entering)
{
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_BLOCK_QUOTE:
        write_quote(writer, node, entering);
        break;
    case CMARK_NODE_PARAGRAPH:
        write_paragraph(writer, node, entering);
        break;
    case CMARK_NODE_HEADING:
        write_heading(writer, node, entering);
        break;
    case CMARK_NODE_LIST:
        write_list(writer, node, entering);
        break;
    case CMARK_NODE_ITEM:
        put(writer, entering ? "<li>" : "</li>\n");
        break;
    case CMARK_NODE_EMPH:
        put(writer, entering ? "<em>" : "</em>");
        break;
    case CMARK_NODE_STRONG:
        put(writer, entering ? "<strong>" : "</strong>");
        break;
    case CMARK_NODE_LINK:
        write_link(writer, node, entering);
        break;
    case CMARK_NODE_IMAGE:
        write_image(writer, node, entering);
        break;
    default:
        if (cmark_node_get_syntax_extension(node))
            write_table_part(writer, node, entering);
        else
            write_leaf(writer, node);
    }
}

void tc_markdown_write(cmark_node *block, const char *id, const TcMarkdownOptions *options,
                       GString *out)
{
    Writer writer = {.options = options, .out = out, .id = id};
    cmark_iter *iter = cmark_iter_new(block);
    for (cmark_event_type event; (event = cmark_iter_next(iter)) != CMARK_EVENT_DONE;)
        write_node(&writer, cmark_iter_get_node(iter), event == CMARK_EVENT_ENTER);
    cmark_iter_free(iter);
}
