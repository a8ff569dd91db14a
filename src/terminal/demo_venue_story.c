#include "terminal/demo.h"
#include "terminal/errand.h"
#include "tickets/hall.h"
#include "tickets/order.h"
#include "ui/till/show_text.h"

#include <stdio.h>

enum { MAP_WIDTH = 120 };

typedef struct {
    Demo *demo;
    const Identity *till;
    Id show;
    Replica replica;
    GError **error;
} Story;

static bool sell(Story *story, int64_t quantity)
{
    g_autoptr(Pool) pool = pool_new();
    SellArgs args = {.wish = {.show = story->show, .quantity = quantity},
                     .paying.tender = TENDER_CASH};
    const char *answer = errand_run(story->till, &order_sell, &args, pool, story->error);
    const Sale *sale =
        answer ? json_read_text(&sale_shape, answer, JSON_LENIENT, pool, story->error) : NULL;
    if (!sale)
        return false;
    Txn *txn = replica_begin(&story->replica, DB_READ);
    const Show *show = txn_get(txn, &show_table, story->show);
    if (show)
        printf("  Sold %s for %s. Queue: %zu.\n",
               hall_seat_names(txn, show->hall, sale->order.seats),
               money_text(sale->order.total, "EUR").text, queue_length(txn));
    return store_end(story->replica.store, story->error);
}

static int64_t own_stock(Story *story)
{
    Txn *txn = replica_begin(&story->replica, DB_READ);
    House house;
    int64_t stock =
        seatmap_open(txn, story->show, &house) ? seatmap_stock(house.map, txn_actor(txn)->id) : 0;
    store_end(story->replica.store, NULL);
    return stock;
}

static bool sell_offline(Story *story)
{
    int64_t stock = own_stock(story);
    if (!stock)
        puts("  This hall has too few seats left to keep any for the till.");
    for (int64_t party = 2; party <= 3 && stock > 0; stock -= party++)
        if (!sell(story, MIN(party, stock)))
            return false;
    return true;
}

static bool show_result(Story *story)
{
    Txn *txn = replica_begin(&story->replica, DB_READ);
    ReplicaStatus status = replica_status(txn);
    const char *map = show_text(txn, story->show, MAP_WIDTH, story->demo->ascii);
    printf("  Queue: %d. Inbox: %d.\n\n%s\n", (int)status.queued, (int)status.inbox,
           map ? map : "");
    return store_end(story->replica.store, story->error);
}

static bool play(Story *story)
{
    Demo *demo = story->demo;
    printf("A server is running at %s, and a till is enrolled.\n\nOnline, the till sells the best "
           "seats.\n",
           demo->server.link.address);
    if (!sell(story, 2))
        return false;
    cable_set_cut(demo->cable, true);
    puts("The link is cut. The till sells from the seats that are kept for it.");
    if (!sell_offline(story))
        return false;
    cable_set_cut(demo->cable, false);
    puts("The link is back, and the queue drains.");
    return errand_sync(story->till, story->error) && show_result(story);
}

bool demo_tell_theatre(Demo *demo, const Identity *till, GError **error)
{
    Story story = {.demo = demo, .till = till, .error = error};
    id_parse(demo->venue.shows->pdata[0], &story.show);
    if (!identity_open_replica(till, DB_OPEN_READER, &story.replica, error))
        return false;
    g_autoptr(Store) store = story.replica.store;
    return play(&story);
}
