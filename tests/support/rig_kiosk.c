#include "tests/support/rig_kiosk.h"

const char *rig_code(const char *order)
{
    return rig_text(rig_query(&pickup_code_query, "{'order':'%s'}", order), "code");
}

const char *rig_kiosk_lock(const Key *key)
{
    g_autofree char *lock = secret_encode(kiosk_lock(key, rig.pool));
    return pool_printf(rig.pool, "'lock':'%s'", lock);
}

const char *rig_kiosk_code(const Key *key, Answer hold)
{
    const KioskHold *held =
        json_read_text(&kiosk_hold_shape, hold.verdict.body, JSON_LENIENT, rig.pool, NULL);
    return held ? kiosk_code(key, held, rig.pool) : NULL;
}

const Pickup *rig_kiosk_open(RigTill *kiosk, const char *code)
{
    const Pickup *seen = pickup_open(replica_begin(&kiosk->replica, DB_READ), code);
    Pickup *pickup = pool_copy(rig.pool, seen, sizeof *seen);
    pickup->sale = *(Sale *)shape_copy(&sale_shape, &seen->sale, rig.pool);
    store_end(kiosk->replica.store, NULL);
    return pickup;
}

const char *rig_kiosk_collect_args(const Pickup *pickup)
{
    return json_text(pickup_collect.action.args, &pickup->args, ROLE_OWNER, rig.pool);
}

const char *rig_slip_text(RigTill *kiosk, const char *body, bool is_qr)
{
    const KioskSlip *slip = json_read_text(&kiosk_slip_shape, body, JSON_LENIENT, rig.pool, NULL);
    g_assert(slip);
    Txn *txn = replica_begin(&kiosk->replica, DB_READ);
    const char *text = pool_text(rig.pool, (is_qr ? slip_qr : slip_letters)(txn, slip));
    store_end(kiosk->replica.store, NULL);
    return text;
}
