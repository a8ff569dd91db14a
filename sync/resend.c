#include "sync/resend.h"

#include "auction/rows.h"
#include "model/json.h"
#include "model/likeness.h"
#include "recovery/order_bundles.h"
#include "recovery/recovery.h"
#include "recovery/salvage.h"
#include "sync/stay.h"
#include "tickets/hall.h"
#include "tickets/payment.h"
#include "tickets/price.h"
#include "tickets/production.h"
#include "waitlist/rows.h"

typedef struct {
    Txn *txn;
    GHashTable *fresh; /* of Pulled */
    GPtrArray *lost;   /* the rows of the table that is being compared */
    GString *bundle;
    Time horizon;
    Id seed;
    uint32_t queued;
} Resending;

static bool differ(const Table *table, const void *a, const void *b)
{
    return !likeness_of_all(table->shape, a, b, ROLE_ARCHIVE);
}

static void keep_if_absent(const Table *table, const void *row, void *context)
{
    Resending *self = context;
    if (!g_hash_table_contains(self->fresh,
                               &(Pulled){.table = table, .id = ((const Row *)row)->id}))
        g_ptr_array_add(self->lost, shape_copy(table->shape, row, txn_pool(self->txn)));
}

static void keep_if_changed(const Table *table, const void *row, void *context)
{
    Resending *self = context;
    const Pulled *fresh =
        g_hash_table_lookup(self->fresh, &(Pulled){.table = table, .id = ((const Row *)row)->id});
    if (!fresh || (fresh->row && differ(table, row, fresh->row)))
        g_ptr_array_add(self->lost, shape_copy(table->shape, row, txn_pool(self->txn)));
}

static List compare(Resending *self, const Table *table, RowVisitor *keep)
{
    self->lost = g_ptr_array_new();
    if (role_in(self->txn->actor.role, table->pulled_by))
        txn_scan(self->txn, (Scan){.index = &table->changes}, keep, self);
    const Stay *stay = stay_of(table);
    guint kept = 0;
    for (guint i = 0; i < self->lost->len; i++)
        if (!stay || !stay->last_use ||
            stay->last_use(self->txn, self->lost->pdata[i]) >= self->horizon)
            self->lost->pdata[kept++] = self->lost->pdata[i];
    g_ptr_array_set_size(self->lost, (gint)kept);
    return shape_list(self->lost, txn_pool(self->txn));
}

static void enqueue(Resending *self, const MutationType *type, const void *args)
{
    Txn *txn = self->txn;
    queue_add_early(txn,
                    (Entry){.row.id = id_derive(txn->actor.id, self->seed, self->queued),
                            .name = type->action.name,
                            .args = json_text(type->action.args, args, ROLE_OWNER, txn_pool(txn)),
                            .made_at = replica_state(txn)->synced_at,
                            .personal = type == &salvage_rows},
                    self->queued);
    self->queued++;
}

static void add(Resending *self, const Table *table, List rows)
{
    g_string_append_printf(self->bundle, "%c\"%s\":", self->bundle->len ? ',' : '{', table->name);
    json_write_list(self->bundle, table->shape, rows, ROLE_OWNER);
}

static void add_one(Resending *self, const Table *table, const void *row)
{
    add(self, table, (List){&row, row != NULL});
}

static const char *name_of(Resending *self, const Table *table, const Row *row)
{
    return pool_printf(txn_pool(self->txn), "%s %s", table->noun, id_text(row->id).text);
}

static void send_bundle(Resending *self, const char *what)
{
    enqueue(self, &salvage_rows, &(SalvageArgs){what, g_string_append_c(self->bundle, '}')->str});
    g_string_truncate(self->bundle, 0);
}

static void resend_set_up(Resending *self)
{
    static const Table *const tables[] = {&hall_plan_table,  &hall_table, &price_list_table,
                                          &production_table, &show_table, &bidder_table};
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++) {
        List rows = compare(self, tables[t], keep_if_absent);
        for (size_t i = 0; i < rows.count; i++) {
            add_one(self, tables[t], rows.items[i]);
            send_bundle(self, name_of(self, tables[t], rows.items[i]));
        }
    }
}

static void send_orders(const OrderRows *rows, void *context)
{
    Resending *self = context;
    add(self, &show_table, rows->shows);
    add(self, &order_table, rows->orders);
    add(self, &ticket_table, rows->tickets);
    add(self, &payment_table, rows->payments);
    const char *first = name_of(self, &order_table, rows->orders.items[0]);
    send_bundle(self, rows->orders.count == 1
                          ? first
                          : pool_printf(txn_pool(self->txn), "%s and %zu tied to it by exchanges",
                                        first, rows->orders.count - 1));
}

static void resend_orders(Resending *self)
{
    static const Table *const parts[] = {&ticket_table, &payment_table, &order_table};
    Txn *txn = self->txn;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) orders = g_ptr_array_new();
    for (size_t t = 0; t < G_N_ELEMENTS(parts); t++) {
        const Field *link =
            shape_field(parts[t]->shape, parts[t] == &order_table ? "id" : "order_id");
        List rows = compare(self, parts[t], keep_if_changed);
        for (size_t i = 0; i < rows.count; i++) {
            const Order *order = txn_get(txn, &order_table, FIELD_AT(Id, rows.items[i], link));
            if (order && order->sold_at && g_hash_table_add(seen, (void *)order))
                g_ptr_array_add(orders, (void *)order);
        }
    }
    order_bundles_visit(txn, orders, send_orders, self);
}

/* A number is given up before it is used again. */
static void resend_lots(Resending *self, List lots, LotState state)
{
    for (size_t i = 0; i < lots.count; i++) {
        const Lot *lot = lots.items[i];
        if (lot->state != state)
            continue;
        add_one(self, &lot_table, lot);
        add(self, &bid_table,
            txn_list(self->txn, (Scan){.index = &bids_by_lot, .key = lot->row.id}));
        send_bundle(self, name_of(self, &lot_table, &lot->row));
    }
}

static void resend_floor(Resending *self)
{
    List parties = compare(self, &party_table, keep_if_changed);
    List tables = compare(self, &dining_table, keep_if_changed);
    if (!parties.count && !tables.count)
        return;
    add(self, &party_table, parties);
    add(self, &dining_table, tables);
    send_bundle(self, "the waitlist");
}

void resend_lost_rows(Txn *txn, const GArray *fresh, Time horizon)
{
    const ReplicaState *state = replica_state(txn);
    LossArgs loss = {state->cursor, state->synced_at};
    if (!state->cursor || !role_in(txn->actor.role, recovery_report_loss.action.roles))
        return;
    g_autoptr(GHashTable) rows = pull_new_set(fresh);
    g_autoptr(GString) bundle = g_string_new(NULL);
    Resending self = {.txn = txn,
                      .fresh = rows,
                      .horizon = horizon,
                      .bundle = bundle,
                      .seed = id_new(txn->batch->world.random, txn->now)};
    enqueue(&self, &recovery_report_loss, &loss);
    if (!role_in(txn->actor.role, salvage_rows.action.roles))
        return;
    resend_set_up(&self);
    resend_orders(&self);
    List lots = compare(&self, &lot_table, keep_if_changed);
    resend_lots(&self, lots, LOT_CLOSED);
    resend_lots(&self, lots, LOT_OPEN);
    resend_floor(&self);
}
