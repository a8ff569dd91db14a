#include "tickets/hall.h"

#include "base/text.h"
#include "model/page.h"
#include "site/sheet.h"

static const Field hall_fields[] = {ROW_ID,
                                    FIELD(Hall, name, TEXT, .required = true),
                                    FIELD(Hall, seat_count, INT),
                                    FIELD(Hall, standing, INT),
                                    FIELD(Hall, wheelchair, SEATS),
                                    FIELD(Hall, companion, SEATS),
                                    FIELD(Hall, house, SEATS),
                                    FIELD(Hall, replaced_by, ID)};
const Shape hall_shape = SHAPE(Hall, hall_fields);

const Table hall_table = {
    .name = "halls",
    .noun = "hall",
    .shape = &hall_shape,
    .pulled_by = ROLES_USHERS | ROLE_SET(ROLE_KIOSK),
    .changes = TABLE_CHANGES(hall_table, "halls"),
};

const Index halls_current = {.table = &hall_table, .where = "replaced_by IS NULL"};

const Hall *hall_current(Txn *txn, Id id)
{
    const Hall *hall = id_is_none(id) ? NULL : txn_get(txn, &hall_table, id);
    while (hall && !id_is_none(hall->replaced_by))
        hall = txn_get(txn, &hall_table, hall->replaced_by);
    return hall;
}

const Hall *hall_need(Txn *txn, Id id)
{
    return txn_need(txn, &hall_table, id) ? hall_current(txn, id) : NULL;
}

typedef struct {
    Row row;
    const char *packed;
} StoredPlan;

static const Field plan_fields[] = {ROW_ID, FIELD(StoredPlan, packed, TEXT, .required = true)};
static const Shape plan_shape = SHAPE(StoredPlan, plan_fields);

const Table hall_plan_table = {
    .name = "plans",
    .noun = "hall",
    .shape = &plan_shape,
    .pulled_by = ROLES_USHERS | ROLE_SET(ROLE_KIOSK),
    .changes = TABLE_CHANGES(hall_plan_table, "plans"),
};

static void *unpack(Txn *txn, Id hall)
{
    const StoredPlan *row = txn_get(txn, &hall_plan_table, hall);
    return row ? plan_unpack(row->packed, NULL) : NULL;
}

static void free_plan(void *plan)
{
    plan_free(plan);
}

static const ViewType plan_view = {
    .build = unpack, .free = free_plan, .tables = (const Table *const[]){NULL}};

const Plan *hall_plan(Txn *txn, Id hall)
{
    return txn_view(txn, &plan_view, hall);
}

int32_t *hall_match_seats(Txn *txn, Id from, Id to)
{
    const Plan *old = hall_plan(txn, from), *new = hall_plan(txn, to);
    return old && new ? pool_adopt(txn_pool(txn), plan_match(old, new)) : NULL;
}

const char *hall_seat_names(Txn *txn, Id hall, Seats seats)
{
    const Plan *plan = hall_plan(txn, hall);
    if (!plan)
        return "seats";
    int32_t *numbered = POOL_NEW(txn_pool(txn), int32_t, seats.count);
    size_t count = 0;
    for (size_t i = 0; i < seats.count; i++)
        if ((size_t)seats.at[i] < plan->seat_count)
            numbered[count++] = seats.at[i];
    size_t standing = seats.count - count;
    if (standing == 1 && !count)
        return HALL_STANDING;
    const char *names = pool_adopt(txn_pool(txn), plan_describe(plan, numbered, count));
    return standing ? pool_printf(txn_pool(txn), "%s%s%zu standing", count ? names : "",
                                  count ? ", " : "", standing)
                    : names;
}

typedef enum { KIND_PLAIN, KIND_WHEELCHAIR, KIND_COMPANION, KIND_HOUSE } SeatKind;

/* "Wheelchair companion" is a companion's, and "Front of house" nobody's. */
static SeatKind kind_of(const char *category)
{
    static const char *const patterns[] = {
        [KIND_WHEELCHAIR] = "wheelchair|rollstuhl|pyoratuoli|rullstol|fauteuilroulant|^pmr$",
        [KIND_COMPANION] = "companion|^carer|begleit|avustaja|accompagnat",
        [KIND_HOUSE] = "^house(seats?)?$|^dienstplatz"};
    static const SeatKind order[] = {KIND_COMPANION, KIND_WHEELCHAIR, KIND_HOUSE};
    g_autofree char *key = text_key(category);
    for (size_t i = 0; *key && i < G_N_ELEMENTS(order); i++)
        if (g_regex_match_simple(patterns[order[i]], key, 0, 0))
            return order[i];
    return KIND_PLAIN;
}

static Seats seats_of_kind(Txn *txn, const Plan *plan, const SeatKind *kinds, SeatKind kind)
{
    int32_t *seats = POOL_NEW(txn_pool(txn), int32_t, plan->seat_count);
    size_t count = 0;
    for (size_t i = 0; i < plan->seat_count; i++)
        if (kinds[plan->seats[i].category] == kind)
            seats[count++] = (int32_t)i;
    return (Seats){seats, count};
}

static bool is_cinema(const char *name)
{
    g_autofree char *folded = text_fold(name);
    return g_regex_match_simple("\\b(screen|cine|imax|bio\\b)|kino", folded, 0, 0);
}

/* The plan as it is stored, with the right word on its stage. */
static const char *with_front(Txn *txn, Plan *plan, const HallArgs *args)
{
    bool is_screen = g_str_equal(plan->stage_label, PLAN_STAGE) && is_cinema(args->name);
    if (!args->front && !is_screen)
        return args->plan;
    plan->stage_label = args->front ? args->front : "SCREEN";
    return pool_adopt(txn_pool(txn), plan_pack(plan));
}

static const Field made_fields[] = {FIELD(HallMade, warnings, LIST)};
const Shape hall_made_shape = SHAPE(HallMade, made_fields, .base = &hall_shape);

HallMade *hall_add(Txn *txn, const HallArgs *args)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Plan) plan = plan_unpack(args->plan, &error);
    if (!plan) {
        txn_refuse(txn, &reason_invalid, "%s", error->message);
        return NULL;
    }
    SeatKind *kinds = POOL_NEW(txn_pool(txn), SeatKind, plan->category_count);
    for (size_t i = 0; i < plan->category_count; i++)
        kinds[i] = kind_of(plan->categories[i]);
    HallMade *made = TXN_NEW(txn, HallMade);
    *made = (HallMade){{.name = args->name,
                        .seat_count = (int64_t)plan->seat_count,
                        .standing = MAX(args->standing, 0),
                        .wheelchair = seats_of_kind(txn, plan, kinds, KIND_WHEELCHAIR),
                        .companion = seats_of_kind(txn, plan, kinds, KIND_COMPANION),
                        .house = seats_of_kind(txn, plan, kinds, KIND_HOUSE)},
                       args->warnings};
    if (!txn_claim_id(txn, &hall_table, args->id, &made->hall.row.id))
        return NULL;
    StoredPlan *row = TXN_NEW(txn, StoredPlan);
    *row = (StoredPlan){.row.id = made->hall.row.id, .packed = with_front(txn, plan, args)};
    txn_put(txn, &hall_plan_table, row);
    txn_put(txn, &hall_table, txn_edit(txn, &hall_table, &made->hall));

    /* The id may be that of a hall which was taken back after its plan had been read. */
    txn_view_drop(txn, &plan_view, row->row.id);
    return made;
}

static const Field create_fields[] = {
    FIELD(HallArgs, id, ID),
    FIELD(HallArgs, name, TEXT, .required = true, .min = 1, .max = 200),
    HALL_PLAN_FIELDS,
};
static const Shape create_shape = SHAPE(HallArgs, create_fields);

static const void *create(Txn *txn, const void *given)
{
    const HallArgs *args = given;
    return import_finish(txn, args->dry_run, &hall_made_shape, hall_add(txn, args));
}

static const char *describe(Txn *txn, const void *given)
{
    const HallArgs *args = given;
    return pool_printf(txn_pool(txn), "%s hall %s", args->dry_run ? "A dry run of the" : "The new",
                       args->name);
}

const MutationType hall_create = {
    .action = {.name = "hall.create",
               .method = "POST",
               .route = "/halls",
               .roles = ROLES_MANAGERS,
               .args = &create_shape,
               .result = &hall_made_shape,
               .run = create},
    .creates = true,
    .describe = describe,
};

static const void *list(Txn *txn, const void *args)
{
    return page_scan(txn, (Scan){.index = &halls_current}, args);
}

PAGE_SHAPE(page_shape, hall_shape);

const Action halls_query = {.name = "halls",
                            .method = "GET",
                            .route = "/halls",
                            .roles = ROLES_SELLERS,
                            .args = &page_args_shape,
                            .result = &page_shape,
                            .run = list};

typedef struct {
    Hall hall;
    List seats;
} HallSeats;

static const Field seats_fields[] = {FIELD(HallSeats, seats, LIST)};
static const Shape seats_shape = SHAPE(HallSeats, seats_fields, .base = &hall_shape);

static const void *get(Txn *txn, const void *args)
{
    const Hall *hall = txn_need(txn, &hall_table, ((const ById *)args)->id);
    if (!hall)
        return NULL;
    const void **labels = POOL_NEW(txn_pool(txn), const void *, (size_t)hall->seat_count);
    for (int32_t seat = 0; seat < hall->seat_count; seat++)
        labels[seat] = hall_seat_names(txn, hall->row.id, (Seats){&seat, 1});
    HallSeats *result = TXN_NEW(txn, HallSeats);
    *result = (HallSeats){*hall, {labels, (size_t)hall->seat_count}};
    return result;
}

const Action hall_seats_query = {.name = "hall",
                                 .method = "GET",
                                 .route = "/halls/{id}",
                                 .roles = ROLES_SELLERS,
                                 .args = &shape_by_id,
                                 .result = &seats_shape,
                                 .run = get};
