#include "tests/support/rig_auction.h"

#include <inttypes.h>

RigBidder ann, bob, cy, sam;

int rig_setup_sale(void **state)
{
    rig_setup(state);
    rig_outbox_open(CHANNEL_SET(CHANNEL_PAGER) | CHANNEL_SET(CHANNEL_EVENTS));
    ann = rig_bidder("Ann");
    bob = rig_bidder("Bob");
    cy = rig_bidder("Cy");
    sam = rig_bidder("Sam");
    return 0;
}

RigBidder rig_bidder(const char *name)
{
    Answer made = rig_call(&bidder_create, "{'name':'%s','contact':'%s@example.com'}", name, name);
    assert_accepted(made);
    const char *token = rig_revealed(made);
    return (RigBidder){rig_text(made, "id"), token, rig_number(made, "paddle"),
                       *rig_authenticate(token)};
}

const char *rig_time(Time time)
{
    char text[TIME_TEXT_SIZE];
    clock_format(time, text);
    return pool_text(rig.pool, text);
}

const char *rig_lot(Money starting_price, const char *more)
{
    Answer made =
        rig_call(&lot_create, "{'title':'Vase','starting_price':%" PRId64 ",'ends_at':'%s'%s}",
                 starting_price, rig_time(rig.now + HOURS(1)), more);
    assert_accepted(made);
    return rig_text(made, "id");
}

const char *rig_sold_by(RigBidder seller)
{
    return pool_printf(rig.pool, ",'seller':'%s'", seller.id);
}

Answer rig_get_lot(const char *lot)
{
    return rig_query(&lot_query, "{'id':'%s'}", lot);
}

Time rig_end_of(const char *lot)
{
    Time end;
    assert_true(clock_parse(rig_text(rig_get_lot(lot), "ends_at"), &end));
    return end;
}

Answer rig_bid(const char *lot, RigBidder bidder, Money amount)
{
    return rig_call_as(bidder.actor, &lot_bid, "{'lot':'%s','amount':%" PRId64 "}", lot, amount);
}

Answer rig_desk_bid(RigTill *desk, const char *lot, RigBidder bidder, Money amount)
{
    return rig_do(desk, &lot_bid, "{'lot':'%s','bidder':'%s','amount':%" PRId64 "}", lot, bidder.id,
                  amount);
}

Answer rig_void(const char *lot, int place)
{
    Answer bids = rig_query(&bids_query, "{'lot':'%s'}", lot);
    return rig_call(&bid_void, "{'bid':'%s','reason':'Misheard'}",
                    rig_text(bids, pool_printf(rig.pool, "items.%d.id", place)));
}

void rig_run_closer(void)
{
    rig_fire_deadlines(LOTS_AT_ONCE);
}

void rig_run_out(const char *lot)
{
    rig.now = rig_end_of(lot);
    rig_run_closer();
}

const char *rig_standing(const char *lot)
{
    Answer seen = rig_get_lot(lot);
    const char *leader = json_string_value(rig_json(seen, "leader"));
    return pool_printf(rig.pool, "%s %s",
                       leader ? rig_text(rig_query(&bidder_query, "{'id':'%s'}", leader), "name")
                              : "nobody",
                       rig_text(seen, "price"));
}

static const char *joined(GPtrArray *words)
{
    g_ptr_array_add(words, NULL);
    return pool_adopt(rig.pool, g_strjoinv(" ", (char **)words->pdata));
}

const char *rig_history(RigTill *desk, const char *lot)
{
    json_t *bids = rig_json(desk ? rig_ask(desk, &bids_query, "{'lot':'%s'}", lot)
                                 : rig_query(&bids_query, "{'lot':'%s'}", lot),
                            "items");
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < json_array_size(bids); i++) {
        json_t *bid = json_array_get(bids, i);
        const char *state = json_string_value(json_object_get(bid, "state"));
        const char *mark = g_str_equal(state, "void") ? "x" : "?";
        g_ptr_array_add(words, g_strdup_printf("%lld%s",
                                               json_integer_value(json_object_get(bid, "amount")),
                                               g_str_equal(state, "placed") ? "" : mark));
    }
    return joined(words);
}

static List queued_about(const char *lot)
{
    List queued = rig_outbox_queued(), kept = {queued.items, 0};
    for (size_t i = 0; i < queued.count; i++)
        if (g_str_equal(id_text(((const Message *)queued.items[i])->subject).text, lot))
            kept.items[kept.count++] = queued.items[i];
    return kept;
}

const char *rig_notices(const char *lot)
{
    List queued = queued_about(lot);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < queued.count; i++) {
        const Message *message = queued.items[i];
        const char *to = rig_or(message->recipient, "");
        g_ptr_array_add(words, g_strdup_printf("%s%s%.*s", message->topic + strlen("auction."),
                                               to[0] ? ":" : "", (int)strcspn(to, "@"), to));
    }
    g_ptr_array_sort(words, rig_compare_texts);
    return joined(words);
}

const char *rig_notice(const char *lot, const char *topic)
{
    List queued = queued_about(lot);
    for (size_t i = 0; i < queued.count; i++)
        if (g_str_equal(((const Message *)queued.items[i])->topic, topic))
            return ((const Message *)queued.items[i])->body;
    return "no such notice";
}
