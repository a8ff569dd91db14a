#include "tickets/plan.h"

#include "model/shape.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_RANGES = 6, MIN_WORD = 3 };

/* Whether a label such as "Table 3" says by itself what it is. */
static bool names_itself(const char *label)
{
    int letters = 0;
    for (; g_unichar_isalpha(g_utf8_get_char(label)); label = g_utf8_next_char(label))
        letters++;
    return letters >= MIN_WORD && *label == ' ';
}

static void append_label(GString *text, const char *kind, const char *label)
{
    if (!names_itself(label))
        g_string_append(text, kind);
    g_string_append(text, label);
}

static const PlanRow *row_of(const Plan *plan, int32_t seat)
{
    return &plan->rows[plan->seats[seat].row];
}

static bool same_row(const PlanRow *a, const PlanRow *b)
{
    return a->section == b->section && g_str_equal(a->label, b->label);
}

/* Whether `b` is numbered one above or below `a`, so that "7-9" leaves no doubt about 8. */
static bool counts_on(const char *a, const char *b)
{
    size_t prefix = strlen(a);
    while (prefix > 0 && g_ascii_isdigit(a[prefix - 1]))
        prefix--;
    guint64 from, to;
    return strncmp(a, b, prefix) == 0 &&
           g_ascii_string_to_unsigned(a + prefix, 10, 0, G_MAXINT64, &from, NULL) &&
           g_ascii_string_to_unsigned(b + prefix, 10, 0, G_MAXINT64, &to, NULL) &&
           (to == from + 1 || from == to + 1);
}

static size_t range_length(const Plan *plan, const int32_t *seats, size_t count)
{
    size_t length = 1;
    for (; length < count; length++) {
        const PlanSeat *last = &plan->seats[seats[length - 1]], *next = &plan->seats[seats[length]];
        if (next != last + 1 || next->row != last->row || !counts_on(last->number, next->number))
            break;
    }
    return length;
}

static void append_row(GString *text, const Plan *plan, const PlanRow *row, const PlanRow *before)
{
    const char *section = plan->sections[row->section].name;
    if (*section && (!before || before->section != row->section))
        g_string_append_c(g_string_append(text, section), ' ');
    if (*row->label) {
        append_label(text, "row ", row->label);
        g_string_append_c(text, ' ');
    }
}

static void append_range_end(GString *text, const char *last)
{
    bool plain = !last[strspn(last, "0123456789")];
    g_string_append(g_string_append(text, plain ? "-" : " to "), last);
}

/* A copy in the plan's order. */
static int32_t *in_order(const int32_t *seats, size_t count)
{
    int32_t *copy = g_memdup2(seats, count * sizeof *seats);
    size_t sorted = 1;
    while (sorted < count && copy[sorted - 1] <= copy[sorted])
        sorted++;
    if (sorted < count)
        qsort(copy, count, sizeof *copy, shape_compare_seats);
    return copy;
}

char *plan_describe(const Plan *plan, const int32_t *seats, size_t count)
{
    g_autofree int32_t *list = in_order(seats, count);
    g_assert(count == 0 || (list[0] >= 0 && (size_t)list[count - 1] < plan->seat_count));
    GString *text = g_string_new(NULL);
    const PlanRow *before = NULL;
    size_t done = 0;
    for (int ranges = 0; done < count && ranges < MAX_RANGES; ranges++) {
        const PlanRow *row = row_of(plan, list[done]);
        const char *kind = "";
        if (before)
            g_string_append(text, ", ");
        if (!before || !same_row(before, row)) {
            append_row(text, plan, row, before);
            bool several = done + 1 < count && same_row(row, row_of(plan, list[done + 1]));
            kind = several ? "seats " : "seat ";
        }
        append_label(text, kind, plan->seats[list[done]].number);
        size_t length = range_length(plan, list + done, count - done);
        done += length;
        if (length > 1)
            append_range_end(text, plan->seats[list[done - 1]].number);
        before = row;
    }
    if (done < count)
        g_string_append_printf(text, " and %zu more", count - done);
    return g_string_free(text, FALSE);
}

static char *label_key(const Plan *plan, int32_t seat)
{
    const PlanRow *row = row_of(plan, seat);
    g_autofree char *label = g_strjoin("\n", plan->sections[row->section].name, row->label,
                                       plan->seats[seat].number, NULL);
    return g_utf8_casefold(label, -1);
}

int32_t *plan_match(const Plan *from, const Plan *to)
{
    /* Each label leads to its first free seat, plus one, and each seat to the next with its label.
     */
    g_autoptr(GHashTable) first = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree int32_t *next = g_new(int32_t, to->seat_count);
    for (int32_t seat = (int32_t)to->seat_count - 1; seat >= 0; seat--) {
        char *key = label_key(to, seat);
        next[seat] = GPOINTER_TO_INT(g_hash_table_lookup(first, key));
        g_hash_table_insert(first, key, GINT_TO_POINTER(seat + 1));
    }
    int32_t *match = g_new(int32_t, from->seat_count);
    for (int32_t seat = 0; (size_t)seat < from->seat_count; seat++) {
        char *key = label_key(from, seat);
        match[seat] = GPOINTER_TO_INT(g_hash_table_lookup(first, key)) - 1;
        g_hash_table_insert(first, key, GINT_TO_POINTER(match[seat] < 0 ? 0 : next[match[seat]]));
    }
    return match;
}
