/* How a slip's places move from its kiosk's stock to its till. */
#pragma once

#include "kiosk/slip.h"

enum { SLIP_NUMBER_LIMIT = 1 << 24 }; /* of a serial, a source or a seat */

Id slip_id(const KioskSlip *slip);

/* A slip's `source` for this allotment. */
int64_t slip_source(Id allotment);

/* Whether the kiosk's open allotments have all of its places. */
bool slip_is_stocked(const SeatMap *map, const KioskSlip *slip);

/* The slip's allotment, which is made if it is not there. It is born revoked if the places were
 * taken from the kiosk. */
const Allotment *slip_hand_over(Txn *txn, const SeatMap *map, const KioskSlip *slip);

/* The rule of a mutation that only a terminal's `prepare` can carry out. */
const void *slip_refuse_on_server(Txn *txn, const void *args);

/* NULL unless one of the site's kiosks made this text for the acting till. It lacks a total, and
 * the types that the show no longer has are NULL. */
KioskSlip *slip_read(Txn *txn, const char *text);
