#include "auction/rows.h"
#include "cards/card.h"
#include "check/rules.h"
#include "site/terminal.h"
#include "site/token.h"
#include "takings/shift.h"
#include "tickets/hall.h"
#include "tickets/payment.h"
#include "tickets/price.h"
#include "tickets/production.h"
#include "waitlist/rows.h"

/* A payment's shift is not here: after a restore the payment can come back without it. */
static const struct {
    const Table *from;
    const char *field;
    const Table *to;
} references[] = {
    {&token_table, "terminal", &terminal_table},
    {&token_table, "bidder", &bidder_table},
    {&hall_table, "id", &hall_plan_table},
    {&hall_table, "replaced_by", &hall_table},
    {&show_table, "hall", &hall_table},
    {&show_table, "price_list", &price_list_table},
    {&show_table, "production", &production_table},
    {&order_table, "show", &show_table},
    {&order_table, "exchanged_from", &order_table},
    {&ticket_table, "order_id", &order_table},
    {&payment_table, "order_id", &order_table},
    {&allotment_table, "show", &show_table},
    {&allotment_table, "terminal", &terminal_table},
    {&card_table, "order_id", &order_table},
    {&shift_table, "terminal", &terminal_table},
    {&dining_table, "party", &party_table},
    {&lot_table, "seller", &bidder_table},
    {&bid_table, "lot", &lot_table},
    {&bid_table, "bidder", &bidder_table},
};

void references_judge(const Subject *subject)
{
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++) {
        if (references[i].from != subject->table)
            continue;
        const Field *field = shape_field(subject->table->shape, references[i].field);
        Id id = FIELD_AT(Id, subject->row, field);
        if (!id_is_none(id) && !txn_get(subject->txn, references[i].to, id))
            rules_expect(subject, false, "its %s, %s, is not in %s", field->name, id_text(id).text,
                         references[i].to->name);
    }
}
