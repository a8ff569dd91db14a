/* From a method and a path to the descriptor that serves it. */
#pragma once

#include "model/action.h"

typedef enum {
    ROUTE_QUERY,
    ROUTE_MUTATION,
    ROUTE_PUSH,
    ROUTE_PULL,
    ROUTE_STREAM,
    ROUTE_DESK,
    ROUTE_HEALTH,
    ROUTE_CALLBACK,
    ROUTE_METRICS
} RouteKind;

typedef struct Desk Desk;
typedef struct DeskRoute DeskRoute;

typedef struct {
    RouteKind kind;
    const Action *action;
    const MutationType *mutation;
    const Stream *stream;
    const Desk *desk;
    const DeskRoute *at_desk;
    const char *site; /* "" outside /v1/sites/SITE */
    const char *parameter,
        *value;       /* the argument that the path gives, or NULL; a callback's or page's path */
    const char *tail; /* for a desk: what a second parameter gives, at the end of the path */
    const char *allowed; /* after a 405, the methods that the path takes */
} Route;

/* Gives a verdict with status 0, and the route with its texts in the pool; or a 404 or 405. */
Verdict route_find(const char *method, const char *path, Pool *pool, Route *route);

/* Mutations may share a method and a path. Turns to the one that is for this role, if any is. */
void route_suit(Route *route, Role role);

Verdict route_no_such_path(Pool *pool);
