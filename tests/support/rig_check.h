/* What must hold of the rig at any time. Each returns NULL, or says what is wrong. */
#pragma once

#include "tests/support/rig_till.h"

/* No seat has two valid tickets, no show is oversold, and the counts that the server gives agree
 * with its rows. Tables and parties agree, and the queue has no rank twice. Each lot's leader,
 * counts and outcome follow from its history. */
const char *rig_check_server(void);

/* A level till has exactly the server's rows that it may see, and the same seat maps. */
const char *rig_check_replica(RigTill *till);

/* For sorting an array of texts. */
int rig_compare_texts(const void *a, const void *b);
