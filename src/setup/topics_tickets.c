/* Shows, halls and prices. */
#include "setup/topic.h"
#include "site/site.h"
#include "tickets/hall.h"
#include "tickets/price.h"
#include "tickets/show.h"

static const Time present_after_start = HOURS(3);

static List coming_shows(Txn *txn)
{
    return show_list(txn, txn_now(txn) - present_after_start, 0);
}

static const char *name_show(Txn *txn, const void *row)
{
    const Show *show = row;
    const Hall *hall = txn_get(txn, &hall_table, show->hall);
    g_autofree char *start = clock_local(show->starts_at, site_zone(txn), "%a %-d %b %H:%M");
    return pool_printf(txn_pool(txn), "%s (%s%s%s)", show->title, start, hall ? ", " : "",
                       hall ? hall->name : "");
}

static const Task show_tasks[] = {
    {"add", "Added", 'a', &show_create, "Add a show",
     .terms = "title starts_at price hall capacity price_list hold_seconds"},
    {0},
};

const Topic show_topic = {
    .noun = "show",
    .title = "Shows",
    .summary = "What is on, when, where and for how much",
    .key = 's',
    .table = &show_table,
    .query = &shows_query,
    .columns = "starts_at title hall price sold capacity",
    .tasks = show_tasks,
    .name = name_show,
    .present = coming_shows,
};

static const Task hall_tasks[] = {
    {"add", "Added", 'a', &hall_create, "Add a hall", .terms = "name seats standing file"},
    {0},
};

const Topic hall_topic = {
    .noun = "hall",
    .title = "Halls",
    .summary = "Screens and stages, with their seat plans",
    .key = 'h',
    .table = &hall_table,
    .query = &halls_query,
    .columns = "name seat_count standing",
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
