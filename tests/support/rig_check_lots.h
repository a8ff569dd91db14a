/* The auction's part of rig_check_server(). */
#pragma once

#include "model/txn.h"

/* NULL, or what is wrong. */
const char *rig_check_lots(Txn *txn);
