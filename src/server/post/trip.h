/* One claim on a message, from finding it due to reporting its outcome. These are the steps; the
 * courier carries the call to the writer and the post to the provider. */
#pragma once

#include "providers/provider.h"
#include "server/call.h"
#include "site/caps.h"

typedef struct {
    Call *call; /* holds the claim and then the report; its pool holds the texts */
    const Provider *provider;
    Job job;
    const char *obstacle; /* why it must not be sent, or NULL */
    Id address;           /* that the claim counts it against, or none */
} Trip;

/* Reads the recipient, and what all sites know of it, in a batch that has been begun. The call gets
 * the claim, whose lease is half as long again as `timeout`. */
Trip trip_plan(Store *store, const Message *due, const Provider *provider, const Caps *caps,
               Time timeout);

typedef enum {
    TRIP_OVER,
    TRIP_REPORTS, /* the call has the report */
    TRIP_POSTS,
} TripStep;

/* Takes the verdict on the claim. With TRIP_POSTS, sets what to send. */
TripStep trip_claimed(Trip *trip, Time now, Post *post);

/* Gives the call the report. */
void trip_answered(Trip *trip, Response response);
