/* The rig's terminals, of any role, and the link between each and the server. */
#pragma once

#include "tests/support/rig.h"

/* A lane is idle when it has neither. */
typedef struct {
    const char *request;
    Verdict reply;
} RigLane;

typedef struct {
    const char *id, *path;
    Key key;
    RigFaults faults;
    Replica replica;
    Client *client;
    RigLane lanes[LANES];
    GArray *heard; /* of Answer */
} RigTill;

/* Creates and enrols a terminal, and syncs it. */
RigTill *rig_enrol(Role role);

/* Another process with the same identity, on the till's own file or on a backup of it. */
RigTill *rig_clone(const RigTill *till, const char *path);

/* Ends the process without warning, and starts it on this file. */
void rig_restart(RigTill *till, const char *path);
void rig_stop(RigTill *till);

/* As the screens would. */
G_GNUC_PRINTF(3, 4) Answer rig_do(RigTill *till, const MutationType *type, const char *json, ...);
G_GNUC_PRINTF(3, 4) Answer rig_ask(RigTill *till, const Action *query, const char *json, ...);
ReplicaStatus rig_status(RigTill *till);

/* The last that the till heard of a mutation, or else `answer` itself. */
Answer rig_heard(const RigTill *till, Answer answer);

/* The three legs of an exchange. rig_send() is false when the client has nothing to send. A pull
 * does not wait for news. */
bool rig_send(RigTill *till, Lane lane);
void rig_serve(RigTill *till, Lane lane);
void rig_receive(RigTill *till, Lane lane);

/* Whichever leg is next; true when that leaves the lane idle. */
bool rig_advance(RigTill *till, Lane lane);

/* All the legs that are left. */
void rig_exchange(RigTill *till, Lane lane);

/* Loses what is on its way, in either direction, and lets the client know. */
void rig_cut(RigTill *till);

/* Lets time pass while the till runs and cannot reach the server. */
void rig_stay_cut(RigTill *till, Time span);

/* The server's reply to a request, which may be one that the client has given up on. */
Verdict rig_reply_to(const RigTill *till, Lane lane, const char *request);

/* Exchanges until the till is level. */
void rig_sync(RigTill *till);

/* The nth seat that only this till may sell, as its replica has it, or -1. */
int rig_own_seat(RigTill *till, const char *show, int n);
