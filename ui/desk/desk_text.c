#include "ui/desk/desk_text.h"

#include "ui/frame.h"

#include <inttypes.h>
#include <string.h>

const char *desk_text_number(App *app, int64_t number)
{
    return number == INT_NONE ? "" : APP_TEXT(app, "%" PRId64, number);
}

const char *desk_text_amount(App *app, Money amount)
{
    return amount == INT_NONE
               ? ""
               : pool_text(txn_pool(app->txn), money_plain(amount, app->site->currency).text);
}

const char *desk_text_figure(App *app, Money amount)
{
    char *text = pool_text(txn_pool(app->txn), desk_text_amount(app, amount));
    char *point = strchr(text, '.');
    if (point && !point[strspn(point, ".0")])
        *point = '\0';
    return text;
}

int64_t desk_text_read_number(const char *text)
{
    int64_t number;
    return g_ascii_string_to_signed(text, 10, 1, AUCTION_MAX_NUMBER, &number, NULL) ? number : 0;
}

const char *desk_text_bidder(App *app, Id id, int64_t paddle)
{
    const Bidder *bidder = txn_get(app->txn, &bidder_table, id);
    return APP_TEXT(app, "%" PRId64 " %s", paddle, bidder ? bidder->name : "");
}

bool desk_text_is_running(App *app, const Lot *lot)
{
    return lot->state == LOT_OPEN && txn_now(app->txn) < lot->ends_at;
}

Phrase desk_text_end(App *app, const Lot *lot)
{
    Time left = lot->ends_at - txn_now(app->txn);
    if (lot->outcome == LOT_SOLD)
        return (Phrase){"SOLD", STYLE_GOOD};
    if (lot->state == LOT_CLOSED)
        return (Phrase){lot_outcome_names[lot->outcome], STYLE_DIM};
    if (left <= 0)
        return (Phrase){"closing", STYLE_WARNING};
    return (Phrase){app_countdown(app, lot->ends_at), left <= SECONDS(15)  ? STYLE_BAD
                                                      : left <= MINUTES(1) ? STYLE_WARNING
                                                                           : STYLE_PLAIN};
}

Phrase desk_text_leader(App *app, const Lot *lot)
{
    if (lot->outcome == LOT_SOLD)
        return (Phrase){desk_text_bidder(app, lot->winner, lot->winner_paddle), STYLE_GOOD};
    if (!desk_text_is_running(app, lot))
        return (Phrase){lot->state == LOT_OPEN ? "result to come" : "no winner", STYLE_DIM};
    if (!lot->bid_count)
        return (Phrase){"no bids yet", STYLE_DIM};
    return (Phrase){desk_text_bidder(app, lot->leader, lot->leader_paddle), STYLE_PLAIN};
}

const char *desk_text_terms(const Lot *lot)
{
    if (lot->bidding == BIDDING_PROXY)
        return lot->soft_close_seconds ? "proxy, soft close" : "proxy";
    return lot->soft_close_seconds ? "soft close" : "";
}

const char *desk_text_offline(App *app)
{
    if (app_is_online(app) || !app->status.synced_at)
        return NULL;
    return APP_TEXT(app, "%s: these prices are %s",
                    app->link == LINK_OFFLINE ? "OFFLINE" : "CONNECTING", frame_age(app));
}
