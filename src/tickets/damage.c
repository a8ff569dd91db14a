#include "tickets/damage.h"

#include "base/text.h"
#include "site/inbox.h"
#include "site/terminal.h"
#include "tickets/allotment.h"

#include <inttypes.h>

/* Returns how many places they have. */
static int64_t freeze_stock(Txn *txn)
{
    int64_t places = 0;
    List stock = allotment_list_stock(txn, txn_actor(txn)->id);
    for (size_t i = 0; i < stock.count; i++) {
        Allotment *allotment = txn_edit(txn, &allotment_table, stock.items[i]);
        places += allotment_unsold(txn, allotment);
        allotment->terminal = id_of_text(allotment->terminal, "damaged");
        txn_put(txn, &allotment_table, allotment);
    }
    return places;
}

static const void *report(Txn *txn, const void *given)
{
    const DamageArgs *args = given;
    int64_t frozen = args->is_whole ? 0 : freeze_stock(txn);
    const char *stock =
        pool_printf(txn_pool(txn),
                    " It may have sold %" PRId64 " allotted seat%s, now kept off sale. Check the "
                    "drawer and the receipts; \"usher query allotments\" lists the seats, and "
                    "\"usher do allotment.revoke\" frees them.",
                    frozen, text_plural(frozen));
    inbox_add(txn, INBOX_DAMAGED,
              "The replica of %s was damaged and has been copied afresh. %" PRId64
              " queued change%s could be read and sent; see %s in its folder. %s%s",
              terminal_name(txn, txn_actor(txn)->id), args->saved, text_plural(args->saved),
              args->folder,
              args->is_whole ? "Nothing is lost." : "Other work done offline may be lost.",
              frozen ? stock : "");
    return "";
}

static const Field args_fields[] = {
    FIELD(DamageArgs, folder, TEXT, .required = true, .max = 40),
    FIELD(DamageArgs, saved, INT, .required = true, .max = INT32_MAX),
    FIELD(DamageArgs, is_whole, BOOL),
};
static const Shape args_shape = SHAPE(DamageArgs, args_fields);

const MutationType damage_report = {
    .action = {.name = "terminal.report-damage",
               .roles = ROLES_ENROLLED,
               .args = &args_shape,
               .result = &shape_empty,
               .run = report},
    .offline = CLASS_FACT,
};
