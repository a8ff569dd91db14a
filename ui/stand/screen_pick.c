/* Choosing the table, or the tables to push together, for a party. */
#include "ui/screens.h"
#include "ui/stand/host.h"
#include "ui/stand/party_text.h"
#include "ui/widgets/tile.h"

#include <inttypes.h>

typedef struct {
    Host *host;
    Id party;
    TableUse use;
    GArray *picked; /* of Id */
} Pick;

static const BoardTable *picked_table(App *app, const Pick *self, guint index)
{
    return board_table(host_board(app, self->host), g_array_index(self->picked, Id, index));
}

static int64_t picked_seats(App *app, const Pick *self)
{
    int64_t seats = 0;
    for (guint i = 0; i < self->picked->len; i++)
        seats += picked_table(app, self, i) ? picked_table(app, self, i)->table.capacity : 0;
    return seats;
}

static void finish(App *app, Pick *self, bool take)
{
    Pool *pool = txn_pool(app->txn);
    const Party *party = txn_get(app->txn, &party_table, self->party);
    TableArgs at = {.tables = {POOL_NEW(pool, const void *, self->picked->len), self->picked->len},
                    .take = take};
    for (guint i = 0; i < self->picked->len; i++)
        at.tables.items[i] = pool_text(pool, id_text(g_array_index(self->picked, Id, i)).text);
    app_close(app, self, (Press){0});
    if (party)
        self->use.use(app, self->host, party, at);
}

static void take_kept(App *app, void *self)
{
    finish(app, self, true);
}

static void use_picked(App *app, void *state, Press press)
{
    Pick *self = state;
    for (guint i = 0; i < self->picked->len; i++) {
        const BoardTable *table = picked_table(app, self, i);
        if (table && table->party && !id_equal(table->party->row.id, self->party)) {
            table_dialog_ask_to_take(app, table, take_kept, self);
            return;
        }
    }
    finish(app, self, press.key == 'y');
}

static void pick(App *app, void *state, Press press)
{
    Pick *self = state;
    const BoardTable *chosen =
        selection_aim(&self->host->floor.cursor, host_board(app, self->host)->tables, app->tapped);
    const Party *party = txn_get(app->txn, &party_table, self->party);
    if (!chosen || !party)
        return;
    const DiningTable *table = &chosen->table;
    int place = floor_view_find_pick(self->picked, table->row.id);
    if (place >= 0) {
        g_array_remove_index(self->picked, (guint)place);
    } else if (table->state == DINING_BLOCKED ||
               (table->state == DINING_OCCUPIED && !id_equal(table->party, self->party))) {
        app_notice(app, STYLE_WARNING, "Table %s is %s.", table->name,
                   dining_state_names[table->state]);
    } else {
        if (table->capacity >= party->size)
            g_array_set_size(self->picked, 0);
        g_array_append_val(self->picked, table->row.id);
        if (picked_seats(app, self) >= party->size)
            use_picked(app, self, press);
    }
}

static void move(App *app, void *state, Press press)
{
    Host *host = ((Pick *)state)->host;
    floor_view_move(&host->floor, host_board(app, host), press);
}

static const char *when_none_picked(App *app G_GNUC_UNUSED, void *self)
{
    return ((Pick *)self)->picked->len ? NULL : "Tap a table first.";
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER, ' ', PRESS_TABLE},
     .label = "Enter",
     .name = "This table",
     .help = "Take the table, or add it to those that are marked",
     .run = pick},
    {.keys = {'y'},
     .label = "y",
     .tile = "These will do",
     .help = "Use the marked tables, though they are too small",
     .run = use_picked,
     .unavailable = when_none_picked},
    {.keys = {PRESS_UP},
     .through = PRESS_END,
     .label = "arrows",
     .help = "Choose a table",
     .run = move},
    {.keys = {PRESS_WHEEL_UP, PRESS_WHEEL_DOWN}, .run = move},
    {.keys = {PRESS_PAN_LEFT}, .through = PRESS_PAN_RIGHT, .run = move},
    TILE_BACK,
    {.keys = {0}},
};

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Pick *self = state;
    const Party *party = txn_get(app->txn, &party_table, self->party);
    Rect above = tile_bar(app, canvas, area, bindings, self);
    above.height--;
    host_view_draw(app, self->host, canvas, above, tile_height(area), self->picked);
    if (!party)
        return;
    int y = above.y + above.height;
    const char *advice =
        self->picked->len
            ? APP_TEXT(app, "%" PRId64 " seats so far; tap another table.", picked_seats(app, self))
            : "tap a table, or several to join.";
    canvas_fill(canvas, (Rect){0, y, area.width, 1}, STYLE_SELECTED, " ");
    canvas_printf(canvas, 1, y, area.width - 2, STYLE_SELECTED, "%s %s, party of %" PRId64 ": %s",
                  self->use.verb, party->name, party->size, advice);
}

static void close_pick(App *app G_GNUC_UNUSED, void *self)
{
    g_array_unref(((Pick *)self)->picked);
}

static const Screen screen = {
    .title = "Choose a table", .bindings = bindings, .draw = draw, .close = close_pick};

/* What is kept or suggested for the party, or else the first free table that fits. */
static Id likeliest(const Board *board, const Party *party)
{
    const BoardParty *queued = board_party(board, party->row.id);
    Id fitting = ID_NONE;
    for (size_t i = 0; i < board->tables.count; i++) {
        const BoardTable *spot = board->tables.items[i];
        const DiningTable *table = &spot->table;
        if (queued && (spot->suggested == queued || id_equal(table->party, party->row.id)))
            return table->row.id;
        if (id_is_none(fitting) && table->state == DINING_FREE && !spot->party &&
            table->capacity >= party->size)
            fitting = table->row.id;
    }
    return fitting;
}

void pick_screen_open(App *app, Host *host, const Party *party, TableUse use)
{
    const Board *board = host_board(app, host);
    if (!board->tables.count) {
        use.use(app, host, party, (TableArgs){0});
        return;
    }
    selection_aim(&host->floor.cursor, board->tables, likeliest(board, party));
    host->floor.follows_cursor = true;
    host->selection.id = party_is_queued(party) ? party->row.id : host->selection.id;
    app_open(app, &screen,
             g_memdup2(&(Pick){host, party->row.id, use, g_array_new(FALSE, FALSE, sizeof(Id))},
                       sizeof(Pick)));
}
