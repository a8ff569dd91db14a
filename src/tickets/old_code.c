#include "tickets/old_code.h"

#include "base/letters.h"

static const Field fields[] = {
    ROW_ID,
    FIELD(OldCode, ticket, ID),
    FIELD(OldCode, show, ID),
    FIELD(OldCode, issue, INT),
    FIELD(OldCode, ended_at, TIME),
};
static const Shape shape = SHAPE(OldCode, fields);
const Table old_code_table = {
    .name = "old_codes",
    .noun = "old code",
    .shape = &shape,
    .pulled_by = ROLES_USHERS,
    .changes = TABLE_CHANGES(old_code_table, "old_codes"),
};

static Id id_of_code(const char *typed)
{
    g_autofree char *code = letters_read(typed);
    return id_of_text(ID_NONE, code);
}

void old_code_keep(Txn *txn, const Ticket *ticket)
{
    if (old_code_find(txn, ticket->code))
        return;
    OldCode *old = TXN_NEW(txn, OldCode);
    *old = (OldCode){.row.id = id_of_code(ticket->code),
                     .ticket = ticket->row.id,
                     .show = ticket->show,
                     .issue = ticket->issue,
                     .ended_at = txn_now(txn)};
    txn_put(txn, &old_code_table, old);
}

const OldCode *old_code_find(Txn *txn, const char *typed)
{
    return txn_get(txn, &old_code_table, id_of_code(typed));
}
