/* Chooses what an episode reads out of an author's text: only what a listener can follow. */
#pragma once
#include "plan/rules.h"
#include "record/story.h"

/* Whether text is free of expressions, hashes, addresses and heaps of identifiers. */
bool tc_is_speakable(const char *text);

/* Whether an English voice can say it. A sentence with any other name is left unspoken. */
bool tc_is_sayable_name(const char *name);

/* Whether the subject is the first sentence of an author's text, and no headline. */
bool tc_subject_is_sentence(const TcStory *story);

/* The subject, or the whole sentence that it was cut from. The caller frees it. */
char *tc_whole_subject(const TcStory *story);

/* Each part is consecutive sentences of an author's, or NULL. */
typedef struct {
    char *opening;
    char *sequel; /* the remedy that the opening stops short of */
    char *why;    /* or a measured gain */
    bool why_is_gain;
    bool holds_subject;              /* the opening starts with it */
    const TcFileQuote *announcement; /* the story's, if it is read */
    const TcFileQuote *background;   /* likewise */
    GPtrArray *points;               /* char, the story's, in place of an opening */
    const char *caveat;              /* the story's, unless it is in the parts above */
    size_t words;
} TcPassage;

/* About `budget` words of the story's; more if that reaches what failed, or the remedy. */
TcPassage tc_passage_choose(const TcPlanRules *rules, const TcStory *story, size_t budget);
/* The one part of that which tells most, as `opening`. */
TcPassage tc_passage_gist(const TcPlanRules *rules, const TcStory *story, size_t max_words);
bool tc_passage_holds(const TcPassage *passage, const char *sentence);
/* Whether a sentence has something that neither the passage nor the story's title says. */
bool tc_passage_lacks(const TcPassage *passage, const TcStory *story, const char *sentence);
void tc_passage_clear(TcPassage *passage);

/* For a reader: the sentence that adds most to the title, or NULL. The caller frees it. */
char *tc_passage_caption(const TcPlanRules *rules, const TcStory *story, size_t max_words);
