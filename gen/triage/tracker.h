/* Triage on a forge: finding the issues that need it, and carrying plans out. */
#pragma once
#include "forge/client.h"
#include "triage/engine.h"

typedef struct {
    TcForgeClient *client;
    const TcTriageSetting *setting;
    const char *backup_folder; /* for the bodies that are edited */
} TcTracker;

/* The issue as it is now, with its events and comments if it is open. */
TcIssue *tc_tracker_read(const TcTracker *tracker, int number, GError **error);

/* Appends the numbers (int) of the open issues that nobody has settled and for which there may be
 * something to do, newest first. */
bool tc_tracker_find_untriaged(const TcTracker *tracker, GArray *numbers, GError **error);

/* Carries out `plan`, just made from `issue`. After a failure at any point, planning again gives
 * what is left. A transfer that the forge refuses is turned, in `plan` too, into a review. */
bool tc_tracker_apply(const TcTracker *tracker, const TcIssue *issue, TcPlan *plan, GError **error);
