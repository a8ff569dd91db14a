#include "check/rules.h"

#include "sync/txn.h"

enum { ROWS_AT_ONCE = 1000 };

bool rules_expect(const Subject *subject, bool holds, const char *format, ...)
{
    /* After a failure reads find nothing, which proves nothing. */
    if (holds || subject->txn->batch->error)
        return holds;
    va_list values;
    va_start(values, format);
    g_autofree char *what = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *line =
        g_strdup_printf("site %s: %s %s: %s", txn_site(subject->txn), subject->table->name,
                        id_text(subject->row->id).text, what);
    subject->check->findings++;
    subject->check->report(line, subject->check->context);
    return false;
}

typedef struct {
    Scan scan;
    size_t seen;
    RowVisitor *visit;
    void *context;
} Paging;

static void pass_on(const Table *table, const void *row, void *context)
{
    Paging *paging = context;
    paging->seen++;
    paging->scan.after = table_place(paging->scan.index, row);
    paging->visit(table, row, paging->context);
}

void rules_scan(const Subject *subject, Scan scan, RowVisitor *visit, void *context)
{
    scan.limit = ROWS_AT_ONCE;
    Paging paging = {.scan = scan, .visit = visit, .context = context};
    do {
        paging.seen = 0;
        txn_scan(subject->txn, paging.scan, pass_on, &paging);
    } while (paging.seen == ROWS_AT_ONCE);
}
