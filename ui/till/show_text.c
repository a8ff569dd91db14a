#include "ui/till/show_text.h"

#include "tickets/hall.h"
#include "tickets/show.h"
#include "ui/hall/hall_view.h"

#include <inttypes.h>

void show_paint_special(House house, uint8_t *paint)
{
    if (!house.hall)
        return;
    const Seats kinds[] = {house.hall->house, house.hall->wheelchair, house.hall->companion};
    static const uint8_t paints[] = {HALL_HOUSE, HALL_WHEELCHAIR, HALL_COMPANION};
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        for (size_t i = 0; i < kinds[kind].count; i++) {
            size_t seat = (size_t)kinds[kind].at[i];
            if (seat < house.map->seat_count && paint[seat] == SEAT_FREE)
                paint[seat] = paints[kind];
        }
}

uint8_t *show_paint(Txn *txn, const SeatMap *map)
{
    uint8_t *paint = g_malloc(map->seat_count + 1);
    Time now = txn_now(txn);
    Id terminal = txn_actor(txn)->id;
    for (size_t i = 0; i < map->seat_count; i++)
        paint[i] = (uint8_t)seatmap_state(map, (int32_t)i, now, terminal);
    return paint;
}

const char *show_counts_text(Txn *txn, House house)
{
    SeatCounts counts = seatmap_counts(house, txn_now(txn));
    int64_t ours = seatmap_stock(house.map, txn_actor(txn)->id);
    GString *text = g_string_new(NULL);
    g_string_printf(
        text, "%" PRId64 " free, %" PRId64 " held, %" PRId64 " sold, %" PRId64 " on this till",
        counts.available, counts.held, house.show->sold, ours);
    if (counts.allotted > ours)
        g_string_append_printf(text, ", %" PRId64 " on others", counts.allotted - ours);
    if (counts.blocked)
        g_string_append_printf(text, ", %" PRId64 " house", counts.blocked);
    return pool_adopt(txn_pool(txn), g_string_free(text, FALSE));
}

const char *show_text(Txn *txn, Id show, int width, bool ascii)
{
    House house;
    if (!seatmap_open(txn, show, &house))
        return NULL;
    const Plan *plan = hall_plan(txn, house.show->hall);
    g_autofree uint8_t *paint = show_paint(txn, house.map);
    show_paint_special(house, paint);
    g_autofree char *map =
        plan ? hall_view_text(plan, paint, width, ascii) : g_strdup("General admission");
    return pool_printf(txn_pool(txn), "%s\n%s\n\n%s", show_name(txn, show),
                       show_counts_text(txn, house), g_strchomp(map));
}
