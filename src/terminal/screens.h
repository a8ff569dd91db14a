#pragma once

#include "terminal/identity.h"
#include "ui/app.h"

/* Runs the screens and their worker. It fills in the set-up's replica and mailboxes. */
bool screens_run(const Identity *identity, AppSetup setup, GError **error);
