/* What the names in a plan say about places, in the languages of the halls that we know. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { PLAN_LEFT, PLAN_CENTRE, PLAN_RIGHT, PLAN_SIDES } PlanSide;
typedef enum {
    PLAN_TIER_UNKNOWN,
    PLAN_STALLS,
    PLAN_BOXES,
    PLAN_CIRCLE,
    PLAN_BALCONY,
    PLAN_GALLERY
} PlanTier;

/* The other words of a name, in lower case, and the side that it names: "9 Vasen" gives "9" and
 * PLAN_LEFT. The caller frees the text. */
char *plan_words_stem(const char *name, PlanSide *side);

PlanTier plan_words_tier(const char *name);

/* -1 for the front or lower part of a tier, 1 for the rear or upper part, else 0. */
int plan_words_depth(const char *name);

/* Whether the text names what the audience looks at. */
bool plan_words_is_stage(const char *text);

/* Whether a pattern such as "Reihe %s" says no more than "row" or "seat". */
bool plan_words_is_plain(const char *pattern);
