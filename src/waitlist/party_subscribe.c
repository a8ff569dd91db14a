#include "site/subscription.h"
#include "waitlist/party.h"

static const void *subscribe(Txn *txn, const void *args)
{
    const Party *party = txn_need(txn, &party_table, txn_actor(txn)->id);
    if (party && !party_is_queued(party))
        return txn_refuse(txn, &reason_forbidden, "The party is no longer on the list.");
    return party ? subscription_add(txn, args) : NULL;
}

const MutationType party_subscribe = {
    .action = {.name = "party.subscribe",
               .method = "POST",
               .route = "/my/party/push",
               .roles = ROLE_SET(ROLE_DINER),
               .args = &subscription_shape,
               .result = &shape_by_id,
               .run = subscribe},
};
