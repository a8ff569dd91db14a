#include "site/caps.h"

static const Index unvouched_texts = {.table = &message_table,
                                      .name = "messages_unvouched",
                                      .where =
                                          "unvouched = 1 AND to_phone = 1 AND address IS NOT NULL",
                                      .order = "attempted_at"};

static int64_t count_alike(List messages, const Message *due, Time since)
{
    int64_t count = 0;
    for (size_t i = 0; i < messages.count; i++) {
        const Message *other = messages.items[i];
        count += other->attempted_at > since && other->unvouched == due->unvouched &&
                 g_str_equal(other->topic, due->topic);
    }
    return count;
}

const char *caps_obstacle(Txn *txn, const Caps *caps, const Message *due, List history)
{
    /* One that is tried again has been counted. */
    if (!id_is_none(due->address))
        return NULL;
    Time hour_ago = txn_now(txn) - HOURS(1);
    int64_t most = due->unvouched ? caps->guest_per_hour : caps->per_hour;
    if (count_alike(history, due, hour_ago) >= most ||
        count_alike(history, due, txn_now(txn) - DAYS(1)) >= most * CAPS_HOURS_A_DAY)
        return due->to_phone ? "Held back: too many texts to this number"
                             : "Held back: too many mails to this address";
    if (!due->unvouched || !due->to_phone)
        return NULL;
    List lately =
        txn_list(txn, (Scan){.index = &unvouched_texts, .after = table_place_after(hour_ago)});
    return count_alike(lately, due, hour_ago) >= caps->guest_texts_per_hour
               ? "Held back: too many texts to guests who typed their own number"
               : NULL;
}
