/* How a site runs its waitlist. */
#pragma once

#include "model/action.h"

typedef enum { PAGING_UNSET, PAGING_AUTOMATIC, PAGING_CONFIRM } PagingMode;
typedef enum { SELF_SERVICE_UNSET, SELF_SERVICE_OPEN, SELF_SERVICE_PAUSED } SelfService;

/* The row holds only what has been set. So do the arguments of settings_change, which leave alone
 * a number that is INT_NONE and a text that is NULL, and reset a text that is "". */
typedef struct {
    Row row;
    PagingMode paging;
    SelfService self_service;
    const char *hours; /* see hours.h; NULL is always open */
    int64_t pad_minutes;
    int64_t repage_seconds, no_show_seconds;  /* both from the first page */
    int64_t stay_minutes, stay_extra_minutes; /* for two, and for each guest more, until learnt */
    int64_t cleaning_minutes;
    int64_t gap_minutes; /* the quote for each place in the list, at a site with no tables */
    const char *text_joined, *text_no_table, *text_paged, *text_paged_again, *text_withdrawn;
    Time sweep_at; /* see night.h */
} WaitlistSettings;

extern const Table settings_table;
extern const Index settings_due;
extern const MutationType settings_change;
extern const Action settings_query;

/* With nothing set. */
WaitlistSettings settings_blank(void);

/* With the defaults filled in. Never NULL. */
const WaitlistSettings *settings_get(Txn *txn);

Time settings_sweep_at(Txn *txn);
void settings_set_sweep_at(Txn *txn, Time time);
