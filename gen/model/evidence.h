/* What a model is shown, and all that its sentences may rest on. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* How the source of a piece of a diff begins. */
#define TC_DIFF_SOURCE "diff of "

/* Some of the evidence, or a passage of it. */
typedef struct {
    char *source; /* "message", "diff of src/spool.c" */
    char *text;
    char *topic; /* the story or category that it belongs to, or NULL for all */
} TcPiece;

TcPiece *tc_piece_new(const char *source, const char *text, const char *topic);
void tc_piece_free(void *data);
bool tc_piece_is_diff(const TcPiece *piece);

/* Whether it may support a sentence on `topic`, which may be NULL. */
bool tc_piece_bears_on(const TcPiece *piece, const char *topic);

typedef struct {
    GPtrArray *pieces; /* TcPiece */
    int room;          /* bytes that may yet be added */
} TcEvidence;

TcEvidence *tc_evidence_new(int budget);
void tc_evidence_free(TcEvidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcEvidence, tc_evidence_free)

/* Adds as many whole lines or sentences of `text` (which may be NULL) as fit in `most` bytes and in
 * the room that is left, unless it has that text already. */
void tc_evidence_add(TcEvidence *evidence, const char *source, const char *text, const char *topic,
                     int most);

/* The passage that `quotation` copies, as the evidence has it; or NULL. Only letters and digits are
 * compared, in any case, since models change quotation marks and line ends. Of a diff it gives
 * whole lines. The caller frees it. */
TcPiece *tc_evidence_find(const TcEvidence *evidence, const char *quotation, const char *topic);
