#include "room/line.h"

const Domain room_domain = {
    .tables = (const Table *const[]){&room_table, &line_table, NULL},
    .mutations =
        (const MutationType *const[]){&room_set, &room_pause, &room_resume, &room_close, NULL},
    .queries = (const Action *const[]){NULL},
    .deadlines = (const Deadline *const[]){NULL},
};
