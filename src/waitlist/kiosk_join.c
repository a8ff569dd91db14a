#include "waitlist/kiosk_join.h"

#include "site/terminal.h"
#include "waitlist/party.h"
#include "waitlist/settings.h"

static bool has_list(Txn *txn)
{
    List terminals = terminal_list(txn);
    for (size_t i = 0; i < terminals.count; i++) {
        const Terminal *terminal = terminals.items[i];
        if (terminal->role == ROLE_HOST && terminal->state == TERMINAL_ENROLLED)
            return true;
    }
    return txn_get(txn, &settings_table, settings_table.only_id(txn_site(txn)));
}

bool kiosk_join_is_open(Txn *txn)
{
    return has_list(txn) && !party_why_closed(txn);
}

static const void *join(Txn *txn, const void *given)
{
    JoinArgs args = *(const JoinArgs *)given;
    if (!has_list(txn))
        return txn_refuse(txn, &reason_invalid, "There is no waitlist here.");
    const Party *joined = txn_get(txn, &party_table, args.id);
    if (joined)
        return standing_of(txn, joined);
    args.quote_minutes = args.quote_low = args.quote_high = INT_NONE;
    return party_join.action.run(txn, &args);
}

static const char *describe(Txn *txn, const void *args)
{
    return party_join.describe(txn, args);
}

static const Field args_fields[] = {
    FIELD(JoinArgs, id, ID, .required = true, .names_row_of = &party_table),
    FIELD(JoinArgs, name, TEXT, .required = true, .min = 1, .max = 200),
    FIELD(JoinArgs, size, INT, .required = true, .min = 1, .max = PARTY_MAX_SIZE),
    PARTY_PHONE(JoinArgs),
};
static const Shape args_shape = SHAPE(JoinArgs, args_fields);

static const Field joined_fields[] = {STANDING_WAIT_FIELDS};
const Shape kiosk_joined_shape = SHAPE(Standing, joined_fields);

const MutationType kiosk_join = {
    .action = {.name = "kiosk.join",
               .roles = ROLE_SET(ROLE_KIOSK),
               .args = &args_shape,
               .result = &kiosk_joined_shape,
               .run = join},
    .creates = true,
    .unreported = true,
};

const MutationType kiosk_join_later = {
    .action = {.name = "kiosk.join-later",
               .roles = ROLE_SET(ROLE_KIOSK),
               .args = &args_shape,
               .result = &shape_empty,
               .run = join},
    .offline = CLASS_QUEUED,
    .creates = true,
    .describe = describe,
};
