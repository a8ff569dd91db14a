/* The views that one connection keeps of one site, and the state of the site that they show. */
#pragma once

#include "model/txn.h"

/* A site's place in time. Its row's version is the site's version. */
typedef struct {
    Row row;
    Id history;         /* see history.h */
    int64_t generation; /* rises when a row vanishes, which no scan by version would show */
    bool paused;        /* these two follow its Pause, so that a batch need not read that */
    Time paused_at;
} Head;

extern const Table head_table;

typedef struct Views Views;

Views *views_new(void);
void views_free(Views *views);

/* Takes in what others wrote since the views were last level, or else drops them. */
void views_catch_up(Views *views, Txn *txn, const Head *head);

/* Says that the views show this head, because all that led to it was noted. */
void views_mark_level(Views *views, const Head *head);

const void *views_get(Views *views, Txn *txn, const ViewType *type, Id key);
bool views_prepare(Views *views, Txn *txn, const ViewType *type, Id key);
void views_note(Views *views, const Table *table, const void *row, bool present);
void views_end_batch(Views *views);
void views_drop(Views *views, const ViewType *type, Id key);
void views_drop_all(Views *views);
bool views_are_empty(const Views *views);

/* Drops the views that were not used since the last sweep, and says whether none is left. */
bool views_sweep(Views *views);
