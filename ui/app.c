#include "ui/app.h"

#include "site/pause.h"
#include "ui/guard.h"
#include "ui/kiosk/kiosk.h"
#include "ui/screens.h"

Layer app_top(const App *app)
{
    return g_array_index(app->layers, Layer, app->layers->len - 1);
}

void app_open(App *app, const Screen *screen, void *self)
{
    g_array_append_vals(app->layers, &(Layer){screen, self}, 1);
    g_array_set_size(app->buttons, 0);
}

static void close_layer(App *app, guint index)
{
    Layer layer = g_array_index(app->layers, Layer, index);
    g_array_remove_index(app->layers, index);
    g_array_set_size(app->buttons, 0);
    if (layer.screen->close)
        layer.screen->close(app, layer.self);
    pool_adopt(txn_pool(app->txn), layer.self);
    app->done |= app->layers->len == 0;
}

void app_close(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    close_layer(app, app->layers->len - 1);
}

void app_dismiss(App *app, const void *self)
{
    for (guint i = app->layers->len; i-- > 0;)
        if (g_array_index(app->layers, Layer, i).self == self)
            close_layer(app, i);
}

bool app_give_way(App *app, void *self, Press press)
{
    if (press.key >= PRESS_UP || press.key == ' ')
        return false;
    app_close(app, self, press);
    app_press(app, press);
    return true;
}

unsigned app_request(App *app, const MutationType *type, const void *args)
{
    return guard_request(app, type, args);
}

void app_deliver(App *app, unsigned number, Answer answer)
{
    if (app->kiosk) {
        kiosk_hear(app, number, answer);
        return;
    }
    bool refused = answer.kind == ANSWER_FINAL && !verdict_is_accepted(answer.verdict);
    if (!basket_hear(app, number, answer) && refused)
        app_notice(app, STYLE_BAD, "%s",
                   verdict_refusal(answer.verdict, txn_pool(app->txn))->detail);
    for (guint i = 0; i < app->layers->len; i++) {
        Layer layer = g_array_index(app->layers, Layer, i);
        if (layer.screen->hear)
            layer.screen->hear(app, layer.self, number, answer);
    }
}

void app_notice(App *app, Style style, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_free(app->notice);
    app->notice = g_strdup_vprintf(format, values);
    app->notice_style = style;
    va_end(values);
}

void app_button(App *app, Rect area, gunichar key)
{
    app_button_for(app, area, key, ID_NONE);
}

void app_button_for(App *app, Rect area, gunichar key, Id subject)
{
    g_array_append_vals(app->buttons, &(Button){area, key, subject}, 1);
}

bool app_open_house(App *app, Id show, House *house)
{
    /* One slice a turn is enough. */
    app->loading = app->loading || !seatmap_prepare(app->txn, show);
    return !app->loading && seatmap_open(app->txn, show, house);
}

bool app_sells_open_seats(const App *app)
{
    return app_is_online(app) && !pause_is_on(app->txn);
}

bool app_is_online(const App *app)
{
    return app->link == LINK_ONLINE;
}

const char *app_until_copied(App *app, void *self G_GNUC_UNUSED)
{
    return app->status.synced_at ? NULL : "The first copy from the server has not come yet.";
}

SpoolerState app_printer(const App *app)
{
    return spooler_state(app->setup.spooler, txn_pool(app->txn));
}

const char *app_without_printer(App *app, void *self G_GNUC_UNUSED)
{
    return app_printer(app).has_printer ? NULL : "No printer is set; F4 sets one.";
}

const char *app_money(const App *app, Money amount)
{
    return site_money(app->txn, amount);
}

const char *app_time(const App *app, Time time, const char *format)
{
    return pool_adopt(txn_pool(app->txn), clock_local(time, app->site->timezone, format));
}

const char *app_countdown(const App *app, Time until)
{
    Time left = MAX(until - txn_now(app->txn), 0);
    if (left >= DAYS(2))
        return APP_TEXT(app, "%d days", (int)(left / DAYS(1)));
    int seconds = (int)((left + SECONDS(1) - 1) / SECONDS(1)), minutes = seconds / 60;
    return minutes < 60 ? APP_TEXT(app, "%d:%02d", minutes, seconds % 60)
                        : APP_TEXT(app, "%d:%02d:%02d", minutes / 60, minutes % 60, seconds % 60);
}

static void open_help(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    help_open(app);
}

static void open_inbox(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    inbox_screen_open(app);
}

static const Binding common_bindings[] = {
    {.keys = {'i'}, .label = "i", .help = "Open the inbox", .run = open_inbox},
    {.keys = {PRESS_F4}, .run = printer_screen_press},
    {.keys = {'?', PRESS_F1},
     .label = "?",
     .name = "Help",
     .help = "Show this help; F1 does too",
     .run = open_help},
    {.keys = {0}},
};

static const Binding staff_bindings[] = {
    {.keys = {GUARD_LOCK_KEY, 'l'},
     .label = "Ctrl-L",
     .help = "Lock or hand over; also l, where it has no other use",
     .run = guard_lock},
    {.keys = {0}},
};

static void add_keys(GArray *keys, const Binding *bindings, void *self)
{
    for (; bindings && bindings->keys[0]; bindings++)
        g_array_append_vals(keys, &(BoundKey){bindings, self}, 1);
}

GArray *app_keys(const App *app, Layer layer)
{
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(BoundKey));
    add_keys(keys, layer.screen->bindings, layer.self);
    if (!layer.screen->is_dialog) {
        add_keys(keys, app->setup.extra_bindings, app->setup.extra_self);
        add_keys(keys, guard_signed_in(app) ? staff_bindings : NULL, NULL);
        add_keys(keys, app->kiosk ? NULL : common_bindings, NULL);
    }
    return keys;
}

static bool binds(const Binding *binding, gunichar key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(binding->keys); i++)
        if (binding->keys[i] == key)
            return true;
    return key > binding->keys[0] && key <= binding->through;
}

static Press resolve_click(App *app, Press press)
{
    app->tapped = ID_NONE;
    for (guint i = app->buttons->len; press.key == PRESS_CLICK && i > 0; i--) {
        const Button *button = &g_array_index(app->buttons, Button, i - 1);
        if (canvas_rect_has(button->area, press.x, press.y)) {
            press.key = button->key;
            app->tapped = button->subject;
        }
    }
    return press;
}

void app_press(App *app, Press press)
{
    app->done |= press.key == PRESS_INTERRUPT && !app->kiosk;
    if (app->done || press.key == PRESS_RESIZE || !press.key || (app->kiosk && kiosk_press(app)))
        return;
    g_clear_pointer(&app->notice, g_free);
    press = resolve_click(app, press);
    Layer top = guard_front(app);
    if (top.screen->type && top.screen->type(app, top.self, press))
        return;
    /* Caps Lock must not switch the keys off. */
    press.key = press.key < 128 ? (gunichar)g_ascii_tolower((char)press.key) : press.key;
    g_autoptr(GArray) keys = app_keys(app, top);
    for (guint i = 0; i < keys->len; i++) {
        BoundKey bound = g_array_index(keys, BoundKey, i);
        if (!binds(bound.binding, press.key))
            continue;
        const char *why =
            bound.binding->unavailable ? bound.binding->unavailable(app, bound.self) : NULL;
        if (why)
            app_notice(app, STYLE_WARNING, "%s", why);
        else
            bound.binding->run(app, bound.self, press);
        return;
    }
}
