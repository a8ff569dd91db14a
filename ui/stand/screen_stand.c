/* The host stand: the list beside the floor. */
#include "base/text.h"
#include "ui/screens.h"
#include "ui/stand/host.h"
#include "ui/stand/party_text.h"
#include "ui/widgets/tile.h"
#include "waitlist/night.h"

static void move(App *app, void *state, Press press)
{
    Host *self = state;
    const Board *board = host_board(app, self);
    bool is_key = !press.y;
    if (press.key == PRESS_TAB || press.key == PRESS_BACK_TAB ||
        (press.key == PRESS_RIGHT && !self->on_floor))
        self->floor.follows_cursor = self->on_floor = !self->on_floor;
    else if (is_key ? self->on_floor : canvas_rect_has(self->floor.area, press.x, press.y))
        self->on_floor &= floor_view_move(&self->floor, board, press) || press.key != PRESS_LEFT;
    else if (press.key != PRESS_LEFT)
        party_list_scroll(&self->selection, board->queue, press);
}

static const BoardParty *aimed_party(App *app, Host *self)
{
    self->on_floor = false;
    if (id_is_none(app->tapped) && !id_is_none(self->arriving)) {
        app_notice(app, STYLE_WARNING, "The new party is still being saved; press that again.");
        return NULL;
    }
    const BoardParty *party =
        selection_aim(&self->selection, host_board(app, self)->queue, app->tapped);
    if (!party)
        app_notice(app, STYLE_WARNING,
                   id_is_none(app->tapped) ? "Nobody is waiting."
                                           : "That party has just left the list.");
    return party;
}

/* A dialog that has no use for the key closes again, or the next keys would act on it unseen. */
static void pass_on(App *app, const Host *self, Press press)
{
    const void *dialog = app_top(app).self;
    if (dialog == self)
        return;
    app_press(app, press);
    if (app_top(app).self != dialog)
        return;
    app_close(app, NULL, press);
    if (!app->notice)
        app_notice(app, STYLE_WARNING, "That key does nothing for this %s. Tab goes to the %s.",
                   self->on_floor ? "table" : "party", self->on_floor ? "list" : "floor");
}

/* A key that means something to the party or the table goes on to its dialog. */
static void open_chosen(App *app, void *state, Press press)
{
    Host *self = state;
    if (press.key == PRESS_TABLE || (self->on_floor && press.key != PRESS_PARTY)) {
        const BoardTable *table =
            selection_aim(&self->floor.cursor, host_board(app, self)->tables, app->tapped);
        if (!table)
            return;
        table_dialog_open(app, self, table);
    } else {
        const BoardParty *party = aimed_party(app, self);
        if (!party)
            return;
        party_dialog_open(app, self, &party->standing.party);
    }
    if (press.key < PRESS_UP && press.key != ' ')
        pass_on(app, self, press);
}

/* The party that the chosen table is kept for or would seat now, or NULL. */
static const BoardParty *awaited_party(App *app, Host *self)
{
    const Board *board = host_board(app, self);
    const BoardTable *table = selection_find(&self->floor.cursor, board->tables);
    if (table && table->suggested)
        return table->suggested->offer ? table->suggested : NULL;
    return table ? board_party(board, table->table.party) : NULL;
}

static void take_next_step(App *app, void *self, Press press)
{
    bool at_table = ((Host *)self)->on_floor && press.key != PRESS_NEXT_STEP;
    const BoardParty *chosen = at_table ? awaited_party(app, self) : aimed_party(app, self);
    if (!chosen && at_table)
        open_chosen(app, self, press);
    if (!chosen)
        return;
    const Party *party = &chosen->standing.party;
    NextStep next = party_list_next_step(host_board(app, self), chosen);
    if (next == NEXT_NOTHING)
        app_notice(app, STYLE_WARNING, "No table is free for %s yet.", party->name);
    else if (next == NEXT_PAGE)
        host_page(app, self, party, (TableArgs){0});
    else if (party->table_names || chosen->offer)
        host_seat(app, self, party, (TableArgs){0});
    else
        pick_screen_open(app, self, party, (TableUse){"Seat", host_seat});
}

static bool matches(App *app, const Party *party, const char *text)
{
    return party &&
           text_matches(APP_TEXT(app, "%s %s %s", party->name, party->phone ? party->phone : "",
                                 party->pager ? party->pager : ""),
                        text);
}

/* Goes round the list and then the floor, from what is chosen. */
static const char *find_next(App *app, void *state, const char *text)
{
    Host *self = state;
    List queue = host_board(app, self)->queue, tables = self->board.tables;
    size_t count = queue.count + tables.count;
    size_t from = self->on_floor ? queue.count + self->floor.cursor.index : self->selection.index;
    for (size_t step = 1; step <= count; step++) {
        size_t index = (from + step) % count;
        const BoardTable *table = index < queue.count ? NULL : tables.items[index - queue.count];
        if (table ? table->table.state != DINING_OCCUPIED || !matches(app, table->party, text)
                  : !matches(app, queue.items[index], text))
            continue;
        if (table)
            selection_choose(&self->floor.cursor, tables, index - queue.count);
        else
            selection_choose(&self->selection, queue, index);
        self->floor.follows_cursor = self->on_floor = table;
        return NULL;
    }
    return "Nobody who is waiting or seated matches.";
}

static void open_other(App *app, void *self, Press press)
{
    if (press.key == 'a')
        party_form_open(app, self, NULL);
    else if (press.key == 't')
        tonight_screen_open(app, self);
    else if (press.key == 'r')
        night_report_screen_open(app);
    else if (press.key == 'o')
        settings_screen_open(app);
    else if (press.key == 'd')
        link_screen_open(app, ID_NONE);
    else
        prompt_open(app, (Prompt){"Find a party", "Part of its name, phone or buzzer:", false,
                                  find_next, self, NULL});
}

static const char *when_nothing_done(App *app G_GNUC_UNUSED, void *self)
{
    return deeds_can_undo(&((Host *)self)->deeds)
               ? NULL
               : "There is nothing to undo. Tonight's list can still bring a party back.";
}

static void undo(App *app, void *self, Press press G_GNUC_UNUSED)
{
    deeds_undo(app, &((Host *)self)->deeds);
}

#define OPENS(key, text, what)                                                                     \
    {                                                                                              \
        .keys = {(gunichar)(key)[0]}, .label = key, .tile = text, .help = what, .run = open_other, \
        .unavailable = app_until_copied                                                            \
    }

static const Binding bindings[] = {
    OPENS("a", "Add party", "Add a party to the list"),
    {.keys = {'u'},
     .label = "u",
     .tile = "Undo",
     .help = "Undo your last step, then the one before",
     .run = undo,
     .unavailable = when_nothing_done},
    OPENS("/", "Find", "Find a party by name, phone or buzzer"),
    OPENS("t", "Tonight", "List those who were seated, left or did not show"),
    OPENS("r", "Report", "Show the night's report"),
    OPENS("o", "Settings", "Pad the quotes, and set paging, hours and texts"),
    {.keys = {PRESS_ENTER, PRESS_PARTY, PRESS_TABLE},
     .label = "Enter",
     .name = "Open",
     .help = "Open the party or table; a tap does too",
     .run = open_chosen},
    {.keys = {' ', PRESS_NEXT_STEP},
     .label = "Space",
     .name = "Page/seat",
     .help = "Do what the party's button says; also from its table",
     .run = take_next_step},
    {.keys = {'p', 's', 'e', '+'},
     .label = "p s e l n",
     .help = "Page, seat, edit, has left, no-show; + moves the party up",
     .run = open_chosen},
    {.keys = {'l', 'n'}, .run = open_chosen},
    {.keys = {'f', 'c', 'b', 'm'},
     .label = "f c b m",
     .help = "On the floor: free, clean, block, move the party",
     .run = open_chosen},
    {.keys = {'1'},
     .through = '9',
     .label = "1-9",
     .help = "On a free table: seat a walk-in of that size",
     .run = open_chosen},
    {.keys = {PRESS_TAB, PRESS_BACK_TAB, PRESS_LEFT, PRESS_RIGHT},
     .label = "Tab",
     .name = "List/floor",
     .help = "Change sides; the arrows move within one",
     .run = move},
    {.keys = {PRESS_UP}, .through = PRESS_END, .run = move},
    {.keys = {PRESS_WHEEL_UP, PRESS_WHEEL_DOWN, PRESS_LIST_UP, PRESS_LIST_DOWN}, .run = move},
    {.keys = {PRESS_PAN_LEFT}, .through = PRESS_PAN_RIGHT, .run = move},
    {.keys = {'k'}, .run = host_banner_settle},
    {.keys = {'d'},
     .label = "d",
     .name = "Door",
     .help = "Show or print the QR code by which guests join",
     .run = open_other,
     .unavailable = app_until_copied},
    {.keys = {'q'}, .label = "q", .name = "Close", .run = app_close},
    {.keys = {0}},
};

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Host *self = state;
    Rect above = tile_bar(app, canvas, area, bindings, self);
    above.height -= host_banner_draw(app, self, canvas, above);
    host_view_draw(app, self, canvas, above, tile_height(area), NULL);
}

static void idle(App *app, void *state)
{
    Host *self = state;
    bool has_leftovers = host_board(app, self)->has_leftovers;
    if (has_leftovers && !self->has_swept)
        app_request(app, &night_sweep, "");
    self->has_swept = has_leftovers;
}

static void hear(App *app, void *state, unsigned request, Answer answer)
{
    Host *self = state;
    deeds_hear(app, &self->deeds, request, answer);
    if (request != self->asking.awaited)
        return;
    if (asking_hear(app, &self->asking, request, answer) && !id_is_none(self->arriving)) {
        self->selection.id = self->arriving;
        self->on_floor = false;
    }
    self->arriving = ID_NONE;
}

static void close_stand(App *app G_GNUC_UNUSED, void *state)
{
    Host *self = state;
    board_clear(&self->board);
    deeds_clear(&self->deeds);
    asking_end(&self->asking);
}

static const Screen screen = {
    .title = "Host stand",
    .bindings = bindings,
    .advice = "\"pending\", or ? on a table: the server has not confirmed it yet.",
    .draw = draw,
    .idle = idle,
    .hear = hear,
    .close = close_stand,
};

void stand_screen_open(App *app)
{
    app_open(app, &screen, g_new0(Host, 1));
}
