#include "server/crowd/snapshot.h"

#include "model/json.h"
#include "room/room.h"
#include "tickets/supply.h"

#include <inttypes.h>

/* Takes over the text. */
static void replace(Asset **asset, GString *json)
{
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(json);
    if (*asset && g_bytes_equal((*asset)->plain, bytes))
        return;
    g_clear_pointer(asset, asset_unref);
    *asset = asset_new("application/json", g_steal_pointer(&bytes));
}

static GString *write_layout(const Hall *hall, const Plan *plan)
{
    g_autofree char *packed = plan_pack(plan);
    GString *json = g_string_new("{\"name\":");
    json_write_text(json, hall->name);
    g_string_append_printf(
        json,
        ",\"hall\":\"%s\",\"seat_count\":%zu,\"standing\":%" PRId64 ",\"width\":%d,\"height\":%d",
        id_text(hall->row.id).text, plan->seat_count, hall->standing, plan->width, plan->height);
    json_write_seats(g_string_append(json, ",\"wheelchair\":"), hall->wheelchair);
    json_write_seats(g_string_append(json, ",\"companion\":"), hall->companion);
    g_string_append_printf(json, ",\"plan\":%s}\n", packed);
    return json;
}

static bool renew_layout(Txn *txn, const Hall *hall, Snapshot *snapshot)
{
    if (!hall) {
        g_clear_pointer(&snapshot->layout, asset_unref);
        return true;
    }
    if (snapshot->layout && id_equal(snapshot->hall, hall->row.id) &&
        snapshot->hall_version == hall->row.version)
        return true;
    const Plan *plan = hall_plan(txn, hall->row.id);
    if (!plan)
        return txn_refuse(txn, &reason_unavailable, "The hall's plan cannot be read.");
    replace(&snapshot->layout, write_layout(hall, plan));
    snapshot->hall = hall->row.id;
    snapshot->hall_version = hall->row.version;
    return true;
}

static void append_seats(Txn *txn, GString *json, House house)
{
    size_t seated = MIN((size_t)house.hall->seat_count, house.map->seat_count);
    Time now = txn_now(txn);
    size_t size = (seated + 7) / 8;
    g_autofree uint8_t *bits = g_malloc0(size);
    for (size_t seat = 0; seat < seated; seat++)
        bits[seat / 8] |= (uint8_t)((house.map->free_at[seat] <= now) << seat % 8);
    for (size_t i = 0; i < house.hall->house.count; i++) {
        size_t seat = (size_t)house.hall->house.at[i];
        if (seat < seated)
            bits[seat / 8] &= (uint8_t) ~(1U << seat % 8);
    }
    g_autofree char *text = g_base64_encode(bits, size);
    g_string_append_printf(json, ",\"standing\":%" PRId64 ",\"free\":\"%s\"",
                           supply_standing(txn, house).available, text);
}

static GString *write_map(Txn *txn, House house, const Asset *layout)
{
    SeatCounts counts = seatmap_counts(house, txn_now(txn));
    GString *json = g_string_new(NULL);
    g_string_printf(json, "{\"available\":%" PRId64 ",\"held\":%" PRId64, counts.available,
                    counts.held);
    if (!house.hall)
        return g_string_append(json, ",\"standing\":0,\"free\":null,\"layout\":null}\n");
    append_seats(txn, json, house);
    g_string_append_printf(json, ",\"layout\":\"/v1/sites/%s/shows/%s/layout/%s\"}\n",
                           txn_site(txn), id_text(house.show->row.id).text, layout->hash);
    return json;
}

bool snapshot_renew(Txn *txn, Id show, Snapshot *snapshot)
{
    const Show *row = txn_need(txn, &show_table, show);
    House house;
    if (!row || !room_need(txn, row) || !seatmap_need(txn, show, &house) ||
        !renew_layout(txn, house.hall, snapshot))
        return false;
    replace(&snapshot->map, write_map(txn, house, snapshot->layout));
    return true;
}

Snapshot snapshot_copy(const Snapshot *snapshot)
{
    return (Snapshot){.map = snapshot->map ? asset_ref(snapshot->map) : NULL,
                      .layout = snapshot->layout ? asset_ref(snapshot->layout) : NULL,
                      .hall = snapshot->hall,
                      .hall_version = snapshot->hall_version};
}

void snapshot_clear(Snapshot *snapshot)
{
    g_clear_pointer(&snapshot->map, asset_unref);
    g_clear_pointer(&snapshot->layout, asset_unref);
}

size_t snapshot_memory(const Snapshot *snapshot)
{
    return (snapshot->map ? asset_memory(snapshot->map) : 0) +
           (snapshot->layout ? asset_memory(snapshot->layout) : 0);
}
