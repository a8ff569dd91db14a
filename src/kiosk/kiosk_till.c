/* Which till takes payment for a kiosk's slips. Those that are out stay with the till they name. */
#include "kiosk/kiosk.h"
#include "site/terminal.h"

static const void *set(Txn *txn, const void *given)
{
    const KioskTillArgs *args = given;
    const Terminal *old = txn_need(txn, &terminal_table, args->id);
    if (!old)
        return NULL;
    if (old->role != ROLE_KIOSK)
        return txn_refuse(txn, &reason_invalid, "%s is not a kiosk.", old->name);
    if (!id_is_none(args->till)) {
        const Terminal *till = txn_need(txn, &terminal_table, args->till);
        if (!till)
            return NULL;
        if (till->state == TERMINAL_REVOKED || !role_in(till->role, ROLES_SELLERS))
            return txn_refuse(txn, &reason_invalid, "%s cannot sell tickets.", till->name);
    }
    Terminal *kiosk = txn_edit(txn, &terminal_table, old);
    kiosk->till = args->till;
    return txn_put(txn, &terminal_table, kiosk);
}

static const Field set_fields[] = {FIELD(KioskTillArgs, id, ID, .required = true),
                                   FIELD(KioskTillArgs, till, ID)};
static const Shape set_shape = SHAPE(KioskTillArgs, set_fields);

const MutationType kiosk_set_till = {
    .action = {.name = "kiosk.till",
               .method = "PUT",
               .route = "/terminals/{id}/till",
               .roles = ROLES_MANAGERS,
               .args = &set_shape,
               .result = &terminal_shape,
               .run = set},
};
