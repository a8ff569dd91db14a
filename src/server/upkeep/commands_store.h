/* The commands that look after the store. */
#pragma once

#include "base/command.h"

extern const Command backup_command, restore_command, check_command, move_command;
