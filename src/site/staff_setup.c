/* Adding, changing and retiring staff. */
#include "base/text.h"
#include "site/pin.h"
#include "site/staff.h"

enum { MAX_STAFF = 500, MAX_NAME = 40 };

static const Reason last_supervisor = {409, "last_supervisor", "A site's staff need a supervisor"};

typedef struct {
    Id id;
    const char *name;
    const char *pin; /* its digits, or from a terminal their hash */
    bool supervisor, end_pins;
} StaffArgs;

#define ID_FIELD FIELD(StaffArgs, id, ID, .required = true)
#define NAME_FIELD FIELD(StaffArgs, name, TEXT, .required = true, .min = 1, .max = MAX_NAME)
#define PIN_FIELD FIELD(StaffArgs, pin, TEXT, .required = true, .max = 100, PERSONAL)

/* NULL after refusing. */
static const char *hash_of(Txn *txn, const char *pin)
{
    if (pin_is_hash(pin, txn_pool(txn)))
        return pin;
    if (!pin_is_valid(pin))
        return txn_refuse(txn, &reason_invalid, "A PIN must be %d to %d digits.", PIN_MIN_DIGITS,
                          PIN_MAX_DIGITS);
    return pin_hash(pin, secret_derive(txn_key(txn), "pin", txn_mutation(txn)), txn_pool(txn));
}

static bool queue_hashed(Txn *txn, const MutationType *type, const void *given)
{
    StaffArgs args = *(const StaffArgs *)given;
    args.pin = hash_of(txn, args.pin);
    if (args.pin)
        txn_then(txn, type, &args);
    return true;
}

static const Staff *need_active(Txn *txn, Id id)
{
    const Staff *staff = txn_need(txn, &staff_table, id);
    if (staff && staff->retired)
        return txn_refuse(txn, &reason_not_found, "%s has been retired.", staff->name);
    return staff;
}

static bool has_other_supervisor(Txn *txn, Id id)
{
    List all = staff_list(txn);
    for (size_t i = 0; i < all.count; i++) {
        const Staff *other = all.items[i];
        if (other->supervisor && !id_equal(other->row.id, id))
            return true;
    }
    return false;
}

static const void *check_and_put(Txn *txn, Staff *staff)
{
    if (text_same(staff->name, ""))
        return txn_refuse(txn, &reason_invalid, "\"name\" must have a letter or a digit.");
    const Staff *namesake = staff_named(txn, staff->name);
    if (namesake && !id_equal(namesake->row.id, staff->row.id))
        return txn_refuse(txn, &reason_exists, "There is already a member of staff called %s.",
                          namesake->name);
    if (!staff->supervisor && !has_other_supervisor(txn, staff->row.id))
        return txn_refuse(txn, &last_supervisor,
                          "%s must be a supervisor, since the site has no other.", staff->name);
    return txn_put(txn, &staff_table, staff);
}

static const void *create(Txn *txn, const void *given)
{
    const StaffArgs *args = given;
    if (staff_list(txn).count >= MAX_STAFF)
        return txn_refuse(txn, &reason_too_large, "A site may have up to %d staff.", MAX_STAFF);
    Staff *staff = TXN_NEW(txn, Staff);
    *staff = (Staff){
        .name = args->name, .supervisor = args->supervisor, .pin_hash = hash_of(txn, args->pin)};
    if (!staff->pin_hash || !txn_claim_id(txn, &staff_table, args->id, &staff->row.id))
        return NULL;
    return check_and_put(txn, staff);
}

static bool prepare_create(Txn *txn, const void *args, bool online G_GNUC_UNUSED)
{
    return queue_hashed(txn, &staff_create, args);
}

static const char *rank_of(const StaffArgs *args)
{
    return args->supervisor ? "a supervisor" : "a clerk";
}

static const char *describe_create(Txn *txn, const void *given)
{
    const StaffArgs *args = given;
    return pool_printf(txn_pool(txn), "Adding %s as %s", args->name, rank_of(args));
}

static const Field create_fields[] = {FIELD(StaffArgs, id, ID), NAME_FIELD, PIN_FIELD,
                                      FIELD(StaffArgs, supervisor, BOOL)};
static const Shape create_shape = SHAPE(StaffArgs, create_fields);

const MutationType staff_create = {
    .action = {.name = "staff.create",
               .method = "POST",
               .route = "/staff",
               .roles = ROLES_MANAGERS,
               .args = &create_shape,
               .result = &staff_public_shape,
               .run = create},
    .creates = true,
    .prepare = prepare_create,
    .describe = describe_create,
};

static const void *change(Txn *txn, const void *given)
{
    const StaffArgs *args = given;
    const Staff *old = need_active(txn, args->id);
    if (!old)
        return NULL;
    Staff *staff = txn_edit(txn, &staff_table, old);
    staff->name = args->name;
    staff->supervisor = args->supervisor;
    return check_and_put(txn, staff);
}

static const char *describe_change(Txn *txn, const void *given)
{
    const StaffArgs *args = given;
    return pool_printf(txn_pool(txn), "Changing the account of %s, as %s", args->name,
                       rank_of(args));
}

static const Field change_fields[] = {ID_FIELD, NAME_FIELD,
                                      FIELD(StaffArgs, supervisor, BOOL, .required = true)};
static const Shape change_shape = SHAPE(StaffArgs, change_fields);

const MutationType staff_change = {
    .action = {.name = "staff.change",
               .method = "PUT",
               .route = "/staff/{id}",
               .roles = ROLES_MANAGERS,
               .args = &change_shape,
               .result = &staff_public_shape,
               .run = change},
    .describe = describe_change,
};

static const void *set_pin(Txn *txn, const void *given)
{
    const StaffArgs *args = given;
    const Staff *old = need_active(txn, args->id);
    if (!old)
        return NULL;
    Staff *staff = txn_edit(txn, &staff_table, old);
    staff->pin_hash = hash_of(txn, args->pin);
    staff->wrong_tries = staff->locked_until = 0;
    return staff->pin_hash ? txn_put(txn, &staff_table, staff) : NULL;
}

static bool prepare_set_pin(Txn *txn, const void *args, bool online G_GNUC_UNUSED)
{
    return queue_hashed(txn, &staff_set_pin, args);
}

static const char *name_in(Txn *txn, const StaffArgs *args)
{
    const Staff *staff = txn_get(txn, &staff_table, args->id);
    return staff ? staff->name : "someone unknown";
}

static const char *describe_set_pin(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "A new PIN for %s", name_in(txn, args));
}

static const Field pin_fields[] = {ID_FIELD, PIN_FIELD};
static const Shape pin_shape = SHAPE(StaffArgs, pin_fields);

const MutationType staff_set_pin = {
    .action = {.name = "staff.set-pin",
               .method = "PUT",
               .route = "/staff/{id}/pin",
               .roles = ROLES_MANAGERS,
               .args = &pin_shape,
               .result = &staff_public_shape,
               .run = set_pin},
    .prepare = prepare_set_pin,
    .describe = describe_set_pin,
};

static const void *retire(Txn *txn, const void *given)
{
    const StaffArgs *args = given;
    const Staff *old = txn_need(txn, &staff_table, args->id);
    if (!old || old->retired)
        return old;
    bool is_alone = staff_list(txn).count == 1;
    if (is_alone && !args->end_pins)
        return txn_refuse(txn, &last_supervisor,
                          "Without %s no terminal would ask for a PIN. If you mean that, set "
                          "\"end_pins\".",
                          old->name);
    if (!is_alone && !has_other_supervisor(txn, args->id))
        return txn_refuse(txn, &last_supervisor, "%s is the only supervisor; make another first.",
                          old->name);
    Staff *staff = txn_edit(txn, &staff_table, old);
    staff->retired = true;
    staff->pin_hash = NULL;
    return txn_put(txn, &staff_table, staff);
}

static const char *describe_retire(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "Retiring %s", name_in(txn, args));
}

static const Field retire_fields[] = {ID_FIELD, FIELD(StaffArgs, end_pins, BOOL)};
static const Shape retire_shape = SHAPE(StaffArgs, retire_fields);

const MutationType staff_retire = {
    .action = {.name = "staff.retire",
               .method = "DELETE",
               .route = "/staff/{id}",
               .roles = ROLES_MANAGERS,
               .args = &retire_shape,
               .result = &staff_public_shape,
               .run = retire},
    .describe = describe_retire,
};
