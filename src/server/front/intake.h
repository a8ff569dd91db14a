/* The bytes of one connection's request, before libevent has all of it. Until a staff token in its
 * head has passed, it may take only a little memory. */
#pragma once

#include "server/front/roster.h"

#include <event2/bufferevent.h>

enum { INTAKE_MAX_HEAD_BYTES = 16 << 10 };

/* What all the connections of a node share. */
typedef struct {
    const Config *config;
    Roster *roster;
    size_t held[2]; /* by `is_vouched` */
} Intakes;

typedef struct {
    Intakes *all;
    struct bufferevent *stream;
    size_t held;
    bool is_vouched;
    bool is_refused;  /* it has been told so, and what it still sends is thrown away */
    GString *head;    /* its first bytes, or NULL */
    Call *looking_up; /* its token, while nothing more is read; or NULL */
} Intake;

/* Takes note of the newest bytes in the stream's input. */
void intake_add(Intake *intake, size_t count);

/* The request is whole. It counts until it is released. */
void intake_finish(Intake *intake);

/* Starts the next, with the bytes that have been read of it already. */
void intake_release(Intake *intake, size_t left_over);
