/* Moving the ends of many lots by the same time. */
#include "auction/lot.h"

#include <inttypes.h>

static const Field postpone_fields[] = {
    FIELD(PostponeArgs, minutes, INT, .required = true, .min = 1, .max = 30L * 24 * 60),
    FIELD(PostponeArgs, from, INT, .min = 1, .max = AUCTION_MAX_NUMBER),
    FIELD(PostponeArgs, to, INT, .min = 1, .max = AUCTION_MAX_NUMBER),
    FIELD(PostponeArgs, lots, LIST, .max = LOTS_AT_ONCE),
    FIELD(PostponeArgs, all, BOOL),
};
static const Shape postpone_shape = SHAPE(PostponeArgs, postpone_fields);

static const Field postponed_fields[] = {FIELD(Postponed, postponed, INT)};
const Shape postponed_shape = SHAPE(Postponed, postponed_fields);

typedef struct {
    Time now;
    GHashTable *ids; /* of the lots to move */
} Choosing;

static void choose(Choosing *choosing, Id id)
{
    g_hash_table_add(choosing->ids, g_memdup2(&id, sizeof id));
}

static void choose_if_running(const Table *table G_GNUC_UNUSED, const void *row, void *context)
{
    Choosing *choosing = context;
    const Lot *lot = row;
    if (lot->ends_at > choosing->now && g_hash_table_size(choosing->ids) <= LOTS_AT_ONCE)
        choose(choosing, lot->row.id);
}

static bool choose_lots(Txn *txn, const PostponeArgs *args, Choosing *choosing)
{
    bool has_range = args->from != INT_NONE || args->to != INT_NONE;
    if (has_range + (args->lots.count > 0) + args->all != 1)
        return txn_refuse(txn, &reason_invalid,
                          "Give one of \"lots\", a range of numbers, or \"all\".");
    for (size_t i = 0; i < args->lots.count; i++) {
        Id id;
        if (!id_parse(args->lots.items[i], &id))
            return txn_refuse(txn, &reason_invalid, "\"lots\" must be a list of UUIDs.");
        choose(choosing, id);
    }
    Scan range = {.index = &lots_open_by_number,
                  .after = table_place_after(MAX(args->from, 1) - 1),
                  .until = MAX(args->to, 0)};
    Scan running = {
        .index = &lots_open, .after = table_place_after(choosing->now), .limit = LOTS_AT_ONCE + 1};
    if (!args->lots.count)
        txn_scan(txn, has_range ? range : running, choose_if_running, choosing);
    return g_hash_table_size(choosing->ids) <= LOTS_AT_ONCE ||
           txn_refuse(txn, &reason_too_large,
                      "Up to %d lots can be postponed at once; give a range of numbers.",
                      LOTS_AT_ONCE);
}

static const void *postpone(Txn *txn, const void *given)
{
    const PostponeArgs *args = given;
    g_autoptr(GHashTable) ids = g_hash_table_new_full(id_hash, id_equal_at, g_free, NULL);
    if (!choose_lots(txn, args, &(Choosing){txn_now(txn), ids}))
        return NULL;
    g_autoptr(GList) chosen = g_hash_table_get_keys(ids);
    for (GList *at = chosen; at; at = at->next) {
        const Lot *old = lot_need_running(txn, *(const Id *)at->data);
        if (!old)
            return NULL;
        Lot *lot = txn_edit(txn, &lot_table, old);
        lot->ends_at += MINUTES(args->minutes);
        lot->latest_end += MINUTES(args->minutes);
        txn_put(txn, &lot_table, lot);
    }
    return pool_copy(txn_pool(txn), &(Postponed){g_hash_table_size(ids)}, sizeof(Postponed));
}

static const char *describe(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "Postponing lots by %" PRId64 " minutes",
                       ((const PostponeArgs *)args)->minutes);
}

const MutationType lot_postpone = {
    .action = {.name = "lot.postpone",
               .method = "POST",
               .route = "/postponements",
               .roles = ROLES_DESK,
               .args = &postpone_shape,
               .result = &postponed_shape,
               .run = postpone},
    .describe = describe,
};
