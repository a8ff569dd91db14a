/* The waitlist's row types. */
#pragma once

#include "model/action.h"

enum { PARTY_MAX_SIZE = 500, FLOOR_MAX_TABLES = 1000, FLOOR_MAX_QUEUE = 10000 };
enum { FLOOR_MAX_PLACE = FLOOR_MAX_TABLES - 1 }; /* of x and y: all tables fit in one column */

typedef enum { PARTY_WAITING, PARTY_PAGED, PARTY_SEATED, PARTY_LEFT, PARTY_NO_SHOW } PartyState;

/* What last happened to a party. */
typedef enum {
    STEP_ANY, /* only as an argument */
    STEP_JOIN,
    STEP_PAGE,
    STEP_SEAT,
    STEP_FINISH, /* it has left its table, and stays "seated" */
    STEP_LEAVE,
    STEP_NO_SHOW,
    STEP_EXPIRE,  /* it was left over from an earlier day */
    STEP_CANCEL,  /* its joining was undone, so it counts nowhere */
    STEP_RESTORE, /* it is back on the list */
} Step;

typedef struct {
    Row row;
    const char *name;
    int64_t size;
    const char *phone; /* as it was typed */
    const char *pager; /* the number of a buzzer that it was handed */
    const char *notes, *wish;

    PartyState state;
    int64_t rank; /* its place in the list: the lowest is the head */
    Time joined_at;
    bool walk_in; /* came straight to a table, and was quoted nothing */
    int64_t quote_minutes, quote_low, quote_high; /* as told on joining, or INT_NONE */

    Time paged_at;    /* of the first page */
    int64_t pages;    /* since then */
    Id message;       /* the latest to it, or none if that could not be sent */
    bool coming;      /* it has answered the page */
    const char *said; /* an answer that was neither 1 nor 2 */
    Time due_at;      /* of its next automatic page or its no-show; 0 when no timer runs */
    Time wake_at;     /* when the server next looks at that */

    Time seated_at;
    const char *table_names; /* where it sits or sat, or what is kept for it: "4+5" */
    Time ended_at;           /* 0 while it is on the list or at a table */

    Step step;
    Time stepped_at;
    Id stepped_by;
    bool automatic; /* the step was a timer's or the guest's own */
} Party;

typedef enum {
    DINING_ANY,
    DINING_FREE,
    DINING_OCCUPIED,
    DINING_CLEANING,
    DINING_BLOCKED
} DiningState;

typedef struct {
    Row row;
    const char *name;
    int64_t capacity;
    int64_t min_size;     /* a smaller party is never paged for it */
    const char *section;  /* a wish may name it, */
    const char *features; /* or one of these, which have commas between */
    const char *joins;    /* tables with the same word here can be pushed together */
    int64_t x, y;         /* on a grid with room for one table in each place, from 0 */

    DiningState state;
    Id party; /* that occupies it, or that a free one is kept for */
    Id last_party;
    Time since;
    Id changed_by;
    bool removed;
} DiningTable;

#define PARTY_STATE_NAMES "waiting", "paged", "seated", "left", "no_show", NULL

extern const char *const party_state_names[], *const party_step_names[],
                                                  *const dining_state_names[];

/* A kiosk can have an answer repeated, so none tells it what its guest typed. */
#define PARTY_TEXT(Type, member, ...)                                                              \
    FIELD(Type, member, TEXT, .hidden_from = ROLE_SET(ROLE_KIOSK), __VA_ARGS__)
#define PARTY_DETAILS(Type, NEW)                                                                   \
    PARTY_TEXT(Type, name, .required = NEW, .min = 1, .max = 200),                                 \
        FIELD(Type, size, INT, .required = NEW, .min = 1, .max = PARTY_MAX_SIZE),                  \
        PARTY_TEXT(Type, pager, .max = 40), PARTY_TEXT(Type, notes, .max = 500),                   \
        PARTY_TEXT(Type, wish, .max = 60)

#define PARTY_PHONE(Type) FIELD(Type, phone, TEXT, .max = 60, PERSONAL)

#define DINING_DETAILS(NEW)                                                                        \
    FIELD(DiningTable, name, TEXT, .required = NEW, .min = 1, .max = 40),                          \
        FIELD(DiningTable, capacity, INT, .required = NEW, .min = 1, .max = PARTY_MAX_SIZE),       \
        FIELD(DiningTable, min_size, INT, .min = 1, .max = PARTY_MAX_SIZE, .fallback = NEW),       \
        FIELD(DiningTable, section, TEXT, .max = 60),                                              \
        FIELD(DiningTable, features, TEXT, .max = 200),                                            \
        FIELD(DiningTable, joins, TEXT, .max = 60),                                                \
        FIELD(DiningTable, x, INT, .max = FLOOR_MAX_PLACE),                                        \
        FIELD(DiningTable, y, INT, .max = FLOOR_MAX_PLACE)

/* A party without its phone number and the server's bookkeeping, as a receipt may keep it. */
extern const Shape party_outline_shape;
extern const Shape party_shape, dining_shape;
extern const Table party_table, dining_table;

#define PARTIES_LIVE .name = "parties_live", .where = "ended_at IS NULL", .order = "rank"

/* Live ones by rank; ended ones by when they joined; all sites' by `wake_at`. */
extern const Index parties_live, parties_ended, parties_with_phone, parties_due;
extern const Index all_dining_tables;

extern const Domain waitlist_domain;

bool party_is_queued(const Party *party); /* waiting or paged */
