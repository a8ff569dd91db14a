/* Shows' waiting rooms. */
#include "room/onsale.h"
#include "setup/term.h"
#include "site/site.h"

static const char *name_room(Txn *txn, const void *row)
{
    const Show *show = txn_get(txn, &show_table, ((const Row *)row)->id);
    return show ? topic_name(txn, &show_topic, show) : "a show";
}

const char *column_sale(Txn *txn, const void *row)
{
    static const char *const words[] = {[ONSALE_CLOSED] = "closed",
                                        [ONSALE_OPEN] = "open",
                                        [ONSALE_PAUSED] = "paused",
                                        [ONSALE_SOLD_OUT] = "sold out"};
    const Onsale *onsale = row;
    Time opens_at = onsale->room.opens_at;
    if (onsale->state != ONSALE_EARLY)
        return words[onsale->state];
    const char *format = opens_at - txn_now(txn) < DAYS(6) ? "at %a %H:%M" : "%-d %b %H:%M";
    return pool_adopt(txn_pool(txn), clock_local(opens_at, site_zone(txn), format));
}

static const Task room_tasks[] = {
    {"set", "Set the waiting room of", 's', &room_set, "Open or change a waiting room",
     "opens_at admit_per_second ticket_limit pass_seconds", .subject = "id"},
    {"pause", "Paused admissions to", 'a', &room_pause, "Admit nobody for now", .subject = "id"},
    {"resume", "Resumed admissions to", 'r', &room_resume, "Admit again", .subject = "id"},
    {"close", "Closed the public sale of", 'x', &room_close, "Take a show off public sale",
     .subject = "id",
     "Guests can no longer queue or hold seats. Their places are kept, in case it opens again."},
    {0},
};

const Topic room_topic = {
    .noun = "room",
    .title = "Waiting rooms",
    .summary = "Public sales: when they open, how fast, who waits",
    .advice = "Set opens a show to the public. Those who come before the sale get a random order. "
              "Changes take effect within a second, and nobody loses a place by them.",
    .key = 'w',
    .table = &room_table,
    .query = &onsales_query,
    .columns = "starts_at title sale admit_per_second waiting admitted unsold",
    .tasks = room_tasks,
    .name = name_room,
    .present = onsale_list,
};
