/* Letting a ticket in. A door decides from its replica, online or not, and what it decided is a
 * fact: the server records it, judges it again, and reports any difference to the inbox. */
#pragma once

#include "door/judge.h"

enum { SCAN_MAX_CODE = 500, SCAN_MAX_SHOWS = 100 };

typedef struct {
    const char *code;
    List shows;    /* see judge_code() */
    bool override; /* a supervisor lets them in whatever is found */
} ScanArgs;

/* The answer. A refusal has these fields too. The texts are NULL where they are not known. */
typedef struct {
    Finding verdict;
    Id ticket, show;
    const char *show_name, *label, *type;
} Scanned;

extern const Shape scanned_shape;

/* At a terminal, the fact "scan.record" stands in for it. */
extern const MutationType ticket_scan;

/* How many of a show's tickets have been let in. */
int64_t scan_turnout(Txn *txn, Id show);

extern const Table turnout_table;
extern const Domain door_domain;
