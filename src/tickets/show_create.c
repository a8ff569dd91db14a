/* Making a show, and telling whether it overlaps another. */
#include "site/site.h"
#include "tickets/hall.h"
#include "tickets/price.h"
#include "tickets/production.h"
#include "tickets/show.h"

enum { MAX_WARNINGS = 20 };

static Time end_of(Txn *txn, const Show *show)
{
    const Production *production = txn_get(txn, &production_table, show->production);
    return show->starts_at + MINUTES(production ? MAX(production->minutes, 1) : 1);
}

/* Of the shows so far in a hall, the one that ends last, and that one among the new ones. */
typedef struct {
    const Show *any, *new;
} Running;

static const Show *ending_later(Txn *txn, const Show *earlier, const Show *show)
{
    return earlier && end_of(txn, earlier) > end_of(txn, show) ? earlier : show;
}

static List shows_around(Txn *txn, List shows)
{
    Time from = TIME_MAX, until = 0;
    for (size_t i = 0; i < shows.count; i++) {
        const Show *show = shows.items[i];
        if (id_is_none(show->hall))
            continue;
        from = MIN(from, show->starts_at);
        until = MAX(until, end_of(txn, show));
    }
    Place after = table_place_after(from - MINUTES(PRODUCTION_MAX_MINUTES));
    return until ? txn_list(txn, (Scan){.index = &shows_on, .after = after, .until = until})
                 : (List){0};
}

void show_warn_of_overlaps(Txn *txn, List shows, GPtrArray *warnings)
{
    g_autoptr(GHashTable) fresh = g_hash_table_new(id_hash, id_equal_at);
    g_autoptr(GHashTable) by_hall = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (size_t i = 0; i < shows.count; i++)
        g_hash_table_add(fresh, (void *)&((const Row *)shows.items[i])->id);
    List around = shows_around(txn, shows);
    size_t found = 0;
    for (size_t i = 0; i < around.count; i++) {
        const Show *show = around.items[i];
        const Hall *hall = hall_current(txn, show->hall);
        if (!hall)
            continue;
        Running *running = g_hash_table_lookup(by_hall, hall);
        if (!running)
            g_hash_table_insert(by_hall, (void *)hall, running = g_new0(Running, 1));
        bool is_new = g_hash_table_contains(fresh, &show->row.id);
        const Show *other = is_new ? running->any : running->new;
        if (other && end_of(txn, other) > show->starts_at && found++ < MAX_WARNINGS)
            g_ptr_array_add(warnings, pool_printf(txn_pool(txn), "%s overlaps %s in %s.",
                                                  show_name(txn, show->row.id),
                                                  show_name(txn, other->row.id), hall->name));
        running->any = ending_later(txn, running->any, show);
        running->new = is_new ? ending_later(txn, running->new, show) : running->new;
    }
    if (found > MAX_WARNINGS)
        g_ptr_array_add(warnings,
                        pool_printf(txn_pool(txn), "Further overlaps: %zu.", found - MAX_WARNINGS));
}

static const Field scheduled_fields[] = {FIELD(Scheduled, warnings, LIST)};
const Shape scheduled_shape = SHAPE(Scheduled, scheduled_fields, .base = &show_shape);

const Scheduled *show_scheduled(Txn *txn, const Show *show)
{
    GPtrArray *warnings = g_ptr_array_new();
    show_warn_of_overlaps(txn, (List){(const void *[]){show}, 1}, warnings);
    Money adult = price_adult(txn, show);
    if (adult != show->price)
        g_ptr_array_add(warnings,
                        pool_printf(txn_pool(txn),
                                    "Its price list's adult price of %s applies, and not %s.",
                                    site_money(txn, adult), site_money(txn, show->price)));
    Scheduled *scheduled = TXN_NEW(txn, Scheduled);
    *scheduled = (Scheduled){*show, shape_list(warnings, txn_pool(txn))};
    return scheduled;
}

static bool set_room(Txn *txn, Show *show)
{
    if (id_is_none(show->hall) == (show->capacity == INT_NONE))
        return txn_refuse(txn, &reason_invalid, "Give either \"hall\" or \"capacity\".");
    if (id_is_none(show->hall))
        return true;
    const Hall *hall = hall_need(txn, show->hall);
    if (hall) {
        show->hall = hall->row.id;
        show->capacity = hall->seat_count + hall->standing;
    }
    return hall;
}

static bool set_production(Txn *txn, Show *show)
{
    if (id_is_none(show->production) && !show->title)
        return txn_refuse(txn, &reason_invalid, "\"title\" is missing; give it or \"production\".");
    Production titled = {.title = show->title, .year = INT_NONE, .minutes = INT_NONE};
    const Production *production = id_is_none(show->production)
                                       ? production_settle(txn, &titled)
                                       : txn_need(txn, &production_table, show->production);
    if (production) {
        show->production = production->row.id;
        show->title = show->title ? show->title : production->title;
    }
    return production;
}

bool show_settle_price(Txn *txn, Show *draft)
{
    if (id_is_none(draft->price_list))
        draft->price_list = price_default_list(txn);
    if (draft->price == INT_NONE)
        draft->price = price_adult(txn, draft);
    return draft->price != INT_NONE;
}

const Show *show_add(Txn *txn, const Show *draft)
{
    Show *show = txn_edit(txn, &show_table, draft);
    if (!txn_claim_id(txn, &show_table, show->row.id, &show->row.id) ||
        !set_production(txn, show) || !set_room(txn, show))
        return NULL;
    if (!id_is_none(show->price_list) && !txn_need(txn, &price_list_table, show->price_list))
        return NULL;
    if (!show_settle_price(txn, show))
        return txn_refuse(txn, &reason_invalid,
                          "\"price\" is missing; give it, or a price list with an adult price.");
    production_note_show(txn, show);
    return txn_put(txn, &show_table, show);
}

static const Field create_fields[] = {
    ROW_ID,
    FIELD(Show, title, TEXT, .min = 1, .max = 300),
    FIELD(Show, production, ID, .names_row_of = &production_table),
    FIELD(Show, starts_at, TIME, .required = true),
    FIELD(Show, price, INT, .max = MONEY_MAX_PRICE),
    FIELD(Show, hall, ID, .names_row_of = &hall_table),
    FIELD(Show, price_list, ID, .names_row_of = &price_list_table),
    FIELD(Show, capacity, INT, .min = 1, .max = SHOW_MAX_CAPACITY),
    FIELD(Show, hold_seconds, INT, .min = 1, .max = DAYS(1) / 1000, .fallback = MINUTES(8) / 1000),
};
static const Shape create_shape = SHAPE(Show, create_fields);

static const void *create(Txn *txn, const void *args)
{
    const Show *show = show_add(txn, args);
    return show ? show_scheduled(txn, show) : NULL;
}

const MutationType show_create = {
    .action = {.name = "show.create",
               .method = "POST",
               .route = "/shows",
               .roles = ROLES_MANAGERS,
               .args = &create_shape,
               .result = &scheduled_shape,
               .run = create},
    .creates = true,
};
