#include "record/rewriting.h"
#include "base/notice.h"

bool tc_rewrite_is_asked(const TcEntry *entry, const TcConfig *config)
{
    TcDay last = entry->type == TC_PAGE_REPORT ? entry->day + 6 : entry->day;
    return config->rewrite && last >= config->since &&
           (config->until == TC_NO_DAY || entry->day <= config->until);
}

/* What `lacks` holds and `others` does not. The model's text is kept, or asked for, apart. */
static TcLacks beyond(TcLacks lacks, TcLacks others)
{
    return lacks & ~others & ~TC_LACKS_MODEL;
}

bool tc_entry_may_grow(const TcEntry *entry, TcLacks still_lacks)
{
    return !entry->edited && !beyond(still_lacks, entry->lacks);
}

bool tc_entry_is_written(const TcEntry *entry, const TcConfig *config, TcLacks still_lacks)
{
    if (!entry)
        return true;
    bool asked = tc_rewrite_is_asked(entry, config);
    if (entry->edited) {
        if (asked)
            tc_info("Kept content/%s: it was edited. Delete it to have it written again.",
                    entry->path);
        return false;
    }
    if (entry->draft || entry->barred)
        return true;
    TcLacks loss = beyond(still_lacks, entry->lacks);
    if (loss && asked)
        tc_info("Kept content/%s: written now, it would lack \"%s\".", entry->path,
                tc_lacks_name(loss));
    return !loss && (asked || entry->outdated || beyond(entry->lacks, still_lacks));
}

bool tc_entry_is_open(const TcEntry *entry, const TcConfig *config)
{
    return !entry || (!entry->edited && (entry->lacks || entry->draft || entry->outdated ||
                                         tc_rewrite_is_asked(entry, config)));
}
