#include "tickets/production.h"

#include "base/text.h"
#include "model/page.h"
#include "tickets/show.h"

#include <inttypes.h>

#define DETAILS(NEW)                                                                               \
    FIELD(Production, title, TEXT, .required = NEW, .min = 1, .max = 300),                         \
        FIELD(Production, year, INT, .min = 1000, .max = 9999),                                    \
        FIELD(Production, code, TEXT, .max = 80), FIELD(Production, rating, TEXT, .max = 20),      \
        FIELD(Production, minutes, INT, .min = 1, .max = PRODUCTION_MAX_MINUTES)

static const Field row_fields[] = {ROW_ID, DETAILS(true), FIELD(Production, identity, ID),
                                   FIELD(Production, showing_until, TIME),
                                   FIELD(Production, title_key, ID)};
static const Shape row_shape = SHAPE(Production, row_fields);

const Table production_table = {
    .name = "productions",
    .noun = "production",
    .shape = &row_shape,
    .pulled_by = ROLES_USHERS | ROLE_SET(ROLE_KIOSK),
    .changes = TABLE_CHANGES(production_table, "productions"),
};
const Index productions_showing = {
    .table = &production_table, .name = "productions_showing", .order = "showing_until"};
static const Index by_identity = {
    .table = &production_table, .name = "productions_by_identity", .match = "identity"};
static const Index by_title = {
    .table = &production_table, .name = "productions_by_title", .match = "title_key"};
static const Index all_productions = {.table = &production_table};

/* "Dune (2021)" is "Dune" of 2021. */
static Id identity_of(const Production *production)
{
    if (text_or_null(production->code))
        return id_derive(ID_NONE, id_of_name(production->code), 0);
    g_autofree char *dated = g_strdup_printf("%s %" PRId64, production->title, production->year);
    return id_of_name(production->year == INT_NONE ? production->title : dated);
}

const Production *production_with_identity(Txn *txn, Id identity)
{
    List found = txn_list(txn, (Scan){.index = &by_identity, .key = identity});
    return found.count ? found.items[0] : NULL;
}

static const Production *put(Txn *txn, Production *production)
{
    production->code = text_or_null(production->code);
    production->rating = text_or_null(production->rating);
    production->identity = identity_of(production);
    production->title_key = id_of_name(production->title);
    return txn_put(txn, &production_table, production);
}

static const void *put_if_unique(Txn *txn, Production *production)
{
    const Production *twin = production_with_identity(txn, identity_of(production));
    if (twin && !id_equal(twin->row.id, production->row.id))
        return txn_refuse(txn, &reason_exists,
                          "%s is there already. If this is another, give it a year or a code.",
                          twin->title);
    return put(txn, production);
}

static const Production *find(Txn *txn, const Production *draft)
{
    const Production *same = production_with_identity(txn, identity_of(draft)), *latest = NULL;
    if (same)
        return same;
    List namesakes = txn_list(txn, (Scan){.index = &by_title, .key = id_of_name(draft->title)});
    for (size_t i = 0; i < namesakes.count; i++) {
        const Production *other = namesakes.items[i];
        bool differs =
            (draft->code && other->code) ||
            (draft->year != INT_NONE && other->year != INT_NONE && draft->year != other->year);
        if (!differs && (!latest || other->year > latest->year))
            latest = other;
    }
    return latest;
}

const Production *production_settle(Txn *txn, const Production *draft)
{
    const Production *known = find(txn, draft);
    Production *production = txn_edit(txn, &production_table, known ? known : draft);
    if (!known) {
        production->row.id = txn_new_id(txn);
        return put(txn, production);
    }
    production->code = known->code ? known->code : draft->code;
    production->rating = known->rating ? known->rating : draft->rating;
    production->minutes = known->minutes != INT_NONE ? known->minutes : draft->minutes;
    if (known->year == INT_NONE && id_equal(known->title_key, id_of_name(draft->title)))
        production->year = draft->year;
    bool learns = production->code != known->code || production->rating != known->rating ||
                  production->minutes != known->minutes || production->year != known->year;
    return learns ? put(txn, production) : known;
}

const char *production_facts(Txn *txn, const Production *production)
{
    const char *rating = production && production->rating ? production->rating : "";
    if (!production || production->minutes == INT_NONE)
        return rating;
    return pool_printf(txn_pool(txn), "%s%s%" PRId64 " min", rating, *rating ? ", " : "",
                       production->minutes);
}

static const Field create_fields[] = {ROW_ID, DETAILS(true)};
static const Shape create_shape = SHAPE(Production, create_fields);

static const void *create(Txn *txn, const void *args)
{
    Production *production = txn_edit(txn, &production_table, args);
    return txn_claim_id(txn, &production_table, production->row.id, &production->row.id)
               ? put_if_unique(txn, production)
               : NULL;
}

const MutationType production_create = {
    .action = {.name = "production.create",
               .method = "POST",
               .route = "/productions",
               .roles = ROLES_MANAGERS,
               .args = &create_shape,
               .result = &row_shape,
               .run = create},
    .creates = true,
};

static void retitle_shows(Txn *txn, const Production *old, const char *title)
{
    List shows = txn_list(txn, (Scan){.index = &shows_on_of_production,
                                      .key = old->row.id,
                                      .after = table_place_after(txn_now(txn))});
    for (size_t i = 0; i < shows.count; i++) {
        Show *show = txn_edit(txn, &show_table, shows.items[i]);
        if (!id_equal(id_of_name(show->title), old->title_key))
            continue;
        show->title = title;
        txn_put(txn, &show_table, show);
    }
}

static const Field change_fields[] = {DETAILS(false)};
static const Shape change_shape = SHAPE(Production, change_fields, .base = &shape_by_id);

static const void *change(Txn *txn, const void *args)
{
    const Production *old = txn_need(txn, &production_table, ((const ById *)args)->id);
    if (!old)
        return NULL;
    Production *production = txn_edit(txn, &production_table, old);
    shape_patch(&change_shape, production, args);
    if (!g_str_equal(old->title, production->title))
        retitle_shows(txn, old, production->title);
    return put_if_unique(txn, production);
}

const MutationType production_change = {
    .action = {.name = "production.change",
               .method = "PATCH",
               .route = "/productions/{id}",
               .roles = ROLES_MANAGERS,
               .args = &change_shape,
               .result = &row_shape,
               .run = change},
};

static const void *list(Txn *txn, const void *args)
{
    return page_scan(txn, (Scan){.index = &all_productions}, args);
}

PAGE_SHAPE(page_shape, row_shape);

const Action productions_query = {.name = "productions",
                                  .method = "GET",
                                  .route = "/productions",
                                  .roles = ROLES_USHERS,
                                  .args = &page_args_shape,
                                  .result = &page_shape,
                                  .run = list};
