/* The table of settings: where each is kept in a TcConfig, and how its value is checked. For
 * config.c. */
#pragma once
#include "base/config.h"

typedef struct TcSetting TcSetting;

struct TcSetting {
    const char *section, *key;
    size_t offset;
    /* Checks `value` and stores it in `field`. A relative path starts at `relative_to`. */
    bool (*read)(const TcSetting *setting, void *field, const char *value, const char *relative_to,
                 GError **error);
    const char *fallback;
    const char *shape, *shape_in_words; /* the pattern that text must match */
    int min, max;
    bool is_recorded;
    bool is_literal; /* quotes and # may be meant */
};

extern const TcSetting tc_settings[];
extern const size_t tc_setting_count;

/* Both take any letter case, and fail with the keys that there are. */
const TcSetting *tc_setting_find(const char *section, const char *key, GError **error);
/* What a key of [repo NAME] sets. */
const TcSetting *tc_setting_find_own(const char *key, GError **error);

void *tc_setting_field(TcConfig *config, const TcSetting *setting);
/* Whether that is a GStrv, or a string; else it owns no memory. */
bool tc_setting_is_list(const TcSetting *setting);
bool tc_setting_is_text(const TcSetting *setting);

/* `value` without the quotes and the comment that the setting cannot mean. The caller frees it. */
char *tc_setting_meant_value(const TcSetting *setting, const char *value, const char *folder);
