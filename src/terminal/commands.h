/* The subcommands of usher. */
#pragma once

#include "base/command.h"
#include "base/pool.h"

/* These and then a command for each topic of the set-up, in the pool. */
const Command *const *commands_with_setup(const Command *const *others, Pool *pool);
extern const Command site_add_command, site_list_command, site_link_command;

extern const Command screens_command, enrol_command, do_command, sync_command;
extern const Command status_command, queue_command, query_command, map_command;
extern const Command import_command;
extern const Command print_command, printer_command, qr_command, statement_command;
extern const Command report_command, shift_command;
extern const Command demo_command;
