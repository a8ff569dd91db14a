#include "room/room.h"

#include "site/site.h"

const Reason reason_not_on_sale = {409, "not_on_sale", "The show is not on public sale"};

static const Room usual = {.admit_per_second = 200, .ticket_limit = 6, .pass_seconds = 600};

#define SETTINGS                                                                                   \
    ROW_ID, FIELD(Room, opens_at, TIME), FIELD(Room, admit_per_second, INT, .max = ROOM_MAX_RATE), \
        FIELD(Room, ticket_limit, INT, .min = 1, .max = ROOM_MAX_TICKETS),                         \
        FIELD(Room, pass_seconds, INT, .min = ROOM_MIN_PASS_SECONDS, .max = ROOM_MAX_PASS_SECONDS)

static const Field room_fields[] = {SETTINGS, FIELD(Room, paused, BOOL), FIELD(Room, closed, BOOL)};
const Shape room_shape = SHAPE(Room, room_fields);

static const Field settings_fields[] = {SETTINGS};
static const Shape settings_shape = SHAPE(Room, settings_fields);

const Table room_table = {
    .name = "rooms",
    .noun = "waiting room",
    .shape = &room_shape,
    .pulled_by = ROLES_MANAGERS | ROLE_SET(ROLE_KIOSK),
    .changes = TABLE_CHANGES(room_table, "rooms"),
};

static bool is_over(Txn *txn, const Show *show)
{
    return show->cancelled_at || show->starts_at <= txn_now(txn);
}

Room *room_edit(Txn *txn, Id show)
{
    const Room *stored = txn_get(txn, &room_table, show);
    Room *room = txn_edit(txn, &room_table, stored ? stored : &usual);
    if (!stored) {
        const Site *site = site_get(txn);
        room->row.id = show;
        room->closed = !site || site->public_sales != SWITCH_ON;
    }
    return room;
}

const Room *room_of(Txn *txn, const Show *show)
{
    const Room *room = is_over(txn, show) ? NULL : room_edit(txn, show->row.id);
    return room && !room->closed ? room : NULL;
}

const Room *room_need(Txn *txn, const Show *show)
{
    const Room *room = room_of(txn, show);
    if (room)
        return room;
    return txn_refuse(txn, &reason_not_on_sale, "This show %s.",
                      show->cancelled_at   ? "is cancelled"
                      : is_over(txn, show) ? "has started"
                                           : "is not on sale online");
}

static const void *set(Txn *txn, const void *args)
{
    const Show *show = txn_need(txn, &show_table, ((const Row *)args)->id);
    if (!show)
        return NULL;
    if (is_over(txn, show))
        return room_need(txn, show);
    Room *room = room_edit(txn, show->row.id);
    shape_patch(&settings_shape, room, args);
    if (room->opens_at >= show->starts_at)
        return txn_refuse(txn, &reason_invalid, "\"opens_at\" must be before the show starts.");
    room->closed = false;
    return txn_put(txn, &room_table, room);
}

static const void *set_paused(Txn *txn, const ById *args, bool paused)
{
    const Show *show = txn_need(txn, &show_table, args->id);
    if (!show || !room_need(txn, show))
        return NULL;
    Room *room = room_edit(txn, args->id);
    room->paused = paused;
    return txn_put(txn, &room_table, room);
}

static const void *pause_room(Txn *txn, const void *args)
{
    return set_paused(txn, args, true);
}

static const void *resume_room(Txn *txn, const void *args)
{
    return set_paused(txn, args, false);
}

static const void *close_room(Txn *txn, const void *args)
{
    const Show *show = txn_need(txn, &show_table, ((const ById *)args)->id);
    if (!show)
        return NULL;
    Room *room = room_edit(txn, show->row.id);
    room->closed = true;
    room->paused = false;
    return txn_put(txn, &room_table, room);
}

#define ROOM_MUTATION(verb, its_method, path, shape, rule)                                         \
    {                                                                                              \
        .action = {.name = "room." verb,                                                           \
                   .method = its_method,                                                           \
                   .route = "/shows/{id}/waiting-room" path,                                       \
                   .roles = ROLES_MANAGERS,                                                        \
                   .args = &shape,                                                                 \
                   .result = &room_shape,                                                          \
                   .run = rule},                                                                   \
    }

const MutationType room_set = ROOM_MUTATION("set", "PUT", "", settings_shape, set);
const MutationType room_pause = ROOM_MUTATION("pause", "POST", "/pause", shape_by_id, pause_room);
const MutationType room_resume =
    ROOM_MUTATION("resume", "POST", "/resume", shape_by_id, resume_room);
const MutationType room_close = ROOM_MUTATION("close", "DELETE", "", shape_by_id, close_room);
