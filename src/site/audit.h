/* Who did what. The server writes an entry in the commit that decides the step, and nothing changes
 * it afterwards. Names are as they were then. */
#pragma once

#include "model/action.h"
#include "model/page.h"

typedef struct {
    Row row;
    Time at;
    int64_t recency; /* falls as `at` rises, since scans only go forward */
    const char *terminal, *who, *approver;
    const char *action, *what;
    bool accepted;
    const char *refusal;
} AuditEntry;

typedef struct {
    PageArgs page;
    const char *search;
    Time since, until;
} AuditArgs;

extern const Table audit_table;
extern const Index audit_newest_first;
extern const Action audit_query, audit_csv_query;

/* Enters the step that has just run under this id, if it is set-up, was marked as sensitive, or is
 * the work of someone signed in that is not `unreported`. */
void audit_step(Txn *txn, Id id, const MutationType *type, const void *args, Verdict verdict);

/* For a mutation with no words of its own: "show.create" gives "Create show: Hamlet". The name is
 * taken from `json`, its arguments or its answer, which may be NULL. */
const char *audit_words(Txn *txn, const char *name, const char *json);

/* The search may be NULL. */
bool audit_matches(const AuditEntry *entry, const char *search);
