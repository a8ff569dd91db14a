/* What hosts and guests do with a party. All but party_reply are queued, and answer with its
 * Standing. */
#pragma once

#include "site/outbox.h"
#include "waitlist/rows.h"

/* One table, or several that are pushed together, as texts of their ids; or neither. */
typedef struct {
    Id table;
    List tables;
    bool take; /* even if it is too small, or kept for another party, which then loses it */
} TableArgs;

/* With a table, the party is a walk-in and sits down at once. Leave the quotes INT_NONE to have
 * them worked out. A terminal makes `id` if there is none. */
typedef struct {
    TableArgs at;
    Id id;
    const char *name;
    int64_t size;
    const char *phone, *pager, *notes, *wish;
    int64_t quote_minutes, quote_low, quote_high;
    bool walk_in, self_service;
} JoinArgs;

typedef struct {
    Id party;
} PartyArgs;

extern const Shape party_args_shape;

/* A Party with `row.id`; fields that are NULL or INT_NONE stay, and "" clears one. */
typedef Party EditArgs;

typedef struct {
    Id party;
    int64_t position; /* from 1; INT_NONE for one place up */
} PlaceArgs;

typedef struct {
    TableArgs at;
    Id party;
} SeatArgs;

typedef struct {
    Id party;
    Step step; /* that is to be undone; STEP_ANY for whichever was last */
    Id by;     /* whose step it must be, or none; a terminal fills in what it saw */
} UndoArgs;

typedef enum { REPLY_COMING, REPLY_LEAVING } GuestReply;

typedef struct {
    Id party;
    GuestReply answer;
} AnswerArgs;

#define PARTY_ANSWER                                                                               \
    FIELD(AnswerArgs, answer, ENUM, .required = true,                                              \
          .names = (const char *const[]){"coming", "leaving", NULL})

/* Acts on a guest's answer, and gives the Standing. One that no longer applies changes nothing. */
const void *party_hear(Txn *txn, const Party *old, GuestReply answer, bool automatic);

/* Why guests cannot put themselves on the list now, or NULL. */
const char *party_why_closed(Txn *txn);
extern const Reason reason_list_closed;

extern const MutationType party_join;  /* JoinArgs */
extern const MutationType party_edit;  /* EditArgs */
extern const MutationType party_place; /* PlaceArgs */

/* SeatArgs. Without a table, seat and page use what is kept or suggested for the party; page may
 * also go without any. Move is for a party that is seated. */
extern const MutationType party_seat, party_move, party_page;

extern const MutationType party_page_again, party_leave, party_no_show; /* PartyArgs */

/* UndoArgs. Takes back a join, page, seating, finish, leaving, no-show or expiry. */
extern const MutationType party_undo;

/* AnswerArgs. "Coming" stops a paged party's timers, and brings a no-show back at the head. */
extern const MutationType party_answer;
extern const MutationType party_reply; /* ReplyArgs: the same as a guest texted it; server only */
