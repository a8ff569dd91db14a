/* Joining the waitlist: how many, a name, and a phone number if they like. */
#include "waitlist/kiosk_join.h"
#include "model/json.h"
#include "ui/kiosk/kiosk_view.h"
#include "ui/widgets/line.h"
#include "waitlist/party.h"

#include <inttypes.h>
#include <sodium.h>

enum { SIZE_COLUMNS = 3, SIZE_BUTTONS = 9, FEWEST_DIGITS = 5 };

static const char title[] = "Join the waitlist";

typedef struct {
    JoinArgs args;
    Line name, phone;
} Joining;

static void tell_refusal(App *app, const Refusal *refusal)
{
    kiosk_tell(app, (KioskWord){title, STYLE_BAD, "You are not on the list",
                                .text = refusal ? refusal->detail : "Please ask the host."});
}

static void hear_queued(App *app, void *self G_GNUC_UNUSED, const char *body,
                        const Refusal *refusal)
{
    if (!body)
        tell_refusal(app, refusal);
    else
        kiosk_tell(app,
                   (KioskWord){title, STYLE_WARNING, "Saved, but not on the list yet",
                               .text =
                                   "Your place and your wait are not known yet.\n"
                                   "This kiosk is offline. It will send your name when it is back, "
                                   "with the time that you joined.\n"
                                   "Please tell the host that you are here."});
}

static const char *wait_of(App *app, const Standing *standing)
{
    const char *wait = estimate_text(standing->estimate, txn_pool(app->txn));
    if (standing->problem == PROBLEM_AFTER_CLOSING)
        return "A table may not come free before closing. Please see the host.";
    return wait ? APP_TEXT(app, "Expected wait: %s", wait)
                : "No table fits your party just now. Please see the host.";
}

static void hear(App *app, void *state, const char *body, const Refusal *refusal)
{
    Joining *self = state;
    const Standing *standing =
        body ? json_read_text(&kiosk_joined_shape, body, JSON_LENIENT, txn_pool(app->txn), NULL)
             : NULL;
    if (refusal && !g_str_equal(refusal->code, reason_offline.code))
        tell_refusal(app, refusal);
    else if (!standing)
        kiosk_send(app, &kiosk_join_later, &self->args, hear_queued, self);
    else
        kiosk_tell(app, (KioskWord){title, STYLE_GOOD,
                                    APP_TEXT(app, "%s, you are on the list at number %" PRId64,
                                             self->name.text, standing->position),
                                    APP_TEXT(app, "%" PRId64, standing->position),
                                    .text = wait_of(app, standing)});
}

static const char *take_phone(App *app, void *state, const char *phone)
{
    Joining *self = state;
    int digits = 0;
    for (const char *at = phone; *at; at++)
        digits += g_ascii_isdigit(*at);
    if (*phone && digits < FEWEST_DIGITS)
        return "That number is too short. You can also leave it empty.";
    line_set(&self->phone, phone);
    self->args.id = id_new(randombytes_buf, txn_now(app->txn));
    self->args.phone = *phone ? self->phone.text : NULL;
    kiosk_send(app, &kiosk_join, &self->args, hear, self);
    return NULL;
}

static const char *take_name(App *app, void *state, const char *name)
{
    Joining *self = state;
    if (!*name)
        return "Please type a name for the host to call.";
    line_set(&self->name, name);
    self->args.name = self->name.text;
    kiosk_ask(app, (KioskQuestion){title, "Your mobile number, if you like",
                                   "It is only used to tell you about your table.", NULL, ASK_PHONE,
                                   take_phone, self});
    return NULL;
}

static const char *take_size(App *app, void *state, const char *text)
{
    Joining *self = state;
    gint64 size;
    if (!g_ascii_string_to_signed(text, 10, 1, PARTY_MAX_SIZE, &size, NULL))
        return APP_TEXT(app, "A party can have 1 to %d people.", PARTY_MAX_SIZE);
    self->args.size = size;
    kiosk_ask(app, (KioskQuestion){title, "What name shall we call?",
                                   APP_TEXT(app, "A table for %d", (int)size), NULL, ASK_NAME,
                                   take_name, self});
    return NULL;
}

static void choose(App *app, void *self, Press press)
{
    if (press.key < '0' + SIZE_BUTTONS)
        take_size(app, self, (char[]){(char)press.key, '\0'});
    else
        kiosk_ask(app,
                  (KioskQuestion){title, "How many?", NULL, NULL, ASK_NUMBER, take_size, self});
}

static void draw(App *app, void *self G_GNUC_UNUSED, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    Rect room = kiosk_view_frame(app, canvas, title);
    kiosk_view_say(canvas, &room, STYLE_STRONG, "How many are in your party?", 1);
    int height = MIN(room.height / (SIZE_BUTTONS / SIZE_COLUMNS), 9);
    for (int i = 0; i < SIZE_BUTTONS; i++) {
        Rect row = {room.x, room.y + i / SIZE_COLUMNS * height, room.width + 1, height};
        tile_draw(app, canvas, tile_part(row, i % SIZE_COLUMNS, SIZE_COLUMNS), STYLE_KEY,
                  APP_TEXT(app, i + 1 < SIZE_BUTTONS ? "%d" : "%d or more", i + 1),
                  '1' + (gunichar)i);
    }
}

static void close_join(App *app G_GNUC_UNUSED, void *self)
{
    sodium_memzero(self, sizeof(Joining));
}

static const Binding bindings[] = {
    KIOSK_BACK,
    {.keys = {'1'}, .through = '0' + SIZE_BUTTONS, .run = choose},
    {.keys = {0}},
};

static const Screen screen = {
    .is_bare = true, .bindings = bindings, .draw = draw, .close = close_join};

void kiosk_join_open(App *app)
{
    app_open(app, &screen, g_new0(Joining, 1));
}
