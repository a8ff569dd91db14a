/* Shows that change or go while tills are selling them. */
#include "catalogue/catalogue.h"
#include "files/plan_file.h"
#include "tests/sim/callers.h"
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"
#include "tickets/hall.h"
#include "tickets/order.h"
#include "tickets/show.h"

#include <string.h>

static const char *studio, *recital;

/* As a JSON string. Row A runs from a random seat to 10, so each plan numbers row B differently. */
static const char *new_plan(void)
{
    const char *csv = pool_printf(rig.pool, "row,start,end\nA,%d,10\nB,1,50\n", 1 + sim_roll(4));
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *plan = plan_file_read(PLAN_FILE_CSV, csv, strlen(csv), warnings, NULL);
    g_autoptr(GString) quoted = g_string_new(NULL);
    json_write_text(quoted, plan);
    return pool_text(rig.pool, quoted->str);
}

static void open_studio(void)
{
    char start[TIME_TEXT_SIZE];
    clock_format(sim.now + HOURS(3), start);
    studio = rig_text(rig_call(&hall_create, "{'name':'Studio','plan':%s}", new_plan()), "id");
    recital = pool_text(rig.pool, id_text(store_new_id(rig.server)).text);
    callers_ask(NULL, &show_create,
                "{'id':'%s','title':'Recital','starts_at':'%s','price':700,'hall':'%s'}", recital,
                start, studio);
}

static void sell(Node *till)
{
    callers_ask(callers_either(till), &order_sell, "{'show':'%s','quantity':1,'tender':'cash'}",
                recital);
}

static void hold(Node *till)
{
    callers_ask(callers_either(till), &order_hold, "{'show':'%s','quantity':2}", recital);
}

static void replan(Node *till G_GNUC_UNUSED)
{
    callers_ask(NULL, &hall_replan, "{'id':'%s','plan':%s}", studio, new_plan());
}

static void resize(Node *till G_GNUC_UNUSED)
{
    const char *show = ledger_draw("SELECT id FROM " LATEST("shows", 3) " WHERE hall IS NULL");
    if (show)
        callers_ask(NULL, &show_change, "{'id':'%s','capacity':%d}", show, 1 + sim_roll(90));
}

static void reschedule(Node *till G_GNUC_UNUSED)
{
    const char *show = ledger_draw("SELECT id FROM " LATEST("shows", 3));
    char start[TIME_TEXT_SIZE];
    clock_format(sim.now + sim_roll(MINUTES(25)), start);
    if (show)
        callers_ask(NULL, &show_reschedule, "{'id':'%s','starts_at':'%s'}", show, start);
}

static void delete_one(Node *till G_GNUC_UNUSED)
{
    const char *show = ledger_draw("SELECT id FROM " LATEST("shows", 3));
    if (show)
        callers_ask(NULL, &show_delete, "{'id':'%s'}", show);
}

static const Move moves[] = {
    {.name = "sell in the studio", .make = sell, .weight = 20},
    {.name = "hold in the studio", .make = hold, .weight = 5},
    {.name = "give the studio a new plan", .make = replan, .weight = 10, .optional = true},
    {.name = "resize a show", .make = resize, .weight = 5, .optional = true},
    {.name = "reschedule a show", .make = reschedule, .weight = 3, .optional = true},
    {.name = "delete a show", .make = delete_one, .weight = 2, .optional = true},
    {0},
};

static const Check checks[] = {
    {.claim = "a ticket keeps the seat that was printed on it, whatever the plan",
     .sql =
         "SELECT work, value, seat, capacity FROM told, json_each(told.body, '$.tickets')"
         " CROSS JOIN tickets ON tickets.site = '" RIG_SITE "' AND tickets.id = id(value ->> 'id')"
         " CROSS JOIN shows ON shows.site = tickets.site AND shows.id = show"
         " WHERE title = 'Recital' AND state = 'valid' AND value ->> 'label' IS NOT"
         "     iif(seat < capacity - 50, 'row A seat ' || (seat + 61 - capacity),"
         "         'row B seat ' || (seat + 51 - capacity))"},
    {.claim = "a deleted show has no ticket that stands",
     .sql = "SELECT tickets.id FROM tickets JOIN shows ON shows.id = show"
            " WHERE deleted AND state != 'refunded'",
     .throughout = true},
    {0},
};

const Part programme_part = {
    .venues = VENUE_CINEMA, .open = open_studio, .moves = moves, .checks = checks};
