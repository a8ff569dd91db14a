#include "cards/card.h"

#include <string.h>

#define SECRET .hidden_from = ROLES_BUT_OWNER

static const char *const kind_names[] = {"reader", "checkout", "refund", NULL};
static const char *const state_names[] = {"starting", "waiting", "declined",  "cancelling",
                                          "approved", "paid",    "cancelled", "refunded",
                                          "failed",   NULL};
const char *const card_step_names[] = {"",        "create", "present", "watch",  "clear", "look",
                                       "capture", "cancel", "list",    "refund", NULL};

static const Field card_fields[] = {
    ROW_ID,
    FIELD(Card, kind, ENUM, .names = kind_names),
    FIELD(Card, state, ENUM, .names = state_names),
    FIELD(Card, order_id, ID),
    FIELD(Card, amount, INT),
    FIELD(Card, currency, TEXT),
    FIELD(Card, payments, LIST, .shape = &share_shape),
    FIELD(Card, reason, TEXT),
    FIELD(Card, trouble, TEXT),
    FIELD(Card, intent, TEXT),
    FIELD(Card, reader, TEXT),
    FIELD(Card, url, TEXT),
    FIELD(Card, at, TIME),
    FIELD(Card, sold_at, TIME),
    FIELD(Card, seller, ID),
    FIELD(Card, terminal, ID),
    FIELD(Card, staff, ID),
    FIELD(Card, shift, ID),
    FIELD(Card, unseen, BOOL),
    FIELD(Card, step, ENUM, .names = card_step_names, SECRET),
    FIELD(Card, serial, INT, SECRET),
    FIELD(Card, keyed_at, TIME, SECRET),
    FIELD(Card, doubted_at, TIME, SECRET),
    FIELD(Card, setbacks, INT, SECRET),
    FIELD(Card, on_reader, BOOL, SECRET),
    FIELD(Card, title, TEXT, SECRET),
    FIELD(Card, success_url, TEXT, SECRET),
    FIELD(Card, cancel_url, TEXT, SECRET),
    FIELD(Card, session, TEXT, SECRET),
    FIELD(Card, cursor, TEXT, SECRET),
};
const Shape card_shape = SHAPE(Card, card_fields);

const Table card_table = {
    .name = "cards",
    .noun = "card payment",
    .shape = &card_shape,
    .pulled_by = ROLES_SELLERS | ROLE_SET(ROLE_KIOSK),
    .changes = TABLE_CHANGES(card_table, "cards"),
};

const Index cards_of_order = {.table = &card_table, .name = "cards_by_order", .match = "order_id"};
const Index cards_at_readers = {
    .table = &card_table, .name = "cards_at_readers", .where = "reader IS NOT NULL"};
const Index cards_unseen = {
    .table = &card_table, .name = "cards_unseen", .match = "terminal", .where = "unseen = 1"};

bool card_is_open(const Card *card)
{
    return card->kind != CARD_REFUND && card->state <= CARD_DECLINED;
}

/* Stripe departs from ISO 4217 for three currencies, and takes thousandths only in tens. */
int64_t card_units(Money amount, const char *currency)
{
    if (strstr("ISK UGX", currency))
        return money_times(amount, 100);
    if (g_str_equal(currency, "MGA"))
        return amount % 100 ? 0 : amount / 100;
    return money_decimals(currency) == 3 && amount % 10 ? 0 : amount;
}
