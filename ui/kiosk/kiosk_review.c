/* A last look before paying or reserving. The hold lasts as long as this screen. */
#include "model/json.h"
#include "site/terminal.h"
#include "tickets/show.h"
#include "ui/kiosk/kiosk_order.h"
#include "ui/widgets/digits.h"

#include <inttypes.h>
#include <sodium.h>

typedef struct {
    Buying *buying;
    Pool *pool;
    Key key;
    const KioskHold *hold; /* NULL for a slip */
    bool is_paying;        /* so the hold is no longer this screen's to give up */
} Review;

static const char *types_text(App *app, const Canvas *canvas, const Buying *buying)
{
    const char *text = "";
    for (size_t i = 0; i < buying->types.count; i++)
        if (buying->counts[i])
            text =
                APP_TEXT(app, "%s%s%" PRId64 " %s %s", text, *text ? ", " : "", buying->counts[i],
                         canvas_sign(canvas, "×", "x"), kiosk_order_type(app, buying, i));
    return text;
}

static const char *next_step(App *app, const Review *self)
{
    const Terminal *till = terminal_till(app->txn, txn_actor(app->txn)->id);
    if (!self->hold)
        return APP_TEXT(app, "Cards cannot be used here now. You get a slip, and pay at %s.",
                        till ? till->name : "the box office");
    return APP_TEXT(app, "Kept for you for %s", app_countdown(app, self->hold->order.expires_at));
}

static void draw(App *app, void *state, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    const Review *self = state;
    const Buying *buying = self->buying;
    Rect room = kiosk_view_frame(app, canvas, "Check your order");
    if (app->kiosk->awaited)
        return;
    Money total = self->hold ? self->hold->order.total : kiosk_order_total(app, buying);
    Seats seats = self->hold ? self->hold->order.seats : kiosk_order_wish(app, buying).seats;
    kiosk_view_take(&room, room.height / 10);
    kiosk_view_say(canvas, &room, STYLE_STRONG, show_name(app->txn, buying->show), 1);
    kiosk_view_say(canvas, &room, STYLE_PLAIN, kiosk_order_places(app, buying, seats), 0);
    kiosk_view_say(canvas, &room, STYLE_PLAIN, types_text(app, canvas, buying), 0);
    if (total >= 0) {
        digits_draw(canvas, kiosk_view_take(&room, MAX(room.height / 2, DIGITS_HEIGHT + 2)),
                    STYLE_ACCENT, money_plain(total, app->site->currency).text);
        kiosk_view_say(canvas, &room, STYLE_STRONG,
                       APP_TEXT(app, "Total %s", app_money(app, total)), 1);
    }
    kiosk_view_say(canvas, &room, self->hold ? STYLE_DIM : STYLE_WARNING, next_step(app, self), 0);
}

static void turn_back(App *app, const Refusal *refusal)
{
    app_close(app, NULL, (Press){0});
    app_notice(app, STYLE_BAD, "%s",
               refusal ? refusal->detail : "No answer came. Please try again.");
}

static void hear_slip(App *app, void *self G_GNUC_UNUSED, const char *body, const Refusal *refusal)
{
    const KioskSlip *slip =
        body ? json_read_text(&kiosk_slip_shape, body, JSON_LENIENT, txn_pool(app->txn), NULL)
             : NULL;
    if (slip)
        kiosk_hand_over_slip(app, slip);
    else
        turn_back(app, refusal);
}

static void reserve(App *app, void *state, Press press G_GNUC_UNUSED)
{
    const Buying *buying = ((const Review *)state)->buying;
    kiosk_send(app, &slip_reserve,
               &(SlipReserveArgs){kiosk_order_wish(app, buying), kiosk_order_types(app, buying)},
               hear_slip, state);
}

static void pay(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Review *self = state;
    self->is_paying = true;
    kiosk_pay_open(app, self->hold->order.row.id,
                   kiosk_code(&self->key, self->hold, txn_pool(app->txn)));
}

static const char *when_offline(App *app, void *self G_GNUC_UNUSED)
{
    return app_is_online(app) ? NULL : "This kiosk has gone offline, so it cannot take a card.";
}

static bool follow(App *app, void *state)
{
    const Review *self = state;
    if (self->hold && txn_now(app->txn) >= self->hold->order.expires_at)
        turn_back(app, &(Refusal){.detail = "The time ran out, so they are no longer kept."});
    return false;
}

static void close_review(App *app, void *state)
{
    Review *self = state;
    if (self->hold && !self->is_paying)
        app_request(app, &kiosk_release, &(ById){self->hold->order.row.id});
    pool_free(self->pool);
    sodium_memzero(&self->key, sizeof self->key);
}

#define REVIEW(name, ...)                                                                          \
    static const Binding name##_bindings[] = {                                                     \
        KIOSK_BACK, {.keys = {KIOSK_YES}, __VA_ARGS__}, {.keys = {0}}};                            \
    static const Screen name = {.is_bare = true,                                                   \
                                .bindings = name##_bindings,                                       \
                                .draw = draw,                                                      \
                                .follow = follow,                                                  \
                                .close = close_review}

REVIEW(for_card, .tile = "Pay by card", .run = pay, .unavailable = when_offline);
REVIEW(for_nothing, .tile = "Get tickets", .run = pay, .unavailable = when_offline);
REVIEW(for_slip, .tile = "Reserve", .run = reserve);

static void hear_hold(App *app, void *state, const char *body, const Refusal *refusal)
{
    Review *self = state;
    self->hold =
        body ? json_read_text(&kiosk_hold_shape, body, JSON_LENIENT, self->pool, NULL) : NULL;
    if (!self->hold)
        turn_back(app, refusal);
    else if (!self->hold->order.total)
        g_array_index(app->layers, Layer, app->layers->len - 1).screen = &for_nothing;
}

void kiosk_review_open(App *app, Buying *buying)
{
    const Show *show = txn_get(app->txn, &show_table, buying->show);
    bool holds = show && kiosk_order_way(app, show) == BUY_HOLDING;
    Review *self = g_new(Review, 1);
    *self = (Review){.buying = buying, .pool = pool_new()};
    app_open(app, holds ? &for_card : &for_slip, self);
    if (!holds)
        return;
    randombytes_buf(&self->key, sizeof self->key);
    KioskHoldArgs args = {kiosk_order_wish(app, buying), kiosk_order_types(app, buying),
                          kiosk_lock(&self->key, txn_pool(app->txn))};
    kiosk_send(app, &kiosk_hold, &args, hear_hold, self);
}
