#include "sync/history.h"

typedef struct {
    Row row;
    int64_t last_version;
} History;

static const Field history_fields[] = {ROW_ID, FIELD(History, last_version, INT)};
static const Shape history_shape = SHAPE(History, history_fields);
static const Table history_table = {.name = "histories", .shape = &history_shape};

void history_start(Txn *txn, Id name)
{
    if (txn->head.row.version) {
        History *ended = TXN_NEW(txn, History);
        *ended = (History){.row.id = txn->head.history, .last_version = txn->head.row.version};
        txn_put(txn, &history_table, ended);
    }
    txn->head.history = name;
}

bool history_includes(Txn *txn, Id history, int64_t version)
{
    if (id_equal(history, txn->head.history))
        return version <= txn->head.row.version;
    const History *ended = txn_get(txn, &history_table, history);
    return ended && version <= ended->last_version;
}
