/* All that a rule or a query may know and do. It sees one site, and its own edits.
 *
 * Rows that it gets are read-only and live as long as txn_pool(). To change one, edit the copy that
 * txn_edit() gives and put it. When the store fails, reads find nothing and the engine throws the
 * rule's work away, so a rule needs no error handling beyond what it does for a missing row. */
#pragma once

#include "model/refusal.h"
#include "model/table.h"

typedef struct Txn Txn;
typedef struct MutationType MutationType;

const char *txn_site(const Txn *txn);
const Actor *txn_actor(const Txn *txn);
Time txn_now(const Txn *txn);
Pool *txn_pool(const Txn *txn);

/* When the actor did it: `now`, or earlier for work that waited in a terminal's queue. */
Time txn_made_at(const Txn *txn);

/* Whether nobody waits for the step's answer, which may then leave out what is dear to make. */
bool txn_is_brief(const Txn *txn);

/* For finishing what another began. Returns the actor until now, to be put back. */
Actor txn_act_as(Txn *txn, Actor actor);

/* The ways of sending a message that this program has, as bits; see site/outbox.h. */
unsigned txn_channels(const Txn *txn);

/* Where guests reach the server, such as "https://tickets.example.org". NULL when that is not set,
 * and on a terminal. */
const char *txn_public_url(const Txn *txn);

#define TXN_NEW(txn, Type) POOL_NEW(txn_pool(txn), Type, 1)

/* The row, or NULL. txn_need() also refuses when there is none. */
const void *txn_get(Txn *txn, const Table *table, Id id);
const void *txn_need(Txn *txn, const Table *table, Id id);

List txn_list(Txn *txn, Scan scan);

/* Streams rows without keeping them. The visitor must not use the Txn. */
void txn_scan(Txn *txn, Scan scan, RowVisitor *visit, void *context);

/* For a query outside any site: one of them in the same snapshot, only to read. */
Txn *txn_visit(Txn *txn, const char *site);

/* A shallow copy of a row, to change and then put. */
void *txn_edit(Txn *txn, const Table *table, const void *row);

/* Stores a row, which must live in the pool and not change afterwards, and returns it. The row is
 * new unless the Txn has handed out one with its id. */
const void *txn_put(Txn *txn, const Table *table, void *row);

/* Deletes a row. Only for a table that no terminal pulls, since a pull would not tell of it. */
void txn_remove(Txn *txn, const Table *table, Id id);

/* The next id that follows from the mutation's, so the same on a terminal and on the server. */
Id txn_new_id(Txn *txn);

/* Settles a new row's id: the one that the caller brought, or else a new one. Refuses a taken id.
 */
bool txn_claim_id(Txn *txn, const Table *table, Id brought, Id *id);

/* The mutation's own id, and the keys of the program that runs it. */
Id txn_mutation(const Txn *txn);
const Key *txn_key(const Txn *txn);
const Signer *txn_signer(const Txn *txn);

/* Says no, which discards the rule's edits. Returns NULL, for the rule to return. */
G_GNUC_PRINTF(3, 4) const void *txn_refuse(Txn *txn, const Reason *reason, const char *format, ...);

/* Adds the seats that the refusal is about. */
void txn_refused_seats(Txn *txn, Seats seats);

/* Adds the fields of a struct to the refusal. */
void txn_refused_with(Txn *txn, const Shape *shape, const void *value);

/* Lets the edits so far stand even if the rule goes on to refuse, as for a bid that loses but
 * moves the price. */
void txn_keep_edits(Txn *txn);

/* A sensitive step goes in the audit, whoever makes it and however it ends. */
void txn_mark_sensitive(Txn *txn);
bool txn_is_sensitive(const Txn *txn);

/* Asks for a mutation of its own after this one, whether or not this one is refused. From a rule,
 * the server runs it as the owner; from `prepare`, the terminal queues it. The arguments are
 * copied. */
void txn_then(Txn *txn, const MutationType *type, const void *args);

/* A structure that is derived from rows and outlives the Txn, such as a show's seat map. It is kept
 * level with every edit, and built again on any doubt. */
typedef struct {
    /* Builds it from the store; NULL when the thing that `key` names is not there. */
    void *(*build)(Txn *txn, Id key);
    void (*free)(void *view);

    /* For one that can be large: reads a slice more of what `build` left out, and says whether it
     * is now whole. Rows are noted between slices too. May be NULL. */
    bool (*fill)(Txn *txn, void *view, Id key);

    /* The tables that it follows, ending in NULL; the key of the view that a row belongs to; and
     * how to take in the row's present state, or its removal. */
    const Table *const *tables;
    Id (*key_of)(const Table *table, const void *row);
    void (*note)(void *view, const Table *table, const void *row, bool present);

    bool ends_with_batch; /* and so may point at the Txn's rows */
} ViewType;

/* Valid until the Txn ends. */
const void *txn_view(Txn *txn, const ViewType *type, Id key);

/* Frees it, so that the next use builds it again. */
void txn_view_drop(Txn *txn, const ViewType *type, Id key);

/* Does a few milliseconds of the building, and says whether txn_view() would now be instant. */
bool txn_view_prepare(Txn *txn, const ViewType *type, Id key);
