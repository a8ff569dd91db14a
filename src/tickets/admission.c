#include "tickets/admission.h"

/* Time for the rest of the till's queue, which may void the sale, to arrive too. */
static const Time settling_time = MINUTES(1);

static const Field admission_fields[] = {
    ROW_ID,
    FIELD(Admission, show, ID),
    FIELD(Admission, issue, INT),
    FIELD(Admission, signer, ID),
    FIELD(Admission, at, TIME),
    FIELD(Admission, door, ID),
    FIELD(Admission, check_at, TIME),
};
static const Shape admission_shape = SHAPE(Admission, admission_fields);
const Table admission_table = {
    .name = "admissions",
    .noun = "admission",
    .shape = &admission_shape,
    .pulled_by = ROLES_USHERS,
    .changes = TABLE_CHANGES(admission_table, "admissions"),
};
const Index admissions_due = {.table = &admission_table,
                              .name = "admissions_due",
                              .where = "check_at IS NOT NULL",
                              .order = "check_at",
                              .all_sites = true};

Time admission_meet(Txn *txn, Id ticket)
{
    const Admission *early = txn_get(txn, &admission_table, ticket);
    if (!early)
        return 0;
    Admission *admission = txn_edit(txn, &admission_table, early);
    admission->check_at = txn_now(txn) + settling_time;
    txn_put(txn, &admission_table, admission);
    return admission->at;
}
