/* A show's waiting room, as a manager set it. Every public hold goes through one. */
#pragma once

#include "tickets/rows.h"

enum {
    ROOM_MAX_RATE = 1000000,
    ROOM_MAX_TICKETS = 100,
    ROOM_MIN_PASS_SECONDS = 120,
    ROOM_MAX_PASS_SECONDS = 3600,
};

/* Its id is the show's. */
typedef struct {
    Row row;
    Time opens_at; /* 0 for one that has always been open */
    int64_t admit_per_second;
    int64_t ticket_limit; /* for one pass */
    int64_t pass_seconds;
    bool paused; /* nobody is admitted, but guests may join and passes work */
    bool closed;
} Room;

extern const Shape room_shape;
extern const Table room_table;
extern const MutationType room_set, room_pause, room_resume, room_close;
extern const Reason reason_not_on_sale;

extern const Domain room_domain;

/* The room through which the public may buy this show, now or from its `opens_at`. With the site's
 * `public_sales` on, a show without one has a room that is open and quick. NULL when the show is
 * not for the public, is cancelled or has started; room_need() then also refuses. */
const Room *room_of(Txn *txn, const Show *show);
const Room *room_need(Txn *txn, const Show *show);

/* A copy of the show's own room, or else of the one that the site gives it, which may be closed. */
Room *room_edit(Txn *txn, Id show);
