#include "server/credentials.h"

#include "site/token.h"
#include "sync/link.h"
#include "sync/txn.h"

static bool may_call(Txn *txn, const Call *call, const Actor *actor)
{
    bool is_sync = call->route.kind == ROUTE_PUSH || call->route.kind == ROUTE_PULL;
    if (actor->role != ROLE_OWNER && !g_str_equal(txn->site, call->route.site))
        return txn_refuse(txn, &reason_forbidden, "The token is for the site \"%s\" only.",
                          txn->site);
    if (is_sync && !actor->is_terminal)
        return txn_refuse(txn, &reason_forbidden, "Only an enrolled terminal can push and pull.");
    txn->actor = *actor;
    return txn_may(txn, call->route.action);
}

const Refusal *credentials_check(Store *store, Call *call)
{
    const char *named = call->is_known ? NULL : link_token_site(call->token, call->pool);
    Txn *txn = store_txn(store, call->is_known ? call->route.site : named ? named : "");
    const Actor *actor = call->is_known ? &call->actor : token_actor(txn, call->token_hash);
    if (!actor || !may_call(txn, call, actor))
        return &txn->refusal;
    call_set_actor(call, *actor);
    return NULL;
}
