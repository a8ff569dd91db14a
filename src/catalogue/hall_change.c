/* Changing a hall, and giving it a new plan. */
#include "base/text.h"
#include "catalogue/catalogue.h"
#include "catalogue/reseat.h"
#include "catalogue/seat_list.h"
#include "site/sheet.h"

typedef struct {
    Id id;
    const char *name;
    int64_t standing;
    Seats wheelchair, companion, house;
    const char *wheelchair_seats, *companion_seats, *house_seats;
} ChangeArgs;

#define MARK_FIELDS(kind)                                                                          \
    FIELD(ChangeArgs, kind, SEATS, .max = PLAN_MAX_SEATS),                                         \
        FIELD(ChangeArgs, kind##_seats, TEXT, .max = 2000)

static const Field change_fields[] = {
    FIELD(ChangeArgs, id, ID, .required = true, .names_row_of = &hall_table),
    FIELD(ChangeArgs, name, TEXT, .min = 1, .max = 200),
    FIELD(ChangeArgs, standing, INT, .max = PLAN_MAX_SEATS),
    MARK_FIELDS(wheelchair),
    MARK_FIELDS(companion),
    MARK_FIELDS(house),
};
static const Shape change_shape = SHAPE(ChangeArgs, change_fields);

/* In order, and each once. All must be seats of the hall. */
static Seats joined(Txn *txn, const Hall *hall, Seats some, Seats others)
{
    bool *chosen = POOL_NEW(txn_pool(txn), bool, (size_t)hall->seat_count);
    for (size_t i = 0; i < some.count; i++)
        chosen[some.at[i]] = true;
    for (size_t i = 0; i < others.count; i++)
        chosen[others.at[i]] = true;
    return seat_list_of(txn, chosen, (size_t)hall->seat_count);
}

static bool mark(Txn *txn, const Hall *hall, Seats indexes, const char *text, Seats *marked)
{
    if (!indexes.count && !text)
        return true;
    for (size_t i = 0; i < indexes.count; i++)
        if (indexes.at[i] >= hall->seat_count)
            return txn_refuse(txn, &reason_invalid, "%s has no seat %d.", hall->name,
                              indexes.at[i]);
    const Plan *plan = hall_plan(txn, hall->row.id);
    Seats named = {0};
    if (!plan)
        return txn_refuse(txn, &reason_not_found, "%s has no plan.", hall->name);
    if (text && !seat_list_read(txn, plan, text, &named))
        return false;
    *marked = joined(txn, hall, indexes, named);
    return true;
}

static const void *change(Txn *txn, const void *given)
{
    const ChangeArgs *args = given;
    const Hall *old = hall_need(txn, args->id);
    if (!old)
        return NULL;
    if (!id_equal(old->row.id, args->id) &&
        (args->wheelchair.count || args->companion.count || args->house.count))
        return txn_refuse(txn, &reason_invalid, "%s has a new plan, %s, with other indexes.",
                          old->name, id_text(old->row.id).text);
    Hall *hall = txn_edit(txn, &hall_table, old);
    hall->name = args->name ? args->name : old->name;
    hall->standing = args->standing == INT_NONE ? old->standing : args->standing;
    List shows = hall->standing == old->standing ? (List){0} : reseat_upcoming(txn, old);
    if (!mark(txn, hall, args->wheelchair, args->wheelchair_seats, &hall->wheelchair) ||
        !mark(txn, hall, args->companion, args->companion_seats, &hall->companion) ||
        !mark(txn, hall, args->house, args->house_seats, &hall->house) ||
        !reseat_check(txn, shows, hall, false))
        return NULL;
    reseat_shows(txn, shows, hall);
    return txn_put(txn, &hall_table, hall);
}

const MutationType hall_change = {
    .action = {.name = "hall.change",
               .method = "PATCH",
               .route = "/halls/{id}",
               .roles = ROLES_MANAGERS,
               .args = &change_shape,
               .result = &hall_shape,
               .run = change},
};

static Seats carried(Txn *txn, const Hall *hall, const int32_t *match, Seats old, Seats own)
{
    int32_t *kept = POOL_NEW(txn_pool(txn), int32_t, old.count);
    size_t count = 0;
    for (size_t i = 0; i < old.count; i++)
        if (match[old.at[i]] >= 0)
            kept[count++] = match[old.at[i]];
    return joined(txn, hall, (Seats){kept, count}, own);
}

static List with_summary(Txn *txn, List warnings, const Hall *old, const int32_t *match, List shows)
{
    GPtrArray *all = g_ptr_array_new();
    for (size_t i = 0; i < warnings.count; i++)
        g_ptr_array_add(all, (void *)warnings.items[i]);
    bool *is_gone = POOL_NEW(txn_pool(txn), bool, (size_t)old->seat_count);
    for (int64_t seat = 0; seat < old->seat_count; seat++)
        is_gone[seat] = match[seat] < 0;
    Seats gone = seat_list_of(txn, is_gone, (size_t)old->seat_count);
    if (gone.count)
        g_ptr_array_add(all, pool_printf(txn_pool(txn), "The new plan leaves out %s.",
                                         hall_seat_names(txn, old->row.id, gone)));
    if (shows.count)
        g_ptr_array_add(all, pool_printf(txn_pool(txn), "It applies to %zu upcoming show%s.",
                                         shows.count, text_plural((gint64)shows.count)));
    return shape_list(all, txn_pool(txn));
}

static const Field replan_fields[] = {
    FIELD(HallArgs, id, ID, .required = true, .names_row_of = &hall_table), HALL_PLAN_FIELDS};
static const Shape replan_shape = SHAPE(HallArgs, replan_fields);

/* A new plan that does not say what the seats face keeps the old one's word. */
static const char *kept_front(Txn *txn, const Hall *old, const char *packed)
{
    const Plan *former = hall_plan(txn, old->row.id);
    g_autoptr(Plan) plan = former ? plan_unpack(packed, NULL) : NULL;
    return plan && g_str_equal(plan->stage_label, PLAN_STAGE)
               ? pool_text(txn_pool(txn), former->stage_label)
               : NULL;
}

static const void *replan(Txn *txn, const void *given)
{
    HallArgs args = *(const HallArgs *)given;
    const Hall *old = hall_need(txn, args.id);
    if (!old)
        return NULL;
    args.id = ID_NONE;
    args.name = old->name;
    args.standing = args.standing == INT_NONE ? old->standing : args.standing;
    args.front = args.front ? args.front : kept_front(txn, old, args.plan);
    HallMade *made = hall_add(txn, &args);
    const int32_t *match = made ? hall_match_seats(txn, old->row.id, made->hall.row.id) : NULL;
    if (!match)
        return NULL;
    Hall *hall = &made->hall;
    hall->wheelchair = carried(txn, hall, match, old->wheelchair, hall->wheelchair);
    hall->companion = carried(txn, hall, match, old->companion, hall->companion);
    hall->house = carried(txn, hall, match, old->house, hall->house);
    List shows = reseat_upcoming(txn, old);
    made->warnings = with_summary(txn, made->warnings, old, match, shows);
    if (!reseat_check(txn, shows, hall, args.dry_run))
        return NULL;
    if (!args.dry_run) {
        Hall *replaced = txn_edit(txn, &hall_table, old);
        replaced->replaced_by = hall->row.id;
        txn_put(txn, &hall_table, replaced);
        reseat_shows(txn, shows, txn_put(txn, &hall_table, hall));
    }
    return import_finish(txn, args.dry_run, &hall_made_shape, made);
}

static const char *describe_replan(Txn *txn, const void *given)
{
    const HallArgs *args = given;
    const Hall *hall = txn_get(txn, &hall_table, args->id);
    return pool_printf(txn_pool(txn), "A %s plan for %s", args->dry_run ? "dry run of a" : "new",
                       hall ? hall->name : "an unknown hall");
}

const MutationType hall_replan = {
    .action = {.name = "hall.replan",
               .method = "POST",
               .route = "/halls/{id}/plans",
               .roles = ROLES_MANAGERS,
               .args = &replan_shape,
               .result = &hall_made_shape,
               .run = replan},
    .creates = true,
    .describe = describe_replan,
};
