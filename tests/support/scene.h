/* What end-to-end tests say again and again to a venue. Texts belong to the venue. */
#pragma once

#include "tests/support/relay.h"
#include "tests/support/venue.h"

#include <openssl/bio.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>

#include <cmocka.h>

/* The test's state is a venue with the site "kino". */
#define SCENE(test) cmocka_unit_test_setup_teardown(test, scene_open, scene_close)
int scene_open(void **state);
int scene_close(void **state);

#define SCENE_NO_SUCH_ID "00000000-0000-4000-8000-000000000001"

#define assert_contains(text, part) scene_check_contains(text, part, __FILE__, __LINE__)
void scene_check_contains(const char *text, const char *part, const char *file, int line);

/* A problem with this status and code, whose detail has the words. */
#define assert_problem(reply, status, code, words)                                                 \
    scene_check_problem(reply, status, code, words, __FILE__, __LINE__)
void scene_check_problem(Reply reply, long status, const char *code, const char *words,
                         const char *file, int line);

/* The exit status, and words on standard error. Returns the JSON that was printed. */
#define assert_exit(run, status, words) scene_check_exit(run, status, words, __FILE__, __LINE__)
json_t *scene_check_exit(const Run *run, int status, const char *words, const char *file, int line);

/* Formats, and turns each ' into ". */
G_GNUC_PRINTF(2, 3) const char *scene_json(Venue *venue, const char *format, ...);

/* `wish` is JSON members as for scene_json(), such as "'quantity':2". */
Request scene_hold(Venue *venue, const char *show, const char *wish);
Request scene_sale(Venue *venue, const char *show, const char *wish);
Run *scene_start_selling(Venue *venue, Till till, const char *show, const char *wish);
Run *scene_sell(Venue *venue, Till till, const char *show, const char *wish);

Request scene_pay(Venue *venue, json_t *order);

/* The server's "available", "held", "sold" or "allotted". */
json_int_t scene_count(Venue *venue, const char *show, const char *name);

/* The terminal's "queued" or "inbox". */
json_int_t scene_status(Venue *venue, Till till, const char *name);

void scene_sync(Venue *venue, Till till);

/* The number that a query gives on the server's store. */
int64_t scene_stored(Venue *venue, const char *sql);

/* Runs SQL there behind the server's back. */
void scene_execute(Venue *venue, const char *sql);

/* Puts a terminal's clock forward, until it next hears from the server. */
void scene_skip_ahead(Venue *venue, Till till, Time span);

/* A new API token for the site, with its "id" and "token". */
json_t *scene_token(Venue *venue, const char *role);

const char *scene_terminal_token(Venue *venue, Till till);

/* A folder to serve from, with a copy of the stopped server's store. */
const char *scene_back_up(Venue *venue);

/* Changes or adds a line of a settings file. */
void scene_set(Venue *venue, const char *folder, const char *file, const char *name,
               const char *value);

/* Starts the server again with these names and values under [guests]. */
void scene_limit_guests(Venue *venue, const char *const *pairs);
#define SCENE_LIMIT_GUESTS(venue, ...)                                                             \
    scene_limit_guests(venue, (const char *const[]){__VA_ARGS__, NULL})

/* The head of a request under the site, after which the server is to close the connection. */
const char *scene_head(Venue *venue, const char *path, const char *token, size_t body_size);

/* Sends bytes that libcurl would not, over TLS. scene_hear() or BIO_free_all() ends it. */
BIO *scene_dial(Venue *venue, const char *text);

/* All that the server sends until it closes. */
const char *scene_hear(Venue *venue, BIO *connection);
const char *scene_hear_bytes(Venue *venue, BIO *connection, size_t *total);

/* A pull that has nothing to fetch, and will wait longer than a test does. */
BIO *scene_waiting_pull(Venue *venue, Till till);

/* Makes the relay lose the answer to the next ticket that is sold. */
void scene_lose_next_sale(Venue *venue, Relay *relay, RelayMode then);
