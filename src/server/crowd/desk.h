/* Routes that the loop answers by itself, from memory. Everything here runs on the loop. */
#pragma once

#include "server/front/http.h"
#include "server/readers.h"

/* What the loop lends to its desks. */
typedef struct {
    const Origin *origin;
    struct event_base *base;
    Readers *readers;      /* for call_for_errand() */
    GPtrArray *for_writer; /* posted together by `flush`, after the events that were ready */
    struct event *flush;
    size_t open_calls; /* read and not yet answered; the server does not stop before they are */
} Foyer;

struct DeskRoute {
    Action action; /* without `run`; a stored token is refused unless `is_public` */

    /* Must give the call to desk_answer(), at once or later. Its arguments have not been read:
     * see desk_path_id() and call_read(). */
    void (*serve)(void *state, Call *call);
};

struct Desk {
    const DeskRoute *routes; /* ends in one without `serve` */
    void *(*open)(Foyer *foyer);

    /* No call is open and no errand's `then` will run any more. */
    void (*close)(void *state);
};

/* Ends in NULL. */
extern const Desk *const desk_list[];

/* Sends the call's verdict, with its `reply`, and frees the call. */
void desk_answer(Foyer *foyer, Call *call);

/* The id in the path, or else false after answering with a 404. */
bool desk_path_id(Foyer *foyer, Call *call, Id *id);

/* To the writer. */
void desk_pass_on(Foyer *foyer, Call *call);

/* Has the writer run one of the server's own mutations; see call_set_own(). `then` gets the call
 * that is returned, with `sender` and a call_verdict(), and the loop frees it afterwards. */
Call *desk_write(Foyer *foyer, const char *site, const MutationType *type, const void *args,
                 void (*then)(Call *), void *sender);

/* A key for a desk's GHashTable, as the first member of what it keeps for a show. */
typedef struct {
    const char *site;
    Id show;
} ShowKey;

GHashTable *desk_table_of_shows(GDestroyNotify free_entry);

typedef struct Desks Desks;

Desks *desks_open(Foyer *foyer);
void desks_close(Desks *desks);
void desks_serve(Desks *desks, Call *call);
