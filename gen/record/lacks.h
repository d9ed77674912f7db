/* What a page was written without, and is written again for once that can be had. */
#pragma once
#include "base/json.h"

typedef enum {
    TC_LACKS_DAYS = 1 << 0,  /* the clone, or the publication, begins inside its period */
    TC_LACKS_DIFF = 1 << 1,  /* a fuller clone would tell more */
    TC_LACKS_FORGE = 1 << 2, /* the forge did not answer */
    TC_LACKS_MODEL = 1 << 3, /* only the model writer adds it and takes it away */
} TcLack;

/* Any of them together. */
typedef unsigned TcLacks;

/* The lacks of a commit's own facts, which a page that tells the commit shares. */
#define TC_LACKS_FACTS (TC_LACKS_DIFF | TC_LACKS_FORGE)
TcLacks tc_lacks_of_facts(bool lacks_diff, bool lacks_forge);

/* The list `lacks` of front matter, which is left out when it is empty. */
TcLacks tc_front_lacks(const cJSON *front);
void tc_front_set_lacks(cJSON *front, TcLacks lacks);

/* The name of the first of them. */
const char *tc_lacks_name(TcLacks lacks);
