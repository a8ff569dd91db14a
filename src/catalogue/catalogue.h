/* The programme: changing halls and shows, whole schedules, and what the public may read of them.
 * Productions, and making a hall or a show, are in tickets/. */
#pragma once

#include "model/action.h"

/* The first two answer with a Scheduled, and the third with the Show. */
extern const MutationType show_change, show_reschedule, show_delete;

/* These answer with an Imported. The second takes a file; see files/upload.h. */
extern const MutationType show_repeat, schedule_import;

/* The first answers with the Hall. The second takes a file, and answers with a HallMade. */
extern const MutationType hall_change, hall_replan;

extern const Action catalogue_cities_query, catalogue_productions_query, catalogue_cinemas_query,
    catalogue_shows_query;

extern const Domain catalogue_domain;
