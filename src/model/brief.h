#pragma once

#include "model/txn.h"

/* Whether nobody waits for the step's answer, which may then leave out what is dear to make. */
bool txn_is_brief(const Txn *txn);
