#include "sync/sealed.h"

#include "kiosk/envelope.h"
#include "model/json.h"
#include "site/site.h"
#include "sync/txn.h"

#include <string.h>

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

/* Starts the sealed text, so that an envelope is of no use in another mutation. */
static const char *label_of(Txn *txn, Id mutation, const MutationType *type)
{
    return pool_printf(txn_pool(txn), "%s %s %s ", id_text(txn->actor.id).text,
                       id_text(mutation).text, type->action.name);
}

const char *sealed_args(Txn *txn, Id mutation, const MutationType *type, const char *args)
{
    const Site *site = site_get(txn);
    Key once;
    txn->batch->world.random(once.bytes, sizeof once.bytes);
    const char *text = pool_printf(txn_pool(txn), "%s%s", label_of(txn, mutation, type), args);
    const char *sealed = site ? envelope_seal(text, site->ticket_key, &once, txn_pool(txn)) : NULL;
    return sealed ? pool_printf(txn_pool(txn), "{\"sealed\":\"%s\"}", sealed) : NULL;
}

void sealed_open(Txn *txn, Mutation *mutation)
{
    g_autoptr(GError) error = NULL;
    const char *text = envelope_open(mutation->sealed, txn_signer(txn), mutation->pool);
    const char *label = label_of(txn, mutation->id, mutation->type);
    mutation->args = text && g_str_has_prefix(text, label)
                         ? json_read_text(mutation->type->action.args, text + strlen(label),
                                          JSON_CHECKED, mutation->pool, &error)
                         : NULL;
    if (!mutation->args)
        mutation->unreadable = error ? pool_text(mutation->pool, error->message)
                                     : "It was not sealed for this server and this mutation.";
}
