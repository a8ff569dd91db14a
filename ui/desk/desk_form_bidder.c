/* Registering a bidder, or editing one. */
#include "auction/bidder.h"
#include "ui/desk/desk.h"
#include "ui/desk/desk_text.h"
#include "ui/screens.h"
#include "ui/widgets/form.h"

#include <inttypes.h>

enum { NAME, CONTACT, PADDLE, COUNT };

static const FormBlank blanks[COUNT] = {
    {"Name", "The desk sees it; the room sees only the paddle.", .is_wide = true, .is_name = true},
    {"Contact", "A phone number or an address for notices; may be empty.", .is_wide = true},
    {"Paddle", "Empty takes the next.", .is_wide = false},
};

typedef struct {
    Bidder bidder;
    const char *token;
} Registered;

static const Field token_fields[] = {FIELD(Registered, token, TEXT)};
static const Shape registered_shape =
    SHAPE(Registered, token_fields, .base = &bidder_outline_shape);

void desk_show_token(App *app, const char *body)
{
    const Registered *made = desk_read(app, &registered_shape, body);
    confirm_open(app, "The bidder's token",
                 APP_TEXT(app,
                          "%s has paddle %" PRId64 ". With this token they can bid from their own "
                          "device. It is shown only once: %s",
                          made->bidder.name, made->bidder.paddle, made->token),
                 NULL, NULL);
}

static void tell_changed(App *app, const char *body)
{
    const Bidder *bidder = desk_read(app, &bidder_outline_shape, body);
    app_notice(app, STYLE_GOOD, "Changed %s, paddle %" PRId64 ".", bidder->name, bidder->paddle);
}

static void send_bidder(App *app, Form *form)
{
    form_require(app, form, NAME);
    Bidder bidder = {.row.id = form->subject,
                     .name = form_text(form, NAME),
                     .contact = form_text(form, CONTACT),
                     .paddle = form_number(form, PADDLE, INT_NONE)};
    bool is_new = id_is_none(form->subject);
    if (!form->wrong)
        asking_send(app, form->asking, is_new ? &bidder_create : &bidder_change, &bidder,
                    is_new ? desk_show_token : tell_changed);
}

static const FormType form_type = {blanks, COUNT, .send = send_bidder};

void desk_bidder_form_open(App *app, Desk *desk, const Bidder *given)
{
    Bidder bidder = given ? *given : (Bidder){.paddle = INT_NONE};
    const char *texts[COUNT] = {bidder.name, bidder.contact, desk_text_number(app, bidder.paddle)};
    form_open(app, form_new(&form_type, given ? "Edit the bidder" : "Register a bidder",
                            &desk->asking, bidder.row.id, texts));
}
