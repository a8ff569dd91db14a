/* The door. A scanner is a fast keyboard that may send any character, so here characters are
 * never commands unless one comes alone. */
#include "model/json.h"
#include "site/staff.h"
#include "ui/screens.h"
#include "ui/till/door.h"
#include "ui/widgets/tile.h"

#include <string.h>

/* A scanner reads a code again while it stays in the beam. */
static const Time echo_time = SECONDS(2);

/* The keys of every screen. No printed code has them, and no scanner pauses this long. */
static const char lone_keys[] = "?ilIL";
static const Time lone_time = 200;

static void ask(App *app, Door *door, const char *code, bool override)
{
    unsigned request =
        app_request(app, &ticket_scan, &(ScanArgs){code, door_chosen_shows(app, door), override});
    g_hash_table_insert(door->asked, g_memdup2(&request, sizeof request), g_strdup(code));
}

static void submit(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Door *door = state;
    g_autofree char *code = g_utf8_substring(
        g_strstrip(door->line.text), 0, MIN(g_utf8_strlen(door->line.text, -1), SCAN_MAX_CODE));
    line_set(&door->line, NULL);
    if (!*code ||
        (g_strcmp0(code, door->last_code) == 0 && clock_steady() - door->last_code_at < echo_time))
        return;
    ask(app, door, code, false);
    g_free(door->last_code);
    door->last_code = g_steal_pointer(&code);
    door->last_code_at = clock_steady();
}

static Sighting *add_sighting(Door *door)
{
    g_clear_pointer(&door->recent[DOOR_HISTORY - 1].pool, pool_free);
    memmove(door->recent + 1, door->recent, (DOOR_HISTORY - 1) * sizeof *door->recent);
    door->recent[0] = (Sighting){.pool = pool_new()};
    return door->recent;
}

static void hear(App *app, void *state, unsigned request, Answer answer)
{
    Door *door = state;
    const char *code = g_hash_table_lookup(door->asked, &request);
    Pool *pool = txn_pool(app->txn);
    bool admitted = verdict_is_accepted(answer.verdict);
    if (!code)
        return;
    const Refusal *refusal = admitted ? NULL : verdict_refusal(answer.verdict, pool);
    if (refusal && g_str_equal(refusal->code, reason_supervisor_needed.code)) {
        /* No supervisor let them in, so the earlier verdict stands. */
        g_hash_table_remove(door->asked, &request);
        return;
    }
    const Scanned *scanned =
        json_read_text(&scanned_shape, answer.verdict.body, JSON_LENIENT, pool, NULL);
    Sighting *sighting = add_sighting(door);
    sighting->at = txn_now(app->txn);
    sighting->code = pool_text(sighting->pool, code);
    sighting->admitted = admitted;
    sighting->failed = !scanned;
    sighting->why = refusal ? pool_text(sighting->pool, refusal->detail) : NULL;
    if (scanned)
        sighting->scanned = *(Scanned *)shape_copy(&scanned_shape, scanned, sighting->pool);
    else
        g_clear_pointer(&door->last_code, g_free);
    g_hash_table_remove(door->asked, &request);
    g_clear_pointer(&app->notice, g_free);
    if (!admitted)
        tty_bell();
}

static bool type(App *app, void *state, Press press)
{
    Door *door = state;
    bool is_tap = press.x || press.y;
    if (is_tap || door->passes_key)
        return false;
    door->typed_at = clock_steady();
    if (press.key == PRESS_TAB)
        submit(app, door, press);
    return line_type(&door->line, press, NULL) || press.key < PRESS_UP;
}

static void idle(App *app, void *state)
{
    Door *door = state;
    char key = door->line.text[0];
    if (!key || door->line.text[1] || !strchr(lone_keys, key) ||
        clock_steady() - door->typed_at < lone_time)
        return;
    line_set(&door->line, NULL);
    door->passes_key = true;
    app_press(app, (Press){.key = (gunichar)key});
    door->passes_key = false;
}

static const char *take_code(App *app, void *state, const char *text)
{
    line_set(&((Door *)state)->line, text);
    submit(app, state, (Press){0});
    return NULL;
}

static void open_keyboard(App *app, void *door, Press press G_GNUC_UNUSED)
{
    prompt_open(app, (Prompt){.title = "Type a code",
                              .question = "The 16 letters and digits under the QR code:",
                              .take = take_code,
                              .owner = door});
}

static void choose_shows(App *app, void *door, Press press G_GNUC_UNUSED)
{
    door_shows_open(app, door);
}

static const char *unless_refused(App *app G_GNUC_UNUSED, void *state)
{
    const Door *door = state;
    return door->recent[0].pool && !door->recent[0].admitted && !door->recent[0].failed
               ? NULL
               : "This is for a ticket that has just been refused.";
}

static void let_in(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Door *door = state;
    ask(app, door, door->recent[0].code, true);
}

static void quit(App *app, void *door G_GNUC_UNUSED)
{
    app->done = true;
}

static void back(App *app, void *state, Press press)
{
    Door *door = state;
    if (*door->line.text)
        line_set(&door->line, NULL);
    else if (app->layers->len > 1)
        app_close(app, door, press);
    else
        confirm_open(app, "Close the door's screen?", "What is queued stays on disk.", quit, door);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER},
     .label = "Enter",
     .help = "Check the code that was typed; a scanner presses it itself",
     .run = submit},
    {.keys = {PRESS_F2},
     .label = "F2",
     .name = "Shows",
     .tile = "Shows",
     .help = "Choose the shows that this door admits to",
     .run = choose_shows},
    {.keys = {PRESS_F3},
     .label = "F3",
     .name = "Let in anyway",
     .tile = "Let in anyway",
     .help = "Admit the ticket that was just refused; needs a supervisor",
     .run = let_in,
     .unavailable = unless_refused},
    {.keys = {PRESS_F5},
     .label = "F5",
     .tile = "Type a code",
     .help = "Type a code on an on-screen keyboard",
     .run = open_keyboard},
    {.keys = {PRESS_ESCAPE},
     .label = "Esc",
     .name = "Clear or leave",
     .tile = "Leave",
     .help = "Clear what was typed, or leave",
     .run = back},
    {.keys = {0}},
};

static void draw(App *app, void *door, Canvas *canvas, Rect area)
{
    door_view_draw(app, door, canvas, tile_bar(app, canvas, area, bindings, door));
}

static void close_door(App *app G_GNUC_UNUSED, void *state)
{
    Door *door = state;
    for (size_t i = 0; i < DOOR_HISTORY; i++)
        g_clear_pointer(&door->recent[i].pool, pool_free);
    g_array_unref(door->chosen);
    g_hash_table_unref(door->asked);
    g_free(door->last_code);
}

static const Screen screen = {
    .title = "Door",
    .takes_bursts = true,
    .bindings = bindings,
    .advice = "Scan a ticket, or type its code. The door decides by itself, online or not. What it "
              "could not have known goes to the inbox afterwards.",
    .draw = draw,
    .type = type,
    .idle = idle,
    .hear = hear,
    .close = close_door,
};

void door_screen_open(App *app)
{
    Door *door = g_new0(Door, 1);
    door->chosen = g_array_new(FALSE, FALSE, sizeof(Id));
    door->asked = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, g_free);
    app_open(app, &screen, door);
}
