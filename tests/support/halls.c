#include "tests/support/halls.h"

#include <string.h>

enum { PITCH = 25, BLOCKS_ABREAST = 16, AISLE = 4 };

char *halls_csv(int sections, int rows, int seats_per_row)
{
    GString *text = g_string_new("section,row,start,end\n");
    for (int section = 1; section <= sections; section++)
        for (int row = 1; row <= rows; row++)
            g_string_append_printf(text, "Block %d,%d,1,%d\n", section, row, seats_per_row);
    return g_string_free(text, FALSE);
}

static void append_row(GString *text, int row, int seats)
{
    g_string_append_printf(text,
                           "%s{\"row_number\":\"%d\",\"position\":{\"x\":0,\"y\":%d},\"seats\":[",
                           row ? "," : "", row + 1, row * PITCH);
    for (int seat = 0; seat < seats; seat++)
        g_string_append_printf(text, "%s{\"seat_number\":\"%d\",\"position\":{\"x\":%d,\"y\":0}}",
                               seat ? "," : "", seat + 1, seat * PITCH);
    g_string_append(text, "]}");
}

char *halls_pretix(int sections, int rows, int seats_per_row)
{
    GString *text = g_string_new("{\"zones\":[");
    for (int i = 0; i < sections; i++) {
        g_string_append_printf(
            text, "%s{\"name\":\"Block %d\",\"position\":{\"x\":%d,\"y\":%d},\"rows\":[",
            i ? "," : "", i + 1, i % BLOCKS_ABREAST * (seats_per_row + AISLE) * PITCH,
            i / BLOCKS_ABREAST * (rows + AISLE) * PITCH);
        for (int row = 0; row < rows; row++)
            append_row(text, row, seats_per_row);
        g_string_append(text, "]}");
    }
    return g_string_free(g_string_append(text, "]}"), FALSE);
}

Plan *halls_read(PlanFileFormat format, const char *text)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autofree char *packed = plan_file_read(format, text, strlen(text), warnings, &error);
    g_assert_no_error(error);
    Plan *plan = plan_unpack(packed, &error);
    g_assert_no_error(error);
    return plan;
}

Plan *halls_plan(int sections, int rows, int seats_per_row)
{
    g_autofree char *csv = halls_csv(sections, rows, seats_per_row);
    return halls_read(PLAN_FILE_CSV, csv);
}
