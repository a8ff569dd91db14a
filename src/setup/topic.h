/* What a manager sets up. These descriptors drive both the screens and the subcommands. */
#pragma once

#include "model/action.h"

/* A mutation as a person asks for it: "usher show add", or a key on the list of shows. */
typedef struct {
    const char *verb, *done; /* "add", "Added" */
    char key;
    const MutationType *type;
    const char *summary;

    /* What its form asks for, with spaces between: members of the arguments, or terms that make
     * some. The glossary says how each is worded and typed. NULL for no form. */
    const char *terms;

    const char *subject; /* the argument that takes the id of the chosen row, or NULL */
    const char *warning; /* why it is hard to undo, or NULL */
} Task;

typedef struct {
    const char *noun, *title, *summary;
    const char *advice; /* for the help; may be NULL */
    char key;
    const Table *table;
    const Action *query; /* gives pages of rows, or with `is_single` the one row */
    bool is_single;
    bool has_unique_names; /* since files and people know its rows by nothing else */
    const char *columns;   /* terms, as above */
    const Task *tasks;     /* ends in a zeroed one */

    /* What people call a row, in the Txn's pool. Without it, a row goes by its "name". */
    const char *(*name)(Txn *txn, const void *row);

    /* These leave out what is over: the first row by row, the second where that would be slow.
     * Either may be NULL. */
    bool (*is_past)(Txn *txn, const void *row);
    List (*present)(Txn *txn);

    /* Puts the query's rows in order. It gets pointers to two of them, and the Txn. May be NULL. */
    GCompareDataFunc compare;
} Topic;

extern const Topic *const topics[]; /* ends in NULL */
extern const Topic show_topic, hall_topic, price_topic, production_topic, room_topic;
extern const Topic site_topic, terminal_topic, allotment_topic, token_topic, staff_topic;
extern const Topic table_topic, lot_topic, bidder_topic;
extern const Topic recovery_topic, stray_topic;

/* Of its rows. */
const Shape *topic_shape(const Topic *topic);

/* In the Txn's pool. Empty if this terminal's role may not see them. */
List topic_rows(Txn *txn, const Topic *topic, bool with_past);

const char *topic_name(Txn *txn, const Topic *topic, const void *row);

/* The names of the present rows, ending in NULL. Those that are alike have a tag, as below. */
const char **topic_names(Txn *txn, const Topic *topic);

/* The present row that has this name, or else the only one whose name has all of these words.
 * An id will do, and so will a tag: "#" and the id's end. Fails with ERROR_INPUT. */
const void *topic_find(Txn *txn, const Topic *topic, const char *typed, GError **error);

/* What a site that is being set up should do next, or NULL. */
const char *topic_next_step(Txn *txn);

/* Whether a site has nothing yet to sell, to seat or to auction. */
bool topic_site_is_bare(Txn *txn);
