/* The subcommands of usher. */
#pragma once

#include "base/command.h"

extern const Command screens_command, enrol_command, do_command, sync_command;
extern const Command status_command, query_command, map_command;
extern const Command import_command;
extern const Command print_command, printer_command;
extern const Command demo_command;
