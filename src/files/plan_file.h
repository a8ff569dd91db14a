/* Reads a seat plan as people have it: CSV, or pretix's seating-plan JSON. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { PLAN_FILE_CSV, PLAN_FILE_PRETIX } PlanFileFormat;

/* Returns the plan in the form that plan_unpack() reads, for the caller to free, and appends
 * messages to `warnings`, which frees them. Fails with ERROR_INPUT or ERROR_TOO_LARGE and a message
 * in valid UTF-8 that names the cause and the line (in JSON: the zone, row and seat). */
char *plan_file_read(PlanFileFormat format, const char *bytes, size_t size, GPtrArray *warnings,
                     GError **error);
