/* What the door's screen, its view and its choice of shows share. */
#pragma once

#include "door/scan.h"
#include "ui/app.h"
#include "ui/widgets/line.h"

enum { DOOR_HISTORY = 40 };

typedef struct {
    Pool *pool;
    Time at;
    const char *code; /* as it was scanned */
    Scanned scanned;
    const char *why; /* of a refusal */
    bool admitted;
    bool failed; /* there is no verdict, as when the disk is full */
} Sighting;

typedef struct {
    Line line;
    Time typed_at;
    GArray *chosen;                /* of the shows' ids; empty to go by the clock */
    Sighting recent[DOOR_HISTORY]; /* the newest first; those without a pool are unused */
    GHashTable *asked;             /* the codes that await a verdict, by request */
    char *last_code;
    Time last_code_at;
    bool passes_key;
} Door;

/* As ScanArgs takes them, for the turn. */
List door_chosen_shows(App *app, const Door *door);

/* The shows within some hours of now, earliest first. */
List door_shows_near(App *app, Time before, Time after);

void door_view_draw(App *app, Door *door, Canvas *canvas, Rect area);
void door_shows_open(App *app, Door *door);
