/* What must hold of the rig at any time. Each returns NULL, or says what is wrong. */
#pragma once

#include "tests/support/rig_till.h"

/* The product's check finds nothing. */
const char *rig_check_rows(Store *store);

/* The same on the server, and the server's seat maps agree with its rows. */
const char *rig_check_server(void);

/* A level till has exactly the server's rows that it may see, and the same seat maps. */
const char *rig_check_replica(RigTill *till);

/* For sorting an array of texts. */
int rig_compare_texts(const void *a, const void *b);
