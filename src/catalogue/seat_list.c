#include "catalogue/seat_list.h"

#include "base/text.h"

#include <string.h>

static bool choose_category(const Plan *plan, const char *name, bool *chosen)
{
    bool found = false;
    for (size_t category = 0; category < plan->category_count; category++) {
        if (!*plan->categories[category] || !text_same(plan->categories[category], name))
            continue;
        found = true;
        for (size_t i = 0; i < plan->seat_count; i++)
            chosen[i] |= (size_t)plan->seats[i].category == category;
    }
    return found;
}

static bool find_one(Txn *txn, const Plan *plan, const char *label, int32_t *seat)
{
    gint64 index = -1;
    if (*label == '#')
        g_ascii_string_to_signed(label + 1, 10, 0, (gint64)plan->seat_count - 1, &index, NULL);
    *seat = *label == '#' ? (int32_t)index : plan_find(plan, label, -1);
    if (*seat < 0)
        return txn_refuse(txn, &reason_invalid, "\"%s\" is no seat or category of the hall.",
                          label);
    int32_t other = *label == '#' ? *seat : plan_find(plan, label, *seat);
    if (other == *seat)
        return true;
    g_autofree char *one = plan_describe(plan, seat, 1), *two = plan_describe(plan, &other, 1);
    return txn_refuse(txn, &reason_invalid, "\"%s\" could be %s or %s.", label, one, two);
}

/* The seat in the row of `first` that a number or a label means, or -1. */
static int32_t find_in_row(const Plan *plan, int32_t first, const char *end)
{
    const PlanRow *row = &plan->rows[plan->seats[first].row];
    for (int32_t seat = row->first; seat < row->first + row->count; seat++) {
        g_autofree char *label = g_strconcat(row->label, plan->seats[seat].number, NULL);
        if (text_same(end, plan->seats[seat].number) || text_same(end, label))
            return seat;
    }
    return -1;
}

static bool choose(Txn *txn, const Plan *plan, const char *item, bool *chosen)
{
    if (choose_category(plan, item, chosen))
        return true;
    const char *dash = strrchr(item, '-');
    g_autofree char *start = dash ? g_strchomp(g_strndup(item, (size_t)(dash - item))) : NULL;
    int32_t first = start && *start ? plan_find(plan, start, -1) : -1;
    bool is_range = first >= 0 && find_in_row(plan, first, dash + 1) >= 0;
    if (!find_one(txn, plan, is_range ? start : item, &first))
        return false;
    int32_t last = is_range ? find_in_row(plan, first, dash + 1) : first;
    for (int32_t seat = MIN(first, last); seat <= MAX(first, last); seat++)
        chosen[seat] = true;
    return true;
}

Seats seat_list_of(Txn *txn, const bool *chosen, size_t count)
{
    int32_t *seats = POOL_NEW(txn_pool(txn), int32_t, count);
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (chosen[i])
            seats[found++] = (int32_t)i;
    return (Seats){seats, found};
}

bool seat_list_read(Txn *txn, const Plan *plan, const char *text, Seats *seats)
{
    bool *chosen = POOL_NEW(txn_pool(txn), bool, plan->seat_count);
    g_auto(GStrv) items = g_strsplit_set(text_same(text, "none") ? "" : text, ",;", -1);
    for (char **item = items; *item; item++)
        if (*g_strstrip(*item) && !choose(txn, plan, *item, chosen))
            return false;
    *seats = seat_list_of(txn, chosen, plan->seat_count);
    return true;
}
