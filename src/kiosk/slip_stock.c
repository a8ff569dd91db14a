#include "kiosk/slip_stock.h"

#include "tickets/allotment.h"

Id slip_id(const KioskSlip *slip)
{
    return id_derive(slip->kiosk, slip->show, (uint32_t)slip->serial);
}

int64_t slip_source(Id allotment)
{
    return allotment.bytes[13] << 16 | allotment.bytes[14] << 8 | allotment.bytes[15];
}

/* The slip names it, since the kiosk may since have returned what it did not draw on. */
static const Claim *source_of(const SeatMap *map, const KioskSlip *slip)
{
    for (GList *at = map->allotments.head; at && !map->seat_count; at = at->next) {
        const Claim *claim = at->data;
        if (id_equal(claim->terminal, slip->kiosk) && slip_source(claim->id) == slip->source &&
            claim->count >= slip->quantity)
            return claim;
    }
    return NULL;
}

bool slip_is_stocked(const SeatMap *map, const KioskSlip *slip)
{
    for (size_t i = 0; i < slip->seats.count; i++) {
        size_t seat = (size_t)slip->seats.at[i];
        const Claim *claim = seat < map->seat_count ? map->layers[seat].allotment : NULL;
        if (!claim || !id_equal(claim->terminal, slip->kiosk))
            return false;
    }
    return slip->seats.count || source_of(map, slip);
}

static void take_from(Txn *txn, const Claim *claim, const KioskSlip *slip)
{
    const Allotment *old = claim ? txn_get(txn, &allotment_table, claim->id) : NULL;
    if (!old)
        return;
    Allotment *left = txn_edit(txn, &allotment_table, old);
    left->seats = allotment_seats_without(txn, old->seats, slip->seats);
    left->quantity = old->seats.count ? (int64_t)left->seats.count : old->quantity - slip->quantity;
    left->state = left->quantity ? ALLOTMENT_OPEN : ALLOTMENT_SPENT;
    txn_put(txn, &allotment_table, left);
}

const Allotment *slip_hand_over(Txn *txn, const SeatMap *map, const KioskSlip *slip)
{
    const Allotment *known = txn_get(txn, &allotment_table, slip_id(slip));
    if (known)
        return known;
    bool is_stocked = slip_is_stocked(map, slip);
    for (size_t i = 0; is_stocked && i < slip->seats.count; i++)
        take_from(txn, map->layers[slip->seats.at[i]].allotment, slip);
    if (is_stocked && !slip->seats.count)
        take_from(txn, source_of(map, slip), slip);

    /* A seat that was never the kiosk's may not be in the hall. */
    Seats seats = is_stocked ? slip->seats : (Seats){0};
    Allotment *allotment = TXN_NEW(txn, Allotment);
    *allotment = (Allotment){
        .row.id = slip_id(slip),
        .show = slip->show,
        .terminal = slip->till,
        .state = is_stocked ? ALLOTMENT_OPEN : ALLOTMENT_REVOKED,
        .seats = {pool_copy(txn_pool(txn), seats.at, seats.count * sizeof *seats.at), seats.count},
        .quantity = seats.count ? (int64_t)seats.count : slip->quantity,
        .slip_until = CLAMP(slip->pay_by, txn_made_at(txn), txn_made_at(txn) + SLIP_KEPT_FOR)};
    return txn_put(txn, &allotment_table, allotment);
}

const void *slip_refuse_on_server(Txn *txn, const void *args G_GNUC_UNUSED)
{
    return txn_refuse(txn, &reason_forbidden, "Only a terminal itself can decide this.");
}

void slip_chores(Txn *txn)
{
    bool sells = role_in(txn_actor(txn)->role, ROLES_SELLERS);
    List open = sells ? allotment_list_open(txn, txn_actor(txn)->id) : (List){0};
    for (size_t i = 0; i < open.count; i++) {
        const Allotment *slip = open.items[i];
        if (slip->slip_until && (slip->recalled || slip->slip_until <= txn_now(txn)))
            txn_then(txn, &allotment_return, &(ReturnArgs){.id = slip->row.id});
    }
}
