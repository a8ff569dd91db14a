/* A kiosk on the rig, used as its screens would. */
#pragma once

#include "kiosk/code.h"
#include "kiosk/kiosk.h"
#include "kiosk/pickup.h"
#include "kiosk/slip.h"
#include "tests/support/rig_till.h"

/* As the server tells it. */
const char *rig_code(const char *order);

/* The JSON member that a hold needs, and the code in its answer. */
const char *rig_kiosk_lock(const Key *key);
const char *rig_kiosk_code(const Key *key, Answer hold);

/* What a code opens in the kiosk's replica. */
const Pickup *rig_kiosk_open(RigTill *kiosk, const char *code);
const char *rig_kiosk_collect_args(const Pickup *pickup);

/* What the kiosk prints for the body of an accepted slip.reserve. */
const char *rig_slip_text(RigTill *kiosk, const char *body, bool is_qr);
