/* A screen or a dialog: one table of callbacks and one of keys. Dispatch, the key bar and the help
 * all come from the keys. */
#pragma once

#include "sync/submit.h"
#include "ui/paint/tty.h"

typedef struct App App;

typedef struct {
    gunichar keys[4];
    gunichar through;  /* makes a range of keys[0] */
    const char *label; /* the keys, as shown */
    const char *name;  /* in the key bar; NULL keeps it to the help */
    const char *tile;  /* on a large button, where the screen draws those; or NULL */
    const char *help;  /* NULL keeps it out of the help */
    void (*run)(App *app, void *self, Press press);

    /* Why it cannot be used now, or NULL. May itself be NULL. */
    const char *(*unavailable)(App *app, void *self);
} Binding;

typedef struct {
    const char *title;
    bool is_dialog;    /* is drawn over the screen below */
    bool is_bare;      /* has the whole window, with no bars and no notices */
    bool needs_map;    /* a key that comes while a seat map is being read waits, but for Esc */
    bool takes_bursts; /* characters need no layout, so those of a scanner are not drawn singly */
    const Binding *bindings; /* ends in a zeroed one */
    const char *advice;      /* a paragraph for the help, or NULL */

    void (*draw)(App *app, void *self, Canvas *canvas, Rect area);

    /* The rest may be NULL. `type` sees each key before the bindings, and says whether it took it.
     * `idle` is for work that no key should wait for. `hear` gets the answer to each request. */
    bool (*type)(App *app, void *self, Press press);
    void (*idle)(App *app, void *self);
    void (*hear)(App *app, void *self, unsigned request, Answer answer);

    /* On a kiosk, each turn that it is on top: moves on by itself, and says whether it must stay
     * however long nobody touches it. */
    bool (*follow)(App *app, void *self);
    void (*close)(App *app, void *self);
} Screen;
