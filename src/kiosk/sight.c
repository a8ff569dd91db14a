#include "kiosk/sight.h"

#include "cards/card.h"
#include "kiosk/code.h"
#include "kiosk/envelope.h"
#include "model/json.h"
#include "tickets/qr.h"

static const Time collected_after_start = HOURS(12);

#define PARCEL_FIELD(member, KIND)                                                                 \
    {                                                                                              \
        .name = #member, .kind = FIELD_##KIND, .offset = offsetof(Ticket, member)                  \
    }

static const Field parcel_fields[] = {
    PARCEL_FIELD(order_id, ID), CHARGE_FIELDS(Ticket),     PARCEL_FIELD(code, TEXT),
    PARCEL_FIELD(issue, INT),   FIELD(Parcel, veiled, ID), FIELD(LabelledTicket, qr, TEXT),
};
const Shape parcel_shape = SHAPE(Parcel, parcel_fields);

static const Order *see_order(Txn *txn, const Order *order)
{
    Order *seen = TXN_NEW(txn, Order);
    *seen = (Order){.row.id = code_alias_of(txn, order->row.id),
                    .show = order->show,
                    .state = order->state,
                    .collected_at = order->collected_at};
    if (order->state == ORDER_HELD) {
        seen->seats = order->seats;
        seen->quantity = order->quantity;
        seen->expires_at = order->expires_at;
    }
    return seen;
}

static const char *pack(Txn *txn, const Ticket *ticket, const char *code, Id alias)
{
    const Show *show = txn_get(txn, &show_table, ticket->show);
    if (ticket->state != TICKET_VALID || ticket->admitted_at || !show ||
        show->starts_at + collected_after_start < txn_now(txn))
        return "";
    Parcel parcel = {{.ticket = *ticket, .qr = qr_sign(txn, ticket)},
                     code_veil(txn, alias, ticket->order_id)};
    Key key = code_key(code);
    return envelope_lock(json_text(&parcel_shape, &parcel, ROLE_OWNER, txn_pool(txn)), &key,
                         txn_pool(txn));
}

static const Ticket *see_ticket(Txn *txn, const Ticket *ticket)
{
    const char *code = code_of_order(txn, ticket->order_id);
    if (!code)
        return NULL;
    Id alias = code_alias(code);
    Ticket *seen = TXN_NEW(txn, Ticket);
    *seen = (Ticket){.row.id = id_derive(alias, ticket->row.id, 0),
                     .order_id = alias,
                     .show = ticket->show,
                     .seat = ticket->seat,
                     .state = ticket->state,
                     .charge.type = "",
                     .code = pack(txn, ticket, code, alias),
                     .sold_at = ticket->sold_at};
    return seen;
}

static const Card *see_card(Txn *txn, const Card *card)
{
    if (card->kind != CARD_READER || !id_equal(card->terminal, txn_actor(txn)->id))
        return NULL;
    Card *seen = txn_edit(txn, &card_table, card);
    seen->order_id = code_alias_of(txn, card->order_id);
    seen->intent = NULL;
    return seen;
}

const void *sight_of(Txn *txn, const Table *table, const void *row)
{
    if (table == &order_table)
        return see_order(txn, row);
    if (table == &ticket_table)
        return see_ticket(txn, row);
    if (table == &card_table)
        return see_card(txn, row);
    return table != &reader_table || id_equal(((const Row *)row)->id, txn_actor(txn)->id) ? row
                                                                                          : NULL;
}
