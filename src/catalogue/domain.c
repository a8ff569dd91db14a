#include "catalogue/catalogue.h"
#include "catalogue/recall.h"
#include "catalogue/schedule.h"
#include "tickets/production.h"

const Domain catalogue_domain = {
    .tables = (const Table *const[]){&vacated_slot_table, NULL},
    .mutations = (const MutationType *const[]){&production_create, &production_change, &show_change,
                                               &show_reschedule, &show_delete, &show_repeat,
                                               &schedule_import, &hall_change, &hall_replan,
                                               &recall_stock, NULL},
    .queries = (const Action *const[]){&productions_query, &catalogue_cities_query,
                                       &catalogue_productions_query, &catalogue_cinemas_query,
                                       &catalogue_shows_query, NULL},
    .deadlines = (const Deadline *const[]){NULL},
};
