/* What a guest brings from a kiosk to a till: a slip to pay, or an order's collection code. */
#include "kiosk/code.h"
#include "kiosk/slip.h"
#include "ui/screens.h"

static const char *take(App *app, void *owner G_GNUC_UNUSED, const char *text)
{
    const char *why = NULL;
    bool is_code = code_is_whole(text);
    const Order *order = is_code ? code_find(app->txn, text) : NULL;
    const KioskSlip *slip =
        is_code ? NULL : slip_check(app->txn, text, app_sells_open_seats(app), &why);
    if (!order && !slip)
        return why ? why : "No paid order for a coming show has this code.";
    if (slip && (app->basket->asked.count || app->basket->state != BASKET_IDLE))
        return "Finish or empty the basket first.";

    if (order)
        order_screen_open(app, order->row.id, ID_NONE);
    else
        basket_take_slip(app, slip, text);
    return NULL;
}

void kiosk_slip_open(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    prompt_open(app, (Prompt){"From a kiosk",
                              "Scan the guest's slip or type its letters, to take payment. Or type "
                              "a collection code, to open its order.",
                              .take = take});
}
