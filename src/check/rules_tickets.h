/* Who has a show's places, by its rows alone. */
#pragma once

#include "check/rules.h"
#include "tickets/rows.h"

typedef struct {
    int64_t sold, held, allotted;
} Claimed;

/* Reports each seat that is claimed twice or is not in the hall. */
Claimed rules_claimed(const Subject *subject, const Show *show);
