/* The queue of a show's waiting room, in one small row however long it is.
 *
 * A visitor has a number, given in the order of arrival, and a rank, the order of admission. They
 * are the same, except that the numbers given before the sale are shuffled among themselves by a
 * draw, whose seed does not exist until the sale opens. Only line_advance edits the row, under the
 * site's lock, so all nodes share one queue and one rate. These always hold:
 * - `joined` and `admitted` never fall, and no rank changes once it is known;
 * - in any T seconds at most rate * (T + 1) + 1 are admitted;
 * - a rank's pass ends at a time that was fixed when the rank was admitted. */
#pragma once

#include "room/room.h"

typedef struct {
    int64_t from, until; /* numbers, and so ranks; `until` is not among them */
    Id seed;
} Draw;

/* The ranks below `until` that are in no earlier wave. */
typedef struct {
    int64_t until;
    Time expires_at;
} Wave;

/* Its id is the show's. */
typedef struct {
    Row row;
    int64_t joined;      /* the numbers below this are given */
    int64_t early;       /* so many of the last of them wait for a draw */
    int64_t admitted;    /* the ranks below this have had their turn */
    int64_t spent_until; /* the microsecond up to which the rate is used up */
    List draws, waves;
} Line;

extern const Table line_table;

/* A zeroed one for a show whose room nobody has joined. Never NULL. */
const Line *line_of(Txn *txn, Id show);

/* The number that a pass has in a draw. Its id is the pass's. */
typedef struct {
    Row row;
    int64_t number;
    Time forget_at; /* the show's start, when the draw is over and the server has time */
} Entrant;

extern const Table entrant_table;
extern const Deadline entrant_deadline;

typedef struct {
    Id show;
    int64_t joins; /* how many get numbers: the last so many of the result's `joined` */

    /* Of ById, one for each join, or none. Before the sale each is put on record, and one that is
     * there already keeps its number, so that no other node gives it a second chance. */
    List passes;
} Advance;

/* All that is needed to answer a show's visitors. */
typedef struct {
    Line line;
    Time now, opens_at;
    int64_t admit_per_second; /* 0 while paused */
    int64_t ticket_limit;
    int64_t available;
    int64_t held;  /* in baskets, or on their way back from a till */
    List entrants; /* one for each of the `passes`, if they are on record */
} Outlook;

extern const Shape outlook_shape;

/* The server's own. Draws if the sale has opened, gives out numbers, admits those whose turn has
 * come, and answers with an Outlook. It writes nothing if nothing changes. */
extern const MutationType line_advance;

/* Of a number that is given; -1 while it waits for a draw. */
int64_t line_rank(const Line *line, int64_t number);

/* When the pass of an admitted rank ends. One that has ended may get a later time that is past. */
Time line_pass_end(const Line *line, int64_t rank);
