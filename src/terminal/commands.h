/* The subcommands of usher. */
#pragma once

#include "base/command.h"
#include "base/pool.h"
#include "model/txn.h"

/* Gives the text to print, in the Txn's pool, or NULL after setting the error. */
typedef const char *Reading(Txn *txn, char **operands, GError **error);

/* Prints what it makes of the folder's replica, without the network. */
bool commands_read(const char *folder, Reading *reading, char **operands, GError **error);

/* These and then a command for each topic of the set-up, in the pool. */
const Command *const *commands_with_setup(const Command *const *others, Pool *pool);
extern const Command site_add_command, site_list_command, site_link_command;

extern const Command screens_command, enrol_command, do_command, sync_command;
extern const Command status_command, queue_command, query_command, map_command;
extern const Command print_command, printer_command, qr_command, statement_command;
extern const Command report_command, shift_command, order_command, inbox_command;
extern const Command demo_command;
