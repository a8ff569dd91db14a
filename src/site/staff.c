/* Who the staff are, and which steps need them. */
#include "site/staff.h"

#include "base/text.h"
#include "model/page.h"
#include "site/sign_in.h"
#include "site/terminal.h"

#include <stdlib.h>

const Reason reason_supervisor_needed = {403, "supervisor_needed", "A supervisor must allow this"};
const Reason reason_sign_in_needed = {403, "sign_in_needed", "Someone must sign in first"};

#define PUBLIC_FIELDS                                                                              \
    ROW_ID, FIELD(Staff, name, TEXT, .required = true), FIELD(Staff, supervisor, BOOL),            \
        FIELD(Staff, retired, BOOL), FIELD(Staff, wrong_tries, INT),                               \
        FIELD(Staff, locked_until, TIME)

static const Field public_fields[] = {PUBLIC_FIELDS};
const Shape staff_public_shape = SHAPE(Staff, public_fields);

static const Field row_fields[] = {
    PUBLIC_FIELDS,
    FIELD(Staff, pin_hash, TEXT, .hidden_from = ROLE_SET(ROLE_KIOSK)),
};
static const Shape row_shape = SHAPE(Staff, row_fields);

const Table staff_table = {
    .name = "staff",
    .noun = "member of staff",
    .shape = &row_shape,
    .pulled_by = ROLES_ENROLLED,
    .changes = TABLE_CHANGES(staff_table, "staff"),
};

static const Index all_staff = {.table = &staff_table};

static int by_name(const void *a, const void *b)
{
    return g_ascii_strcasecmp((*(const Staff *const *)a)->name, (*(const Staff *const *)b)->name);
}

List staff_list(Txn *txn)
{
    List all = txn_list(txn, (Scan){.index = &all_staff});
    List active = {POOL_NEW(txn_pool(txn), const void *, all.count), 0};
    for (size_t i = 0; i < all.count; i++)
        if (!((const Staff *)all.items[i])->retired)
            active.items[active.count++] = all.items[i];
    if (active.count)
        qsort(active.items, active.count, sizeof *active.items, by_name);
    return active;
}

const Staff *staff_named(Txn *txn, const char *name)
{
    List staff = staff_list(txn);
    for (size_t i = 0; i < staff.count; i++)
        if (text_same(((const Staff *)staff.items[i])->name, name))
            return staff.items[i];
    return NULL;
}

const Staff *staff_get(Txn *txn, Id id)
{
    return id_is_none(id) ? NULL : txn_get(txn, &staff_table, id);
}

static bool is_active(Txn *txn, Id id)
{
    const Staff *staff = staff_get(txn, id);
    return staff && !staff->retired;
}

static bool supervises(Txn *txn, Id id)
{
    return is_active(txn, id) && staff_get(txn, id)->supervisor;
}

bool staff_need_supervisor(Txn *txn, const char *what)
{
    const Actor *actor = txn_actor(txn);
    txn_mark_sensitive(txn);
    return !actor->is_terminal || supervises(txn, actor->staff) ||
           supervises(txn, actor->approver) || !staff_list(txn).count ||
           txn_refuse(txn, &reason_supervisor_needed, "%s needs a supervisor.", what);
}

bool staff_is_set_up(const MutationType *type)
{
    return type->action.method && !(type->action.roles & ~ROLES_MANAGERS);
}

bool staff_awaited(Txn *txn, Id signed_in)
{
    return !role_in(txn_actor(txn)->role, ROLE_SET(ROLE_DOOR) | ROLE_SET(ROLE_KIOSK)) &&
           !is_active(txn, signed_in) && staff_list(txn).count;
}

static bool may_set_up(Txn *txn, const MutationType *type)
{
    return !staff_is_set_up(type) || !role_in(txn_actor(txn)->role, ROLES_MANAGERS) ||
           staff_need_supervisor(txn, "A change to the set-up");
}

bool staff_may_submit(Txn *txn, const MutationType *type)
{
    if (type != &sign_in_try && type != &sign_in_unlock &&
        staff_awaited(txn, txn_actor(txn)->staff))
        return txn_refuse(txn, &reason_sign_in_needed, "A member of staff must sign in first.");
    return may_set_up(txn, type);
}

bool staff_may_run(Txn *txn, const MutationType *type)
{
    const Actor *actor = txn_actor(txn);
    if (!actor->is_terminal || type->offline != CLASS_ONLINE)
        return true;
    const Id named[] = {actor->staff, actor->approver};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (!id_is_none(named[i]) && !is_active(txn, named[i]))
            return txn_refuse(txn, &reason_sign_in_needed, "%s is not on this site's staff.",
                              staff_get(txn, named[i]) ? staff_name(txn, named[i]) : "That person");
    return may_set_up(txn, type);
}

Actor staff_vouch(Txn *txn, Actor actor)
{
    actor.staff = staff_get(txn, actor.staff) ? actor.staff : ID_NONE;
    actor.approver = staff_get(txn, actor.approver) ? actor.approver : ID_NONE;
    return actor;
}

const char *staff_name(Txn *txn, Id id)
{
    if (id_equal(id, ACTOR_ANYONE.id))
        return "Online";
    const Staff *staff = txn_get(txn, &staff_table, id);
    const Terminal *terminal = staff ? NULL : txn_get(txn, &terminal_table, id);
    return staff ? staff->name : terminal ? terminal->name : "the API";
}

static const void *list(Txn *txn, const void *args)
{
    return page_scan(txn, (Scan){.index = &all_staff}, args);
}

PAGE_SHAPE(page_shape, staff_public_shape);

const Action staff_query = {.name = "staff",
                            .method = "GET",
                            .route = "/staff",
                            .roles = ROLES_MANAGERS,
                            .args = &page_args_shape,
                            .result = &page_shape,
                            .run = list};
