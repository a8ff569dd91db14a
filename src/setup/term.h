/* How people read and type the members of a shape: names for ids, major units, local times. */
#pragma once

#include "base/money.h"
#include "model/json.h"
#include "setup/topic.h"

typedef struct Term Term;

/* A typed text on its way into a mutation's arguments. */
typedef struct {
    Txn *txn;
    const Term *term;
    const MutationType *type;
    json_t *args;
} Typing;

typedef struct {
    const char *placeholder; /* in --help */

    /* Sets the term's member, or others. Fails with words that can follow the text, such as "is
     * negative", or with a sentence that starts with the text in quotes. */
    bool (*read)(const Typing *typing, const char *text, GError **error);

    /* What `read` would take back, in the Txn's pool. The member is not null. */
    const char *(*write)(Txn *txn, const Term *term, const void *row);
    bool is_number;
} Notation;

struct Term {
    const char *name; /* of a member; "hall.name" words it for one topic alone */
    const char *label, *hint;
    const char *option;       /* without the dashes; the name, unless it is given */
    const Notation *notation; /* by the kind of member, unless it is given */
    const Topic *refers_to;
    const char *makes; /* the member that it gives, if it is none itself; may be NULL */
    bool is_wide, is_secret;

    /* For a column that is no member, or that reads better than it is typed. An edit starts from
     * it. */
    const char *(*column)(Txn *txn, const void *row);

    const Field *field; /* NULL in the glossary, and for a term that is no member */
};

extern const Term glossary[]; /* ends in a zeroed one */

extern const Notation notation_money, notation_time, notation_percent, notation_prices,
    notation_file, notation_block, notation_id;

/* As amount_read(), but it refuses a 12.500 that may be a slip for 12.50. */
bool notation_read_amount(Txn *txn, const char *text, Money *amount, GError **error);

const Notation *notation_for(const Term *term);

/* Sets the term's member, and takes the value over. Returns true. */
bool notation_set(const Typing *typing, json_t *value);

/* The terms with these names, which may be NULL, as they are for a shape. */
List term_list(const Topic *topic, const Shape *shape, const char *names, Pool *pool);

/* A row's member as it is typed, and as a list shows it. Empty for null. */
const char *term_text(Txn *txn, const Term *term, const void *row);
const char *term_cell(Txn *txn, const Term *term, const void *row);

/* What a picker offers, ending in NULL; or NULL. */
const char **term_choices(Txn *txn, const Term *term);

/* Columns that no member holds. */
const char *column_adult(Txn *txn, const void *row); /* of a show, by its price list */
const char *column_sold(Txn *txn, const void *row);  /* of a show */
const char *column_sale(Txn *txn, const void *row);  /* of an Onsale */
const char *column_wheelchair(Txn *txn, const void *hall);
const char *column_companion(Txn *txn, const void *hall);
const char *column_house(Txn *txn, const void *hall);
const char *column_reader(Txn *txn, const void *row);  /* of a terminal */
const char *column_till(Txn *txn, const void *row);    /* of a terminal */
const char *column_holding(Txn *txn, const void *row); /* of a terminal */
const char *column_seen(Txn *txn, const void *row);    /* of a terminal */
const char *column_holder(Txn *txn, const void *row);  /* of an allotment */
const char *column_heard(Txn *txn, const void *row);   /* of a Recovery */
const char *column_unheard(Txn *txn, const void *row); /* of a Recovery */
const char *column_paused(Txn *txn, const void *row);  /* of a Recovery */
const char *column_strays(Txn *txn, const void *row);  /* of a Recovery */
