#include "pull/own_notes.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/text.h"
#include "code/lexer.h"
#include "content/headings.h"
#include "history/tags.h"
#include "message/fragments.h"
#include "record/declared.h"

enum { MAX_PATH_PARTS = 4, MAX_NOTES_CHARS = 200000, MIN_TAG_MESSAGE_WORDS = 5 };

/* Whether a file in this place would be the series' own, and not another package's. */
static bool is_at_home(const TcSource *source, const TcSeries *series, const char *path)
{
    static GRegex *slot;
    g_autofree char *home = tc_pattern_capture(
        tc_pattern_once(&slot,
                        "^(.*?)(?:/?\\b(?:docs?|documentation|source|changelogs?|rel(?:ease)?[-_]?"
                        "notes|releases|news)(?=/))*/?[^/]*$",
                        G_REGEX_RAW | G_REGEX_CASELESS),
        path, 1);
    if (series->package)
        return g_strcmp0(home, series->folder) == 0;
    return tc_text_is_empty(home) ||
           g_ascii_strcasecmp(tc_path_name(home), tc_history_origin(source->history)->name) == 0;
}

/* Such as Documentation/RelNotes/2.50.1.adoc. */
static bool is_named_for(const char *path, const char *tag)
{
    const char *name = tc_path_name(path);
    const char *dot = strrchr(name, '.');
    if (name == path || !dot || !strpbrk(name, G_CSET_DIGITS))
        return false;
    g_autofree char *stem = g_strndup(name, dot - name);
    return tc_ending_is_in(name, " .md .rst .txt .adoc ") &&
           tc_heading_names(&(TcReleaseHeading){.version = stem}, tag);
}

static char *section_of(const char *text, const char *tag)
{
    g_autoptr(GPtrArray) headings = tc_release_headings(text);
    for (guint i = 0; i < headings->len; i++) {
        const TcReleaseHeading *heading = headings->pdata[i];
        const TcReleaseHeading *next = i + 1 < headings->len ? headings->pdata[i + 1] : NULL;
        if (tc_heading_names(heading, tag))
            return g_strndup(text + heading->end,
                             (next ? next->anchors : strlen(text)) - heading->end);
    }
    /* A file that is written afresh for each release ends its first line with the version. */
    g_autofree char *first = g_strchomp(g_strndup(text, strcspn(text, "\n")));
    char *word = strrchr(first, ' ');
    bool is_whole = headings->len == 0 && word &&
                    tc_heading_names(&(TcReleaseHeading){.version = word + 1}, tag);
    return is_whole ? g_strdup(strchrnul(text, '\n')) : NULL;
}

void tc_release_find_own_notes(const TcSource *source, const TcSeries *series, TcRelease *release)
{
    g_autoptr(GPtrArray) paths =
        tc_history_paths(source->history, release->end_sha, MAX_PATH_PARTS);
    for (guint i = 0; i < paths->len && !release->own_notes; i++) {
        const char *path = paths->pdata[i];
        bool is_whole = is_named_for(path, release->tag);
        if (!(is_whole || tc_path_is_changelog(path)) || !is_at_home(source, series, path))
            continue;
        g_autofree char *text = tc_history_read_text(source->history, 0, release->end_sha, path);
        g_autofree char *section = !text      ? NULL
                                   : is_whole ? g_strdup(text)
                                              : section_of(text, release->tag);
        if (!section || tc_text_count_words(section) == 0)
            continue;
        g_autofree char *kept = tc_text_shorten(section, MAX_NOTES_CHARS);
        release->own_notes = tc_history_publishable(source->history, kept);
        release->own_notes_path = tc_history_publishable(source->history, path);
    }
    g_autofree char *message = tc_history_tag_message(source->history, release->tag);
    if (!message ||
        (tc_text_count_words(message) < MIN_TAG_MESSAGE_WORDS && !tc_names_advisory(message)))
        return;
    if (!release->own_notes)
        release->own_notes = tc_text_shorten(message, MAX_NOTES_CHARS);
}
