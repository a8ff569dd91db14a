#include "sync/stay.h"

#include "auction/rows.h"
#include "cards/card.h"
#include "cards/stray.h"
#include "door/scan.h"
#include "room/line.h"
#include "room/room.h"
#include "site/audit.h"
#include "site/inbox.h"
#include "site/outbox.h"
#include "site/pause.h"
#include "site/site.h"
#include "site/staff.h"
#include "site/terminal.h"
#include "site/token.h"
#include "sync/receipt.h"
#include "takings/shift.h"
#include "takings/sketch.h"
#include "tickets/admission.h"
#include "tickets/buyer.h"
#include "tickets/hall.h"
#include "tickets/old_code.h"
#include "tickets/payback.h"
#include "tickets/price.h"
#include "tickets/production.h"
#include "tickets/words.h"
#include "waitlist/habit.h"
#include "waitlist/rows.h"
#include "waitlist/settings.h"
#include "waitlist/stand.h"

static Time show_use(Txn *txn G_GNUC_UNUSED, const void *row)
{
    return ((const Show *)row)->starts_at;
}

static Time allotment_use(Txn *txn G_GNUC_UNUSED, const void *row)
{
    return ((const Allotment *)row)->state == ALLOTMENT_OPEN ? TIME_MAX : 0;
}

static Time order_use(Txn *txn, const void *row)
{
    const Order *order = row;
    return order->state == ORDER_HELD || payback_owed(txn, order) ? TIME_MAX : order->sold_at;
}

/* One that clashes was paid for, and waits to be refunded or exchanged. */
static Time ticket_use(Txn *txn G_GNUC_UNUSED, const void *row)
{
    const Ticket *ticket = row;
    return ticket->state == TICKET_CLASH ? TIME_MAX : MAX(ticket->sold_at, ticket->refunded_at);
}

/* A till shows its latest cash-up, however old. */
static Time shift_use(Txn *txn, const void *row)
{
    const Shift *shift = row;
    const Drawer *drawer = txn_get(txn, &drawer_table, shift->terminal);
    bool is_latest = drawer && id_equal(drawer->latest, shift->row.id);
    return is_latest || !shift->closed_at ? TIME_MAX : MAX(shift->opened_at, shift->closed_at);
}

/* A cash-up is added up from the payments each time. */
static Time payment_use(Txn *txn, const void *row)
{
    const Payment *payment = row;
    const Shift *shift = txn_get(txn, &shift_table, payment->shift);
    Time counted = shift ? shift_use(txn, shift) : 0;
    return MAX(payment->at, counted);
}

static Time card_use(Txn *txn G_GNUC_UNUSED, const void *row)
{
    const Card *card = row;
    return card->state < CARD_PAID || card->unseen ? TIME_MAX : MAX(card->at, card->sold_at);
}

static Time admission_use(Txn *txn G_GNUC_UNUSED, const void *row)
{
    return ((const Admission *)row)->at;
}

static Time old_code_use(Txn *txn G_GNUC_UNUSED, const void *row)
{
    return ((const OldCode *)row)->ended_at;
}

static Time party_use(Txn *txn G_GNUC_UNUSED, const void *row)
{
    const Party *party = row;
    return party->ended_at ? MAX(party->joined_at, party->ended_at) : TIME_MAX;
}

static Time message_use(Txn *txn G_GNUC_UNUSED, const void *row)
{
    const Message *message = row;
    if (message->state <= MESSAGE_SENDING)
        return TIME_MAX;
    return message->sent_at ? message->sent_at : message->stale_at;
}

static Time lot_use(Txn *txn G_GNUC_UNUSED, const void *row)
{
    const Lot *lot = row;
    return lot->state == LOT_OPEN ? TIME_MAX : lot->closed_at;
}

static Time audit_use(Txn *txn G_GNUC_UNUSED, const void *row)
{
    return ((const AuditEntry *)row)->at;
}

#define UNDER_SHOW(Type) .under = {&show_table, offsetof(Type, show)}
#define WITH_ORDER(Type) .with = {&order_table, offsetof(Type, order_id)}, .used_by = ROLES_SELLERS

static const char set_up[] = "a manager sets it up, and it does not grow with trade",
                  per_terminal[] = "there is one for each terminal";

const Stay stays[] = {
    {&show_table, .last_use = show_use, .named_by = &sketch_tickets_of_show},
    {&allotment_table, .last_use = allotment_use, .with = {&show_table, offsetof(Allotment, show)},
     .index = &allotments_of_show},
    {&turnout_table, .with = {&show_table}},
    {&erasure_table, .with = {&show_table}},
    {&room_table, .with = {&show_table}},
    {&line_table, .with = {&show_table}},
    {&admission_table, .last_use = admission_use, UNDER_SHOW(Admission)},
    {&old_code_table, .last_use = old_code_use, UNDER_SHOW(OldCode)},

    {&order_table, .last_use = order_use, .used_by = ROLES_SELLERS, UNDER_SHOW(Order)},
    {&ticket_table, .last_use = ticket_use, WITH_ORDER(Ticket), .index = &tickets_of_order,
     UNDER_SHOW(Ticket)},
    {&payment_table, .last_use = payment_use, WITH_ORDER(Payment), .list = payment_list},
    {&card_table, .last_use = card_use, WITH_ORDER(Card), .index = &cards_of_order},
    {&word_table, WITH_ORDER(Word), .list = words_list, UNDER_SHOW(Word)},

    {&lot_table, .last_use = lot_use},
    {&bid_table, .with = {&lot_table, offsetof(Bid, lot)}, .index = &bids_by_lot},

    {&shift_table, .last_use = shift_use},
    {&party_table, .last_use = party_use},
    {&message_table, .last_use = message_use},
    {&audit_table, .last_use = audit_use},

    {&inbox_table, .always = "an item is dropped as soon as it is settled"},
    {&receipt_table, .always = "a terminal reads them and stores none"},
    {&bidder_table, .always = "a bidder may come back to any sale"},
    {&habit_table, .always = "there is one for each size of party"},
    {&drawer_table, .always = per_terminal},
    {&reader_table, .always = per_terminal},
    {&stand_table, .always = per_terminal},
    {&terminal_table, .always = per_terminal},
    {&pause_table, .always = "there is one for each site"},
    {&stray_table, .always = "only a restore adds any"},
    {&site_table, .always = set_up},
    {&settings_table, .always = set_up},
    {&token_table, .always = set_up},
    {&staff_table, .always = set_up},
    {&hall_table, .always = set_up},
    {&hall_plan_table, .always = set_up},
    {&price_list_table, .always = set_up},
    {&production_table, .always = set_up},
    {&dining_table, .always = set_up},
    {0},
};

const Stay *stay_of(const Table *table)
{
    const Stay *stay = stays;
    while (stay->table && stay->table != table)
        stay++;
    return stay->table && !stay->always ? stay : NULL;
}
