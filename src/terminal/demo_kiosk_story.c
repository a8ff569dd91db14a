#include "kiosk/slip.h"
#include "terminal/demo.h"
#include "terminal/errand.h"
#include "tickets/hall.h"

#include <stdio.h>

static const void *act(const Identity *terminal, const MutationType *type, const void *args,
                       Pool *pool, GError **error)
{
    const char *answer = errand_run(terminal, type, args, pool, error);
    return answer ? json_read_text(type->action.result, answer, JSON_LENIENT, pool, error) : NULL;
}

static bool print_outcome(const Identity *till, const Sale *sale, GError **error)
{
    Replica replica;
    if (!identity_open_replica(till, DB_OPEN_READER, &replica, error))
        return false;
    g_autoptr(Store) store = replica.store;
    Txn *txn = replica_begin(&replica, DB_READ);
    const Show *show = txn_get(txn, &show_table, sale->order.show);
    if (show)
        printf("  The server has the sale of %s. Inbox: %d.\n",
               hall_seat_names(txn, show->hall, sale->order.seats), (int)replica_status(txn).inbox);
    return store_end(store, error);
}

bool demo_tell_kiosk(Demo *demo, const Identity *kiosk, GError **error)
{
    const Identity *till = demo_enter(demo, DEMO_THEATRE, error);
    if (!till)
        return false;
    cable_set_cut(demo->cable, true);
    puts("\nThe theatre has a kiosk in its foyer. The link is cut, and a guest chooses two seats.");
    SlipReserveArgs wish = {.wish.quantity = 2};
    id_parse(demo->venue.shows->pdata[1], &wish.wish.show);
    const KioskSlip *slip = act(kiosk, &slip_reserve, &wish, demo->pool, error);
    if (!slip)
        return false;
    printf("  The slip says %s.\n", slip->letters);
    SlipSellArgs paying = {.slip = slip->letters, .paying.tender = TENDER_CASH};
    const Sale *sale = act(till, &slip_sell, &paying, demo->pool, error);
    if (!sale)
        return false;
    printf("  Offline too, the till has sold %d tickets for %s.\nThe link is back.\n",
           (int)sale->order.quantity, money_text(sale->order.total, "EUR").text);
    cable_set_cut(demo->cable, false);
    return errand_sync(kiosk, error) && errand_sync(till, error) &&
           print_outcome(till, sale, error);
}
