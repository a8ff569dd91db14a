#include "tickets/stranded.h"

#include "site/terminal.h"
#include "tickets/allotment.h"

static const Reason nothing_held = {409, "nothing_held", "The terminal holds no seats"};

static const void *run_on_each(Txn *txn, const ById *args, const MutationType *type)
{
    const Terminal *terminal = txn_need(txn, &terminal_table, args->id);
    if (!terminal)
        return NULL;
    List held = allotment_list_open(txn, args->id);
    if (!held.count)
        return txn_refuse(txn, &nothing_held, "%s holds no seats.", terminal->name);
    for (size_t i = 0; i < held.count; i++)
        if (!type->action.run(txn, &(ById){((const Row *)held.items[i])->id}))
            return NULL;
    return args;
}

static const void *recall(Txn *txn, const void *args)
{
    return run_on_each(txn, args, &allotment_recall);
}

static const char *describe_recall(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "Recalling the seats of %s",
                       terminal_name(txn, ((const ById *)args)->id));
}

const MutationType stranded_recall = {
    .action = {.name = "terminal.recall",
               .method = "POST",
               .route = "/terminals/{id}/recall",
               .roles = ROLES_MANAGERS,
               .args = &shape_by_id,
               .result = &shape_by_id,
               .run = recall},
    .describe = describe_recall,
};

static const void *seize(Txn *txn, const void *args)
{
    return run_on_each(txn, args, &allotment_revoke);
}

static const char *describe_seize(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "Seizing the seats of %s",
                       terminal_name(txn, ((const ById *)args)->id));
}

const MutationType stranded_seize = {
    .action = {.name = "terminal.seize",
               .method = "POST",
               .route = "/terminals/{id}/seize",
               .roles = ROLES_MANAGERS,
               .args = &shape_by_id,
               .result = &shape_by_id,
               .run = seize},
    .describe = describe_seize,
};
