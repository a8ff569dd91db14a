/* One run of the simulation: the rig, driven by moves that are drawn from a seed. */
#pragma once

#include "tests/sim/node.h"

enum { SIM_MAX_TILLS = 4 };

typedef struct {
    const char *name;
    void (*make)(Node *till); /* gets a till drawn at random, which it need not use */
    int weight;
    bool optional; /* a seed may leave it out, or make it thrice as likely */
    bool at_kiosk; /* may get the kiosk in place of a till */
    bool rough;    /* may rightly cause a clash, so most seeds leave it out */
} Move;

/* SQL over the server's tables and the ledger's. Any row that it gives is a failure. */
typedef struct {
    const char *claim, *sql;
    bool throughout; /* holds at every step, and not only after healing */
    bool always; /* the same, and soon mended, so it is checked after each of the server's steps */
    bool calm;   /* holds only until a rough move is made, or the server is restored */
    bool unless_rough; /* the same, but it holds through a restore of the server */
    bool lags;         /* after a restore, it holds only once every terminal is back */
} Check;

typedef enum { VENUE_CINEMA = 1, VENUE_RESTAURANT = 2, VENUE_SALE = 4 } VenueKind;

/* A domain, or a kind of trouble. Each array ends in a zeroed item; any member may be NULL. */
typedef struct {
    unsigned venues; /* of the seeds that have it, as bits; 0 for all */
    void (*open)(void);
    const Move *moves;
    void (*watch)(void);  /* runs after each step in which the server wrote */
    void (*heal)(void);   /* ends its trouble and finishes what it has under way */
    void (*finish)(void); /* runs once all queues have drained, and may start no work at a till */
    const Check *checks;
} Part;

extern const Part network_part, machines_part, callers_part, inbox_part, tickets_part,
    after_sale_part, waitlist_part, paging_part, courier_part, auction_part, auction_checks_part,
    cards_part;
extern const Part prices_part, takings_part, programme_part, door_part;
extern const Part shop_part, kiosk_part, recovery_part;

typedef struct {
    Time now; /* the true time, which no node knows */
    int step;
    int64_t watched;   /* the site's version at the last sim_watch() */
    const char *wrong; /* a move that sees a promise broken says so here, which ends the run */
    bool tracing, disturbed, restored;
    Node server, tills[SIM_MAX_TILLS + 1];
    Node *kiosk; /* a cinema's, which follows the tills; or NULL */
    int till_count, terminal_count;
} Sim;

extern Sim sim;

/* From 0 to sides - 1. */
int sim_roll(int sides);

/* One run of the server's scheduler. */
void machines_fire_deadlines(size_t limit);

/* To be called after each of the server's steps. */
void sim_watch(void);

G_GNUC_PRINTF(1, 2) void sim_trace(const char *format, ...);

typedef struct {
    char failure[2000]; /* empty when all held */
    int64_t mutations;  /* that the server decided, each counted once */
    Id digest;          /* of all verdicts and of what everyone was told */
} Outcome;

Outcome sim_run(guint32 seed, bool tracing);
