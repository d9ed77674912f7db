#include "pull/masking.h"
#include "base/credentials.h"

void tc_mask_text(const TcHistory *history, char **text)
{
    g_autofree char *raw = *text;
    *text = raw ? tc_history_publishable(history, raw) : NULL;
}

static void mask_value(const TcHistory *history, const char *name, char **value)
{
    g_autofree char *raw = *value;
    *value = raw ? tc_credentials_mask_value(name, raw) : NULL;
    tc_mask_text(history, value);
}

void tc_mask_change(const TcHistory *history, TcInterfaceChange *change)
{
    tc_mask_text(history, &change->name);
    tc_mask_text(history, &change->module);
    tc_mask_text(history, &change->path);
    mask_value(history, change->name, &change->before);
    mask_value(history, change->name, &change->after);
}
