#include "base/credentials.h"
#include "base/pattern.h"
#include <string.h>

#define MAX_NAME_BYTES 64
#define SHORTEST_VALUE 4
#define SHORTEST_TOKEN 12

static bool matches(GRegex **slot, const char *source, const char *text)
{
    return tc_pattern_matches(tc_pattern_once(slot, source, G_REGEX_RAW | G_REGEX_CASELESS), text);
}

bool tc_credentials_fill_file(const char *path, const char *bytes, size_t size)
{
    static GRegex *named, *data, *declared;
    if (!path)
        return false;
    if (matches(&named,
                "(?:^|/)(?:\\.env(?:[._-](?!(?:example|sample|template|dist|d\\.ts)$)[^/]*)?"
                "|[._](?:netrc|envrc|pgpass|htpasswd|npmrc|pypirc|git-credentials|dockercfg|s3cfg"
                "|boto|my\\.cnf|vault-token|authinfo)|htpasswd|kubeconfig|\\.kube/config"
                "|\\.docker/config\\.json|id_(?:rsa|dsa|ecdsa|ed25519)"
                "|(?:[^/]*[._-])?(?:credentials|secrets?|passwords?)"
                "(?:[._-][^/]*)?\\.(?:json|ya?ml|toml|ini|cfg|conf|properties|csv|xml)"
                "|\\.?(?:credentials|secrets|passwords)(?:\\.txt)?"
                "|[^/]+\\.(?:env|pem|key|ppk|secrets?|tfvars|tfstate|kubeconfig))$",
                path))
        return true;
    if (!matches(&data, "\\.(?:ya?ml|json)$", path))
        return false;
    /* A Kubernetes Secret, and the key of a service account. */
    tc_pattern_once(&declared,
                    "\\bkind\"?: *[\"']?Secret[\"',]* *(?:#|\\r?$)|\"type\": *\"service_account\"",
                    G_REGEX_RAW | G_REGEX_MULTILINE);
    return g_regex_match_full(declared, bytes, (gssize)size, 0, 0, NULL, NULL);
}

typedef enum {
    PLAIN,
    DOUBTFUL, /* a lexer has tokens and a table has keys, so the value must look made up */
    SECRET,
} NameClass;

static NameClass class_of(const char *name)
{
    static GRegex *secret, *doubtful;
    if (matches(&secret,
                "(?:pass(?:word|wd|phrase)|secret|(?<=[_.-])pwd|(?-i:_PASS)"
                "|(?:db|smtp|mail|admin|user|root|key|store)[_.-]?pass"
                "|(?:secret|access|api|private|signing|encryption|master|account|license)[_.-]?key"
                "(?:_base)?|(?:auth|access|api|bot|refresh|session|private|bearer)[_.-]?token)$",
                name))
        return SECRET;
    return matches(&doubtful, "(?:token|credentials?|^_auth|^pwd|(?-i:_KEY))$", name) ? DOUBTFUL
                                                                                      : PLAIN;
}

/* What stands for a secret, or says that there is none. */
static bool is_placeholder(const char *value)
{
    static GRegex *shape;
    return matches(&shape,
                   "^(?:[${<\\[%@&*~](?:[a-z_{(]|\\d$)|!\\w+$|\\.{0,2}/\\w+/|\\w+://|[x*.#_ -]*$|…"
                   "|(?:your|my)[_ -].*(?:here|password|key|token|secret)$"
                   "|(?-i:[A-Z]+(?:_[A-Z]+)+)$|CVE-\\d|#\\d+$"
                   "|(?:true|false|null|none|required|optional|string|inherit|secret|token"
                   "|pass(?:word|wd|phrase))$)|\\$[{(]|\\{\\{|%s|\\.\\.\\.$| password\\b",
                   value);
}

static bool has_digit_and_letter(const char *value)
{
    return strpbrk(value, G_CSET_DIGITS) && strpbrk(value, G_CSET_a_2_z G_CSET_A_2_Z);
}

static bool looks_made_up(const char *value)
{
    size_t length = strspn(value, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+/=_.~-");
    return !value[length] && length >= SHORTEST_TOKEN && has_digit_and_letter(value);
}

static bool looks_like_code(const char *value)
{
    static GRegex *shape;
    return matches(&shape, "^[a-z_][\\w.:]*(?:[(\\[<]|->)|^[(!*&]|^[a-z_]\\w*(?:[._][a-z]\\w*)+$",
                   value);
}

/* One match of `sites`, below. */
typedef struct {
    const char *name;  /* NULL for a header or a URL, whose form already says what follows */
    const char *joint; /* what stands between the name and the value */
    const char *value;
    bool is_quoted, is_option, in_settings;
    bool is_argument; /* a comma, a semicolon or a bracket follows it */
} Site;

static bool is_bare_literal(const Site *site)
{
    bool assigns = strpbrk(site->joint, ":=>") != NULL;
    bool is_variable = g_str_equal(site->joint, "=") && !strpbrk(site->name, G_CSET_a_2_z);
    if (is_variable || g_str_equal(site->joint, ">") || (assigns && site->in_settings))
        return !strchr(site->value, '(') || !looks_like_code(site->value);
    if (looks_like_code(site->value))
        return false;
    if (g_str_equal(site->joint, "=") && !site->is_argument)
        return true;
    return has_digit_and_letter(site->value) || (assigns && strpbrk(site->value, "-!@#"));
}

static bool holds_secret(const Site *site)
{
    if (is_placeholder(site->value))
        return false;
    if (!site->name)
        return true;
    bool assigns = strpbrk(site->joint, ":=") != NULL;
    bool is_pass = site->is_quoted && assigns && g_str_equal(site->name, "pass");
    NameClass class = is_pass ? SECRET : class_of(site->name);
    if (class == PLAIN || strlen(site->value) < SHORTEST_VALUE ||
        g_ascii_strcasecmp(site->name, site->value) == 0 ||
        (class == DOUBTFUL && (!looks_made_up(site->value) || !(assigns || site->is_option))))
        return false;
    if (!site->is_quoted)
        return !strpbrk(site->joint, ",(") && is_bare_literal(site);
    /* After a comma may come the next name of a list, and after a space a word of a sentence. */
    return assigns || (!looks_like_code(site->value) &&
                       (has_digit_and_letter(site->value) ||
                        (!strchr(site->joint, ',') && !strchr(site->value, ' '))));
}

enum { WORD = 1, JOINT, QUOTE, QUOTED }; /* of `sites`; any later group is a bare value */

/* Every repeat is bounded. A match ends before its value, which may hold the next one. */
static const char sites[] =
    "(?=[pstkcab:-][aweorup/-])(?:"
    "(pass(?:word|wd|phrase)?|pwd|secret|token|key(?:_base)?|credentials?|auth)"
    "(?=((?:\\\\?[\"'`])?(?:\\[\\d{0,4}]|])?[ \\t]{0,40}+"
    /* A type or other arguments may stand before a quoted value. */
    "(?:(?:: ?[\\w&][\\w&'\\[\\]<>|.? ]{0,30}?|(?<= )string) ?=(?= ?[\"'`])"
    "|,[^\\n]{0,80}?\\bdefault ?[=:](?= ?[\"'`])"
    "|:[ \\t]?[\\w&]{1,12} ?=(?!=)|:=|=>|={1,3}|:(?!:)|[,(>]|\\n[-+ ]{0,40}value:|(?<= )(?:is "
    "|to |was )?)"
    "[ \\t]{0,40}+)"
    "(?:[bu]?(\\\\?[\"'`])(?![ ,;)+])([^\\n]{0,256}?)\\3"
    "|([^\\s\"'`\\\\<{](?:(?!&\\w{1,20}=|;\\w)[^\\s\"'`\\\\<]){0,255}(?<![,;.):]))))"
    "|(?:(?:authorization[\"']?[:=,] ?[\"']?(?:bearer|basic|token) "
    "(?=[\\w.~+/=-]{8})(?!(?-i:[a-z]{8,14})(?: [a-z]|[.,]\\s))"
    "|bearer (?=[a-z_.-]{0,40}\\d)(?=[\\w.~+/=-]{12}))(?=([\\w.~+/=-]++))"
    "|://[^\\s:/@\\[\"]{0,64}+:(?=([^\\s/\"]{1,256})@)"
    "|(?<!\\S)(?:-u|--user) "
    "[\"']?[\\w.@-]{1,64}:(?=[^\\s\\d]{0,40}\\d)(?=\\d{0,40}[a-z])(?=([^\\s\"']{8,256}))))";

static bool is_name_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '-' || c == '.';
}

static char *name_at(const char *text, const GMatchInfo *match)
{
    int start = -1, end = -1;
    if (!g_match_info_fetch_pos(match, WORD, &start, &end) || start < 0)
        return NULL;
    while (start > 0 && end - start < MAX_NAME_BYTES && is_name_byte(text[start - 1]))
        start--;
    return g_strndup(text + start, end - start);
}

/* The group that holds the match's value, whose place it gives. */
static int find_value(const GMatchInfo *match, int *start, int *end)
{
    int group = QUOTED;
    while (g_match_info_fetch_pos(match, group, start, end) && *start < 0)
        group++;
    return group;
}

bool tc_credentials_in_settings(const char *path)
{
    static GRegex *named;
    return path && matches(&named, "\\.(?:ya?ml|ini|cfg|conf|cnf|properties|env\\.\\w+)$", path);
}

char *tc_credentials_mask(const char *text, const char *path)
{
    static GRegex *site_pattern;
    tc_pattern_once(&site_pattern, sites, G_REGEX_RAW | G_REGEX_CASELESS);
    bool in_settings = tc_credentials_in_settings(path);
    GString *out = g_string_new(NULL);
    int copied = 0;
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GError) failure = NULL;
    for (g_regex_match_full(site_pattern, text, -1, 0, 0, &match, &failure);
         g_match_info_matches(match); g_match_info_next(match, &failure)) {
        int start = -1, end = -1;
        int group = find_value(match, &start, &end);
        if (start < copied)
            continue;
        g_autofree char *name = name_at(text, match);
        g_autofree char *joint = g_match_info_fetch(match, JOINT);
        g_autofree char *value = g_strndup(text + start, end - start);
        Site site = {.name = name ? name + strspn(name, "-") : NULL,
                     .joint = joint,
                     .value = value,
                     .is_quoted = group == QUOTED,
                     .is_option = name && g_str_has_prefix(name, "--"),
                     .in_settings = in_settings,
                     .is_argument = text[end] && strchr(",;)", text[end])};
        if (!holds_secret(&site))
            continue;
        g_string_append(g_string_append_len(out, text + copied, start - copied), TC_MASKED);
        copied = end;
    }
    /* Text that cannot be searched cannot be shown to be safe. */
    return g_string_free(g_string_append(out, failure ? TC_MASKED : text + copied), FALSE);
}

char *tc_credentials_mask_value(const char *name, const char *value)
{
    g_autofree char *before = g_strconcat(name, " = ", NULL);
    g_autofree char *whole = g_strconcat(before, value, NULL);
    g_autofree char *masked = tc_credentials_mask(whole, NULL);
    return g_strdup(g_str_has_prefix(masked, before) ? masked + strlen(before) : TC_MASKED);
}
