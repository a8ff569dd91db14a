/* Stands in for the courier on the rig, through the real rules. Messages are copies in the rig's
 * pool; a settled one has lost its recipient and body. */
#pragma once

#include "site/delivery.h"
#include "tests/support/rig.h"

#define RIG_LEASE SECONDS(15)

/* Restarts the server with these channels, such as CHANNEL_SET(CHANNEL_SMS). */
void rig_outbox_open(unsigned channels);

/* The site's queued messages by id, which is by time to the millisecond. */
List rig_outbox_queued(void);

const Message *rig_outbox_get(Id id);

/* The message as it was claimed, or NULL when the claim is refused. */
const Message *rig_outbox_claim(Id id, Id address);
const Message *rig_outbox_report(OutcomeArgs outcome);

/* Claims the message if it is queued, and reports OUTCOME_SENT, OUTCOME_DELIVERED or another. */
const Message *rig_outbox_mark(Id id, OutcomeKind kind);

/* Marks all that are queued, and returns them as they were. */
List rig_outbox_mark_queued(OutcomeKind kind);

/* Runs one of the server's own mutations, which leave no receipt. */
Answer rig_outbox_run(const MutationType *type, const void *args);
