/* A history's folders and files, for those who may not see libgit2. */
#pragma once
#include "history/history.h"
#include "record/trees.h"

/* It borrows the history, and shares its workers. A commit's top folder is its node's `tree`. */
TcTrees tc_history_trees(TcHistory *history);

/* The newest commit that both hold. False if the clone has none. Uses worker 0. */
bool tc_history_merge_base(TcHistory *history, const char *one, const char *other, TcSha base);
