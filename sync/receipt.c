#include "sync/receipt.h"

static const Field receipt_fields[] = {
    {.name = "id", .kind = FIELD_ID, .hidden_from = ROLES_ENROLLED},
    FIELD(Receipt, actor, ID, .hidden_from = ROLES_ENROLLED),
    FIELD(Receipt, mutation, ID, .required = true),
    FIELD(Receipt, name, TEXT, .hidden_from = ROLES_ENROLLED),
    FIELD(Receipt, digest, ID, .hidden_from = ROLES_ENROLLED),
    FIELD(Receipt, at, TIME, .hidden_from = ROLES_ENROLLED),
    FIELD(Receipt, pushed, BOOL, .hidden_from = ROLES_ENROLLED),
    FIELD(Receipt, status, INT, .hidden_from = ROLES_ENROLLED),
    FIELD(Receipt, body, JSON, .hidden_from = ROLES_ENROLLED),
};
static const Shape receipt_shape = SHAPE(Receipt, receipt_fields);

const Table receipt_table = {
    .name = "receipts",
    .noun = "receipt",
    .shape = &receipt_shape,
    .pulled_by = ROLES_ENROLLED,
    .changes = {.table = &receipt_table,
                .name = "receipts_changes",
                .match = "actor",
                .where = "pushed = 1",
                .order = "version"},
};
