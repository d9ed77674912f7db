#include "site/target.h"
#include "base/fingerprint.h"

TcTarget *tc_target_new(const char *path)
{
    TcTarget *target = g_new0(TcTarget, 1);
    target->path = g_strdup(path);
    target->cards = g_ptr_array_new();
    return target;
}

void tc_target_reset(TcTarget *target)
{
    g_ptr_array_set_size(target->cards, 0);
    g_clear_pointer(&target->pointers, g_array_unref);
    cJSON_Delete(target->view);
    if (target->links)
        g_string_free(target->links, TRUE);
    *target = (TcTarget){.path = target->path, .cards = target->cards};
}

void tc_target_free(TcTarget *target)
{
    tc_target_reset(target);
    g_ptr_array_unref(target->cards);
    g_free(target->path);
    g_free(target);
}

void tc_target_give(TcTarget *target, const GPtrArray *cards, guint first, guint end)
{
    for (guint i = first; i < end; i++)
        g_ptr_array_add(target->cards, cards->pdata[i]);
}

static void point(TcTarget *target, const char *key, const TcCard *card, bool in_list)
{
    const guint usual = 5;
    if (!target->pointers)
        target->pointers = g_array_sized_new(FALSE, FALSE, sizeof(TcPointer), usual);
    TcPointer pointer = {key, card ? &card->mention : NULL, in_list};
    g_array_append_val(target->pointers, pointer);
}

void tc_target_point(TcTarget *target, const char *key, const TcCard *card)
{
    point(target, key, card, false);
}

void tc_target_point_in_list(TcTarget *target, const char *key, const TcCard *card)
{
    point(target, key, card, true);
}

cJSON *tc_target_view(TcTarget *target)
{
    if (!target->view)
        target->view = cJSON_CreateObject();
    return target->view;
}

guint64 tc_target_fingerprint(const TcTarget *target)
{
    guint64 print = tc_fingerprint_text(target->source.digest, target->template);
    print = tc_fingerprint_number(print, target->number);
    print = tc_fingerprint_number(print, target->unlisted);
    print = tc_fingerprint_number(print, target->subject ? target->subject->digest : 0);
    for (guint i = 0; i < target->cards->len; i++)
        print = tc_fingerprint_number(print, ((const TcCard *)target->cards->pdata[i])->digest);
    for (guint i = 0; target->pointers && i < target->pointers->len; i++) {
        const TcPointer *pointer = &g_array_index(target->pointers, TcPointer, i);
        print = tc_fingerprint_text(print, pointer->key);
        print = tc_fingerprint_number(print, pointer->mention ? pointer->mention->digest : 0);
    }
    return target->view ? tc_fingerprint_json(print, target->view) : print;
}
