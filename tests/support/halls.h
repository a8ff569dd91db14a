/* Halls for tests and benchmarks. The caller frees what these return. */
#pragma once

#include "files/plan_file.h"
#include "tickets/plan.h"

/* Sections "Block 1"..., each with rows 1... of seats 1..., as a line for each row. */
char *halls_csv(int sections, int rows, int seats_per_row);

/* The same hall as a pretix plan, with its blocks side by side. */
char *halls_pretix(int sections, int rows, int seats_per_row);

/* Imports and unpacks a file's text, and aborts if that fails. Warnings are dropped. */
Plan *halls_read(PlanFileFormat format, const char *text);

/* The plan of halls_csv(). */
Plan *halls_plan(int sections, int rows, int seats_per_row);
