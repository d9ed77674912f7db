#include "writer/wordings.h"
#include "base/assets.h"
#include "base/error.h"
#include "base/escape.h"
#include "base/ini.h"
#include "base/text.h"
#include "template/mustache.h"

#define BOOK "text/phrases.ini"
#define SCRIPT "text/episode.md"

struct TcWordings {
    GHashTable *slots; /* name to GPtrArray of TcMustache */
    TcMustache *script;
};

typedef struct {
    TcWordings *wordings;
    GHashTable *own;  /* the slots that this book has begun */
    GPtrArray *slot;  /* the one that got the last wording */
    GString *wording; /* which `and` goes on with */
} Reader;

/* A slot is a partial that we find ourselves. The empty comment keeps it from standing alone on its
 * line, where Mustache would drop the line's end. */
static TcMustache *parse(const char *source, const char *name, GError **error)
{
    g_autoptr(GString) mustache = g_string_new(source);
    g_string_replace(mustache, "{{say:", "{{!}}{{>", 0);
    return tc_mustache_parse(mustache->str, name, error);
}

static bool read_wording(const char *section, const char *key, const char *value, void *data,
                         GError **error)
{
    Reader *reader = data;
    if (g_hash_table_add(reader->own, g_strdup(section)))
        g_hash_table_insert(reader->wordings->slots, g_strdup(section),
                            g_ptr_array_new_with_free_func((GDestroyNotify)tc_mustache_free));
    GPtrArray *slot = g_hash_table_lookup(reader->wordings->slots, section);
    if (g_str_equal(key, "say")) {
        g_string_assign(reader->wording, value);
    } else if (g_str_equal(key, "and") && slot == reader->slot) {
        g_string_append(reader->wording, value);
        g_ptr_array_remove_index(slot, slot->len - 1);
    } else {
        return tc_fail_usage(error,
                             "\"%s\" is out of place in [%s]: \"say\" starts a wording, and "
                             "\"and\" goes on with it",
                             key, section);
    }
    g_autofree char *name = g_strdup_printf("templates/" BOOK " [%s]", section);
    TcMustache *wording = parse(reader->wording->str, name, error);
    if (!wording)
        return false;
    g_ptr_array_add(slot, wording);
    reader->slot = slot;
    return true;
}

static bool read_book(TcWordings *wordings, const char *text, GError **error)
{
    g_autoptr(GHashTable) own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) wording = g_string_new(NULL);
    Reader reader = {wordings, own, NULL, wording};
    return tc_ini_parse(text, "templates/" BOOK, read_wording, &reader, error);
}

static const TcMustache *first_wording(const TcMustache *from G_GNUC_UNUSED, const char *name,
                                       const void *wordings)
{
    const GPtrArray *slot = g_hash_table_lookup(((const TcWordings *)wordings)->slots, name);
    return slot ? slot->pdata[0] : NULL;
}

static bool check_slots(const TcWordings *wordings, GError **error)
{
    TcMustacheOptions options = {.find_partial = first_wording, .data = wordings};
    g_autoptr(GList) slots = g_hash_table_get_values(wordings->slots);
    for (const GList *item = slots; item; item = item->next) {
        const GPtrArray *slot = item->data;
        for (guint i = 0; i < slot->len; i++)
            if (!tc_mustache_check_partials(slot->pdata[i], &options, error))
                return false;
    }
    return tc_mustache_check_partials(wordings->script, &options, error);
}

static bool load(TcWordings *wordings, const char *folder, GError **error)
{
    g_autofree char *builtin = tc_asset_read_text(NULL, BOOK, error);
    g_autofree char *book = builtin ? tc_asset_read_text(folder, BOOK, error) : NULL;
    g_autofree char *script = book ? tc_asset_read_text(folder, SCRIPT, error) : NULL;
    if (!script || !read_book(wordings, builtin, error) ||
        (!g_str_equal(book, builtin) && !read_book(wordings, book, error)))
        return false;
    wordings->script = parse(script, "templates/" SCRIPT, error);
    return wordings->script && check_slots(wordings, error);
}

TcWordings *tc_wordings_load(const char *folder, GError **error)
{
    TcWordings *wordings = g_new0(TcWordings, 1);
    wordings->slots =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    if (!load(wordings, folder, error))
        g_clear_pointer(&wordings, tc_wordings_free);
    return wordings;
}

void tc_wordings_free(TcWordings *wordings)
{
    g_hash_table_unref(wordings->slots);
    g_clear_pointer(&wordings->script, tc_mustache_free);
    g_free(wordings);
}

typedef struct {
    const TcWordings *wordings;
    guint turn;
    GHashTable *uses; /* of each slot so far */
} Speech;

static const TcMustache *next_wording(const TcMustache *from G_GNUC_UNUSED, const char *name,
                                      const void *data)
{
    const Speech *speech = data;
    GPtrArray *slot = g_hash_table_lookup(speech->wordings->slots, name);
    guint uses = GPOINTER_TO_UINT(g_hash_table_lookup(speech->uses, slot));
    g_hash_table_insert(speech->uses, slot, GUINT_TO_POINTER(uses + 1));
    return slot->pdata[(speech->turn + uses) % slot->len];
}

/* Renders the script if `slot` is NULL. */
static char *render(const TcWordings *wordings, const char *slot, const cJSON *view,
                    const cJSON *globals, guint turn, GError **error)
{
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    Speech speech = {wordings, turn, uses};
    TcMustacheOptions options = {slot ? NULL : tc_escape_markdown, next_wording, &speech, globals};
    const TcMustache *template = slot ? next_wording(NULL, slot, &speech) : wordings->script;
    if (!tc_mustache_render(template, view, &options, text, error))
        return NULL;
    return g_string_free(g_steal_pointer(&text), false);
}

char *tc_wordings_script(const TcWordings *wordings, const cJSON *view, const cJSON *globals,
                         guint turn, GError **error)
{
    g_autofree char *text = render(wordings, NULL, view, globals, turn, error);
    if (!text)
        return NULL;
    /* Slots that say nothing leave spaces and empty lines behind. */
    GString *script = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    bool gap = false;
    for (char **line = lines; *line; line++) {
        g_autofree char *words = tc_text_squeeze(*line);
        if (*words)
            g_string_append_printf(script, gap && script->len ? "\n%s\n" : "%s\n", words);
        gap = !*words;
    }
    return g_string_free(script, false);
}

char *tc_wordings_say(const TcWordings *wordings, const char *slot, const cJSON *view,
                      const cJSON *globals, guint turn, GError **error)
{
    g_autofree char *text = render(wordings, slot, view, globals, turn, error);
    return text ? tc_text_squeeze(text) : NULL;
}
