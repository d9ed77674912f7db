/* Chooses what an episode reads out of an author's text: only what a listener can follow. Threads
 * may share the rules. */
#pragma once
#include "profile/profile.h"
#include "record/story.h"

typedef struct TcPassageRules TcPassageRules;

/* From the profile's episodes.ini. */
TcPassageRules *tc_passage_rules_load(const TcProfile *profile, GError **error);
void tc_passage_rules_free(TcPassageRules *rules);

/* Whether text is free of expressions, hashes, addresses and heaps of identifiers. */
bool tc_is_speakable(const char *text);

/* Whether the subject is the first sentence of an author's text, and no headline. */
bool tc_subject_is_sentence(const TcStory *story);

/* The subject, or the whole sentence that it was cut from. The caller frees it. */
char *tc_whole_subject(const TcStory *story);

/* Whether one says "the Arm backend" of it, and not "Vulkan". */
bool tc_scope_takes_article(const TcPassageRules *rules, const char *scope);

/* Each part is consecutive sentences of the author's, or NULL. */
typedef struct {
    char *opening;
    char *sequel; /* the remedy that the opening stops short of */
    char *why;
    bool holds_subject; /* the opening starts with it */
    size_t words;
} TcPassage;

/* About `budget` words of the story's run; a little more if that reaches the remedy. */
TcPassage tc_passage_choose(const TcPassageRules *rules, const TcStory *story, size_t budget);
bool tc_passage_holds(const TcPassage *passage, const char *sentence);
void tc_passage_clear(TcPassage *passage);
