/* The files of share/pages, which are built into the program. NAME.html is served as /NAME,
 * index.html as /, and any other file under its own name. */
#pragma once

#include "server/crowd/desk.h"

/* Its one route takes every GET outside /v1. */
extern const Desk pages_desk;
