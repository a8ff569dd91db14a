/* A real usherd on loopback, in a temporary folder, and the terminals beside it. The programs come
 * from $USHER_BUILD, or else build/, and die with the thread that started them.
 *
 * All that these functions return belongs to the venue and lasts until venue_free(). One that
 * cannot do its job fails the running cmocka test, or outside a test ends the program. */
#pragma once

#include "base/clock.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct {
    GPid pid;
    int status; /* once it has ended: its exit status, or 128 and the signal */
    const char *out_path, *err_path;
    const char *out, *err; /* once it has ended */
    json_t *json;          /* `out`, if that is JSON */
} Run;

typedef struct {
    const char *folder; /* holds everything */
    const char *data;   /* the server's folder */
    const char *store;  /* its database's URI, or NULL for SQLite */
    const char *owner_token;
    const char *site; /* the one made last; paths that do not start with /v1 are under it */
    int port;
    Run *server; /* the one started last; its log is at `err_path` */
    GAsyncQueue *texts, *values;
    GAsyncQueue *callers; /* idle libcurl handles, with their connections */
    GPtrArray *runs, *nodes;
    GArray *reservations;
} Venue;

/* A server that is listening, and has no site yet. Its store is a new database in the shared
 * cluster, if the run has one, or in the cluster that is named; NULL means SQLite. */
Venue *venue_new(void);
Venue *venue_new_on(const char *cluster_uri);

/* A further node, listening, on a copy of the folder. It belongs to the venue, and serves as one.
 */
Venue *venue_add_node(Venue *venue);

/* Fails unless a server that still runs stops cleanly. */
void venue_free(Venue *venue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Venue, venue_free)

/* Returns the server's exit status. */
int venue_stop(Venue *venue, int signal);

/* Sends SIGSTOP, and waits until every thread has stopped, which kill() alone does not. */
void venue_freeze(Venue *venue);

/* Starts it again, on the same port. */
void venue_start(Venue *venue);

/* A port that no other test is given, even while nothing listens there. */
int venue_reserve_port(Venue *venue);

G_GNUC_PRINTF(2, 3) const char *venue_text(Venue *venue, const char *format, ...);

/* As the API writes it. */
const char *venue_time(Venue *venue, Time time);

/* Takes over memory from g_malloc(). */
const char *venue_keep(Venue *venue, char *text);

/* A file's contents, or "" when there is none. */
const char *venue_read(Venue *venue, const char *path);

/* Writes a file in the venue's folder, and returns its path. */
const char *venue_write(Venue *venue, const char *name, const char *text);

/* Copies a folder into a new one in the venue's, and returns that. */
const char *venue_copy_folder(Venue *venue, const char *folder);
void venue_remove_folder(const char *folder);

typedef struct {
    const char *method; /* POST when there is a body, else GET */
    const char *path, *body;
    size_t size;             /* 0 for text that ends in a NUL */
    const char *token;       /* the owner's; "" for none */
    const char *key;         /* Idempotency-Key */
    const char *media_type;  /* application/json */
    const char *certificate; /* the file to trust; the server's cert.pem */
    int port;                /* the server's; or a relay's */
    const char *header;      /* one more, as "Name: value" */
} Request;

typedef struct {
    long status; /* 0 when no answer came; `text` then says why */
    const char *text;
    json_t *json;
    double seconds; /* from after any handshake until the last byte */
} Reply;

/* One request, on a kept connection unless it is for /healthz or names a certificate. Of an event
 * stream, it reads the first event. Fails if the server's own reply is not as share/openapi.json
 * says. Any thread may call it. */
Reply venue_call(Venue *venue, Request request);
void venue_hang_up(Venue *venue);
#define VENUE_CALL(venue, ...) venue_call(venue, (Request){__VA_ARGS__})

/* Fails unless the answer has this status. */
json_t *venue_expect(Venue *venue, long status, Request request);
#define VENUE_EXPECT(venue, status, ...) venue_expect(venue, status, (Request){__VA_ARGS__})

/* POSTs, and returns the id of the thing that this must create. */
const char *venue_create(Venue *venue, const char *path, const char *body);

/* A member that must be there. */
const char *venue_string(json_t *object, const char *name);
json_int_t venue_number(json_t *object, const char *name);

/* These return the new thing's id. A show starts tomorrow and costs 1200; `members` is JSON such as
 * "\"capacity\":10". */
void venue_site(Venue *venue, const char *slug);
const char *venue_hall(Venue *venue, int sections, int rows, int seats_per_row);
const char *venue_show(Venue *venue, const char *members);
const char *venue_seated_show(Venue *venue, int sections, int rows, int seats_per_row);

typedef struct {
    const char *id, *link, *folder;
} Till;

/* A terminal that reaches the server at `port`, or directly when that is 0. The first only gets its
 * link; the second also enrols it. */
Till venue_invite(Venue *venue, const char *name, const char *role, int port);
Till venue_enrol(Venue *venue, const char *name, const char *role, int port);

/* The path of "usher" or "usherd". */
const char *venue_program(Venue *venue, const char *name);

/* Starts the first word, "usher", "usherd" or a whole path, without waiting. They end in NULL. */
Run *venue_spawn(Venue *venue, const char *const *words);
#define VENUE_SPAWN(venue, ...) venue_spawn(venue, (const char *const[]){__VA_ARGS__, NULL})

/* Sends the signal, unless it is 0, and waits for the end. */
Run *venue_finish(Venue *venue, Run *run, int signal);

#define VENUE_RUN(venue, ...) venue_finish(venue, VENUE_SPAWN(venue, __VA_ARGS__), 0)
#define VENUE_USHER(venue, till, ...)                                                              \
    VENUE_RUN(venue, "usher", "--data", (till).folder, __VA_ARGS__)

/* Tries the condition until it holds, and fails after VENUE_PATIENCE_SECONDS. */
#define VENUE_WAIT(condition)                                                                      \
    for (gint64 waiting_since = g_get_monotonic_time(); !(condition);)                             \
    venue_pause(waiting_since, #condition)

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { VENUE_PATIENCE_SECONDS = 90 };
#else
enum { VENUE_PATIENCE_SECONDS = 30 };
#endif

void venue_pause(gint64 since, const char *condition);
