/* Work that went wrong out of anyone's sight waits here until staff settle it. A terminal sees its
 * own items, a manager sees all, and a kiosk none, since they tell of its guests. */
#pragma once

#include "model/action.h"

typedef enum {
    INBOX_REFUSED, /* queued work that the server overruled */
    INBOX_CLASH,   /* a fact that contradicts another */
    INBOX_DOUBT,   /* how work ended that got no answer in time */
    INBOX_COPIED,  /* a terminal's folder was copied or restored */
    INBOX_CLOCK,   /* the server's clock is in doubt */
    INBOX_DAMAGED, /* a terminal's replica was rebuilt */
} InboxKind;

typedef struct {
    Row row;
    InboxKind kind;
    Id terminal;
    Time at;
    const char *message;
    Time settled_at;
    Id settled_by;
} InboxItem;

extern const Table inbox_table;
extern const MutationType inbox_settle, inbox_report_copy;
extern const Action inbox_query;

/* Adds an item about the running mutation, for the terminal that made it, unless it has one. */
G_GNUC_PRINTF(3, 4) void inbox_add(Txn *txn, InboxKind kind, const char *format, ...);

/* The id that inbox_add() gives an item about this mutation of the actor's. */
Id inbox_item_id(const Txn *txn, Id mutation);

/* Between the work and the reason, in an item about queued work that the server did not accept. */
#define INBOX_OVERRULED " was refused by the server. "

/* Tells another terminal that the running mutation has overruled its work. */
G_GNUC_PRINTF(3, 4) void inbox_tell(Txn *txn, Id terminal, const char *format, ...);

/* The managers' one item of this kind, which a message of NULL settles. */
void inbox_post_notice(Txn *txn, InboxKind kind, const char *message);

/* The unsettled items that the actor may see, oldest first. */
List inbox_open_items(Txn *txn);

/* Whether the actor's being a copy is already waiting to be settled. */
bool inbox_knows_copy(Txn *txn);
