/* The crowd's seat maps and layouts, served from snapshots that all readers of a show share. */
#pragma once

#include "server/crowd/desk.h"

extern const Desk maps_desk;
