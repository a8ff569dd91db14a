#include "ui/stand/host.h"

#include "waitlist/dining.h"

#include <inttypes.h>

const Board *host_board(App *app, Host *host)
{
    board_update(&host->board, app->txn);
    return &host->board;
}

void host_step(App *app, Host *host, const Party *party, Step step, const char *verb, Move move)
{
    deeds_do(app, &host->deeds,
             (Deed){move,
                    {&party_undo, &(UndoArgs){.party = party->row.id, .step = step}},
                    APP_TEXT(app, "%s %s", verb, party->name)});
}

void host_page(App *app, Host *host, const Party *party, TableArgs at)
{
    host_step(app, host, party, STEP_PAGE, "Paged",
              (Move){&party_page, &(SeatArgs){at, party->row.id}});
}

void host_seat(App *app, Host *host, const Party *party, TableArgs at)
{
    host_step(app, host, party, STEP_SEAT, "Seated",
              (Move){&party_seat, &(SeatArgs){at, party->row.id}});
}

void host_move(App *app, Host *host, const Party *party, TableArgs at)
{
    List tables = floor_tables_of(app->txn, party->row.id);
    SeatArgs back = {
        .party = party->row.id,
        .at.tables = {POOL_NEW(txn_pool(app->txn), const void *, tables.count), tables.count}};
    for (size_t i = 0; i < tables.count; i++)
        back.at.tables.items[i] =
            pool_text(txn_pool(app->txn), id_text(((const Row *)tables.items[i])->id).text);
    deeds_do(app, &host->deeds,
             (Deed){{&party_move, &(SeatArgs){at, party->row.id}},
                    {tables.count ? &party_move : NULL, &back},
                    APP_TEXT(app, "Moved %s", party->name)});
}

void host_walk_in(App *app, Host *host, int64_t size, TableArgs at)
{
    JoinArgs args = {.at = at,
                     .id = store_new_id(app->setup.replica->store),
                     .name = "Walk-in",
                     .size = size,
                     .quote_minutes = INT_NONE,
                     .quote_low = INT_NONE,
                     .quote_high = INT_NONE};
    deeds_do(app, &host->deeds,
             (Deed){{&party_join, &args},
                    {&party_undo, &(UndoArgs){.party = args.id, .step = STEP_SEAT}},
                    APP_TEXT(app, "Seated a walk-in of %" PRId64, size)});
}

void host_turn(App *app, Host *host, const DiningTable *seen, DiningState state)
{
    static const MutationType *const turns[] = {[DINING_FREE] = &dining_free,
                                                [DINING_CLEANING] = &dining_clean,
                                                [DINING_BLOCKED] = &dining_block};
    static const char *const words[] = {
        [DINING_FREE] = "free", [DINING_CLEANING] = "being cleaned", [DINING_BLOCKED] = "blocked"};
    bool finishes = seen->state == DINING_OCCUPIED;
    TurnArgs there = {seen->row.id, seen->state, finishes ? seen->party : ID_NONE},
             back = {.table = seen->row.id, .was = state};
    UndoArgs unfinish = {.party = seen->party, .step = STEP_FINISH};
    deeds_do(app, &host->deeds,
             (Deed){{turns[state], &there},
                    finishes ? (Move){&party_undo, &unfinish} : (Move){turns[seen->state], &back},
                    APP_TEXT(app, "Table %s is %s", seen->name, words[state])});
}
