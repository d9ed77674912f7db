/* A commit's story and the matter of its deep dive. The editor fills it, and plan/ shows it. */
#pragma once
#include "editor/additions.h"
#include "message/message.h"
#include "profile/glossary.h"
#include "record/story.h"

typedef struct TcDive {
    const TcConventions *conventions;
    const TcGlossary *glossary;
    const char *project; /* or NULL */
    const TcCommit *commit;
    GPtrArray *reasons; /* or NULL */
    TcMessage *message;
    TcInventory *inventory;
    TcStory *story;
    char *prose;
    GPtrArray *additions;       /* TcAddition */
    const char *other_steps[2]; /* the subjects that tell most, if the title is not all; or NULL */
    char *place;                /* what its dek must name, so as to stand alone; or NULL */
    bool gist_is_whole;         /* the story's gist says all that its title does */
    bool is_todo_only;
    bool is_topic;   /* its title names something, and says nothing of it */
    char *requester; /* who asked a bot for this revert, or NULL */
} TcDive;
