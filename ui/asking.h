/* The one request of a screen that waits for the server. */
#pragma once

#include "ui/app.h"

/* Gets the body of an answer that says yes. */
typedef void Accepted(App *app, const char *body);

typedef struct {
    unsigned awaited;   /* or 0 */
    Accepted *accepted; /* may be NULL */
    void *draft;        /* its form, which opens again if it is refused */
} Asking;

void asking_send(App *app, Asking *asking, const MutationType *type, const void *args,
                 Accepted *accepted);

/* Must hear every answer, and says whether this one is the awaited yes. */
bool asking_hear(App *app, Asking *asking, unsigned request, Answer answer);

/* Why asking_send() cannot be used now, or NULL. */
const char *asking_why_not(App *app, const Asking *asking);

void asking_end(Asking *asking);
