#include "model/evidence.h"
#include "base/text.h"
#include <string.h>

/* Less could be found anywhere, and shows nothing. */
#define MIN_PASSAGE_LETTERS 4

TcPiece *tc_piece_new(const char *source, const char *text, const char *topic)
{
    TcPiece piece = {g_strdup(source), g_strdup(text), g_strdup(topic)};
    return g_memdup2(&piece, sizeof piece);
}

void tc_piece_free(void *data)
{
    TcPiece *piece = data;
    g_free(piece->source);
    g_free(piece->text);
    g_free(piece->topic);
    g_free(piece);
}

bool tc_piece_is_diff(const TcPiece *piece)
{
    return g_str_has_prefix(piece->source, TC_DIFF_SOURCE);
}

bool tc_piece_bears_on(const TcPiece *piece, const char *topic)
{
    return !topic || !piece->topic || g_str_equal(piece->topic, topic);
}

TcEvidence *tc_evidence_new(int budget)
{
    TcEvidence evidence = {g_ptr_array_new_with_free_func(tc_piece_free), budget};
    return g_memdup2(&evidence, sizeof evidence);
}

void tc_evidence_free(TcEvidence *evidence)
{
    g_ptr_array_unref(evidence->pieces);
    g_free(evidence);
}

/* Half a sentence could say the opposite of the whole. */
static size_t length_that_fits(const char *text, size_t most, bool is_diff)
{
    if (strnlen(text, most + 1) <= most)
        return strlen(text);
    for (size_t end = most; end > 0; end--)
        if (text[end] == '\n' || (!is_diff && text[end] == ' ' && text[end - 1] == '.'))
            return end;
    return 0;
}

/* The words of `text` in lower case, each between spaces. `offsets`, unless NULL, receives the
 * place in `text` of each byte. */
static char *words_of(const char *text, GArray *offsets)
{
    GString *words = g_string_new(NULL);
    for (const char *at = text;; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_letter = g_unichar_isalnum(letter);
        if (words->len == 0 || (!is_letter && words->str[words->len - 1] != ' '))
            g_string_append_c(words, ' ');
        if (is_letter)
            g_string_append_unichar(words, g_unichar_tolower(letter));
        size_t offset = at - text;
        while (offsets && offsets->len < words->len)
            g_array_append_val(offsets, offset);
        if (!*at)
            return g_string_free(words, false);
    }
}

static bool has_text(const TcEvidence *evidence, const char *text, const char *topic)
{
    g_autofree char *wanted = words_of(text, NULL);
    for (guint i = 0; i < evidence->pieces->len; i++) {
        const TcPiece *piece = evidence->pieces->pdata[i];
        if (g_strcmp0(piece->topic, topic) != 0 || tc_piece_is_diff(piece))
            continue;
        g_autofree char *words = words_of(piece->text, NULL);
        if (strstr(words, wanted))
            return true;
    }
    return false;
}

void tc_evidence_add(TcEvidence *evidence, const char *source, const char *text, const char *topic,
                     int most)
{
    most = MIN(most, evidence->room - (int)strlen(source));
    if (!text || most <= 0)
        return;
    size_t length = length_that_fits(text, most, g_str_has_prefix(source, TC_DIFF_SOURCE));
    g_autofree char *kept = g_strchomp(g_strndup(text, length));
    if (!*kept || has_text(evidence, kept, topic))
        return;
    evidence->room -= (int)(strlen(source) + length);
    g_ptr_array_add(evidence->pieces, tc_piece_new(source, kept, topic));
}

static TcPiece *find_in(const TcPiece *piece, const char *wanted)
{
    g_autoptr(GArray) offsets = g_array_new(false, false, sizeof(size_t));
    g_autofree char *words = words_of(piece->text, offsets);
    const char *found = strstr(words, wanted);
    if (!found)
        return NULL;
    const char *start = piece->text + g_array_index(offsets, size_t, found - words + 1);
    const char *end =
        piece->text + g_array_index(offsets, size_t, found - words + strlen(wanted) - 1);
    const char *bounds = tc_piece_is_diff(piece) ? "\n" : " \n";
    while (start > piece->text && !strchr(bounds, start[-1]))
        start--;
    g_autofree char *text = g_strndup(start, end - start + strcspn(end, bounds));
    return tc_piece_new(piece->source, text, piece->topic);
}

TcPiece *tc_evidence_find(const TcEvidence *evidence, const char *quotation, const char *topic)
{
    g_autofree char *clean = tc_text_clean(quotation, -1);
    g_autofree char *wanted = words_of(clean, NULL);
    if (strlen(wanted) < MIN_PASSAGE_LETTERS + 2)
        return NULL;
    TcPiece *passage = NULL;
    for (guint i = 0; !passage && i < evidence->pieces->len; i++)
        if (tc_piece_bears_on(evidence->pieces->pdata[i], topic))
            passage = find_in(evidence->pieces->pdata[i], wanted);
    return passage;
}
