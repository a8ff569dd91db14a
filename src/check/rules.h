/* What each domain brings to a check. */
#pragma once

#include "check/check.h"

/* The row that is being judged. */
typedef struct {
    Check *check;
    Txn *txn;
    const Table *table;
    const Row *row;
} Subject;

typedef struct {
    const Index *rows; /* all of a site's */
    void (*judge)(const Subject *subject, const void *row);
} Rule;

/* Each array ends in a zeroed one. */
extern const Rule ticket_rules[], floor_rules[], lot_rules[];

/* Reports a finding about the subject unless the condition holds, and returns the condition. */
G_GNUC_PRINTF(3, 4) bool rules_expect(const Subject *subject, bool holds, const char *format, ...);

/* txn_scan() a page at a time, since a driver may hold the whole of a scan. */
void rules_scan(const Subject *subject, Scan scan, RowVisitor *visit, void *context);

/* Checks that each id in the row which names another row finds it. */
void references_judge(const Subject *subject);
