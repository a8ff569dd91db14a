/* The manager's screens, which the topics in setup/ describe. */
#pragma once

#include "setup/task.h"
#include "ui/widgets/form.h"

/* A task on its way through its form, its dry run, its question and the server. */
typedef struct {
    Asking asking; /* first, so that its form leads back here */
    Pool *pool;    /* holds the rest, until the next task starts */
    Job job;
    FormType form;
    void *args;
    bool is_dry;
    Time sent_at;
} Doing;

void manage_start(App *app, Doing *doing, Job job);
void manage_hear(App *app, Doing *doing, unsigned request, Answer answer);
void manage_end(Doing *doing);

/* What the server is at and for how long, or NULL if no answer is awaited. */
const char *manage_progress(App *app, const Doing *doing);

void manage_list_open(App *app, const Topic *topic);
void manage_prices_open(App *app, Id price_list);

/* Shows a link or a token on a screen with nothing else to get into a copy of it. */
void manage_secret_open(App *app, Outcome outcome);
