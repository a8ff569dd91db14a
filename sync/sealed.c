#include "sync/sealed.h"

#include "kiosk/envelope.h"
#include "model/json.h"
#include "site/site.h"
#include "sync/txn.h"

bool sealed_is_needed(const Txn *txn, const MutationType *type)
{
    if (txn->actor.role != ROLE_KIOSK)
        return false;
    for (const Shape *shape = type->action.args; shape; shape = shape->base)
        for (size_t i = 0; i < shape->count; i++)
            if (role_in(ROLE_ARCHIVE, shape->fields[i].hidden_from))
                return true;
    return false;
}

const char *sealed_args(Txn *txn, const char *args)
{
    const Site *site = site_get(txn);
    Key once;
    txn->batch->world.random(once.bytes, sizeof once.bytes);
    const char *sealed = site ? envelope_seal(args, site->ticket_key, &once, txn_pool(txn)) : NULL;
    return sealed ? pool_printf(txn_pool(txn), "{\"sealed\":\"%s\"}", sealed) : NULL;
}

void sealed_open(Txn *txn, Mutation *mutation)
{
    g_autoptr(GError) error = NULL;
    const char *text = envelope_open(mutation->sealed, txn_signer(txn), mutation->pool);
    mutation->args = text ? json_read_text(mutation->type->action.args, text, JSON_CHECKED,
                                           mutation->pool, &error)
                          : NULL;
    if (!mutation->args)
        mutation->unreadable = error ? pool_text(mutation->pool, error->message)
                                     : "It was not sealed for this server.";
}
