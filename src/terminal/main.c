#include "terminal/commands.h"
#include "terminal/listing.h"

int main(int argc G_GNUC_UNUSED, char **argv)
{
    static const Command *const commands[] = {
        &screens_command, &enrol_command,   &do_command,  &sync_command,      &status_command,
        &queue_command,   &query_command,   &map_command, &report_command,    &shift_command,
        &print_command,   &printer_command, &qr_command,  &statement_command, &order_command,
        &inbox_command,   &demo_command,    NULL,
    };
    g_autoptr(Pool) pool = pool_new();
    int status = command_main("usher", commands_with_setup(commands, pool), argv);

    /* The status stays 0, or a script would make the change a second time. */
    g_autoptr(GError) error = NULL;
    if (status == 0 && !listing_flush(&error))
        g_printerr("usher: done, but %s\n", error->message);
    return status;
}
