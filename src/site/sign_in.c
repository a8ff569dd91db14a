#include "site/sign_in.h"

#include "model/json.h"
#include "site/pin.h"
#include "site/site.h"
#include "site/tries.h"

enum { TRIES = 5, MAX_DOUBLINGS = 5 };

#define FIRST_LOCK_OUT MINUTES(15)

static const Reason locked_out = {403, "locked_out", "There were too many wrong PINs"};

typedef struct {
    const char *trouble;
} Tried;

static const Field tried_fields[] = {FIELD(Tried, trouble, TEXT)};
static const Shape tried_shape = SHAPE(Tried, tried_fields);

const char *sign_in_trouble(Verdict verdict, Pool *pool)
{
    if (!verdict_is_accepted(verdict))
        return verdict_refusal(verdict, pool)->detail;
    const Tried *tried = json_read_text(&tried_shape, verdict.body, JSON_LENIENT, pool, NULL);
    return tried ? tried->trouble : "The PIN could not be checked.";
}

bool sign_in_is_locked(const Txn *txn, const Staff *staff)
{
    return txn_made_at(txn) < staff->locked_until;
}

static const char *lock_out_text(Txn *txn, const Staff *staff)
{
    g_autofree char *until = clock_local(staff->locked_until, site_zone(txn), "%H:%M");
    return pool_printf(txn_pool(txn), "%s is locked out until %s.", staff->name, until);
}

static const char *count_wrong_try(Txn *txn, Staff *staff)
{
    int64_t left = TRIES - ++staff->wrong_tries;
    if (left > 0)
        return pool_printf(txn_pool(txn), "Wrong PIN: %d %s left.", (int)left,
                           left == 1 ? "try" : "tries");
    Time until = txn_made_at(txn) + (FIRST_LOCK_OUT << MIN(-left, MAX_DOUBLINGS));
    staff->locked_until = MAX(staff->locked_until, until);
    return pool_printf(txn_pool(txn), "Wrong PIN. %s", lock_out_text(txn, staff));
}

static const void *record(Txn *txn, const void *given)
{
    const PinOutcome *outcome = given;
    const Staff *old = txn_need(txn, &staff_table, outcome->staff);
    if (!old)
        return NULL;
    txn_mark_sensitive(txn);
    Tried *tried = TXN_NEW(txn, Tried);
    /* A right PIN at a terminal that had not heard of a lock-out does not lift it. */
    if (outcome->right && (!old->wrong_tries || sign_in_is_locked(txn, old)))
        return tried;
    Staff *staff = txn_edit(txn, &staff_table, old);
    if (outcome->right)
        staff->wrong_tries = staff->locked_until = 0;
    else
        tried->trouble = count_wrong_try(txn, staff);
    txn_put(txn, &staff_table, staff);
    return tried;
}

static const char *describe_record(Txn *txn G_GNUC_UNUSED, const void *given)
{
    const PinOutcome *outcome = given;
    return outcome->approving ? "Giving a PIN as supervisor" : "Signing in";
}

static const Field outcome_fields[] = {
    FIELD(PinOutcome, staff, ID, .required = true),
    FIELD(PinOutcome, right, BOOL),
    FIELD(PinOutcome, approving, BOOL),
};
static const Shape outcome_shape = SHAPE(PinOutcome, outcome_fields);

const MutationType sign_in_record = {
    .action = {.name = "staff.sign-in",
               .roles = ROLES_ENROLLED & ~ROLE_SET(ROLE_KIOSK),
               .args = &outcome_shape,
               .result = &tried_shape,
               .run = record},
    .offline = CLASS_FACT,
    .unreported = true,
    .describe = describe_record,
};

static bool check_pin(Txn *txn, const void *given, bool online G_GNUC_UNUSED)
{
    const PinTry *args = given;
    const Staff *staff = txn_need(txn, &staff_table, args->staff);
    if (!staff)
        return false;
    if (args->approving && !staff->supervisor)
        return txn_refuse(txn, &reason_forbidden, "%s is not a supervisor.", staff->name);
    if (sign_in_is_locked(txn, staff))
        return txn_refuse(txn, &locked_out, "%s", lock_out_text(txn, staff));
    if (!pin_is_valid(args->pin))
        return txn_refuse(txn, &reason_invalid, "A PIN has %d to %d digits.", PIN_MIN_DIGITS,
                          PIN_MAX_DIGITS);
    bool right = pin_matches(args->pin, staff->pin_hash, txn_pool(txn));
    txn_then(txn, &sign_in_record, &(PinOutcome){args->staff, right, args->approving});
    return true;
}

static const Field try_fields[] = {
    FIELD(PinTry, staff, ID, .required = true),
    FIELD(PinTry, pin, TEXT, .required = true, .max = 100),
    FIELD(PinTry, approving, BOOL),
};
static const Shape try_shape = SHAPE(PinTry, try_fields);

const MutationType sign_in_try = {
    .action = {.name = "staff.try-pin", .roles = ROLES_ENROLLED, .args = &try_shape},
    .prepare = check_pin,
};

static const void *unlock(Txn *txn, const void *args)
{
    const Actor *actor = txn_actor(txn);
    if (!actor->is_terminal && !role_in(actor->role, ROLES_MANAGERS))
        return txn_refuse(txn, &reason_forbidden, "Only a manager's token may end a lock-out.");
    const Staff *old = txn_need(txn, &staff_table, ((const ById *)args)->id);
    if (!old || !staff_need_supervisor(txn, "Ending a lock-out"))
        return NULL;
    Staff *staff = txn_edit(txn, &staff_table, old);
    staff->wrong_tries = staff->locked_until = 0;
    return txn_put(txn, &staff_table, staff);
}

static const char *describe_unlock(Txn *txn, const void *args)
{
    const Staff *staff = txn_get(txn, &staff_table, ((const ById *)args)->id);
    return pool_printf(txn_pool(txn), "Ending the lock-out of %s",
                       staff ? staff->name : "someone unknown");
}

const MutationType sign_in_unlock = {
    .action = {.name = "staff.unlock",
               .method = "POST",
               .route = "/staff/{id}/unlock",
               .roles = ROLES_ENROLLED & ~ROLE_SET(ROLE_KIOSK),
               .args = &shape_by_id,
               .result = &staff_public_shape,
               .run = unlock},
    .offline = CLASS_QUEUED,
    .describe = describe_unlock,
};

static const TryLimit kiosk_limit = {"PIN", TRIES, FIRST_LOCK_OUT, MAX_DOUBLINGS};

static const void *check_for_kiosk(Txn *txn, const void *given)
{
    const PinTry *args = given;
    const Staff *staff = txn_need(txn, &staff_table, args->staff);
    txn_mark_sensitive(txn);
    if (!staff || !tries_allow(txn, &kiosk_limit, args->staff))
        return NULL;
    if (sign_in_is_locked(txn, staff))
        return txn_refuse(txn, &locked_out, "%s", lock_out_text(txn, staff));
    if (staff->retired || !pin_matches(args->pin, staff->pin_hash, txn_pool(txn)))
        return tries_refuse(txn, &kiosk_limit, args->staff);
    tries_clear(txn, &kiosk_limit, args->staff);
    return staff;
}

static const char *describe_for_kiosk(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "Opening the kiosk's menu as %s",
                       staff_name(txn, ((const PinTry *)args)->staff));
}

static const Field kiosk_fields[] = {
    FIELD(PinTry, staff, ID, .required = true),
    FIELD(PinTry, pin, TEXT, .required = true, .max = PIN_MAX_DIGITS, PERSONAL),
};
static const Shape kiosk_shape = SHAPE(PinTry, kiosk_fields);

const MutationType sign_in_at_kiosk = {
    .action = {.name = "kiosk.pin",
               .roles = ROLE_SET(ROLE_KIOSK),
               .args = &kiosk_shape,
               .result = &shape_empty,
               .run = check_for_kiosk},
    .unreported = true,
    .describe = describe_for_kiosk,
};
