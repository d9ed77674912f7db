#include "writer/changelog.h"
#include "base/forge.h"
#include "base/pattern.h"
#include "base/version.h"
#include "record/reference.h"

#define BOM "\xef\xbb\xbf"
/* Closes an Unreleased section of ours, with a checksum of it. */
#define SEAL_START "<!-- trunkcast: "
#define SEAL_END " -->"
enum { SEAL_DIGITS = 12 };

static const char *line_end(const char *line)
{
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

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
    const GRegex *site_link = tc_pattern_once(
        &slot, "\\[([^][]*)\\]\\(\\.\\./(commit/(" TC_SHA_PATTERN ")\\.html|[^()\\s]*)\\)",
        G_REGEX_RAW);
    GString *out = g_string_new(NULL);
    bool fenced = false;
    for (const char *line = body; *line; line = line_end(line)) {
        fenced ^= is_fence(line);
        g_autofree char *text = g_strndup(line, line_end(line) - line);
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
    GString *text; /* less an Unreleased section that gives way */
    GPtrArray *headings;
    size_t place; /* where new sections go */
    bool has_unreleased, crlf;
};

static char *seal_of(const char *section, size_t length)
{
    g_autoptr(GString) plain = g_string_new_len(section, (gssize)length);
    g_string_replace(plain, "\r\n", "\n", 0);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, plain->str, -1);
    return g_strdup_printf(SEAL_START "%.*s" SEAL_END, SEAL_DIGITS, sum);
}

/* The length of the section at `start` and the blank lines after it, if it is sealed; else 0. */
static size_t sealed_length(const char *start)
{
    const char *found = strstr(start, SEAL_START);
    g_autofree char *seal = found ? seal_of(start, found - start) : NULL;
    if (!seal || !g_str_has_prefix(found, seal))
        return 0;
    const char *end = found + strlen(seal);
    end += strspn(end, "\r\n");
    return !*end || *end == '#' ? (size_t)(end - start) : 0;
}

static bool is_heading(const char *line)
{
    const char *next = line_end(line);
    size_t underline = strspn(next, *next == '=' ? "=" : "-");
    if (underline >= 3 && strchr("\r\n", next[underline]) && g_ascii_isalnum(*line))
        return true;
    return *line == '#' && line[strspn(line, "#")] == ' ';
}

static void read_headings(TcChangelog *changelog)
{
    static GRegex *unreleased_slot, *version_slot;
    const GRegex *unreleased =
        tc_pattern_once(&unreleased_slot, "^\\W*unreleased\\b", G_REGEX_CASELESS | G_REGEX_RAW);
    const GRegex *version = tc_pattern_once(&version_slot, "\\d[._]\\d|\\bv\\d|^## ", G_REGEX_RAW);
    GString *text = changelog->text;
    bool fenced = false;
    changelog->place = G_MAXSIZE;
    const char *line = text->str + (g_str_has_prefix(text->str, BOM) ? strlen(BOM) : 0);
    while (*line) {
        fenced ^= is_fence(line);
        size_t offset = line - text->str;
        g_autofree char *heading =
            !fenced && is_heading(line) ? g_strndup(line, line_end(line) - line) : NULL;
        size_t sealed = heading && changelog->place == G_MAXSIZE ? sealed_length(line) : 0;
        if (sealed > 0) {
            changelog->place = offset;
            g_string_erase(text, (gssize)offset, (gssize)sealed);
            continue;
        }
        if (heading && tc_pattern_matches(unreleased, heading)) {
            changelog->has_unreleased = true;
        } else if (heading && tc_pattern_matches(version, heading)) {
            changelog->place = MIN(changelog->place, offset);
            g_ptr_array_add(changelog->headings, g_steal_pointer(&heading));
        }
        line = line_end(line);
    }
    changelog->place = MIN(changelog->place, text->len);
}

TcChangelog *tc_changelog_parse(const char *text)
{
    TcChangelog *changelog = g_new0(TcChangelog, 1);
    changelog->text = g_string_new(text);
    changelog->headings = g_ptr_array_new_with_free_func(g_free);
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

/* Whether `heading` has this very version, and not one that merely contains it. */
static bool names(const char *heading, const char *version)
{
    /* A link in the heading compares the release with the one before it. */
    const char *link = strstr(heading, "://");
    for (const char *at = heading; (at = strstr(at, version)) && (!link || at < link); at++) {
        const char *after = at + strlen(version);
        bool goes_on = g_ascii_isalnum(*after) ||
                       (*after && strchr(".-", *after) && g_ascii_isalnum(after[1]));
        if (!goes_on && (at == heading || (!g_ascii_isdigit(at[-1]) && at[-1] != '.')))
            return true;
    }
    return false;
}

bool tc_changelog_has(const TcChangelog *changelog, const TcRelease *release)
{
    if (!release->tag)
        return changelog->has_unreleased;
    g_autoptr(TcVersion) version = tc_version_parse(release->tag);
    g_autofree char *series =
        version && version->number_count == 3 && !version->pre_release && version->numbers[2] == 0
            ? g_strdup_printf("%d.%d", version->numbers[0], version->numbers[1])
            : NULL;
    for (guint i = 0; i < changelog->headings->len; i++) {
        const char *heading = changelog->headings->pdata[i];
        if (names(heading, release->tag) || (version && names(heading, version->label)) ||
            (series && names(heading, series)))
            return true;
    }
    return false;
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
