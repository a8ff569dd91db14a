/* What a guest is choosing for one show, and the screens that follow one another over it. */
#pragma once

#include "kiosk/kiosk.h"
#include "ui/kiosk/kiosk_view.h"

enum { KIOSK_TYPES = 16 };

typedef enum {
    BUY_NOT,     /* the guest can only look */
    BUY_HOLDING, /* the server holds any open seats, for the reader */
    BUY_SLIP,    /* from the kiosk's own stock, to be paid at its till */
} BuyWay;

typedef struct {
    KioskList list; /* of the types */
    Id show, hall;
    Pool *pool;
    List types; /* texts: those on offer */
    int64_t counts[KIOSK_TYPES];
    int32_t seats[KIOSK_MAX_PLACES]; /* the oldest choice first */
    size_t seat_count;
    bool stands;
} Buying;

bool kiosk_order_is_free(const Show *show);
BuyWay kiosk_order_way(App *app, const Show *show);

/* How many places can be had in that way. */
int64_t kiosk_order_left(App *app, House house);

int64_t kiosk_order_count(const Buying *buying);

/* A paint for each seat, in which all that cannot be had is sold. The caller frees it. */
uint8_t *kiosk_order_paint(App *app, House house);

/* The best so many seats, for the turn; none if there are too few. */
Seats kiosk_order_best(App *app, House house, int64_t count);

/* These last for the turn. The total is -1 if the choice has no price. */
Wish kiosk_order_wish(App *app, const Buying *buying);
List kiosk_order_types(App *app, const Buying *buying);
Money kiosk_order_total(App *app, const Buying *buying);
const char *kiosk_order_places(App *app, const Buying *buying, Seats seats);

/* A ticket type's name with a capital, for the turn. */
const char *kiosk_order_type(App *app, const Buying *buying, size_t index);

/* The words for the button that leads to the shows, by what a guest can do there now. */
const char *kiosk_shows_words(App *app);

void kiosk_count_open(App *app, const Show *show);
void kiosk_seats_open(App *app, Buying *buying);

/* Holds what is chosen if it can, and asks for a last look at it. */
void kiosk_review_open(App *app, Buying *buying);
