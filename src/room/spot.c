#include "room/spot.h"

#include "site/guest.h"

#include <sodium.h>
#include <string.h>

/* What the intervals aim to ask of the servers for one show. */
enum { POLLS_PER_SECOND = 2000 };

static const Time shortest_poll = SECONDS(1);

static const char *const state_names[] = {"early",    "waiting", "paused",   "held",
                                          "admitted", "expired", "sold_out", NULL};

static const Field turn_fields[] = {FIELD(Turn, state, ENUM, .names = state_names),
                                    FIELD(Turn, position, INT),
                                    FIELD(Turn, estimate_seconds, INT),
                                    FIELD(Turn, poll_ms, INT),
                                    FIELD(Turn, opens_at, TIME),
                                    FIELD(Turn, ticket_limit, INT),
                                    FIELD(Turn, pass, TEXT),
                                    FIELD(Turn, expires_at, TIME)};
const Shape turn_shape = SHAPE(Turn, turn_fields);

typedef struct {
    Id seal, pass;
    int64_t number; /* little-endian */
} Stub;

static Id seal(const Key *key, const char *purpose, Spot spot)
{
    int64_t number = GINT64_TO_LE(spot.number);
    Id result;
    crypto_generichash_state state;
    crypto_generichash_init(&state, key->bytes, sizeof key->bytes, sizeof result);
    crypto_generichash_update(&state, (const uint8_t *)purpose, strlen(purpose) + 1);
    crypto_generichash_update(&state, spot.show.bytes, sizeof spot.show);
    crypto_generichash_update(&state, spot.pass.bytes, sizeof spot.pass);
    crypto_generichash_update(&state, (const uint8_t *)&number, sizeof number);
    crypto_generichash_update(&state, (const uint8_t *)spot.site, strlen(spot.site));
    crypto_generichash_final(&state, result.bytes, sizeof result);
    return result;
}

Id spot_pass_for(const Key *key, const char *site, Id show, Id request)
{
    return seal(key, "pass", (Spot){.site = site, .show = show, .pass = request});
}

const char *spot_token(const Key *key, Spot spot, Pool *pool)
{
    Stub stub = {seal(key, "spot", spot), spot.pass, GINT64_TO_LE(spot.number)};
    return pool_adopt(pool, secret_encode((Bytes){(const uint8_t *)&stub, sizeof stub}));
}

bool spot_read(const Key *key, const char *token, Spot *spot)
{
    Stub stub;
    size_t size;
    if (sodium_base642bin((uint8_t *)&stub, sizeof stub, token, strlen(token), NULL, &size, NULL,
                          sodium_base64_VARIANT_URLSAFE_NO_PADDING) != 0 ||
        size != sizeof stub)
        return false;
    spot->number = GINT64_FROM_LE(stub.number);
    spot->pass = stub.pass;
    Id due = seal(key, "spot", *spot);
    return sodium_memcmp(&due, &stub.seal, sizeof due) == 0;
}

/* The interval at which the whole queue would ask no more than it should. */
static Time crowd_interval(const Line *line)
{
    return SECONDS(line->joined - line->admitted) / POLLS_PER_SECOND;
}

/* Up to a quarter comes off by the number, so that those who came together drift apart. */
static Time spread(Time interval, Spot spot)
{
    Time bounded = MIN(interval, SPOT_LONGEST_POLL);
    return MAX(bounded - bounded * (spot.number % 256) / 1024, shortest_poll);
}

/* The early come back after the opening, and not all at once. */
static Time early_interval(Spot spot, const Outlook *outlook, Time now)
{
    Time delay = MIN(crowd_interval(&outlook->line), SPOT_LONGEST_POLL) * (spot.number % 256) / 256;
    Time interval = outlook->opens_at - now + delay;
    return interval > SPOT_LONGEST_POLL ? spread(interval, spot) : MAX(interval, shortest_poll);
}

static void tell_waiting(Turn *turn, Spot spot, const Outlook *outlook, Time now)
{
    int64_t rate = outlook->admit_per_second;
    Time crowd = crowd_interval(&outlook->line);
    turn->state = !rate || now < outlook->opens_at ? TURN_PAUSED
                  : outlook->available > 0         ? TURN_WAITING
                                                   : TURN_HELD;
    /* While the queue stands, the front still asks oftener than the back. */
    Time wait = SECONDS(turn->position) / (turn->state == TURN_WAITING ? rate : MAX(rate, 100));
    turn->poll_ms = spread(CLAMP(crowd, wait / 4, wait), spot);
    if (turn->state == TURN_WAITING)
        turn->estimate_seconds = (turn->position + rate - 1) / rate;
}

static void tell_admitted(Turn *turn, const Key *key, Spot spot, Time expires_at, Pool *pool)
{
    Guest visitor = {ROLE_VISITOR, spot.pass, spot.show, expires_at};
    turn->state = TURN_ADMITTED;
    turn->position = turn->estimate_seconds = 0;
    turn->pass = guest_token(key, spot.site, visitor, pool);
    turn->expires_at = expires_at;
}

Turn spot_turn(const Key *key, Spot spot, const Outlook *outlook, Time now, Pool *pool)
{
    const Line *line = &outlook->line;
    Turn turn = {.state = TURN_EXPIRED,
                 .position = INT_NONE,
                 .estimate_seconds = INT_NONE,
                 .poll_ms = spread(SPOT_LONGEST_POLL, spot),
                 .opens_at = outlook->opens_at,
                 .ticket_limit = outlook->ticket_limit};
    if (outlook->available + outlook->held <= 0) {
        turn.state = TURN_SOLD_OUT;
        return turn;
    }
    /* The store was restored to a time before this visitor came. */
    if (spot.number >= line->joined)
        return turn;
    int64_t rank = line_rank(line, spot.number);
    if (rank < 0) {
        turn.state = TURN_EARLY;
        turn.poll_ms = early_interval(spot, outlook, now);
    } else if (rank >= line->admitted) {
        turn.position = rank - line->admitted + 1;
        tell_waiting(&turn, spot, outlook, now);
    } else if (line_pass_end(line, rank) > now) {
        tell_admitted(&turn, key, spot, line_pass_end(line, rank), pool);
    }
    return turn;
}
