#include "tests/support/rush.h"

#include "tests/support/load.h"
#include "tests/support/prover.h"
#include "tests/support/wires.h"

#include <string.h>

enum {
    CONNECTIONS = 128,
    LARGEST_PARTY = 4,
    ONE_IN_WHO_ABANDONS = 10,
    SLOTS_A_SECOND = 100,
    SLOTS = 64 * SLOTS_A_SECOND, /* of the wheel, which spans the longest interval */
    LONGEST_SECONDS = 900,
};

typedef enum { STEP_JOIN, STEP_POLL, STEP_HOLD, STEP_PAY } Step;

typedef struct {
    Step step;
    int party;
    bool abandons;
    char spot[64];
    char *secret; /* for the step: its proof, its pass or its order's token */
    GList link;
} Guest;

typedef struct {
    Rush rush;
    const char *site;
    Wires *wires;
    Guest *guests;
    bool *sold;
    size_t arrived, gone;
    GQueue due, wheel[SLOTS];
    size_t slot; /* counts from the start */
    GString *request;
    double started_at;
    RushResult result;
} Crowd;

static void send_step(Crowd *self, Guest *guest)
{
    size_t n = (size_t)(guest - self->guests);
    const char *show = self->rush.show, *secret = guest->secret;
    char path[160], body[160] = "{}";
    if (guest->step == STEP_JOIN) {
        g_snprintf(path, sizeof path, "/shows/%s/queue", show);
        if (secret)
            g_snprintf(body, sizeof body, "{\"proof\":\"%s\"}", secret);
    } else if (guest->step == STEP_POLL) {
        g_snprintf(path, sizeof path, "/shows/%s/queue/%s", show, guest->spot);
    } else if (guest->step == STEP_HOLD) {
        g_snprintf(path, sizeof path, "/shows/%s/holds", show);
        g_snprintf(body, sizeof body, "{\"quantity\":%d}", guest->party);
    } else {
        g_strlcpy(path, "/my/order/pay", sizeof path);
    }
    bool posts = guest->step != STEP_POLL, has_token = guest->step >= STEP_HOLD;
    char text[1024];
    g_snprintf(
        text, sizeof text,
        "%s /v1/sites/%s%s HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: 10.%zu.%zu.%zu\r\n"
        "%s%s%sContent-Length: %zu\r\n\r\n%s",
        posts ? "POST" : "GET", self->site, path, n >> 16 & 255, n >> 8 & 255, n & 255,
        has_token ? "Authorization: Bearer " : "", has_token ? secret : "", has_token ? "\r\n" : "",
        posts ? strlen(body) : 0, posts ? body : "");
    wires_send(self->wires, g_string_assign(self->request, text), guest, 0);
}

/* Takes over the secret. */
static void go_on(Crowd *self, Guest *guest, Step step, char *secret, int64_t pause_ms)
{
    g_free(guest->secret);
    guest->secret = secret;
    guest->step = step;
    size_t slots = (size_t)pause_ms * SLOTS_A_SECOND / 1000 + 1;
    g_assert_cmpuint(slots, <, SLOTS);
    if (pause_ms)
        g_queue_push_tail_link(&self->wheel[(self->slot + slots) % SLOTS], &guest->link);
    else
        send_step(self, guest);
}

static void leave(Crowd *self, Guest *guest, size_t *count)
{
    g_clear_pointer(&guest->secret, g_free);
    ++*count;
    self->gone++;
}

/* Where a member's value starts. A JSON parser would cost as much as the server's whole answer. */
static const char *after(const char *body, const char *start)
{
    const char *at = strstr(body, start);
    if (!at)
        g_error("a guest missed %s in %s", start, body);
    return at + strlen(start);
}

static char *text_after(const char *body, const char *start)
{
    const char *text = after(body, start);
    return g_strndup(text, strcspn(text, "\""));
}

static void take_turn(Crowd *self, Guest *guest, const char *body)
{
    const char *state = after(body, "\"state\":\"");
    if (g_str_has_prefix(state, "expired"))
        g_error("a guest missed its pass");
    if (g_str_has_prefix(state, "sold_out"))
        leave(self, guest, &self->result.turned_away);
    else if (g_str_has_prefix(state, "admitted"))
        go_on(self, guest, STEP_HOLD, text_after(body, "\"pass\":\""), 0);
    else
        go_on(self, guest, STEP_POLL, NULL, g_ascii_strtoll(after(body, "\"poll_ms\":"), NULL, 10));
}

static void hear_join(Crowd *self, Guest *guest, Heard heard)
{
    if (heard.status == 403) {
        json_t *refusal = json_loads(heard.body, 0, NULL);
        go_on(self, guest, STEP_JOIN, prover_solve(refusal), 0);
        json_decref(refusal);
        return;
    }
    g_autofree char *token = text_after(heard.body, "\"token\":\"");
    g_strlcpy(guest->spot, token, sizeof guest->spot);
    if (++self->result.joins == self->rush.visitors)
        self->result.joined_after = load_clock() - self->started_at;
    take_turn(self, guest, heard.body);
}

/* A party that does not fit settles for one seat, and then waits for a hold to lapse. */
static void hear_hold(Crowd *self, Guest *guest, Heard heard)
{
    if (heard.status == 409) {
        go_on(self, guest, STEP_POLL, NULL, guest->party > 1 ? 1 : 2000);
        guest->party = 1;
    } else if (heard.status == 201 && guest->abandons) {
        leave(self, guest, &self->result.abandoned);
    } else {
        go_on(self, guest, STEP_PAY, text_after(heard.body, "\"token\":\""), 0);
    }
}

static void hear_payment(Crowd *self, Guest *guest, Heard heard)
{
    char *at = (char *)after(after(heard.body, "\"state\":\"sold\""), "\"seats\":");
    while (*at != ']') {
        size_t seat = g_ascii_strtoull(at + 1, &at, 10);
        if (seat >= self->rush.seats || self->sold[seat])
            g_error("seat %zu was sold twice", seat);
        self->sold[seat] = true;
        if (++self->result.seats_bought == self->rush.seats)
            self->result.sold_out_after = load_clock() - self->started_at;
    }
    leave(self, guest, &self->result.orders);
}

static void hear(void *context, Heard heard)
{
    Crowd *self = context;
    Guest *guest = heard.tag;
    if (heard.status == 429 || heard.status == 503) {
        self->result.told_to_wait++;
        go_on(self, guest, guest->step, g_steal_pointer(&guest->secret), 1000);
    } else if (guest->step == STEP_JOIN) {
        hear_join(self, guest, heard);
    } else if (guest->step == STEP_POLL) {
        self->result.polls++;
        take_turn(self, guest, heard.body);
    } else if (guest->step == STEP_HOLD) {
        hear_hold(self, guest, heard);
    } else {
        hear_payment(self, guest, heard);
    }
}

/* Once the seats are gone and all have come, the wheel turns as fast as the answers allow. */
static void turn_wheel(Crowd *self, double elapsed)
{
    bool hurries = self->result.sold_out_after > 0 && self->arrived == self->rush.visitors;
    if (!hurries && (double)self->slot >= elapsed * SLOTS_A_SECOND)
        return;
    GQueue *slot = &self->wheel[++self->slot % SLOTS];
    self->due = *slot;
    g_queue_init(slot);
}

static Guest *next_guest(Crowd *self, GRand *random)
{
    double elapsed = load_clock() - self->started_at;
    if (elapsed > LONGEST_SECONDS)
        g_error("the sale has stalled with %zu seats sold", self->result.seats_bought);
    for (int turns = 0; !self->due.length && turns < SLOTS_A_SECOND; turns++)
        turn_wheel(self, elapsed);
    if (self->due.length)
        return g_queue_pop_head_link(&self->due)->data;
    if (self->arrived == self->rush.visitors ||
        (double)self->arrived > elapsed * self->rush.arrivals_per_second)
        return NULL;
    Guest *guest = &self->guests[self->arrived++];
    *guest = (Guest){.party = g_rand_int_range(random, 1, LARGEST_PARTY + 1),
                     .abandons = !g_rand_int_range(random, 0, ONE_IN_WHO_ABANDONS),
                     .link.data = guest};
    return guest;
}

RushResult rush_run(Venue *venue, Rush rush)
{
    g_autoptr(Wires) wires = wires_open(venue, CONNECTIONS);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) request = g_string_new(NULL);
    g_autofree Guest *guests = g_new(Guest, rush.visitors);
    g_autofree bool *sold = g_new0(bool, rush.seats);
    g_autofree Crowd *self = g_new(Crowd, 1);
    *self = (Crowd){
        rush, venue->site, wires, guests, sold, .request = request, .started_at = load_clock()};
    while (self->gone < rush.visitors) {
        for (Guest *guest; wires_idle(wires) && (guest = next_guest(self, random));)
            send_step(self, guest);
        wires_hear(wires, 0.001, hear, self);
    }
    self->result.seconds = load_clock() - self->started_at;
    return self->result;
}
