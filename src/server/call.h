/* One request on its way from the loop, perhaps through a reader and the writer, and back. One
 * thread has it at a time. */
#pragma once

#include "base/mailbox.h"
#include "server/crowd/asset.h"
#include "server/front/address.h"
#include "server/front/proof.h"
#include "server/live/news.h"
#include "server/route.h"
#include "sync/engine.h"

enum {
    CALL_MAX_JSON_BYTES = 1 << 20,
    CALL_QUICK_BYTES = 4 << 10, /* cheaper to read in passing than to hand to a reader */
};

typedef struct Call Call;

/* A read of the server's own. It has a verdict only if the store failed. */
typedef struct {
    void (*run)(Txn *txn, Call *call); /* on a reader */
    void (*then)(Call *call);          /* on the loop, which frees the call afterwards */
    void *work;                        /* in the call's pool */
    bool is_quiet;                     /* of a desk's write: nobody is woken for it */
} Errand;

typedef struct {
    const char *name, *value;
} Header;

/* What a desk may add to a verdict. It need last only until the call is answered. */
typedef struct {
    const Header *headers; /* ends in one without a name; may be NULL */

    /* For a verdict that accepts. */
    const char *cache_control; /* "no-store" if NULL */
    const char *date;          /* now if NULL */
    const Asset *asset;        /* is sent in place of the verdict's body, or else a 304 is */
} Extras;

struct Call {
    Pool *pool;
    struct evhttp_request *request; /* the loop's alone; NULL in a notice that a site has changed */
    Route route;
    const char *token; /* or a callback's signature */
    const char *idempotency_key, *media_type, *query, *last_event_id;
    const char *body;
    size_t size;

    int64_t read_at; /* by g_get_monotonic_time() */
    Address client;
    Id token_hash; /* of a stored token, or of the one that a bidder's link names */

    /* As the bouncer has found; a provider or a stranger is neither. An errand that is done for
     * guests is a guest's too. */
    bool is_staff, is_guest;

    Toll toll;
    int64_t guesses_paid; /* by a kiosk, before it was let in */
    Time retry_after;     /* with a 429 or 503; 0 for a second */

    Actor actor;
    bool is_known;        /* the loop could tell the actor without the store */
    const void *args;     /* of a query or a pull, once read */
    GPtrArray *mutations; /* of a mutation or a push, once read */
    News *news;           /* of a stream, once read */
    Verdict verdict;      /* has a status once there is one */
    Extras reply;

    /* On the steady clock. */
    Time waits_until; /* for news, or for its site's lock */
    Time came_at;     /* to a desk that keeps it waiting */

    /* For the server's own: where the writer hands it back in place of the loop, and to whom. */
    Mailbox *returns_to;
    void *sender;
    Errand errand;

    /* A pull that found nothing may wait; see waiting.h. */
    bool idle;
    uint64_t sent_at_change;
    struct event *timer;
};

Call *call_new(void);
void call_free(Call *call);

size_t call_max_bytes(const Route *route);

/* Sets a 429. `what` is a sentence without its full stop. */
void call_refuse_as_too_many(Call *call, Time wait, const char *what);

/* For Retry-After, or 0 if the status takes none. */
int call_retry_seconds(const Call *call, int64_t status);

/* Sets the actor that the store has for its token, and keeps the origin. */
void call_set_actor(Call *call, Actor actor);

/* Reads the id in the path, or else sets a refusal. */
bool call_path_id(Call *call, Id *id);

/* Reads the body, path and query into `args` or `mutations`, or else sets a refusal. A call that
 * has paid a toll then has an `idempotency_key`, the only one that its proof is good for. */
void call_read(Call *call);

/* Makes one of the server's own mutations, without a receipt, all that the call has to run. The
 * site and the struct of arguments are copied, but not what that points to. */
Mutation *call_set_own(Call *call, const char *site, const MutationType *type, const void *args);

/* Calls to post to the readers. The loop may clear `sender` meanwhile, to disown one. */
Call *call_for_errand(const char *site, void (*run)(Txn *, Call *), void (*then)(Call *),
                      void *sender);
Call *call_for_news(const char *site, News wanted, void (*then)(Call *), void *sender);

/* The call's own verdict, or else that of its first mutation. */
Verdict call_verdict(const Call *call);

/* Post a notice for a site, and for each of a set of sites. */
void call_post_notice(const char *site, Mailbox *done);
void call_post_notices(GHashTable *sites, Mailbox *done);
