#include "record/link.h"

const char *tc_relation_name(TcRelation relation)
{
    static const char *const names[] = {[TC_REVERTS] = "reverts",
                                        [TC_RELANDS] = "relands",
                                        [TC_FIXES] = "fixes",
                                        [TC_FOLLOWS] = "follows"};
    return names[relation];
}
