#include "tickets/hall.h"

#include "model/page.h"

static const Field hall_fields[] = {ROW_ID,
                                    FIELD(Hall, name, TEXT, .required = true),
                                    FIELD(Hall, seat_count, INT),
                                    FIELD(Hall, standing, INT),
                                    FIELD(Hall, wheelchair, SEATS),
                                    FIELD(Hall, companion, SEATS),
                                    FIELD(Hall, house, SEATS)};
static const Shape hall_shape = SHAPE(Hall, hall_fields);

const Table hall_table = {
    .name = "halls",
    .noun = "hall",
    .shape = &hall_shape,
    .pulled_by = ROLES_USHERS,
    .changes = TABLE_CHANGES(hall_table, "halls"),
};

static const Index all_halls = {.table = &hall_table};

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
    .pulled_by = ROLES_USHERS,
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

typedef struct {
    Id id;
    const char *name, *plan;
    int64_t standing;
    List warnings;
} CreateArgs;

static const Field create_fields[] = {
    FIELD(CreateArgs, id, ID),
    FIELD(CreateArgs, name, TEXT, .required = true, .min = 1, .max = 200),
    FIELD(CreateArgs, plan, TEXT, .required = true, .max = INT32_MAX),
    FIELD(CreateArgs, standing, INT, .max = PLAN_MAX_SEATS),
    FIELD(CreateArgs, warnings, LIST, .max = 1000),
};
static const Shape create_shape = SHAPE(CreateArgs, create_fields);

typedef struct {
    Hall hall;
    List warnings;
} Created;

static const Field created_fields[] = {FIELD(Created, warnings, LIST)};
static const Shape created_shape = SHAPE(Created, created_fields, .base = &hall_shape);

static const void *create(Txn *txn, const void *given)
{
    const CreateArgs *args = given;
    g_autoptr(GError) error = NULL;
    g_autoptr(Plan) plan = plan_unpack(args->plan, &error);
    if (!plan)
        return txn_refuse(txn, &reason_invalid, "%s", error->message);
    Created *created = TXN_NEW(txn, Created);
    *created = (Created){{.name = args->name,
                          .seat_count = (int64_t)plan->seat_count,
                          .standing = MAX(args->standing, 0)},
                         args->warnings};
    if (!txn_claim_id(txn, &hall_table, args->id, &created->hall.row.id))
        return NULL;
    StoredPlan *row = TXN_NEW(txn, StoredPlan);
    *row = (StoredPlan){.row.id = created->hall.row.id, .packed = args->plan};
    txn_put(txn, &hall_plan_table, row);
    txn_put(txn, &hall_table, &created->hall);
    return created;
}

const MutationType hall_create = {
    .action = {.name = "hall.create",
               .method = "POST",
               .route = "/halls",
               .roles = ROLES_MANAGERS,
               .args = &create_shape,
               .result = &created_shape,
               .run = create},
    .creates = true,
};

static const void *list(Txn *txn, const void *args)
{
    return page_scan(txn, (Scan){.index = &all_halls}, args);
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
