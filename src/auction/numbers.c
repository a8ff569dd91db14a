#include "auction/numbers.h"

#include <inttypes.h>

typedef struct {
    Row row;
    int64_t last_lot, last_paddle; /* the highest so far */
} Counters;

static const Field counter_fields[] = {ROW_ID, FIELD(Counters, last_lot, INT),
                                       FIELD(Counters, last_paddle, INT)};
static const Shape counter_shape = SHAPE(Counters, counter_fields);

static Id counters_id(const char *site G_GNUC_UNUSED)
{
    return ID_NONE;
}

const Table counter_table = {.name = "counters", .shape = &counter_shape, .only_id = counters_id};

static List having(Txn *txn, const Index *index, int64_t number)
{
    if (number < 1)
        return (List){0};
    return txn_list(
        txn, (Scan){.index = index, .after = table_place_after(number - 1), .until = number});
}

static const void *holder(Txn *txn, const Index *index, int64_t number)
{
    List found = having(txn, index, number);
    return found.count ? found.items[0] : NULL;
}

const Lot *numbers_find_lot(Txn *txn, int64_t number)
{
    const Lot *found = holder(txn, &lots_open_by_number, number);
    List closed = found ? (List){0} : having(txn, &lots_by_number, number);
    for (size_t i = 0; i < closed.count; i++) {
        const Lot *lot = closed.items[i];
        found = found && found->closed_at > lot->closed_at ? found : lot;
    }
    return found;
}

const Bidder *numbers_find_bidder(Txn *txn, int64_t paddle)
{
    return holder(txn, &bidders_with_paddle, paddle);
}

static const Counters *get_counters(Txn *txn)
{
    static const Counters none;
    const Counters *counters = txn_get(txn, &counter_table, ID_NONE);
    return counters ? counters : &none;
}

int64_t numbers_highest_lot(Txn *txn)
{
    return get_counters(txn)->last_lot;
}

int64_t numbers_highest_paddle(Txn *txn)
{
    return get_counters(txn)->last_paddle;
}

static Counters *edit_counters(Txn *txn)
{
    return txn_edit(txn, &counter_table, get_counters(txn));
}

/* False when the number is not above all so far, and so must be looked up. */
static bool is_new(Txn *txn, Counters *counters, int64_t *last, int64_t *number)
{
    if (*number == INT_NONE)
        *number = MIN(*last + 1, AUCTION_MAX_NUMBER);
    if (*number <= *last)
        return false;
    *last = *number;
    return txn_put(txn, &counter_table, counters);
}

bool numbers_claim_lot(Txn *txn, int64_t *number)
{
    Counters *counters = edit_counters(txn);
    const Lot *other = is_new(txn, counters, &counters->last_lot, number)
                           ? NULL
                           : holder(txn, &lots_open_by_number, *number);
    return !other || txn_refuse(txn, &reason_exists, "Lot %" PRId64 " is open already: %s.",
                                *number, other->title);
}

bool numbers_claim_paddle(Txn *txn, int64_t *paddle)
{
    Counters *counters = edit_counters(txn);
    const Bidder *other = is_new(txn, counters, &counters->last_paddle, paddle)
                              ? NULL
                              : numbers_find_bidder(txn, *paddle);
    return !other || txn_refuse(txn, &reason_exists, "Paddle %" PRId64 " belongs to %s.", *paddle,
                                other->name);
}
