/* What the parts of a Client share: its link, its submissions and its two lanes. */
#pragma once

#include "sync/client.h"

#define DISK_FULL_WORDS "This terminal's disk is full. Free some space."

struct Client {
    const Replica *replica;
    Id id;
    int wait_seconds;
    Listener *listener;
    void *context;

    LinkState link;
    Refusal trouble;
    bool level, pushing;
    bool doubting;  /* asking after a mutation writes to the inbox, even if its receipt is here */
    bool owes_pull; /* no pull has begun since it did */
    GHashTable *awaited; /* the ids of online mutations */
    Id chore;            /* the last online one */
    Time chores_paused_at, forgot_at;
    List pushed;          /* the last batch */
    List unsaved;         /* the verdicts on it, or on the one before */
    int64_t unsaved_upto; /* the queue position of the last of those */
    Pool *push_pool, *verdict_pool, *trouble_pool;

    /* The pull in progress: where the replica stood when it began, and where its pages have got to.
     */
    Pool *pull_pool;
    const char *base, *cursor;
    Staged staged;
    char *unread;  /* the last page, while the next is asked for; or NULL */
    Time heard_at; /* by the server's clock */
    bool paging;
    bool put_off;   /* for a backlog, of which no push has been answered since */
    bool overtaken; /* another process on this folder pulled meanwhile, so the pages are stale */
};

/* Ends a batch; a replica that fails takes the link down, which also gives it time. */
bool client_settle(Client *client, DbAccess access);

/* False when the replica fails. */
bool client_save_verdicts(Client *client);

/* The first leaves a batch open, if it finds any rows; the second ends that without a trace. */
bool client_take_early_rows(Client *client);
void client_drop_early_rows(Client *client);

/* Tells the listener that each awaited mutation is in doubt, and takes a new `id`. */
void client_stop_awaiting(Client *client);

/* Runs replica_forget(), at most once an hour. */
void client_forget_when_due(Client *client);

/* Queues the domains' upkeep, and says whether there was any. The queue must be empty, so that the
 * replica shows the outcome of the last round; the link is therefore online from here on. */
bool client_do_chores(Client *client);

/* A reply that cannot be read fails, and is the caller's to act on. */
ClientRequest client_request_push(Client *client);
bool client_take_verdicts(Client *client, const char *body, GError **error);
ClientRequest client_request_pull(Client *client);
bool client_read_unread(Client *client, GError **error);
bool client_take_page(Client *client, const char *body, GError **error);
