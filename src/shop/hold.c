/* A hold with a pass. The orders that bear a pass are its whole record, and a site's mutations run
 * one after another, so two requests that race see each other. */
#include "base/text.h"
#include "room/room.h"
#include "shop/shop.h"

static const Reason pass_used = {409, "pass_used", "The pass has been used"};
static const Reason over_limit = {409, "over_ticket_limit", "That is too many tickets"};
static const Reason too_many_holds = {409, "too_many_holds", "This network holds too many seats"};

typedef struct {
    Wish wish;
    Terms terms;
    Buyer buyer;
} PassArgs;

static const Field order_fields[] = {
    ROW_ID,
    FIELD(Order, show, ID),
    FIELD(Order, state, ENUM, .names = order_state_names),
    FIELD(Order, seats, SEATS),
    FIELD(Order, quantity, INT),
    FIELD(Order, total, INT),
    FIELD(Order, expires_at, TIME),
};
const Shape shop_order_shape = SHAPE(Order, order_fields);

/* Releases the pass's hold, and says when the next must end: a changed hold gains no time, and
 * all of a pass's holds end within two hold times of the first. */
static bool clear_pass(Txn *txn, const Show *show, Time *ends_at)
{
    List orders = txn_list(txn, (Scan){.index = &orders_of_pass, .key = txn_actor(txn)->id});
    Time now = txn_now(txn), length = SECONDS(show->hold_seconds);
    *ends_at = now + length;
    for (size_t i = 0; i < orders.count; i++) {
        const Order *order = orders.items[i];
        if (order->sold_at)
            return txn_refuse(txn, &pass_used, "This turn has already bought its tickets.");
        bool is_open = order_as_now(txn, order).state == ORDER_HELD;
        *ends_at = MIN(*ends_at, order->expires_at + (is_open ? 0 : length));
        order_end_hold(txn, order, is_open ? ORDER_RELEASED : ORDER_EXPIRED);
    }
    if (orders.count >= SHOP_HOLDS_OF_PASS)
        return txn_refuse(txn, &pass_used, "One turn may choose seats %d times.",
                          SHOP_HOLDS_OF_PASS);
    return *ends_at > now || txn_refuse(txn, &pass_used, "This turn's time to choose is over.");
}

static void count_one(const Table *table G_GNUC_UNUSED, const void *row G_GNUC_UNUSED, void *count)
{
    ++*(size_t *)count;
}

static bool check_origin(Txn *txn)
{
    Scan open = {.index = &orders_held_from,
                 .key = txn_actor(txn)->origin,
                 .after = table_place_after(txn_now(txn)),
                 .limit = SHOP_HOLDS_OF_ORIGIN};
    size_t count = 0;
    if (!id_is_none(open.key))
        txn_scan(txn, open, count_one, &count);
    return count < SHOP_HOLDS_OF_ORIGIN ||
           txn_refuse(txn, &too_many_holds,
                      "Too many people on your network are holding seats. Try again in a minute, "
                      "or on mobile data.");
}

static const void *hold(Txn *txn, const void *given)
{
    const PassArgs *args = given;
    const Actor *actor = txn_actor(txn);
    if (!id_equal(args->wish.show, actor->show))
        return txn_refuse(txn, &reason_forbidden, "The pass is for another show.");
    if (!id_is_none(args->wish.id))
        return txn_refuse(txn, &reason_invalid, "A hold with a pass takes no \"id\".");
    const Show *show = txn_need(txn, &show_table, actor->show);
    const Room *room = show ? room_need(txn, show) : NULL;
    if (!room)
        return NULL;
    if (txn_now(txn) < room->opens_at)
        return txn_refuse(txn, &reason_not_on_sale, "The sale has not begun.");
    if (wish_count(&args->wish) > room->ticket_limit)
        return txn_refuse(txn, &over_limit, "You can buy up to %d ticket%s.",
                          (int)room->ticket_limit, text_plural(room->ticket_limit));
    Time ends_at = 0;
    if (!shop_check_buyer(txn, args->buyer) || !clear_pass(txn, show, &ends_at) ||
        !check_origin(txn))
        return NULL;
    const Order *taken = order_take(txn, &args->wish, args->terms, args->buyer);
    if (!taken)
        return NULL;
    Order *order = txn_edit(txn, &order_table, taken);
    order->seller = ACTOR_ANYONE.id;
    order->pass = actor->id;
    order->origin = actor->origin;
    order->expires_at = ends_at;
    return txn_put(txn, &order_table, order);
}

static const Field pass_fields[] = {
    {.name = "types",
     .kind = FIELD_LIST,
     .offset = offsetof(PassArgs, terms.types),
     .max = ROOM_MAX_TICKETS},
    BUYER_FIELDS(PassArgs),
};
static const Shape pass_shape = SHAPE(PassArgs, pass_fields, .base = &wish_shape);

const MutationType shop_hold = {
    .action = {.name = "shop.hold",
               .method = "POST",
               .route = "/shows/{show}/holds",
               .roles = ROLE_SET(ROLE_VISITOR),
               .args = &pass_shape,
               .result = &shop_order_shape,
               .run = hold},
    .creates = true,
    .reveals = REVEALS_ORDER,
};
