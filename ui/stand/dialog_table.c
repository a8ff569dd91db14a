/* A table that nobody sits at. */
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/stand/host.h"
#include "ui/stand/party_text.h"
#include "ui/widgets/tile.h"

#include <inttypes.h>

enum { WIDTH = 66, SIZES = 9, TEXT_LINES = 4 };

typedef struct {
    Host *host;
    Id table;
    DiningState state; /* as they were when it opened, */
    Id party;          /* and the party that it was kept or suggested for */
    int64_t size;      /* of a walk-in */
} Card;

static const BoardTable *table_of(App *app, const Card *self)
{
    return board_table(host_board(app, self->host), self->table);
}

void table_dialog_ask_to_take(App *app, const BoardTable *table,
                              void (*confirmed)(App *app, void *owner), void *owner)
{
    confirm_open(app, "Take a table that is kept?",
                 APP_TEXT(app, "Table %s is kept for %s, who would go back to waiting.",
                          table->table.name, table->party->name),
                 confirmed, owner);
}

static void take_anyway(App *app, void *state)
{
    Card *self = state;
    app_close(app, self, (Press){0});
    host_walk_in(app, self->host, self->size, (TableArgs){.table = self->table, .take = true});
}

static void walk_in(App *app, void *state, Press press)
{
    Card *self = state;
    const BoardTable *table = table_of(app, self);
    self->size = press.key - '0';
    if (table && table->party && table->table.state == DINING_FREE) {
        table_dialog_ask_to_take(app, table, take_anyway, self);
        return;
    }
    if (table && self->size > table->table.capacity) {
        confirm_open(
            app, "Squeeze them in?",
            APP_TEXT(app,
                     "Table %s seats %" PRId64
                     ". To push tables together, add the party to the list and seat it from there.",
                     table->table.name, table->table.capacity),
            take_anyway, self);
        return;
    }
    app_close(app, self, press);
    host_walk_in(app, self->host, self->size, (TableArgs){.table = self->table});
}

static const char *when_blocked(App *app G_GNUC_UNUSED, void *self)
{
    return ((Card *)self)->state == DINING_BLOCKED ? "The table is blocked." : NULL;
}

static const char *when_nobody_fits(App *app, void *self)
{
    const BoardParty *party =
        board_party(host_board(app, ((Card *)self)->host), ((Card *)self)->party);
    if (!party)
        return "Nobody on the list is suggested for this table.";
    return party->offer || party->standing.party.table_names
               ? NULL
               : "The party needs more tables than are free.";
}

static const char *when_not_pageable(App *app, void *self)
{
    const BoardParty *party =
        board_party(host_board(app, ((Card *)self)->host), ((Card *)self)->party);
    return party && party->standing.party.state == PARTY_PAGED ? "The party has been paged."
                                                               : when_nobody_fits(app, self);
}

static void serve(App *app, void *state, Press press)
{
    Card *self = state;
    const BoardParty *party = board_party(host_board(app, self->host), self->party);
    app_close(app, self, press);
    (press.key == 'p' ? host_page : host_seat)(app, self->host, &party->standing.party,
                                               (TableArgs){0});
}

static void turn(App *app, void *state, Press press)
{
    Card *self = state;
    const BoardTable *table = table_of(app, self);
    app_close(app, self, press);
    if (!table)
        return;
    DiningTable seen = table->table;
    seen.state = self->state;
    host_turn(app, self->host, &seen,
              press.key == 'f'   ? DINING_FREE
              : press.key == 'c' ? DINING_CLEANING
                                 : DINING_BLOCKED);
}

#define WALK_IN                                                                                    \
    {                                                                                              \
        .keys = {'1'}, .through = '9', .label = "1-9", .name = "Walk-in", .run = walk_in,          \
        .unavailable = when_blocked                                                                \
    }
#define FREE                                                                                       \
    {                                                                                              \
        .keys = {'f'}, .label = "f", .tile = "Free it", .run = turn                                \
    }
#define CLEAN                                                                                      \
    {                                                                                              \
        .keys = {'c'}, .label = "c", .tile = "Clean", .run = turn                                  \
    }
#define BLOCK                                                                                      \
    {                                                                                              \
        .keys = {'b'}, .label = "b", .tile = "Block", .run = turn                                  \
    }

static const Binding free_bindings[] = {
    {.keys = {'s'},
     .label = "s",
     .tile = "Seat them",
     .run = serve,
     .unavailable = when_nobody_fits},
    {.keys = {'p'},
     .label = "p",
     .tile = "Page them",
     .run = serve,
     .unavailable = when_not_pageable},
    WALK_IN,
    CLEAN,
    BLOCK,
    TILE_BACK,
    {.keys = {0}},
};
static const Binding cleaning_bindings[] = {FREE, WALK_IN, BLOCK, TILE_BACK, {.keys = {0}}};
static const Binding blocked_bindings[] = {FREE, WALK_IN, CLEAN, TILE_BACK, {.keys = {0}}};

static const Screen dialogs[DINING_BLOCKED + 1];

static void draw_facts(App *app, const Card *self, Canvas *canvas, Rect inside,
                       const DiningTable *table)
{
    g_autoptr(GString) facts = g_string_new(NULL);
    g_string_printf(facts, "Seats %" PRId64 ", %s", table->capacity,
                    table->state == DINING_CLEANING ? "being cleaned"
                                                    : dining_state_names[table->state]);
    const char *const more[] = {table->section, table->features,
                                table->joins ? APP_TEXT(app, "joins with \"%s\"", table->joins)
                                             : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(more); i++)
        if (more[i])
            g_string_append_printf(facts, "; %s", more[i]);
    canvas_text(canvas, inside.x, inside.y + 1, inside.width, STYLE_PLAIN, facts->str);
    const BoardParty *queued = board_party(host_board(app, self->host), self->party);
    if (!queued)
        return;
    const Party *party = &queued->standing.party;
    canvas_printf(canvas, inside.x, inside.y + 2, inside.width, STYLE_WARNING,
                  "%s for %s, party of %" PRId64 ", who has waited %s",
                  id_equal(table->party, self->party) ? "Kept" : "Suggested", party->name,
                  party->size, party_text_span(app, party_text_waited(app, party)));
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Card *self = state;
    const BoardTable *table = table_of(app, self);
    int unit = tile_height(area);
    Rect inside =
        frame_dialog(canvas, area, WIDTH, TEXT_LINES + 2 + 2 * unit,
                     table ? APP_TEXT(app, "Table %s", table->table.name) : "This table is gone");
    Rect row = {inside.x, inside.y + TEXT_LINES + 1, inside.width + 1, unit};
    if (table)
        draw_facts(app, self, canvas, inside, &table->table);
    canvas_text(canvas, row.x, row.y - 1, row.width, STYLE_DIM, "Seat a walk-in of");
    for (int size = 1; size <= SIZES; size++)
        tile_draw(app, canvas, tile_part(row, size - 1, SIZES),
                  table && size <= table->table.capacity && !when_blocked(app, self) ? STYLE_KEY
                                                                                     : STYLE_DIM,
                  APP_TEXT(app, "%d", size), '0' + (gunichar)size);
    row.y += unit + 1;
    tile_grid(app, canvas, row, 0, dialogs[self->state].bindings, self);
}

static const Screen dialogs[DINING_BLOCKED + 1] = {
    [DINING_FREE] = {.is_dialog = true, .bindings = free_bindings, .draw = draw},
    [DINING_CLEANING] = {.is_dialog = true, .bindings = cleaning_bindings, .draw = draw},
    [DINING_BLOCKED] = {.is_dialog = true, .bindings = blocked_bindings, .draw = draw},
};

void table_dialog_open(App *app, Host *host, const BoardTable *table)
{
    Card card = {host, table->table.row.id, table->table.state,
                 table->suggested ? table->suggested->standing.party.row.id : table->table.party,
                 0};
    if (card.state == DINING_OCCUPIED && table->party)
        party_dialog_open(app, host, table->party);
    else if (dialogs[card.state].bindings)
        app_open(app, &dialogs[card.state], g_memdup2(&card, sizeof card));
}
