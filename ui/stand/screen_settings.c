/* How the site runs its waitlist. */
#include "sync/prediction.h"
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/widgets/tile.h"
#include "waitlist/hours.h"
#include "waitlist/settings.h"
#include "waitlist/texts.h"

#include <inttypes.h>

enum { COLUMNS = 2, PAD_STEP = 5 };

typedef struct {
    const char *field, *title;
    const char *unit;     /* of a number */
    const char *question; /* NULL for a switch */
    const char *words[2]; /* for the sides of a switch; or the first for a text that is not set */
} Setting;

#define WORDING                                                                                    \
    "{name}, {size}, {site}, {wait}, {position}, {table} and {link} are filled in. Empty brings "  \
    "back the "                                                                                    \
    "usual text."

static const Setting settings[] = {
    {"pad_minutes", "Pad the quotes", "min", "Minutes to add to every quote:", {0}},
    {"paging", "When a table comes free", .words = {"page at once", "ask me to confirm"}},
    {"self_service", "Guests adding themselves", .words = {"open", "paused"}},
    {"hours",
     "Opening hours",
     NULL,
     "Such as: mon-fri 11:30-14:00 17-22; sat,sun 12:00-01:00. Empty is always open.",
     {"always open"}},
    {"repage_seconds", "Page again after", "s", "Seconds from the first page to the second:", {0}},
    {"no_show_seconds", "No-show after", "s", "Seconds from the first page to a no-show:", {0}},
    {"cleaning_minutes", "Cleaning takes", "min", "Minutes to make a table ready:", {0}},
    {"stay_minutes",
     "Two guests stay, until learnt",
     "min",
     "Minutes that a party of two stays:",
     {0}},
    {"stay_extra_minutes",
     "Each guest more adds",
     "min",
     "Minutes that each further guest adds:",
     {0}},
    {"gap_minutes",
     "With no tables, each place takes",
     "min",
     "Minutes to quote for each place in the list:",
     {0}},
    {"text_joined", "Text on joining", NULL, WORDING, {""}},
    {"text_no_table", "Text when no table fits", NULL, WORDING, {""}},
    {"text_paged", "Text of a page", NULL, WORDING, {""}},
    {"text_paged_again", "Text of a second page", NULL, WORDING, {""}},
    {"text_withdrawn", "Text when a page is taken back", NULL, WORDING, {""}},
};

enum { COUNT = G_N_ELEMENTS(settings), ROWS = (COUNT + COLUMNS - 1) / COLUMNS };

typedef struct {
    int chosen;
} Settings;

static const Field *field_of(const Setting *setting)
{
    return shape_field(settings_change.action.args, setting->field);
}

static const char *value_text(App *app, const Setting *setting)
{
    const WaitlistSettings *now = settings_get(app->txn);
    const Field *field = field_of(setting);
    if (field->kind == FIELD_ENUM)
        return setting->words[FIELD_AT(int, now, field) == 2];
    if (field->kind == FIELD_INT)
        return APP_TEXT(app, "%" PRId64 " %s", FIELD_AT(int64_t, now, field), setting->unit);
    return shape_is_null(field, now) ? setting->words[0] : FIELD_AT(const char *, now, field);
}

static const char *take(App *app, void *owner, const char *text)
{
    const Field *field = field_of(&settings[((Settings *)owner)->chosen]);
    WaitlistSettings change = settings_blank();
    if (field->kind == FIELD_TEXT)
        FIELD_AT(const char *, &change, field) = text;
    else if (!g_ascii_string_to_signed(text, 10, field->min, field->max,
                                       &FIELD_AT(int64_t, &change, field), NULL))
        return APP_TEXT(app, "Type a number from %" PRId64 " to %" PRId64 ".", field->min,
                        field->max);
    if (field->kind == FIELD_TEXT && g_utf8_strlen(text, -1) > field->max)
        return APP_TEXT(app, "It may have up to %" PRId64 " characters.", field->max);
    if (change.hours && change.hours[0] && !hours_are_valid(change.hours))
        return "Those are not opening hours; write them as in the example.";
    if (field->kind == FIELD_TEXT && !texts_check(app->txn, text))
        return app->txn->refusal.detail;
    app_request(app, &settings_change, &change);
    return NULL;
}

static void change(App *app, void *state, Press press)
{
    Settings *self = state;
    if (press.key >= PRESS_OWN)
        self->chosen = (int)(press.key - PRESS_OWN);
    const Setting *setting = &settings[self->chosen];
    const Field *field = field_of(setting);
    const WaitlistSettings *now = settings_get(app->txn);
    if (field->kind == FIELD_ENUM) {
        WaitlistSettings other = settings_blank();
        FIELD_AT(int, &other, field) = FIELD_AT(int, now, field) == 2 ? 1 : 2;
        app_request(app, &settings_change, &other);
    } else {
        bool is_number = field->kind == FIELD_INT;
        prompt_open(app, (Prompt){setting->title, setting->question, is_number, take, self,
                                  is_number ? NULL : FIELD_AT(const char *, now, field)});
    }
}

static void pad(App *app, void *self G_GNUC_UNUSED, Press press)
{
    WaitlistSettings padded = settings_blank();
    padded.pad_minutes =
        MAX(0, settings_get(app->txn)->pad_minutes + (press.key == '-' ? -PAD_STEP : PAD_STEP));
    app_request(app, &settings_change, &padded);
}

static void move(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Settings *self = state;
    int step = press.key == PRESS_LEFT || press.key == PRESS_RIGHT ? ROWS : 1;
    int to = self->chosen + (press.key == PRESS_UP || press.key == PRESS_LEFT ? -step : step);
    self->chosen = CLAMP(to, 0, COUNT - 1);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER, ' '},
     .label = "Enter",
     .name = "Change",
     .help = "Change the setting; a tap does too",
     .run = change},
    {.keys = {PRESS_OWN}, .through = PRESS_OWN + COUNT - 1, .run = change},
    {.keys = {'+', '='},
     .label = "+",
     .tile = "Pad 5 min more",
     .help = "Make every quote longer",
     .run = pad},
    {.keys = {'-'},
     .label = "-",
     .tile = "Pad 5 min less",
     .help = "Take some of that off",
     .run = pad},
    {.keys = {PRESS_UP},
     .through = PRESS_RIGHT,
     .label = "arrows",
     .help = "Choose a setting",
     .run = move},
    TILE_BACK,
    {.keys = {0}},
};

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    const Settings *self = state;
    Rect above = tile_bar(app, canvas, area, bindings, state);
    int height = MIN((above.height - 1) / ROWS, 4);
    for (int i = 0; i < COUNT; i++) {
        Rect place = tile_part((Rect){0, above.y + 1 + i % ROWS * height, above.width, height},
                               i / ROWS, COLUMNS);
        canvas_text(canvas, place.x + 2, place.y, place.width - 3, STYLE_DIM, settings[i].title);
        frame_row(canvas, (Rect){place.x, place.y, place.width - 1, 1}, i == self->chosen);
        canvas_paragraph(canvas,
                         (Rect){place.x + 4, place.y + 1, place.width - 5, MAX(1, height - 2)},
                         STYLE_STRONG, value_text(app, &settings[i]));
        app_button(app, place, PRESS_OWN + (gunichar)i);
    }
    if (prediction_touches(app->txn, &settings_table, settings_get(app->txn)->row.id))
        frame_text_right(canvas, area.width - 1, area.y, STYLE_WARNING, "pending");
}

static const Screen screen = {.title = "Settings",
                              .bindings = bindings,
                              .advice = "These hold for every stand of the site.",
                              .draw = draw};

void settings_screen_open(App *app)
{
    app_open(app, &screen, g_new0(Settings, 1));
}
