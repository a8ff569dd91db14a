/* What a host has asked for: it tells how each ended, and keeps the way back. */
#pragma once

#include "ui/app.h"

typedef struct {
    const MutationType *type;
    const void *args;
} Move;

typedef struct {
    Move forward, back; /* `back` has no type when it cannot be undone */
    const char *done;   /* such as "Seated Okafor" */
} Deed;

typedef struct {
    GPtrArray *records; /* the latest last */
} Deeds;

/* Copies the deed, and returns the number of its request. */
unsigned deeds_do(App *app, Deeds *deeds, Deed deed);

/* Tells of a deed that was accepted, and forgets one that was refused. */
void deeds_hear(App *app, Deeds *deeds, unsigned request, Answer answer);

bool deeds_can_undo(const Deeds *deeds);
void deeds_undo(App *app, Deeds *deeds);

/* Forgets all, and frees what it holds. A zeroed one is empty too. */
void deeds_clear(Deeds *deeds);
