#include "tests/support/rig_prices.h"

#include "tickets/hall.h"

#include <string.h>

const char *rig_mixed_hall(int standing)
{
    g_autoptr(GString) csv = g_string_new("row,start,end,category\n");
    for (int row = 1; row <= 10; row++)
        g_string_append_printf(csv, "%d,1,10,%s\n", row, row <= 2 ? "A+" : "A");
    return rig_hall("Mixed", standing, csv->str);
}

static const void *mark(Txn *txn, const void *args)
{
    const Hall *marks = args;
    Hall *hall = txn_edit(txn, &hall_table, txn_get(txn, &hall_table, marks->row.id));
    hall->wheelchair = marks->wheelchair;
    hall->companion = marks->companion;
    hall->house = marks->house;
    return txn_put(txn, &hall_table, hall);
}

void rig_mark_seats(const char *hall, const char *marks)
{
    static const Field fields[] = {ROW_ID, FIELD(Hall, wheelchair, SEATS, .max = RIG_SEATS),
                                   FIELD(Hall, companion, SEATS, .max = RIG_SEATS),
                                   FIELD(Hall, house, SEATS, .max = RIG_SEATS)};
    static const Shape shape = SHAPE(Hall, fields);
    static const MutationType type = {.action = {.name = "rig.mark",
                                                 .roles = ROLES_OWNER,
                                                 .args = &shape,
                                                 .result = &shape_empty,
                                                 .run = mark}};
    rig_accepted(rig_call(&type, "{'id':'%s',%s}", hall, marks));
}
