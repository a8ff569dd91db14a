#include "recovery/salvage.h"

#include "auction/rows.h"
#include "model/bounds.h"
#include "model/json.h"
#include "tickets/hall.h"
#include "tickets/payment.h"
#include "tickets/price.h"
#include "tickets/production.h"
#include "waitlist/rows.h"

#include <string.h>

/* So that no sum of a bundle's numbers overflows. */
#define LARGEST_NUMBER ((int64_t)1 << 44)
enum { MAX_ROWS = 100000 };

static const Reason disputed = {409, "salvage_disputed", "The lost work contradicts the store"};

static const Table *const tables[] = {
    &hall_plan_table, &hall_table,   &price_list_table, &production_table, &show_table,
    &order_table,     &ticket_table, &payment_table,    &bidder_table,     &lot_table,
    &bid_table,       &party_table,  &dining_table};

bool salvage_has_row(Txn *txn, Id id)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        if (txn_get(txn, tables[i], id))
            return true;
    return false;
}

struct Bundle {
    List rows[G_N_ELEMENTS(tables)];
};

List bundle_rows(const Bundle *bundle, const Table *table)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        if (tables[i] == table)
            return bundle->rows[i];
    g_assert_not_reached();
}

bool salvage_refuse(Txn *txn, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *why = g_strdup_vprintf(format, values);
    va_end(values);
    return txn_refuse(txn, &disputed, "%s", why);
}

static bool read_rows(Txn *txn, const Table *table, json_t *items, List *rows)
{
    size_t count = json_array_size(items);
    if (count > MAX_ROWS || (count && !role_in(txn_actor(txn)->role, table->pulled_by)))
        return false;
    *rows = (List){POOL_NEW(txn_pool(txn), const void *, count), count};
    for (size_t i = 0; i < count; i++) {
        const Row *row =
            json_read(table->shape, json_array_get(items, i), JSON_LENIENT, txn_pool(txn), NULL);
        if (!row || id_is_none(row->id) || !bounds_hold(table->shape, row, LARGEST_NUMBER))
            return false;
        rows->items[i] = row;
    }
    return true;
}

/* The engine has checked that the site was restored lately. */
static const void *take(Txn *txn, const void *given)
{
    const char *rows = ((const SalvageArgs *)given)->rows;
    g_autoptr(json_t) json = rows ? json_parse(rows, strlen(rows), NULL) : NULL;
    Bundle bundle;
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        if (!read_rows(txn, tables[i], json_object_get(json, tables[i]->name), &bundle.rows[i]))
            return txn_refuse(txn, &reason_invalid, "Its %s cannot be read.", tables[i]->name);
    return salvage_set_up(txn, &bundle) && salvage_orders(txn, &bundle) &&
                   salvage_lots(txn, &bundle) && salvage_floor(txn, &bundle)
               ? given
               : NULL;
}

static const char *describe(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "Bringing back %s after the restore",
                       ((const SalvageArgs *)args)->what);
}

static const Field salvage_fields[] = {
    FIELD(SalvageArgs, what, TEXT, .required = true, .max = 200),
    FIELD(SalvageArgs, rows, JSON, PERSONAL),
};
static const Shape salvage_shape = SHAPE(SalvageArgs, salvage_fields);

const MutationType salvage_rows = {
    .action = {.name = "recovery.salvage",
               .roles = ROLES_SELLERS | ROLE_SET(ROLE_HOST) | ROLE_SET(ROLE_AUCTION),
               .args = &salvage_shape,
               .result = &shape_empty,
               .run = take},
    .offline = CLASS_FACT,
    .describe = describe,
};
