#include "writer/changelog.h"
#include "base/forge.h"
#include "base/pattern.h"
#include "base/text.h"
#include "base/version.h"
#include "content/headings.h"
#include "record/reference.h"

/* Closes an Unreleased section of ours, with a checksum of it. */
#define SEAL_START "<!-- trunkcast: "
#define SEAL_END " -->"
enum { SEAL_DIGITS = 12, SECTIONS_OF_A_STYLE = 6 };

static bool is_fence(const char *line)
{
    line += strspn(line, " ");
    return g_str_has_prefix(line, "```") || g_str_has_prefix(line, "~~~");
}

static gboolean relink(const GMatchInfo *match, GString *out, void *data)
{
    const TcLinker *linker = data;
    g_autofree char *label = g_match_info_fetch(match, 1);
    g_autofree char *path = g_match_info_fetch(match, 2);
    g_autofree char *sha = g_match_info_fetch(match, 3);
    g_autofree char *url = linker->site ? g_strconcat(linker->site, path, NULL) : NULL;
    if (!url && sha && *sha)
        url = tc_forge_link(linker->forge, TC_FORGE_COMMIT, sha);
    if (url)
        g_string_append_printf(out, "[%s](%s)", label, url);
    else
        g_string_append(out, label);
    return false;
}

char *tc_changelog_adopt(const char *body, const TcLinker *linker)
{
    static GRegex *slot;
    const GRegex *site_link = tc_pattern_once(&slot,
                                              "\\[([^][]*)\\]\\(\\.\\./(commit/(" TC_SHA_PATTERN
                                              ")(?:~[\\w-]+)?\\.html|[^()\\s]*)\\)",
                                              G_REGEX_RAW);
    GString *out = g_string_new(NULL);
    bool fenced = false;
    for (const char *line = body; *line; line = tc_text_next_line(line)) {
        fenced ^= is_fence(line);
        g_autofree char *text = g_strndup(line, tc_text_next_line(line) - line);
        g_autofree char *linked =
            fenced ? NULL
                   : g_regex_replace_eval(site_link, text, -1, 0, 0, relink, (void *)linker, NULL);
        if (!fenced && g_str_has_prefix(line, "##"))
            g_string_append_c(out, '#');
        g_string_append(out, linked ? linked : text);
    }
    return g_strstrip(g_string_free(out, false));
}

struct TcChangelog {
    GString *text;                               /* less an Unreleased section that gives way */
    GPtrArray *headings;                         /* TcReleaseHeading */
    const TcReleaseHeading *unreleased, *newest; /* either may be NULL */
    size_t place;                                /* where new sections go */
    bool crlf;
};

static char *seal_of(const char *section, size_t length)
{
    g_autoptr(GString) plain = g_string_new_len(section, (gssize)length);
    g_string_replace(plain, "\r\n", "\n", 0);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, plain->str, -1);
    return g_strdup_printf(SEAL_START "%.*s" SEAL_END, SEAL_DIGITS, sum);
}

/* The length of the section at `start` and the blank lines after it, if it is sealed at `limit`;
 * else 0. */
static size_t sealed_length(const char *start, const char *limit)
{
    const char *found = strstr(start, SEAL_START);
    g_autofree char *seal = found ? seal_of(start, found - start) : NULL;
    if (!seal || !g_str_has_prefix(found, seal))
        return 0;
    const char *end = found + strlen(seal);
    end += strspn(end, "\r\n");
    return end == limit ? (size_t)(end - start) : 0;
}

static const TcReleaseHeading *heading_at(const TcChangelog *changelog, guint index)
{
    return index < changelog->headings->len ? changelog->headings->pdata[index] : NULL;
}

/* The definitions of links that end a file stay at its end. */
static size_t end_of_sections(const GString *text)
{
    static GRegex *slot;
    g_autofree char *links = tc_pattern_capture(
        tc_pattern_once(&slot, "(?<=\\n\\n|\\n\\r\\n)(?:\\[[^\\]\\n]+\\]: .*\\s*)++\\z",
                        G_REGEX_RAW),
        text->str, 0);
    return text->len - (links ? strlen(links) : 0);
}

static void read_headings(TcChangelog *changelog)
{
    GString *text = changelog->text;
    changelog->headings = tc_release_headings(text->str);
    const TcReleaseHeading *first = heading_at(changelog, 0);
    const TcReleaseHeading *second = heading_at(changelog, 1);
    size_t sealed = first ? sealed_length(text->str + first->anchors,
                                          text->str + (second ? second->anchors : text->len))
                          : 0;
    if (sealed > 0) {
        g_string_erase(text, (gssize)first->anchors, (gssize)sealed);
        g_ptr_array_unref(changelog->headings);
        changelog->headings = tc_release_headings(text->str);
    }
    for (guint i = changelog->headings->len; i-- > 0;) {
        const TcReleaseHeading *heading = heading_at(changelog, i);
        *(heading->version ? &changelog->newest : &changelog->unreleased) = heading;
    }
    changelog->place = changelog->newest ? changelog->newest->anchors : end_of_sections(text);
}

TcChangelog *tc_changelog_parse(const char *text)
{
    TcChangelog *changelog = g_new0(TcChangelog, 1);
    changelog->text = g_string_new(text);
    changelog->crlf = strstr(text, "\r\n") != NULL;
    read_headings(changelog);
    return changelog;
}

void tc_changelog_free(TcChangelog *changelog)
{
    g_string_free(changelog->text, true);
    g_ptr_array_unref(changelog->headings);
    g_free(changelog);
}

bool tc_changelog_has(const TcChangelog *changelog, const char *tag)
{
    for (guint i = 0; i < changelog->headings->len; i++)
        if (tc_heading_names(heading_at(changelog, i), tag))
            return true;
    return false;
}

const char *tc_changelog_newest(const TcChangelog *changelog)
{
    return changelog->newest ? changelog->newest->version : NULL;
}

bool tc_changelog_has_own_entries(const TcChangelog *changelog)
{
    static GRegex *slot;
    const TcReleaseHeading *heading = changelog->unreleased;
    g_autofree char *section =
        heading && heading->end < changelog->place
            ? g_strndup(changelog->text->str + heading->end, changelog->place - heading->end)
            : NULL;
    return section &&
           tc_pattern_matches(
               tc_pattern_once(&slot, "^ *[^\\s#<\\[]", G_REGEX_RAW | G_REGEX_MULTILINE), section);
}

TcPreset tc_changelog_preset(const TcChangelog *changelog)
{
    static const struct {
        TcPreset preset;
        const char *sign;
    } signs[] = {
        {TC_PRESET_NONE, "^(?:The changes to .*, newest first|#+ Contributors\\r?$)|All changes: "},
        {TC_PRESET_GITHUB, "^#+ What's Changed"},
        {TC_PRESET_CONVENTIONAL, "^#+ (?:Features|Bug Fixes|\\S* ?BREAKING CHANGES)\\r?$"},
        {TC_PRESET_KEEPACHANGELOG,
         "^#+ (?:Added|Changed|Deprecated|Removed|Fixed)\\r?$|keepachangelog"},
    };
    static GRegex *slots[G_N_ELEMENTS(signs)];
    /* A file may have changed its style, so its newest sections decide. */
    const TcReleaseHeading *far = heading_at(changelog, SECTIONS_OF_A_STYLE);
    g_autofree char *top = g_strndup(changelog->text->str, far ? far->start : changelog->text->len);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (tc_pattern_matches(
                tc_pattern_once(&slots[i], signs[i].sign, G_REGEX_RAW | G_REGEX_MULTILINE), top))
            return signs[i].preset;
    return TC_PRESET_NONE;
}

static void replace_all(GString *text, GRegex **slot, const char *pattern, const char *with)
{
    g_autofree char *replaced = g_regex_replace_literal(tc_pattern_once(slot, pattern, G_REGEX_RAW),
                                                        text->str, -1, 0, with, 0, NULL);
    if (replaced)
        g_string_assign(text, replaced);
}

/* The newest heading with marks for what differs, or NULL if it says more than we could. */
static GString *heading_pattern(const TcChangelog *changelog, const char *label, bool has_url)
{
    static GRegex *url, *link, *date, *small, *words;
    const TcReleaseHeading *model = changelog->newest;
    g_autoptr(GString) text = g_string_new_len(changelog->text->str + model->anchors,
                                               (gssize)(model->end - model->anchors));
    g_string_replace(text, "\r", "", 0);
    replace_all(text, &url, "\\]\\([^)]*\\)", "](\3)");
    if (!has_url && strchr(text->str, '\3'))
        replace_all(text, &link, "\\[|\\]\\(\3\\)", "");
    replace_all(text, &small, "</?small>", "");
    g_string_replace(text, label, "\1", 0);
    replace_all(text, &date, "\\d{4}-\\d\\d-\\d\\d", "\2");
    const GRegex *says_more =
        tc_pattern_once(&words, "\1(?![^<\\n]*>)(?:[^\\w\\n]|(?i:released|on))*+\\w", G_REGEX_RAW);
    return strchr(text->str, '\1') && !tc_pattern_matches(says_more, text->str)
               ? g_steal_pointer(&text)
               : NULL;
}

void tc_changelog_imitate(const TcChangelog *changelog, const TcRelease *release, cJSON *view)
{
    const TcReleaseHeading *model = changelog->newest;
    g_autoptr(TcVersion) old = model ? tc_version_parse(model->version) : NULL;
    if (!old)
        return;
    const char *section = changelog->text->str + model->end;
    const char *star = strstr(section, "\n* ");
    const char *dash = strstr(section, "\n- ");
    if (star || dash)
        tc_json_set_string(view, "bullet", star && (!dash || star < dash) ? "*" : "-");
    g_autoptr(TcVersion) new = release->tag ? tc_version_parse(release->tag) : NULL;
    const char *url = tc_json_string(view, "compare_url", tc_json_string(view, "tag_url", NULL));
    g_autoptr(GString) heading = new ? heading_pattern(changelog, old->label, url != NULL) : NULL;
    if (!heading)
        return;
    tc_json_set_bool(view, "links_inline",
                     !strstr(heading->str, "\1]") || strchr(heading->str, '\3'));
    g_string_replace(heading, "\1", new->label, 0);
    g_string_replace(heading, "\2", tc_json_string(tc_json_get(view, "date"), "iso", ""), 0);
    g_string_replace(heading, "\3", url ? url : "", 0);
    /* A patch's heading may be one level down. */
    if (model->level == 3 && strstr(changelog->text->str, "\n## [") && !changelog->unreleased)
        g_string_replace(heading, "### ", "## ", 1);
    else if (model->level > 2)
        tc_json_take_string(view, "h", g_strnfill(model->level + 1, '#'));
    tc_json_set_string(view, "own_heading", g_strchomp(heading->str));
}

char *tc_changelog_prepend(const TcChangelog *changelog, const char *header, const char *unreleased,
                           const char *released)
{
    const GString *text = changelog->text;
    g_autoptr(GString) added = g_string_new(NULL);
    if (*unreleased) {
        g_autofree char *seal = seal_of(unreleased, strlen(unreleased));
        g_string_append_printf(added, "%s%s\n\n", unreleased, seal);
    }
    g_string_append(added, released);

    g_autofree char *before = g_strndup(text->str, changelog->place);
    if (text->len == 0)
        g_string_prepend(added, header);
    else if (added->len > 0 && changelog->place == text->len && !g_str_has_suffix(before, "\n\n") &&
             !g_str_has_suffix(before, "\n\r\n"))
        g_string_prepend(added, g_str_has_suffix(before, "\n") ? "\n" : "\n\n");
    if (changelog->place == text->len && g_str_has_suffix(added->str, "\n\n"))
        g_string_truncate(added, added->len - 1);
    if (changelog->crlf)
        g_string_replace(added, "\n", "\r\n", 0);
    return g_strconcat(before, added->str, text->str + changelog->place, NULL);
}
