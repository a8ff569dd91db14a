#include "recovery/recovery.h"

#include "auction/rows.h"
#include "cards/stray.h"
#include "site/inbox.h"
#include "site/outbox.h"
#include "tickets/rows.h"
#include "waitlist/floor.h"

static const Reason not_paused = {409, "not_paused", "The site is not paused"};
static const Reason lots_overdue = {409, "lots_overdue", "Lots have run out during the pause"};

static const void *pause_site(Txn *txn, const void *args)
{
    const Pause *old = pause_last(txn);
    Pause *pause = TXN_NEW(txn, Pause);
    *pause = (Pause){.row.id = pause_id(txn_site(txn)),
                     .backup_at = ((const PauseArgs *)args)->backup_at,
                     .paused_at = txn_now(txn)};
    if (old && !old->reopened_at)
        pause->backup_at = MIN(pause->backup_at, old->backup_at);
    txn_put(txn, &pause_table, pause);
    card_stop_all(txn);
    outbox_review(txn);
    stray_start_search(txn);
    return pause;
}

static const Field pause_fields[] = {FIELD(PauseArgs, backup_at, TIME)};
static const Shape pause_args_shape = SHAPE(PauseArgs, pause_fields);

const MutationType recovery_pause = {.action = {.name = "recovery.pause",
                                                .args = &pause_args_shape,
                                                .result = &shape_empty,
                                                .run = pause_site}};

/* A site that is in use has a check-in from each terminal every few minutes. */
static Time last_sign_of_life(Txn *txn, Time before)
{
    Time last = 0;
    List terminals = terminal_list(txn);
    for (size_t i = 0; i < terminals.count; i++) {
        Time seen_at = ((const Terminal *)terminals.items[i])->seen_at;
        last = seen_at <= before ? MAX(last, seen_at) : last;
    }
    return last;
}

/* The engine has checked that the loss is real. */
static const void *report_loss(Txn *txn, const void *args)
{
    Time synced_at = ((const LossArgs *)args)->synced_at;
    const Pause *last = pause_last(txn);
    if (last && (!last->reopened_at || synced_at <= last->paused_at))
        return last;
    return pause_site(txn, &(PauseArgs){last_sign_of_life(txn, synced_at)});
}

static const void *predict_nothing(Txn *txn G_GNUC_UNUSED, const void *args)
{
    return args;
}

static const Field loss_fields[] = {FIELD(LossArgs, cursor, TEXT, .required = true, .max = 300),
                                    FIELD(LossArgs, synced_at, TIME)};
static const Shape loss_shape = SHAPE(LossArgs, loss_fields);

const MutationType recovery_report_loss = {
    .action = {.name = "recovery.report-loss",
               .roles = ROLES_ENROLLED & ~ROLE_SET(ROLE_KIOSK),
               .args = &loss_shape,
               .result = &shape_empty,
               .run = report_loss},
    .offline = CLASS_FACT,
    .unreported = true,
    .predict = predict_nothing,
};

static List lots_ending_by(Txn *txn, Time time)
{
    return txn_list(txn, (Scan){.index = &lots_open, .until = time});
}

static void call_roll(Txn *txn, Recovery *recovery)
{
    GPtrArray *heard = g_ptr_array_new(), *unheard = g_ptr_array_new();
    List terminals = terminal_list(txn);
    for (size_t i = 0; i < terminals.count; i++) {
        const Terminal *terminal = terminals.items[i];
        if (terminal->state == TERMINAL_ENROLLED)
            g_ptr_array_add(terminal->seen_at >= recovery->pause.paused_at ? heard : unheard,
                            (void *)terminal->name);
    }
    recovery->heard = shape_list(heard, txn_pool(txn));
    recovery->unheard = shape_list(unheard, txn_pool(txn));
}

static List warnings_of(Txn *txn, const Recovery *recovery)
{
    Pool *pool = txn_pool(txn);
    GPtrArray *warnings = g_ptr_array_new();
    for (size_t i = 0; i < recovery->unheard.count; i++)
        g_ptr_array_add(warnings, pool_printf(pool, "%s has not sent its work again.",
                                              (const char *)recovery->unheard.items[i]));
    if (recovery->inbox)
        g_ptr_array_add(warnings,
                        pool_printf(pool, "Open items in the inbox: %d.", (int)recovery->inbox));
    if (recovery->strays)
        g_ptr_array_add(warnings, pool_printf(pool, "Card payments and refunds with no record: %d.",
                                              (int)recovery->strays));
    if (recovery->pause.paused_at && !recovery->pause.cards_listed_at)
        g_ptr_array_add(warnings, "Stripe's payments have not been compared yet.");
    return shape_list(warnings, pool);
}

static const void *review(Txn *txn, const void *args G_GNUC_UNUSED)
{
    const Pause *last = pause_last(txn);
    Recovery *recovery = TXN_NEW(txn, Recovery);
    if (!last)
        return recovery;
    *recovery = (Recovery){.pause = *last,
                           .paused = !last->reopened_at,
                           .inbox = (int64_t)inbox_open_items(txn).count,
                           .strays = (int64_t)stray_list(txn).count,
                           .overdue_lots = (int64_t)lots_ending_by(txn, txn_now(txn)).count};
    call_roll(txn, recovery);
    recovery->warnings = warnings_of(txn, recovery);
    return recovery;
}

static const Field recovery_fields[] = {
    FIELD(Recovery, paused, BOOL),   FIELD(Recovery, heard, LIST),
    FIELD(Recovery, unheard, LIST),  FIELD(Recovery, inbox, INT),
    FIELD(Recovery, strays, INT),    FIELD(Recovery, overdue_lots, INT),
    FIELD(Recovery, warnings, LIST),
};
static const Shape recovery_shape = SHAPE(Recovery, recovery_fields, .base = &pause_shape);

const Action recovery_query = {.name = "recovery",
                               .method = "GET",
                               .route = "/recovery",
                               .roles = ROLES_MANAGERS,
                               .args = &shape_empty,
                               .result = &recovery_shape,
                               .run = review};

static bool settle_lots(Txn *txn, const ReopenArgs *args)
{
    bool postpones = args->lot_minutes > 0;
    if (postpones && args->close_lots)
        return txn_refuse(txn, &reason_invalid,
                          "Give \"lot_minutes\" or \"close_lots\", not both.");
    Time end = txn_now(txn) + (postpones ? MINUTES(args->lot_minutes) : 0);
    List lots = lots_ending_by(txn, end);
    if (lots.count && !postpones && !args->close_lots)
        return txn_refuse(txn, &lots_overdue,
                          "Lots that ran out while nobody could bid: %zu. Give them more minutes, "
                          "or choose to close them.",
                          lots.count);
    for (size_t i = 0; postpones && i < lots.count; i++) {
        Lot *lot = txn_edit(txn, &lot_table, lots.items[i]);
        lot->latest_end += end - lot->ends_at;
        lot->ends_at = end;
        txn_put(txn, &lot_table, lot);
    }
    return true;
}

/* A hold that the pause outlasted gets back the time that it had left. */
static void extend_holds(Txn *txn, Time paused_at)
{
    static const Index held = {.table = &order_table,
                               .name = "orders_held",
                               .where = "state = 'held'",
                               .order = "expires_at"};
    List orders = txn_list(
        txn, (Scan){.index = &held, .after = table_place_after(paused_at), .until = txn_now(txn)});
    for (size_t i = 0; i < orders.count; i++) {
        Order *order = txn_edit(txn, &order_table, orders.items[i]);
        order->expires_at += txn_now(txn) - paused_at;
        txn_put(txn, &order_table, order);
    }
}

/* Nobody knows what a paged party was last told, so its host decides. */
static void stop_page_timers(Txn *txn)
{
    List parties = floor_live_parties(txn);
    for (size_t i = 0; i < parties.count; i++) {
        Party *party = txn_edit(txn, &party_table, parties.items[i]);
        party->due_at = party->wake_at = 0;
        if (party->state == PARTY_PAGED)
            txn_put(txn, &party_table, party);
    }
}

static const void *reopen(Txn *txn, const void *args)
{
    if (!pause_is_on(txn))
        return txn_refuse(txn, &not_paused, "The site is open.");
    if (!settle_lots(txn, args))
        return NULL;
    Pause *pause = txn_edit(txn, &pause_table, pause_last(txn));
    pause->reopened_at = txn_now(txn);
    txn_put(txn, &pause_table, pause);
    extend_holds(txn, pause->paused_at);
    stop_page_timers(txn);
    outbox_review(txn);
    return review(txn, NULL);
}

static const Field reopen_fields[] = {FIELD(ReopenArgs, lot_minutes, INT, .max = 30L * 24 * 60),
                                      FIELD(ReopenArgs, close_lots, BOOL)};
static const Shape reopen_shape = SHAPE(ReopenArgs, reopen_fields);

const MutationType recovery_reopen = {.action = {.name = "recovery.reopen",
                                                 .method = "POST",
                                                 .route = "/recovery/reopen",
                                                 .roles = ROLES_MANAGERS,
                                                 .args = &reopen_shape,
                                                 .result = &recovery_shape,
                                                 .run = reopen}};
