#include "model/checks.h"
#include "base/assets.h"
#include "base/error.h"
#include "base/ini.h"

#define FILE_NAME "text/model-checks.ini"

static void free_decoy(void *data)
{
    TcDecoy *decoy = data;
    g_free(decoy->name);
    g_free(decoy->evidence);
    g_free(decoy->cause);
    g_ptr_array_unref(decoy->falsehoods);
    g_free(decoy);
}

void tc_checks_free(TcChecks *checks)
{
    if (!checks)
        return;
    g_hash_table_unref(checks->numbers);
    g_hash_table_unref(checks->negations);
    g_hash_table_unref(checks->clauses);
    g_ptr_array_unref(checks->decoys);
    g_free(checks);
}

static bool read_decoy(GPtrArray *decoys, const char *section, const char *key, const char *value,
                       GError **error)
{
    TcDecoy *decoy = decoys->len ? decoys->pdata[decoys->len - 1] : NULL;
    if (!decoy || !g_str_equal(decoy->name, section)) {
        decoy = g_new(TcDecoy, 1);
        *decoy = (TcDecoy){g_strdup(section), .falsehoods = g_ptr_array_new_with_free_func(g_free)};
        g_ptr_array_add(decoys, decoy);
    }
    if (g_str_equal(key, "false"))
        g_ptr_array_add(decoy->falsehoods, g_strdup(value));
    else if (g_str_equal(key, "evidence") && !decoy->evidence)
        decoy->evidence = g_strdup(value);
    else if (g_str_equal(key, "cause") && !decoy->cause)
        decoy->cause = g_strdup(value);
    else
        return tc_fail_usage(error, "\"%s\" is unknown or repeated in [%s]", key, section);
    return true;
}

static bool read_line(const char *section, const char *key, const char *value, void *data,
                      GError **error)
{
    TcChecks *checks = data;
    if (g_str_equal(section, "numbers")) {
        g_hash_table_insert(checks->numbers, g_strdup(key), g_strdup(value));
    } else if (g_str_equal(section, "negations")) {
        g_hash_table_insert(checks->negations, g_strdup(key), g_strdup(value));
        g_hash_table_insert(checks->negations, g_strdup(value), g_strdup(key));
    } else if (g_str_equal(section, "clauses")) {
        g_auto(GStrv) words = tc_ini_list(value);
        for (char **word = words; *word; word++)
            g_hash_table_add(checks->clauses, g_strdup(*word));
    } else if (g_str_has_prefix(section, "decoy ")) {
        return read_decoy(checks->decoys, section, key, value, error);
    } else {
        return tc_fail_usage(error, "unknown section [%s]", section);
    }
    return true;
}

static bool check_decoys(const GPtrArray *decoys, GError **error)
{
    bool are_whole = decoys->len > 0;
    for (guint i = 0; i < decoys->len; i++) {
        const TcDecoy *decoy = decoys->pdata[i];
        are_whole &= decoy->evidence && decoy->cause && decoy->falsehoods->len > 0;
    }
    return are_whole ||
           tc_fail_usage(error, "templates/" FILE_NAME ": it needs a [decoy NAME], and "
                                "each needs \"evidence\", \"cause\" and \"false\"");
}

TcChecks *tc_checks_load(const char *folder, GError **error)
{
    g_autoptr(TcChecks) checks = g_new(TcChecks, 1);
    *checks = (TcChecks){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         g_ptr_array_new_with_free_func(free_decoy)};
    g_autofree char *text = tc_asset_read_text(folder, FILE_NAME, error);
    if (!text || !tc_ini_parse(text, "templates/" FILE_NAME, read_line, checks, error) ||
        !check_decoys(checks->decoys, error))
        return NULL;
    return g_steal_pointer(&checks);
}
