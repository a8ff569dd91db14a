/* Imports on the rig. */
#pragma once

#include "tests/support/rig.h"

/* The arguments that a file gives, besides `options`, which are JSON with ' for ". */
const void *rig_file_args(const MutationType *type, const char *options, const char *csv,
                          GError **error);

/* The owner's import of it. A file that cannot be read gives a refusal too. */
Answer rig_import(const MutationType *type, const char *options, const char *csv);
