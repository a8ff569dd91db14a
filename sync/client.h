/* The terminal's end of sync, as steps. Whoever drives it asks what to send on each of two lanes,
 * and reports the reply or the lack of one. It has no threads, sockets or clock of its own.
 *
 * From LINK_OFFLINE a pull probes the server. Once that works the queue is pushed, and only when it
 * is all answered is the link LINK_ONLINE: until then sales come from the allotment, and none waits
 * behind the backlog. */
#pragma once

#include "sync/submit.h"

typedef enum { LINK_OFFLINE, LINK_CONNECTING, LINK_CATCHING_UP, LINK_ONLINE } LinkState;
typedef enum { LANE_PUSH, LANE_PULL, LANES } Lane;

/* The statuses of trouble that is the terminal's own. The server never answers with them. */
enum { TROUBLE_REPLICA = 500, TROUBLE_DISK_FULL = 507 };

typedef struct Client Client;

/* Hears the server's verdict on each pushed mutation, and ANSWER_UNKNOWN for an awaited one that
 * got none. The body is valid during the call. */
typedef void Listener(void *context, Answer answer);

/* The replica must outlive it. A pull waits up to `wait_seconds` for news. */
Client *client_new(const Replica *replica, int wait_seconds, Listener *listener, void *context);
void client_free(Client *client);

/* On disk when it returns. A failure of the replica is a refusal, and nothing is saved. */
Answer client_submit(Client *client, const MutationType *type, const void *args, Pool *pool);

/* The same for people whose PINs the caller has checked, in place of the replica's own actor's. */
Answer client_submit_as(Client *client, Crew crew, const MutationType *type, const void *args,
                        Pool *pool);

typedef struct {
    const char *body; /* NULL when there is nothing to send now; valid until the lane's next step */
    int wait_seconds; /* how long the server may rightly stay silent */
} ClientRequest;

/* The lane must be idle. A failure of the replica takes the link offline, as below. */
ClientRequest client_request(Client *client, Lane lane);

/* When either leaves the link offline, the driver must abandon the other lane's request. After
 * that it should pause before it asks again. */
void client_reply(Client *client, Lane lane, Verdict reply);
void client_no_reply(Client *client, const char *cause);

/* For a driver that would otherwise wait: does work that a later step would have to, and says
 * whether there was any. This too can leave the link offline.
 *
 * It writes a very first copy while the rest is on its way. The replica's store is then in an open
 * batch, and locked, until the link leaves LINK_CONNECTING or something is submitted. */
bool client_work_ahead(Client *client);

LinkState client_link(const Client *client);

/* Why the link is offline; NULL when it is not. A refusal has its status, and silence has none. */
const Refusal *client_trouble(const Client *client);

/* Whether the last pull left nothing to push, to pull or to ask for. */
bool client_is_level(const Client *client);
