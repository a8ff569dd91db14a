#include "room/line.h"
#include "room/onsale.h"

const Domain room_domain = {
    .tables = (const Table *const[]){&room_table, &line_table, &entrant_table, NULL},
    .mutations =
        (const MutationType *const[]){&room_set, &room_pause, &room_resume, &room_close, NULL},
    .queries = (const Action *const[]){&onsale_query, &onsales_query, NULL},
    .deadlines = (const Deadline *const[]){&entrant_deadline, NULL},
};
