/* The way to a printer: a TCP connection, a device or a file. Every wait is bounded, but for
 * looking up a host's name. */
#pragma once

#include "print/printer.h"

typedef struct Port Port;

/* NULL when it cannot be reached. Nothing has been printed then. */
Port *port_open(const Printer *printer, GError **error);
void port_close(Port *port);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Port, port_close)

/* False when the printer says that its paper is out, or has stopped answering. One that never
 * answers is taken to be ready. */
bool port_is_ready(Port *port, GError **error);

/* Waits until the printer has taken it all. After a failure any part may have been printed. */
bool port_send(Port *port, const GString *bytes, GError **error);
