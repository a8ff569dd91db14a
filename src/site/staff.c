#include "site/staff.h"

#include "site/terminal.h"

const Reason reason_supervisor_needed = {403, "supervisor_needed", "A supervisor must allow this"};

static const Field staff_fields[] = {
    ROW_ID,
    FIELD(Staff, name, TEXT, .required = true),
    FIELD(Staff, supervisor, BOOL),
    FIELD(Staff, retired, BOOL),
};
static const Shape staff_shape = SHAPE(Staff, staff_fields);

const Table staff_table = {
    .name = "staff",
    .noun = "member of staff",
    .shape = &staff_shape,
    .pulled_by = ROLES_ENROLLED,
    .changes = TABLE_CHANGES(staff_table, "staff"),
};

static const Index all_staff = {.table = &staff_table};

bool staff_need_supervisor(Txn *txn, const char *what)
{
    const Actor *actor = txn_actor(txn);
    List all = actor->is_terminal ? txn_list(txn, (Scan){.index = &all_staff}) : (List){0};
    bool has_staff = false;
    for (size_t i = 0; i < all.count; i++) {
        const Staff *staff = all.items[i];
        has_staff |= !staff->retired;
        if (staff->supervisor && !staff->retired &&
            (id_equal(staff->row.id, actor->staff) || id_equal(staff->row.id, actor->approver)))
            return true;
    }
    return !has_staff || txn_refuse(txn, &reason_supervisor_needed, "%s needs a supervisor.", what);
}

const char *staff_name(Txn *txn, Id id)
{
    const Staff *staff = txn_get(txn, &staff_table, id);
    const Terminal *terminal = staff ? NULL : txn_get(txn, &terminal_table, id);
    return staff ? staff->name : terminal ? terminal->name : "the API";
}
