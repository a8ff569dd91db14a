/* A plan while a file is read into it. Labels come in as UTF-8 and are made fit to print.
 * Whatever returns false has set ERROR_INPUT or ERROR_TOO_LARGE. */
#pragma once

#include "tickets/plan.h"

typedef struct {
    Plan plan;                                    /* a view of the arrays below */
    GArray *seats, *rows, *sections, *categories; /* only the draft's functions add to them */
    GHashTable *section_index, *category_index;   /* by plan_draft_key() */
    GHashTable *labels;                           /* of the seats so far */
    PlanRow row;                                  /* that the next seat goes into */
    const char *section_name;                     /* of that row */
    GPtrArray *warnings;                          /* borrowed */
    size_t warning_count;
} PlanDraft;

PlanDraft *plan_draft_new(GPtrArray *warnings);
void plan_draft_free(PlanDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanDraft, plan_draft_free)

/* Gives a printable copy of the text, which the draft owns. `what` names it in the error. */
bool plan_draft_label(PlanDraft *draft, const char *text, const char *what, const char **label,
                      GError **error);

/* The same for labels that differ only in case, Unicode form or a last full stop. The caller frees
 * it. */
char *plan_draft_key(const char *label);

/* Starts a row. One that gets no seat leaves no trace. */
bool plan_draft_row(PlanDraft *draft, const char *section, const char *label, GError **error);

/* Whether this many more seats are within the limit. */
bool plan_draft_has_room(const PlanDraft *draft, size_t seats, GError **error);

/* Adds a seat to the row, as the neighbour of the one before. `where` is for warnings. */
bool plan_draft_seat(PlanDraft *draft, const char *number, const char *category, const char *where,
                     GError **error);

/* Passes on the first few warnings and counts the rest. */
G_GNUC_PRINTF(2, 3) void plan_draft_warn(PlanDraft *draft, const char *format, ...);

/* Adds the warning that says how many were left out, if any were. */
void plan_draft_end_warnings(PlanDraft *draft);
