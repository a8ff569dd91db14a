/* Shows, halls and prices. */
#include "catalogue/catalogue.h"
#include "setup/term.h"
#include "site/site.h"
#include "tickets/cancel.h"
#include "tickets/hall.h"
#include "tickets/price.h"
#include "tickets/production.h"
#include "tickets/show.h"

#include <inttypes.h>

static const Time present_after_start = HOURS(3);

static List coming_shows(Txn *txn)
{
    return txn_list(txn, (Scan){.index = &shows_on,
                                .after = table_place_after(txn_now(txn) - present_after_start)});
}

static const char *name_show(Txn *txn, const void *row)
{
    const Show *show = row;
    const Hall *hall = txn_get(txn, &hall_table, show->hall);
    g_autofree char *start = clock_local(show->starts_at, site_zone(txn), "%a %-d %b %H:%M");
    return pool_printf(txn_pool(txn), "%s (%s%s%s)", show->title, start, hall ? ", " : "",
                       hall ? hall->name : "");
}

const char *column_adult(Txn *txn, const void *row)
{
    Money price = price_try(txn, row, (Terms){0}, (Order){.quantity = 1});
    return pool_text(txn_pool(txn), money_plain(price, site_currency(txn)).text);
}

const char *column_sold(Txn *txn, const void *row)
{
    const Show *show = row;
    return show->cancelled_at
               ? "cancelled"
               : pool_printf(txn_pool(txn), "%" PRId64 "/%" PRId64, show->sold, show->capacity);
}

#define SHOW_TERMS "title starts_at price hall capacity price_list hold_seconds production"

static const Task show_tasks[] = {
    {"add", "Added", 'a', &show_create, "Add a show", .terms = SHOW_TERMS},
    {"change", "Changed", 'c', &show_change, "Change or reschedule a show", SHOW_TERMS,
     .subject = "id"},
    {"repeat", "Added", 'r', &show_repeat, "Repeat a show weekly", "weeks", .subject = "id"},
    {"import", "Imported", 'm', &schedule_import, "Import a schedule from CSV",
     .terms = "file screen price date_order decimal_mark"},
    {"delete", "Deleted", 'd', &show_delete, "Delete an unsold show", .subject = "id",
     "It leaves every list."},
    {"cancel", "Cancelled", 'x', &show_cancel, "Cancel a show and refund everyone", "note", "show",
     .warning = "Its sales stop and every ticket is refunded. This cannot be undone."},
    {0},
};

const Topic show_topic = {
    .noun = "show",
    .title = "Shows",
    .summary = "What is on, when, where and for how much",
    .key = 's',
    .table = &show_table,
    .query = &shows_query,
    .columns = "starts_at title hall adult sold",
    .tasks = show_tasks,
    .name = name_show,
    .present = coming_shows,
};

static const char *name_production(Txn *txn, const void *row)
{
    const Production *production = row;
    return production->year == INT_NONE ? production->title
                                        : pool_printf(txn_pool(txn), "%s (%" PRId64 ")",
                                                      production->title, production->year);
}

#define PRODUCTION_TERMS "title rating minutes year code"

static const Task production_tasks[] = {
    {"add", "Added", 'a', &production_create, "Add a film or production",
     .terms = PRODUCTION_TERMS},
    {"change", "Changed", 'c', &production_change, "Change a production", PRODUCTION_TERMS,
     .subject = "id"},
    {0},
};

const Topic production_topic = {
    .noun = "production",
    .title = "Productions",
    .summary = "Films and plays, with rating and running time",
    .key = 'n',
    .table = &production_table,
    .query = &productions_query,
    .columns = PRODUCTION_TERMS,
    .tasks = production_tasks,
    .name = name_production,
};

static const char *name_seats(Txn *txn, const Hall *hall, Seats seats)
{
    const Plan *plan = seats.count ? hall_plan(txn, hall->row.id) : NULL;
    GString *names = g_string_new(NULL);
    for (size_t i = 0; plan && i < seats.count; i++) {
        const PlanSeat *seat = &plan->seats[seats.at[i]];
        const PlanRow *row = &plan->rows[seat->row];
        const char *section = plan->sections[row->section].name;
        g_string_append_printf(names, "%s%s%s%s %s", i ? ", " : "", section, section[0] ? " " : "",
                               row->label, seat->number);
    }
    return pool_adopt(txn_pool(txn), g_string_free(names, FALSE));
}

const char *column_wheelchair(Txn *txn, const void *hall)
{
    return name_seats(txn, hall, ((const Hall *)hall)->wheelchair);
}

const char *column_companion(Txn *txn, const void *hall)
{
    return name_seats(txn, hall, ((const Hall *)hall)->companion);
}

const char *column_house(Txn *txn, const void *hall)
{
    return name_seats(txn, hall, ((const Hall *)hall)->house);
}

#define MARKED_SEATS "wheelchair_seats companion_seats house_seats"

static const Task hall_tasks[] = {
    {"add", "Added", 'a', &hall_create, "Add a hall", .terms = "name seats standing file front"},
    {"change", "Changed", 'c', &hall_change, "Change a hall, or mark its seats",
     "name standing " MARKED_SEATS, .subject = "id"},
    {"plan", "Replanned", 'n', &hall_replan, "Give a hall a new plan", "file seats standing front",
     .subject = "id"},
    {0},
};

const Topic hall_topic = {
    .noun = "hall",
    .title = "Halls",
    .summary = "Screens and stages, with their seat plans",
    .key = 'h',
    .table = &hall_table,
    .query = &halls_query,
    .has_unique_names = true,
    .columns = "name seat_count standing " MARKED_SEATS,
    .tasks = hall_tasks,
};

#define PRICE_TERMS "name prices fee tax_rate tax is_default"

static const Task price_tasks[] = {
    {"add", "Added", 'a', &price_list_create, "Add a price list", .terms = PRICE_TERMS},
    {"change", "Changed", 'c', &price_list_change, "Change a price list", PRICE_TERMS,
     .subject = "id"},
    {0},
};

const Topic price_topic = {
    .noun = "prices",
    .title = "Price lists",
    .summary = "Seat category by ticket type, with fee and tax",
    .advice = "A show has one list. Where that has no adult price, the show's own price holds.",
    .key = 'p',
    .table = &price_list_table,
    .query = &price_lists_query,
    .columns = "name is_default fee tax_rate tax prices",
    .tasks = price_tasks,
};
