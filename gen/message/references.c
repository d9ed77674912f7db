#include "message/references.h"
#include "base/reasons.h"
#include "base/text.h"
#include "record/reference.h"

enum { MAX_LINKS = 12, MAX_REASON_CHARS = 400, MAX_NOTICE_BYTES = 2000, MAX_ADDRESS_BYTES = 300 };

typedef struct {
    const TcConventions *conventions;
    const TcMessage *message;
    TcStory *story;
    GPtrArray *reasons;
    const char *text; /* squeezed */
    char pull_sign;   /* unless it is '#', issues have numbers of their own */
} Reader;

typedef struct {
    const char *hash;
    size_t hash_length;
    int number;
    const char *end;
    bool has_pull_sign; /* of a forge that numbers pull requests apart */
} Reference;

static const TcRelation relations[] = {[TC_LINK_REVERTS] = TC_REVERTS,
                                       [TC_LINK_RELANDS] = TC_RELANDS,
                                       [TC_LINK_FIXES] = TC_FIXES,
                                       [TC_LINK_FOLLOWS] = TC_FOLLOWS};

static int read_number(const char *text, const char **end)
{
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > 9 || tc_is_word_byte(text[digits]))
        return 0;
    *end = text + digits;
    return (int)g_ascii_strtoll(text, NULL, 10);
}

/* Only a repository in which the message also names its own pull request is known to be ours. */
static bool is_our_address(const Reader *reader, const char *address, size_t length)
{
    g_autofree char *own = g_strdup_printf("%.*s/pull/%d", (int)length, address, reader->story->pr);
    return strstr(reader->text, own) != NULL;
}

static Reference read_address(const Reader *reader, const char *text, bool trusted)
{
    Reference reference = {0};
    size_t length = strnlen(text, MAX_ADDRESS_BYTES);
    const char *space = memchr(text, ' ', length);
    length = space ? (size_t)(space - text) : length;
    const char *part = memmem(text, length, "/commit/", strlen("/commit/"));
    if (part) {
        reference.hash = part + strlen("/commit/");
        reference.hash_length = tc_hash_length(reference.hash);
        reference.end = reference.hash_length ? reference.hash + reference.hash_length : NULL;
    } else if ((part = memmem(text, length, "/pull/", strlen("/pull/"))) ||
               (part = memmem(text, length, "/issues/", strlen("/issues/")))) {
        if (trusted || is_our_address(reader, text, part - text))
            reference.number = read_number(strchr(part + 1, '/') + 1, &reference.end);
    } else if (trusted && (part = memchr(text, '#', length))) {
        reference.number = read_number(part + 1, &reference.end);
    }
    return reference;
}

/* "abc1234", "abc1234 #12", "#12" or an address, after small words such as "commit" and "PR". */
static Reference read_reference(const Reader *reader, const char *text, bool trusted)
{
    text += strspn(text, " :(`[*");
    TcPhraseMatch filler =
        tc_phrases_at(reader->conventions->phrases[TC_PHRASES_LINK_FILLERS], text);
    text = filler.end + strspn(filler.end, " `");
    Reference reference = {text, tc_hash_length(text), 0, NULL, false};
    if (reference.hash_length > 0) {
        reference.end = text + reference.hash_length;
        if (g_str_has_prefix(reference.end, " #"))
            reference.number = read_number(reference.end + 2, &reference.end);
    } else if (*text == '#' || *text == reader->pull_sign) {
        reference.has_pull_sign = *text != '#';
        reference.number = read_number(text + 1, &reference.end);
    } else if (trusted || g_str_has_prefix(text, "https://")) {
        reference = read_address(reader, text, trusted);
    }
    return reference;
}

static void add_link(const Reader *reader, TcLinkCue cue, Reference reference)
{
    TcStory *story = reader->story;
    g_autofree char *sha =
        reference.hash_length > 0 ? g_strndup(reference.hash, reference.hash_length) : NULL;
    int number = reference.number == story->pr ? 0 : reference.number;
    if ((!sha && number == 0) || story->links->len >= MAX_LINKS)
        return;
    for (guint i = 0; i < story->links->len; i++) {
        const TcStoryLink *link = story->links->pdata[i];
        if ((sha && g_strcmp0(sha, link->sha) == 0) || (number > 0 && number == link->pr))
            return;
    }
    TcStoryLink *link = tc_story_add_link(story, relations[cue]);
    link->sha = g_steal_pointer(&sha);
    link->pr = number;
}

static void add_issue(const Reader *reader, int number)
{
    for (guint i = 0; i < reader->story->issues->len; i++)
        if (g_array_index(reader->story->issues, int, i) == number)
            return;
    bool is_own = number == reader->story->pr && reader->pull_sign == '#';
    if (number > 0 && !is_own && reader->story->issues->len < MAX_LINKS)
        g_array_append_val(reader->story->issues, number);
}

/* "This reverts commit X" in a work step, or of a part of X, leaves X standing. */
static bool undoes_whole(const Reader *reader)
{
    const TcMessage *message = reader->message;
    if (message->subject->is_revert || message->subject->is_reland)
        return true;
    return message->step_count == 0 &&
           !tc_phrases_find(reader->conventions->phrases[TC_PHRASES_PARTIAL], reader->text).label;
}

static void take_reference(const Reader *reader, TcLinkCue cue, Reference reference)
{
    bool wants_issue = cue == TC_LINK_PART_OF || cue == TC_LINK_CLOSES;
    if (reader->pull_sign != '#' && reference.has_pull_sign == wants_issue)
        reference.number = 0;
    if (cue == TC_LINK_PART_OF) {
        if (reference.number > 0 && !reader->story->series)
            reader->story->series = g_strdup_printf("#%d", reference.number);
    } else if (cue == TC_LINK_CLOSES && reference.hash_length == 0) {
        add_issue(reader, reference.number);
    } else {
        add_link(reader, cue == TC_LINK_CLOSES ? TC_LINK_FIXES : cue, reference);
    }
}

static void read_cues(const Reader *reader)
{
    const TcPhrases *cues = reader->conventions->phrases[TC_PHRASES_LINKS];
    bool may_revert = undoes_whole(reader);
    bool is_revert = reader->message->subject->is_revert;
    int budget = 4 * MAX_LINKS;
    TcPhraseMatch cue = tc_phrases_find(cues, reader->text);
    for (; cue.label && budget > 0; cue = tc_phrases_find(cues, cue.end)) {
        TcLinkCue kind = cue.label;
        Reference reference = read_reference(reader, cue.end, kind == TC_LINK_REVERTS && is_revert);
        /* Under another title, only the sentence that git itself writes makes a revert. */
        bool is_gits =
            reference.hash_length >= TC_SHA1_DIGITS && memchr(cue.start, ' ', cue.end - cue.start);
        if (kind == TC_LINK_REVERTS &&
            !(may_revert && g_ascii_isupper(*cue.start) && (is_revert || is_gits)))
            kind = TC_LINK_FOLLOWS;
        budget -= reference.end || strncmp(cue.end + strspn(cue.end, ": "), "http", 4) == 0;
        while (reference.end && budget > 0) {
            take_reference(reader, kind, reference);
            g_autofree char *evidence = g_strndup(cue.start, reference.end - cue.start);
            tc_reasons_add(reader->reasons, "link", evidence, "a cue of [links] in messages.ini");
            const char *next = reference.end + strspn(reference.end, ", ");
            TcPhraseMatch joint =
                tc_phrases_at(reader->conventions->phrases[TC_PHRASES_JOINTS], next);
            reference = read_reference(reader, joint.end, false);
            budget -= reference.end != NULL;
        }
    }
}

static void read_stack(const Reader *reader)
{
    g_autoptr(GMatchInfo) match =
        tc_conventions_match(reader->conventions, TC_PATTERNS_STACK, reader->text, NULL);
    g_autofree char *below = match ? tc_match_group(match, "pr") : NULL;
    const char *end = NULL;
    if (!below)
        return;
    add_link(reader, TC_LINK_FOLLOWS, (Reference){.number = read_number(below, &end)});
    tc_reasons_add(reader->reasons, "link", NULL, "the pull request below this one in its stack");
}

/* A merge bot's "Reverted URL on behalf of URL due to REASON". */
static char *read_revert_notice(const Reader *reader)
{
    g_autofree char *head =
        g_utf8_make_valid(reader->text, (gssize)strnlen(reader->text, MAX_NOTICE_BYTES));
    g_autoptr(GMatchInfo) match =
        tc_conventions_match(reader->conventions, TC_PATTERNS_REVERT_NOTICE, head, NULL);
    if (!match)
        return NULL;
    g_autofree char *number = tc_match_group(match, "pr");
    g_autofree char *reason = tc_match_group(match, "reason");
    Reference target = {.number = number ? (int)g_ascii_strtoll(number, NULL, 10) : 0};
    TcStoryLink *link = tc_story_first_link(reader->story, TC_REVERTS);
    if (link)
        link->pr = target.number;
    else
        add_link(reader, TC_LINK_REVERTS, target);

    const char *rest = reason ? reason : "";
    for (TcPhraseMatch apology;
         (apology = tc_phrases_at(reader->conventions->phrases[TC_PHRASES_APOLOGIES], rest)).label;)
        rest = apology.end + strspn(apology.end, " ,.");
    if (*rest)
        reader->story->reason = tc_text_shorten(rest, MAX_REASON_CHARS);
    return tc_match_group(match, "requester");
}

/* A hash and a number that come from different lines name one commit, not two. */
static void merge_twin_links(GPtrArray *links, TcRelation relation)
{
    TcStoryLink *by_hash = NULL;
    TcStoryLink *by_number = NULL;
    int count = 0;
    for (guint i = 0; i < links->len; i++) {
        TcStoryLink *link = links->pdata[i];
        if (link->relation == relation) {
            count++;
            *(link->sha ? &by_hash : &by_number) = link;
        }
    }
    if (count == 2 && by_hash && by_number && by_hash->pr == 0) {
        by_hash->pr = by_number->pr;
        g_ptr_array_remove(links, by_number);
    }
}

static void link_quoted_title(const Reader *reader)
{
    const TcSubject *subject = reader->message->subject;
    TcRelation relation = subject->is_revert ? TC_REVERTS : TC_RELANDS;
    merge_twin_links(reader->story->links, relation);
    TcStoryLink *link = tc_story_first_link(reader->story, relation);
    const char *number = subject->target ? NULL : strchr(subject->text, reader->pull_sign);
    const char *end = NULL;
    int pr = number                     ? read_number(number + 1, &end)
             : reader->pull_sign == '#' ? subject->target_pr
                                        : 0;
    if (!link && (subject->target || pr > 0))
        link = tc_story_add_link(reader->story, relation);
    if (!link)
        return;
    link->title = g_strdup(subject->target);
    if (link->pr == 0 && pr != reader->story->pr)
        link->pr = pr;
}

static void name_series(const Reader *reader)
{
    const TcSubject *subject = reader->message->subject;
    TcStory *story = reader->story;
    story->part = subject->part;
    story->part_count = subject->part_count;
    if (story->part == 0 || story->series || story->authors->len == 0)
        return;
    story->series = g_strconcat(story->authors->pdata[0], "/", subject->scope, NULL);
    tc_reasons_add(reader->reasons, "series", story->series, "the title marks it as part %d",
                   story->part);
}

char *tc_title_issues_read(const TcConventions *conventions, const char *message, TcForgeKind forge,
                           TcStory *story)
{
    g_autofree char *line = g_strndup(message, strcspn(message, "\n"));
    Reader reader = {.conventions = conventions,
                     .story = story,
                     .text = line,
                     .pull_sign = *tc_forge_pull_sign(&(TcForge){.kind = forge})};
    const TcPhrases *cues = conventions->phrases[TC_PHRASES_LINKS];
    for (TcPhraseMatch cue = tc_phrases_find(cues, line); cue.label;
         cue = tc_phrases_find(cues, cue.end)) {
        if (cue.label != TC_LINK_CLOSES || cue.start == line || cue.start[-1] != '(')
            continue;
        Reference reference = read_reference(&reader, cue.end, false);
        if (reference.number > 0 && !reference.has_pull_sign) {
            add_issue(&reader, reference.number);
            return g_strndup(cue.start, cue.end - cue.start);
        }
    }
    return NULL;
}

char *tc_references_read(const TcConventions *conventions, const TcMessage *message,
                         TcForgeKind forge, TcStory *story, GPtrArray *reasons)
{
    Reader reader = {conventions, message, story,
                     reasons,     NULL,    *tc_forge_pull_sign(&(TcForge){.kind = forge})};
    char *requester = NULL;
    for (int i = 0; i < message->account_count; i++) {
        g_autofree char *text = tc_text_squeeze(message->accounts[i].text);
        reader.text = text;
        read_cues(&reader);
        read_stack(&reader);
        if (i == 0 && (message->subject->is_revert || message->subject->is_reland))
            requester = read_revert_notice(&reader);
    }
    if (message->subject->is_revert || message->subject->is_reland)
        link_quoted_title(&reader);
    name_series(&reader);
    return requester;
}
