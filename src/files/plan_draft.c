#include "files/plan_draft.h"

#include "base/error.h"
#include "base/text.h"
#include "files/table.h"

#include <string.h>

enum { MAX_WARNINGS = 20 };

PlanDraft *plan_draft_new(GPtrArray *warnings)
{
    PlanDraft *draft = g_new0(PlanDraft, 1);
    draft->plan.texts = g_string_chunk_new(16384);
    draft->seats = g_array_new(FALSE, FALSE, sizeof(PlanSeat));
    draft->rows = g_array_new(FALSE, FALSE, sizeof(PlanRow));
    draft->sections = g_array_new(FALSE, FALSE, sizeof(PlanSection));
    draft->categories = g_array_new(FALSE, FALSE, sizeof(const char *));
    draft->section_index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    draft->category_index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    draft->labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    draft->warnings = warnings;
    return draft;
}

void plan_draft_free(PlanDraft *draft)
{
    g_string_chunk_free(draft->plan.texts);
    g_array_unref(draft->seats);
    g_array_unref(draft->rows);
    g_array_unref(draft->sections);
    g_array_unref(draft->categories);
    g_hash_table_unref(draft->section_index);
    g_hash_table_unref(draft->category_index);
    g_hash_table_unref(draft->labels);
    g_free(draft);
}

void plan_draft_warn(PlanDraft *draft, const char *format, ...)
{
    if (++draft->warning_count > MAX_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(draft->warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void plan_draft_end_warnings(PlanDraft *draft)
{
    if (draft->warning_count > MAX_WARNINGS)
        g_ptr_array_add(draft->warnings,
                        g_strdup_printf("and %zu more", draft->warning_count - MAX_WARNINGS));
}

bool plan_draft_label(PlanDraft *draft, const char *text, const char *what, const char **label,
                      GError **error)
{
    g_autofree char *tidy = table_tidy(text);
    g_autofree char *printable = text_printable(tidy);
    if (strlen(printable) > PLAN_MAX_LABEL)
        return error_set(error, ERROR_TOO_LARGE, "the %s is longer than %d bytes", what,
                         PLAN_MAX_LABEL);
    *label = g_string_chunk_insert_const(draft->plan.texts, printable);
    return true;
}

/* The number of a name, whatever its case. A new one gets the next. */
static guint number_of(GHashTable *index, const char *name)
{
    g_autofree char *key = g_utf8_casefold(name, -1);
    gpointer number;
    if (!g_hash_table_lookup_extended(index, key, NULL, &number)) {
        number = GUINT_TO_POINTER(g_hash_table_size(index));
        g_hash_table_insert(index, g_steal_pointer(&key), number);
    }
    return GPOINTER_TO_UINT(number);
}

static bool too_many(GError **error, int limit, const char *what)
{
    return error_set(error, ERROR_TOO_LARGE, "a hall can have at most %d %s", limit, what);
}

bool plan_draft_has_room(const PlanDraft *draft, size_t seats, GError **error)
{
    return seats <= PLAN_MAX_SEATS - draft->seats->len || too_many(error, PLAN_MAX_SEATS, "seats");
}

bool plan_draft_row(PlanDraft *draft, const char *section, const char *label, GError **error)
{
    draft->row = (PlanRow){.first = (int32_t)draft->seats->len};
    return plan_draft_label(draft, section, "section's name", &draft->section_name, error) &&
           plan_draft_label(draft, label, "row's label", &draft->row.label, error);
}

static bool open_row(PlanDraft *draft, GError **error)
{
    guint index = number_of(draft->section_index, draft->section_name);
    if (index >= PLAN_MAX_SECTIONS)
        return too_many(error, PLAN_MAX_SECTIONS, "sections");
    PlanSection section = {.name = draft->section_name};
    if (index == draft->sections->len)
        g_array_append_val(draft->sections, section);
    draft->row.section = (int32_t)index;
    g_array_append_val(draft->rows, draft->row);
    return true;
}

static bool find_category(PlanDraft *draft, const char *text, int16_t *category, GError **error)
{
    const char *name = "";
    if (!plan_draft_label(draft, text, "category", &name, error))
        return false;
    guint index = number_of(draft->category_index, name);
    if (index >= PLAN_MAX_CATEGORIES)
        return too_many(error, PLAN_MAX_CATEGORIES, "categories");
    if (index == draft->categories->len)
        g_array_append_val(draft->categories, name);
    *category = (int16_t)index;
    return true;
}

static void refresh_view(PlanDraft *draft)
{
    Plan *plan = &draft->plan;
    plan->seats = (PlanSeat *)draft->seats->data;
    plan->seat_count = draft->seats->len;
    plan->rows = (PlanRow *)draft->rows->data;
    plan->row_count = draft->rows->len;
    plan->sections = (PlanSection *)draft->sections->data;
    plan->section_count = draft->sections->len;
    plan->categories = (const char **)draft->categories->data;
    plan->category_count = draft->categories->len;
}

static void warn_of_twin(PlanDraft *draft, int32_t seat, const char *where)
{
    char *label = plan_describe(&draft->plan, &seat, 1);
    if (!g_hash_table_add(draft->labels, label))
        plan_draft_warn(draft, "%s: an earlier seat is also %s", where, label);
}

bool plan_draft_seat(PlanDraft *draft, const char *number, const char *category, const char *where,
                     GError **error)
{
    int32_t index = (int32_t)draft->seats->len;
    bool opens_row = index == draft->row.first;
    PlanSeat seat = {0};
    if (!plan_draft_has_room(draft, 1, error) ||
        !plan_draft_label(draft, number, "seat's number", &seat.number, error) ||
        !find_category(draft, category, &seat.category, error) ||
        (opens_row && !open_row(draft, error)))
        return false;
    seat.row = (int32_t)draft->rows->len - 1;
    g_array_append_val(draft->seats, seat);
    refresh_view(draft);
    draft->plan.rows[seat.row].count++;
    if (!opens_row)
        draft->plan.seats[index - 1].joined = true;
    warn_of_twin(draft, index, where);
    return true;
}
