#include "tickets/supply.h"

static bool has_special_seats(House house)
{
    const Hall *hall = house.hall;
    return hall && hall->wheelchair.count + hall->companion.count + hall->house.count > 0;
}

static size_t first_standing(House house)
{
    return house.hall ? MIN((size_t)house.hall->seat_count, house.map->seat_count)
                      : house.map->seat_count;
}

bool supply_is_mixed(House house)
{
    return has_special_seats(house) || first_standing(house) < house.map->seat_count;
}

static void count_place(Txn *txn, House house, size_t place, int sign, Supply *supply)
{
    SeatState state = seatmap_state(house.map, (int32_t)place, txn_now(txn), txn_actor(txn)->id);
    supply->capacity += sign;
    supply->available += state == SEAT_FREE ? sign : 0;
    supply->allotted += state == SEAT_ALLOTTED || state == SEAT_OURS ? sign : 0;
    supply->own += state == SEAT_OURS ? sign : 0;
}

Supply supply_standing(Txn *txn, House house)
{
    Supply supply = {0};
    for (size_t place = first_standing(house); place < house.map->seat_count; place++)
        count_place(txn, house, place, +1, &supply);
    return supply;
}

Supply supply_ordinary(Txn *txn, House house)
{
    SeatCounts counts = seatmap_counts(house, txn_now(txn));
    Supply supply = {house.show->capacity, counts.available + counts.blocked, counts.allotted,
                     seatmap_stock(house.map, txn_actor(txn)->id)};
    for (size_t place = first_standing(house); place < house.map->seat_count; place++)
        count_place(txn, house, place, -1, &supply);
    if (!has_special_seats(house))
        return supply;
    /* A seat may be of two kinds. */
    g_autofree bool *counted = g_new0(bool, first_standing(house));
    const Seats kinds[] = {house.hall->wheelchair, house.hall->companion, house.hall->house};
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        for (size_t i = 0; i < kinds[kind].count; i++) {
            size_t seat = (size_t)kinds[kind].at[i];
            if (seat >= first_standing(house) || counted[seat])
                continue;
            counted[seat] = true;
            count_place(txn, house, seat, -1, &supply);
        }
    return supply;
}

const Time *supply_without_special(Txn *txn, House house, const Time *free_at)
{
    if (!has_special_seats(house))
        return free_at;
    Time *ordinary = pool_copy(txn_pool(txn), free_at, house.map->seat_count * sizeof *free_at);
    const Seats kinds[] = {house.hall->wheelchair, house.hall->companion, house.hall->house};
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        for (size_t i = 0; i < kinds[kind].count; i++)
            if ((size_t)kinds[kind].at[i] < house.map->seat_count)
                ordinary[kinds[kind].at[i]] = TIME_MAX;
    return ordinary;
}

bool supply_seats_meet(Seats some, Seats others)
{
    for (size_t i = 0; i < some.count; i++)
        for (size_t at = 0; at < others.count; at++)
            if (some.at[i] == others.at[at])
                return true;
    return false;
}

bool supply_has_special(const Hall *hall, Seats seats)
{
    return supply_seats_meet(hall->wheelchair, seats) ||
           supply_seats_meet(hall->companion, seats) || supply_seats_meet(hall->house, seats);
}
