/* The parties of this business day that are off the list. */
#include "ui/host.h"
#include "ui/tile.h"
#include "waitlist/night.h"

enum { WIDEST = 100 };

typedef struct {
    Host *host;
    Selection selection;
    Pool *pool;
    List parties;
    Time board_made_at; /* the copy is as old as the board */
} Tonight;

static int latest_first(const void *a, const void *b)
{
    const Party *one = *(const void *const *)a, *other = *(const void *const *)b;
    return (one->stepped_at < other->stepped_at) - (one->stepped_at > other->stepped_at);
}

static List listed(App *app, Tonight *self)
{
    const Board *board = host_board(app, self->host);
    if (self->board_made_at == board->made_at)
        return self->parties;
    self->board_made_at = board->made_at;
    pool_clear(self->pool);
    List all = night_parties(app->txn, site_day_start(app->site, txn_now(app->txn), 0));
    GPtrArray *kept = g_ptr_array_new();
    for (size_t i = 0; i < all.count; i++) {
        const Party *party = all.items[i];
        if (!party_is_queued(party) && party->step != STEP_CANCEL)
            g_ptr_array_add(kept, shape_copy(&party_shape, party, self->pool));
    }
    g_ptr_array_sort(kept, latest_first);
    return self->parties = shape_list(kept, self->pool);
}

static void move(App *app, void *state, Press press)
{
    Tonight *self = state;
    party_list_scroll(&self->selection, listed(app, self), press);
}

static void open_party(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Tonight *self = state;
    const Party *party = selection_aim(&self->selection, listed(app, self), app->tapped);
    if (party)
        party_dialog_open(app, self->host, party);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER, PRESS_PARTY},
     .label = "Enter",
     .name = "Open",
     .tile = "Open",
     .help = "Open the party, to bring it back or undo its last step",
     .run = open_party},
    PARTY_LIST_BINDINGS(move, "a party"),
    TILE_BACK,
    {.keys = {0}},
};

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Tonight *self = state;
    List parties = listed(app, self);
    Rect above = tile_bar(app, canvas, area, bindings, self);
    canvas_printf(canvas, 1, above.y, above.width, STYLE_STRONG,
                  parties.count ? "%zu off the list, the latest first"
                                : "Nobody has been seated or has left yet.",
                  parties.count);
    party_list_draw(app, (PartyList){parties, NULL, &self->selection, true, tile_height(area)},
                    canvas, (Rect){0, above.y + 1, MIN(above.width, WIDEST), above.height - 1});
}

static void close_tonight(App *app G_GNUC_UNUSED, void *self)
{
    pool_free(((Tonight *)self)->pool);
}

static const Screen screen = {
    .title = "Tonight", .bindings = bindings, .draw = draw, .close = close_tonight};

void tonight_screen_open(App *app, Host *host)
{
    app_open(app, &screen,
             g_memdup2(&(Tonight){.host = host, .pool = pool_new()}, sizeof(Tonight)));
}
