/* A hall's seat plan: where each seat is, what it is called and who its neighbours are.
 * A seat is its index, from 0, in the order of the imported file. A plan never changes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { PLAN_MAX_SEATS = 100000 };

typedef struct Plan {
    size_t seat_count;
} Plan;

/* Reads the JSON text that a hall row stores. Any text is safe to give it. */
Plan *plan_unpack(const char *packed, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Names seats as a clerk would say them: "Stalls row F seats 7-8, row G seat 3". A long list ends
 * in "and 12 more". The caller frees the text. */
char *plan_describe(const Plan *plan, const int32_t *seats, size_t count);

/* The seat that a clerk means by "F7", "f 7" or "balcony 2 14", or -1. Of several matches it gives
 * the first one after the seat `after`, wrapping round, so that asking again visits them all. */
int32_t plan_find(const Plan *plan, const char *typed, int32_t after);
