#include "site/pause.h"

const Reason reason_paused = {409, "site_paused", "The site is paused"};

static const Field pause_fields[] = {
    ROW_ID,
    FIELD(Pause, backup_at, TIME),
    FIELD(Pause, paused_at, TIME),
    FIELD(Pause, reopened_at, TIME),
    FIELD(Pause, cards_listed_at, TIME),
};
const Shape pause_shape = SHAPE(Pause, pause_fields);

Id pause_id(const char *site)
{
    return id_of_text(ID_NONE, site);
}

const Table pause_table = {
    .name = "pauses",
    .noun = "pause",
    .shape = &pause_shape,
    .only_id = pause_id,
    .pulled_by = ROLES_ENROLLED,
    .changes = TABLE_CHANGES(pause_table, "pauses"),
};

const Pause *pause_last(Txn *txn)
{
    return txn_get(txn, &pause_table, pause_id(txn_site(txn)));
}

bool pause_is_on(Txn *txn)
{
    const Pause *pause = pause_last(txn);
    return pause && !pause->reopened_at;
}

static void count_row(const Table *table G_GNUC_UNUSED, const void *row G_GNUC_UNUSED, void *count)
{
    ++*(size_t *)count;
}

size_t pause_count(Txn *txn)
{
    static const Index open_pauses = {.table = &pause_table,
                                      .name = "pauses_open",
                                      .where = "reopened_at IS NULL",
                                      .order = "paused_at",
                                      .all_sites = true};
    size_t count = 0;
    txn_scan(txn, (Scan){.index = &open_pauses}, count_row, &count);
    return count;
}
