#include "site/tries.h"

#include "base/text.h"

typedef struct {
    Row row;
    int64_t wrong;
    Time paused_until;
} Tries;

const Reason reason_wrong_secret = {409, "wrong_secret", "The PIN or code is wrong"};
static const Reason paused = {409, "tries_paused", "There were too many wrong tries"};

static const Field fields[] = {ROW_ID, FIELD(Tries, wrong, INT), FIELD(Tries, paused_until, TIME)};
static const Shape shape = SHAPE(Tries, fields);
const Table tries_table = {.name = "tries", .noun = "count of tries", .shape = &shape};

static Tries *tries_of(Txn *txn, const TryLimit *limit, Id subject)
{
    Id id = id_derive(id_of_text(subject, limit->what), txn_actor(txn)->id, 0);
    const Tries *old = txn_get(txn, &tries_table, id);
    return txn_edit(txn, &tries_table, old ? old : &(Tries){.row.id = id});
}

bool tries_allow(Txn *txn, const TryLimit *limit, Id subject)
{
    Time left = tries_of(txn, limit, subject)->paused_until - txn_now(txn);
    int minutes = left > 0 ? (int)((left + MINUTES(1) - 1) / MINUTES(1)) : 0;
    return !minutes || txn_refuse(txn, &paused, "Too many wrong %ss. Try again in %d minute%s.",
                                  limit->what, minutes, text_plural(minutes));
}

const void *tries_refuse(Txn *txn, const TryLimit *limit, Id subject)
{
    Tries *tries = tries_of(txn, limit, subject);
    if (++tries->wrong % limit->tries == 0)
        tries->paused_until =
            txn_now(txn) + (limit->pause << MIN(tries->wrong / limit->tries - 1, limit->doublings));
    txn_put(txn, &tries_table, tries);
    txn_keep_edits(txn);
    return tries_allow(txn, limit, subject)
               ? txn_refuse(txn, &reason_wrong_secret, "That %s is not right.", limit->what)
               : NULL;
}

void tries_clear(Txn *txn, const TryLimit *limit, Id subject)
{
    Tries *tries = tries_of(txn, limit, subject);
    if (!tries->wrong)
        return;
    tries->wrong = 0;
    txn_put(txn, &tries_table, tries);
}
