#include "waitlist/diner.h"
#include "waitlist/dining.h"
#include "waitlist/habit.h"
#include "waitlist/kiosk_join.h"
#include "waitlist/night.h"
#include "waitlist/paging.h"
#include "waitlist/party.h"
#include "waitlist/report.h"
#include "waitlist/settings.h"
#include "waitlist/stand.h"
#include "waitlist/standing.h"

static const Deadline page_timers = {&parties_due, &paging_timer};
static const Deadline sweeps = {&settings_due, &night_sweep};

const Domain waitlist_domain = {
    .tables = (const Table *const[]){&settings_table, &dining_table, &party_table, &habit_table,
                                     &stand_table, NULL},
    .mutations =
        (const MutationType *const[]){&party_join,       &kiosk_join,      &kiosk_join_later,
                                      &party_edit,       &party_place,     &party_page,
                                      &party_page_again, &party_seat,      &party_move,
                                      &party_leave,      &party_no_show,   &party_answer,
                                      &party_reply,      &party_undo,      &dining_free,
                                      &dining_clean,     &dining_block,    &dining_create,
                                      &dining_repeat,    &dining_change,   &dining_remove,
                                      &settings_change,  &stand_check_in,  &night_sweep,
                                      &diner_subscribe,  &diner_join_list, &diner_answer,
                                      &diner_seen,       &diner_door_link, NULL},
    .queries = (const Action *const[]){&parties_query, &party_query, &dining_query, &settings_query,
                                       &report_query, &report_csv_query, &diner_offer_query,
                                       &diner_party_query, NULL},
    .deadlines = (const Deadline *const[]){&page_timers, &sweeps, NULL},
    .chores = stand_chores,
    .forget = night_forget,
};
