/* PINs for subcommands. They come from the environment or the keyboard, never from an argument. */
#pragma once

#include "model/json.h"
#include "sync/client.h"

/* --staff and --supervisor, as the `more_options` of a Command that uses errand_run(). */
extern const GOptionEntry pins_options[];

/* Checks the PINs of those whom the options name, if any. A wrong one is an ERROR_INPUT. */
bool pins_sign_in(Client *client, const Replica *replica, Crew *crew, GError **error);

/* If the mutation takes a "pin", asks for it and adds it to the arguments, which must not have it.
 */
bool pins_add_new(const MutationType *type, json_t *args, GError **error);
