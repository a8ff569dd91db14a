#include "ui/till/seats_keys.h"

#include "ui/screens.h"

enum { PAGE_STEPS = 10, WHEEL_STEPS = 3 };

const char *seats_keys_why_not(App *app, void *self)
{
    return seats_view_plan(app, self) ? NULL : "This show has no numbered seats.";
}

bool seats_keys_are_outdated(App *app, void *self, Press press G_GNUC_UNUSED)
{
    return seats_view_follow_plan(app, self);
}

int32_t seats_keys_aim(Selling *self, Press press)
{
    int32_t seat = !self->view                ? -1
                   : press.key == PRESS_CLICK ? hall_view_seat_at(self->view, press.x, press.y)
                                              : hall_view_cursor(self->view);
    if (seat < 0)
        return -1;
    hall_view_go_to(self->view, seat);
    self->follows_basket = false;
    if (!hall_view_is_overview(self->view))
        return seat;
    hall_view_zoom(self->view, +1);
    return -1;
}

void seats_keys_move(App *app, void *state, Press press)
{
    static const struct {
        gunichar key;
        int dx, dy;
    } steps[] = {
        {PRESS_LEFT, -1, 0},
        {PRESS_RIGHT, 1, 0},
        {PRESS_UP, 0, -1},
        {PRESS_DOWN, 0, 1},
        {PRESS_HOME, -PAGE_STEPS, 0},
        {PRESS_END, PAGE_STEPS, 0},
        {PRESS_PAGE_UP, 0, -PAGE_STEPS},
        {PRESS_PAGE_DOWN, 0, PAGE_STEPS},
        {PRESS_WHEEL_UP, 0, -WHEEL_STEPS},
        {PRESS_WHEEL_DOWN, 0, WHEEL_STEPS},
    };
    Selling *self = state;
    self->follows_basket = false;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (steps[i].key == press.key)
            hall_view_move(self->view, seats_view_plan(app, self), steps[i].dx, steps[i].dy);
}

void seats_keys_next_section(App *app, void *state, Press press)
{
    Selling *self = state;
    hall_view_next_section(self->view, seats_view_plan(app, self),
                           press.key == PRESS_TAB ? +1 : -1);
}

void seats_keys_zoom(App *app, void *state, Press press)
{
    bool out = press.key == '-';
    if (!hall_view_zoom(((Selling *)state)->view, out ? -1 : +1))
        app_notice(app, STYLE_DIM, out ? "This is the widest view." : "This is the closest view.");
}

static const char *take_label(App *app, void *state, const char *text)
{
    Selling *self = state;
    const Plan *plan = seats_view_plan(app, self);
    int32_t seat = plan ? plan_find(plan, text, hall_view_cursor(self->view)) : -1;
    if (seat < 0)
        return "No seat has that label.";
    hall_view_go_to(self->view, seat);
    while (hall_view_is_overview(self->view) && hall_view_zoom(self->view, +1))
        continue;
    if (plan_find(plan, text, seat) != seat)
        app_notice(app, STYLE_DIM,
                   "Other seats match too: add the section, or search again for the next.");
    return NULL;
}

void seats_keys_find(App *app, void *self, Press press G_GNUC_UNUSED)
{
    prompt_open(app, (Prompt){"Go to a seat", "Row and seat, such as F7 or balcony 2 14:", false,
                              take_label, self, NULL});
}
