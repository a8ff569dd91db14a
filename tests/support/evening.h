/* Evenings at a simulated restaurant, run through the rig's real rules with the default settings.
 *
 * Each quote is scored against the wait until the party was paged, beside the textbook's:
 * (parties ahead for that table size + 1) x mean stay / such tables, with the true mean stay.
 * Parties that found a table free, and those that walked away first, are left out of both. */
#pragma once

#include "tests/support/rig.h"

enum { EVENING_SIZES = 10, EVENING_TABLE_KINDS = 6 };

/* None is the estimate's own. */
typedef enum { STAYS_GAMMA, STAYS_WEIBULL, STAYS_UNIFORM, STAYS_TWO_HUMPS } StayShape;

typedef struct {
    int count, capacity, min_size;
    const char *section, *joins;
} TableKind;

/* Times are means, in minutes. */
typedef struct {
    const char *name;
    TableKind tables[EVENING_TABLE_KINDS];
    double sizes[EVENING_SIZES]; /* the share of parties of 1, 2 and so on */
    StayShape shape;
    double stay, stay_extra; /* for two, and for each guest more */
    double lingering;        /* the share that stays 20 to 70 minutes longer */
    double rush;             /* arrivals at its height, over what the tables can turn */
    double patience, no_shows, cleaning;
    const char *wish;
    double wishing;
} Restaurant;

/* Sums over the scored parties, in minutes. */
typedef struct {
    double parties, waited, quoted, error, textbook_error, within_range, range_width;
} EveningScore;

/* Gives the rig's site the restaurant's tables. */
void evening_furnish(const Restaurant *restaurant);

/* Runs one evening from the rig's time, adds to the score, and moves on by a day. */
void evening_run(const Restaurant *restaurant, guint32 seed, EveningScore *score);

void evening_add(EveningScore *total, const EveningScore *score);
