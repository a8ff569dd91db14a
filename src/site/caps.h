/* How many messages may go to one phone or mailbox. Each topic has an allowance of its own, and so
 * has what strangers ask for, so that a flood of one kind shuts out no other. */
#pragma once

#include "site/outbox.h"

enum { CAPS_HOURS_A_DAY = 4 }; /* a day's allowance, in hours' */

typedef struct {
    int64_t per_hour, guest_per_hour; /* to one recipient from all sites; the second if unvouched */
    int64_t guest_texts_per_hour;     /* unvouched, from one site to any numbers */

    /* That unvouched texts may go to besides the site's own, ending in NULL; "*" is any. */
    const char *const *guest_countries;
} Caps;

#define CAPS_DEFAULT ((Caps){.per_hour = 60, .guest_per_hour = 4, .guest_texts_per_hour = 200})

/* Why the message must be held back, for staff, or NULL. The Txn is of its site, and `history` is
 * its recipient's; see replies.h. */
const char *caps_obstacle(Txn *txn, const Caps *caps, const Message *due, List history);
