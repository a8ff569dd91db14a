#include "auction/notices.h"

#include "auction/bidder_page.h"
#include "site/outbox.h"
#include "site/site.h"
#include "site/subscription.h"

#include <inttypes.h>
#include <string.h>

static const Time fresh_for = DAYS(1);

/* Without a provider nobody is looked up. */
static const Bidder *recipient(Txn *txn, Id id)
{
    return txn_channels(txn) && !id_is_none(id) ? txn_get(txn, &bidder_table, id) : NULL;
}

static Id tell(Txn *txn, const Bidder *bidder, const Lot *lot, Letter letter)
{
    const Site *site = site_get(txn);
    const char *contact = bidder->contact;
    bool needs_webhook = contact && strchr(contact, '@') && !outbox_reaches(txn, contact, NULL);
    letter.subject = lot->row.id;
    letter.contact = contact;
    letter.pager = needs_webhook ? contact : NULL;
    letter.subscriber = subscription_owner(ROLE_BIDDER, bidder->row.id);
    letter.title = pool_printf(txn_pool(txn), "%s, lot %" PRId64 " (%s)", site ? site->name : "",
                               lot->number, lot->title);
    letter.alert =
        pool_printf(txn_pool(txn), "%c%s", g_ascii_toupper(*letter.body), letter.body + 1);
    letter.body = pool_printf(txn_pool(txn), "%s: %s", letter.title, letter.body);
    letter.stale_at = letter.stale_at ? letter.stale_at : txn_now(txn) + fresh_for;
    letter.can_wait = true;
    return outbox_post(txn, &letter);
}

static void take_back_notice(Txn *txn, const Bidder *bidder, const Lot *lot)
{
    const Message *notice = bidder ? outbox_get(txn, bidder->notice) : NULL;
    if (notice && id_equal(notice->subject, lot->row.id))
        outbox_drop(txn, notice->row.id);
}

/* It is stale once the lot has ended, or the bidder's standing on it has changed again. */
static void tell_standing(Txn *txn, const Bidder *old, const Lot *lot, const char *topic,
                          const char *words)
{
    if (!old)
        return;
    take_back_notice(txn, old, lot);
    const char *body =
        pool_printf(txn_pool(txn), "%s The price is now %s.", words, site_money(txn, lot->price));
    Bidder *bidder = txn_edit(txn, &bidder_table, old);
    bidder->notice = tell(txn, old, lot,
                          (Letter){.topic = topic,
                                   .body = body,
                                   .link = bidder_page_link(txn, old),
                                   .stale_at = MIN(lot->ends_at, txn_now(txn) + fresh_for)});
    if (!id_is_none(bidder->notice))
        txn_put(txn, &bidder_table, bidder);
}

void notices_lead_changed(Txn *txn, const Lot *before, const Lot *after)
{
    if (id_equal(before->leader, after->leader))
        return;
    const Bidder *old = recipient(txn, before->leader), *leader = recipient(txn, after->leader);
    if (after->bid_count > before->bid_count) {
        take_back_notice(txn, leader, after);
        tell_standing(txn, old, after, "auction.outbid", "you have been outbid.");
        return;
    }
    tell_standing(txn, old, after, "auction.voided", "your bid was voided, so you no longer lead.");
    tell_standing(txn, leader, after, "auction.leading",
                  "another's bid was voided, so you now lead.");
}

static const char *words_for_leader(Txn *txn, const Lot *lot)
{
    if (lot->outcome == LOT_SOLD)
        return pool_printf(txn_pool(txn), "you have won it for %s.", site_money(txn, lot->price));
    return lot->outcome == LOT_WITHDRAWN ? "it has been withdrawn, and your bid no longer stands."
                                         : "yours was the top bid, but the reserve was not met.";
}

static const char *words_for_seller(Txn *txn, const Lot *lot)
{
    if (lot->outcome == LOT_SOLD)
        return pool_printf(txn_pool(txn), "your lot has sold for %s.", site_money(txn, lot->price));
    return lot->outcome == LOT_WITHDRAWN ? "your lot has been withdrawn."
                                         : "your lot did not sell.";
}

void notices_closed(Txn *txn, const Lot *lot)
{
    static const char *const for_leader[] = {[LOT_SOLD] = "auction.won",
                                             [LOT_UNSOLD] = "auction.unsold",
                                             [LOT_WITHDRAWN] = "auction.withdrawn"};
    const Bidder *leader = recipient(txn, lot->leader), *seller = recipient(txn, lot->seller);
    const char *topic = for_leader[lot->outcome];
    if (leader)
        tell(txn, leader, lot, (Letter){.topic = topic, .body = words_for_leader(txn, lot)});
    if (seller)
        tell(txn, seller, lot,
             (Letter){.topic = lot->outcome == LOT_SOLD ? "auction.sold" : topic,
                      .body = words_for_seller(txn, lot)});
    outbox_announce(txn, "auction.closed", lot->row.id, &lot_outline_shape, lot);
}
