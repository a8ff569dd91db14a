/* A server and its terminals in one process, on temporary SQLite files; in a run with a shared
 * cluster, the server's path is the URI of a database instead, whose schema a test must leave as it
 * was. Time moves only when told to, all randomness follows from a seed, and messages travel only
 * when carried.
 *
 * There is one rig at a time, since a World's clock has no context. What it returns lives until
 * rig_close(). JSON is written with ' for ". A rig that cannot do as it is told aborts. */
#pragma once

#include "model/json.h"
#include "sync/client.h"
#include "tests/support/rig_db.h"

#define RIG_SITE "kino"

enum { RIG_SEATS = 100 };

typedef struct {
    Time now;
    unsigned channels;      /* of the server, from its next start */
    const char *public_url; /* likewise */
    const PushSetup *push;  /* the same */
    size_t page_rows;       /* of a pull */
    Timekeeper *keeper;     /* of the server, from its next start; or NULL */
    Time jump;              /* how far the server's clock is from `now` */
    GRand *random;
    Key key;
    Store *server;
    RigFaults faults;
    const char *folder, *path;
    const char *hall; /* 10 rows of 10 */
    GPtrArray *tills, *json, *databases;
    Pool *pool;
} Rig;

extern Rig rig;

/* Starts with the site, as its defaults have it, and the hall. */
void rig_open(guint32 seed);
void rig_close(void);

Key rig_new_key(void);
const char *rig_new_path(void);
Store *rig_open_store(const char *path, Key key, RigFaults *faults);

/* Stops the server and starts it on this store: rig.path, or a backup. */
void rig_restart_server(const char *path);

/* The same on a backup, with every site paused as `usherd restore` leaves it. */
void rig_restore_server(const char *backup, Time made_at);

/* Copies a store that is in use, and returns the copy's path. */
const char *rig_backup(const char *path);

/* Runs the scheduler once, and returns when it is next due. */
Time rig_fire_deadlines(size_t limit);

/* The server's verdict is an ANSWER_FINAL. */
G_GNUC_PRINTF(2, 3) Answer rig_call(const MutationType *type, const char *json, ...);
G_GNUC_PRINTF(2, 3) Answer rig_query(const Action *query, const char *json, ...);

/* The same for another than the owner. */
G_GNUC_PRINTF(3, 4)
Answer rig_call_as(Actor actor, const MutationType *type, const char *json, ...);
G_GNUC_PRINTF(3, 4) Answer rig_query_as(Actor actor, const Action *query, const char *json, ...);

/* The answer, which must be an acceptance; and the id of the thing that it made. */
Answer rig_accepted(Answer answer);
const char *rig_made(Answer answer);

/* A mutation as the owner's REST request would make it, to change before it runs. */
G_GNUC_PRINTF(2, 3) Mutation *rig_mutation(const MutationType *type, const char *json, ...);
Answer rig_run(Mutation *mutation);
Answer rig_answer(const Mutation *mutation);

/* The holder of a bearer token, or NULL. */
const Actor *rig_authenticate(const char *token);

/* The secret that an accepted token.create or terminal.create reveals. */
const char *rig_revealed(Answer answer);

/* A new hall from a seat plan. */
const char *rig_hall(const char *name, int standing, const char *csv);

/* A new show that starts in a day: in the hall if `capacity` is 0, else general admission. */
const char *rig_show(int capacity);

const void *rig_read_args(const Action *action, const char *json, va_list values);

/* Begins a reading batch on the server; ends one on any store. */
Txn *rig_begin(Actor actor);
void rig_end(Store *store);

/* Runs a query in a batch that has been begun, and ends the batch. */
Answer rig_query_in(Store *store, Txn *txn, const Action *query, const void *args);

/* The member at a path such as "tickets.0.code", or NULL. */
json_t *rig_json(Answer answer, const char *path);

/* The same as text: a string as it is, the rest as compact JSON. If it is not there, the body. */
const char *rig_text(Answer answer, const char *path);
int64_t rig_number(Answer answer, const char *path);
size_t rig_count(Answer answer, const char *path);
