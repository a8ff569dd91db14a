/* The parties of this business day that are off the list. */
#include "ui/stand/host.h"
#include "ui/widgets/tile.h"
#include "waitlist/night.h"

enum { WIDEST = 100 };

typedef struct {
    Host *host;
    Selection selection;
    Study study; /* of a List */
} Tonight;

static int latest_first(const void *a, const void *b)
{
    const Party *one = *(const void *const *)a, *other = *(const void *const *)b;
    return (one->stepped_at < other->stepped_at) - (one->stepped_at > other->stepped_at);
}

static const void *read_parties(Txn *txn, const void *start, Pool *pool)
{
    List all = night_parties(txn, *(const Time *)start);
    GPtrArray *kept = g_ptr_array_new();
    for (size_t i = 0; i < all.count; i++) {
        const Party *party = all.items[i];
        if (!party_is_queued(party) && party->step != STEP_CANCEL)
            g_ptr_array_add(kept, shape_copy(&party_shape, party, pool));
    }
    g_ptr_array_sort(kept, latest_first);
    List parties = shape_list(kept, pool);
    return pool_copy(pool, &parties, sizeof parties);
}

static List listed(App *app, Tonight *self, bool waits)
{
    Time start = site_day_start(app->site, txn_now(app->txn), 0);
    const List *parties = (waits ? study_await : study_follow)(app, &self->study,
                                                               QUESTION(read_parties, Time, start));
    return parties ? *parties : (List){0};
}

static void move(App *app, void *state, Press press)
{
    Tonight *self = state;
    party_list_scroll(&self->selection, listed(app, self, true), press);
}

static void open_party(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Tonight *self = state;
    const Party *party = selection_aim(&self->selection, listed(app, self, true), app->tapped);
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
    List parties = listed(app, self, false);
    Rect above = tile_bar(app, canvas, area, bindings, self);
    canvas_printf(canvas, 1, above.y, above.width, STYLE_STRONG,
                  parties.count              ? "%zu off the list, the latest first"
                  : !self->study.is_answered ? "Reading..."
                                             : "Nobody has been seated or has left yet.",
                  parties.count);
    party_list_draw(app, (PartyList){parties, NULL, &self->selection, true, tile_height(area)},
                    canvas, (Rect){0, above.y + 1, MIN(above.width, WIDEST), above.height - 1});
}

static void close_tonight(App *app G_GNUC_UNUSED, void *self)
{
    study_clear(&((Tonight *)self)->study);
}

static const Screen screen = {
    .title = "Tonight", .bindings = bindings, .draw = draw, .close = close_tonight};

void tonight_screen_open(App *app, Host *host)
{
    app_open(app, &screen, g_memdup2(&(Tonight){.host = host}, sizeof(Tonight)));
}
