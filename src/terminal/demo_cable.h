/* The demo's network cable: a relay on loopback between the till and the server, which can be cut.
 * The till is not told, and has to notice by itself. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Cable Cable;

Cable *cable_new(int server_port, GError **error);
void cable_free(Cable *cable);

/* Where the till connects. */
int cable_port(const Cable *cable);

/* While it is cut no bytes pass, and every connection is closed. */
void cable_set_cut(Cable *cable, bool cut);
