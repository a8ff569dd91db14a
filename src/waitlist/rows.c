#include "waitlist/rows.h"

const char *const party_state_names[] = {PARTY_STATE_NAMES};
const char *const party_step_names[] = {"",        "join",   "page",   "seat",    "finish", "leave",
                                        "no_show", "expire", "cancel", "restore", NULL};
const char *const dining_state_names[] = {"", "free", "occupied", "cleaning", "blocked", NULL};

enum { FIELDS_PAST_OUTLINE = 5 };

static const Field party_fields[] = {
    ROW_ID,
    PARTY_DETAILS(Party, false),
    FIELD(Party, state, ENUM, .names = party_state_names),
    FIELD(Party, joined_at, TIME),
    FIELD(Party, walk_in, BOOL),
    FIELD(Party, quote_minutes, INT),
    FIELD(Party, quote_low, INT),
    FIELD(Party, quote_high, INT),
    FIELD(Party, paged_at, TIME),
    FIELD(Party, pages, INT),
    FIELD(Party, coming, BOOL),
    FIELD(Party, due_at, TIME),
    FIELD(Party, seated_at, TIME),
    FIELD(Party, table_names, TEXT),
    FIELD(Party, ended_at, TIME),
    FIELD(Party, step, ENUM, .names = party_step_names),
    FIELD(Party, stepped_at, TIME),
    FIELD(Party, stepped_by, ID),
    FIELD(Party, automatic, BOOL),

    PARTY_PHONE(Party),
    FIELD(Party, said, TEXT, PERSONAL),

    FIELD(Party, rank, INT),
    FIELD(Party, message, ID),
    FIELD(Party, wake_at, TIME),
};
const Shape party_shape = SHAPE(Party, party_fields);
const Shape party_outline_shape = {.size = sizeof(Party),
                                   .fields = party_fields,
                                   .count = G_N_ELEMENTS(party_fields) - FIELDS_PAST_OUTLINE};

const Table party_table = {
    .name = "parties",
    .noun = "party",
    .shape = &party_shape,
    .pulled_by = ROLES_HOSTS,
    .changes = TABLE_CHANGES(party_table, "parties"),
};

const Index parties_live = {.table = &party_table, PARTIES_LIVE};
const Index parties_ended = {.table = &party_table,
                             .name = "parties_ended",
                             .where = "ended_at IS NOT NULL",
                             .order = "joined_at"};
const Index parties_with_phone = {.table = &party_table,
                                  .name = "parties_with_phone",
                                  .where =
                                      "ended_at IS NOT NULL AND coalesce(phone, said) IS NOT NULL",
                                  .order = "joined_at"};
const Index parties_due = {.table = &party_table,
                           .name = "parties_due",
                           .where = "wake_at IS NOT NULL",
                           .order = "wake_at",
                           .all_sites = true};

static const Field dining_fields[] = {
    ROW_ID,
    DINING_DETAILS(true),
    FIELD(DiningTable, state, ENUM, .names = dining_state_names),
    FIELD(DiningTable, party, ID),
    FIELD(DiningTable, last_party, ID),
    FIELD(DiningTable, since, TIME),
    FIELD(DiningTable, changed_by, ID),
    FIELD(DiningTable, removed, BOOL),
};
const Shape dining_shape = SHAPE(DiningTable, dining_fields);

const Table dining_table = {
    .name = "dining_tables",
    .noun = "table",
    .shape = &dining_shape,
    .pulled_by = ROLES_HOSTS,
    .changes = TABLE_CHANGES(dining_table, "dining_tables"),
};

const Index all_dining_tables = {.table = &dining_table};

bool party_is_queued(const Party *party)
{
    return party->state == PARTY_WAITING || party->state == PARTY_PAGED;
}
