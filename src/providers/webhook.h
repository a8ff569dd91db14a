/* Signed POSTs of JSON. A receiver drops repeats by their id, so any doubt is settled by a retry.
 */
#pragma once

#include "providers/provider.h"

typedef struct {
    Provider provider;
    const char *name; /* in a few words for staff, such as "The pager" */
    const char *url, *secret;

    /* Writes the JSON for a job. */
    const char *(*body)(const Job *job, Pool *pool);
} Webhook;

/* Fills in `provider` on a copy. */
const Provider *webhook_new(Webhook webhook, Pool *pool);

/* What an answer means from any service to which a repeat does no harm. */
OutcomeArgs webhook_outcome(const char *name, Response response, Pool *pool);

/* The body for a pager: id, site, topic, subject, recipient, text and stale_at. */
const char *webhook_page(const Job *job, Pool *pool);

/* The body for an event: id, site, topic, subject and data. */
const char *webhook_event(const Job *job, Pool *pool);
