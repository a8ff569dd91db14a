/* The buyer's name and contact, and for a reservation its release time, a question at a time. */
#include "base/text.h"
#include "tickets/release_time.h"
#include "ui/screens.h"
#include "ui/till/basket_quote.h"

enum { NAME_LENGTH = 200, CONTACT_LENGTH = 254 };

static const Show *show_of(App *app)
{
    return app->basket->asked.count ? txn_get(app->txn, &show_table, app->basket->asked.show)
                                    : NULL;
}

static const char *take_release(App *app, void *owner G_GNUC_UNUSED, const char *text)
{
    const Show *show = show_of(app);
    if (!show || !text_or_null(app->basket->buyer.name))
        return "The basket is not what it was. Esc goes back to it.";
    Checkout checkout = {.total = basket_quote(app).total};
    const char *wrong =
        app_is_online(app) ? basket_why_unpayable(app) : "A reservation needs the server.";
    if (!wrong)
        wrong = release_time_read(text, show->starts_at, txn_now(app->txn), app->site->timezone,
                                  &checkout.until);
    if (!wrong)
        basket_check_out(app, &checkout);
    return wrong;
}

static const char *take_contact(App *app, void *owner, const char *text)
{
    if (g_utf8_strlen(text, -1) > CONTACT_LENGTH)
        return "That is too long.";
    basket_set_buyer(app->basket, (Buyer){app->basket->buyer.name, text});
    const Show *show = *(const bool *)owner ? show_of(app) : NULL;
    if (show)
        prompt_go_on(
            app,
            (Prompt){"Reserve",
                     "Release the seats, if unpaid, how many minutes before the show? Or "
                     "type a time, such as 18:45 or 2027-03-01 18:45.",
                     false, take_release, NULL,
                     release_time_offer(show->starts_at, txn_now(app->txn), txn_pool(app->txn))});
    return NULL;
}

static const char *title_for(bool reserves)
{
    return reserves ? "Reserve" : "Buyer";
}

static const char *take_name(App *app, void *owner, const char *text)
{
    bool reserves = *(const bool *)owner;
    if (reserves && !text_or_null(text))
        return "A reservation needs a name.";
    if (g_utf8_strlen(text, -1) > NAME_LENGTH)
        return "That is too long.";
    basket_set_buyer(app->basket, (Buyer){text, app->basket->buyer.contact});
    prompt_go_on(app, (Prompt){title_for(reserves), "Phone or email, which may be left empty:",
                               false, take_contact, owner, app->basket->buyer.contact});
    return NULL;
}

static void ask_name(App *app, const bool *reserves)
{
    prompt_open(app, (Prompt){title_for(*reserves), "The name to find the order by:", false,
                              take_name, (void *)reserves, app->basket->buyer.name});
}

void buyer_open(App *app)
{
    static const bool reserves = false;
    ask_name(app, &reserves);
}

void reserve_open(App *app)
{
    static const bool reserves = true;
    ask_name(app, &reserves);
}
