/* How a repository is laid out: which folders only hold its areas, and so which area a path is in.
 * The words that guide this come from the profile's layout.ini. */
#pragma once
#include "base/json.h"
#include "profile/profile.h"

typedef struct {
    /* From the profile. All are sets of lower-case words, but `names` and `topics` are maps. */
    GHashTable *plain_folders, *collections, *plain_files, *plain_prefixes;
    GHashTable *names, *topics;
    GHashTable *kin; /* the topics that gather areas, but do not name them */
    char *others;    /* the name of what is left of collection {1} beside a large member */
    char *related;   /* the heading of many areas, with {1}, {2} and {3} for the busiest */

    /* Learnt, and recorded in areas.json. */
    GHashTable *containers;    /* folders, each with its last "/" */
    GHashTable *project_words; /* those that start file names and say nothing: the project's name */
} TcLayout;

/* `recorded` is content/areas.json, or NULL. */
TcLayout *tc_layout_load(const TcProfile *profile, const cJSON *recorded, GError **error);
void tc_layout_free(TcLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcLayout, tc_layout_free)

/* Adds what was learnt to `recorded`. */
void tc_layout_record(const TcLayout *layout, cJSON *recorded);

/* The first part of a path that names something: a folder that is no container, or a file's stem.
 */
typedef struct {
    size_t start, end;
    bool is_file;
} TcPathPart;

/* Looks from offset `from`, which is the start of a part. */
TcPathPart tc_layout_part(const TcLayout *layout, const char *path, size_t from);

/* The part as an area's id, as its path spells that id, and as the pattern of that area's paths.
 * The caller frees them. */
char *tc_path_part_id(const char *path, TcPathPart part);
char *tc_path_part_spelling(const char *path, TcPathPart part);
char *tc_path_part_pattern(const TcLayout *layout, const char *path, TcPathPart part);

/* A stem with the rest of its file's name, but for the ending. */
TcPathPart tc_path_part_whole(const char *path, TcPathPart part);

/* The display name of what a path spells `written`: the profile's, else its authors' (`spellings`
 * may be NULL), else that. It is no English word, and gets no capital. */
char *tc_layout_name(const TcLayout *layout, const char *written, GHashTable *spellings);
/* The profile's topic for an id or prefix, or NULL. */
const char *tc_layout_topic(const TcLayout *layout, const char *word);

/* Whether the set holds the first `length` bytes of `word`, in lower case. */
bool tc_word_set_has(GHashTable *set, const char *word, size_t length);
/* The keys of a table of strings, borrowed, in byte order. */
GPtrArray *tc_sorted_keys(GHashTable *table);
