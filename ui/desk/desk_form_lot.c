/* Listing a lot, or editing one. */
#include "auction/lot.h"
#include "auction/numbers.h"
#include "ui/desk/desk.h"
#include "ui/desk/desk_text.h"
#include "ui/widgets/form.h"

#include <inttypes.h>
#include <string.h>

enum {
    TITLE,
    DESCRIPTION,
    START,
    END,
    NUMBER,
    RESERVE,
    BIDDING,
    STEPS,
    SOFT,
    CAP,
    SELLER,
    STEP,
    COUNT
};

static const FormBlank blanks[COUNT] = {
    {"Title", "What the board and the room's display call it.", .is_wide = true},
    {"Description", "May be empty.", .is_wide = true},
    {"Start price", "The least that the first bid can be.", .is_wide = false},
    {"Ends", "Minutes from now such as 45, or 21:30, or 2027-03-05 21:30.", .is_wide = false},
    {"Number", "Empty takes the next.", .is_wide = false},
    {"Reserve", "Below this it goes unsold. Bidders never see it.", .is_wide = false},
    {"Bidding", "Space switches. With proxy bidding, a bid is a secret maximum.",
     .choices = (const char *const[]){"straight", "proxy", NULL}},
    {"Steps", "Space switches. The ladder's steps grow with the price.",
     .choices = (const char *const[]){"any amount", "ladder", NULL}},
    {"Soft close", "Seconds that a late bid leaves on the clock; empty for none.",
     .is_wide = false},
    {"Its cap", "Seconds by which late bids can move the end in all.", .is_wide = false},
    {"Seller", "The seller's paddle; empty for the house.", .is_wide = false},
    {"Fixed step", "The least raise, such as 10, in place of the steps above.", .is_wide = false},
};

/* 0 when the text is no time. */
static Time read_local(App *app, const char *date_and_time)
{
    g_autoptr(GDateTime) now = clock_in_zone(txn_now(app->txn), app->site->timezone);
    g_autoptr(GDateTime) read = g_date_time_new_from_iso8601(APP_TEXT(app, "%s:00", date_and_time),
                                                             g_date_time_get_timezone(now));
    return read ? SECONDS(g_date_time_to_unix(read)) : 0;
}

/* A time of day is the next such. */
static Time read_end(App *app, const char *text)
{
    Time now = txn_now(app->txn), end = read_local(app, text);
    if (desk_text_read_number(text))
        return now + MINUTES(desk_text_read_number(text));
    for (int day = 0; day < 2 && end <= now; day++)
        end = read_local(app, APP_TEXT(app, "%s %s%s", app_time(app, now + DAYS(day), "%F"),
                                       strlen(text) == strlen("9:30") ? "0" : "", text));
    return end;
}

static Id read_seller(App *app, Form *form)
{
    int64_t paddle = form_number(form, SELLER, 0);
    const Bidder *seller = numbers_find_bidder(app->txn, paddle);
    if (!seller && paddle > 0)
        form_object(form, SELLER, "Nobody has that paddle.");
    else if (paddle == 0 && form->before[SELLER].text[0])
        form_object(form, SELLER, "A lot's seller can be changed, but not taken away.");
    return seller ? seller->row.id : ID_NONE;
}

static void tell(App *app, const char *body)
{
    const Lot *lot = desk_read(app, &lot_shape, body);
    app_notice(app, STYLE_GOOD, "Lot %" PRId64 " is listed, and ends on %s.", lot->number,
               app_time(app, lot->ends_at, "%a %-d %b at %H:%M"));
}

static void send_lot(App *app, Form *form)
{
    form_require(app, form, TITLE);
    form_require(app, form, START);
    Lot lot = lot_blank();
    lot.row.id = form->subject;
    lot.title = form_text(form, TITLE);
    lot.description = form_text(form, DESCRIPTION);
    lot.starting_price = form_amount(app, form, START, INT_NONE);
    const char *end = form_text(form, END);
    lot.ends_at = end ? read_end(app, end) : 0;
    if (end && !lot.ends_at)
        form_object(form, END, "Type an end that is still to come, as in the examples.");
    lot.number = form_number(form, NUMBER, INT_NONE);
    lot.reserve = form_amount(app, form, RESERVE, 0);
    lot.bidding = form_choice(form, BIDDING);
    lot.increments = form_choice(form, STEPS);
    lot.soft_close_seconds = form_number(form, SOFT, 0);
    lot.soft_close_cap_seconds = form_number(form, CAP, INT_NONE);
    lot.seller = read_seller(app, form);
    lot.step = form_amount(app, form, STEP, 0);
    if (!form->wrong)
        asking_send(app, form->asking, id_is_none(form->subject) ? &lot_create : &lot_change, &lot,
                    tell);
}

static const FormType form_type = {blanks, COUNT, .send = send_lot};

void desk_lot_form_open(App *app, Desk *desk, const Lot *given)
{
    Lot lot = given ? *given : lot_blank();
    const Bidder *seller = txn_get(app->txn, &bidder_table, lot.seller);
    const char *texts[COUNT] = {
        [TITLE] = lot.title,
        [DESCRIPTION] = lot.description,
        [START] = desk_text_amount(app, lot.starting_price),
        [END] = given ? app_time(app, lot.ends_at, "%F %H:%M") : NULL,
        [NUMBER] = desk_text_number(app, lot.number),
        [RESERVE] = desk_text_amount(app, lot.reserve),
        [BIDDING] = blanks[BIDDING].choices[lot.bidding == BIDDING_PROXY],
        [STEPS] = blanks[STEPS].choices[lot.increments == INCREMENTS_STANDARD],
        [SOFT] = lot.soft_close_seconds ? desk_text_number(app, lot.soft_close_seconds) : NULL,
        [CAP] = desk_text_number(app, lot.soft_close_cap_seconds),
        [SELLER] = seller ? desk_text_number(app, seller->paddle) : NULL,
        [STEP] = desk_text_amount(app, lot.step),
    };
    form_open(app, form_new(&form_type, given ? "Edit the lot" : "List a lot", &desk->asking,
                            lot.row.id, texts));
}
