/* When two names are one person's. */
#pragma once

/* The same for names that differ only in letter case, accents, spaces, or `-_@.,`. The caller frees
 * it. */
char *tc_person_key(const char *name);
