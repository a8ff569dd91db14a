/* What the operator does to a store after a restore or a jump of the clock. Both work while the
 * server runs. */
#pragma once

#include "base/command.h"

extern const Command reopen_command, confirm_clock_command;
